//! What a search may spend: threads, memory and time.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

const DEFAULT_MEMORY: u64 = 2 << 30;
const MAX_THREADS: usize = 1024;

/// What a search may spend. The default is all cores, 2 GiB and no time limit.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    threads: usize,
    memory: Option<u64>,
    time: Option<Duration>,
    stop: Stop,
}

impl Limits {
    /// The default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this many threads, up to 1,024; 0 means one for each core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads.min(MAX_THREADS);
        self
    }

    /// Keeps the search's tables within this many bytes.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Ends each search this long after it starts.
    #[must_use]
    pub fn time(mut self, limit: Duration) -> Self {
        self.time = Some(limit);
        self
    }

    /// Ends the search when `stop` is triggered, as the time limit does.
    #[must_use]
    pub fn stop_on(mut self, stop: Stop) -> Self {
        self.stop = stop;
        self
    }

    pub(crate) fn thread_count(&self) -> usize {
        match self.threads {
            0 => std::thread::available_parallelism().map_or(1, NonZero::get),
            threads => threads,
        }
    }

    pub(crate) fn memory_bytes(&self) -> u64 {
        self.memory.unwrap_or(DEFAULT_MEMORY)
    }

    /// Starts the time limit.
    pub(crate) fn start(&self) -> Clock {
        Clock { started: Instant::now(), limit: self.time, stop: self.stop.clone() }
    }
}

/// Ends a search from another thread or a signal handler. Clones share one switch.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A switch that has not been triggered.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that watches this switch to end.
    pub fn trigger(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`trigger`](Self::trigger) was called.
    pub fn is_triggered(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A running time limit.
#[derive(Clone, Debug)]
pub(crate) struct Clock {
    started: Instant,
    limit: Option<Duration>,
    stop: Stop,
}

impl Clock {
    /// A clock that is never up.
    #[cfg(test)]
    pub(crate) fn endless() -> Self {
        Limits::new().start()
    }

    /// The same clock, but up after this share of its limit.
    pub(crate) fn share(&self, share: f64) -> Self {
        Self { limit: self.limit.map(|limit| if share < 1.0 { limit.mul_f64(share) } else { limit }), ..self.clone() }
    }

    /// A clock that starts now, and is up after this share of the time that is left.
    pub(crate) fn part(&self, share: f64) -> Self {
        let rest = Self {
            started: Instant::now(),
            limit: self.limit.map(|limit| limit.saturating_sub(self.elapsed())),
            ..self.clone()
        };
        rest.share(share)
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn limit(&self) -> Option<Duration> {
        self.limit
    }

    /// Whether the work must end. This reads the system clock, so hot loops ask rarely.
    pub(crate) fn is_up(&self) -> bool {
        self.stop.is_triggered() || self.limit.is_some_and(|limit| self.elapsed() >= limit)
    }
}

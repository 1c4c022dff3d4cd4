//! Counts work, reports progress, and tells a search when to break off.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use crate::Error;
use crate::base::Clock;
use crate::guess::search::model::Bounds;

/// A unit of work is about one vector of a score table. This many take well under a millisecond.
const WORK_BETWEEN_LOOKS: u64 = 1 << 14;
/// Roughly, on one core.
pub(crate) const WORK_IN_A_MICROSECOND: u64 = 128;
const MILLIS_BETWEEN_REPORTS: u64 = 100;

/// The search broke off. What it had stored is still true, so it can start again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cancelled;

pub(crate) struct Monitor<'a> {
    clock: &'a Clock,
    progress: Option<&'a (dyn Fn(Bounds) + Sync)>,
    stride: u64,
    work: AtomicU64,
    nodes: AtomicU64,
    /// The work at which the present turn ends.
    turn_ends: AtomicU64,
    /// The time in milliseconds until which a stop is put off.
    grace: AtomicU64,
    starved: AtomicBool,
    /// Set while work that runs beside a finished proof is being stopped.
    paused: AtomicBool,
    /// Set once there is no way to go on.
    failure: OnceLock<Error>,
    reported: AtomicU64,
    lower: AtomicU64,
    upper: AtomicU64,
}

impl<'a> Monitor<'a> {
    pub fn new(clock: &'a Clock, progress: Option<&'a (dyn Fn(Bounds) + Sync)>, stress: bool) -> Self {
        let [work, nodes, grace, reported, lower] = [0; 5].map(AtomicU64::new);
        let [turn_ends, upper] = [u64::MAX; 2].map(AtomicU64::new);
        let stride = if stress { 1 } else { WORK_BETWEEN_LOOKS };
        let (starved, paused, failure) = (false.into(), false.into(), OnceLock::new());
        Self {
            clock,
            progress,
            stride,
            work,
            nodes,
            turn_ends,
            grace,
            starved,
            paused,
            failure,
            reported,
            lower,
            upper,
        }
    }

    /// Whether there is a time limit.
    pub fn has_time_limit(&self) -> bool {
        self.clock.limit().is_some()
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Counts nodes that were searched elsewhere.
    pub fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// The nodes since the last call.
    pub fn take_nodes(&self) -> u64 {
        self.nodes.swap(0, Relaxed)
    }

    /// Lets the search do this much more work.
    pub fn start_turn(&self, work: u64) {
        self.turn_ends.store(self.work.load(Relaxed).saturating_add(work), Relaxed);
    }

    /// Lets the search go on for a while after it was stopped, to finish some strategy.
    pub fn grant_grace(&self, millis: u64) {
        self.grace.store(self.millis() + millis, Relaxed);
        self.starved.store(false, Relaxed);
        self.start_turn(u64::MAX);
    }

    /// Ends the search for want of memory.
    pub fn out_of_memory(&self) -> Cancelled {
        self.starved.store(true, Relaxed);
        Cancelled
    }

    pub fn is_out_of_memory(&self) -> bool {
        self.starved.load(Relaxed)
    }

    /// Ends the search for good, with this error.
    pub fn end(&self, error: Error) -> Cancelled {
        let _ = self.failure.set(error);
        Cancelled
    }

    /// Ends the search because one of its own invariants is broken. Nothing that it found is used.
    #[cold]
    pub fn fail(&self, fault: &str) -> Cancelled {
        self.end(Error::internal(fault))
    }

    /// Ends the search because what a checkpoint or a worker says is proven cannot be true.
    pub fn contradict(&self) -> Cancelled {
        self.end(Error::input("the recorded work contradicts the puzzle or itself, so none of it can be trusted"))
    }

    pub fn failure(&self) -> Result<(), Error> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    /// The error for work that was cancelled before it had any result.
    pub fn why_cancelled(&self) -> Error {
        self.failure.get().cloned().unwrap_or_else(|| {
            Error::limit(if self.is_out_of_memory() {
                "the memory limit is too small for this puzzle"
            } else {
                "the search was stopped before it had a strategy"
            })
        })
    }

    /// Cancels all work until it is called again with false.
    pub fn pause(&self, paused: bool) {
        self.paused.store(paused, Relaxed);
    }

    /// Whether the whole search must end, not just this turn.
    pub fn is_over(&self) -> bool {
        let is_up = self.clock.is_up() && self.millis() >= self.grace.load(Relaxed);
        is_up || self.is_out_of_memory() || self.paused.load(Relaxed) || self.failure.get().is_some()
    }

    /// The work done so far.
    pub fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    pub fn raise_lower(&self, lower: u64) {
        self.lower.fetch_max(lower, Relaxed);
    }

    pub fn drop_upper(&self, upper: u64) {
        self.upper.fetch_min(upper, Relaxed);
    }

    /// For a search that turns to another goal.
    pub fn forget_bounds(&self) {
        self.lower.store(0, Relaxed);
        self.upper.store(u64::MAX, Relaxed);
    }

    pub fn upper(&self) -> Option<u64> {
        Some(self.upper.load(Relaxed)).filter(|&upper| upper != u64::MAX)
    }

    fn millis(&self) -> u64 {
        self.clock.elapsed().as_millis() as u64
    }

    pub fn report(&self) {
        let Some(progress) = self.progress else { return };
        let now = self.millis();
        let due = |last: u64| (now >= last + MILLIS_BETWEEN_REPORTS).then_some(now);
        if self.reported.fetch_update(Relaxed, Relaxed, due).is_ok() {
            progress(Bounds { lower: self.lower.load(Relaxed), upper: self.upper(), nodes: self.nodes() });
        }
    }
}

/// Calls off one branch of the search, with all that it has shared out.
#[derive(Default)]
pub(crate) struct CancelToken {
    cancelled: AtomicBool,
    outer: Option<Arc<CancelToken>>,
}

impl CancelToken {
    pub fn inside(outer: Option<Arc<Self>>) -> Arc<Self> {
        Arc::new(Self { cancelled: false.into(), outer })
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

/// One worker's count, passed on to the [`Monitor`] now and then.
pub(crate) struct WorkCounter<'a> {
    monitor: &'a Monitor<'a>,
    pub token: Option<Arc<CancelToken>>,
    work: u64,
    nodes: u64,
    /// The work after which this worker halts.
    allowance: u64,
}

impl<'a> WorkCounter<'a> {
    pub fn new(monitor: &'a Monitor<'a>, token: Option<Arc<CancelToken>>) -> Self {
        Self { monitor, token, work: 0, nodes: 0, allowance: u64::MAX }
    }

    /// Sets the allowance, and gives what was left of it.
    pub fn allow(&mut self, work: u64) -> u64 {
        std::mem::replace(&mut self.allowance, work)
    }

    /// Counts a node: a set against which all guesses are measured.
    #[inline]
    pub fn node(&mut self, work: usize) -> Result<(), Cancelled> {
        self.nodes += 1;
        self.spend(work)
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Cancelled> {
        self.work += work as u64;
        if self.work < self.monitor.stride { Ok(()) } else { self.look() }
    }

    /// Whether to go on.
    #[cold]
    pub fn look(&mut self) -> Result<(), Cancelled> {
        self.allowance = self.allowance.saturating_sub(self.work);
        let work = self.flush();
        self.monitor.report();
        let mut tokens = std::iter::successors(self.token.as_ref(), |token| token.outer.as_ref());
        let halt =
            work >= self.monitor.turn_ends.load(Relaxed) || self.monitor.is_over() || tokens.any(|r| r.is_cancelled());
        if halt || self.allowance == 0 { Err(Cancelled) } else { Ok(()) }
    }

    fn flush(&mut self) -> u64 {
        self.monitor.nodes.fetch_add(std::mem::take(&mut self.nodes), Relaxed);
        self.monitor.work.fetch_add(std::mem::take(&mut self.work), Relaxed)
    }
}

impl Drop for WorkCounter<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

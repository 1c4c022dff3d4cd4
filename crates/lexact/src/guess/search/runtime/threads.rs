//! Spreads a loop over the threads that happen to be idle, at any depth of the search.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::monitor::{CancelToken, Cancelled, WorkCounter};
use crate::Error;
use crate::guess::search::model::{Cost, Move};

/// One thread's scratch space in a search.
pub(crate) trait Worker<'a>: Sized {
    /// What a new worker is made from.
    type Seed: Copy + Sync;

    fn new(seed: Self::Seed, token: Option<Arc<CancelToken>>) -> Self;
    fn seed(&self) -> Self::Seed;
    fn counter(&mut self) -> &mut WorkCounter<'a>;
}

/// Whether the rest of a loop is still wanted.
#[derive(PartialEq, Eq)]
pub(crate) enum Flow {
    Next,
    Done,
}

struct Loop<S, F> {
    seed: S,
    job: F,
    next: AtomicUsize,
    end: usize,
    token: Arc<CancelToken>,
    halted: AtomicBool,
}

impl<S: Copy + Sync, F: Sync> Loop<S, F> {
    fn work<'a, 's, W>(&'s self, worker: &mut W, scope: &rayon::Scope<'s>, helpers: usize)
    where
        W: Worker<'a, Seed = S>,
        F: Fn(&mut W, usize) -> Result<Flow, Cancelled>,
    {
        // Each helper calls the next, so a loop that nobody joins costs one unused job.
        if helpers > 0 {
            scope.spawn(move |scope| {
                if self.next.load(Relaxed) < self.end {
                    self.work(&mut W::new(self.seed, Some(self.token.clone())), scope, helpers - 1);
                }
            });
        }
        loop {
            let index = self.next.fetch_add(1, Relaxed);
            if index >= self.end {
                return;
            }
            match (self.job)(worker, index) {
                Ok(Flow::Next) => continue,
                Ok(Flow::Done) => self.token.cancel(),
                Err(Cancelled) => self.halted.store(true, Relaxed),
            }
            self.next.fetch_max(self.end, Relaxed);
        }
    }
}

/// Runs `job` for each index, starting them in order, until one says that the loop is done; the
/// jobs still running are then called off. With `threads` above 1, idle threads join in.
#[inline]
pub(crate) fn each<'a, W: Worker<'a>>(
    worker: &mut W,
    threads: usize,
    indices: Range<usize>,
    job: impl Fn(&mut W, usize) -> Result<Flow, Cancelled> + Sync,
) -> Result<(), Cancelled> {
    if threads <= 1 || indices.len() <= 1 {
        for index in indices {
            if job(worker, index)? == Flow::Done {
                break;
            }
        }
        return Ok(());
    }
    let token = CancelToken::inside(worker.counter().token.clone());
    let outer = worker.counter().token.replace(token.clone());
    let (next, end) = (indices.start.into(), indices.end);
    let shared = Loop { seed: worker.seed(), job, next, end, token, halted: false.into() };
    rayon::in_place_scope(|scope| shared.work(worker, scope, threads.min(indices.len()) - 1));
    worker.counter().token = outer;
    if shared.halted.into_inner() && !shared.token.is_cancelled() { Err(Cancelled) } else { Ok(()) }
}

/// What is asked of a set: its cost if that is below `limit`, and otherwise a bound of at least
/// `limit`. The cost is known to be at least `floor`.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub floor: Cost,
    pub limit: Cost,
}

/// A cost that the threads of one loop read and change.
pub(crate) struct SharedCost(Mutex<Cost>);

impl SharedCost {
    pub fn new(cost: Cost) -> Self {
        Self(Mutex::new(cost))
    }

    pub fn get(&self) -> Cost {
        *lock(&self.0)
    }

    /// Changes the cost, and gives the new one.
    pub fn update(&self, change: impl FnOnce(Cost) -> Cost) -> Cost {
        let mut cost = lock(&self.0);
        *cost = change(*cost);
        *cost
    }
}

/// The least that `attempt` gives for any move, each being tried under the best cost so far.
/// The first is tried before other threads join in, since it usually sets the limit for the others.
#[inline]
pub(crate) fn least<'a, W: Worker<'a>>(
    worker: &mut W,
    threads: usize,
    moves: &[Move],
    window: Window,
    attempt: impl Fn(&mut W, u32, Cost) -> Result<Cost, Cancelled> + Sync,
) -> Result<Cost, Cancelled> {
    let cost_of = |worker: &mut W, next: &Move, least: Cost| {
        let limit = window.limit.min(least);
        if next.bound < limit { attempt(worker, next.guess, limit) } else { Ok(next.bound) }
    };
    let (mut least, alone) = (Cost::MAX, if threads > 1 { moves.len().min(1) } else { moves.len() });
    for next in &moves[..alone] {
        least = least.min(cost_of(worker, next, least)?);
        if least <= window.floor {
            return Ok(least);
        }
    }
    if alone == moves.len() {
        return Ok(least);
    }
    let least = SharedCost::new(least);
    each(worker, threads, alone..moves.len(), |worker, index| {
        let cost = cost_of(worker, &moves[index], least.get())?;
        Ok(if least.update(|least| least.min(cost)) <= window.floor { Flow::Done } else { Flow::Next })
    })?;
    Ok(least.get())
}

/// A strategy can be thousands of guesses deep. Only the pages that are used are ever held.
pub(crate) const STACK_BYTES: usize = 128 << 20;

/// Starts a thread with room for a deep search.
pub(crate) fn spawn<'s>(scope: &'s std::thread::Scope<'s, '_>, work: impl FnOnce() + Send + 's) -> Result<(), Error> {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
    thread.map(drop).map_err(|error| Error::limit(format!("cannot start a thread: {error}")))
}

/// No lock here guards anything that a panic could leave half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! Spreads a loop over the threads that happen to be idle, at any depth of the search.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::cost::Cost;
use super::pass::{Choice, Pass};
use super::watch::{Halt, Meter, Recall};

/// One thread's scratch space in a search.
pub(super) trait Worker<'a>: Sized {
    /// What a new worker is made from.
    type Seed: Copy + Sync;

    fn new(seed: Self::Seed, recall: Option<Arc<Recall>>) -> Self;
    fn seed(&self) -> Self::Seed;
    fn meter(&mut self) -> &mut Meter<'a>;
}

/// Whether the rest of a loop is still wanted.
#[derive(PartialEq, Eq)]
pub(super) enum Flow {
    Next,
    Done,
}

struct Loop<S, F> {
    seed: S,
    job: F,
    next: AtomicUsize,
    end: usize,
    recall: Arc<Recall>,
    halted: AtomicBool,
}

impl<S: Copy + Sync, F: Sync> Loop<S, F> {
    fn work<'a, 's, W>(&'s self, worker: &mut W, scope: &rayon::Scope<'s>, helpers: usize)
    where
        W: Worker<'a, Seed = S>,
        F: Fn(&mut W, usize) -> Result<Flow, Halt>,
    {
        // Each helper calls the next, so a loop that nobody joins costs one unused job.
        if helpers > 0 {
            scope.spawn(move |scope| {
                if self.next.load(Relaxed) < self.end {
                    self.work(&mut W::new(self.seed, Some(self.recall.clone())), scope, helpers - 1);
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
                Ok(Flow::Done) => self.recall.call(),
                Err(Halt) => self.halted.store(true, Relaxed),
            }
            self.next.fetch_max(self.end, Relaxed);
        }
    }
}

/// Runs `job` for each index, starting them in order, until one says that the loop is done; the
/// jobs still running are then called off. With `threads` above 1, idle threads join in.
#[inline]
pub(super) fn each<'a, W: Worker<'a>>(
    worker: &mut W,
    threads: usize,
    indices: Range<usize>,
    job: impl Fn(&mut W, usize) -> Result<Flow, Halt> + Sync,
) -> Result<(), Halt> {
    if threads <= 1 || indices.len() <= 1 {
        for index in indices {
            if job(worker, index)? == Flow::Done {
                break;
            }
        }
        return Ok(());
    }
    let recall = Recall::inside(worker.meter().recall.clone());
    let outer = worker.meter().recall.replace(recall.clone());
    let (next, end) = (indices.start.into(), indices.end);
    let shared = Loop { seed: worker.seed(), job, next, end, recall, halted: false.into() };
    rayon::in_place_scope(|scope| shared.work(worker, scope, threads.min(indices.len()) - 1));
    worker.meter().recall = outer;
    if shared.halted.into_inner() && !shared.recall.is_called() { Err(Halt) } else { Ok(()) }
}

/// What is asked of a set: its cost if that is below `limit`, and otherwise a bound of at least
/// `limit`. The cost is known to be at least `floor`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub floor: Cost,
    pub limit: Cost,
}

/// The least that `attempt` gives for any choice, each being tried under the best cost so far.
/// The first goes alone, since it usually sets the limit for the others.
#[inline]
pub(super) fn least<'a, W: Worker<'a>>(
    worker: &mut W,
    pass: Pass,
    large: bool,
    choices: &[Choice],
    window: Window,
    attempt: impl Fn(&mut W, u32, Cost) -> Result<Cost, Halt> + Sync,
) -> Result<Cost, Halt> {
    let least = AtomicU64::new(Cost::MAX);
    let job = |worker: &mut W, index: usize| {
        let (choice, before) = (choices[index], least.load(Relaxed));
        let limit = window.limit.min(before);
        let cost = if choice.bound < limit { attempt(worker, choice.guess, limit)? } else { choice.bound };
        if cost < before {
            least.fetch_min(cost, Relaxed);
        }
        Ok(if cost <= window.floor { Flow::Done } else { Flow::Next })
    };
    if !choices.is_empty() && job(worker, 0)? == Flow::Next {
        each(worker, if pass.shares(large) { pass.shared.threads } else { 1 }, 1..choices.len(), job)?;
    }
    Ok(least.into_inner())
}

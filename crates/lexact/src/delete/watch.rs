//! The time limit and the progress callback, which the search and the sweep check as they run.

use crate::Error;
use crate::base::Clock;

/// How far a [`Solver`](super::Solver) has come with a word.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub(super) positions: u64,
    pub(super) total: Option<u64>,
}

impl Progress {
    /// The positions solved so far by the method that is running.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The positions that it has to solve. A sweep knows that, and a search does not.
    pub fn total(&self) -> Option<u64> {
        self.total
    }
}

pub(super) type Listener = dyn Fn(Progress) + Send + Sync;

pub(super) struct Watch {
    pub clock: Clock,
    pub listener: Option<std::sync::Arc<Listener>>,
}

impl Watch {
    /// Fails if the time is up or the solver was stopped.
    pub(super) fn check(&self) -> Result<(), Error> {
        if !self.clock.is_up() {
            return Ok(());
        }
        Err(Error::limit(match self.clock.limit().filter(|&limit| self.clock.elapsed() >= limit) {
            Some(limit) => format!("not solved within the time limit of {} s", limit.as_secs_f64()),
            None => "stopped before it was solved".into(),
        }))
    }

    /// Calls the progress callback, and fails if the time is up or the solver was stopped.
    pub(super) fn report(&self, positions: u64, total: Option<u64>) -> Result<(), Error> {
        if let Some(listener) = &self.listener {
            listener(Progress { positions, total });
        }
        self.check()
    }
}

//! How a problem is to be searched.

use super::prover::Prover;
use crate::base::Clock;
use crate::guess::search::model::Bounds;

/// How to search.
pub(crate) struct Request<'a> {
    /// The opening guess, where it is fixed.
    pub first: Option<u32>,
    /// How many openers to list in the outcome's ranking.
    pub rank: usize,
    /// Whether a search for the least total goes on to the fewest losses, if no strategy meets the cap.
    pub or_fewest_losses: bool,
    /// Makes the proof go piece by piece, so that it can be saved or spread over machines.
    pub prover: Option<&'a dyn Prover>,
    pub threads: usize,
    pub memory: u64,
    pub clock: Clock,
    /// Called a few times a second, from any thread.
    pub progress: Option<&'a (dyn Fn(Bounds) + Sync)>,
}

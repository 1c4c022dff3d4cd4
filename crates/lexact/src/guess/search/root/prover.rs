//! What the root needs of a proof that is kept outside the search: in a checkpoint, or on a cluster.

use super::root_search::RootSearch;
use crate::guess::search::model::{Cost, Plan, Problem};
use crate::guess::search::runtime::{Cancelled, SearchParams};

/// Does the exact search in the root's place, and keeps a record of it.
pub(crate) trait Prover: Sync {
    /// The bytes that its record takes, and the bytes that each thread needs for its work.
    fn memory(&self, problem: &Problem, rank: usize) -> (u64, u64);

    /// Whether the work is done on other machines.
    fn is_remote(&self) -> bool;

    /// Tells a new root all that the record holds for it.
    fn restore(&self, root: &RootSearch) -> Result<(), Cancelled>;

    /// Settles the first `places` of the ranking, trying the openers in this order.
    fn prove(&self, root: &RootSearch, order: Vec<usize>, places: usize) -> Result<(), Cancelled>;

    /// The width of the next beam search.
    fn beam_width(&self) -> usize;

    fn keep_beam_width(&self, width: usize);

    /// Records a strategy that is not proven.
    fn keep_strategy(&self, plan: &Plan);

    /// The finished ranking with its ties broken, or none if that was not yet done.
    fn tie_broken(&self, params: SearchParams) -> Result<Vec<Plan>, Cancelled>;

    fn keep_tie_broken(&self, plans: &[Plan]);

    /// Records a lower bound for an opener.
    fn keep_bound(&self, params: SearchParams, opener: u32, least: Cost) -> Result<(), Cancelled>;

    /// Marks the record as untrue, so that it is not saved.
    fn refute(&self);
}

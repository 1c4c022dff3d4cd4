//! Looks for any strategy that meets the cap, where a beam search has found none.
//!
//! It counts only losses, so it ends at the first strategy that has none. That takes a small part of
//! the time that the least total takes, and so does refuting an opener.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::root_search::RootSearch;
use crate::guess::search::model::{Bound, Costs};
use crate::guess::search::root::Prover;
use crate::guess::search::runtime::{Cancelled, SearchParams};

pub(super) struct SureWin<'r, 'a> {
    /// The root that minimises the total, and allows no loss.
    total: &'r RootSearch<'a>,
    losses: RootSearch<'a>,
    prover: Option<&'a dyn Prover>,
    is_wanted: AtomicBool,
}

impl<'r, 'a> SureWin<'r, 'a> {
    pub fn new(total: &'r RootSearch<'a>, prover: Option<&'a dyn Prover>) -> Self {
        let openers = total.openers.iter().map(|&opener| (opener, Bound::default())).collect();
        let params = SearchParams { costs: Costs::LOST, ..total.params };
        let mut losses = RootSearch::new(total.search, params, (openers, 0), 1, 1);
        losses.redundant.clone_from(&total.redundant);
        Self { total, losses, prover, is_wanted: false.into() }
    }

    /// Lets [`search`](Self::search) run from now on.
    pub fn want(&self) {
        self.is_wanted.store(true, Relaxed);
    }

    /// Gives the total's root a strategy, or refutes all its openers. If cancelled, it passes on those that it has refuted.
    pub fn search(&self) -> Result<(), Cancelled> {
        if !self.is_wanted.load(Relaxed) || self.total.best_cost().is_some() {
            return Ok(());
        }
        let ended = self.losses.prove();
        for place in (0..self.total.openers.len()).filter(|&place| self.losses.moves().bound(place) > 0) {
            self.total.keep_bound(place, self.total.ceiling)?;
        }
        for leader in self.losses.take_leaders() {
            let plan = leader.best.plan;
            self.prover.inspect(|prover| prover.keep_strategy(&plan));
            self.total.offer(leader.place, plan);
        }
        ended
    }
}

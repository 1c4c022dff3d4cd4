//! Splits off a *light tail*: many candidates that weigh little together.
//!
//! A strategy for all candidates is one for the heavy ones and one for the tail, so the costs of those two add up to a
//! lower bound. Most guesses are refuted by the heavy candidates' parts, which are smaller and quicker to bound.

use super::Searcher;
use super::legal::only_candidates;
use super::node::Node;
use crate::guess::search::model::Cost;

/// A smaller set is as quick to bound whole.
const SMALLEST: usize = 256;
/// The tail has at most one part in this many of the weight. Its bound is about one guess too low for each candidate.
const SHARE: u64 = 64;

impl Searcher<'_> {
    /// The heavy candidates of a weighted node and a lower bound on what the others cost, if those are half of the set
    /// or more and the limit is near enough for bounds to reach.
    pub(super) fn without_tail<'n>(&self, node: &Node<'n>, limit: Cost) -> Option<(Node<'n>, Cost)> {
        let (params, switches, size) = (self.params, self.params.context.switches, node.set.len());
        let (smallest, share, shortest) = if switches.stress { (4, 4, 1) } else { (SMALLEST, SHARE, size / 2) };
        // Where only candidates may be guessed, the heavy ones would lose the tail as guesses.
        if size < smallest || !switches.light_tail || !params.is_exact() || only_candidates(params.context.problem) {
            return None;
        }
        let weight = node.weight();
        let mut room = weight / share;
        let fits = |&&row: &&u32| room.checked_sub(node.table.weight(row)).map(|rest| room = rest).is_some();
        let (heavy, tail) = node.set.split_at(size - node.set.iter().rev().take_while(fits).count());
        let is_tight = limit < params.costs.of(weight, 0) * Cost::from(node.left.min(8));
        (is_tight && tail.len() >= shortest)
            .then(|| (Node { set: heavy, lost: 0, ..*node }, self.least(node, tail, node.left)))
    }
}

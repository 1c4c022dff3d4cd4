//! Turns costs into a strategy.

use super::CoverSearcher;
use super::search::Node;
use crate::guess::scoring::kernel::Lanes;
use crate::guess::search::model::{CachedBound, Cost, CostedPlan, Plan, after};
use crate::guess::search::runtime::Cancelled;
use crate::guess::search::skeleton::first_attaining;

impl<V: Lanes, const W: usize> CoverSearcher<'_, V, W> {
    /// The best strategy for a set, if it costs less than `limit`.
    pub(super) fn plan(&mut self, node: Node<W>, limit: Cost) -> Result<Option<CostedPlan>, Cancelled> {
        let size = node.set.len();
        if let Some(first) = node.set.first().filter(|_| size <= 2 || node.left == 1) {
            return self.plan_after(node, first, limit);
        }
        if self.params.width == 1 {
            let first = self.survey(node, limit, false).0.first().copied();
            return first.map_or(Ok(None), |first| self.plan_after(node, first.guess as usize, limit));
        }
        let known = self.lookup(node, size).unwrap_or(CachedBound::sized(0));
        let cost =
            if known.is_exact() || known.bound >= limit { known } else { self.search(node, (known, None), limit)? }
                .bound;
        if cost >= limit {
            return Ok(None);
        }
        let (params, (mut choices, scan, _)) = (self.params, self.survey(node, cost + 1, false));
        choices.truncate(self.width(size));
        let attempt = |searcher: &mut Self, guess, limit| searcher.attempt(node, &scan, guess as usize, limit);
        first_attaining(self, params, &choices, cost, attempt, |searcher, guess| {
            searcher.plan_after(node, guess as usize, limit)
        })
    }

    /// The best strategy that starts with a guess, if it costs less than `limit`.
    pub(super) fn plan_after(
        &mut self,
        node: Node<W>,
        guess: usize,
        limit: Cost,
    ) -> Result<Option<CostedPlan>, Cancelled> {
        let (board, costs, left) = (&self.root.board, self.params.costs, after(node.left));
        let (mut cost, mut branches) = (costs.of(node.set.len() as u64, 0), Vec::new());
        for (&part, &code) in board.parts(guess).iter().zip(&board.codes).rev() {
            let set = node.set & part;
            if left == 0 || set.is_empty() {
                cost += costs.of(0, set.len() as u64);
                continue;
            }
            let Some(rest) = self.plan(Node { set, left }, limit.saturating_sub(cost))? else { return Ok(None) };
            cost += rest.cost;
            branches.push((code, rest.plan));
        }
        branches.sort_unstable_by_key(|branch| branch.0);
        let plan = Plan { guess: guess as u32, hits: node.set.has(guess), branches };
        Ok((cost < limit).then_some(CostedPlan { plan, cost }))
    }
}

//! Turns costs into a strategy.

use super::CoverSearcher;
use super::search::Node;
use crate::guess::scoring::kernel::Lanes;
use crate::guess::search::model::{CachedBound, Cost, CostedPlan, Plan, Stage, after};
use crate::guess::search::runtime::Cancelled;

impl<V: Lanes, const W: usize> CoverSearcher<'_, V, W> {
    /// The best strategy for a set, if it costs less than `limit`.
    fn plan(&mut self, node: Node<W>, limit: Cost) -> Result<Option<CostedPlan>, Cancelled> {
        let size = node.set.len();
        if let Some(first) = node.set.first().filter(|_| size <= 2 || node.left == 1) {
            return self.plan_after(node, first, limit);
        }
        let greedy = self.params.width == 1;
        let mut target = limit;
        if !greedy {
            let known = self.lookup(node, size).unwrap_or(CachedBound { bound: 0, stage: Stage::Sized });
            let cost =
                if known.is_exact() || known.bound >= limit { known } else { self.search(node, known, limit)? }.bound;
            if cost >= limit {
                return Ok(None);
            }
            target = cost + 1;
        }
        let (choices, totals, _) = self.survey(node, target, false);
        for choice in choices.into_iter().take(self.params.width) {
            if greedy || self.attempt(node, &totals, choice.guess as usize, target)? < target {
                return self.plan_after(node, choice.guess as usize, limit);
            }
        }
        Ok(None)
    }

    /// The best strategy that starts with a guess, if it costs less than `limit`.
    pub(super) fn plan_after(
        &mut self,
        node: Node<W>,
        guess: usize,
        limit: Cost,
    ) -> Result<Option<CostedPlan>, Cancelled> {
        let (board, costs, left) = (&self.root.board, self.params.costs, after(node.left));
        let (mut cost, mut branches) = (node.set.len() as Cost * costs.step, Vec::new());
        for (&part, &code) in board.parts(guess).iter().zip(&board.codes).rev() {
            let set = node.set & part;
            if left == 0 || set.is_empty() {
                cost += set.len() as Cost * costs.penalty;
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

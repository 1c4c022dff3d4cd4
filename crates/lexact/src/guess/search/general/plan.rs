//! Turns costs into a strategy.

use std::cmp::Reverse;
use std::sync::Mutex;

use super::Searcher;
use super::choose::Listing;
use super::neighbours::Neighbours;
use super::node::{Node, Purpose};
use super::split::Span;
use crate::guess::search::model::{Cost, CostedPlan, Move, Plan, after};
use crate::guess::search::runtime::{Cancelled, Flow, SharedCost, lock, threads};
use crate::guess::search::skeleton::first_attaining;

impl Searcher<'_> {
    /// The best strategy for a set, if it costs less than `limit`.
    pub(super) fn plan(&mut self, node: &Node, limit: Cost) -> Result<Option<CostedPlan>, Cancelled> {
        let (params, size) = (self.params, node.set.len());
        // A candidate's later guesses are candidates too, so these need no list of legal guesses.
        if size <= 2 || node.left == 1 {
            return self.plan_after(node, node.table.own_column[node.set[0] as usize], limit);
        }
        if let Some((Some(column), _)) = self.closed_form(node) {
            return self.plan_after(node, column, limit);
        }
        let (mut known, key) = self.probe(node, 0);
        if known.bound >= limit {
            return Ok(None);
        }
        let opened = node.open(params.context, &mut self.counter, Purpose::Search)?;
        let mut node = opened.node(node);
        if params.width == 1 {
            let first = self.choices(&mut node, limit, Listing::Pick)?.list.into_iter().min_by_key(Move::turn);
            let _frame = self.lease_frame(size, 0)?;
            return first.map_or(Ok(None), |first| self.plan_after(&node, first.guess, limit));
        }
        if !known.is_exact() {
            known = self.search_opened(&mut node, known, key, limit)?;
        }
        if known.bound >= limit {
            return Ok(None);
        }
        let mut list = self.choices(&mut node, known.bound + 1, Listing::Pick)?.list;
        let _frame = self.lease_frame(size, list.len())?;
        self.arrange(&node, &mut list);
        let near = self.keeps_neighbours(size).then(|| Neighbours::new(node.table));
        let attempt =
            |searcher: &mut Self, guess, limit| searcher.attempt(&Node { near: near.as_ref(), ..node }, guess, limit);
        first_attaining(self, params, &list, known.bound, attempt, |searcher, guess| {
            searcher.plan_after(&node, guess, limit)
        })
    }

    /// The parts of a guess but its hit, the largest first, with their rows.
    pub(super) fn parts(&mut self, node: &Node, column: u32) -> (Vec<Span>, Vec<u32>) {
        let (problem, mut spans, mut rows) = (self.params.context.problem, Vec::new(), Vec::new());
        self.splitter.measure(problem, node.table, node.set, column);
        self.splitter.gather(node.set, &mut rows, |span| spans.push(span));
        let hit = node.hit_row(problem, column);
        spans.retain(|span| Some(rows[span.start as usize]) != hit);
        spans.sort_by_key(|span| Reverse(span.size));
        (spans, rows)
    }

    /// The best strategy that starts with a guess, if it costs less than `limit`.
    pub(super) fn plan_after(
        &mut self,
        node: &Node,
        column: u32,
        limit: Cost,
    ) -> Result<Option<CostedPlan>, Cancelled> {
        let problem = self.params.context.problem;
        let (spans, rows) = self.parts(node, column);
        let floors: Cost = spans.iter().map(|span| self.floor(node, span.of(&rows))).sum();
        let sum = SharedCost::new(self.params.costs.of(node.weight(), 0) + floors);
        let branches = Mutex::new(Vec::with_capacity(spans.len()));
        let parts = if after(node.left) == 0 { 0 } else { spans.len() };
        threads::each(self, self.params.threads(node.set.len() >= 64), 0..parts, |searcher, index| {
            let child = node.child(problem, column, &rows, spans[index]);
            let floor = searcher.floor(node, child.set);
            let Some(CostedPlan { plan, cost }) = searcher.plan(&child, floor + limit.saturating_sub(sum.get()))?
            else {
                sum.update(|sum| sum.max(limit));
                return Ok(Flow::Done);
            };
            sum.update(|sum| sum + cost - floor);
            lock(&branches).push((node.code(problem, column, child.set), plan));
            Ok(Flow::Next)
        })?;
        let (cost, mut branches) = (sum.get(), std::mem::take(&mut *lock(&branches)));
        branches.sort_unstable_by_key(|branch| branch.0);
        let plan = Plan {
            guess: node.table.guesses.ids[column as usize],
            hits: node.hit_row(problem, column).is_some(),
            branches,
        };
        Ok((cost < limit).then_some(CostedPlan { plan, cost }))
    }
}

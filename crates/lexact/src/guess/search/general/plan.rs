//! Turns costs into a strategy.

use crate::guess::search::runtime::lock;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Searcher;
use super::choose::Listing;
use super::neighbours::Neighbours;
use super::node::{Node, Purpose};
use super::split::{Span, hit_row};
use crate::guess::search::model::{Cost, CostedPlan, Move, Plan, after};
use crate::guess::search::runtime::{Cancelled, Flow, threads};

impl Searcher<'_> {
    /// The best strategy for a set, if it costs less than `limit`.
    fn plan(&mut self, node: &Node, limit: Cost) -> Result<Option<CostedPlan>, Cancelled> {
        let size = node.set.len();
        // A candidate's later guesses are candidates too, so these need no list of legal guesses.
        if size <= 2 || node.left == 1 {
            return self.plan_after(node, node.table.own_column[node.set[0] as usize], limit);
        }
        if let Some((Some(column), _)) = self.closed_form(node) {
            return self.plan_after(node, column, limit);
        }
        let (known, key) = self.probe(node, 0);
        if known.bound >= limit {
            return Ok(None);
        }
        let opened = node.open(self.params.context, &mut self.counter, Purpose::Search)?;
        let mut node = opened.node(node);
        let choices = self.choices(&mut node, if known.is_exact() { known.bound + 1 } else { limit }, Listing::Pick)?;
        let mut list = choices.list.clone();
        let _frame = self.lease_frame(size, list.len())?;
        if self.params.width == 1 {
            return list
                .into_iter()
                .min_by_key(Move::turn)
                .map_or(Ok(None), |first| self.plan_after(&node, first.guess, limit));
        }
        let known = self.settle(&node, choices, known, limit)?;
        self.params.remember(key, known, size);
        if known.bound >= limit {
            return Ok(None);
        }
        list.retain(|choice| choice.bound <= known.bound);
        self.arrange(&node, &mut list);
        let near = self.keeps_neighbours(size).then(|| Neighbours::new(node.table));
        for choice in list {
            if self.attempt(&Node { near: near.as_ref(), ..node }, choice.guess, known.bound + 1)? <= known.bound {
                return self.plan_after(&node, choice.guess, limit);
            }
        }
        Ok(None)
    }

    /// The parts of a guess but its hit, the largest first, with their rows.
    pub(super) fn parts(&mut self, node: &Node, column: u32) -> (Vec<Span>, Vec<u32>) {
        let (mut spans, mut rows) = (Vec::new(), Vec::new());
        self.splitter.measure(self.params.context.problem, node.table, node.set, column);
        self.splitter.gather(node.set, &mut rows, |span| spans.push(span));
        let hit = hit_row(node.table, node.set, column);
        spans.retain(|span| Some(rows[span.start as usize]) != hit);
        spans.sort_by_key(|span| std::cmp::Reverse(span.size));
        (spans, rows)
    }

    /// The best strategy that starts with a guess, if it costs less than `limit`.
    pub(super) fn plan_after(
        &mut self,
        node: &Node,
        column: u32,
        limit: Cost,
    ) -> Result<Option<CostedPlan>, Cancelled> {
        let (context, size) = (self.params.context, node.set.len());
        let (spans, rows) = self.parts(node, column);
        let floors: Cost = spans.iter().map(|span| self.floor(node, span.size as usize)).sum();
        let sum = AtomicU64::new(size as Cost * self.params.costs.step + floors);
        let branches = Mutex::new(Vec::with_capacity(spans.len()));
        let threads = if self.params.shares(size >= 64) { context.threads } else { 1 };
        let parts = if after(node.left) == 0 { 0 } else { spans.len() };
        threads::each(self, threads, 0..parts, |searcher, index| {
            let child = node.child(context.problem, column, &rows, spans[index]);
            let floor = searcher.floor(node, child.set.len());
            let Some(CostedPlan { plan, cost }) =
                searcher.plan(&child, floor + limit.saturating_sub(sum.load(Relaxed)))?
            else {
                sum.fetch_max(limit, Relaxed);
                return Ok(Flow::Done);
            };
            sum.fetch_add(cost - floor, Relaxed);
            lock(&branches).push((node.code(context.problem, column, child.set), plan));
            Ok(Flow::Next)
        })?;
        let (cost, mut branches) = (sum.into_inner(), std::mem::take(&mut *lock(&branches)));
        branches.sort_unstable_by_key(|branch| branch.0);
        let plan = Plan {
            guess: node.table.guesses.ids[column as usize],
            hits: hit_row(node.table, node.set, column).is_some(),
            branches,
        };
        Ok((cost < limit).then_some(CostedPlan { plan, cost }))
    }
}

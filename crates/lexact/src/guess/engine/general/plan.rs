//! Turns costs into a strategy.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::super::Plan;
use super::super::cost::{Cost, after};
use super::super::pass::{Choice, Costed};
use super::super::share::{self, Flow};
use super::super::watch::Halt;
use super::Searcher;
use super::choose::Listing;
use super::near::Neighbours;
use super::node::{Node, Purpose};
use super::split::{Span, hit_row};

impl Searcher<'_> {
    /// The best strategy for a set, if it costs less than `limit`.
    fn plan(&mut self, node: &Node, limit: Cost) -> Result<Option<Costed>, Halt> {
        let size = node.set.len();
        // A candidate's later guesses are candidates too, so these need no list of legal guesses.
        if size <= 2 || node.left == 1 {
            return self.plan_after(node, node.table.own_column[node.set[0] as usize], limit);
        }
        if let Some((Some(column), _)) = self.closed_form(node) {
            return self.plan_after(node, column, limit);
        }
        let (known, key) = self.glance(node, 0);
        if known.bound >= limit {
            return Ok(None);
        }
        let opened = node.open(self.pass.shared, &mut self.meter, Purpose::Search)?;
        let mut node = opened.node(node);
        let choices = self.choices(&mut node, if known.is_exact() { known.bound + 1 } else { limit }, Listing::Pick)?;
        let mut list = choices.list.clone();
        let _frame = self.lease_frame(size, list.len())?;
        if self.pass.width == 1 {
            return list
                .into_iter()
                .min_by_key(Choice::turn)
                .map_or(Ok(None), |first| self.plan_after(&node, first.guess, limit));
        }
        let known = self.settle(&node, choices, known, limit)?;
        self.pass.remember(key, known, size);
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
        self.splitter.measure(self.pass.shared.problem, node.table, node.set, column);
        self.splitter.gather(node.set, &mut rows, |span| spans.push(span));
        let hit = hit_row(node.table, node.set, column);
        spans.retain(|span| Some(rows[span.start as usize]) != hit);
        spans.sort_by_key(|span| std::cmp::Reverse(span.size));
        (spans, rows)
    }

    /// The best strategy that starts with a guess, if it costs less than `limit`.
    pub(super) fn plan_after(&mut self, node: &Node, column: u32, limit: Cost) -> Result<Option<Costed>, Halt> {
        let (shared, size) = (self.pass.shared, node.set.len());
        let (spans, rows) = self.parts(node, column);
        let floors: Cost = spans.iter().map(|span| self.floor(node, span.size as usize)).sum();
        let sum = AtomicU64::new(size as Cost * self.pass.costs.step + floors);
        let branches = Mutex::new(Vec::with_capacity(spans.len()));
        let threads = if self.pass.shares(size >= 64) { shared.threads } else { 1 };
        let parts = if after(node.left) == 0 { 0 } else { spans.len() };
        share::each(self, threads, 0..parts, |searcher, index| {
            let child = node.child(shared.problem, column, &rows, spans[index]);
            let floor = searcher.floor(node, child.set.len());
            let Some(Costed { plan, cost }) = searcher.plan(&child, floor + limit.saturating_sub(sum.load(Relaxed)))?
            else {
                sum.fetch_max(limit, Relaxed);
                return Ok(Flow::Done);
            };
            sum.fetch_add(cost - floor, Relaxed);
            super::super::lock(&branches).push((node.code(shared.problem, column, child.set), plan));
            Ok(Flow::Next)
        })?;
        let (cost, mut branches) = (sum.into_inner(), std::mem::take(&mut *super::super::lock(&branches)));
        branches.sort_unstable_by_key(|branch| branch.0);
        let plan = Plan {
            guess: node.table.guesses.ids[column as usize],
            hits: hit_row(node.table, node.set, column).is_some(),
            branches,
        };
        Ok((cost < limit).then_some(Costed { plan, cost }))
    }
}

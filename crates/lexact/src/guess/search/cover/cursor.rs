//! One position of the covering search, for the code that steers it from above.

use super::CoverSearcher;
use super::scan::Scan;
use super::search::Node;
use crate::guess::scoring::kernel::Lanes;
use crate::guess::search::model::{Bound, CachedBound, Cost, CostedPlan, Stage, after};
use crate::guess::search::runtime::{Cancelled, Key};
use crate::guess::search::skeleton::{Branches, Cursor, Visit};

pub(super) struct CoverCursor<'s, 'a, V, const W: usize> {
    searcher: &'s mut CoverSearcher<'a, V, W>,
    node: Node<W>,
    scan: Box<Scan<W>>,
}

impl<'s, 'a, V: Lanes, const W: usize> CoverCursor<'s, 'a, V, W> {
    pub fn new(searcher: &'s mut CoverSearcher<'a, V, W>, node: Node<W>) -> Self {
        Self { scan: searcher.survey(node, 0, false).1, searcher, node }
    }

    /// What the cache and a scan say of a set.
    fn size_up(&mut self, node: Node<W>) -> CachedBound {
        let scanned = CachedBound { bound: self.searcher.survey(node, 0, false).2, stage: Stage::Scanned };
        self.searcher.lookup(node, node.set.len()).map_or(scanned, |cached| self.searcher.params.merge(scanned, cached))
    }
}

impl<V: Lanes, const W: usize> Cursor for CoverCursor<'_, '_, V, W> {
    fn attempt(&mut self, guess: u32, limit: Cost) -> Result<Cost, Cancelled> {
        self.searcher.attempt(self.node, &self.scan, guess as usize, limit)
    }

    fn plan(&mut self, guess: u32, limit: Cost) -> Result<Option<CostedPlan>, Cancelled> {
        self.searcher.plan_after(self.node, guess as usize, limit)
    }

    fn best_plan(&mut self, limit: Cost) -> Result<Option<CostedPlan>, Cancelled> {
        self.searcher.plan(self.node, limit)
    }

    fn tied_guesses(&mut self, cost: Cost) -> Result<Vec<u32>, Cancelled> {
        Ok(self.searcher.survey(self.node, cost + 1, false).0.iter().map(|choice| choice.guess).collect())
    }

    fn key(&self) -> Key {
        self.searcher.key(self.node, self.node.set.len())
    }

    fn guesses(&mut self, limit: Cost, pick: bool) -> Result<(Bound, Option<Branches>), Cancelled> {
        let (node, size, mut limit) = (self.node, self.node.set.len(), limit);
        let settled = self.searcher.params.costs.settled(size, node.left).filter(|_| size <= 2);
        if let Some((cost, first)) = settled.zip(node.set.first()) {
            return Ok(Branches::only(first as u32, CachedBound::exact(cost).into()));
        }
        let mut known = self.size_up(node);
        if known.is_exact() {
            limit = limit.min(known.bound + 1);
        } else {
            known.bound = self.searcher.cover(node, size, known.bound, limit)?;
        }
        if known.bound >= limit || (known.is_exact() && !pick) {
            return Ok((known.into(), None));
        }
        let listed =
            self.searcher.survey(node, limit, false).0.iter().map(|choice| choice.branch(choice.guess)).collect();
        Ok((known.into(), Some(Branches { listed, rest: limit })))
    }

    fn parts(&mut self, guess: u32) -> Result<Branches, Cancelled> {
        let (board, costs, left) = (&self.searcher.root.board, self.searcher.params.costs, after(self.node.left));
        let (mut listed, mut rest) = (Vec::new(), costs.of(self.node.set.len() as u64, 0));
        for (&part, &code) in board.parts(guess as usize).iter().zip(&board.codes) {
            let set = self.node.set & part;
            match (!set.is_empty()).then(|| costs.settled(set.len(), left)) {
                None => {}
                Some(Some(cost)) if set.len() == 1 || left <= 1 => rest += cost,
                Some(Some(cost)) => listed.push((code, CachedBound::exact(cost).into())),
                Some(None) => listed.push((code, self.size_up(Node { set, left }).into())),
            }
        }
        // As in the recursion, the side parts go first where they can add to the cost.
        if costs.step > 0 {
            listed.reverse();
        }
        Ok(Branches { listed, rest })
    }

    fn enter(&mut self, guess: u32, code: u32, visit: Visit) -> Result<(), Cancelled> {
        let board = &self.searcher.root.board;
        let Some(rank) = board.codes.iter().position(|&other| other == code) else {
            return Err(self.searcher.params.context.monitor.contradict());
        };
        let node = Node { set: self.node.set & board.parts(guess as usize)[rank], left: after(self.node.left) };
        visit(&mut CoverCursor::new(self.searcher, node))
    }

    fn remember(&mut self, bound: Bound) {
        self.searcher.remember(self.node, self.node.set.len(), bound.into());
    }

    fn allow(&mut self, work: u64) -> u64 {
        self.searcher.counter.allow(work)
    }
}

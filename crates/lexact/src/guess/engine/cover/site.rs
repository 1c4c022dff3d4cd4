//! One position of the covering search, for the code that steers it from above.

use super::super::cache::{Known, Stage};
use super::super::cost::{Cost, after};
use super::super::kernel::Lanes;
use super::super::site::{Bound, Branches, Found, Site, Visit, Wide, narrow, widen};
use super::super::watch::Halt;
use super::Coverer;
use super::search::Node;

pub(super) struct Stand<'s, 'a, V, const W: usize> {
    coverer: &'s mut Coverer<'a, V, W>,
    node: Node<W>,
    /// The floors of the node's subsets, by size.
    totals: [u16; 256],
}

impl<'s, 'a, V: Lanes, const W: usize> Stand<'s, 'a, V, W> {
    pub fn new(coverer: &'s mut Coverer<'a, V, W>, node: Node<W>) -> Self {
        Self { totals: coverer.survey(node, 0, false).1, coverer, node }
    }

    /// What the cache and a scan say of a set.
    fn size_up(&mut self, node: Node<W>) -> Known {
        let scanned = Known { bound: self.coverer.survey(node, 0, false).2, stage: Stage::Scanned };
        self.coverer.recall(node, node.set.len()).map_or(scanned, |cached| scanned.and(cached))
    }
}

impl<V: Lanes, const W: usize> Site for Stand<'_, '_, V, W> {
    fn attempt(&mut self, guess: u32, limit: Wide) -> Result<Wide, Halt> {
        self.coverer.attempt(self.node, &self.totals, guess as usize, narrow(limit)).map(widen)
    }

    fn plan(&mut self, guess: u32, limit: Wide) -> Result<Option<Found>, Halt> {
        Ok(self.coverer.plan_after(self.node, guess as usize, narrow(limit))?.map(Found::from))
    }

    fn guesses(&mut self, limit: Wide, pick: bool) -> Result<(Bound, Option<Branches>), Halt> {
        let (node, size, mut limit) = (self.node, self.node.set.len(), narrow(limit));
        let settled = self.coverer.pass.costs.settled(size, node.left).filter(|_| size <= 2);
        if let Some((cost, first)) = settled.zip(node.set.first()) {
            return Ok(Branches::only(first as u32, Known::exact(cost).into()));
        }
        let mut known = self.size_up(node);
        if known.is_exact() {
            limit = limit.min(known.bound + 1);
        } else {
            known.bound = self.coverer.cover(node, size, known.bound, limit)?;
        }
        if known.bound >= limit || (known.is_exact() && !pick) {
            return Ok((known.into(), None));
        }
        let listed =
            self.coverer.survey(node, limit, false).0.iter().map(|choice| choice.branch(choice.guess)).collect();
        Ok((known.into(), Some(Branches { listed, rest: widen(limit) })))
    }

    fn parts(&mut self, guess: u32) -> Result<Branches, Halt> {
        let (board, costs, left) = (&self.coverer.root.board, self.coverer.pass.costs, after(self.node.left));
        let (mut listed, mut rest) = (Vec::new(), self.node.set.len() as Cost * costs.step);
        for (&part, &code) in board.parts(guess as usize).iter().zip(&board.codes) {
            let set = self.node.set & part;
            match (!set.is_empty()).then(|| costs.settled(set.len(), left)) {
                None => {}
                Some(Some(cost)) if set.len() == 1 || left <= 1 => rest += cost,
                Some(Some(cost)) => listed.push((code, Known::exact(cost).into())),
                Some(None) => listed.push((code, self.size_up(Node { set, left }).into())),
            }
        }
        // As in the recursion, the side parts go first where they can add to the cost.
        if costs.step > 0 {
            listed.reverse();
        }
        Ok(Branches { listed, rest: rest.into() })
    }

    fn enter(&mut self, guess: u32, code: u32, visit: Visit) -> Result<(), Halt> {
        let board = &self.coverer.root.board;
        let Some(rank) = board.codes.iter().position(|&other| other == code) else {
            return Err(self.coverer.pass.shared.watch.contradict());
        };
        let node = Node { set: self.node.set & board.parts(guess as usize)[rank], left: after(self.node.left) };
        visit(&mut Stand::new(self.coverer, node))
    }

    fn remember(&mut self, bound: Bound) {
        self.coverer.remember(self.node, self.node.set.len(), bound.into());
    }

    fn allow(&mut self, work: u64) -> u64 {
        self.coverer.meter.allow(work)
    }
}

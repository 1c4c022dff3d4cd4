//! One position of the weighted search, for the code that steers it from above.

use super::search::Weigher;
use crate::guess::search::model::{Bound, UNBOUNDED, Wide, after};
use crate::guess::search::runtime::Cancelled;
use crate::guess::search::skeleton::{Branches, Cursor, Found, Visit};

pub(super) struct WeightedCursor<'s, 'a> {
    pub weigher: &'s mut Weigher<'a>,
    pub set: &'s [u32],
    pub legal: &'s [u32],
    pub left: u32,
}

impl Cursor for WeightedCursor<'_, '_> {
    fn attempt(&mut self, guess: u32, limit: Wide) -> Result<Wide, Cancelled> {
        Ok(self.weigher.play(self.set, self.legal, self.left, guess, limit)?.map_or(limit, |line| line.cost))
    }

    fn plan(&mut self, guess: u32, limit: Wide) -> Result<Option<Found>, Cancelled> {
        let line = self.weigher.play(self.set, self.legal, self.left, guess, limit)?;
        Ok(line.map(|line| Found { plan: self.weigher.plan(&line), cost: line.cost }))
    }

    fn guesses(&mut self, limit: Wide, _: bool) -> Result<(Bound, Option<Branches>), Cancelled> {
        if let Some(guess) = self.weigher.obvious(self.set, self.left) {
            return Ok(Branches::only(guess, Bound { least: self.attempt(guess, UNBOUNDED)?, exact: true }));
        }
        self.weigher.counter.node(0)?;
        let (order, _) = self.weigher.rate(self.set, self.legal, self.left);
        let hopeful = order.partition_point(|&(bound, _)| bound < limit);
        let rest = order.get(hopeful).map_or(UNBOUNDED, |&(bound, _)| bound);
        let listed = order[..hopeful].iter().map(|&(least, guess)| (guess, Bound { least, exact: false })).collect();
        Ok((Bound::default(), Some(Branches { listed, rest })))
    }

    fn parts(&mut self, guess: u32) -> Result<Branches, Cancelled> {
        let (weigher, left) = (&*self.weigher, after(self.left));
        let (mut listed, mut rest) = (Vec::new(), weigher.weight(self.set));
        for part in weigher.parts(&weigher.sort(self.set, guess), guess) {
            let least = weigher.floor(part, left);
            if part.len() == 1 || left <= 1 {
                rest += least;
            } else {
                listed.push((weigher.code(guess, part[0]), Bound { least, exact: false }));
            }
        }
        Ok(Branches { listed, rest })
    }

    fn enter(&mut self, guess: u32, code: u32, visit: Visit) -> Result<(), Cancelled> {
        let set: Vec<u32> =
            self.set.iter().copied().filter(|&secret| self.weigher.code(guess, secret) == code).collect();
        let Some(&secret) = set.first() else { return Err(self.weigher.params.context.monitor.contradict()) };
        let narrowed = self.weigher.narrow(self.legal, guess, secret);
        let legal = narrowed.as_deref().unwrap_or(self.legal);
        visit(&mut WeightedCursor { weigher: self.weigher, set: &set, legal, left: after(self.left) })
    }

    /// The memo holds strategies, so a bound alone is of no use to it.
    fn remember(&mut self, _: Bound) {}

    fn allow(&mut self, work: u64) -> u64 {
        self.weigher.counter.allow(work)
    }
}

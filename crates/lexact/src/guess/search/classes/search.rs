//! One pass of the branch and bound.

use std::collections::HashMap;

use super::split::{Move, Rules, Scanner, Set, Tally};
use super::takes_the_worst;
use crate::guess::search::model::{Cost, CostedPlan, Plan};
use crate::guess::search::runtime::{Cancelled, Monitor, WorkCounter};

/// About the most that a secret takes in the cache, with its share of a strategy.
const BYTES_A_SECRET: u64 = 200;

/// How hard a pass tries.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// How many guesses that hit, and how many that do not, are bounded for a set.
    pub pool: usize,
    /// How many of those are searched.
    pub width: usize,
}

/// What this pass has found for a set.
enum Known {
    AtLeast(Cost),
    Best(CostedPlan),
}

pub(super) struct Search<'a> {
    rules: &'a Rules<'a>,
    effort: Effort,
    counter: WorkCounter<'a>,
    may_cancel: bool,
    cache: HashMap<Set, Known>,
    /// The cache is emptied whenever it holds more bytes than it may.
    held: u64,
    memory: u64,
    tallies: Vec<Tally>,
}

impl<'a> Search<'a> {
    pub fn new(rules: &'a Rules<'a>, effort: Effort, monitor: &'a Monitor<'a>, may_cancel: bool, memory: u64) -> Self {
        let (counter, tallies) =
            (WorkCounter::new(monitor, None), vec![Tally::default(); rules.problem.codes() as usize]);
        Self { rules, effort, counter, may_cancel, cache: HashMap::new(), held: 0, memory, tallies }
    }

    fn spend(&mut self, work: usize) -> Result<(), Cancelled> {
        self.counter.spend(work).or_else(|cancelled| if self.may_cancel { Err(cancelled) } else { Ok(()) })
    }

    /// The moves for the first guess, the most promising first. A fixed opener counts even if it tells nothing.
    pub fn openers(&mut self, set: &Set, first: Option<u32>) -> Result<Vec<Move>, Cancelled> {
        if let Some(first) = first {
            return Ok(vec![Scanner::new(self.rules, set).measure(first, &mut self.tallies).0]);
        }
        let mut moves = self.scan(set, &self.rules.hitting(set))?;
        moves.extend(self.scan(set, &self.missing(set))?);
        moves.sort_unstable();
        Ok(moves)
    }

    /// The guesses that hit no candidate. A pass with a small pool saves the time of listing them all.
    fn missing(&self, set: &Set) -> Vec<u32> {
        let guesses = spread(self.rules.problem.words(), self.effort.pool).map(|guess| guess as u32);
        guesses.filter(|&guess| !self.rules.hits(set, guess)).collect()
    }

    /// Bounds the guesses. One that tells nothing is dropped: it leaves the same set, and a guess fewer.
    fn scan(&mut self, set: &Set, guesses: &[u32]) -> Result<Vec<Move>, Cancelled> {
        let (mut scanner, mut moves) = (Scanner::new(self.rules, set), Vec::new());
        for index in spread(guesses.len(), self.effort.pool) {
            self.spend(16 + set.secrets.len() / 2)?;
            let (found, tells) = scanner.measure(guesses[index], &mut self.tallies);
            moves.extend(tells.then_some(found));
        }
        moves.sort_unstable();
        Ok(moves)
    }

    /// The best strategy that this pass finds for a set with a guess left, if it costs less than `limit`.
    fn solve(&mut self, set: &Set, limit: Cost) -> Result<Option<CostedPlan>, Cancelled> {
        let bound = self.rules.bound(set);
        if bound >= limit {
            return Ok(None);
        }
        if let Some(guess) = self.rules.closed_form(set) {
            return Ok(Some(CostedPlan { plan: Plan { guess, hits: true, branches: Vec::new() }, cost: bound }));
        }
        let copy = |best: &CostedPlan| CostedPlan { plan: best.plan.clone(), cost: best.cost };
        match self.cache.get(set) {
            Some(Known::AtLeast(least)) if *least >= limit => return Ok(None),
            Some(Known::Best(best)) => return Ok((best.cost < limit).then(|| copy(best))),
            _ => {}
        }
        let best = self.branch(set, limit)?;
        self.held += BYTES_A_SECRET * set.secrets.len() as u64;
        if self.held > self.memory {
            (self.cache, self.held) = (HashMap::new(), 0);
        }
        self.cache.insert(set.clone(), best.as_ref().map_or(Known::AtLeast(limit), |best| Known::Best(copy(best))));
        Ok(best)
    }

    fn branch(&mut self, set: &Set, limit: Cost) -> Result<Option<CostedPlan>, Cancelled> {
        let _ = self.counter.node(0);
        let mut moves = self.scan(set, &self.rules.hitting(set))?;
        // After a guess that hits nothing, every secret needs another. So the many such guesses are bounded only if no
        // guess that hits does as well as that.
        let two_guesses = 2 * self.rules.step(set);
        let mut later = moves.split_off(moves.partition_point(|found| found.bound <= two_guesses));
        let best = self.best_of(set, moves, limit)?;
        let limit = best.as_ref().map_or(limit, |best| best.cost);
        if limit <= two_guesses {
            return Ok(best);
        }
        later.extend(self.scan(set, &self.missing(set))?);
        later.sort_unstable();
        Ok(self.best_of(set, later, limit)?.or(best))
    }

    fn best_of(&mut self, set: &Set, moves: Vec<Move>, mut limit: Cost) -> Result<Option<CostedPlan>, Cancelled> {
        let mut best = None;
        for next in moves.into_iter().take(self.effort.width) {
            if let Some(found) = self.play(set, next, limit)? {
                (limit, best) = (found.cost, Some(found));
            }
        }
        Ok(best)
    }

    /// The best strategy that this pass finds after a move, if it costs less than `limit`.
    pub fn play(
        &mut self,
        set: &Set,
        Move { bound, guess, .. }: Move,
        limit: Cost,
    ) -> Result<Option<CostedPlan>, Cancelled> {
        if bound >= limit {
            return Ok(None);
        }
        self.spend(8 * set.secrets.len())?;
        let (rules, mut cost, mut branches) = (self.rules, bound, Vec::new());
        for (code, part) in rules.parts(set, guess).into_iter().filter(|(_, part)| part.left > 0) {
            // `cost` holds the costs of the earlier parts and the bounds of the others. Take this part's bound out.
            let rest = if takes_the_worst(rules.problem) { rules.step(set) } else { cost - rules.bound(&part) };
            let Some(found) = self.solve(&part, limit - rest)? else { return Ok(None) };
            cost = cost.max(rest + found.cost);
            branches.push((code, found.plan));
        }
        Ok(Some(CostedPlan { plan: Plan { guess, hits: rules.hits(set, guess), branches }, cost }))
    }
}

/// Up to `count` of `length` indexes, evenly spread.
fn spread(length: usize, count: usize) -> impl Iterator<Item = usize> {
    let count = count.min(length) as u64;
    (0..count).map(move |index| (index * length as u64 / count) as usize)
}

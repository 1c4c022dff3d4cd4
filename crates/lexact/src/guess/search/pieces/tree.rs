//! The top of the search, written out: guesses and sets alternate, each with its bound. A node is
//! split only where it was too slow to settle in one go.

use serde::{Deserialize, Serialize};

use crate::guess::search::model::{Bound, Cost, NO_LIMIT};
use crate::guess::search::skeleton::{Branch, Branches};

/// What stands below a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Its parts, whose costs add up.
    Guess,
    /// Its guesses, of which the cheapest counts.
    Set,
}

impl Kind {
    /// The kind of the node at the end of a path of guesses and codes.
    pub fn at(path: &[u32]) -> Self {
        if path.len() % 2 == 1 { Self::Guess } else { Self::Set }
    }
}

/// Two things that were proved cannot both be true.
#[derive(Debug)]
pub(super) struct Contradiction;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// These fields are those of a checkpoint file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Node {
    /// A guess's word, or the code of the feedback that leads to a set.
    pub id: u32,
    pub bound: Cost,
    #[serde(default, skip_serializing_if = "is_default")]
    pub exact: bool,
    /// The script of the strategy that a search on one thread would pick.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub strategy: Vec<u32>,
    /// Present once the node is split. For a guess, the cost of all but the parts below. For a set,
    /// either its first best guess is below, or that guess costs at least this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rest: Option<Cost>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub below: Vec<Node>,
    /// The microseconds spent on it so far.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: u64,
    /// The microseconds that a node below it lately took; 0 until one is settled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pace: u64,
    /// The piece that holds it, or 0.
    #[serde(skip)]
    pub lent: u64,
    /// Whether nodes below it are lent on their own.
    #[serde(skip)]
    pub shared: bool,
}

/// What is asked of a node: its cost if that is below `limit`, or else a bound of at least `limit`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Want {
    pub limit: Cost,
    /// Whether a cost below the limit must come with its strategy.
    pub plan: bool,
    /// Whether the cost is expected to be below the limit. All the parts of such a guess are
    /// needed, and each gets its strategy at once, while its proof is in the worker's cache.
    pub likely: bool,
}

/// A node below another that is still to be settled.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub index: usize,
    pub want: Want,
    /// False if the tasks before it may yet make it needless, or much easier.
    pub sure: bool,
}

impl Node {
    pub fn new((id, bound): Branch) -> Self {
        Self { id, bound: bound.least, exact: bound.exact, ..Self::default() }
    }

    pub fn known(&self) -> Bound {
        Bound { least: self.bound, exact: self.exact }
    }

    pub fn is_open(&self, want: Want) -> bool {
        self.bound < want.limit && !(self.exact && (!want.plan || !self.strategy.is_empty()))
    }

    /// The limit to search under.
    pub fn limit(&self, want: Want) -> Cost {
        if self.exact { self.bound + 1 } else { want.limit }
    }

    pub fn learn(&mut self, new: Bound) -> Result<(), Contradiction> {
        if (self.exact && new.least > self.bound) || (new.exact && new.least < self.bound) {
            return Err(Contradiction);
        }
        (self.bound, self.exact) = (self.bound.max(new.least), self.exact || new.exact);
        Ok(())
    }

    pub fn split(&mut self, branches: Branches) {
        (self.rest, self.below) = (Some(branches.rest), branches.listed.into_iter().map(Self::new).collect());
    }

    /// Keeps the bound, and forgets how it came about.
    pub fn join(&mut self) {
        (self.rest, self.below, self.pace, self.shared) = (None, Vec::new(), 0, false);
    }

    /// The first of the cheapest nodes below whose cost is known, and that cost.
    fn best(&self) -> Option<(usize, Cost)> {
        let settled = self.below.iter().enumerate().filter(|(_, node)| node.exact);
        settled.map(|(index, node)| (index, node.bound)).min_by_key(|&(_, cost)| cost)
    }

    fn sum(&self, rest: Cost) -> Cost {
        self.below.iter().fold(rest, |sum, part| (sum + part.bound).min(NO_LIMIT))
    }

    /// Draws the consequences of what is known below.
    pub fn derive(&mut self, kind: Kind) -> Result<(), Contradiction> {
        let Some(rest) = self.rest else { return Ok(()) };
        match kind {
            Kind::Guess => {
                self.learn(Bound { least: self.sum(rest), exact: self.below.iter().all(|part| part.exact) })?;
                if self.exact && self.below.iter().all(|part| !part.strategy.is_empty()) {
                    self.below.sort_unstable_by_key(|part| part.id);
                    let parts = self.below.iter().flat_map(|part| &part.strategy);
                    self.strategy = [&self.id].into_iter().chain(parts).copied().collect();
                }
            }
            Kind::Set => {
                let least = self.below.iter().fold(rest, |least, guess| least.min(guess.bound));
                self.learn(Bound { least, exact: false })?;
                if let Some((best, cost)) = self.best() {
                    if cost <= self.bound {
                        self.learn(Bound { least: cost, exact: true })?;
                    }
                    // The first best guess is no more expensive than this one, and wins a tie only from before it.
                    let mut indices = 0..;
                    self.below.retain(|guess| guess.bound < cost + Cost::from(indices.next() <= Some(best)));
                }
                if self.exact {
                    self.below.retain(|guess| guess.bound <= self.bound);
                    if let Some(first) = self.below.first_mut().filter(|_| rest > self.bound) {
                        self.strategy = std::mem::take(&mut first.strategy);
                    }
                }
            }
        }
        if !self.strategy.is_empty() {
            self.join();
        }
        Ok(())
    }

    /// Drops the guesses of an open set that cannot get below the limit. If the limit has risen
    /// past some that were dropped before, the set must be listed again.
    pub fn prune(&mut self, kind: Kind, want: Want) {
        let (Kind::Set, Some(mut rest), limit) = (kind, self.rest, self.limit(want)) else { return };
        if rest < limit && self.best().is_none_or(|(_, cost)| rest <= cost) {
            return self.join();
        }
        self.below.retain(|guess| {
            if guess.bound >= limit {
                rest = rest.min(guess.bound);
            }
            guess.bound < limit
        });
        self.rest = Some(rest);
    }

    /// What an open node, split and pruned, needs of those below it, in order. There is at least one task.
    pub fn tasks(&self, kind: Kind, want: Want) -> Vec<Task> {
        let (limit, likely) = (self.limit(want), want.likely || self.exact);
        let mut tasks: Vec<Task> = Vec::new();
        let mut ask = |index: usize, want: Want, sure: bool| {
            if self.below[index].is_open(want) {
                tasks.push(Task { index, want, sure: sure || tasks.is_empty() });
            }
        };
        match kind {
            Kind::Guess => {
                let slack = limit.saturating_sub(self.sum(self.rest.unwrap_or(0)));
                for (index, part) in self.below.iter().enumerate() {
                    ask(index, Want { limit: part.bound + slack, plan: want.plan && likely, likely }, likely);
                }
                // Where all parts are needed, the expensive ones go first, to be shared out in good time.
                if likely {
                    tasks.sort_by_key(|task| std::cmp::Reverse(self.below[task.index].bound));
                }
            }
            Kind::Set => {
                // The first guess goes alone, since it usually sets the limit for the others.
                let (best, untried) = (self.best(), self.pace == 0);
                for index in 0..self.below.len() {
                    let limit = best.map_or(limit, |(at, cost)| limit.min(cost + Cost::from(index <= at)));
                    let likely = likely && index == 0 && (untried || self.exact);
                    ask(index, Want { limit, plan: want.plan, likely }, !untried && !self.exact);
                }
            }
        }
        tasks
    }
}

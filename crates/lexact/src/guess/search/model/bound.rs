//! What is known of a cost.

use super::cost::{Cost, NO_LIMIT};

/// How much work stands behind a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// The size of the set alone.
    Sized,
    /// The parts of every guess were counted.
    Scanned,
    /// Guesses were tried.
    Searched,
    /// The bound is the cost.
    Exact,
}

/// A lower bound on a position's cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CachedBound {
    pub bound: Cost,
    pub stage: Stage,
}

impl CachedBound {
    pub fn exact(bound: Cost) -> Self {
        Self { bound, stage: Stage::Exact }
    }

    pub fn is_exact(self) -> bool {
        self.stage == Stage::Exact
    }

    /// All that two bounds on one position say.
    pub fn and(self, other: Self) -> Self {
        match (self.stage, other.stage) {
            (Stage::Exact, _) => self,
            (_, Stage::Exact) => other,
            _ => Self { bound: self.bound.max(other.bound), stage: self.stage.max(other.stage) },
        }
    }

    pub fn pack(self) -> u64 {
        self.bound << 2 | self.stage as u64
    }

    pub fn unpack(word: u64) -> Self {
        Self {
            bound: word >> 2,
            stage: [Stage::Sized, Stage::Scanned, Stage::Searched, Stage::Exact][word as usize & 3],
        }
    }
}

/// A guess worth trying, with a lower bound on what it costs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub guess: u32,
    /// Lower for a guess that is likelier to be the best.
    pub order: u32,
    pub bound: Cost,
}

impl Move {
    /// A guess that is no likelier than any other.
    pub fn plain(guess: u32, bound: Cost) -> Self {
        Self { guess, order: 0, bound }
    }

    /// Its place in the order that guesses are tried in.
    #[inline]
    pub fn turn(&self) -> u64 {
        u64::from(self.order) << 32 | u64::from(self.guess)
    }
}

/// A [`Cost`] with room for weights.
pub(crate) type Wide = u128;

/// Above every cost.
pub(crate) const UNBOUNDED: Wide = 1 << 120;

pub(crate) fn widen(cost: Cost) -> Wide {
    if cost >= NO_LIMIT { UNBOUNDED } else { cost.into() }
}

pub(crate) fn narrow(cost: Wide) -> Cost {
    cost.min(NO_LIMIT.into()) as Cost
}

/// A lower bound on a cost, which may be the cost itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bound {
    pub least: Wide,
    pub exact: bool,
}

impl From<CachedBound> for Bound {
    fn from(known: CachedBound) -> Self {
        Self { least: widen(known.bound), exact: known.is_exact() }
    }
}

impl From<Bound> for CachedBound {
    fn from(bound: Bound) -> Self {
        Self { bound: narrow(bound.least), stage: if bound.exact { Stage::Exact } else { Stage::Searched } }
    }
}

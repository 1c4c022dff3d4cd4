//! What is known of a cost.

use super::cost::Cost;

/// How a bound was reached. A later stage takes more work, and gives a bound that is no lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// From the size of the set, or other quick tests.
    Sized,
    /// By counting the parts of every guess.
    Scanned,
    /// By trying guesses.
    Searched,
    /// The bound is the cost.
    Exact,
}

/// A lower bound on a position's cost, or the cost itself, as the cache keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CachedBound {
    pub bound: Cost,
    pub stage: Stage,
}

impl CachedBound {
    /// The bits that [`pack`](Self::pack) uses.
    pub const BITS: u32 = 123;

    pub fn sized(bound: Cost) -> Self {
        Self { bound, stage: Stage::Sized }
    }

    pub fn scanned(bound: Cost) -> Self {
        Self { bound, stage: Stage::Scanned }
    }

    pub fn exact(bound: Cost) -> Self {
        Self { bound, stage: Stage::Exact }
    }

    pub fn is_exact(self) -> bool {
        self.stage == Stage::Exact
    }

    /// All that two bounds on one position say. They contradict each other if one is exact and the
    /// other is higher; the error then holds the exact one.
    #[inline(always)]
    pub fn and(self, other: Self) -> Result<Self, Self> {
        let (lower, higher) = if self.bound <= other.bound { (self, other) } else { (other, self) };
        if lower.is_exact() && lower.bound < higher.bound {
            return Err(lower);
        }
        Ok(Self { bound: higher.bound, stage: self.stage.max(other.stage) })
    }

    #[inline(always)]
    pub fn pack(self) -> u128 {
        self.bound << 2 | self.stage as u128
    }

    /// Ignores the bits above [`BITS`](Self::BITS).
    #[inline(always)]
    pub fn unpack(word: u128) -> Self {
        let stage = [Stage::Sized, Stage::Scanned, Stage::Searched, Stage::Exact][word as usize & 3];
        Self { bound: (word & ((1 << Self::BITS) - 1)) >> 2, stage }
    }
}

/// A lower bound on a cost, which may be the cost itself, as the code above a search sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bound {
    pub least: Cost,
    pub exact: bool,
}

impl From<CachedBound> for Bound {
    fn from(known: CachedBound) -> Self {
        Self { least: known.bound, exact: known.is_exact() }
    }
}

impl From<Bound> for CachedBound {
    fn from(bound: Bound) -> Self {
        Self { bound: bound.least, stage: if bound.exact { Stage::Exact } else { Stage::Searched } }
    }
}

/// A guess worth trying, with a lower bound on what it costs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    /// The guess as its search numbers it at this node.
    pub guess: u32,
    /// Breaks ties of `order`. Unlike `guess`, it is the same at every node.
    pub place: u32,
    /// Lower for a guess that is likelier to be the best.
    pub order: u64,
    pub bound: Cost,
}

impl Move {
    /// Its place in the order that guesses are tried in.
    #[inline]
    pub fn turn(&self) -> (u64, u32) {
        (self.order, self.place)
    }

    /// Its bound, with the id of its word.
    pub fn branch(&self, word: u32) -> (u32, Bound) {
        (word, Bound { least: self.bound, exact: false })
    }
}

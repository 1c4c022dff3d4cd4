//! Counting bounds: what follows from the size of a set and the most parts that a guess can make.

use crate::guess::search::model::{Cost, Costs, MAX_SECRETS};

/// How widely any guess can cut a set, and so any subset of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BranchingFactor {
    /// The most parts, a hit counting as one.
    pub parts: u32,
    /// The most parts besides a hit.
    pub misses: u32,
}

impl BranchingFactor {
    /// The most secrets that `guesses` guesses can find. One more guess either hits and leaves
    /// `parts - 1` parts, or leaves `misses`.
    pub fn reach(self, guesses: u32) -> u64 {
        (0..guesses).fold(0, |reach, _| self.widen(reach))
    }

    /// The reach of no guess, of one, of two, and so on.
    pub fn reaches(self) -> impl Iterator<Item = u64> {
        std::iter::successors(Some(0), move |&reach| Some(self.widen(reach)))
    }

    #[inline]
    fn widen(self, reach: u64) -> u64 {
        (1 + u64::from(self.parts.max(2) - 1) * reach).max(u64::from(self.misses) * reach).min(MAX_SECRETS as u64)
    }
}

impl Costs {
    /// A lower bound for any `size` candidates: those beyond the reach of some guesses need another.
    #[inline]
    pub fn floor(self, size: usize, left: u32, branching: BranchingFactor) -> Cost {
        let (size, mut reach, mut cost) = (size as u64, 0, 0);
        for _ in 0..left {
            cost += (size - reach) * self.step;
            reach = branching.widen(reach);
            if reach >= size {
                return cost;
            }
        }
        cost + (size - reach) * self.penalty
    }
}

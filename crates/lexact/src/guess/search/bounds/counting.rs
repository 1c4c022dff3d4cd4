//! Counting bounds: what follows from the size of a set and the most parts that a guess can make.

use crate::guess::search::model::{Cost, Costs, Goal, MAX_SECRETS, NO_CAP, Problem, Score};

/// The most parts into which any guess cuts a set, and so any subset of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BranchingFactor {
    /// The most parts, a hit counting as one.
    pub parts: u32,
    /// The most parts besides a hit.
    pub misses: u32,
}

impl BranchingFactor {
    /// What holds before any guess was looked at: there is a part for each code at most.
    pub fn of(problem: &Problem) -> Self {
        let misses = problem.scoring.hit(problem.length).min(problem.secrets as u32);
        Self { parts: misses + 1, misses }
    }

    /// The tighter of two limits on one set.
    pub fn min(self, other: Self) -> Self {
        Self { parts: self.parts.min(other.parts), misses: self.misses.min(other.misses) }
    }

    /// The most secrets that `guesses` guesses can find.
    pub fn reach(self, guesses: u32) -> u64 {
        (0..guesses).fold(0, |reach, _| self.widen(reach))
    }

    /// The reach of no guess, of one, of two, and so on.
    pub fn reaches(self) -> impl Iterator<Item = u64> {
        std::iter::successors(Some(0), move |&reach| Some(self.widen(reach)))
    }

    /// The reach with one more guess in front. It either hits and leaves `parts - 1` parts, or leaves `misses`.
    #[inline]
    fn widen(self, reach: u64) -> u64 {
        (1 + u64::from(self.parts.max(2) - 1) * reach).max(u64::from(self.misses) * reach).min(MAX_SECRETS as u64)
    }

    /// A lower bound on the guesses and the losses of `size` candidates. Those beyond the reach of
    /// some guesses need another, and at best they are the lightest. `lighter(k)` is the weight of
    /// all but the `k` heaviest.
    #[inline(always)]
    pub fn least(self, size: usize, left: u32, mut lighter: impl FnMut(usize) -> u64) -> (u64, u64) {
        let (mut reach, mut guesses) = (0, 0);
        for _ in 0..left {
            guesses += lighter(reach as usize);
            reach = self.widen(reach);
            if reach >= size as u64 {
                return (guesses, 0);
            }
        }
        (guesses, lighter(reach as usize))
    }

    /// A lower bound on the cost of any `size` candidates of weight 1.
    #[inline]
    pub fn floor(self, costs: Costs, size: usize, left: u32) -> Cost {
        let (guesses, lost) = self.least(size, left, |found| (size - found) as u64);
        costs.of(guesses, lost)
    }
}

/// A lower bound for a whole problem that needs no search.
pub(crate) fn root_bound(problem: &Problem) -> Score {
    let (branching, cap) = (BranchingFactor::of(problem), problem.cap.unwrap_or(NO_CAP));
    let mut lighter = vec![problem.total_weight()];
    for secret in problem.secrets_by_weight() {
        lighter.push(lighter[lighter.len() - 1] - problem.weight(secret));
    }
    let least = |cap| branching.least(problem.secrets, cap, |found| lighter[found]);
    let (guesses, lost) = least(cap);
    match problem.goal {
        Goal::Average => Score { lost: 0, guesses: least(NO_CAP).0 },
        Goal::Losses => Score { lost, guesses: guesses - lost * u64::from(cap) },
        Goal::Survival => Score { lost, guesses: 0 },
        Goal::Worst => {
            let too_few = branching.reaches().take_while(|&reach| reach < problem.secrets as u64);
            Score { lost: 0, guesses: too_few.count() as u64 }
        }
    }
}

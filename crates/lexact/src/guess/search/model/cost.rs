//! One number that serves every goal as the cost of a strategy.
//!
//! Each guess costs `step` times the weight of the candidates that are still in play, and each unit
//! of weight that is not found within the cap costs a penalty on top. Without weights, every secret
//! weighs 1. With a step of 1 and a penalty above any total, the cheapest strategy loses least and
//! then has the least total. With a step of 0, the cost is just the number of secrets lost.

pub(crate) type Cost = u128;

/// Above every cost.
pub(crate) const NO_LIMIT: Cost = 1 << 120;
/// The guesses left where there is no cap.
pub(crate) const NO_CAP: u32 = u32::MAX;
/// With at most this many secrets, whose weights add up to about 2^40 at most, every total is below
/// half the penalty.
pub(crate) const MAX_SECRETS: usize = 1 << 19;

/// What a guess and a loss cost. Checkpoints hold costs, so these values are part of their format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Costs {
    pub step: u64,
    /// The penalty is two to this power.
    penalty_bits: u32,
}

impl Costs {
    pub const TOTAL: Self = Self { step: 1, penalty_bits: 40 };
    pub const WEIGHTED: Self = Self { step: 1, penalty_bits: 64 };
    pub const LOST: Self = Self { step: 0, penalty_bits: 0 };

    /// The cost of this many guesses and losses, both counted by weight.
    #[inline(always)]
    pub fn of(self, guesses: u64, lost: u64) -> Cost {
        let spent = Cost::from(guesses * self.step);
        if lost == 0 { spent } else { spent + (Cost::from(lost) << self.penalty_bits) }
    }

    /// The cost of losing one unit of weight.
    #[inline]
    pub fn penalty(self) -> Cost {
        1 << self.penalty_bits
    }

    /// The lost weight that a cost includes.
    #[inline]
    pub fn lost(self, cost: Cost) -> u64 {
        u64::try_from(cost >> self.penalty_bits).unwrap_or(u64::MAX)
    }

    /// The most weight that a strategy below this limit can lose.
    #[inline]
    pub fn allowance(self, limit: Cost) -> u64 {
        self.lost(limit.saturating_sub(1))
    }

    /// The guesses that a cost includes.
    #[inline]
    pub fn guesses(self, cost: Cost) -> u64 {
        (cost & (self.penalty() - 1)) as u64
    }

    /// The cost of `size` candidates of weight 1, where it does not depend on which they are.
    /// Guessing candidates one by one is then best, and is legal in every mode.
    #[inline(always)]
    pub fn settled(self, size: usize, left: u32) -> Option<Cost> {
        let size = size as u64;
        match left {
            0 => Some(self.of(0, size)),
            1 => Some(self.of(size, size - 1)),
            _ if size <= 2 => Some(self.of(2 * size - 1, 0)),
            _ if self.step == 0 && size <= u64::from(left) => Some(0),
            _ => None,
        }
    }

    /// No cost lies in the upper half between two multiples of the penalty, so a lower bound there
    /// holds for the next multiple too.
    #[inline]
    pub fn round_up(self, bound: Cost) -> Cost {
        let rest = self.penalty() - 1;
        if bound & rest > rest / 2 { (bound | rest) + 1 } else { bound }
    }
}

/// The guesses left after one more.
#[inline]
pub(crate) fn after(left: u32) -> u32 {
    if left == NO_CAP { left } else { left - 1 }
}

/// The logarithm of a number below 2^32, in units of 2^-20.
pub(crate) fn log2(number: u64) -> u64 {
    let whole = number.ilog2();
    let (mut mantissa, mut log) = (number << (31 - whole), u64::from(whole));
    for _ in 0..20 {
        mantissa = (mantissa * mantissa) >> 31;
        let bit = mantissa >> 32;
        (mantissa, log) = (mantissa >> bit, 2 * log + bit);
    }
    log
}

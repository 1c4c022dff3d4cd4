//! One measure for every goal, and the bounds that follow from a set's size.
//!
//! Each guess costs `step` for every candidate that is still in play, and a secret that is not
//! found within the cap costs `penalty` more. With a step of 1 and a penalty above any total, the
//! least cost loses the fewest secrets and then has the least total. With a step of 0 it only
//! counts the secrets lost.

pub(crate) type Cost = u64;

/// Above every cost.
pub(crate) const NO_LIMIT: Cost = 1 << 61;
/// The guesses left where there is no cap.
pub(crate) const NO_CAP: u32 = u32::MAX;
/// With at most this many secrets, every total is below half the penalty, and every cost below `NO_LIMIT`.
pub(crate) const MAX_SECRETS: usize = 1 << 19;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Costs {
    pub step: Cost,
    pub penalty: Cost,
}

impl Costs {
    pub const TOTAL: Self = Self { step: 1, penalty: 1 << 40 };
    pub const LOST: Self = Self { step: 0, penalty: 1 };

    /// The cost of `size` candidates where it does not depend on which they are. Guessing
    /// candidates one by one is then best, and is legal in every mode.
    #[inline]
    pub fn settled(self, size: usize, left: u32) -> Option<Cost> {
        let size = size as Cost;
        match left {
            0 => Some(size * self.penalty),
            1 => Some(size * self.step + (size - 1) * self.penalty),
            _ if size <= 2 => Some((2 * size - 1) * self.step),
            _ if self.step == 0 && size <= Cost::from(left) => Some(0),
            _ => None,
        }
    }

    /// No cost lies in the upper half between two multiples of the penalty, so a lower bound there
    /// holds for the next multiple too.
    #[inline]
    pub fn round_up(self, bound: Cost) -> Cost {
        let rest = self.penalty - 1;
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

//! What a strategy is charged.

pub type Cost = u128;

/// How one certificate charges a secret, for each unit of its weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    /// For each guess.
    pub step: Cost,
    /// On top, if the cap leaves it unfound.
    pub penalty: Cost,
}

impl Measure {
    /// The weight lost and then the total, as one number.
    pub const TOTAL: Self = Self { step: 1, penalty: 1 << 64 };
    /// The weight lost.
    pub const LOST: Self = Self { step: 0, penalty: 1 };

    /// The charge for a secret that needs `guesses` guesses when `left` remain. It never falls as they rise.
    pub fn price(self, guesses: usize, left: Option<u32>) -> Cost {
        match left {
            Some(left) if guesses > left as usize => self.step * Cost::from(left) + self.penalty,
            _ => self.step * guesses as Cost,
        }
    }

    /// The *parts* rule: a lower bound for a guess that makes `parts` parts and hits a candidate of the weight `hit`.
    /// Only the hit takes one guess, and only one candidate of each part takes two or fewer: at best the heaviest of
    /// all. `tails[k]` is the weight of the candidates without the `k` heaviest.
    pub fn by_parts(self, left: Option<u32>, tails: &[u64], parts: usize, hit: u64) -> Cost {
        let [one, two, three] = [1, 2, 3].map(|guesses| self.price(guesses, left));
        two * Cost::from(tails[0]) - (two - one) * Cost::from(hit) + (three - two) * Cost::from(tails[parts])
    }
}

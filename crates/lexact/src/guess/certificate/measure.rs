//! What a certificate charges a strategy, and the bounds that need no scan.

use super::table::Table;

pub(super) type Cost = u128;

/// Above every cost, with room to add to it.
pub(super) const INFINITE: Cost = 1 << 120;
/// The most candidates of a part that the checker bounds by trying each of them.
pub(super) const SMALL: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    /// The weight lost and then the total, as one number.
    Total,
    /// The weight lost.
    Lost,
}

impl Measure {
    pub fn name(self) -> &'static str {
        match self {
            Self::Total => "total",
            Self::Lost => "lost",
        }
    }

    /// The charge for each guess.
    pub fn step(self) -> Cost {
        (self == Self::Total).into()
    }

    /// The further charge for a secret that the cap leaves unfound.
    pub fn penalty(self) -> Cost {
        if self == Self::Total { 1 << 64 } else { 1 }
    }

    /// The charge for a secret of weight 1 that needs `guesses` guesses when `left` remain.
    #[inline]
    pub fn price(self, guesses: usize, left: Option<u32>) -> Cost {
        match left {
            Some(left) if guesses > left as usize => self.step() * Cost::from(left) + self.penalty(),
            _ => self.step() * guesses as Cost,
        }
    }

    /// The checker's bound for a guess with `parts` parts, which hits a candidate of the weight `hit`.
    #[inline]
    pub fn by_parts(self, table: &Table, set: &[u32], left: Option<u32>, parts: usize, hit: u64) -> Cost {
        let [one, two, three] = [1, 2, 3].map(|guesses| self.price(guesses, left));
        let (all, later) = (Cost::from(table.weight(set)), Cost::from(table.weight(&set[parts..])));
        two * all - (two - one) * Cost::from(hit) + (three - two) * later
    }

    /// The checker's lower bound for a [small](SMALL) set in which no guess makes more than `most` parts, and the
    /// cost of a strategy for it, or [`INFINITE`].
    pub fn try_candidates(self, table: &Table, set: &[u32], left: Option<u32>, most: usize) -> (Cost, Cost) {
        let (mut lower, mut upper) = (self.by_parts(table, set, left, most.min(set.len()), 0), INFINITE);
        for &guess in set {
            let (label, mut labels) = (table.column(guess), [u16::MAX; SMALL]);
            let mut parts = 0;
            for (at, &secret) in set.iter().enumerate() {
                let own = label(secret) as u16;
                parts += usize::from(!labels.contains(&own));
                labels[at] = own;
            }
            let bound = self.by_parts(table, set, left, parts, table.weights[guess as usize]);
            lower = lower.min(bound);
            // No later candidate is heavier, so none does better than one that tells all apart.
            if parts == set.len() {
                return (lower, upper.min(bound));
            }
            if parts + 1 == set.len() && !table.is_weighted() {
                upper = bound;
            }
        }
        (lower, upper)
    }
}

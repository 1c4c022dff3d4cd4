//! Bounds the total of every subset of a set, from the most that any guess splits off the set.
//!
//! On a random list the rare scores are what lets a strategy beat a binary tree, and a set has few
//! of them. No guess gives a subset more candidates of some score than it gives the set, and only
//! the set's own words can hit. The cheapest tree within those limits is a lower bound.

/// The most candidates to which a guess gives the score of rank 1, of rank 2, and a rarer one.
pub(super) type Most = [u8; 3];

/// Sizes that one table of a vector lookup spans.
pub(super) const SPAN: usize = 15;
pub(super) const SPANS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Profile {
    pub hitting: Most,
    pub any: Most,
}

pub(super) struct Floors {
    /// A lower bound on the total for each size.
    pub totals: [u16; 256],
    /// What the total for a size is above twice that size less one, span by span: entry `j` of table
    /// `k` is the rise from size `SPAN * k` to size `SPAN * k + j`. Size 0 counts as no excess.
    pub excess: [[u8; 16]; SPANS],
}

impl Floors {
    /// The floors up to `spans` times [`SPAN`]. Beyond that the tables stay level.
    #[cold]
    pub fn new(profile: Profile, spans: usize) -> Self {
        let mut totals = [0u16; 256];
        totals[1] = 1;
        let [mut hitting, mut any] = [profile.hitting, profile.any].map(|most| Cuts { most, sides: Vec::new() });
        for size in 2..=spans * SPAN {
            let least = hitting.cheapest(&totals[..size], size - 1).min(any.cheapest(&totals[..size], size));
            // Without its unluckiest secret, which takes two guesses or more, a strategy serves a smaller set.
            totals[size] = (size as u16 + least).max(totals[size - 1] + 2);
        }
        let excess = |size: usize| {
            let size = size.clamp(1, spans * SPAN);
            totals[size] + 1 - 2 * size as u16
        };
        let rise = |span: usize, step: usize| (excess(SPAN * span + step) - excess(SPAN * span)).min(255) as u8;
        Self { excess: std::array::from_fn(|span| std::array::from_fn(|step| rise(span, step))), totals }
    }
}

/// The cheapest ways to cut sets of rising size within some limits.
struct Cuts {
    most: Most,
    /// For each number of candidates, the least that they cost as the parts of rank 1 and 2.
    sides: Vec<u16>,
}

impl Cuts {
    const BARRED: u16 = u16::MAX / 4;

    /// The least that the parts cost when `count` candidates are shared out. Those of the rare
    /// scores cost at least 1 each. A part is smaller than its set, so `totals` has its size.
    fn cheapest(&mut self, totals: &[u16], count: usize) -> u16 {
        let [first, second, rare] = self.most.map(usize::from);
        let total = |size: usize| totals.get(size).copied().unwrap_or(Self::BARRED);
        // The last entry was made when a part of its own size was barred.
        self.sides.truncate(totals.len() - 1);
        for side in self.sides.len()..=totals.len().min(first + second) {
            let splits =
                (side.saturating_sub(first)..=second.min(side)).map(|second| total(side - second) + total(second));
            self.sides.push(splits.fold(Self::BARRED, u16::min));
        }
        let rest = count.saturating_sub(rare);
        let splits = self.sides.iter().take(rest + 1).enumerate().map(|(side, cost)| cost + total(rest - side));
        splits.fold(Self::BARRED, u16::min) + (count - rest) as u16
    }
}

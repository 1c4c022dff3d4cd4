//! Bounds the total of every subset of a set, from the most that any guess splits off the set.
//!
//! On a random list the rare scores are what lets a strategy beat a binary tree, and a set has few
//! of them. No guess gives a subset more candidates of some score than it gives the set, and only
//! the set's own words can hit. The cheapest tree within those limits is a lower bound.
//!
//! That tree may still give a rare score at every node, though the set has only a few *pairs* of
//! candidates that score so against each other. A guess that can hit uses up one pair for each such
//! score, since the guess itself is in none of its parts. So a tree may be charged any price for each pair
//! that it uses, if the price of all the set's pairs is then refunded: a Lagrangian relaxation.

/// A number for the score of rank 2, and one for all rarer scores.
pub(super) type Rare = [u16; 2];

/// The pairs of candidates whose score has rank 2, and those with a higher one.
pub(super) type Pairs = [u32; 2];

const TARIFFS: usize = 16;

/// The prices of each kind of pair, by tariff. The first tariff is free.
const PRICES: [Totals; 2] =
    [[0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0], [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5]];

/// A number for each tariff.
type Totals = [i32; TARIFFS];

const BARRED: Totals = [i32::MAX / 8; TARIFFS];

/// The most candidates to which one guess gives each score but the common one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Profile {
    /// For the score of rank 1.
    pub first: u16,
    /// For a guess that can hit.
    pub hitting: Rare,
    /// For any other guess.
    pub any: Rare,
}

/// A price for each kind of pair.
#[derive(Clone, Copy, Default)]
pub(super) struct Tariff(usize);

impl Tariff {
    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Self> {
        (0..TARIFFS).map(Self)
    }

    #[inline(always)]
    pub fn prices(self) -> Rare {
        [PRICES[0][self.0] as u16, PRICES[1][self.0] as u16]
    }

    /// The price of so many pairs.
    #[inline(always)]
    pub fn charge(self, pairs: Pairs) -> u32 {
        let [second, rare] = self.prices().map(u32::from);
        second * pairs[0] + rare * pairs[1]
    }
}

/// For each size and tariff, a lower bound on a tree's total plus the price of the pairs that it uses.
#[derive(Default)]
pub(super) struct Floors {
    /// For any part, and for one of rank 1.
    totals: [Vec<Totals>; 2],
    /// The same modulo 256, tariff by tariff, for vector lookups.
    bytes: [Vec<u8>; 2],
}

impl Floors {
    /// A lookup reads this many bytes, wherever it starts.
    const TABLE: usize = 16;

    /// The floors for sizes up to `largest`. Unless `sides` is empty, it bounds the parts of rank 1 by their
    /// size, and there are no larger ones.
    #[inline(always)]
    pub fn new(profile: Profile, largest: usize, sides: &[u32]) -> Self {
        let most_first = usize::from(profile.first).min(sides.len().wrapping_sub(1));
        let mut totals = [Vec::with_capacity(largest + 1), Vec::with_capacity(largest.min(most_first) + 1)];
        let (mut hitting, mut other) = (Cuts::new(profile.hitting, true), Cuts::new(profile.any, false));
        for size in 0..=largest {
            let mut total = [size as i32; TARIFFS];
            if size > 1 {
                let (hit, miss) = (hitting.cheapest(&totals, size - 1), other.cheapest(&totals, size));
                total = std::array::from_fn(|tariff| size as i32 + hit[tariff].min(miss[tariff]));
            }
            totals[0].push(total);
            if size <= most_first {
                let side = sides.get(size).map_or(0, |&side| side as i32);
                totals[1].push(total.map(|total| total.max(side)));
            }
        }
        Self { bytes: [Self::by_tariff(&totals[0]), Self::by_tariff(&totals[1])], totals }
    }

    fn by_tariff(totals: &[Totals]) -> Vec<u8> {
        let mut bytes = vec![0; TARIFFS * (totals.len() + Self::TABLE)];
        for (tariff, bytes) in bytes.chunks_mut(totals.len() + Self::TABLE).enumerate() {
            bytes.iter_mut().zip(totals).for_each(|(byte, totals)| *byte = totals[tariff] as u8);
        }
        bytes
    }

    #[inline(always)]
    pub fn has(&self, size: usize) -> bool {
        size < self.totals[0].len()
    }

    /// The memory that they take.
    pub fn bytes(&self) -> usize {
        (0..2).map(|kind| self.totals[kind].capacity() * size_of::<Totals>() + self.bytes[kind].len()).sum()
    }

    /// The floor of a part of some rank and size. A whole set counts as rank 0.
    #[inline(always)]
    pub fn total(&self, tariff: Tariff, rank: usize, size: usize) -> u32 {
        self.totals[usize::from(rank == 1)][size][tariff.0] as u32
    }

    /// The same modulo 256, for the sizes from `start`.
    #[inline(always)]
    pub fn table(&self, tariff: Tariff, rank: usize, start: usize) -> &[u8; Self::TABLE] {
        let kind = usize::from(rank == 1);
        let bytes = &self.bytes[kind][tariff.0 * (self.totals[kind].len() + Self::TABLE) + start..];
        bytes.first_chunk().expect("each tariff's bytes are followed by a table's length of padding")
    }

    /// The tariff that gives the highest bound for a set of this size, with so many pairs if they were counted.
    #[inline(always)]
    pub fn best_tariff(&self, size: usize, pairs: Option<Pairs>) -> Tariff {
        let (Some([second, rare]), totals, mut best) = (pairs, &self.totals[0][size], 0) else { return Tariff(0) };
        for index in 0..TARIFFS {
            let refund = PRICES[0][index] * second as i32 + PRICES[1][index] * rare as i32;
            best = best.max((totals[index] - refund) * TARIFFS as i32 + index as i32);
        }
        Tariff(best as usize % TARIFFS)
    }

    /// That bound. It is not negative, since it is no lower than at the free tariff.
    #[inline(always)]
    pub fn bound(&self, size: usize, pairs: Option<Pairs>) -> u32 {
        let tariff = self.best_tariff(size, pairs);
        self.total(tariff, 0, size) - tariff.charge(pairs.unwrap_or_default())
    }
}

/// The cheapest ways for one kind of guess to cut sets of rising size.
struct Cuts {
    most: Rare,
    /// The price of each candidate of rank 2, and the whole cost of each rarer one, which is 1 at least.
    prices: [Totals; 2],
    /// For each number of candidates, the least that they cost as the parts of ranks 0 and 1, and of ranks 0 to 2.
    shared: [Vec<Totals>; 2],
}

impl Cuts {
    fn new(most: Rare, can_hit: bool) -> Self {
        let prices = [0, 1].map(|kind| PRICES[kind].map(|price| i32::from(can_hit) * price + kind as i32));
        Self { most, prices, shared: [Vec::new(), Vec::new()] }
    }

    /// The least that the parts cost when `count` candidates are shared out. A part is smaller than
    /// its set, so `totals` has its size.
    #[inline(always)]
    fn cheapest(&mut self, [totals, firsts]: &[Vec<Totals>; 2], count: usize) -> Totals {
        let (total, [two, three]) = (|size: usize| totals.get(size).unwrap_or(&BARRED), &mut self.shared);
        // The last entries may have been made when a part of their own size was barred.
        two.truncate(totals.len() - 1);
        three.truncate(totals.len() - 1);
        for shared in two.len()..=count {
            let (mut of_two, mut of_three, mut price) = (BARRED, BARRED, [0; TARIFFS]);
            for (first, floor) in firsts.iter().enumerate().take(shared + 1) {
                of_two = lower(of_two, add(total(shared - first), floor));
            }
            two.push(of_two);
            for second in 0..=shared.min(self.most[0].into()) {
                of_three = lower(of_three, add(&add(&two[shared - second], total(second)), &price));
                price = add(&price, &self.prices[0]);
            }
            three.push(of_three);
        }
        let (mut least, mut price) = (BARRED, [0; TARIFFS]);
        for rare in 0..=count.min(self.most[1].into()) {
            least = lower(least, add(&three[count - rare], &price));
            price = add(&price, &self.prices[1]);
        }
        least
    }
}

#[inline(always)]
fn add(first: &Totals, second: &Totals) -> Totals {
    let mut sum = *first;
    sum.iter_mut().zip(second).for_each(|(sum, second)| *sum += second);
    sum
}

#[inline(always)]
fn lower(mut first: Totals, second: Totals) -> Totals {
    first.iter_mut().zip(second).for_each(|(first, second)| *first = second.min(*first));
    first
}

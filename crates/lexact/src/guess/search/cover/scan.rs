//! Bounds every guess on one set at once.

use super::CoverSearcher;
use super::counts::{Counts, Vectors, lanes_at_least, vectors};
use super::profile::{Floors, Pairs, Profile, Rare, Tariff};
use super::set::Set;
use super::sides::Sides;
use crate::guess::scoring::kernel::{Lanes, Line, MOST_PARTS, TILE};
use crate::guess::search::model::Cost;

/// Sizes that one table of a vector lookup spans. Pairs have a price only if no word is in more of them.
const SPAN: usize = 15;
/// Up to this size, the guesses' bounds seldom differ by more than a byte holds.
pub(super) const IN_VECTORS: usize = 255;

/// What a look at all guesses shows of a set. Its bounds are on the total, were there no cap.
pub(super) struct Scan<const W: usize> {
    pub counts: Counts<W>,
    /// A guess's total is at least `base` plus this; 255 stands for no less, and for illegal guesses.
    above: [Line; W],
    pub base: u32,
    pub least: u32,
    pub profile: Profile,
    pub tariff: Tariff,
    /// None where they may have no price.
    pub pairs: Option<Pairs>,
}

impl<const W: usize> Scan<W> {
    #[cold]
    pub fn boxed() -> Box<Self> {
        let (profile, tariff, pairs) = Default::default();
        Box::new(Self { counts: Counts::ZERO, above: [Line::ZERO; W], base: 0, least: 0, profile, tariff, pairs })
    }

    #[inline(always)]
    pub fn bound(&self, guess: usize) -> u32 {
        self.base + u32::from(self.above[guess / TILE].0[guess % TILE])
    }

    /// The price of all the set's pairs at a tariff.
    #[inline(always)]
    pub fn refund(&self, tariff: Tariff) -> u32 {
        tariff.charge(self.pairs.unwrap_or_default())
    }

    /// The guesses whose bounds are below `limit`, and perhaps illegal ones.
    #[inline(always)]
    pub fn below<V: Lanes>(&self, limit: Cost) -> Set<W> {
        let Ok(room) = u8::try_from(limit.saturating_sub(self.base.into())) else { return Set([u64::MAX; W]) };
        Set([u64::MAX; W]) - lanes_at_least::<V, W>(&self.above, room)
    }

    /// Takes what each legal guess is above the base.
    #[inline(always)]
    fn set_above<V: Lanes>(&mut self, above: &Vectors<V, W>, legal: Set<W>) {
        let mut room = V::splat(0);
        for (line, part) in vectors::<V, W>() {
            let inverse = V::splat(255).sub(above[line][part]).keep(V::mask(legal.0[line], part));
            V::splat(255).sub(inverse).store(&mut self.above[line], part);
            room = room.max(inverse);
        }
        self.least = self.base + u32::from(255 - room.greatest());
    }

    /// The price of the pairs that the guesses of one vector use up at once.
    #[inline(always)]
    fn paid<V: Lanes>(&self, set: Set<W>, line: usize, part: usize) -> V {
        let ([_, second, rare], [second_price, rare_price]) = (self.counts.load::<V>(line, part), self.tariff.prices());
        let second = V::table(&MULTIPLES[usize::from(second_price)]).lookup(second.low_nibble());
        let rare = V::table(&MULTIPLES[usize::from(rare_price)]).lookup(rare.low_nibble());
        second.add(rare).keep(V::mask(set.0[line], part))
    }
}

/// The multiples of each price.
const MULTIPLES: [[u8; 16]; 6] = {
    let (mut multiples, mut index) = ([[0; 16]; 6], 0);
    while index < 6 * 16 {
        multiples[index / 16][index % 16] = (index / 16 * (index % 16)) as u8;
        index += 1;
    }
    multiples
};

/// Adds to each lane of `sums` the floor, modulo 256, of a part whose size is `start` plus that lane of
/// `sizes`, which is `most` at most.
#[inline(always)]
fn add_floors<V: Lanes, const W: usize>(
    sums: &mut Vectors<V, W>,
    (floors, tariff, rank): (&Floors, Tariff, usize),
    mut sizes: Vectors<V, W>,
    (start, most): (usize, usize),
) {
    let span = V::splat(SPAN as u8);
    for index in 0..most.div_ceil(SPAN).max(1) {
        // Each table after the first adds the rise within its span.
        let table = floors.table(tariff, rank, start + index * SPAN);
        let table = V::table(table).sub(V::splat(if index == 0 { 0 } else { table[0] }));
        for (line, part) in vectors::<V, W>() {
            sums[line][part] = sums[line][part].add(table.lookup(sizes[line][part].min(span)));
            sizes[line][part] = sizes[line][part].saturating_sub(span);
        }
    }
}

impl<V: Lanes, const W: usize> CoverSearcher<'_, V, W> {
    /// Scans a set of `size` candidates. With the counts of a set that has `others` besides, it counts only those.
    pub(super) fn scan(&mut self, set: Set<W>, size: usize, whole: Option<(&Counts<W>, Set<W>)>) -> Box<Scan<W>> {
        V::enter(
            #[inline(always)]
            || {
                let (mut scan, board) = (self.local.take_scan(), &self.root.board);
                scan.counts.tally::<V>(
                    board,
                    &mut self.local.lists,
                    whole.unwrap_or((&Counts::ZERO, set)),
                    whole.is_some(),
                );
                if self.params.costs.step == 0 {
                    (scan.above, scan.base, scan.least, scan.tariff) = ([Line::ZERO; W], 0, 0, Tariff::default());
                } else if size <= IN_VECTORS {
                    self.bound_in_vectors(&mut scan, set, size);
                } else {
                    self.bound_one_by_one(&mut scan, set, size);
                }
                scan
            },
        )
    }

    /// The floors of a profile, for sizes up to `size` at least.
    #[inline(always)]
    pub(super) fn floors(&mut self, profile: Profile, size: usize) -> &Floors {
        self.local.floors::<V>(profile, size, &self.root.sides.first)
    }

    /// Gives a scan its profile, tariff and base, from the greatest counts and the `hits`' summed counts.
    #[inline(always)]
    fn price(
        &mut self,
        scan: &mut Scan<W>,
        size: usize,
        [first, second, rare]: [u16; 3],
        hitting: Rare,
        hits: [u32; 2],
    ) -> &Floors {
        // Few profiles make for few tables, so a limit is dropped or rounded up where that loses little.
        let (first, own, any) = if size > IN_VECTORS {
            let most = [second.next_multiple_of(4), rare];
            (first.next_multiple_of(16), most, most)
        } else {
            (if 5 * usize::from(first) < size.min(128) { first } else { u16::MAX }, hitting, [second, rare])
        };
        scan.profile = Profile { first, hitting: own, any: if self.root.board.only_candidates { [0; 2] } else { any } };
        // Beyond this, neither the lookup of a price nor a sum over the lines fits.
        let priced = self.params.context.switches.pairs && usize::from(hitting[0].max(hitting[1])) <= SPAN.min(255 / W);
        scan.pairs = priced.then_some([hits[0] / 2, hits[1] / 2]);
        let floors = self.floors(scan.profile, size);
        scan.tariff = floors.best_tariff(size, scan.pairs);
        scan.base = floors.total(scan.tariff, 0, size) - scan.refund(scan.tariff);
        floors
    }

    #[inline(always)]
    fn bound_in_vectors(&mut self, scan: &mut Scan<W>, set: Set<W>, size: usize) {
        let (legal, zero) = (self.root.board.legal(set), V::splat(0));
        let (mut any, mut hitting, mut sums) = ([zero; 3], [zero; 2], [[zero; MOST_PARTS]; 2]);
        for (line, part) in vectors::<V, W>() {
            let counts = scan.counts.load::<V>(line, part);
            for rank in 0..3 {
                any[rank] = any[rank].max(counts[rank].keep(V::mask(legal.0[line], part)));
            }
            for rank in 0..2 {
                let own = counts[rank + 1].keep(V::mask(set.0[line], part));
                (hitting[rank], sums[rank][part]) = (hitting[rank].max(own), sums[rank][part].add(own));
            }
        }
        let any = [any[0].greatest().into(), any[1].greatest().into(), any[2].greatest().into()];
        let (hitting, mut hits) = ([hitting[0].greatest().into(), hitting[1].greatest().into()], [0; 2]);
        for (first, second) in sums[0].iter().zip(&sums[1]).take(V::PARTS) {
            hits = [hits[0] + first.sum(), hits[1] + second.sum()];
        }
        let floors = self.price(scan, size, any, hitting, hits);

        // The set's floor is the least that this sum can be for a guess within the profile. So what a guess
        // is above that floor is not negative, and taking it modulo 256 can only lower it.
        let [first, second, rare] = any.map(usize::from);
        let smallest = size.saturating_sub(first + second + rare + 1);
        let offset = V::splat((size as u32).wrapping_sub(floors.total(scan.tariff, 0, size)) as u8);
        let (mut above, mut sizes) = ([[zero; MOST_PARTS]; W], [[[zero; MOST_PARTS]; W]; 3]);
        for (line, part) in vectors::<V, W>() {
            let ([first, second, rare], hit) =
                (scan.counts.load::<V>(line, part), V::splat(1).keep(V::mask(set.0[line], part)));
            sizes[0][line][part] = V::splat((size - smallest) as u8).sub(first).sub(second).sub(rare).sub(hit);
            (sizes[1][line][part], sizes[2][line][part]) = (first, second);
            above[line][part] = offset.add(rare).add(scan.paid(set, line, part));
        }
        add_floors(&mut above, (floors, scan.tariff, 0), sizes[0], (smallest, size - smallest));
        add_floors(&mut above, (floors, scan.tariff, 1), sizes[1], (0, first));
        add_floors(&mut above, (floors, scan.tariff, 2), sizes[2], (0, second));
        scan.set_above(&above, legal);
    }

    /// The same without vectors, with each guess's own floors for its sides, and with the least bound as the base.
    #[inline(always)]
    fn bound_one_by_one(&mut self, scan: &mut Scan<W>, set: Set<W>, size: usize) {
        let (board, sides) = (&self.root.board, &self.root.sides);
        let (mut any, mut hitting, mut hits, mut guesses) = ([0; 3], [0; 2], [0; 2], Vec::with_capacity(W * TILE));
        for &guess in board.legal(set).list(&mut self.local.lists[0]) {
            let (counts, hit) = (scan.counts.of(board, (set, size), guess.into()), u16::from(set.has(guess.into())));
            let counts = [counts[0] as u16, counts[1] as u16, counts[2] as u16];
            any = [any[0].max(counts[0]), any[1].max(counts[1]), any[2].max(counts[2])];
            hitting = [hitting[0].max(hit * counts[1]), hitting[1].max(hit * counts[2])];
            hits = [hits[0] + u32::from(hit * counts[1]), hits[1] + u32::from(hit * counts[2])];
            guesses.push((guess, hit, counts, 0));
        }
        let floors = self.price(scan, size, any, hitting, hits);
        let (tariff, mut least) = (scan.tariff, u32::MAX);
        for (guess, hit, [first, second, rare], bound) in &mut guesses {
            let floor = |rank, size: u16| floors.total(tariff, rank, size.into());
            let side = |rank, size: u16| floor(rank, size).max(sides.floor((*guess).into(), rank, size.into()));
            let parts = floor(0, size as u16 - *hit - *first - *second - *rare) + side(1, *first) + side(2, *second);
            let paid = tariff.charge([*hit * *second, *hit * *rare].map(u32::from));
            *bound = size as u32 + parts + u32::from(*rare) + paid - scan.refund(tariff);
            least = least.min(*bound);
        }
        (scan.above, scan.base, scan.least) = ([Line([255; TILE]); W], least, least);
        for (guess, _, _, bound) in guesses {
            scan.above[usize::from(guess) / TILE].0[usize::from(guess) % TILE] = (bound - least).min(255) as u8;
        }
    }

    /// The bound of one guess, with its own floors for its sides.
    #[inline(always)]
    pub(super) fn own_bound(scan: &Scan<W>, (floors, sides): (&Floors, &Sides), size: usize, guess: usize) -> u32 {
        let mut bound = scan.bound(guess);
        if size <= IN_VECTORS {
            for rank in 1..3 {
                let count = scan.counts.0[rank - 1][guess / TILE].0[guess % TILE].into();
                bound += sides.floor(guess, rank, count).saturating_sub(floors.total(scan.tariff, rank, count));
            }
        }
        bound
    }

    /// Raises the bounds of a scan, once: a pair that a guess splits is of no use in any part, so its
    /// price is not refunded. The scan has charged only for the pairs that the guess itself is in.
    #[inline(always)]
    pub(super) fn charge_split_pairs(&mut self, scan: &mut Scan<W>, set: Set<W>) {
        if self.params.costs.step == 0 || scan.refund(scan.tariff) == 0 {
            return;
        }
        let (board, mut above) = (&self.root.board, [[V::splat(0); MOST_PARTS]; W]);
        for (line, part) in vectors::<V, W>() {
            above[line][part] = V::load(&scan.above[line], part);
        }
        for (rank, price) in scan.tariff.prices().into_iter().enumerate().filter(|&(_, price)| price > 0) {
            let (price, mut paired) =
                (V::splat(price as u8), set & lanes_at_least::<V, W>(&scan.counts.0[rank + 1], 1));
            while let Some(word) = paired.first() {
                paired.remove(word);
                let mut partners = paired & board.partners[word][rank];
                while let Some(partner) = partners.first() {
                    partners.remove(partner);
                    let rows = [&board.ranks[word], &board.ranks[partner]];
                    for (line, part) in vectors::<V, W>() {
                        let together = V::load(&rows[0][line], part).eq(V::load(&rows[1][line], part));
                        above[line][part] = above[line][part].saturating_add(price.sub(price.keep(together)));
                    }
                }
            }
        }
        for (line, part) in vectors::<V, W>() {
            let charged_once = above[line][part].saturating_sub(scan.paid(set, line, part));
            above[line][part] = charged_once.max(V::load(&scan.above[line], part));
        }
        scan.set_above(&above, board.legal(set));
    }
}

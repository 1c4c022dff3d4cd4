//! The sizes of every guess's parts on one set, a byte for each guess.

use super::board::Board;
use super::set::Set;
use crate::guess::scoring::kernel::{Lanes, Line, MOST_PARTS, TILE, at_least};

/// Each vector of the lines that hold all guesses, as (line, part).
#[inline(always)]
pub(super) fn vectors<V: Lanes, const W: usize>() -> impl Iterator<Item = (usize, usize)> {
    (0..W * V::PARTS).map(|index| (index / V::PARTS, index % V::PARTS))
}

/// The guesses whose lanes hold `least` or more.
#[inline(always)]
pub(super) fn lanes_at_least<V: Lanes, const W: usize>(lines: &[Line; W], least: u8) -> Set<W> {
    let mut guesses = Set::EMPTY;
    for (bits, line) in guesses.0.iter_mut().zip(lines) {
        *bits = at_least::<V>(line, least);
    }
    guesses
}

/// A vector for all guesses, indexed as [`vectors`] gives.
pub(super) type Vectors<V, const W: usize> = [[V; MOST_PARTS]; W];

/// By a candidate's rank, what it adds to a byte whose halves count the ranks 1 and 2.
const HALVES: [u8; 16] = [0, 1, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
/// A half holds this many.
const HALF_FULL: usize = 15;
/// By a candidate's rank, whether that is above 2.
const IS_RARE: [u8; 16] = [0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0];

/// Adds to `sums` what `table` has for each rank of a row.
#[inline(always)]
fn add_row<V: Lanes, const W: usize>(sums: &mut Vectors<V, W>, row: &[Line; W], table: &[u8; 16]) {
    for (line, part) in vectors::<V, W>() {
        sums[line][part] = sums[line][part].add(V::table(table).lookup(V::load(&row[line], part)));
    }
}

/// For each guess, the candidates that give it the score of rank 1, of rank 2, and a rarer one, modulo 256.
#[derive(Clone, Copy)]
pub(super) struct Counts<const W: usize>(pub [[Line; W]; 3]);

impl<const W: usize> Counts<W> {
    pub const ZERO: Self = Self([[Line::ZERO; W]; 3]);

    /// Becomes `start` with the counts of `words` added, or subtracted.
    #[inline(always)]
    pub fn tally<V: Lanes>(
        &mut self,
        board: &Board<W>,
        lists: &mut [Vec<u16>; 2],
        (start, words): (&Self, Set<W>),
        subtract: bool,
    ) {
        let ([list, with_rare], zero) = (lists, V::splat(0));
        let (with_rare, ranks, gives_rare) =
            (&mut with_rare[..], &board.ranks[..], &board.gives_rare[..board.ranks.len()]);
        let (mut sums, mut rare_rows): ([Vectors<V, W>; 3], usize) = ([[[zero; MOST_PARTS]; W]; 3], 0);
        for chunk in words.list(list).chunks(HALF_FULL) {
            let mut halves = [[zero; MOST_PARTS]; W];
            for &word in chunk {
                add_row(&mut halves, &ranks[usize::from(word)], &HALVES);
                with_rare[rare_rows] = word;
                rare_rows += usize::from(gives_rare[usize::from(word)]);
            }
            for (line, part) in vectors::<V, W>() {
                sums[0][line][part] = sums[0][line][part].add(halves[line][part].low_nibble());
                sums[1][line][part] = sums[1][line][part].add(halves[line][part].high_nibble());
            }
        }
        for &word in &with_rare[..rare_rows] {
            add_row(&mut sums[2], &ranks[usize::from(word)], &IS_RARE);
        }
        for (rank, sums) in sums.iter().enumerate() {
            for (line, part) in vectors::<V, W>() {
                let (start, sum) = (V::load(&start.0[rank][line], part), sums[line][part]);
                (if subtract { start.sub(sum) } else { start.add(sum) }).store(&mut self.0[rank][line], part);
            }
        }
    }

    #[inline(always)]
    pub fn load<V: Lanes>(&self, line: usize, part: usize) -> [V; 3] {
        [V::load(&self.0[0][line], part), V::load(&self.0[1][line], part), V::load(&self.0[2][line], part)]
    }

    /// The whole counts of one guess, if these are the counts of `set`, which has `size` candidates.
    #[inline(always)]
    pub fn of(&self, board: &Board<W>, (set, size): (Set<W>, usize), guess: usize) -> [usize; 3] {
        if board.counts_fit(size) {
            let count = |rank: usize| usize::from(self.0[rank][guess / TILE].0[guess % TILE]);
            return [count(0), count(1), count(2)];
        }
        let mut counts = [0; 3];
        for (rank, &part) in board.parts(guess).iter().enumerate().skip(1) {
            counts[rank.min(3) - 1] += (set & part).len();
        }
        counts
    }

    /// The most candidates of `set`, or of any subset, that a strategy finds if its first guess is one of
    /// `guesses` and it finds at most `each` in each part; perhaps more.
    #[inline(always)]
    pub fn most_found<V: Lanes>(&self, board: &Board<W>, set: Set<W>, guesses: Set<W>, each: usize) -> usize {
        let (size, plain) = (set.len(), 1 + board.codes.len() * each);
        if !board.counts_fit(size) || plain > 255 {
            return plain;
        }
        let (most, most_rare) = (V::splat(each as u8), V::splat((board.codes.len().saturating_sub(3) * each) as u8));
        let mut best = V::splat(0);
        for (line, part) in vectors::<V, W>() {
            let ([first, second, rare], hit) =
                (self.load::<V>(line, part), V::splat(1).keep(V::mask(set.0[line], part)));
            let common = if size > 255 { most } else { V::splat(size as u8).sub(first).sub(second).sub(rare).sub(hit) };
            let found = hit.add(common.min(most)).add(first.min(most)).add(second.min(most)).add(rare.min(most_rare));
            best = best.max(found.keep(V::mask(guesses.0[line], part)));
        }
        best.greatest().into()
    }
}

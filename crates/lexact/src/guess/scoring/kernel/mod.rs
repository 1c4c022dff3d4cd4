//! Vector code. Each kernel is written once, over [`Lanes`], and the CPU is asked once which
//! instructions it has. The searches never name an instruction set.

use crate::base::Level;

pub(crate) mod count;
mod portable;
pub(crate) mod repeats;
pub(crate) mod score;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

/// The guesses that one [`Line`] covers.
pub(crate) const TILE: usize = 64;

/// The vectors in a [`Line`] where they are narrowest.
pub(crate) const MOST_PARTS: usize = 4;

/// A byte for each of 64 guesses: one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Line(pub [u8; TILE]);

impl Line {
    pub const ZERO: Self = Self([0; TILE]);
}

/// A vector of bytes. A [`Line`] is `PARTS` of them.
pub(crate) trait Lanes: Copy {
    const WIDTH: usize;
    const PARTS: usize = TILE / Self::WIDTH;
    /// A truth value for each lane.
    type Mask: Copy;
    /// A 16-bit number for each lane.
    type Sums: Copy;

    /// Calls `work`, compiled for these instructions if it is marked `#[inline(always)]`. It stays a function of
    /// its own, so a hot loop in it has all the registers.
    fn enter<T>(work: impl FnOnce() -> T) -> T;
    fn prefetch(line: &Line);

    fn splat(byte: u8) -> Self;
    fn load(line: &Line, part: usize) -> Self;
    fn store(self, line: &mut Line, part: usize);
    /// A table for [`lookup`](Self::lookup).
    fn table(entries: &[u8; 16]) -> Self;
    /// The table's entry for each lane of `index`, which must be below 16.
    fn lookup(self, index: Self) -> Self;

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn high_nibble(self) -> Self;
    /// The greatest lane.
    fn greatest(self) -> u8;
    /// The sum of all lanes.
    fn sum(self) -> u32;

    fn eq(self, other: Self) -> Self::Mask;
    fn ge(self, other: Self) -> Self::Mask;
    fn eq_where(self, other: Self, mask: Self::Mask) -> Self::Mask;
    fn add_where(self, other: Self, mask: Self::Mask) -> Self;
    /// Zero in the lanes outside `mask`.
    fn keep(self, mask: Self::Mask) -> Self;
    /// The lanes of one part, from a bit for each lane of a line.
    fn mask(bits: u64, part: usize) -> Self::Mask;
    /// The reverse of [`mask`](Self::mask).
    fn bits(mask: Self::Mask, part: usize) -> u64;

    /// Notes which lanes equal `other`, or anything that they were compared with in `before`. Such a mask is only for
    /// this and for [`repeated`](Self::repeated), so each instruction set may store it inverted.
    fn compare(self, other: Self, before: Option<Self::Mask>) -> Self::Mask;
    /// The lanes that equalled something.
    fn repeated(compared: Self::Mask) -> Self::Mask;

    fn load_sums(sums: &[u16; TILE], part: usize) -> Self::Sums;
    fn store_sums(sums: Self::Sums, out: &mut [u16; TILE], part: usize);
    /// Adds `amount` in the lanes of `mask`, saturating.
    fn add_sums(sums: Self::Sums, amount: u16, mask: Self::Mask) -> Self::Sums;
    /// The lanes that hold `most` or less, as [`bits`](Self::bits) gives them.
    fn sums_at_most(sums: Self::Sums, most: u16, part: usize) -> u64;

    #[inline(always)]
    fn low_nibble(self) -> Self {
        self.and(Self::splat(15))
    }

    #[inline(always)]
    fn count_where(self, mask: Self::Mask) -> Self {
        self.add_where(Self::splat(1), mask)
    }
}

/// Work that can run at any [`Level`]. `run` must be `#[inline(always)]`.
pub(crate) trait Kernel: Sized {
    type Output;

    fn run<V: Lanes>(self) -> Self::Output;

    /// Runs the kernel with the instructions of `level`.
    #[inline]
    fn run_at(self, level: Level) -> Self::Output {
        #[cfg(target_arch = "x86_64")]
        return x86::run(level, self);
        #[cfg(not(target_arch = "x86_64"))]
        match level.instructions() {
            crate::base::Instructions::Portable => self.run::<portable::Portable>(),
        }
    }
}

/// The places of the set bits of `word`, rising.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// The places of the set bits of all `words`, rising.
#[inline]
pub(crate) fn all_ones(words: &[u64]) -> impl Iterator<Item = u32> {
    words.iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |bit| (64 * index + bit) as u32))
}

/// A bit for each lane of `line` that is at least `floor`.
#[inline(always)]
pub(crate) fn at_least<V: Lanes>(line: &Line, floor: u8) -> u64 {
    let mut bits = 0;
    for part in 0..V::PARTS {
        bits |= V::bits(V::load(line, part).ge(V::splat(floor)), part);
    }
    bits
}

//! A set of words as machine words.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use crate::guess::scoring::kernel::{TILE, ones};

/// A bit for each of up to `64 * W` words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Set<const W: usize>(pub [u64; W]);

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Self([0; W]);

    pub fn of(words: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        words.into_iter().for_each(|word| set.insert(word));
        set
    }

    #[inline(always)]
    pub fn insert(&mut self, word: usize) {
        self.0[word / TILE] |= 1 << (word % TILE);
    }

    #[inline(always)]
    pub fn remove(&mut self, word: usize) {
        self.0[word / TILE] &= !(1 << (word % TILE));
    }

    #[inline(always)]
    pub fn one(word: usize) -> Self {
        Self(from_fn(|i| u64::from(i == word / TILE) << (word % TILE)))
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, bits| any | bits) == 0
    }

    #[inline(always)]
    pub fn has(self, word: usize) -> bool {
        self.0[word / TILE] >> (word % TILE) & 1 == 1
    }

    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        self.0.iter().position(|&bits| bits != 0).map(|i| i * TILE + self.0[i].trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..W).flat_map(move |i| ones(self.0[i]).map(move |bit| i * TILE + bit))
    }

    /// Writes the words into `list`, rising, and gives that part of it. It works in steps of eight,
    /// since a loop of varying length would be mispredicted, so the list must have that much room to spare.
    #[inline(always)]
    pub fn list(self, list: &mut [u16]) -> &[u16] {
        let mut end = 0;
        for (i, mut bits) in self.0.into_iter().enumerate() {
            let mut at = end;
            end += bits.count_ones() as usize;
            loop {
                for slot in &mut list[at..at + 8] {
                    *slot = (i * TILE + bits.trailing_zeros() as usize) as u16;
                    bits &= bits.wrapping_sub(1);
                }
                at += 8;
                if bits == 0 {
                    break;
                }
            }
        }
        &list[..end]
    }
}

macro_rules! operator {
    ($($name:ident, $method:ident, $operation:expr;)*) => {$(
        impl<const W: usize> $name for Set<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|i| $operation(self.0[i], other.0[i])))
            }
        }
    )*};
}

operator! {
    BitAnd, bitand, u64::bitand;
    BitOr, bitor, u64::bitor;
    Sub, sub, |a: u64, b: u64| a & !b;
}

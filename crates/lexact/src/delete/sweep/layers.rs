//! The memory layout of the sweep's table.
//!
//! A block holds every subset of the word's first letters, the inner ones, for one subset of the outer
//! letters. A layer is the blocks with equally many outer letters, in the numeric order of their sets.
//! It depends on the layer before it alone, and takes that layer's slots unless all are to be kept.

use std::ops::Range;

use super::kernel::{TILE_LETTERS, Tile, Turn};

/// The tiles of each block that one thread takes at a time, in the pass that deletes outer letters.
pub(super) const STRIP_TILES: usize = 64;

/// The longest word that has a layout. Its widest layer takes 660 GiB.
pub(super) const MAX_LETTERS: usize = 45;

/// `CHOOSE[n][k]` ways to choose k of n.
static CHOOSE: [[u64; MAX_LETTERS + 2]; MAX_LETTERS + 1] = {
    let mut choose = [[0; MAX_LETTERS + 2]; MAX_LETTERS + 1];
    let mut n = 0;
    while n <= MAX_LETTERS {
        choose[n][0] = 1;
        let mut k = 1;
        while k <= n {
            choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    choose
};

/// Which positions stay in the table after the sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::delete) enum Keep {
    /// The word and the positions one move from it.
    Moves,
    /// Every position.
    All,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Layers {
    pub inner: usize,
    pub outer: usize,
    pub keep: Keep,
}

impl Layers {
    pub(super) fn new(letters: usize, most_inner: usize, keep: Keep) -> Option<Self> {
        let inner = letters.clamp(TILE_LETTERS, most_inner);
        (letters <= MAX_LETTERS).then_some(Self { inner, outer: letters.saturating_sub(inner), keep })
    }

    pub(super) fn block_tiles(self) -> usize {
        1 << (self.inner - TILE_LETTERS)
    }

    /// The tiles from one slot to the next. The gap keeps the same tile of all blocks out of one cache set.
    pub(super) fn stride(self) -> usize {
        self.block_tiles() + if self.outer == 0 { 0 } else { 5 }
    }

    pub(super) fn turn(self, layer: usize) -> Turn {
        Turn { width: self.block_tiles().min(STRIP_TILES), lifts: layer }
    }

    pub(super) fn widest(self) -> u64 {
        CHOOSE[self.outer][self.outer / 2]
    }

    pub(super) fn bytes(self) -> u64 {
        let slots = match self.keep {
            Keep::All => 1 << self.outer,
            Keep::Moves => self.widest().max(self.outer as u64 + 1),
        };
        slots * (self.stride() * size_of::<Tile>()) as u64
    }

    /// The slots of a layer's blocks.
    pub(super) fn slots(self, layer: usize) -> Range<usize> {
        let start = match self.keep {
            Keep::All => CHOOSE[self.outer][..layer].iter().sum::<u64>() as usize,
            // The last layer must not overwrite the one before it, which holds the positions after the word's moves.
            Keep::Moves if layer == self.outer => self.outer,
            Keep::Moves => 0,
        };
        start..start + CHOOSE[self.outer][layer] as usize
    }

    /// The outer letters of each block of a layer, in order.
    pub(super) fn sets(self, layer: usize) -> impl Iterator<Item = u64> {
        let successor = |&set: &u64| {
            let carried = set + 1u64.checked_shl(set.trailing_zeros())?;
            Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
        };
        std::iter::successors(Some((1 << layer) - 1), successor).take(self.slots(layer).len())
    }
}

pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

/// The rank of `set` among the sets of its size, in the combinatorial number system.
pub(super) fn rank(set: u64) -> usize {
    members(set).enumerate().map(|(i, member)| CHOOSE[member][i + 1] as usize).sum()
}

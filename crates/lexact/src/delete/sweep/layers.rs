//! Where each block of the table lies.
//!
//! A block holds every subset of the word's first letters, the inner ones, for one subset of the outer
//! letters. A layer is the blocks with equally many outer letters, in the numeric order of their sets.
//! It depends on the layer before it alone, so its blocks can be solved in any order, and two layers
//! are all that a sweep must hold.

use std::ops::Range;

use super::kernel::{TILE_LETTERS, Tile};

/// The longest word that has a layout. Its two widest layers take over a terabyte.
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

/// How much of the table outlives the sweep.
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

    pub(super) fn bytes(self) -> u64 {
        let blocks = match self.keep {
            Keep::All => 1 << self.outer,
            Keep::Moves => self.widest(0) + self.widest(1),
        };
        blocks * (self.block_tiles() * size_of::<Tile>()) as u64
    }

    /// The tiles of a layer. Ask only once the table is allocated, so that they fit a `usize`.
    pub(super) fn span(self, layer: usize) -> Range<usize> {
        let start = match self.keep {
            Keep::All => CHOOSE[self.outer][..layer].iter().sum(),
            Keep::Moves => layer as u64 % 2 * self.widest(0),
        };
        start as usize * self.block_tiles()..(start + CHOOSE[self.outer][layer]) as usize * self.block_tiles()
    }

    /// The most blocks in an even (0) or an odd (1) layer.
    fn widest(self, parity: usize) -> u64 {
        let middle = self.outer / 2;
        CHOOSE[self.outer][middle + (middle + parity) % 2]
    }
}

pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

/// How many sets of the same size are smaller numbers than `set`.
pub(super) fn rank(set: u64) -> usize {
    members(set).enumerate().map(|(i, member)| CHOOSE[member][i + 1] as usize).sum()
}

/// The set of `size` members that has this rank.
pub(super) fn unrank(size: usize, rank: usize) -> u64 {
    let (mut set, mut size, mut rank) = (0, size, rank as u64);
    for member in (0..=MAX_LETTERS).rev() {
        if size > 0 && CHOOSE[member][size] <= rank {
            rank -= CHOOSE[member][size];
            set |= 1 << member;
            size -= 1;
        }
    }
    set
}

/// The set of the next rank. `set` must not be empty.
pub(super) fn successor(set: u64) -> u64 {
    let carried = set + (1 << set.trailing_zeros());
    carried | (set ^ carried) >> 2 >> set.trailing_zeros()
}

/// The ranks of the sets that lack one member of `set`.
pub(super) fn child_ranks(set: u64) -> impl Iterator<Item = usize> {
    // Members before the missing one keep their index, and later ones move down by one.
    let mut after: u64 = members(set).enumerate().map(|(i, member)| CHOOSE[member][i]).sum();
    let mut before = 0;
    members(set).enumerate().map(move |(i, member)| {
        after -= CHOOSE[member][i];
        let rank = before + after;
        before += CHOOSE[member][i + 1];
        rank as usize
    })
}

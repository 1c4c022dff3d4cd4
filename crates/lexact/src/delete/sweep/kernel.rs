//! The two inner loops of the sweep, with the widest vectors that the CPU has.
#![allow(unsafe_code)]

use std::ops::Range;

use super::vector::{AVOIDING, Row, Vector};
use crate::base::{Instructions, Level};
use crate::delete::word::Key;

/// The first nine letters pick a bit of a row, and the next three a row of a tile.
pub(super) const ROW_LETTERS: usize = 9;
pub(super) const TILE_LETTERS: usize = 12;

/// A bit for each subset of twelve letters, set where the player to move loses.
pub(super) type Tile = [Row; 8];

/// A loop that is written once for all vectors. It must be inlined, to be compiled for each.
pub(super) trait Kernel: Sized {
    fn run<V: Vector>(self);

    /// Runs the loop with the instructions of `level`.
    fn run_at(self, level: Level) {
        match level.instructions() {
            Instructions::Portable => self.run::<Row>(),
            // SAFETY: a `Level` names only instructions that were detected, and this one includes the function's.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { run_avx2(self) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { run_avx512(self) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn run_avx2(kernel: impl Kernel) {
    kernel.run::<super::vector::x86::Avx2>();
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512bw")]
fn run_avx512(kernel: impl Kernel) {
    kernel.run::<super::vector::x86::Avx512>();
}

/// Which subsets of a word rise.
pub(super) struct Conflicts {
    /// For each letter, the earlier ones that are not below it.
    earlier: [u64; 64],
    /// The rising subsets of the first twelve letters.
    rising: Tile,
}

impl Conflicts {
    /// A word of under twelve letters is padded with ones that conflict with nothing.
    pub(super) fn new(keys: &[Key]) -> Self {
        let mut earlier = [0; 64];
        for (place, key) in keys.iter().enumerate() {
            earlier[place] = keys[..place].iter().rev().fold(0, |set, other| set << 1 | u64::from(other >= key));
        }
        let first_row = (0..ROW_LETTERS)
            .fold(AVOIDING[0], |row, letter| row.and(AVOIDING[1 << letter].or(AVOIDING[earlier[letter] as usize])));
        let mut conflicts = Self { earlier, rising: [Row([0; 8]); 8] };
        for row in 0..8 {
            if let Some(banned) = conflicts.banned_by((row as u64) << ROW_LETTERS) {
                conflicts.rising[row] = first_row.and(AVOIDING[banned as usize % 512]);
            }
        }
        conflicts
    }

    /// The letters that conflict with a later one of `set`, or `None` if `set` does not rise.
    #[inline(always)]
    fn banned_by(&self, set: u64) -> Option<u64> {
        let (mut banned, mut rest) = (0, set);
        while rest != 0 && banned & set == 0 {
            banned |= self.earlier[rest.trailing_zeros() as usize % 64];
            rest &= rest - 1;
        }
        (banned & set == 0).then_some(banned)
    }
}

/// Computes, in place, which positions of the next layer are won by deleting an outer letter, from the lost positions
/// of this layer. It handles one strip: the same few tiles of every block.
///
/// Each result is stored one tile to the left, over tiles that were just read and are still in cache, and the first
/// wraps around to the end. So each layer rotates a strip by one tile, and [`Turn`] maps indexes back.
pub(super) struct Lift<'a, 'b> {
    /// The same tiles of each slot, from that of the first block of the lower layer.
    pub strip: &'a mut [&'b mut [Tile]],
    pub to: Range<usize>,
    /// For each block of the next layer in turn, the ranks of its children.
    pub children: &'a [u32],
    /// Room for the first result of each block.
    pub firsts: &'a mut Vec<Tile>,
}

impl Kernel for Lift<'_, '_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { strip, to, children, firsts } = self;
        let (width, each) = (strip[0].len(), children.len() / to.len());
        firsts.resize(to.len(), bytemuck::Zeroable::zeroed());
        for column in 0..width {
            for (block, children) in children.chunks_exact(each).enumerate() {
                // Prefetch the next tile of every lower block, spread evenly over this loop, which may be shorter.
                for tiles in strip[block..].iter().step_by(to.len()) {
                    prefetch::<V>(tiles, column + 1);
                }
                let mut won = [V::load(&Row([0; 8])); 8];
                for &child in children {
                    absorb(&mut won, &strip[child as usize][column]);
                }
                let result = if column == 0 { &mut firsts[block] } else { &mut strip[to.start + block][column - 1] };
                for (row, won) in result.iter_mut().zip(won) {
                    *row = won.row();
                }
            }
        }
        for (tiles, first) in strip[to].iter_mut().zip(firsts) {
            tiles[width - 1] = *first;
        }
    }
}

/// How far the layers so far have rotated the tiles within each strip.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    /// A power of two.
    pub width: usize,
    pub lifts: usize,
}

impl Turn {
    /// Where the tile with this index lies.
    #[inline(always)]
    pub(super) fn place(self, index: usize) -> usize {
        index & !(self.width - 1) | index.wrapping_sub(self.lifts) & (self.width - 1)
    }
}

/// Solves the positions that share their outer letters: every subset of the inner ones.
pub(super) struct Block<'a> {
    pub conflicts: &'a Conflicts,
    /// The outer letters, as bits of the whole word.
    pub outer: u64,
    pub turn: Turn,
    /// On entry, the positions that are won by deleting an outer letter. On return, the positions that are lost.
    pub tiles: &'a mut [Tile],
}

impl Kernel for Block<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        solve::<V>(self);
    }
}

#[inline(always)]
fn solve<V: Vector>(Block { conflicts, outer, turn, tiles }: Block) {
    let none = V::load(&Row([0; 8]));
    let outer_rises = conflicts.banned_by(outer).is_some();
    for index in 0..tiles.len() {
        prefetch::<V>(tiles, turn.place(index + 4));
        // A position is won if any deletion leads to a lost one. First, deletions that leave the tile.
        let mut won = [none; 8];
        absorb(&mut won, &tiles[turn.place(index)]);
        let mut rest = index;
        while rest != 0 {
            absorb(&mut won, &tiles[turn.place(index ^ 1 << rest.trailing_zeros())]);
            rest &= rest - 1;
        }

        let banned = if outer_rises { conflicts.banned_by(outer | (index as u64) << TILE_LETTERS) } else { None };
        let mut over = [none; 8];
        if let Some(banned) = banned {
            let allowed = V::load(&AVOIDING[banned as usize % 512]);
            for (row, over) in over.iter_mut().enumerate() {
                if row & banned as usize >> ROW_LETTERS == 0 {
                    *over = allowed.and(V::load(&conflicts.rising[row]));
                }
            }
        }

        // Then those that change the row. Rows with equally many letters do not depend on each other.
        let [r0] = settle([won[0]], [over[0]]);
        let [r1, r2, r4] = settle([won[1].or(r0), won[2].or(r0), won[4].or(r0)], [over[1], over[2], over[4]]);
        let [r3, r5, r6] =
            settle([won[3].or(r1).or(r2), won[5].or(r1).or(r4), won[6].or(r2).or(r4)], [over[3], over[5], over[6]]);
        let [r7] = settle([won[7].or(r3).or(r5).or(r6)], [over[7]]);
        tiles[turn.place(index)] = [r0.row(), r1.row(), r2.row(), r3.row(), r4.row(), r5.row(), r6.row(), r7.row()];
    }
}

#[inline(always)]
fn prefetch<V: Vector>(tiles: &[Tile], index: usize) {
    if let Some(tile) = tiles.get(index) {
        tile.iter().for_each(V::prefetch);
    }
}

#[inline(always)]
fn absorb<V: Vector>(won: &mut [V; 8], lost: &Tile) {
    for (won, lost) in won.iter_mut().zip(lost) {
        *won = won.or(V::load(lost));
    }
}

/// The lost positions of `N` rows, given those `won` by leaving the row and those where the game is `over`.
///
/// The rule `lost = over | !(won | parents(lost))` has one solution, because a subset depends on smaller
/// ones only. Each round gets one more size right, and most rows need a round or two.
#[inline(always)]
fn settle<V: Vector, const N: usize>(won: [V; N], over: [V; N]) -> [V; N] {
    let all = V::load(&Row([!0; 8]));
    let mut lost = over;
    for i in 0..N {
        lost[i] = over[i].or(won[i].xor(all));
    }
    loop {
        let mut changed = all.xor(all);
        for i in 0..N {
            let next = over[i].or(won[i].or(lost[i].parents()).xor(all));
            changed = changed.or(next.xor(lost[i]));
            lost[i] = next;
        }
        if changed.is_zero() {
            return lost;
        }
    }
}

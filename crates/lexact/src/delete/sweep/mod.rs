//! The sweep: one bit for each subset of the letters, solved from the small subsets up.
//!
//! It uses the rules and nothing else, takes the same time for every word of a length, and gives
//! all winning moves at once.

mod kernel;
mod layers;
mod vector;

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::ThreadPool;
use rayon::prelude::*;

use self::kernel::{Block, Conflicts, Level, ROW_LETTERS, TILE_LETTERS, Tile};
pub(super) use self::layers::Keep;
use self::layers::Layers;
use super::pages::Pages;
use super::watch::Watch;
use super::word::Key;
use crate::Error;

/// The letters within a block. Small blocks let neighbours in a layer find their shared children in cache.
const INNER_LETTERS: usize = 15;
/// A thread takes this many tiles at a time, and looks at the clock between them.
const TASK_TILES: usize = 1 << 12;

/// The memory that a sweep needs, or `None` if no machine has it.
pub(super) fn bytes_needed(letters: usize, keep: Keep) -> Option<u64> {
    Layers::new(letters, INNER_LETTERS, keep).map(Layers::bytes)
}

/// The table of the word that was swept last.
pub(super) struct Sweep {
    level: Level,
    inner: usize,
    tiles: Pages<Tile>,
    keys: Vec<Key>,
    /// `None` unless the last sweep ran to its end.
    layers: Option<Layers>,
}

impl Sweep {
    pub(super) fn new() -> Self {
        Self { level: Level::best(), inner: INNER_LETTERS, tiles: Pages::default(), keys: Vec::new(), layers: None }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.tiles.bytes()
    }

    pub(super) fn release(&mut self) {
        self.layers = None;
        self.tiles = Pages::default();
    }

    /// Sweeps `keys` and returns the winning moves.
    pub(super) fn run(
        &mut self,
        keys: &[Key],
        keep: Keep,
        pool: Option<&ThreadPool>,
        watch: &Watch,
    ) -> Result<Vec<usize>, Error> {
        self.layers = None;
        let layers = Layers::new(keys.len(), self.inner, keep)
            .ok_or_else(|| Error::limit(format!("{} letters are too many for a sweep", keys.len())))?;
        if self.bytes() < layers.bytes() {
            self.release();
            self.tiles = Pages::zeroed(layers.bytes())?;
        }
        let work = Work { level: self.level, layers, conflicts: Conflicts::new(keys) };
        let solved = AtomicU64::new(0);
        for layer in 0..=layers.outer {
            let (below, here) = match layer.checked_sub(1) {
                None => (&[][..], &mut self.tiles[layers.span(0)]),
                Some(before) => {
                    let spans = self.tiles.get_disjoint_mut([layers.span(before), layers.span(layer)]);
                    let [below, here] = spans.expect("neighbouring layers lie apart");
                    (&*below, here)
                }
            };
            let task = |(index, tiles): (usize, &mut [Tile])| {
                work.solve(layer, index * TASK_TILES / layers.block_tiles(), below, tiles);
                let positions = (tiles.len() as u64) << TILE_LETTERS;
                let so_far = solved.fetch_add(positions, Ordering::Relaxed) + positions;
                if tiles.len() == TASK_TILES { watch.report(so_far, Some(1 << keys.len())) } else { Ok(()) }
            };
            match pool.filter(|_| here.len() > TASK_TILES) {
                Some(pool) => pool.install(|| here.par_chunks_mut(TASK_TILES).enumerate().try_for_each(task))?,
                None => here.chunks_mut(TASK_TILES).enumerate().try_for_each(task)?,
            }
        }
        keys.clone_into(&mut self.keys);
        self.layers = Some(layers);
        Ok(self.moves_from(layers, (1 << keys.len()) - 1))
    }

    /// The winning moves of `keys`, if all positions of the last word were kept and this is one.
    pub(super) fn recall(&self, keys: &[Key]) -> Option<Vec<usize>> {
        self.locate(keys).map(|(layers, set)| self.moves_from(layers, set))
    }

    /// Whether [`recall`](Self::recall) has an answer.
    pub(super) fn remembers(&self, keys: &[Key]) -> bool {
        self.locate(keys).is_some()
    }

    fn locate(&self, keys: &[Key]) -> Option<(Layers, u64)> {
        let layers = self.layers.filter(|layers| layers.keep == Keep::All)?;
        let mut rest = self.keys.iter().enumerate();
        let set = keys.iter().try_fold(0, |set, key| Some(set | 1 << rest.find(|(_, other)| *other == key)?.0))?;
        Some((layers, set))
    }

    fn moves_from(&self, layers: Layers, set: u64) -> Vec<usize> {
        let moves = layers::members(set).enumerate();
        moves.filter(|&(_, letter)| self.is_lost(layers, set ^ 1 << letter)).map(|(place, _)| place).collect()
    }

    fn is_lost(&self, layers: Layers, set: u64) -> bool {
        let (outer, inner) = (set >> layers.inner, (set % (1 << layers.inner)) as usize);
        let block = layers.span(outer.count_ones() as usize).start + layers::rank(outer) * layers.block_tiles();
        let row = &self.tiles[block + (inner >> TILE_LETTERS)][(inner >> ROW_LETTERS) % 8];
        row.0[inner / 64 % 8] >> (inner % 64) & 1 != 0
    }
}

/// What the threads of a sweep share.
struct Work {
    level: Level,
    layers: Layers,
    conflicts: Conflicts,
}

impl Work {
    /// Solves the blocks of `layer` that fill `tiles`, the first of which has rank `first`.
    fn solve(&self, layer: usize, first: usize, below: &[Tile], tiles: &mut [Tile]) {
        let (size, conflicts) = (self.layers.block_tiles(), &self.conflicts);
        if layer == 0 {
            return self.level.solve(Block { conflicts, outer: 0, children: &[], ahead: &[], tiles });
        }
        let children_of = |set| layers::child_ranks(set).map(|rank| &below[rank * size..][..size]);
        let mut set = layers::unrank(layer, first);
        let (mut children, mut ahead): (Vec<_>, _) = (children_of(set).collect(), Vec::new());
        let blocks = tiles.len() / size;
        for (index, tiles) in tiles.chunks_exact_mut(size).enumerate() {
            let next = layers::successor(set);
            ahead.clear();
            if index + 1 < blocks {
                ahead.extend(children_of(next));
            }
            self.level.solve(Block {
                conflicts,
                outer: set << self.layers.inner,
                children: &children,
                ahead: &ahead,
                tiles,
            });
            std::mem::swap(&mut children, &mut ahead);
            set = next;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::delete::testing::{Random, brute_force, unlimited};

    #[test]
    fn every_bit_is_that_of_brute_force_at_every_level() {
        let mut random = Random::new(1);
        for letters in (1..=17).flat_map(|letters| [letters; 6]) {
            let keys = random.word(letters);
            let lost = brute_force(&keys);
            for level in Level::available() {
                for inner in [TILE_LETTERS, INNER_LETTERS] {
                    let mut sweep = Sweep { level, inner, ..Sweep::new() };
                    sweep.run(&keys, Keep::All, None, &unlimited()).unwrap();
                    let layers = sweep.layers.unwrap();
                    let wrong = (0..lost.len()).find(|&set| sweep.is_lost(layers, set as u64) != lost[set]);
                    assert_eq!(wrong, None, "{keys:?} at {level:?} with {inner} inner letters");
                }
            }
        }
    }

    #[test]
    fn threads_and_reused_layers_change_no_bit() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        let mut random = Random::new(2);
        let mut reused = Sweep::new();
        for letters in [28, 16, 27, 19] {
            let keys = random.word(letters);
            let mut whole = Sweep { inner: 24, ..Sweep::new() };
            let moves = whole.run(&keys, Keep::All, None, &unlimited()).unwrap();
            assert_eq!(reused.run(&keys, Keep::Moves, Some(&pool), &unlimited()).unwrap(), moves);
            assert_eq!(reused.recall(&keys[3..]), None);
            reused.run(&keys, Keep::All, Some(&pool), &unlimited()).unwrap();
            for _ in 0..100_000 {
                let set = random.below(1 << letters) as u64;
                assert_eq!(reused.is_lost(reused.layers.unwrap(), set), whole.is_lost(whole.layers.unwrap(), set));
            }
        }
    }

    #[test]
    fn any_word_of_38_letters_fits_11_gib() {
        assert!(bytes_needed(38, Keep::Moves).unwrap() < 11 << 30);
        assert_eq!(bytes_needed(46, Keep::Moves), None);
    }
}

//! The sweep: one bit for each subset of the letters, solved from the small subsets up.
//!
//! It uses the rules and nothing else, takes the same time for every word of a length, and gives
//! all winning moves at once.

mod kernel;
mod layers;
mod vector;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::ThreadPool;

use self::kernel::{Block, Conflicts, Kernel, Lift, ROW_LETTERS, TILE_LETTERS, Tile};
pub(super) use self::layers::Keep;
use self::layers::{Layers, STRIP_TILES};
use super::pages::Pages;
use super::watch::Watch;
use super::word::Key;
use crate::Error;
use crate::base::Level;

/// The letters within a block, whose 512 KiB stay in a core's own cache while it is solved.
const INNER_LETTERS: usize = 22;
const STRIPS: usize = (1 << (INNER_LETTERS - TILE_LETTERS)) / STRIP_TILES;

/// The memory that a sweep needs, or `None` if no machine has it.
pub(super) fn bytes_needed(letters: usize, keep: Keep, threads: usize) -> Option<u64> {
    let layers = Layers::new(letters, INNER_LETTERS, keep)?;
    // For each block of a layer: each thread's first results, the strips of two layers, and the list of children.
    let beside = threads.min(STRIPS) * size_of::<Tile>() + 2 * STRIPS * size_of::<&[Tile]>() + 128;
    Some(layers.bytes() + layers.widest() * beside as u64)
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

impl Default for Sweep {
    fn default() -> Self {
        Self::new()
    }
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
        let work = Work { level: self.level, layers, conflicts: Conflicts::new(keys), pool, watch, solved: 0.into() };
        work.solve_first(&mut self.tiles);
        for layer in 1..=layers.outer {
            work.lift(layer, &mut self.tiles)?;
            work.solve(layer, &mut self.tiles)?;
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
        let layer = outer.count_ones() as usize;
        let block = (layers.slots(layer).start + layers::rank(outer)) * layers.stride();
        let row = &self.tiles[block + layers.turn(layer).place(inner >> TILE_LETTERS)][(inner >> ROW_LETTERS) % 8];
        row.0[inner / 64 % 8] >> (inner % 64) & 1 != 0
    }
}

/// What the threads of a sweep share.
///
/// Each layer takes two passes over memory, however many letters there are: one across the blocks for
/// deletions of outer letters, and one along each block for the inner ones.
struct Work<'a> {
    level: Level,
    layers: Layers,
    conflicts: Conflicts,
    pool: Option<&'a ThreadPool>,
    watch: &'a Watch,
    /// The blocks solved so far.
    solved: AtomicU64,
}

impl Work<'_> {
    fn solve_first(&self, table: &mut [Tile]) {
        let tiles = &mut table[..self.layers.block_tiles()];
        tiles.fill(bytemuck::Zeroable::zeroed());
        Block { conflicts: &self.conflicts, outer: 0, turn: self.layers.turn(0), tiles }.run_at(self.level);
    }

    fn lift(&self, layer: usize, table: &mut [Tile]) -> Result<(), Error> {
        let layers = self.layers;
        let children = layers.sets(layer).flat_map(|set| layers::members(set).map(move |letter| set ^ 1 << letter));
        let children: Vec<u32> = children.map(|child| layers::rank(child) as u32).collect();
        let (from, to) = (layers.slots(layer - 1), layers.slots(layer));
        let width = layers.turn(layer).width;
        let slots = table.chunks_exact_mut(layers.stride()).take(from.end.max(to.end)).skip(from.start);
        let mut strips: Vec<_> = (0..layers.block_tiles() / width).map(|_| Vec::with_capacity(slots.len())).collect();
        for slot in slots {
            strips.iter_mut().zip(slot.chunks_exact_mut(width)).for_each(|(strip, tiles)| strip.push(tiles));
        }
        self.share(strips, |firsts, mut strip| {
            let to = to.start - from.start..to.end - from.start;
            Lift { strip: &mut strip, to, children: &children, firsts }.run_at(self.level);
            self.watch.check()
        })
    }

    fn solve(&self, layer: usize, table: &mut [Tile]) -> Result<(), Error> {
        let layers = self.layers;
        let slots = table.chunks_exact_mut(layers.stride()).skip(layers.slots(layer).start);
        self.share(layers.sets(layer).zip(slots).collect(), |(), (set, slot)| {
            let tiles = &mut slot[..layers.block_tiles()];
            Block { conflicts: &self.conflicts, outer: set << layers.inner, turn: layers.turn(layer), tiles }
                .run_at(self.level);
            let solved = self.solved.fetch_add(1, Ordering::Relaxed) + 1;
            if !solved.is_multiple_of(32) {
                return Ok(());
            }
            self.watch.report(solved << layers.inner, Some(1 << (layers.inner + layers.outer)))
        })
    }

    /// Hands the tasks out to the threads, each of which has its own scratch space.
    fn share<T: Send, S: Default>(
        &self,
        tasks: Vec<T>,
        run: impl Fn(&mut S, T) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let tasks = Mutex::new(tasks.into_iter());
        let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let worker = || {
            let mut scratch = S::default();
            std::iter::from_fn(next).try_for_each(|task| run(&mut scratch, task))
        };
        self.pool.map_or_else(worker, |pool| pool.broadcast(|_| worker()).into_iter().collect())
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
            for level in Level::all() {
                for inner in [TILE_LETTERS + 1, INNER_LETTERS] {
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
        for letters in [28, 16, 23, 24, 19, 25] {
            let keys = random.word(letters);
            let mut whole = Sweep { inner: 28, ..Sweep::new() };
            let moves = whole.run(&keys, Keep::All, None, &unlimited()).unwrap();
            assert_eq!(reused.run(&keys, Keep::Moves, Some(&pool), &unlimited()).unwrap(), moves);
            assert_eq!(reused.recall(&keys[3..]), None);
            reused.run(&keys, Keep::All, Some(&pool), &unlimited()).unwrap();
            for _ in 0..30_000 {
                let set = random.below(1 << letters) as u64;
                assert_eq!(reused.is_lost(reused.layers.unwrap(), set), whole.is_lost(whole.layers.unwrap(), set));
            }
        }
    }

    #[test]
    fn any_word_of_38_letters_fits_7_gib() {
        assert!(bytes_needed(38, Keep::Moves, 1024).unwrap() < 7 << 30);
        assert_eq!(bytes_needed(46, Keep::Moves, 1), None);
    }
}

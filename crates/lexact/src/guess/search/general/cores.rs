//! Learns *cores*: small sets of secrets that no guess tells apart completely.
//!
//! Two guesses cannot find all of a core. So with three left, a guess that leaves a core of the
//! candidates in one part loses a secret. Near twins make cores that a large share of all guesses
//! leave whole, and a few hundred cores rule out nearly every guess on a set that three cannot win.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};

use super::columns::Columns;
use super::table::Scratch;
use crate::guess::scoring::kernel::{Kernel, Lanes, Line, TILE};
use crate::guess::search::runtime::SearchContext;

/// Cores are sought in sets of up to this size.
pub(super) const LARGEST_SOURCE: usize = 40;
/// A core is kept if at least one guess in this many leaves it whole.
const WORTH_KEEPING: usize = 200;
/// How many cores are kept for each secret of the puzzle.
const CORES_PER_SECRET: usize = 4;

struct Core {
    secrets: Vec<u32>,
    /// A bit for the place of each guess that gives all of them one feedback.
    whole: Vec<u64>,
}

#[derive(Default)]
struct Store {
    cores: Vec<Core>,
    /// For each secret, the cores that it is the first member of.
    led_by: Vec<Vec<u32>>,
}

#[derive(Default)]
pub(super) struct Cores {
    store: RwLock<Store>,
    count: AtomicUsize,
}

impl Cores {
    pub fn is_empty(&self) -> bool {
        self.count.load(Relaxed) == 0
    }

    /// Looks for a core among some secrets, and says whether it kept one. `guesses` has every word.
    pub fn learn(&self, context: &SearchContext, guesses: &Columns, secrets: &[u32], scratch: &mut Scratch) -> bool {
        let problem = context.problem;
        if self.count.load(Relaxed) >= CORES_PER_SECRET * problem.secrets {
            return false;
        }
        let mut cells = Vec::with_capacity(guesses.all.len() * secrets.len());
        scratch.load(problem, secrets.iter().copied());
        (0..guesses.all.len()).for_each(|tile| cells.extend_from_slice(scratch.score(&guesses.letters, tile)));
        let Some((rows, whole)) = (Shrink { cells: &cells, all: &guesses.all }).run_at(context.switches.level) else {
            return false;
        };
        if ones_in(&whole) * WORTH_KEEPING < guesses.ids.len() {
            return false;
        }
        let mut secrets: Vec<u32> = rows.into_iter().map(|row| secrets[row]).collect();
        secrets.sort_unstable();
        let Store { cores, led_by } = &mut *self.store.write().unwrap_or_else(PoisonError::into_inner);
        led_by.resize(problem.secrets, Vec::new());
        let led = &mut led_by[secrets[0] as usize];
        if led.iter().any(|&core| cores[core as usize].secrets == secrets) {
            return false;
        }
        // A core stays until the search ends, so its memory is never given back.
        let Some(lease) = context.tables.lease(8 * whole.len() as u64 + 256) else { return false };
        std::mem::forget(lease);
        led.push(cores.len() as u32);
        cores.push(Core { secrets, whole });
        self.count.store(cores.len(), Relaxed);
        true
    }

    /// The guesses that leave a core of these candidates whole.
    pub fn doomed(&self, context: &SearchContext, secrets: impl Iterator<Item = u32> + Clone) -> Doomed<'_> {
        let (problem, store) = (context.problem, self.store.read().unwrap_or_else(PoisonError::into_inner));
        let (members, places) = (vec![0; problem.secrets.div_ceil(64)], vec![0; problem.words().div_ceil(TILE)]);
        let mut doomed = Doomed { cores: self, members, places, seen: store.cores.len() };
        secrets.clone().for_each(|secret| doomed.members[secret as usize / 64] |= 1 << (secret % 64));
        for &core in secrets.filter_map(|secret| store.led_by.get(secret as usize)).flatten() {
            doomed.add(&store.cores[core as usize]);
        }
        doomed
    }
}

fn ones_in(bits: &[u64]) -> usize {
    bits.iter().map(|bits| bits.count_ones() as usize).sum()
}

/// The guesses that are known to lose a secret of one set, if three guesses are left.
pub(super) struct Doomed<'a> {
    cores: &'a Cores,
    /// A bit for each candidate.
    members: Vec<u64>,
    /// A bit for the place of each such guess.
    pub places: Vec<u64>,
    /// How many cores have been looked at.
    seen: usize,
}

impl Doomed<'_> {
    #[inline]
    fn add(&mut self, core: &Core) {
        if core.secrets.iter().all(|&secret| self.members[secret as usize / 64] >> (secret % 64) & 1 == 1) {
            self.places.iter_mut().zip(&core.whole).for_each(|(doomed, whole)| *doomed |= whole);
        }
    }

    pub fn count(&self) -> usize {
        ones_in(&self.places)
    }

    /// Takes the cores that were learnt meanwhile into account.
    pub fn contains(&mut self, place: u32) -> bool {
        if self.seen < self.cores.count.load(Relaxed) {
            let store = self.cores.store.read().unwrap_or_else(PoisonError::into_inner);
            store.cores[self.seen..].iter().for_each(|core| self.add(core));
            self.seen = store.cores.len();
        }
        self.places[place as usize / TILE] >> (place as usize % TILE) & 1 == 1
    }
}

/// Finds a core with no needless member among the rows of a table, and the guesses that leave it whole.
struct Shrink<'a> {
    /// Tile after tile, a line for each row.
    cells: &'a [Line],
    /// A bit for each guess.
    all: &'a [u64],
}

/// A bit for each lane where two lines agree.
#[inline(always)]
fn same<V: Lanes>(first: &Line, second: &Line) -> u64 {
    let mut bits = 0;
    for part in 0..V::PARTS {
        bits |= V::bits(V::load(first, part).eq(V::load(second, part)), part);
    }
    bits
}

impl Shrink<'_> {
    /// How many of `rows`, taken in order, are needed before no guess tells them all apart.
    #[inline(always)]
    fn needed<V: Lanes>(&self, rows: &[usize]) -> Option<usize> {
        let mut needed = 0;
        for (tile, &all) in self.cells.chunks(self.cells.len() / self.all.len()).zip(self.all) {
            let (mut telling, mut taken) = (all, 1);
            while telling != 0 {
                let line = &tile[*rows.get(taken)?];
                for &earlier in &rows[..taken] {
                    telling &= !same::<V>(line, &tile[earlier]);
                }
                taken += 1;
            }
            needed = needed.max(taken);
        }
        Some(needed)
    }
}

impl Kernel for Shrink<'_> {
    type Output = Option<(Vec<usize>, Vec<u64>)>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        // The rows that most guesses confuse with others go first, since their cores are most often left whole.
        let height = self.cells.len() / self.all.len();
        let mut likeness = vec![0u64; height];
        for tile in self.cells.chunks(height).step_by(self.all.len().div_ceil(4)) {
            for row in 0..height {
                for earlier in 0..row {
                    let agreed = u64::from(same::<V>(&tile[row], &tile[earlier]).count_ones()).pow(4);
                    (likeness[row], likeness[earlier]) = (likeness[row] + agreed, likeness[earlier] + agreed);
                }
            }
        }
        let mut rows: Vec<usize> = (0..height).collect();
        rows.sort_by_key(|&row| Reverse(likeness[row]));

        // The row that completes a core is needed in it. It moves to the front, until only such rows are left.
        let mut necessary = 0;
        loop {
            rows.truncate(self.needed::<V>(&rows)?);
            if rows.len() <= necessary {
                break;
            }
            rows.rotate_right(1);
            necessary += 1;
        }
        let mut whole = self.all.to_vec();
        for (tile, whole) in self.cells.chunks(height).zip(&mut whole) {
            for &row in &rows[1..] {
                *whole &= same::<V>(&tile[rows[0]], &tile[row]);
            }
        }
        Some((rows, whole))
    }
}

//! Learns *cores*: small sets of secrets that no guess tells apart completely.
//!
//! Two guesses cannot find all of a core. So with three left, a guess that leaves a core of the
//! candidates in one part loses a secret. Near twins make cores that a large share of all guesses
//! leave whole, and a few hundred cores rule out nearly every guess on a set that three cannot win.
//!
//! Where some weight may be lost, the same holds among the candidates that each weigh more than that.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};

use super::columns::Columns;
use super::table::Scratch;
use crate::guess::scoring::kernel::{Kernel, Lanes, Line, TILE};
use crate::guess::search::model::Problem;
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

/// A core in the list of its first member. Its next members are at hand, since one of them is nearly always missing.
#[derive(Clone, Copy)]
struct Led {
    core: u32,
    next: [u32; 3],
}

#[derive(Default)]
struct Store {
    cores: Vec<Core>,
    /// For each secret, the cores that it is the first member of.
    led_by: Vec<Vec<Led>>,
}

pub(super) struct Cores {
    /// A bit for the place of each guess that counts. Every other guess tells no more than one of these.
    pub guesses: Vec<u64>,
    store: RwLock<Store>,
    count: AtomicUsize,
}

impl Cores {
    pub fn new(guesses: &[u64]) -> Self {
        let guesses = guesses.iter().copied().take_while(|&bits| bits != 0).collect();
        Self { guesses, store: RwLock::default(), count: 0.into() }
    }

    pub fn is_empty(&self) -> bool {
        self.count.load(Relaxed) == 0
    }

    /// Looks for a core among some secrets, and says whether it kept one. `guesses` has every word.
    pub fn learn(&self, context: &SearchContext, guesses: &Columns, secrets: &[u32], scratch: &mut Scratch) -> bool {
        let problem = context.problem;
        if self.count.load(Relaxed) >= CORES_PER_SECRET * problem.secrets {
            return false;
        }
        let mut cells = Vec::with_capacity(self.guesses.len() * secrets.len());
        scratch.load(problem, secrets.iter().copied());
        (0..self.guesses.len()).for_each(|tile| cells.extend_from_slice(scratch.score(&guesses.letters, tile)));
        let Some((rows, whole)) = (Shrink { cells: &cells, all: &self.guesses }).run_at(context.switches.level) else {
            return false;
        };
        if ones_in(&whole) * WORTH_KEEPING < ones_in(&self.guesses) {
            return false;
        }
        let mut secrets: Vec<u32> = rows.into_iter().map(|row| secrets[row]).collect();
        secrets.sort_unstable();
        let Store { cores, led_by } = &mut *self.store.write().unwrap_or_else(PoisonError::into_inner);
        led_by.resize(problem.secrets, Vec::new());
        let led = &mut led_by[secrets[0] as usize];
        if led.iter().any(|led| cores[led.core as usize].secrets == secrets) {
            return false;
        }
        // A core stays until the search ends, so its memory is never given back.
        let Some(lease) = context.tables.lease(8 * whole.len() as u64 + 256) else { return false };
        std::mem::forget(lease);
        let next = [1, 2, 3].map(|index| secrets[index.min(secrets.len() - 1)]);
        led.push(Led { core: cores.len() as u32, next });
        cores.push(Core { secrets, whole });
        self.count.store(cores.len(), Relaxed);
        true
    }

    /// The guesses that lose more than `allowance` of these candidates, which come heaviest first.
    pub fn doomed<'a>(&'a self, problem: &'a Problem, secrets: Vec<u32>, allowance: u64) -> Doomed<'a> {
        let (members, places) = (vec![0; problem.secrets.div_ceil(64)], vec![0; self.guesses.len()]);
        let mut doomed = Doomed { cores: self, problem, secrets, taken: 0, members, places, seen: 0 };
        doomed.allow(allowance);
        doomed
    }
}

fn ones_in(bits: &[u64]) -> usize {
    bits.iter().map(|bits| bits.count_ones() as usize).sum()
}

/// The guesses that are known to lose one of the heavier secrets of a set, if three guesses are left.
pub(super) struct Doomed<'a> {
    cores: &'a Cores,
    problem: &'a Problem,
    /// The candidates, and how many of them must not be lost.
    secrets: Vec<u32>,
    taken: usize,
    /// A bit for each of those.
    members: Vec<u64>,
    /// A bit for the place of each such guess.
    pub places: Vec<u64>,
    /// How many cores have been looked at.
    seen: usize,
}

impl Doomed<'_> {
    #[inline]
    fn has(&self, secret: u32) -> bool {
        self.members[secret as usize / 64] >> (secret % 64) & 1 == 1
    }

    #[inline]
    fn add(&mut self, core: &Core) {
        if core.secrets.iter().all(|&secret| self.has(secret)) {
            self.places.iter_mut().zip(&core.whole).for_each(|(doomed, whole)| *doomed |= whole);
        }
    }

    /// Takes in the candidates that weigh more than `allowance`.
    fn allow(&mut self, allowance: u64) {
        let before = self.taken;
        while let Some(&secret) = self.secrets.get(self.taken).filter(|&&next| self.problem.weight(next) > allowance) {
            self.members[secret as usize / 64] |= 1 << (secret % 64);
            self.taken += 1;
        }
        if self.taken > before {
            let store = self.cores.store.read().unwrap_or_else(PoisonError::into_inner);
            for index in 0..self.taken {
                for Led { core, next } in store.led_by.get(self.secrets[index] as usize).into_iter().flatten() {
                    if next.iter().fold(true, |all, &secret| all & self.has(secret)) {
                        self.add(&store.cores[*core as usize]);
                    }
                }
            }
            self.seen = store.cores.len();
        }
    }

    /// How many guesses are not doomed, and how many there are.
    pub fn survivors(&self) -> (usize, usize) {
        let all = ones_in(&self.cores.guesses);
        (all - ones_in(&self.places), all)
    }

    /// The least weight that a doomed guess loses.
    pub fn loss(&self) -> u64 {
        self.secrets[..self.taken].last().map_or(0, |&lightest| self.problem.weight(lightest))
    }

    /// The weight that a guess loses at least, if that is known to be above `allowance`. It takes the
    /// cores that were learnt meanwhile into account.
    pub fn refute(&mut self, place: u32, allowance: u64) -> Option<u64> {
        self.allow(allowance);
        if self.seen < self.cores.count.load(Relaxed) {
            let store = self.cores.store.read().unwrap_or_else(PoisonError::into_inner);
            store.cores[self.seen..].iter().for_each(|core| self.add(core));
            self.seen = store.cores.len();
        }
        let bits = self.places.get(place as usize / TILE)?;
        (bits >> (place as usize % TILE) & 1 == 1).then(|| self.loss()).filter(|&loss| loss > allowance)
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

//! Bounds a set from similar sets that were scanned before.
//!
//! The parts of different guesses overlap heavily. A guess cuts a set into no more parts than it
//! cuts a similar set, plus one for each candidate that the similar set lacks.
//!
//! With weights, what is bounded is the weight that two guesses find, with the first one's hit counted twice. Each
//! candidate that the similar set lacks adds its weight at most, and one of them may be the hit.

use std::sync::{PoisonError, RwLock};

use super::table::Table;
use crate::base::Level;
use crate::guess::scoring::kernel::{Kernel, Lanes};

/// With weights, the nearest set is chosen by the heaviest rows, leaving out one part in this many of the weight.
const IGNORED: u64 = 32;

/// Subsets of one table's rows, each with the most that any legal guess finds in it: parts, or weight.
pub(super) struct Neighbours {
    words: usize,
    room: usize,
    /// With weights, the mean weight of the rows in each of the first words of a set.
    means: Vec<u64>,
    sets: RwLock<Sets>,
}

#[derive(Default)]
struct Sets {
    bits: Vec<u64>,
    found: Vec<u64>,
    added: usize,
}

impl Neighbours {
    /// It keeps so many sets that a look at all costs a small share of a scan.
    pub fn new(table: &Table) -> Self {
        let words = table.secrets.len().div_ceil(64);
        let mut rest: u64 = table.weights.iter().sum();
        let ignored = rest / IGNORED;
        let mean = |rows: &[u64]| {
            let weight: u64 = rows.iter().sum();
            rest -= weight;
            (rest + weight > ignored).then_some(weight / rows.len() as u64)
        };
        Self {
            words,
            means: table.weights.chunks(64).map_while(mean).collect(),
            room: ((1 + usize::from(table.is_narrow())) * table.guesses.ids.len() / words).max(1),
            sets: RwLock::default(),
        }
    }

    fn bits(&self, set: &[u32]) -> Vec<u64> {
        let mut bits = vec![0; self.words];
        set.iter().for_each(|&row| bits[row as usize / 64] |= 1 << (row % 64));
        bits
    }

    /// Notes a set, in place of the oldest if there is no room.
    pub fn add(&self, set: &[u32], found: u64) {
        let (bits, mut sets) = (self.bits(set), self.sets.write().unwrap_or_else(PoisonError::into_inner));
        let place = sets.added % self.room;
        sets.added += 1;
        if place == sets.found.len() {
            sets.bits.extend(bits);
            sets.found.push(found);
        } else {
            sets.bits[place * self.words..][..self.words].copy_from_slice(&bits);
            sets.found[place] = found;
        }
    }

    /// No legal guess finds more in `set` than this.
    pub fn most_found(&self, level: Level, table: &Table, set: &[u32]) -> Option<u64> {
        let sets = self.sets.read().unwrap_or_else(PoisonError::into_inner);
        if sets.found.is_empty() {
            return None;
        }
        let (bits, means) = (&self.bits(set), &self.means);
        let (most, nearest) = Nearest { sets: &sets, bits, means }.run_at(level);
        if !table.is_weighted() {
            return Some(most);
        }
        let other = &sets.bits[nearest * self.words..];
        let lacking = set.iter().filter(|&&row| other[row as usize / 64] >> (row % 64) & 1 == 0);
        let mut weights = lacking.map(|&row| table.weight(row));
        Some(sets.found[nearest] + 2 * weights.next().unwrap_or(0) + weights.sum::<u64>())
    }
}

/// The least bound that any of the sets gives, and which set that is. With weights, it is an estimate.
struct Nearest<'a> {
    sets: &'a Sets,
    bits: &'a [u64],
    means: &'a [u64],
}

impl Kernel for Nearest<'_> {
    type Output = (u64, usize);

    #[inline(always)]
    fn run<V: Lanes>(self) -> (u64, usize) {
        let (mut most, mut nearest) = (u64::MAX, 0);
        let sets = self.sets.bits.chunks_exact(self.bits.len()).zip(&self.sets.found);
        for (index, (other, &found)) in sets.enumerate() {
            if found < most {
                let (mut sum, lacking) = (found, self.bits.iter().zip(other));
                if self.means.is_empty() {
                    lacking.for_each(|(own, other)| sum += u64::from((own & !other).count_ones()));
                } else {
                    for ((own, other), mean) in lacking.zip(self.means) {
                        sum += u64::from((own & !other).count_ones()) * mean;
                    }
                }
                if sum < most {
                    (most, nearest) = (sum, index);
                }
            }
        }
        (most, nearest)
    }
}

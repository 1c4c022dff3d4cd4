//! Bounds a set from similar sets that were scanned before.
//!
//! The parts of different guesses overlap heavily. A guess cuts a set into no more parts than it
//! cuts a similar set, plus one for each candidate that the similar set lacks.

use std::sync::{PoisonError, RwLock};

use super::table::Table;
use crate::base::Level;
use crate::guess::scoring::kernel::{Kernel, Lanes};

/// Subsets of one table's rows, each with the most parts that any legal guess cuts it into.
pub(super) struct Neighbours {
    words: usize,
    room: usize,
    sets: RwLock<Sets>,
}

#[derive(Default)]
struct Sets {
    bits: Vec<u64>,
    parts: Vec<u32>,
    added: usize,
}

impl Neighbours {
    /// It keeps so many sets that a look at all costs a small share of a scan.
    pub fn new(table: &Table) -> Self {
        let words = table.secrets.len().div_ceil(64);
        Self {
            words,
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
    pub fn add(&self, set: &[u32], parts: u32) {
        let (bits, mut sets) = (self.bits(set), self.sets.write().unwrap_or_else(PoisonError::into_inner));
        let place = sets.added % self.room;
        sets.added += 1;
        if place == sets.parts.len() {
            sets.bits.extend(bits);
            sets.parts.push(parts);
        } else {
            sets.bits[place * self.words..][..self.words].copy_from_slice(&bits);
            sets.parts[place] = parts;
        }
    }

    /// No legal guess cuts `set` into more parts than this.
    pub fn most_parts(&self, level: Level, set: &[u32]) -> usize {
        let sets = self.sets.read().unwrap_or_else(PoisonError::into_inner);
        if sets.parts.is_empty() {
            set.len()
        } else {
            Nearest { sets: &sets, bits: &self.bits(set) }.run_at(level).min(set.len())
        }
    }
}

struct Nearest<'a> {
    sets: &'a Sets,
    bits: &'a [u64],
}

impl Kernel for Nearest<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Lanes>(self) -> usize {
        let mut most = u32::MAX;
        for (other, &parts) in self.sets.bits.chunks_exact(self.bits.len()).zip(&self.sets.parts) {
            if parts < most {
                let mut lacking = 0;
                for (own, other) in self.bits.iter().zip(other) {
                    lacking += u64::from((own & !other).count_ones());
                }
                most = most.min(parts + lacking as u32);
            }
        }
        most as usize
    }
}

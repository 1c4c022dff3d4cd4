//! Gives the codes of one guess small numbers, the labels, where the codes themselves are too many.

use crate::guess::scoring::Scorer;
use crate::guess::scoring::kernel::repeats::ESCAPE;
use crate::guess::scoring::kernel::{Line, TILE};
use crate::guess::search::model::Problem;
use crate::guess::search::runtime::SearchContext;

/// Up to this many codes, the colours of 11 letters, they serve as their own labels.
pub(super) const DIRECT_CODES: u32 = 177_147;

/// Numbers the codes from 0 in the order that they first occur.
pub(super) fn label_by_hash(codes: &mut [u32], slots: &mut Vec<(u32, u32)>) {
    const FREE: u32 = u32::MAX;
    let (bits, mut labels) = ((2 * codes.len()).next_power_of_two().ilog2(), 0);
    slots.clear();
    slots.resize(1 << bits, (FREE, 0));
    for code in codes {
        let mut slot = (code.wrapping_mul(0x9E37_79B1) >> (32 - bits)) as usize;
        while slots[slot].0 != *code && slots[slot].0 != FREE {
            slot = (slot + 1) & (slots.len() - 1);
        }
        if slots[slot].0 == FREE {
            slots[slot] = (*code, labels);
            labels += 1;
        }
        *code = slots[slot].1;
    }
}

/// Numbers each lane's codes, of which there are under 256, from 0, and gives the most that a lane
/// has. No guess gives nearly all codes, and counting parts takes time for every possible value.
pub(super) fn label_lanes(lines: &mut [Line]) -> u8 {
    let (mut labels, mut counts) = ([[0u8; 256]; TILE], [0u8; TILE]);
    for line in &*lines {
        for (labels, &code) in labels.iter_mut().zip(&line.0) {
            labels[usize::from(code)] = 1;
        }
    }
    for (labels, count) in labels.iter_mut().zip(&mut counts) {
        for label in labels {
            *count += std::mem::replace(label, *count);
        }
    }
    for line in lines {
        for (labels, code) in labels.iter().zip(&mut line.0) {
            *code = labels[usize::from(*code)];
        }
    }
    counts.into_iter().fold(0, u8::max)
}

/// Numbers each guess's commonest codes by rank, and gives the others an [`ESCAPE`].
pub(super) struct Ranker {
    rows: usize,
    /// How many codes get a number.
    ranks: u32,
    codes: Vec<u32>,
    slots: Vec<(u32, u32)>,
    /// For each code, all 0 between guesses.
    counts: Vec<u32>,
    used: Vec<u32>,
}

impl Ranker {
    /// Codes with this many secrets or more are all common enough.
    const COMMON: usize = 63;

    pub fn new(context: &SearchContext, rows: usize) -> Self {
        let codes = if context.problem.codes() > DIRECT_CODES { rows } else { context.problem.codes() as usize };
        let ranks = if context.switches.stress { 2 } else { u32::from(ESCAPE) - 1 };
        Self { rows, ranks, codes: Vec::new(), slots: Vec::new(), counts: vec![0; codes], used: vec![0; rows + 1] }
    }

    /// Appends a line for each of `secrets`, with a lane for each of `guesses`.
    pub fn append_tile(&mut self, problem: &Problem, secrets: &Scorer, guesses: &[u32], lines: &mut Vec<Line>) {
        let start = lines.len();
        lines.resize(start + self.rows, Line::ZERO);
        for (lane, &guess) in guesses.iter().enumerate() {
            secrets.score_guess(problem.word(guess), &mut self.codes);
            if problem.codes() > DIRECT_CODES {
                label_by_hash(&mut self.codes, &mut self.slots);
            }
            let (counts, used, mut parts) = (&mut self.counts[..], &mut self.used[..], 0);
            for &code in &self.codes {
                used[parts] = code;
                parts += usize::from(counts[code as usize] == 0);
                counts[code as usize] += 1;
            }
            // A counting sort, by falling count.
            let class = |count: u32| Self::COMMON.saturating_sub(count as usize);
            let mut next = [0; Self::COMMON + 1];
            used[..parts].iter().for_each(|&code| next[class(counts[code as usize]) + 1] += 1);
            (1..next.len()).for_each(|class| next[class] += next[class - 1]);
            for &code in &used[..parts] {
                let rank = &mut next[class(counts[code as usize])];
                counts[code as usize] = if *rank < self.ranks { *rank } else { ESCAPE.into() };
                *rank += 1;
            }
            for (line, &code) in lines[start..].iter_mut().zip(&self.codes) {
                line.0[lane % TILE] = counts[code as usize] as u8;
            }
            used[..parts].iter().for_each(|&code| counts[code as usize] = 0);
        }
    }
}

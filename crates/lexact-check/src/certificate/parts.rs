//! Counts the parts of every guess in many positions at once, with a bit for each position. Most of a large
//! certificate's time is spent here.

use foldhash::HashMap;
use rayon::prelude::*;

use super::game::{Demand, Game, Position, Secret, TILE};

/// The most positions at once.
pub const BATCH: usize = 512;

/// A set of the positions.
type Bits = [u8; BATCH / 8];
const NONE: Bits = [0; BATCH / 8];

/// The counts of one batch: for each tile of guesses, a row for each position.
pub struct Parts(Vec<Vec<[u16; TILE]>>);

impl Parts {
    pub fn count(game: &Game, positions: &[&Position]) -> Self {
        let (mut having, mut asking) = (vec![NONE; game.weights.len()], HashMap::<Demand, Bits>::default());
        for (at, position) in positions.iter().enumerate() {
            let insert = |bits: &mut Bits| bits[at / 8] |= 1 << (at % 8);
            position.candidates.iter().for_each(|&secret| insert(&mut having[usize::from(secret)]));
            position.demands.iter().for_each(|&demand| insert(asking.entry(demand).or_insert(NONE)));
        }
        let used: Vec<_> = (0..=Secret::MAX).zip(&having).filter(|(_, bits)| **bits != NONE).collect();
        let bits_of: [[u16; 8]; 256] = std::array::from_fn(|byte| std::array::from_fn(|bit| (byte >> bit & 1) as u16));

        let count = |guess: usize| {
            let mut legal = if game.only_candidates() { having[guess] } else { [u8::MAX; BATCH / 8] };
            for (_, bits) in asking.iter().filter(|(demand, _)| !game.meets(guess, **demand)) {
                legal.iter_mut().zip(bits).for_each(|(legal, bits)| *legal &= !bits);
            }
            // For each label, the positions that have a candidate with it.
            let (label, mut seen) = (game.column(guess), vec![NONE; game.labels[guess]]);
            for &(secret, bits) in if legal == NONE { &[] } else { &used[..] } {
                let seen = &mut seen[label(secret)];
                *seen = std::array::from_fn(|byte| seen[byte] | bits[byte]);
            }
            let mut counts = [[0; 8]; BATCH / 8];
            for seen in seen.iter().filter(|&seen| *seen != NONE) {
                for ((counts, seen), legal) in counts.iter_mut().zip(seen).zip(legal) {
                    let ones = bits_of[usize::from(seen & legal)];
                    *counts = std::array::from_fn(|bit| counts[bit] + ones[bit]);
                }
            }
            counts
        };
        let tile = |first: usize| {
            let mut rows = vec![[0; TILE]; positions.len()];
            for guess in first..game.words.len().min(first + TILE) {
                rows.iter_mut().zip(count(guess).as_flattened()).for_each(|(row, &parts)| row[guess % TILE] = parts);
            }
            rows
        };
        Self((0..game.words.len()).into_par_iter().step_by(TILE).map(tile).collect())
    }

    /// Each guess's number of parts in one position, a hit counting as one. It is 0 just for the illegal guesses, and
    /// for the numbers that fill up the last tile.
    pub fn of(&self, position: usize) -> Vec<u16> {
        self.0.iter().map(|rows| rows[position]).collect::<Vec<_>>().into_flattened()
    }
}

//! What the engine is asked, and what it answers.

use crate::guess::scoring::{Legality, Scoring};

/// A position to solve. The engine trusts it: words are distinct and of one length, and there is
/// at least one secret.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub scoring: Scoring,
    /// Letters in a word, from 1 to [`Scoring::max_length`].
    pub length: usize,
    /// Every guess that is legal now, as letter ids below 255, one word after another. A word's
    /// id is its place here. Ties between guesses go to the lower id.
    pub letters: Vec<u8>,
    /// The first `secrets` words are the candidates.
    pub secrets: usize,
    pub legality: Legality,
    /// The guesses left, at least 1.
    pub cap: Option<u32>,
    pub goal: Goal,
}

impl Problem {
    pub fn words(&self) -> usize {
        self.letters.len() / self.length
    }

    /// A number that every code is below.
    pub fn codes(&self) -> u32 {
        self.scoring.hit(self.length) + 1
    }

    pub fn word(&self, id: u32) -> &[u8] {
        &self.letters[id as usize * self.length..][..self.length]
    }
}

/// What is minimised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The total, with every secret found within the cap.
    Average,
    /// The guesses for the unluckiest secret.
    Worst,
    /// The secrets not found within the cap, then the total for the others.
    Losses,
    /// The secrets not found within the cap and nothing else: the quickest way to a sure win.
    Survival,
}

/// A one-step rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// Any candidate, drawn with this seed.
    Random(u64),
    Minimax,
    Entropy,
    Parts,
    Expected,
}

//! What a search is asked.

use super::cost::Costs;
use crate::guess::scoring::{Legality, Scoring};
use std::cmp::Reverse;

/// A position to solve. The search trusts it: words are distinct and of one length, and there is
/// at least one secret.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub scoring: Scoring,
    /// Letters in a word, from 1 to [`Scoring::max_length`].
    pub length: usize,
    /// Every guess that is legal now, as letter ids below 255, one word after another. A word's
    /// id is its place here.
    pub letters: Vec<u8>,
    /// The first `secrets` words are the candidates.
    pub secrets: usize,
    /// A positive weight for each candidate, or none if all count the same. Only [`Goal::Average`]
    /// and [`Goal::Losses`] take weights.
    pub weights: Vec<u64>,
    pub legality: Legality,
    /// The guesses left, at least 1.
    pub cap: Option<u32>,
    pub goal: Goal,
}

impl Problem {
    pub fn words(&self) -> usize {
        self.letters.len() / self.length
    }

    /// The number of letters, if the words are all strings of them.
    pub fn colours_of_every_code(&self) -> Option<usize> {
        let colours = usize::from(*self.letters.iter().max()?) + 1;
        (colours.checked_pow(self.length as u32) == Some(self.words())).then_some(colours)
    }

    /// A number that every code is below.
    pub fn codes(&self) -> u32 {
        self.scoring.hit(self.length) + 1
    }

    pub fn is_weighted(&self) -> bool {
        !self.weights.is_empty()
    }

    #[inline]
    pub fn weight(&self, secret: u32) -> u64 {
        self.weights.get(secret as usize).copied().unwrap_or(1)
    }

    pub fn lightest(&self) -> u64 {
        self.weights.iter().copied().min().unwrap_or(1)
    }

    pub fn total_weight(&self) -> u64 {
        if self.is_weighted() { self.weights.iter().sum() } else { self.secrets as u64 }
    }

    /// The candidates, the heaviest first, and equal ones by id.
    pub fn secrets_by_weight(&self) -> Vec<u32> {
        let mut secrets: Vec<u32> = (0..self.secrets as u32).collect();
        secrets.sort_by_key(|&secret| Reverse(self.weight(secret)));
        secrets
    }

    pub fn measure(&self) -> Measure {
        Measure { goal: self.goal, weighted: self.is_weighted() }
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

impl Goal {
    pub fn allows_losses(self) -> bool {
        matches!(self, Self::Losses | Self::Survival)
    }

    /// Whether the total, and so the weights, count.
    pub fn counts_total(self) -> bool {
        matches!(self, Self::Average | Self::Losses)
    }
}

/// What strategies are compared by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Measure {
    pub goal: Goal,
    /// Whether some secrets count for more than others.
    pub weighted: bool,
}

impl Measure {
    pub fn costs(self) -> Costs {
        match (self.goal.counts_total(), self.weighted) {
            (true, true) => Costs::WEIGHTED,
            (true, false) => Costs::TOTAL,
            (false, _) => Costs::LOST,
        }
    }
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

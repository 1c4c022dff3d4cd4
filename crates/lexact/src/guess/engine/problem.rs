//! What the engine is asked, and what it answers.

use super::{Proof, Scoring};
use crate::limits::Clock;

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

/// How clues restrict later guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Legality {
    Free,
    /// Greens stay in place and revealed letters are used again. For [`Scoring::Colours`] only.
    Hard,
    /// A guess must fit every clue. With a [`Scoring::Table`], every word must be one of its secrets.
    Consistent,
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

/// How to search.
pub(crate) struct Request<'a> {
    /// The opening guess, where it is fixed.
    pub first: Option<u32>,
    /// How many openers to list in [`Outcome::ranking`].
    pub rank: usize,
    /// A positive weight for each secret, or none if all count the same. They are for
    /// [`Goal::Average`] and [`Goal::Losses`] in the exact search.
    pub weights: &'a [u64],
    /// Makes the proof go piece by piece, so that it can be saved or spread over machines.
    pub proof: Option<&'a Proof<'a>>,
    pub threads: usize,
    pub memory: u64,
    pub clock: Clock,
    /// Called a few times a second, from any thread.
    pub progress: Option<&'a (dyn Fn(Bounds) + Sync)>,
}

/// How far a search has come. Both bounds are on the goal's first quantity: the total, the worst
/// case or the secrets lost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub lower: u64,
    pub upper: Option<u64>,
    pub nodes: u64,
}

/// A strategy, as ids. It can be as deep as there are secrets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub guess: u32,
    /// Whether the guess is a candidate here.
    pub hits: bool,
    /// What to do after each other feedback, by rising code. Feedback after which no secret is
    /// found within the cap has no entry.
    pub branches: Vec<(u32, Plan)>,
}

/// One of the best openers.
#[derive(Clone, Debug)]
pub(crate) struct Runner {
    pub plan: Plan,
    /// Whether no strategy with this opener does better.
    pub proven: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub plan: Plan,
    pub proven: bool,
    /// On the goal's first quantity.
    pub lower_bound: u64,
    pub nodes: u64,
    /// Up to [`Request::rank`] openers, best first; the first is `plan`'s. Openers that cannot
    /// meet the cap, or that tell nothing, are left out.
    pub ranking: Vec<Runner>,
    /// Whether no opener outside `ranking` beats one in it.
    pub ranking_proven: bool,
}

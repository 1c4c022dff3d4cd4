//! Which guesses a clue leaves legal.

use super::codes::Scoring;

/// How clues restrict later guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Legality {
    Free,
    /// Greens stay in place and revealed letters are used again. For [`Scoring::Colours`] only.
    Hard,
    /// A guess must fit every clue. With a [`Scoring::Table`], every word must be one of its secrets.
    Consistent,
}

/// Whether `next` may still be guessed after `guess` got the feedback `code`.
pub(crate) fn stays_legal(scoring: &Scoring, legality: Legality, guess: &[u8], code: u32, next: &[u8]) -> bool {
    match legality {
        Legality::Free => true,
        Legality::Hard => Scoring::hard_allows(guess, code, next),
        Legality::Consistent => scoring.score(guess, next) == code,
    }
}

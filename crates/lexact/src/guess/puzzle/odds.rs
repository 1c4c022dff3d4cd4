//! How likely each word is in a game under way.

use std::cmp::Reverse;

use super::Puzzle;
use super::position::Position;

impl Puzzle {
    /// The same puzzle with the game's own weights, if it has the game's own words with other weights.
    pub(crate) fn with_usual_odds(&self) -> Option<Self> {
        let ours = Some(&self.lists).filter(|lists| lists.weights.is_some() && lists.table.is_none())?;
        let usual = Self::builder(self.game).build().ok()?.lists;
        let is_reweighted = usual.text == ours.text && usual.secrets == ours.secrets && usual.weights != ours.weights;
        is_reweighted.then(|| Self { lists: usual, ..self.clone() })
    }
}

impl Position {
    /// The candidates, each with its chance of being the secret. The likeliest come first, and equals in order.
    pub fn likeliest(&self) -> Vec<(&str, f64)> {
        let mut ids = self.candidates.clone();
        ids.sort_by_key(|&id| Reverse(self.puzzle.weight(id)));
        let sum: u64 = ids.iter().map(|&id| self.puzzle.weight(id)).sum();
        ids.into_iter().map(|id| (self.puzzle.word(id), self.puzzle.weight(id) as f64 / sum as f64)).collect()
    }

    /// The legal guesses that fit every clue but are no candidates, since the list of secrets lacks them. If that list
    /// is not the real game's own, any of them may be the secret.
    pub fn other_fits(&self) -> Vec<&str> {
        let is_other = |id: &u32| self.candidates.binary_search(id).is_err() && !self.struck.contains(id);
        let fits = |&id: &u32| self.fits(self.puzzle.letters(id));
        self.puzzle.scored_ids().filter(is_other).filter(fits).map(|id| self.puzzle.word(id)).collect()
    }
}

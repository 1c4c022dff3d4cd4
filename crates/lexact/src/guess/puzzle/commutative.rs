//! Nerdle's commutative answers: a guess also hits each equation that it is a rearrangement of.

use std::collections::HashMap;

use super::Puzzle;
use crate::Error;
use crate::base::{Message, Setting, message};
use crate::guess::games::{Game, Mode, nerdle};
use crate::guess::search::model::Problem;

/// The search keeps a counter for every feedback, and each further sign triples their number.
const MAX_LENGTH: usize = 12;

impl Puzzle {
    /// Whether a rearrangement of the secret wins too. See [`PuzzleBuilder::commutative`](super::PuzzleBuilder::commutative).
    pub fn is_commutative(&self) -> bool {
        self.commutative
    }

    /// Fails if the puzzle has commutative answers, which `feature` does not support.
    pub(crate) fn refuse_commutative(&self, feature: Message) -> Result<(), Error> {
        if self.commutative {
            return Err(Error::input(message!(Setting::Commutative, " does not go with ", feature)));
        }
        Ok(())
    }

    /// Fails if the puzzle has commutative answers, but its game or its other options do not allow them.
    pub(super) fn validate_commutative(&self) -> Result<(), Error> {
        if self.commutative && (self.game != Game::Nerdle || self.length() > MAX_LENGTH) {
            let fault = format!(" is for nerdle, with up to {MAX_LENGTH} signs");
            return Err(Error::input(message!(Setting::Commutative, fault)));
        }
        match self.mode {
            Mode::Free => Ok(()),
            Mode::Hard => self.refuse_commutative(message!(Setting::Hard)),
            Mode::Consistent => self.refuse_commutative(message!(Setting::Consistent)),
        }
    }

    /// The code of the feedback to a guess. Both words are letter ids.
    pub(crate) fn code(&self, guess: &[u8], secret: &[u8]) -> u32 {
        let (code, length) = (self.scoring().score(guess, secret), self.length());
        // Only a guess with no grey can be a rearrangement, and that is quick to test.
        let has_no_grey = || (0..length as u32).all(|place| code / 3u32.pow(place) % 3 > 0);
        let commutes = self.commutative && has_no_grey() && self.normal_form(guess) == self.normal_form(secret);
        if commutes { self.scoring().hit(length) } else { code }
    }

    /// None for a word with a sign that the lists lack.
    fn normal_form(&self, word: &[u8]) -> Option<String> {
        let alphabet = &self.lists.alphabet;
        let text = || word.iter().map(|&letter| alphabet.letter(letter.into())).collect::<String>();
        alphabet.knows(word).then(|| nerdle::normal_form(&text()))
    }

    /// A number for each word of the problem, which two words share if each hits the other.
    pub(crate) fn classes(&self, problem: &Problem) -> Vec<u32> {
        let mut firsts = HashMap::new();
        let class = |id| self.normal_form(problem.word(id)).map_or(id, |form| *firsts.entry(form).or_insert(id));
        (0..problem.words() as u32).map(class).collect()
    }
}

//! A player's habit: words that open every game, whatever the feedback.

use super::Puzzle;
use super::position::Position;
use crate::Error;
use crate::base::{Setting, message};
use crate::words::spelling::shown;

/// The words of a fixed opening, in the puzzle's spelling. There may be none.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Opening<'a> {
    words: Vec<&'a str>,
}

impl<'a> Opening<'a> {
    /// Reads the option that fixes the opening.
    pub fn read(puzzle: &'a Puzzle, text: &str) -> Result<Self, Error> {
        Self::parse(puzzle, text).map_err(|fault| Error::input(message!(Setting::First, format!(": {fault}"))))
    }

    /// Reads one word, or several with commas or spaces between them.
    pub fn parse(puzzle: &'a Puzzle, text: &str) -> Result<Self, String> {
        let mut parts: Vec<_> = text.split(|sign: char| sign == ',' || sign.is_whitespace()).collect();
        parts.retain(|part| !part.is_empty());
        // In a game of the user's own, a guess may have a comma in it.
        if parts.is_empty() || puzzle.contains(text) {
            parts = vec![text];
        }
        let mut words = Vec::new();
        for part in parts {
            let word = puzzle.word(puzzle.listed(part)?);
            if words.contains(&word) {
                return Err(format!("{} comes twice", shown(word)));
            }
            words.push(word);
        }
        if words.len() > 1 && puzzle.commutative {
            return Err("an opening of several words does not go with commutative answers".into());
        }
        match puzzle.cap.filter(|&cap| words.len() > cap as usize) {
            Some(cap) => Err(format!("there are {} words, but the cap is {cap}", words.len())),
            None => Ok(Self { words }),
        }
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// The words with commas between them, if there are any.
    pub fn text(&self) -> Option<String> {
        (!self.words.is_empty()).then(|| self.words.join(","))
    }

    /// The word that the opening plays in this position. It is over once the secret is certain, once the player has
    /// left it, and at a word that the mode forbids or that was struck out.
    pub fn next(&self, position: &Position) -> Option<&'a str> {
        let is_open = position.clues.is_empty() || (position.candidates.len() > 1 && position.solution().is_none());
        let was_followed = position.clues.iter().zip(&self.words).all(|(clue, word)| clue.guess == *word);
        let is_struck = |word: &str| position.struck.iter().any(|&id| position.puzzle.word(id) == word);
        let is_playable = |word: &&str| position.legal(word).is_ok() && !is_struck(word);
        self.words.get(position.clues.len()).copied().filter(|_| is_open && was_followed).filter(is_playable)
    }
}

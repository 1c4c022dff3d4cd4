//! A puzzle with further secrets, for a real game whose secret our list lacked.

use std::sync::Arc;

use super::position::Position;
use super::{Lists, Puzzle, mistyped};
use crate::Error;
use crate::words::spelling::shown;

impl Position {
    /// The start of this game as a review sees it: the secrets include whatever the secret turned out to be, or may
    /// still be, and the words that were struck out are gone.
    pub(crate) fn fair_start(&self) -> Result<Self, Error> {
        self.start_with(&self.puzzle.with_secrets(self.possible_secrets()?)?)
    }

    /// The secret if it was found, and otherwise the candidates. There is one at least.
    pub(super) fn possible_secrets(&self) -> Result<Vec<&str>, Error> {
        let words = self.solution().map_or_else(|| self.candidates().collect(), |secret| vec![secret]);
        if words.is_empty() { Err(Error::impossible(mistyped::explain(self))) } else { Ok(words) }
    }

    pub(super) fn start_with(&self, puzzle: &Puzzle) -> Result<Self, Error> {
        self.struck.iter().try_fold(Self::new(puzzle), |start, &id| start.without(self.puzzle.word(id)))
    }
}

impl Puzzle {
    /// The same puzzle with these typed words among its secrets. Nothing tells how likely they were, so each weighs
    /// as much as the heaviest. A word that no list has is taken only where the real game may know more words.
    pub(crate) fn with_secrets<S: AsRef<str>>(&self, words: impl IntoIterator<Item = S>) -> Result<Self, Error> {
        let mut added = Vec::new();
        for text in words {
            let (text, name) = (text.as_ref(), &self.lists.name);
            let word = self.read_guess(text).map_err(Error::input)?;
            let letters = self.encode(&word);
            match self.id(&word) {
                Some(id) if self.secret_ids().contains(&id) => {}
                Some(id) if !self.scored_ids().contains(&id) => {
                    return Err(Error::input(format!("{} is a guess of {name}, but no secret", shown(text))));
                }
                None if !self.lists.alphabet.knows(&letters) => {
                    let text = shown(text);
                    return Err(Error::input(format!(
                        "{text} is not in {name}, and has a letter that no word there has"
                    )));
                }
                _ => added.push((word, letters)),
            }
        }
        if added.is_empty() {
            return Ok(self.clone());
        }
        added.sort_by(|a, b| a.1.cmp(&b.1));
        added.dedup_by(|a, b| a.1 == b.1);

        let heaviest = self.secret_ids().map(|id| self.weight(id)).max().unwrap_or(1);
        let old = |id| (self.word(id), self.letters(id), self.weight(id));
        let new = added.iter().map(|(word, letters)| (word.as_str(), letters.as_slice(), heaviest));
        let mut secrets: Vec<_> = self.secret_ids().map(old).chain(new).collect();
        secrets.sort_by_cached_key(|&(word, ..)| self.key(word));
        let others = self.other_ids().map(old).filter(|other| added.iter().all(|(word, _)| word != other.0));

        let mut lists = Lists {
            secrets: secrets.len(),
            weights: self.is_weighted().then(|| secrets.iter().map(|&(.., weight)| weight).collect()),
            text: String::new(),
            starts: vec![0],
            letters: Vec::new(),
            ..(*self.lists).clone()
        };
        for (word, letters, _) in secrets.into_iter().chain(others) {
            lists.text.push_str(word);
            lists.starts.push(lists.text.len() as u32);
            lists.letters.extend(letters);
        }
        Ok(Self { lists: Arc::new(lists), ..self.clone() })
    }
}

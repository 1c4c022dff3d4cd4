//! Letters as the small ids that the engine works on.

use std::collections::BTreeSet;

use crate::Error;
use crate::words::{WordList, spelling};

/// Ids stay below 255, and one is kept for the letters that no list has.
const MAX_LETTERS: usize = 254;

/// The letters of a puzzle, in order. A letter's id is its place.
#[derive(Clone, Debug)]
pub(crate) struct Alphabet {
    letters: Vec<String>,
    ascii_ids: [u8; 128],
}

impl Alphabet {
    pub fn of(lists: &[&WordList]) -> Result<Self, Error> {
        let mut letters = BTreeSet::new();
        for list in lists {
            if list.as_text().is_ascii() {
                let mut seen = [false; 256];
                list.as_text().bytes().for_each(|byte| seen[usize::from(byte)] = true);
                letters.extend(
                    (b'!'..128).filter(|&byte| seen[usize::from(byte)]).map(|byte| char::from(byte).to_string()),
                );
            } else {
                let distinct: BTreeSet<_> = list.words().flat_map(spelling::letters).collect();
                letters.extend(distinct.into_iter().map(str::to_owned));
            }
            if letters.len() > MAX_LETTERS {
                let (name, count) = (list.name(), letters.len());
                return Err(Error::input(format!(
                    "{name}: the words use {count} different letters, and the limit is {MAX_LETTERS}"
                )));
            }
        }
        let mut alphabet = Self { letters: letters.into_iter().collect(), ascii_ids: [0; 128] };
        alphabet.ascii_ids = std::array::from_fn(|byte| alphabet.id(char::from(byte as u8).encode_utf8(&mut [0; 4])));
        Ok(alphabet)
    }

    /// Letters that no list has share one id: none of them matches anything, so they score alike.
    fn id(&self, letter: &str) -> u8 {
        self.letters.binary_search_by(|known| known.as_str().cmp(letter)).unwrap_or(self.letters.len()) as u8
    }

    pub fn len(&self) -> usize {
        self.letters.len()
    }

    pub fn letter(&self, id: usize) -> &str {
        &self.letters[id]
    }

    pub fn knows(&self, word: &[u8]) -> bool {
        word.iter().all(|&id| usize::from(id) < self.letters.len())
    }

    pub fn encode_into(&self, word: &str, ids: &mut Vec<u8>) {
        if word.is_ascii() {
            ids.extend(word.bytes().map(|byte| self.ascii_ids[usize::from(byte)]));
        } else {
            ids.extend(spelling::letters(word).map(|letter| self.id(letter)));
        }
    }

    pub fn encode(&self, word: &str) -> Vec<u8> {
        let mut ids = Vec::new();
        self.encode_into(word, &mut ids);
        ids
    }
}

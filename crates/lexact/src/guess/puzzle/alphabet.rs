//! Letters as the small ids that the engine works on.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::Error;
use crate::base::{Setting, message};
use crate::words::WordList;
use crate::words::spelling::Spelling;

/// Ids stay below 255, and one is kept for the letters that no list has.
const MAX_LETTERS: usize = 254;

/// The letters of a puzzle, in order. A letter's id is its place.
#[derive(Clone, Debug)]
pub(crate) struct Alphabet {
    letters: Vec<String>,
    ascii_ids: [u8; 128],
    spelling: Arc<Spelling>,
    /// Whether each sign of an ASCII word is a tile.
    leaves_ascii: bool,
}

impl Alphabet {
    pub fn of(lists: &[&WordList], spelling: &Arc<Spelling>) -> Result<Self, Error> {
        let (mut letters, leaves_ascii) = (BTreeSet::new(), spelling.leaves_ascii());
        for list in lists {
            if leaves_ascii && list.as_text().is_ascii() {
                let mut seen = [false; 256];
                list.as_text().bytes().for_each(|byte| seen[usize::from(byte)] = true);
                letters.extend(
                    (b'!'..128).filter(|&byte| seen[usize::from(byte)]).map(|byte| char::from(byte).to_string()),
                );
            } else {
                let distinct: BTreeSet<_> = list.keys().flat_map(|key| spelling.tiles(key)).collect();
                letters.extend(distinct.into_iter().map(str::to_owned));
            }
            if letters.len() > MAX_LETTERS {
                let (name, count) = (list.name(), letters.len());
                let fault = format!("{name}: the words use {count} different letters, and the limit is {MAX_LETTERS}");
                return Err(Error::input(message!(fault, "; ", Setting::Tiles, " takes syllables apart")));
            }
        }
        let (letters, spelling) = (letters.into_iter().collect(), Arc::clone(spelling));
        let mut alphabet = Self { letters, ascii_ids: [0; 128], spelling, leaves_ascii };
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
        if self.leaves_ascii && word.is_ascii() {
            ids.extend(word.bytes().map(|byte| self.ascii_ids[usize::from(byte)]));
        } else {
            ids.extend(self.spelling.tiles(&self.spelling.key(word)).map(|letter| self.id(letter)));
        }
    }

    pub fn encode(&self, word: &str) -> Vec<u8> {
        let mut ids = Vec::new();
        self.encode_into(word, &mut ids);
        ids
    }
}

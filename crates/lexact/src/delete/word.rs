//! A word of the deletion game: what was typed, reduced to the order of its letters.

use std::fmt;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::Error;

/// A letter's place in its alphabet. Only the order of keys matters to the game.
pub(super) type Key = u32;

/// A row of letters or of whole numbers.
///
/// Two words are equal when they are spelled alike.
#[derive(Clone, Debug)]
pub struct Word {
    keys: Vec<Key>,
    alphabet: Alphabet,
}

/// Maps keys back to text. In the variants with a list, the list is sorted and a key is an index into it.
#[derive(Clone, Debug)]
enum Alphabet {
    /// A key is a code point.
    Chars,
    Graphemes(Arc<[Box<str>]>),
    Numbers(Arc<[i128]>),
}

impl Word {
    /// Reads a word of any alphabet, or one made of the digits 0 to 9 alone.
    ///
    /// Case and surrounding space are ignored. A letter with its accents is one letter, and letters
    /// are ordered by the code points of their lower-case, composed (NFC) form.
    ///
    /// ```
    /// use lexact::delete::Word;
    ///
    /// assert_eq!(Word::from_letters(" Cafe\u{301}")?.to_string(), "café");
    /// assert!(Word::from_letters("xyzé")?.rises());
    /// # Ok::<(), lexact::Error>(())
    /// ```
    pub fn from_letters(text: &str) -> Result<Self, Error> {
        let text = trim(text);
        if text.bytes().all(|b| b.is_ascii_alphabetic()) || text.bytes().all(|b| b.is_ascii_digit()) {
            return Self::new(text.bytes().map(|b| b.to_ascii_lowercase().into()).collect(), Alphabet::Chars);
        }
        // A capital sigma has two lower-case forms, which must not differ in order.
        let folded: String =
            text.chars().flat_map(char::to_lowercase).map(|c| if c == 'ς' { 'σ' } else { c }).nfc().collect();
        let letters = || folded.graphemes(true);
        if let Some((place, stray)) = letters().enumerate().find(|(_, g)| !g.starts_with(char::is_alphabetic)) {
            return Err(Error::input(format!("character {} is {stray:?}, which is not a letter", place + 1)));
        }
        let (keys, alphabet) = rank(&letters().collect::<Vec<_>>());
        Self::new(keys, Alphabet::Graphemes(alphabet.into_iter().map(Box::from).collect()))
    }

    /// Reads whole numbers with spaces or commas between them. They may repeat or be negative.
    ///
    /// ```
    /// use lexact::delete::Word;
    ///
    /// assert_eq!(Word::from_numbers("10, -3 7")?.to_string(), "10 -3 7");
    /// # Ok::<(), lexact::Error>(())
    /// ```
    pub fn from_numbers(text: &str) -> Result<Self, Error> {
        use std::num::IntErrorKind::{NegOverflow, PosOverflow};
        let parse = |entry: &str| {
            entry.parse::<i128>().map_err(|error| {
                let start: String = entry.chars().take(50).collect();
                match error.kind() {
                    PosOverflow | NegOverflow => Error::input(format!("{start:?} has more than 38 digits")),
                    _ => Error::input(format!("{start:?} is not a whole number")),
                }
            })
        };
        let entries = trim(text).split(|c: char| c == ',' || c.is_whitespace()).filter(|entry| !entry.is_empty());
        let (keys, alphabet) = rank(&entries.map(parse).collect::<Result<Vec<_>, _>>()?);
        Self::new(keys, Alphabet::Numbers(alphabet.into()))
    }

    fn new(keys: Vec<Key>, alphabet: Alphabet) -> Result<Self, Error> {
        if keys.is_empty() {
            return Err(Error::input("the word is empty"));
        }
        if Key::try_from(keys.len()).is_err() {
            return Err(Error::limit(format!("the word has more than {} letters", Key::MAX)));
        }
        Ok(Self { keys, alphabet })
    }

    /// How many letters or numbers there are: at least one.
    #[expect(clippy::len_without_is_empty, reason = "a word is never empty")]
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// Whether each letter comes strictly after the one before it, which ends the game.
    pub fn rises(&self) -> bool {
        rises(&self.keys)
    }

    /// The letters or numbers, from the left.
    pub fn letters(&self) -> impl ExactSizeIterator<Item = String> {
        self.keys.iter().map(|&key| self.respelled(vec![key]).to_string())
    }

    pub(super) fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// Another word over the same alphabet.
    pub(super) fn respelled(&self, keys: Vec<Key>) -> Self {
        Self { keys, alphabet: self.alphabet.clone() }
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys = self.keys.iter().map(|&key| key as usize);
        let text: String = match &self.alphabet {
            Alphabet::Chars => self.keys.iter().copied().filter_map(char::from_u32).collect(),
            Alphabet::Graphemes(letters) => keys.map(|key| &*letters[key]).collect(),
            Alphabet::Numbers(numbers) => keys.map(|key| numbers[key].to_string()).collect::<Vec<_>>().join(" "),
        };
        f.pad(&text)
    }
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        self.letters().eq(other.letters())
    }
}

impl Eq for Word {}

pub(super) fn rises(keys: &[Key]) -> bool {
    keys.is_sorted_by(|a, b| a < b)
}

/// `keys` after the move that deletes the one at `place`.
pub(super) fn without<T: Copy>(keys: &[T], place: usize) -> Vec<T> {
    [&keys[..place], &keys[place + 1..]].concat()
}

fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// Returns each item's rank among the distinct items, and the distinct items in sorted order.
fn rank<T: Ord + Copy>(items: &[T]) -> (Vec<Key>, Vec<T>) {
    let mut distinct = items.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    (items.iter().map(|item| distinct.partition_point(|other| other < item) as Key).collect(), distinct)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(text: &str) -> Vec<String> {
        Word::from_letters(text).unwrap().letters().collect()
    }

    #[test]
    fn case_and_composition_do_not_change_a_letter() {
        assert_eq!(spelled("\u{feff} BaD\r"), ["b", "a", "d"]);
        assert_eq!(spelled("E\u{301}té"), ["é", "t", "é"]);
        assert_eq!(Word::from_letters("ΟΔΟΣ"), Word::from_letters("οδος"));
        assert_eq!(spelled("q\u{303}a"), ["q\u{303}", "a"]);
    }

    #[test]
    fn letters_are_ordered_by_code_point() {
        for (text, rises) in [("aB", true), ("Ba", false), ("aA", false), ("ДОМ", false), ("дно", true), ("zé", true)]
        {
            assert_eq!(Word::from_letters(text).unwrap().rises(), rises, "{text}");
        }
    }

    #[test]
    fn numbers_are_ordered_by_value() {
        for (text, rises) in [("9 10", true), ("-2,-1,+0", true), ("7, 07", false), ("2\t1", false)] {
            assert_eq!(Word::from_numbers(text).unwrap().rises(), rises, "{text}");
        }
    }

    #[test]
    fn a_refusal_names_the_cause() {
        let refusal = |word: Result<Word, Error>| word.unwrap_err().to_string();
        assert_eq!(refusal(Word::from_letters(" ")), "the word is empty");
        assert_eq!(refusal(Word::from_letters("it's")), "character 3 is \"'\", which is not a letter");
        assert_eq!(refusal(Word::from_letters("b4d")), "character 2 is \"4\", which is not a letter");
        assert_eq!(refusal(Word::from_numbers(", ,")), "the word is empty");
        assert_eq!(refusal(Word::from_numbers("2 1.5")), "\"1.5\" is not a whole number");
        assert!(refusal(Word::from_numbers(&"9".repeat(40))).ends_with("has more than 38 digits"));
    }
}

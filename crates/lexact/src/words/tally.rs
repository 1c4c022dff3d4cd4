//! What became of each entry of a file.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::json;

/// What became of each entry of a file: it is a word of the list, or is counted under the reason why not.
///
/// It prints as one line, such as `5,102 words of 5 letters; skipped 31,877 of other lengths`. It serialises as
/// `entries`, which is the sum of `words`, `other_lengths`, `other_signs`, `phrases`, `duplicates` and `headings`,
/// with the words' `length` and the number that were `marked`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub(super) words: usize,
    pub(super) length: usize,
    pub(super) other_lengths: usize,
    pub(super) other_signs: Count,
    pub(super) phrases: Count,
    pub(super) duplicates: Count,
    /// Titles, headers and totals.
    pub(super) headings: usize,
    /// Entries that were kept without a mark such as `*`.
    pub(super) marked: Count,
}

/// A number of entries, with the place and the text of the first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Count {
    pub count: usize,
    pub first: Option<(String, String)>,
}

impl Count {
    pub fn add(&mut self, example: impl FnOnce() -> (String, String)) {
        self.count += 1;
        self.first.get_or_insert_with(example);
    }

    fn describe(&self, what: String) -> Option<String> {
        self.first.as_ref().map(|(place, text)| format!("{what} (first: {place}, {text})"))
    }
}

impl Tally {
    /// The number of entries in the file that are not words of the list.
    pub fn skipped(&self) -> usize {
        self.other_lengths + self.other_signs.count + self.phrases.count + self.duplicates.count + self.headings
    }

    /// Whether an entry was skipped or changed for more than its length, its place or being a repeat.
    pub(super) fn has_surprises(&self) -> bool {
        self.other_signs.count + self.phrases.count + self.marked.count > 0
    }
}

/// `12,972`.
pub(super) fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 word`, `2 words`.
pub(super) fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", counted(self.words, "word"), counted(self.length, "letter"))?;
        let skipped = [
            (self.headings > 0).then(|| counted(self.headings, "heading")),
            (self.other_lengths > 0).then(|| format!("{} of other lengths", grouped(self.other_lengths))),
            self.other_signs.describe(format!("{} with other signs", grouped(self.other_signs.count))),
            self.phrases.describe(counted(self.phrases.count, "phrase")),
            self.duplicates.describe(counted(self.duplicates.count, "duplicate")),
        ];
        let skipped: Vec<_> = skipped.into_iter().flatten().collect();
        match &skipped[..] {
            [] => {}
            [only] => write!(f, "; skipped {only}")?,
            [others @ .., last] => write!(f, "; skipped {}, and {last}", others.join(", "))?,
        }
        match self.marked.describe(counted(self.marked.count, "word")) {
            Some(marked) => write!(f, "; dropped the marks of {marked}"),
            None => Ok(()),
        }
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({
            "entries": self.words + self.skipped(),
            "words": self.words,
            "length": self.length,
            "other_lengths": self.other_lengths,
            "other_signs": self.other_signs.count,
            "phrases": self.phrases.count,
            "duplicates": self.duplicates.count,
            "headings": self.headings,
            "marked": self.marked.count,
        })
        .serialize(serializer)
    }
}

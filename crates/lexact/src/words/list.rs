//! A list of words, once it has been read.

use super::layout::{Entry, Found, Log, Request};
use super::spelling::Spelling;
use super::{MAX_WORDS, Tally, sift};
use crate::Error;

/// Distinct words of one length, in lower case and in order.
#[derive(Clone, Debug)]
pub struct WordList {
    name: String,
    /// Each word's [key](super::spelling), followed by a line end.
    keys: String,
    /// The same for the words as they are shown, if any differs from its key.
    pub(super) shown: Option<String>,
    pub(crate) length: usize,
    pub(crate) weights: Option<Vec<u64>>,
    pub(crate) spelling: Spelling,
    pub(crate) log: Option<Log>,
    pub(super) tally: Tally,
    /// How the file was understood, where that was not plain.
    pub(super) remarks: Vec<String>,
    pub(super) notices: Vec<String>,
}

impl WordList {
    /// A list of exactly these words. `name` stands for it in messages.
    pub fn new<S: AsRef<str>>(name: &str, words: impl IntoIterator<Item = S>) -> Result<Self, Error> {
        Self::spelt(name, words, &Spelling::default())
    }

    /// The same in another spelling.
    pub(crate) fn spelt<S: AsRef<str>>(
        name: &str,
        words: impl IntoIterator<Item = S>,
        spelling: &Spelling,
    ) -> Result<Self, Error> {
        let entries = words.into_iter().zip(1..).map(|(word, place)| Entry::new(word.as_ref().to_owned(), place));
        let found = Found { entries: entries.take(MAX_WORDS + 1).collect(), itemised: true, ..Found::default() };
        let request = Request { length: None, weighted: false, key: None, spelling };
        sift::sift(name, found, &request).map_err(|fault| Error::input(fault).about(name))
    }

    /// A list of ASCII words that the library made itself, distinct and in order.
    pub(crate) fn built_in<S: AsRef<str>>(name: String, length: usize, words: impl Iterator<Item = S>) -> Self {
        let mut list = Self::of_keys(name, String::new(), 0, length, Spelling::default());
        words.for_each(|word| list.push(word.as_ref()));
        list
    }

    /// The list of these `count` keys, each followed by a line end.
    pub(super) fn of_keys(name: String, keys: String, count: usize, length: usize, spelling: Spelling) -> Self {
        let tally = Tally { words: count, length, ..Tally::default() };
        let (remarks, notices) = (Vec::new(), Vec::new());
        Self { name, keys, shown: None, length, weights: None, spelling, log: None, tally, remarks, notices }
    }

    pub(crate) fn push(&mut self, key: &str) {
        self.keys.push_str(key);
        self.keys.push('\n');
        self.tally.words += 1;
    }

    /// What the list is called in messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of words.
    pub fn len(&self) -> usize {
        self.tally.words
    }

    /// Whether there are no words.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The words, in order.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.shown.as_ref().map_or(lines(&self.keys, self.length), |shown| lines(shown, 0))
    }

    /// The words' keys, in order.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        lines(&self.keys, self.length)
    }

    /// Each key followed by a line end.
    pub(crate) fn as_text(&self) -> &str {
        &self.keys
    }

    /// Each key with its word as it is shown.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut shown = self.shown.as_ref().map(|shown| lines(shown, 0));
        self.keys().map(move |key| (key, shown.as_mut().and_then(Iterator::next).unwrap_or(key)))
    }

    /// What became of each entry of the file.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// What was skipped, merged or doubtful in reading, and was not asked for: warnings for the user.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The whole account of the reading, as lines for the user. The last is the [`tally`](Self::tally).
    /// There are none if each entry of the file plainly became a word, or is a table's header.
    pub fn report(&self) -> Vec<String> {
        let is_plain = self.notices.is_empty() && self.tally.skipped() == self.tally.headings;
        let tally = (!is_plain).then(|| format!("{}: {}", self.name, self.tally));
        self.remarks.iter().cloned().chain(tally).collect()
    }
}

/// The lines of a text, of which none has fewer than `least` bytes. The line end is rarely far from there.
fn lines(mut rest: &str, least: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = least + rest.as_bytes().get(least..)?.iter().position(|&byte| byte == b'\n')?;
        let line = &rest[..end];
        rest = &rest[end + 1..];
        Some(line)
    })
}

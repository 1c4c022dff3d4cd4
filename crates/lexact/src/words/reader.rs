//! The list reader and its options.

use std::borrow::Cow;

use super::grid::{self, Grid};
use super::layout::{self, Request};
use super::spelling::Spelling;
use super::{Letters, MAX_LETTERS, MAX_WORDS, WordList, sift, text};
use crate::base::{Message, Setting, message};
use crate::{Encoding, Error};

/// Reads a [`WordList`] from plain text, CSV, JSON, a program's source, a Hunspell dictionary or a Fallout screen.
#[derive(Clone, Debug, Default)]
pub struct ListReader {
    length: Option<usize>,
    fold_accents: bool,
    weighted: bool,
    encoding: Encoding,
    letters: Letters,
    key: Option<String>,
}

impl ListReader {
    /// A reader for lists whose words all have one length.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps the words of this length and drops the rest, as for a whole dictionary.
    #[must_use]
    pub fn length(mut self, letters: usize) -> Self {
        self.length = Some(letters);
        self
    }

    /// Reads `é` as `e` and `ł` as `l`, in the list and in the clues of a puzzle made from it.
    /// A language's own [`letters`](Self::letters) keep their accents.
    #[must_use]
    pub fn fold_accents(mut self, fold: bool) -> Self {
        self.fold_accents = fold;
        self
    }

    /// Reads a weight beside each word. A puzzle with such secrets is solved for the weighted average.
    #[must_use]
    pub fn weighted(mut self, weighted: bool) -> Self {
        self.weighted = weighted;
        self
    }

    /// The encoding of a file that is not UTF-8 and has no byte-order mark.
    #[must_use]
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.encoding = encoding;
        self
    }

    /// What a tile is, and which signs count as one letter. All lists of a puzzle must have the same.
    #[must_use]
    pub fn letters(mut self, letters: Letters) -> Self {
        self.letters = letters;
        self
    }

    /// Chooses among a file's several lists: the array, field or section with this name, or the column with this
    /// heading or number. For a table or plain text, `all` takes every word wherever it stands.
    #[must_use]
    pub fn key(mut self, name: &str) -> Self {
        self.key = Some(name.trim().into());
        self
    }

    /// Reads the bytes of a file, which gzip may have compressed. `name` stands for it in messages.
    /// The list may be empty.
    pub fn read(&self, name: &str, bytes: &[u8]) -> Result<WordList, Error> {
        self.read_text(name, &self.decode(name, bytes)?)
    }

    /// The first half of [`read`](Self::read): the text of a file.
    pub fn decode<'a>(&self, name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, Error> {
        let advice =
            message!("name its encoding, such as latin1 or cp1251, with ", Setting::Encoding, ", or save it as UTF-8");
        text::decode_as(bytes, self.encoding, advice).map_err(|fault| Error::input(fault).about(name))
    }

    /// The second half of [`read`](Self::read): the list in a text.
    pub fn read_text(&self, name: &str, text: &str) -> Result<WordList, Error> {
        let spelling = Spelling::new(self.letters.clone(), self.fold_accents);
        let read = || {
            let text = text::tidy(text.into())?;
            if let Some(list) = self.read_clean(name, &text, &spelling) {
                return Ok(list);
            }
            let request =
                Request { length: self.length, weighted: self.weighted, key: self.key.as_deref(), spelling: &spelling };
            sift::sift(name, layout::find(&text, &request)?, &request)
        };
        read().map_err(|fault: Message| Error::input(fault).about(name))
    }

    /// Reads the table of a game.
    pub(crate) fn read_grid(&self, name: &str, bytes: &[u8]) -> Result<Grid, Error> {
        let text = text::tidy(self.decode(name, bytes)?);
        text.and_then(|text| grid::read(&text, self.weighted)).map_err(|fault| Error::input(fault).about(name))
    }

    /// A fast path for a file that is already in our internal form: lower-case words of one length, in
    /// order, each followed by a line end. Most are, and reading them is part of every start.
    fn read_clean(&self, name: &str, text: &str, spelling: &Spelling) -> Option<WordList> {
        let length = text.find('\n').filter(|length| (1..=MAX_LETTERS).contains(length))?;
        let lines = text.as_bytes().chunks(length + 1);
        let is_clean =
            |line: &[u8]| line.get(length) == Some(&b'\n') && line[..length].iter().all(u8::is_ascii_lowercase);
        let is_plain = !self.weighted && self.key.is_none() && spelling.leaves_ascii();
        let fits = is_plain && self.length.is_none_or(|wanted| wanted == length) && lines.len() <= MAX_WORDS;
        let fits = fits && lines.clone().all(is_clean) && lines.clone().is_sorted_by(|a, b| a < b);
        (fits && !layout::may_be_heading(&text[..length]))
            .then(|| WordList::of_keys(name.into(), text.into(), lines.len(), length, spelling.clone()))
    }
}

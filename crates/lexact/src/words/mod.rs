//! Word lists, read from files as people save them.
//!
//! ```
//! use lexact::words::ListReader;
//!
//! let list = ListReader::new().read("pasted", br#"words = ["Slate", "CRANE", "crane"]"#)?;
//! assert_eq!(list.words().collect::<Vec<_>>(), ["crane", "slate"]);
//! assert_eq!(list.notices().len(), 1);
//! # Ok::<(), lexact::Error>(())
//! ```

pub(crate) mod bracketed;
mod loose;
mod screen;
pub(crate) mod spelling;
mod table;
pub(crate) mod text;
pub(crate) mod weights;

use std::borrow::Cow;

pub(crate) use screen::Log;
use spelling::{Spelling, shown};

use crate::Error;

/// The largest file that is read, in bytes.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// The most words in a list.
pub(crate) const MAX_WORDS: usize = 2_000_000;
const MAX_LETTERS: usize = 64;
const FAULTS_SHOWN: usize = 5;

/// Distinct words of one length, in lower case and in order.
#[derive(Clone, Debug)]
pub struct WordList {
    name: String,
    /// Each word, followed by a line end.
    text: String,
    count: usize,
    pub(crate) length: usize,
    pub(crate) weights: Option<Vec<u64>>,
    pub(crate) spelling: Spelling,
    pub(crate) log: Option<Log>,
    notices: Vec<String>,
}

impl WordList {
    /// A list of exactly these words. `name` stands for it in messages.
    pub fn new<S: AsRef<str>>(name: &str, words: impl IntoIterator<Item = S>) -> Result<Self, Error> {
        let entries = words.into_iter().zip(1..).map(|(word, place)| Entry::new(word.as_ref().to_owned(), place));
        let found = Found { entries: entries.take(MAX_WORDS + 1).collect(), itemised: true, ..Found::default() };
        ListReader::new().finish(name, found).map_err(|fault| Error::input(format!("{name}: {fault}")))
    }

    /// A list of ASCII words that the library made itself, distinct and in order.
    pub(crate) fn built_in<S: AsRef<str>>(name: String, length: usize, words: impl Iterator<Item = S>) -> Self {
        let mut list = Self::empty(name, length, Spelling::default());
        words.for_each(|word| list.push(word.as_ref()));
        list
    }

    fn empty(name: String, length: usize, spelling: Spelling) -> Self {
        Self { name, text: String::new(), count: 0, length, weights: None, spelling, log: None, notices: Vec::new() }
    }

    pub(crate) fn push(&mut self, word: &str) {
        self.text.push_str(word);
        self.text.push('\n');
        self.count += 1;
    }

    /// What the list is called in messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of words.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether there are no words.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The words, in order.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let (mut rest, length) = (self.text.as_str(), self.length);
        std::iter::from_fn(move || {
            // A letter takes a byte at least, so the line end is rarely far from here.
            let end = length + rest.as_bytes().get(length..)?.iter().position(|&byte| byte == b'\n')?;
            let word = &rest[..end];
            rest = &rest[end + 1..];
            Some(word)
        })
    }

    /// What was skipped or merged in reading, for the user to see.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// Each word followed by a line end.
    pub(crate) fn as_text(&self) -> &str {
        &self.text
    }
}

/// Reads a [`WordList`] from plain text, CSV, JSON, LeetCode's `words = [...]` or a Fallout screen.
#[derive(Clone, Debug, Default)]
pub struct ListReader {
    length: Option<usize>,
    fold_accents: bool,
    weighted: bool,
}

/// A word as it stands in a file.
struct Entry<'a> {
    word: Cow<'a, str>,
    /// Its line, or its number in an array.
    place: u32,
    /// Zero unless weights are read.
    weight: u64,
}

impl<'a> Entry<'a> {
    fn new(word: impl Into<Cow<'a, str>>, place: u32) -> Self {
        Self { word: word.into(), place, weight: 0 }
    }
}

/// What the reader of one layout found.
#[derive(Default)]
struct Found<'a> {
    entries: Vec<Entry<'a>>,
    /// Whether places count items and not lines.
    itemised: bool,
    weighted: bool,
    log: Option<Log>,
    notices: Vec<String>,
}

impl Found<'_> {
    fn unit(&self) -> &'static str {
        if self.itemised { "item" } else { "line" }
    }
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

    /// Reads `é` as `e`, in the list and in the clues of a puzzle made from it.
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

    /// Reads the bytes of a file. `name` stands for it in messages. The list may be empty.
    pub fn read(&self, name: &str, bytes: &[u8]) -> Result<WordList, Error> {
        let read = || {
            let text = text::decode(bytes)?;
            if let Some(list) = self.read_clean(name, &text) {
                return Ok(list);
            }
            let found = if screen::is_screen(&text) {
                screen::read(&text)?
            } else if let Some(found) = bracketed::read(&text, self.weighted)? {
                found
            } else {
                let lines = text::content(&text)?;
                match table::read(&lines, self.weighted)? {
                    Some(found) => found,
                    None => loose::read(&lines, self.length.is_some()),
                }
            };
            self.finish(name, found)
        };
        read().map_err(|fault| Error::input(format!("{name}: {fault}")))
    }

    /// A file that is already as we keep a list is taken whole: lower-case words of one length, in
    /// order, each followed by a line end. Most are, and reading them is part of every start.
    fn read_clean(&self, name: &str, text: &str) -> Option<WordList> {
        let length = text.find('\n').filter(|length| (1..=MAX_LETTERS).contains(length))?;
        let lines = text.as_bytes().chunks(length + 1);
        let is_clean =
            |line: &[u8]| line.get(length) == Some(&b'\n') && line[..length].iter().all(u8::is_ascii_lowercase);
        let is_plain = !self.weighted && self.length.is_none_or(|wanted| wanted == length) && lines.len() <= MAX_WORDS;
        let fits = is_plain && lines.clone().all(is_clean) && lines.clone().is_sorted_by(|a, b| a < b);
        (fits && !loose::names_words(&text[..length])).then(|| {
            let spelling = Spelling::of([].into_iter(), self.fold_accents);
            WordList { text: text.into(), count: lines.len(), ..WordList::empty(name.into(), length, spelling) }
        })
    }

    fn finish(&self, name: &str, mut found: Found) -> Result<WordList, String> {
        if found.entries.len() > MAX_WORDS {
            return Err(too_many_words());
        }
        if self.weighted && !found.weighted && !found.entries.is_empty() {
            return Err("there are no weights; write a word and a number on each line".into());
        }
        let spelling = Spelling::of(found.entries.iter().map(|entry| &*entry.word), self.fold_accents);
        for entry in &mut found.entries {
            if let Cow::Owned(word) = spelling.normalise(&entry.word) {
                entry.word = word.into();
            }
        }
        let length = match self.length {
            Some(length) => keep_length(&mut found, length)?,
            None => one_length(&found)?,
        };
        if length > MAX_LETTERS {
            return Err(format!("the words have {length} letters, and the limit is {MAX_LETTERS}"));
        }
        merge_repeats(&mut found);

        let mut list = WordList::empty(name.into(), length, spelling);
        found.entries.iter().for_each(|entry| list.push(&entry.word));
        list.weights = found.weighted.then(|| found.entries.iter().map(|entry| entry.weight).collect());
        list.log = found.log;
        list.notices = found.notices.iter().map(|notice| format!("{name}: {notice}")).collect();
        Ok(list)
    }
}

fn too_many_words() -> String {
    format!("there are more than {MAX_WORDS} words, which is the limit")
}

/// The value that occurs most often, and of those the one met first.
fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts: Vec<(usize, usize)> = Vec::new();
    for value in values {
        match counts.iter_mut().find(|(seen, _)| *seen == value) {
            Some((_, count)) => *count += 1,
            None => counts.push((value, 1)),
        }
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(value, _)| value)
}

/// Drops what is not a word of this length.
fn keep_length(found: &mut Found, length: usize) -> Result<usize, String> {
    let any = !found.entries.is_empty();
    found.entries.retain(|entry| spelling::count(&entry.word) == length);
    let unit = found.unit();
    let odd: Vec<_> = found.entries.extract_if(.., |entry| !spelling::is_word(&entry.word)).collect();
    if let Some(first) = odd.first() {
        let example = format!("{} ({unit} {})", shown(&first.word), first.place);
        found.notices.push(format!("skipped {} with other signs than letters, such as {example}", odd.len()));
    }
    if any && found.entries.is_empty() {
        return Err(format!("no word has {length} letters"));
    }
    Ok(length)
}

/// The length of every word, or a message that names the bad ones.
fn one_length(found: &Found) -> Result<usize, String> {
    let length = commonest(found.entries.iter().map(|entry| spelling::count(&entry.word))).unwrap_or(0);
    let is_bad = |entry: &&Entry| !spelling::is_word(&entry.word) || spelling::count(&entry.word) != length;
    let bad: Vec<_> = found.entries.iter().filter(is_bad).collect();
    let describe = |entry: &&Entry| {
        let fault = if spelling::is_word(&entry.word) {
            format!("has {} letters, but most words have {length}", spelling::count(&entry.word))
        } else {
            "is not a word: only letters and digits may be used".into()
        };
        format!("{} {}: {} {fault}", found.unit(), entry.place, shown(&entry.word))
    };
    let mut faults: Vec<_> = bad.iter().take(FAULTS_SHOWN).map(describe).collect();
    if bad.len() > FAULTS_SHOWN {
        faults.push(format!("and {} more; --length picks one length from a dictionary", bad.len() - FAULTS_SHOWN));
    }
    if faults.is_empty() { Ok(length) } else { Err(faults.join("\n  ")) }
}

/// Sorts the words and keeps one of each. A repeat with another weight adds to it, as when
/// a frequency list has both `Crane` and `crane`.
fn merge_repeats(found: &mut Found) {
    if found.entries.is_sorted_by(|a, b| a.word < b.word) {
        return;
    }
    found.entries.sort_unstable_by(|a, b| (&a.word, a.weight, a.place).cmp(&(&b.word, b.weight, b.place)));
    let (before, unit) = (found.entries.len(), found.unit());
    let mut example = None;
    found.entries.dedup_by(|repeat, kept| {
        if repeat.word == kept.word {
            example.get_or_insert_with(|| format!("{} ({unit} {})", shown(&repeat.word), repeat.place));
        }
        repeat.word == kept.word && repeat.weight == kept.weight
    });
    let distinct = found.entries.len();
    found.entries.dedup_by(|repeat, kept| {
        if repeat.word == kept.word {
            kept.weight += repeat.weight;
        }
        repeat.word == kept.word
    });
    if let Some(example) = example {
        let repeats = before - found.entries.len();
        let added = if distinct > found.entries.len() { "; different weights of a word were added" } else { "" };
        let plural = if repeats == 1 { "" } else { "s" };
        found.notices.push(format!("dropped {repeats} duplicate{plural}, such as {example}{added}"));
    }
}

//! Where a text keeps its entries. The layout is told from the content, never from the file's name.
//!
//! A layout hands over every entry that it finds, word or not, and says what else it passed over. Where a file
//! holds several lists, `choice` takes the only plausible one or refuses with their names.

mod choice;
mod data;
mod headings;
mod hunspell;
mod lines;
mod plain;
mod screen;
mod source;
mod table;
mod tokens;
mod value;

use std::borrow::Cow;

pub(super) use headings::may_be_heading;
pub(super) use lines::unmarked;
pub(crate) use screen::Log;
pub(super) use source::{Binding, bindings};
pub(super) use value::Value;

use super::spelling::{Spelling, shown};
use crate::base::Message;

/// What the user asked of a file.
pub(super) struct Request<'a> {
    pub length: Option<usize>,
    pub weighted: bool,
    /// The name of the array or column to read.
    pub key: Option<&'a str>,
    pub spelling: &'a Spelling,
}

impl Request<'_> {
    fn names(&self, name: &str) -> bool {
        self.key.is_some_and(|key| key.to_lowercase() == name.to_lowercase())
    }

    /// The tiles of an entry, if it is a word. It may have marks.
    fn measure(&self, entry: &str) -> Option<usize> {
        self.spelling.measure(unmarked(entry).unwrap_or(entry))
    }

    /// Whether every word is wanted, in whatever column it stands.
    fn wants_all(&self) -> bool {
        self.names("all")
    }
}

/// A word, or what stands in the place of one, as the file has it.
pub(super) struct Entry<'a> {
    pub word: Cow<'a, str>,
    /// Its line, or its number in an array.
    pub place: u32,
    /// Zero unless weights are read.
    pub weight: u64,
}

impl<'a> Entry<'a> {
    pub fn new(word: impl Into<Cow<'a, str>>, place: u32) -> Self {
        Self { word: word.into(), place, weight: 0 }
    }
}

/// What the reader of one layout found.
#[derive(Default)]
pub(super) struct Found<'a> {
    pub entries: Vec<Entry<'a>>,
    /// Whether places count items and not lines.
    pub itemised: bool,
    pub weighted: bool,
    /// The titles, headers and totals that were passed over.
    pub headings: usize,
    pub log: Option<Log>,
    pub notices: Vec<String>,
}

impl Found<'_> {
    pub fn unit(&self) -> &'static str {
        if self.itemised { "item" } else { "line" }
    }

    fn skip_heading(&mut self, line: u32, text: &str) {
        self.headings += 1;
        self.notices.push(format!("{} {line}: skipped the heading {}", self.unit(), shown(text.trim())));
    }
}

/// The entries of a text, by the first layout that it has. The more particular ones come first.
pub(super) fn find<'a>(text: &'a str, request: &Request) -> Result<Found<'a>, Message> {
    if screen::is_screen(text) {
        return Ok(screen::read(text)?);
    }
    if let Some(found) = hunspell::read(text)? {
        return Ok(found);
    }
    if let Some(found) = data::read(text, request)? {
        return Ok(found);
    }
    let lines = lines::content(text)?;
    let mut found = table::read(&lines, request)?.map_or_else(|| plain::read(&lines, request), Ok)?;
    found.notices.extend(second_list(text, &found));
    Ok(found)
}

/// The notice for a comment such as `# allowed guesses` between the entries.
fn second_list(text: &str, found: &Found) -> Option<String> {
    let places = found.entries.first()?.place..found.entries.last()?.place;
    let starts_list = |(line, number): &(&str, u32)| {
        line.starts_with(['#', '/']) && places.contains(number) && choice::names_guesses(line)
    };
    let (line, number) = text.split('\n').zip(1..).find(starts_list)?;
    Some(format!("line {number}: took the words above and below the comment {} as one list", shown(line)))
}

//! The lines of a text that hold something, and the cells and words of a line.

use std::collections::HashSet;

use crate::words::{MAX_WORDS, too_many_words};

/// Layouts are told apart by this many lines.
pub(super) const SAMPLE: usize = 200;

/// A line that holds something, with its number.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: u32,
    pub text: &'a str,
}

/// The line up to a `#` or `//` comment. The fence of a Markdown code block counts as one.
pub(super) fn uncommented(line: &str) -> &str {
    Comments::default().strip(line)
}

/// Finds the comments of a text, line by line.
#[derive(Default)]
struct Comments {
    /// Whether `#12` is a number, as in a list of past games.
    is_numbered: bool,
    /// Whether a quoted cell of a table is open. It may hold any sign, and may go on over several lines.
    in_cell: bool,
}

impl Comments {
    fn of(text: &str) -> Self {
        let sample: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE).collect();
        let is_number = |comment: &str| matches!(comment.as_bytes(), [b'#', b'0'..=b'9', ..]);
        let numbered = sample.iter().filter(|line| is_number(&line[uncommented(line).len()..])).count();
        // As comments, these would leave nothing but dates, or one label over and over.
        let letters = |line: &&str| uncommented(line).replace(|c: char| !c.is_alphabetic(), "");
        let is_bare = || 2 * sample.iter().map(letters).collect::<HashSet<_>>().len() <= sample.len();
        Self { is_numbered: 2 * numbered > sample.len() && is_bare(), in_cell: false }
    }

    fn strip<'a>(&mut self, line: &'a str) -> &'a str {
        let bytes = line.as_bytes();
        for at in 0..bytes.len() {
            let before = at.checked_sub(1).map(|before| bytes[before]);
            match bytes[at..] {
                // The second of a doubled quote opens the cell again.
                [b'"', ..] => self.in_cell = !self.in_cell && before.is_none_or(|sign| b",;\t|\"".contains(&sign)),
                _ if self.in_cell || before.is_some_and(|sign| !sign.is_ascii_whitespace()) => {}
                [b'#', b'0'..=b'9', ..] if self.is_numbered => {}
                [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => return &line[..at],
                _ => {}
            }
        }
        line
    }
}

/// The lines that are more than a comment, a rule or bare separators.
pub(super) fn content(text: &str) -> Result<Vec<Line<'_>>, String> {
    let is_filler = |c: char| c.is_whitespace() || matches!(c, '-' | '=' | '_' | '*' | ',' | ';' | '|' | ':' | '"');
    let mut comments = Comments::of(text);
    let lines = text.split('\n').zip(1..).filter_map(|(line, number)| {
        let (was_in_cell, text) = (comments.in_cell, comments.strip(line));
        (was_in_cell != comments.in_cell || !text.chars().all(is_filler)).then_some(Line { number, text })
    });
    let lines: Vec<_> = lines.take(MAX_WORDS + 1).collect();
    if lines.len() > MAX_WORDS { Err(too_many_words()) } else { Ok(lines) }
}

/// What stands between the separators of a line, without quotes, a bullet or a number. A cell may have spaces in it.
pub(super) fn cells(line: &str) -> impl Iterator<Item = &str> {
    let line = line.trim();
    let is_quoted_whole = line.matches(APOSTROPHES).count() == 2;
    let line = if is_quoted_whole { unquoted(line) } else { line };
    let cells = line.split([',', ';', '|', '\t', '，', '、', '；']).map(|cell| unquoted(unlisted(cell.trim())));
    cells.filter(|cell| !is_filler(cell))
}

/// The words of a line, with spaces as separators too.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    cells(line).flat_map(str::split_whitespace).map(unquoted).filter(|word| !is_filler(word))
}

fn is_filler(text: &str) -> bool {
    matches!(text, "" | "-" | "*" | "•")
}

const APOSTROPHES: [char; 3] = ['\'', '‘', '’'];

/// An apostrophe at one end only is part of the word, as in `'cause`, unless a spreadsheet put it before a number.
fn unquoted(text: &str) -> &str {
    let text = text.trim_matches(['"', '“', '”', '„', '«', '»', '`']).trim();
    let Some(rest) = text.strip_prefix(APOSTROPHES) else { return text };
    match rest.strip_suffix(APOSTROPHES) {
        Some(inside) if !inside.contains(APOSTROPHES) || !inside.contains(' ') => inside.trim(),
        None if !rest.contains(char::is_alphabetic) => rest,
        _ => text,
    }
}

/// The text after a bullet, or after a number such as `12.` or `3)`.
fn unlisted(text: &str) -> &str {
    if let Some(rest) = text.strip_prefix(['-', '*', '•']).filter(|rest| rest.starts_with(char::is_whitespace)) {
        let rest = rest.trim_start();
        return ["[ ] ", "[x] "].iter().find_map(|check_box| rest.strip_prefix(check_box)).unwrap_or(rest);
    }
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after_digits.strip_prefix(['.', ')']).filter(|_| after_digits.len() < text.len());
    rest.filter(|rest| rest.starts_with(|c: char| c.is_whitespace() || c.is_alphabetic())).map_or(text, str::trim_start)
}

/// What word lists put after a word to say that it is new, rare, or missing from another list.
const MARKS: &str = "*#+$%&^~!?=<>†‡§°¹²³";

/// The entry without its marks, or a label such as `(rare)`, if it has some.
pub(in crate::words) fn unmarked(entry: &str) -> Option<&str> {
    let word = entry.strip_suffix(')').and_then(|rest| rest.split_once('(')).map_or(entry, |(word, _)| word.trim_end());
    let word = word.trim_end_matches(|c: char| !c.is_ascii_alphanumeric() && MARKS.contains(c)).trim_start_matches('*');
    (word.len() < entry.len() && word.starts_with(char::is_alphabetic)).then_some(word)
}

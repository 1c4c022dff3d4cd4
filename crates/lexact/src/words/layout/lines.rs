//! The lines of a text that hold something, and the cells and words of a line.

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
    let bytes = line.as_bytes();
    let starts_comment = |at: &usize| {
        matches!(bytes[*at..], [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..])
            && (*at == 0 || bytes[at - 1].is_ascii_whitespace())
    };
    &line[..(0..bytes.len()).find(starts_comment).unwrap_or(bytes.len())]
}

/// The lines that are more than a comment, a rule or bare separators.
pub(super) fn content(text: &str) -> Result<Vec<Line<'_>>, String> {
    let is_filler = |c: char| c.is_whitespace() || matches!(c, '-' | '=' | '_' | '*' | ',' | ';' | '|' | ':' | '"');
    let lines = text.split('\n').zip(1..).map(|(line, number)| Line { number, text: uncommented(line) });
    let lines: Vec<_> = lines.filter(|line| !line.text.chars().all(is_filler)).take(MAX_WORDS + 1).collect();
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
    let text = text.trim_matches(['"', '“', '”', '„', '«', '»']).trim();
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
        return rest.trim_start();
    }
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after_digits.strip_prefix(['.', ')']).filter(|_| after_digits.len() < text.len());
    rest.filter(|rest| rest.starts_with(|c: char| c.is_whitespace() || c.is_alphabetic())).map_or(text, str::trim_start)
}

/// What word lists put after a word to say that it is new, rare, or missing from another list.
const MARKS: [char; 12] = ['*', '#', '+', '$', '%', '&', '^', '~', '!', '†', '‡', '§'];

/// The entry without its marks, if it has some.
pub(in crate::words) fn unmarked(entry: &str) -> Option<&str> {
    let word = entry.trim_end_matches(MARKS).trim_start_matches('*');
    (word.len() < entry.len() && word.starts_with(char::is_alphabetic)).then_some(word)
}

//! The text of a Fallout terminal: columns of memory with words among the junk, and a log in the margin.

use serde::{Deserialize, Serialize};

use super::{Entry, Found};
use crate::words::commonest;
use crate::words::spelling::shown;

/// The characters of memory beside each address.
const ROW: usize = 12;
/// A real screen has about 22 lines.
const MAX_LINES: usize = 1000;

/// What a screen says of the game so far.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Log {
    /// Each guess with its likeness.
    pub clues: Vec<(String, u32)>,
    pub attempts_left: Option<u32>,
}

/// An address such as `0xF950`. Its value is never used, so it may have been misread from a picture, as `OxF95O`.
fn is_address(token: &str) -> bool {
    let signs: Vec<_> = token.chars().take(7).collect();
    let is_digit = |sign: &char| sign.is_ascii_hexdigit() || "OoQØIl|SsZzG".contains(*sign);
    matches!(&signs[..], ['0' | 'O' | 'o' | 'Q' | 'D' | 'Ø', 'x' | 'X' | '×', digits @ ..]
        if digits.len() == 4 && digits.iter().all(is_digit))
}

/// Whether a line that could not be read as memory seems to hold some, whose words must not be lost.
fn is_damaged_memory(line: &str) -> bool {
    let is_row = |token: &str| {
        let count = |is_counted: fn(&char) -> bool| token.chars().filter(is_counted).count();
        token.len() == ROW && count(char::is_ascii_uppercase) >= 2 && count(char::is_ascii_punctuation) >= 3
    };
    let has_address = line.starts_with("0x") || line.split_whitespace().rev().skip(1).any(is_address);
    has_address && line.len() > ROW || line.split_whitespace().any(is_row)
}

fn is_memory(line: &str) -> bool {
    let mut tokens = line.split_whitespace();
    tokens.next().is_some_and(is_address) && tokens.next().is_some_and(|memory| memory.len() >= ROW / 2)
}

pub(super) fn is_screen(text: &str) -> bool {
    text.lines().take(40).filter(|line| is_memory(line)).count() >= 2
}

pub(super) fn read<'a>(text: &str) -> Result<Found<'a>, String> {
    if text.lines().nth(MAX_LINES).is_some() || text.len() > 1000 * MAX_LINES {
        return Err("this looks like a Fallout screen, but is far too long for one".into());
    }
    let mut columns: Vec<Vec<(char, u32)>> = Vec::new();
    let mut margin = Vec::new();
    let mut log = Log::default();
    for (line, number) in text.lines().zip(1..) {
        let mut rest = line.trim();
        let mut column = 0;
        while is_memory(rest) {
            let (memory, after) = split_memory(rest.trim_start_matches(|c: char| !c.is_whitespace()).trim_start());
            if column == columns.len() {
                columns.push(Vec::new());
            }
            columns[column].extend(memory.chars().map(|c| (c, number)));
            (rest, column) = (after.trim_start(), column + 1);
        }
        match rest.strip_prefix('>') {
            Some(entry) => margin.push(entry.trim().to_lowercase()),
            None if column == 0 && is_damaged_memory(rest) => {
                let fault = "looks like memory, but is not an address such as 0xF92C and then a row of signs";
                return Err(format!("line {number}: {} {fault}", shown(rest)));
            }
            None if column == 0 => log.attempts_left = attempts_left(rest).or(log.attempts_left),
            None if rest.is_empty() => {}
            None => return Err(format!("line {number}: {} is neither memory nor part of the log", shown(rest))),
        }
    }

    // Memory runs down one column and on into the next, so words wrap across both.
    let memory = columns.concat();
    let runs = memory.split(|(c, _)| !c.is_alphabetic()).filter(|run| !run.is_empty());
    let entries: Vec<_> =
        runs.map(|run| Entry::new(run.iter().map(|&(c, _)| c).collect::<String>(), run[0].1)).collect();
    let length = commonest(entries.iter().map(|entry| entry.word.chars().count()));

    let mut notices = Vec::new();
    log.clues = clues(&margin, &entries, length.unwrap_or(0), &mut notices);
    Ok(Found { entries, log: Some(log), notices, ..Found::default() })
}

/// Each guess of the log with its likeness. A guess whose answer is not understood gets a notice.
fn clues(margin: &[String], words: &[Entry], length: usize, notices: &mut Vec<String>) -> Vec<(String, u32)> {
    let is_listed = |entry: &str| words.iter().any(|word| word.word.to_lowercase() == entry);
    let mut clues = Vec::new();
    // Each piece is a guess and the answer to it. A score whose guess has scrolled off the top says nothing.
    for piece in margin.chunk_by(|entry, next| !is_listed(next) && likeness(entry, length).is_none()) {
        let is_guess = |entry: &&String| entry.chars().all(char::is_alphabetic) && entry.chars().count() == length;
        let Some(at) = piece.iter().position(|entry| is_guess(&entry)) else { continue };
        let (guess, answer) = (&piece[at], &piece[at + 1..]);
        match answer.last().and_then(|entry| likeness(entry, length)) {
            Some(likeness) => clues.push((guess.clone(), likeness)),
            // With no answer, it is only the word under the cursor.
            None if is_listed(guess) && answer.iter().any(|entry| entry.contains(char::is_alphanumeric)) => {
                notices.push(format!("the log's answer to {} was not understood; give it as a clue", shown(guess)));
            }
            None => {}
        }
    }
    clues
}

/// One row of memory, and the rest of the line. The log may follow with no space before it.
fn split_memory(text: &str) -> (&str, &str) {
    let end = text.find(char::is_whitespace).unwrap_or(text.len());
    match text[..end].char_indices().nth(ROW) {
        Some((at, '>')) if end > at + 1 => text.split_at(at),
        _ => text.split_at(end),
    }
}

/// The score in `2/6 correct.` or `likeness=2`, in whatever language, or that of a win.
fn likeness(entry: &str, length: usize) -> Option<u32> {
    if entry.starts_with("exact match") || entry.starts_with("password accepted") {
        return Some(length as u32);
    }
    let numbers: Vec<u32> =
        entry.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect();
    let is_labelled =
        entry.starts_with(char::is_alphabetic) && (entry.contains(['=', ':']) || entry.starts_with("likeness"));
    match numbers[..] {
        [score] if is_labelled => Some(score),
        [score, of] if entry.contains('/') && (of as usize == length || entry.contains("correct")) => Some(score),
        _ => None,
    }
}

/// The count in `3 ATTEMPT(S) LEFT: ■ ■ ■` or `Attempts Remaining: ■ ■ ■`. Blocks after a colon do in any language.
fn attempts_left(line: &str) -> Option<u32> {
    let line = line.to_lowercase();
    let marks = line.split_once(':').map(|(_, marks)| marks.trim());
    let is_block = |c: &char| !c.is_ascii() && !c.is_alphanumeric() && !c.is_whitespace();
    let blocks = marks.map(|marks| marks.chars().filter(is_block).count() as u32).filter(|&count| count > 0);
    let count = match line.split_once("attempt") {
        Some((before, _)) => before.trim().parse().ok().or_else(|| marks?.parse().ok()).or(blocks),
        None => blocks.filter(|_| marks.is_some_and(|marks| marks.chars().all(|c| c == ' ' || is_block(&c)))),
    };
    count.filter(|&count| count < 100)
}

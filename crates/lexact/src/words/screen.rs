//! The text of a Fallout terminal: columns of memory with words among the junk, and a log in the margin.

use serde::{Deserialize, Serialize};

use super::spelling::shown;
use super::{Entry, Found, commonest};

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

fn is_address(token: &str) -> bool {
    let digits = token.strip_prefix("0x").or_else(|| token.strip_prefix("0X"));
    digits.is_some_and(|digits| digits.len() == 4 && digits.bytes().all(|byte| byte.is_ascii_hexdigit()))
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
            let (memory, after) = split_memory(rest["0x0000".len()..].trim_start());
            if column == columns.len() {
                columns.push(Vec::new());
            }
            columns[column].extend(memory.chars().map(|c| (c, number)));
            (rest, column) = (after.trim_start(), column + 1);
        }
        match rest.strip_prefix('>') {
            Some(entry) => margin.push(entry.trim().to_lowercase()),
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

    let mut guess = None;
    for entry in margin {
        if let Some(likeness) = likeness(&entry) {
            // A score whose guess has scrolled off the top says nothing.
            log.clues.extend(guess.take().map(|guess| (guess, likeness)));
        } else if entry.chars().all(char::is_alphabetic) && Some(entry.chars().count()) == length {
            guess = Some(entry);
        }
    }
    Ok(Found { entries, log: Some(log), ..Found::default() })
}

/// One row of memory, and the rest of the line. The log may follow with no space before it.
fn split_memory(text: &str) -> (&str, &str) {
    let end = text.find(char::is_whitespace).unwrap_or(text.len());
    match text[..end].char_indices().nth(ROW) {
        Some((at, '>')) if end > at + 1 => text.split_at(at),
        _ => text.split_at(end),
    }
}

/// The score in `2/6 correct.` or `likeness=2`.
fn likeness(entry: &str) -> Option<u32> {
    let score = match entry.strip_prefix("likeness") {
        Some(rest) => rest.trim_matches([' ', '=', ':', '.']),
        None => entry.split_once('/').filter(|(_, rest)| rest.contains("correct"))?.0,
    };
    score.trim().parse().ok()
}

/// The count in `3 ATTEMPT(S) LEFT: ■ ■ ■` or `Attempts Remaining: ■ ■ ■`.
fn attempts_left(line: &str) -> Option<u32> {
    let line = line.to_lowercase();
    let (before, after) = line.split_once("attempt")?;
    let marks = after.split_once(':').map(|(_, marks)| marks.trim());
    let blocks = marks.map(|marks| marks.chars().filter(|c| !c.is_ascii()).count() as u32).filter(|&count| count > 0);
    before.trim().parse().ok().or_else(|| marks?.parse().ok()).or(blocks).filter(|&count| count < 100)
}

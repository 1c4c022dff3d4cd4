//! A Hunspell dictionary: the number of words, and then a stem a line, such as `bread/SM`.

use super::lines::SAMPLE;
use super::{Entry, Found};
use crate::words::{MAX_WORDS, too_many_words};

/// The stem of a line and its flags, without the fields on its grammar that may follow.
fn split(line: &str) -> (&str, Option<&str>) {
    let line = line.split('\t').next().unwrap_or_default();
    let is_field = |at: &usize| matches!(line.as_bytes()[at + 1..], [b'a'..=b'z', b'a'..=b'z', b':', ..]);
    let line = &line[..line.match_indices(' ').map(|(at, _)| at).find(is_field).unwrap_or(line.len())];
    // A slash in a word is written `\/`.
    match line.match_indices('/').find(|&(at, _)| at > 0 && !line[..at].ends_with('\\')) {
        Some((at, _)) => (line[..at].trim(), Some(line[at + 1..].split('#').next().unwrap_or_default().trim())),
        None => (line.split(" #").next().unwrap_or_default().trim(), None),
    }
}

/// Reads the text as a Hunspell dictionary, if it is one.
pub(super) fn read(text: &str) -> Result<Option<Found<'_>>, String> {
    if !text.contains('/') {
        return Ok(None);
    }
    // A line that starts with a tab is a comment.
    let has_entry = |(line, _): &(&str, u32)| !line.trim().is_empty() && !line.starts_with(['\t', '#', '/']);
    let mut lines = text.split('\n').zip(1..).filter(has_entry).peekable();
    let is_count = |(line, _): &(&str, u32)| {
        split(line).0.split(' ').all(|number| number.parse::<u32>().is_ok()) && split(line).1.is_none()
    };
    let has_count = lines.next_if(is_count).is_some();

    // With no count, as when a dictionary went through `sort` or `grep`, flags must not look like `and/or` or a date.
    let has_flags = |(line, _): &(&str, u32)| match split(line) {
        (stem, Some(flags)) if stem.contains(char::is_alphabetic) && !stem.contains(['"', ',', ';', '=', '<', ':']) => {
            let looks_like_flags =
                flags.contains(|c: char| c.is_uppercase() || c.is_ascii_digit()) && !stem.contains(' ');
            !flags.contains(' ') && (has_count || looks_like_flags)
        }
        _ => false,
    };
    let sample = || lines.clone().step_by(text.len() / (10 * SAMPLE * SAMPLE) + 1);
    let flagged = sample().filter(has_flags).count();
    if flagged == 0 || (!has_count && 4 * flagged < sample().count()) {
        return Ok(None);
    }

    let entries: Vec<_> = lines.map(|(line, number)| Entry::new(split(line).0, number)).take(MAX_WORDS + 1).collect();
    if entries.len() > MAX_WORDS {
        return Err(too_many_words());
    }
    let notices = vec!["took the stems of a Hunspell dictionary, and not the forms that their flags add".into()];
    Ok(Some(Found { entries, headings: usize::from(has_count), notices, ..Found::default() }))
}

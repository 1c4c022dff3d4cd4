//! Words with line ends, commas, semicolons or spaces between them, perhaps under a title or in sections.

use std::collections::HashSet;

use super::choice::{self, Kind, Offer};
use super::lines::{self, Line, SAMPLE};
use super::{Entry, Found, Request, headings};
use crate::base::{Message, Setting, message};
use crate::words::spelling::shown;
use crate::words::{MAX_WORDS, commonest};

/// What a space means.
#[derive(Clone, Copy, PartialEq)]
enum Spaces {
    /// It makes a phrase, as in a list with one entry a line.
    Join,
    Separate,
    /// A line is a word and then a remark on it, such as its meaning.
    StartRemark,
}

pub(super) fn read<'a>(lines: &[Line<'a>], request: &Request) -> Result<Found<'a>, Message> {
    refuse_code(lines)?;
    let mut found = Found::default();
    let lines = section(lines, request, &mut found)?;
    let lines = headings::skip(&lines, request, &mut found);
    let spaces = spaces(lines, request, &mut found)?;

    let sample = || lines.iter().step_by(lines.len() / SAMPLE + 1);
    let is_column = commonest(sample().map(|line| lines::cells(line.text).take(2).count())) == Some(1);
    // The commas of a sentence, as in a licence above the list, set no words apart.
    let is_sentence =
        |text: &str| text.contains(' ') && lines::cells(text).any(|cell| cell.split_whitespace().nth(2).is_some());

    found.entries.reserve(lines.len());
    for line in lines {
        let (entry, room) = (|word| Entry::new(word, line.number), MAX_WORDS + 1 - found.entries.len());
        match spaces {
            Spaces::Join if is_column && is_sentence(line.text) => found.entries.push(entry(line.text.trim())),
            Spaces::Join => found.entries.extend(lines::cells(line.text).map(entry).take(room)),
            Spaces::Separate => found.entries.extend(lines::words(line.text).map(entry).take(room)),
            Spaces::StartRemark => found.entries.extend(headword(line.text).map(entry)),
        }
    }
    Ok(found)
}

/// Refuses a program or markup in which no list was found. Its keywords would pass for words.
fn refuse_code(lines: &[Line]) -> Result<(), String> {
    let sample = &lines[..lines.len().min(SAMPLE)];
    let is_code = |line: &&Line| {
        let text = line.text.trim();
        let has_sign = ["=", "(\"", "('", "</"].iter().any(|sign| text.contains(sign)) || text.ends_with(['{', '}']);
        let has_sign = has_sign || text.ends_with(");");
        has_sign && text.contains(char::is_alphabetic)
    };
    match sample.iter().find(is_code) {
        Some(line) if 3 * sample.iter().filter(is_code).count() > sample.len() => Err(format!(
            "line {}: {} looks like a program or markup, but there is no array of words in the file",
            line.number,
            shown(line.text.trim())
        )),
        _ => Ok(()),
    }
}

/// The name in a line such as `answers:` or `[answers]`.
fn section_name<'a>(line: &Line<'a>) -> Option<&'a str> {
    let text = line.text.trim();
    let name = text.strip_suffix(':').or_else(|| text.strip_prefix('[')?.strip_suffix(']'))?;
    name.contains(char::is_alphanumeric).then(|| name.trim().trim_matches(['"', '\'']))
}

/// The lines to read of a file that may have several sections. Those named by a letter or a number are one list.
fn section<'a>(lines: &[Line<'a>], request: &Request, found: &mut Found) -> Result<Vec<Line<'a>>, Message> {
    let sections = lines.chunk_by(|_, next| section_name(next).is_none());
    let sections = sections.filter_map(|section| Some((section_name(&section[0])?, &section[1..])));
    let sections: Vec<_> = sections.filter(|(_, body)| !body.is_empty()).collect();
    if sections.len() < 2 {
        return Ok(lines.into());
    }
    let is_index = |name: &str| name.chars().count() == 1 || name.parse::<u32>().is_ok();
    let is_one_list = request.key.is_none() && sections.iter().all(|(name, _)| is_index(name));
    if is_one_list || request.wants_all() {
        let body: Vec<_> = lines.iter().copied().filter(|line| section_name(line).is_none()).collect();
        found.headings += lines.len() - body.len();
        return Ok(body);
    }
    let offer = |(name, body): &(&str, &[Line<'a>])| {
        Offer::new(*name, body.iter().flat_map(|line| lines::words(line.text)).collect())
    };
    let offers: Vec<_> = sections.iter().map(offer).collect();
    let chosen = choice::choose(&offers, Kind::Sections, request, &mut found.notices)?;
    let above = &lines[..lines.iter().position(|line| section_name(line).is_some()).unwrap_or(0)];
    above.iter().take(headings::TOP).for_each(|line| found.skip_heading(line.number, line.text));
    if above.len() > headings::TOP {
        let fault = format!("line {}: there are words above the first section; take every word with ", above[0].number);
        return Err(message!(fault, Setting::Key.with("all")));
    }
    Ok(sections[chosen].1.into())
}

/// The word that starts a line such as `crane: a bird`.
fn headword(line: &str) -> Option<&str> {
    let cell = lines::cells(line).next()?;
    // A phrase that has a remark after it stays a phrase.
    let end = REMARKS.iter().filter_map(|sign| cell.find(sign)).min().or_else(|| cell.find(char::is_whitespace));
    Some(cell[..end.unwrap_or(cell.len())].trim_end())
}

const REMARKS: [&str; 6] = [": ", " - ", " – ", " — ", " (", " ["];

/// What the spaces of these lines mean, or a refusal if that cannot be told.
fn spaces(lines: &[Line], request: &Request, found: &mut Found) -> Result<Spaces, Message> {
    let sample: Vec<_> = lines.iter().step_by(lines.len() / SAMPLE + 1).collect();
    let cells = || sample.iter().flat_map(|line| lines::cells(line.text).take(SAMPLE));
    let has_space = |cell: &&str| cell.contains(char::is_whitespace);
    let words: Vec<_> = sample.iter().flat_map(|line| lines::words(line.text).take(SAMPLE)).collect();
    // The share of these words that have the usual length.
    let evenness = |words: &[&str]| {
        let lengths: Vec<_> = words.iter().map(|word| request.measure(word)).collect();
        let usual = commonest(lengths.iter().flatten().copied());
        lengths.iter().filter(|&&length| length.is_some() && length == usual).count() as f64 / words.len() as f64
    };
    let remarked = sample.iter().filter(|line| {
        let is_remark = |(_, remark): (&str, &str)| !lines::words(remark).all(|word| word.contains('='));
        REMARKS
            .iter()
            .any(|sign| lines::cells(line.text).next().and_then(|cell| cell.split_once(sign)).is_some_and(is_remark))
    });

    if request.wants_all() {
        return Ok(Spaces::Separate);
    }
    if request.names("1") {
        return Ok(Spaces::StartRemark);
    }
    if lines.len() > 1 && 2 * remarked.count() > sample.len() && evenness(&words) < 1.0 {
        let labels: HashSet<_> = sample.iter().map(|line| headword(line.text)).collect();
        if sample.len() >= 6 && 3 * labels.len() <= sample.len() {
            let (number, text) = (sample[0].number, shown(sample[0].text.trim()));
            let fault = "is a field of a record, as most lines are; save the words as JSON, CSV or a plain list";
            return Err(format!("line {number}: {text} {fault}").into());
        }
        found.notices.push("took the word that starts each line, and not the remark after it".into());
        return Ok(Spaces::StartRemark);
    }
    if 2 * cells().filter(has_space).count() < cells().count() {
        // Among words of one length, two on a line have only lost the line end between them.
        let joined = lines
            .iter()
            .filter(|_| request.length.is_none())
            .find(|line| lines::cells(line.text).any(|cell| has_space(&cell)));
        let Some(line) = joined.filter(|line| {
            evenness(&[&words[..], &lines::words(line.text).take(SAMPLE).collect::<Vec<_>>()].concat()) == 1.0
        }) else {
            return Ok(Spaces::Join);
        };
        found.notices.push(format!("line {}: took {} as separate words", line.number, shown(line.text.trim())));
        return Ok(Spaces::Separate);
    }
    if sample.len() < 3 || evenness(&words) >= 0.8 {
        return Ok(Spaces::Separate);
    }

    // Words of many lengths, several to a line: a wrapped dictionary, or words with their meanings.
    let firsts: Vec<_> = sample.iter().filter_map(|line| lines::words(line.text).next()).collect();
    let lower: Vec<_> = words.iter().map(|word| word.to_lowercase()).collect();
    let in_order = |words: &[String]| {
        10 * words.windows(2).filter(|pair| pair[0] <= pair[1]).count() >= 9 * (words.len().max(1) - 1)
    };
    let distinct = lower.iter().collect::<HashSet<_>>().len();
    let is_bare = words.iter().all(|word| !word.ends_with(['.', ':', ')'])) && 20 * distinct >= 19 * words.len();
    let lower_firsts: Vec<_> = firsts.iter().map(|word| word.to_lowercase()).collect();
    let has_headwords = evenness(&firsts) >= 0.8 || (firsts.len() >= 5 && in_order(&lower_firsts));
    if in_order(&lower) || (is_bare && !has_headwords && words.len() >= 3 * sample.len()) {
        return Ok(Spaces::Separate);
    }
    let line = sample.iter().find(|line| line.text.trim().contains(' ')).unwrap_or(&sample[0]);
    let (number, text) = (line.number, shown(line.text.trim()));
    let fault = format!("line {number}: {text} could be a word with a remark after it, or several words; choose with ");
    Err(message!(fault, Setting::Column.with("1"), " or ", Setting::Column.with("all")))
}

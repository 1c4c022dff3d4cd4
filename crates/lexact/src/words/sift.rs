//! From the entries of a file to a list. Each becomes a word, is counted in the tally, or is named in an error.

use std::borrow::Cow;

use super::layout::{Entry, Found, Request, unmarked};
use super::spelling::{Spelling, shown};
use super::tally::{counted, grouped};
use super::{MAX_LETTERS, MAX_WORDS, Tally, Tiles, WordList, commonest, too_many_words};
use crate::base::{Message, Setting, message};

const FAULTS_SHOWN: usize = 5;

/// An entry in our spelling.
struct Word<'a> {
    key: Cow<'a, str>,
    /// As it is shown, if that is not its key.
    shown: Option<Box<str>>,
    /// Its tiles, if it is a word.
    length: Option<u32>,
    place: u32,
    weight: u64,
}

impl<'a> Word<'a> {
    fn new(entry: Entry<'a>, spelling: &Spelling) -> Self {
        let word = changed(spelling.normalise(&entry.word)).map_or(entry.word, Cow::Owned);
        let (key, shown) = match changed(spelling.key(&word)) {
            Some(key) => (key.into(), Some(word.into())),
            None => (word, None),
        };
        let length = spelling.is_word(&key).then(|| spelling.count(&key) as u32);
        Self { key, shown, length, place: entry.place, weight: entry.weight }
    }

    fn text(&self) -> &str {
        self.shown.as_deref().unwrap_or(&self.key)
    }

    fn has_length(&self, length: usize) -> bool {
        self.length.is_some_and(|own| own as usize == length)
    }

    fn is_phrase(&self) -> bool {
        self.key.contains(char::is_whitespace)
    }

    fn example(&self, unit: &str) -> (String, String) {
        (format!("{unit} {}", self.place), shown(self.text()))
    }
}

fn changed(text: Cow<str>) -> Option<String> {
    if let Cow::Owned(text) = text { Some(text) } else { None }
}

pub(super) fn sift(name: &str, mut found: Found, request: &Request) -> Result<WordList, Message> {
    if found.entries.len() > MAX_WORDS {
        return Err(too_many_words().into());
    }
    if request.weighted && !found.weighted && !found.entries.is_empty() {
        return Err("there are no weights; write a word and a number on each line".into());
    }
    let spelling = request.spelling.suited_to(found.entries.iter().map(|entry| &*entry.word));
    let (unit, mut tally) = (found.unit(), Tally { headings: found.headings, ..Tally::default() });
    if !found.itemised {
        drop_marks(&mut found.entries, request, &mut tally);
    }
    let mut words: Vec<_> = found.entries.into_iter().map(|entry| Word::new(entry, &spelling)).collect();

    let length = match request.length {
        Some(length) => {
            let advice = other_tiles(&words, length, &spelling);
            if let Err(fault) = keep_length(&mut words, length, unit, &mut tally) {
                let Some((cause, tiles)) = advice else { return Err(fault.into()) };
                return Err(message!(format!("{fault}: {cause}; see "), Setting::Tiles.with(tiles.name())));
            }
            found.notices.extend(advice.map(|(cause, tiles)| {
                format!("{cause}; more words would have {length} tiles with the tiles set to {}", tiles.name())
            }));
            length
        }
        None => one_length(&words, unit)?,
    };
    if length > MAX_LETTERS {
        return Err(format!("the words have {length} letters, and the limit is {MAX_LETTERS}").into());
    }
    if merge_repeats(&mut words, unit, &mut tally) {
        found.notices.push("different weights of a word were added".into());
    }

    found.notices.extend(stray_digits(&words, unit));

    let keys = words.iter().flat_map(|word| [&*word.key, "\n"]).collect();
    let mut list = WordList::of_keys(name.into(), keys, words.len(), length, spelling);
    if words.iter().any(|word| word.shown.is_some()) {
        list.shown = Some(words.iter().flat_map(|word| [word.text(), "\n"]).collect());
    }
    list.weights = found.weighted.then(|| words.iter().map(|word| word.weight).collect());
    list.log = found.log;
    list.tally = Tally { words: words.len(), length, ..tally };
    list.remarks = found.notices.iter().map(|notice| format!("{name}: {notice}")).collect();
    let warning = warning(&list.tally).map(|warning| format!("{name}: {warning}"));
    list.notices = list.remarks.iter().cloned().chain(warning).collect();
    Ok(list)
}

/// The notice for a few entries such as `100th` among words of letters. Codes may have digits, so they are kept.
fn stray_digits(words: &[Word], unit: &str) -> Option<String> {
    let with_digits = || words.iter().filter(|word| word.key.bytes().any(|byte| byte.is_ascii_digit()));
    let count = with_digits().count();
    let (place, text) = with_digits().min_by_key(|word| word.place).filter(|_| 3 * count < words.len())?.example(unit);
    Some(format!("kept {} with digits (first: {place}, {text})", counted(count, "word")))
}

/// The warnings that are given even where the tally is not shown.
fn warning(tally: &Tally) -> Option<String> {
    if tally.has_surprises() {
        return Some(tally.to_string());
    }
    let (place, text) = tally.duplicates.first.as_ref()?;
    Some(format!("dropped {}, such as {text} ({place})", counted(tally.duplicates.count, "duplicate")))
}

fn drop_marks(entries: &mut [Entry], request: &Request, tally: &mut Tally) {
    for entry in entries {
        let Some(word) = unmarked(&entry.word) else { continue };
        let Some(length) = request.spelling.measure(word) else { continue };
        if request.length.is_none_or(|wanted| wanted == length) {
            tally.marked.add(|| (format!("line {}", entry.place), shown(&entry.word)));
        }
        entry.word = word.to_owned().into();
    }
}

/// Drops what is not a word of this length.
fn keep_length(words: &mut Vec<Word>, length: usize, unit: &str, tally: &mut Tally) -> Result<(), String> {
    let entries = words.len();
    words.retain(|word| {
        match word.length {
            Some(_) if word.has_length(length) => return true,
            Some(_) => tally.other_lengths += 1,
            None if word.is_phrase() => tally.phrases.add(|| word.example(unit)),
            None => tally.other_signs.add(|| word.example(unit)),
        }
        false
    });
    // A few words among much else suggest an unknown format, not a list with some bad entries.
    let litter = tally.other_signs.count + tally.phrases.count;
    let first = tally.other_signs.first.as_ref().or(tally.phrases.first.as_ref());
    match first {
        Some((place, text)) if litter > 3 * (entries - litter) => Err(format!(
            "this is no list of words: {} of its {} entries are not words (first: {place}, {text})",
            grouped(litter),
            grouped(entries)
        )),
        _ if entries > 0 && words.is_empty() => Err(format!("no word has {length} letters")),
        _ => Ok(()),
    }
}

/// Why most words were dropped, if the list's game may count tiles in another way, as many in Korean and Hindi do.
fn other_tiles(words: &[Word], length: usize, spelling: &Spelling) -> Option<(&'static str, Tiles)> {
    const SAMPLE: usize = 2000;
    let sample = || words.iter().step_by(words.len() / SAMPLE + 1);
    let kept = sample().filter(|word| word.has_length(length)).count();
    let ways = [
        (Tiles::Jamo, "a Korean syllable counts as one letter"),
        (Tiles::CodePoints, "a vowel sign or accent counts with its letter"),
    ];
    ways.into_iter().find_map(|(tiles, cause)| {
        let other = spelling.with_tiles(tiles);
        let dropped = sample().filter(|word| !word.has_length(length) && !word.key.is_ascii());
        let gained = dropped.filter(|word| other.measure(word.text()) == Some(length)).count();
        (gained > kept).then_some((cause, tiles))
    })
}

/// The length of every word, or a message that names the bad ones.
fn one_length(words: &[Word], unit: &str) -> Result<usize, Message> {
    let length = commonest(words.iter().filter_map(|word| Some(word.length? as usize))).unwrap_or(0);
    let bad: Vec<_> = words.iter().filter(|word| !word.has_length(length)).collect();
    let describe = |word: &&Word| {
        let fault = match word.length {
            Some(own) => format!("has {own} letters, but most words have {length}"),
            None if word.is_phrase() => "is not a word, but a phrase".into(),
            None => "is not a word: only letters and digits may be used, or an equation with two sides".into(),
        };
        format!("{unit} {}: {} {fault}", word.place, shown(word.text()))
    };
    let mut faults: Vec<_> = bad.iter().take(FAULTS_SHOWN).map(describe).collect();
    if faults.is_empty() {
        return Ok(length);
    }
    if bad.len() > FAULTS_SHOWN {
        faults.push(format!("and {} more", grouped(bad.len() - FAULTS_SHOWN)));
    }
    let faults = faults.join("\n  ");
    if bad.iter().all(|word| word.length.is_none() && !word.is_phrase()) && bad.len() <= FAULTS_SHOWN {
        return Err(faults.into());
    }
    let (dictionary, letters) = (" picks one length from a dictionary, and ", " names letters of two signs");
    Err(message!(faults, "\n  ", Setting::Length, dictionary, Setting::Letters, letters))
}

/// Sorts the words and keeps one of each. A repeat with another weight adds to it, as when a frequency
/// list has both `Crane` and `crane`. Returns whether any did.
fn merge_repeats(words: &mut Vec<Word>, unit: &str, tally: &mut Tally) -> bool {
    if words.is_sorted_by(|a, b| a.key < b.key) {
        return false;
    }
    words.sort_unstable_by(|a, b| (&a.key, a.weight, a.text(), a.place).cmp(&(&b.key, b.weight, b.text(), b.place)));
    let repeats = words.windows(2).filter(|pair| pair[0].key == pair[1].key).map(|pair| &pair[1]);
    tally.duplicates.count = repeats.clone().count();
    tally.duplicates.first = repeats.min_by_key(|word| word.place).map(|word| word.example(unit));

    words.dedup_by(|repeat, kept| (&repeat.key, repeat.weight, &repeat.shown) == (&kept.key, kept.weight, &kept.shown));
    let mut is_added = false;
    words.dedup_by(|repeat, kept| {
        if repeat.key == kept.key {
            kept.weight += repeat.weight;
            is_added |= repeat.weight > 0;
        }
        repeat.key == kept.key
    });
    is_added
}

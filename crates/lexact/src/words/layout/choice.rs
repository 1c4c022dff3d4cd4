//! Which of a file's arrays, columns or sections holds the words.
//!
//! The user's key decides. Without it, a list is taken only if no other could be meant, and a notice names
//! those that had words too.

use std::collections::HashSet;

use super::Request;
use super::headings::names_words;
use crate::base::{Message, Setting, message};
use crate::words::commonest;
use crate::words::spelling::shown;
use crate::words::tally::counted;

const NAMES_SHOWN: usize = 6;

/// One list of a file.
pub(super) struct Offer<'a> {
    pub name: String,
    /// Another name for it, such as a column's number.
    pub alias: Option<String>,
    pub cells: Vec<&'a str>,
    /// Whether the file may hold it for another purpose, as it does the keys of any object.
    pub is_weak: bool,
}

impl<'a> Offer<'a> {
    pub fn new(name: impl Into<String>, cells: Vec<&'a str>) -> Self {
        Self { name: name.into(), alias: None, cells, is_weak: false }
    }

    /// The last part of a name such as `en.answers`.
    fn short_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    fn is_named_for_words(&self) -> bool {
        let name = self.short_name().to_lowercase().replace(['_', ' ', '-'], "");
        names_words(&name) || name.ends_with("words") || name.ends_with("wordlist")
    }
}

/// What the lists of a file are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Arrays,
    Sections,
    Columns,
}

impl Kind {
    fn plural(self) -> &'static str {
        match self {
            Self::Arrays => "arrays",
            Self::Sections => "sections",
            Self::Columns => "columns",
        }
    }
}

/// How well one of the file's lists matches what was asked for.
struct Profile {
    /// The length that was asked for, or else the usual one.
    length: usize,
    /// The different words of that length, and of any.
    fitting: usize,
    words: usize,
    /// Whether nearly all its entries have that length.
    is_even: bool,
    /// Whether it is a list of words at all, as opposed to sentences, the keys of a keyboard or `noun` over and over.
    is_list: bool,
}

impl Profile {
    fn of(offer: &Offer, request: &Request) -> Self {
        let distinct: HashSet<_> = offer.cells.iter().collect();
        let mut lengths: Vec<_> = distinct.iter().filter_map(|cell| request.measure(cell)).collect();
        lengths.sort_unstable();
        let length = request.length.or_else(|| commonest(lengths.iter().rev().copied())).unwrap_or(0);
        let fitting = lengths.iter().filter(|&&own| own == length).count();
        let is_varied = 2 * distinct.len() > offer.cells.len();
        Self {
            length,
            fitting,
            words: lengths.len(),
            is_even: 5 * fitting >= 4 * distinct.len(),
            is_list: fitting > 0
                && 2 * lengths.len() > distinct.len()
                && is_varied
                && (length > 1 || request.length.is_some()),
        }
    }

    /// Whether the two could be the answers and the guesses of one game.
    fn is_twin_of(&self, best: &Self) -> bool {
        self.is_even && self.length == best.length
    }

    /// Whether it is large enough beside the best to be what the user means.
    fn competes_with(&self, best: &Self, request: &Request) -> bool {
        if request.length.is_none() && !self.is_even && best.is_even {
            // This one can be read only if the user gives a length.
            return self.words > 2 * best.words;
        }
        10 * self.fitting > best.fitting && (self.fitting > 1 || !best.is_even)
    }
}

/// The place of the offer to read, of which there is at least one.
pub(super) fn choose(
    offers: &[Offer],
    kind: Kind,
    request: &Request,
    notices: &mut Vec<String>,
) -> Result<usize, Message> {
    let all: Vec<_> = (0..offers.len()).collect();
    if let Some(key) = request.key {
        let with = |has_name: &dyn Fn(&Offer) -> bool| -> Vec<usize> {
            all.iter().copied().filter(|&at| has_name(&offers[at])).collect()
        };
        let matches = [
            with(&|offer| offer.name == key),
            with(&|offer| request.names(&offer.name) || request.names(offer.short_name())),
            with(&|offer| offer.alias.as_ref().is_some_and(|alias| request.names(alias))),
        ];
        return match matches.iter().find(|places| !places.is_empty()).map(Vec::as_slice) {
            Some(&[chosen]) => Ok(chosen),
            Some(several) => Err(ambiguous(offers, several, kind)),
            // A key may be meant for another of the puzzle's files.
            None if offers.len() == 1 && offers[0].name.is_empty() => Ok(0),
            None => Err(format!(
                "none of the {} is called {}; there are {}",
                kind.plural(),
                shown(key),
                describe(offers, &all)
            )
            .into()),
        };
    }
    if offers.len() == 1 {
        return Ok(0);
    }

    let profiles: Vec<_> = offers.iter().map(|offer| Profile::of(offer, request)).collect();
    let is_named = |at: usize| offers[at].is_named_for_words() && profiles[at].words > 0;
    let lists: Vec<_> = all.iter().copied().filter(|&at| profiles[at].is_list || is_named(at)).collect();
    let merit = |&at: &usize| {
        let Profile { fitting, is_even, .. } = profiles[at];
        let is_named = is_named(at) && fitting > 0;
        // A few keys are more likely a program's settings.
        let is_likely = !offers[at].is_weak || fitting >= 3;
        (is_named, is_likely, is_even || request.length.is_some(), fitting, std::cmp::Reverse(at))
    };
    let Some(best) = lists.iter().copied().max_by_key(merit) else {
        // No list fits. One that would be read all the same, such as a label over and over, must be asked for.
        let readable: Vec<_> = all.iter().copied().filter(|&at| profiles[at].words > 0).collect();
        if readable.len() > 1 && readable.iter().any(|&at| profiles[at].fitting > 0) {
            return Err(ambiguous(offers, &readable, kind));
        }
        // The longest gives the most useful message.
        let size = |&at: &usize| (profiles[at].words, offers[at].cells.len());
        return Ok(all.iter().copied().rev().max_by_key(size).unwrap_or(0));
    };

    let is_other = |&at: &usize| {
        let is_slight = offers[at].is_weak && profiles[at].fitting < profiles[best].fitting.max(3);
        at != best && profiles[at].fitting > 0 && offers[at].cells != offers[best].cells && !is_slight
    };
    let others: Vec<_> = lists.iter().copied().filter(is_other).collect();
    let is_rival = |&at: &usize| {
        let (own, best_profile) = (&profiles[at], &profiles[best]);
        let is_larger = own.fitting > 2 * best_profile.fitting;
        match is_named(best) && !is_named(at) {
            // Beside a column of words there are often others, such as their stems. That does not apply to arrays.
            true if kind == Kind::Columns => own.is_twin_of(best_profile) && names_guesses(&offers[at].name),
            true => own.is_twin_of(best_profile) || is_larger,
            false => own.is_twin_of(best_profile) || own.competes_with(best_profile, request),
        }
    };
    let mut rivals: Vec<_> = others.iter().copied().filter(is_rival).collect();
    if !rivals.is_empty() {
        rivals.push(best);
        rivals.sort_unstable();
        return Err(ambiguous(offers, &rivals, kind));
    }
    let unread: Vec<_> = others.into_iter().filter(|&at| !is_named(best) || profiles[at].is_even).collect();
    if !unread.is_empty() {
        let (read, unread) = (describe(offers, &[best]), describe(offers, &unread));
        notices.push(format!("read {read}, and not {unread}"));
    }
    Ok(best)
}

pub(super) fn names_guesses(name: &str) -> bool {
    ["allowed", "valid", "accepted", "guess", "extra"].iter().any(|part| name.to_lowercase().contains(part))
}

fn ambiguous(offers: &[Offer], places: &[usize], kind: Kind) -> Message {
    let setting = if kind == Kind::Columns { Setting::Column } else { Setting::Key };
    let readings = describe(offers, places);
    let fault =
        message!(format!("several {} could hold the words: {readings}; choose one with ", kind.plural()), setting);
    if kind == Kind::Arrays { fault } else { message!(fault, ", or take every word with ", setting.with("all")) }
}

/// `'answers' (3 items, such as 'bread') and 'allowed' (...)`.
fn describe(offers: &[Offer], places: &[usize]) -> String {
    let one = |&at: &usize| {
        let Offer { name, cells, .. } = &offers[at];
        let example = cells.first().map_or(String::new(), |cell| format!(", such as {}", shown(cell)));
        let name = if name.is_empty() { "the array".into() } else { shown(name) };
        format!("{name} ({}{example})", counted(cells.len(), "item"))
    };
    let mut parts: Vec<_> = places.iter().take(NAMES_SHOWN).map(one).collect();
    if places.len() > NAMES_SHOWN {
        parts.push(format!("{} more", places.len() - NAMES_SHOWN));
    }
    match parts.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => parts.concat(),
    }
}

//! The daily Wordle: Wordle's rules, with every word of the dictionary a possible secret, weighted by how likely
//! the editor is to choose it. `scripts/daily_prior.py` makes the dictionary, and docs/daily.md explains the model.
//!
//! Weights are worked out with the four basic operations alone, so every platform gets the same integers.

use std::collections::HashSet;

use super::options::Objective;
use super::{OwnLists, Rules, Words, wordle};
use crate::Error;
use crate::base::{Setting, message};
use crate::words::WordList;

pub(super) const RULES: Rules =
    Rules { name: "daily", objective: Objective::Losses, words: Words::Daily, ..wordle::RULES };

pub(crate) const DICTIONARY: &str = include_str!("../../../data/daily.txt");
const LENGTH: usize = 5;
/// The dictionary gives odds in millionths.
const UNIT: f64 = 1e6;
/// The weight of the likeliest word. No word weighs less than 1.
const HEAVIEST: f64 = 10_000.0;
/// Since February 2026, about one day in nine repeats an earlier answer.
const REPEATS_PER_NEW_ANSWER: f64 = 1.0 / 8.0;
/// In a list of the user's own, a past answer is this many times less likely than it was.
const DISCOUNT: u64 = 20;
/// Weighted totals must fit 64 bits.
const MAX_SUM: u64 = 1 << 40;

/// The secrets of a dictionary with their weights, given the past answers, and its other guesses.
pub(crate) fn lists(dictionary: &str, length: Option<u32>, past: Option<&WordList>) -> Result<OwnLists, Error> {
    if let Some(length) = length.filter(|&length| length as usize != LENGTH) {
        let hint = message!("try wordle, or use ", Setting::Words);
        return Err(Error::input(message!(format!("daily has words of {LENGTH} letters, not {length}; "), hint)));
    }
    let (secrets, guesses): (Vec<_>, Vec<_>) = entries(dictionary)?.into_iter().partition(|&(_, odds)| odds > 0.0);
    let past: HashSet<_> = past.into_iter().flat_map(WordList::words).collect();
    let words: Vec<_> = secrets.iter().map(|&(word, odds)| (odds, past.contains(word))).collect();

    let list = |name, entries: &[(&str, f64)]| WordList::built_in(name, LENGTH, entries.iter().map(|entry| entry.0));
    let mut secrets = list("the daily dictionary".into(), &secrets);
    secrets.weights = Some(weights(&words));
    Ok((secrets, Some(list("the daily dictionary's guesses".into(), &guesses))))
}

/// The words in order, each with the odds that it has been the answer.
fn entries(dictionary: &str) -> Result<Vec<(&str, f64)>, Error> {
    let mut entries = Vec::new();
    for line in dictionary.lines().filter(|line| !line.starts_with('#')) {
        let mut parts = line.split(' ');
        let is_word = |word: &str| word.len() == LENGTH && word.bytes().all(|byte| byte.is_ascii_lowercase());
        let odds = parts.next().and_then(|odds| odds.parse::<u32>().ok()).filter(|_| parts.clone().all(is_word));
        let odds = odds.ok_or_else(|| Error::input("the daily dictionary is damaged"))?;
        entries.extend(parts.map(|word| (word, f64::from(odds) / UNIT)));
    }
    entries.sort_unstable_by_key(|&(word, _)| word);
    entries.dedup_by_key(|&mut (word, _)| word);
    Ok(entries)
}

/// Today's weights, from each word's odds and whether it is known to be a past answer.
///
/// The editor picks an unused word in proportion to its odds. A word that is not known as a past answer may still
/// have come on one of the days that the user's list lacks, and that is likelier the higher its odds are.
fn weights(words: &[(f64, bool)]) -> Vec<u64> {
    let days: f64 = words.iter().map(|&(odds, _)| odds / (1.0 + odds)).sum();
    let known_days = words.iter().filter(|&&(_, is_past)| is_past).count() as f64;
    let unknown_share = (1.0 - known_days / days).max(0.0);
    let new = |odds: f64| odds / (1.0 + unknown_share * odds);

    let all_new: f64 = words.iter().filter(|&&(_, is_past)| !is_past).map(|&(odds, _)| new(odds)).sum();
    let repeat = (REPEATS_PER_NEW_ANSWER * all_new / days.max(known_days)).max(f64::MIN_POSITIVE);
    let chances: Vec<f64> = words.iter().map(|&(odds, is_past)| if is_past { repeat } else { new(odds) }).collect();
    let highest = chances.iter().copied().fold(0.0, f64::max);
    chances.iter().map(|chance| ((chance / highest * HEAVIEST).round() as u64).max(1)).collect()
}

/// Any other list of secrets, with its past answers made unlikely.
pub(crate) fn discounted(mut secrets: WordList, past: &WordList) -> WordList {
    let past: HashSet<_> = past.keys().collect();
    let is_past: Vec<bool> = secrets.keys().map(|word| past.contains(word)).collect();
    let old = secrets.weights.clone().unwrap_or_else(|| vec![1; secrets.len()]);
    // Raising the others is exact. Where there is no room for that, the past answers are rounded down.
    let scale = if old.iter().sum::<u64>() <= MAX_SUM / DISCOUNT { DISCOUNT } else { 1 };
    let weight = |(old, &is_past): (&u64, &bool)| if is_past { (old * scale / DISCOUNT).max(1) } else { old * scale };
    secrets.weights = Some(old.iter().zip(&is_past).map(weight).collect());
    secrets
}

/// A list's name says how many past answers were recognised, so that a misread file shows.
pub(crate) fn name_with_past(secrets: &WordList, past: &WordList) -> String {
    let (name, past): (_, HashSet<_>) = (secrets.name(), past.keys().collect());
    match secrets.keys().filter(|word| past.contains(word)).count() {
        0 => name.into(),
        1 => format!("{name} with 1 past answer"),
        count => format!("{name} with {count} past answers"),
    }
}

//! An order of guesses in which each is like the one before.

use std::cmp::Reverse;

use crate::guess::scoring::Scoring;
use crate::guess::search::runtime::SearchContext;

/// Sorts guesses by the letters that they have, those that tell most about `secrets` counting most.
///
/// Guesses with the same telling letters have nearly the same large parts, so the parts of one bound those of the
/// next. The first `kept` guesses stay where they are: they are the likeliest, and set the limit for the others.
pub(crate) fn group_by_letters<T>(
    context: &SearchContext,
    secrets: impl ExactSizeIterator<Item = u32>,
    guesses: &mut [T],
    kept: usize,
    id: impl Fn(&T) -> u32,
) {
    let (problem, switches) = (context.problem, context.switches);
    let kept = if switches.stress { kept.min(1) } else { kept };
    if !switches.grouping || problem.scoring != Scoring::Colours || guesses.len() <= 2 * kept {
        return;
    }
    let (mut size, mut holders) = (0, [0; 256]);
    for (word, weight) in secrets.map(|secret| (problem.word(secret), problem.weight(secret))) {
        size += weight;
        for (place, letter) in word.iter().enumerate() {
            holders[usize::from(*letter)] += u64::from(!word[..place].contains(letter)) * weight;
        }
    }
    let mut letters: Vec<usize> = (0..256).filter(|&letter| holders[letter] > 0).collect();
    letters.sort_by_key(|&letter| Reverse(holders[letter].min(size - holders[letter] / 2)));
    let mut bits = [0; 256];
    letters.iter().zip((0..u64::BITS).rev()).for_each(|(&letter, bit)| bits[letter] = 1u64 << bit);
    let set = |guess: &T| problem.word(id(guess)).iter().fold(0, |set, &letter| set | bits[usize::from(letter)]);
    guesses[kept..].sort_by_cached_key(|guess| Reverse(set(guess)));
}

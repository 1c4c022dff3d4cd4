//! Finds a cross of a given weight, by branch and bound. The manual defines a cross, and proves that one at par wins.
//!
//! A cross is built from the outside in. A heavy letter conflicts with all later heavy ones and weighs two. A light
//! letter conflicts with no later letter and weighs one. Drawn as points, such letters lie on an X, and the outermost is
//! at a corner of the rest: top left or bottom right if it is heavy, and at another if it is light.
//!
//! A light letter that does not conflict with every earlier heavy one is a stray. It needs a later light letter that
//! does, as its guard.
//!
//! Only a cross that is found decides anything. One that is missed costs time, never the answer.

use std::collections::HashMap;

use crate::base::mix;
use crate::delete::shortcuts::Survey;
use crate::delete::word::Key;

/// By default, the search for a cross gives up after this many steps for each letter of the word.
const STEPS_A_LETTER: u64 = 32;

#[derive(Default)]
pub(super) struct Crosses {
    /// The chains of the inner letters, and those of all letters.
    surveys: [Survey; 2],
    /// By a hash of the letters and the unguarded strays, the least weight for which no cross was found.
    lacks: HashMap<u64, usize>,
    steps_left: u64,
    /// All steps since [`take_steps`](Self::take_steps).
    steps: u64,
    allows_strays: bool,
    costly: Vec<Key>,
}

/// A letter that conflicts with no light letter so far.
#[derive(Clone, Copy)]
struct Letter {
    key: Key,
    /// Whether it conflicts with every heavy letter so far. If not, it can only be a stray.
    is_inner: bool,
    /// Whether its chains are long enough for the wanted weight.
    may_be_heavy: bool,
    may_be_light: bool,
}

impl Crosses {
    /// Whether a cross of at least this weight is found in the permutation.
    pub(super) fn find(&mut self, pattern: &[Key], weight: usize, allows_strays: bool) -> bool {
        self.find_within(pattern, weight, allows_strays, STEPS_A_LETTER * pattern.len() as u64)
    }

    /// The same, but it gives up after this many steps.
    pub(super) fn find_within(&mut self, pattern: &[Key], weight: usize, allows_strays: bool, steps: u64) -> bool {
        let letter = |&key| Letter { key, is_inner: true, may_be_heavy: true, may_be_light: true };
        self.costly.clear();
        // A cross without strays is quicker to find, and has no guards for Four to attack.
        [false, true].into_iter().filter(|&strays| allows_strays || !strays).any(|strays| {
            self.lacks.clear();
            (self.steps_left, self.allows_strays) = (steps, strays);
            self.holds(pattern.iter().map(letter).collect(), 0, weight)
        })
    }

    /// Whether deleting this letter takes 2 off the cross that was last found: it is heavy, or a guard. Any other
    /// deletion takes 1 at most.
    pub(super) fn is_costly(&self, key: Key) -> bool {
        self.costly.contains(&key)
    }

    /// The work that was done since the last call.
    pub(super) fn take_steps(&mut self) -> u64 {
        std::mem::take(&mut self.steps)
    }

    /// Whether `letters` can add `weight` to the cross, and guard its `strays` too.
    fn holds(&mut self, mut letters: Vec<Letter>, mut strays: usize, weight: usize) -> bool {
        if (strays, weight) == (0, 0) {
            return true;
        }
        let inner: Vec<Key> = letters.iter().filter(|letter| letter.is_inner).map(|letter| letter.key).collect();
        let shape = self.surveys[0].take_distinct(&inner);
        if strays == 0 && shape.cross >= weight {
            self.costly.extend(self.surveys[0].falls.one_longest().into_iter().map(|place| inner[place]));
            return true;
        }
        // Guards are inner letters, so they limit the strays that are still to come.
        if self.steps_left == 0 || shape.rise < strays || 2 * (shape.fall + shape.rise) <= weight + strays {
            return false;
        }
        (self.steps_left, self.steps) = (self.steps_left - 1, self.steps + 1);
        let before = letters.len();
        if !self.keep_useful(&mut letters, shape.fall, shape.rise, weight) {
            return false;
        }
        let mut costly = Vec::new();
        let weight = weight.saturating_sub(peel_corners(&mut letters, &mut strays, &mut costly));
        let found = if letters.len() < before {
            self.holds(letters, strays, weight)
        } else {
            self.branch(&letters, strays, weight)
        };
        if found {
            self.costly.extend(costly);
        }
        found
    }

    /// Drops the letters whose chains are too short for `weight`, and fails if all are. `fall` and `rise` are the
    /// longest chains of the inner letters, which were the last to be surveyed.
    fn keep_useful(&mut self, letters: &mut Vec<Letter>, fall: usize, mut rise: usize, weight: usize) -> bool {
        let has_outer = letters.iter().any(|letter| !letter.is_inner);
        if has_outer {
            rise = self.surveys[1].take_distinct(&letters.iter().map(|letter| letter.key).collect::<Vec<_>>()).rise;
        }
        // The last heavy letter extends the rising chain, and is weighed once.
        let Some(slack) = (2 * fall + rise).checked_sub(weight + 1) else { return false };
        let (falls, rises) = (&self.surveys[0].falls, &self.surveys[usize::from(has_outer)].rises);
        let mut inner = 0;
        for (place, letter) in letters.iter_mut().enumerate() {
            letter.may_be_heavy = letter.is_inner && 2 * (fall - falls.longest_through(inner)) <= slack;
            letter.may_be_light = rise - rises.longest_through(place) <= slack;
            inner += usize::from(letter.is_inner);
        }
        letters.retain(|letter| letter.may_be_heavy || letter.may_be_light);
        true
    }

    /// Tries each letter that could be the outermost.
    fn branch(&mut self, letters: &[Letter], strays: usize, weight: usize) -> bool {
        let code = |letter: &Letter| 2 * u64::from(letter.key) + u64::from(letter.is_inner) + 1;
        let hash = letters.iter().fold(mix(strays as u64), |hash, letter| mix(hash.wrapping_add(code(letter))));
        if self.lacks.get(&hash).is_some_and(|&lacked| lacked <= weight) {
            return false;
        }
        for (left, top) in [(true, false), (false, true), (true, true), (false, false)] {
            let mut record = None;
            for step in 0..letters.len() {
                let place = if left { step } else { letters.len() - 1 - step };
                let Letter { key, is_inner, may_be_heavy, may_be_light } = letters[place];
                // An inner letter that is further into the corner could be added to any cross that starts here.
                if record.is_some_and(|record| (key < record) == top) {
                    continue;
                }
                record = if is_inner { Some(key) } else { record };
                let is_heavy = left == top;
                if !(if is_heavy { may_be_heavy } else { may_be_light }) {
                    continue;
                }
                let is_beyond = |at: usize, other: &Letter| (at > place) == left && (other.key < key) == top;
                let rest = letters.iter().enumerate().filter(|&(at, _)| at != place).filter_map(|(at, other)| {
                    let kept = is_beyond(at, other) || (is_heavy && self.allows_strays);
                    kept.then(|| Letter { is_inner: other.is_inner && is_beyond(at, other), ..*other })
                });
                let is_guard = !is_heavy && is_inner && strays > 0;
                let strays = strays + usize::from(!is_inner) - usize::from(is_guard);
                if self.holds(rest.collect(), strays, weight.saturating_sub(1 + usize::from(is_heavy))) {
                    self.costly.extend((is_heavy || is_guard).then_some(key));
                    return true;
                }
            }
        }
        self.lacks.insert(hash, weight);
        false
    }
}

/// The keys of the first and the last of these letters, and their lowest and highest.
fn corners<'a>(letters: impl Iterator<Item = &'a Letter>) -> Option<[Key; 4]> {
    let mut keys = letters.map(|letter| letter.key);
    let first = keys.next()?;
    Some(keys.fold([first; 4], |[first, _, low, high], key| [first, key, low.min(key), high.max(key)]))
}

/// Removes letters that any cross can take as its outermost, and weighs them.
fn peel_corners(letters: &mut Vec<Letter>, strays: &mut usize, costly: &mut Vec<Key>) -> usize {
    let mut weight = 0;
    while let Some([first, last, low, high]) = corners(letters.iter().filter(|letter| letter.is_inner)) {
        let is_heavy = first == high || last == low;
        let corner = if is_heavy {
            if first == high { first } else { last }
        } else {
            // With no stray to guard yet, a light letter may do better to wait for one.
            let is_due = *strays > 0 || letters.iter().all(|letter| letter.is_inner);
            match corners(letters.iter()).filter(|_| is_due) {
                Some([left, _, lowest, _]) if left == first && first == lowest => first,
                Some([_, right, _, highest]) if right == last && last == highest => last,
                _ => break,
            }
        };
        let is_guard = !is_heavy && *strays > 0;
        costly.extend((is_heavy || is_guard).then_some(corner));
        *strays -= usize::from(is_guard);
        weight += 1 + usize::from(is_heavy);
        letters.retain(|letter| letter.key != corner);
    }
    weight
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::delete::search::pattern;
    use crate::delete::shortcuts::{par, three_moves};
    use crate::delete::testing::{Random, brute_force, heaviest_crosses, subword};

    #[test]
    fn without_strays_it_finds_the_heaviest_cross_and_no_heavier() {
        let (mut random, mut crosses) = (Random::new(6), Crosses::default());
        for letters in (2..=13).flat_map(|letters| [letters; 150]) {
            let pattern = pattern::of(&random.word(letters));
            let weight = heaviest_crosses(&pattern).pop().unwrap();
            assert!(crosses.find(&pattern, weight, false), "{pattern:?}");
            assert!(!crosses.find(&pattern, weight + 1, false), "{pattern:?}");
        }
    }

    #[test]
    fn a_cross_at_par_wins_and_one_just_short_is_only_stopped_by_its_costly_letters() {
        let (mut random, mut crosses) = (Random::new(7), Crosses::default());
        let (mut with_strays, mut pressed) = (0, 0);
        for _ in 0..40 {
            let word = random.word(14);
            let (lost, plain) = (brute_force(&word), heaviest_crosses(&word));
            for set in 1..lost.len() {
                let (pattern, letters) = (pattern::of(&subword(&word, set)), set.count_ones() as usize);
                if crosses.find(&pattern, par(letters), true) {
                    assert_ne!(lost[set], three_moves(letters), "{pattern:?}");
                    with_strays += usize::from(plain[set] < par(letters));
                } else if !three_moves(letters) && crosses.find(&pattern, par(letters) - 1, true) {
                    for (place, &key) in (0..word.len()).filter(|place| set >> place & 1 != 0).zip(&pattern) {
                        assert!(crosses.is_costly(key) || !lost[set ^ 1 << place], "{pattern:?} {key}");
                    }
                    pressed += usize::from(plain[set] < par(letters) - 1);
                }
            }
        }
        assert!(with_strays > 100 && pressed > 100, "{with_strays} {pressed}");
    }
}

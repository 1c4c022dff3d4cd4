//! Finds a cross of a given weight, by branch and bound.
//!
//! A cross is built from the outside in. Each letter either conflicts with all later ones and weighs two,
//! or with none of them and weighs one. Drawn as points, such letters lie on an X, and the outermost is at
//! a corner of the rest: top left or bottom right if it weighs two, and at another if it weighs one.
//!
//! Only a cross that is found decides anything. One that is missed costs time, never the answer.

use std::collections::HashMap;

use crate::delete::shortcuts::Survey;
use crate::delete::word::Key;

/// The search for a cross gives up after this many rectangles for each letter of the word.
const STEPS_A_LETTER: usize = 16;

#[derive(Default)]
pub(super) struct Crosses {
    survey: Survey,
    /// For each rectangle of the word, the least weight for which no cross was found in it.
    lacks: HashMap<[Key; 4], usize>,
    steps_left: usize,
}

/// A letter, and whether it could be in the falling or the rising chain of a cross with the wanted weight.
#[derive(Clone, Copy)]
struct Useful {
    key: Key,
    falls: bool,
    rises: bool,
}

impl Crosses {
    /// Whether a cross of at least this weight is found in the permutation.
    pub(super) fn find(&mut self, pattern: &[Key], weight: usize) -> bool {
        self.lacks.clear();
        self.steps_left = STEPS_A_LETTER * pattern.len();
        self.holds(pattern, weight)
    }

    fn holds(&mut self, keys: &[Key], weight: usize) -> bool {
        if self.steps_left == 0 {
            return false;
        }
        self.steps_left -= 1;
        let shape = self.survey.take_distinct(keys);
        if shape.cross >= weight {
            return true;
        }
        // The two chains of a cross share its innermost letter, which is weighed once.
        let Some(slack) = (2 * shape.fall + shape.rise).checked_sub(weight + 1) else { return false };
        let useful = keys.iter().enumerate().map(|(letter, &key)| Useful {
            key,
            falls: 2 * (shape.fall - self.survey.falls.longest_through(letter)) <= slack,
            rises: shape.rise - self.survey.rises.longest_through(letter) <= slack,
        });
        let useful: Vec<Useful> = useful.filter(|letter| letter.falls || letter.rises).collect();
        let mut rest: Vec<Key> = useful.iter().map(|letter| letter.key).collect();
        let weight = weight.saturating_sub(peel_corners(&mut rest));
        if rest.len() < keys.len() {
            return self.holds(&rest, weight);
        }

        let (low, high) = keys.iter().fold((Key::MAX, 0), |(low, high), &key| (low.min(key), high.max(key)));
        let rectangle = [keys[0], keys[keys.len() - 1], low, high];
        if self.lacks.get(&rectangle).is_some_and(|&lacked| lacked <= weight) {
            return false;
        }
        for (left, top) in [(true, false), (false, true), (true, true), (false, false)] {
            let mut record = None;
            for step in 0..keys.len() {
                let letter = if left { step } else { keys.len() - 1 - step };
                let Useful { key, falls, rises } = useful[letter];
                // A letter that is further into the corner could be added to any cross that starts here.
                if record.is_some_and(|record| (key < record) == top) {
                    continue;
                }
                record = Some(key);
                let (fits, gain) = if left == top { (falls, 2) } else { (rises, 1) };
                if fits {
                    rest.clear();
                    let beside = if left { &keys[letter + 1..] } else { &keys[..letter] };
                    rest.extend(beside.iter().filter(|&&other| (other < key) == top));
                    if self.holds(&rest, weight.saturating_sub(gain)) {
                        return true;
                    }
                }
            }
        }
        self.lacks.insert(rectangle, weight);
        false
    }
}

/// Removes letters that are at a corner of all the others, since any cross can take them, and weighs them.
fn peel_corners(keys: &mut Vec<Key>) -> usize {
    let mut weight = 0;
    while let [first, .., last] = keys[..] {
        let (low, high) = keys.iter().fold((Key::MAX, 0), |(low, high), &key| (low.min(key), high.max(key)));
        if first == high || first == low {
            keys.remove(0);
            weight += 1 + usize::from(first == high);
        } else if last == high || last == low {
            keys.pop();
            weight += 1 + usize::from(last == low);
        } else {
            break;
        }
    }
    weight
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::delete::search::pattern;
    use crate::delete::shortcuts::{par, three_moves};
    use crate::delete::testing::{Random, brute_force, heaviest_crosses};

    #[test]
    fn finds_the_heaviest_cross_and_no_heavier() {
        let (mut random, mut crosses) = (Random::new(6), Crosses::default());
        for letters in (2..=13).flat_map(|letters| [letters; 150]) {
            let pattern = pattern::of(&random.word(letters));
            let weight = heaviest_crosses(&pattern).pop().unwrap();
            assert!(crosses.find(&pattern, weight) && !crosses.find(&pattern, weight + 1), "{pattern:?}");
        }
    }

    #[test]
    fn a_cross_of_par_weight_wins_for_three() {
        let mut random = Random::new(7);
        for _ in 0..100 {
            let keys = random.word(14);
            for (set, (lost, weight)) in brute_force(&keys).into_iter().zip(heaviest_crosses(&keys)).enumerate() {
                let letters = set.count_ones() as usize;
                assert!(weight < par(letters) || lost != three_moves(letters), "{keys:?} {set:b}");
            }
        }
    }
}

//! Rules that settle most words from their longest chains. The manual proves them.
//!
//! Careful play ends on three letters that fall, or on four with no such triple. The player called Three
//! wins the first ending and moves at even lengths; Four wins the second and moves at odd lengths.

use super::chains::{Chains, falling, rising};
use super::word::Key;

/// The weight that decides a word of this length. A falling letter weighs two, and a rising one weighs one.
pub(super) fn par(letters: usize) -> usize {
    letters + 2 + letters % 2
}

pub(super) fn three_moves(letters: usize) -> bool {
    letters.is_multiple_of(2)
}

/// What the shortcuts know of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub letters: usize,
    /// The lengths of the longest chains.
    pub fall: usize,
    pub rise: usize,
    /// A lower bound on the weight of the word's heaviest cross.
    pub cross: usize,
}

impl Shape {
    pub(super) fn of(keys: &[Key], chains: &mut Chains) -> Self {
        let fall = chains.longest(keys.iter().copied(), falling);
        Self::new(keys.len(), fall, chains.longest(keys.iter().copied(), rising))
    }

    fn new(letters: usize, fall: usize, rise: usize) -> Self {
        // A falling chain and any one further letter make a cross.
        Self { letters, fall, rise, cross: 2 * fall + usize::from(letters > fall) }
    }

    /// Whether the player to move wins, where a shortcut says.
    pub(super) fn mover_wins(self) -> Option<bool> {
        if self.fall <= 1 {
            // The word rises: the other player has won.
            Some(false)
        } else if self.is_one_move_from_the_end() {
            Some(true)
        } else if 2 * self.fall + self.rise <= par(self.letters) {
            // Four can keep this true after every move, and it leaves Three no move that ends the game.
            Some(!three_moves(self.letters))
        } else if self.cross >= par(self.letters) {
            // Three deletes what lies outside the cross, and Four cannot shorten its falling chain in time.
            Some(three_moves(self.letters))
        } else {
            None
        }
    }

    pub(super) fn is_one_move_from_the_end(self) -> bool {
        self.rise + 1 == self.letters
    }
}

/// The shapes of a word and of the words one move from it, all in the time of a few sorts.
#[derive(Default)]
pub(super) struct Survey {
    pub falls: Chains,
    pub rises: Chains,
}

impl Survey {
    /// Analyses `keys` and returns their shape. The other methods then answer for this word.
    pub(super) fn take(&mut self, keys: &[Key]) -> Shape {
        Shape::new(keys.len(), self.falls.trace(keys, falling), self.rises.trace(keys, rising))
    }

    /// A quicker [`take`](Self::take) for keys that are all different.
    pub(super) fn take_distinct(&mut self, keys: &[Key]) -> Shape {
        if keys.iter().fold(0, |all, key| all | key) >= 64 {
            return self.take(keys);
        }
        Shape::new(keys.len(), self.falls.trace_small(keys, !0), self.rises.trace_small(keys, 0))
    }

    /// The shape that is left when `letter` is deleted from the word, whose shape is `whole`.
    pub(super) fn after(&self, whole: Shape, letter: usize) -> Shape {
        let fall = whole.fall - usize::from(self.falls.is_vital(letter));
        let shape = Shape::new(whole.letters - 1, fall, whole.rise - usize::from(self.rises.is_vital(letter)));
        // What is left of a cross is a cross.
        Shape { cross: shape.cross.max(whole.cross.saturating_sub(2)), ..shape }
    }

    /// The weight of a cross with three arms: a longest falling chain, and a rising chain on one side of it.
    ///
    /// Towards the falling chain, each rising letter conflicts with all that the one before it did, and
    /// that nesting is what makes a cross.
    pub(super) fn three_arms(&mut self, keys: &[Key]) -> usize {
        let chain = self.falls.one_longest();
        let (mut below, mut above, mut passed) = (Vec::new(), Vec::new(), 0);
        for (letter, &key) in keys.iter().enumerate() {
            // No letter fits into a longest chain, so each is below the next of it or above the last.
            match chain.get(passed) {
                Some(&next) if next == letter => passed += 1,
                Some(&next) if key < keys[next] => below.push(key),
                _ => above.push(key),
            }
        }
        2 * chain.len() + self.rises.longest(below, rising).max(self.rises.longest(above, rising))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::delete::testing::{Random, brute_force, heaviest_crosses, permutations, subword};
    use crate::delete::word::without;

    fn sharpest(keys: &[Key], survey: &mut Survey) -> Shape {
        let shape = survey.take(keys);
        Shape { cross: survey.three_arms(keys), ..shape }
    }

    #[test]
    fn no_shortcut_is_wrong_on_any_short_permutation() {
        let mut survey = Survey::default();
        for keys in permutations(8) {
            let wins = !brute_force(&keys).pop().unwrap();
            for shape in [survey.take(&keys), sharpest(&keys, &mut survey)] {
                assert_ne!(shape.mover_wins(), Some(!wins), "{keys:?}");
            }
        }
    }

    #[test]
    fn no_shortcut_is_wrong_on_any_position_of_random_words() {
        let (mut random, mut survey) = (Random::new(4), Survey::default());
        let mut verdicts = [0; 3];
        for _ in 0..60 {
            let word = random.word(14);
            let crosses = heaviest_crosses(&word);
            for (set, lost) in brute_force(&word).into_iter().enumerate().skip(1) {
                let keys = subword(&word, set);
                let shape = sharpest(&keys, &mut survey);
                assert!(shape.cross <= crosses[set], "{keys:?}");
                assert_ne!(shape.mover_wins(), Some(lost), "{keys:?}");
                verdicts[shape.mover_wins().map_or(2, usize::from)] += 1;
            }
        }
        assert!(verdicts[0].min(verdicts[1]) > 4 * verdicts[2] && verdicts[2] > 0, "{verdicts:?}");
    }

    #[test]
    fn distinct_keys_get_the_same_survey_by_the_quick_path() {
        let (mut rng, mut plain, mut quick) = (fastrand::Rng::with_seed(14), Survey::default(), Survey::default());
        for letters in (1..=66).flat_map(|letters| [letters; 5]) {
            let mut keys: Vec<Key> = (0..letters.max(64)).collect();
            rng.shuffle(&mut keys);
            keys.truncate(letters as usize);
            let shape = plain.take(&keys);
            assert_eq!(quick.take_distinct(&keys), shape);
            for letter in 0..keys.len() {
                let view = |survey: &Survey| {
                    let through = [&survey.falls, &survey.rises].map(|chains| chains.longest_through(letter));
                    (survey.after(shape, letter), through)
                };
                assert_eq!(view(&quick), view(&plain), "{keys:?}");
            }
        }
    }

    #[test]
    fn the_shape_after_a_move_is_that_of_the_shorter_word() {
        let (mut random, mut survey) = (Random::new(5), Survey::default());
        for _ in 0..300 {
            let keys = random.word(11);
            let (whole, crosses) = (sharpest(&keys, &mut survey), heaviest_crosses(&keys));
            for letter in 0..keys.len() {
                let (got, fresh) =
                    (survey.after(whole, letter), Shape::of(&without(&keys, letter), &mut Chains::default()));
                assert_eq!(Shape { cross: fresh.cross, ..got }, fresh);
                assert!((fresh.cross..=crosses[(crosses.len() - 1) ^ 1 << letter]).contains(&got.cross));
            }
        }
    }
}

//! Proves a win for Four without looking at Three's moves.
//!
//! Four plans some deletions in advance, and skips to any other letter if Three has already taken a planned one. After
//! each round the word is then part of the whole word less the planned letters, so its chains are no longer than those of
//! that word, which is the one that would be left if Three passed. If those are short enough for the par of the real
//! length, Four has won by the shortcut.

use crate::delete::shortcuts::{Survey, par, three_moves};
use crate::delete::word::Key;

/// Whether a plan is found by which Four wins, whoever is to move. `steps` counts the words that are surveyed.
pub(super) fn four_wins(pattern: &[Key], survey: &mut Survey, steps: &mut u64) -> bool {
    let (mut keys, mut letters) = (pattern.to_vec(), pattern.len());
    loop {
        *steps += 1;
        let shape = survey.take_distinct(&keys);
        if three_moves(letters) {
            if shape.rise + 1 >= letters {
                // Three may be able to end the game.
                return false;
            }
            letters -= 1;
        }
        let excess = (2 * shape.fall + shape.rise).saturating_sub(par(letters));
        if excess == 0 {
            return true;
        }
        // A letter of every longest falling chain keeps the excess as it is. It helps if it is in long rising chains too.
        let vital = (0..keys.len()).filter(|&letter| survey.falls.is_vital(letter));
        let rank = |&letter: &usize| (survey.rises.is_vital(letter), survey.rises.longest_through(letter));
        match vital.max_by_key(rank).filter(|&letter| survey.rises.longest_through(letter) + excess > shape.rise) {
            Some(letter) => keys.remove(letter),
            None => return false,
        };
        letters -= 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::delete::search::pattern;
    use crate::delete::testing::{Random, brute_force, subword};

    #[test]
    fn a_plan_that_is_found_wins() {
        let (mut random, mut survey, mut beyond_shortcuts) = (Random::new(17), Survey::default(), 0);
        for _ in 0..40 {
            let word = random.word(14);
            for (set, lost) in brute_force(&word).into_iter().enumerate() {
                let pattern = pattern::of(&subword(&word, set));
                if survey.take(&pattern).mover_wins().is_none() && four_wins(&pattern, &mut survey, &mut 0) {
                    assert_eq!(lost, three_moves(pattern.len()), "{pattern:?}");
                    beyond_shortcuts += 1;
                }
            }
        }
        assert!(beyond_shortcuts > 1000, "{beyond_shortcuts}");
    }
}

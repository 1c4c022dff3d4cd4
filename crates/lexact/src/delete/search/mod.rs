//! A depth-first search for the words that lie between the shortcuts.
//!
//! Most moves from such a word lead to one that a shortcut settles, so few positions are visited.

mod cross;
mod known;
mod pattern;

use self::cross::Crosses;
use self::known::Known;
use super::shortcuts::{Shape, Survey, par, three_moves};
use super::watch::Watch;
use super::word::Key;
use crate::Error;

/// The longest word that is searched, which bounds the depth of the recursion.
pub(super) const MAX_LETTERS: usize = 1024;

/// Why a search has no answer.
#[derive(Debug)]
pub(super) enum Halt {
    /// It has used its share of positions.
    Allowance,
    Memory,
    Length,
    Clock(Error),
}

/// What one request may spend, over all its searches.
pub(super) struct Allowance<'a> {
    pub positions: u64,
    pub memory: u64,
    pub watch: &'a Watch,
    pub visited: u64,
}

/// A search, which remembers what it has solved for later words.
#[derive(Default)]
pub(super) struct Search {
    known: Known,
    survey: Survey,
    crosses: Crosses,
}

impl Search {
    pub(super) fn bytes(&self) -> u64 {
        self.known.bytes()
    }

    pub(super) fn mover_wins(&mut self, keys: &[Key], allowance: &mut Allowance) -> Result<bool, Halt> {
        if keys.len() > MAX_LETTERS {
            return Err(Halt::Length);
        }
        let pattern = pattern::of(keys);
        if !three_moves(keys.len()) && self.crosses.find(&pattern, par(keys.len())) {
            return Ok(false);
        }
        self.wins(&pattern, allowance)
    }

    fn wins(&mut self, pattern: &[Key], allowance: &mut Allowance) -> Result<bool, Halt> {
        let fingerprint = pattern::fingerprint(pattern);
        if let Some(wins) = self.known.get(fingerprint) {
            return Ok(wins);
        }
        allowance.visited += 1;
        if allowance.visited > allowance.positions {
            return Err(Halt::Allowance);
        }
        if allowance.visited.is_multiple_of(1024) || pattern.len() > 64 {
            allowance.watch.report(allowance.visited, None).map_err(Halt::Clock)?;
        }
        let wins = self.expand(pattern, allowance)?;
        self.known.insert(fingerprint, wins, allowance.memory).ok_or(Halt::Memory)?;
        Ok(wins)
    }

    fn expand(&mut self, pattern: &[Key], allowance: &mut Allowance) -> Result<bool, Halt> {
        let letters = pattern.len();
        if three_moves(letters) && self.crosses.find(pattern, par(letters)) {
            return Ok(true);
        }
        let shape = self.survey.take_distinct(pattern);
        if let Some(wins) = shape.mover_wins() {
            return Ok(wins);
        }

        // If Four faces a cross that is one short of par, it will be at par unless Four deletes one of its
        // falling letters. Each of those is in a falling chain that makes up that weight with a rising one.
        let pressed = !three_moves(letters) && self.crosses.find(pattern, par(letters) - 1);
        let mut open = Vec::new();
        for letter in (0..letters).filter(|&letter| !pattern::is_twin(pattern, letter)) {
            if pressed && 2 * self.survey.falls.longest_through(letter) + shape.rise < par(letters) {
                continue;
            }
            let after = self.survey.after(shape, letter);
            match after.mover_wins() {
                Some(false) => return Ok(true),
                Some(true) => {}
                None => open.push((self.priority(shape, after, letter), letter as u16)),
            }
        }
        open.sort_unstable();

        // A move that is already known to win saves a search, and keeps the set of positions small.
        let mut child = Vec::new();
        if three_moves(letters) {
            for &(_, letter) in &open {
                pattern::after(pattern, letter.into(), &mut child);
                if self.known.get(pattern::fingerprint(&child)) == Some(false) {
                    return Ok(true);
                }
            }
        }
        for (_, letter) in open {
            pattern::after(pattern, letter.into(), &mut child);
            if !self.wins(&child, allowance)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The move order, lowest first. Three prefers to keep the letters of long chains, and Four to delete them.
    fn priority(&self, shape: Shape, after: Shape, letter: usize) -> [i16; 2] {
        let weight = (2 * after.fall + after.rise) as i16;
        let rise_short = (shape.rise - self.survey.rises.longest_through(letter)) as i16;
        let fall_short = (shape.fall - self.survey.falls.longest_through(letter)) as i16;
        if three_moves(shape.letters) { [-weight, -rise_short.min(2 * fall_short)] } else { [weight, rise_short] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::delete::sweep::{Keep, Sweep};
    use crate::delete::testing::{Random, brute_force, permutations, subword, unlimited};

    fn wins(search: &mut Search, keys: &[Key]) -> (bool, u64) {
        let mut allowance = Allowance { positions: u64::MAX, memory: 1 << 28, watch: &unlimited(), visited: 0 };
        (search.mover_wins(keys, &mut allowance).unwrap(), allowance.visited)
    }

    #[test]
    fn agrees_with_brute_force_on_all_short_permutations() {
        let mut search = Search::default();
        for keys in permutations(8) {
            assert_eq!(Some(!wins(&mut search, &keys).0), brute_force(&keys).pop(), "{keys:?}");
        }
    }

    #[test]
    fn agrees_with_brute_force_on_every_position_that_the_shortcuts_leave() {
        let (mut random, mut survey, mut search, mut left) = (Random::new(15), Survey::default(), Search::default(), 0);
        for _ in 0..60 {
            let word = random.word(14);
            for (set, lost) in brute_force(&word).into_iter().enumerate().skip(1) {
                let keys = subword(&word, set);
                if survey.take(&keys).mover_wins().is_none() {
                    assert_eq!(wins(&mut search, &keys).0, !lost, "{keys:?}");
                    left += 1;
                }
            }
        }
        assert!(left > 10_000);
    }

    #[test]
    fn agrees_with_the_sweep_on_close_words() {
        let (mut random, mut survey, mut sweep) = (Random::new(16), Survey::default(), Sweep::new());
        let mut deep = [0; 2];
        for letters in (15..=24).flat_map(|letters| [letters; 2500]) {
            let keys = random.word(letters);
            if survey.take(&keys).mover_wins().is_none() {
                let (wins, visited) = wins(&mut Search::default(), &keys);
                assert_eq!(wins, !sweep.run(&keys, Keep::Moves, None, &unlimited()).unwrap().is_empty(), "{keys:?}");
                deep[usize::from(wins == three_moves(letters))] += usize::from(visited > 20);
            }
        }
        assert!(deep[0] > 20 && deep[1] > 20, "{deep:?}");
    }
}

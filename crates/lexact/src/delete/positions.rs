//! Lists every distinct word that play can reach.
//!
//! Each distinct subsequence is met once, as its leftmost copy: each letter is the first of its kind after
//! the letter before. One that does not rise can always be reached, since no longer one on the way rises.

use super::solver::Solver;
use super::watch::Watch;
use super::word::{Key, Word, rises};
use crate::Error;

pub(super) struct Positions<'a> {
    word: &'a Word,
    solver: &'a mut Solver,
    watch: Watch,
    /// For each letter, the place just after the last equal one before it, or 0.
    fresh_from: Vec<usize>,
    /// For each letter, whether it conflicts with any other.
    conflicts: Vec<bool>,
    /// The places of the next subsequence. Longer ones come before those that they start with.
    places: Vec<usize>,
    steps: u64,
}

impl<'a> Positions<'a> {
    pub(super) fn new(word: &'a Word, solver: &'a mut Solver) -> Self {
        let keys = word.keys();
        let mut last = std::collections::HashMap::new();
        let fresh_from = keys.iter().zip(1..).map(|(key, after)| last.insert(key, after).unwrap_or(0)).collect();
        let mut conflicts = vec![false; keys.len()];
        let (mut highest, mut lowest) = (None, None::<Key>);
        for (from_left, from_right) in (0..keys.len()).zip((0..keys.len()).rev()) {
            conflicts[from_left] |= highest >= Some(keys[from_left]);
            highest = highest.max(Some(keys[from_left]));
            let key = keys[from_right];
            conflicts[from_right] |= lowest.is_some_and(|lowest| lowest <= key);
            lowest = Some(lowest.map_or(key, |lowest| lowest.min(key)));
        }
        let watch = solver.watch();
        Self { word, solver, watch, fresh_from, conflicts, places: (0..keys.len()).collect(), steps: 0 }
    }

    /// Steps to the next subsequence. The last letter is replaced by the next one that is the first of its kind since
    /// the letter before, and all later letters are appended. If there is no such letter, the last one is dropped.
    fn advance(&mut self) {
        let Some(last) = self.places.pop() else { return };
        let start = self.places.last().map_or(0, |place| place + 1);
        if let Some(next) = (last + 1..self.word.len()).find(|&place| self.fresh_from[place] <= start) {
            self.places.extend(next..self.word.len());
        }
    }

    /// The next subsequence and its outcome, if play can reach it.
    fn visit(&mut self) -> Result<Option<(Word, bool)>, Error> {
        self.steps += 1;
        if self.steps.is_multiple_of(256) || self.places.len() > 256 {
            self.watch.check()?;
        }
        let keys: Vec<Key> = self.places.iter().map(|&place| self.word.keys()[place]).collect();
        if !rises(&keys) {
            let wins = self.solver.wins(&keys, &self.watch)?;
            return Ok(Some((self.word.respelled(keys), wins)));
        }
        // A rising word is reached by deleting a letter that conflicts with it. If none of its letters has a
        // conflict, none of them is repeated, so it has no other copy that could be reached either.
        let reached = keys.len() == self.word.len() || self.places.iter().any(|&place| self.conflicts[place]);
        Ok(reached.then(|| (self.word.respelled(keys), false)))
    }
}

impl Iterator for Positions<'_> {
    type Item = Result<(Word, bool), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.places.is_empty() {
            let visit = self.visit();
            if visit.is_err() || self.word.rises() {
                self.places.clear();
            }
            self.advance();
            if let Some(item) = visit.transpose() {
                return Some(item);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::Limits;
    use crate::delete::testing::{Random, word_of};
    use crate::delete::word::without;

    fn explore(keys: Vec<Key>, reached: &mut BTreeMap<Vec<Key>, bool>) -> bool {
        if let Some(&wins) = reached.get(&keys) {
            return wins;
        }
        let moves = if rises(&keys) { 0 } else { keys.len() };
        let wins = (0..moves).filter(|&letter| !explore(without(&keys, letter), reached)).count() > 0;
        reached.insert(keys, wins);
        wins
    }

    #[test]
    fn lists_once_each_word_that_play_reaches() {
        let (mut random, mut solver) = (Random::new(13), Solver::new(&Limits::new()));
        let words = (1..=10).flat_map(|letters| [letters; 40]).map(|letters| random.word(letters));
        for word in words.chain([vec![1, 2, 3]]).map(|keys| word_of(&keys)) {
            let mut reached = BTreeMap::new();
            explore(word.keys().to_vec(), &mut reached);
            let listed = Positions::new(&word, &mut solver).map(Result::unwrap);
            let mut listed: Vec<_> = listed.map(|(word, wins)| (word.keys().to_vec(), wins)).collect();
            assert_eq!(listed[0].0, word.keys());
            listed.sort();
            assert_eq!(listed, Vec::from_iter(reached), "{word}");
        }
    }
}

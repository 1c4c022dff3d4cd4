//! A depth-first search for the words that lie between the shortcuts.
//!
//! Most moves from such a word lead to one that a shortcut settles, so few positions are visited.

mod cross;
mod known;
mod pattern;

use self::cross::Crosses;
use self::known::Known;
use super::shortcuts::{Survey, par, three_moves};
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
        let shape = self.survey.take(pattern);
        if let Some(wins) = shape.mover_wins() {
            return Ok(wins);
        }
        let mut open = Vec::new();
        for letter in (0..letters).filter(|&letter| !pattern::is_twin(pattern, letter)) {
            let after = self.survey.after(shape, letter);
            let weight = (2 * after.fall + after.rise) as i16;
            match after.mover_wins() {
                Some(false) => return Ok(true),
                Some(true) => {}
                None if three_moves(letters) => {
                    open.push((-weight, self.survey.rises.longest_through(letter) as u16, letter as u16));
                }
                None => open.push((weight, 0, letter as u16)),
            }
        }
        if three_moves(letters) && self.crosses.find(pattern, par(letters)) {
            return Ok(true);
        }
        open.sort_unstable();
        let mut child = Vec::new();
        for (.., letter) in open {
            pattern::after(pattern, letter.into(), &mut child);
            if !self.wins(&child, allowance)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

//! A depth-first search for the words that lie between the shortcuts.
//!
//! Most moves from such a word lead to one that a shortcut settles, so few positions are visited.

mod cross;
mod endings;
mod known;
mod passes;
mod pattern;

use self::cross::Crosses;
use self::endings::Endings;
use self::known::Known;
use super::shortcuts::{Shape, Survey, par, three_moves};
use super::sweep::{self, Keep, Sweep};
use super::watch::Watch;
use super::word::Key;
use crate::Error;

/// The longest word that is searched, which bounds the depth of the recursion.
pub(super) const MAX_LETTERS: usize = 1024;

/// The search's first turn, in steps. It then takes turns with the endings, and each turn is longer than the last.
const FIRST_TURN: u64 = 1024;
/// The search for a cross does not look at the clock, so its turns stop growing here.
const LONGEST_CROSS_TURN: u64 = 1 << 16;
const STEPS_A_REPORT: u64 = 1024;
/// The sweep solves this many positions in about the time of one step.
pub(super) const SWEPT_A_STEP: u64 = 1 << 15;
/// Up to this length, sweeping a position is quicker than searching it.
const LONGEST_SWEPT: usize = 21;
/// For each number of extra letters that Three may hold in the endings, its part of a turn.
const ENDING_SHARES: [u64; 5] = [1, 8, 4, 2, 1];

/// Why a search has no answer.
#[derive(Debug)]
pub(super) enum Halt {
    /// It has used its share of steps.
    Allowance,
    Memory,
    Length,
    Clock(Error),
}

/// What one request may spend, over all its searches.
pub(super) struct Allowance<'a> {
    /// The most steps, and those taken so far.
    limit: u64,
    steps: u64,
    memory: u64,
    watch: &'a Watch,
    visited: u64,
}

impl<'a> Allowance<'a> {
    pub(super) fn new(steps: u64, memory: u64, watch: &'a Watch) -> Self {
        Self { limit: steps, steps: 0, memory, watch, visited: 0 }
    }

    /// Counts steps of work, each of which takes about as long as the survey of a word.
    fn spend(&mut self, steps: u64) -> Result<(), Halt> {
        let before = self.steps;
        self.steps += steps;
        if self.steps > self.limit {
            return Err(Halt::Allowance);
        }
        if self.steps / STEPS_A_REPORT > before / STEPS_A_REPORT {
            self.watch.report(self.visited, None).map_err(Halt::Clock)?;
        }
        Ok(())
    }

    /// Gives `work` at most this many of the steps. There is no result if it needs more.
    fn share<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> Result<T, Halt>) -> Result<Option<T>, Halt> {
        let limit = self.limit;
        self.limit = limit.min(self.steps.saturating_add(steps));
        let result = work(self);
        self.limit = limit;
        match result {
            Err(Halt::Allowance) if self.steps <= limit => Ok(None),
            result => result.map(Some),
        }
    }
}

/// The cuts that the tests can turn off. None changes a winner.
#[derive(Clone, Copy, Debug)]
struct Switches {
    /// A cross may have strays, each with its guard.
    strays: bool,
    /// Three may win by the endings alone.
    endings: bool,
    /// A short position is swept.
    sweeps: bool,
    /// Four may win by a plan that holds even if Three passes.
    passes: bool,
}

impl Default for Switches {
    fn default() -> Self {
        Self { strays: true, endings: true, sweeps: true, passes: true }
    }
}

/// A search, which remembers what it has solved for later words.
#[derive(Default)]
pub(super) struct Search {
    known: Known,
    survey: Survey,
    /// A second survey, so that a plan for Four leaves the first as it is.
    planning: Survey,
    crosses: Crosses,
    sweep: Sweep,
    switches: Switches,
}

impl Search {
    pub(super) fn bytes(&self) -> u64 {
        self.known.bytes() + self.sweep.bytes()
    }

    pub(super) fn mover_wins(&mut self, keys: &[Key], allowance: &mut Allowance) -> Result<bool, Halt> {
        if keys.len() > MAX_LETTERS {
            return Err(Halt::Length);
        }
        let pattern = pattern::of(keys);
        if !three_moves(keys.len()) && self.finds_cross(&pattern, par(keys.len())) {
            return Ok(false);
        }
        // What one turn has solved is known in the next, so little is lost by starting again.
        let (mut endings, mut turn) = (Vec::new(), FIRST_TURN);
        loop {
            if let Some(wins) = allowance.share(turn, |allowance| self.wins(&pattern, allowance))? {
                return Ok(wins);
            }
            // With many long rising chains a cross is hard to find, so the whole word gets more steps than a position.
            let (weight, strays) = (par(keys.len()), self.switches.strays);
            if turn <= LONGEST_CROSS_TURN && self.crosses.find_within(&pattern, weight, strays, turn) {
                return Ok(three_moves(keys.len()));
            }
            allowance.spend(self.crosses.take_steps())?;
            if self.switches.endings && endings.is_empty() {
                endings.extend((0..ENDING_SHARES.len()).map(|extras| Endings::new(&pattern, extras)));
            }
            for (endings, share) in endings.iter_mut().zip(ENDING_SHARES) {
                if allowance.share(turn * share / 8, |allowance| endings.prove(self, allowance))?.is_some() {
                    return Ok(three_moves(keys.len()));
                }
            }
            turn *= 2;
        }
    }

    fn finds_cross(&mut self, keys: &[Key], weight: usize) -> bool {
        self.crosses.find(keys, weight, self.switches.strays)
    }

    fn wins(&mut self, pattern: &[Key], allowance: &mut Allowance) -> Result<bool, Halt> {
        let fingerprint = pattern::fingerprint(pattern);
        if let Some(wins) = self.known.get(fingerprint) {
            return Ok(wins);
        }
        allowance.spend(2 + self.crosses.take_steps())?;
        allowance.visited += 1;
        let wins = self.expand(pattern, allowance)?;
        self.known
            .insert(fingerprint, wins, allowance.memory.saturating_sub(self.sweep.bytes()))
            .ok_or(Halt::Memory)?;
        Ok(wins)
    }

    fn expand(&mut self, pattern: &[Key], allowance: &mut Allowance) -> Result<bool, Halt> {
        let letters = pattern.len();
        let shape = self.survey.take_distinct(pattern);
        if let Some(wins) = shape.mover_wins() {
            return Ok(wins);
        }
        let fits = |bytes: u64| bytes + self.known.bytes() <= allowance.memory / 2;
        if self.switches.sweeps
            && letters <= LONGEST_SWEPT
            && sweep::bytes_needed(letters, Keep::Moves, 1).is_some_and(fits)
        {
            allowance.spend(4 + (1 << letters) / SWEPT_A_STEP)?;
            let moves = self.sweep.run(pattern, Keep::Moves, None, allowance.watch).map_err(|_| Halt::Memory)?;
            return Ok(!moves.is_empty());
        }
        if self.switches.passes && passes::four_wins(pattern, &mut self.planning, &mut allowance.steps) {
            return Ok(!three_moves(letters));
        }
        if three_moves(letters) && self.finds_cross(pattern, par(letters)) {
            return Ok(true);
        }

        // If Four faces a cross that is one short of par, it will be at par unless Four takes 2 off it.
        let pressed = !three_moves(letters) && self.finds_cross(pattern, par(letters) - 1);
        let mut open = Vec::new();
        let is_tried = |letter: usize| !pressed || self.crosses.is_costly(pattern[letter]);
        for letter in (0..letters).filter(|&letter| is_tried(letter)) {
            if pattern::is_twin(pattern, letter) && is_tried(letter - 1) {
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
    use crate::delete::testing::{Random, brute_force, permutations, subword, unlimited};

    fn wins(search: &mut Search, keys: &[Key]) -> (bool, u64) {
        let watch = unlimited();
        let mut allowance = Allowance::new(u64::MAX, 1 << 28, &watch);
        (search.mover_wins(keys, &mut allowance).unwrap(), allowance.visited)
    }

    /// A search with the switches that are set in the four lowest bits.
    fn search_with(bits: usize) -> Search {
        let [strays, endings, passes, sweeps] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
        Search { switches: Switches { strays, endings, sweeps, passes }, ..Search::default() }
    }

    #[test]
    fn agrees_with_brute_force_on_all_short_permutations() {
        let mut search = search_with(7);
        for keys in permutations(8) {
            assert_eq!(Some(!wins(&mut search, &keys).0), brute_force(&keys).pop(), "{keys:?}");
        }
    }

    #[test]
    fn agrees_with_brute_force_on_every_position_that_the_shortcuts_leave() {
        let (mut random, mut survey, mut left) = (Random::new(15), Survey::default(), 0);
        for bits in 0..64 {
            let (word, mut search) = (random.word(14), search_with(bits));
            for (set, lost) in brute_force(&word).into_iter().enumerate().skip(1) {
                let keys = subword(&word, set);
                if survey.take(&keys).mover_wins().is_none() {
                    assert_eq!(wins(&mut search, &keys).0, !lost, "{keys:?} {bits}");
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
            if survey.take(&keys).mover_wins().is_some() {
                continue;
            }
            let (plain, visited) = wins(&mut search_with(0), &keys);
            assert_eq!(plain, !sweep.run(&keys, Keep::Moves, None, &unlimited()).unwrap().is_empty(), "{keys:?}");
            if visited > 20 {
                deep[usize::from(plain == three_moves(letters))] += 1;
                for bits in [2, 7, 15] {
                    assert_eq!(wins(&mut search_with(bits), &keys).0, plain, "{keys:?} {bits}");
                }
            }
        }
        assert!(deep[0] > 20 && deep[1] > 20, "{deep:?}");
    }

    #[test]
    fn the_endings_settle_a_long_tie_that_the_search_alone_does_not() {
        let keys: Vec<Key> = "adceedcdadcbcecbccabaccbeddaaaececcbccccecbbeaacc".bytes().map(Key::from).collect();
        let watch = unlimited();
        let outcome = |bits| search_with(bits).mover_wins(&keys, &mut Allowance::new(200_000, 1 << 28, &watch)).ok();
        assert_eq!([outcome(15), outcome(13)], [Some(false), None]);
    }
}

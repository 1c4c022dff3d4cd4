//! Picks the method for a word: the shortcuts, then a search, then the sweep.

use std::fmt;
use std::sync::{Arc, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::pages::size_text;
use super::search::{self, Allowance, Halt, Search};
use super::shortcuts::{Shape, Survey};
use super::sweep::{self, Keep, Sweep};
use super::watch::{Listener, Progress, Watch};
use super::word::{Key, Word, without};
use crate::{Error, Limits};

/// Up to this length a sweep is quicker than starting a search.
const SHORT: usize = 19;
/// From this length a sweep has work for several threads.
const WORTH_THREADS: usize = 26;
/// An upper bound on the memory that the shortcuts need for each letter.
const BYTES_A_LETTER: u64 = 64;

/// How a [`Solver`] finds its answers. Every method gives the same ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Whichever is quickest for the word.
    #[default]
    Auto,
    /// Solve every subset of the letters, by the rules alone. Each letter doubles the time and the memory.
    Sweep,
}

/// Answers questions about words, each within the [`Limits`]. One solver is quicker for many words than many.
pub struct Solver {
    limits: Limits,
    /// Found when first needed, since that reads system files.
    threads: OnceLock<usize>,
    method: Method,
    listener: Option<Arc<Listener>>,
    /// Whether a sweep keeps every position, where memory allows.
    pub(super) keep: Keep,
    survey: Survey,
    search: Search,
    sweep: Sweep,
    pool: Option<ThreadPool>,
}

/// How many of the winning moves are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    One,
    All,
}

impl Solver {
    /// A solver that picks its method by itself. The time limit starts anew with each question.
    pub fn new(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            threads: OnceLock::new(),
            method: Method::Auto,
            listener: None,
            keep: Keep::Moves,
            survey: Survey::default(),
            search: Search::default(),
            sweep: Sweep::new(),
            pool: None,
        }
    }

    /// Uses this method.
    #[must_use]
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// Calls `listener` many times a second, from any thread, while a word takes long.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Whether the player who moves first can force a win.
    ///
    /// # Errors
    /// [`Input`](crate::ErrorKind::Input) if the word already rises, and [`Limit`](crate::ErrorKind::Limit)
    /// if it is beyond the limits. There is never a guess.
    pub fn first_player_wins(&mut self, word: &Word) -> Result<bool, Error> {
        refuse_if_over(word)?;
        self.wins(word.keys(), &self.watch())
    }

    /// The places, from 0 and in rising order, of the letters whose deletion wins. Empty if the first player loses.
    ///
    /// # Errors
    /// As for [`first_player_wins`](Self::first_player_wins).
    pub fn winning_moves(&mut self, word: &Word) -> Result<Vec<usize>, Error> {
        refuse_if_over(word)?;
        self.moves(word.keys(), Want::All, &self.watch())
    }

    /// The length beyond which the memory limit refuses every word. A reader can stop there.
    pub fn max_letters(&self) -> usize {
        usize::try_from(self.limits.memory_bytes() / BYTES_A_LETTER).unwrap_or(usize::MAX)
    }

    /// Starts the time limit.
    pub(super) fn watch(&self) -> Watch {
        Watch { clock: self.limits.start(), listener: self.listener.clone() }
    }

    /// Whether the player to move wins. `keys` must not rise.
    pub(super) fn wins(&mut self, keys: &[Key], watch: &Watch) -> Result<bool, Error> {
        self.admit(keys)?;
        let mut halt = None;
        if self.method == Method::Auto {
            if let Some(wins) = Shape::of(keys, &mut self.survey.falls).mover_wins() {
                return Ok(wins);
            }
            if keys.len() > SHORT && !self.sweep.remembers(keys) {
                let mut allowance = self.allowance(keys.len(), watch);
                match self.settle(keys, &mut allowance) {
                    Ok(wins) => return Ok(wins),
                    Err(why) => halt = Some(why),
                }
            }
        }
        Ok(!self.swept(keys, halt, watch)?.is_empty())
    }

    /// Winning moves, in rising order. `keys` must not rise.
    pub(super) fn moves(&mut self, keys: &[Key], want: Want, watch: &Watch) -> Result<Vec<usize>, Error> {
        self.admit(keys)?;
        if self.method == Method::Sweep {
            return self.swept(keys, None, watch);
        }
        let mut shape = self.survey.take(keys);
        if keys.len() > SHORT {
            shape.cross = shape.cross.max(self.survey.three_arms(keys));
        }
        if shape.mover_wins() == Some(false) {
            return Ok(Vec::new());
        }
        let mut replies: Vec<_> = (0..keys.len()).map(|letter| self.survey.after(shape, letter).mover_wins()).collect();
        let enough = |replies: &[_]| want == Want::One && replies.contains(&Some(false));
        if replies.contains(&None) && !enough(&replies) {
            if keys.len() <= SHORT || self.sweep.remembers(keys) {
                return self.swept(keys, None, watch);
            }
            let mut allowance = self.allowance(keys.len(), watch);
            for letter in 0..keys.len() {
                if letter > 0 && keys[letter] == keys[letter - 1] {
                    // Either of two equal neighbours leaves the same word.
                    replies[letter] = replies[letter - 1];
                } else if replies[letter].is_none() {
                    watch.check()?;
                    match self.settle(&without(keys, letter), &mut allowance) {
                        Ok(wins) => replies[letter] = Some(wins),
                        Err(halt) => return self.swept(keys, Some(halt), watch),
                    }
                }
                if enough(&replies[letter..=letter]) {
                    break;
                }
            }
        }
        Ok((0..keys.len()).filter(|&letter| replies[letter] == Some(false)).collect())
    }

    /// Refuses a word that is too long even for the shortcuts.
    fn admit(&self, keys: &[Key]) -> Result<(), Error> {
        if keys.len() <= self.max_letters() {
            return Ok(());
        }
        let needed = BYTES_A_LETTER * keys.len() as u64;
        Err(Error::limit(format!("{} letters need {}, {}", keys.len(), size_text(needed), self.over_the_limit())))
    }

    fn over_the_limit(&self) -> String {
        format!("and the memory limit leaves {}", size_text(self.limits.memory_bytes()))
    }

    /// The threads for a sweep of this length.
    fn threads(&self, letters: usize) -> usize {
        if letters < WORTH_THREADS { 1 } else { *self.threads.get_or_init(|| self.limits.thread_count()) }
    }

    fn fits(&self, letters: usize, keep: Keep) -> Option<u64> {
        sweep::bytes_needed(letters, keep, self.threads(letters)).filter(|&bytes| bytes <= self.limits.memory_bytes())
    }

    /// Where a sweep could answer, the search gets about half as long as the sweep would take.
    fn allowance<'a>(&mut self, letters: usize, watch: &'a Watch) -> Allowance<'a> {
        let steps = self.fits(letters, Keep::Moves).map_or(u64::MAX, |_| (1 << letters) / (2 * search::SWEPT_A_STEP));
        let memory = self.limits.memory_bytes();
        if self.sweep.bytes() > memory / 8 {
            self.sweep.release();
        }
        Allowance::new(steps, memory - self.sweep.bytes(), watch)
    }

    /// Tries the shortcuts with the three-armed cross, and then the search.
    fn settle(&mut self, keys: &[Key], allowance: &mut Allowance) -> Result<bool, Halt> {
        let mut shape = self.survey.take(keys);
        shape.cross = shape.cross.max(self.survey.three_arms(keys));
        if let Some(wins) = shape.mover_wins() {
            return Ok(wins);
        }
        let inherited = self.search.bytes() > 0;
        match self.search.mover_wins(keys, allowance) {
            // The table may be full of earlier words' positions, so retry with an empty one.
            Err(Halt::Memory) if inherited => {
                self.search = Search::default();
                self.search.mover_wins(keys, allowance)
            }
            outcome => outcome,
        }
    }

    /// The winning moves by the sweep, which is the last resort. `halt` is why the search gave up, if it ran.
    fn swept(&mut self, keys: &[Key], halt: Option<Halt>, watch: &Watch) -> Result<Vec<usize>, Error> {
        if let Some(Halt::Clock(error)) = halt {
            return Err(error);
        }
        if let Some(moves) = self.sweep.recall(keys) {
            return Ok(moves);
        }
        let plan = [self.keep, Keep::Moves].into_iter().find_map(|keep| Some((keep, self.fits(keys.len(), keep)?)));
        let Some((keep, bytes)) = plan else {
            return Err(self.out_of_reach(keys.len(), halt));
        };
        if self.search.bytes() + bytes > self.limits.memory_bytes() {
            self.search = Search::default();
        }
        let threads = self.threads(keys.len());
        if threads > 1 && self.pool.is_none() {
            // Where the system gives no threads, this one does the work.
            self.pool = ThreadPoolBuilder::new().num_threads(threads).build().ok();
        }
        self.sweep.run(keys, keep, self.pool.as_ref().filter(|_| threads > 1), watch)
    }

    fn out_of_reach(&mut self, letters: usize, halt: Option<Halt>) -> Error {
        // Free the full table now. Otherwise the next word would first run out of memory on it, and then retry.
        self.search = Search::default();
        let sweep = match sweep::bytes_needed(letters, Keep::Moves, self.threads(letters)) {
            Some(bytes) => {
                format!("a sweep of {letters} letters needs {}, {}", size_text(bytes), self.over_the_limit())
            }
            None => format!("{letters} letters are too many for a sweep"),
        };
        Error::limit(match halt {
            Some(Halt::Length) => {
                format!("no shortcut settles it, and the search takes at most {} letters", search::MAX_LETTERS)
            }
            Some(_) => format!("the search ran out of memory; {sweep}"),
            None => sweep,
        })
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("limits", &self.limits).field("method", &self.method).finish_non_exhaustive()
    }
}

pub(super) fn refuse_if_over(word: &Word) -> Result<(), Error> {
    if word.rises() {
        return Err(Error::input("it already rises from left to right, so the game is over before the first move"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::delete::testing::{Random, brute_moves, permutations, unlimited};

    fn check(solver: &mut Solver, keys: &[Key], moves: &[usize]) {
        assert_eq!(solver.wins(keys, &unlimited()), Ok(!moves.is_empty()), "{keys:?}");
        assert_eq!(solver.moves(keys, Want::All, &unlimited()).unwrap(), moves, "{keys:?}");
        let some = solver.moves(keys, Want::One, &unlimited()).unwrap();
        assert!(some.is_empty() == moves.is_empty() && some.iter().all(|one| moves.contains(one)), "{keys:?}");
    }

    #[test]
    fn every_method_agrees_with_brute_force_on_all_short_permutations() {
        let mut solvers = [Method::Auto, Method::Sweep].map(|method| Solver::new(&Limits::new()).method(method));
        for keys in permutations(8) {
            let moves = brute_moves(&keys);
            solvers.iter_mut().for_each(|solver| check(solver, &keys, &moves));
        }
    }

    #[test]
    fn the_chosen_method_agrees_with_the_sweep_on_random_words() {
        let (mut random, mut sweep) = (Random::new(10), Sweep::new());
        // With too little memory for a sweep, the shortcuts and the search must do it all.
        let mut solvers = [1 << 30, 1 << 20].map(|bytes| Solver::new(&Limits::new().threads(1).memory(bytes)));
        for letters in (9..=25).flat_map(|letters| [letters; 40]) {
            let keys = random.word(letters);
            let moves = sweep.run(&keys, Keep::Moves, None, &unlimited()).unwrap();
            solvers.iter_mut().for_each(|solver| check(solver, &keys, &moves));
        }
    }
}

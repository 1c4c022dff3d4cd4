//! Looks for a list that can be won within a budget, but that some solution loses.
//!
//! Random lists leave too much slack for that. So a list starts with words that share as few letters as can be,
//! and letters are copied between them until it can only just be won. Each list takes a single game, against a
//! Master who dodges.

use super::case::{Case, Master};
use crate::Error;
use crate::base::{Clock, Random};
use crate::guess::solve::solver::Solver;

const NAME: &str = "the list that was found";
/// The shape of LeetCode's own lists.
const LENGTH: usize = 6;
const LETTERS: usize = 26;
const MOST_WORDS: usize = 100;
/// One list in this many is long, for solutions that search short ones exactly.
const LONG_EVERY: u64 = 16;
/// A list that takes more of the time left to decide is passed over.
const SHARE_OF_A_LIST: f64 = 0.005;

impl Solver {
    /// A case that can be won for every secret within `budget` guesses, and that `play` lost. It is shrunk until
    /// the solution no longer loses a winnable list with one word fewer, or the time is up.
    ///
    /// The lists of `starts` are tried first, each with its own budget, and then lists drawn by the solver's seed.
    /// The search goes on until it finds one or reaches the solver's time limit.
    pub fn counterexample<E: From<Error>>(
        &self,
        starts: &[Case],
        budget: u32,
        play: impl FnMut(&Case, &mut Master) -> Result<(), E>,
    ) -> Result<Option<Case>, E> {
        if !(2..MOST_WORDS as u32).contains(&budget) {
            let most = MOST_WORDS - 1;
            return Err(Error::input(format!("the budget of a list to break a solution may be 2 to {most}")).into());
        }
        let mut hunt = Hunt { solver: self.exact(), clock: self.limits.start(), random: Random::new(self.seed), play };
        for case in starts {
            if hunt.is_winnable(case, 0.1)
                && let Some(lost) = hunt.lost(case)?
            {
                return hunt.shrunk(lost).map(Some);
            }
        }
        let mut round = 0;
        while !hunt.clock.is_up() {
            round += 1;
            let least = budget as usize + 1;
            let most = if round % LONG_EVERY == 0 { MOST_WORDS } else { MOST_WORDS.min(2 * least + 4) };
            let count = least + hunt.random.index(most - least + 1);
            if let Some(case) = hunt.tight_case(count, budget)?
                && let Some(lost) = hunt.lost(&case)?
            {
                return hunt.shrunk(lost).map(Some);
            }
        }
        Ok(None)
    }
}

struct Hunt<P> {
    solver: Solver,
    clock: Clock,
    random: Random,
    play: P,
}

impl<E: From<Error>, P: FnMut(&Case, &mut Master) -> Result<(), E>> Hunt<P> {
    /// Whether a strategy was found that wins for every secret.
    fn is_winnable(&self, case: &Case, share: f64) -> bool {
        let solution = case.solve(&self.solver.within(&self.clock, share));
        solution.is_ok_and(|solution| solution.strategy().stats().lost_weight() == 0)
    }

    /// The case with a secret that the solution missed, if it loses.
    fn lost(&mut self, case: &Case) -> Result<Option<Case>, E> {
        let mut master = case.dodging_master();
        (self.play)(case, &mut master)?;
        if master.is_won() {
            return Ok(None);
        }
        Ok(Some(Case::new(NAME, &case.words().collect::<Vec<_>>(), master.secret(), case.budget())?))
    }

    fn tight_case(&mut self, count: usize, budget: u32) -> Result<Option<Case>, Error> {
        let mut words = vec![[0; LENGTH]; count];
        for place in 0..LENGTH {
            let mut column: Vec<_> = (b'a'..=b'z').cycle().take(count.next_multiple_of(LETTERS)).collect();
            for word in &mut words {
                word[place] = column.swap_remove(self.random.index(column.len()));
            }
        }
        for _ in 0..2 * count {
            for _ in 0..=count / 32 {
                let (to, from, place) = (self.random.index(count), self.random.index(count), self.random.index(LENGTH));
                words[to][place] = words[from][place];
            }
            let texts: Vec<_> = words.iter().map(|word| String::from_utf8_lossy(word)).collect();
            let case = Case::new(NAME, &texts, &texts[0], budget)?;
            if self.clock.is_up() {
                break;
            }
            if self.is_winnable(&case, SHARE_OF_A_LIST) {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    /// Takes out runs of words, of half the list at first and of one word in the end.
    fn shrunk(&mut self, mut case: Case) -> Result<Case, E> {
        let mut run = case.words().len() / 2;
        while run > 0 {
            let (before, mut at) = (case.words().len(), 0);
            while at < case.words().len() && run < case.words().len() && !self.clock.is_up() {
                let mut words: Vec<_> = case.words().collect();
                words.drain(at..words.len().min(at + run));
                let smaller = Case::new(NAME, &words, words[0], case.budget())?;
                // A word that goes is no longer a guess either, so the rest may not be winnable.
                let lost = if self.is_winnable(&smaller, SHARE_OF_A_LIST) { self.lost(&smaller)? } else { None };
                match lost {
                    Some(lost) => case = lost,
                    None => at += run,
                }
            }
            if run > 1 || case.words().len() == before {
                run /= 2;
            }
        }
        Ok(case)
    }
}

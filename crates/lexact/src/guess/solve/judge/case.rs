//! A case of LeetCode 843, and the `Master` that keeps the secret.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use serde_json::json;

use crate::Error;
use crate::base::Random;
use crate::guess::games::{Game, Objective};
use crate::guess::puzzle::Puzzle;
use crate::guess::search::model::Goal;
use crate::guess::solve::{Method, Solution, Solver};
use crate::guess::strategy::Strategy;
use crate::words::{MAX_WORDS, WordList, cases};

/// A list of words, the secret among them, and a budget of guesses.
#[derive(Clone, Debug)]
pub struct Case {
    puzzle: Puzzle,
    /// The words in the order that the case gives them.
    order: Vec<u32>,
    secret: u32,
}

impl Case {
    /// A case with these parts. `name` stands for it in messages.
    pub fn new<S: AsRef<str>>(name: &str, words: &[S], secret: &str, budget: u32) -> Result<Self, Error> {
        if budget == 0 {
            return Err(Error::input(format!("{name}: allowedGuesses must be at least 1")));
        }
        let builder = Puzzle::builder(Game::Match).secrets(WordList::new(name, words)?);
        let puzzle = builder.max_guesses(budget).objective(Objective::Losses).build()?;
        let secret = puzzle.listed(secret).map_err(|fault| Error::input(format!("{name}: the secret {fault}")))?;
        let mut seen = HashSet::new();
        let order =
            words.iter().filter_map(|word| puzzle.listed(word.as_ref()).ok()).filter(|&id| seen.insert(id)).collect();
        Ok(Self { puzzle, order, secret })
    }

    /// Reads one case or several: `{"secret": "acckzz", "words": [...], "allowedGuesses": 10}`, or
    /// LeetCode's own `secret = "acckzz", words = [...], allowedGuesses = 10`, with today's names or the
    /// older `wordlist` and `numguesses`, or the three bare lines of its test box.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Vec<Self>, Error> {
        let cases = cases::read(bytes).map_err(|fault| Error::input(fault).about(name))?;
        let case = |(fields, number): (&cases::Fields, usize)| {
            let name = if cases.len() > 1 { format!("{name}, case {number}") } else { name.into() };
            let (words, secret, budget) = fields.parts().map_err(|fault| Error::input(fault).about(&name))?;
            Self::new(&name, &words, secret, budget)
        };
        cases.iter().zip(1..).map(case).collect()
    }

    /// Distinct random words of `length` letters from the first `letters` of a to z, with one of them
    /// as the secret. A seed gives the same case in every release.
    pub fn random(count: usize, length: usize, letters: usize, budget: u32, seed: u64) -> Result<Self, Error> {
        if !(1..=MAX_WORDS).contains(&count) || !(1..=64).contains(&length) || !(1..=26).contains(&letters) {
            return Err(Error::input(format!(
                "there may be 1 to {MAX_WORDS} words, of 1 to 64 letters out of 1 to 26"
            )));
        }
        let possible = letters.saturating_pow(length as u32);
        if count > possible {
            return Err(Error::input(format!("there are only {possible} words of {length} letters out of {letters}")));
        }
        let mut random = Random::new(seed);
        let (mut words, mut seen) = (Vec::new(), HashSet::new());
        while words.len() < count {
            let word: String = (0..length).map(|_| char::from(b'a' + random.below(letters as u64) as u8)).collect();
            if seen.insert(word.clone()) {
                words.push(word);
            }
        }
        Self::new("the random list", &words, &words[random.below(count as u64) as usize], budget)
    }

    /// What the case is called in messages.
    pub fn name(&self) -> &str {
        self.puzzle.list_name()
    }

    /// The budget of the first case in a text, which need not name its secret. This is for the page, and is not a
    /// public interface.
    #[doc(hidden)]
    pub fn budget_in(text: &str) -> Option<u32> {
        cases::read(text.as_bytes()).ok()?.first()?.budget()
    }

    /// The words and the budget, as a puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The words, in the case's order.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &str> {
        self.order.iter().map(|&id| self.puzzle.word(id))
    }

    /// The secret.
    pub fn secret(&self) -> &str {
        self.puzzle.word(self.secret)
    }

    /// The guesses allowed.
    pub fn budget(&self) -> u32 {
        self.puzzle.cap.unwrap_or(u32::MAX)
    }

    /// The case as one line of JSON.
    pub fn to_json(&self) -> String {
        json!({ "secret": self.secret(), "words": self.words().collect::<Vec<_>>(), "allowedGuesses": self.budget() })
            .to_string()
    }

    /// A strategy that finds as many words within the budget as any can. It never sees the secret,
    /// and spends no time on saving guesses. "Proven" speaks of the words lost alone.
    pub fn solve(&self, solver: &Solver) -> Result<Solution, Error> {
        solver.solve_for(&self.puzzle, Goal::Survival)
    }

    /// As [`solve`](Self::solve), but the time that is then left goes into lowering the total. "Proven" speaks of
    /// the words lost and then of the total.
    pub fn solve_quickest(&self, solver: &Solver) -> Result<Solution, Error> {
        if solver.method != Method::Exact {
            return self.solve(solver);
        }
        let clock = solver.limits.start();
        let sure = self.solve(solver)?;
        let cost =
            |solution: &Solution| (solution.strategy().stats().lost_weight(), solution.strategy().stats().total());
        Ok(match solver.within(&clock, 1.0).solve_for(&self.puzzle, Goal::Losses) {
            Ok(quick) if cost(&quick) <= cost(&sure) => quick,
            Err(error) if error.kind() != crate::ErrorKind::Limit => return Err(error),
            _ => sure.unproven(),
        })
    }

    /// The Master of the case's own secret.
    pub fn master(&self) -> Master<'_> {
        self.master_of(self.secret)
    }

    /// A Master for each word as the secret, in the case's order.
    pub fn masters(&self) -> impl Iterator<Item = Master<'_>> {
        self.order.iter().map(|&id| self.master_of(id))
    }

    fn master_of(&self, secret: u32) -> Master<'_> {
        Master { case: self, secret, history: Vec::new(), fault: None, dodges_among: Vec::new() }
    }

    /// A Master who has not settled on a secret, and gives the score that leaves the most words.
    pub(super) fn dodging_master(&self) -> Master<'_> {
        Master { dodges_among: self.order.clone(), ..self.master() }
    }
}

/// Keeps a secret and scores guesses, as LeetCode's `Master` does.
#[derive(Clone, Debug)]
pub struct Master<'a> {
    case: &'a Case,
    secret: u32,
    history: Vec<(String, i32)>,
    fault: Option<String>,
    /// The words that fit the scores, if the secret may still change.
    dodges_among: Vec<u32>,
}

impl Master<'_> {
    /// The positions that match the secret, or -1 for a word outside the list. Every guess counts.
    pub fn guess(&mut self, word: &str) -> i32 {
        let puzzle = &self.case.puzzle;
        let listed = puzzle.id(word).filter(|&id| puzzle.word(id) == word);
        let score = listed.map_or(-1, |id| {
            self.dodge(id);
            puzzle.feedback(puzzle.letters(id), self.secret).code as i32
        });
        self.history.push((word.into(), score));
        score
    }

    /// Of parts of one size the lowest score is given, so a guess hits only when it is the last word left.
    fn dodge(&mut self, guess: u32) {
        let (puzzle, mut parts) = (&self.case.puzzle, BTreeMap::<_, Vec<_>>::new());
        for &id in &self.dodges_among {
            parts.entry(puzzle.feedback(puzzle.letters(guess), id).code).or_default().push(id);
        }
        if let Some(part) = parts.into_values().min_by_key(|part| Reverse(part.len())) {
            (self.secret, self.dodges_among) = (part[0], part);
        }
    }

    /// Ends the game as lost, since the solution crashed, hung or broke the protocol.
    pub fn forfeit(&mut self, reason: &str) {
        self.fault = Some(reason.into());
    }

    /// Why the game was [forfeited](Self::forfeit), if it was.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// Lets a strategy guess until the game is over. It learns the scores and nothing else.
    pub fn face(&mut self, strategy: &Strategy) {
        let mut next = Some(strategy.start());
        while let Some(step) = next.filter(|_| !self.is_over()) {
            let score = u32::try_from(self.guess(step.guess())).ok();
            next = score.and_then(|score| step.after(&self.case.puzzle.decode(score)));
        }
    }

    /// The secret, for a report on the game.
    pub fn secret(&self) -> &str {
        self.case.puzzle.word(self.secret)
    }

    /// Each guess so far, with its score.
    pub fn history(&self) -> impl ExactSizeIterator<Item = (&str, i32)> {
        self.history.iter().map(|(guess, score)| (guess.as_str(), *score))
    }

    /// Whether the secret was guessed, with no more guesses in all than the budget.
    pub fn is_won(&self) -> bool {
        self.fault.is_none()
            && self.history.len() <= self.case.budget() as usize
            && self.history().any(|(guess, _)| guess == self.secret())
    }

    /// Whether the game is won or forfeited, or the budget spent.
    pub fn is_over(&self) -> bool {
        self.history.len() >= self.case.budget() as usize || self.fault.is_some() || self.is_won()
    }
}

//! Fills a book for a puzzle that is too large to prove, such as the daily Wordle.

use std::cmp::Reverse;
use std::time::Duration;

use super::solver::Solver;
use crate::Error;
use crate::guess::puzzle::{Position, Puzzle};
use crate::guess::strategy::{Answer, Choice, Node, Question, Tree};

/// The time and the rank that the command's advice has by default. An entry that has had both is given at once.
const ADVICE: (Duration, usize) = (Duration::from_secs(1), 5);

impl Solver {
    /// The best openers if only the `count` likeliest secrets could come. This is for making the built-in book, and is
    /// not a public interface.
    #[doc(hidden)]
    pub fn openers_for_the_likeliest(&self, puzzle: &Puzzle, count: usize) -> Result<Vec<Choice>, Error> {
        let mut position = Position::new(puzzle);
        position.candidates.sort_by_key(|&id| Reverse(puzzle.weight(id)));
        position.candidates.truncate(count.max(1));
        position.candidates.sort_unstable();
        let question =
            Question { position: &position, goal: puzzle.objective.into(), first: None, rank: self.rank.max(1) };
        Ok(self.search(question, &self.limits.start())?.ranking)
    }

    /// Gives each position after the opener the whole time limit, and enters it in the book. Their strategies together
    /// become the book's strategy for the puzzle, whose cost is returned. This is not a public interface either.
    #[doc(hidden)]
    pub fn study(&self, puzzle: &Puzzle, opener: &str) -> Result<Choice, Error> {
        let (clock, start, goal) = (self.limits.start(), Position::new(puzzle), puzzle.objective.into());
        let (guess, (time, rank)) = (puzzle.listed(opener).map_err(Error::input)?, ADVICE);
        let as_advised = self.clone().limits(self.limits.clone().time(time));
        let mut nodes = vec![Node { guess, feedback: 0, depth: 0, hits: start.candidates.contains(&guess) }];
        for (feedback, position) in start.parts(guess) {
            let question = Question { position: &position, goal, first: None, rank: 0 };
            self.consider(question)?;
            nodes.extend(as_advised.consider(Question { rank, ..question })?.tree.lowered(1, feedback));
        }
        let question = Question { position: &start, goal, first: None, rank };
        let whole = Answer { rank, ..Answer::of(question, Tree::new(nodes), false) };
        Ok(self.remember(question, whole, &clock).best(question))
    }
}

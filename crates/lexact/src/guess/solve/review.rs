//! A finished game against perfect play.

use super::solver::Solver;
use crate::Error;
use crate::guess::puzzle::{Clue, Position, Puzzle};
use crate::guess::search::model::Goal;
use crate::guess::strategy::{Choice, Question};

/// One guess of a game, against perfect play.
///
/// Guesses are counted as expected over the candidates, and a lost game as one guess beyond the cap.
/// Over a won game, the guesses taken are the first turn's [`par`](Self::par), plus all that was
/// [`lost`](Self::lost), minus all the [`luck`](Self::luck).
#[derive(Clone, Debug)]
pub struct Turn {
    clue: Clue,
    before: usize,
    after: usize,
    best: Choice,
    played: Choice,
    /// The guesses expected with the best guess, with the one played, and once its feedback was known.
    par: f64,
    expected: f64,
    then: f64,
    proven: bool,
}

impl Turn {
    /// The guess, and what the game said.
    pub fn clue(&self) -> &Clue {
        &self.clue
    }

    /// The number of candidates before the guess.
    pub fn before(&self) -> usize {
        self.before
    }

    /// The number of candidates after it; none after the hit.
    pub fn after(&self) -> usize {
        self.after
    }

    /// The best guess. It is the one played, unless another is better.
    pub fn best(&self) -> &Choice {
        &self.best
    }

    /// The guess played, with perfect play after it.
    pub fn played(&self) -> &Choice {
        &self.played
    }

    /// The guesses that perfect play expects from here, this one included.
    pub fn par(&self) -> f64 {
        self.par
    }

    /// Skill: the guesses that this one costs beyond the best. It is negative only for a guess that
    /// is quicker on average but loses more games.
    pub fn lost(&self) -> f64 {
        self.expected - self.par
    }

    /// Luck: the guesses that the feedback saved, against what was to be expected of this guess.
    pub fn luck(&self) -> f64 {
        self.expected - 1.0 - self.then
    }

    /// Whether all of these figures are proven. If not, they rest on the best play that was found.
    pub fn is_proven(&self) -> bool {
        self.proven
    }
}

fn expected(choice: &Choice, position: &Position) -> f64 {
    let lost = choice.stats.lost_weight() as f64 * (f64::from(position.guesses_left().unwrap_or(0)) + 1.0);
    (choice.stats.weighted_total() as f64 + lost) / choice.stats.weight as f64
}

impl Solver {
    /// Reviews a game, one [`Turn`] a guess. The game may be won, lost or unfinished. Perfect play
    /// loses as rarely as it can and then takes the fewest guesses, whatever the puzzle's objective.
    /// The time limit applies to each search, and there are up to two a guess.
    ///
    /// If the list lacks the secret, every guess is judged with the secret added to the list.
    pub fn review<S: AsRef<str>>(&self, puzzle: &Puzzle, secret: &str, guesses: &[S]) -> Result<Vec<Turn>, Error> {
        puzzle.ensure_within_cap(guesses.len())?;
        let puzzle = puzzle.with_secrets([secret])?;
        let clues = guesses.iter().map(|guess| puzzle.score(guess.as_ref(), secret));
        self.judge_turns(Position::new(&puzzle), clues.collect::<Result<Vec<_>, _>>()?)
    }

    /// As [`review`](Self::review), for the game that led to this position. Its secret need not be known. Words that
    /// were struck out are left out from the start.
    pub fn review_position(&self, end: &Position) -> Result<Vec<Turn>, Error> {
        end.puzzle.ensure_within_cap(end.clues.len())?;
        self.judge_turns(end.fair_start()?, end.clues.clone())
    }

    fn judge_turns(&self, start: Position, clues: Vec<Clue>) -> Result<Vec<Turn>, Error> {
        let (objective, mut positions) = (start.puzzle.objective, vec![start]);
        for clue in clues {
            let before = &positions[positions.len() - 1];
            before.legal(&clue.guess)?;
            positions.push(before.after([clue])?);
        }
        let goal = match objective.into() {
            Goal::Losses => Goal::Losses,
            _ => Goal::Average,
        };
        let judge = |position, first| {
            let question = Question { position, goal, first, rank: 0 };
            self.consider(question).map(|answer| answer.best(question))
        };

        // Backwards, since a guess's luck depends on the position that it led to.
        let end = &positions[positions.len() - 1];
        let (mut then, mut then_proven) = match (end.solution(), end.guesses_left()) {
            (Some(_), _) => (0.0, true),
            (None, Some(0)) => (1.0, true),
            (None, _) => judge(end, None).map(|best| (expected(&best, end), best.proven))?,
        };
        let mut turns = Vec::new();
        for (pair, clue) in positions.windows(2).zip(&end.clues).rev() {
            let (before, after) = (&pair[0], &pair[1]);
            let best = judge(before, None)?;
            let played = if best.guess == clue.guess { best.clone() } else { judge(before, Some(&clue.guess))? };
            // A word outside the lists may beat all that are in them, and then nothing is proven of it.
            let par_proven = best.proven && best.cost(goal) <= played.cost(goal);
            let best = if played.cost(goal) <= best.cost(goal) { played.clone() } else { best };
            let par = expected(&best, before);
            turns.push(Turn {
                clue: clue.clone(),
                before: before.candidates.len(),
                after: if clue.feedback.is_hit() { 0 } else { after.candidates.len() },
                par,
                expected: expected(&played, before),
                then,
                proven: par_proven && played.proven && then_proven,
                best,
                played,
            });
            (then, then_proven) = (par, par_proven);
        }
        turns.reverse();
        Ok(turns)
    }
}

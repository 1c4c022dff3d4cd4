//! The shortest win against a host who dodges, as in Absurdle.

use std::time::Duration;

use super::solver::{Method, Solver};
use crate::Error;
use crate::base::{Setting, message};
use crate::guess::puzzle::{Clue, Position, Puzzle};
use crate::guess::search::adversary;
use crate::guess::search::model::Goal;

/// A game that is sure to be won against the host of [`Position::dodge`].
#[derive(Clone, Debug)]
pub struct SureWin {
    clues: Vec<Clue>,
    left: Vec<usize>,
    lower_bound: usize,
    elapsed: Duration,
}

impl SureWin {
    /// Each guess with the host's feedback. The last is the hit.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The number of candidates that each clue leaves; none after the hit.
    pub fn left(&self) -> &[usize] {
        &self.left
    }

    /// No win takes fewer guesses than this. With a fixed opening, it speaks for that opening.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether no win is shorter.
    pub fn is_proven(&self) -> bool {
        self.lower_bound == self.clues.len()
    }

    /// How long it took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

impl Solver {
    /// The shortest win against a host who answers each guess with [`Position::dodge`] or, if time ends first, the
    /// shortest that was found. That host never varies, so one line of guesses is a whole strategy.
    ///
    /// Fails with [`Impossible`](crate::ErrorKind::Impossible) if no win fits the puzzle's cap.
    pub fn beat_adversary(&self, puzzle: &Puzzle) -> Result<SureWin, Error> {
        if self.method != Method::Exact {
            return Err(Error::input(message!(Setting::Adversary, " does not go with ", Setting::Method)));
        }
        puzzle.refuse_commutative(message!(Setting::Adversary))?;
        let (clock, opening) = (self.limits.start(), self.opening(puzzle)?);
        let (mut position, mut left) = (Position::new(puzzle), Vec::new());
        let mut play = |position: &Position, guess: &str| {
            let next = position.after([position.dodge(guess)?])?;
            left.push(if next.solution().is_some() { 0 } else { next.candidates.len() });
            Ok::<_, Error>(next)
        };
        while let Some(word) = opening.next(&position) {
            position = play(&position, word)?;
        }
        let mut lower_bound = position.clues.len();
        if position.solution().is_none() {
            let posed = position.pose(Goal::Worst, None)?;
            let line = adversary::shortest(&posed.problem, &|code| puzzle.decode(code).warmth(), &clock);
            lower_bound += line.lower_bound;
            for guess in line.guesses {
                position = play(&position, puzzle.word(posed.ids[guess as usize]))?;
            }
        }
        let length = position.clues.len();
        match puzzle.cap.filter(|&cap| length > cap as usize) {
            Some(cap) if lower_bound > cap as usize => {
                Err(Error::impossible(format!("no win against the adversary fits a cap of {cap}; one takes {length}")))
            }
            Some(cap) => Err(Error::limit(format!("time ran out before a win in {cap} was found; one takes {length}"))),
            None => Ok(SureWin { clues: position.clues, left, lower_bound, elapsed: clock.elapsed() }),
        }
    }
}

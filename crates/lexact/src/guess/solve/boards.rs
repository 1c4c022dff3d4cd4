//! The best guess on several boards.

use super::solver::{Method, Solver};
use crate::Error;
use crate::base::{Setting, message};
use crate::guess::puzzle::{Boards, Position};
use crate::guess::search::boards::{Field, endgame, estimate};
use crate::guess::search::model::Goal;
use crate::guess::strategy::Choice;

/// A guess on several boards, and what it leads to.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardChoice {
    guess: String,
    expected: f64,
    chance: Option<f64>,
    proven: bool,
}

impl BoardChoice {
    /// The word.
    pub fn guess(&self) -> &str {
        &self.guess
    }

    /// The guesses until every board is solved, this one included, on average over the games that are won.
    pub fn expected(&self) -> f64 {
        self.expected
    }

    /// The chance of solving every board within the cap, if it was worked out.
    pub fn chance(&self) -> Option<f64> {
        self.chance
    }

    /// Whether the figures are those of perfect play after this guess. If not, they are an estimate.
    pub fn is_proven(&self) -> bool {
        self.proven
    }
}

/// The best guess on several boards, and the runners-up.
#[derive(Clone, Debug)]
pub struct BoardAdvice {
    /// Never empty.
    ranking: Vec<BoardChoice>,
    proven: bool,
}

impl BoardAdvice {
    /// The guess to make.
    pub fn best(&self) -> &BoardChoice {
        &self.ranking[0]
    }

    /// Whether no guess is better. That is known in the endgame only; before it, the guess is an estimate.
    pub fn is_proven(&self) -> bool {
        self.proven
    }

    /// The best guess, and then other good ones.
    pub fn ranking(&self) -> &[BoardChoice] {
        &self.ranking
    }
}

impl Solver {
    /// The best guess on several boards: the one that loses least often, and then takes the fewest
    /// guesses to solve them all. It is exact in the endgame, and an estimate before it or when time ends.
    pub fn advise_boards(&self, game: &Boards) -> Result<BoardAdvice, Error> {
        if self.method != Method::Exact || self.first.is_some() {
            let others = message!(Setting::Method, " or ", Setting::First);
            return Err(Error::input(message!(Setting::Boards, " does not go with ", others)));
        }
        let open: Vec<_> = game.open().collect();
        let first = open.first().ok_or_else(|| Error::input("every board is already solved"))?;
        first.ensure_open()?;
        if open.len() == 1 {
            let advice = self.advise(first)?;
            let choice = |choice: &Choice| BoardChoice {
                guess: choice.guess.clone(),
                expected: choice.stats.average(),
                chance: Some(choice.stats.chance()),
                proven: choice.proven,
            };
            return Ok(BoardAdvice {
                ranking: advice.ranking().iter().map(choice).collect(),
                proven: advice.is_proven(),
            });
        }

        let clock = self.limits.start();
        let mut all = Position {
            candidates: open.iter().flat_map(|board| board.candidates.clone()).collect(),
            ..(*first).clone()
        };
        all.candidates.sort_unstable();
        all.candidates.dedup();
        let place = |id: &u32| all.candidates.partition_point(|other| other < id) as u32;
        let posed = all.pose(Goal::Losses, None)?;
        let field = Field {
            problem: posed.problem,
            boards: open.iter().map(|board| board.candidates.iter().map(place).collect()).collect(),
        };
        if field.boards.iter().any(|set| field.boards.iter().filter(|&other| other == set).count() > set.len()) {
            return Err(Error::impossible("the clues leave two boards with the same secret"));
        }

        let (memory, wanted) = (self.limits.memory_bytes(), self.rank.max(1));
        let choice = |guess: u32, expected, chance: Option<f64>| {
            let guess = all.puzzle.word(posed.ids[guess as usize]).into();
            BoardChoice { guess, expected, chance, proven: chance.is_some() }
        };
        let estimated = estimate::rank(&field, wanted, memory)?;
        let others: Vec<_> = estimated.iter().map(|&(guess, _)| guess).collect();
        Ok(match endgame::rank(&field, &others, memory, &clock) {
            Some(exact) => {
                let ranking =
                    exact.iter().take(wanted).map(|line| choice(line.guess, line.expected, Some(line.chance)));
                BoardAdvice { ranking: ranking.collect(), proven: true }
            }
            None => BoardAdvice {
                ranking: estimated.iter().map(|&(guess, expected)| choice(guess, expected, None)).collect(),
                proven: false,
            },
        })
    }
}

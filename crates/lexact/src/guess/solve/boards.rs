//! The best guess on several boards.

use super::solver::{Method, Solver};
use crate::Error;
use crate::base::{Setting, message};
use crate::guess::puzzle::{Boards, Position};
use crate::guess::search::boards::{Field, endgame, estimate};
use crate::guess::search::model::Goal;
use crate::guess::strategy::{Choice, Question};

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
    ///
    /// A [fixed opening](Self::first) is played until every open board's secret is certain. Its figures are those of
    /// the best play after its next word.
    pub fn advise_boards(&self, game: &Boards) -> Result<BoardAdvice, Error> {
        let board = game.open().next().ok_or_else(|| Error::input("every board is already solved"))?;
        let opening = self.opening(&board.puzzle)?;
        self.judge_boards(game, game.open().find_map(|board| opening.next(board)))
    }

    /// The best guesses or, if there is one, just the `first`. Some board is open.
    pub(super) fn judge_boards(&self, game: &Boards, first: Option<&str>) -> Result<BoardAdvice, Error> {
        if self.method != Method::Exact {
            return Err(Error::input(message!(Setting::Boards, " does not go with ", Setting::Method)));
        }
        let open: Vec<_> = game.open().collect();
        open[0].ensure_open()?;
        let wanted = if first.is_some() { 1 } else { self.rank.max(1) };
        if let [position] = open[..] {
            return self.judge_last_board(position, first, wanted);
        }

        let clock = self.limits.start();
        let mut all = Position {
            candidates: open.iter().flat_map(|board| board.candidates.clone()).collect(),
            ..open[0].clone()
        };
        all.candidates.sort_unstable();
        all.candidates.dedup();
        let place = |id: &u32| all.candidates.partition_point(|other| other < id) as u32;
        let posed = all.pose(Goal::Losses, first)?;
        let field = Field {
            problem: posed.problem,
            boards: open.iter().map(|board| board.candidates.iter().map(place).collect()).collect(),
            weights: all.candidates.iter().map(|&id| all.puzzle.weight(id)).collect(),
        };
        if field.boards.iter().any(|set| field.boards.iter().filter(|&other| other == set).count() > set.len()) {
            return Err(Error::impossible("the clues leave two boards with the same secret"));
        }

        let memory = self.limits.memory_bytes();
        let choice = |guess: u32, expected, chance: Option<f64>| {
            let guess = first.unwrap_or_else(|| all.puzzle.word(posed.ids[guess as usize])).into();
            BoardChoice { guess, expected, chance, proven: chance.is_some() }
        };
        let mut estimated = estimate::rank(&field, memory);
        estimated.retain(|&(guess, _)| posed.first.is_none_or(|first| first == guess));
        estimated.truncate(wanted);
        let others: Vec<_> = estimated.iter().map(|&(guess, _)| guess).filter(|_| wanted > 1).collect();
        Ok(match endgame::rank(&field, posed.first, &others, memory, &clock) {
            Some(exact) => {
                let ranking =
                    exact.iter().take(wanted).map(|line| choice(line.guess, line.expected, Some(line.chance)));
                BoardAdvice { ranking: ranking.collect(), proven: first.is_none() }
            }
            None => BoardAdvice {
                ranking: estimated.iter().map(|&(guess, expected)| choice(guess, expected, None)).collect(),
                proven: false,
            },
        })
    }

    /// One open board is an ordinary game.
    fn judge_last_board(&self, position: &Position, first: Option<&str>, wanted: usize) -> Result<BoardAdvice, Error> {
        let choice = |choice: &Choice| BoardChoice {
            guess: choice.guess.clone(),
            expected: choice.stats.weighted_average(),
            chance: Some(choice.stats.chance()),
            proven: choice.proven,
        };
        if first.is_some() {
            let question = Question { position, goal: position.puzzle.objective.into(), first, rank: 0 };
            return Ok(BoardAdvice { ranking: vec![choice(&self.consider(question)?.best(question))], proven: false });
        }
        let mut free = self.clone();
        free.first = None;
        let advice = free.advise(position)?;
        let ranking = advice.ranking().iter().take(wanted).map(choice).collect();
        Ok(BoardAdvice { ranking, proven: advice.is_proven() })
    }
}

//! Several secrets at once, as in Dordle, Quordle and Octordle: each guess is scored on every board.

mod endgame;
mod estimate;

use super::engine::{Goal, Problem};
use super::{Clue, Method, Mode, Objective, Position, Puzzle, Solver};
use crate::Error;
use crate::words::spelling::shown;

const MAX_BOARDS: usize = 32;

/// A game on several boards, each with a secret of its own. Like a [`Position`], it never changes.
#[derive(Clone, Debug)]
pub struct Boards {
    boards: Vec<Position>,
}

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

impl Boards {
    /// The start of a game. Unless the puzzle was given a cap, each board after the first adds a guess
    /// to it: 7 for Dordle, 9 for Quordle and 13 for Octordle.
    pub fn new(puzzle: &Puzzle, count: usize) -> Result<Self, Error> {
        let most = MAX_BOARDS.min(puzzle.secret_ids().len());
        if !(1..=most).contains(&count) {
            return Err(Error::input(format!("there may be 1 to {most} boards")));
        }
        if puzzle.mode != Mode::Free || puzzle.is_weighted() || puzzle.objective == Objective::Worst {
            return Err(Error::input("--boards does not go with --hard, --consistent, --weighted or --minimize worst"));
        }
        let extra = if puzzle.cap_is_default { count as u32 - 1 } else { 0 };
        let puzzle = Puzzle { cap: puzzle.cap.map(|cap| cap + extra), ..puzzle.clone() };
        Ok(Self { boards: vec![Position::new(&puzzle); count] })
    }

    /// Each board by itself. A solved one takes no more clues.
    pub fn boards(&self) -> &[Position] {
        &self.boards
    }

    /// The game after a clue such as `crane=..y.g/g..../...../.y...`. For a solved board, write
    /// nothing between its slashes, or leave all solved boards out.
    pub fn after(&self, clue: &str) -> Result<Self, Error> {
        let clues = self.read(clue).map_err(|fault| Error::input(format!("clue {}: {fault}", shown(clue))))?;
        let mut next = self.clone();
        let open = next.boards.iter_mut().zip(1..).filter(|(board, _)| board.solution().is_none());
        for ((board, number), clue) in open.zip(clues) {
            *board = board.after([clue]).map_err(|error| error.about(format_args!("board {number}")))?;
        }
        Ok(next)
    }

    /// A clue for each open board.
    fn read(&self, clue: &str) -> Result<Vec<Clue>, String> {
        let puzzle = &self.boards[0].puzzle;
        let (guess, feedback) = puzzle.split_clue(clue)?;
        let guess = puzzle.read_guess(guess)?;
        let mut parts: Vec<_> = feedback.split('/').collect();
        let open = self.open().count();
        if parts.len() == self.boards.len() {
            parts = parts
                .into_iter()
                .zip(&self.boards)
                .filter(|(_, board)| board.solution().is_none())
                .map(|(part, _)| part)
                .collect();
        }
        if open == 0 {
            return Err("every board is already solved".into());
        }
        if parts.len() != open {
            return Err(format!("give feedback for each of the {open} open boards, with / between them"));
        }
        let clue = |part| Ok(Clue { guess: guess.clone(), feedback: puzzle.read_feedback(part)? });
        parts.into_iter().map(clue).collect()
    }

    /// The game with a word struck out, as a secret and as a guess.
    pub fn without(&self, word: &str) -> Result<Self, Error> {
        Ok(Self { boards: self.boards.iter().map(|board| board.without(word)).collect::<Result<_, _>>()? })
    }

    fn open(&self) -> impl Iterator<Item = &Position> {
        self.boards.iter().filter(|board| board.solution().is_none())
    }
}

/// The open boards, for the searches.
struct Field {
    /// Its secrets are the candidates of all boards together.
    problem: Problem,
    /// Each board's candidates. Boards with the same clues have the same, and others share none.
    boards: Vec<Vec<u32>>,
}

/// A good guess for one board, from a quick look at a sample of its candidates.
pub(super) fn quick_guess(problem: Problem, memory: u64) -> Result<u32, Error> {
    // The estimate takes as large a sample as its memory holds, so less of that makes it quicker.
    const MEMORY: u64 = 16 << 20;
    let boards = vec![(0..problem.secrets as u32).collect()];
    Ok(estimate::rank(&Field { problem, boards }, 1, memory.min(MEMORY))?[0].0)
}

impl Solver {
    /// The best guess on several boards: the one that loses least often, and then takes the fewest
    /// guesses to solve them all. It is exact in the endgame, and an estimate before it or when time ends.
    pub fn advise_boards(&self, game: &Boards) -> Result<BoardAdvice, Error> {
        if self.method != Method::Exact || self.first.is_some() {
            return Err(Error::input("--boards does not go with --method or --first"));
        }
        let open: Vec<_> = game.open().collect();
        let first = open.first().ok_or_else(|| Error::input("every board is already solved"))?;
        first.ensure_open()?;
        if open.len() == 1 {
            let advice = self.advise(first)?;
            let choice = |choice: &super::Choice| BoardChoice {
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

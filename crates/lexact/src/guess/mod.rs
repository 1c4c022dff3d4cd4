//! The guessing games: Wordle, Mastermind, LeetCode 843 and their kin.
//!
//! A [`Puzzle`] is a [`Game`] with its words and options. A [`Solver`] turns it into a [`Solution`],
//! whose [`Strategy`] can be played, written and checked. For a game under way, give the solver a
//! [`Position`]:
//!
//! ```
//! use lexact::guess::{Game, Position, Puzzle, Solver};
//!
//! let puzzle = Puzzle::builder(Game::Wordle).build()?;
//! let clues = [puzzle.clue("crane=..y.g")?, puzzle.clue("audio=g....")?];
//! let position = Position::new(&puzzle).after(clues)?;
//! let advice = Solver::new().rank(3).advise(&position)?;
//! assert!(advice.is_proven());
//! println!("{} of {:?}", advice.best().guess(), position.candidates().collect::<Vec<_>>());
//! # Ok::<(), lexact::Error>(())
//! ```

mod certificate;
mod games;
mod puzzle;
mod scoring;
mod search;
mod solve;
mod store;
mod strategy;

pub use certificate::{Certificate, Certifier, Verdict};
pub use games::{Game, Mode, Objective};
pub use puzzle::{Boards, Clue, Colour, Feedback, FeedbackTable, Position, Puzzle, PuzzleBuilder};
// For lexact's own front ends. It is not a public interface.
pub use solve::{
    Advice, BoardAdvice, BoardChoice, BoardTurn, Case, Comparison, Master, Method, Mistake, Progress, Solution, Solver,
    SureWin, Turn, board_share_text, share_text,
};
#[doc(hidden)]
pub use solve::{json, ranking_csv, report};
pub use store::{Book, Checkpoint, Crew, Worker};
pub use strategy::{Choice, Format, Guarantee, Stats, Step, Strategy};

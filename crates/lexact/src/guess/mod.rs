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

mod advice;
mod alphabet;
mod answer;
mod boards;
mod book;
mod builder;
mod checkpoint;
mod crew;
mod custom;
mod engine;
mod feedback;
mod judge;
mod mistyped;
mod position;
mod puzzle;
mod review;
mod rules;
mod snapshot;
mod solver;
mod strategy;
mod table;

pub use advice::Advice;
pub use answer::Choice;
pub use boards::{BoardAdvice, BoardChoice, Boards};
pub use book::Book;
pub use builder::PuzzleBuilder;
pub use checkpoint::Checkpoint;
pub use crew::{Crew, Worker};
pub use custom::FeedbackTable;
pub use feedback::{Clue, Colour, Feedback};
pub use judge::{Case, Master};
pub use position::Position;
pub use puzzle::{Mode, Objective, Puzzle};
pub use review::Turn;
pub use rules::Game;
pub use solver::{Method, Progress, Solution, Solver};
pub use strategy::{Format, Stats, Step, Strategy};

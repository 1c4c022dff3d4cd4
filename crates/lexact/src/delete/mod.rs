//! The deletion game: two players take turns to delete a letter, and whoever leaves a strictly rising word wins.
//!
//! ```
//! use lexact::Limits;
//! use lexact::delete::{Solver, Word};
//!
//! let mut solver = Solver::new(&Limits::new());
//! assert_eq!(solver.winning_moves(&Word::from_letters("banana")?)?, [2, 4]);
//! let longest = Word::from_letters("pneumonoultramicroscopicsilicovolcanoconiosis")?;
//! assert!(solver.first_player_wins(&longest)?);
//! # Ok::<(), lexact::Error>(())
//! ```
//!
//! Every answer is exact. A [`Solver`] answers for whole words, and a [`Game`] follows play move by move.

mod chains;
mod game;
mod pages;
mod positions;
mod search;
mod shortcuts;
mod solver;
mod sweep;
#[cfg(test)]
mod testing;
mod watch;
mod word;

pub use game::Game;
pub use solver::{Method, Solver};
pub use watch::Progress;
pub use word::Word;

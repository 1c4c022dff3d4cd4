//! Optimal, proven play for word games.
//!
//! ```
//! use lexact::guess::{Format, Game, Puzzle, Solver, Strategy};
//! use lexact::words::ListReader;
//!
//! let words = ListReader::new().read("my list", b"light might night sight mines")?;
//! let puzzle = Puzzle::builder(Game::Wordle).secrets(words).build()?;
//! let solution = Solver::new().solve(&puzzle)?;
//! assert!(solution.is_proven());
//! let file = solution.strategy().render(Format::Paths)?;
//! let checked = Strategy::check(&puzzle, file)?; // replayed by code that the solver does not share
//! assert_eq!((checked.start().guess(), checked.stats().total()), ("mines", 9));
//! # Ok::<(), lexact::Error>(())
//! ```

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod base;
pub mod delete;
pub mod guess;
pub mod words;

pub use base::{Encoding, Error, ErrorKind, Limits, Setting, Stop};

// For lexact's own command. It is not a public interface.
#[doc(hidden)]
pub use base::atomic;

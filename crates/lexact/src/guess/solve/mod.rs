//! The solver, and all that is built on it: advice, reviews and the judge.

mod adversary;
mod advice;
mod board_review;
mod boards;
mod compare;
mod csv;
pub mod json;
mod judge;
mod openers;
mod opening;
mod played;
mod review;
mod share;
mod solution;
mod solver;
mod study;

pub use self::csv::ranking_csv;
pub use adversary::SureWin;
pub use advice::Advice;
pub use board_review::BoardTurn;
pub use boards::{BoardAdvice, BoardChoice};
pub use compare::{Comparison, Mistake};
pub use judge::{Case, Master, report};
pub use review::Turn;
pub use share::{board_share_text, share_text};
pub use solution::Solution;
pub use solver::{Method, Progress, Solver};

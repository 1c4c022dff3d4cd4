//! The solver, and all that is built on it: advice, reviews and the judge.

mod advice;
mod boards;
pub mod json;
mod judge;
mod review;
mod solution;
mod solver;

pub use advice::Advice;
pub use boards::{BoardAdvice, BoardChoice};
pub use judge::{Case, Master};
pub use review::Turn;
pub use solution::Solution;
pub use solver::{Method, Progress, Solver};

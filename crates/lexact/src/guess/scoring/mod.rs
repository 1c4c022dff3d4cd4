//! Feedback as numbers: how a guess is scored, one pair at a time and in vectors, and which guesses stay legal.

mod codes;
pub(crate) mod kernel;
mod legality;
mod matrix;

pub(crate) use codes::Scoring;
pub(crate) use kernel::score::Scorer;
pub(crate) use legality::{Legality, stays_legal};
pub(crate) use matrix::{CODES_IN_A_PLANE, FeedbackMatrix};

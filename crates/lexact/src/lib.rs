//! Optimal, proven play for word games.

pub mod delete;
mod error;
mod guess;
mod limits;

pub use error::{Error, ErrorKind};
pub use limits::{Limits, Stop};

//! Optimal, proven play for word games.

mod error;
mod guess;
mod limits;

pub use error::{Error, ErrorKind};
pub use limits::{Limits, Stop};

//! What every part of the library needs: errors, limits, seeded random numbers and CPU detection.

mod cpu;
mod error;
mod hash;
mod limits;
mod random;

pub(crate) use cpu::{Instructions, Level};
pub use error::{Error, ErrorKind};
pub(crate) use hash::{hex, sha256};
pub(crate) use limits::Clock;
pub use limits::{Limits, Stop};
pub(crate) use random::{Random, mix};

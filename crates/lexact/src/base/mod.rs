//! What every part of the library needs: errors, limits, atomic writes, seeded random numbers and CPU detection.

pub mod atomic;
mod cpu;
mod error;
mod hash;
mod limits;
mod message;
mod random;

pub(crate) use cpu::{Instructions, Level};
pub use error::{Error, ErrorKind};
pub(crate) use hash::{hex, sha256};
pub(crate) use limits::Clock;
pub use limits::{Limits, Stop};
pub use message::Setting;
pub(crate) use message::{Message, message};
pub(crate) use random::{Random, mix};

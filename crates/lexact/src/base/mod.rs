//! What every part of the library needs: errors, limits, text encodings, atomic writes, seeded random numbers and CPU detection.

pub mod atomic;
mod cell;
mod cpu;
mod encoding;
mod error;
mod hash;
mod limits;
mod message;
mod random;

pub(crate) use cell::inert;
pub(crate) use cpu::{Instructions, Level};
pub use encoding::Encoding;
pub use error::{Error, ErrorKind};
pub(crate) use hash::{hex, sha256};
pub(crate) use limits::Clock;
pub use limits::{Limits, Stop};
pub use message::Setting;
pub(crate) use message::{Message, message};
pub(crate) use random::{Random, mix};

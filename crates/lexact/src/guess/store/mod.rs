//! What outlives a search or leaves its process: the opening book, checkpoints and cluster messages.

mod book;
mod checkpoint;
mod cluster;

pub use book::Book;
pub use checkpoint::Checkpoint;
pub(crate) use cluster::Link;
pub use cluster::{Crew, Worker};

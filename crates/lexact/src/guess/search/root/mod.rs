//! The root of a search: ranks the openers, and alternates the proof with searches for good strategies.

mod anytime;
mod prover;
mod request;
mod root_moves;
mod root_search;
mod sure_win;
mod ties;
mod turns;
mod uncapped;

pub(crate) use anytime::{AnytimeSearch, impossible};
pub(crate) use prover::Prover;
pub(crate) use request::Request;
pub(crate) use root_search::RootSearch;
#[cfg(test)]
pub(crate) use uncapped::Uncapped;

//! Finds strategies. It sees letter ids and feedback codes, never a string or a game's name.

mod problem;
mod scoring;

pub(crate) use problem::{Bounds, Goal, Legality, Outcome, Plan, Problem, Request, Rule, Runner};
pub(crate) use scoring::Scoring;

use crate::Error;

/// Searches for the best strategy.
///
/// Fails with `Impossible` when `Average` or `Worst` has no strategy within the cap, and with
/// `Limit` when the memory is too small or time ends before any strategy is known.
pub(crate) fn search(_problem: &Problem, _request: &Request) -> Result<Outcome, Error> {
    Err(Error::limit("the exact search is not built"))
}

/// The strategy that a one-step rule plays. Secrets that it does not reach within the cap are
/// left out, whatever the goal. It is `proven` only if it meets its own lower bound.
pub(crate) fn follow(_problem: &Problem, _rule: Rule, _request: &Request) -> Result<Outcome, Error> {
    Err(Error::limit("the one-step rules are not built"))
}

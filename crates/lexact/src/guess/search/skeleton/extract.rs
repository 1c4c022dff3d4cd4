//! The step that turns a proven cost into a strategy.

use crate::guess::search::model::{Cost, CostedPlan, Move};
use crate::guess::search::runtime::{Cancelled, SearchParams};

/// The strategy of the first of `moves` that attains `cost`, which is the cost of their set. Costs
/// are proved first and guesses picked afterwards, so the pick does not depend on the threads' timing.
///
/// `attempt` and `plan` take a guess and a limit, as a [`Cursor`](super::Cursor)'s methods do. If no
/// move attains the cost, an exact search ends with an internal error. A beam search may come back empty.
pub(crate) fn first_attaining<S>(
    searcher: &mut S,
    params: SearchParams,
    moves: &[Move],
    cost: Cost,
    attempt: impl Fn(&mut S, u32, Cost) -> Result<Cost, Cancelled>,
    plan: impl Fn(&mut S, u32) -> Result<Option<CostedPlan>, Cancelled>,
) -> Result<Option<CostedPlan>, Cancelled> {
    let mut found = None;
    for next in moves.iter().filter(|next| next.bound <= cost) {
        if attempt(searcher, next.guess, cost + 1)? <= cost {
            found = plan(searcher, next.guess)?;
            break;
        }
    }
    if params.is_exact() && found.as_ref().is_none_or(|found| found.cost != cost) {
        return Err(params.context.monitor.fail("no strategy attains a cost that was proved"));
    }
    Ok(found)
}

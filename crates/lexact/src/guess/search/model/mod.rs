//! What a search is asked and what it answers: problems, costs, bounds and strategies.

mod bound;
mod cost;
mod outcome;
mod problem;

pub(crate) use bound::{Bound, CachedBound, Move, Stage, UNBOUNDED, Wide, narrow, widen};
pub(crate) use cost::{Cost, Costs, MAX_SECRETS, NO_CAP, NO_LIMIT, after, log2};
pub(crate) use outcome::{Bounds, CostedPlan, Outcome, Plan, RankedOpener};
pub(crate) use problem::{Goal, Problem, Rule};

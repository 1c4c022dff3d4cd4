//! What a search is asked and what it answers: problems, costs, bounds and strategies.

mod bound;
mod cost;
mod outcome;
mod plan;
mod problem;

pub(crate) use bound::{Bound, CachedBound, Move, Stage};
pub(crate) use cost::{Cost, Costs, MAX_SECRETS, NO_CAP, NO_LIMIT, after, log2};
pub(crate) use outcome::{Bounds, Guarantee, Outcome, RankedOpener};
pub(crate) use plan::{CostedPlan, Plan, Score};
pub(crate) use problem::{Goal, Measure, Problem, Rule};

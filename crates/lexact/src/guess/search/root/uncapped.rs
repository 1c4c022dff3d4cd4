//! Bounds the total of an opener that must lose a little by its total without the cap, which is far quicker to bound.
//!
//! A strategy that loses some secrets can go on past the cap, guessing them one by one, which is legal in every mode.
//! Each of `k` lost secrets then takes at most `k` more guesses. So with the cap, the total is at most that much lower.

use crate::guess::search::model::{Cost, NO_CAP};
use crate::guess::search::runtime::SearchParams;

/// The bound is not worth working out if it must give up more than one guess in this many games.
const GAMES: u64 = 64;

/// Turns bounds without the cap into bounds for the strategies that lose at least a certain weight.
pub(crate) struct Uncapped<'a> {
    pub params: SearchParams<'a>,
    lost: u64,
    /// The most guesses that finding the lost secrets would add.
    slack: u64,
}

impl<'a> Uncapped<'a> {
    pub fn new(params: SearchParams<'a>, lost: u64) -> Self {
        let problem = params.context.problem;
        let slack = lost.saturating_mul((lost / problem.lightest()).min(problem.secrets as u64));
        Self { params: SearchParams { cap: NO_CAP, ..params }, lost, slack }
    }

    /// For an opener whose `bound` already has all the loss that `limit` allows, so that its total decides.
    pub fn for_opener(params: SearchParams<'a>, bound: Cost, limit: Cost) -> Option<Self> {
        let (costs, context) = (params.costs, params.context);
        let lost = costs.lost(bound);
        if !(context.switches.uncapped && params.is_exact() && costs.step > 0 && lost > 0 && lost == costs.lost(limit))
        {
            return None;
        }
        let (uncapped, weight) = (Self::new(params, lost), context.problem.total_weight());
        let is_in_reach = costs.guesses(limit) <= weight.saturating_mul(params.cap.into());
        (is_in_reach && (uncapped.slack <= weight / GAMES || context.switches.stress)).then_some(uncapped)
    }

    /// The total without the cap whose [`bound`](Self::bound) is `limit`.
    pub fn limit(&self, limit: Cost) -> Cost {
        Cost::from(self.params.costs.guesses(limit) + self.slack)
    }

    /// The lower bound with the cap that follows from one without it.
    pub fn bound(&self, uncapped: Cost) -> Cost {
        let costs = self.params.costs;
        costs.of(costs.guesses(uncapped).saturating_sub(self.slack), self.lost)
    }
}

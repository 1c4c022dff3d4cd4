//! What a search answers.

use super::plan::{Plan, Score};
use super::problem::{Goal, Measure};

/// What a proof says: that no strategy does better by this measure, among those with this opener or
/// among all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Guarantee {
    pub measure: Measure,
    pub opener: Option<u32>,
}

/// One of the best openers.
#[derive(Clone, Debug)]
pub(crate) struct RankedOpener {
    pub plan: Plan,
    /// Present if no strategy with this opener does better.
    pub guarantee: Option<Guarantee>,
}

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    /// The problem's goal, or the fewest losses if the request allowed for that and the cap cannot be met.
    pub goal: Goal,
    /// The best strategy found. If the search was cut short, it may lose secrets that the goal does
    /// not allow it to lose.
    pub plan: Plan,
    pub guarantee: Option<Guarantee>,
    /// No strategy that the request allows does better.
    pub lower_bound: Score,
    pub nodes: u64,
    /// The best openers, as many as were asked for; the first is `plan`'s. Openers that cannot meet
    /// the cap are left out, and so are those that tell nothing, unless clues restrict guesses.
    pub ranking: Vec<RankedOpener>,
    /// Whether no opener outside `ranking` beats one in it.
    pub ranking_proven: bool,
}

/// How far a search has come. Both bounds are on what the goal minimises first: the total, the worst
/// case or the weight lost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub lower: u64,
    pub upper: Option<u64>,
    pub nodes: u64,
}

//! What a search answers.

use super::cost::Cost;

/// How far a search has come. Both bounds are on the goal's first quantity: the total, the worst
/// case or the secrets lost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub lower: u64,
    pub upper: Option<u64>,
    pub nodes: u64,
}

/// A strategy, as ids. It can be as deep as there are secrets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub guess: u32,
    /// Whether the guess is a candidate here.
    pub hits: bool,
    /// What to do after each other feedback, by rising code. Feedback after which no secret is
    /// found within the cap has no entry.
    pub branches: Vec<(u32, Plan)>,
}

/// One of the best openers.
#[derive(Clone, Debug)]
pub(crate) struct RankedOpener {
    pub plan: Plan,
    /// Whether no strategy with this opener does better.
    pub proven: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub plan: Plan,
    pub proven: bool,
    /// On the goal's first quantity.
    pub lower_bound: u64,
    pub nodes: u64,
    /// Up to [`Request::rank`] openers, best first; the first is `plan`'s. Openers that cannot
    /// meet the cap, or that tell nothing, are left out.
    pub ranking: Vec<RankedOpener>,
    /// Whether no opener outside `ranking` beats one in it.
    pub ranking_proven: bool,
}

/// A strategy with its cost.
pub(crate) struct CostedPlan {
    pub plan: Plan,
    pub cost: Cost,
}

impl Plan {
    /// The guesses that the strategy needs for its unluckiest secret.
    pub fn depth(&self) -> u32 {
        1 + self.branches.iter().map(|(_, rest)| rest.depth()).max().unwrap_or(0)
    }
}

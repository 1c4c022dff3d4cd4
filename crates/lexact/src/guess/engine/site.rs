//! What every search offers to the code above it: the openers, and a way to stand at one position
//! and try its guesses. Guesses are word ids here, and costs are [`Wide`].

use std::sync::Arc;

use super::Plan;
use super::cache::{Known, Stage};
use super::cost::{Cost, NO_LIMIT};
use super::pass::{Choice, Costed, Pass};
use super::watch::{Halt, Recall};

/// A [`Cost`] with room for weights.
pub(super) type Wide = u128;
/// Above every cost.
pub(super) const UNBOUNDED: Wide = 1 << 120;

pub(super) fn widen(cost: Cost) -> Wide {
    if cost >= NO_LIMIT { UNBOUNDED } else { cost.into() }
}

pub(super) fn narrow(cost: Wide) -> Cost {
    cost.min(NO_LIMIT.into()) as Cost
}

/// A lower bound on a cost, which may be the cost itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bound {
    pub least: Wide,
    pub exact: bool,
}

impl From<Known> for Bound {
    fn from(known: Known) -> Self {
        Self { least: widen(known.bound), exact: known.is_exact() }
    }
}

impl From<Bound> for Known {
    fn from(bound: Bound) -> Self {
        Self { bound: narrow(bound.least), stage: if bound.exact { Stage::Exact } else { Stage::Searched } }
    }
}

/// A guess or a feedback code, with what is known of its cost.
pub(super) type Branch = (u32, Bound);

impl Choice {
    /// `id` is the word that this choice stands for.
    pub fn branch(&self, id: u32) -> Branch {
        (id, Bound { least: widen(self.bound), exact: false })
    }
}

/// The guesses of a set, or the parts of a guess.
pub(super) struct Branches {
    pub listed: Vec<Branch>,
    /// For a set, a lower bound on the guesses that are neither listed nor stood for by a listed
    /// one. For a guess, the cost of all but the listed parts.
    pub rest: Wide,
}

impl Branches {
    /// The guesses of a set whose best guess is known.
    pub fn only(guess: u32, bound: Bound) -> (Bound, Option<Self>) {
        (bound, Some(Self { listed: vec![(guess, bound)], rest: UNBOUNDED }))
    }
}

/// A strategy with its cost.
pub(super) struct Found {
    pub plan: Plan,
    pub cost: Wide,
}

impl From<Costed> for Found {
    fn from(Costed { plan, cost }: Costed) -> Self {
        Self { plan, cost: cost.into() }
    }
}

pub(super) type Visit<'v> = &'v mut dyn FnMut(&mut dyn Site) -> Result<(), Halt>;

/// One thread, standing at one position. The guesses that it is given are legal there.
pub(super) trait Site {
    /// The cost of a guess if that is below `limit`; otherwise a lower bound of at least `limit`.
    fn attempt(&mut self, guess: u32, limit: Wide) -> Result<Wide, Halt>;

    /// The best strategy with this guess, if it costs less than `limit`. In an exact pass it is
    /// always the same one: each set gets the first guess, in a fixed order, that attains its cost.
    fn plan(&mut self, guess: u32, limit: Wide) -> Result<Option<Found>, Halt>;

    /// What is known of the position without trying a guess, and the guesses that may cost less
    /// than `limit`, in that fixed order. They may be left out where the bound reaches `limit`, or
    /// is exact and no guess is to be picked.
    fn guesses(&mut self, limit: Wide, pick: bool) -> Result<(Bound, Option<Branches>), Halt>;

    /// The parts of a guess that have several candidates and several guesses left, by their codes,
    /// in the order to search them in.
    fn parts(&mut self, guess: u32) -> Result<Branches, Halt>;

    /// Visits one of those parts.
    fn enter(&mut self, guess: u32, code: u32, visit: Visit) -> Result<(), Halt>;

    /// Tells the cache what was proved of this position.
    fn remember(&mut self, bound: Bound);

    /// Makes the thread halt after this much more work, and gives what it had left.
    fn allow(&mut self, work: u64) -> u64;
}

/// A way to search, as the root sees it.
pub(super) trait Search: Sync {
    /// What it costs to lose one secret, or one unit of weight.
    fn penalty(&self, pass: Pass) -> Wide {
        pass.costs.penalty.into()
    }

    /// A lower bound on the cost that takes no work.
    fn floor(&self, pass: Pass) -> Wide;

    /// The openers that tell something, in the order that breaks ties, and a lower bound on the
    /// cost. Unless `all` are asked for, one may stand for later ones that are no better.
    fn openers(&self, pass: Pass, all: bool) -> Result<(Vec<Branch>, Wide), Halt>;

    /// Visits the start of the game.
    fn start(&self, pass: Pass, recall: Arc<Recall>, visit: Visit) -> Result<(), Halt>;
}

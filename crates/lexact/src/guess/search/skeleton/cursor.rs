//! What every search offers to the code above it: the openers, and a way to stand at one position
//! and try its guesses. Guesses are word ids here, and costs are [`Wide`].

use std::sync::Arc;

use crate::guess::search::model::{Bound, CostedPlan, Move, Plan, UNBOUNDED, Wide, widen};
use crate::guess::search::runtime::{CancelToken, Cancelled, SearchParams};

/// A guess or a feedback code, with what is known of its cost.
pub(crate) type Branch = (u32, Bound);

impl Move {
    /// `id` is the word that this choice stands for.
    pub fn branch(&self, id: u32) -> Branch {
        (id, Bound { least: widen(self.bound), exact: false })
    }
}

/// The guesses of a set, or the parts of a guess.
pub(crate) struct Branches {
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
pub(crate) struct Found {
    pub plan: Plan,
    pub cost: Wide,
}

impl From<CostedPlan> for Found {
    fn from(CostedPlan { plan, cost }: CostedPlan) -> Self {
        Self { plan, cost: cost.into() }
    }
}

pub(crate) type Visit<'v> = &'v mut dyn FnMut(&mut dyn Cursor) -> Result<(), Cancelled>;

/// One thread, standing at one position. The guesses that it is given are legal there.
pub(crate) trait Cursor {
    /// The cost of a guess if that is below `limit`; otherwise a lower bound of at least `limit`.
    fn attempt(&mut self, guess: u32, limit: Wide) -> Result<Wide, Cancelled>;

    /// The best strategy with this guess, if it costs less than `limit`. In an exact pass it is
    /// always the same one: each set gets the first guess, in a fixed order, that attains its cost.
    fn plan(&mut self, guess: u32, limit: Wide) -> Result<Option<Found>, Cancelled>;

    /// What is known of the position without trying a guess, and the guesses that may cost less
    /// than `limit`, in that fixed order. They may be left out where the bound reaches `limit`, or
    /// is exact and no guess is to be picked.
    fn guesses(&mut self, limit: Wide, pick: bool) -> Result<(Bound, Option<Branches>), Cancelled>;

    /// The parts of a guess that have several candidates and several guesses left, by their codes,
    /// in the order to search them in.
    fn parts(&mut self, guess: u32) -> Result<Branches, Cancelled>;

    /// Visits one of those parts.
    fn enter(&mut self, guess: u32, code: u32, visit: Visit) -> Result<(), Cancelled>;

    /// Tells the cache what was proved of this position.
    fn remember(&mut self, bound: Bound);

    /// Makes the thread halt after this much more work, and gives what it had left.
    fn allow(&mut self, work: u64) -> u64;
}

/// A way to search, as the root sees it.
pub(crate) trait Search: Sync {
    /// What it costs to lose one secret, or one unit of weight.
    fn penalty(&self, params: SearchParams) -> Wide {
        params.costs.penalty.into()
    }

    /// A lower bound on the cost that takes no work.
    fn floor(&self, params: SearchParams) -> Wide;

    /// The openers that tell something, in the order that breaks ties, and a lower bound on the
    /// cost. Unless `all` are asked for, one may stand for later ones that are no better.
    fn openers(&self, params: SearchParams, all: bool) -> Result<(Vec<Branch>, Wide), Cancelled>;

    /// Visits the start of the game.
    fn start(&self, params: SearchParams, token: Arc<CancelToken>, visit: Visit) -> Result<(), Cancelled>;
}

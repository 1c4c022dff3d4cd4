//! The two traits that every search implements. Guesses are word ids here.

use std::sync::Arc;

use crate::guess::search::model::{Bound, Cost, CostedPlan, NO_LIMIT};
use crate::guess::search::runtime::{CancelToken, Cancelled, Key, SearchParams};

/// A guess or a feedback code, with what is known of its cost.
pub(crate) type Branch = (u32, Bound);

/// The guesses of a set, or the parts of a guess.
pub(crate) struct Branches {
    pub listed: Vec<Branch>,
    /// For a set, a lower bound on the guesses that are neither listed nor equivalent to a listed
    /// one. For a guess, the cost of all but the listed parts.
    pub rest: Cost,
}

impl Branches {
    /// What [`Cursor::guesses`] gives for a set whose best guess is known.
    pub fn only(guess: u32, bound: Bound) -> (Bound, Option<Self>) {
        (bound, Some(Self { listed: vec![(guess, bound)], rest: NO_LIMIT }))
    }
}

/// Work to be done at a position.
pub(crate) type Visit<'v> = &'v mut dyn FnMut(&mut dyn Cursor) -> Result<(), Cancelled>;

/// A search positioned at one node, on one thread. The guesses that it is given must be legal there.
pub(crate) trait Cursor {
    /// The cost of a guess if that is below `limit`; otherwise a lower bound of at least `limit`.
    fn attempt(&mut self, guess: u32, limit: Cost) -> Result<Cost, Cancelled>;

    /// The best strategy with this guess, if it costs less than `limit`. In an exact search it is
    /// always the same one: each set gets the first guess, in a fixed order, that attains its cost.
    fn plan(&mut self, guess: u32, limit: Cost) -> Result<Option<CostedPlan>, Cancelled>;

    /// The same with a free choice of guess.
    fn best_plan(&mut self, limit: Cost) -> Result<Option<CostedPlan>, Cancelled>;

    /// What is known of the position without trying a guess, and the guesses that may cost less
    /// than `limit`, in that fixed order. The guesses may be left out where the bound reaches
    /// `limit`, or where it is exact and `pick` is false.
    fn guesses(&mut self, limit: Cost, pick: bool) -> Result<(Bound, Option<Branches>), Cancelled>;

    /// The guesses that may attain `cost`, in that fixed order. A guess is left out only if a listed
    /// one is as good for every secret.
    fn tied_guesses(&mut self, cost: Cost) -> Result<Vec<u32>, Cancelled>;

    /// The parts of a guess that have several candidates and several guesses left, by their codes,
    /// in the order to search them in.
    fn parts(&mut self, guess: u32) -> Result<Branches, Cancelled>;

    /// Visits one of those parts.
    fn enter(&mut self, guess: u32, code: u32, visit: Visit) -> Result<(), Cancelled>;

    /// The position's cache key.
    fn key(&self) -> Key;

    /// Tells the cache what was proved of this position.
    fn remember(&mut self, bound: Bound);

    /// Cancels this thread after so much more work, and gives what was left of its last allowance.
    fn allow(&mut self, work: u64) -> u64;
}

/// A way to search, as the root sees it.
pub(crate) trait Search: Sync {
    /// A lower bound on the cost that takes no work.
    fn floor(&self, params: SearchParams) -> Cost;

    /// The openers that tell something, in the order that breaks ties, and a lower bound on the
    /// cost. Unless `all` are asked for, those that are no better than an earlier one may be left out.
    fn openers(&self, params: SearchParams, all: bool) -> Result<(Vec<Branch>, Cost), Cancelled>;

    /// Whether some opener that is not redundant itself is known to be at least as good as this one.
    fn is_redundant(&self, _opener: u32) -> bool {
        false
    }

    /// Visits the start of the game.
    fn start(&self, params: SearchParams, token: Arc<CancelToken>, visit: Visit) -> Result<(), Cancelled>;

    /// The size up to which a set is quick to search once more, to break a tie.
    fn quick_size(&self) -> usize;
}

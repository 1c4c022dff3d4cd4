//! What all work on one problem shares, and the settings of one run of the recursion.

use super::audit::Auditor;
use super::cache::{Cache, Fact, Key};
use super::memory::{Lease, Pool};
use super::monitor::{Cancelled, Monitor};
use super::outbox::Outbox;
use super::switches::Switches;
use crate::guess::search::model::{CachedBound, Cost, Costs, NO_CAP, NO_LIMIT, Problem, Stage};

/// The width of the exact search.
pub(crate) const EVERY_GUESS: usize = usize::MAX;

pub(crate) struct SearchContext<'a> {
    pub problem: &'a Problem,
    /// Above every letter id.
    pub letters: usize,
    pub switches: Switches,
    pub auditor: Option<Auditor<'a>>,
    pub threads: usize,
    pub cache: Cache,
    /// Memory for score tables, which a search can do without.
    pub tables: Pool,
    /// Memory for the lists of the sets being searched, which it cannot do without.
    pub frames: Pool,
    pub monitor: Monitor<'a>,
}

impl SearchContext<'_> {
    /// The settings of an exact search for the problem's goal. `Worst` tries several caps up to that one.
    pub fn params(&self) -> SearchParams<'_> {
        let (problem, costs) = (self.problem, self.problem.measure().costs());
        // Even after a useless opener, a guess for each secret is enough.
        let cap = problem.cap.filter(|&cap| cap as usize <= problem.secrets).unwrap_or(NO_CAP);
        SearchParams { context: self, costs, cap, width: EVERY_GUESS, single_threaded: false, outbox: None }
    }

    /// Takes memory for a set's lists, or ends the search if there is none.
    pub fn frame(&self, bytes: usize) -> Result<Lease<'_>, Cancelled> {
        self.frames.lease(bytes as u64).ok_or_else(|| self.monitor.out_of_memory())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct SearchParams<'a> {
    pub context: &'a SearchContext<'a>,
    pub costs: Costs,
    /// The guesses left at the start.
    pub cap: u32,
    /// How many of a set's likeliest guesses are tried. With a limited width this is a beam search:
    /// its strategies are real, but its bounds prove nothing, and are cached under other keys.
    pub width: usize,
    /// Whether a thread keeps its work to itself, as it does with a piece of a proof.
    pub single_threaded: bool,
    /// Where a cluster's worker collects what it proves, for the other workers.
    pub outbox: Option<&'a Outbox>,
}

impl SearchParams<'_> {
    pub fn is_exact(&self) -> bool {
        self.width == EVERY_GUESS
    }

    /// The width, costs and guesses left for a set of `size` candidates, packed into one number.
    #[inline]
    pub fn question(&self, size: usize, left: u32) -> u64 {
        // A guess that tells nothing is never needed, so `size` guesses are as good as no cap.
        let binding = if (left as usize) < size { u64::from(left) } else { 0 };
        (self.width as u64) << 32 | binding << 1 | self.costs.step
    }

    /// The part of a cache key that does not depend on the candidates.
    #[inline]
    pub fn key(&self, size: usize, left: u32) -> Key {
        Key::of(Fact::Question, self.question(size, left))
    }

    /// What is known of a set whose guesses, tried under `limit`, gave `least` at best.
    #[inline]
    pub fn conclude(&self, least: Cost, limit: Cost) -> CachedBound {
        let bound = self.costs.round_up(least.min(NO_LIMIT));
        CachedBound { bound, stage: if least < limit { Stage::Exact } else { Stage::Searched } }
    }

    /// All that two bounds on one position say.
    #[inline(always)]
    pub fn merge(&self, first: CachedBound, second: CachedBound) -> CachedBound {
        first.and(second).unwrap_or_else(|exact| {
            self.contradiction();
            exact
        })
    }

    /// Ends an exact search with an internal error. A beam search's bounds may well disagree.
    #[cold]
    fn contradiction(&self) {
        if self.is_exact() {
            self.context.monitor.fail("two bounds on one position contradict each other");
        }
    }

    #[inline]
    pub fn lookup(&self, key: Key) -> Option<CachedBound> {
        if self.context.switches.cache { self.context.cache.get(key) } else { None }
    }

    #[inline]
    pub fn remember(&self, key: Key, known: CachedBound, size: usize) {
        if self.context.switches.cache {
            if !self.context.cache.put(key, known, size) {
                self.contradiction();
            }
            self.outbox.inspect(|outbox| outbox.add(key, known, size));
        }
    }

    /// How many threads may work on a set that is `large` by its search's measure.
    #[inline]
    pub fn threads(&self, large: bool) -> usize {
        if !self.single_threaded && (large || self.context.switches.stress) { self.context.threads } else { 1 }
    }
}

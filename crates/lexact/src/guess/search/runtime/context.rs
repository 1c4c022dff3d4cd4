//! One pass of a search over a puzzle: its settings, and what it shares with the other passes.

use super::audit::Auditor;
use super::cache::{Cache, Fact, Key};
use super::memory::{Lease, Pool};
use super::monitor::{Cancelled, Monitor};
use super::outbox::Outbox;
use super::switches::Switches;
use crate::Error;
use crate::guess::search::model::{CachedBound, Cost, Costs, Goal, NO_CAP, NO_LIMIT, Problem, Stage};

/// The width of the exact search.
pub(crate) const EVERY_GUESS: usize = usize::MAX;

pub(crate) struct SearchContext<'a> {
    pub problem: &'a Problem,
    /// One for each secret, or none if all weigh the same.
    pub weights: &'a [u64],
    /// Above every letter id.
    pub letters: usize,
    pub switches: Switches,
    pub auditor: Option<Auditor<'a>>,
    pub threads: usize,
    /// The bytes that the cache and the tables may take together.
    pub spare: u64,
    pub cache: Cache,
    /// For score tables, which a search can do without.
    pub tables: Pool,
    /// For the lists of the sets being searched, which it cannot.
    pub frames: Pool,
    pub monitor: Monitor<'a>,
}

impl SearchContext<'_> {
    /// The settings of an exact search for the problem's goal. `Worst` tries several caps up to that one.
    pub fn params(&self) -> SearchParams<'_> {
        let problem = self.problem;
        let costs = if matches!(problem.goal, Goal::Average | Goal::Losses) { Costs::TOTAL } else { Costs::LOST };
        // Even after a useless opener, a guess for each secret is enough.
        let cap = problem.cap.filter(|&cap| cap as usize <= problem.secrets).unwrap_or(NO_CAP);
        SearchParams { context: self, costs, cap, width: EVERY_GUESS, alone: false, outbox: None }
    }

    /// Why a search that was cancelled has no answer.
    pub fn unanswered(&self) -> Error {
        if self.monitor.is_starved() {
            Error::limit("the memory limit was reached before any strategy was found")
        } else {
            Error::limit("the search was stopped, or ran out of time, before any strategy was found")
        }
    }

    pub fn frame(&self, bytes: usize) -> Result<Lease<'_>, Cancelled> {
        self.frames.lease(bytes as u64).ok_or_else(|| self.monitor.starve())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct SearchParams<'a> {
    pub context: &'a SearchContext<'a>,
    pub costs: Costs,
    /// The guesses left at the start.
    pub cap: u32,
    /// How many of a set's likeliest guesses are tried. A pass of limited width is a draft: its
    /// strategies are real, but its bounds prove nothing, and are cached under other keys.
    pub width: usize,
    /// Whether a thread keeps its work to itself, as it does with a piece of a proof.
    pub alone: bool,
    /// Where a worker collects what it proves, for the other workers.
    pub outbox: Option<&'a Outbox>,
}

impl SearchParams<'_> {
    pub fn is_exact(&self) -> bool {
        self.width == EVERY_GUESS
    }

    /// What is asked of a set of `size` candidates, as a number.
    #[inline]
    pub fn question(&self, size: usize, left: u32) -> u64 {
        // A guess that tells nothing is never needed, so `size` guesses are as good as no cap.
        let binding = if (left as usize) < size { u64::from(left) } else { 0 };
        (self.width as u64) << 32 | binding << 1 | self.costs.step
    }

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

    #[inline]
    pub fn lookup(&self, key: Key) -> Option<CachedBound> {
        if self.context.switches.cache { self.context.cache.get(key) } else { None }
    }

    #[inline]
    pub fn remember(&self, key: Key, known: CachedBound, size: usize) {
        if self.context.switches.cache {
            self.context.cache.put(key, known, size);
            self.outbox.inspect(|outbox| outbox.add(key, known, size));
        }
    }

    /// Whether a set that is `large` by its search's measure is worth offering to other threads.
    #[inline]
    pub fn shares(&self, large: bool) -> bool {
        self.context.threads > 1 && !self.alone && (large || self.context.switches.stress)
    }
}

//! One pass of a search over a puzzle: its settings, and what it shares with the other passes.

use super::audit::Auditor;
use super::cache::{Cache, Fact, Key, Known, Stage};
use super::cost::{Cost, Costs, NO_LIMIT};
use super::memory::{Lease, Pool};
use super::proof::Outbox;
use super::switches::Switches;
use super::watch::{Halt, Watch};
use super::{Plan, Problem};

/// The width of the exact search.
pub(super) const EVERY_GUESS: usize = usize::MAX;

pub(super) struct Shared<'a> {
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
    pub watch: Watch<'a>,
}

impl Shared<'_> {
    pub fn frame(&self, bytes: usize) -> Result<Lease<'_>, Halt> {
        self.frames.lease(bytes as u64).ok_or_else(|| self.watch.starve())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub shared: &'a Shared<'a>,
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

impl Pass<'_> {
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
    pub fn conclude(&self, least: Cost, limit: Cost) -> Known {
        let bound = self.costs.round_up(least.min(NO_LIMIT));
        Known { bound, stage: if least < limit { Stage::Exact } else { Stage::Searched } }
    }

    #[inline]
    pub fn recall(&self, key: Key) -> Option<Known> {
        if self.shared.switches.cache { self.shared.cache.get(key) } else { None }
    }

    #[inline]
    pub fn remember(&self, key: Key, known: Known, size: usize) {
        if self.shared.switches.cache {
            self.shared.cache.put(key, known, size);
            self.outbox.inspect(|outbox| outbox.add(key, known, size));
        }
    }

    /// Whether a set that is `large` by its search's measure is worth offering to other threads.
    #[inline]
    pub fn shares(&self, large: bool) -> bool {
        self.shared.threads > 1 && !self.alone && (large || self.shared.switches.restless)
    }
}

/// A guess worth trying, with a lower bound on what it costs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub guess: u32,
    /// Lower for a guess that is likelier to be the best.
    pub order: u32,
    pub bound: Cost,
}

impl Choice {
    /// A guess that is no likelier than any other.
    pub fn plain(guess: u32, bound: Cost) -> Self {
        Self { guess, order: 0, bound }
    }

    /// Its place in the order that guesses are tried in.
    #[inline]
    pub fn turn(&self) -> u64 {
        u64::from(self.order) << 32 | u64::from(self.guess)
    }
}

/// A strategy with its cost.
pub(super) struct Costed {
    pub plan: Plan,
    pub cost: Cost,
}

//! A proof in pieces, for checkpoints and for clusters.
//!
//! The top of the search is written out as a [`tree`]. A [`driver`] lends small parts of it, the pieces,
//! to an [`executor`], whose workers [`work`] on them for a time slice and send them back, settled or
//! split further. The tree is thus all that there is to save: a [`Record`].

mod bound_sharing;
mod driver;
mod executor;
mod record;
mod replay;
mod schedule;
#[cfg(test)]
mod tests;
mod tree;
mod work;

pub(crate) use executor::{Executor, Job, Queue, serve};
pub(crate) use record::Record;
pub(crate) use work::{Piece, Report};

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::guess::search::model::{Bound, Cost, CostedPlan, Plan, Problem};
use crate::guess::search::root::{Prover, RootSearch};
use crate::guess::search::runtime::{Cancelled, SearchParams, lock};
use driver::{Driver, InFlight};
use replay::{Played, Replay, script};
use tree::Node;

/// The shortest and the longest slice on this machine's threads, in microseconds.
const SLICES_HERE: (u64, u64) = (20_000, 4_000_000);
/// The same elsewhere, where it takes some milliseconds to send a piece and get it back.
const SLICES_ELSEWHERE: (u64, u64) = (100_000, 4_000_000);
/// What both grow to for each worker. One driver starts all pieces, so shorter ones would queue for it.
const SLICES_PER_WORKER: (u64, u64) = (4_000, 20_000);
/// A slice is at least this many times what it takes to get to its work.
const SLICE_TO_SETUP: u64 = 16;

pub(crate) struct Proof<'a> {
    record: Mutex<Record>,
    in_flight: Mutex<InFlight>,
    /// Who does the pieces, if not this machine's threads.
    remote: Option<&'a dyn Executor>,
    /// No slice is longer, in microseconds.
    longest: u64,
    refuted: AtomicBool,
}

impl<'a> Proof<'a> {
    /// Work reaches the record at most about `lag` after it was done.
    pub fn new(mut record: Record, remote: Option<&'a dyn Executor>, lag: Duration) -> Self {
        record.rounds.values_mut().for_each(|round| round.sort_by_key(|node| node.id));
        let longest = u64::try_from(lag.as_micros() / 3).unwrap_or(u64::MAX);
        Self { record: Mutex::new(record), in_flight: Mutex::default(), remote, longest, refuted: false.into() }
    }

    /// Reads the record as it is now. The proof waits meanwhile.
    pub fn read<T>(&self, read: impl FnOnce(&Record) -> T) -> T {
        read(&lock(&self.record))
    }

    /// Whether the record was found to be untrue. It is then not worth saving.
    pub fn is_refuted(&self) -> bool {
        self.refuted.load(Relaxed)
    }

    /// The shortest and the longest slice.
    fn slices(&self, workers: usize, setup_time: u64) -> (u64, u64) {
        let (mut shortest, mut longest) = SLICES_HERE;
        if self.is_remote() {
            shortest = SLICES_ELSEWHERE.0.max(SLICES_PER_WORKER.0 * workers as u64);
            longest = SLICES_ELSEWHERE.1.max(SLICES_PER_WORKER.1 * workers as u64);
        }
        let longest = longest.min(self.longest);
        (shortest.max(setup_time.saturating_mul(SLICE_TO_SETUP)).min(longest), longest)
    }
}

impl Prover for Proof<'_> {
    /// The record with its text, and a piece, may each list every guess once or twice.
    fn memory(&self, problem: &Problem, rank: usize) -> (u64, u64) {
        let list = (problem.words() * size_of::<Node>()) as u64;
        (2 * list + 16 * problem.secrets as u64 * rank.clamp(1, problem.words()) as u64, list)
    }

    fn refute(&self) {
        self.refuted.store(true, Relaxed);
    }

    fn is_remote(&self) -> bool {
        self.remote.is_some()
    }

    fn restore(&self, root: &RootSearch) -> Result<(), Cancelled> {
        let (record, params) = (lock(&self.record), root.params);
        let places: HashMap<u32, usize> = root.openers.iter().enumerate().map(|(place, &id)| (id, place)).collect();
        let round = record.rounds.get(&params.cap).map_or(&[][..], Vec::as_slice);
        if !Replay::start(params.context, params.cap).fits(&[], round) {
            return Err(params.context.monitor.contradict());
        }
        for (node, &place) in round.iter().filter_map(|node| Some((node, places.get(&node.id)?))) {
            tell(root, place, node)?;
        }
        for (script, &place) in
            record.unproven.values().filter_map(|script| Some((script, places.get(script.first()?)?)))
        {
            root.record(place, 0, play(root, script)?, false);
        }
        Ok(())
    }

    fn prove(&self, root: &RootSearch, mut order: Vec<usize>, places: usize) -> Result<(), Cancelled> {
        let (monitor, ranked) = (&root.params.context.monitor, places.min(order.len()));
        // The openers that fill the ranking are all needed. The worst take longest, and a cluster
        // that left them to the end would stand idle behind them.
        if self.is_remote() && !monitor.has_time_limit() {
            order[..ranked].reverse();
        }
        // Settling the first place apart is extra work, and only pays if time may run out.
        for places in (monitor.has_time_limit() && places > 1).then_some(1).into_iter().chain([places]) {
            let driver = &mut Driver::new(self, root, &order, places);
            match self.remote {
                Some(workers) => driver.drive(workers, || {
                    monitor.report();
                    if monitor.is_over() { Err(Cancelled) } else { Ok(()) }
                })?,
                None => executor::drive_here(driver, root.search, root.params)?,
            }
        }
        Ok(())
    }

    fn beam_width(&self) -> usize {
        lock(&self.record).beam_width
    }

    fn keep_beam_width(&self, width: usize) {
        let mut record = lock(&self.record);
        (record.beam_width, record.changes) = (width, record.changes + 1);
    }

    fn keep_strategy(&self, plan: &Plan) {
        let mut record = lock(&self.record);
        record.unproven.insert(plan.guess, script(plan));
        record.changes += 1;
    }

    fn tie_broken(&self, params: SearchParams) -> Result<Vec<Plan>, Cancelled> {
        let (start, record) = (Replay::start(params.context, params.cap), lock(&self.record));
        let plans: Option<_> = record.tie_broken.iter().map(|script| Some(start.play(script)?.plan)).collect();
        plans.ok_or_else(|| params.context.monitor.contradict())
    }

    fn keep_tie_broken(&self, plans: &[Plan]) {
        let mut record = lock(&self.record);
        record.tie_broken = plans.iter().map(script).collect();
        record.changes += 1;
    }

    fn keep_bound(&self, params: SearchParams, opener: u32, least: Cost) -> Result<(), Cancelled> {
        let mut record = lock(&self.record);
        let round = record.change(params.cap);
        let Ok(index) = round.binary_search_by_key(&opener, |node| node.id) else { return Ok(()) };
        round[index].learn(Bound { least, exact: false }).map_err(|_| params.context.monitor.contradict())
    }
}

/// Tells the root what is known of an opener. A strategy must cost just what was proved.
fn tell(root: &RootSearch, place: usize, node: &Node) -> Result<(), Cancelled> {
    let mut best = None;
    if !node.strategy.is_empty() {
        best = play(root, &node.strategy)?.filter(|found| (found.plan.guess, found.cost) == (node.id, node.bound));
        best.as_ref().ok_or_else(|| root.params.context.monitor.contradict())?;
    }
    root.record(place, node.bound, best, true);
    Ok(())
}

/// The strategy of a script, unless it is too deep for a root with a lower cap than the puzzle's.
fn play(root: &RootSearch, script: &[u32]) -> Result<Option<CostedPlan>, Cancelled> {
    let (params, context) = (root.params, root.params.context);
    let played = Replay::start(context, context.params().cap).play(script);
    let Played { plan, guesses, lost } = played.ok_or_else(|| context.monitor.contradict())?;
    let cost = params.costs.of(guesses, lost);
    Ok((plan.depth() <= params.cap).then_some(CostedPlan { plan, cost }))
}

//! A proof in pieces, for checkpoints and for clusters.
//!
//! The top of the search is written out as a [`tree`]. A [`driver`] lends small parts of it to
//! [`hands`], who [`work`] on them for a slice of time and send them back, settled or split further.
//! The tree is thus all that there is to save: a [`Record`].

mod driver;
mod hands;
mod lend;
mod news;
mod record;
mod replay;
#[cfg(test)]
mod tests;
mod tree;
mod work;

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

pub(crate) use hands::{Hands, Job, serve};
pub(super) use news::Outbox;
pub(crate) use record::Record;
pub(crate) use work::{Piece, Report};

use super::contest::Contest;
use super::pass::Pass;
use super::site::{Bound, Found, Wide};
use super::watch::Halt;
use super::{Plan, Problem, goal, lock};
use driver::{Driver, Traffic};
use replay::{Played, Replay, script};
use tree::Node;

/// The shortest and the longest slice on this machine's threads, in microseconds.
const SLICES_HERE: (u64, u64) = (20_000, 4_000_000);
/// The same elsewhere, where it takes some milliseconds to send a piece and get it back.
const SLICES_ELSEWHERE: (u64, u64) = (100_000, 4_000_000);
/// What both grow to for each hand. One driver starts all pieces, so shorter ones would queue for it.
const SLICES_FOR_A_HAND: (u64, u64) = (4_000, 20_000);
/// A slice is at least this many times what it takes to get to its work.
const SLICE_IN_TOLLS: u64 = 16;

/// The bytes for a record with its text, and for one thread's piece. Each may list every guess once or twice.
pub(super) fn memory(problem: &Problem, rank: usize) -> (u64, u64) {
    let list = (problem.words() * size_of::<Node>()) as u64;
    (2 * list + 16 * problem.secrets as u64 * rank.clamp(1, problem.words()) as u64, list)
}

pub(crate) struct Proof<'a> {
    record: Mutex<Record>,
    traffic: Mutex<Traffic>,
    /// Who does the pieces, if not this machine's threads.
    remote: Option<&'a dyn Hands>,
    /// No slice is longer, in microseconds.
    longest: u64,
    refuted: AtomicBool,
}

impl<'a> Proof<'a> {
    /// Work reaches the record at most about `lag` after it was done.
    pub fn new(mut record: Record, remote: Option<&'a dyn Hands>, lag: Duration) -> Self {
        record.rounds.values_mut().for_each(|round| round.sort_by_key(|node| node.id));
        let longest = u64::try_from(lag.as_micros() / 3).unwrap_or(u64::MAX);
        Self { record: Mutex::new(record), traffic: Mutex::default(), remote, longest, refuted: false.into() }
    }

    /// Reads the record as it is now. The proof waits meanwhile.
    pub fn read<T>(&self, read: impl FnOnce(&Record) -> T) -> T {
        read(&lock(&self.record))
    }

    /// Whether the record was found to be untrue. It is then not worth saving.
    pub fn is_refuted(&self) -> bool {
        self.refuted.load(Relaxed)
    }

    pub(super) fn refute(&self) {
        self.refuted.store(true, Relaxed);
    }

    pub(super) fn is_remote(&self) -> bool {
        self.remote.is_some()
    }

    /// The shortest and the longest slice.
    fn slices(&self, hands: usize, toll: u64) -> (u64, u64) {
        let (mut shortest, mut longest) = SLICES_HERE;
        if self.is_remote() {
            shortest = SLICES_ELSEWHERE.0.max(SLICES_FOR_A_HAND.0 * hands as u64);
            longest = SLICES_ELSEWHERE.1.max(SLICES_FOR_A_HAND.1 * hands as u64);
        }
        let longest = longest.min(self.longest);
        (shortest.max(toll.saturating_mul(SLICE_IN_TOLLS)).min(longest), longest)
    }

    /// Tells a new contest all that the record holds for it.
    pub(super) fn restore(&self, contest: &Contest) -> Result<(), Halt> {
        let (record, pass) = (lock(&self.record), contest.pass);
        let places: HashMap<u32, usize> = contest.openers.iter().enumerate().map(|(place, &id)| (id, place)).collect();
        let round = record.rounds.get(&pass.cap).map_or(&[][..], Vec::as_slice);
        if !Replay::start(pass.shared, pass.cap).fits(&[], round) {
            return Err(pass.shared.watch.contradict());
        }
        for (node, &place) in round.iter().filter_map(|node| Some((node, places.get(&node.id)?))) {
            tell(contest, place, node)?;
        }
        for (script, &place) in record.drafts.values().filter_map(|script| Some((script, places.get(script.first()?)?)))
        {
            contest.record(place, 0, play(contest, script)?, false);
        }
        Ok(())
    }

    /// Settles the first `places` of a contest, whose openers are to be tried in this order.
    pub(super) fn prove(&self, contest: &Contest, mut order: Vec<usize>, places: usize) -> Result<(), Halt> {
        let (watch, ranked) = (&contest.pass.shared.watch, places.min(order.len()));
        // The openers that fill the ranking are all needed. The worst take longest, and a cluster
        // that left them to the end would stand idle behind them.
        if self.is_remote() && !watch.is_hurried() {
            order[..ranked].reverse();
        }
        // Settling the first place apart is extra work, and only pays if time may run out.
        for places in (watch.is_hurried() && places > 1).then_some(1).into_iter().chain([places]) {
            let driver = &mut Driver::new(self, contest, &order, places);
            match self.remote {
                Some(hands) => driver.drive(hands, || {
                    watch.report();
                    if watch.is_over() { Err(Halt) } else { Ok(()) }
                })?,
                None => hands::drive_here(driver, contest.search, contest.pass)?,
            }
        }
        Ok(())
    }

    pub(super) fn draft_width(&self) -> usize {
        lock(&self.record).draft_width
    }

    pub(super) fn keep_draft_width(&self, width: usize) {
        let mut record = lock(&self.record);
        (record.draft_width, record.changes) = (width, record.changes + 1);
    }

    pub(super) fn keep_draft(&self, plan: &Plan) {
        let mut record = lock(&self.record);
        record.drafts.insert(plan.guess, script(plan));
        record.changes += 1;
    }

    /// Keeps a lower bound for an opener.
    pub(super) fn keep_bound(&self, pass: Pass, opener: u32, least: Wide) -> Result<(), Halt> {
        let mut record = lock(&self.record);
        let round = record.change(pass.cap);
        let Ok(index) = round.binary_search_by_key(&opener, |node| node.id) else { return Ok(()) };
        round[index].learn(Bound { least, exact: false }).map_err(|_| pass.shared.watch.contradict())
    }
}

/// Tells a contest what is known of an opener. A strategy must cost just what was proved.
fn tell(contest: &Contest, place: usize, node: &Node) -> Result<(), Halt> {
    let mut best = None;
    if !node.strategy.is_empty() {
        best = play(contest, &node.strategy)?.filter(|found| (found.plan.guess, found.cost) == (node.id, node.bound));
        best.as_ref().ok_or_else(|| contest.pass.shared.watch.contradict())?;
    }
    contest.record(place, node.bound, best, true);
    Ok(())
}

/// The strategy of a script, unless it is too deep for a contest with a lower cap than the puzzle's.
fn play(contest: &Contest, script: &[u32]) -> Result<Option<Found>, Halt> {
    let (pass, shared) = (contest.pass, contest.pass.shared);
    let played = Replay::start(shared, goal::pass(shared).cap).play(script);
    let Played { plan, guesses, lost } = played.ok_or_else(|| shared.watch.contradict())?;
    let cost = guesses * Wide::from(pass.costs.step) + lost * contest.search.penalty(pass);
    Ok((goal::depth(&plan) <= pass.cap).then_some(Found { plan, cost }))
}

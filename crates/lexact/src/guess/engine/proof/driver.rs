//! Keeps every hand busy with pieces of one contest, and tells the contest what comes back.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use super::super::contest::Contest;
use super::super::lock;
use super::super::site::Bound;
use super::super::watch::Halt;
use super::lend::{Siblings, Terms, put_back};
use super::news::Digest;
use super::record::Record;
use super::replay::Replay;
use super::tree::{Contradiction, Task, Want};
use super::work::{Piece, Report};
use super::{Hands, Proof};

/// How long the driver waits for a report before it looks at the clock.
const PATIENCE: Duration = Duration::from_millis(50);

/// The pieces under way, which may outlast a contest. Times are in microseconds.
#[derive(Default)]
pub(super) struct Traffic {
    /// Each with the number of reports that had come when it was sent.
    out: HashMap<u64, u64>,
    digest: Digest,
    sent: u64,
    slice: u64,
    /// The time that all pieces so far have taken.
    spent: u64,
    /// The time that an opener lately took.
    pace: u64,
    /// The time that it lately took a worker to get to its nodes, at worst.
    toll: u64,
}

pub(super) struct Driver<'a> {
    proof: &'a Proof<'a>,
    contest: &'a Contest<'a>,
    places: usize,
    /// Each opener's place in the contest and its index in the record, in the order to try them in.
    order: Vec<(usize, usize)>,
    /// The turns in that order that are not known to be over.
    open: BTreeSet<usize>,
    turns: HashMap<u32, usize>,
}

impl<'a> Driver<'a> {
    pub fn new(proof: &'a Proof<'a>, contest: &'a Contest<'a>, order: &[usize], places: usize) -> Self {
        let (mut record, standings) = (lock(&proof.record), contest.standings());
        let start = |&place: &usize| (contest.openers[place], Bound { least: standings.bound(place), exact: false });
        let indices = record.admit(contest.pass.cap, order.iter().map(start).collect());
        let turns = order.iter().enumerate().map(|(turn, &place)| (contest.openers[place], turn)).collect();
        let (open, order) = ((0..order.len()).collect(), order.iter().copied().zip(indices).collect());
        Self { proof, contest, places, order, open, turns }
    }

    /// Goes on until the first `places` are settled or `go_on` fails. Pieces may then still be out.
    pub fn drive(&mut self, hands: &dyn Hands, mut go_on: impl FnMut() -> Result<(), Halt>) -> Result<(), Halt> {
        let fail = |error| self.contest.pass.shared.watch.end(Err(error));
        while !self.is_settled() {
            go_on()?;
            self.offer(hands.count()).into_iter().try_for_each(|piece| hands.start(piece)).map_err(fail)?;
            hands.collect(PATIENCE).map_err(fail)?.into_iter().try_for_each(|report| self.merge(report))?;
        }
        Ok(())
    }

    fn is_settled(&mut self) -> bool {
        let standings = self.contest.standings();
        while self.open.first().is_some_and(|&turn| standings.limit(self.order[turn].0, self.places, true).is_none()) {
            self.open.pop_first();
        }
        self.open.is_empty()
    }

    /// A piece for each idle hand, as far as there is work.
    fn offer(&mut self, hands: usize) -> Vec<Piece> {
        let (mut record, mut traffic) = (lock(&self.proof.record), lock(&self.proof.traffic));
        let (mut pieces, idle) = (Vec::new(), hands.saturating_sub(traffic.out.len()));
        if idle == 0 {
            return pieces;
        }
        // Early on, a long slice could outlast the whole proof.
        let (shortest, longest) = self.proof.slices(hands, traffic.toll);
        let slice = traffic.slice.min(traffic.spent / (8 * hands as u64)).clamp(shortest, longest);
        let cap = self.contest.pass.cap;
        let mut terms = Terms { piece: 0, cap, slice, shortest, hands, speculative: false };
        while pieces.len() < idle {
            terms.piece = traffic.sent + 1;
            match self.lend(&mut record, terms, traffic.pace) {
                Some(piece) => {
                    let (most, news_wanted) = Digest::room(piece.slice, hands);
                    pieces.push(Piece { news: traffic.digest.next(most), news_wanted, ..piece });
                }
                None if terms.speculative => break,
                None => {
                    (terms.speculative, terms.slice) = (true, (slice / 2).max(shortest));
                    continue;
                }
            }
            traffic.sent += 1;
            let reports = traffic.digest.reports();
            traffic.out.insert(terms.piece, reports);
        }
        // While sure work is short, pieces come back soon, to be cut finer and to get better limits.
        traffic.slice = if terms.speculative { terms.slice } else { slice + slice / 2 + 1 };
        pieces
    }

    fn lend(&mut self, record: &mut Record, terms: Terms, pace: u64) -> Option<Piece> {
        let (contest, standings, mut over) = (self.contest, self.contest.standings(), Vec::new());
        // The first openers go alone: they set the limit for the others.
        let is_limit_set = self.open.first().is_some_and(|&turn| turn >= self.places);
        let tasks = self.open.iter().filter_map(|&turn| {
            let (place, index) = self.order[turn];
            let Some(limit) = standings.limit(place, self.places, true) else {
                over.push(turn);
                return None;
            };
            let want = Want { limit, plan: true, likely: standings.is_leader(place) || !contest.is_contested(limit) };
            Some(Task { index, want, sure: is_limit_set || turn < self.places })
        });
        let siblings =
            Siblings { nodes: record.openers(terms.cap), open: self.open.len(), pace, rivals: self.places == 1 };
        let piece = terms.lend(siblings, tasks, &mut Vec::new());
        for turn in over {
            self.open.remove(&turn);
        }
        piece
    }

    pub fn merge(&mut self, report: Report) -> Result<(), Halt> {
        let (Report { branch, spent, pace, toll, searched, news }, pass) = (report, self.contest.pass);
        let watch = &pass.shared.watch;
        {
            let mut traffic = lock(&self.proof.traffic);
            if let Some(since) = traffic.out.remove(&branch.piece) {
                traffic.digest.add(news, since);
            }
            traffic.spent = traffic.spent.saturating_add(spent);
            traffic.toll = toll.max(traffic.toll - traffic.toll / 8);
            if branch.path.is_empty() && (pace > 0 || traffic.pace > 0) {
                traffic.pace = if pace > 0 { pace } else { spent.max(1) };
            }
        }
        watch.add_nodes(searched);
        if branch.cap != pass.cap {
            return Ok(());
        }
        if !Replay::start(pass.shared, pass.cap).fits(&branch.path, &branch.nodes) {
            return Err(watch.contradict());
        }
        let openers: Vec<u32> = match branch.path.first() {
            Some(&opener) => vec![opener],
            None => branch.nodes.iter().map(|node| node.id).collect(),
        };
        let mut record = lock(&self.proof.record);
        put_back(record.change(pass.cap), branch, pace, 0).map_err(|Contradiction| watch.contradict())?;
        for &turn in openers.iter().filter_map(|opener| self.turns.get(opener)) {
            let (place, index) = self.order[turn];
            let node = &mut record.openers(pass.cap)[index];
            if node.bound >= self.contest.ceiling {
                node.strategy.clear();
            }
            super::tell(self.contest, place, node)?;
            if self.contest.standings().limit(place, self.places, true).is_none() {
                node.join();
            }
            if !node.strategy.is_empty() {
                record.forget_draft(self.contest.openers[place]);
            }
        }
        Ok(())
    }
}

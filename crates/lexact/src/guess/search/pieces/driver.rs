//! Keeps every worker busy with pieces of one root, and tells the root what comes back.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use super::Proof;
use super::bound_sharing::BoundLog;
use super::executor::Executor;
use super::record::Record;
use super::replay::Replay;
use super::schedule::{PieceSpec, Siblings, put_back};
use super::tree::{Contradiction, Task, Want};
use super::work::{Piece, Report};
use crate::guess::search::model::Bound;
use crate::guess::search::root::RootSearch;
use crate::guess::search::runtime::{Cancelled, lock};

/// How long the driver waits for a report before it looks at the clock.
const PATIENCE: Duration = Duration::from_millis(50);

/// The pieces under way, which may outlast a root. Times are in microseconds.
#[derive(Default)]
pub(super) struct InFlight {
    /// Each with the number of reports that had come when it was sent.
    out: HashMap<u64, u64>,
    log: BoundLog,
    sent: u64,
    slice: u64,
    /// The time that all pieces so far have taken.
    spent: u64,
    /// The time that an opener lately took.
    pace: u64,
    /// The time that it lately took a worker to get to its nodes, at worst.
    setup_time: u64,
}

pub(super) struct Driver<'a> {
    proof: &'a Proof<'a>,
    root: &'a RootSearch<'a>,
    places: usize,
    /// Each opener's place in the root and its index in the record, in the order to try them in.
    order: Vec<(usize, usize)>,
    /// The turns in that order that are not known to be over.
    open: BTreeSet<usize>,
    turns: HashMap<u32, usize>,
}

impl<'a> Driver<'a> {
    pub fn new(proof: &'a Proof<'a>, root: &'a RootSearch<'a>, order: &[usize], places: usize) -> Self {
        let (mut record, moves) = (lock(&proof.record), root.moves());
        let start = |&place: &usize| (root.openers[place], Bound { least: moves.bound(place), exact: false });
        let indices = record.admit(root.params.cap, order.iter().map(start).collect());
        let turns = order.iter().enumerate().map(|(turn, &place)| (root.openers[place], turn)).collect();
        let (open, order) = ((0..order.len()).collect(), order.iter().copied().zip(indices).collect());
        Self { proof, root, places, order, open, turns }
    }

    /// Goes on until the first `places` are settled or `go_on` fails. Pieces may then still be out.
    pub fn drive(
        &mut self,
        workers: &dyn Executor,
        mut go_on: impl FnMut() -> Result<(), Cancelled>,
    ) -> Result<(), Cancelled> {
        let fail = |error| self.root.params.context.monitor.end(error);
        while !self.is_settled() {
            go_on()?;
            self.offer(workers.count()).into_iter().try_for_each(|piece| workers.start(piece)).map_err(fail)?;
            workers.collect(PATIENCE).map_err(fail)?.into_iter().try_for_each(|report| self.merge(report))?;
        }
        Ok(())
    }

    fn is_settled(&mut self) -> bool {
        let moves = self.root.moves();
        while self.open.first().is_some_and(|&turn| moves.limit(self.order[turn].0, self.places, true).is_none()) {
            self.open.pop_first();
        }
        self.open.is_empty()
    }

    /// A piece for each idle worker, as far as there is work.
    fn offer(&mut self, workers: usize) -> Vec<Piece> {
        let (mut record, mut in_flight) = (lock(&self.proof.record), lock(&self.proof.in_flight));
        let (mut pieces, idle) = (Vec::new(), workers.saturating_sub(in_flight.out.len()));
        if idle == 0 {
            return pieces;
        }
        // Early on, a long slice could outlast the whole proof.
        let (shortest, longest) = self.proof.slices(workers, in_flight.setup_time);
        let slice = in_flight.slice.min(in_flight.spent / (8 * workers as u64)).clamp(shortest, longest);
        let cap = self.root.params.cap;
        let mut spec = PieceSpec { piece: 0, cap, slice, shortest, workers, speculative: false };
        while pieces.len() < idle {
            spec.piece = in_flight.sent + 1;
            match self.lend(&mut record, spec, in_flight.pace) {
                Some(piece) => {
                    let (most, bounds_wanted) = BoundLog::room(piece.slice, workers);
                    pieces.push(Piece { bounds: in_flight.log.next(most), bounds_wanted, ..piece });
                }
                None if spec.speculative => break,
                None => {
                    (spec.speculative, spec.slice) = (true, (slice / 2).max(shortest));
                    continue;
                }
            }
            in_flight.sent += 1;
            let reports = in_flight.log.reports();
            in_flight.out.insert(spec.piece, reports);
        }
        // While sure work is short, pieces come back soon, to be cut finer and to get better limits.
        in_flight.slice = if spec.speculative { spec.slice } else { slice + slice / 2 + 1 };
        pieces
    }

    fn lend(&mut self, record: &mut Record, spec: PieceSpec, pace: u64) -> Option<Piece> {
        let (root, moves, mut over) = (self.root, self.root.moves(), Vec::new());
        // The first openers go alone: they set the limit for the others.
        let is_limit_set = self.open.first().is_some_and(|&turn| turn >= self.places);
        let tasks = self.open.iter().filter_map(|&turn| {
            let (place, index) = self.order[turn];
            let Some(limit) = moves.limit(place, self.places, true) else {
                over.push(turn);
                return None;
            };
            let want = Want { limit, plan: true, likely: moves.is_leader(place) || !root.is_in_doubt(limit) };
            Some(Task { index, want, sure: is_limit_set || turn < self.places })
        });
        let siblings =
            Siblings { nodes: record.openers(spec.cap), open: self.open.len(), pace, rivals: self.places == 1 };
        let piece = spec.lend(siblings, tasks, &mut Vec::new());
        for turn in over {
            self.open.remove(&turn);
        }
        piece
    }

    pub fn merge(&mut self, report: Report) -> Result<(), Cancelled> {
        let (Report { branch, spent, pace, setup_time, searched, bounds }, params) = (report, self.root.params);
        let monitor = &params.context.monitor;
        {
            let mut in_flight = lock(&self.proof.in_flight);
            if let Some(since) = in_flight.out.remove(&branch.piece) {
                in_flight.log.add(bounds, since);
            }
            in_flight.spent = in_flight.spent.saturating_add(spent);
            in_flight.setup_time = setup_time.max(in_flight.setup_time - in_flight.setup_time / 8);
            if branch.path.is_empty() && (pace > 0 || in_flight.pace > 0) {
                in_flight.pace = if pace > 0 { pace } else { spent.max(1) };
            }
        }
        monitor.add_nodes(searched);
        if branch.cap != params.cap {
            return Ok(());
        }
        if !Replay::start(params.context, params.cap).fits(&branch.path, &branch.nodes) {
            return Err(monitor.contradict());
        }
        let openers: Vec<u32> = match branch.path.first() {
            Some(&opener) => vec![opener],
            None => branch.nodes.iter().map(|node| node.id).collect(),
        };
        let mut record = lock(&self.proof.record);
        put_back(record.change(params.cap), branch, pace, 0).map_err(|Contradiction| monitor.contradict())?;
        for &turn in openers.iter().filter_map(|opener| self.turns.get(opener)) {
            let (place, index) = self.order[turn];
            let node = &mut record.openers(params.cap)[index];
            if node.bound >= self.root.ceiling {
                node.strategy.clear();
            }
            super::tell(self.root, place, node)?;
            if self.root.moves().limit(place, self.places, true).is_none() {
                node.join();
            }
            if !node.strategy.is_empty() {
                record.forget_unproven(self.root.openers[place]);
            }
        }
        Ok(())
    }
}

//! Does one piece: goes depth first through its nodes until they are settled or its time is up.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::replay::script;
use super::tree::{Contradiction, Kind, Node, Task, Want};
use crate::guess::search::model::Bound;
use crate::guess::search::runtime::{
    CancelToken, Cancelled, Monitor, SearchParams, SharedBound, WORK_IN_A_MICROSECOND,
};
use crate::guess::search::skeleton::{Cursor, Search};

/// No guess is split from this depth on, so that a tree stays within the nesting that JSON readers take.
const DEEPEST: usize = 28;

/// Some nodes that stand side by side, with all that is known below them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Branch {
    /// The number of the piece that holds them.
    pub piece: u64,
    /// The guesses left at the start of the game.
    pub cap: u32,
    /// The guesses and codes that lead to their parent.
    pub path: Vec<u32>,
    pub nodes: Vec<Node>,
}

/// Work for one thread.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Piece {
    pub(super) branch: Branch,
    /// One for each node.
    pub(super) wants: Vec<Want>,
    /// Whether a guess that gets below its limit lowers the limits of the others.
    pub(super) rivals: bool,
    /// The microseconds after which it should come back. It may take a little over twice as long.
    pub(super) slice: u64,
    /// From other workers, and how much of its own this one may send back.
    pub(super) bounds: Vec<SharedBound>,
    pub(super) bounds_wanted: usize,
}

/// What became of a piece.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(super) branch: Branch,
    /// The microseconds that it took, and that it took for each node that it settled.
    pub(super) spent: u64,
    pub(super) pace: u64,
    /// The microseconds that it took to get to its nodes: the sets on the way may need score tables.
    pub(super) setup_time: u64,
    /// The nodes of the search that the driver has not counted itself.
    pub(super) searched: u64,
    pub(super) bounds: Vec<SharedBound>,
}

impl Piece {
    /// Whatever ends the work, the report holds all that was settled until then.
    pub(super) fn work(self, search: &dyn Search, params: SearchParams, token: Arc<CancelToken>) -> Report {
        let Self { mut branch, wants, rivals, slice, .. } = self;
        let tasks: Vec<_> =
            wants.into_iter().enumerate().map(|(index, want)| Task { index, want, sure: true }).collect();
        let (monitor, started) = (&params.context.monitor, Instant::now());
        let mut run = PieceRun {
            monitor,
            started,
            slice,
            ends: slice,
            arrived: 0,
            has_worked: false,
            depth: branch.path.len() / 2,
        };
        let mut pace = 0;
        let mut row = Row { nodes: &mut branch.nodes, tasks: &tasks, pace: &mut pace };
        let params = SearchParams { cap: branch.cap, single_threaded: true, ..params };
        let _ = search.start(params, token, &mut |cursor| run.walk(cursor, &branch.path, &mut row, rivals));
        Report { branch, spent: run.now(), pace, setup_time: run.arrived, searched: 0, bounds: Vec::new() }
    }
}

/// The nodes below one parent, what is asked of them, and the parent's pace.
struct Row<'r> {
    nodes: &'r mut [Node],
    tasks: &'r [Task],
    pace: &'r mut u64,
}

/// Times are in microseconds since it started.
struct PieceRun<'a> {
    monitor: &'a Monitor<'a>,
    started: Instant,
    slice: u64,
    ends: u64,
    /// When it got to its nodes.
    arrived: u64,
    /// A piece always takes one step, however short its slice.
    has_worked: bool,
    /// The guesses made before the present position.
    depth: usize,
}

impl PieceRun<'_> {
    fn now(&self) -> u64 {
        Duration::as_micros(&self.started.elapsed()) as u64
    }

    /// Whether to take another step.
    fn step(&mut self) -> Result<(), Cancelled> {
        if std::mem::replace(&mut self.has_worked, true) && self.now() >= self.ends { Err(Cancelled) } else { Ok(()) }
    }

    fn trust(&self, result: Result<(), Contradiction>) -> Result<(), Cancelled> {
        result.map_err(|Contradiction| self.monitor.contradict())
    }

    fn walk(&mut self, cursor: &mut dyn Cursor, path: &[u32], row: &mut Row, rivals: bool) -> Result<(), Cancelled> {
        self.arrived = self.now();
        match *path {
            [] => self.guesses(cursor, row, rivals),
            [guess] => self.parts(cursor, guess, row),
            [guess, code, ref rest @ ..] => {
                cursor.enter(guess, code, &mut |cursor| self.walk(cursor, rest, row, rivals))
            }
        }
    }

    /// Works on each task until `settle` says that the others must be thought over.
    fn each(
        &mut self,
        row: &mut Row,
        mut settle: impl FnMut(&mut Self, &mut Node, Want) -> Result<bool, Cancelled>,
    ) -> Result<(), Cancelled> {
        let started = self.now();
        let mut now = started;
        for (task, settled) in row.tasks.iter().zip(1..) {
            let node = &mut row.nodes[task.index];
            let (go_on, before) = (settle(self, node, task.want), now);
            now = self.now();
            node.spent = node.spent.saturating_add(now - before);
            let go_on = go_on?;
            *row.pace = ((now - started) / settled).max(1);
            if !go_on {
                break;
            }
        }
        Ok(())
    }

    fn guesses(&mut self, cursor: &mut dyn Cursor, row: &mut Row, rivals: bool) -> Result<(), Cancelled> {
        self.each(row, |run, node, want| run.guess(cursor, node, want).map(|()| !rivals || node.bound >= want.limit))
    }

    /// Each part is searched under the limit that the ones before it leave.
    fn parts(&mut self, cursor: &mut dyn Cursor, guess: u32, row: &mut Row) -> Result<(), Cancelled> {
        let mut gain = 0;
        self.each(row, |run, node, want| {
            let (want, before) = (Want { limit: want.limit.saturating_sub(gain), ..want }, node.bound);
            run.depth += 1;
            let ended = cursor.enter(guess, node.id, &mut |cursor| run.set(cursor, node, want));
            run.depth -= 1;
            gain += node.bound - before;
            ended.map(|()| node.bound < want.limit)
        })
    }

    fn guess(&mut self, cursor: &mut dyn Cursor, node: &mut Node, want: Want) -> Result<(), Cancelled> {
        if node.rest.is_none() && node.is_open(want) {
            self.step()?;
            cursor.allow(if self.depth < DEEPEST {
                (self.slice / 4).saturating_mul(WORK_IN_A_MICROSECOND).max(1)
            } else {
                u64::MAX
            });
            let ended = self.search(cursor, node, want);
            if cursor.allow(u64::MAX) > 0 || ended.is_ok() {
                return ended;
            }
            // The guess takes too long. What it has proved so far is in this worker's cache only, so the piece goes
            // on for long enough to write that into the tree.
            node.split(cursor.parts(node.id)?);
            self.trust(node.derive(Kind::Guess))?;
            self.ends = self.ends.max(self.now() + self.slice / 8).min(self.slice.saturating_mul(2));
        }
        while node.is_open(want) {
            let tasks = self.tasks(node, Kind::Guess, want)?;
            let ended =
                self.parts(cursor, node.id, &mut Row { nodes: &mut node.below, tasks: &tasks, pace: &mut node.pace });
            self.trust(node.derive(Kind::Guess)).and(ended)?;
        }
        if node.bound >= want.limit {
            node.join();
        }
        Ok(())
    }

    /// Settles a guess by the recursion alone.
    fn search(&self, cursor: &mut dyn Cursor, node: &mut Node, want: Want) -> Result<(), Cancelled> {
        if !node.exact {
            let least = cursor.attempt(node.id, want.limit)?;
            self.trust(node.learn(Bound { least, exact: least < want.limit }))?;
        }
        if node.is_open(want) {
            let found = cursor.plan(node.id, node.bound + 1)?.filter(|found| found.cost == node.bound);
            node.strategy = script(&found.ok_or_else(|| self.monitor.contradict())?.plan);
        }
        Ok(())
    }

    fn set(&mut self, cursor: &mut dyn Cursor, node: &mut Node, want: Want) -> Result<(), Cancelled> {
        while node.is_open(want) {
            node.prune(Kind::Set, want);
            let mut ended = Ok(());
            if node.rest.is_some() {
                let tasks = self.tasks(node, Kind::Set, want)?;
                ended = self.guesses(
                    cursor,
                    &mut Row { nodes: &mut node.below, tasks: &tasks, pace: &mut node.pace },
                    true,
                );
            } else {
                self.step()?;
                let (bound, guesses) = cursor.guesses(node.limit(want), want.plan)?;
                self.trust(node.learn(bound))?;
                guesses.into_iter().for_each(|guesses| node.split(guesses));
            }
            self.trust(node.derive(Kind::Set))?;
            if ended.is_err() && node.is_open(want) {
                node.prune(Kind::Set, want);
                return Err(Cancelled);
            }
        }
        cursor.remember(node.known());
        if node.bound >= want.limit {
            node.join();
        }
        Ok(())
    }

    fn tasks(&self, node: &Node, kind: Kind, want: Want) -> Result<Vec<Task>, Cancelled> {
        Some(node.tasks(kind, want)).filter(|tasks| !tasks.is_empty()).ok_or_else(|| self.monitor.contradict())
    }
}

//! Does one piece: goes depth first through its nodes until they are settled or its time is up.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::super::pass::Pass;
use super::super::site::{Bound, Search, Site};
use super::super::watch::{Halt, Recall, WORK_IN_A_MICROSECOND, Watch};
use super::news::Item;
use super::replay::script;
use super::tree::{Contradiction, Kind, Node, Task, Want};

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
    pub(super) news: Vec<Item>,
    pub(super) news_wanted: usize,
}

/// What became of a piece.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(super) branch: Branch,
    /// The microseconds that it took, and that it took for each node that it settled.
    pub(super) spent: u64,
    pub(super) pace: u64,
    /// The microseconds that it took to get to its nodes: the sets on the way may need score tables.
    pub(super) toll: u64,
    /// The nodes of the search that the driver has not counted itself.
    pub(super) searched: u64,
    pub(super) news: Vec<Item>,
}

impl Piece {
    /// Whatever ends the work, the report holds all that was settled until then.
    pub(super) fn work(self, search: &dyn Search, pass: Pass, recall: Arc<Recall>) -> Report {
        let Self { mut branch, wants, rivals, slice, .. } = self;
        let tasks: Vec<_> =
            wants.into_iter().enumerate().map(|(index, want)| Task { index, want, sure: true }).collect();
        let (watch, started) = (&pass.shared.watch, Instant::now());
        let mut shift =
            Shift { watch, started, slice, ends: slice, arrived: 0, has_worked: false, depth: branch.path.len() / 2 };
        let mut pace = 0;
        let mut row = Row { nodes: &mut branch.nodes, tasks: &tasks, pace: &mut pace };
        let pass = Pass { cap: branch.cap, alone: true, ..pass };
        let _ = search.start(pass, recall, &mut |site| shift.walk(site, &branch.path, &mut row, rivals));
        Report { branch, spent: shift.now(), pace, toll: shift.arrived, searched: 0, news: Vec::new() }
    }
}

/// The nodes below one parent, what is asked of them, and the parent's pace.
struct Row<'r> {
    nodes: &'r mut [Node],
    tasks: &'r [Task],
    pace: &'r mut u64,
}

/// Times are in microseconds since it started.
struct Shift<'a> {
    watch: &'a Watch<'a>,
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

impl Shift<'_> {
    fn now(&self) -> u64 {
        Duration::as_micros(&self.started.elapsed()) as u64
    }

    /// Whether to take another step.
    fn step(&mut self) -> Result<(), Halt> {
        if std::mem::replace(&mut self.has_worked, true) && self.now() >= self.ends { Err(Halt) } else { Ok(()) }
    }

    fn trust(&self, result: Result<(), Contradiction>) -> Result<(), Halt> {
        result.map_err(|Contradiction| self.watch.contradict())
    }

    fn walk(&mut self, site: &mut dyn Site, path: &[u32], row: &mut Row, rivals: bool) -> Result<(), Halt> {
        self.arrived = self.now();
        match *path {
            [] => self.guesses(site, row, rivals),
            [guess] => self.parts(site, guess, row),
            [guess, code, ref rest @ ..] => site.enter(guess, code, &mut |site| self.walk(site, rest, row, rivals)),
        }
    }

    /// Works on each task until `settle` says that the others must be thought over.
    fn each(
        &mut self,
        row: &mut Row,
        mut settle: impl FnMut(&mut Self, &mut Node, Want) -> Result<bool, Halt>,
    ) -> Result<(), Halt> {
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

    fn guesses(&mut self, site: &mut dyn Site, row: &mut Row, rivals: bool) -> Result<(), Halt> {
        self.each(row, |shift, node, want| shift.guess(site, node, want).map(|()| !rivals || node.bound >= want.limit))
    }

    /// Each part is searched under the limit that the ones before it leave.
    fn parts(&mut self, site: &mut dyn Site, guess: u32, row: &mut Row) -> Result<(), Halt> {
        let mut gain = 0;
        self.each(row, |shift, node, want| {
            let (want, before) = (Want { limit: want.limit.saturating_sub(gain), ..want }, node.bound);
            shift.depth += 1;
            let ended = site.enter(guess, node.id, &mut |site| shift.set(site, node, want));
            shift.depth -= 1;
            gain += node.bound - before;
            ended.map(|()| node.bound < want.limit)
        })
    }

    fn guess(&mut self, site: &mut dyn Site, node: &mut Node, want: Want) -> Result<(), Halt> {
        if node.rest.is_none() && node.is_open(want) {
            self.step()?;
            site.allow(if self.depth < DEEPEST {
                (self.slice / 4).saturating_mul(WORK_IN_A_MICROSECOND).max(1)
            } else {
                u64::MAX
            });
            let ended = self.search(site, node, want);
            if site.allow(u64::MAX) > 0 || ended.is_ok() {
                return ended;
            }
            // Too dear. What it has proved so far is in this worker's cache only, so the shift goes
            // on for long enough to write that into the tree.
            node.split(site.parts(node.id)?);
            self.trust(node.derive(Kind::Guess))?;
            self.ends = self.ends.max(self.now() + self.slice / 8).min(self.slice.saturating_mul(2));
        }
        while node.is_open(want) {
            let tasks = self.tasks(node, Kind::Guess, want)?;
            let ended =
                self.parts(site, node.id, &mut Row { nodes: &mut node.below, tasks: &tasks, pace: &mut node.pace });
            self.trust(node.derive(Kind::Guess)).and(ended)?;
        }
        if node.bound >= want.limit {
            node.join();
        }
        Ok(())
    }

    /// Settles a guess by the recursion alone.
    fn search(&self, site: &mut dyn Site, node: &mut Node, want: Want) -> Result<(), Halt> {
        if !node.exact {
            let least = site.attempt(node.id, want.limit)?;
            self.trust(node.learn(Bound { least, exact: least < want.limit }))?;
        }
        if node.is_open(want) {
            let found = site.plan(node.id, node.bound + 1)?.filter(|found| found.cost == node.bound);
            node.strategy = script(&found.ok_or_else(|| self.watch.contradict())?.plan);
        }
        Ok(())
    }

    fn set(&mut self, site: &mut dyn Site, node: &mut Node, want: Want) -> Result<(), Halt> {
        while node.is_open(want) {
            node.prune(Kind::Set, want);
            let mut ended = Ok(());
            if node.rest.is_some() {
                let tasks = self.tasks(node, Kind::Set, want)?;
                ended =
                    self.guesses(site, &mut Row { nodes: &mut node.below, tasks: &tasks, pace: &mut node.pace }, true);
            } else {
                self.step()?;
                let (bound, guesses) = site.guesses(node.limit(want), want.plan)?;
                self.trust(node.learn(bound))?;
                guesses.into_iter().for_each(|guesses| node.split(guesses));
            }
            self.trust(node.derive(Kind::Set))?;
            if ended.is_err() && node.is_open(want) {
                node.prune(Kind::Set, want);
                return Err(Halt);
            }
        }
        site.remember(node.known());
        if node.bound >= want.limit {
            node.join();
        }
        Ok(())
    }

    fn tasks(&self, node: &Node, kind: Kind, want: Want) -> Result<Vec<Task>, Halt> {
        Some(node.tasks(kind, want)).filter(|tasks| !tasks.is_empty()).ok_or_else(|| self.watch.contradict())
    }
}

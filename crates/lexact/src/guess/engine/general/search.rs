//! The recursion: the cost of a set, and of one guess on it.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::super::cache::{Key, Known, Stage};
use super::super::cost::{Cost, after};
use super::super::kernel::TILE;
use super::super::share::{self, Flow, Window};
use super::super::switches::tune;
use super::super::watch::Halt;
use super::Searcher;
use super::choose::Listing;
use super::node::{Node, Purpose};
use super::split::{Span, hit_row};

/// Sets of up to this size are first tried with their own candidates.
const SMALL: usize = 12;
/// From this size on, a set's guesses are offered to other threads.
const SHARED: usize = 24;

/// A part that its size does not settle.
#[derive(Clone, Copy)]
struct Part {
    span: Span,
    known: Known,
    key: Key,
}

/// The parts of the guess being tried at one depth.
#[derive(Default)]
pub(super) struct Frame {
    rows: Vec<u32>,
    parts: Vec<Part>,
}

impl Searcher<'_> {
    /// The first candidate that tells all of a small set apart, at a cost of 2n - 1, the least
    /// possible. Failing that, no guess costs under 2n, which the first candidate that leaves just
    /// one pair attains. Candidates are legal in every mode.
    pub(super) fn closed_form(&self, node: &Node) -> Option<(Option<u32>, Known)> {
        let (size, step) = (node.set.len(), self.pass.costs.step);
        if size > SMALL || !self.pass.shared.switches.closed_forms {
            return None;
        }
        let (table, problem, mut second_best) = (node.table, self.pass.shared.problem, None);
        let mut codes = [0; SMALL];
        for &guess in node.set {
            let column = table.own_column[guess as usize];
            match table.lines() {
                Some(lines) => {
                    let tile = &lines[column as usize / TILE * table.secrets.len()..];
                    for (code, &row) in codes.iter_mut().zip(node.set) {
                        *code = tile[row as usize].0[column as usize % TILE].into();
                    }
                }
                None => (0..size).for_each(|i| codes[i] = node.code(problem, column, &node.set[i..])),
            }
            let pairs: usize = (1..size).map(|i| codes[..i].iter().filter(|&&code| code == codes[i]).count()).sum();
            match pairs {
                0 => return Some((Some(column), Known::exact((2 * size as Cost - 1) * step))),
                1 if node.left > 2 => second_best = second_best.or(Some(column)),
                _ => {}
            }
        }
        let stage = if second_best.is_some() { Stage::Exact } else { Stage::Sized };
        Some((second_best, Known { bound: 2 * size as Cost * step, stage }))
    }

    fn key(&self, node: &Node) -> Key {
        let switches = self.pass.shared.switches;
        let renamed = switches.renaming && (node.set.len() >= tune(7, 16) as usize || switches.restless);
        let candidates = match &self.root.symmetry {
            Some(symmetry) if renamed => symmetry.key(node.secrets()),
            _ => node.secrets().fold(Key::default(), |key, secret| key + self.root.keys[secret as usize]),
        };
        candidates + node.demands.key + self.pass.key(node.set.len(), node.left)
    }

    /// What can be said of a set without looking at the guess list, and its key if that is not all.
    #[inline]
    pub(super) fn glance(&self, node: &Node, floor: Cost) -> (Known, Key) {
        let mut known = Known { bound: floor, stage: Stage::Sized };
        if let Some((_, closed)) = self.closed_form(node) {
            known = known.and(closed);
        }
        if known.is_exact() {
            return (known, Key::default());
        }
        let key = self.key(node);
        (self.pass.recall(key).map_or(known, |cached| known.and(cached)), key)
    }

    /// Raises the bound of a set by counting the parts of every guess.
    fn scan(&mut self, node: &Node, known: Known, key: Key, limit: Cost) -> Result<Known, Halt> {
        let by_sizes = self.needs_sizes(node);
        let opened =
            node.open(self.pass.shared, &mut self.meter, if by_sizes { Purpose::Search } else { Purpose::Scan })?;
        let mut node = opened.node(node);
        let counted = if by_sizes {
            self.choices(&mut node, limit, Listing::Cost)?.known
        } else {
            self.count(&mut node, Listing::Cost)?.1
        };
        let known = known.and(counted);
        self.pass.remember(key, known, node.set.len());
        Ok(known)
    }

    /// The cost of a set if that is below `limit`; otherwise a lower bound of at least `limit`.
    pub(super) fn search(&mut self, node: &Node, known: Known, key: Key, limit: Cost) -> Result<Known, Halt> {
        let opened = node.open(self.pass.shared, &mut self.meter, Purpose::Search)?;
        let mut node = opened.node(node);
        let size = node.set.len();

        // Count every guess's parts. Most guesses end here.
        let mut choices = self.choices(&mut node, limit, Listing::Cost)?;
        let mut known = known.and(choices.known);

        // Try the others, each under the best cost so far.
        if !known.is_exact() && known.bound < limit {
            choices.list.truncate(self.pass.width);
            let _frame = self.lease_frame(size, choices.list.capacity())?;
            let window = Window { floor: known.bound, limit };
            let attempt = |searcher: &mut Self, column, limit| searcher.attempt(&node, column, limit);
            let least =
                share::least(self, self.pass, size >= SHARED, &choices.list, window, attempt)?.min(choices.others);
            known = self.pass.conclude(least, limit);
        }
        self.pass.remember(key, known, size);
        Ok(known)
    }

    /// The cost of a guess on an opened node if that is below `limit`; otherwise a lower bound of
    /// at least `limit`.
    pub(super) fn attempt(&mut self, node: &Node, column: u32, limit: Cost) -> Result<Cost, Halt> {
        self.meter.spend(node.set.len() + 16)?;
        self.splitter.measure(self.pass.shared.problem, node.table, node.set, column);
        let mut cost = node.set.len() as Cost * self.pass.costs.step;
        let floors = [0, self.floor(node, 1), self.floor(node, 2)];
        for &size in &self.splitter.sizes {
            cost += floors.get(size as usize).copied().unwrap_or_else(|| self.floor(node, size as usize));
        }
        if hit_row(node.table, node.set, column).is_some() {
            cost -= floors[1];
        }
        if cost >= limit {
            return Ok(cost);
        }
        let mut frame = self.frames.pop().unwrap_or_default();
        let (costs, left) = (self.pass.costs, after(node.left));
        frame.parts.clear();
        self.splitter.gather(node.set, &mut frame.rows, |span| {
            if span.size > 2 && costs.settled(span.size as usize, left).is_none() {
                frame.parts.push(Part { span, known: Known { bound: 0, stage: Stage::Sized }, key: Key::default() });
            }
        });
        let cost = self.raise(node, column, &mut frame, cost, limit);
        self.frames.push(frame);
        cost
    }

    /// Raises `cost`, which counts each part at the floor of its size, until it is exact or reaches
    /// `limit`. Each means is used on all parts before a dearer one is used on any.
    fn raise(
        &mut self,
        node: &Node,
        column: u32,
        frame: &mut Frame,
        mut cost: Cost,
        limit: Cost,
    ) -> Result<Cost, Halt> {
        let (shared, Frame { rows, parts }) = (self.pass.shared, frame);
        let child = |part: &Part| node.child(shared.problem, column, rows, part.span);
        parts.sort_unstable_by_key(|part| (Reverse(part.span.size), part.span.start));

        // Closed forms and the cache.
        for part in parts.iter_mut() {
            let floor = self.floor(node, part.span.size as usize);
            (part.known, part.key) = self.glance(&child(part), floor);
            cost += part.known.bound - floor;
            if cost >= limit {
                return Ok(cost);
            }
        }
        parts.retain(|part| !part.known.is_exact());

        // Counting, unless the limit is so far off that every part will be searched anyway.
        let loose = self.pass.costs.step > 0 && limit - cost > 4 * node.set.len() as Cost;
        if shared.switches.even && !loose {
            for part in parts.iter_mut().filter(|part| part.known.stage < Stage::Scanned) {
                cost -= part.known.bound;
                part.known = if part.span.size <= tune(8, 0) as u32 {
                    self.search(&child(part), part.known, part.key, limit - cost)?
                } else {
                    self.scan(&child(part), part.known, part.key, limit - cost)?
                };
                cost += part.known.bound;
                if cost >= limit {
                    return Ok(cost);
                }
            }
            parts.retain(|part| !part.known.is_exact());
        }

        // The search, each part under the limit that the others leave.
        if tune(9, 0) == 1 {
            parts.reverse();
        }
        let threads = if loose && self.pass.shares(node.set.len() >= 4 * SHARED) { shared.threads } else { 1 };
        let sum = AtomicU64::new(cost);
        share::each(self, threads, 0..parts.len(), |searcher, index| {
            let Part { known, key, .. } = parts[index];
            let room = limit.saturating_sub(sum.load(Relaxed));
            let gain = searcher.search(&child(&parts[index]), known, key, known.bound + room)?.bound - known.bound;
            Ok(if sum.fetch_add(gain, Relaxed) + gain >= limit { Flow::Done } else { Flow::Next })
        })?;
        Ok(sum.into_inner())
    }
}

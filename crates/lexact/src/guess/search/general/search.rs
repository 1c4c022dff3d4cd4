//! The recursion: the cost of a set, and of one guess on it.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Searcher;
use super::choose::{Choices, Listing};
use super::neighbours::Neighbours;
use super::node::{Node, Purpose};
use super::split::{Span, hit_row};
use crate::guess::scoring::kernel::TILE;
use crate::guess::search::model::{CachedBound, Cost, Move, NO_LIMIT, Stage, after};
use crate::guess::search::runtime::{Cancelled, Flow, Key, Window, threads};

/// Sets of up to this size are first tried with their own candidates.
const SMALL: usize = 12;
/// From this size on, a set's guesses are offered to other threads.
const SHARED: usize = 24;

/// From this size on, a set's key is that of its renaming.
const RENAMED: usize = 28;
/// From this size on, a part is compared with its neighbours.
const NEAR: u32 = 24;

/// A part that its size does not settle.
#[derive(Clone, Copy)]
struct Part {
    span: Span,
    known: CachedBound,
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
    pub(super) fn closed_form(&self, node: &Node) -> Option<(Option<u32>, CachedBound)> {
        let (size, step) = (node.set.len(), self.params.costs.step);
        if size > SMALL || !self.params.context.switches.closed_forms {
            return None;
        }
        let (table, problem, mut second_best) = (node.table, self.params.context.problem, None);
        let mut seen = [0u8; 256];
        for (stamp, &guess) in (1..).zip(node.set) {
            let column = table.own_column[guess as usize];
            let repeats = match table.lines() {
                Some(lines) => {
                    let (tile, lane) = (&lines[column as usize / TILE * table.secrets.len()..], column as usize % TILE);
                    let cells = node.set.iter().map(|&row| usize::from(tile[row as usize].0[lane]));
                    cells.map(|cell| usize::from(std::mem::replace(&mut seen[cell], stamp) == stamp)).sum()
                }
                None => {
                    let mut codes = [0; SMALL];
                    (0..size).for_each(|i| codes[i] = node.code(problem, column, &node.set[i..]));
                    (1..size).filter(|&i| codes[..i].contains(&codes[i])).count()
                }
            };
            match repeats {
                0 => return Some((Some(column), CachedBound::exact((2 * size as Cost - 1) * step))),
                1 if node.left > 2 => second_best = second_best.or(Some(column)),
                _ => {}
            }
        }
        let stage = if second_best.is_some() { Stage::Exact } else { Stage::Sized };
        Some((second_best, CachedBound { bound: 2 * size as Cost * step, stage }))
    }

    pub(super) fn key(&self, node: &Node) -> Key {
        let switches = self.params.context.switches;
        let renamed = switches.renaming && (node.set.len() >= RENAMED || switches.stress);
        let candidates = match &self.root.symmetry {
            Some(symmetry) if renamed => symmetry.key(node.secrets()),
            _ => node.secrets().fold(Key::default(), |key, secret| key + self.root.keys[secret as usize]),
        };
        candidates + node.demands.key + self.params.key(node.set.len(), node.left)
    }

    /// What can be said of a set without looking at the guess list, and its key if that is not all.
    #[inline]
    pub(super) fn probe(&self, node: &Node, floor: Cost) -> (CachedBound, Key) {
        let mut known = CachedBound { bound: floor, stage: Stage::Sized };
        if let Some((_, closed)) = self.closed_form(node) {
            known = known.and(closed);
        }
        if known.is_exact() {
            return (known, Key::default());
        }
        let key = self.key(node);
        (self.params.lookup(key).map_or(known, |cached| known.and(cached)), key)
    }

    /// All that can be said of a part without trying a guess.
    pub(super) fn size_up(&mut self, closed: &Node, span: Span, floor: Cost) -> Result<CachedBound, Cancelled> {
        let (known, key) = self.probe(closed, floor);
        if known.stage < Stage::Scanned {
            self.scan(closed, Part { span, known, key }, None, NO_LIMIT)
        } else {
            Ok(known)
        }
    }

    /// Raises the bound of a set by counting the parts of every guess. `near` learns of the count.
    fn scan(
        &mut self,
        closed: &Node,
        part: Part,
        near: Option<&Neighbours>,
        limit: Cost,
    ) -> Result<CachedBound, Cancelled> {
        let by_sizes = self.needs_sizes(closed);
        let purpose = if by_sizes && closed.table.lines().is_none() { Purpose::Search } else { Purpose::Scan };
        let opened = closed.open(self.params.context, &mut self.counter, purpose)?;
        let mut node = opened.node(closed);
        let counted = if by_sizes {
            self.choices(&mut node, limit, Listing::Bound)?.known
        } else {
            self.count(&mut node, Listing::Bound)?.1
        };
        if let Some(near) = near.filter(|_| node.branching != closed.branching) {
            near.add(closed.set, node.branching.parts);
        }
        let known = part.known.and(counted);
        self.params.audit(|| node.claim(self.params.context, known));
        self.params.remember(part.key, known, node.set.len());
        Ok(known)
    }

    /// The cost of a set if that is below `limit`; otherwise a lower bound of at least `limit`.
    fn search(&mut self, node: &Node, known: CachedBound, key: Key, limit: Cost) -> Result<CachedBound, Cancelled> {
        let opened = node.open(self.params.context, &mut self.counter, Purpose::Search)?;
        let mut node = opened.node(node);

        // Count every guess's parts. Most guesses end here.
        let choices = self.choices(&mut node, limit, Listing::Cost)?;
        let known = self.settle(&node, choices, known, limit)?;
        self.params.audit(|| node.claim(self.params.context, known));
        self.params.remember(key, known, node.set.len());
        Ok(known)
    }

    /// Tries the choices of an opened node, each under the best cost so far.
    pub(super) fn settle(
        &mut self,
        node: &Node,
        choices: Choices,
        known: CachedBound,
        limit: Cost,
    ) -> Result<CachedBound, Cancelled> {
        let (Choices { mut list, mut others, known: counted }, size) = (choices, node.set.len());
        let known = known.and(counted);
        if known.is_exact() || known.bound >= limit {
            return Ok(known);
        }
        let near = self.keeps_neighbours(size).then(|| Neighbours::new(node.table));
        let node = &Node { near: near.as_ref(), ..*node };
        let _frame =
            self.lease_frame(size, list.capacity() + near.as_ref().map_or(0, |_| node.table.guesses.ids.len()))?;

        // The likeliest goes first. Its cost usually leaves few others to be sorted.
        let Some(first) = list.iter().copied().min_by_key(Move::turn) else {
            return Ok(self.params.conclude(others, limit));
        };
        let mut least = self.attempt(node, first.guess, limit)?;
        if least > known.bound {
            let window = Window { floor: known.bound, limit: limit.min(least) };
            list.retain(|choice| {
                others = others.min(if choice.bound >= window.limit { choice.bound } else { others });
                choice.bound < window.limit || choice.guess == first.guess
            });
            self.arrange(node, &mut list);
            let attempt = |searcher: &mut Self, column, limit| searcher.attempt(node, column, limit);
            least = least.min(threads::least(self, self.params, size >= SHARED, &list[1..], window, attempt)?);
        }
        Ok(self.params.conclude(least.min(others), limit))
    }

    /// The cost of a guess on an opened node if that is below `limit`; otherwise a lower bound of
    /// at least `limit`.
    pub(super) fn attempt(&mut self, node: &Node, column: u32, limit: Cost) -> Result<Cost, Cancelled> {
        self.counter.spend(node.set.len() + 16)?;
        self.splitter.measure(self.params.context.problem, node.table, node.set, column);
        let mut cost = node.set.len() as Cost * self.params.costs.step;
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
        let (costs, left) = (self.params.costs, after(node.left));
        frame.parts.clear();
        self.splitter.gather(node.set, &mut frame.rows, |span| {
            if span.size > 2 && costs.settled(span.size as usize, left).is_none() {
                frame.parts.push(Part {
                    span,
                    known: CachedBound { bound: 0, stage: Stage::Sized },
                    key: Key::default(),
                });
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
    ) -> Result<Cost, Cancelled> {
        let (context, Frame { rows, parts }) = (self.params.context, frame);
        let child = |part: &Part| node.child(context.problem, column, rows, part.span);
        parts.sort_unstable_by_key(|part| (Reverse(part.span.size), part.span.start));

        // Closed forms and the cache.
        for part in parts.iter_mut() {
            let floor = self.floor(node, part.span.size as usize);
            (part.known, part.key) = self.probe(&child(part), floor);
            self.params.audit(|| child(part).claim(context, part.known));
            cost += part.known.bound - floor;
            if cost >= limit {
                return Ok(cost);
            }
        }
        parts.retain(|part| !part.known.is_exact());

        // Counting, unless the limit is so far off that every part will be searched anyway.
        let loose = self.params.costs.step > 0 && limit - cost > 4 * node.set.len() as Cost;
        if context.switches.even && !loose {
            let near = |part: &Part| node.near.filter(|_| part.span.size >= NEAR || context.switches.stress);
            for part in parts.iter_mut().filter(|part| part.known.stage < Stage::Scanned) {
                let Some(near) = near(part) else { break };
                let child = child(part);
                let bound = self
                    .bound_by_parts(&child, near.most_parts(context.switches.level, child.set))
                    .max(part.known.bound);
                cost += bound - std::mem::replace(&mut part.known.bound, bound);
                self.params.audit(|| child.claim(context, part.known));
                if cost >= limit {
                    return Ok(cost);
                }
            }
            // Counting gains least for its work on parts far larger than any guess has parts.
            let huge = parts.partition_point(|part| part.span.size > 2 * node.branching.parts);
            let (huge, usual) = parts.split_at_mut(if self.has_few_codes() { 0 } else { huge });
            for part in usual.iter_mut().chain(huge.iter_mut().rev()).filter(|part| part.known.stage < Stage::Scanned) {
                let child = child(part);
                // A count under stricter rules than the node's says nothing of the other parts.
                let near = near(part).filter(|_| child.demands.key == node.demands.key);
                cost -= part.known.bound;
                part.known = self.scan(&child, *part, near, limit - cost)?;
                cost += part.known.bound;
                if cost >= limit {
                    return Ok(cost);
                }
            }
            parts.retain(|part| !part.known.is_exact());
        }

        // The search, each part under the limit that the others leave.
        // Small parts go first, being quick to settle; but large ones if all are needed, to share well.
        if !loose && self.params.costs.step > 0 {
            parts.reverse();
        }
        let threads = if loose && self.params.shares(node.set.len() >= 4 * SHARED) { context.threads } else { 1 };
        let sum = AtomicU64::new(cost);
        threads::each(self, threads, 0..parts.len(), |searcher, index| {
            let Part { known, key, .. } = parts[index];
            let room = limit.saturating_sub(sum.load(Relaxed));
            let gain = searcher.search(&child(&parts[index]), known, key, known.bound + room)?.bound - known.bound;
            Ok(if sum.fetch_add(gain, Relaxed) + gain >= limit { Flow::Done } else { Flow::Next })
        })?;
        Ok(sum.into_inner())
    }
}

//! The recursion: the cost of a set, and of one guess on it.

use std::cmp::Reverse;
use std::sync::Mutex;

use super::Searcher;
use super::choose::{Choices, Listing};
use super::cores::Doomed;
use super::excess::Excess;
use super::neighbours::Neighbours;
use super::node::{Node, Purpose};
use super::split::Span;
use crate::guess::search::model::{CachedBound, Cost, Move, NO_LIMIT, Stage, after};
use crate::guess::search::runtime::{Cancelled, Flow, Key, SharedCost, Window, lock, threads};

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
    /// The size of its largest family of near twins, if that threatens the cap.
    twins: u32,
}

/// The parts of the guess being tried at one depth.
#[derive(Default)]
pub(super) struct Frame {
    rows: Vec<u32>,
    parts: Vec<Part>,
}

impl Searcher<'_> {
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
        let mut known = CachedBound::sized(floor);
        if let Some((_, closed)) = self.closed_form(node) {
            known = self.params.merge(known, closed);
        }
        if known.is_exact() {
            return (known, Key::default());
        }
        let key = self.key(node);
        (self.params.lookup(key).map_or(known, |cached| self.params.merge(known, cached)), key)
    }

    /// All that can be said of a part without trying a guess.
    pub(super) fn size_up(&mut self, closed: &Node, span: Span, floor: Cost) -> Result<CachedBound, Cancelled> {
        let (known, key) = self.probe(closed, floor);
        if known.stage < Stage::Scanned {
            self.scan(closed, Part { span, known, key, twins: 0 }, None, NO_LIMIT)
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
        let purpose = if by_sizes && !closed.table.is_stored() { Purpose::Search } else { Purpose::Scan };
        let opened = closed.open(self.params.context, &mut self.counter, purpose)?;
        let mut node = opened.node(closed);
        let counted = if by_sizes {
            self.choices(&mut node, limit, Listing::Bound)?.known
        } else {
            self.count(&mut node, limit, Listing::Bound)?.1
        };
        if let Some(near) = near.filter(|_| node.branching != closed.branching) {
            near.add(closed.set, node.branching.parts);
        }
        let known = self.settle(&node, part.key, self.params.merge(part.known, counted));
        if node.left == 2 && self.forbids_loss(limit) && known.bound >= self.params.costs.penalty() {
            self.learn_core(&node);
        }
        Ok(known)
    }

    /// The cost of a set if that is below `limit`; otherwise a lower bound of at least `limit`.
    pub(super) fn search(
        &mut self,
        node: &Node,
        known: CachedBound,
        key: Key,
        limit: Cost,
    ) -> Result<CachedBound, Cancelled> {
        if let Some(doomed) = self.doomed(node, limit)
            && let Some(choices) = { self.few_survivors(node, &lock(&doomed)) }
        {
            self.counter.node(node.set.len() + choices.list.len())?;
            let (node, window) = (Node { near: None, ..*node }, Window { floor: known.bound, limit });
            let least = self.try_all(&node, choices, Cost::MAX, window, Some(doomed))?;
            return Ok(self.settle(&node, key, self.params.merge(known, self.params.conclude(least, limit))));
        }
        let opened = node.open(self.params.context, &mut self.counter, Purpose::Search)?;
        self.search_opened(&mut opened.node(node), known, key, limit)
    }

    /// Audits and stores what was proved of a set.
    fn settle(&self, node: &Node, key: Key, known: CachedBound) -> CachedBound {
        self.params.audit(|| node.claim(self.params.context, known));
        self.params.remember(key, known, node.set.len());
        known
    }

    /// The same on an opened node. Each guess is tried under the best cost so far.
    pub(super) fn search_opened(
        &mut self,
        node: &mut Node,
        mut known: CachedBound,
        key: Key,
        limit: Cost,
    ) -> Result<CachedBound, Cancelled> {
        let (params, size) = (self.params, node.set.len());
        let near = self.keeps_neighbours(size).then(|| Neighbours::new(node.table));
        let mut node = Node { near: near.as_ref(), ..*node };
        let is_decided = |known: CachedBound| known.is_exact() || known.bound >= limit;

        // Under a loose limit nearly every guess would be listed. So the likeliest is found and tried first, to tighten it.
        let (mut least, mut tried) = (Cost::MAX, None);
        if self.is_ordered_by_excess(&node) && limit - known.bound > params.costs.of(node.weight() / 4, 0) {
            let (tally, counted) = self.count(&mut node, limit, Listing::Bound)?;
            known = params.merge(known, counted);
            if !is_decided(known) && tally.best.repeats < self.scanner.repeats_of_one_part() {
                let _frame = self.lease_frame(size, 0)?;
                (least, tried) = (self.attempt(&node, tally.best.column, limit)?, Some(tally.best.column));
            }
        }
        if !is_decided(known) && least > known.bound {
            // Most guesses end here, on the count of their parts.
            let mut choices = self.choices(&mut node, limit.min(least), Listing::Cost)?;
            known = params.merge(known, choices.known);
            if !is_decided(known) && least > known.bound {
                choices.list.retain(|choice| Some(choice.guess) != tried);
                let doomed = self.doomed(&node, limit.min(least));
                least = self.try_all(&node, choices, least, Window { floor: known.bound, limit }, doomed)?;
            }
        }
        if !is_decided(known) {
            known = params.merge(known, params.conclude(least, limit));
        }
        Ok(self.settle(&node, key, known))
    }

    /// The least that any guess gives, if one that is not among the choices gave `least`.
    fn try_all(
        &mut self,
        node: &Node,
        choices: Choices,
        mut least: Cost,
        window: Window,
        doomed: Option<Mutex<Doomed>>,
    ) -> Result<Cost, Cancelled> {
        let (Choices { mut list, mut others, .. }, size) = (choices, node.set.len());
        let _frame =
            self.lease_frame(size, list.capacity() + node.near.map_or(0, |_| node.table.guesses.ids.len() / 2))?;

        let attempt = |searcher: &mut Self, column, limit| match &doomed {
            Some(doomed) if lock(doomed).contains(node.table.guesses.place(column)) => {
                Ok(searcher.params.costs.penalty())
            }
            _ => searcher.attempt(node, column, limit),
        };

        // The likeliest goes first. Its cost usually leaves few others to be sorted.
        let Some(first) = list.iter().copied().min_by_key(Move::turn) else { return Ok(least.min(others)) };
        least = least.min(attempt(self, first.guess, window.limit.min(least))?);
        if least > window.floor {
            let window = Window { limit: window.limit.min(least), ..window };
            list.retain(|choice| {
                others = others.min(if choice.bound >= window.limit { choice.bound } else { others });
                choice.bound < window.limit || choice.guess == first.guess
            });
            self.arrange(node, &mut list);
            least = least.min(threads::least(self, self.params.threads(size >= SHARED), &list[1..], window, attempt)?);
        }
        Ok(least.min(others))
    }

    /// The cost of a guess on an opened node if that is below `limit`; otherwise a lower bound of
    /// at least `limit`.
    pub(super) fn attempt(&mut self, node: &Node, column: u32, limit: Cost) -> Result<Cost, Cancelled> {
        self.counter.spend(node.set.len() + 16)?;
        let (problem, costs, left) = (self.params.context.problem, self.params.costs, after(node.left));
        self.splitter.measure(problem, node.table, node.set, column);

        // Each part counts at its floor. Without weights, its size is enough for that.
        let mut cost = costs.of(node.weight(), 0);
        let hit = node.hit_row(problem, column).map_or(0, |row| self.floor(node, &[row]));
        if !node.table.is_weighted() {
            let floors = [0, self.least_of_size(node, 1, left), self.least_of_size(node, 2, left)];
            for &size in &self.splitter.sizes {
                cost +=
                    floors.get(size as usize).copied().unwrap_or_else(|| self.least_of_size(node, size as usize, left));
            }
            if cost - hit >= limit {
                return Ok(cost - hit);
            }
        }
        let mut frame = self.frames.pop().unwrap_or_default();
        let Frame { rows, parts } = &mut frame;
        let is_open = |span: Span| span.size > 2 && costs.settled(span.size as usize, left).is_none();
        parts.clear();
        self.splitter.gather(node.set, rows, |span| {
            if is_open(span) {
                parts.push(Part { span, known: CachedBound::sized(0), key: Key::default(), twins: 0 });
            }
        });
        if node.table.is_weighted() {
            let mut rest = &rows[..];
            for &size in &self.splitter.sizes {
                cost += self.floor(node, rest.split_off(..size as usize).unwrap_or_default());
            }
        }
        let cost =
            if cost - hit < limit { self.raise(node, column, &mut frame, cost - hit, limit) } else { Ok(cost - hit) };
        self.frames.push(frame);
        cost
    }

    /// Raises `cost`, which counts each part at the floor of its size, until it is exact or reaches
    /// `limit`. Each stage is used on all parts before a slower one is used on any.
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

        // Closed forms and the cache. With two guesses left a scan shows any loss, and the largest part is the likeliest to have one.
        let (costs, is_last_but_two) = (self.params.costs, node.left == 3);
        for part in parts.iter_mut() {
            let floor = self.floor(node, part.span.of(rows));
            (part.known, part.key) = self.probe(&child(part), floor);
            self.params.audit(|| child(part).claim(context, part.known));
            if is_last_but_two && part.known.stage < Stage::Scanned && cost - floor + part.known.bound < limit {
                part.known = self.scan(&child(part), *part, None, limit - (cost - floor))?;
            }
            cost += part.known.bound - floor;
            if cost >= limit {
                return Ok(cost);
            }
        }
        parts.retain(|part| !part.known.is_exact());

        let loose = costs.step > 0 && limit - cost > 4 * Cost::from(node.weight());
        for part in parts
            .iter_mut()
            .filter(|part| !is_last_but_two && (part.known.stage < Stage::Scanned || loose || costs.step == 0))
        {
            let twins = self.twins(&child(part));
            let bound = costs.of(0, twins.lost).max(part.known.bound);
            cost += bound - std::mem::replace(&mut part.known.bound, bound);
            part.twins = twins.most;
            self.params.audit(|| child(part).claim(context, part.known));
            if cost >= limit {
                return Ok(cost);
            }
        }
        if loose && self.forbids_loss(limit) && context.switches.winning_first && self.params.is_exact() {
            let mut threatened: Vec<&Part> = parts.iter().filter(|part| part.twins > 0).collect();
            threatened.sort_by_key(|part| Reverse(part.twins));
            for part in threatened {
                if !self.can_win(&child(part))? {
                    return Ok(costs.penalty());
                }
            }
        }

        // Counting, unless the limit is so far off that every part will be searched anyway. With many codes, it seldom shows a loss.
        let any_win = costs.step == 0 && !self.has_few_codes();
        if context.switches.even && !loose && !any_win {
            let near = |part: &Part| node.near.filter(|_| part.span.size >= NEAR || context.switches.stress);
            for part in parts.iter_mut().filter(|part| part.known.stage < Stage::Scanned) {
                let Some(near) = near(part) else { break };
                let child = child(part);
                let repeats = child.set.len() - near.most_parts(context.switches.level, child.set);
                let bound = Excess::of(self.params.costs, &child).bound(repeats as u64).max(part.known.bound);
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
        // Where only losses count, the parts that are likeliest to have one go first.
        if costs.step == 0 {
            parts.sort_by_key(|part| Reverse(part.twins));
        } else if !loose {
            parts.reverse();
        }
        let (threads, sum) =
            (if loose { self.params.threads(node.set.len() >= 4 * SHARED) } else { 1 }, SharedCost::new(cost));
        threads::each(self, threads, 0..parts.len(), |searcher, index| {
            let Part { known, key, .. } = parts[index];
            let room = limit.saturating_sub(sum.get());
            let gain = searcher.search(&child(&parts[index]), known, key, known.bound + room)?.bound - known.bound;
            Ok(if sum.update(|sum| sum + gain) >= limit { Flow::Done } else { Flow::Next })
        })?;
        Ok(sum.get())
    }
}

//! The cost of one guess: the sum over its parts, which ever slower bounds raise until it is exact or reaches a limit.

use std::cmp::Reverse;

use super::Searcher;
use super::excess::Excess;
use super::node::Node;
use super::search::SHARED;
use super::split::Span;
use crate::guess::search::model::{CachedBound, Cost, Stage, after};
use crate::guess::search::runtime::{Cancelled, Flow, Key, SharedCost, threads};

/// From this size on, a part is large: it is compared with its neighbours, and may be bounded before the others are looked at.
const LARGE: u32 = 24;

/// Up to this size, a part's cost is as quick to find as a share of it.
const EXACT_AT_ONCE: u32 = 12;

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
    spans: Vec<u64>,
    parts: Vec<Part>,
}

/// A guess that is being tried.
struct Trial<'a> {
    node: &'a Node<'a>,
    column: u32,
    rows: &'a [u32],
    /// The guess's own cost, plus the bounds of its parts.
    cost: Cost,
    limit: Cost,
}

impl Trial<'_> {
    #[inline]
    fn is_refuted(&self) -> bool {
        self.cost >= self.limit
    }

    /// The bound of a part at which the guess is refuted.
    #[inline]
    fn limit_of(&self, part: &Part) -> Cost {
        self.limit - (self.cost - part.known.bound)
    }

    /// Takes what is now known of a part, and says whether that refutes the guess.
    #[inline]
    fn learn(&mut self, part: &mut Part, known: CachedBound) -> bool {
        self.cost += known.bound - std::mem::replace(&mut part.known, known).bound;
        self.is_refuted()
    }

    /// The same for a mere lower bound.
    #[inline]
    fn learn_bound(&mut self, part: &mut Part, bound: Cost) -> bool {
        self.learn(part, CachedBound { bound: bound.max(part.known.bound), ..part.known })
    }
}

impl Searcher<'_> {
    /// The cost of a guess on an opened node if that is below `limit`; otherwise a lower bound of
    /// at least `limit`.
    pub(super) fn attempt(&mut self, node: &Node, column: u32, limit: Cost) -> Result<Cost, Cancelled> {
        if node.table.is_weighted()
            && let Some((heavy, tail)) = self.without_tail(node, limit)
        {
            let bound = tail + self.add_up_parts(&heavy, column, limit.saturating_sub(tail), false)?;
            if bound >= limit {
                return Ok(bound);
            }
        }
        self.add_up_parts(node, column, limit, true)
    }

    /// The same on all candidates. Unless it `may_search` the parts, a result below `limit` is only a lower bound.
    fn add_up_parts(&mut self, node: &Node, column: u32, limit: Cost, may_search: bool) -> Result<Cost, Cancelled> {
        self.counter.spend(node.set.len() + 16)?;
        let (problem, costs, left) = (self.params.context.problem, self.params.costs, after(node.left));
        self.splitter.measure(problem, node.table, node.set, column);

        // Each part counts at its floor. Without weights, its size is enough for that.
        let mut cost = costs.of(node.weight(), 0);
        let hit = node.hit_row(problem, column).map_or(0, |row| self.floor(node, &[row]));
        if !node.table.is_weighted() {
            cost += self.floors_of_sizes(node, &self.splitter.sizes, left);
            if cost - hit >= limit {
                return Ok(cost - hit);
            }
        }
        let mut frame = self.frames.pop().unwrap_or_default();
        let Frame { rows, spans, parts } = &mut frame;
        let is_open = |span: Span| span.size > 2 && costs.settled(span.size as usize, left).is_none();
        spans.clear();
        self.splitter.gather(node.set, rows, |span| {
            if is_open(span) {
                spans.push(span.pack());
            }
        });
        if node.table.is_weighted() {
            let mut rest = &rows[..];
            for &size in &self.splitter.sizes {
                cost += self.floor(node, rest.split_off(..size as usize).unwrap_or_default());
            }
        }
        let mut trial = Trial { node, column, rows, cost: cost - hit, limit };
        let mut ended = Ok(());
        if !trial.is_refuted() {
            spans.sort_unstable();
            parts.clear();
            let part = |span| Part { span, known: CachedBound::sized(0), key: Key::default(), twins: 0 };
            parts.extend(spans.iter().copied().map(Span::unpack).map(part));
            ended = self.raise(&mut trial, parts, may_search);
        }
        let cost = trial.cost;
        self.frames.push(frame);
        ended.map(|()| cost)
    }

    #[inline]
    fn child<'t>(&self, trial: &Trial<'t>, part: &Part) -> Node<'t> {
        trial.node.child(self.params.context.problem, trial.column, trial.rows, part.span)
    }

    #[inline]
    fn audit(&self, trial: &Trial, part: &Part) {
        self.params.audit(|| self.child(trial, part).claim(self.params.context, part.known));
    }

    /// Whether the limit is so far off that every part will be searched anyway.
    fn is_loose(&self, trial: &Trial) -> bool {
        self.params.costs.step > 0 && trial.limit - trial.cost > 4 * Cost::from(trial.node.weight())
    }

    /// Raises a cost that counts each part at its floor; the largest part comes first. Each stage is used on all parts before a slower one is used on any.
    fn raise(&mut self, trial: &mut Trial, parts: &mut Vec<Part>, may_search: bool) -> Result<(), Cancelled> {
        let (node, costs) = (trial.node, self.params.costs);
        // With wide codes a guess has hundreds of small parts. Their cells are slow to read, and they seldom add anything.
        let small_ones_wait =
            node.table.lines().is_none() && !node.table.is_weighted() && node.left > 3 && costs.step > 0;
        let early = if small_ones_wait { parts.partition_point(|part| part.span.size >= LARGE) } else { parts.len() };
        let (early, late) = parts.split_at_mut(early);
        for parts in [early, late] {
            if !parts.is_empty() && self.bound_parts(trial, parts)? {
                return Ok(());
            }
        }
        parts.retain(|part| !part.known.is_exact());
        if may_search { self.search_parts(trial, parts) } else { Ok(()) }
    }

    /// Whether the guess is refuted without a search for any part's cost.
    fn bound_parts(&mut self, trial: &mut Trial, parts: &mut [Part]) -> Result<bool, Cancelled> {
        if self.probe_parts(trial, parts)? {
            return Ok(true);
        }
        if trial.node.left != 3 && self.test_cap(trial, parts)? {
            return Ok(true);
        }
        let (is_loose, costs) = (self.is_loose(trial), self.params.costs);
        // With many codes, counting seldom shows a loss.
        let is_in_vain = is_loose || (costs.step == 0 && !self.has_few_codes());
        Ok(self.params.context.switches.even && !is_in_vain && self.count_parts(trial, parts)?)
    }

    /// Closed forms for all parts, the smallest first, and only then the cache, since a large part's key takes long.
    fn probe_in_turn(&mut self, trial: &mut Trial, parts: &mut [Part]) -> bool {
        for part in parts.iter_mut().rev() {
            let child = trial.node.part(part.span.of(trial.rows));
            part.known.bound = self.floor(trial.node, child.set);
            let Some((_, closed)) = self.closed_form(&child) else { continue };
            let is_refuted = trial.learn(part, self.params.merge(part.known, closed));
            self.audit(trial, part);
            if is_refuted {
                return true;
            }
        }
        for part in parts.iter_mut().filter(|part| !part.known.is_exact()) {
            part.key = self.key(&self.child(trial, part));
            let cached = self.params.lookup(part.key);
            let is_refuted = cached.is_some_and(|cached| trial.learn(part, self.params.merge(part.known, cached)));
            self.audit(trial, part);
            if is_refuted {
                return true;
            }
        }
        false
    }

    /// Closed forms and the cache. With two guesses left a scan shows any loss, and the largest part is the likeliest to have one.
    fn probe_parts(&mut self, trial: &mut Trial, parts: &mut [Part]) -> Result<bool, Cancelled> {
        if trial.node.left > 3 {
            return Ok(self.probe_in_turn(trial, parts));
        }
        for part in parts {
            let (child, known);
            child = self.child(trial, part);
            part.known.bound = self.floor(trial.node, child.set);
            (known, part.key) = self.probe(&child, part.known.bound);
            trial.learn(part, known);
            self.audit(trial, part);
            if child.left == 2 && known.stage < Stage::Scanned && !trial.is_refuted() {
                let known = self.scan(&child, known, part.key, None, trial.limit_of(part))?;
                trial.learn(part, known);
            }
            if trial.is_refuted() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Looks for a part that loses a secret to its near twins.
    fn test_cap(&mut self, trial: &mut Trial, parts: &mut [Part]) -> Result<bool, Cancelled> {
        let (is_loose, costs) = (self.is_loose(trial), self.params.costs);
        let tested_below = if is_loose || costs.step == 0 { Stage::Exact } else { Stage::Scanned };
        for part in parts.iter_mut().filter(|part| part.known.stage < tested_below) {
            let twins = self.twins(&trial.node.part(part.span.of(trial.rows)));
            part.twins = twins.most;
            let guesses =
                if twins.lost > 0 { costs.guesses(self.floor(trial.node, part.span.of(trial.rows))) } else { 0 };
            let is_refuted = trial.learn_bound(part, costs.of(guesses, twins.lost));
            self.audit(trial, part);
            if is_refuted {
                return Ok(true);
            }
        }
        // One part that loses too much makes the totals of all others needless. Where no loss is allowed, the
        // parts without near twins can nearly always be won.
        if is_loose {
            let (left, forbids_loss) = (after(trial.node.left), self.forbids_loss(trial.limit));
            let is_threatened = |part: &&mut Part| {
                !part.known.is_exact()
                    && (part.twins > 0 || !forbids_loss)
                    && self.settles_losses_first(part.span.size as usize, left)
            };
            let mut threatened: Vec<&mut Part> = parts.iter_mut().filter(is_threatened).collect();
            threatened.sort_by_key(|part| Reverse(part.twins));
            for part in threatened {
                let child = self.child(trial, part);
                let lost = self.least_loss(&child, costs.allowance(trial.limit_of(part)))?;
                let guesses = costs.guesses(self.floor(trial.node, child.set));
                if trial.learn_bound(part, costs.of(guesses, lost)) {
                    return Ok(true);
                }
                if !self.is_loose(trial) {
                    break;
                }
            }
        }
        Ok(false)
    }

    /// Bounds the parts by their neighbours, and then by scans.
    fn count_parts(&mut self, trial: &mut Trial, parts: &mut [Part]) -> Result<bool, Cancelled> {
        let (node, switches) = (trial.node, self.params.context.switches);
        let near = |part: &Part| node.near.filter(|_| part.span.size >= LARGE || switches.stress);
        for part in parts.iter_mut().filter(|part| part.known.stage < Stage::Scanned) {
            let Some(near) = near(part) else { break };
            let child = node.part(part.span.of(trial.rows));
            let Some(found) = near.most_found(switches.level, node.table, child.set) else { break };
            let excess = Excess::of(self.params.costs, &child);
            let least = if node.table.is_weighted() {
                if child.left > 2 { excess.found(found) } else { 0 }
            } else {
                (child.set.len() as u64).saturating_sub(found)
            };
            let is_refuted = trial.learn_bound(part, excess.bound(least));
            self.audit(trial, part);
            if is_refuted {
                return Ok(true);
            }
        }
        // Counting gains least for its work on parts far larger than any guess has parts.
        let huge = parts.partition_point(|part| part.span.size > 2 * node.branching.parts);
        let (huge, usual) = parts.split_at_mut(if self.has_few_codes() { 0 } else { huge });
        for part in usual.iter_mut().chain(huge.iter_mut().rev()).filter(|part| part.known.stage < Stage::Scanned) {
            let child = self.child(trial, part);
            // A count under stricter rules than the node's says nothing of the other parts.
            let near = near(part).filter(|_| child.demands.key == node.demands.key);
            let known = self.scan(&child, part.known, part.key, near, trial.limit_of(part))?;
            if trial.learn(part, known) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Asks each part in turn for a little more than its share, by weight, of what would refute the guess. The work to
    /// raise a bound grows exponentially, so that takes less than the exact costs of all parts but the last.
    fn ask_shares(&mut self, trial: &mut Trial, parts: &mut [Part]) -> Result<bool, Cancelled> {
        let (params, node, rows) = (self.params, trial.node, trial.rows);
        let switches = params.context.switches;
        if !(switches.shares && params.costs.step > 0 && params.is_exact() && parts.len() > 1 && node.left > 3) {
            return Ok(false);
        }
        let weight = |part: &Part| Cost::from(node.table.weight_of(part.span.of(rows)));
        let mut rest: Cost = parts.iter().map(weight).sum();
        for part in parts {
            let (room, weight) = (trial.limit - trial.cost, weight(part));
            let is_small = part.span.size <= EXACT_AT_ONCE && !switches.stress;
            let share = if is_small { room } else { (3 * room * weight).div_ceil(2 * rest).min(room) };
            rest -= weight;
            let known = self.search(&self.child(trial, part), part.known, part.key, part.known.bound + share)?;
            if trial.learn(part, known) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Searches each part under the limit that the others leave.
    fn search_parts(&mut self, trial: &mut Trial, parts: &mut [Part]) -> Result<(), Cancelled> {
        // Small parts go first, being quick to settle; but large ones if all are needed, to share well.
        // Where only losses count, the parts that are likeliest to have one go first.
        let is_loose = self.is_loose(trial);
        if self.params.costs.step == 0 {
            parts.sort_by_key(|part| Reverse(part.twins));
        } else if !is_loose {
            parts.reverse();
        }
        if !is_loose && self.ask_shares(trial, parts)? {
            return Ok(());
        }
        let threads = if is_loose { self.params.threads(trial.node.set.len() >= 4 * SHARED) } else { 1 };
        let (sum, shared) = (SharedCost::new(trial.cost), &*trial);
        threads::each(self, threads, 0..parts.len(), |searcher, index| {
            let (part @ Part { known, key, .. }, room) = (parts[index], shared.limit.saturating_sub(sum.get()));
            if known.is_exact() {
                return Ok(Flow::Next);
            }
            let gain =
                searcher.search(&searcher.child(shared, &part), known, key, known.bound + room)?.bound - known.bound;
            Ok(if sum.update(|sum| sum + gain) >= shared.limit { Flow::Done } else { Flow::Next })
        })?;
        trial.cost = sum.get();
        Ok(())
    }
}

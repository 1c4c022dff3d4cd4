//! The recursion: the cost of a set is the least that its guesses give.

use std::sync::Mutex;

use super::Searcher;
use super::choose::{Choices, Listing};
use super::cores::Doomed;
use super::excess::Excess;
use super::neighbours::Neighbours;
use super::node::{Node, Purpose};
use super::threats::Threats;
use crate::guess::search::model::{CachedBound, Cost, Move, NO_LIMIT, Stage};
use crate::guess::search::runtime::{Cancelled, Key, Window, lock, threads};
use crate::guess::search::skeleton::group_by_letters;

/// From this size on, a set's guesses are offered to other threads.
pub(super) const SHARED: usize = 24;

/// How many of a set's guesses are tried in the order of their bounds, where the others are grouped.
const LIKELIEST: usize = 32;
/// With this many guesses to try, a search is long enough to pay for merging them.
const LONG_SEARCH: usize = 128;
/// With this many guesses to try, it pays to list the families that may refute them.
const WORTH_THREATS: usize = 16;
/// From this size on, a set's key is that of its renaming.
const RENAMED: usize = 28;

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
    pub(super) fn size_up(&mut self, closed: &Node, floor: Cost) -> Result<CachedBound, Cancelled> {
        let (known, key) = self.probe(closed, floor);
        if known.stage < Stage::Scanned { self.scan(closed, known, key, None, NO_LIMIT) } else { Ok(known) }
    }

    /// Raises the bound of a set by counting the parts of every guess. `near` learns of the count.
    pub(super) fn scan(
        &mut self,
        closed: &Node,
        known: CachedBound,
        key: Key,
        near: Option<&Neighbours>,
        limit: Cost,
    ) -> Result<CachedBound, Cancelled> {
        let by_sizes = self.needs_sizes(closed);
        let purpose = if by_sizes && !closed.table.is_stored() { Purpose::Search } else { Purpose::Scan };
        let opened = closed.open(self.params.context, &mut self.counter, purpose)?;
        let mut node = opened.node(closed);
        let (counted, excess) = if by_sizes {
            (self.choices(&mut node, limit, Listing::Bound)?.known, None)
        } else {
            self.count(&mut node, limit, Listing::Bound).map(|(tally, counted)| (counted, Some(tally.best.excess)))?
        };
        let costs = self.params.costs;
        if let Some(near) = near {
            let found = if node.table.is_weighted() {
                excess.filter(|_| node.left > 2).map(|excess| Excess::of(costs, &node).found(excess))
            } else {
                (node.branching != closed.branching).then_some(node.branching.parts.into())
            };
            found.inspect(|&found| near.add(closed.set, found));
        }
        let known = self.settle(&node, key, self.params.merge(known, counted));
        if node.left == 2 && costs.lost(known.bound) > costs.allowance(limit) {
            self.learn_core(&node, costs.allowance(limit));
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
        // Most searches end after a few guesses. A beam search must list the same guesses each time.
        let is_brief = self.params.is_exact() && node.table.is_stored() && !self.has_few_codes();
        let purpose = if is_brief { Purpose::BriefSearch } else { Purpose::Search };
        let opened = node.open(self.params.context, &mut self.counter, purpose)?;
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
        mut limit: Cost,
    ) -> Result<CachedBound, Cancelled> {
        let (params, size) = (self.params, node.set.len());
        // Once the least loss is known, the limit is one on totals, which counting can reach.
        let (costs, allowance) = (params.costs, params.costs.allowance(limit));
        if self.settles_losses_first(size, node.left) && costs.lost(known.bound) < allowance {
            let lost = self.least_loss(node, allowance)?;
            known.bound = known.bound.max(costs.of(0, lost));
            limit = limit.min(costs.of(0, lost + 1));
        }
        let near = self.keeps_neighbours(size).then(|| Neighbours::new(node.table));
        let lost = if costs.step > 0 { costs.lost(known.bound) } else { 0 };
        let mut node = Node { near: near.as_ref(), lost, ..*node };
        let is_decided = |known: CachedBound| known.is_exact() || known.bound >= limit;

        // Under a loose limit nearly every guess would be listed. So the likeliest is found and tried first, to tighten it.
        let (mut least, mut tried) = (Cost::MAX, None);
        if self.is_ordered_by_excess(&node) && limit.saturating_sub(known.bound) > costs.of(node.weight() / 4, 0) {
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
                let is_long = choices.list.len() >= if params.context.switches.stress { 3 } else { LONG_SEARCH };
                if is_long && params.is_exact() && node.mute_letters(params.context, Purpose::LongSearch).is_some() {
                    drop(choices);
                    let merged = node.open(params.context, &mut self.counter, Purpose::LongSearch)?;
                    return self.search_opened(&mut merged.node(&node), known, key, limit.min(least.saturating_add(1)));
                }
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

        let context = self.params.context;
        let is_many = list.len() >= WORTH_THREATS || context.switches.stress;
        let threats = is_many.then(|| Threats::of(context, self.root, node, &mut self.members)).flatten();
        let attempt = |searcher: &mut Self, column, limit| {
            let costs = searcher.params.costs;
            let (place, allowance) = (|| node.table.guesses.place(column), || costs.allowance(limit));
            let lost = doomed.as_ref().and_then(|doomed| lock(doomed).refute(place(), allowance()));
            match lost.or_else(|| threats.as_ref()?.refute(context, node, column, allowance())) {
                Some(lost) => Ok(costs.of(0, lost)),
                None => searcher.attempt(node, column, limit),
            }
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
            if node.near.is_some() && self.params.costs.step > 0 {
                let id = |choice: &Move| node.table.guesses.ids[choice.guess as usize];
                group_by_letters(self.params.context, node.secrets(), &mut list, LIKELIEST, id);
            }
            least = least.min(threads::least(self, self.params.threads(size >= SHARED), &list[1..], window, attempt)?);
        }
        Ok(least.min(others))
    }
}

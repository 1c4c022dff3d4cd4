//! The recursion: the cost of a set, and of one guess on it.

use super::CoverSearcher;
use super::counts::Counts;
use super::scan::Scan;
use super::set::Set;
use crate::guess::scoring::kernel::Lanes;
use crate::guess::search::bounds::BranchingFactor;
use crate::guess::search::model::{CachedBound, Cost, Move, Stage, after};
use crate::guess::search::runtime::{Cancelled, Claim, Key, Window, threads};

/// From this size on, a set's guesses are offered to other threads.
const SHARED: usize = 36;
/// From this size on, a set's bound goes to the shared cache.
const IN_SHARED_CACHE: usize = 20;
/// A beam search gives a set its full width up to this size times that width.
const FULL_WIDTH_SIZE: usize = 24;
/// A part below this size is so quick to solve that it is not asked for a mere share.
const SOLVED_WHOLE: usize = 10;
/// A limit that is further off than this is one on losses, or none.
const SHARES_BELOW: Cost = 1 << 16;

#[derive(Clone, Copy)]
pub(super) struct Node<const W: usize> {
    pub set: Set<W>,
    pub left: u32,
}

pub(super) struct Part<const W: usize> {
    set: Set<W>,
    size: usize,
    known: CachedBound,
    scan: Option<Box<Scan<W>>>,
}

impl<V: Lanes, const W: usize> CoverSearcher<'_, V, W> {
    #[inline(always)]
    pub(super) fn key(&self, node: Node<W>, size: usize) -> Key {
        let words = node.set.0.iter().enumerate();
        words.fold(self.params.key(size, node.left), |key, (index, &bits)| key + Key::of_bits(index, bits))
    }

    #[inline(always)]
    pub(super) fn lookup(&self, node: Node<W>, size: usize) -> Option<CachedBound> {
        if size >= IN_SHARED_CACHE {
            self.params.lookup(self.key(node, size))
        } else {
            self.local
                .get(node.set, self.params.question(size, node.left))
                .filter(|_| self.params.context.switches.cache)
        }
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, node: Node<W>, size: usize, known: CachedBound) {
        self.audit(node, known);
        if size >= IN_SHARED_CACHE {
            self.params.remember(self.key(node, size), known, size);
        } else {
            self.local.put(node.set, self.params.question(size, node.left), known);
        }
    }

    #[inline(always)]
    fn audit(&self, node: Node<W>, known: CachedBound) {
        let ids = || node.set.iter().map(|id| id as u32).collect();
        self.params.audit(|| Claim {
            candidates: ids(),
            legal: self.root.board.only_candidates.then(ids),
            left: node.left,
            known,
        });
    }

    /// How many of a set's guesses are tried.
    #[inline(always)]
    pub(super) fn width(&self, size: usize) -> usize {
        let width = self.params.width;
        if self.params.is_exact() || self.params.costs.step == 0 {
            return width;
        }
        // A long chain would take too long at the full width, so the small sets get it first.
        (width * width * FULL_WIDTH_SIZE / size).clamp(1, width)
    }

    /// What a cap adds to any `size` candidates that no guess cuts into more than `parts` parts.
    #[inline(always)]
    pub(super) fn penalty(&self, size: usize, left: u32, parts: usize) -> Cost {
        if left as usize >= size {
            return 0;
        }
        let branching = BranchingFactor { parts: parts as u32, misses: parts as u32 };
        self.params.costs.of(0, (size as u64).saturating_sub(branching.reach(left)))
    }

    /// What a scan says of a set's cost. A lost secret costs more than any way of finding it, so
    /// the total without a cap is a bound under one too.
    #[inline(always)]
    fn scanned(&self, node: Node<W>, size: usize, scan: &Scan<W>) -> CachedBound {
        let (board, mut bound) = (&self.root.board, Cost::from(scan.least));
        if (node.left as usize) < size {
            let parts = scan.counts.most_found::<V>(board, node.set, board.legal(node.set), 1);
            bound = bound.max(self.penalty(size, node.left, parts));
        }
        CachedBound::scanned(bound)
    }

    /// Appends the guesses that may cost less than `limit` to `list`, the likeliest first, and
    /// gives a bound for the others.
    #[inline(always)]
    pub(super) fn choices(
        &mut self,
        node: Node<W>,
        scan: &Scan<W>,
        limit: Cost,
        all: bool,
        list: &mut Vec<Move>,
    ) -> Cost {
        let (board, step) = (&self.root.board, self.params.costs.step);
        let legal = board.legal(node.set);
        let mut guesses = if all { legal } else { board.one_of_each(legal, node.set) };
        let mut others = Cost::MAX;
        if step > 0 && self.params.context.switches.counting {
            let hopeful = guesses & scan.below::<V>(limit);
            others = if hopeful == guesses { others } else { limit };
            guesses = hopeful;
        }
        let (size, sides, counting) = (node.set.len(), &self.root.sides, self.params.context.switches.counting);
        let mut order = std::mem::take(&mut self.order);
        order.clear();
        order.extend(guesses.list(&mut self.local.lists[0]).iter().map(|&guess| u64::from(guess)));
        let (floors, mut kept) = ((step > 0).then(|| self.floors(scan.profile, size)), 0);
        for index in 0..order.len() {
            let guess = order[index] as usize;
            let [first, second, rare] = scan.counts.of(board, (node.set, size), guess);
            let common = size - usize::from(node.set.has(guess)) - first - second - rare;
            if common.max(first).max(second) == size
                || (rare == size && board.parts(guess).iter().any(|&part| node.set & part == node.set))
            {
                continue;
            }
            let (mut promise, mut bound) = (common as u32, 0);
            if let Some(floors) = floors {
                bound = Self::own_bound(scan, (floors, sides), size, guess);
                promise = [common, first, second, rare].iter().map(|&part| board.estimates[part]).sum();
            }
            let hopeless = step > 0 && counting && Cost::from(bound) >= limit;
            // One number sorts quickest. A bound is below 2^28, and a guess below 2^12.
            order[kept] = u64::from(promise) << 40 | (guess as u64) << 28 | u64::from(bound);
            kept += usize::from(!hopeless);
            others = if hopeless { limit } else { others };
        }
        order[..kept].sort_unstable();
        list.extend(order[..kept].iter().map(|&entry| {
            let guess = (entry >> 28) as u32 % (1 << 12);
            Move { guess, place: guess, order: entry >> 40, bound: (entry % (1 << 28)).into() }
        }));
        self.order = order;
        others
    }

    /// The guesses that may cost less than `limit`, the set's scan, and its floor.
    pub(super) fn survey(&mut self, node: Node<W>, limit: Cost, all: bool) -> (Vec<Move>, Box<Scan<W>>, Cost) {
        V::enter(
            #[inline(always)]
            || {
                let (size, mut list) = (node.set.len(), Vec::new());
                let mut scan = self.scan(node.set, size, None);
                self.charge_split_pairs(&mut scan, node.set);
                self.choices(node, &scan, limit, all, &mut list);
                let floor = self.scanned(node, size, &scan).bound;
                (list, scan, floor)
            },
        )
    }

    /// Raises `bound` to `limit` or more if, under a cap, no guesses at all can cover enough of the set.
    #[inline(always)]
    pub(super) fn cover(&mut self, node: Node<W>, size: usize, bound: Cost, limit: Cost) -> Result<Cost, Cancelled> {
        let params = self.params;
        let losses = params.costs.lost(limit.saturating_sub(1));
        let covering =
            params.context.switches.reach && params.is_exact() && losses.saturating_add(node.left.into()) < size as u64;
        let refuted = bound < limit && covering && !self.within_reach(node.set, node.left, losses as usize)?;
        Ok(if refuted { params.costs.of(0, losses + 1) } else { bound })
    }

    /// The cost of a set if that is below `limit`; otherwise a lower bound of at least `limit`.
    /// It may be given the set's scan.
    pub(super) fn search(
        &mut self,
        node: Node<W>,
        (known, scan): (CachedBound, Option<Box<Scan<W>>>),
        limit: Cost,
    ) -> Result<CachedBound, Cancelled> {
        V::enter(
            #[inline(always)]
            || {
                let (size, params) = (node.set.len(), self.params);
                self.counter.node(work::<W>(size))?;

                // Bound every guess. Most end here.
                let mut scan = scan.unwrap_or_else(|| self.scan(node.set, size, None));
                self.charge_split_pairs(&mut scan, node.set);
                let mut known = params.merge(known, self.scanned(node, size, &scan));
                known.bound = self.cover(node, size, known.bound, limit)?;

                // Try the guesses, each under the best cost so far.
                if known.bound < limit {
                    let mut list = self.lists.pop().unwrap_or_default();
                    list.clear();
                    let others = self.choices(node, &scan, limit, false, &mut list);
                    list.truncate(self.width(size));
                    let attempt =
                        |searcher: &mut Self, guess, limit| searcher.attempt(node, &scan, guess as usize, limit);
                    let least = threads::least(
                        self,
                        params.threads(size >= SHARED),
                        &list,
                        Window { floor: known.bound, limit },
                        attempt,
                    )?;
                    known = params.merge(known, params.conclude(least.min(others), limit));
                    self.lists.push(list);
                }
                self.local.give_back(scan);
                self.remember(node, size, known);
                Ok(known)
            },
        )
    }

    /// The cost of a guess if that is below `limit`; otherwise a lower bound of at least `limit`.
    /// `scan` is the node's.
    pub(super) fn attempt(
        &mut self,
        node: Node<W>,
        scan: &Scan<W>,
        guess: usize,
        limit: Cost,
    ) -> Result<Cost, Cancelled> {
        V::enter(
            #[inline(always)]
            || {
                let start = self.parts.len();
                let cost = self.open(node, scan, guess).and_then(
                    #[inline(always)]
                    |cost| self.raise(start, after(node.left), cost, limit),
                );
                while let Some(part) = (self.parts.len() > start).then(|| self.parts.pop()).flatten() {
                    self.audit(Node { set: part.set, left: after(node.left) }, part.known);
                    part.scan.into_iter().for_each(|scan| self.local.give_back(scan));
                }
                cost
            },
        )
    }

    /// The cost of a part that needs no search.
    #[inline(always)]
    fn settled(&mut self, node: Node<W>, size: usize) -> Option<Cost> {
        let (costs, closed_forms) = (self.params.costs, self.params.context.switches.closed_forms);
        let settled = costs.settled(size, node.left);
        if settled.is_some() || size > 4.min(node.left as usize) || !closed_forms {
            return settled;
        }
        let cost = costs.of(self.root.board.small_total(node.set.list(&mut self.local.lists[0]))?, 0);
        self.audit(node, CachedBound::exact(cost));
        Some(cost)
    }

    /// Lists the parts of a guess that need a search, and gives a first bound on its cost.
    #[inline(always)]
    fn open(&mut self, node: Node<W>, scan: &Scan<W>, guess: usize) -> Result<Cost, Cancelled> {
        let (costs, left, whole) = (self.params.costs, after(node.left), node.set.len());
        let (mut cost, mut refund) = (costs.of(whole as u64, 0), scan.refund(scan.tariff));
        let mut unplaced = whole - usize::from(node.set.has(guess));
        for (rank, &part) in self.root.board.parts(guess).iter().enumerate() {
            if unplaced == 0 {
                break;
            }
            let set = node.set & part;
            let size = set.len();
            unplaced -= size;
            if size == 0 {
                continue;
            }
            if let Some(settled) = self.settled(Node { set, left }, size) {
                cost += settled;
                continue;
            }
            let mut part = Part { set, size, known: CachedBound::sized(costs.of(2 * size as u64 - 1, 0)), scan: None };
            if 2 * size > whole && size >= IN_SHARED_CACHE && self.params.context.switches.even {
                // A part with most of the set is scanned by counting the rest. Its pairs are in no other part.
                let own = self.scan_part(&mut part, left, Some((&scan.counts, node.set - set)))?;
                refund -= own.refund(scan.tariff);
            } else if costs.step > 0 {
                let floor = self.floors(scan.profile, size).total(scan.tariff, rank, size).saturating_sub(refund);
                part.known.bound = part.known.bound.max(floor.max(self.root.sides.floor(guess, rank, size)).into());
            }
            cost += part.known.bound;
            self.parts.push(part);
        }
        Ok(cost)
    }

    #[inline(always)]
    fn scan_part<'p>(
        &mut self,
        part: &'p mut Part<W>,
        left: u32,
        whole: Option<(&Counts<W>, Set<W>)>,
    ) -> Result<&'p Scan<W>, Cancelled> {
        self.counter.node(work::<W>(part.size))?;
        let scan = self.scan(part.set, part.size, whole);
        part.known = self.params.merge(part.known, self.scanned(Node { set: part.set, left }, part.size, &scan));
        Ok(part.scan.insert(scan))
    }

    /// Raises the bound `cost` of a guess in stages, each on all of its parts before a slower one is used on any.
    /// The parts are those from `start`.
    #[inline(always)]
    fn raise(&mut self, start: usize, left: u32, mut cost: Cost, limit: Cost) -> Result<Cost, Cancelled> {
        let (end, switches, totals) = (self.parts.len(), &self.params.context.switches, self.params.costs.step > 0);

        // A scan is quicker than a look into a cache, which seldom has the part.
        for index in start..end {
            let Part { set, size, known, .. } = self.parts[index];
            if cost < limit && known.stage < Stage::Scanned && switches.even {
                let mut part = Part { set, size, known, scan: None };
                self.scan_part(&mut part, left, None)?;
                cost += part.known.bound - known.bound;
                self.parts[index] = part;
            }
        }
        for index in start..end {
            let Part { set, size, known, .. } = self.parts[index];
            if cost >= limit {
                return Ok(cost);
            }
            if let Some(cached) = self.lookup(Node { set, left }, size) {
                self.parts[index].known = self.params.merge(known, cached);
                cost = cost - known.bound + self.parts[index].known.bound;
            }
        }

        // The work to raise a bound grows exponentially, so a side part gives only a share, somewhat below its share
        // of the candidates. If the chain then falls short, the second round asks each part for all that is missing.
        if totals && switches.shares && end - start > 1 && cost < limit && limit - cost < SHARES_BELOW {
            let mut sizes: usize = self.parts[start..].iter().map(|part| part.size).sum();
            for index in (start..end).rev() {
                let (size, missing) = (self.parts[index].size, limit.saturating_sub(cost) as usize);
                let whole = size < SOLVED_WHOLE || index == start;
                let share = if whole { missing } else { (missing * size * 7).div_ceil(sizes * 10) };
                cost = self.search_part(index, left, cost, cost + share as Cost)?;
                sizes -= size;
            }
        }

        // For a total the side parts go first: they are small, and tighten the limit for the chain. Where only
        // losses count they seldom matter.
        for turn in 0..end - start {
            let index = if totals { end - 1 - turn } else { start + turn };
            cost = self.search_part(index, left, cost, limit)?;
        }
        Ok(cost)
    }

    /// Raises the bound `cost` of a guess by searching one part, until that is solved or `limit` is reached.
    #[inline(always)]
    fn search_part(&mut self, index: usize, left: u32, cost: Cost, limit: Cost) -> Result<Cost, Cancelled> {
        let Part { set, known, .. } = self.parts[index];
        let others = cost - known.bound;
        if cost < limit && !known.is_exact() {
            let scan = self.parts[index].scan.take();
            self.parts[index].known = self.search(Node { set, left }, (known, scan), limit - others)?;
        }
        Ok(others + self.parts[index].known.bound)
    }
}

/// About the work of a scan.
#[inline(always)]
fn work<const W: usize>(size: usize) -> usize {
    (size / 4 + 16) * W.div_ceil(4)
}

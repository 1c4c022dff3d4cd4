//! The recursion: the cost of a set, and of one guess on it.

use super::CoverSearcher;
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

#[derive(Clone, Copy)]
pub(super) struct Node<const W: usize> {
    pub set: Set<W>,
    pub left: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Part<const W: usize> {
    set: Set<W>,
    size: usize,
    known: CachedBound,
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
        let total = scan.least;
        let capped = (node.left as usize) < size;
        let penalty = if capped {
            self.penalty(size, node.left, self.most_parts(node.set, self.root.board.legal(node.set)))
        } else {
            0
        };
        CachedBound { bound: total.max(penalty), stage: Stage::Scanned }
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
        let (size, totals) = (node.set.len(), &self.local.floors(scan.profile, node.set.len()).totals);
        let (mut order, mut count, mut words) = ([0u32; 256], 0, [0; 260]);
        for &guess in guesses.list(&mut words) {
            let parts = board.parts(guess.into());
            let common = (node.set & parts[0]).len();
            // The scan's bytes cannot order the guesses of a large set.
            let promise = if step == 0 {
                common as u32
            } else if size > 56 {
                parts.iter().map(|&part| u32::from(totals[(node.set & part).len()])).sum()
            } else {
                scan.bound(guess.into()) as u32
            };
            order[count] = promise << 8 | u32::from(guess);
            count +=
                usize::from(common < size && (common > 0 || parts.iter().all(|&part| node.set & part != node.set)));
        }
        order[..count].sort_unstable();
        list.extend(order[..count].iter().map(|entry| Move {
            guess: entry & 255,
            place: entry & 255,
            order: (entry >> 8).into(),
            bound: scan.bound(*entry as usize & 255),
        }));
        others
    }

    /// The guesses that may cost less than `limit`, the floors of the set's subsets, and its own.
    pub(super) fn survey(&mut self, node: Node<W>, limit: Cost, all: bool) -> (Vec<Move>, [u16; 256], Cost) {
        V::enter(
            #[inline(always)]
            || {
                let (scan, size, mut list) = (self.scan(node.set), node.set.len(), Vec::new());
                self.choices(node, &scan, limit, all, &mut list);
                (list, self.totals(&scan, size), self.scanned(node, size, &scan).bound)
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
    pub(super) fn search(&mut self, node: Node<W>, known: CachedBound, limit: Cost) -> Result<CachedBound, Cancelled> {
        V::enter(
            #[inline(always)]
            || {
                let (size, params) = (node.set.len(), self.params);
                self.counter.node(size + 16)?;

                // Bound every guess. Most end here.
                let scan = self.scan(node.set);
                let mut known = params.merge(known, self.scanned(node, size, &scan));
                known.bound = self.cover(node, size, known.bound, limit)?;

                // Try the guesses, each under the best cost so far.
                if known.bound < limit {
                    let mut list = self.lists.pop().unwrap_or_default();
                    list.clear();
                    let others = self.choices(node, &scan, limit, false, &mut list);
                    list.truncate(params.width);
                    let totals = self.totals(&scan, size);
                    let attempt =
                        |searcher: &mut Self, guess, limit| searcher.attempt(node, &totals, guess as usize, limit);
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
                self.remember(node, size, known);
                Ok(known)
            },
        )
    }

    #[inline(always)]
    pub(super) fn totals(&mut self, scan: &Scan<W>, size: usize) -> [u16; 256] {
        let mut totals = [0; 256];
        totals[..=size].copy_from_slice(&self.local.floors(scan.profile, size).totals[..=size]);
        totals
    }

    /// The cost of a guess if that is below `limit`; otherwise a lower bound of at least `limit`.
    /// `totals` bounds the subsets of the node by their size.
    pub(super) fn attempt(
        &mut self,
        node: Node<W>,
        totals: &[u16; 256],
        guess: usize,
        limit: Cost,
    ) -> Result<Cost, Cancelled> {
        let start = self.parts.len();
        let cost = V::enter(
            #[inline(always)]
            || self.raise(node, totals, guess, limit, start),
        );
        self.parts[start..]
            .iter()
            .for_each(|part| self.audit(Node { set: part.set, left: after(node.left) }, part.known));
        self.parts.truncate(start);
        cost
    }

    /// Raises the bound of a guess in stages. Each is used on all parts before a slower one is used on any.
    #[inline(always)]
    fn raise(
        &mut self,
        node: Node<W>,
        totals: &[u16; 256],
        guess: usize,
        limit: Cost,
        start: usize,
    ) -> Result<Cost, Cancelled> {
        let (costs, left, size) = (self.params.costs, after(node.left), node.set.len());
        let mut cost = costs.of(size as u64, 0);
        for &part in self.root.board.parts(guess) {
            let set = node.set & part;
            let part_size = set.len();
            if part_size == 0 {
                continue;
            }
            cost += costs.settled(part_size, left).unwrap_or_else(|| {
                let bound = costs.of(totals[part_size].into(), 0);
                self.parts.push(Part { set, size: part_size, known: CachedBound { bound, stage: Stage::Sized } });
                bound
            });
        }
        let end = self.parts.len();

        // The cache, then a scan, for the largest part first.
        for index in start..end {
            let Part { set, size, known } = self.parts[index];
            if cost >= limit {
                return Ok(cost);
            }
            if let Some(cached) = self.lookup(Node { set, left }, size) {
                self.parts[index].known = self.params.merge(known, cached);
                cost += self.parts[index].known.bound - known.bound;
            }
        }
        for index in start..end {
            let Part { set, size, known } = self.parts[index];
            if cost >= limit {
                return Ok(cost);
            }
            if known.stage < Stage::Scanned && self.params.context.switches.even && size > 4 {
                self.counter.node(size + 16)?;
                let scan = self.scan(set);
                self.parts[index].known = self.params.merge(known, self.scanned(Node { set, left }, size, &scan));
                cost += self.parts[index].known.bound - known.bound;
            }
        }

        // The search. For a total the side parts go first: they are small, and tighten the limit for
        // the chain. Where only losses count they seldom matter.
        for turn in 0..end - start {
            let index = if costs.step > 0 { end - 1 - turn } else { start + turn };
            let Part { set, known, .. } = self.parts[index];
            if cost >= limit {
                return Ok(cost);
            }
            if !known.is_exact() {
                cost -= known.bound;
                cost += self.search(Node { set, left }, known, limit - cost)?.bound;
            }
        }
        Ok(cost)
    }
}

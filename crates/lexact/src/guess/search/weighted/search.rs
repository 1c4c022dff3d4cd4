//! The recursion: the cheapest strategy for a set, and for one guess on it.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use super::{LOSS, Weighted};
use crate::guess::scoring::{Legality, stays_legal};
use crate::guess::search::boards::HIT;
use crate::guess::search::model::{Plan, Wide, after};
use crate::guess::search::runtime::{Cancelled, SearchParams, WorkCounter};

/// Roughly what the memo spends on a secret of a set, its share of the strategy included.
const BYTES_PER_SECRET: u64 = 128;
/// About this many cells are read in one unit of work.
const CELLS_IN_A_UNIT: usize = 4;

/// A strategy for a set of secrets.
pub(super) struct Line {
    guess: u32,
    hits: bool,
    pub cost: Wide,
    /// One secret of each part, and what to do with the part.
    branches: Vec<(u32, Arc<Line>)>,
}

/// The secrets, the guesses left and, where clues restrict them, the legal guesses.
type Key = (Vec<u32>, u32, Vec<u32>);

#[derive(Clone, Default)]
struct CachedBound {
    best: Option<Arc<Line>>,
    /// Whether `best` is from an exact pass, and so the first in order among its equals.
    picked: bool,
    /// A pass of at most `width` can find nothing cheaper.
    lower: Wide,
    width: usize,
}

/// What one thread remembers.
pub(super) struct Memo {
    sets: HashMap<Key, CachedBound>,
    bytes: u64,
    /// For each label, the last scan that met it.
    seen: Vec<u64>,
    scan: u64,
}

impl Memo {
    pub fn new(labels: usize) -> Self {
        Self { sets: HashMap::new(), bytes: 0, seen: vec![0; labels], scan: 0 }
    }
}

/// One thread's part in a pass.
pub(super) struct Weigher<'a> {
    pub root: &'a Weighted,
    pub params: SearchParams<'a>,
    pub counter: WorkCounter<'a>,
    pub memo: Memo,
}

impl Weigher<'_> {
    /// The best guess of a set, where no other need be tried.
    pub fn obvious(&mut self, set: &[u32], left: u32) -> Option<u32> {
        // With one guess left or two secrets, guessing the heaviest meets the floor.
        if left == 1 || set.len() <= 2 {
            return Some(set[0]);
        }
        // A guess that is no candidate costs at least twice the weight, and a candidate that tells all
        // apart costs less. So if that one has the lowest bound of the candidates, nothing beats it.
        let best = self.rate(set, set, left).0[0].1;
        (self.bound(set, best, left).1 == set.len()).then_some(best)
    }

    /// The cheapest strategy that this pass finds for a set, if it costs less than `limit`.
    fn solve(&mut self, set: &[u32], legal: &[u32], left: u32, limit: Wide) -> Result<Option<Arc<Line>>, Cancelled> {
        if let Some(guess) = self.obvious(set, left) {
            return self.play(set, &[], left, guess, limit);
        }
        // Each useful guess rules out a secret, so a cap beyond the size of the set never binds.
        let (context, width) = (self.params.context, self.params.width);
        let restricted = if context.problem.legality == Legality::Free { Vec::new() } else { legal.to_vec() };
        let key = (set.to_vec(), left.min(set.len() as u32), restricted);
        let mut known = self.memo.sets.get(&key).cloned().unwrap_or_default();
        // The exact pass finds a draft's strategy again, so that ties do not depend on the drafts.
        let to_beat = |known: &CachedBound| {
            let again = Wide::from(self.params.is_exact() && !known.picked);
            known.best.as_ref().map_or(limit, |line| limit.min(line.cost + again))
        };
        let (mut bar, exact) = (to_beat(&known), self.params.is_exact());
        if known.lower < bar || known.width < width {
            self.counter.node(set.len() * legal.len() / CELLS_IN_A_UNIT)?;
            let _frame = context.frame(40 * legal.len())?;
            let (order, useful) = self.rate(set, legal, left);
            for &(bound, guess) in order.iter().take(width) {
                if bound >= bar {
                    break;
                }
                if let Some(line) = self.play(set, &useful, left, guess, bar)? {
                    (bar, known.best, known.picked) = (line.cost, Some(line), exact);
                }
            }
            if width >= known.width {
                (known.lower, known.width) = (bar, width);
            }
            self.memo.bytes += BYTES_PER_SECRET * (key.0.len() as u64 + 2) + 4 * key.2.len() as u64;
            if self.memo.bytes > self.root.memo_bytes {
                (self.memo.sets, self.memo.bytes) = (HashMap::new(), 0);
            }
            self.memo.sets.insert(key, known.clone());
        }
        Ok(known.best.filter(|line| line.cost < limit))
    }

    /// The set in the order of its parts after a guess, without the hit.
    pub fn sort(&self, set: &[u32], guess: u32) -> Vec<u32> {
        let label = |secret: &u32| self.root.table.label(*secret, guess);
        let mut sorted: Vec<u32> = set.iter().copied().filter(|secret| label(secret) != HIT).collect();
        sorted.sort_by_key(label);
        sorted
    }

    /// The largest come first: they are the likeliest to exceed their bounds, and so to end an attempt.
    pub fn parts<'s>(&self, sorted: &'s [u32], guess: u32) -> Vec<&'s [u32]> {
        let table = &self.root.table;
        let mut parts: Vec<_> = sorted.chunk_by(|&a, &b| table.label(a, guess) == table.label(b, guess)).collect();
        parts.sort_by_key(|part| Reverse(part.len()));
        parts
    }

    /// As [`solve`](Self::solve), with the first guess given.
    pub fn play(
        &mut self,
        set: &[u32],
        legal: &[u32],
        left: u32,
        guess: u32,
        limit: Wide,
    ) -> Result<Option<Arc<Line>>, Cancelled> {
        self.counter.spend(8 * set.len())?;
        let (sorted, later) = (self.sort(set, guess), after(left));
        let parts = self.parts(&sorted, guess);
        let mut cost = self.weight(set) + parts.iter().map(|part| self.floor(part, later)).sum::<Wide>();
        let mut branches = Vec::new();
        for part in parts.into_iter().filter(|_| later > 0) {
            if cost >= limit {
                return Ok(None);
            }
            cost -= self.floor(part, later);
            let narrowed = (part.len() > 2).then(|| self.narrow(legal, guess, part[0])).flatten();
            let Some(line) = self.solve(part, narrowed.as_deref().unwrap_or(legal), later, limit - cost)? else {
                return Ok(None);
            };
            cost += line.cost;
            branches.push((part[0], line));
        }
        Ok((cost < limit).then(|| Arc::new(Line { guess, hits: sorted.len() < set.len(), cost, branches })))
    }

    pub fn code(&self, guess: u32, secret: u32) -> u32 {
        let problem = self.params.context.problem;
        problem.scoring.score(problem.word(guess), problem.word(secret))
    }

    /// The guesses that stay legal after `guess` if the secret is `secret`, unless all do.
    pub fn narrow(&self, legal: &[u32], guess: u32, secret: u32) -> Option<Vec<u32>> {
        let problem = self.params.context.problem;
        (problem.legality != Legality::Free).then(|| {
            let (word, code) = (problem.word(guess), self.code(guess, secret));
            let stays = |&next: &u32| stays_legal(&problem.scoring, problem.legality, word, code, problem.word(next));
            legal.iter().copied().filter(stays).collect()
        })
    }

    pub fn weight(&self, set: &[u32]) -> Wide {
        set.iter().map(|&secret| Wide::from(self.params.context.weights[secret as usize])).sum()
    }

    /// A bound for any set: one guess finds one secret at most, at best the heaviest, and the others
    /// take a second guess or are lost.
    pub fn floor(&self, set: &[u32], left: u32) -> Wide {
        match left {
            0 => LOSS * self.weight(set),
            1 => self.weight(set) + LOSS * self.weight(&set[1..]),
            _ => self.weight(set) + self.weight(&set[1..]),
        }
    }

    /// One guess plus the [`floor`](Self::floor) of each part, without building the parts; and their number.
    fn bound(&mut self, set: &[u32], guess: u32, left: u32) -> (Wide, usize) {
        let (weights, Memo { seen, scan, .. }) = (self.params.context.weights, &mut self.memo);
        *scan += 1;
        let (mut all, mut hit, mut heaviest, mut parts) = (0, 0, 0, 0);
        for &secret in set {
            let (label, weight) = (self.root.table.label(secret, guess), weights[secret as usize]);
            let is_first = std::mem::replace(&mut seen[usize::from(label)], *scan) != *scan;
            all += weight;
            hit += weight * u64::from(label == HIT);
            heaviest += weight * u64::from(is_first);
            parts += usize::from(is_first);
        }
        let (missed, lighter) = (Wide::from(all - hit), Wide::from(all - heaviest));
        let later = match left {
            1 => LOSS * missed,
            2 => missed + LOSS * lighter,
            _ => missed + lighter,
        };
        (Wide::from(all) + later, parts)
    }

    /// The guesses that split the set, by rising bound and again in their own order. One that does not
    /// split it splits no subset either, and makes no other guess legal, so it is dropped for good.
    pub fn rate(&mut self, set: &[u32], guesses: &[u32], left: u32) -> (Vec<(Wide, u32)>, Vec<u32>) {
        let rated = guesses.iter().map(|&guess| (self.bound(set, guess, left), guess));
        let mut order: Vec<_> =
            rated.filter(|&((_, parts), _)| parts > 1).map(|((bound, _), guess)| (bound, guess)).collect();
        let useful = order.iter().map(|&(_, guess)| guess).collect();
        order.sort_unstable();
        (order, useful)
    }

    pub fn plan(&self, line: &Line) -> Plan {
        let branch = |(secret, rest): &(u32, Arc<Line>)| (self.code(line.guess, *secret), self.plan(rest));
        let mut branches: Vec<_> = line.branches.iter().map(branch).collect();
        branches.sort_by_key(|&(code, _)| code);
        Plan { guess: line.guess, hits: line.hits, branches }
    }
}

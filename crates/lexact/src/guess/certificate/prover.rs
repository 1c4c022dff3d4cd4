//! A branch and bound search that knows only the checker's rules, and records the claims behind each bound.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use rayon::prelude::*;

use super::measure::{Cost, INFINITE, Measure, SMALL};
use super::node::{Key, Moves, Node};
use super::scan::{Open, Scan, Scanner};
use super::symmetry::{Product, Symmetries};
use crate::Error;
use crate::base::Clock;

const SHARDS: usize = 256;
/// The guesses of a position are shared out among the threads up to this many guesses into the game.
const SHARED_DEPTH: usize = 1;
/// What a claim takes besides its lists: itself, its entry in a growing table, and its line when the file is written.
const MEMORY_PER_CLAIM: usize = 400;

/// That no strategy costs less than `bound` after the guesses `path`, answered by `secret`.
pub(super) struct Claim {
    pub key: Key,
    pub bound: Cost,
    pub path: Box<[u32]>,
    pub secret: u32,
    pub symmetries: Box<[Product]>,
    /// The claims that the checker needs for this one.
    pub premises: Box<[Arc<Claim>]>,
}

/// What is known of a position.
#[derive(Clone)]
struct Known {
    claim: Option<Arc<Claim>>,
    /// What some strategy costs. It proves nothing, but no search need aim higher.
    upper: Cost,
}

/// A part of a guess, with more than two candidates.
struct Part<'a> {
    set: &'a [u32],
    key: Key,
    /// The bound that the checker finds with no claim.
    free: Cost,
    known: Known,
}

impl Part<'_> {
    fn lower(&self) -> Cost {
        self.known.claim.as_ref().map_or(self.free, |claim| claim.bound.max(self.free))
    }

    fn is_open(&self) -> bool {
        self.lower() < self.known.upper
    }
}

/// What the guesses of a position have shown so far.
struct Tally {
    /// The least bound of any guess.
    lower: Cost,
    premises: Vec<Arc<Claim>>,
}

/// A position whose guesses are being refuted.
struct Expansion<'a> {
    node: &'a Node,
    /// What each candidate of a part costs at least, the heaviest first.
    prices: Vec<Cost>,
    /// The most parts of any guess.
    most: usize,
}

pub(super) struct Prover<'a> {
    scanner: Scanner<'a>,
    moves: &'a Moves<'a>,
    symmetries: &'a Symmetries,
    known: Vec<Mutex<HashMap<Key, Known>>>,
    /// The memory budget that is left, in bytes.
    memory: AtomicU64,
    clock: &'a Clock,
    progress: &'a (dyn Fn(f64) + Sync),
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Prover<'a> {
    pub fn new(
        scanner: Scanner<'a>,
        moves: &'a Moves,
        symmetries: &'a Symmetries,
        memory: u64,
        clock: &'a Clock,
        progress: &'a (dyn Fn(f64) + Sync),
    ) -> Self {
        let known = (0..SHARDS).map(|_| Mutex::default()).collect();
        Self { scanner, moves, symmetries, known, memory: memory.into(), clock, progress }
    }

    /// The claim that the whole puzzle costs at least `bound`, if that is so. With `first`, it speaks for that opener.
    pub fn prove(&self, cap: Option<u32>, first: Option<u32>, bound: Cost) -> Result<Option<Claim>, Error> {
        let node = self.moves.start(cap);
        if cap == Some(0) {
            let cost = self.scanner.measure.penalty() * Cost::from(self.scanner.table.weight(&node.set));
            return Ok((cost >= bound).then(|| Claim::new(&node, 0, bound, Vec::new(), Vec::new())));
        }
        let mut scan = self.scanner.scan(&node, if first.is_some() { INFINITE } else { bound });
        if let Some(guess) = first {
            (scan.open, scan.others) = (vec![Open { bound: 0, crowding: 0, guess }], INFINITE);
        }
        let (tally, symmetries) = self.expand(&node, scan, bound.saturating_sub(1), bound, first.is_some())?;
        Ok((tally.lower >= bound).then(|| Claim::new(&node, 0, bound, symmetries, tally.premises)))
    }

    fn shard(&self, key: Key) -> MutexGuard<'_, HashMap<Key, Known>> {
        lock(&self.known[key as usize % SHARDS])
    }

    /// Adds to what is known of a position, and returns all of that.
    fn learn(&self, key: Key, claim: Option<Claim>, upper: Cost) -> Result<Known, Error> {
        let lists = claim.as_ref().map_or(0, |claim| size_of_val(&*claim.premises) + 80 * claim.symmetries.len());
        let take = |memory: u64| memory.checked_sub((MEMORY_PER_CLAIM + lists) as u64);
        if self.memory.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).is_err() {
            return Err(super::out_of_memory("the certificate's claims do not fit"));
        }
        let mut shard = self.shard(key);
        let known = shard.entry(key).or_insert(Known { claim: None, upper });
        known.upper = known.upper.min(upper);
        if let Some(claim) = claim.filter(|new| known.claim.as_ref().is_none_or(|old| old.bound < new.bound)) {
            known.claim = Some(Arc::new(claim));
        }
        Ok(known.clone())
    }

    /// Raises a part's bound to `limit`, or to its cost if that is less. A limit of 0 asks for what counting shows.
    /// Returns the gain.
    fn raise(&self, parent: &Node, guess: u32, part: &mut Part, limit: Cost) -> Result<Cost, Error> {
        if self.clock.is_up() {
            return Err(Error::limit("the certificate was stopped before it was whole"));
        }
        let (node, before) = (self.moves.after(parent, guess, part.set), part.lower());
        let limit = limit.min(part.known.upper);
        let (tally, symmetries) = self.expand(&node, self.scanner.scan(&node, limit), before, limit, false)?;
        let upper = if tally.lower < limit { tally.lower } else { part.known.upper };
        // A guess that costs just `before` ends the expansion, which then proves nothing.
        let is_whole = tally.lower >= limit || tally.lower > before;
        let claim = is_whole.then(|| Claim::new(&node, part.key, tally.lower, symmetries, tally.premises));
        part.known = self.learn(part.key, claim, upper)?;
        Ok(part.lower() - before)
    }

    /// Bounds each open guess by `limit`, or by the cost of the best guess if that is less. It stops at a guess that
    /// costs no more than `floor`.
    fn expand(
        &self,
        node: &Node,
        mut scan: Scan,
        floor: Cost,
        limit: Cost,
        is_forced: bool,
    ) -> Result<(Tally, Vec<Product>), Error> {
        let tally = Tally { lower: scan.others, premises: Vec::new() };
        if scan.open.is_empty() {
            return Ok((tally, Vec::new()));
        }
        let symmetries = self.symmetries.thin(self.scanner.table, &node.set, &mut scan.open);
        scan.open.sort_unstable();
        let expansion = Expansion { node, prices: self.scanner.prices(node, &scan.reach), most: scan.reach[1] };
        let (tally, done) = (Mutex::new(tally), AtomicUsize::new(0));
        let visit = |open: &Open| {
            let limit = lock(&tally).lower.min(limit);
            if open.bound < limit && floor < limit {
                let (cost, premises) = self.bound_guess(&expansion, open.guess, limit, is_forced)?;
                let mut tally = lock(&tally);
                tally.lower = tally.lower.min(cost.max(open.bound));
                tally.premises.extend(premises);
            } else if floor < limit {
                let mut tally = lock(&tally);
                tally.lower = tally.lower.min(open.bound);
            }
            if node.path.is_empty() {
                (self.progress)((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / scan.open.len() as f64);
            }
            Ok(())
        };
        if node.path.len() <= SHARED_DEPTH && rayon::current_num_threads() > 1 {
            // The first guess is the likeliest to lower the limit.
            visit(&scan.open[0])?;
            scan.open[1..].iter().par_bridge().try_for_each(visit)?;
        } else {
            scan.open.iter().try_for_each(visit)?;
        }
        Ok((tally.into_inner().unwrap_or_else(PoisonError::into_inner), symmetries))
    }

    /// A guess's cost, or a lower bound of at least `limit`, with the claims that it rests on.
    fn bound_guess(
        &self,
        expansion: &Expansion,
        guess: u32,
        limit: Cost,
        is_forced: bool,
    ) -> Result<(Cost, Vec<Arc<Claim>>), Error> {
        let (Scanner { table, measure, .. }, node) = (&self.scanner, expansion.node);
        let (sorted, ends) = self.split(node, guess);
        let (mut cost, mut parts) = (measure.step() * Cost::from(table.weight(&node.set)), Vec::new());
        let mut start = 0;
        for end in ends {
            let set = &sorted[std::mem::replace(&mut start, end)..end];
            if set.is_empty() || set == [guess] {
                continue;
            }
            if set.len() == node.set.len() && !is_forced {
                return Ok((INFINITE, Vec::new()));
            }
            let prices = set.iter().zip(&expansion.prices);
            let free: Cost = prices.map(|(&secret, price)| price * Cost::from(table.weights[secret as usize])).sum();
            cost += free;
            // Counting is exact for two candidates, and for any number with one guess left or none.
            if set.len() > 2 && node.left.is_none_or(|left| left > 2) {
                parts.push(Part { set, key: 0, free, known: Known { claim: None, upper: INFINITE } });
            }
        }
        if cost < limit {
            parts.sort_unstable_by_key(|part| std::cmp::Reverse(part.set.len()));
            cost += self.raise_parts(expansion, guess, &mut parts, limit - cost)?;
        }

        let mut premises = Vec::new();
        for part in parts.into_iter().rev() {
            let gain = part.lower() - part.free;
            // No claim depends on the root's, so proving more than is needed there only lengthens the file.
            if node.path.is_empty() && cost - gain >= limit {
                cost -= gain;
            } else if gain > 0 {
                premises.extend(part.known.claim);
            }
        }
        Ok((cost, premises))
    }

    /// The candidates in the order of their labels, and where each label's end.
    fn split(&self, node: &Node, guess: u32) -> (Vec<u32>, Vec<usize>) {
        let label = self.scanner.table.column(guess);
        let (mut sorted, mut places) = (vec![0; node.set.len()], vec![0; self.scanner.table.labels_of(guess)]);
        node.set.iter().for_each(|&secret| places[label(secret)] += 1);
        let mut start = 0;
        places.iter_mut().for_each(|place| start += std::mem::replace(place, start));
        for &secret in &node.set {
            let place = &mut places[label(secret)];
            sorted[*place] = secret;
            *place += 1;
        }
        (sorted, places)
    }

    /// Raises the bounds of `parts`, which come largest first, by `wanted` in all, or else to their costs. Each way
    /// to do so is used on all parts before a dearer one is used on any. Returns the gain.
    fn raise_parts(&self, expansion: &Expansion, guess: u32, parts: &mut [Part], wanted: Cost) -> Result<Cost, Error> {
        let (Scanner { table, measure, .. }, node) = (&self.scanner, expansion.node);
        let (left, mut gain) = (node.left.map(|left| left - 1), 0);
        for part in parts.iter_mut() {
            let counted = part.free;
            if *measure == Measure::Lost && left.is_some_and(|left| part.set.len() <= left as usize) {
                part.known.upper = 0;
            } else if part.set.len() <= SMALL {
                let (lower, upper) = measure.try_candidates(table, part.set, left, expansion.most);
                (part.free, part.known.upper) = (part.free.max(lower), upper);
            }
            if part.is_open() {
                part.key = self.moves.key(node, guess, part.set);
                if let Some(known) = self.shard(part.key).get(&part.key) {
                    part.known = Known { claim: known.claim.clone(), upper: known.upper.min(part.known.upper) };
                }
            }
            gain += part.lower() - counted;
            if gain >= wanted {
                return Ok(gain);
            }
        }
        for part in parts.iter_mut().filter(|part| part.is_open() && part.known.claim.is_none()) {
            gain += self.raise(node, guess, part, 0)?;
            if gain >= wanted {
                return Ok(gain);
            }
        }

        // A small rise is far cheaper to prove than a large one, so large parts first get a share each.
        if *measure == Measure::Total {
            let open = || parts.iter().filter(|part| part.is_open()).map(|part| part.set.len());
            let (largest, mut sharing) = (open().max().unwrap_or(0), open().sum::<usize>());
            for part in parts.iter_mut().rev().filter(|part| part.is_open()) {
                let (size, short) = (part.set.len(), wanted - gain);
                let is_shared = 2 * size > largest && short < measure.penalty() / 2;
                let share = if is_shared { (short * size as Cost).div_ceil(sharing as Cost) } else { short };
                sharing -= size;
                gain += self.raise(node, guess, part, part.lower() + share)?;
                if gain >= wanted {
                    return Ok(gain);
                }
            }
        }
        for part in parts.iter_mut().filter(|part| part.is_open()) {
            gain += self.raise(node, guess, part, part.lower() + wanted - gain)?;
            if gain >= wanted {
                break;
            }
        }
        Ok(gain)
    }
}

impl Claim {
    fn new(node: &Node, key: Key, bound: Cost, symmetries: Vec<Product>, mut premises: Vec<Arc<Self>>) -> Self {
        premises.sort_unstable_by_key(Arc::as_ptr);
        premises.dedup_by_key(|claim| Arc::as_ptr(claim));
        let (path, symmetries, premises) = (node.path[..].into(), symmetries.into(), premises.into());
        Self { key, bound, path, secret: node.set[0], symmetries, premises }
    }
}

//! Bounds every guess of a position by the checker's counting rule.

use super::measure::{Cost, INFINITE, Measure};
use super::node::Node;
use super::table::Table;
use crate::base::Level;
use crate::guess::scoring::kernel::count::{self, FEW_CODES};
use crate::guess::scoring::kernel::repeats::{self, ESCAPE, Live, PAIRWISE_ROWS, Rows};
use crate::guess::scoring::kernel::{Kernel, Lanes, Line, TILE, all_ones};

/// A guess that counting does not refute. They sort from the most promising.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Open {
    pub bound: Cost,
    /// The sizes of its parts, squared and summed, if they are known.
    pub crowding: u64,
    pub guess: u32,
}

pub(super) struct Scan {
    /// The guesses whose bound is below the limit, in rising order of their numbers.
    pub open: Vec<Open>,
    /// The least bound of the others.
    pub others: Cost,
    /// The most candidates that one guess can find, that two can, and so on. It is whole if any guess is open.
    pub reach: Vec<usize>,
}

pub(super) struct Scanner<'a> {
    pub table: &'a Table<'a>,
    pub measure: Measure,
    pub level: Level,
}

impl Scanner<'_> {
    /// Sorts the guesses of a position, which has a guess left, by whether they may cost less than `limit`.
    pub fn scan(&self, node: &Node, limit: Cost) -> Scan {
        if self.table.labels <= FEW_CODES && !self.table.is_weighted() {
            BySizes { scanner: self, node, limit }.run_at(self.level)
        } else {
            self.by_parts(node, limit)
        }
    }

    /// What each candidate of a part costs at least, the heaviest first.
    pub fn prices(&self, node: &Node, reach: &[usize]) -> Vec<Cost> {
        let guesses = |rank: usize| 1 + reach.partition_point(|&found| found <= rank);
        (0..node.set.len()).map(|rank| self.measure.price(guesses(rank), node.left.map(|left| left - 1))).collect()
    }

    /// Where guesses make many parts, their number says nearly as much as their sizes, and is far quicker to find.
    fn by_parts(&self, node: &Node, limit: Cost) -> Scan {
        let (table, set) = (self.table, &node.set[..]);
        let parts = self.count_parts(node);
        let most = usize::from(parts.iter().copied().max().unwrap_or(0));
        let bound = |parts: usize, hit: u64| self.measure.by_parts(table, set, node.left, parts, hit);
        let hitting = set.iter().map(|&guess| bound(parts[guess as usize].into(), table.weights[guess as usize]));
        let hitting: Vec<Cost> = hitting.collect();
        let least = hitting.iter().copied().fold(bound(most, 0), Cost::min);
        let mut scan = Scan { open: Vec::new(), others: least, reach: vec![1, most] };
        // With weights, it matters a great deal which candidates share a part.
        let looks_closer = table.is_weighted() && self.measure == Measure::Total;
        if least >= limit && !(looks_closer && limit == 0) {
            return scan;
        }

        let mut sizes = Vec::new();
        self.extend_reach(node, &parts, &mut scan.reach, &mut sizes);
        let (missing, prices) =
            ((0..=most).map(|parts| bound(parts, 0)).collect::<Vec<_>>(), self.prices(node, &scan.reach));
        let mut candidates = set.iter().zip(hitting).peekable();
        scan.others = INFINITE;
        for guess in all_ones(&node.legal) {
            let hit = candidates.next_if(|&(&candidate, _)| candidate == guess);
            let bound = hit.map_or(missing[usize::from(parts[guess as usize])], |(_, bound)| bound);
            let mut open = Open { bound, crowding: 0, guess };
            if bound < limit.max(scan.others) && (looks_closer || table.labels <= FEW_CODES) {
                open = self.count(node, guess, &prices, &mut sizes);
            }
            if open.bound < limit {
                scan.open.push(open);
            } else {
                scan.others = scan.others.min(open.bound);
            }
        }
        scan
    }

    /// The number of parts of each legal guess, and 0 for the others.
    fn count_parts(&self, node: &Node) -> Vec<u16> {
        if self.table.labels < ESCAPE.into() {
            return CountParts { table: self.table, node }.run_at(self.level);
        }
        let (mut parts, mut seen) = (vec![0; self.table.ids.len()], vec![u32::MAX; self.table.labels]);
        for guess in all_ones(&node.legal) {
            let label = self.table.column(guess);
            let is_new = |&&secret: &&u32| std::mem::replace(&mut seen[label(secret)], guess) != guess;
            parts[guess as usize] = node.set.iter().filter(is_new).count() as u16;
        }
        parts
    }

    fn extend_reach(&self, node: &Node, parts: &[u16], reach: &mut Vec<usize>, sizes: &mut Vec<usize>) {
        let all = node.set.len();
        while node.left.is_none_or(|left| reach.len() + 1 < left as usize) && reach[reach.len() - 1] < all {
            let (last, mut best) = (reach[reach.len() - 1], 0);
            for guess in all_ones(&node.legal) {
                if best < usize::from(parts[guess as usize]) * last {
                    self.rank(node, guess, sizes, |_, _| ());
                    best = best.max(sizes.iter().map(|&size| size.min(last)).sum());
                }
                if best == all {
                    break;
                }
            }
            reach.push(best);
        }
    }

    fn count(&self, node: &Node, guess: u32, prices: &[Cost], sizes: &mut Vec<usize>) -> Open {
        let (mut bound, mut crowding) = (self.measure.step() * Cost::from(self.table.weight(&node.set)), 0);
        self.rank(node, guess, sizes, |secret, rank| {
            if secret != guess {
                bound += prices[rank] * Cost::from(self.table.weights[secret as usize]);
                crowding += 2 * rank as u64 + 1;
            }
        });
        Open { bound, crowding, guess }
    }

    /// Visits each candidate with the number of heavier ones in its part. Leaves each label's count in `sizes`.
    #[inline]
    fn rank(&self, node: &Node, guess: u32, sizes: &mut Vec<usize>, mut visit: impl FnMut(u32, usize)) {
        let label = self.table.column(guess);
        sizes.clear();
        sizes.resize(self.table.labels_of(guess), 0);
        for &secret in &node.set {
            let size = &mut sizes[label(secret)];
            visit(secret, *size);
            *size += 1;
        }
    }
}

/// All ones in the lanes whose bit is set.
#[inline(always)]
fn lanes<V: Lanes>(bits: u64) -> Line {
    let mut line = Line::ZERO;
    for part in 0..V::PARTS {
        V::splat(u8::MAX).keep(V::mask(bits, part)).store(&mut line, part);
    }
    line
}

struct CountParts<'a> {
    table: &'a Table<'a>,
    node: &'a Node,
}

impl Kernel for CountParts<'_> {
    type Output = Vec<u16>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Vec<u16> {
        let (tiles, mut scratch) = (&self.table.tiles, [Line::ZERO; PAIRWISE_ROWS]);
        let mut parts = vec![[0; TILE]; tiles.len()];
        for (at, (tile, &legal)) in tiles.iter().zip(self.node.legal.iter()).enumerate() {
            let (next, set) = (&tiles.get(at + 1).unwrap_or(tile).low, &self.node.set[..]);
            if legal == 0 {
                continue;
            }
            // For a small set, comparing every pair of rows beats marking the labels.
            let mut counts = [0; TILE];
            if set.len() <= PAIRWISE_ROWS.min(8 + tile.labels / 5) {
                let rows = Rows { cells: &tile.low, next, rows: set, amounts: &[1; PAIRWISE_ROWS] };
                repeats::pairwise::<V, false>(rows, Live { lanes: legal, most: u16::MAX }, &mut scratch, &mut counts);
                for count in &mut counts {
                    *count = set.len() as u16 - *count;
                }
            } else {
                let distinct = count::distinct::<V>(&tile.low, next, set, tile.labels);
                for (count, &distinct) in counts.iter_mut().zip(&distinct.0) {
                    *count = distinct.into();
                }
            }
            let legal = lanes::<V>(legal);
            for lane in 0..TILE {
                parts[at][lane] = counts[lane] & u16::from(legal.0[lane]);
            }
        }
        parts.into_flattened()
    }
}

/// The counting rule for few labels and equal weights, on all guesses at once. After `d` guesses, the first of which is
/// a given one, a part has no more found than the reach of `d - 1`.
struct BySizes<'a> {
    scanner: &'a Scanner<'a>,
    node: &'a Node,
    limit: Cost,
}

/// What the guesses of a tile leave unfound.
struct Unfound {
    tile: usize,
    legal: Line,
    /// After the guesses so far.
    now: [u16; TILE],
    /// Summed over the earlier guesses.
    before: [u32; TILE],
}

impl Kernel for BySizes<'_> {
    type Output = Scan;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Scan {
        let Self { scanner: &Scanner { table, measure, .. }, node, limit } = self;
        let (all, labels) = (node.set.len() as u16, table.labels);
        let (mut tiles, mut lines) = (Vec::with_capacity(table.tiles.len()), [Line::ZERO; FEW_CODES]);
        let mut sizes: Vec<[u16; TILE]> = Vec::with_capacity(table.tiles.len() * labels);
        let mut candidates = node.set.iter().peekable();
        for (tile, &legal) in node.legal.iter().enumerate().filter(|(_, legal)| **legal != 0) {
            let start = sizes.len();
            sizes.resize(start + labels, [0; TILE]);
            for rows in node.set.chunks(255) {
                count::sizes::<V>(&table.tiles[tile].low, rows, &mut lines[..labels.next_multiple_of(16)]);
                for (sizes, line) in sizes[start..].iter_mut().zip(&lines) {
                    for (size, &more) in sizes.iter_mut().zip(&line.0) {
                        *size += u16::from(more);
                    }
                }
            }
            let mut now = [all; TILE];
            while let Some(&hit) = candidates.next_if(|&&candidate| candidate as usize / TILE == tile) {
                now[hit as usize % TILE] -= 1;
            }
            tiles.push(Unfound { tile, legal: lanes::<V>(legal), now, before: [all.into(); TILE] });
        }

        let mut reach = vec![1];
        let mut is_capped = node.left == Some(1);
        while !is_capped {
            let (last, mut fewest) = (reach[reach.len() - 1] as u16, u16::MAX);
            for (tile, sizes) in tiles.iter_mut().zip(sizes.chunks(labels)) {
                let mut now = [0; TILE];
                for sizes in sizes {
                    for lane in 0..TILE {
                        now[lane] += sizes[lane].saturating_sub(last);
                    }
                }
                for (lane, &now) in now.iter().enumerate() {
                    tile.before[lane] += u32::from(tile.now[lane]);
                    fewest = fewest.min(if tile.legal.0[lane] == 0 { u16::MAX } else { now });
                }
                tile.now = now;
            }
            reach.push(usize::from(all - fewest));
            is_capped = node.left == Some(reach.len() as u32);
            if last == all {
                break;
            }
        }

        // If the cap did not end the loop, nothing is left unfound now.
        let weight = Cost::from(table.weights[0]);
        let (step, shift) = (measure.step() as u64, if measure == Measure::Total { 40 } else { 0 });
        let widen = |short: u64| {
            let lost = short >> shift;
            (Cost::from(lost) * measure.penalty() + Cost::from(short - (lost << shift))) * weight
        };
        let unit = limit.div_ceil(weight.max(1));
        let short_limit = match measure {
            Measure::Total => ((unit >> 64).min(1 << 20) << 40) as u64 + (unit as u64).min(1 << 39),
            Measure::Lost => unit.min(1 << 20) as u64,
        };
        let (mut open, mut others) = (Vec::new(), u64::MAX);
        for (tile, sizes) in tiles.iter().zip(sizes.chunks(labels)) {
            let (mut bounds, mut least) = ([0; TILE], u64::MAX);
            for (lane, own) in bounds.iter_mut().enumerate() {
                let bound = (u64::from(tile.now[lane]) << shift) + u64::from(tile.before[lane]) * step;
                *own = if tile.legal.0[lane] == 0 { u64::MAX } else { bound };
                least = least.min(*own);
            }
            if least >= short_limit {
                others = others.min(least);
                continue;
            }
            for (lane, &bound) in bounds.iter().enumerate() {
                if bound < short_limit {
                    let crowding = sizes.iter().map(|sizes| u64::from(sizes[lane]).pow(2)).sum();
                    open.push(Open { bound: widen(bound), crowding, guess: (tile.tile * TILE + lane) as u32 });
                } else {
                    others = others.min(bound);
                }
            }
        }
        reach.resize(reach.len().max(2), usize::from(all));
        Scan { open, others: if others == u64::MAX { INFINITE } else { widen(others) }, reach }
    }
}

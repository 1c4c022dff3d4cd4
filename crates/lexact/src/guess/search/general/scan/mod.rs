//! Bounds every legal guess on one set, 64 at a time.
//!
//! After a guess, the next one can hit only one candidate of each part, at best the heaviest. The
//! others are the guess's *repeats*. A guess's *excess* is the weight of its repeats, plus what its own
//! hit weighs less than the heaviest candidate. [`Excess`](super::excess::Excess) turns that into a bound.

mod tile;

use super::node::Node;
use super::scale::Scale;
use super::split::Splitter;
use crate::guess::scoring::Scorer;
use crate::guess::scoring::kernel::count::{self, FEW_CODES};
use crate::guess::scoring::kernel::repeats::{self, Live, PAIRWISE_ROWS, Sums};
use crate::guess::scoring::kernel::{Kernel, Lanes, Line, TILE, at_least, ones};
use crate::guess::search::bounds::BranchingFactor;
use crate::guess::search::runtime::{Cancelled, SearchContext, WorkCounter};
use tile::{Ranks, distinct, pairwise_rows};

/// The repeats of a larger set might not fit a sum.
pub(super) const MOST_ROWS: usize = 60_000;
/// A ceiling that no excess reaches.
pub(super) const NO_CEILING: u64 = u64::MAX / 2;

/// What a scan is asked.
#[derive(Clone, Copy)]
pub(super) struct Request {
    /// The guesses whose excess is below this are listed.
    pub wanted: u64,
    /// Whether a guess must be listed even if an earlier one is known to be as good.
    pub ties: bool,
    /// The scan may end at the first guess of this excess or less.
    pub enough: Option<u64>,
    /// If no guess has less excess than this, that is all that the scan need show.
    pub ceiling: u64,
    /// Whether the guesses are wanted only from [`Scanner::take_columns`], without their bounds. That is quicker where
    /// they are many.
    pub as_marks: bool,
    /// Whether the guesses' order must not depend on `wanted`. Otherwise weights are rounded more finely.
    pub fixed_order: bool,
}

/// A guess, with lower bounds on its excess and on its repeats.
#[derive(Clone, Copy)]
pub(super) struct Rated {
    pub column: u32,
    pub excess: u64,
    pub repeats: u64,
    /// The excess from the rounded weights, which ranks all guesses alike.
    pub order: u64,
}

pub(super) struct Tally {
    /// The first guess of the least excess, unless that reaches the request's ceiling.
    pub best: Rated,
    /// Whether no guess costs less than some guess whose bound is its cost.
    pub attained: bool,
    /// Every guess that is not listed has at least this excess, or is no better than a listed one.
    pub unlisted: u64,
    /// Absent with weights, and if the scan ended early.
    pub branching: Option<BranchingFactor>,
}

/// One thread's room for scans, and the guesses that the last one listed.
pub(super) struct Scanner {
    pub listed: Vec<Rated>,
    /// A bit for each column that was listed without its bounds.
    marked: Vec<u64>,
    scale: Scale,
    hits: Vec<u64>,
    all_rows: Vec<u32>,
    earlier: Box<[Line; PAIRWISE_ROWS]>,
}

impl Scanner {
    pub fn new() -> Self {
        let earlier = Box::new([Line::ZERO; PAIRWISE_ROWS]);
        let (listed, marked) = (Vec::new(), Vec::new());
        Self { listed, marked, scale: Scale::default(), hits: Vec::new(), all_rows: Vec::new(), earlier }
    }

    /// The guesses that the last scan listed, as a bit for each column of `tiles` tiles.
    pub fn take_columns(&mut self, tiles: usize) -> Vec<u64> {
        let mut columns = std::mem::take(&mut self.marked);
        columns.resize(tiles, 0);
        for Rated { column, .. } in self.listed.drain(..) {
            columns[column as usize / TILE] |= 1 << (column as usize % TILE);
        }
        columns
    }

    /// The repeats that the last scan gives a guess that leaves all candidates in one part.
    pub fn repeats_of_one_part(&self) -> u64 {
        self.scale.weight(self.scale.amounts[1..].iter().fold(0, |sum, &amount| sum.saturating_add(amount)))
    }

    /// Scans an opened node of 2 to [`MOST_ROWS`] candidates with two guesses left or more.
    pub fn scan(
        &mut self,
        context: &SearchContext,
        counter: &mut WorkCounter,
        splitter: &mut Splitter,
        node: &Node,
        request: Request,
    ) -> Result<Tally, Cancelled> {
        let Node { table, set, .. } = *node;
        counter.node(8)?;
        self.listed.clear();
        self.marked.clear();
        self.marked.resize(if request.as_marks { node.legal.len() } else { 0 }, 0);
        self.hits.clear();
        for column in set.iter().map(|&row| table.own_column[row as usize] as usize) {
            if column / TILE >= self.hits.len() {
                self.hits.resize(column / TILE + 1, 0);
            }
            self.hits[column / TILE] |= 1 << (column % TILE);
        }
        if table.lines().is_none() {
            splitter.scratch.load(context.problem, node.secrets());
            self.all_rows.extend(self.all_rows.len() as u32..set.len() as u32);
        }
        let first = table.own_column[set[0] as usize];
        let mut range = 0;
        if table.is_weighted() {
            // A guess with eight times the excess of the heaviest candidate is hardly ever the best.
            let usual = weigh(context, splitter, node, first).0;
            let wanted = if request.fixed_order { u64::MAX } else { request.wanted };
            range = wanted.clamp(usual, 8 * usual).min(node.weight());
        }
        self.scale.fit(table, set, range.max(table.weight(set[set.len() - 1]) << 10));

        let best = Rated { column: first, excess: request.ceiling, repeats: 0, order: 0 };
        let (least_repeats, attained, secrets) = ([u64::MAX; 2], u64::MAX / 2, None);
        let scan = Scan {
            context,
            counter,
            splitter,
            scanner: self,
            node,
            request,
            best,
            least_repeats,
            attained,
            secrets,
            patience: 0,
            ranks: Ranks::new(),
        };
        if table.is_weighted() {
            Typed::<true>(scan).run_at(context.switches.level)
        } else {
            Typed::<false>(scan).run_at(context.switches.level)
        }
    }
}

/// The exact weight of a guess's repeats, and whether no part has more than two candidates.
fn weigh(context: &SearchContext, splitter: &mut Splitter, node: &Node, column: u32) -> (u64, bool) {
    let (mut repeats, mut highest) = (0, 0);
    node.table.read(context.problem, column, node.set, &mut splitter.scratch);
    splitter.count(context.problem, |index, rank| {
        repeats += u64::from(rank > 0) * node.table.weight(node.set[index]);
        highest = highest.max(rank);
    });
    (repeats, highest < 2)
}

struct Scan<'a, 'm> {
    context: &'a SearchContext<'a>,
    counter: &'a mut WorkCounter<'m>,
    splitter: &'a mut Splitter,
    scanner: &'a mut Scanner,
    node: &'a Node<'a>,
    request: Request,
    best: Rated,
    /// The least repeats seen, of a guess that cannot hit and of one that can.
    least_repeats: [u64; 2],
    /// The least excess of a guess whose bound is its cost.
    attained: u64,
    /// The candidates, laid out when the first guess must be scored alone.
    secrets: Option<Scorer>,
    /// Positive while the first rows alone tend to rule a tile out.
    patience: i32,
    ranks: Ranks,
}

/// The lanes whose sums are below `limit`.
#[inline(always)]
fn below<V: Lanes>(sums: &Sums, limit: u64) -> u64 {
    if limit == 0 { 0 } else { repeats::at_most::<V>(sums, (limit - 1).min(u16::MAX.into()) as u16) }
}

/// A scan with weights or without.
struct Typed<'a, 'm, const WEIGHTED: bool>(Scan<'a, 'm>);

impl<const WEIGHTED: bool> Kernel for Typed<'_, '_, WEIGHTED> {
    type Output = Result<Tally, Cancelled>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let (mut scan, mut sums) = (self.0, [0; TILE]);
        let (problem, Node { table, set, legal, left, .. }) = (scan.context.problem, *scan.node);
        // With two guesses left a repeat is a loss, and beside that a hit counts for nothing.
        let heaviest = if left == 2 { 0 } else { table.weight(set[0]) };
        // With few codes the branching factor bounds much, so it is worth having exactly.
        let margin = if !WEIGHTED && problem.codes() as usize <= FEW_CODES { 2 } else { 0 };
        let (mut bar, mut most_for_a_miss) = scan.bars(heaviest, margin);
        let (codes, height, tiles) = (problem.codes() as usize, table.secrets.len(), legal.len());
        let few_codes = table.lines().filter(|_| margin > 0 && set.len() > pairwise_rows::<WEIGHTED>(codes));
        let (mut is_whole, unlisted) = (true, scan.request.wanted);

        let (mut next, mut was_dull) = (0, false);
        while next < tiles {
            // With few codes a tile is so quick to count that a run of dull ones is worth a loop of its own.
            if let (true, Some(lines), Some(most)) = (was_dull, few_codes, most_for_a_miss) {
                let most = [u64::from(most), bar.saturating_sub(1)];
                let found = V::enter(
                    #[inline(always)]
                    || scan.pass_over::<V>(lines, next, most),
                );
                scan.counter.spend((found - next) * set.len())?;
                next = found;
            }
            let (tile, legal) = (next, legal[next]);
            next += 1;
            let hits = scan.scanner.hits.get(tile).copied().unwrap_or(0);
            let handicap = |lane: usize| {
                heaviest.saturating_sub(if WEIGHTED {
                    problem.weight(table.guesses.ids[tile * TILE + lane])
                } else {
                    1
                })
            };
            // Heavier secrets have earlier columns, so the first hit of a tile has the least handicap.
            let most_for_a_hit =
                ones(hits).next().and_then(|lane| scan.scanner.scale.most_below(bar.saturating_sub(handicap(lane))));
            let lanes = if most_for_a_miss.is_some() { legal } else { hits };
            let Some(most) = most_for_a_hit.max(most_for_a_miss).filter(|_| lanes != 0) else {
                if most_for_a_miss.is_none() && tile >= scan.scanner.hits.len() {
                    break;
                }
                continue;
            };
            scan.counter.spend(set.len())?;
            let lanes = if let Some(lines) = few_codes {
                let cells = |tile: usize| &lines[tile.min(tiles - 1) * height..][..height];
                let counts = distinct::<V>(cells(tile), cells(tile + 1), set, codes);
                repeats::from_counts::<V>(&counts, set.len() as u16, Live { lanes, most }, &mut sums)
            } else {
                scan.add_up::<V, WEIGHTED>(tile, Live { lanes, most }, &mut sums)
            };
            was_dull = lanes == 0;
            if was_dull {
                continue;
            }
            let misses = most_for_a_miss.map_or(0, |most| repeats::at_most::<V>(&sums, most)) & !hits;
            let mut lanes = lanes & (hits | misses);
            if !WEIGHTED && (margin > 0 || scan.request.as_marks) {
                lanes = scan.skim::<V>(tile, (lanes, hits), heaviest, &sums);
                if lanes == 0 {
                    continue;
                }
            }
            for lane in ones(lanes) {
                let (column, hits) = ((tile * TILE + lane) as u32, hits >> lane & 1 == 1);
                scan.rate::<WEIGHTED>(column, sums[lane], if hits { handicap(lane) } else { heaviest }, hits);
            }
            (bar, most_for_a_miss) = scan.bars(heaviest, margin);
            if scan.request.enough.is_some_and(|enough| scan.best.excess <= enough) {
                is_whole = false;
                break;
            }
        }

        scan.scanner.listed.retain(|rated| rated.excess < scan.request.wanted);
        // The guesses that were passed over have at least the excess of the best.
        let (size, passed) = (set.len() as u64, scan.best.excess + margin);
        let of_a_miss = scan.least_repeats[0].min(passed.saturating_sub(heaviest));
        let of_a_hit = scan.least_repeats[1].min(passed);
        let parts = |repeats: u64| size.saturating_sub(repeats) as u32;
        let branching =
            BranchingFactor { parts: parts(of_a_miss.min(of_a_hit)), misses: parts(of_a_miss.min(of_a_hit + 1)) };
        Ok(Tally {
            best: scan.best,
            attained: !is_whole || (scan.attained <= scan.best.excess && left > 2),
            unlisted,
            branching: (is_whole && !WEIGHTED && scan.attained > heaviest).then_some(branching),
        })
    }
}

impl Scan<'_, '_> {
    /// The excess from which a guess that can hit is of no interest, and the largest sum of interest for any other.
    #[inline(always)]
    fn bars(&self, heaviest: u64, margin: u64) -> (u64, Option<u16>) {
        // Within the margin, a guess matters only if it has fewer repeats than all earlier ones of its kind.
        let [of_a_miss, of_a_hit] = self.least_repeats;
        let [for_a_miss, for_a_hit] = [of_a_miss.saturating_add(heaviest), of_a_hit].map(|record| {
            let bar = self.request.wanted.max(record.clamp(self.best.excess, self.best.excess + margin));
            if self.context.switches.early_exit { bar } else { u64::MAX }
        });
        // A guess that cannot hit is no better than an earlier one whose cost is known to be as low as its bound.
        let is_beaten = !self.request.ties && self.attained <= heaviest;
        (for_a_hit, self.scanner.scale.most_below(for_a_miss.saturating_sub(heaviest)).filter(|_| !is_beaten))
    }

    /// Without weights, the first tile from `from` on, or else the last, in which a guess has few enough repeats.
    /// `most` has that number for a guess that cannot hit, and for one that can.
    #[inline(always)]
    fn pass_over<V: Lanes>(&self, lines: &[Line], from: usize, most: [u64; 2]) -> usize {
        let (Node { table, set, legal, .. }, codes) = (*self.node, self.context.problem.codes() as usize);
        let fewest = |most: u64| (set.len() as u64).saturating_sub(most).min(255) as u8;
        let (for_a_miss, for_a_hit, height) = (fewest(most[0]), fewest(most[1]), table.secrets.len());
        let cells = |tile: usize| &lines[tile * height..][..height];
        for tile in (from..legal.len() - 1).filter(|&tile| legal[tile] != 0) {
            let counts = count::distinct::<V>(cells(tile), cells(tile + 1), set, codes);
            let hits = self.scanner.hits.get(tile).copied().unwrap_or(0);
            if legal[tile] & at_least::<V>(&counts, for_a_miss) | hits & at_least::<V>(&counts, for_a_hit) != 0 {
                return tile;
            }
        }
        legal.len() - 1
    }

    /// Without weights, deals with most of a tile's `lanes` at once, and gives those that must still be rated one by one.
    /// A guess can be the best only if it has fewer repeats than all earlier ones of its kind.
    #[inline(always)]
    fn skim<V: Lanes>(&mut self, tile: usize, (lanes, hits): (u64, u64), handicap: u64, sums: &Sums) -> u64 {
        let [of_a_miss, of_a_hit] = self.least_repeats;
        let wanted = self.request.wanted;
        let better = below::<V>(sums, of_a_hit) & hits | below::<V>(sums, of_a_miss) & !hits;
        let listed = below::<V>(sums, wanted) & hits | below::<V>(sums, wanted.saturating_sub(handicap)) & !hits;
        if !self.request.as_marks {
            return lanes & (better | listed);
        }
        self.scanner.marked[tile] = lanes & listed;
        lanes & better
    }

    /// Takes note of a guess whose repeats add up to `sum`. `handicap` is the rest of its excess.
    #[inline(always)]
    fn rate<const WEIGHTED: bool>(&mut self, column: u32, sum: u16, handicap: u64, hits: bool) {
        let (mut repeats, mut only_pairs) = (self.scanner.scale.weight(sum), sum <= 1);
        let order = handicap + repeats;
        if WEIGHTED && hits && sum > 0 && order < self.best.excess.max(self.request.wanted) {
            (repeats, only_pairs) = weigh(self.context, self.splitter, self.node, column);
        } else if WEIGHTED {
            only_pairs = sum == 0;
        }
        let rated = Rated { column, excess: handicap + repeats, repeats, order };
        if rated.excess < self.best.excess {
            self.best = rated;
        }
        let least = &mut self.least_repeats[usize::from(hits)];
        *least = repeats.min(*least);
        if rated.excess < self.request.wanted {
            self.scanner.listed.push(rated);
        }
        // A part of one or two candidates costs just what the bound counts for it.
        if rated.excess < self.attained && (repeats == 0 || (only_pairs && self.node.left > 2)) {
            self.attained = rated.excess;
            if !self.request.ties {
                self.request.wanted = self.request.wanted.min(rated.excess + 1);
            }
        }
    }
}

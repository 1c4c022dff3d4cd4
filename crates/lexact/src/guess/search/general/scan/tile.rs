//! Adds up the repeats of one tile's guesses, by the kernel that suits the table and the size of the set.

use super::{NO_CEILING, Scan, Scanner};
use crate::guess::scoring::kernel::count::{self, FEW_CODES};
use crate::guess::scoring::kernel::repeats::{self, Live, MOST_SPANS, PAIRWISE_ROWS, Rows, SPANS_IN_A_BYTE, Sums};
use crate::guess::scoring::kernel::{Lanes, Line, TILE, ones};
use crate::guess::search::general::columns::lay_out;
use crate::guess::search::general::node::Node;
use crate::guess::search::general::table::BYTE_ROWS;

/// Of a table with escapes, large weighted sets are counted by this many of the commonest codes.
const RANKS_COUNTED: usize = 160;
/// With fewer guesses of a tile to be scored, they are scored one by one.
const WORTH_A_TILE: u32 = 24;

/// Counts the repeats of a table with escapes, from the commonest codes down, until they rule a tile out.
pub(super) struct Ranks {
    /// How many spans of codes the first pass over a tile takes. Later tiles have weaker guesses, which need fewer.
    spans: usize,
    /// How many tiles in a row the first pass has ruled out.
    successes: u32,
}

impl Ranks {
    pub fn new() -> Self {
        Self { spans: MOST_SPANS, successes: 0 }
    }

    #[inline(always)]
    fn count<V: Lanes>(&mut self, rows: Rows, mut live: Live, sums: &mut Sums) -> u64 {
        let mut spans = 0..self.spans;
        *sums = [0; TILE];
        loop {
            live.lanes = repeats::among::<V>(rows, live, spans.clone(), sums);
            // Scoring one guess takes about as long as a pass.
            if live.lanes.count_ones() <= 1 || spans.end == SPANS_IN_A_BYTE {
                break;
            }
            spans = spans.end..SPANS_IN_A_BYTE.min(spans.end + MOST_SPANS);
        }
        self.successes += 1;
        if spans.start > 0 || live.lanes != 0 {
            *self = Self { spans: MOST_SPANS.min(self.spans + 1), successes: 0 };
        } else if self.successes == 4 {
            *self = Self { spans: 1.max(self.spans - 1), successes: 0 };
        }
        live.lanes
    }
}

/// Up to this many rows, comparing all pairs is quicker than marking each code.
#[inline(always)]
pub(super) fn pairwise_rows<const WEIGHTED: bool>(codes: usize) -> usize {
    if codes <= 16 && !WEIGHTED { 0 } else { (8 + codes / 6).min(PAIRWISE_ROWS) }
}

#[inline(always)]
pub(super) fn distinct<V: Lanes>(cells: &[Line], next: &[Line], rows: &[u32], codes: usize) -> Line {
    V::enter(
        #[inline(always)]
        || count::distinct::<V>(cells, next, rows, codes),
    )
}

impl Scan<'_, '_> {
    /// Adds up the repeats of one tile's live lanes, and gives those that stay live.
    #[inline(always)]
    pub(super) fn add_up<V: Lanes, const WEIGHTED: bool>(
        &mut self,
        tile: usize,
        mut live: Live,
        sums: &mut Sums,
    ) -> u64 {
        let (context, Node { table, set, legal, .. }) = (self.context, *self.node);
        let Scanner { scale, all_rows, earlier, .. } = &mut *self.scanner;
        let (height, amounts) = (table.secrets.len(), &scale.amounts[..]);
        let (here, next) = (tile * height, (tile + 1).min(legal.len() - 1) * height);
        // Cells with escapes give too few repeats, so the guesses that they leave are scored after all.
        let mut source = table.lines().map(|lines| (lines, true)).or(table.ranked_lines().map(|lines| (lines, false)));
        if table.lines().is_none() && !WEIGHTED && self.request.wanted + 1 >= set.len() as u64 {
            source = None;
        }
        // Before the first guess is rated, one that is scored alone rules out most of the others.
        let (is_bounded, is_first) = (source.is_some(), self.best.excess == NO_CEILING);
        let is_worth_a_tile =
            |lanes: u64| set.len() <= BYTE_ROWS && lanes.count_ones() >= WORTH_A_TILE && !(is_bounded && is_first);
        loop {
            let (rows, exact) = match source.take() {
                Some((lines, exact)) => (
                    Rows { cells: &lines[here..][..height], next: &lines[next..][..height], rows: set, amounts },
                    exact,
                ),
                None if table.is_narrow() || is_worth_a_tile(live.lanes) => {
                    let cells = self.splitter.scratch.score(&table.guesses.letters, tile);
                    (Rows { cells, next: cells, rows: &all_rows[..set.len()], amounts }, true)
                }
                None => break,
            };
            let codes = if exact {
                table.values(tile).unwrap_or(context.problem.codes().min(256) as usize)
            } else {
                RANKS_COUNTED
            };
            let is_small = set.len() <= pairwise_rows::<WEIGHTED>(codes);
            // The repeats of the first rows are a lower bound, which may be enough.
            self.patience += 1;
            if is_small
                || (self.patience > 0
                    && codes > 2 * FEW_CODES
                    && (WEIGHTED || usize::from(live.most) < PAIRWISE_ROWS / 4))
            {
                let first =
                    Rows { rows: &rows.rows[..set.len().min(PAIRWISE_ROWS - 16 * usize::from(!is_small))], ..rows };
                live.lanes = V::enter(
                    #[inline(always)]
                    || repeats::pairwise::<V, WEIGHTED>(first, live, earlier, sums),
                );
                self.patience = self.patience.min(16) - 8 * i32::from(live.lanes != 0);
            }
            if live.lanes != 0 && !is_small {
                live.lanes = if WEIGHTED {
                    V::enter(
                        #[inline(always)]
                        || repeats::marked::<V>(rows, live, codes, sums),
                    )
                } else if !exact {
                    V::enter(
                        #[inline(always)]
                        || self.ranks.count::<V>(rows, live, sums),
                    )
                } else {
                    let counts = distinct::<V>(rows.cells, rows.next, rows.rows, codes);
                    repeats::from_counts::<V>(&counts, set.len() as u16, live, sums)
                };
            }
            if exact || live.lanes == 0 {
                return live.lanes;
            }
        }
        if !is_bounded {
            *sums = [0; TILE];
        }
        self.add_up_singly(tile, live, sums)
    }

    /// The same for codes that do not fit a byte, one guess at a time. `sums` starts with lower bounds.
    fn add_up_singly(&mut self, tile: usize, mut live: Live, sums: &mut Sums) -> u64 {
        let (context, node, Scanner { scale, .. }) = (self.context, self.node, &*self.scanner);
        let secrets = self.secrets.get_or_insert_with(|| lay_out(context, &Vec::from_iter(node.secrets())));
        let (amounts, mut pending) = (&scale.amounts, live.lanes);
        // The likeliest goes first. Without weights, a guess with two repeats more than it has is of no interest.
        while let Some(lane) = ones(pending).min_by_key(|&lane| sums[lane]).filter(|&lane| sums[lane] <= live.most) {
            pending ^= 1 << lane;
            let mut sum = 0;
            self.splitter.scratch.read(context.problem, secrets, node.table.guesses.ids[tile * TILE + lane]);
            self.splitter.count(context.problem, |index, rank| sum += u32::from(rank > 0) * u32::from(amounts[index]));
            sums[lane] = sum.min(u16::MAX.into()) as u16;
            if !node.table.is_weighted() && context.switches.early_exit && context.problem.codes() as usize > FEW_CODES
            {
                live.most = live.most.min(self.request.wanted.max(u64::from(sum) + 1).min(u16::MAX.into()) as u16);
            }
        }
        ones(live.lanes).filter(|&lane| sums[lane] <= live.most).fold(0, |lanes, lane| lanes | 1 << lane)
    }
}

//! Counts the parts of every legal guess on one set.

use super::table::{Scratch, Table};
use crate::guess::scoring::kernel::count::PAIRWISE_ROWS;
use crate::guess::scoring::kernel::{Kernel, Lanes, Line, TILE, at_least, count};
use crate::guess::search::bounds::BranchingFactor;
use crate::guess::search::runtime::{Cancelled, SearchContext, WorkCounter};

/// What to count. A guess's merit is its number of parts, and one more for a hit if `hits` is set.
#[derive(Clone, Copy)]
pub(super) struct Scan<'a> {
    pub table: &'a Table<'a>,
    pub legal: &'a [u64],
    pub set: &'a [u32],
    pub hits: bool,
    /// The scan may end once it has seen every candidate and a guess of this merit.
    pub enough: usize,
}

pub(super) struct Tally {
    pub best: usize,
    /// Absent if the scan ended early.
    pub branching: Option<BranchingFactor>,
}

/// The merits that the last scan found.
pub(super) struct Merits {
    /// A line for each tile scanned, 0 for guesses that are not legal.
    lines: Vec<Line>,
    hits: Vec<u64>,
    all_rows: Vec<u32>,
    earlier: Box<[Line; PAIRWISE_ROWS]>,
}

impl Merits {
    pub fn new() -> Self {
        Self {
            lines: Vec::new(),
            hits: Vec::new(),
            all_rows: Vec::new(),
            earlier: Box::new([Line::ZERO; PAIRWISE_ROWS]),
        }
    }

    pub fn scan(
        &mut self,
        context: &SearchContext,
        counter: &mut WorkCounter,
        scratch: &mut Scratch,
        scan: Scan,
    ) -> Result<Tally, Cancelled> {
        let Scan { table, set, .. } = scan;
        self.hits.clear();
        self.hits.resize(table.own_column[set[set.len() - 1] as usize] as usize / TILE + 1, 0);
        for column in set.iter().map(|&row| table.own_column[row as usize] as usize) {
            self.hits[column / TILE] |= 1 << (column % TILE);
        }
        if table.lines().is_none() {
            scratch.load(context.problem, set.iter().map(|&row| table.secrets[row as usize]));
            self.all_rows.extend(self.all_rows.len() as u32..set.len() as u32);
        }
        counter.node(8)?;
        let codes = context.problem.codes().min(256) as usize;
        Count { merits: self, counter, scratch, scan, codes }.run_at(context.switches.level)
    }

    pub fn of(&self, column: u32) -> usize {
        self.lines[column as usize / TILE].0[column as usize % TILE].into()
    }

    /// A bit for each column of at least this merit, which is above 0.
    pub fn columns(&self, context: &SearchContext, floor: usize) -> Vec<u64> {
        u8::try_from(floor).map_or(Vec::new(), |floor| Select(&self.lines, floor).run_at(context.switches.level))
    }
}

struct Count<'a, 'm> {
    merits: &'a mut Merits,
    counter: &'a mut WorkCounter<'m>,
    scratch: &'a mut Scratch,
    scan: Scan<'a>,
    codes: usize,
}

impl Kernel for Count<'_, '_> {
    type Output = Result<Tally, Cancelled>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let Self { merits, counter, scratch, scan, codes } = self;
        let Scan { table, legal, set, .. } = scan;
        let (height, enough) = (table.secrets.len(), V::splat(scan.enough.min(255) as u8));
        let [mut best, mut parts, mut misses] = [V::splat(0); 3];
        merits.lines.clear();
        for (tile, &legal_here) in legal.iter().enumerate() {
            let mut line = Line::ZERO;
            if legal_here != 0 {
                counter.spend(set.len())?;
                let (cells, next, rows) = match table.lines() {
                    Some(lines) => {
                        let cells = |tile: usize| &lines[tile * height..][..height];
                        (cells(tile), cells((tile + 1).min(legal.len() - 1)), set)
                    }
                    None => {
                        let cells = scratch.score(&table.guesses.letters, tile);
                        (cells, cells, &merits.all_rows[..set.len()])
                    }
                };
                let codes = table.values(tile).unwrap_or(codes);
                let hits = merits.hits.get(tile).copied().unwrap_or(0);
                let counts = count::distinct::<V>(cells, next, rows, codes, &mut merits.earlier);
                for part in 0..V::PARTS {
                    let count = V::load(&counts, part).keep(V::mask(legal_here, part));
                    let hit = V::splat(1).keep(V::mask(hits, part));
                    let merit = if scan.hits { count.add(hit) } else { count };
                    merit.store(&mut line, part);
                    (best, parts, misses) = (best.max(merit), parts.max(count), misses.max(count.saturating_sub(hit)));
                }
            }
            merits.lines.push(line);
            if scan.enough < 256 && tile + 1 >= merits.hits.len() && V::bits(best.ge(enough), 0) != 0 {
                return Ok(Tally { best: best.greatest().into(), branching: None });
            }
        }
        let branching = BranchingFactor { parts: parts.greatest().into(), misses: misses.greatest().into() };
        Ok(Tally { best: best.greatest().into(), branching: Some(branching) })
    }
}

struct Select<'a>(&'a [Line], u8);

impl Kernel for Select<'_> {
    type Output = Vec<u64>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Vec<u64> {
        let mut columns = vec![0; self.0.len()];
        for (bits, line) in columns.iter_mut().zip(self.0) {
            *bits = at_least::<V>(line, self.1);
        }
        columns
    }
}

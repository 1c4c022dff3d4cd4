//! Counts the parts of every legal guess on one set.

use super::super::cost::Fan;
use super::super::kernel::count::{self, PAIRWISE_ROWS};
use super::super::kernel::{Kernel, Lanes, Line, TILE, at_least};
use super::super::pass::Shared;
use super::super::watch::{Halt, Meter};
use super::table::{Scratch, Table};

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
    pub fan: Option<Fan>,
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
        shared: &Shared,
        meter: &mut Meter,
        scratch: &mut Scratch,
        scan: Scan,
    ) -> Result<Tally, Halt> {
        let Scan { table, set, .. } = scan;
        self.hits.clear();
        self.hits.resize(table.own_column[set[set.len() - 1] as usize] as usize / TILE + 1, 0);
        for column in set.iter().map(|&row| table.own_column[row as usize] as usize) {
            self.hits[column / TILE] |= 1 << (column % TILE);
        }
        if table.lines().is_none() {
            scratch.load(shared.problem, set.iter().map(|&row| table.secrets[row as usize]));
            self.all_rows.extend(self.all_rows.len() as u32..set.len() as u32);
        }
        meter.node(8)?;
        let codes = shared.problem.codes().min(256) as usize;
        shared.switches.level.run(Count { merits: self, meter, scratch, scan, codes })
    }

    pub fn of(&self, column: u32) -> usize {
        self.lines[column as usize / TILE].0[column as usize % TILE].into()
    }

    /// A bit for each column of at least this merit, which is above 0.
    pub fn columns(&self, shared: &Shared, floor: usize) -> Vec<u64> {
        u8::try_from(floor).map_or(Vec::new(), |floor| shared.switches.level.run(Select(&self.lines, floor)))
    }
}

struct Count<'a, 'm> {
    merits: &'a mut Merits,
    meter: &'a mut Meter<'m>,
    scratch: &'a mut Scratch,
    scan: Scan<'a>,
    codes: usize,
}

impl Kernel for Count<'_, '_> {
    type Output = Result<Tally, Halt>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let Self { merits, meter, scratch, scan, codes } = self;
        let Scan { table, legal, set, .. } = scan;
        let (height, enough) = (table.secrets.len(), V::splat(scan.enough.min(255) as u8));
        let [mut best, mut parts, mut misses] = [V::splat(0); 3];
        merits.lines.clear();
        for (tile, &legal_here) in legal.iter().enumerate() {
            let mut line = Line::ZERO;
            if legal_here != 0 {
                meter.spend(set.len())?;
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
                return Ok(Tally { best: best.greatest().into(), fan: None });
            }
        }
        let fan = Fan { parts: parts.greatest().into(), misses: misses.greatest().into() };
        Ok(Tally { best: best.greatest().into(), fan: Some(fan) })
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

//! Cuts a set into parts, or just measures them.

use super::table::{Scratch, Table, label_bound};
use crate::guess::scoring::kernel::count::FEW_CODES;
use crate::guess::scoring::kernel::{Kernel, Lanes, Line, TILE, count};
use crate::guess::search::model::{MAX_SECRETS, Problem};
use crate::guess::search::runtime::{Cancelled, SearchContext, WorkCounter};

/// With fewer guesses wanted in a tile, measuring them one by one is quicker.
const WORTH_A_TILE: usize = 6;

/// The rows `start..start + size` of a split, whose cells read `label`.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: u32,
    pub size: u32,
    pub label: u32,
}

impl Span {
    /// Each field is below two to this power, since a search takes [`MAX_SECRETS`] at most.
    const BITS: u32 = MAX_SECRETS.ilog2() + 2;
    const MASK: u64 = (1 << Self::BITS) - 1;

    /// A number that orders spans by falling size, and then by their start. Numbers sort quickest.
    #[inline]
    pub fn pack(self) -> u64 {
        (Self::MASK - u64::from(self.size)) << (2 * Self::BITS)
            | u64::from(self.start) << Self::BITS
            | u64::from(self.label)
    }

    #[inline]
    pub fn unpack(number: u64) -> Self {
        let field = |index: u32| (number >> (index * Self::BITS) & Self::MASK) as u32;
        Self { size: Self::MASK as u32 - field(2), start: field(1), label: field(0) }
    }

    #[inline]
    pub fn of(self, rows: &[u32]) -> &[u32] {
        &rows[self.start as usize..][..self.size as usize]
    }
}

/// The parts that one guess makes.
#[derive(Default)]
pub(super) struct Splitter {
    pub scratch: Scratch,
    /// For each label, all 0 between calls.
    counts: Vec<u32>,
    used: Vec<u32>,
    /// The size of each part, a hit being a part of one.
    pub sizes: Vec<u32>,
}

impl Splitter {
    #[inline]
    pub fn measure(&mut self, problem: &Problem, table: &Table, set: &[u32], column: u32) {
        table.read(problem, column, set, &mut self.scratch);
        self.count(problem, |_, _| {});
    }

    /// Measures the parts that `scratch.labels` describe. `visit` gets each candidate's index, and
    /// how many earlier ones are in its part.
    #[inline]
    pub fn count(&mut self, problem: &Problem, mut visit: impl FnMut(usize, u32)) {
        let size = self.scratch.labels.len();
        if self.counts.len() < label_bound(problem, size) {
            self.counts = vec![0; label_bound(problem, size)];
        }
        if self.used.len() < size {
            self.used.resize(size, 0);
        }
        let (counts, used, mut parts) = (&mut self.counts[..], &mut self.used[..], 0);
        for (index, &label) in self.scratch.labels.iter().enumerate() {
            let count = &mut counts[label as usize];
            used[parts] = label;
            parts += usize::from(*count == 0);
            visit(index, *count);
            *count += 1;
        }
        self.sizes.clear();
        self.sizes.extend(used[..parts].iter().map(|&label| std::mem::take(&mut counts[label as usize])));
    }

    /// Sorts the set that was last measured into `rows`, part by part, each part rising.
    #[inline]
    pub fn gather(&mut self, set: &[u32], rows: &mut Vec<u32>, mut visit: impl FnMut(Span)) {
        let (counts, mut start) = (&mut self.counts[..], 0);
        for (&label, &size) in self.used.iter().zip(&self.sizes) {
            counts[label as usize] = start;
            visit(Span { start, size, label });
            start += size;
        }
        rows.resize(set.len(), 0);
        for (&row, &label) in set.iter().zip(&self.scratch.labels) {
            rows[counts[label as usize] as usize] = row;
            counts[label as usize] += 1;
        }
        self.used[..self.sizes.len()].iter().for_each(|&label| counts[label as usize] = 0);
    }

    /// Gives `visit` the sizes of the parts of each column; some sizes may be 0. Columns rise.
    pub fn measure_all(
        &mut self,
        context: &SearchContext,
        counter: &mut WorkCounter,
        table: &Table,
        set: &[u32],
        columns: &[u32],
        mut visit: impl FnMut(u32, &[u32]),
    ) -> Result<(), Cancelled> {
        let codes = context.problem.codes() as usize;
        for columns in columns.chunk_by(|a, b| a / TILE as u32 == b / TILE as u32) {
            counter.spend((set.len() + 16) * columns.len().min(WORTH_A_TILE))?;
            match table.lines() {
                Some(lines) if codes <= FEW_CODES && columns.len() >= WORTH_A_TILE => {
                    let cells = &lines[columns[0] as usize / TILE * table.secrets.len()..];
                    let mut sizes = [[0; TILE]; FEW_CODES];
                    Sizes { cells, set, sizes: &mut sizes[..codes] }.run_at(context.switches.level);
                    for &column in columns {
                        self.sizes.clear();
                        self.sizes.extend(sizes[..codes].iter().map(|sizes| sizes[column as usize % TILE]));
                        visit(column, &self.sizes);
                    }
                }
                _ => {
                    for &column in columns {
                        self.measure(context.problem, table, set, column);
                        visit(column, &self.sizes);
                    }
                }
            }
        }
        Ok(())
    }
}

struct Sizes<'a> {
    cells: &'a [Line],
    set: &'a [u32],
    sizes: &'a mut [[u32; TILE]],
}

impl Kernel for Sizes<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let mut counts = [Line::ZERO; FEW_CODES];
        for rows in self.set.chunks(255) {
            count::sizes::<V>(self.cells, rows, &mut counts[..self.sizes.len().next_multiple_of(16)]);
            for (sizes, counts) in self.sizes.iter_mut().zip(&counts) {
                for (size, &count) in sizes.iter_mut().zip(&counts.0) {
                    *size += u32::from(count);
                }
            }
        }
    }
}

//! The codes of some guesses against some secrets, stored where memory allows.

use std::sync::Arc;

use super::columns::{Columns, lay_out};
use super::labels::{DIRECT_CODES, Ranker, label_by_hash, label_lanes};
use crate::guess::scoring::Scorer;
use crate::guess::scoring::kernel::count::FEW_CODES;
use crate::guess::scoring::kernel::repeats::ESCAPE;
use crate::guess::scoring::kernel::{Line, TILE};
use crate::guess::search::model::Problem;
use crate::guess::search::runtime::{Cancelled, Lease, SearchContext, WorkCounter};

/// With more than 256 codes, a column's codes are renumbered, and this many rows still fit a byte.
pub(super) const BYTE_ROWS: usize = 254;

/// From this many rows on, a table is scanned often enough to pay for renumbering its codes.
const RENUMBERED: usize = 300;

/// A row for each secret, the heaviest first, and a column for each guess. Every secret is a guess.
pub(super) struct Table<'a> {
    pub secrets: Vec<u32>,
    /// For each row, or none if all count the same.
    pub weights: Vec<u64>,
    pub guesses: Arc<Columns>,
    /// For each row, the column that guesses its secret.
    pub own_column: Vec<u32>,
    cells: Cells<'a>,
    _frame: Lease<'a>,
}

/// Stored cells lie tile after tile, a line for each row.
enum Cells<'a> {
    /// Two cells of a column are equal just where their codes are. If the codes were renumbered,
    /// `values` has the number that each tile's cells are below.
    Exact { lines: Vec<Line>, values: Vec<u8>, _lease: Lease<'a> },
    /// A column has too many codes for a byte. Its commonest are numbered by rank, and the others
    /// are an [`ESCAPE`], to be scored when needed.
    Ranked { lines: Vec<Line>, secrets: Scorer, _lease: Lease<'a> },
    /// Scored when needed, from the secrets' letters.
    Unstored(Scorer),
}

impl<'a> Table<'a> {
    /// Stores the cells if `store` is set and there is room. `frame` pays for the rest.
    pub fn new(
        context: &'a SearchContext,
        counter: &mut WorkCounter,
        frame: Lease<'a>,
        secrets: Vec<u32>,
        guesses: Arc<Columns>,
        store: bool,
    ) -> Result<Self, Cancelled> {
        let (problem, switches, tiles) = (context.problem, context.switches, guesses.all.len());
        let own_column: Option<_> = secrets.iter().map(|&secret| guesses.find(secret)).collect();
        let own_column = own_column.ok_or_else(|| context.monitor.fail("a candidate was dropped as a guess"))?;
        let weights = secrets.iter().filter_map(|&secret| problem.weights.get(secret as usize).copied()).collect();

        let is_large = secrets.len() > BYTE_ROWS || (switches.stress && secrets.len() % 2 == 1);
        let (ranked, mut lines) = (guesses.letters.planes() > 1 && is_large, Vec::new());
        let room = (store && (!ranked || switches.wide_tables))
            .then(|| context.tables.lease((tiles * TILE) as u64 * secrets.len() as u64))
            .flatten()
            .filter(|_| lines.try_reserve_exact(tiles * secrets.len()).is_ok());
        let cells = match room {
            Some(lease) if ranked => {
                let (scorer, mut ranker) = (lay_out(context, &secrets), Ranker::new(context, secrets.len()));
                for ids in guesses.ids.chunks(TILE) {
                    counter.spend(32 * secrets.len())?;
                    ranker.append_tile(problem, &scorer, ids, &mut lines);
                }
                Cells::Ranked { lines, secrets: scorer, _lease: lease }
            }
            Some(lease) => {
                let mut scratch = Scratch::default();
                scratch.load(problem, secrets.iter().copied());
                let many_codes = (FEW_CODES + 1..256).contains(&(problem.codes() as usize));
                let large = secrets.len() >= RENUMBERED || switches.stress;
                let mut values = Vec::new();
                for tile in 0..tiles {
                    counter.spend(4 * secrets.len())?;
                    lines.extend_from_slice(scratch.score(&guesses.letters, tile));
                    if many_codes && large && switches.dense_codes {
                        values.push(label_lanes(&mut lines[tile * secrets.len()..]));
                    }
                }
                Cells::Exact { lines, values, _lease: lease }
            }
            None => Cells::Unstored(lay_out(context, &secrets)),
        };
        Ok(Self { secrets, weights, guesses, own_column, cells, _frame: frame })
    }

    /// The memory that a table takes besides its cells.
    pub fn frame_bytes(problem: &Problem, secrets: usize, guesses: usize) -> usize {
        (secrets + guesses + TILE) * (problem.length + 8) + 8 * secrets.min(problem.weights.len())
    }

    #[inline]
    pub fn is_weighted(&self) -> bool {
        !self.weights.is_empty()
    }

    #[inline]
    pub fn weight(&self, row: u32) -> u64 {
        self.weights.get(row as usize).copied().unwrap_or(1)
    }

    #[inline]
    pub fn weight_of(&self, rows: &[u32]) -> u64 {
        if self.is_weighted() { rows.iter().map(|&row| self.weights[row as usize]).sum() } else { rows.len() as u64 }
    }

    pub fn is_stored(&self) -> bool {
        !matches!(self.cells, Cells::Unstored(_))
    }

    /// The cells, if they are stored and exact.
    #[inline]
    pub fn lines(&self) -> Option<&[Line]> {
        if let Cells::Exact { lines, .. } = &self.cells { Some(lines) } else { None }
    }

    /// The cells, if they are stored with escapes.
    #[inline]
    pub fn ranked_lines(&self) -> Option<&[Line]> {
        if let Cells::Ranked { lines, .. } = &self.cells { Some(lines) } else { None }
    }

    /// Whether every code fits a byte.
    #[inline]
    pub fn is_narrow(&self) -> bool {
        self.guesses.letters.planes() == 1
    }

    /// A number that a tile's cells are below, if they were renumbered.
    #[inline]
    pub fn values(&self, tile: usize) -> Option<usize> {
        if let Cells::Exact { values, .. } = &self.cells { values.get(tile).map(|&values| values.into()) } else { None }
    }

    /// Whether cells hold the codes themselves, not numbers that stand for them.
    #[inline]
    pub fn holds_codes(&self) -> bool {
        self.is_narrow() && self.values(0).is_none()
    }

    /// Writes a number for each row of `set` into `out`. Two are equal just where `column` gives equal codes.
    #[inline]
    pub fn cells(&self, problem: &Problem, column: u32, set: &[u32], out: &mut [u32]) {
        let (start, lane) = (column as usize / TILE * self.secrets.len(), column as usize % TILE);
        let guess = || problem.word(self.guesses.ids[column as usize]);
        let score = |row: u32| problem.scoring.score(guess(), problem.word(self.secrets[row as usize]));
        let pairs = out.iter_mut().zip(set);
        match &self.cells {
            Cells::Exact { lines, .. } => {
                let tile = &lines[start..];
                pairs.for_each(|(cell, &row)| *cell = tile[row as usize].0[lane].into());
            }
            Cells::Ranked { lines, .. } => pairs.for_each(|(cell, &row)| {
                let label = lines[start + row as usize].0[lane];
                *cell = if label == ESCAPE { 256 + score(row) } else { label.into() };
            }),
            Cells::Unstored(_) => pairs.for_each(|(cell, &row)| *cell = score(row)),
        }
    }

    /// The same into `scratch.labels`, with numbers below [`label_bound`].
    #[inline]
    pub fn read(&self, problem: &Problem, column: u32, set: &[u32], scratch: &mut Scratch) {
        match &self.cells {
            // Vectors score all rows sooner than an eighth of them is scored one by one.
            Cells::Ranked { secrets, .. } | Cells::Unstored(secrets) if 8 * set.len() >= self.secrets.len() => {
                secrets.score_guess(problem.word(self.guesses.ids[column as usize]), &mut scratch.labels);
                if set.len() < self.secrets.len() {
                    set.iter()
                        .enumerate()
                        .for_each(|(index, &row)| scratch.labels[index] = scratch.labels[row as usize]);
                    scratch.labels.truncate(set.len());
                }
            }
            _ => {
                scratch.labels.resize(set.len(), 0);
                self.cells(problem, column, set, &mut scratch.labels);
            }
        }
        if problem.codes() > DIRECT_CODES && self.lines().is_none() {
            label_by_hash(&mut scratch.labels, &mut scratch.slots);
        }
    }
}

/// A number that the labels of a set of `size` candidates stay below.
pub(super) fn label_bound(problem: &Problem, size: usize) -> usize {
    256 + if problem.codes() > DIRECT_CODES { size } else { problem.codes() as usize }
}

/// Room for scoring and reading cells.
#[derive(Default)]
pub(super) struct Scratch {
    pub labels: Vec<u32>,
    slots: Vec<(u32, u32)>,
    letters: Vec<u8>,
    rows: usize,
    planes: Vec<Line>,
    lines: Vec<Line>,
}

impl Scratch {
    /// Sets the secrets for [`score`](Self::score).
    pub fn load(&mut self, problem: &Problem, secrets: impl ExactSizeIterator<Item = u32>) {
        self.rows = secrets.len();
        self.letters.clear();
        secrets.for_each(|id| self.letters.extend_from_slice(problem.word(id)));
    }

    /// One tile of cells for the loaded secrets.
    pub fn score(&mut self, guesses: &Scorer, tile: usize) -> &[Line] {
        self.lines.resize(self.rows, Line::ZERO);
        guesses.label_tile(tile, &self.letters, &mut self.planes, &mut self.lines);
        &self.lines
    }

    /// Fills `labels` as [`Table::read`] does, for all of `secrets`.
    pub fn read(&mut self, problem: &Problem, secrets: &Scorer, guess: u32) {
        secrets.score_guess(problem.word(guess), &mut self.labels);
        if problem.codes() > DIRECT_CODES {
            label_by_hash(&mut self.labels, &mut self.slots);
        }
    }
}

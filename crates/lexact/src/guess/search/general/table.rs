//! The codes of some guesses against some secrets, stored where memory allows.

use std::sync::Arc;

use super::labels::{DIRECT_CODES, label_by_hash, label_lanes};
use crate::guess::scoring::kernel::count::FEW_CODES;
use crate::guess::scoring::kernel::score::Scorer;
use crate::guess::scoring::kernel::{Line, TILE};
use crate::guess::search::model::Problem;
use crate::guess::search::runtime::{Cancelled, Lease, SearchContext, WorkCounter};

/// With more than 256 codes, a column's codes are renumbered, and this many rows still fit a byte.
pub(super) const BYTE_ROWS: usize = 254;

/// From this many rows on, a table is scanned often enough to pay for renumbering its codes.
const RENUMBERED: usize = 300;

/// The columns of a table.
pub(super) struct Guesses {
    pub ids: Vec<u32>,
    pub letters: Scorer,
    /// A bit for each column.
    pub all: Vec<u64>,
}

impl Guesses {
    pub fn new(context: &SearchContext, ids: Vec<u32>) -> Arc<Self> {
        let all = ids.chunks(TILE).map(|tile| u64::MAX >> (TILE - tile.len())).collect();
        Arc::new(Self { letters: lay_out(context, &ids), ids, all })
    }
}

fn lay_out(context: &SearchContext, ids: &[u32]) -> Scorer {
    let problem = context.problem;
    Scorer::at(context.switches.level, &problem.scoring, problem.length, ids.iter().map(|&id| problem.word(id)))
}

/// A row for each secret and a column for each guess, both by rising id. Every secret is a guess.
pub(super) struct Table<'a> {
    pub secrets: Vec<u32>,
    pub guesses: Arc<Guesses>,
    /// For each row, the column that guesses its secret.
    pub own_column: Vec<u32>,
    cells: Cells<'a>,
    _frame: Lease<'a>,
}

enum Cells<'a> {
    /// Tile after tile, a line for each row. If the codes were renumbered, `values` has the number
    /// that each tile's cells are below.
    Stored { lines: Vec<Line>, values: Vec<u8>, _lease: Lease<'a> },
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
        guesses: Arc<Guesses>,
        store: bool,
    ) -> Result<Self, Cancelled> {
        let problem = context.problem;
        let (guess_letters, tiles) = (&guesses.letters, guesses.all.len());
        let own_column =
            secrets.iter().map(|secret| guesses.ids.partition_point(|guess| guess < secret) as u32).collect();

        let mut lines = Vec::new();
        let room = (store && (guess_letters.planes() == 1 || secrets.len() <= BYTE_ROWS))
            .then(|| context.tables.lease((tiles * TILE) as u64 * secrets.len() as u64))
            .flatten()
            .filter(|_| lines.try_reserve_exact(tiles * secrets.len()).is_ok());
        let cells = match room {
            Some(lease) => {
                let mut scratch = Scratch::default();
                scratch.load(problem, secrets.iter().copied());
                let many_codes = (FEW_CODES + 1..256).contains(&(problem.codes() as usize));
                let large = secrets.len() >= RENUMBERED || context.switches.stress;
                let mut values = Vec::new();
                for tile in 0..tiles {
                    counter.spend(4 * secrets.len())?;
                    lines.extend_from_slice(scratch.score(guess_letters, tile));
                    if many_codes && large && context.switches.dense_codes {
                        values.push(label_lanes(&mut lines[tile * secrets.len()..]));
                    }
                }
                Cells::Stored { lines, values, _lease: lease }
            }
            None => Cells::Unstored(lay_out(context, &secrets)),
        };
        Ok(Self { secrets, guesses, own_column, cells, _frame: frame })
    }

    /// The memory that a table takes besides its cells.
    pub fn frame_bytes(problem: &Problem, secrets: usize, guesses: usize) -> usize {
        (secrets + guesses + TILE) * (problem.length + 8)
    }

    /// The cells, a line for each row of each tile, if they are stored.
    #[inline]
    pub fn lines(&self) -> Option<&[Line]> {
        match &self.cells {
            Cells::Stored { lines, .. } => Some(lines),
            Cells::Unstored(_) => None,
        }
    }

    /// Whether every code fits a byte.
    #[inline]
    pub fn is_narrow(&self) -> bool {
        self.guesses.letters.planes() == 1
    }

    /// A number that a tile's cells are below, if they were renumbered.
    #[inline]
    pub fn values(&self, tile: usize) -> Option<usize> {
        match &self.cells {
            Cells::Stored { values, .. } => values.get(tile).map(|&values| values.into()),
            Cells::Unstored(_) => None,
        }
    }

    /// Whether cells hold the codes themselves, not numbers that stand for them.
    #[inline]
    pub fn holds_codes(&self) -> bool {
        self.is_narrow() && self.values(0).is_none()
    }

    /// Fills `scratch.labels` with a number for each row of `set`, equal where `column` gives equal
    /// codes, and below [`label_bound`].
    #[inline]
    pub fn read(&self, problem: &Problem, column: u32, set: &[u32], scratch: &mut Scratch) {
        let (labels, column) = (&mut scratch.labels, column as usize);
        labels.clear();
        match &self.cells {
            Cells::Stored { lines, .. } => {
                let tile = &lines[column / TILE * self.secrets.len()..];
                labels.extend(set.iter().map(|&row| u32::from(tile[row as usize].0[column % TILE])));
            }
            Cells::Unstored(secrets) => {
                let guess = problem.word(self.guesses.ids[column]);
                if set.len() == self.secrets.len() {
                    secrets.score_guess(guess, labels);
                } else {
                    labels.extend(
                        set.iter().map(|&row| problem.scoring.score(guess, problem.word(self.secrets[row as usize]))),
                    );
                }
                if problem.codes() > DIRECT_CODES {
                    label_by_hash(labels, &mut scratch.slots);
                }
            }
        }
    }
}

/// A number that [`Table::read`] stays below on a set of `size` candidates.
pub(super) fn label_bound(problem: &Problem, size: usize) -> usize {
    if problem.codes() > DIRECT_CODES { size.max(256) } else { problem.codes() as usize }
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
}

//! A position inside the search, and the table that it is searched on.

use std::borrow::Cow;

use super::super::cost::{Fan, after};
use super::super::kernel::{TILE, ones};
use super::super::pass::Shared;
use super::super::switches::tune;
use super::super::watch::{Halt, Meter};
use super::super::{Legality, Problem};
use super::legal::{self, Clue, Demands};
use super::merge::Mute;
use super::split::Span;
use super::table::Table;

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub table: &'a Table<'a>,
    /// The candidates, as rising rows of the table.
    pub set: &'a [u32],
    /// A bit for each column that was legal before `clue`.
    pub legal: &'a [u64],
    /// The last clue, if it may restrict guesses and `legal` does not yet show it.
    pub clue: Option<Clue>,
    pub demands: Demands,
    pub left: u32,
    pub fan: Fan,
}

/// What a node is opened for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Counting the parts of every guess, once.
    Scan,
    /// Measuring parts too, and scanning many subsets.
    Search,
}

/// What a node needs of its own before its guesses can be looked at.
pub(super) struct Opened<'a> {
    legal: Cow<'a, [u64]>,
    repacked: Option<(Table<'a>, Vec<u32>)>,
}

impl<'a> Node<'a> {
    pub fn secrets(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.set.iter().map(|&row| self.table.secrets[row as usize])
    }

    /// The columns that are legal in an opened node, rising.
    pub fn legal_columns(&self) -> impl Iterator<Item = u32> {
        self.legal.iter().enumerate().flat_map(|(tile, &bits)| ones(bits).map(move |lane| (tile * TILE + lane) as u32))
    }

    /// The feedback that a guess gives for one of its parts.
    pub fn code(&self, problem: &Problem, column: u32, part: &[u32]) -> u32 {
        let secret = self.table.secrets[part[0] as usize];
        problem.scoring.score(problem.word(self.table.guesses[column as usize]), problem.word(secret))
    }

    /// One part of an opened node after a guess.
    #[inline]
    pub fn child(&self, problem: &Problem, column: u32, rows: &'a [u32], span: Span) -> Self {
        let set = &rows[span.start as usize..][..span.size as usize];
        let mut child = Self { set, left: after(self.left), ..*self };
        if problem.legality != Legality::Free {
            let code = if self.table.holds_codes() { span.label } else { self.code(problem, column, set) };
            let clue = Clue { guess: self.table.guesses[column as usize], code };
            (child.clue, child.demands) = (Some(clue), self.demands.and(problem, clue));
        }
        child
    }

    /// Finds the legal guesses, and moves to a table of the node's own where that will pay.
    pub fn open(&self, shared: &'a Shared, meter: &mut Meter, purpose: Purpose) -> Result<Opened<'a>, Halt> {
        let (problem, size) = (shared.problem, self.set.len());
        let legal = match self.clue {
            Some(clue) => Cow::Owned(legal::narrow(shared, self.table, self.legal, clue, &self.demands, self.set)),
            None => Cow::Borrowed(self.legal),
        };
        let searched = purpose == Purpose::Search;
        let mut repack = self.table.lines().is_none() && searched && size < self.table.secrets.len();
        let mut mute = None;
        if problem.legality != Legality::Free {
            // In tenths of a cycle: a cell takes about 6 to score and 3 to scan, a column 300 to lay out.
            let columns: usize = legal.iter().map(|bits| bits.count_ones() as usize).sum();
            let skipped = (legal.iter().filter(|&&bits| bits != 0).count() - columns.div_ceil(TILE)) * TILE;
            let scans = if searched { tune(1, 6) as usize } else { 1 };
            repack |= skipped * size * 3 * scans > columns * (300 + 6 * size) + 3000;
            repack |= shared.switches.restless && size % 2 == 0;
        } else if shared.switches.merging && searched && (size >= tune(2, 30) as usize || shared.switches.restless) {
            mute = Some(Mute::of(problem, self.secrets()))
                .filter(|mute| mute.count() >= self.table.mute_letters + tune(3, 2) as usize);
        }
        let frame = Table::frame_bytes(problem, size, self.table.guesses.len()) as u64;
        let Some(frame) = (repack || mute.is_some()).then(|| shared.tables.lease(frame)).flatten() else {
            return Ok(Opened { legal, repacked: None });
        };
        let secrets: Vec<u32> = self.secrets().collect();
        let guesses = match &mute {
            Some(mute) => mute.merge(problem, &secrets, &self.table.guesses),
            None => Node { legal: &legal, ..*self }
                .legal_columns()
                .map(|column| self.table.guesses[column as usize])
                .collect(),
        };
        let mut table = Table::new(shared, meter, frame, secrets, guesses, true)?;
        if table.lines().is_none() && self.table.lines().is_some() {
            return Ok(Opened { legal, repacked: None });
        }
        table.mute_letters = mute.map_or(self.table.mute_letters, |mute| mute.count());
        Ok(Opened { legal, repacked: Some((table, (0..size as u32).collect())) })
    }
}

impl Opened<'_> {
    /// The node that this was opened from, ready for its guesses.
    pub fn node<'b>(&'b self, closed: &Node<'b>) -> Node<'b> {
        match &self.repacked {
            Some((table, set)) => Node { table, set, legal: &table.columns, clue: None, ..*closed },
            None => Node { legal: &self.legal, clue: None, ..*closed },
        }
    }
}

//! A position inside the search, and the table that it is searched on.

use std::borrow::Cow;

use super::legal::{self, Clue, Demands};
use super::merge::Mute;
use super::neighbours::Neighbours;
use super::split::Span;
use super::table::Table;
use crate::guess::scoring::Legality;
use crate::guess::scoring::kernel::{TILE, all_ones};
use crate::guess::search::bounds::BranchingFactor;
use crate::guess::search::model::{CachedBound, Problem, after};
use crate::guess::search::runtime::{Cancelled, Claim, SearchContext, WorkCounter};

/// From this size on, a set that is searched gets a shorter list of guesses.
const MERGED: usize = 80;
/// The same for a set that has many guesses to try.
const MERGED_IF_LONG: usize = 40;
/// The same for long words, which have fewer mute letters and easier sets.
const MERGED_WIDE: usize = 200;
/// From this size on, a set that is searched gets a stored table if it has none.
const STORED: usize = 20;
/// What the search of a set is taken to cost, in scans of the set.
const SCANS_IN_A_SEARCH: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub table: &'a Table<'a>,
    /// The candidates, as rising rows of the table, and so the heaviest first.
    pub set: &'a [u32],
    /// A bit for each column that was legal before `clue`.
    pub legal: &'a [u64],
    /// The last clue, if it may restrict guesses and `legal` does not yet show it.
    pub clue: Option<Clue>,
    pub demands: Demands,
    pub left: u32,
    pub branching: BranchingFactor,
    /// How many letters were mute when `legal` was last shortened.
    pub mute: usize,
    /// A weight that every strategy is known to lose.
    pub lost: u64,
    /// Scanned subsets of this set, or of the one that it is a part of.
    pub near: Option<&'a Neighbours>,
}

/// What a node is opened for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Counting the parts of every guess, once.
    Scan,
    /// Measuring parts too, and scanning many subsets.
    Search,
    /// The same for so few guesses that merging would take longer than it saves.
    BriefSearch,
    /// The same for so many that it pays on a smaller set than usual.
    LongSearch,
}

/// What a node needs of its own before its guesses can be looked at.
pub(super) struct Opened<'a> {
    legal: Cow<'a, [u64]>,
    mute: usize,
    repacked: Option<(Table<'a>, Vec<u32>)>,
}

impl<'a> Node<'a> {
    pub fn secrets(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.set.iter().map(|&row| self.table.secrets[row as usize])
    }

    #[inline]
    pub fn weight(&self) -> u64 {
        self.table.weight_of(self.set)
    }

    /// The row of the candidate that a guess is.
    #[inline]
    pub fn hit_row(&self, problem: &Problem, column: u32) -> Option<u32> {
        if self.table.guesses.ids[column as usize] as usize >= problem.secrets {
            return None;
        }
        self.set.iter().copied().find(|&row| self.table.own_column[row as usize] == column)
    }

    /// A bit for each column that is a candidate.
    pub fn own_columns(&self) -> Vec<u64> {
        let mut own = vec![0; self.legal.len()];
        for column in self.set.iter().map(|&row| self.table.own_column[row as usize] as usize) {
            own[column / TILE] |= 1 << (column % TILE);
        }
        own
    }

    /// The feedback that a guess gives for one of its parts.
    pub fn code(&self, problem: &Problem, column: u32, part: &[u32]) -> u32 {
        let secret = self.table.secrets[part[0] as usize];
        problem.scoring.score(problem.word(self.table.guesses.ids[column as usize]), problem.word(secret))
    }

    /// Some candidates with one guess fewer, for a bound that lets every word be guessed.
    #[inline]
    pub fn part(&self, set: &'a [u32]) -> Self {
        Self { set, left: after(self.left), lost: 0, ..*self }
    }

    /// One part of an opened node after a guess.
    #[inline]
    pub fn child(&self, problem: &Problem, column: u32, rows: &'a [u32], span: Span) -> Self {
        let set = span.of(rows);
        let mut child = self.part(set);
        if problem.legality != Legality::Free {
            let code = if self.table.holds_codes() { span.label } else { self.code(problem, column, set) };
            let clue = Clue { guess: self.table.guesses.ids[column as usize], code };
            (child.clue, child.demands) = (Some(clue), self.demands.and(problem, clue));
        }
        child
    }

    pub fn claim(&self, context: &SearchContext, known: CachedBound) -> Claim {
        let ids = |legal: &[u64]| all_ones(legal).map(|column| self.table.guesses.ids[column as usize]).collect();
        let legal =
            (context.problem.legality != Legality::Free).then(|| ids(&self.shortlist(context, Purpose::Scan).0));
        Claim { candidates: self.secrets().collect(), legal, left: self.left, known }
    }

    /// The legal guesses that are worth keeping, and the mute letters that they were chosen by.
    /// They depend on the way to the node and on nothing else, so ties fall alike in every run.
    fn shortlist(&self, context: &SearchContext, purpose: Purpose) -> (Cow<'a, [u64]>, usize) {
        if let Some(clue) = self.clue {
            return (Cow::Owned(legal::narrow(context, self, clue)), self.mute);
        }
        if let Some(mute) = self.mute_letters(context, purpose) {
            let needed = mute.merge(context, &self.table.guesses.ids, self.legal, self.own_columns());
            return (Cow::Owned(needed), mute.count());
        }
        (Cow::Borrowed(self.legal), self.mute)
    }

    /// The mute letters, if they would shorten the list of guesses enough.
    pub fn mute_letters(&self, context: &SearchContext, purpose: Purpose) -> Option<Mute> {
        let smallest = match purpose {
            Purpose::Scan | Purpose::BriefSearch => return None,
            _ if context.switches.stress => 0,
            _ if !self.table.is_narrow() => MERGED_WIDE,
            Purpose::Search => MERGED,
            Purpose::LongSearch => MERGED_IF_LONG,
        };
        (self.set.len() >= smallest).then(|| Mute::worth_merging(context, self.secrets(), self.mute)).flatten()
    }

    /// Finds the legal guesses, and moves to a table of the node's own where that will pay.
    pub fn open(
        &self,
        context: &'a SearchContext,
        counter: &mut WorkCounter,
        purpose: Purpose,
    ) -> Result<Opened<'a>, Cancelled> {
        let ((legal, mute), size) = (self.shortlist(context, purpose), self.set.len());
        let mut opened = Opened { legal, mute, repacked: None };
        let (searched, stored) = (purpose != Purpose::Scan, self.table.is_stored());

        // In tenths of a cycle, a cell takes about 6 to score and 3 to scan, and a column 150 to lay out.
        let mut compact = false;
        if matches!(opened.legal, Cow::Owned(_)) {
            let columns: usize = opened.legal.iter().map(|bits| bits.count_ones() as usize).sum();
            let skipped = (opened.legal.iter().filter(|&&bits| bits != 0).count() - columns.div_ceil(TILE)) * TILE;
            let (scans, scoring) = (if searched { SCANS_IN_A_SEARCH } else { 1 }, if stored { 6 * size } else { 0 });
            let saved = skipped * (3 * size * scans + 6 * size - scoring);
            compact = saved > columns * (150 + scoring) + 3000 || (context.switches.stress && size % 2 == 0);
        }
        let store = !stored && searched && size < self.table.secrets.len() && size >= STORED;
        let frame = Table::frame_bytes(context.problem, size, self.table.guesses.ids.len()) as u64;
        let Some(frame) = (compact || store).then(|| context.tables.lease(frame)).flatten() else { return Ok(opened) };

        let mut guesses = self.table.guesses.clone();
        if compact {
            guesses = guesses.only(context, all_ones(&opened.legal));
        }
        let table = Table::new(context, counter, frame, self.secrets().collect(), guesses, searched)?;
        if table.is_stored() || !stored || !searched {
            if compact {
                opened.legal = Cow::Owned(table.guesses.all.clone());
            }
            opened.repacked = Some((table, (0..size as u32).collect()));
        }
        Ok(opened)
    }
}

impl Opened<'_> {
    /// The node that this was opened from, ready for its guesses.
    pub fn node<'b>(&'b self, closed: &Node<'b>) -> Node<'b> {
        let (table, set) = self.repacked.as_ref().map_or((closed.table, closed.set), |(table, set)| (table, set));
        Node { table, set, legal: &self.legal, clue: None, mute: self.mute, near: None, ..*closed }
    }
}

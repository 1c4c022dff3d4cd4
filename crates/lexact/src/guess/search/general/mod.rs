//! The search for any game. Guesses lie across the lanes of vectors, so that the parts of 64 of
//! them are counted at once, and most never get further than that.

mod attempt;
mod caps;
mod choose;
mod columns;
mod cores;
mod cursor;
mod excess;
mod labels;
mod legal;
mod merge;
mod neighbours;
mod node;
mod part_sizes;
mod plan;
mod rule;
mod scale;
mod scan;
mod search;
mod split;
mod symmetry;
mod table;
mod tail;
#[cfg(test)]
mod tests;
mod threats;

use std::sync::{Arc, OnceLock};

use crate::base::Random;
use crate::guess::scoring::Legality;
use crate::guess::scoring::kernel::TILE;
use crate::guess::scoring::kernel::count::FEW_CODES;
use crate::guess::search::bounds::{BranchingFactor, Families};
use crate::guess::search::model::{Bound, Cost, Move, NO_LIMIT, Plan, Problem, Rule};
use crate::guess::search::runtime::{
    CancelToken, Cancelled, Fact, Key, Lease, SearchContext, SearchParams, WorkCounter, Worker,
};
use crate::guess::search::skeleton::{Branch, Search, Visit};
use choose::Listing;
use columns::Columns;
use merge::Mute;
use node::Node;
use symmetry::Symmetry;
use table::Table;

/// Frames below this size are too small to count.
const SMALL_FRAME: usize = 2048;

/// A set is quick to search again if it has at most this many pairs of a candidate and a guess.
const QUICK_PAIRS: usize = 2_000_000;

/// Whether a set's scanned parts are kept to bound later ones. That gains nothing where only candidates
/// are legal, since no two parts then have the same guesses, nor with few codes, where all counts are alike.
fn keeps_neighbours(context: &SearchContext, size: usize) -> bool {
    let (problem, switches) = (context.problem, context.switches);
    let promising = size >= 64 && (problem.codes() as usize) > FEW_CODES;
    switches.neighbours && !legal::only_candidates(problem) && (promising || switches.stress)
}

/// What all sets of a puzzle share.
pub(crate) struct General<'a> {
    table: Table<'a>,
    rows: Vec<u32>,
    /// A bit for each guess that no other stands for, and the number of mute letters that they were chosen by.
    needed: Vec<u64>,
    mute: usize,
    /// For each secret, its row and its key.
    row_of: Vec<u32>,
    keys: Vec<Key>,
    /// Known once the openers have been counted.
    branching: OnceLock<BranchingFactor>,
    near: neighbours::Neighbours,
    symmetry: Option<Symmetry<'a>>,
    /// Found when a cap first seems to bind.
    families: OnceLock<Families>,
    cores: cores::Cores,
}

impl<'a> General<'a> {
    /// With a fixed opener the whole score table is not built: each part builds its own.
    pub fn new(context: &'a SearchContext, fixed_opener: bool) -> Result<Self, Cancelled> {
        Self::with(context, fixed_opener, Mute::worth_merging(context, 0..context.problem.secrets as u32, 0))
    }

    /// The same with every guess, in the order that one-step rules break their ties by.
    pub fn unmerged(context: &'a SearchContext, fixed_opener: bool) -> Result<Self, Cancelled> {
        Self::with(context, fixed_opener, None)
    }

    fn with(context: &'a SearchContext, fixed_opener: bool, mute: Option<Mute>) -> Result<Self, Cancelled> {
        let problem = context.problem;
        let rows: Vec<u32> = (0..problem.secrets as u32).collect();
        let counter = &mut WorkCounter::new(&context.monitor, None);
        let (guesses, needed) = Columns::of_problem(context, counter, mute.as_ref())?;
        let symmetry = Symmetry::of(problem);
        let frame = context.frame(Table::frame_bytes(problem, problem.secrets, problem.words()))?;
        let table = Table::new(
            context,
            counter,
            frame,
            problem.secrets_by_weight(),
            guesses,
            !fixed_opener && symmetry.is_none(),
        )?;
        let keys = rows.iter().map(|&id| Key::of(Fact::Candidate, id.into())).collect();
        let mut row_of = rows.clone();
        rows.iter().for_each(|&row| row_of[table.secrets[row as usize] as usize] = row);
        Ok(Self {
            near: neighbours::Neighbours::new(&table),
            cores: cores::Cores::new(&needed),
            table,
            rows,
            needed,
            mute: mute.map_or(0, |mute| mute.count()),
            row_of,
            keys,
            branching: OnceLock::new(),
            symmetry,
            families: OnceLock::new(),
        })
    }

    /// The memory that one thread needs outside the cache and the stored cells, at a usual depth.
    pub fn working_bytes(problem: &Problem) -> usize {
        let (secrets, guesses) = (problem.secrets, problem.words());
        // A count for each label, and a tile of cells for each plane.
        let labels =
            2048 + 4 * problem.codes().min(labels::DIRECT_CODES) as usize + 320 * table::BYTE_ROWS.min(secrets);
        3 * Table::frame_bytes(problem, secrets, guesses) + 128 * guesses + 64 * secrets + labels
    }

    fn node(&self, params: SearchParams) -> Node<'_> {
        let branching = self.branching.get().copied().unwrap_or(BranchingFactor::of(params.context.problem));
        let (table, demands) = (&self.table, legal::Demands::default());
        let near = keeps_neighbours(params.context, self.rows.len()).then_some(&self.near);
        Node {
            table,
            set: &self.rows,
            legal: &self.needed,
            clue: None,
            demands,
            left: params.cap,
            branching,
            mute: self.mute,
            lost: 0,
            near,
        }
    }

    pub fn follow(&self, params: SearchParams, rule: Rule, first: Option<u32>) -> Result<Plan, Cancelled> {
        let mut random = Random::new(if let Rule::Random(seed) = rule { seed } else { 0 });
        let first = first.and_then(|id| self.table.guesses.find(id));
        Searcher::new((self, params), None).follow(&self.node(params), rule, &mut random, first)
    }
}

impl Search for General<'_> {
    fn floor(&self, params: SearchParams) -> Cost {
        Searcher::new((self, params), None).least(&self.node(params), &self.rows, params.cap)
    }

    fn openers(&self, params: SearchParams, all: bool) -> Result<(Vec<Branch>, Cost), Cancelled> {
        let (problem, ids, floor) = (params.context.problem, &self.table.guesses.ids, self.floor(params));
        let at_floor = |guess: u32| (guess, Bound { least: floor, exact: false });
        if params.cap == 1 || self.rows.len() == 1 {
            return Ok((self.table.secrets.iter().copied().map(at_floor).collect(), floor));
        }
        let listing = if all { Listing::All } else { Listing::Pick };
        let (mut searcher, mut node) = (Searcher::new((self, params), None), self.node(params));
        if all {
            node.legal = &self.table.guesses.all;
        }
        let mut choices = searcher.choices(&mut node, NO_LIMIT, listing)?;
        self.branching.get_or_init(|| node.branching);
        if all {
            choices.list.sort_unstable_by_key(Move::turn);
        } else {
            searcher.arrange(&node, &mut choices.list);
        }
        let mut openers: Vec<Branch> =
            choices.list.iter().map(|choice| choice.branch(ids[choice.guess as usize])).collect();
        // Where clues restrict guesses, an opener that tells nothing can beat one that traps the player.
        if all && problem.legality != Legality::Free {
            let mut is_listed = vec![false; ids.len()];
            openers.iter().for_each(|opener| is_listed[opener.0 as usize] = true);
            openers.extend((0..ids.len() as u32).filter(|&id| !is_listed[id as usize]).map(at_floor));
        }
        Ok((openers, choices.known.bound))
    }

    fn is_redundant(&self, opener: u32) -> bool {
        let column = self.table.guesses.place_of(opener) as usize;
        self.needed[column / TILE] >> (column % TILE) & 1 == 0
    }

    fn quick_size(&self) -> usize {
        QUICK_PAIRS / self.table.guesses.ids.len()
    }

    fn start(&self, params: SearchParams, token: Arc<CancelToken>, visit: Visit) -> Result<(), Cancelled> {
        visit(&mut cursor::GeneralCursor::at_start(&mut Searcher::new((self, params), Some(token)), self.node(params)))
    }
}

/// One thread's state in a search.
struct Searcher<'a> {
    root: &'a General<'a>,
    params: SearchParams<'a>,
    counter: WorkCounter<'a>,
    scanner: scan::Scanner,
    splitter: split::Splitter,
    frames: Vec<attempt::Frame>,
    /// Scratch space for [`Families::examine`].
    members: Vec<u32>,
    /// The scans that refuted a set with two guesses left, since a core was last sought.
    refuting_scans: u32,
}

impl<'a> Searcher<'a> {
    /// Whether the scanned parts of a set are likely to bound later ones.
    fn keeps_neighbours(&self, size: usize) -> bool {
        keeps_neighbours(self.params.context, size)
    }

    /// Accounts for the lists of a set that is being searched.
    fn lease_frame(&self, candidates: usize, choices: usize) -> Result<Option<Lease<'a>>, Cancelled> {
        let bytes = 8 * candidates + size_of::<Move>() * choices;
        (bytes >= SMALL_FRAME).then(|| self.params.context.frame(bytes)).transpose()
    }
}

impl<'a> Worker<'a> for Searcher<'a> {
    type Seed = (&'a General<'a>, SearchParams<'a>);

    fn new((root, params): Self::Seed, token: Option<Arc<CancelToken>>) -> Self {
        let counter = WorkCounter::new(&params.context.monitor, token);
        Self {
            root,
            params,
            counter,
            scanner: scan::Scanner::new(),
            splitter: split::Splitter::default(),
            frames: Vec::new(),
            members: Vec::new(),
            refuting_scans: 0,
        }
    }

    fn seed(&self) -> Self::Seed {
        (self.root, self.params)
    }

    fn counter(&mut self) -> &mut WorkCounter<'a> {
        &mut self.counter
    }
}

//! The search for any game. Guesses lie across the lanes of vectors, so that the parts of 64 of
//! them are counted at once, and most never get further than that.

mod choose;
mod cursor;
mod labels;
mod legal;
mod merge;
mod neighbours;
mod node;
mod part_sizes;
mod plan;
mod rule;
mod scan;
mod search;
mod split;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use crate::base::Random;
use crate::guess::scoring::kernel::count::FEW_CODES;
use crate::guess::search::bounds::BranchingFactor;
use crate::guess::search::model::{Cost, CostedPlan, Move, NO_LIMIT, Problem, Rule, Wide, widen};
use crate::guess::search::runtime::{
    CancelToken, Cancelled, Fact, Key, Lease, SearchContext, SearchParams, WorkCounter, Worker,
};
use crate::guess::search::skeleton::{Branch, Search, Visit};
use choose::Listing;
use node::Node;
use symmetry::Symmetry;
use table::Table;

/// Frames below this size are too small to count.
const SMALL_FRAME: usize = 2048;

/// Where only candidates are legal, no two parts have the same guesses. With few codes, the counts
/// are all alike.
fn keeps_neighbours(context: &SearchContext, size: usize) -> bool {
    let (problem, switches) = (context.problem, context.switches);
    let promising = size >= 64 && (problem.codes() as usize) > FEW_CODES;
    switches.neighbours && !legal::only_candidates(problem) && (promising || switches.stress)
}

/// What all sets of a puzzle share.
pub(crate) struct General<'a> {
    table: Table<'a>,
    rows: Vec<u32>,
    keys: Vec<Key>,
    /// Known once the openers have been counted.
    branching: OnceLock<BranchingFactor>,
    near: neighbours::Neighbours,
    symmetry: Option<Symmetry<'a>>,
}

impl<'a> General<'a> {
    /// With a fixed opener the whole score table is not built: each part builds its own.
    pub fn new(context: &'a SearchContext, fixed_opener: bool) -> Result<Self, Cancelled> {
        let problem = context.problem;
        let rows: Vec<u32> = (0..problem.secrets as u32).collect();
        let guesses = table::Guesses::new(context, (0..problem.words() as u32).collect());
        let symmetry = Symmetry::of(problem);
        let frame = context.frame(Table::frame_bytes(problem, problem.secrets, problem.words()))?;
        let table = Table::new(
            context,
            &mut WorkCounter::new(&context.monitor, None),
            frame,
            rows.clone(),
            guesses,
            !fixed_opener && symmetry.is_none(),
        )?;
        let keys = rows.iter().map(|&id| Key::of(Fact::Candidate, id.into())).collect();
        Ok(Self { near: neighbours::Neighbours::new(&table), table, rows, keys, branching: OnceLock::new(), symmetry })
    }

    /// The memory that one thread needs outside the cache and the stored cells, at a usual depth.
    pub fn working_bytes(problem: &Problem) -> usize {
        let (secrets, guesses) = (problem.secrets, problem.words());
        // A count for each label, and a tile of cells for each plane.
        let labels = 4 * problem.codes().min(labels::DIRECT_CODES) as usize + 320 * table::BYTE_ROWS.min(secrets);
        3 * Table::frame_bytes(problem, secrets, guesses) + 96 * guesses + 64 * secrets + labels
    }

    fn node(&self, params: SearchParams) -> Node<'_> {
        let problem = params.context.problem;
        let misses = problem.scoring.hit(problem.length).min(problem.secrets as u32);
        let branching = self.branching.get().copied().unwrap_or(BranchingFactor { parts: misses + 1, misses });
        let (table, demands) = (&self.table, legal::Demands::default());
        let near = keeps_neighbours(params.context, self.rows.len()).then_some(&self.near);
        Node {
            table,
            set: &self.rows,
            legal: &table.guesses.all,
            clue: None,
            demands,
            left: params.cap,
            branching,
            mute: 0,
            near,
        }
    }

    /// A lower bound on the cost that takes no work.
    pub fn least(&self, params: SearchParams) -> Cost {
        params.costs.floor(self.rows.len(), params.cap, self.node(params).branching)
    }

    pub fn follow(&self, params: SearchParams, rule: Rule, first: Option<u32>) -> Result<CostedPlan, Cancelled> {
        let mut random = Random::new(if let Rule::Random(seed) = rule { seed } else { 0 });
        Searcher::new((self, params), None).follow(&self.node(params), rule, &mut random, first)
    }
}

impl Search for General<'_> {
    fn floor(&self, params: SearchParams) -> Wide {
        self.least(params).into()
    }

    fn openers(&self, params: SearchParams, all: bool) -> Result<(Vec<Branch>, Wide), Cancelled> {
        if let Some(cost) =
            params.costs.settled(self.rows.len(), params.cap).filter(|_| params.cap == 1 || self.rows.len() == 1)
        {
            return Ok((self.rows.iter().map(|&guess| Move::plain(guess, cost).branch(guess)).collect(), cost.into()));
        }
        let listing = if all { Listing::All } else { Listing::Pick };
        let (mut searcher, mut node) = (Searcher::new((self, params), None), self.node(params));
        let mut choices = searcher.choices(&mut node, NO_LIMIT, listing)?;
        self.branching.get_or_init(|| node.branching);
        if all {
            choices.list.sort_unstable_by_key(Move::turn);
        } else {
            searcher.arrange(&node, &mut choices.list);
        }
        Ok((choices.list.iter().map(|choice| choice.branch(choice.guess)).collect(), widen(choices.known.bound)))
    }

    fn start(&self, params: SearchParams, token: Arc<CancelToken>, visit: Visit) -> Result<(), Cancelled> {
        visit(&mut cursor::GeneralCursor::at_start(&mut Searcher::new((self, params), Some(token)), self.node(params)))
    }
}

/// One thread's part in a pass.
struct Searcher<'a> {
    root: &'a General<'a>,
    params: SearchParams<'a>,
    counter: WorkCounter<'a>,
    merits: scan::Merits,
    splitter: split::Splitter,
    frames: Vec<search::Frame>,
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
            merits: scan::Merits::new(),
            splitter: split::Splitter::default(),
            frames: Vec::new(),
        }
    }

    fn seed(&self) -> Self::Seed {
        (self.root, self.params)
    }

    fn counter(&mut self) -> &mut WorkCounter<'a> {
        &mut self.counter
    }
}

//! The search for any game. Guesses lie across the lanes of vectors, so that the parts of 64 of
//! them are counted at once, and most never get further than that.

mod choose;
mod labels;
mod legal;
mod merge;
mod near;
mod node;
mod plan;
mod rule;
mod scan;
mod search;
mod site;
mod split;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod weigh;

use std::sync::{Arc, OnceLock};

use super::cache::{Fact, Key};
use super::cost::{Cost, Fan, NO_LIMIT};
use super::kernel::count::FEW_CODES;
use super::memory::Lease;
use super::pass::{Choice, Costed, Pass, Shared};
use super::random::Random;
use super::share::Worker;
use super::site::{Branch, Search, Visit, Wide, widen};
use super::watch::{Halt, Meter, Recall};
use super::{Problem, Rule};
use choose::Listing;
use node::Node;
use symmetry::Symmetry;
use table::Table;

/// Frames below this size are too small to count.
const SMALL_FRAME: usize = 2048;

/// Where only candidates are legal, no two parts have the same guesses. With few codes, the counts
/// are all alike.
fn keeps_neighbours(shared: &Shared, size: usize) -> bool {
    let (problem, switches) = (shared.problem, shared.switches);
    let promising = size >= 64 && (problem.codes() as usize) > FEW_CODES;
    switches.neighbours && !legal::only_candidates(problem) && (promising || switches.restless)
}

/// What all sets of a puzzle share.
pub(super) struct General<'a> {
    table: Table<'a>,
    rows: Vec<u32>,
    keys: Vec<Key>,
    /// Known once the openers have been counted.
    fan: OnceLock<Fan>,
    near: near::Neighbours,
    symmetry: Option<Symmetry<'a>>,
}

impl<'a> General<'a> {
    /// With a fixed opener the whole score table is not built: each part builds its own.
    pub fn new(shared: &'a Shared, fixed_opener: bool) -> Result<Self, Halt> {
        let problem = shared.problem;
        let rows: Vec<u32> = (0..problem.secrets as u32).collect();
        let guesses = table::Guesses::new(shared, (0..problem.words() as u32).collect());
        let symmetry = Symmetry::of(problem);
        let frame = shared.frame(Table::frame_bytes(problem, problem.secrets, problem.words()))?;
        let table = Table::new(
            shared,
            &mut Meter::new(&shared.watch, None),
            frame,
            rows.clone(),
            guesses,
            !fixed_opener && symmetry.is_none(),
        )?;
        let keys = rows.iter().map(|&id| Key::of(Fact::Candidate, id.into())).collect();
        Ok(Self { near: near::Neighbours::new(&table), table, rows, keys, fan: OnceLock::new(), symmetry })
    }

    /// The memory that one thread needs outside the cache and the stored cells, at a usual depth.
    pub fn working_bytes(problem: &Problem) -> usize {
        let (secrets, guesses) = (problem.secrets, problem.words());
        // A count for each label, and a tile of cells for each plane.
        let labels = 4 * problem.codes().min(labels::DIRECT_CODES) as usize + 320 * table::BYTE_ROWS.min(secrets);
        3 * Table::frame_bytes(problem, secrets, guesses) + 96 * guesses + 64 * secrets + labels
    }

    fn node(&self, pass: Pass) -> Node<'_> {
        let problem = pass.shared.problem;
        let misses = problem.scoring.hit(problem.length).min(problem.secrets as u32);
        let fan = self.fan.get().copied().unwrap_or(Fan { parts: misses + 1, misses });
        let (table, demands) = (&self.table, legal::Demands::default());
        let near = keeps_neighbours(pass.shared, self.rows.len()).then_some(&self.near);
        Node {
            table,
            set: &self.rows,
            legal: &table.guesses.all,
            clue: None,
            demands,
            left: pass.cap,
            fan,
            mute: 0,
            near,
        }
    }

    /// A lower bound on the cost that takes no work.
    pub fn least(&self, pass: Pass) -> Cost {
        pass.costs.floor(self.rows.len(), pass.cap, self.node(pass).fan)
    }

    pub fn follow(&self, pass: Pass, rule: Rule, first: Option<u32>) -> Result<Costed, Halt> {
        let mut random = Random::new(if let Rule::Random(seed) = rule { seed } else { 0 });
        Searcher::new((self, pass), None).follow(&self.node(pass), rule, &mut random, first)
    }
}

impl Search for General<'_> {
    fn floor(&self, pass: Pass) -> Wide {
        self.least(pass).into()
    }

    fn openers(&self, pass: Pass, all: bool) -> Result<(Vec<Branch>, Wide), Halt> {
        if let Some(cost) =
            pass.costs.settled(self.rows.len(), pass.cap).filter(|_| pass.cap == 1 || self.rows.len() == 1)
        {
            return Ok((
                self.rows.iter().map(|&guess| Choice::plain(guess, cost).branch(guess)).collect(),
                cost.into(),
            ));
        }
        let listing = if all { Listing::All } else { Listing::Pick };
        let (mut searcher, mut node) = (Searcher::new((self, pass), None), self.node(pass));
        let mut choices = searcher.choices(&mut node, NO_LIMIT, listing)?;
        self.fan.get_or_init(|| node.fan);
        if all {
            choices.list.sort_unstable_by_key(Choice::turn);
        } else {
            searcher.arrange(&node, &mut choices.list);
        }
        Ok((choices.list.iter().map(|choice| choice.branch(choice.guess)).collect(), widen(choices.known.bound)))
    }

    fn start(&self, pass: Pass, recall: Arc<Recall>, visit: Visit) -> Result<(), Halt> {
        visit(&mut site::Stand::at_start(&mut Searcher::new((self, pass), Some(recall)), self.node(pass)))
    }
}

/// One thread's part in a pass.
struct Searcher<'a> {
    root: &'a General<'a>,
    pass: Pass<'a>,
    meter: Meter<'a>,
    merits: scan::Merits,
    splitter: split::Splitter,
    frames: Vec<search::Frame>,
}

impl<'a> Searcher<'a> {
    /// Whether the scanned parts of a set are likely to bound later ones.
    fn keeps_neighbours(&self, size: usize) -> bool {
        keeps_neighbours(self.pass.shared, size)
    }

    /// Accounts for the lists of a set that is being searched.
    fn lease_frame(&self, candidates: usize, choices: usize) -> Result<Option<Lease<'a>>, Halt> {
        let bytes = 8 * candidates + size_of::<Choice>() * choices;
        (bytes >= SMALL_FRAME).then(|| self.pass.shared.frame(bytes)).transpose()
    }
}

impl<'a> Worker<'a> for Searcher<'a> {
    type Seed = (&'a General<'a>, Pass<'a>);

    fn new((root, pass): Self::Seed, recall: Option<Arc<Recall>>) -> Self {
        let meter = Meter::new(&pass.shared.watch, recall);
        Self {
            root,
            pass,
            meter,
            merits: scan::Merits::new(),
            splitter: split::Splitter::default(),
            frames: Vec::new(),
        }
    }

    fn seed(&self) -> Self::Seed {
        (self.root, self.pass)
    }

    fn meter(&mut self) -> &mut Meter<'a> {
        &mut self.meter
    }
}

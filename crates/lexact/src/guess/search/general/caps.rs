//! The cuts for a cap that binds. They show that a set or a guess loses a secret, without working out a total.

use std::sync::Mutex;

use super::Searcher;
use super::choose::Choices;
use super::cores::{Doomed, LARGEST_SOURCE};
use super::node::Node;
use crate::guess::scoring::Legality;
use crate::guess::scoring::kernel::{TILE, ones};
use crate::guess::search::bounds::{Families, Twins};
use crate::guess::search::model::{CachedBound, Cost, Costs, Move};
use crate::guess::search::runtime::{Cancelled, SearchParams};

/// Seeking a core takes about as long as this many scans.
const SCANS_PER_CORE: u32 = 24;

impl<'a> Searcher<'a> {
    /// What the families of near twins say of a set.
    pub(super) fn twins(&mut self, node: &Node) -> Twins {
        let (context, root) = (self.params.context, self.root);
        if !Families::may_bind(context, node.set.len(), node.left) {
            return Twins::default();
        }
        let families = root.families.get_or_init(|| Families::new(context));
        families.examine(context, &root.table.guesses.letters, node.secrets(), node.left, &mut self.members)
    }

    /// Whether no strategy that loses a secret is below this limit.
    #[inline]
    pub(super) fn forbids_loss(&self, limit: Cost) -> bool {
        limit <= self.params.costs.penalty()
    }

    /// Whether some strategy finds every candidate. It ends at the first that does, so it is far quicker than the least total.
    pub(super) fn can_win(&mut self, node: &Node) -> Result<bool, Cancelled> {
        let params = self.params;
        self.params = SearchParams { costs: Costs::LOST, ..params };
        let (known, key) = self.probe(node, self.least(node, node.set, node.left));
        let known = if known.is_exact() || known.bound > 0 { Ok(known) } else { self.search(node, known, key, 1) };
        self.params = params;
        Ok(known?.bound == 0)
    }

    /// Where clues restrict guesses, the lists are short and few sets fail for a core. A beam search must
    /// list the same guesses each time, whatever was learnt meanwhile.
    fn uses_cores(&self) -> bool {
        let context = self.params.context;
        context.switches.cores && context.problem.legality == Legality::Free && self.params.is_exact()
    }

    /// Takes note of a set that two guesses cannot win. Seeking cores takes at most as long as the scans that they may save.
    pub(super) fn learn_core(&mut self, node: &Node) {
        let context = self.params.context;
        self.refuting_scans += if context.switches.stress { SCANS_PER_CORE } else { 1 };
        if self.refuting_scans >= SCANS_PER_CORE && node.set.len() <= LARGEST_SOURCE && self.uses_cores() {
            let secrets = Vec::from_iter(node.secrets());
            let is_kept =
                self.root.cores.learn(context, &self.root.table.guesses, &secrets, &mut self.splitter.scratch);
            self.refuting_scans = if is_kept { SCANS_PER_CORE - SCANS_PER_CORE / 8 } else { 0 };
        }
    }

    /// The guesses that cores rule out, where that is of use.
    pub(super) fn doomed(&self, node: &Node, limit: Cost) -> Option<Mutex<Doomed<'a>>> {
        let (root, is_promising) = (self.root, self.params.costs.step == 0 || !self.root.cores.is_empty());
        let applies = node.left == 3 && self.forbids_loss(limit) && is_promising && self.uses_cores();
        applies.then(|| Mutex::new(root.cores.doomed(self.params.context, node.secrets())))
    }

    /// The guesses that are not doomed, if they are so few that trying them all is quicker than a scan.
    pub(super) fn few_survivors(&self, node: &Node, doomed: &Doomed) -> Option<Choices> {
        let (all, costs) = (&self.root.table.guesses, self.params.costs);
        // For the total, a scan drops most guesses. For a win, it only orders them.
        let share = if costs.step == 0 || self.params.context.switches.stress { 3 } else { 48 };
        if (all.ids.len() - doomed.count()) * share > all.ids.len() {
            return None;
        }
        let places = (0..).zip(all.all.iter().zip(&doomed.places));
        let places = places.flat_map(|(tile, (all, doomed))| ones(all & !doomed).map(move |lane| tile * TILE + lane));
        let choice = |place: usize| {
            let guess = node.table.guesses.find(all.ids[place])?;
            let is_listed = node.legal[guess as usize / TILE] >> (guess as usize % TILE) & 1 == 1;
            is_listed.then_some(Move { guess, place: place as u32, order: 0, bound: 0 })
        };
        Some(Choices {
            list: places.filter_map(choice).collect(),
            others: costs.penalty(),
            known: CachedBound::sized(0),
        })
    }
}

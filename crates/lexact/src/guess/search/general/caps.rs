//! The cuts for a cap that binds. They show that a set or a guess loses a secret, without working out a total.

use std::sync::Mutex;

use super::Searcher;
use super::choose::Choices;
use super::cores::{Doomed, LARGEST_SOURCE};
use super::node::Node;
use crate::guess::scoring::Legality;
use crate::guess::scoring::kernel::{TILE, ones};
use crate::guess::search::bounds::{Families, Twins};
use crate::guess::search::model::{CachedBound, Cost, Costs, Move, NO_LIMIT};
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

    /// The least weight that a set loses, if that is at most `allowance`, and otherwise a lower bound above it.
    /// A guess that loses nothing ends this search, so it is far quicker than the one for the least total.
    pub(super) fn least_loss(&mut self, node: &Node, allowance: u64) -> Result<u64, Cancelled> {
        let (params, limit) = (self.params, Cost::from(allowance) + 1);
        self.params = SearchParams { costs: Costs::LOST, ..params };
        let (known, key) = self.probe(node, self.least(node, node.set, node.left));
        let known =
            if known.is_exact() || known.bound >= limit { Ok(known) } else { self.search(node, known, key, limit) };
        self.params = params;
        Ok(Costs::LOST.lost(known?.bound))
    }

    /// Whether the losses of a set are settled before its total, where the limit allows some.
    pub(super) fn settles_losses_first(&self, size: usize, left: u32) -> bool {
        let params = self.params;
        let may_bind = left > 2 && (left as usize) < size;
        may_bind && params.costs.step > 0 && params.context.switches.winning_first && params.is_exact()
    }

    /// Where clues restrict guesses, the lists are short and few sets fail for a core. A beam search must
    /// list the same guesses each time, whatever was learnt meanwhile.
    fn uses_cores(&self) -> bool {
        let context = self.params.context;
        context.switches.cores && context.problem.legality == Legality::Free && self.params.is_exact()
    }

    /// Takes note of a set of which two guesses lose more than `allowance`. Seeking cores takes at most as long
    /// as the scans that they may save.
    pub(super) fn learn_core(&mut self, node: &Node, allowance: u64) {
        let context = self.params.context;
        let heavy = node.set.partition_point(|&row| node.table.weight(row) > allowance);
        self.refuting_scans += if context.switches.stress { SCANS_PER_CORE } else { 1 };
        if self.refuting_scans >= SCANS_PER_CORE && (3..=LARGEST_SOURCE).contains(&heavy) && self.uses_cores() {
            let secrets = Vec::from_iter(node.secrets().take(heavy));
            let is_kept =
                self.root.cores.learn(context, &self.root.table.guesses, &secrets, &mut self.splitter.scratch);
            self.refuting_scans = if is_kept { SCANS_PER_CORE - SCANS_PER_CORE / 8 } else { 0 };
        }
    }

    /// The guesses that cores rule out, where that is of use.
    pub(super) fn doomed(&self, node: &Node, limit: Cost) -> Option<Mutex<Doomed<'a>>> {
        let (root, SearchParams { context, costs, .. }) = (self.root, self.params);
        let is_promising = || costs.step == 0 || !root.cores.is_empty();
        let allowance = (node.left == 3).then(|| costs.allowance(limit))?;
        let applies = node.table.weight(node.set[0]) > allowance && is_promising() && self.uses_cores();
        applies.then(|| Mutex::new(root.cores.doomed(context.problem, node.secrets().collect(), allowance)))
    }

    /// The guesses that are not doomed, if they are so few that trying them all is quicker than a scan.
    pub(super) fn few_survivors(&self, node: &Node, doomed: &Doomed) -> Option<Choices> {
        let (all, costs) = (&self.root.table.guesses, self.params.costs);
        // For the total, a scan drops most guesses. For a win, it only orders them.
        let share = if costs.step == 0 || self.params.context.switches.stress { 3 } else { 48 };
        let (survivors, guesses) = doomed.survivors();
        if survivors * share > guesses {
            return None;
        }
        let places = (0..).zip(self.root.cores.guesses.iter().zip(&doomed.places));
        let places = places.flat_map(|(tile, (all, doomed))| ones(all & !doomed).map(move |lane| tile * TILE + lane));
        let choice = |place: usize| {
            let guess = node.table.guesses.find(all.ids[place])?;
            let is_listed = node.legal[guess as usize / TILE] >> (guess as usize % TILE) & 1 == 1;
            is_listed.then_some(Move { guess, place: place as u32, order: 0, bound: 0 })
        };
        Some(Choices {
            list: places.filter_map(choice).collect(),
            others: if survivors < guesses { costs.of(0, doomed.loss()) } else { NO_LIMIT },
            known: CachedBound::sized(0),
        })
    }
}

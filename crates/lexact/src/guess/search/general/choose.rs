//! Bounds a set from the parts of its guesses, and lists the guesses worth trying.

use super::Searcher;
use super::node::Node;
use super::scan::Scan;
use super::symmetry::Group;
use super::table::BYTE_ROWS;
use crate::guess::scoring::kernel::all_ones;
use crate::guess::scoring::kernel::count::FEW_CODES;
use crate::guess::search::bounds::BranchingFactor;
use crate::guess::search::model::{CachedBound, Cost, Move, NO_LIMIT, Stage, after};
use crate::guess::search::runtime::Cancelled;

/// With few codes, the sizes of the parts order the guesses of a set larger than this,
const SIZES_ORDER_FROM: usize = 20;
/// and bound it where it has this many candidates for each part.
const SIZES_BOUND_FROM: usize = 6;
/// From this size on, a set's symmetries are sought before its guesses are tried,
const SYMMETRY_FROM: usize = 12;
/// and from this size on, before they are weighed.
const EARLY_SYMMETRY_FROM: usize = 256;

/// Why guesses are listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Listing {
    /// Only to bound the set: none is kept.
    Bound,
    /// To find the cost.
    Cost,
    /// To pick a guess. The order must then depend on nothing but the position.
    Pick,
    /// To rank them, so that none may stand for another.
    All,
}

/// The guesses that may cost less than some limit, as columns, in no order.
pub(super) struct Choices {
    pub list: Vec<Move>,
    /// A lower bound for the guesses that are not listed.
    pub others: Cost,
    /// What the counts say of the set.
    pub known: CachedBound,
}

/// What a guess's merit says of its cost on one set.
struct Merit {
    size: Cost,
    left: u32,
    step: Cost,
    penalty: Cost,
    /// The most that the later guesses find in one part.
    reach: Cost,
}

impl Merit {
    /// A part of m candidates costs at least 2m - 1 and a hit nothing, so a guess costs at least
    /// 3n less its parts and its hit. With two guesses left, only one secret of each part is found.
    fn bound(&self, merit: usize) -> Cost {
        let merit = merit as Cost;
        let total = if self.left == 2 { 2 * self.size - 1 } else { 3 * self.size - merit };
        total * self.step + self.size.saturating_sub(merit * self.reach) * self.penalty
    }

    /// From this merit on the bound is the cost, and only a candidate could have a lower one: no
    /// part has more than two candidates, or, if only losses count, more than there are guesses.
    fn enough(&self, listing: Listing) -> usize {
        match listing {
            Listing::All => usize::MAX,
            Listing::Bound | Listing::Cost if self.step == 0 && self.left > 3 => {
                (self.size + 3).saturating_sub(self.left.into()) as usize
            }
            _ => self.size as usize,
        }
    }
}

impl Searcher<'_> {
    /// Whether bytes can count the parts of this set.
    fn countable(node: &Node) -> bool {
        node.table.is_narrow() || node.set.len() <= BYTE_ROWS
    }

    pub(super) fn has_few_codes(&self) -> bool {
        let problem = self.params.context.problem;
        (problem.codes() as usize) <= FEW_CODES
    }

    /// Whether the sizes of the parts bound this set better than their number does.
    pub(super) fn needs_sizes(&self, node: &Node) -> bool {
        !Self::countable(node)
            || (self.has_few_codes() && node.set.len() > SIZES_BOUND_FROM * node.branching.parts as usize)
    }

    fn merit(&self, node: &Node) -> Merit {
        let (costs, size) = (self.params.costs, node.set.len() as Cost);
        let reach = if Cost::from(node.left) < size { node.branching.reach(node.left - 1) } else { size };
        Merit { size, left: node.left, step: costs.step, penalty: costs.penalty, reach }
    }

    /// Counts every guess's parts on an opened node. Gives the best merit and what it says.
    pub(super) fn count(&mut self, node: &mut Node, listing: Listing) -> Result<(usize, CachedBound), Cancelled> {
        let (context, size) = (self.params.context, node.set.len());
        let enough = self.merit(node).enough(listing);
        let scan = Scan { table: node.table, legal: node.legal, set: node.set, hits: node.left != 2, enough };
        let tally = self.merits.scan(context, &mut self.counter, &mut self.splitter.scratch, scan)?;
        if let Some(branching) = tally.branching.filter(|_| context.switches.branching) {
            node.branching = branching;
        }
        let bound = self.merit(node).bound(tally.best).max(self.params.costs.floor(size, node.left, node.branching));
        let exact = tally.best >= enough && node.left > 2;
        Ok((tally.best, CachedBound { bound, stage: if exact { Stage::Exact } else { Stage::Scanned } }))
    }

    /// The least that a part of this size costs after one more guess.
    #[inline]
    pub(super) fn floor(&self, node: &Node, size: usize) -> Cost {
        let (costs, left) = (self.params.costs, after(node.left));
        costs.settled(size, left).unwrap_or_else(|| costs.floor(size, left, node.branching))
    }

    /// What it says of a set that no guess cuts it into more than `parts` parts.
    pub(super) fn bound_by_parts(&self, node: &Node, parts: usize) -> Cost {
        self.merit(node).bound((parts + usize::from(node.left != 2)).min(node.set.len() + 1))
    }

    /// The guesses of an opened node that may cost less than `limit`.
    pub(super) fn choices(&mut self, node: &mut Node, limit: Cost, listing: Listing) -> Result<Choices, Cancelled> {
        let (context, size) = (self.params.context, node.set.len());
        let mut choices =
            Choices { list: Vec::new(), others: NO_LIMIT, known: CachedBound { bound: 0, stage: Stage::Scanned } };
        if !Self::countable(node) {
            self.counter.node(0)?;
            let parts = self.list_by_sizes(node, node.legal, limit, listing, &mut choices)?;
            if context.switches.branching {
                node.branching = BranchingFactor { parts, misses: parts };
            }
            return Ok(choices);
        }
        let best;
        (best, choices.known) = self.count(node, listing)?;
        if matches!(listing, Listing::Bound | Listing::Cost)
            && (choices.known.is_exact() || choices.known.bound >= limit)
        {
            return Ok(choices);
        }

        // A guess of one part tells nothing, and in no mode does it make another guess legal.
        let merit = self.merit(node);
        let bound = |count: usize| if context.switches.counting { merit.bound(count) } else { 0 };
        let cut = (2..=best).rev().find(|&count| bound(count) >= limit);
        let mut columns = self.merits.columns(context, cut.map_or(2, |cut| cut + 1));
        choices.others = cut.map_or(NO_LIMIT, bound);

        if self.has_few_codes() && size > SIZES_ORDER_FROM {
            self.list_by_sizes(node, &columns, limit, listing, &mut choices)?;
        } else if !self.params.is_exact() && size > 8 {
            // A draft looks closer at the best few, as it will try still fewer.
            let few =
                |columns: &[u64]| all_ones(columns).count() >= self.params.width.saturating_mul(4).saturating_add(40);
            let mut tiers = (cut.unwrap_or(1) + 1..=best).rev().map(|floor| self.merits.columns(context, floor));
            columns = tiers.find(|columns| few(columns)).unwrap_or(columns);
            self.list_by_sizes(node, &columns, limit, listing, &mut choices)?;
        } else {
            all_ones(&columns).for_each(|guess| {
                let merit = self.merits.of(guess);
                choices.list.push(Move { guess, order: 255 - merit as u32, bound: bound(merit) });
            });
        }
        Ok(choices)
    }

    /// Bounds and orders `columns` by the sizes of their parts, and gives the most parts, or more.
    fn list_by_sizes(
        &mut self,
        node: &Node,
        columns: &[u64],
        limit: Cost,
        listing: Listing,
        choices: &mut Choices,
    ) -> Result<u32, Cancelled> {
        let dear = node.table.lines().is_none() || node.set.len() >= EARLY_SYMMETRY_FROM;
        let mut columns = columns.to_vec();
        if let Some(mut group) = (dear && listing != Listing::All).then(|| self.group(node)).flatten() {
            for column in all_ones(&columns.clone()) {
                if !group.is_new(self.params.context.problem.word(node.table.guesses.ids[column as usize])) {
                    columns[column as usize / 64] &= !(1 << (column % 64));
                }
            }
        }
        let mut least = choices.others;
        let parts = self.weigh(node, &columns, |choice| {
            least = least.min(choice.bound);
            if choice.bound >= limit {
                choices.others = choices.others.min(choice.bound);
            } else if listing != Listing::Bound {
                choices.list.push(choice);
            }
        })?;
        choices.known = choices.known.and(CachedBound { bound: least, stage: Stage::Scanned });
        Ok(parts)
    }

    fn group(&self, node: &Node) -> Option<Group> {
        self.root.symmetry.as_ref().filter(|_| self.params.context.switches.symmetry)?.group(node.secrets())
    }

    /// Puts choices in their order, keeps the first of those that a symmetry maps to each other,
    /// and keeps no more than the pass is wide.
    pub(super) fn arrange(&self, node: &Node, list: &mut Vec<Move>) {
        list.sort_unstable_by_key(Move::turn);
        let worth_it = self.params.context.switches.stress || (node.set.len() >= SYMMETRY_FROM && list.len() >= 8);
        if let Some(mut group) = worth_it.then(|| self.group(node)).flatten() {
            list.retain(|choice| {
                group.is_new(self.params.context.problem.word(node.table.guesses.ids[choice.guess as usize]))
            });
        }
        list.truncate(self.params.width);
    }
}

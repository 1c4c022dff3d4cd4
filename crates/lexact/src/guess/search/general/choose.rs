//! Bounds a set from the parts of its guesses, and lists the guesses worth trying.

use super::Searcher;
use super::excess::Excess;
use super::node::Node;
use super::scan::{self, MOST_ROWS, NO_CEILING, Tally};
use super::symmetry::Group;
use crate::guess::scoring::kernel::count::FEW_CODES;
use crate::guess::scoring::kernel::{TILE, all_ones};
use crate::guess::search::bounds::BranchingFactor;
use crate::guess::search::model::{CachedBound, Cost, Move, NO_LIMIT, Stage, after};
use crate::guess::search::runtime::Cancelled;

/// With few codes, the sizes of the parts order the guesses of a set larger than this.
const SIZES_ORDER_FROM: usize = 20;
/// With few codes, the sizes of the parts bound a set that has this many candidates for each part.
const SIZES_BOUND_FROM: usize = 6;
/// From this size on, a set's symmetries are sought before its guesses are tried.
const SYMMETRY_FROM: usize = 12;
/// From this size on, they are sought even before the guesses are measured.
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
    /// To pick among equally cheap guesses, so that only a symmetry lets one stand for another.
    Ties,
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

impl Searcher<'_> {
    pub(super) fn has_few_codes(&self) -> bool {
        self.params.context.problem.codes() as usize <= FEW_CODES
    }

    /// Whether the sizes of the parts bound this set better than their number does.
    pub(super) fn needs_sizes(&self, node: &Node) -> bool {
        node.set.len() > MOST_ROWS
            || (self.has_few_codes() && node.set.len() > SIZES_BOUND_FROM * node.branching.parts as usize)
    }

    /// Whether the guesses of this set are tried in the order of their excess.
    pub(super) fn is_ordered_by_excess(&self, node: &Node) -> bool {
        self.params.is_exact() && node.set.len() <= if self.has_few_codes() { SIZES_ORDER_FROM } else { MOST_ROWS }
    }

    fn is_listed_by_sizes(&self, node: &Node) -> bool {
        self.has_few_codes() && node.set.len() > SIZES_ORDER_FROM
    }

    /// Scans an opened node, listing the guesses that may cost less than `limit`, and says what follows for the set.
    pub(super) fn count(
        &mut self,
        node: &mut Node,
        limit: Cost,
        listing: Listing,
    ) -> Result<(Tally, CachedBound), Cancelled> {
        let (context, costs) = (self.params.context, self.params.costs);
        let excess = Excess::of(costs, node);
        // Where only losses count, a guess is good enough if no part has more candidates than there are guesses after it.
        let any_win = costs.step == 0 && matches!(listing, Listing::Bound | Listing::Cost);
        let request = scan::Request {
            wanted: match listing {
                Listing::Bound => 0,
                _ if context.switches.counting => excess.reaching(limit),
                _ => excess.beyond_all(),
            },
            ties: matches!(listing, Listing::Ties | Listing::All),
            enough: any_win.then(|| if node.table.is_weighted() { 0 } else { u64::from(node.left) - 2 }),
            // With two guesses left every repeat is a loss. Where one loss is too many, it does not matter how many there are.
            ceiling: if node.left == 2 && self.forbids_loss(limit) && context.switches.counting {
                1
            } else {
                NO_CEILING
            },
            as_marks: listing != Listing::Bound && self.is_listed_by_sizes(node),
            fixed_order: !matches!(listing, Listing::Bound | Listing::Cost) || !self.params.is_exact(),
        };
        let tally = self.scanner.scan(context, &mut self.counter, &mut self.splitter, node, request)?;
        if let Some(branching) = tally.branching.filter(|_| context.switches.branching) {
            node.branching = node.branching.min(branching);
        }
        let bound = Excess::of(costs, node).bound(tally.best.excess).max(self.least(node, node.set, node.left));
        let stage = if tally.attained { Stage::Exact } else { Stage::Scanned };
        Ok((tally, CachedBound { bound, stage }))
    }

    /// A lower bound for some candidates of a node, from their number and their weights alone.
    #[inline]
    pub(super) fn least(&self, node: &Node, rows: &[u32], left: u32) -> Cost {
        if !node.table.is_weighted() {
            return self.least_of_size(node, rows.len(), left);
        }
        let (guesses, lost) = node.branching.least(rows.len(), left, |found| node.table.weight_of(&rows[found..]));
        self.params.costs.of(guesses, lost)
    }

    #[inline]
    pub(super) fn least_of_size(&self, node: &Node, size: usize, left: u32) -> Cost {
        let costs = self.params.costs;
        costs.settled(size, left).unwrap_or_else(|| node.branching.floor(costs, size, left))
    }

    /// The sum of [`least_of_size`](Self::least_of_size) over some sizes. It goes level by level, as
    /// [`BranchingFactor::least`] does for one size, so that no branch depends on a size.
    #[inline]
    pub(super) fn floors_of_sizes(&self, node: &Node, sizes: &[u32], left: u32) -> Cost {
        let (mut guesses, mut lost) = (0, 0);
        for (level, reach) in (0..=left).zip(node.branching.reaches()) {
            let beyond = u64::from(sizes.iter().map(|size| size.saturating_sub(reach as u32)).sum::<u32>());
            if beyond == 0 {
                break;
            }
            *(if level < left { &mut guesses } else { &mut lost }) += beyond;
        }
        self.params.costs.of(guesses, lost)
    }

    /// The least that a part costs after one more guess. It is the cost itself where the part is [settled](crate::guess::search::model::Costs::settled).
    #[inline]
    pub(super) fn floor(&self, node: &Node, part: &[u32]) -> Cost {
        self.least(node, part, after(node.left))
    }

    /// The guesses of an opened node that may cost less than `limit`.
    pub(super) fn choices(&mut self, node: &mut Node, limit: Cost, listing: Listing) -> Result<Choices, Cancelled> {
        let (context, size) = (self.params.context, node.set.len());
        let mut choices = Choices { list: Vec::new(), others: NO_LIMIT, known: CachedBound::scanned(0) };
        if size > MOST_ROWS {
            self.counter.node(0)?;
            let parts = self.list_by_sizes(node, node.legal.to_vec(), limit, listing, &mut choices)?;
            if context.switches.branching {
                node.branching = node.branching.min(BranchingFactor { parts, misses: parts });
            }
            return Ok(choices);
        }
        let by_sizes = self.is_listed_by_sizes(node);
        let (tally, known) =
            self.count(node, limit, if by_sizes && listing == Listing::Bound { Listing::Cost } else { listing })?;
        choices.known = known;
        if matches!(listing, Listing::Bound | Listing::Cost) && (known.is_exact() || known.bound >= limit) {
            return Ok(choices);
        }
        let excess = Excess::of(self.params.costs, node);
        if tally.unlisted < excess.beyond_all() {
            choices.others = excess.bound(tally.unlisted);
        }
        let listed = &mut self.scanner.listed;

        // A beam search measures only the likeliest guesses, since it will try still fewer.
        let few = self.params.width.saturating_mul(4).saturating_add(60);
        if !by_sizes && listed.len() > few {
            listed.select_nth_unstable_by_key(few, |rated| (rated.order, rated.column));
            listed.truncate(few);
        }
        if by_sizes || (!self.params.is_exact() && size > 8) {
            let columns = self.scanner.take_columns(node.legal.len());
            self.list_by_sizes(node, columns, limit, listing, &mut choices)?;
            return Ok(choices);
        }
        // A guess of one part tells nothing, and in no mode does it make another guess legal.
        let useless = self.scanner.repeats_of_one_part();
        choices.list.reserve(self.scanner.listed.len());
        for rated in &self.scanner.listed {
            if rated.repeats >= useless {
                self.splitter.measure(context.problem, node.table, node.set, rated.column);
                if self.splitter.sizes.len() == 1 {
                    continue;
                }
            }
            let bound = if context.switches.counting { excess.bound(rated.excess) } else { 0 };
            choices.list.push(Move {
                guess: rated.column,
                place: node.table.guesses.place(rated.column),
                order: rated.order,
                bound,
            });
        }
        Ok(choices)
    }

    /// Bounds and orders `columns` by the sizes of their parts, and gives the most parts, or more.
    fn list_by_sizes(
        &mut self,
        node: &Node,
        mut columns: Vec<u64>,
        limit: Cost,
        listing: Listing,
        choices: &mut Choices,
    ) -> Result<u32, Cancelled> {
        let is_slow = node.table.lines().is_none() || node.set.len() >= EARLY_SYMMETRY_FROM;
        if let Some(mut group) = (is_slow && listing != Listing::All).then(|| self.group(node)).flatten() {
            for column in all_ones(&columns.clone()) {
                if !group.is_new(self.params.context.problem.word(node.table.guesses.ids[column as usize])) {
                    columns[column as usize / TILE] &= !(1 << (column as usize % TILE));
                }
            }
        }
        let mut least = choices.others;
        let parts = self.weigh(node, &columns, if listing == Listing::Bound { 0 } else { limit }, |choice| {
            least = least.min(choice.bound);
            if choice.bound >= limit {
                choices.others = choices.others.min(choice.bound);
            } else if listing != Listing::Bound {
                choices.list.push(choice);
            }
        })?;
        choices.known = self.params.merge(choices.known, CachedBound::scanned(least));
        Ok(parts)
    }

    fn group(&self, node: &Node) -> Option<Group> {
        self.root.symmetry.as_ref().filter(|_| self.params.context.switches.symmetry)?.group(node.secrets())
    }

    /// Puts choices in their order, keeps the first of those that a symmetry maps to each other,
    /// and keeps no more than the search is wide.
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

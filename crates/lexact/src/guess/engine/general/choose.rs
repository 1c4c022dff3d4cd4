//! Bounds a set from the parts of its guesses, and lists the guesses worth trying.

use std::cmp::Reverse;

use super::super::cache::{Known, Stage};
use super::super::cost::{Cost, Fan, NO_LIMIT, after};
use super::super::kernel::count::FEW_CODES;
use super::super::pass::Choice;
use super::super::switches::tune;
use super::super::watch::Halt;
use super::Searcher;
use super::node::Node;
use super::scan::Scan;
use super::split::hit_row;
use super::table::{BYTE_ROWS, cell_values};

/// Why guesses are listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Listing {
    /// To find the cost.
    Cost,
    /// To pick a guess. The order must then depend on nothing but the position.
    Pick,
    /// To rank them, so that none may stand for another.
    All,
}

/// The guesses that may cost less than some limit, as columns, the likeliest first.
pub(super) struct Choices {
    pub list: Vec<Choice>,
    /// A lower bound for the guesses that are not listed.
    pub others: Cost,
    /// What the counts say of the set.
    pub known: Known,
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
            Listing::Cost if self.step == 0 && self.left > 3 => {
                (self.size + 3).saturating_sub(self.left.into()) as usize
            }
            _ => self.size as usize,
        }
    }
}

impl Searcher<'_> {
    /// Whether bytes can count the parts of this set.
    fn countable(node: &Node) -> bool {
        node.table.holds_codes() || node.set.len() <= BYTE_ROWS
    }

    fn has_few_codes(&self) -> bool {
        let problem = self.pass.shared.problem;
        cell_values(problem.scoring, problem.length) <= FEW_CODES
    }

    /// Whether the sizes of the parts bound this set better than their number does.
    pub(super) fn needs_sizes(&self, node: &Node) -> bool {
        !Self::countable(node)
            || (self.has_few_codes() && node.set.len() > tune(4, 6) as usize * node.fan.parts as usize)
    }

    fn merit(&self, node: &Node) -> Merit {
        let (costs, size) = (self.pass.costs, node.set.len() as Cost);
        let reach = if Cost::from(node.left) < size { node.fan.reach(node.left - 1) } else { size };
        Merit { size, left: node.left, step: costs.step, penalty: costs.penalty, reach }
    }

    /// Counts every guess's parts on an opened node. Gives the best merit and what it says.
    pub(super) fn count(&mut self, node: &mut Node, listing: Listing) -> Result<(usize, Known), Halt> {
        let (shared, size) = (self.pass.shared, node.set.len());
        let enough = self.merit(node).enough(listing);
        let scan = Scan { table: node.table, legal: node.legal, set: node.set, hits: node.left != 2, enough };
        let tally = self.merits.scan(shared, &mut self.meter, &mut self.splitter.scratch, scan)?;
        if let Some(fan) = tally.fan.filter(|_| shared.switches.fan) {
            node.fan = fan;
        }
        let bound = self.merit(node).bound(tally.best).max(self.pass.costs.floor(size, node.left, node.fan));
        let exact = tally.best >= enough && node.left > 2;
        Ok((tally.best, Known { bound, stage: if exact { Stage::Exact } else { Stage::Scanned } }))
    }

    /// The least that a part of this size costs after one more guess.
    #[inline]
    pub(super) fn floor(&self, node: &Node, size: usize) -> Cost {
        let (costs, left) = (self.pass.costs, after(node.left));
        costs.settled(size, left).unwrap_or_else(|| costs.floor(size, left, node.fan))
    }

    /// The guesses of an opened node that may cost less than `limit`.
    pub(super) fn choices(&mut self, node: &mut Node, limit: Cost, listing: Listing) -> Result<Choices, Halt> {
        let (shared, size) = (self.pass.shared, node.set.len());
        if !Self::countable(node) {
            self.meter.node(0)?;
            let columns = node.legal_columns().collect();
            let known = Known { bound: 0, stage: Stage::Scanned };
            return self.by_sizes(node, columns, limit, Choices { list: Vec::new(), others: NO_LIMIT, known });
        }
        let (best, known) = self.count(node, listing)?;
        if listing == Listing::Cost && (known.is_exact() || known.bound >= limit) {
            return Ok(Choices { list: Vec::new(), others: known.bound, known });
        }
        // A guess of one part tells nothing, and in no mode does it make another guess legal.
        let merit = self.merit(node);
        let hopeless = |count: &usize| shared.switches.counting && merit.bound(*count) >= limit;
        let cut = (2..=best).rev().find(hopeless);
        let mut columns = self.merits.columns(shared, cut.map_or(2, |cut| cut + 1));
        let choices = Choices { list: Vec::new(), others: cut.map_or(NO_LIMIT, |cut| merit.bound(cut)), known };

        let symmetry = self.root.symmetry.as_ref().filter(|_| shared.switches.symmetry && listing != Listing::All);
        let worth_it = shared.switches.restless || (size >= tune(5, 12) as usize && columns.len() >= 8);
        if let Some(mut group) = symmetry.filter(|_| worth_it).and_then(|symmetry| symmetry.group(node.secrets())) {
            columns.retain(|&column| group.is_new(shared.problem.word(node.table.guesses[column as usize])));
        }
        if self.has_few_codes() && size > tune(6, 20) as usize {
            return self.by_sizes(node, columns, limit, choices);
        }
        if !self.pass.is_exact() && size > 8 {
            // A draft looks closer at a few guesses, as it will try still fewer.
            columns.sort_by_key(|&column| Reverse(self.merits.of(column)));
            columns.truncate(self.pass.width.saturating_mul(4).saturating_add(60));
            columns.sort_unstable();
            return self.by_sizes(node, columns, limit, choices);
        }
        let bound = |column| if shared.switches.counting { merit.bound(self.merits.of(column)) } else { 0 };
        let list =
            self.merits.best_first(&columns).into_iter().map(|guess| Choice { guess, bound: bound(guess) }).collect();
        Ok(Choices { list, ..choices })
    }

    /// Bounds and orders `columns` by the sizes of their parts.
    fn by_sizes(
        &mut self,
        node: &mut Node,
        columns: Vec<u32>,
        limit: Cost,
        mut choices: Choices,
    ) -> Result<Choices, Halt> {
        let (shared, size) = (self.pass.shared, node.set.len());
        let floors = std::iter::once(0).chain((1..=size).map(|size| self.floor(node, size)));
        let weights: Vec<(Cost, u64)> = floors.zip(self.root.estimates.iter().copied()).collect();
        let (start, mut least) = (size as Cost * self.pass.costs.step, choices.others);
        let (mut ranked, mut parts) = (Vec::new(), 0);
        self.splitter.measure_all(shared, &mut self.meter, node.table, node.set, &columns, |column, sizes| {
            let (mut bound, mut estimate) = (start, 0);
            for &size in sizes {
                (bound, estimate) = (bound + weights[size as usize].0, estimate + weights[size as usize].1);
            }
            if hit_row(node.table, node.set, column).is_some() {
                (bound, estimate) = (bound - weights[1].0, estimate - weights[1].1);
            }
            parts = parts.max(sizes.len() as u32);
            least = least.min(bound);
            if bound >= limit {
                choices.others = choices.others.min(bound);
            } else if sizes.len() > 1 {
                ranked.push((estimate, column, bound));
            }
        })?;
        if !Self::countable(node) && shared.switches.fan {
            node.fan = Fan { parts, misses: parts };
        }
        ranked.sort_unstable();
        choices.list = ranked.into_iter().map(|(_, guess, bound)| Choice { guess, bound }).collect();
        choices.known = choices.known.and(Known { bound: least, stage: Stage::Scanned });
        Ok(choices)
    }
}

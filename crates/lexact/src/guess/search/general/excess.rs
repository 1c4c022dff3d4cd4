//! The bounds that follow from a guess's repeats, and the closed forms of small sets.
//!
//! Let the candidates weigh `W`. Each pays for this guess, all but the hit for a second, and the repeats
//! for a third. So a guess costs at least `2W - hit + repeats`, and exactly that if no part has more than
//! two candidates. Without weights that is `3n - parts`, less one for a hit.

use super::Searcher;
use super::node::Node;
use crate::guess::scoring::kernel::{Line, TILE};
use crate::guess::search::model::{CachedBound, Cost, Costs, Stage};

/// Sets of up to this size are first tried with their own candidates.
const SMALL: usize = 12;

/// What a guess's excess says of its cost on one set, which has two guesses left or more.
pub(super) struct Excess {
    costs: Costs,
    left: u32,
    weight: u64,
    heaviest: u64,
    lost: u64,
    /// Without weights, the most secrets that the later guesses find in one part, if the cap may bind.
    reach: Option<u64>,
}

impl Excess {
    pub fn of(costs: Costs, node: &Node) -> Self {
        let binds = (node.left as usize) < node.set.len() && !node.table.is_weighted();
        let (weight, heaviest) = (node.weight(), node.table.weight(node.set[0]));
        let reach = binds.then(|| node.branching.reach(node.left - 1));
        Self { costs, left: node.left, weight, heaviest, lost: node.lost, reach }
    }

    /// A lower bound on the cost of a guess with at least this excess. With two guesses left, its repeats are lost.
    /// The guesses that it counts are spent whatever is lost, so it can be added to any bound on the losses.
    #[inline]
    pub fn bound(&self, excess: u64) -> Cost {
        let least = 2 * self.weight - self.heaviest;
        if self.left == 2 {
            return self.costs.of(least, excess);
        }
        let parts = (self.weight + 1).saturating_sub(excess);
        let beyond_reach = self.reach.map_or(0, |reach| self.weight.saturating_sub(parts * reach));
        self.costs.of(least + excess, beyond_reach.max(self.lost))
    }

    /// The weight that the guess of this excess and the next one find at most, a hit counting twice.
    pub fn found(&self, excess: u64) -> u64 {
        (self.weight + self.heaviest).saturating_sub(excess)
    }

    /// An excess that no guess reaches.
    pub fn beyond_all(&self) -> u64 {
        self.weight + 1
    }

    /// The least excess whose bound reaches `limit`.
    pub fn reaching(&self, limit: Cost) -> u64 {
        let (mut low, mut high) = (0, self.beyond_all());
        while low < high {
            let middle = low + (high - low) / 2;
            (low, high) = if self.bound(middle) >= limit { (low, middle) } else { (middle + 1, high) };
        }
        low
    }
}

impl Searcher<'_> {
    /// What a small set's own candidates say of it, and the first that is known to be a best guess.
    ///
    /// A guess that cannot hit costs at least `2W`. So a candidate is best if its bound is its cost, and
    /// is neither above that nor above another candidate's bound. Candidates are legal in every mode.
    pub(super) fn closed_form(&self, node: &Node) -> Option<(Option<u32>, CachedBound)> {
        let (Node { table, set, .. }, size) = (*node, node.set.len());
        if size > SMALL || !self.params.context.switches.closed_forms {
            return None;
        }
        if let Some(lines) = table.lines().filter(|_| !table.is_weighted()) {
            return Some(self.plain_closed_form(node, lines));
        }
        // Both are excesses: the least of any guess, and the least that is known to be attained.
        let heaviest = table.weight(set[0]);
        let (mut least, mut attained, mut best) = (heaviest, heaviest + 1, None);
        let mut cells = [u32::MAX; SMALL];
        for &guess in set {
            let (column, mut excess) = (table.own_column[guess as usize], heaviest - table.weight(guess));
            if excess >= attained {
                break;
            }
            table.cells(self.params.context.problem, column, set, &mut cells);
            let mut largest = 1;
            for index in 1..size {
                let rank = cells[..index].iter().filter(|&&cell| cell == cells[index]).count();
                excess += u64::from(rank > 0) * table.weight(set[index]);
                largest = largest.max(rank + 1);
                if excess >= attained {
                    break;
                }
            }
            least = least.min(excess);
            if excess < attained && (largest == 1 || (largest == 2 && node.left > 2)) {
                (attained, best) = (excess, Some(column));
            }
        }
        // With two guesses left a repeat is lost, which costs more than the third guess that was counted for it.
        let best = best.filter(|_| attained == least);
        let bound = self.params.costs.of(2 * node.weight() - heaviest + least, 0);
        Some((best, CachedBound { bound, stage: if best.is_some() { Stage::Exact } else { Stage::Sized } }))
    }

    /// The same without weights, on a stored table. A candidate with no repeat is best, and else one with a single repeat.
    #[inline]
    fn plain_closed_form(&self, node: &Node, lines: &[Line]) -> (Option<u32>, CachedBound) {
        let (Node { table, set, .. }, size) = (*node, node.set.len() as u64);
        let (mut seen, mut best) = ([0u8; 256], None);
        for (stamp, &guess) in (1..).zip(set) {
            let column = table.own_column[guess as usize];
            let (tile, lane) = (&lines[column as usize / TILE * table.secrets.len()..], column as usize % TILE);
            let cells = set.iter().map(|&row| usize::from(tile[row as usize].0[lane]));
            match cells.map(|cell| usize::from(std::mem::replace(&mut seen[cell], stamp) == stamp)).sum() {
                0 => return (Some(column), CachedBound::exact(self.params.costs.of(2 * size - 1, 0))),
                1 if node.left > 2 => best = best.or(Some(column)),
                _ => {}
            }
        }
        let stage = if best.is_some() { Stage::Exact } else { Stage::Sized };
        (best, CachedBound { bound: self.params.costs.of(2 * size, 0), stage })
    }
}

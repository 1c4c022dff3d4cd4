//! Refutes a guess by what it does to a set's families of near twins, without cutting up the whole set.
//!
//! The members of a family that get one feedback lie in one part, and a part loses at least what those members would
//! lose alone. Where a cap binds, that refutes nine guesses in ten, and it reads only a few cells for each.

use super::General;
use super::node::Node;
use crate::guess::scoring::kernel::ones;
use crate::guess::search::bounds::{Families, Losses, Members};
use crate::guess::search::model::after;
use crate::guess::search::runtime::SearchContext;

/// The members that one family has among the candidates.
struct Threat {
    family: u32,
    members: Members,
    /// Their rows, in the order of their bits.
    rows: Vec<u32>,
}

/// The families of one set that may be too hard for the guesses after the next, the largest first.
pub(super) struct Threats<'a> {
    root: &'a General<'a>,
    families: &'a Families,
    list: Vec<Threat>,
}

impl<'a> Threats<'a> {
    /// `scratch` is kept between calls.
    pub fn of(context: &SearchContext, root: &'a General<'a>, node: &Node, scratch: &mut Vec<u32>) -> Option<Self> {
        if !(context.switches.threats && node.left > 3 && Families::may_bind(context, node.set.len(), after(node.left)))
        {
            return None;
        }
        let families = root.families.get_or_init(|| Families::new(context));
        // Every table keeps its rows in the order of the root's.
        let rank = |secret: u32| root.row_of[secret as usize];
        let row = |secret: u32| {
            node.set[node.set.partition_point(|&row| rank(node.table.secrets[row as usize]) < rank(secret))]
        };
        let threat = |(family, members): (u32, Members)| {
            let rows = ones(members.into()).map(|bit| row(families.secrets(family)[bit])).collect();
            Threat { family, members, rows }
        };
        let mut list =
            Vec::from_iter(families.large(context, node.secrets(), after(node.left), scratch).into_iter().map(threat));
        list.sort_by_key(|threat| std::cmp::Reverse(threat.rows.len()));
        (!list.is_empty()).then_some(Self { root, families, list })
    }

    /// A weight that a guess loses, if that is seen to be above `allowance`.
    pub fn refute(&self, context: &SearchContext, node: &Node, column: u32, allowance: u64) -> Option<u64> {
        let (words, left) = (&self.root.table.guesses.letters, after(node.left));
        let (mut cells, mut losses) = ([0; Members::BITS as usize], Losses::default());
        for Threat { family, members, rows } in &self.list {
            let cells = &mut cells[..rows.len()];
            node.table.cells(context.problem, column, rows, cells);
            let common = commonest(cells);
            let uncovered = ones((*members).into())
                .zip(&*cells)
                .fold(0, |rest, (bit, &cell)| rest | Members::from(cell == common) << bit);
            if Families::may_bind(context, uncovered.count_ones() as usize, left) {
                self.families.add_loss(context, words, (*family, uncovered), left, &mut losses);
                if losses.most > allowance {
                    return Some(losses.most);
                }
            }
        }
        None
    }
}

/// The value that more than half of the cells have, by Boyer and Moore's vote. If none has, it is any of them.
fn commonest(cells: &[u32]) -> u32 {
    let vote = |(common, votes): (u32, u32), &cell: &u32| match votes {
        0 => (cell, 1),
        _ => (common, if cell == common { votes + 1 } else { votes - 1 }),
    };
    cells.iter().fold((0, 0), vote).0
}

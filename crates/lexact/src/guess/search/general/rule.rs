//! The one-step rules.

use super::Searcher;
use super::node::{Node, Purpose};
use crate::base::Random;
use crate::guess::scoring::kernel::{TILE, all_ones};
use crate::guess::search::model::{Plan, Rule, after, log2};
use crate::guess::search::runtime::Cancelled;

impl Searcher<'_> {
    /// The strategy of a rule, from a node with guesses left. The column `first` overrides its first guess.
    pub(super) fn follow(
        &mut self,
        node: &Node,
        rule: Rule,
        random: &mut Random,
        first: Option<u32>,
    ) -> Result<Plan, Cancelled> {
        let (context, size) = (self.params.context, node.set.len());
        self.counter.spend(size + 16)?;
        let own = |index: usize| node.table.own_column[node.set[index] as usize];
        let given = match rule {
            Rule::Random(_) => first.or_else(|| Some(own(random.index(size)))),
            _ => first.or_else(|| (size <= 2 || node.left == 1).then(|| own(0))),
        };
        // Nodes that play only candidates need no list of legal guesses.
        let opened = if given.is_none() { Some(node.open(context, &mut self.counter, Purpose::Search)?) } else { None };
        let node = opened.as_ref().map_or(*node, |opened| opened.node(node));
        let column = given.map_or_else(|| self.pick(&node, rule), Ok)?;

        let _frame = self.lease_frame(size, 0)?;
        let (spans, rows) = self.parts(&node, column);
        let mut branches = Vec::new();
        for span in spans.into_iter().filter(|_| after(node.left) > 0) {
            let child = node.child(context.problem, column, &rows, span);
            branches.push((node.code(context.problem, column, child.set), self.follow(&child, rule, random, None)?));
        }
        branches.sort_unstable_by_key(|branch| branch.0);
        let hits = node.hit_row(context.problem, column).is_some();
        Ok(Plan { guess: node.table.guesses.ids[column as usize], hits, branches })
    }

    /// The guess that the rule likes best; among equals a candidate, and then the first.
    fn pick(&mut self, node: &Node, rule: Rule) -> Result<u32, Cancelled> {
        self.counter.node(0)?;
        let size = node.set.len() as u64;
        let weight = |part: u64| match rule {
            Rule::Entropy if part > 0 => part * log2(part),
            Rule::Expected => part * part,
            // The fewer candidates that share a part with an earlier one, the more parts.
            Rule::Parts => part.saturating_sub(1),
            _ => part,
        };
        let weights: Vec<u64> = (0..=size).map(weight).collect();
        let columns: Vec<u32> = all_ones(node.legal).collect();
        let (own, mut best) = (node.own_columns(), (u64::MAX, true, 0, 0));
        self.splitter.measure_all(
            self.params.context,
            &mut self.counter,
            node.table,
            node.set,
            &columns,
            |column, sizes| {
                let weights = sizes.iter().map(|&size| weights[size as usize]);
                let badness = if rule == Rule::Minimax { weights.max().unwrap_or(0) } else { weights.sum() };
                if badness <= best.0 {
                    best = best.min((
                        badness,
                        own[column as usize / TILE] >> (column as usize % TILE) & 1 == 0,
                        node.table.guesses.ids[column as usize],
                        column,
                    ));
                }
            },
        )?;
        Ok(best.3)
    }
}

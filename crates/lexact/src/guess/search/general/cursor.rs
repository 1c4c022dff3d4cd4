//! One position of the general search, for the code that steers it from above.

use super::choose::Listing;
use super::neighbours::Neighbours;
use super::node::{Node, Purpose};
use super::split::Span;
use super::{Searcher, legal};
use crate::guess::search::model::{Bound, CachedBound, Cost, CostedPlan, after};
use crate::guess::search::runtime::{Cancelled, Key};
use crate::guess::search::skeleton::{Branches, Cursor, Visit};

pub(super) struct GeneralCursor<'s, 'a> {
    searcher: &'s mut Searcher<'a>,
    /// Opened just as the recursion would open it, so that ties fall alike.
    node: Node<'s>,
    /// The same position on the whole table. A checkpoint of another release may name a guess that
    /// this one has dropped from `node`'s.
    whole: Node<'s>,
    /// Whether `node.branching` is its own, and not only an ancestor's.
    counted: bool,
}

impl<'s, 'a> GeneralCursor<'s, 'a> {
    pub fn at_start(searcher: &'s mut Searcher<'a>, node: Node<'s>) -> Self {
        Self { searcher, node, whole: node, counted: true }
    }

    /// A node that has this guess, and the guess's column there.
    fn locate(&self, guess: u32) -> (Node<'s>, u32) {
        let in_whole = || (self.whole, self.whole.table.guesses.place_of(guess));
        self.node.table.guesses.find(guess).map_or_else(in_whole, |column| (self.node, column))
    }

    fn count(&mut self) -> Result<(), Cancelled> {
        if !self.counted && self.node.left > 1 && self.node.set.len() > 1 {
            let allowed = self.allow(u64::MAX);
            self.searcher.choices(&mut self.node, 0, Listing::Bound)?;
            self.allow(allowed);
        }
        self.counted = true;
        Ok(())
    }
}

impl Cursor for GeneralCursor<'_, '_> {
    fn attempt(&mut self, guess: u32, limit: Cost) -> Result<Cost, Cancelled> {
        self.count()?;
        let (node, column) = self.locate(guess);
        self.searcher.attempt(&node, column, limit)
    }

    fn plan(&mut self, guess: u32, limit: Cost) -> Result<Option<CostedPlan>, Cancelled> {
        let (node, column) = self.locate(guess);
        self.searcher.plan_after(&node, column, limit)
    }

    fn best_plan(&mut self, limit: Cost) -> Result<Option<CostedPlan>, Cancelled> {
        self.searcher.plan(&self.node, limit)
    }

    fn tied_guesses(&mut self, cost: Cost) -> Result<Vec<u32>, Cancelled> {
        let mut list = self.searcher.choices(&mut self.node, cost + 1, Listing::Ties)?.list;
        self.counted = true;
        self.searcher.arrange(&self.node, &mut list);
        Ok(list.iter().map(|choice| self.node.table.guesses.ids[choice.guess as usize]).collect())
    }

    fn key(&self) -> Key {
        // Sets that are renamings of each other share a key, and have the same strategies but for names.
        self.searcher.key(&self.node)
    }

    fn guesses(&mut self, limit: Cost, pick: bool) -> Result<(Bound, Option<Branches>), Cancelled> {
        let (searcher, node, mut limit) = (&mut *self.searcher, &mut self.node, limit);
        let (size, ids) = (node.set.len(), &node.table.guesses.ids);
        if size <= 2 {
            let cost = searcher.least(node, node.set, node.left);
            return Ok(Branches::only(node.table.secrets[node.set[0] as usize], CachedBound::exact(cost).into()));
        }
        if let Some((Some(column), known)) = searcher.closed_form(node) {
            return Ok(Branches::only(ids[column as usize], known.into()));
        }
        let (known, _) = searcher.probe(node, 0);
        if known.bound >= limit || (known.is_exact() && !pick) {
            return Ok((known.into(), None));
        }
        if known.is_exact() {
            limit = known.bound + 1;
        }
        let mut choices = searcher.choices(node, limit, Listing::Pick)?;
        self.counted = true;
        searcher.arrange(node, &mut choices.list);
        let listed = choices.list.iter().map(|choice| choice.branch(ids[choice.guess as usize])).collect();
        Ok((searcher.params.merge(known, choices.known).into(), Some(Branches { listed, rest: choices.others })))
    }

    fn parts(&mut self, guess: u32) -> Result<Branches, Cancelled> {
        self.count()?;
        let (node, column) = self.locate(guess);
        let (problem, costs) = (self.searcher.params.context.problem, self.searcher.params.costs);
        let (spans, rows) = self.searcher.parts(&node, column);
        let (mut listed, mut rest) = (Vec::new(), costs.of(node.weight(), 0));
        for span in spans {
            let child = node.child(problem, column, &rows, span);
            let floor = self.searcher.floor(&node, child.set);
            if span.size == 1 || after(node.left) <= 1 {
                rest += floor;
                continue;
            }
            let known = match costs.settled(child.set.len(), child.left) {
                Some(_) => CachedBound::exact(floor),
                None => self.searcher.size_up(&child, floor)?,
            };
            listed.push((node.code(problem, column, child.set), known.into()));
        }
        // As in the recursion, small parts go first where they can add to the cost.
        if costs.step > 0 {
            listed.reverse();
        }
        Ok(Branches { listed, rest })
    }

    fn enter(&mut self, guess: u32, code: u32, visit: Visit) -> Result<(), Cancelled> {
        let (context, (node, column)) = (self.searcher.params.context, self.locate(guess));
        let (spans, rows) = self.searcher.parts(&node, column);
        let mut children = spans.into_iter().map(|span| node.child(context.problem, column, &rows, span));
        let Some(closed) = children.find(|child| node.code(context.problem, column, child.set) == code) else {
            return Err(context.monitor.contradict());
        };
        let opened = closed.open(context, &mut self.searcher.counter, Purpose::Search)?;
        let node = opened.node(&closed);
        let near = self.searcher.keeps_neighbours(node.set.len()).then(|| Neighbours::new(node.table));
        let _frame = self.searcher.lease_frame(node.set.len(), node.table.guesses.ids.len())?;

        let rows: Vec<u32> = node.secrets().map(|secret| self.searcher.root.row_of[secret as usize]).collect();
        let span = Span { start: 0, size: rows.len() as u32, label: code };
        let whole = self.whole.child(context.problem, self.whole.table.guesses.place_of(guess), &rows, span);
        let legal = whole.clue.map(|clue| legal::narrow(context, &whole, clue));
        let whole = Node { legal: legal.as_deref().unwrap_or(whole.legal), clue: None, near: None, ..whole };
        visit(&mut GeneralCursor {
            searcher: self.searcher,
            node: Node { near: near.as_ref(), ..node },
            whole,
            counted: false,
        })
    }

    fn remember(&mut self, bound: Bound) {
        let (params, node) = (self.searcher.params, &self.node);
        params.audit(|| node.claim(params.context, bound.into()));
        params.remember(self.searcher.key(node), bound.into(), node.set.len());
    }

    fn allow(&mut self, work: u64) -> u64 {
        self.searcher.counter.allow(work)
    }
}

//! Breaks ties between optimal strategies as a player would: by the worst case where the total was
//! minimised, and by the total where the worst case was.
//!
//! Both methods change a strategy in place, and it is valid and optimal at every step. So they can
//! be cancelled at any time.

use std::collections::HashSet;

use super::cursor::Cursor;
use crate::guess::search::model::{Cost, Plan, Problem};
use crate::guess::search::runtime::{Cancelled, Key};

/// Says whether a guess may attain a cost. It saves trying the openers that the proof has already refuted.
type Filter<'f> = &'f dyn Fn(u32, Cost) -> bool;

pub(crate) struct TieBreaker<'a> {
    problem: &'a Problem,
    /// A set with more candidates keeps its guess; only the parts below it may change.
    largest: usize,
    /// The positions that have no optimal strategy within some depth.
    too_deep: HashSet<(Key, u32)>,
}

impl<'a> TieBreaker<'a> {
    pub fn new(problem: &'a Problem, largest: usize) -> Self {
        Self { problem, largest, too_deep: HashSet::new() }
    }

    /// Lowers the worst case of a strategy that has the least total and loses nothing. It keeps its
    /// opener unless `other_openers` accepts another.
    pub fn lower_worst_case(
        &mut self,
        cursor: &mut dyn Cursor,
        plan: &mut Plan,
        other_openers: Option<Filter>,
    ) -> Result<(), Cancelled> {
        loop {
            // A try that fails must leave no trace, since other ties would then fall by the path taken.
            let mut shorter = plan.clone();
            if !self.fit(cursor, &mut shorter, plan.depth() - 1, other_openers)? {
                return Ok(());
            }
            *plan = shorter;
        }
    }

    /// Whether `plan` could be replaced by one of the same total and at most `depth` guesses.
    fn fit(
        &mut self,
        cursor: &mut dyn Cursor,
        plan: &mut Plan,
        depth: u32,
        others: Option<Filter>,
    ) -> Result<bool, Cancelled> {
        if self.is_hopeless(plan, depth) || self.too_deep.contains(&(cursor.key(), depth)) {
            return Ok(false);
        }
        if self.fit_branches(cursor, plan, depth)? {
            return Ok(true);
        }
        let Some(may_tie) = others.filter(|_| plan.finds().count() <= self.largest) else { return Ok(false) };
        let cost = Cost::from(plan.total(self.problem));
        for guess in cursor.tied_guesses(cost)? {
            if guess != plan.guess
                && may_tie(guess, cost)
                && cursor.attempt(guess, cost + 1)? <= cost
                && let Some(mut tied) = cursor.plan(guess, cost + 1)?
                && self.fit_branches(cursor, &mut tied.plan, depth)?
            {
                *plan = tied.plan;
                return Ok(true);
            }
        }
        self.too_deep.insert((cursor.key(), depth));
        Ok(false)
    }

    /// Whether the total alone shows that some secret of an optimal strategy takes over `depth` guesses.
    fn is_hopeless(&self, plan: &Plan, depth: u32) -> bool {
        let weight: u64 = plan.finds().map(|(secret, _)| self.problem.weight(secret)).sum();
        depth < 2 || plan.total(self.problem) > weight * u64::from(depth)
    }

    /// The same as [`fit`](Self::fit), with the first guess kept.
    fn fit_branches(&mut self, cursor: &mut dyn Cursor, plan: &mut Plan, depth: u32) -> Result<bool, Cancelled> {
        let mut deep: Vec<&mut (u32, Plan)> =
            plan.branches.iter_mut().filter(|(_, rest)| rest.depth() >= depth).collect();
        if deep.iter().any(|(_, rest)| self.is_hopeless(rest, depth - 1)) {
            return Ok(false);
        }
        // One failure is enough, and a small part fails soonest.
        deep.sort_by_cached_key(|(_, rest)| rest.finds().count());
        let mut fits = true;
        for (code, rest) in deep {
            cursor.enter(plan.guess, *code, &mut |cursor| {
                self.fit(cursor, rest, depth - 1, Some(&|_, _| true)).map(|result| fits = result)
            })?;
            if !fits {
                break;
            }
        }
        Ok(fits)
    }

    /// Lowers the total of a strategy that loses nothing, within the guesses that `cursor` has left.
    /// Small sets go first, so that most of the gain is kept if the search is cancelled.
    pub fn lower_total(&self, cursor: &mut dyn Cursor, plan: &mut Plan, keep_guess: bool) -> Result<(), Cancelled> {
        let is_best = |plan: &Plan| plan.total(self.problem) < 2 * plan.finds().count() as u64;
        for (code, rest) in plan.branches.iter_mut().filter(|(_, rest)| !is_best(rest)) {
            cursor.enter(plan.guess, *code, &mut |cursor| self.lower_total(cursor, rest, false))?;
        }
        if !keep_guess
            && plan.finds().count() <= self.largest
            && let Some(better) = cursor.best_plan(plan.total(self.problem).into())?
        {
            *plan = better.plan;
        }
        Ok(())
    }
}

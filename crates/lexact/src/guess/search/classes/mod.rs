//! The search for a game in which one guess may hit several secrets, such as Nerdle with commutative answers.
//!
//! The words fall into classes, and a guess hits every secret of its own class. The bounds of the other searches assume
//! one secret for each hit, so they do not hold here. This is a plain branch and bound on one thread. It runs in passes
//! that each try more guesses, so that there is always a strategy, and the last pass tries all and so is the proof.

mod search;
mod split;

use self::search::{Effort, Search};
use self::split::{Rules, Set};
use super::model::{Cost, CostedPlan, Goal, Guarantee, MAX_SECRETS, NO_LIMIT, Outcome, Problem, RankedOpener};
use super::root::{Request, impossible};
use super::runtime::{Cancelled, Monitor, too_little_memory};
use crate::Error;
use crate::guess::scoring::Legality;

const ALL: usize = usize::MAX;
/// The first pass takes so little time that it is never cancelled.
const PASSES: [Effort; 5] = [
    Effort { pool: 12, width: 1 },
    Effort { pool: 300, width: 2 },
    Effort { pool: ALL, width: 2 },
    Effort { pool: ALL, width: 10 },
    Effort { pool: ALL, width: ALL },
];

/// As [`search`](super::search), where `classes` has a number for each word, below the number of words.
pub(crate) fn search(problem: &Problem, classes: &[u32], request: &Request) -> Result<Outcome, Error> {
    if problem.legality != Legality::Free || request.prover.is_some() {
        return Err(Error::internal("the search with classes takes no mode and no checkpoint"));
    }
    if problem.secrets > MAX_SECRETS {
        return Err(Error::limit(format!("the search can take {MAX_SECRETS} secrets at most")));
    }
    let count = request.rank.clamp(1, problem.words());
    let least = 100 * (problem.secrets * (count + 4) + 4 * problem.words() + problem.codes() as usize) as u64;
    let spare = request.memory.checked_sub(least).ok_or_else(|| too_little_memory(least - request.memory))?;

    let monitor = Monitor::new(&request.clock, request.progress.map(|progress| progress as _), false);
    let rules = Rules::new(problem, classes);
    let (set, first) = (rules.all_secrets(), request.first);
    let mut root = Root { rules: &rules, lower: rules.bound(&set), set, first, count, best: Vec::new() };
    let proven = PASSES.iter().enumerate().all(|(index, &effort)| {
        let mut search = Search::new(&rules, effort, &monitor, index > 0, spare / 2);
        root.improve(&mut search, effort, &monitor).is_ok()
    });
    root.outcome(proven, request.rank, monitor.nodes())
}

/// The ranking of the openers.
struct Root<'a> {
    rules: &'a Rules<'a>,
    set: Set,
    first: Option<u32>,
    /// How many openers are wanted.
    count: usize,
    /// The best strategy so far for each of the best openers, the cheapest first.
    best: Vec<CostedPlan>,
    /// No strategy costs less.
    lower: Cost,
}

impl Root<'_> {
    /// Only a cost below this is of any use.
    fn ceiling(&self) -> Cost {
        if self.rules.problem.goal.allows_losses() { NO_LIMIT } else { self.rules.penalty() }
    }

    /// One pass: each opener tries to beat its own strategy, or else the last one in the ranking.
    fn improve(&mut self, search: &mut Search, effort: Effort, monitor: &Monitor) -> Result<(), Cancelled> {
        let (rules, goal) = (self.rules, self.rules.problem.goal);
        let openers = search.openers(&self.set, self.first)?;
        if effort.pool == ALL {
            self.lower = openers.first().map_or(self.lower, |opener| self.lower.max(opener.bound));
        }
        monitor.raise_lower(rules.score(self.lower).leading(goal));
        for opener in openers.into_iter().take(effort.width.max(self.count)) {
            let own = self.best.iter().position(|known| known.plan.guess == opener.guess);
            let limit = self.best.get(own.unwrap_or(self.count - 1)).map_or(NO_LIMIT, |rival| rival.cost);
            // The earlier passes may keep a strategy that loses secrets, to have one if the time runs out.
            let limit = if effort.width == ALL { limit.min(self.ceiling()) } else { limit };
            let Some(found) = search.play(&self.set, opener, limit)? else { continue };
            self.best.retain(|known| known.plan.guess != opener.guess);
            if found.cost < self.ceiling() {
                monitor.drop_upper(rules.score(found.cost).leading(goal));
            }
            self.best.insert(self.best.partition_point(|known| known.cost <= found.cost), found);
            self.best.truncate(self.count);
        }
        Ok(())
    }

    fn outcome(mut self, proven: bool, rank: usize, nodes: u64) -> Result<Outcome, Error> {
        let (problem, ceiling) = (self.rules.problem, self.ceiling());
        let best = self.best.first().ok_or_else(|| Error::internal("the first pass found no strategy"))?;
        let (plan, lower) = (best.plan.clone(), if proven { best.cost } else { self.lower });
        if lower >= ceiling {
            return Err(impossible(problem));
        }
        if best.cost < ceiling {
            self.best.retain(|known| known.cost < ceiling);
        }
        let guarantee = |opener| proven.then_some(Guarantee { measure: problem.measure(), opener });
        let ranked = |CostedPlan { plan, .. }| RankedOpener { guarantee: guarantee(Some(plan.guess)), plan };
        Ok(Outcome {
            goal: problem.goal,
            plan,
            guarantee: guarantee(self.first),
            lower_bound: self.rules.score(lower),
            nodes,
            ranking: self.best.into_iter().take(rank).map(ranked).collect(),
            ranking_proven: proven && rank > 0,
        })
    }
}

/// Whether a strategy costs what its deepest branch does, and not the sum of its branches.
fn takes_the_worst(problem: &Problem) -> bool {
    problem.goal == Goal::Worst
}

//! Pursues a goal so that it can be stopped at any time, with a good strategy in hand.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::request::Request;
use super::root_search::RootSearch;
use super::sure_win::SureWin;
use super::ties::break_ties;
use super::turns::{Turns, WIDEST_BEAM};
use super::uncapped::Uncapped;
use crate::Error;
use crate::guess::search::greedy::Fallback;
use crate::guess::search::model::{
    Bound, Cost, Costs, Goal, Guarantee, Measure, NO_CAP, NO_LIMIT, Outcome, Plan, Problem, RankedOpener, Score,
};
use crate::guess::search::runtime::{Cancelled, SearchContext, SearchParams};
use crate::guess::search::skeleton::{Branch, Search};

/// How long a search may go on to make its first strategy after a stop, and after its time limit.
const GRACE_MILLIS: [u64; 2] = [3000, 50];

pub(crate) fn impossible(problem: &Problem) -> Error {
    let cap = problem.cap.unwrap_or(NO_CAP);
    Error::impossible(format!(
        "no strategy finds every secret within {cap} {}",
        if cap == 1 { "guess" } else { "guesses" }
    ))
}

/// Where a search stands when it ends.
#[derive(Default)]
struct Standing {
    /// The best openers' strategies, and whether each is proven for its opener.
    ranking: Vec<(Plan, bool)>,
    /// Whether the first place is settled. With an empty ranking, no strategy meets the cap.
    is_settled: bool,
    ranking_proven: bool,
    lower_bound: Score,
    /// Lower bounds on the openers' costs.
    bounds: HashMap<u32, Cost>,
}

pub(crate) struct AnytimeSearch<'a> {
    pub search: &'a dyn Search,
    pub context: &'a SearchContext<'a>,
    pub request: &'a Request<'a>,
    pub fallback: &'a Fallback<'a>,
}

impl<'a> AnytimeSearch<'a> {
    pub fn run(&self) -> Result<Outcome, Error> {
        let (problem, monitor) = (self.context.problem, &self.context.monitor);
        let mut goal = problem.goal;
        let mut standing =
            if goal == Goal::Worst { self.least_worst() } else { self.least_cost(goal).unwrap_or_default() };
        // Both goals have the same costs, so the cache and the best attempt carry over.
        if goal == Goal::Average && self.request.or_fewest_losses && standing.is_settled && standing.ranking.is_empty()
        {
            monitor.forget_bounds();
            monitor.start_turn(u64::MAX);
            goal = Goal::Losses;
            let lower_bound = Score { lost: 1, guesses: 0 };
            standing = self.least_cost(goal).unwrap_or(Standing { lower_bound, ..Standing::default() });
        }
        monitor.failure()?;
        let Standing { ranking, is_settled, ranking_proven, lower_bound, bounds } = standing;
        let (mut plans, proven): (Vec<Plan>, Vec<bool>) = ranking.into_iter().unzip();
        if plans.is_empty() && is_settled {
            return Err(impossible(problem));
        }
        let all_proven = is_settled && ranking_proven && proven.iter().all(|&proven| proven);
        if all_proven && problem.goal != Goal::Survival {
            break_ties(self.search, self.context, self.request, &bounds, &mut plans);
        }
        let guarantee = |opener: Option<u32>| Guarantee { measure: Measure { goal, ..problem.measure() }, opener };
        let ranked = |(plan, proven): (Plan, bool)| RankedOpener {
            guarantee: proven.then(|| guarantee(Some(plan.guess))),
            plan,
        };
        let mut ranking: Vec<RankedOpener> = plans.into_iter().zip(proven).map(ranked).collect();
        if !is_settled {
            return Ok(Outcome { goal, ..self.fallback.outcome(ranking, lower_bound, self.request.rank) });
        }
        let plan = ranking[0].plan.clone();
        ranking.truncate(self.request.rank);
        let (guarantee, lower_bound) = (Some(guarantee(self.request.first)), plan.score(problem));
        Ok(Outcome { goal, plan, guarantee, lower_bound, nodes: monitor.nodes(), ranking, ranking_proven })
    }

    fn turns<'t>(&'t self, has_strategy: &'t dyn Fn() -> bool) -> Turns<'t> {
        Turns { context: self.context, prover: self.request.prover, has_strategy }
    }

    fn places(&self) -> usize {
        self.request.rank.clamp(1, self.context.problem.words())
    }

    /// The fixed opener, or else as [`Search::openers`].
    fn openers(&self, params: SearchParams, all: bool) -> Result<(Vec<Branch>, Cost), Cancelled> {
        match self.request.first {
            Some(guess) => Ok((vec![(guess, Bound::default())], self.search.floor(params))),
            None => self.search.openers(params, all),
        }
    }

    /// A root with `places` places for the openers that are not in `taken`.
    fn root(
        &self,
        params: SearchParams<'a>,
        places: usize,
        ceiling: Cost,
        taken: &[(Plan, bool)],
    ) -> Result<RootSearch<'a>, Cancelled> {
        let (mut openers, floor) = self.openers(params, self.places() > 1)?;
        let taken: HashSet<u32> = taken.iter().map(|(plan, _)| plan.guess).collect();
        openers.retain(|(guess, _)| !taken.contains(guess));
        let root = RootSearch::new(self.search, params, (openers, floor), places, ceiling);
        match self.request.prover {
            Some(prover) => root.in_pieces(prover),
            None if self.request.first.is_none() && taken.is_empty() => Ok(root.complete()),
            None => Ok(root),
        }
    }

    /// Tells the search for the fewest losses what the one for a sure win has found: every opener loses something,
    /// and there may be an attempt to beat.
    fn take_over(&self, root: &RootSearch) -> Result<(), Cancelled> {
        let (params, attempt) = (root.params, self.fallback.best());
        let uncapped = Uncapped::new(params, self.context.problem.lightest());
        let floor = uncapped.bound(self.openers(uncapped.params, false)?.1);
        (0..root.openers.len()).for_each(|place| root.record(place, floor, None, true));
        let place = |plan: &Plan| root.openers.iter().position(|&opener| opener == plan.guess);
        if let Some((place, plan)) = attempt.as_ref().and_then(place).zip(attempt) {
            root.offer(place, plan);
        }
        Ok(())
    }

    /// Gives the fallback a beam's strategy, whatever it loses.
    fn attempt_at_any_loss(&self, width: usize) -> Result<(), Cancelled> {
        let costs = if self.context.problem.is_weighted() { Costs::WEIGHTED } else { Costs::TOTAL };
        self.search.start(SearchParams { costs, width, ..self.context.params() }, Arc::default(), &mut |cursor| {
            let found = match self.request.first {
                Some(guess) => cursor.plan(guess, NO_LIMIT)?,
                None => cursor.best_plan(NO_LIMIT)?,
            };
            found.into_iter().for_each(|found| self.fallback.offer(found.plan));
            Ok(())
        })
    }

    /// Runs `beam` at growing widths for a little longer, until it says that it has a strategy.
    fn last_resort(&self, mut beam: impl FnMut(usize) -> Result<bool, Cancelled>) {
        let clock = &self.request.clock;
        let late = clock.limit().is_some_and(|limit| clock.elapsed() >= limit);
        self.context.monitor.grant_grace(GRACE_MILLIS[usize::from(late)]);
        let _ = (0..=WIDEST_BEAM.ilog2()).find(|&power| beam(1 << power).unwrap_or(true));
    }

    fn least_cost(&self, goal: Goal) -> Result<Standing, Cancelled> {
        let (params, problem) = (self.context.params(), self.context.problem);
        let costs = params.costs;
        let ceiling = if goal == Goal::Average { costs.penalty() } else { NO_LIMIT };
        // A cost in this unit is the first quantity that the goal minimises.
        let unit = if goal == Goal::Losses { costs.penalty() } else { 1 };
        let root = self.root(params, self.places(), ceiling, &[])?.reporting(unit);
        if goal != problem.goal {
            self.take_over(&root)?;
        }
        let won = || goal == Goal::Survival && root.best_cost() == Some(0);
        let sure_win = SureWin::new(&root, self.request.prover);
        let beam = |width: usize| {
            root.beam_search(width)?;
            if root.best_cost().is_none() && (width == 1 || self.context.monitor.has_time_limit()) {
                self.attempt_at_any_loss(width)?;
                if goal == Goal::Average && self.context.switches.winning_first {
                    sure_win.want();
                }
            }
            Ok(())
        };
        let win_or_beam = |width: usize| sure_win.search().and_then(|()| beam(width));
        // A proof in pieces must not wait for work that it could neither save nor share out.
        let is_in_pieces = self.request.prover.is_some();
        self.turns(&|| root.best_cost().is_some()).pursue(
            || if is_in_pieces { Ok(()) } else { sure_win.search() }.and_then(|()| root.prove()),
            |width| if is_in_pieces { win_or_beam(width) } else { beam(width) }.map(|()| won()),
            |quarters| root.lift(costs.of(self.fallback.total(), 0), quarters),
        );
        if root.best_cost().is_none() && !root.is_settled(1) {
            self.last_resort(|width| win_or_beam(width).map(|()| root.best_cost().is_some()));
        }

        let (is_settled, ranking_proven) = (root.is_settled(1) || won(), root.is_settled(self.places()));
        // A lost secret has paid for every guess up to the cap, and a score leaves those guesses out.
        let (lost, guesses) = (costs.lost(root.lower_bound()), costs.guesses(root.lower_bound()));
        let lower_bound = Score { lost, guesses: guesses.saturating_sub(lost.saturating_mul(params.cap.into())) };
        let bounds =
            root.openers.iter().enumerate().map(|(place, &opener)| (opener, root.moves().bound(place))).collect();
        let ranking = root.take_leaders().into_iter().map(|entry| (entry.best.plan, entry.proven)).collect();
        Ok(Standing { ranking, is_settled, ranking_proven, lower_bound, bounds })
    }

    /// Raises the cap until it can be met, and on until the ranking is full.
    fn least_worst(&self) -> Standing {
        let (params, monitor, places) = (self.context.params(), &self.context.monitor, self.places());
        let last_cap = params.cap.min(self.context.problem.secrets as u32 + 1);
        let leaders = |root: &RootSearch, proven: bool| {
            Vec::from_iter(root.take_leaders().into_iter().map(|entry| (entry.best.plan, proven)))
        };
        let (mut cap, mut current, mut ranking) = (1, None, Vec::new());
        let prove = || {
            while cap <= last_cap && ranking.len() < places {
                let params = SearchParams { cap, ..params };
                if ranking.is_empty() {
                    monitor.raise_lower(cap.into());
                }
                if self.search.floor(params) == 0 {
                    let root = match &current {
                        Some(root) => root,
                        None => current.insert(self.root(params, places - ranking.len(), 1, &ranking)?),
                    };
                    root.prove()?;
                    ranking.extend(leaders(root, true));
                }
                (cap, current) = (cap + 1, None);
            }
            Ok(())
        };
        // Each beam search tries to undercut the last by one guess.
        let mut unproven: Vec<(Plan, bool)> = Vec::new();
        let mut beam = |width: usize| loop {
            let cap = unproven.first().map_or(last_cap, |best| best.0.depth() - 1);
            let root = self.root(SearchParams { cap: cap.max(1), ..params }, places, 1, &[])?;
            root.beam_search(width)?;
            if cap == 0 || root.best_cost().is_none() {
                if width == 1 && unproven.is_empty() {
                    self.attempt_at_any_loss(1)?;
                }
                return Ok(!unproven.is_empty());
            }
            let found = leaders(&root, false);
            unproven.retain(|old| found.iter().all(|new| new.0.guess != old.0.guess));
            unproven.extend(found);
            unproven.sort_by_cached_key(|(plan, _)| plan.depth());
            monitor.drop_upper(unproven[0].0.depth().into());
        };
        self.turns(&|| false).pursue(prove, |width| beam(width).map(|_| false), |_| Ok(()));

        let ranking_proven = cap > last_cap || ranking.len() == places;
        if let Some(root) = current.filter(|root| root.is_settled(1)) {
            ranking.extend(leaders(&root, true));
        }
        let is_settled = !ranking.is_empty() || ranking_proven;
        if !is_settled && monitor.upper().is_none() {
            self.last_resort(beam);
        }
        unproven.retain(|(plan, _)| !ranking_proven && ranking.iter().all(|(other, _)| other.guess != plan.guess));
        ranking.extend(unproven);
        Standing {
            ranking,
            is_settled,
            ranking_proven,
            lower_bound: Score { lost: 0, guesses: cap.into() },
            bounds: HashMap::new(),
        }
    }
}

//! Pursues a goal: the proof takes turns with ever wider drafts, so that a search that is stopped
//! has a good strategy in hand.

use std::collections::HashSet;
use std::time::Duration;

use web_time::Instant;

use super::prover::Prover;
use super::request::Request;
use super::root_search::RootSearch;
use crate::Error;
use crate::guess::search::model::{Bound, Goal, NO_CAP, Outcome, Problem, RankedOpener, UNBOUNDED, Wide};
use crate::guess::search::runtime::{Cancelled, SearchContext, SearchParams, WORK_IN_A_MICROSECOND, spawn};
use crate::guess::search::skeleton::Search;

/// The work of the proof's first turn: about a second. Each turn is twice the last.
const FIRST_TURN: u64 = 1 << 27;
/// Wider drafts would cost about as much as the proof.
const WIDEST_DRAFT: usize = 64;
/// The driver of a cluster rests this many times as long as it drafts.
const REST_IN_DRAFTS: u32 = 24;
/// How long a search may go on to make its first strategy after a stop, and after its time limit.
const GRACE_MILLIS: [u64; 2] = [3000, 50];

fn impossible(problem: &Problem) -> Error {
    let cap = problem.cap.unwrap_or(NO_CAP);
    Error::impossible(format!(
        "no strategy finds every secret within {cap} {}",
        if cap == 1 { "guess" } else { "guesses" }
    ))
}

pub(crate) struct AnytimeSearch<'a> {
    pub search: &'a dyn Search,
    pub context: &'a SearchContext<'a>,
    pub request: &'a Request<'a>,
}

impl<'a> AnytimeSearch<'a> {
    pub fn run(&self) -> Result<Outcome, Error> {
        let mut outcome =
            if self.context.problem.goal == Goal::Worst { self.least_worst() } else { self.least_cost() }?;
        outcome.nodes = self.context.monitor.nodes();
        outcome.ranking.truncate(self.request.rank);
        Ok(outcome)
    }

    fn prover(&self) -> Option<&'a dyn Prover> {
        self.request.prover
    }

    fn places(&self) -> usize {
        self.request.rank.clamp(1, self.context.problem.words())
    }

    /// A contest for `places` places among the openers that are not in `taken`.
    fn root(
        &self,
        params: SearchParams<'a>,
        places: usize,
        ceiling: Wide,
        taken: &[RankedOpener],
    ) -> Result<RootSearch<'a>, Cancelled> {
        let (mut openers, floor) = match self.request.first {
            Some(guess) => (vec![(guess, Bound::default())], self.search.floor(params)),
            None => self.search.openers(params, self.places() > 1)?,
        };
        let taken: HashSet<u32> = taken.iter().map(|runner| runner.plan.guess).collect();
        openers.retain(|(guess, _)| !taken.contains(guess));
        let root = RootSearch::new(self.search, params, (openers, floor), places, ceiling);
        match self.prover() {
            Some(prover) => root.in_pieces(prover),
            None => Ok(root),
        }
    }

    /// Runs `prove` until it finishes or the search must end, and gives `draft` and `lift` their
    /// share of the time. `draft` gets a width, and says whether the answer is good enough.
    fn pursue(
        &self,
        mut prove: impl FnMut() -> Result<(), Cancelled> + Send,
        draft: impl FnMut(usize) -> Result<bool, Cancelled>,
        lift: impl Fn() -> Result<(), Cancelled>,
    ) {
        if !self.prover().is_some_and(Prover::is_remote) {
            return self.take_turns(|_| prove(), draft, lift);
        }
        // Other machines must not wait for a draft, so the proof is steered from a thread of its
        // own, and its turns here are rests.
        let monitor = &self.context.monitor;
        let steer = move || {
            while !monitor.is_over() {
                if prove().is_ok() {
                    monitor.end(Ok(()));
                }
            }
        };
        let mut rested = Instant::now();
        let rest = |turn: u64| {
            monitor.start_turn(u64::MAX);
            // Workers may share this machine's cores, so the drafts keep to their share by the clock.
            let drafted = if monitor.has_time_limit() { Duration::ZERO } else { rested.elapsed() };
            let length = Duration::from_micros(turn / WORK_IN_A_MICROSECOND).max(drafted * REST_IN_DRAFTS);
            let started = Instant::now();
            while !monitor.is_over() && started.elapsed() < length {
                std::thread::sleep(length.min(Duration::from_millis(20)));
            }
            rested = Instant::now();
            Err(Cancelled)
        };
        std::thread::scope(|scope| match spawn(scope, steer) {
            Ok(()) => self.take_turns(rest, draft, lift),
            Err(error) => drop(monitor.end(Err(error))),
        });
    }

    /// `prove` gets the length of its turn.
    fn take_turns(
        &self,
        mut prove: impl FnMut(u64) -> Result<(), Cancelled>,
        mut draft: impl FnMut(usize) -> Result<bool, Cancelled>,
        lift: impl Fn() -> Result<(), Cancelled>,
    ) {
        let (monitor, timed) = (&self.context.monitor, self.context.monitor.has_time_limit());
        let mut turn = if self.context.switches.stress { 64 } else { FIRST_TURN >> (2 * u32::from(timed)) };
        let mut width = 1;
        if timed {
            if draft(width).unwrap_or(true) {
                return;
            }
            width = 2;
        }
        width = width.max(self.prover().map_or(0, Prover::beam_width));
        while !monitor.is_over() {
            monitor.start_turn(turn);
            if prove(turn).is_ok() {
                return;
            }
            monitor.start_turn(if timed { turn } else { turn / 8 });
            while width <= WIDEST_DRAFT {
                match draft(width) {
                    Ok(true) => return,
                    Ok(false) => width += width.div_ceil(2),
                    Err(Cancelled) => break,
                }
                self.prover().inspect(|prover| prover.keep_beam_width(width));
            }
            monitor.start_turn(turn / if timed { 4 } else { 16 });
            let _ = lift();
            turn = turn.saturating_mul(2);
        }
    }

    /// Runs `draft` at growing widths for a little longer, until it says that it has a strategy.
    fn last_resort(&self, mut draft: impl FnMut(usize) -> Result<bool, Cancelled>) {
        let clock = &self.request.clock;
        let late = clock.limit().is_some_and(|limit| clock.elapsed() >= limit);
        self.context.monitor.grant_grace(GRACE_MILLIS[usize::from(late)]);
        let _ = (0..=WIDEST_DRAFT.ilog2()).find(|&power| draft(1 << power).unwrap_or(true));
    }

    fn least_cost(&self) -> Result<Outcome, Error> {
        let (params, goal) = (self.context.params(), self.context.problem.goal);
        let penalty = self.search.penalty(params);
        let ceiling = if goal == Goal::Average { penalty } else { UNBOUNDED };
        // A cost in this unit is the first quantity that the goal minimises.
        let unit = if goal == Goal::Losses { penalty } else { 1 };
        let root = self.root(params, self.places(), ceiling, &[]).map_err(|Cancelled| self.context.unanswered())?;
        let root = root.reporting(unit);
        let won = || goal == Goal::Survival && root.best_cost() == Some(0);
        self.pursue(|| root.prove(), |width| root.beam_search(width).map(|()| won()), || root.lift());
        if root.best_cost().is_none() && !root.is_settled(1) {
            self.last_resort(|width| root.beam_search(width).map(|()| root.best_cost().is_some()));
        }

        let (proven, ranking_proven) = (root.is_settled(1) || won(), root.is_settled(self.places()));
        let lower_bound = (root.lower_bound() / unit) as u64;
        let ranking: Vec<RankedOpener> = root
            .take_leaders()
            .into_iter()
            .map(|entry| RankedOpener { plan: entry.best.plan, proven: entry.proven })
            .collect();
        match ranking.first() {
            Some(best) => {
                Ok(Outcome { plan: best.plan.clone(), proven, lower_bound, nodes: 0, ranking, ranking_proven })
            }
            None if proven => Err(impossible(self.context.problem)),
            None => Err(self.context.unanswered()),
        }
    }

    /// Raises the cap until it can be met, and on until the ranking is full.
    fn least_worst(&self) -> Result<Outcome, Error> {
        let (params, monitor, places) = (self.context.params(), &self.context.monitor, self.places());
        let last_cap = params.cap.min(self.context.problem.secrets as u32 + 1);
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
                    ranking.extend(
                        root.take_leaders()
                            .into_iter()
                            .map(|entry| RankedOpener { plan: entry.best.plan, proven: true }),
                    );
                }
                (cap, current) = (cap + 1, None);
            }
            Ok(())
        };
        // Each draft tries to undercut the last by one guess.
        let mut drafts: Vec<RankedOpener> = Vec::new();
        let mut draft = |width: usize| loop {
            let cap = drafts.first().map_or(last_cap, |best| best.plan.depth() - 1);
            let root = self.root(SearchParams { cap: cap.max(1), ..params }, places, 1, &[])?;
            root.beam_search(width)?;
            if cap == 0 || root.best_cost().is_none() {
                return Ok(!drafts.is_empty());
            }
            let found: Vec<RankedOpener> = root
                .take_leaders()
                .into_iter()
                .map(|entry| RankedOpener { plan: entry.best.plan, proven: false })
                .collect();
            drafts.retain(|old| found.iter().all(|new| new.plan.guess != old.plan.guess));
            drafts.extend(found);
            drafts.sort_by_cached_key(|runner| runner.plan.depth());
            monitor.drop_upper(drafts[0].plan.depth().into());
        };
        self.pursue(prove, |width| draft(width).map(|_| false), || Ok(()));

        let ranking_proven = cap > last_cap || ranking.len() == places;
        if let Some(root) = current.filter(|root| root.is_settled(1)) {
            ranking.extend(
                root.take_leaders().into_iter().map(|entry| RankedOpener { plan: entry.best.plan, proven: true }),
            );
        }
        let proven = !ranking.is_empty();
        if !proven && ranking_proven {
            return Err(impossible(self.context.problem));
        }
        if !proven && monitor.upper().is_none() {
            self.last_resort(draft);
        }
        drafts.retain(|draft| ranking.iter().all(|runner| runner.plan.guess != draft.plan.guess));
        ranking.extend(drafts.into_iter().filter(|_| !ranking_proven));
        let plan = ranking.first().ok_or_else(|| self.context.unanswered())?.plan.clone();
        let lower_bound = if proven { plan.depth() } else { cap }.into();
        Ok(Outcome { plan, proven, lower_bound, nodes: 0, ranking, ranking_proven })
    }
}

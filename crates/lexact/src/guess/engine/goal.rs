//! Pursues a goal: the proof takes turns with ever wider drafts, so that a search that is stopped
//! has a good strategy in hand.

use std::collections::HashSet;
use std::time::Duration;

use web_time::Instant;

use super::contest::Contest;
use super::cost::{Costs, NO_CAP};
use super::pass::{EVERY_GUESS, Pass, Shared};
use super::site::{Bound, Search, UNBOUNDED, Wide};
use super::watch::{Halt, WORK_IN_A_MICROSECOND};
use super::{CAN_GO_IN_PIECES, Goal, Outcome, Plan, Problem, Proof, Request, Runner, spawn};
use crate::Error;

/// The work of the proof's first turn: about a second. Each turn is twice the last.
const FIRST_TURN: u64 = 1 << 27;
/// Wider drafts would cost about as much as the proof.
const WIDEST_DRAFT: usize = 64;
/// The driver of a cluster rests this many times as long as it drafts.
const REST_IN_DRAFTS: u32 = 24;
/// How long a search may go on to make its first strategy after a stop, and after its time limit.
const GRACE_MILLIS: [u64; 2] = [3000, 50];

/// The costs and the cap of a problem's goal. `Worst` tries several caps up to that one.
pub(super) fn pass<'a>(shared: &'a Shared<'a>) -> Pass<'a> {
    let problem = shared.problem;
    let costs = if matches!(problem.goal, Goal::Average | Goal::Losses) { Costs::TOTAL } else { Costs::LOST };
    // Even after a useless opener, a guess for each secret is enough.
    let cap = problem.cap.filter(|&cap| cap as usize <= problem.secrets).unwrap_or(NO_CAP);
    Pass { shared, costs, cap, width: EVERY_GUESS, alone: false, outbox: None }
}

/// The guesses that a strategy needs for its unluckiest secret.
pub(super) fn depth(plan: &Plan) -> u32 {
    1 + plan.branches.iter().map(|(_, rest)| depth(rest)).max().unwrap_or(0)
}

/// Why a search that broke off has no answer.
pub(super) fn unanswered(shared: &Shared) -> Error {
    if shared.watch.is_starved() {
        Error::limit("the memory limit was reached before any strategy was found")
    } else {
        Error::limit("the search was stopped, or ran out of time, before any strategy was found")
    }
}

fn impossible(problem: &Problem) -> Error {
    let cap = problem.cap.unwrap_or(NO_CAP);
    Error::impossible(format!(
        "no strategy finds every secret within {cap} {}",
        if cap == 1 { "guess" } else { "guesses" }
    ))
}

pub(super) struct Pursuit<'a> {
    pub search: &'a dyn Search,
    pub shared: &'a Shared<'a>,
    pub request: &'a Request<'a>,
}

impl<'a> Pursuit<'a> {
    pub fn run(&self) -> Result<Outcome, Error> {
        let mut outcome = if self.shared.problem.goal == Goal::Worst { self.least_worst() } else { self.least_cost() }?;
        outcome.nodes = self.shared.watch.nodes();
        outcome.ranking.truncate(self.request.rank);
        Ok(outcome)
    }

    fn proof(&self) -> Option<&'a Proof<'a>> {
        self.request.proof.filter(|_| CAN_GO_IN_PIECES)
    }

    fn places(&self) -> usize {
        self.request.rank.clamp(1, self.shared.problem.words())
    }

    /// A contest for `places` places among the openers that are not in `taken`.
    fn contest(&self, pass: Pass<'a>, places: usize, ceiling: Wide, taken: &[Runner]) -> Result<Contest<'a>, Halt> {
        let (mut openers, floor) = match self.request.first {
            Some(guess) => (vec![(guess, Bound::default())], self.search.floor(pass)),
            None => self.search.openers(pass, self.places() > 1)?,
        };
        let taken: HashSet<u32> = taken.iter().map(|runner| runner.plan.guess).collect();
        openers.retain(|(guess, _)| !taken.contains(guess));
        let contest = Contest::new(self.search, pass, (openers, floor), places, ceiling);
        match self.proof() {
            Some(proof) => contest.in_pieces(proof),
            None => Ok(contest),
        }
    }

    /// Runs `prove` until it finishes or the search must end, and gives `draft` and `lift` their
    /// share of the time. `draft` gets a width, and says whether the answer is good enough.
    fn pursue(
        &self,
        mut prove: impl FnMut() -> Result<(), Halt> + Send,
        draft: impl FnMut(usize) -> Result<bool, Halt>,
        lift: impl Fn() -> Result<(), Halt>,
    ) {
        if !self.proof().is_some_and(Proof::is_remote) {
            return self.take_turns(|_| prove(), draft, lift);
        }
        // Other machines must not wait for a draft, so the proof is steered from a thread of its
        // own, and its turns here are rests.
        let watch = &self.shared.watch;
        let steer = move || {
            while !watch.is_over() {
                if prove().is_ok() {
                    watch.end(Ok(()));
                }
            }
        };
        let mut rested = Instant::now();
        let rest = |turn: u64| {
            watch.start_turn(u64::MAX);
            // Workers may share this machine's cores, so the drafts keep to their share by the clock.
            let drafted = if watch.is_hurried() { Duration::ZERO } else { rested.elapsed() };
            let length = Duration::from_micros(turn / WORK_IN_A_MICROSECOND).max(drafted * REST_IN_DRAFTS);
            let started = Instant::now();
            while !watch.is_over() && started.elapsed() < length {
                std::thread::sleep(length.min(Duration::from_millis(20)));
            }
            rested = Instant::now();
            Err(Halt)
        };
        std::thread::scope(|scope| match spawn(scope, steer) {
            Ok(()) => self.take_turns(rest, draft, lift),
            Err(error) => drop(watch.end(Err(error))),
        });
    }

    /// `prove` gets the length of its turn.
    fn take_turns(
        &self,
        mut prove: impl FnMut(u64) -> Result<(), Halt>,
        mut draft: impl FnMut(usize) -> Result<bool, Halt>,
        lift: impl Fn() -> Result<(), Halt>,
    ) {
        let (watch, hurried) = (&self.shared.watch, self.shared.watch.is_hurried());
        let mut turn = if self.shared.switches.restless { 64 } else { FIRST_TURN >> (2 * u32::from(hurried)) };
        let mut width = 1;
        if hurried {
            if draft(width).unwrap_or(true) {
                return;
            }
            width = 2;
        }
        width = width.max(self.proof().map_or(0, Proof::draft_width));
        while !watch.is_over() {
            watch.start_turn(turn);
            if prove(turn).is_ok() {
                return;
            }
            watch.start_turn(if hurried { turn } else { turn / 8 });
            while width <= WIDEST_DRAFT {
                match draft(width) {
                    Ok(true) => return,
                    Ok(false) => width += width.div_ceil(2),
                    Err(Halt) => break,
                }
                self.proof().inspect(|proof| proof.keep_draft_width(width));
            }
            watch.start_turn(turn / if hurried { 4 } else { 16 });
            let _ = lift();
            turn = turn.saturating_mul(2);
        }
    }

    /// Runs `draft` at growing widths for a little longer, until it says that it has a strategy.
    fn last_resort(&self, mut draft: impl FnMut(usize) -> Result<bool, Halt>) {
        let clock = &self.request.clock;
        let late = clock.limit().is_some_and(|limit| clock.elapsed() >= limit);
        self.shared.watch.grant_grace(GRACE_MILLIS[usize::from(late)]);
        let _ = (0..=WIDEST_DRAFT.ilog2()).find(|&power| draft(1 << power).unwrap_or(true));
    }

    fn least_cost(&self) -> Result<Outcome, Error> {
        let (pass, goal) = (pass(self.shared), self.shared.problem.goal);
        let penalty = self.search.penalty(pass);
        let ceiling = if goal == Goal::Average { penalty } else { UNBOUNDED };
        // A cost in this unit is the first quantity that the goal minimises.
        let unit = if goal == Goal::Losses { penalty } else { 1 };
        let contest = self.contest(pass, self.places(), ceiling, &[]).map_err(|Halt| unanswered(self.shared))?;
        let contest = contest.reporting(unit);
        let won = || goal == Goal::Survival && contest.best_cost() == Some(0);
        self.pursue(|| contest.prove(), |width| contest.draft(width).map(|()| won()), || contest.lift());
        if contest.best_cost().is_none() && !contest.is_settled(1) {
            self.last_resort(|width| contest.draft(width).map(|()| contest.best_cost().is_some()));
        }

        let (proven, ranking_proven) = (contest.is_settled(1) || won(), contest.is_settled(self.places()));
        let lower_bound = (contest.lower_bound() / unit) as u64;
        let ranking: Vec<Runner> = contest
            .take_leaders()
            .into_iter()
            .map(|entry| Runner { plan: entry.best.plan, proven: entry.proven })
            .collect();
        match ranking.first() {
            Some(best) => {
                Ok(Outcome { plan: best.plan.clone(), proven, lower_bound, nodes: 0, ranking, ranking_proven })
            }
            None if proven => Err(impossible(self.shared.problem)),
            None => Err(unanswered(self.shared)),
        }
    }

    /// Raises the cap until it can be met, and on until the ranking is full.
    fn least_worst(&self) -> Result<Outcome, Error> {
        let (pass, watch, places) = (pass(self.shared), &self.shared.watch, self.places());
        let last_cap = pass.cap.min(self.shared.problem.secrets as u32 + 1);
        let (mut cap, mut current, mut ranking) = (1, None, Vec::new());
        let prove = || {
            while cap <= last_cap && ranking.len() < places {
                let pass = Pass { cap, ..pass };
                if ranking.is_empty() {
                    watch.raise_lower(cap.into());
                }
                if self.search.floor(pass) == 0 {
                    let contest = match &current {
                        Some(contest) => contest,
                        None => current.insert(self.contest(pass, places - ranking.len(), 1, &ranking)?),
                    };
                    contest.prove()?;
                    ranking.extend(
                        contest.take_leaders().into_iter().map(|entry| Runner { plan: entry.best.plan, proven: true }),
                    );
                }
                (cap, current) = (cap + 1, None);
            }
            Ok(())
        };
        // Each draft tries to undercut the last by one guess.
        let mut drafts: Vec<Runner> = Vec::new();
        let mut draft = |width: usize| loop {
            let cap = drafts.first().map_or(last_cap, |best| depth(&best.plan) - 1);
            let contest = self.contest(Pass { cap: cap.max(1), ..pass }, places, 1, &[])?;
            contest.draft(width)?;
            if cap == 0 || contest.best_cost().is_none() {
                return Ok(!drafts.is_empty());
            }
            let found: Vec<Runner> = contest
                .take_leaders()
                .into_iter()
                .map(|entry| Runner { plan: entry.best.plan, proven: false })
                .collect();
            drafts.retain(|old| found.iter().all(|new| new.plan.guess != old.plan.guess));
            drafts.extend(found);
            drafts.sort_by_cached_key(|runner| depth(&runner.plan));
            watch.drop_upper(depth(&drafts[0].plan).into());
        };
        self.pursue(prove, |width| draft(width).map(|_| false), || Ok(()));

        let ranking_proven = cap > last_cap || ranking.len() == places;
        if let Some(contest) = current.filter(|contest| contest.is_settled(1)) {
            ranking
                .extend(contest.take_leaders().into_iter().map(|entry| Runner { plan: entry.best.plan, proven: true }));
        }
        let proven = !ranking.is_empty();
        if !proven && ranking_proven {
            return Err(impossible(self.shared.problem));
        }
        if !proven && watch.upper().is_none() {
            self.last_resort(draft);
        }
        drafts.retain(|draft| ranking.iter().all(|runner| runner.plan.guess != draft.plan.guess));
        ranking.extend(drafts.into_iter().filter(|_| !ranking_proven));
        let plan = ranking.first().ok_or_else(|| unanswered(self.shared))?.plan.clone();
        let lower_bound = if proven { depth(&plan) } else { cap }.into();
        Ok(Outcome { plan, proven, lower_bound, nodes: 0, ranking, ranking_proven })
    }
}

//! The root of the search: openers contend for the first places, and any pass can be broken off
//! and taken up again.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::cost::Cost;
use super::lock;
use super::pass::{Choice, Costed, EVERY_GUESS, Pass, Search};
use super::share::{self, Flow, Worker};
use super::watch::{Halt, Meter, Recall};

/// The best strategy known for one opener.
pub(super) struct Entry {
    pub best: Costed,
    /// The opener's place in the order that breaks ties.
    place: usize,
    /// Whether an exact pass made it.
    pub proven: bool,
}

pub(super) struct Contest<'a> {
    search: &'a dyn Search,
    pass: Pass<'a>,
    openers: Vec<u32>,
    /// How many openers are kept.
    places: usize,
    /// No strategy that costs this much is wanted.
    ceiling: Cost,
    /// Turns a cost into the quantity that progress is reported in, if this contest reports it.
    reported: Option<fn(Cost) -> u64>,
    state: Mutex<State>,
}

struct State {
    /// A lower bound for each opener, and how many openers have each bound.
    bounds: Vec<Cost>,
    tally: BTreeMap<Cost, usize>,
    /// By cost, and then by place.
    leaders: Vec<Entry>,
    running: Vec<(usize, Arc<Recall>)>,
}

impl State {
    fn raise(&mut self, place: usize, bound: Cost) {
        let old = self.bounds[place];
        if bound > old {
            self.bounds[place] = bound;
            *self.tally.entry(bound).or_default() += 1;
            if self.tally.get_mut(&old).is_some_and(|count| std::mem::replace(count, *count - 1) == 1) {
                self.tally.remove(&old);
            }
        }
    }
}

impl<'a> Contest<'a> {
    pub fn new(
        search: &'a dyn Search,
        pass: Pass<'a>,
        openers: &[Choice],
        floor: Cost,
        places: usize,
        ceiling: Cost,
    ) -> Self {
        let bounds: Vec<Cost> = openers.iter().map(|opener| opener.bound.max(floor)).collect();
        let mut tally = BTreeMap::new();
        bounds.iter().for_each(|&bound| *tally.entry(bound).or_default() += 1);
        let state = Mutex::new(State { bounds, tally, leaders: Vec::new(), running: Vec::new() });
        let openers = openers.iter().map(|opener| opener.guess).collect();
        Self { search, pass, openers, places, ceiling, reported: None, state }
    }

    pub fn reporting(self, quantity: fn(Cost) -> u64) -> Self {
        let contest = Self { reported: Some(quantity), ..self };
        contest.report(&lock(&contest.state));
        contest
    }

    fn report(&self, state: &State) {
        let (Some(quantity), watch) = (self.reported, &self.pass.shared.watch) else { return };
        state.tally.keys().next().inspect(|&&lower| watch.raise_lower(quantity(lower)));
        state.leaders.first().inspect(|leader| watch.drop_upper(quantity(leader.best.cost)));
    }

    /// The cost that an opener must stay below to gain or prove one of the first `places`, if it
    /// still can. Ties go to the earlier opener, so the result does not depend on timing.
    fn limit(&self, state: &State, place: usize, places: usize, exact: bool) -> Option<Cost> {
        let own = state.leaders.iter().find(|leader| leader.place == place);
        if own.is_some_and(|own| own.proven) {
            return None;
        }
        let last = state.leaders.get(places - 1);
        let to_enter = last.map_or(self.ceiling, |last| last.best.cost + Cost::from(exact && place <= last.place));
        let limit = own.map_or(to_enter, |own| to_enter.min(own.best.cost + Cost::from(exact)));
        (state.bounds[place] < limit).then_some(limit)
    }

    fn try_opener(&self, pass: Pass, place: usize, places: usize) -> Result<(), Halt> {
        let recall = Recall::inside(None);
        let (limit, contested) = {
            let mut state = lock(&self.state);
            let Some(limit) = self.limit(&state, place, places, pass.is_exact()) else { return Ok(()) };
            state.running.push((place, recall.clone()));
            (limit, limit < self.ceiling || pass.costs.step == 0)
        };
        // Under no real limit a strategy is likely, so it is built along with its proof.
        let (opener, quick) = (self.openers[place], !contested || pass.width == 1);
        let bound = if quick { Ok(0) } else { self.search.attempt(pass, opener, limit, recall.clone()) };
        let result = bound.and_then(|bound| {
            let best = if bound < limit { self.search.plan(pass, opener, limit, recall.clone())? } else { None };
            Ok((best.as_ref().map_or(bound.max(limit), |best| best.cost), best))
        });

        let mut state = lock(&self.state);
        state.running.retain(|running| running.0 != place);
        let Ok((bound, best)) = result else { return if recall.is_called() { Ok(()) } else { Err(Halt) } };
        if pass.is_exact() {
            state.raise(place, bound);
        }
        if let Some(best) = best {
            state.leaders.retain(|leader| leader.place != place);
            state.leaders.push(Entry { best, place, proven: pass.is_exact() });
            state.leaders.sort_by_key(|leader| (leader.best.cost, leader.place));
            state.leaders.truncate(self.places);
            for (place, recall) in &state.running {
                if self.limit(&state, *place, places, pass.is_exact()).is_none() {
                    recall.call();
                }
            }
        }
        self.report(&state);
        Ok(())
    }

    fn run(&self, pass: Pass<'a>, order: &[usize], places: usize) -> Result<(), Halt> {
        let job = |clerk: &mut Clerk, index: usize| {
            clerk.meter.spend(16)?;
            self.try_opener(pass, order[index], places).map(|()| Flow::Next)
        };
        // The first openers go alone: they set the limit for the others.
        let (clerk, alone) = (&mut Clerk::new(pass, None), order.len().min(places));
        share::each(clerk, 1, 0..alone, job)?;
        share::each(clerk, pass.shared.threads, alone..order.len(), job)
    }

    /// Looks for better strategies, trying only the `width` likeliest guesses for each set.
    pub fn draft(&self, width: usize) -> Result<(), Halt> {
        let order: Vec<usize> = (0..self.openers.len().min(width.max(self.places))).collect();
        self.run(Pass { width, ..self.pass }, &order, self.places)
    }

    /// Raises the lower bound of every opener to `target`, or proves its cost.
    fn lift_to(&self, target: Cost) -> Result<(), Halt> {
        let pass = Pass { width: EVERY_GUESS, ..self.pass };
        share::each(&mut Clerk::new(pass, None), pass.shared.threads, 0..self.openers.len(), |_, place| {
            if lock(&self.state).bounds[place] < target {
                let bound = self.search.attempt(pass, self.openers[place], target, Recall::inside(None))?;
                let mut state = lock(&self.state);
                state.raise(place, bound);
                self.report(&state);
            }
            Ok(Flow::Next)
        })
    }

    /// Raises the lower bound towards the best cost, a quarter of the gap at a time. The proof takes
    /// openers one by one, so it leaves the bound nearly where it was until the end.
    pub fn lift(&self) -> Result<(), Halt> {
        let (mut target, best) = (self.lower_bound(), self.best_cost().unwrap_or(0));
        while best.saturating_sub(target) >= 4 {
            target += (best - target) / 4;
            self.lift_to(target)?;
        }
        Ok(())
    }

    /// Settles the first place, and then the others.
    pub fn prove(&self) -> Result<(), Halt> {
        let leaders: Vec<usize> = lock(&self.state).leaders.iter().map(|leader| leader.place).collect();
        let others = (0..self.openers.len()).filter(|place| !leaders.contains(place));
        let order: Vec<usize> = leaders.iter().copied().chain(others).collect();
        let pass = Pass { width: EVERY_GUESS, ..self.pass };
        self.run(pass, &order, 1)?;
        if self.places > 1 { self.run(pass, &order, self.places) } else { Ok(()) }
    }

    /// Whether no opener can still gain or must still prove one of the first `places`.
    pub fn is_settled(&self, places: usize) -> bool {
        let state = lock(&self.state);
        (0..self.openers.len()).all(|place| self.limit(&state, place, places, true).is_none())
    }

    pub fn best_cost(&self) -> Option<Cost> {
        lock(&self.state).leaders.first().map(|leader| leader.best.cost)
    }

    pub fn lower_bound(&self) -> Cost {
        lock(&self.state).tally.keys().next().copied().unwrap_or(self.ceiling)
    }

    pub fn take_leaders(&self) -> Vec<Entry> {
        std::mem::take(&mut lock(&self.state).leaders)
    }
}

/// Hands out openers; the search makes its own workers.
struct Clerk<'a> {
    pass: Pass<'a>,
    meter: Meter<'a>,
}

impl<'a> Worker<'a> for Clerk<'a> {
    type Seed = Pass<'a>;

    fn new(pass: Pass<'a>, recall: Option<Arc<Recall>>) -> Self {
        Self { pass, meter: Meter::new(&pass.shared.watch, recall) }
    }

    fn seed(&self) -> Pass<'a> {
        self.pass
    }

    fn meter(&mut self) -> &mut Meter<'a> {
        &mut self.meter
    }
}

//! Searches the openers for the first places of the ranking. Any of its methods can be cancelled and
//! called again, and loses only the work that the cache has not kept.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard};

use super::prover::Prover;
use super::root_moves::{Entry, RootMoves};
use super::uncapped::Uncapped;
use crate::guess::search::model::{Cost, CostedPlan, Plan, Score};
use crate::guess::search::runtime::{
    CancelToken, Cancelled, EVERY_GUESS, Flow, SearchParams, WorkCounter, Worker, lock, threads,
};
use crate::guess::search::skeleton::{Branch, Search, group_by_letters};

/// How many openers are proved in the order of their bounds, before the others are grouped.
const LIKELIEST: usize = 100;

pub(crate) struct RootSearch<'a> {
    pub search: &'a dyn Search,
    pub params: SearchParams<'a>,
    pub openers: Vec<u32>,
    /// The places of the openers that others stand for. They matter only for the later places of the ranking.
    pub redundant: HashSet<usize>,
    /// How many openers are kept.
    places: usize,
    /// No strategy that costs this much is wanted.
    pub ceiling: Cost,
    /// What a cost is divided by to report progress, if this root reports it.
    unit: Option<Cost>,
    /// Where the proof goes piece by piece.
    prover: Option<&'a dyn Prover>,
    moves: Mutex<RootMoves>,
    running: Mutex<Vec<(usize, Arc<CancelToken>)>>,
}

impl<'a> RootSearch<'a> {
    pub fn new(
        search: &'a dyn Search,
        params: SearchParams<'a>,
        (openers, floor): (Vec<Branch>, Cost),
        places: usize,
        ceiling: Cost,
    ) -> Self {
        let (openers, bounds) = openers.into_iter().map(|(guess, bound)| (guess, bound.least.max(floor))).unzip();
        let (moves, running) = (Mutex::new(RootMoves::new(bounds, places, ceiling)), Mutex::default());
        let redundant = HashSet::new();
        Self { search, params, openers, redundant, places, ceiling, unit: None, prover: None, moves, running }
    }

    /// Says that it has every opener, so that the redundant ones can wait.
    pub fn complete(self) -> Self {
        let redundant =
            (0..self.openers.len()).filter(|&place| self.search.is_redundant(self.openers[place])).collect();
        Self { redundant, ..self }
    }

    /// Starts from what `prover` has recorded, and adds to it from now on.
    pub fn in_pieces(self, prover: &'a dyn Prover) -> Result<Self, Cancelled> {
        prover.restore(&self)?;
        Ok(Self { prover: Some(prover), ..self })
    }

    pub fn reporting(self, unit: Cost) -> Self {
        let root = Self { unit: Some(unit), ..self };
        root.report(&root.moves());
        root
    }

    pub fn moves(&self) -> MutexGuard<'_, RootMoves> {
        lock(&self.moves)
    }

    fn report(&self, moves: &RootMoves) {
        let (Some(unit), monitor) = (self.unit, &self.params.context.monitor) else { return };
        monitor.raise_lower((moves.lower_bound() / unit) as u64);
        moves.leaders().first().inspect(|leader| monitor.drop_upper((leader.best.cost / unit) as u64));
    }

    /// Takes a lower bound for an opener, and perhaps a strategy.
    pub fn record(&self, place: usize, bound: Cost, best: Option<CostedPlan>, proven: bool) {
        let mut moves = self.moves();
        moves.raise(place, bound);
        if let Some(best) = best {
            moves.enter(Entry { best, place, proven });
        }
        self.report(&moves);
    }

    /// Takes an unproven strategy that another search has found for an opener.
    pub fn offer(&self, place: usize, plan: Plan) {
        let Score { lost, guesses } = plan.score(self.params.context.problem);
        // A lost secret pays for every guess up to the cap.
        let cost = self.params.costs.of(guesses + lost * u64::from(self.params.cap), lost);
        self.record(place, 0, Some(CostedPlan { plan, cost }), false);
    }

    /// Takes a lower bound for an opener that the prover, if there is one, does not know yet.
    pub fn keep_bound(&self, place: usize, bound: Cost) -> Result<(), Cancelled> {
        self.prover.map_or(Ok(()), |prover| prover.keep_bound(self.params, self.openers[place], bound))?;
        self.record(place, bound, None, true);
        Ok(())
    }

    /// Whether a strategy below this limit is in doubt.
    pub fn is_in_doubt(&self, limit: Cost) -> bool {
        limit < self.ceiling || self.params.costs.step == 0
    }

    /// A lower bound for an opener from its total without the cap, or 0 where that is of no use.
    fn without_cap(
        &self,
        params: SearchParams,
        token: &Arc<CancelToken>,
        place: usize,
        limit: Cost,
    ) -> Result<Cost, Cancelled> {
        let known = self.moves().bound(place);
        let Some(uncapped) = Uncapped::for_opener(params, known, limit) else { return Ok(0) };
        let attempt = |params, limit, work| {
            let mut bound = 0;
            self.search.start(params, token.clone(), &mut |cursor| {
                cursor.allow(work);
                cursor.attempt(self.openers[place], limit).map(|found| bound = found)
            })?;
            Ok(bound)
        };
        // Many openers are seen at a glance to lose more.
        let bound = attempt(params, limit, 1).or_else(|Cancelled| {
            attempt(uncapped.params, uncapped.limit(limit), u64::MAX).map(|total| uncapped.bound(total))
        })?;
        self.keep_bound(place, bound).map(|()| bound)
    }

    fn try_opener(&self, params: SearchParams, place: usize, places: usize) -> Result<(), Cancelled> {
        let (token, exact) = (CancelToken::inside(None), params.is_exact());
        let limit = {
            let moves = self.moves();
            let Some(limit) = moves.limit(place, places, exact) else { return Ok(()) };
            lock(&self.running).push((place, token.clone()));
            limit
        };
        // Under no real limit a strategy is likely, so it is built along with its proof.
        let (opener, quick) = (self.openers[place], !self.is_in_doubt(limit) || params.width == 1);
        let (mut bound, mut best) = (0, None);
        let ended = self.without_cap(params, &token, place, limit).and_then(|uncapped| {
            self.search.start(params, token.clone(), &mut |cursor| {
                bound = if quick || uncapped >= limit { uncapped } else { cursor.attempt(opener, limit)? };
                best = if bound < limit { cursor.plan(opener, limit)? } else { None };
                Ok(())
            })
        });
        lock(&self.running).retain(|running| running.0 != place);
        if ended.is_err() {
            return if token.is_cancelled() { Ok(()) } else { Err(Cancelled) };
        }
        if exact && !quick && bound < limit && best.as_ref().is_none_or(|best| best.cost != bound) {
            return Err(params.context.monitor.fail("no strategy attains the cost that was proved of an opener"));
        }
        if let Some((prover, best)) = self.prover.zip(best.as_ref()) {
            prover.keep_strategy(&best.plan);
        }
        let (bound, entered) = (best.as_ref().map_or(bound.max(limit), |best| best.cost), best.is_some());
        self.record(place, if exact { bound } else { 0 }, best, exact);
        if entered {
            let moves = self.moves();
            let running = lock(&self.running);
            let beaten = running.iter().filter(|(place, _)| moves.limit(*place, places, exact).is_none());
            beaten.for_each(|(_, token)| token.cancel());
        }
        Ok(())
    }

    fn run(&self, params: SearchParams<'a>, order: &[usize], places: usize) -> Result<(), Cancelled> {
        let job = |worker: &mut OpenerWorker, index: usize| {
            worker.counter.spend(16)?;
            self.try_opener(params, order[index], places).map(|()| Flow::Next)
        };
        // The first openers go alone: they set the limit for the others.
        let (worker, alone) = (&mut OpenerWorker::new(params, None), order.len().min(places));
        threads::each(worker, 1, 0..alone, job)?;
        threads::each(worker, params.context.threads, alone..order.len(), job)
    }

    /// Looks for better strategies, trying only the `width` likeliest guesses for each set.
    pub fn beam_search(&self, width: usize) -> Result<(), Cancelled> {
        let order: Vec<usize> = (0..self.openers.len().min(width.max(self.places))).collect();
        self.run(SearchParams { width, ..self.params }, &order, self.places)
    }

    /// Raises the lower bound of the openers in `order` to `target`, unless one of them turns out to cost less.
    fn lift_to(&self, order: &[usize], target: Cost) -> Result<(), Cancelled> {
        let params = SearchParams { width: EVERY_GUESS, ..self.params };
        let each = |job: &(dyn Fn(usize) -> Result<(), Cancelled> + Sync)| {
            threads::each(&mut OpenerWorker::new(params, None), params.context.threads, 0..order.len(), |_, index| {
                if self.best_cost().is_some_and(|best| best < target) {
                    return Ok(Flow::Done);
                }
                let is_below = self.moves().bound(order[index]) < target;
                if is_below { job(order[index]) } else { Ok(()) }.map(|()| Flow::Next)
            })
        };
        // The lower bound is that of the lowest opener, so the quicker bound is tried on all of them first.
        if params.costs.lost(target) > 0 {
            each(&|place| self.without_cap(params, &CancelToken::inside(None), place, target).map(drop))?;
        }
        each(&|place| {
            let (opener, mut bound) = (self.openers[place], 0);
            self.search.start(params, CancelToken::inside(None), &mut |cursor| {
                cursor.attempt(opener, target).map(|found| bound = found)
            })?;
            self.keep_bound(place, bound)?;
            // Its cost is proven and is the best so far, so its strategy is quick to make.
            if bound < target && self.prover.is_none() { self.try_opener(params, place, 1) } else { Ok(()) }
        })
    }

    /// Raises the lower bound towards the best cost, by so many quarters of the gap at a time. The proof takes openers
    /// one by one, so it leaves the bound nearly where it was until the end.
    ///
    /// Where the cap binds, there may be no strategy yet or only a poor one. The first steps then aim at `likely`.
    pub fn lift(&self, likely: Cost, quarters: u32) -> Result<(), Cancelled> {
        let (costs, mut reached, mut order) = (self.params.costs, self.lower_bound(), self.order());
        order.retain(|place| !self.redundant.contains(place));
        loop {
            // The steps end a hundredth short of a mere guess, and leave a thousandth of the best cost to the proof.
            let is_far = |&(aim, bits): &(Cost, u32)| aim >= reached + 4.max(Cost::from(costs.guesses(aim)) >> bits);
            let best = self.best_cost();
            let aims = [(best.map_or(likely, |best| best.min(likely)), 7), (best.unwrap_or(0), 10)];
            let Some((aim, _)) = aims.into_iter().find(is_far) else { return Ok(()) };
            let mut target = reached + (aim - reached) * Cost::from(quarters) / 4;
            // While the least loss is in doubt, the steps are whole losses.
            if costs.lost(reached) < costs.lost(aim) {
                target = costs.of(0, costs.lost(target).max(costs.lost(reached) + 1));
            }
            self.lift_to(&order, target)?;
            reached = if self.best_cost().is_some_and(|best| best < target) { self.lower_bound() } else { target };
        }
    }

    /// The leaders, the likeliest openers, and then the others in groups.
    fn order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = {
            let moves = self.moves();
            let others = (0..self.openers.len()).filter(|&place| !moves.is_leader(place));
            moves.leaders().iter().map(|leader| leader.place).chain(others).collect()
        };
        let (context, kept) = (self.params.context, LIKELIEST + 2 * self.places);
        // Where any win will do, the likeliest openers end the search soonest.
        if self.params.costs.step > 0 {
            group_by_letters(context, 0..context.problem.secrets as u32, &mut order, kept, |&place| {
                self.openers[place]
            });
        }
        order
    }

    /// Settles the first place, and then the others.
    pub fn prove(&self) -> Result<(), Cancelled> {
        let order = self.order();
        if let Some(prover) = self.prover {
            return prover.prove(self, order, self.places);
        }
        let params = SearchParams { width: EVERY_GUESS, ..self.params };
        if !self.redundant.is_empty() {
            let needed = Vec::from_iter(order.iter().copied().filter(|place| !self.redundant.contains(place)));
            self.run(params, &needed, 1)?;
            self.bound_redundant();
        }
        self.run(params, &order, 1)?;
        if self.places > 1 { self.run(params, &order, self.places) } else { Ok(()) }
    }

    /// Gives the redundant openers the least bound of the others.
    fn bound_redundant(&self) {
        let mut moves = self.moves();
        let needed = (0..self.openers.len()).filter(|place| !self.redundant.contains(place));
        if let Some(least) = needed.map(|place| moves.bound(place)).min() {
            self.redundant.iter().for_each(|&place| moves.raise(place, least));
        }
    }

    /// Whether no opener can still gain or must still prove one of the first `places`.
    pub fn is_settled(&self, places: usize) -> bool {
        let moves = self.moves();
        (0..self.openers.len()).all(|place| moves.limit(place, places, true).is_none())
    }

    pub fn best_cost(&self) -> Option<Cost> {
        self.moves().leaders().first().map(|leader| leader.best.cost)
    }

    pub fn lower_bound(&self) -> Cost {
        self.bound_redundant();
        self.moves().lower_bound()
    }

    pub fn take_leaders(&self) -> Vec<Entry> {
        self.moves().take_leaders()
    }
}

/// Hands out openers; the search makes its own workers.
struct OpenerWorker<'a> {
    params: SearchParams<'a>,
    counter: WorkCounter<'a>,
}

impl<'a> Worker<'a> for OpenerWorker<'a> {
    type Seed = SearchParams<'a>;

    fn new(params: SearchParams<'a>, token: Option<Arc<CancelToken>>) -> Self {
        Self { params, counter: WorkCounter::new(&params.context.monitor, token) }
    }

    fn seed(&self) -> SearchParams<'a> {
        self.params
    }

    fn counter(&mut self) -> &mut WorkCounter<'a> {
        &mut self.counter
    }
}

//! The root of the search: openers contend for the first places, and any pass can be broken off
//! and taken up again.

use std::sync::{Arc, Mutex, MutexGuard};

use super::pass::{EVERY_GUESS, Pass};
use super::proof::Proof;
use super::share::{self, Flow, Worker};
use super::site::{Branch, Found, Search, Wide};
use super::standings::{Entry, Standings};
use super::watch::{Halt, Meter, Recall};
use super::{CAN_GO_IN_PIECES, lock};

pub(super) struct Contest<'a> {
    pub search: &'a dyn Search,
    pub pass: Pass<'a>,
    pub openers: Vec<u32>,
    /// How many openers are kept.
    places: usize,
    /// No strategy that costs this much is wanted.
    pub ceiling: Wide,
    /// What a cost is divided by to report progress, if this contest reports it.
    unit: Option<Wide>,
    /// Where the proof goes piece by piece.
    proof: Option<&'a Proof<'a>>,
    standings: Mutex<Standings>,
    running: Mutex<Vec<(usize, Arc<Recall>)>>,
}

impl<'a> Contest<'a> {
    pub fn new(
        search: &'a dyn Search,
        pass: Pass<'a>,
        (openers, floor): (Vec<Branch>, Wide),
        places: usize,
        ceiling: Wide,
    ) -> Self {
        let (openers, bounds) = openers.into_iter().map(|(guess, bound)| (guess, bound.least.max(floor))).unzip();
        let (standings, running) = (Mutex::new(Standings::new(bounds, places, ceiling)), Mutex::default());
        Self { search, pass, openers, places, ceiling, unit: None, proof: None, standings, running }
    }

    /// Starts from what `proof` holds, and adds to it from now on.
    pub fn in_pieces(self, proof: &'a Proof<'a>) -> Result<Self, Halt> {
        proof.restore(&self)?;
        Ok(Self { proof: Some(proof), ..self })
    }

    pub fn reporting(self, unit: Wide) -> Self {
        let contest = Self { unit: Some(unit), ..self };
        contest.report(&contest.standings());
        contest
    }

    pub fn standings(&self) -> MutexGuard<'_, Standings> {
        lock(&self.standings)
    }

    fn report(&self, standings: &Standings) {
        let (Some(unit), watch) = (self.unit, &self.pass.shared.watch) else { return };
        watch.raise_lower((standings.lower_bound() / unit) as u64);
        standings.leaders().first().inspect(|leader| watch.drop_upper((leader.best.cost / unit) as u64));
    }

    /// Takes a lower bound for an opener, and perhaps a strategy.
    pub fn record(&self, place: usize, bound: Wide, best: Option<Found>, proven: bool) {
        let mut standings = self.standings();
        standings.raise(place, bound);
        if let Some(best) = best {
            standings.enter(Entry { best, place, proven });
        }
        self.report(&standings);
    }

    /// Whether a strategy below this limit is in doubt.
    pub fn is_contested(&self, limit: Wide) -> bool {
        limit < self.ceiling || self.pass.costs.step == 0
    }

    fn try_opener(&self, pass: Pass, place: usize, places: usize) -> Result<(), Halt> {
        let (recall, exact) = (Recall::inside(None), pass.is_exact());
        let limit = {
            let standings = self.standings();
            let Some(limit) = standings.limit(place, places, exact) else { return Ok(()) };
            lock(&self.running).push((place, recall.clone()));
            limit
        };
        // Under no real limit a strategy is likely, so it is built along with its proof.
        let (opener, quick) = (self.openers[place], !self.is_contested(limit) || pass.width == 1);
        let (mut bound, mut best) = (0, None);
        let ended = self.search.start(pass, recall.clone(), &mut |site| {
            bound = if quick { 0 } else { site.attempt(opener, limit)? };
            best = if bound < limit { site.plan(opener, limit)? } else { None };
            Ok(())
        });
        lock(&self.running).retain(|running| running.0 != place);
        if ended.is_err() {
            return if recall.is_called() { Ok(()) } else { Err(Halt) };
        }
        if let Some((proof, best)) = self.proof.zip(best.as_ref()) {
            proof.keep_draft(&best.plan);
        }
        let (bound, entered) = (best.as_ref().map_or(bound.max(limit), |best| best.cost), best.is_some());
        self.record(place, if exact { bound } else { 0 }, best, exact);
        if entered {
            let standings = self.standings();
            let running = lock(&self.running);
            let beaten = running.iter().filter(|(place, _)| standings.limit(*place, places, exact).is_none());
            beaten.for_each(|(_, recall)| recall.call());
        }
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
    fn lift_to(&self, target: Wide) -> Result<(), Halt> {
        let pass = Pass { width: EVERY_GUESS, ..self.pass };
        share::each(&mut Clerk::new(pass, None), pass.shared.threads, 0..self.openers.len(), |_, place| {
            let (opener, mut bound) = (self.openers[place], self.standings().bound(place));
            if bound < target {
                self.search.start(pass, Recall::inside(None), &mut |site| {
                    site.attempt(opener, target).map(|found| bound = found)
                })?;
                self.proof.map_or(Ok(()), |proof| proof.keep_bound(pass, opener, bound))?;
                self.record(place, bound, None, true);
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
        let order: Vec<usize> = {
            let standings = self.standings();
            let others = (0..self.openers.len()).filter(|&place| !standings.is_leader(place));
            standings.leaders().iter().map(|leader| leader.place).chain(others).collect()
        };
        if let Some(proof) = self.proof.filter(|_| CAN_GO_IN_PIECES) {
            return proof.prove(self, order, self.places);
        }
        let pass = Pass { width: EVERY_GUESS, ..self.pass };
        self.run(pass, &order, 1)?;
        if self.places > 1 { self.run(pass, &order, self.places) } else { Ok(()) }
    }

    /// Whether no opener can still gain or must still prove one of the first `places`.
    pub fn is_settled(&self, places: usize) -> bool {
        let standings = self.standings();
        (0..self.openers.len()).all(|place| standings.limit(place, places, true).is_none())
    }

    pub fn best_cost(&self) -> Option<Wide> {
        self.standings().leaders().first().map(|leader| leader.best.cost)
    }

    pub fn lower_bound(&self) -> Wide {
        self.standings().lower_bound()
    }

    pub fn take_leaders(&self) -> Vec<Entry> {
        self.standings().take_leaders()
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

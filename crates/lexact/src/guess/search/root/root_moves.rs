//! What is known of the openers: a bound for each, and the best strategies so far.

use std::collections::BTreeMap;

use crate::guess::search::model::{Cost, CostedPlan};

/// The best strategy known for one opener.
pub(crate) struct Entry {
    pub best: CostedPlan,
    /// The opener's place in the order that breaks ties.
    pub place: usize,
    /// Whether an exact search made it.
    pub proven: bool,
}

pub(crate) struct RootMoves {
    /// A lower bound for each opener, and how many openers have each bound.
    bounds: Vec<Cost>,
    tally: BTreeMap<Cost, usize>,
    /// By cost, and then by place.
    leaders: Vec<Entry>,
    /// For each opener that leads, its cost and whether that is proven.
    leading: Vec<Option<(Cost, bool)>>,
    /// How many openers are kept.
    places: usize,
    /// No strategy that costs this much is wanted.
    ceiling: Cost,
}

impl RootMoves {
    pub fn new(bounds: Vec<Cost>, places: usize, ceiling: Cost) -> Self {
        let mut tally = BTreeMap::new();
        bounds.iter().for_each(|&bound| *tally.entry(bound).or_default() += 1);
        Self { leading: vec![None; bounds.len()], bounds, tally, leaders: Vec::new(), places, ceiling }
    }

    pub fn bound(&self, place: usize) -> Cost {
        self.bounds[place]
    }

    pub fn raise(&mut self, place: usize, bound: Cost) {
        let old = self.bounds[place];
        if bound > old {
            self.bounds[place] = bound;
            *self.tally.entry(bound).or_default() += 1;
            if self.tally.get_mut(&old).is_some_and(|count| std::mem::replace(count, *count - 1) == 1) {
                self.tally.remove(&old);
            }
        }
    }

    /// Offers a strategy to the leaders. It takes the place of the opener's own, unless that is as good.
    pub fn enter(&mut self, entry: Entry) {
        let Entry { place, proven, best: CostedPlan { cost, .. } } = entry;
        let own = self.leading[place];
        if cost >= self.ceiling || own.is_some_and(|own| own.1 || (own.0 <= cost && !proven)) {
            return;
        }
        let rank =
            |leaders: &[Entry], cost| leaders.partition_point(|other| (other.best.cost, other.place) < (cost, place));
        if let Some((cost, _)) = own {
            self.leaders.remove(rank(&self.leaders, cost));
        }
        self.leaders.insert(rank(&self.leaders, cost), entry);
        self.leading[place] = Some((cost, proven));
        if let Some(last) = (self.leaders.len() > self.places).then(|| self.leaders.pop()).flatten() {
            self.leading[last.place] = None;
        }
    }

    /// The cost that an opener must stay below to gain or prove one of the first `places`, if it
    /// still can. Ties go to the earlier opener, so the result does not depend on timing.
    pub fn limit(&self, place: usize, places: usize, exact: bool) -> Option<Cost> {
        let last = self.leaders.get(places - 1);
        let to_enter = last.map_or(self.ceiling, |last| last.best.cost + Cost::from(exact && place <= last.place));
        let limit = match self.leading[place] {
            Some((_, true)) => return None,
            Some((own, false)) => to_enter.min(own + Cost::from(exact)),
            None => to_enter,
        };
        (self.bounds[place] < limit).then_some(limit)
    }

    pub fn is_leader(&self, place: usize) -> bool {
        self.leading[place].is_some()
    }

    pub fn leaders(&self) -> &[Entry] {
        &self.leaders
    }

    pub fn lower_bound(&self) -> Cost {
        self.tally.keys().next().copied().unwrap_or(self.ceiling)
    }

    pub fn take_leaders(&mut self) -> Vec<Entry> {
        self.leading.fill(None);
        std::mem::take(&mut self.leaders)
    }
}

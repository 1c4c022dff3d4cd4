//! The exact search on several boards, once the ways to deal them their secrets are few.
//!
//! A deal gives each open board a different one of its candidates, and weighs the product of their weights.
//! The search minimises the weight of the deals that are lost, and then the weighted guesses over all deals.

use std::collections::{HashMap, HashSet};

use super::Field;
use super::table::{HIT, Table};
use crate::base::Clock;

const MAX_DEALS: usize = 1000;
type Cost = u128;
/// The deals' weights must sum to less than this, so that a cost fits its type.
const MAX_WEIGHT: Cost = 1 << 58;
/// What a lost deal of weight 1 costs on top of its guesses. Those are the cap, for every lost deal.
/// It exceeds any total of guesses, since no game here takes 2^11 of them.
const LOSS: Cost = MAX_WEIGHT << 11;

/// A guess with perfect play after it.
pub(crate) struct Exact {
    pub guess: u32,
    pub expected: f64,
    pub chance: f64,
}

/// The deals that fit the feedback so far, and the boards that are open in them as a set of bits.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    deals: Vec<u16>,
    open: u32,
    left: u32,
}

struct Search<'a> {
    /// The secret of each board.
    deals: Vec<Vec<u32>>,
    weights: Vec<Cost>,
    table: Table,
    /// A bound on each state's cost, with the best guess if the bound is met.
    memo: HashMap<State, (Cost, Option<u32>)>,
    memo_bytes: u64,
    memory: u64,
    clock: &'a Clock,
}

/// The clock ran out.
struct Stopped;

/// The best guess, and then as many of `others` as time allows, in order. A `first` guess takes the place of the best.
/// There is nothing if the boards are too open or a limit is reached first.
pub(crate) fn rank(
    field: &Field,
    first: Option<u32>,
    others: &[u32],
    memory: u64,
    clock: &Clock,
) -> Option<Vec<Exact>> {
    let deals = deal(&field.boards)?;
    let weights = weigh(field, &deals)?;
    let secrets: Vec<u32> = (0..field.problem.secrets as u32).collect();
    let table = Table::new(&field.problem, &secrets, memory / 4, clock).ok()?;
    // Every useful guess rules out a deal or solves a board, so this many guesses are as good as no cap.
    let enough = (deals.len() + field.boards.len()) as u32 + 1;
    let left = field.problem.cap.map_or(enough, |cap| cap.min(enough));
    let start = State { deals: (0..deals.len() as u16).collect(), open: u32::MAX >> (32 - field.boards.len()), left };
    let mut search = Search { deals, weights, table, memo: HashMap::new(), memo_bytes: 0, memory: memory / 4, clock };

    let all: Vec<u32> = (0..field.problem.words() as u32).collect();
    let (useful, weight) = (search.useful(&start, &all), search.weight(&start));
    let (cost, best) = match first {
        Some(guess) => (search.play(&start, &useful, guess, Cost::MAX).ok()??, guess),
        None => search.solve(&start, &useful, Cost::MAX).ok()??,
    };
    let runner = |&guess: &u32| Some((search.play(&start, &useful, guess, Cost::MAX).ok()??, guess));
    let mut ranking: Vec<_> =
        [(cost, best)].into_iter().chain(others.iter().filter(|&&guess| guess != best).map_while(runner)).collect();
    ranking.sort_by_key(|&(cost, _)| cost);
    let exact = |(cost, guess): (Cost, u32)| {
        let lost = cost / LOSS;
        let total = cost % LOSS - lost * Cost::from(left);
        Exact {
            guess,
            expected: total as f64 / (weight - lost).max(1) as f64,
            chance: (weight - lost) as f64 / weight as f64,
        }
    };
    Some(ranking.into_iter().map(exact).collect())
}

fn deal(boards: &[Vec<u32>]) -> Option<Vec<Vec<u32>>> {
    let mut deals = vec![Vec::new()];
    for set in boards {
        let longer = deals.iter().flat_map(|deal: &Vec<u32>| {
            set.iter().filter(|word| !deal.contains(word)).map(|&word| [&deal[..], &[word]].concat())
        });
        deals = longer.take(MAX_DEALS + 1).collect();
        if !(1..=MAX_DEALS).contains(&deals.len()) {
            return None;
        }
    }
    Some(deals)
}

/// The weight of each deal, unless their sum is too large. A board whose candidates are equally likely counts as 1.
fn weigh(field: &Field, deals: &[Vec<u32>]) -> Option<Vec<Cost>> {
    let weight = |word: u32| Cost::from(field.weights[word as usize]);
    let is_uneven: Vec<bool> =
        field.boards.iter().map(|set| set.iter().any(|&word| weight(word) != weight(set[0]))).collect();
    let product = |deal: &Vec<u32>| {
        let mut uneven = deal.iter().zip(&is_uneven).filter(|&(_, &is_uneven)| is_uneven);
        uneven.try_fold(1, |product: Cost, (&word, _)| Some(product * weight(word)).filter(|&all| all < MAX_WEIGHT))
    };
    let weights: Vec<_> = deals.iter().map(product).collect::<Option<_>>()?;
    (weights.iter().sum::<Cost>() < MAX_WEIGHT).then_some(weights)
}

impl Search<'_> {
    fn weight(&self, state: &State) -> Cost {
        state.deals.iter().map(|&deal| self.weights[usize::from(deal)]).sum()
    }

    /// The secrets of the open boards in one deal.
    fn secrets(&self, deal: u16, open: u32) -> impl Iterator<Item = u32> {
        self.deals[usize::from(deal)]
            .iter()
            .enumerate()
            .filter(move |(board, _)| open >> board & 1 == 1)
            .map(|(_, &word)| word)
    }

    /// Each candidate with the weight of the deals in which it is a secret, the likeliest first.
    fn candidates(&self, state: &State) -> Vec<(u32, Cost)> {
        let secrets = |&deal: &u16| self.secrets(deal, state.open).map(move |word| (word, deal));
        let mut words: Vec<_> = state.deals.iter().flat_map(secrets).collect();
        words.sort_unstable();
        let weight = |run: &[(u32, u16)]| run.iter().map(|&(_, deal)| self.weights[usize::from(deal)]).sum();
        let mut counted: Vec<(u32, Cost)> =
            words.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, weight(run))).collect();
        counted.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        counted
    }

    /// A bound for a state whose next guess is a secret in deals of weight `hits`. The secrets differ, so each
    /// open board takes a guess of its own, and a deal that this guess misses takes one more or is lost.
    fn bound(&self, state: &State, hits: Cost) -> Cost {
        let (deals, open) = (self.weight(state), state.open.count_ones());
        match state.left.cmp(&open) {
            _ if open == 0 => 0,
            std::cmp::Ordering::Less => deals * (Cost::from(state.left) + LOSS),
            std::cmp::Ordering::Equal => deals * Cost::from(open) + (deals - hits) * LOSS,
            std::cmp::Ordering::Greater => deals * Cost::from(open) + (deals - hits),
        }
    }

    fn floor(&self, state: &State) -> Cost {
        self.bound(state, self.candidates(state).first().map_or(0, |&(_, hits)| hits))
    }

    /// The state's cost and best guess, if the cost is below `limit`. Some board is open.
    fn solve(&mut self, state: &State, guesses: &[u32], limit: Cost) -> Result<Option<(Cost, u32)>, Stopped> {
        let candidates = self.candidates(state);
        let (likeliest, hits) = candidates[0];
        if state.left < state.open.count_ones() {
            return Ok(Some((self.bound(state, 0), likeliest)).filter(|&(cost, _)| cost < limit));
        }
        // A secret that is certain has to be guessed in every game that is won. Moving that guess to the
        // front makes no game longer, and only tells the later guesses more.
        if hits == self.weight(state) {
            return Ok(self.play(state, guesses, likeliest, limit)?.map(|cost| (cost, likeliest)));
        }
        match self.memo.get(state) {
            Some(&(bound, _)) if bound >= limit => return Ok(None),
            Some(&(cost, Some(guess))) => return Ok(Some((cost, guess))),
            _ => {}
        }

        let mut best: Option<(Cost, u32)> = None;
        let to_beat = |best: Option<(Cost, u32)>| best.map_or(limit, |(cost, _)| cost);
        for &(guess, hits) in &candidates {
            if self.bound(state, hits) < to_beat(best) {
                best = self.play(state, guesses, guess, to_beat(best))?.map(|cost| (cost, guess)).or(best);
            }
        }
        if self.bound(state, 0) < to_beat(best) {
            let useful = self.useful(state, guesses);
            for &guess in useful.iter().filter(|&&guess| candidates.iter().all(|&(word, _)| word != guess)) {
                best = self.play(state, &useful, guess, to_beat(best))?.map(|cost| (cost, guess)).or(best);
                if self.bound(state, 0) >= to_beat(best) {
                    break;
                }
            }
        }
        self.memo_bytes += 128 + 2 * state.deals.len() as u64;
        if self.memo_bytes > self.memory {
            (self.memo, self.memo_bytes) = (HashMap::new(), 0);
        }
        self.memo.insert(state.clone(), (to_beat(best), best.map(|(_, guess)| guess)));
        Ok(best)
    }

    /// The cost of a state after this guess, if it is below `limit`.
    fn play(&mut self, state: &State, guesses: &[u32], guess: u32, limit: Cost) -> Result<Option<Cost>, Stopped> {
        if self.clock.is_up() {
            return Err(Stopped);
        }
        let labels = |deal: u16| self.secrets(deal, state.open).map(|secret| self.table.label(secret, guess));
        let mut deals = state.deals.clone();
        deals.sort_by(|&a, &b| labels(a).cmp(labels(b)));
        let part = |deals: &[u16]| {
            let solved = self.deals[usize::from(deals[0])].iter().position(|&secret| secret == guess);
            let part = State {
                deals: deals.to_vec(),
                open: state.open & !solved.map_or(0, |board| 1 << board),
                left: state.left - 1,
            };
            (self.floor(&part), part)
        };
        let parts: Vec<_> = deals.chunk_by(|&a, &b| labels(a).eq(labels(b))).map(part).collect();

        let mut cost = self.weight(state) + parts.iter().map(|(floor, _)| floor).sum::<Cost>();
        // With one deal, the bound is what guessing its secrets costs.
        for (floor, part) in parts.iter().filter(|(_, part)| part.open != 0 && part.deals.len() > 1) {
            if cost >= limit {
                return Ok(None);
            }
            let Some((exact, _)) = self.solve(part, guesses, limit - (cost - floor))? else { return Ok(None) };
            cost += exact - floor;
        }
        Ok((cost < limit).then_some(cost))
    }

    /// One of each group of guesses that part every board's candidates alike, without those that part
    /// none. Such guesses stay alike, or useless, as candidates drop out.
    fn useful(&self, state: &State, guesses: &[u32]) -> Vec<u32> {
        let of_board = |board: usize| self.candidates(&State { open: state.open & 1 << board, ..state.clone() });
        let boards: Vec<_> = (0..self.deals[0].len()).map(of_board).collect();
        // For each candidate, the first on its board with the same feedback. A hit stands out.
        let pattern = |guess: u32| -> Vec<u16> {
            let label = |&(word, _): &(u32, Cost)| self.table.label(word, guess);
            let first_alike = |set: &[(u32, Cost)], word| match label(word) {
                HIT => u16::MAX,
                own => set.iter().take_while(|other| label(other) != own).count() as u16,
            };
            boards.iter().flat_map(|set| set.iter().map(move |word| first_alike(set, word))).collect()
        };
        let mut seen = HashSet::from([vec![0; boards.iter().map(Vec::len).sum()]]);
        guesses.iter().copied().filter(|&guess| seen.insert(pattern(guess))).collect()
    }
}

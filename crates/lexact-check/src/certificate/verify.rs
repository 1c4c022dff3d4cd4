//! The rules by which a claim holds. The manual's page on certificates proves each.
//!
//! A claim depends only on claims with fewer candidates. So they can be verified in any order, and if all pass, all are
//! true.

use std::cell::OnceCell;

use indexmap::IndexMap;

use super::cost::{Cost, Measure};
use super::game::{Game, Position, Secret};

/// The most candidates of a part that the *hits* rule bounds.
const SMALL: usize = 16;

/// That no strategy for some position costs less than `bound`.
pub struct Claim {
    pub bound: Cost,
    /// Symmetries of the position. Each applies the listed ones of the header in turn.
    pub symmetries: Box<[Vec<usize>]>,
}

/// A certificate as read, in which only the symmetries of the header are verified yet.
pub struct Claims<'a> {
    pub game: Game<'a>,
    pub measure: Measure,
    pub symmetries: Vec<Vec<usize>>,
    /// All claims but the first, in the order of the file.
    pub by_position: IndexMap<Position, Claim, foldhash::fast::RandomState>,
}

impl Claims<'_> {
    /// Succeeds if the claim's bound holds for every legal guess, or for just the `first` if one is given. `parts` has
    /// each legal guess's number of parts, and 0 for the others.
    pub fn verify(&self, at: &Position, claim: &Claim, parts: &[u16], first: Option<usize>) -> Result<(), String> {
        let (Self { game, measure, .. }, set) = (self, &at.candidates[..]);
        let tails = game.tails(set);
        if at.left == Some(0) {
            let cost = measure.penalty * Cost::from(tails[0]);
            return if claim.bound <= cost { Ok(()) } else { Err(format!("with no guess left, the cost is {cost}")) };
        }
        let image = |symmetry: &[usize], word: usize| symmetry.iter().fold(word, |word, &at| self.symmetries[at][word]);
        let is_candidate = |word: usize| Secret::try_from(word).is_ok_and(|word| set.binary_search(&word).is_ok());
        if !claim.symmetries.iter().all(|symmetry| set.iter().all(|&word| is_candidate(image(symmetry, word.into())))) {
            return Err("a symmetry does not keep the candidates".into());
        }

        // Most guesses are refuted by their number of parts. One that neither hits nor splits is never needed.
        let most = usize::from(parts.iter().fold(0, |most, &parts| most.max(parts)));
        let is_open = |parts: usize, hit: u64| measure.by_parts(at.left, &tails, parts, hit) < claim.bound;
        let hits = set.iter().map(|&hit| usize::from(hit));
        let mut open: Vec<usize> = hits.filter(|&hit| is_open(parts[hit].into(), game.weights[hit])).collect();
        if let Some(fewest) = (2..=most).find(|&parts| is_open(parts, 0)) {
            open.extend((0..parts.len()).filter(|&guess| usize::from(parts[guess]) >= fewest));
        }
        open.sort();
        open.dedup();
        let open = first.map_or(open, |first| vec![first]);
        if open.is_empty() {
            return Ok(());
        }

        // The counting rule: what each candidate of a part costs at least, the heaviest first, and the running sums.
        let known = vec![OnceCell::new(); game.words.len()];
        let sizes = |guess: usize| &known[guess].get_or_init(|| game.sizes(set, guess))[..];
        let reach = reach(at, parts, most, sizes);
        let price =
            |rank| measure.price(1 + reach.partition_point(|&found| found <= rank), at.left.map(|left| left - 1));
        let prices: Vec<Cost> = (0..set.len()).map(price).collect();
        let mut sums = vec![0];
        prices.iter().for_each(|price| sums.push(sums[sums.len() - 1] + price));

        let (own, lightest) = (measure.step * Cost::from(tails[0]), Cost::from(tails[set.len() - 1]));
        let (mut refuted, mut short) = (vec![false; game.words.len()], Vec::new());
        for guess in open {
            if refuted[guess] {
                continue;
            }
            // A first look needs only the sizes, since it takes every candidate to be the lightest.
            let counted: Cost = sizes(guess).iter().map(|&size| sums[usize::from(size)]).sum();
            let mut cost = own + (counted - if is_candidate(guess) { prices[0] } else { 0 }) * lightest;
            if cost < claim.bound {
                let sorted = game.sort(set, guess, sizes(guess));
                cost = own + self.bound_parts(at, guess, &sorted, &prices, most, claim.bound.saturating_sub(own));
            }
            if cost < claim.bound {
                short.push((guess, cost));
                continue;
            }
            // The symmetry rule: a guess and its images cost the same.
            let mut orbit = vec![guess];
            while let Some(word) = orbit.pop() {
                if !std::mem::replace(&mut refuted[word], true) {
                    orbit.extend(claim.symmetries.iter().map(|symmetry| image(symmetry, word)));
                }
            }
        }
        match short.into_iter().find(|&(guess, _)| !refuted[guess]) {
            Some((guess, cost)) => Err(format!("the guess '{}' is only shown to cost {cost}", game.words[guess])),
            None => Ok(()),
        }
    }

    /// A lower bound on the summed costs of a guess's parts, which lie one after another in `sorted`. It stops
    /// improving on counting once it has what is `wanted`.
    fn bound_parts(
        &self,
        at: &Position,
        guess: usize,
        sorted: &[Secret],
        prices: &[Cost],
        most: usize,
        wanted: Cost,
    ) -> Cost {
        let (game, label) = (&self.game, self.game.column(guess));
        let charge = |(&secret, price): (&Secret, &Cost)| price * Cost::from(game.weights[usize::from(secret)]);
        let parts = sorted.chunk_by(|&a, &b| label(a) == label(b)).filter(|part| usize::from(part[0]) != guess);
        let parts: Vec<(&[Secret], Cost)> =
            parts.map(|part| (part, part.iter().zip(prices).map(charge).sum())).collect();
        let mut cost = parts.iter().map(|(_, counted)| counted).sum();
        for (part, counted) in parts {
            // Counting is exact for up to two candidates.
            if cost < wanted && part.len() > 2 {
                let part = game.after(at, guess, part.into());
                let claimed = self.by_position.get(&part).map_or(0, |claim| claim.bound);
                cost += claimed.max(self.by_hits(&part, most)).saturating_sub(counted);
            }
        }
        cost
    }

    /// The *hits* rule: a lower bound for a small position, in which no guess makes more than `most` parts.
    fn by_hits(&self, at: &Position, most: usize) -> Cost {
        let (game, set) = (&self.game, &at.candidates[..]);
        if set.len() > SMALL {
            return 0;
        }
        let tails = game.tails(set);
        let hitting = set.iter().map(|&hit| {
            let (label, mut labels) = (game.column(hit.into()), [0; SMALL]);
            labels.iter_mut().zip(set).for_each(|(own, &secret)| *own = label(secret));
            let parts = (0..set.len()).filter(|&index| !labels[..index].contains(&labels[index])).count();
            self.measure.by_parts(at.left, &tails, parts, game.weights[usize::from(hit)])
        });
        hitting.fold(self.measure.by_parts(at.left, &tails, most.min(set.len()), 0), Cost::min)
    }
}

/// The most candidates that one guess can find, that two can, and so on, in a position or in any of its parts. One
/// guess more finds no more of each of its parts than the last number. The list ends at all of them, or at the cap.
fn reach<'a>(at: &Position, parts: &[u16], most: usize, sizes: impl Fn(usize) -> &'a [u16]) -> Vec<usize> {
    let (all, mut reach) = (at.candidates.len(), vec![1, most]);
    while at.left.is_none_or(|left| reach.len() + 1 < left as usize) && reach[reach.len() - 1] < all {
        let (last, mut best) = (reach[reach.len() - 1], 0);
        for (guess, &parts) in parts.iter().enumerate() {
            if best < all.min(usize::from(parts) * last) {
                best = best.max(sizes(guess).iter().map(|&size| size.min(last as u16)).sum::<u16>().into());
            }
        }
        reach.push(best);
    }
    reach
}

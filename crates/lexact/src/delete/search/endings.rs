//! Proves a win for Three by skipping the middle of the game.
//!
//! Three picks some letters to hold, and deletes all the others, whatever Four does. If the held letters have a cross
//! that is one short of par, Four loses at once by deleting any but its costly letters. So when Three has nothing else
//! left to delete, all that matters is which few of those Four has spared, and not the order of the moves. Three wins if
//! each such ending is a win, and the search decides those.
//!
//! The held letters are drawn at random: a longest falling chain, a longest rising chain and a few more. A poor draw
//! costs time, never the answer.

use super::{Allowance, Halt, Search, pattern};
use crate::base::Random;
use crate::delete::chains;
use crate::delete::shortcuts::{Shape, Survey, par, three_moves};
use crate::delete::word::Key;

pub(super) struct Endings<'a> {
    pattern: &'a [Key],
    survey: Survey,
    shape: Shape,
    random: Random,
    /// How many letters are held besides two chains that share one. Each makes the endings longer and more numerous.
    extras: usize,
    /// The draw that is being tried. It is kept when the allowance runs out, and tried again.
    held: Option<Held>,
    /// The falling letters of endings that Four has won, the most recently useful first.
    refutations: Vec<Vec<usize>>,
}

/// The places of the letters that Three holds.
#[derive(Clone)]
struct Held {
    falling: Vec<usize>,
    others: Vec<usize>,
}

impl<'a> Endings<'a> {
    pub(super) fn new(pattern: &'a [Key], extras: usize) -> Self {
        let mut survey = Survey::default();
        let (shape, random) = (survey.take_distinct(pattern), Random::new(0));
        Self { pattern, survey, shape, random, extras, held: None, refutations: Vec::new() }
    }

    /// Draws until Three is shown to win, or the allowance runs out.
    pub(super) fn prove(&mut self, search: &mut Search, allowance: &mut Allowance) -> Result<(), Halt> {
        loop {
            allowance.spend(2 + search.crosses.take_steps())?;
            let held = self.held.take().unwrap_or_else(|| self.draw());
            if self.wins(&held, search, allowance).inspect_err(|_| self.held = Some(held.clone()))? {
                return Ok(());
            }
        }
    }

    fn draw(&mut self) -> Held {
        let falling = self.survey.falls.random_longest(self.pattern, &mut self.random, chains::falling);
        let mut others = self.survey.rises.random_longest(self.pattern, &mut self.random, chains::rising);
        others.retain(|place| !falling.contains(place));
        let is_spare = |place: &usize| !falling.contains(place) && !others.contains(place);
        let mut spare: Vec<usize> = (0..self.pattern.len()).filter(is_spare).collect();
        while others.len() + 1 < self.shape.rise + self.extras && !spare.is_empty() {
            others.push(spare.swap_remove(self.random.index(spare.len())));
        }
        Held { falling, others }
    }

    /// Whether Three wins every ending that Four can reach, if Three holds these letters.
    fn wins(&mut self, held: &Held, search: &mut Search, allowance: &mut Allowance) -> Result<bool, Halt> {
        let (letters, mut all) = (self.pattern.len(), [&held.falling[..], &held.others].concat());
        // Four moves once for each letter that Three does not hold, and once more if Four begins.
        let deletions = letters - all.len() + usize::from(!three_moves(letters));
        let Some(spared) = held.falling.len().checked_sub(deletions).filter(|_| deletions > 0) else {
            return Ok(false);
        };

        // Most draws fail as an earlier one did.
        for at in 0..self.refutations.len() {
            let refutation = &self.refutations[at];
            if refutation.len() == spared && refutation.iter().all(|place| held.falling.contains(place)) {
                let ending = [&refutation[..], &held.others].concat();
                if !self.is_won(ending, search, allowance)? {
                    self.refutations[..=at].rotate_right(1);
                    return Ok(false);
                }
            }
        }

        if let Some(refutation) = self.lost_ending(&held.falling, spared, &held.others, search, allowance)? {
            self.refutations.insert(0, refutation);
            return Ok(false);
        }

        // Deleting falling letters fails, so what remains is to show that Four has nothing better.
        all.sort_unstable();
        let keys: Vec<Key> = all.iter().map(|&place| self.pattern[place]).collect();
        if !search.finds_cross(&keys, par(letters) - 1) {
            return Ok(false);
        }
        let (costly, safe): (Vec<usize>, Vec<usize>) =
            all.iter().partition(|&&place| search.crosses.is_costly(self.pattern[place]));
        // If Four has too few costly letters to delete, the cross comes up to par on the way.
        let Some(spared) = costly.len().checked_sub(deletions) else { return Ok(true) };
        Ok(self.lost_ending(&costly, spared, &safe, search, allowance)?.is_none())
    }

    /// Some `spared` of the `exposed` places that Three loses with, if only they and the `safe` ones are left.
    fn lost_ending(
        &self,
        exposed: &[usize],
        spared: usize,
        safe: &[usize],
        search: &mut Search,
        allowance: &mut Allowance,
    ) -> Result<Option<Vec<usize>>, Halt> {
        let mut choice: Vec<usize> = (0..spared).collect();
        loop {
            let places: Vec<usize> = choice.iter().map(|&at| exposed[at]).collect();
            if !self.is_won([&places, safe].concat(), search, allowance)? {
                return Ok(Some(places));
            }
            if !next_choice(&mut choice, exposed.len()) {
                return Ok(None);
            }
        }
    }

    /// Whether Three, to move, wins when only these places are left.
    fn is_won(&self, mut places: Vec<usize>, search: &mut Search, allowance: &mut Allowance) -> Result<bool, Halt> {
        allowance.spend(1)?;
        places.sort_unstable();
        let keys: Vec<Key> = places.into_iter().map(|place| self.pattern[place]).collect();
        search.wins(&pattern::of(&keys), allowance)
    }
}

/// Steps a rising list of numbers below `count` to the next such list, and fails after the last.
fn next_choice(choice: &mut [usize], count: usize) -> bool {
    let size = choice.len();
    let Some(at) = (0..size).rfind(|&at| choice[at] + size - at < count) else { return false };
    let first = choice[at] + 1;
    choice[at..].iter_mut().zip(first..).for_each(|(slot, number)| *slot = number);
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::delete::testing::{Random, brute_force, unlimited};

    #[test]
    fn every_draw_that_succeeds_is_a_win_for_three() {
        let (mut random, mut search, watch) = (Random::new(18), Search::default(), unlimited());
        let (mut allowance, mut proved, mut lost_words) = (Allowance::new(u64::MAX, 1 << 28, &watch), 0, 0);
        for letters in (8..=14).flat_map(|letters| [letters; 12_000]) {
            let pattern = pattern::of(&random.word(letters));
            if search.survey.take(&pattern).mover_wins().is_some() || search.finds_cross(&pattern, par(letters)) {
                continue;
            }
            let three_wins = brute_force(&pattern).pop() != Some(three_moves(letters));
            lost_words += usize::from(!three_wins);
            for extras in 0..3 {
                let mut endings = Endings::new(&pattern, extras);
                for _ in 0..8 {
                    let held = endings.draw();
                    if endings.wins(&held, &mut search, &mut allowance).unwrap() {
                        assert!(three_wins, "{pattern:?}");
                        proved += 1;
                    }
                }
            }
        }
        assert!(proved > 50 && lost_words > 200, "{proved} {lost_words}");
    }

    #[test]
    fn every_choice_comes_once() {
        let mut choices = vec![vec![0, 1, 2]];
        let mut choice = choices[0].clone();
        while next_choice(&mut choice, 6) {
            choices.push(choice.clone());
        }
        assert!(choices.len() == 20 && choices.is_sorted_by(|a, b| a < b) && choices[19] == [3, 4, 5]);
        assert!(choices.iter().all(|choice| choice.is_sorted_by(|a, b| a < b)) && !next_choice(&mut [], 6));
    }
}

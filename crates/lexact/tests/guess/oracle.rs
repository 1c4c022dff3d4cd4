//! Small random puzzles, and their optimum by trying everything.

use std::collections::{BTreeMap, BTreeSet};

use lexact::guess::{Clue, FeedbackTable, Game, Mode, Objective, Position, Puzzle, PuzzleBuilder, Stats};
use lexact::words::{ListReader, WordList};
use proptest::prelude::*;
use proptest::sample::select;

#[derive(Clone, Debug)]
pub struct Sample {
    pub game: Game,
    /// Each secret with its weight.
    pub secrets: BTreeMap<String, u64>,
    pub guesses: Vec<String>,
    pub mode: Mode,
    pub cap: u32,
    pub objective: Objective,
    /// Draws the table of a [`Game::Custom`].
    pub seed: u64,
}

/// Few letters make near twins and repeats common.
pub fn sample(heaviest: u64) -> impl Strategy<Value = Sample> {
    let lists = select(vec!["[abc]{3}", "[a-f]{2}", "a[a-e][aé]", "a{10}[a-c]{2}"]).prop_flat_map(move |word| {
        (prop::collection::btree_map(word, 1..=heaviest, 1..8), prop::collection::vec(word, 1..4))
    });
    let games = select(vec![
        Game::Match,
        Game::Wordle,
        Game::Wordle,
        Game::Mastermind,
        Game::Jotto,
        Game::Custom,
        Game::Custom,
    ]);
    let modes = select(vec![Mode::Free, Mode::Hard, Mode::Consistent]);
    (games, lists, modes, 0..5u32, select(Objective::ALL), any::<u64>()).prop_map(
        |(game, (secrets, guesses), mode, cap, objective, seed)| {
            let mode = if mode == Mode::Hard && game != Game::Wordle { Mode::Free } else { mode };
            Sample { game, secrets, guesses, mode, cap, objective, seed }
        },
    )
}

/// The weight that is lost, and the weighted total of the rest or, for `Worst`, the worst case.
pub type Cost = (u64, u64);

impl Sample {
    pub fn puzzle(&self) -> Puzzle {
        let builder = if self.game == Game::Custom { Puzzle::custom(self.table()) } else { self.with_lists() };
        builder.mode(self.mode).max_guesses(self.cap).objective(self.objective).build().unwrap()
    }

    /// Two to four kinds of miss, whatever the letters. Only secrets can be known to fit a clue.
    fn table(&self) -> FeedbackTable {
        let (secrets, mut random): (Vec<_>, _) = (self.secrets.keys().collect(), fastrand::Rng::with_seed(self.seed));
        let guesses: BTreeSet<_> = self.guesses.iter().filter(|_| self.mode != Mode::Consistent).collect();
        let score = |guess: &_, secret: &_| if guess == secret { 9 } else { random.u64(..2 + self.seed % 3) };
        let table = FeedbackTable::from_fn("table", &secrets, &Vec::from_iter(guesses), score).unwrap();
        table.weights(self.secrets.iter().map(|(word, &weight)| (word, weight as f64))).unwrap()
    }

    fn with_lists(&self) -> PuzzleBuilder {
        let rows: String = self.secrets.iter().map(|(word, weight)| format!("{word},{weight}\n")).collect();
        let weighted = self.secrets.values().any(|&weight| weight > 1);
        let secrets = ListReader::new().weighted(weighted).read("secrets", rows.as_bytes()).unwrap();
        Puzzle::builder(self.game).secrets(secrets).guesses(WordList::new("guesses", &self.guesses).unwrap())
    }

    pub fn weight(&self, position: &Position) -> u64 {
        position.candidates().map(|word| self.secrets[word]).sum()
    }

    /// Each legal guess that tells anything, with its cost.
    pub fn costs<'a>(&self, position: &'a Position, worst: bool) -> BTreeMap<&'a str, Cost> {
        let legal = position.puzzle().guesses().filter(|guess| position.allows(guess).is_ok());
        let tells = |guess: &&str| clues(position, guess).len() > 1 || position.candidates().any(|word| word == *guess);
        legal.filter(tells).map(|guess| (guess, self.cost_of(position, guess, worst))).collect()
    }

    /// The guesses that a ranking holds. Where clues restrict guesses, one that tells nothing can beat one that does.
    pub fn ranked<'a>(&self, position: &'a Position, worst: bool) -> BTreeMap<&'a str, Cost> {
        if self.mode == Mode::Free || position.candidates().len() == 1 || position.guesses_left() == Some(1) {
            return self.costs(position, worst);
        }
        let legal = position.puzzle().guesses().filter(|guess| position.allows(guess).is_ok());
        legal.map(|guess| (guess, self.cost_of(position, guess, worst))).collect()
    }

    /// The cost of the best play that starts with a guess.
    pub fn cost_of(&self, position: &Position, guess: &str, worst: bool) -> Cost {
        let clues = clues(position, guess);
        let (mut lost, mut total, mut deepest) = (0, 0, 0);
        for clue in clues.into_values().filter(|clue| !clue.feedback().is_hit()) {
            let next = position.after([clue]).unwrap();
            let (next_lost, cost) = match next.guesses_left() {
                Some(0) => (self.weight(&next), 0),
                _ => self.costs(&next, worst).into_values().min().unwrap(),
            };
            (lost, total, deepest) = (lost + next_lost, total + cost, deepest.max(cost));
        }
        (lost, if worst { 1 + deepest } else { self.weight(position) - lost + total })
    }
}

/// The different clues that a guess can get.
fn clues(position: &Position, guess: &str) -> BTreeMap<String, Clue> {
    let clues = position.candidates().map(|secret| position.puzzle().score(guess, secret).unwrap());
    clues.map(|clue| (clue.to_string(), clue)).collect()
}

/// The cost that some statistics report, if the candidates weigh `weight`.
pub fn cost(stats: &Stats, weight: u64, worst: bool) -> Cost {
    let found = (stats.chance() * weight as f64).round();
    let guesses = if worst { stats.worst() as u64 } else { (stats.weighted_average() * found).round() as u64 };
    (weight - found as u64, guesses)
}

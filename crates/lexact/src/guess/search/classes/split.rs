//! How a guess cuts a set of candidates into parts, and the counting bounds on what they cost.
//!
//! A guess costs the weight of its candidates, and each unit of weight that is lost costs a penalty above any total. For
//! the worst case, a guess costs 1 and a loss one penalty, and only the dearest part counts.

use super::takes_the_worst;
use crate::guess::scoring::Scorer;
use crate::guess::search::model::{Cost, Costs, NO_CAP, Problem, Score, after};

const COSTS: Costs = Costs::WEIGHTED;

/// A position: the candidates, sorted by class, and the guesses left.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Set {
    pub secrets: Vec<u32>,
    pub left: u32,
}

/// A guess, with a lower bound on the cost of any strategy that starts with it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Move {
    pub bound: Cost,
    /// Breaks ties: the sum of the squares of the parts' sizes.
    pub pairs: u64,
    pub guess: u32,
}

/// What the bounds need to know of a set. Secrets must be added class by class.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    size: u32,
    weight: u64,
    /// The weight of the heaviest class, and that class.
    heaviest: u64,
    heaviest_class: u32,
    /// The same for the class that is being added.
    last: u64,
    last_class: u32,
}

impl Tally {
    fn add(&mut self, class: u32, weight: u64) {
        self.last = weight + if class == self.last_class { self.last } else { 0 };
        (self.size, self.weight, self.last_class) = (self.size + 1, self.weight + weight, class);
        if self.last > self.heaviest {
            (self.heaviest, self.heaviest_class) = (self.last, class);
        }
    }
}

/// A problem with its classes.
pub(super) struct Rules<'a> {
    pub problem: &'a Problem,
    classes: &'a [u32],
    /// The words of each class.
    members: Vec<Vec<u32>>,
}

impl<'a> Rules<'a> {
    pub fn new(problem: &'a Problem, classes: &'a [u32]) -> Self {
        let mut members = vec![Vec::new(); classes.len()];
        (0..).zip(classes).for_each(|(word, &class)| members[class as usize].push(word));
        Self { problem, classes, members }
    }

    fn class(&self, word: u32) -> u32 {
        self.classes[word as usize]
    }

    pub fn all_secrets(&self) -> Set {
        let mut secrets: Vec<u32> = (0..self.problem.secrets as u32).collect();
        secrets.sort_by_key(|&secret| self.class(secret));
        Set { secrets, left: self.problem.cap.unwrap_or(NO_CAP) }
    }

    pub fn penalty(&self) -> Cost {
        COSTS.penalty()
    }

    /// A cost, or a lower bound on it, of a strategy for the whole problem. A score leaves out the guesses spent on lost secrets.
    pub fn score(&self, cost: Cost) -> Score {
        let lost = COSTS.lost(cost);
        let wasted = lost.saturating_mul(self.problem.cap.unwrap_or(0).into());
        Score { lost, guesses: COSTS.guesses(cost).saturating_sub(wasted) }
    }

    fn tally(&self, set: &Set) -> Tally {
        let mut tally = Tally::default();
        set.secrets.iter().for_each(|&secret| tally.add(self.class(secret), self.problem.weight(secret)));
        tally
    }

    /// The cost of one guess for this set.
    pub fn step(&self, set: &Set) -> Cost {
        if takes_the_worst(self.problem) { 1 } else { self.tally(set).weight.into() }
    }

    /// A lower bound on a set's cost. It is exact for a set that [`closed_form`](Self::closed_form) settles.
    pub fn bound(&self, set: &Set) -> Cost {
        self.bound_of(self.tally(set), set.left)
    }

    /// The next guess hits one class at most. All other secrets need a second guess, or are lost if there is none.
    fn bound_of(&self, Tally { weight, heaviest, .. }: Tally, left: u32) -> Cost {
        let missed = weight - heaviest;
        let [weight, missed] =
            [weight, missed].map(|each| if takes_the_worst(self.problem) { each.min(1) } else { each });
        match left {
            0 => COSTS.of(0, weight),
            1 => COSTS.of(weight, missed),
            _ => COSTS.of(weight + missed, 0),
        }
    }

    /// The best guess, if the set is one class or there is one guess left: a word of the heaviest class.
    pub fn closed_form(&self, set: &Set) -> Option<u32> {
        let tally = self.tally(set);
        let heaviest = || set.secrets.iter().copied().find(|&secret| self.class(secret) == tally.heaviest_class);
        (set.left == 1 || tally.heaviest == tally.weight).then(heaviest).flatten()
    }

    /// The guesses that hit some candidate. They need not be candidates themselves.
    pub fn hitting(&self, set: &Set) -> Vec<u32> {
        let classes = set.secrets.chunk_by(|&a, &b| self.class(a) == self.class(b));
        classes.flat_map(|class| &self.members[self.class(class[0]) as usize]).copied().collect()
    }

    pub fn hits(&self, set: &Set, guess: u32) -> bool {
        set.secrets.binary_search_by_key(&self.class(guess), |&secret| self.class(secret)).is_ok()
    }

    /// The parts that a guess leaves, each with its feedback, by rising feedback.
    pub fn parts(&self, set: &Set, guess: u32) -> Vec<(u32, Set)> {
        let Self { problem, .. } = self;
        let missed = set.secrets.iter().filter(|&&secret| self.class(secret) != self.class(guess));
        let code = |&secret: &u32| (problem.scoring.score(problem.word(guess), problem.word(secret)), secret);
        let mut coded: Vec<_> = missed.map(code).collect();
        coded.sort_by_key(|&(code, _)| code);
        let part = |part: &[(u32, u32)]| {
            (part[0].0, Set { secrets: part.iter().map(|&(_, secret)| secret).collect(), left: after(set.left) })
        };
        coded.chunk_by(|a, b| a.0 == b.0).map(part).collect()
    }

    /// What two parts cost together.
    pub fn combine(&self, one: Cost, other: Cost) -> Cost {
        if takes_the_worst(self.problem) { one.max(other) } else { one + other }
    }
}

/// Bounds many guesses for one set.
pub(super) struct Scanner<'a> {
    rules: &'a Rules<'a>,
    set: &'a Set,
    scorer: Scorer,
    step: Cost,
    codes: Vec<u32>,
    /// The codes that the present guess gets.
    seen: Vec<u32>,
}

impl<'a> Scanner<'a> {
    pub fn new(rules: &'a Rules<'a>, set: &'a Set) -> Self {
        let problem = rules.problem;
        let scorer = Scorer::new(&problem.scoring, problem.length, set.secrets.iter().map(|&id| problem.word(id)));
        Self { rules, set, scorer, step: rules.step(set), codes: Vec::new(), seen: Vec::new() }
    }

    /// The move, and whether the guess tells anything. `tallies` has an empty entry for each code, and is left so.
    pub fn measure(&mut self, guess: u32, tallies: &mut [Tally]) -> (Move, bool) {
        let Self { rules, set, .. } = *self;
        self.scorer.score_guess(rules.problem.word(guess), &mut self.codes);
        for (&secret, &code) in set.secrets.iter().zip(&self.codes) {
            if rules.class(secret) != rules.class(guess) {
                let tally = &mut tallies[code as usize];
                if tally.size == 0 {
                    self.seen.push(code);
                }
                tally.add(rules.class(secret), rules.problem.weight(secret));
            }
        }
        let (mut rest, mut pairs) = (0, 0);
        for code in self.seen.drain(..) {
            let tally = std::mem::take(&mut tallies[code as usize]);
            rest = rules.combine(rest, rules.bound_of(tally, after(set.left)));
            pairs += u64::from(tally.size).pow(2);
        }
        (Move { bound: self.step + rest, pairs, guess }, pairs < (set.secrets.len() as u64).pow(2))
    }
}

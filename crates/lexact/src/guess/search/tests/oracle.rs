//! Brute force, with no cut but that a guess must tell something.

use std::collections::{BTreeMap, HashMap};

use crate::guess::scoring::{Legality, Scoring};
use crate::guess::search::model::{Costs, Goal, NO_CAP, Plan, Problem};
use crate::guess::search::runtime::Claim;

/// The weight lost, the weighted total for the others, and the most guesses for one of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub lost: u64,
    pub total: u64,
    pub worst: u64,
}

impl Score {
    /// What a goal minimises, in order. `Average` and `Worst` allow no loss.
    pub fn measure(self, goal: Goal) -> (u64, u64) {
        match goal {
            Goal::Average | Goal::Losses => (self.lost, self.total),
            Goal::Worst => (self.lost.min(1), if self.lost == 0 { self.worst } else { 0 }),
            Goal::Survival => (self.lost, 0),
        }
    }

    /// The score of a guess on candidates of this weight, from those of its parts.
    fn of_guess(weight: u64, parts: impl Iterator<Item = Self>) -> Self {
        let sum = parts.fold(Self::default(), |sum, part| Self {
            lost: sum.lost + part.lost,
            total: sum.total + part.total,
            worst: sum.worst.max(part.worst),
        });
        Self { lost: sum.lost, total: sum.total + weight - sum.lost, worst: sum.worst + 1 }
    }

    fn losing(weight: u64) -> Self {
        Self { lost: weight, ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Position {
    candidates: Vec<u32>,
    legal: Vec<u32>,
    left: Option<u32>,
}

pub struct Oracle<'a> {
    problem: &'a Problem,
    scores: Vec<Vec<u32>>,
    memo: HashMap<Position, Score>,
}

impl<'a> Oracle<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let words = || problem.letters.chunks(problem.length);
        let scores =
            words().map(|guess| words().map(|secret| problem.scoring.score(guess, secret)).collect()).collect();
        Self { problem, scores, memo: HashMap::new() }
    }

    fn start(&self) -> Position {
        let problem = self.problem;
        Position {
            candidates: (0..problem.secrets as u32).collect(),
            legal: (0..problem.words() as u32).collect(),
            left: problem.cap,
        }
    }

    fn weight(&self, position: &Position) -> u64 {
        position.candidates.iter().map(|&secret| self.problem.weight(secret)).sum()
    }

    fn parts(&self, position: &Position, guess: u32) -> BTreeMap<u32, Position> {
        let problem = self.problem;
        let score = |other: u32| self.scores[guess as usize][other as usize];
        let mut parts = BTreeMap::new();
        for &secret in position.candidates.iter().filter(|&&secret| secret != guess) {
            let code = score(secret);
            let allowed = |&next: &u32| match problem.legality {
                Legality::Free => true,
                Legality::Hard => Scoring::hard_allows(problem.word(guess), code, problem.word(next)),
                Legality::Consistent => score(next) == code,
            };
            let empty = || Position {
                candidates: Vec::new(),
                legal: position.legal.iter().copied().filter(allowed).collect(),
                left: position.left.map(|left| left - 1),
            };
            parts.entry(code).or_insert_with(empty).candidates.push(secret);
        }
        parts
    }

    fn after(&mut self, position: &Position, guess: u32) -> Score {
        let parts = self.parts(position, guess);
        Score::of_guess(self.weight(position), parts.values().map(|part| self.best(part)))
    }

    fn tells(&self, position: &Position, guess: u32) -> bool {
        let score = |secret: &u32| self.scores[guess as usize][*secret as usize];
        position.candidates.iter().any(|secret| *secret == guess || score(secret) != score(&position.candidates[0]))
    }

    fn best(&mut self, position: &Position) -> Score {
        if position.left == Some(0) {
            return Score::losing(self.weight(position));
        }
        if let Some(&score) = self.memo.get(position) {
            return score;
        }
        let goal = self.problem.goal;
        let useful: Vec<u32> = position.legal.iter().copied().filter(|&guess| self.tells(position, guess)).collect();
        let best = useful
            .into_iter()
            .map(|guess| self.after(position, guess))
            .min_by_key(|score| score.measure(goal))
            .unwrap();
        self.memo.insert(position.clone(), best);
        best
    }

    /// Panics if a search's claim is not true. The oracle must be one that minimises losses, then the total.
    pub fn verify(&mut self, costs: Costs, claim: Claim) {
        let left = Some(claim.left).filter(|&left| left != NO_CAP);
        let position =
            Position { candidates: claim.candidates, legal: claim.legal.unwrap_or(self.start().legal), left };
        let best = self.best(&position);
        let cost = costs.of(best.total + best.lost * u64::from(left.unwrap_or(0)), best.lost);
        let holds = if claim.known.is_exact() { claim.known.bound == cost } else { claim.known.bound <= cost };
        assert!(holds, "{:?}, but {position:?} costs {cost} in {:?}", claim.known, self.problem);
    }

    pub fn opener(&mut self, guess: u32) -> Score {
        self.after(&self.start(), guess)
    }

    /// The scores of the openers that can find something, best first. With free guesses, they must tell something.
    pub fn openers(&mut self) -> Vec<Score> {
        let start = self.start();
        let is_restricted = self.problem.legality != Legality::Free && self.problem.secrets > 1;
        let useful: Vec<u32> =
            start.legal.iter().copied().filter(|&guess| is_restricted || self.tells(&start, guess)).collect();
        let mut scores: Vec<Score> = useful.into_iter().map(|guess| self.opener(guess)).collect();
        scores.retain(|score| score.total > 0);
        scores.sort_by_key(|score| score.measure(self.problem.goal));
        scores
    }

    /// Plays a plan for every secret, and panics where it breaks a rule.
    pub fn replay(&self, plan: &Plan) -> Score {
        self.replay_from(&self.start(), plan)
    }

    fn replay_from(&self, position: &Position, plan: &Plan) -> Score {
        assert!(position.legal.contains(&plan.guess), "an illegal guess");
        assert_eq!(plan.hits, position.candidates.contains(&plan.guess));
        assert!(plan.branches.is_sorted_by(|a, b| a.0 < b.0));
        let parts = self.parts(position, plan.guess);
        assert!(plan.branches.iter().all(|(code, _)| parts.get(code).is_some_and(|part| part.left != Some(0))));
        let scores = parts.iter().map(|(code, part)| match plan.branches.iter().find(|branch| branch.0 == *code) {
            Some((_, rest)) => {
                let score = self.replay_from(part, rest);
                assert!(score.total > 0, "a branch that finds nothing");
                score
            }
            None => Score::losing(self.weight(part)),
        });
        Score::of_guess(self.weight(position), scores)
    }
}

//! A whole strategy against the optimum: how much it loses, and at which guesses.

use super::solution::Solution;
use super::solver::Solver;
use crate::Error;
use crate::guess::games::Objective;
use crate::guess::puzzle::{Clue, Position};
use crate::guess::search::model::Goal;
use crate::guess::strategy::{Question, Stats, Step, Strategy};

/// A strategy beside the best one for its puzzle.
#[derive(Clone, Debug)]
pub struct Comparison {
    best: Solution,
    optimal: Option<bool>,
    mistakes: Vec<Mistake>,
}

impl Comparison {
    /// The best strategy that the search found, and whether it is proven.
    pub fn best(&self) -> &Solution {
        &self.best
    }

    /// Whether the strategy is optimal. There is no answer if the search found none better, but was cut short.
    pub fn is_optimal(&self) -> Option<bool> {
        self.optimal
    }

    /// The guesses that cost something, the dearest first. Their costs add up to what the strategy loses in all.
    /// They are in secrets lost and then in the total, even where the worst case is minimised.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }
}

/// A guess that is worse than another, even with perfect play after it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mistake {
    /// The clues that lead to it.
    pub clues: Vec<Clue>,
    /// The number of secrets that fit them.
    pub candidates: usize,
    /// What the strategy guesses.
    pub guess: String,
    /// The best guess.
    pub best: String,
    /// The guesses that it adds to the total. With weights, a secret of average weight counts once.
    pub extra_guesses: f64,
    /// The secrets that it loses under the cap, counted in the same way.
    pub extra_losses: f64,
    /// Whether both guesses' costs are proven.
    pub proven: bool,
}

/// The weight that is found from a position on, and its guesses.
#[derive(Clone, Copy, Default, PartialEq)]
struct Value {
    found: u64,
    total: u64,
}

impl Value {
    fn of(stats: &Stats) -> Self {
        Self { found: stats.weight - stats.lost_weight(), total: stats.weighted_total() }
    }

    /// Adds a branch, whose secrets each take one guess more from here.
    fn add(&mut self, branch: Self) {
        self.found += branch.found;
        self.total += branch.found + branch.total;
    }

    /// The guesses from the start of the game, with those that led to the position.
    fn total_after(self, position: &Position) -> u64 {
        self.total + self.found * position.clues().len() as u64
    }

    fn beats(self, other: Self) -> bool {
        (other.found, self.total) < (self.found, other.total)
    }
}

/// One guess of the strategy.
struct Node<'a> {
    step: Step<'a>,
    /// The place of the guess before it, and the clue that this one got.
    from: Option<(usize, Clue)>,
    /// What the strategy achieves from here.
    own: Value,
    /// What its guess achieves with the best play found after it, and whether all of that is proven.
    played: Value,
    is_played_proven: bool,
    /// There is none below a node whose play is proven optimal.
    searched: Option<Searched>,
}

struct Searched {
    position: Position,
    guess: String,
    value: Value,
    proven: bool,
}

/// The guesses of a strategy, each after its parent.
fn nodes(strategy: &Strategy) -> Vec<Node<'_>> {
    let (mut nodes, mut pending) = (Vec::new(), vec![(strategy.start(), None)]);
    while let Some((step, from)) = pending.pop() {
        pending.extend(step.branches().map(|(clue, next)| (next, Some((nodes.len(), clue)))));
        let weight = step.hit_weight();
        let hit = Value { found: weight, total: weight };
        nodes.push(Node { step, from, own: hit, played: hit, is_played_proven: true, searched: None });
    }
    for at in (0..nodes.len()).rev() {
        if let (Some(&(parent, _)), own) = (nodes[at].from.as_ref(), nodes[at].own) {
            nodes[parent].own.add(own);
        }
    }
    nodes
}

impl Solver {
    /// Finds the optimum for a strategy's puzzle, and the guesses at which the strategy falls behind it.
    ///
    /// The time limit applies twice: to the optimum, and to the searches below the opener together.
    pub fn compare(&self, strategy: &Strategy) -> Result<Comparison, Error> {
        let puzzle = strategy.puzzle();
        let best = self.solve(puzzle)?;
        let mut nodes = nodes(strategy);
        self.search_nodes(&mut nodes, &best)?;
        let mistakes = mistakes(&mut nodes, strategy.stats());

        let (own, found) = (strategy.stats(), best.strategy().stats());
        let is_beaten = match puzzle.objective() {
            Objective::Worst => (found.lost_weight(), found.worst()) < (own.lost_weight(), own.worst()),
            _ => Value::of(found).beats(Value::of(own)) || !mistakes.is_empty(),
        };
        let optimal = (is_beaten || best.is_proven()).then_some(!is_beaten);
        Ok(Comparison { best, optimal, mistakes })
    }

    /// Searches from the opener down. Totals and losses are sums over the branches, so every branch of an optimal
    /// strategy is optimal, and needs no search.
    fn search_nodes(&self, nodes: &mut [Node], best: &Solution) -> Result<(), Error> {
        let (puzzle, clock) = (best.strategy().puzzle(), self.limits.start());
        let goal = if puzzle.objective() == Objective::Losses { Goal::Losses } else { Goal::Average };
        let opening = self.opening(puzzle)?;
        for at in 0..nodes.len() {
            let position = match &nodes[at].from {
                None => Position::new(puzzle),
                Some((parent, clue)) => match &nodes[*parent].searched {
                    Some(above) if !above.proven || above.value.beats(nodes[*parent].own) => {
                        above.position.after([clue.clone()])?
                    }
                    _ => continue,
                },
            };
            let first = opening.next(&position);
            let (guess, value, proven) = if at == 0 && puzzle.objective() != Objective::Worst {
                (best.strategy().start().guess().into(), Value::of(best.strategy().stats()), best.is_proven())
            } else if first == Some(nodes[at].step.guess()) {
                // A word of the fixed opening is no mistake, but the play below it may have some.
                (String::new(), nodes[at].own, false)
            } else if position.candidates.len() == 1 && nodes[at].step.may_hit() {
                (String::new(), nodes[at].own, true)
            } else {
                let question = Question { position: &position, goal, first, rank: 0 };
                let choice = self.within(&clock, 0.5).consider(question)?.best(question);
                (choice.guess().into(), Value::of(choice.stats()), choice.is_proven())
            };
            nodes[at].searched = Some(Searched { position, guess, value, proven });
        }
        Ok(())
    }
}

/// From the leaves up, a guess is charged what it loses with the best play after it, so no loss is counted twice.
fn mistakes(nodes: &mut [Node], stats: &Stats) -> Vec<Mistake> {
    let scaled = |more: u64, less: u64| (more as f64 - less as f64) * stats.secrets() as f64 / stats.weight as f64;
    let mut mistakes = Vec::new();
    for at in (0..nodes.len()).rev() {
        let Node { step, from, played, is_played_proven, searched, .. } = &nodes[at];
        let better = searched.as_ref().filter(|best| best.value.beats(*played));
        mistakes.extend(better.map(|best| Mistake {
            clues: best.position.clues().into(),
            candidates: best.position.candidates().len(),
            guess: step.guess().into(),
            best: best.guess.clone(),
            extra_guesses: scaled(played.total_after(&best.position), best.value.total_after(&best.position)),
            extra_losses: scaled(best.value.found, played.found),
            proven: best.proven && *is_played_proven,
        }));
        let value = better.map_or(*played, |best| best.value);
        let is_proven = searched.as_ref().is_none_or(|best| best.proven);
        if let Some(&(parent, _)) = from.as_ref() {
            nodes[parent].played.add(value);
            nodes[parent].is_played_proven &= is_proven;
        }
    }
    mistakes.sort_by(|a, b| {
        let by_cost = b.extra_losses.total_cmp(&a.extra_losses).then(b.extra_guesses.total_cmp(&a.extra_guesses));
        by_cost.then(a.clues.len().cmp(&b.clues.len()))
    });
    mistakes
}

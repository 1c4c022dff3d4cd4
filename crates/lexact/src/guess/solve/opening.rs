//! Play that starts with a fixed opening of several words.
//!
//! The opening cuts the secrets into parts that never meet again. So the best strategy is the best one for each part,
//! and its cost is their sum or, for the worst case, the highest of them.

use super::solver::{Progress, Solver};
use crate::base::Clock;
use crate::guess::puzzle::{Opening, Position, Puzzle};
use crate::guess::search::model::{Goal, Score};
use crate::guess::strategy::{Answer, Node, Question, Tree};
use crate::{Error, ErrorKind};

/// A place in the strategy: a guess that is fixed, or a position that is left to the search.
enum Slot<'a> {
    Fixed(Node),
    Open { feedback: u32, position: Position, first: Option<&'a str> },
}

/// The slots in the order of a [`Tree`]. The opening's last word is left to the search, which takes one fixed guess.
fn lay_out<'a>(start: &Position, opening: &Opening<'a>) -> Vec<Slot<'a>> {
    let (mut slots, mut pending) = (Vec::new(), vec![(0, start.clone())]);
    while let Some((feedback, position)) = pending.pop() {
        let (depth, first) = (position.clues.len(), opening.next(&position));
        let fixed = |guess| Node { guess, feedback, depth: depth as u32, hits: position.candidates.contains(&guess) };
        match (first.and_then(|word| position.puzzle.id(word)), &position.candidates[..]) {
            (Some(guess), _) if depth + 1 < opening.len() => {
                slots.push(Slot::Fixed(fixed(guess)));
                pending.extend(position.parts(guess).into_iter().rev());
            }
            (None, &[secret]) => slots.push(Slot::Fixed(fixed(secret))),
            _ => slots.push(Slot::Open { feedback, position, first }),
        }
    }
    slots
}

/// Adds to a bound the secrets of this weight that are reached after `depth` guesses, with their own bound from there.
fn add(sum: Score, goal: Goal, depth: usize, weight: u64, part: Score) -> Score {
    let guesses = match goal {
        Goal::Worst => sum.guesses.max(depth as u64 + part.guesses),
        _ => sum.guesses + part.guesses + depth as u64 * weight.saturating_sub(part.lost),
    };
    Score { lost: sum.lost + part.lost, guesses }
}

/// The tree without the lines that find no secret. An opening as long as the cap has such lines.
fn pruned(tree: &Tree) -> Tree {
    let is_kept = |&at: &usize| at == 0 || tree.below(at).iter().any(|node| node.hits);
    Tree::new((0..tree.nodes.len()).filter(is_kept).map(|at| tree.nodes[at]).collect())
}

impl Solver {
    /// The fixed opening, which may have no words.
    pub(super) fn opening<'a>(&self, puzzle: &'a Puzzle) -> Result<Opening<'a>, Error> {
        self.first.as_ref().map_or(Ok(Opening::default()), |text| Opening::read(puzzle, text))
    }

    /// The best strategy from the start that keeps to the opening. The question's `first` is the opening's text.
    pub(super) fn search_opening(&self, question: Question, opening: &Opening, clock: &Clock) -> Result<Answer, Error> {
        let (goal, puzzle) = (question.goal, &question.position.puzzle);
        let weight = |id: u32| if goal.counts_total() { puzzle.weight(id) } else { 1 };
        let slots = lay_out(question.position, opening);
        let (mut lower_bound, mut open) = (Score::default(), Vec::new());
        for (at, slot) in slots.iter().enumerate() {
            match slot {
                Slot::Fixed(node) if node.hits => {
                    lower_bound = add(lower_bound, goal, node.depth as usize + 1, weight(node.guess), Score::default());
                }
                Slot::Fixed(_) => {}
                Slot::Open { position, first, .. } => open.push((at, position, *first)),
            }
        }

        // The small parts come first, so that the large ones get the time that those leave.
        open.sort_by_key(|(_, position, _)| position.candidates.len());
        let mut waiting: usize = open.iter().map(|(_, position, _)| position.candidates.len()).sum();
        let (mut trees, mut nodes, mut proven) = (vec![None; slots.len()], 0, true);
        let quiet = self.without_progress();
        for (at, position, first) in open {
            let size = position.candidates.len();
            let answer =
                quiet.search(Question { position, goal, first, rank: 0 }, &clock.part(size as f64 / waiting as f64));
            let answer = answer.map_err(|error| match (error.kind(), puzzle.cap) {
                (ErrorKind::Impossible, Some(cap)) => {
                    Error::impossible(format!("no strategy with this opening finds every secret within {cap} guesses"))
                }
                _ => error,
            })?;
            let own = position.candidates.iter().copied().map(weight).sum();
            lower_bound = add(lower_bound, goal, position.clues.len(), own, answer.lower_bound);
            (waiting, nodes, proven) = (waiting - size, nodes + answer.nodes, proven && answer.is_proven());
            trees[at] = Some(answer.tree);
            self.report(Progress { lower: lower_bound.leading(goal), upper: None, nodes });
        }

        let mut whole = Vec::new();
        for (slot, tree) in slots.iter().zip(trees) {
            match slot {
                Slot::Fixed(node) => whole.push(*node),
                Slot::Open { feedback, position, .. } => {
                    whole.extend(tree.iter().flat_map(|tree| tree.lowered(position.clues.len() as u32, *feedback)));
                }
            }
        }
        let answer = Answer::of(question, pruned(&Tree::new(whole)), proven);
        Ok(Answer { lower_bound: lower_bound.max(answer.lower_bound), nodes, ..answer })
    }
}

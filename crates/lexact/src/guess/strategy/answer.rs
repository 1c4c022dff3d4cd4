//! What a search found, with the puzzle's word ids in place of the search's.

use std::time::Duration;

use super::guarantee::Guarantee;
use super::question::Question;
use super::stats::Stats;
use super::tree::Tree;
use crate::guess::puzzle::{Posed, UNLISTED};
use crate::guess::search::model::{self, Goal, Outcome, Plan, Score};

/// A guess, with the cost of the best play found after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub(crate) guess: String,
    pub(crate) stats: Stats,
    pub(crate) proven: bool,
}

impl Choice {
    pub(crate) fn new(question: Question, tree: &Tree, proven: bool) -> Self {
        let guess = match tree.nodes[0].guess {
            UNLISTED => question.first.unwrap_or_default(),
            id => question.position.puzzle.word(id),
        };
        Self { guess: guess.into(), stats: Stats::of(tree, question.position), proven }
    }

    /// The word.
    pub fn guess(&self) -> &str {
        &self.guess
    }

    /// What it costs from here, this guess included.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Whether no play that starts with this guess does better.
    pub fn is_proven(&self) -> bool {
        self.proven
    }

    /// Lower is better.
    pub(crate) fn cost(&self, goal: Goal) -> Score {
        let stats = &self.stats;
        Score {
            lost: stats.lost_weight(),
            guesses: if goal == Goal::Worst { stats.worst() as u64 } else { stats.weighted_total() },
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Answer {
    /// The goal that was searched for.
    pub goal: Goal,
    pub tree: Tree,
    pub guarantee: Option<Guarantee>,
    /// By the puzzle's own weights.
    pub lower_bound: Score,
    pub nodes: u64,
    pub ranking: Vec<Choice>,
    /// How many guesses the ranking was asked for.
    pub rank: usize,
    pub ranking_proven: bool,
    /// How long the search ran.
    pub effort: Duration,
    pub from_book: bool,
}

impl Answer {
    /// A proof counts only if it is about what was asked: this measure, and these openers.
    pub fn new(question: Question, outcome: Outcome, posed: &Posed) -> Self {
        let Outcome { goal, plan, guarantee, lower_bound, nodes, ranking, ranking_proven } = outcome;
        let question = Question { goal, ..question };
        let measure = question.measure();
        let answers =
            |guarantee: Option<model::Guarantee>, opener| guarantee == Some(model::Guarantee { measure, opener });
        let tree = |plan: Plan| {
            let opener = posed.problem.word(plan.guess);
            Tree::from_plan(plan, &posed.ids).played_from(question.position, opener)
        };
        let ranking = ranking.into_iter().map(|ranked| {
            let proven = answers(ranked.guarantee, Some(ranked.plan.guess));
            Choice::new(question, &tree(ranked.plan), proven)
        });
        // A search is not told of weights that are all the same.
        let position = question.position;
        let unit = if question.goal.counts_total() && !measure.weighted {
            position.puzzle.weight(position.candidates[0])
        } else {
            1
        };
        let lower_bound =
            Score { lost: lower_bound.lost.saturating_mul(unit), guesses: lower_bound.guesses.saturating_mul(unit) };
        let plain = Self::of(question, tree(plan), answers(guarantee, posed.first));
        Self { lower_bound, nodes, ranking: ranking.collect(), rank: question.rank, ranking_proven, ..plain }
    }

    /// An answer that is a strategy and no more. If it is `proven`, it is the best for this question.
    pub fn of(question: Question, tree: Tree, proven: bool) -> Self {
        let (ranking, effort) = (Vec::new(), Duration::ZERO);
        Self {
            goal: question.goal,
            lower_bound: if proven { Choice::new(question, &tree, true).cost(question.goal) } else { Score::default() },
            tree,
            guarantee: proven.then(|| Guarantee::of(question)),
            nodes: 0,
            ranking,
            rank: 0,
            ranking_proven: false,
            effort,
            from_book: false,
        }
    }

    /// Whether it is the best answer to its question, which may have fixed the opener.
    pub fn is_proven(&self) -> bool {
        self.guarantee.is_some()
    }

    /// Whether no more searching could improve it, or its first `rank` guesses.
    pub fn settles(&self, rank: usize) -> bool {
        let is_ranked = self.rank >= rank && self.ranking_proven && self.ranking.iter().all(Choice::is_proven);
        self.is_proven() && (rank == 0 || is_ranked)
    }

    pub fn best(&self, question: Question) -> Choice {
        Choice::new(question, &self.tree, self.is_proven())
    }
}

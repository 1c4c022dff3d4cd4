//! What a search found, in the puzzle's own words.

use std::time::Duration;

use super::question::Question;
use super::stats::Stats;
use super::tree::Tree;
use crate::guess::puzzle::UNLISTED;
use crate::guess::search::model::{Goal, Outcome};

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
    pub(crate) fn cost(&self, goal: Goal) -> (u64, u64) {
        let stats = &self.stats;
        (stats.lost_weight(), if goal == Goal::Worst { stats.worst() as u64 } else { stats.weighted_total() })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Answer {
    /// The goal that was searched for.
    pub goal: Goal,
    pub tree: Tree,
    pub proven: bool,
    pub lower_bound: u64,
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
    pub fn new(question: Question, outcome: Outcome, ids: &[u32]) -> Self {
        let Outcome { plan, proven, lower_bound, nodes, ranking, ranking_proven, .. } = outcome;
        let ranking =
            ranking.into_iter().map(|runner| Choice::new(question, &Tree::from_plan(runner.plan, ids), runner.proven));
        let plain = Self::of(question.goal, Tree::from_plan(plan, ids), proven);
        Self { lower_bound, nodes, ranking: ranking.collect(), rank: question.rank, ranking_proven, ..plain }
    }

    /// An answer that is a strategy and no more.
    pub fn of(goal: Goal, tree: Tree, proven: bool) -> Self {
        let (ranking, effort) = (Vec::new(), Duration::ZERO);
        Self {
            goal,
            tree,
            proven,
            lower_bound: 0,
            nodes: 0,
            ranking,
            rank: 0,
            ranking_proven: false,
            effort,
            from_book: false,
        }
    }

    /// Whether no more searching could improve it, or its first `rank` guesses.
    pub fn settles(&self, rank: usize) -> bool {
        let is_ranked = self.rank >= rank && self.ranking_proven && self.ranking.iter().all(Choice::is_proven);
        self.proven && (rank == 0 || is_ranked)
    }

    pub fn best(&self, question: Question) -> Choice {
        Choice::new(question, &self.tree, self.proven)
    }
}

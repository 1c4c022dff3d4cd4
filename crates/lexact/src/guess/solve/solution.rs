//! The result of solving a whole puzzle.

use std::time::Duration;

use crate::Error;
use crate::base::Clock;
use crate::guess::strategy::{Answer, Choice, Guarantee, Question, Strategy};

/// A strategy, and how far it is known to be the best.
#[derive(Clone, Debug)]
pub struct Solution {
    strategy: Strategy,
    guarantee: Option<Guarantee>,
    lower_bound: u64,
    nodes: u64,
    elapsed: Duration,
    ranking: Vec<Choice>,
    ranking_proven: bool,
    from_book: bool,
    /// Why the strategy is only an attempt, if it is.
    shortfall: Option<Error>,
}

impl Solution {
    pub(super) fn new(question: Question, answer: Answer, clock: &Clock, shortfall: Option<Error>) -> Self {
        let Answer { tree, guarantee, lower_bound, nodes, mut ranking, ranking_proven, from_book, .. } = answer;
        ranking.truncate(question.rank);
        let strategy = Strategy::new(question.position, tree);
        let lower_bound = lower_bound.leading(question.goal);
        Self {
            strategy,
            guarantee,
            lower_bound,
            nodes,
            elapsed: clock.elapsed(),
            ranking,
            ranking_proven,
            from_book,
            shortfall,
        }
    }

    /// The same solution without its proof, for a question that the proof does not cover.
    pub(super) fn unproven(self) -> Self {
        Self { guarantee: None, ..self }
    }

    /// The best strategy that was found.
    pub fn strategy(&self) -> &Strategy {
        &self.strategy
    }

    /// Fails with [`Limit`](crate::ErrorKind::Limit) if the strategy is only the [best attempt](super::Solver::best_effort)
    /// of a search that was stopped, and loses secrets where the objective allows no loss.
    pub fn ensure_meets_cap(&self) -> Result<(), Error> {
        self.shortfall.clone().map_or(Ok(()), Err)
    }

    /// Whether no strategy does better. With a fixed opener, it speaks for that opener.
    pub fn is_proven(&self) -> bool {
        self.guarantee.is_some()
    }

    /// What is proven, if anything is.
    pub fn guarantee(&self) -> Option<&Guarantee> {
        self.guarantee.as_ref()
    }

    /// No strategy does better than this, in what the objective minimises first: the total, the worst
    /// case or the secrets lost. With weights, each secret counts [its weight](Self::weight) times.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// The whole weights of the secrets, summed. Without weights, it is the number of secrets.
    pub fn weight(&self) -> u64 {
        self.strategy.stats().weight
    }

    /// The positions searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long it took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The best openers, as many as [`Solver::rank`](super::Solver::rank) asks for, the best first.
    pub fn ranking(&self) -> &[Choice] {
        &self.ranking
    }

    /// Whether no opener outside the ranking beats one in it.
    pub fn is_ranking_proven(&self) -> bool {
        self.ranking_proven
    }

    /// Whether it came from the opening book.
    pub fn is_from_book(&self) -> bool {
        self.from_book
    }
}

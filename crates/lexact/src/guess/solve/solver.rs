//! The solver's options, and the entry point of every search.

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;

use super::solution::Solution;
use crate::base::{Clock, Setting, message};
use crate::guess::puzzle::{Opening, Position, Puzzle};
use crate::guess::search;
use crate::guess::search::model::{Bounds, Goal, Rule};
use crate::guess::search::pieces::{Executor, Proof, Record};
use crate::guess::search::root::Request;
use crate::guess::store::{Book, Checkpoint, Crew, Link};
use crate::guess::strategy::{Answer, Question};
use crate::{Error, ErrorKind, Limits};

/// How guesses are chosen. All but [`Exact`](Self::Exact) look one step ahead and ignore weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The search for the best strategy.
    #[default]
    Exact,
    /// Any candidate, drawn by the solver's seed.
    Random,
    /// The guess whose largest part is smallest.
    Minimax,
    /// The guess whose feedback holds the most information.
    Entropy,
    /// The guess with the most parts.
    Parts,
    /// The guess that leaves the fewest candidates on average.
    Expected,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = &[Self::Exact, Self::Random, Self::Minimax, Self::Entropy, Self::Parts, Self::Expected];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Random => "random",
            Self::Minimax => "minimax",
            Self::Entropy => "entropy",
            Self::Parts => "parts",
            Self::Expected => "expected",
        }
    }
}

/// How far a search has come. The bounds are in the units of [`Solution::lower_bound`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// No strategy costs less.
    pub lower: u64,
    /// What the best strategy so far costs.
    pub upper: Option<u64>,
    /// The positions searched.
    pub nodes: u64,
}

/// Finds strategies and guesses. The default is the exact search, with [`Limits::new`] and no book.
#[derive(Clone, Default)]
pub struct Solver {
    pub(crate) limits: Limits,
    pub(crate) method: Method,
    pub(crate) seed: u64,
    pub(crate) first: Option<String>,
    pub(crate) rank: usize,
    best_effort: bool,
    book: Option<Book>,
    checkpoint: Option<Checkpoint>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Solver {
    /// The default solver.
    pub fn new() -> Self {
        Self::default()
    }

    /// What each search may spend.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// How guesses are chosen.
    #[must_use]
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// The seed of [`Method::Random`].
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Fixes the opening guess, or several with commas between them, as in `crane,moist`.
    ///
    /// Those are played in turn whatever the feedback, until the secret is certain or the mode forbids the next one.
    #[must_use]
    pub fn first(mut self, word: &str) -> Self {
        self.first = Some(word.into());
        self
    }

    /// Also lists this many of the best guesses, each with its cost.
    #[must_use]
    pub fn rank(mut self, count: usize) -> Self {
        self.rank = count;
        self
    }

    /// Makes [`solve`](Self::solve) give its best attempt if it is stopped before any strategy meets
    /// the cap. That strategy loses some secrets, and [`Solution::ensure_meets_cap`] fails for it.
    #[must_use]
    pub fn best_effort(mut self, wanted: bool) -> Self {
        self.best_effort = wanted;
        self
    }

    /// Takes openings from this book, and adds to it those that were slow to find.
    #[must_use]
    pub fn book(mut self, book: Book) -> Self {
        self.book = Some(book);
        self
    }

    /// Makes [`solve`](Self::solve) save its progress in a file, and resume from it.
    ///
    /// The file is tied to the puzzle, the opener and the rank; limits may change between runs. One
    /// that is damaged or belongs to another puzzle is refused and left as it is.
    #[must_use]
    pub fn checkpoint(mut self, checkpoint: Checkpoint) -> Self {
        self.checkpoint = Some(checkpoint);
        self
    }

    /// Calls `report` a few times a second during a search, from any thread.
    #[must_use]
    pub fn on_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    /// The best strategy for the whole puzzle or, if a limit ends the search, the best found.
    ///
    /// Fails with [`Impossible`](crate::ErrorKind::Impossible) if no strategy finds every secret
    /// within the cap, unless the objective is [`Losses`](crate::guess::Objective::Losses). Fails with
    /// [`Limit`](crate::ErrorKind::Limit) if it is stopped before it has such a strategy, unless
    /// [`best_effort`](Self::best_effort) is set.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Solution, Error> {
        match self.checkpoint {
            Some(_) => self.solve_in_pieces(puzzle, None),
            None => self.solve_for(puzzle, puzzle.objective.into()),
        }
    }

    /// The book's strategy for the whole puzzle, proven or not. Nothing is searched. This is for the page, and is not
    /// a public interface.
    #[doc(hidden)]
    pub fn look_up(&self, puzzle: &Puzzle) -> Result<Option<Solution>, Error> {
        let (clock, position) = (self.limits.start(), Position::new(puzzle));
        let first = self.opening(puzzle)?.text();
        let question =
            Question { position: &position, goal: puzzle.objective.into(), first: first.as_deref(), rank: 0 };
        Ok(self
            .usable_book()
            .and_then(|book| book.recall(question))
            .map(|answer| Solution::new(question, answer, &clock, None)))
    }

    /// As [`solve`](Self::solve), but a crew does the proof, and gives the same proven strategy.
    ///
    /// This machine steers it, and with its own threads looks for a good strategy to have in hand
    /// if the search is stopped. If the crew fails, the error is a [`Limit`](crate::ErrorKind::Limit).
    pub fn solve_with(&self, puzzle: &Puzzle, crew: &dyn Crew) -> Result<Solution, Error> {
        self.solve_in_pieces(puzzle, Some(&Link::new(crew, puzzle)))
    }

    pub(crate) fn solve_for(&self, puzzle: &Puzzle, goal: Goal) -> Result<Solution, Error> {
        let (clock, position) = (self.limits.start(), Position::new(puzzle));
        let opening = self.opening(puzzle)?;
        let first = opening.text();
        let question = Question { position: &position, goal, first: first.as_deref(), rank: self.rank };
        self.solution(question, self.answer(question, &opening, &clock)?, &clock)
    }

    /// The book's proof, or else the search's answer. If that is not proven, the book may have a better strategy.
    pub(super) fn answer(&self, question: Question, opening: &Opening, clock: &Clock) -> Result<Answer, Error> {
        let known = self.usable_book().and_then(|book| book.recall(question));
        if let Some(known) = known.clone().filter(|known| known.settles(question.rank)) {
            return Ok(known);
        }
        let found = match opening.len() {
            0 | 1 => self.search(question, clock)?,
            _ => self.search_opening(question, opening, clock)?,
        };
        let cost = |answer: &Answer| answer.best(question).cost(question.goal);
        let Some(known) = known.or_else(|| self.borrow(question)).filter(|known| cost(known) < cost(&found)) else {
            return Ok(self.remember(question, found, clock));
        };
        let best = known.best(question);
        let others: Vec<_> = found.ranking.into_iter().filter(|other| other.guess != best.guess).collect();
        let (ranking, lower_bound) = ([vec![best], others].concat(), known.lower_bound.max(found.lower_bound));
        Ok(Answer { ranking, ranking_proven: false, lower_bound, nodes: found.nodes, ..known })
    }

    pub(super) fn solution(&self, question: Question, answer: Answer, clock: &Clock) -> Result<Solution, Error> {
        let stats = answer.best(question).stats;
        let lost = stats.secrets() - stats.found();
        let shortfall = (lost > 0 && self.method == Method::Exact && !question.goal.allows_losses()).then(|| {
            let cause = if clock.is_up() {
                "the search was stopped, or ran out of time,"
            } else {
                "the memory limit was reached"
            };
            Error::limit(format!(
                "{cause} before any strategy was found that meets the cap; the best attempt loses {lost} of {} secrets",
                stats.secrets()
            ))
        });
        match shortfall {
            Some(error) if !self.best_effort => Err(error),
            shortfall => Ok(Solution::new(question, answer, clock, shortfall)),
        }
    }

    /// A checkpoint or a cluster is for running the proof, so the book is not read.
    fn solve_in_pieces(&self, puzzle: &Puzzle, remote: Option<&dyn Executor>) -> Result<Solution, Error> {
        if !search::CAN_GO_IN_PIECES {
            return Err(Error::input("checkpoints and clusters need threads, which WebAssembly lacks"));
        }
        puzzle.refuse_commutative(message!("checkpoints or clusters"))?;
        if self.method != Method::Exact {
            let method = Setting::Method.with(self.method.name());
            return Err(Error::input(message!("checkpoints and clusters are for the exact search, not for ", method)));
        }
        let (clock, position, opening) = (self.limits.start(), Position::new(puzzle), self.opening(puzzle)?);
        if opening.len() > 1 {
            return Err(Error::input(message!("checkpoints and clusters take one word for ", Setting::First)));
        }
        let first = opening.next(&position);
        let question = Question { position: &position, goal: puzzle.objective.into(), first, rank: self.rank };
        let search = |proof: &Proof| self.search_by(question, &clock, Some(proof), false);
        let answer = match &self.checkpoint {
            Some(checkpoint) => {
                let mut subject = json!(puzzle).as_object().cloned().unwrap_or_default();
                subject.extend([("first".into(), json!(first)), ("rank".into(), json!(self.rank.max(1)))]);
                let (ledger, record) = checkpoint.open(subject)?;
                let proof = Proof::new(record, remote, checkpoint.lag());
                ledger.keep(&proof, || search(&proof))?
            }
            None => search(&Proof::new(Record::default(), remote, Duration::MAX))?,
        };
        self.solution(question, self.remember(question, answer, &clock), &clock)
    }

    pub(super) fn has_checkpoint(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// The solver for one part of a larger job. It reports no bounds, since they would cover that part only.
    pub(super) fn without_progress(&self) -> Self {
        Self { progress: None, ..self.clone() }
    }

    pub(super) fn report(&self, progress: Progress) {
        self.progress.iter().for_each(|report| report(progress));
    }

    /// The same solver, but for the exact search with any opener.
    pub(crate) fn exact(&self) -> Self {
        Self { method: Method::Exact, first: None, rank: 0, ..self.clone() }
    }

    /// The same solver, but each of its searches has this share of the time that is left on `clock`.
    pub(crate) fn within(&self, clock: &Clock, share: f64) -> Self {
        let left = clock.limit().map(|limit| limit.saturating_sub(clock.elapsed()));
        let time = left.map(|left| if share < 1.0 { left.mul_f64(share) } else { left });
        self.clone().limits(time.into_iter().fold(self.limits.clone(), Limits::time))
    }

    /// The book holds exact play only.
    pub(crate) fn usable_book(&self) -> Option<&Book> {
        self.book.as_ref().filter(|_| self.method == Method::Exact)
    }

    /// Stores an answer in the book if it is worth keeping, and returns it.
    pub(crate) fn remember(&self, question: Question, mut answer: Answer, clock: &Clock) -> Answer {
        if let Some(book) = self.usable_book() {
            answer.effort += clock.elapsed();
            book.keep(question, &answer);
        }
        answer
    }

    /// Runs the one search that suits the question.
    pub(crate) fn search(&self, question: Question, clock: &Clock) -> Result<Answer, Error> {
        self.search_by(question, clock, None, false)
    }

    /// The same, but where no strategy meets the cap it searches for the fewest losses.
    pub(super) fn do_your_best(&self, question: Question, clock: &Clock) -> Result<Answer, Error> {
        match self.search_by(question, clock, None, true) {
            // Only the search for the least total can go on by itself.
            Err(error) if error.kind() == ErrorKind::Impossible => {
                self.search(Question { goal: Goal::Losses, ..question }, clock)
            }
            other => other,
        }
    }

    fn search_by(
        &self,
        question: Question,
        clock: &Clock,
        proof: Option<&Proof>,
        or_fewest_losses: bool,
    ) -> Result<Answer, Error> {
        let Question { position, goal, first, rank } = question;
        let posed = position.pose(goal, first)?;
        let relay = self
            .progress
            .as_ref()
            .map(|report| move |Bounds { lower, upper, nodes }| report(Progress { lower, upper, nodes }));
        let request = Request {
            first: posed.first,
            rank,
            or_fewest_losses,
            prover: proof.map(|proof| proof as _),
            threads: self.limits.thread_count(),
            memory: self.limits.memory_bytes(),
            clock: clock.clone(),
            progress: relay.as_ref().map(|relay| relay as _),
        };
        let rule = match self.method {
            Method::Exact => None,
            Method::Random => Some(Rule::Random(self.seed)),
            Method::Minimax => Some(Rule::Minimax),
            Method::Entropy => Some(Rule::Entropy),
            Method::Parts => Some(Rule::Parts),
            Method::Expected => Some(Rule::Expected),
        };
        let outcome = match rule {
            Some(rule) => {
                position.puzzle.refuse_commutative(Setting::Method.with(self.method.name()))?;
                search::follow(&posed.problem, rule, &request)?
            }
            None if position.puzzle.commutative => {
                search::classes::search(&posed.problem, &position.puzzle.classes(&posed.problem), &request)?
            }
            None => search::search(&posed.problem, &request)?,
        };
        Ok(Answer::new(question, outcome, &posed))
    }
}

//! The search for the position-match game on a list of words, where nearly every guess leaves one huge
//! part. A strategy is then a long chain with small side trees, as in a covering problem, and the
//! number of parts says almost nothing. Sets are machine words, and all guesses fit a few vectors.

mod board;
mod counts;
mod cursor;
mod local;
mod plan;
mod profile;
mod reach;
mod scan;
mod search;
mod set;
mod sides;

use std::marker::PhantomData;
use std::sync::{Arc, Mutex};

use crate::guess::scoring::kernel::{Kernel, Lanes, TILE};
use crate::guess::search::bounds::BranchingFactor;
use crate::guess::search::model::{Cost, Costs, Goal, Move, NO_LIMIT, Problem};
use crate::guess::search::runtime::{CancelToken, Cancelled, SearchContext, SearchParams, WorkCounter, Worker, lock};
use crate::guess::search::skeleton::{Branch, Search, Visit};
use board::Board;
use local::Local;
use search::{Node, Part};
use sides::{MeasureSides, Sides};

/// A set of this size is quick to search again, and so is a whole list of twice the size.
const QUICK_SIZE: usize = 32;

/// Evaluates `$work` with `$w` as the machine words that a set of `$words` words takes.
macro_rules! with_width {
    ($words:expr, $w:ident => $work:expr) => {
        with_width!($words, $w => $work; 4, 6)
    };
    ($words:expr, $w:ident => $work:expr; $($width:literal),*) => {
        match $words {
            $(words if words <= $width * TILE => {
                const $w: usize = $width;
                $work
            })*
            _ => {
                const $w: usize = board::MOST_WORDS / TILE;
                $work
            }
        }
    };
}

#[cfg(test)]
mod tests;

/// The memory that one thread needs outside the cache.
pub(crate) fn working_bytes(problem: &Problem) -> usize {
    if board::may_suit(problem) {
        with_width!(problem.words(), W => Local::<W>::bytes(problem.words()) + (1 << 19))
    } else {
        0
    }
}

/// The memory for the tables that all threads share.
pub(crate) fn shared_bytes(problem: &Problem) -> usize {
    if board::may_suit(problem) { with_width!(problem.words(), W => Board::<W>::bytes(problem)) } else { 0 }
}

/// This search for a problem, if it suits the problem.
pub(crate) fn search_for(context: &SearchContext) -> Option<Box<dyn Search>> {
    let scores = board::scores(context.problem).filter(|_| context.switches.covering)?;
    Some(with_width!(scores.len(), W => Box::new(Cover::<W>::new(context.params(), &scores))))
}

/// What all sets of a puzzle share, for lists of up to `64 * W` words.
struct Cover<const W: usize> {
    board: Board<W>,
    sides: Sides,
    /// Kept between workers, which are short-lived.
    locals: Mutex<Vec<Local<W>>>,
}

impl<const W: usize> Cover<W> {
    fn new(params: SearchParams, scores: &[Vec<u8>]) -> Self {
        let (problem, switches) = (params.context.problem, &params.context.switches);
        let board = Board::new(problem, scores, switches.twins);
        let plain = Self { board, sides: Sides::default(), locals: Mutex::default() };
        if !switches.sides {
            return plain;
        }
        let sides = plain.run(SearchParams { costs: Costs::TOTAL, ..params }, None, MeasureSides);
        // The floors that were worked out without them are dropped.
        Self { board: plain.board, sides, locals: Mutex::default() }
    }

    fn run<T: Task>(&self, params: SearchParams, token: Option<Arc<CancelToken>>, task: T) -> T::Output {
        Start { root: self, params, token, task }.run_at(params.context.switches.level)
    }
}

impl<const W: usize> Search for Cover<W> {
    fn floor(&self, params: SearchParams) -> Cost {
        let misses = self.board.codes.len() as u32;
        BranchingFactor { parts: misses + 1, misses }.floor(params.costs, self.board.secrets.len(), params.cap)
    }

    fn openers(&self, params: SearchParams, all: bool) -> Result<(Vec<Branch>, Cost), Cancelled> {
        let (choices, floor) = self.run(params, None, Openers(all))?;
        Ok((choices.iter().map(|choice| choice.branch(choice.guess)).collect(), floor))
    }

    fn quick_size(&self) -> usize {
        if self.board.secrets.len() <= 2 * QUICK_SIZE { 2 * QUICK_SIZE } else { QUICK_SIZE }
    }

    fn start(&self, params: SearchParams, token: Arc<CancelToken>, visit: Visit) -> Result<(), Cancelled> {
        self.run(params, Some(token), visit)
    }
}

/// Work at the root, for a worker of any vector level.
trait Task {
    type Output;
    fn perform<V: Lanes, const W: usize>(self, searcher: &mut CoverSearcher<V, W>, root: Node<W>) -> Self::Output;
}

struct Start<'a, T, const W: usize> {
    root: &'a Cover<W>,
    params: SearchParams<'a>,
    token: Option<Arc<CancelToken>>,
    task: T,
}

impl<T: Task, const W: usize> Kernel for Start<'_, T, W> {
    type Output = T::Output;

    #[inline(always)]
    fn run<V: Lanes>(self) -> T::Output {
        let node = Node { set: self.root.board.secrets, left: self.params.cap };
        self.task.perform(&mut CoverSearcher::<V, W>::new((self.root, self.params), self.token), node)
    }
}

struct Openers(bool);

impl Task for Openers {
    type Output = Result<(Vec<Move>, Cost), Cancelled>;

    fn perform<V: Lanes, const W: usize>(self, searcher: &mut CoverSearcher<V, W>, root: Node<W>) -> Self::Output {
        let (size, costs) = (root.set.len(), searcher.params.costs);
        if let Some(cost) = costs.settled(size, root.left).filter(|_| root.left == 1 || size == 1) {
            return Ok((
                root.set
                    .iter()
                    .map(|guess| Move { guess: guess as u32, place: guess as u32, order: 0, bound: cost })
                    .collect(),
                cost,
            ));
        }
        let (choices, _, floor) = searcher.survey(root, NO_LIMIT, self.0);
        let covering =
            searcher.params.context.switches.reach && searcher.params.is_exact() && (root.left as usize) < size;
        let lossy = covering
            && searcher.params.context.problem.goal == Goal::Worst
            && !searcher.within_reach(root.set, root.left, 0)?;
        Ok((choices, floor.max(costs.of(0, lossy.into()))))
    }
}

impl Task for Visit<'_> {
    type Output = Result<(), Cancelled>;

    fn perform<V: Lanes, const W: usize>(self, searcher: &mut CoverSearcher<V, W>, root: Node<W>) -> Self::Output {
        self(&mut cursor::CoverCursor::new(searcher, root))
    }
}

/// One thread's state in a search.
struct CoverSearcher<'a, V, const W: usize> {
    root: &'a Cover<W>,
    params: SearchParams<'a>,
    counter: WorkCounter<'a>,
    local: Local<W>,
    /// The open parts of the guesses being tried, at every depth.
    parts: Vec<Part<W>>,
    lists: Vec<Vec<Move>>,
    /// Room to sort the guesses of a set.
    order: Vec<u64>,
    lanes: PhantomData<fn() -> V>,
}

impl<'a, V: Lanes, const W: usize> Worker<'a> for CoverSearcher<'a, V, W> {
    type Seed = (&'a Cover<W>, SearchParams<'a>);

    fn new((root, params): Self::Seed, token: Option<Arc<CancelToken>>) -> Self {
        let (counter, local) = (WorkCounter::new(&params.context.monitor, token), lock(&root.locals).pop());
        let local = local.unwrap_or_else(|| Local::new(root.board.words.len()));
        Self {
            root,
            params,
            counter,
            local,
            parts: Vec::new(),
            lists: Vec::new(),
            order: Vec::new(),
            lanes: PhantomData,
        }
    }

    fn seed(&self) -> Self::Seed {
        (self.root, self.params)
    }

    fn counter(&mut self) -> &mut WorkCounter<'a> {
        &mut self.counter
    }
}

impl<V, const W: usize> Drop for CoverSearcher<'_, V, W> {
    fn drop(&mut self) {
        lock(&self.root.locals).push(std::mem::take(&mut self.local));
    }
}

//! The search for the position-match game on a short list, where nearly every guess leaves one huge
//! part. A strategy is then a long chain with small side trees, as in a covering problem, and the
//! number of parts says almost nothing. Sets are machine words, and all guesses fit a few vectors.

mod board;
mod local;
mod plan;
mod profile;
mod reach;
mod scan;
mod search;
mod set;
mod site;
#[cfg(test)]
mod tests;

use std::marker::PhantomData;
use std::sync::{Arc, Mutex};

use super::cost::{Cost, Fan, NO_LIMIT};
use super::kernel::{Kernel, Lanes};
use super::pass::{Choice, Pass, Shared};
use super::share::Worker;
use super::site::{Branch, Search, Visit, Wide};
use super::watch::{Halt, Meter, Recall};
use super::{Problem, lock};
use board::Board;
use local::Local;
use search::{Node, Part};

/// The memory that one thread needs outside the cache.
pub(super) fn working_bytes(problem: &Problem) -> usize {
    if board::may_suit(problem) { Local::<4>::BYTES + (1 << 19) } else { 0 }
}

/// This search for a problem, if it suits the problem.
pub(super) fn search_for(shared: &Shared) -> Option<Box<dyn Search>> {
    let scores = board::scores(shared.problem).filter(|_| shared.switches.covering)?;
    Some(if scores.len() <= 128 { Cover::<2>::boxed(shared, &scores) } else { Cover::<4>::boxed(shared, &scores) })
}

/// What all sets of a puzzle share, for lists of up to `64 * W` words.
struct Cover<const W: usize> {
    board: Board<W>,
    /// Kept between workers, which are short-lived.
    locals: Mutex<Vec<Local<W>>>,
}

impl<const W: usize> Cover<W> {
    fn boxed(shared: &Shared, scores: &[Vec<u32>]) -> Box<dyn Search> {
        Box::new(Self { board: Board::new(shared.problem, scores, shared.switches.twins), locals: Mutex::default() })
    }

    fn run<T: Task>(&self, pass: Pass, recall: Option<Arc<Recall>>, task: T) -> T::Output {
        pass.shared.switches.level.run(Start { root: self, pass, recall, task })
    }
}

impl<const W: usize> Search for Cover<W> {
    fn floor(&self, pass: Pass) -> Wide {
        let misses = self.board.codes.len() as u32;
        pass.costs.floor(self.board.secrets.len(), pass.cap, Fan { parts: misses + 1, misses }).into()
    }

    fn openers(&self, pass: Pass, all: bool) -> Result<(Vec<Branch>, Wide), Halt> {
        let (choices, floor) = self.run(pass, None, Openers(all))?;
        Ok((choices.iter().map(|choice| choice.branch(choice.guess)).collect(), floor.into()))
    }

    fn start(&self, pass: Pass, recall: Arc<Recall>, visit: Visit) -> Result<(), Halt> {
        self.run(pass, Some(recall), visit)
    }
}

/// Work at the root, for a worker of any vector level.
trait Task {
    type Output;
    fn perform<V: Lanes, const W: usize>(self, coverer: &mut Coverer<V, W>, root: Node<W>) -> Self::Output;
}

struct Start<'a, T, const W: usize> {
    root: &'a Cover<W>,
    pass: Pass<'a>,
    recall: Option<Arc<Recall>>,
    task: T,
}

impl<T: Task, const W: usize> Kernel for Start<'_, T, W> {
    type Output = T::Output;

    #[inline(always)]
    fn run<V: Lanes>(self) -> T::Output {
        let node = Node { set: self.root.board.secrets, left: self.pass.cap };
        self.task.perform(&mut Coverer::<V, W>::new((self.root, self.pass), self.recall), node)
    }
}

struct Openers(bool);

impl Task for Openers {
    type Output = Result<(Vec<Choice>, Cost), Halt>;

    fn perform<V: Lanes, const W: usize>(self, coverer: &mut Coverer<V, W>, root: Node<W>) -> Self::Output {
        let (size, costs) = (root.set.len(), coverer.pass.costs);
        if let Some(cost) = costs.settled(size, root.left).filter(|_| root.left == 1 || size == 1) {
            return Ok((root.set.iter().map(|guess| Choice::plain(guess as u32, cost)).collect(), cost));
        }
        let (choices, _, floor) = coverer.survey(root, NO_LIMIT, self.0);
        let covering = coverer.pass.shared.switches.reach && coverer.pass.is_exact() && (root.left as usize) < size;
        let lossy = covering
            && coverer.pass.shared.problem.goal == super::Goal::Worst
            && !coverer.within_reach(root.set, root.left, 0)?;
        Ok((choices, floor.max(Cost::from(lossy) * costs.penalty)))
    }
}

impl Task for Visit<'_> {
    type Output = Result<(), Halt>;

    fn perform<V: Lanes, const W: usize>(self, coverer: &mut Coverer<V, W>, root: Node<W>) -> Self::Output {
        self(&mut site::Stand::new(coverer, root))
    }
}

/// One thread's part in a pass.
struct Coverer<'a, V, const W: usize> {
    root: &'a Cover<W>,
    pass: Pass<'a>,
    meter: Meter<'a>,
    local: Local<W>,
    /// The open parts of the guesses being tried, at every depth.
    parts: Vec<Part<W>>,
    lists: Vec<Vec<Choice>>,
    lanes: PhantomData<fn() -> V>,
}

impl<'a, V: Lanes, const W: usize> Worker<'a> for Coverer<'a, V, W> {
    type Seed = (&'a Cover<W>, Pass<'a>);

    fn new((root, pass): Self::Seed, recall: Option<Arc<Recall>>) -> Self {
        let (meter, local) = (Meter::new(&pass.shared.watch, recall), lock(&root.locals).pop());
        let local = local.unwrap_or_else(Local::new);
        Self { root, pass, meter, local, parts: Vec::new(), lists: Vec::new(), lanes: PhantomData }
    }

    fn seed(&self) -> Self::Seed {
        (self.root, self.pass)
    }

    fn meter(&mut self) -> &mut Meter<'a> {
        &mut self.meter
    }
}

impl<V, const W: usize> Drop for Coverer<'_, V, W> {
    fn drop(&mut self) {
        lock(&self.root.locals).push(std::mem::take(&mut self.local));
    }
}

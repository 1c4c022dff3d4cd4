//! A proof on many machines: the pieces that [`Solver::solve_with`](crate::guess::Solver::solve_with)
//! offers, and the workers that do them. The caller provides the transport.

use std::io;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::sha256;
use crate::guess::puzzle::{Position, Puzzle};
use crate::guess::search;
use crate::guess::search::SEARCH_VERSION;
use crate::guess::search::pieces::{Executor, Job, Piece, Report};
use crate::guess::search::root::Request;
use crate::{Error, Limits, Stop};

/// Takes the pieces of a proof to [`Worker`]s, and brings their reports back.
///
/// Pieces and reports are bytes that only the same release of this library reads. Any worker may do
/// any piece, in any order and more than once, but each piece must come back at least once.
///
/// ```
/// use std::{io, sync::Mutex, time::Duration};
///
/// use lexact::Limits;
/// use lexact::guess::{Crew, Game, Puzzle, Solver, Worker};
///
/// /// A crew of one, who does each piece on the spot.
/// struct Solo(Worker, Mutex<Vec<Vec<u8>>>);
///
/// impl Crew for Solo {
///     fn size(&self) -> usize {
///         1
///     }
///
///     fn start(&self, piece: Vec<u8>) -> io::Result<()> {
///         let report = self.0.work(&piece).map_err(io::Error::other)?;
///         self.1.lock().unwrap().push(report);
///         Ok(())
///     }
///
///     fn collect(&self, _: Duration) -> io::Result<Vec<Vec<u8>>> {
///         Ok(std::mem::take(&mut self.1.lock().unwrap()))
///     }
/// }
///
/// let puzzle = Puzzle::builder(Game::Mastermind).build()?;
/// let crew = Solo(Worker::new(&puzzle, Limits::new().threads(1))?, Mutex::default());
/// assert_eq!(Solver::new().solve_with(&puzzle, &crew)?.strategy().stats().total(), 5625);
/// # Ok::<(), lexact::Error>(())
/// ```
pub trait Crew: Sync {
    /// How many pieces can be worked on at once. It may change, and may be 0 for a while.
    fn size(&self) -> usize;

    /// Has some worker call [`Worker::work`] on this piece.
    fn start(&self, piece: Vec<u8>) -> io::Result<()>;

    /// The reports that have come back since the last call. If there are none, it first waits for
    /// one, for up to `patience`.
    fn collect(&self, patience: Duration) -> io::Result<Vec<Vec<u8>>>;
}

/// Raise this when pieces, reports or cache keys change their meaning.
const PROTOCOL: u32 = 2;

/// The first line of each piece and report. It names all that both ends must agree on.
struct Seal(String);

impl Seal {
    fn of(puzzle: &Puzzle) -> Self {
        let puzzle = sha256(serde_json::json!(puzzle).to_string());
        Self(format!("lexact {} {PROTOCOL} {SEARCH_VERSION} {puzzle}\n", env!("CARGO_PKG_VERSION")))
    }

    fn wrap(&self, message: &impl Serialize) -> Result<Vec<u8>, Error> {
        let mut bytes = self.0.clone().into_bytes();
        serde_json::to_writer(&mut bytes, message).map_err(|error| Error::input(error.to_string()))?;
        Ok(bytes)
    }

    fn open<T: DeserializeOwned>(&self, bytes: &[u8], what: &str) -> Result<T, Error> {
        let foreign = || Error::input(format!("the {what} is for another puzzle, or from another release of lexact"));
        let message = bytes.strip_prefix(self.0.as_bytes()).ok_or_else(foreign)?;
        serde_json::from_slice(message).map_err(|error| Error::input(format!("the {what} is damaged: {error}")))
    }
}

/// A crew, as the engine sees it.
pub(crate) struct Link<'a> {
    crew: &'a dyn Crew,
    seal: Seal,
}

impl<'a> Link<'a> {
    pub fn new(crew: &'a dyn Crew, puzzle: &Puzzle) -> Self {
        Self { crew, seal: Seal::of(puzzle) }
    }
}

fn failed(error: io::Error) -> Error {
    Error::limit(format!("the workers failed: {error}"))
}

impl Executor for Link<'_> {
    fn count(&self) -> usize {
        self.crew.size().min(1 << 20)
    }

    fn start(&self, piece: Piece) -> Result<(), Error> {
        self.crew.start(self.seal.wrap(&piece)?).map_err(failed)
    }

    fn collect(&self, patience: Duration) -> Result<Vec<Report>, Error> {
        self.crew.collect(patience).map_err(failed)?.iter().map(|report| self.seal.open(report, "report")).collect()
    }
}

/// Does pieces of one puzzle's proof, and keeps its tables and its cache from one to the next.
pub struct Worker {
    seal: Seal,
    jobs: Sender<Job>,
    stop: Stop,
}

impl Worker {
    /// A worker that does as many pieces at once as `limits` has threads, within its memory. Its
    /// time limit and stop switch do not apply: each piece carries its own time slice.
    pub fn new(puzzle: &Puzzle, limits: Limits) -> Result<Self, Error> {
        let (position, goal) = (Position::new(puzzle), puzzle.objective.into());
        let problem = position.pose(goal, None)?.problem;
        let ((jobs, queue), stop) = (channel::<Job>(), Stop::new());
        let clock = Limits::new().stop_on(stop.clone()).start();
        let serve = move || {
            let (queue, threads, memory) = (Mutex::new(queue), limits.thread_count(), limits.memory_bytes());
            let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
            let request = Request {
                first: None,
                rank: 0,
                or_fewest_losses: false,
                prover: None,
                threads,
                memory,
                clock,
                progress: None,
            };
            if let Err(error) = search::serve(&problem, &request, &next) {
                std::iter::from_fn(next).for_each(|(_, post)| drop(post.send(Err(error.clone()))));
            }
        };
        std::thread::Builder::new()
            .spawn(serve)
            .map_err(|error| Error::limit(format!("cannot start a thread: {error}")))?;
        Ok(Self { seal: Seal::of(puzzle), jobs, stop })
    }

    /// Does a piece and gives its report. Call it from as many threads as the worker has.
    pub fn work(&self, piece: &[u8]) -> Result<Vec<u8>, Error> {
        let (post, report) = channel();
        let _ = self.jobs.send((self.seal.open(piece, "piece")?, post));
        self.seal.wrap(&report.recv().map_err(|_| Error::limit("the worker has ended"))??)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop.trigger();
    }
}

//! Search options, and running a search with the GIL released while Python gets progress and can interrupt it.

use std::path::PathBuf;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use lexact::guess::{Checkpoint, Method, Solver};
use lexact::{Limits, Stop};
use lexact_cli::common;
use pyo3::prelude::*;

use crate::errors::{InputError, LimitError, OrRaise, named};

/// How often the calling thread checks for signals and reports progress.
const TICK: Duration = Duration::from_millis(50);
/// The search thread's stack: at least that of a main thread, on which the command searches. Unused pages cost nothing.
const STACK_BYTES: usize = 16 << 20;

#[derive(FromPyObject)]
enum Memory {
    Bytes(u64),
    Size(String),
}

/// What a search may spend: the dictionary that `budget` in `_api/search.py` makes.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Budget {
    threads: usize,
    memory: Option<Memory>,
    time_limit: Option<f64>,
}

impl Budget {
    pub fn limits(&self, stop: &Stop) -> PyResult<Limits> {
        static DEFAULT_MEMORY: LazyLock<u64> = LazyLock::new(common::default_memory);
        let memory = match &self.memory {
            None => *DEFAULT_MEMORY,
            Some(Memory::Bytes(bytes)) => *bytes,
            Some(Memory::Size(size)) => {
                common::parse_size(size).map_err(|fault| InputError::new_err(format!("memory: {fault}")))?
            }
        };
        let limits = Limits::new().threads(self.threads).memory(memory).stop_on(stop.clone());
        // A limit too large for a `Duration` means no limit.
        let time = self.time_limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Ok(time.into_iter().fold(limits, Limits::time))
    }
}

/// How to search a guessing game: the dictionary that `options` in `_api/search.py` makes.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    pub budget: Budget,
    pub method: String,
    pub seed: u64,
    pub first: Option<String>,
    pub rank: usize,
    pub book: bool,
    pub checkpoint: Option<PathBuf>,
    pub checkpoint_every: Option<f64>,
}

impl Options {
    pub fn method(&self) -> PyResult<Method> {
        named("method", &self.method, Method::ALL, Method::name)
    }

    /// Builds a solver that `run` can stop, and that sends its progress and notices to `run`.
    pub fn solver(&self, run: &Run<GuessProgress>) -> PyResult<Solver> {
        let report = run.reporter();
        let solver = Solver::new()
            .limits(self.budget.limits(&run.stop)?)
            .method(self.method()?)
            .seed(self.seed)
            .rank(self.rank)
            .on_progress(move |progress| report((progress.lower, progress.upper, progress.nodes)));
        let solver = self.first.iter().fold(solver, |solver, word| solver.first(word));
        let solver = self.checkpoint(run).into_iter().fold(solver, Solver::checkpoint);
        Ok(if self.book { solver.book(common::book()) } else { solver })
    }

    fn checkpoint(&self, run: &Run<GuessProgress>) -> Option<Checkpoint> {
        let checkpoint = Checkpoint::new(self.checkpoint.as_ref()?).on_notice(run.notifier());
        let every = self.checkpoint_every.map(|seconds| Duration::from_secs_f64(seconds.min(u32::MAX.into())));
        Some(every.into_iter().fold(checkpoint, Checkpoint::every))
    }
}

/// The lower bound, the upper bound and the nodes.
pub type GuessProgress = (u64, Option<u64>, u64);

/// One piece of work that Python can watch and interrupt. `P` is the arguments of its progress callback.
pub struct Run<P> {
    pub stop: Stop,
    latest: Arc<Mutex<Option<P>>>,
    notices: Arc<Mutex<Vec<String>>>,
}

/// How a [`Run`] ended.
pub struct Ended<T> {
    pub result: Result<T, lexact::Error>,
    /// The exception that stopped the work: from a signal handler, the progress callback, or a warning made an error.
    pub raised: Option<PyErr>,
}

impl<T> Ended<T> {
    /// The result, unless the work was interrupted.
    pub fn or_raise(self) -> PyResult<T> {
        self.raised.map_or_else(|| self.result.or_raise(), Err)
    }
}

impl<P: for<'py> pyo3::call::PyCallArgs<'py> + Send + 'static> Run<P> {
    pub fn new() -> Self {
        Self { stop: Stop::new(), latest: Arc::default(), notices: Arc::default() }
    }

    /// A progress callback for any thread. It never waits for Python, so a slow Python callback does not slow the search.
    pub fn reporter(&self) -> impl Fn(P) + Send + Sync + 'static + use<P> {
        let latest = Arc::clone(&self.latest);
        move |progress| *lock(&latest) = Some(progress)
    }

    /// A notice callback for any thread. The calling thread later issues the notices as Python warnings.
    pub fn notifier(&self) -> impl Fn(&str) + Send + Sync + 'static + use<P> {
        let notices = Arc::clone(&self.notices);
        move |notice| lock(&notices).push(notice.into())
    }

    fn warn(&self, py: Python<'_>) -> PyResult<()> {
        let notices = std::mem::take(&mut *lock(&self.notices));
        notices
            .into_iter()
            .try_for_each(|notice| py.import("lexact._errors")?.call_method1("notify", (notice,)).map(drop))
    }

    /// Does `work`, which must end when [`stop`](Self::stop) is triggered, on a thread of its own.
    /// Python handles signals on its main thread only, so the calling thread stays free to check for them and to call
    /// `progress`.
    pub fn wait_for<T: Send>(
        &self,
        py: Python<'_>,
        progress: Option<&Bound<'_, PyAny>>,
        work: impl FnOnce() -> Result<T, lexact::Error> + Send,
    ) -> PyResult<Ended<T>> {
        let progress = progress.map(|progress| progress.as_unbound());
        let look = |py: Python<'_>| {
            py.check_signals()?;
            self.warn(py)?;
            let latest = lock(&self.latest).take();
            progress.zip(latest).map_or(Ok(()), |(progress, latest)| progress.call1(py, latest).map(drop))
        };
        let ended: PyResult<_> = py.detach(|| {
            thread::scope(|scope| {
                // The channel carries no messages. It signals the end of the work by closing, even after a panic.
                let (running, ended) = channel::<()>();
                let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    let _running = running;
                    work()
                });
                let worker = worker.map_err(|error| LimitError::new_err(format!("cannot start a thread: {error}")))?;
                let mut raised = None;
                while raised.is_none() && ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    // If the interpreter is shutting down, stop the work.
                    match Python::try_attach(look) {
                        Some(Ok(())) => continue,
                        outcome => raised = outcome.and_then(Result::err),
                    }
                    self.stop.trigger();
                }
                let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                Ok((result, raised))
            })
        });
        let (result, raised) = ended?;
        Ok(Ended { result, raised: raised.or(self.warn(py).err()) })
    }
}

/// Ignores poisoning, since a panic cannot leave any of the guarded values inconsistent.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

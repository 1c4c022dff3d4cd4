//! Cluster bindings: a [`Crew`] that forwards to the Python Dask driver, and the worker that runs each piece.

use std::ffi::OsString;
use std::io;
use std::time::Duration;

use lexact::Stop;
use lexact::guess::{Crew, Worker};
use lexact_cli::common::{self, Cluster};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::answers::{Fields, solved};
use crate::errors::OrRaise;
use crate::puzzle::NativePuzzle;
use crate::search::{Budget, Options, Run};

/// An object with the methods of `Driver` in `_cluster/driver.py`.
struct PythonCrew(Py<PyAny>);

/// Calls into Python, and converts any exception to its message.
fn call<T>(work: impl for<'py> FnOnce(Python<'py>) -> PyResult<T>) -> io::Result<T> {
    let described = |py: Python<'_>, error: PyErr| match error.value(py).to_string() {
        text if text.is_empty() => io::Error::other(error.to_string()),
        text => io::Error::other(text),
    };
    let result = Python::try_attach(|py| work(py).map_err(|error| described(py, error)));
    result.unwrap_or_else(|| Err(io::Error::other("Python is shutting down")))
}

impl Crew for PythonCrew {
    fn size(&self) -> usize {
        call(|py| self.0.call_method0(py, "size")?.extract(py)).unwrap_or(0)
    }

    fn start(&self, piece: Vec<u8>) -> io::Result<()> {
        call(|py| self.0.call_method1(py, "start", (PyBytes::new(py, &piece),)).map(drop))
    }

    fn collect(&self, patience: Duration) -> io::Result<Vec<Vec<u8>>> {
        call(|py| self.0.call_method1(py, "collect", (patience.as_secs_f64(),))?.extract(py))
    }
}

#[pyclass(name = "Worker", module = "lexact._native", frozen)]
pub struct NativeWorker(Worker);

#[pymethods]
impl NativeWorker {
    #[new]
    fn new(py: Python<'_>, puzzle: &NativePuzzle, budget: Budget) -> PyResult<Self> {
        let limits = budget.limits(&Stop::new())?;
        py.detach(|| Worker::new(&puzzle.0, limits)).or_raise().map(Self)
    }

    fn work(&self, py: Python<'_>, piece: &[u8]) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.work(piece)).or_raise()
    }
}

#[pyfunction]
pub fn solve_with<'py>(
    py: Python<'py>,
    puzzle: &NativePuzzle,
    options: Options,
    crew: Py<PyAny>,
    progress: Option<&Bound<'py, PyAny>>,
) -> PyResult<(Option<Fields<'py>>, Option<PyErr>)> {
    let (run, crew) = (Run::new(), PythonCrew(crew));
    let solver = options.solver(&run)?.best_effort(true);
    solved(py, run.wait_for(py, progress, || solver.solve_with(&puzzle.0, &crew))?, &options)
}

/// Runs the `lexact-cluster` command, and returns its exit code. `connect` gives its crew.
#[pyfunction]
pub fn cluster_command(py: Python<'_>, arguments: Vec<OsString>, connect: Py<PyAny>) -> u8 {
    py.detach(|| {
        common::run_on_cluster(arguments, |puzzle, cluster| {
            let (scheduler, workers, threads, memory) = match cluster {
                Cluster::Running { scheduler, memory } => (Some(scheduler), 0, 0, memory),
                Cluster::Local { workers, threads, memory } => (None, workers, threads, Some(memory)),
            };
            let crew =
                call(|py| connect.call1(py, (NativePuzzle(puzzle.clone()), scheduler, workers, threads, memory)))?;
            Ok(Box::new(PythonCrew(crew)))
        })
    })
}

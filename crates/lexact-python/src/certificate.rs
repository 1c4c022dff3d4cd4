//! Certificates: making one after a search, and verifying one.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use lexact::atomic;
use lexact::guess::{Certifier, Solution};
use pyo3::prelude::*;

use crate::answers::{Fields, to_fields};
use crate::errors::OrRaise;
use crate::puzzle::NativePuzzle;
use crate::search::{Budget, Run};
use crate::strategy::NativeStrategy;

/// A search's whole answer, kept until its certificate is made.
#[pyclass(name = "Solution", module = "lexact._native", frozen)]
pub struct NativeSolution(pub Solution);

#[pyclass(name = "Certifier", module = "lexact._native", frozen)]
pub struct NativeCertifier {
    puzzle: Py<NativePuzzle>,
    path: PathBuf,
    first: Option<String>,
    budget: Budget,
}

/// The system's error does not name the file.
fn naming<'a>(verb: &'a str, path: &'a Path) -> impl Fn(io::Error) -> io::Error + 'a {
    move |error| io::Error::new(error.kind(), format!("cannot {verb} {}: {}", path.display(), error.kind()))
}

impl NativeCertifier {
    fn certifier(&self, run: &Run<(f64,)>) -> PyResult<Certifier> {
        let report = run.reporter();
        let certifier =
            Certifier::new().limits(self.budget.limits(&run.stop)?).on_progress(move |done| report((done,)));
        Ok(self.first.as_deref().into_iter().fold(certifier, Certifier::first))
    }
}

#[pymethods]
impl NativeCertifier {
    #[new]
    fn new(puzzle: Py<NativePuzzle>, path: PathBuf, first: Option<String>, budget: Budget) -> Self {
        Self { puzzle, path, first, budget }
    }

    /// Finds out, before any long search, whether a certificate can be made and written.
    fn prepare(&self) -> PyResult<()> {
        atomic::check_writable(&self.path).map_err(naming("write", &self.path))?;
        self.certifier(&Run::new())?.suits(&self.puzzle.get().0).or_raise()
    }

    /// Certifies a solution or, with none, that no strategy keeps to the cap.
    fn write(&self, py: Python<'_>, solution: Option<&NativeSolution>) -> PyResult<()> {
        let (run, puzzle) = (Run::new(), &self.puzzle.get().0);
        let certifier = self.certifier(&run)?;
        let work =
            || solution.map_or_else(|| certifier.certify_impossible(puzzle), |found| certifier.certify(&found.0));
        let made = run.wait_for(py, None, work)?.or_raise()?;
        Ok(py.detach(|| atomic::write(&self.path, made.bytes())).map_err(naming("write", &self.path))?)
    }

    fn check<'py>(
        &self,
        py: Python<'py>,
        strategy: Option<&NativeStrategy>,
        progress: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Fields<'py>> {
        let (run, puzzle) = (Run::new(), &self.puzzle.get().0);
        let (certifier, file) = (self.certifier(&run)?, File::open(&self.path).map_err(naming("read", &self.path))?);
        let work = || certifier.check(puzzle, strategy.map(|strategy| &strategy.0), file);
        to_fields(py, &run.wait_for(py, progress, work)?.or_raise()?.json(puzzle))
    }
}

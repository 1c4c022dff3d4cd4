//! LeetCode 843's cases. Python plays their games, and the library reports on them.

use lexact::guess::report::{self, Report};
use lexact::guess::{Case, Master};
use pyo3::prelude::*;

use crate::answers::{Fields, to_fields};
use crate::errors::{InputError, OrRaise};
use crate::search::{Options, Run};

#[pyclass(name = "Case", module = "lexact._native", frozen)]
pub struct NativeCase(Case);

impl NativeCase {
    /// The Master whose secret is the word at this place.
    fn master(&self, secret: usize) -> PyResult<Master<'_>> {
        self.0.masters().nth(secret).ok_or_else(|| InputError::new_err("the case has no such word"))
    }
}

#[pymethods]
impl NativeCase {
    #[staticmethod]
    fn read(py: Python<'_>, name: &str, content: &[u8]) -> PyResult<Vec<Self>> {
        Ok(py.detach(|| Case::read(name, content)).or_raise()?.into_iter().map(Self).collect())
    }

    #[staticmethod]
    fn random(py: Python<'_>, count: usize, length: usize, letters: usize, budget: u32, seed: u64) -> PyResult<Self> {
        py.detach(|| Case::random(count, length, letters, budget, seed)).or_raise().map(Self)
    }

    fn words(&self) -> Vec<&str> {
        self.0.words().collect()
    }

    fn secret(&self) -> &str {
        self.0.secret()
    }

    fn budget(&self) -> u32 {
        self.0.budget()
    }

    fn score(&self, guess: &str, secret: usize) -> PyResult<i32> {
        Ok(self.master(secret)?.guess(guess))
    }
}

/// The place of the secret, the guesses, and what the solution raised.
type Game = (usize, Vec<String>, Option<String>);

#[pyfunction]
pub fn judge<'py>(py: Python<'py>, cases: Vec<(Py<NativeCase>, Vec<Game>)>, options: Options) -> PyResult<Fields<'py>> {
    let mut replayed = Vec::new();
    for (case, games) in &cases {
        let replay = |(secret, guesses, fault): &Game| {
            let mut master = case.get().master(*secret)?;
            for guess in guesses {
                master.guess(guess);
            }
            fault.iter().for_each(|fault| master.forfeit(fault));
            Ok(master)
        };
        replayed.push((&case.get().0, games.iter().map(replay).collect::<PyResult<Vec<_>>>()?));
    }
    let run = Run::new();
    let solver = options.solver(&run)?;
    let work = || {
        let reports: Vec<_> =
            replayed.into_iter().map(|(case, games)| Report::new(case, games, None, &solver)).collect();
        Ok(report::json(&reports))
    };
    to_fields(py, &run.wait_for(py, None, work)?.or_raise()?)
}

//! Strategies: reading, writing and walking them.

use std::io;
use std::path::PathBuf;

use lexact::atomic;
use lexact::guess::{Clue, Format, Step, Strategy, json};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answers::to_fields;
use crate::errors::{InputError, OrRaise, named};
use crate::puzzle::NativePuzzle;

#[pyclass(name = "Strategy", module = "lexact._native", frozen)]
pub struct NativeStrategy(pub Strategy);

/// One guess of a strategy, for drawing it.
#[derive(IntoPyObject)]
struct Row<'a> {
    /// The index of its parent's row; `None` for the opener.
    parent: Option<usize>,
    /// The feedback that the parent got: as text and, in a game with colours, as each letter with its colour.
    feedback: String,
    tiles: Vec<(String, u8)>,
    guess: &'a str,
    hit: bool,
    found: usize,
}

impl<'a> Row<'a> {
    fn new(step: Step<'a>, reached: Option<(usize, Clue)>) -> Self {
        let (parent, clue) = reached.unzip();
        Self {
            parent,
            feedback: clue.iter().map(|clue| clue.feedback().to_string()).collect(),
            tiles: clue.iter().flat_map(Clue::tiles).map(|(letter, colour)| (letter.into(), colour as u8)).collect(),
            guess: step.guess(),
            hit: step.may_hit(),
            found: step.found(),
        }
    }
}

#[pymethods]
impl NativeStrategy {
    #[staticmethod]
    fn check(py: Python<'_>, puzzle: &NativePuzzle, content: &[u8]) -> PyResult<Self> {
        py.detach(|| Strategy::check(&puzzle.0, content)).or_raise().map(Self)
    }

    #[staticmethod]
    fn load(py: Python<'_>, puzzle: &NativePuzzle, content: &[u8]) -> PyResult<Self> {
        py.detach(|| Strategy::load(&puzzle.0, content)).or_raise().map(Self)
    }

    fn opens_with(&self, first: &str) -> PyResult<()> {
        self.0.opens_with(first).or_raise()
    }

    fn first(&self) -> &str {
        self.0.start().guess()
    }

    fn stats<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        to_fields(py, &json::strategy(&self.0))
    }

    fn given_up(&self) -> Vec<&str> {
        self.0.given_up().collect()
    }

    fn render(&self, py: Python<'_>, format: &str, depth: Option<u32>) -> PyResult<String> {
        let format = named("format", format, Format::ALL, Format::name)?;
        py.detach(|| depth.map_or_else(|| self.0.render(format), |depth| self.0.render_top(format, depth))).or_raise()
    }

    /// Writes the whole file, or leaves it as it was.
    fn save(&self, py: Python<'_>, path: PathBuf, format: &str, depth: Option<u32>) -> PyResult<()> {
        let text = self.render(py, format, depth)?;
        // The system's error does not name the file.
        let named = |kind| io::Error::new(kind, format!("cannot write {}: {kind}", path.display()));
        Ok(py.detach(|| atomic::write(&path, text.as_bytes())).map_err(|error| named(error.kind()))?)
    }

    /// The guess after these clues, if there is one.
    fn guess(&self, clues: Vec<String>) -> PyResult<Option<&str>> {
        let mut next = Some(self.0.start());
        for text in &clues {
            let clue = self.0.puzzle().clue(text).or_raise()?;
            next = match next {
                Some(step) if step.guess() == clue.guess() => step.after(clue.feedback()),
                Some(step) => {
                    let fault = format!("the clue {clue} is off this strategy, which guesses '{}'", step.guess());
                    return Err(InputError::new_err(fault + "; lexact.next advises in any position"));
                }
                None => return Err(InputError::new_err(format!("the strategy ends before the clue {clue}"))),
            };
        }
        Ok(next.map(Step::guess))
    }

    /// The guesses against this secret, each with its feedback.
    fn play(&self, secret: &str) -> PyResult<Vec<(&str, String)>> {
        let (mut next, mut clues) = (Some(self.0.start()), Vec::new());
        while let Some(step) = next {
            let clue = self.0.puzzle().score(step.guess(), secret).or_raise()?;
            clues.push((step.guess(), clue.feedback().to_string()));
            next = step.after(clue.feedback());
        }
        Ok(clues)
    }

    /// The tree in breadth-first order, cut at `most` rows and `deepest` levels. A guess has all its children or none.
    fn rows(&self, most: usize, deepest: usize) -> Vec<Row<'_>> {
        let (mut steps, mut rows) = (vec![(self.0.start(), 1)], vec![Row::new(self.0.start(), None)]);
        for parent in 0.. {
            let Some(&(step, level)) = steps.get(parent).filter(|&&(_, level)| level < deepest) else { break };
            if rows.len() + step.branches().count() <= most {
                for (clue, next) in step.branches() {
                    steps.push((next, level + 1));
                    rows.push(Row::new(next, Some((parent, clue))));
                }
            }
        }
        rows
    }
}

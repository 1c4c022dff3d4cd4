//! Word lists and puzzles.

use lexact::Setting;
use lexact::guess::{FeedbackTable, Game, Mode, Objective, Puzzle, PuzzleBuilder};
use lexact::words::{Letters, ListReader, Tiles, WordList};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use serde_json::json;

use crate::errors::{InputError, OrRaise, exception, keyword, named};

/// How a list is to be read.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Reading {
    length: Option<usize>,
    fold_accents: bool,
    weighted: bool,
    key: Option<String>,
    encoding: Option<String>,
    language: Option<String>,
    letters: Option<String>,
    tiles: Option<String>,
}

impl Reading {
    fn reader(&self) -> PyResult<ListReader> {
        let mut letters = self.language.as_deref().map_or(Ok(Letters::new()), Letters::language).or_raise()?;
        if let Some(name) = &self.tiles {
            letters = letters.tiles(named("tiles", name, Tiles::ALL, Tiles::name)?);
        }
        let reader = ListReader::new()
            .letters(letters.rules(self.letters.as_deref().unwrap_or_default()).or_raise()?)
            .encoding(self.encoding.as_deref().map(str::parse).transpose().or_raise()?.unwrap_or_default())
            .fold_accents(self.fold_accents)
            .weighted(self.weighted);
        let reader = self.key.iter().fold(reader, |reader, key| reader.key(key));
        Ok(self.length.into_iter().fold(reader, ListReader::length))
    }
}

#[pyclass(name = "WordList", module = "lexact._native", frozen)]
pub struct NativeList(WordList);

#[pymethods]
impl NativeList {
    /// `role` is the keyword that the list was given by.
    #[new]
    fn new(py: Python<'_>, role: &str, name: &str, content: &[u8], reading: Reading) -> PyResult<Self> {
        let reader = reading.reader()?;
        // Each list has a key of its own.
        let spell = |setting, value: Option<&str>| match setting {
            Setting::Key | Setting::Column if role != "words" => format!("{role}_{}", keyword(Setting::Key, value)),
            _ => keyword(setting, value),
        };
        py.detach(|| reader.read(name, content)).map(Self).map_err(|error| exception(&error, spell))
    }

    fn words(&self) -> Vec<&str> {
        self.0.words().collect()
    }

    fn notices(&self) -> Vec<String> {
        self.0.notices().to_vec()
    }
}

/// The options that every game has.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Rules {
    hard: bool,
    consistent: bool,
    max_guesses: Option<u32>,
    minimize: Option<String>,
}

impl Rules {
    fn build(&self, py: Python<'_>, builder: PuzzleBuilder) -> PyResult<NativePuzzle> {
        let mut builder = builder.mode(match (self.hard, self.consistent) {
            (true, true) => return Err(InputError::new_err("hard=True does not go with consistent=True")),
            (true, _) => Mode::Hard,
            (_, true) => Mode::Consistent,
            _ => Mode::Free,
        });
        if let Some(name) = &self.minimize {
            builder = builder.objective(named("minimize", name, Objective::ALL, Objective::name)?);
        }
        let builder = self.max_guesses.into_iter().fold(builder, PuzzleBuilder::max_guesses);
        py.detach(|| builder.build()).or_raise().map(NativePuzzle)
    }
}

/// The words of one of our games, and the options that a custom game lacks.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Words {
    words: Option<Py<NativeList>>,
    guesses: Option<Py<NativeList>>,
    exclude: Option<Py<NativeList>>,
    past: Option<Py<NativeList>>,
    length: Option<u32>,
    pegs: Option<u32>,
    colors: Option<u32>,
    color_names: Option<String>,
    commutative: bool,
}

/// A game of the user's own.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Table {
    guesses: Vec<String>,
    secrets: Vec<String>,
    feedback: Vec<String>,
    /// Row after row, two bytes a cell in this machine's order.
    cells: PyBackedBytes,
    weights: Option<Vec<(String, f64)>>,
}

impl Table {
    fn read(self) -> Result<FeedbackTable, lexact::Error> {
        let cells: Vec<_> = self.cells.as_chunks().0.iter().copied().map(u16::from_ne_bytes).collect();
        let table = FeedbackTable::new("the table", &self.guesses, &self.secrets, &self.feedback, &cells)?;
        self.weights.into_iter().try_fold(table, FeedbackTable::weights)
    }
}

#[pyclass(name = "Puzzle", module = "lexact._native", frozen)]
pub struct NativePuzzle(pub Puzzle);

#[pymethods]
impl NativePuzzle {
    #[new]
    fn new(py: Python<'_>, game: &str, words: Words, rules: Rules) -> PyResult<Self> {
        let list = |list: Option<Py<NativeList>>| list.into_iter().map(|list| list.get().0.clone());
        let builder = Puzzle::builder(named("game", game, Game::ALL, Game::name)?).commutative(words.commutative);
        let builder = list(words.words).fold(builder, PuzzleBuilder::secrets);
        let builder = list(words.guesses).fold(builder, PuzzleBuilder::guesses);
        let builder = list(words.exclude).fold(builder, PuzzleBuilder::exclude);
        let builder = list(words.past).fold(builder, PuzzleBuilder::past);
        let builder = words.length.into_iter().fold(builder, PuzzleBuilder::length);
        let builder = words.pegs.into_iter().fold(builder, PuzzleBuilder::pegs);
        let builder = words.color_names.iter().fold(builder, |builder, names| builder.color_names(names));
        rules.build(py, words.colors.into_iter().fold(builder, PuzzleBuilder::colors))
    }

    #[staticmethod]
    fn custom(py: Python<'_>, table: Table, rules: Rules) -> PyResult<Self> {
        rules.build(py, Puzzle::custom(py.detach(|| table.read()).or_raise()?))
    }

    #[staticmethod]
    fn from_snapshot(py: Python<'_>, snapshot: &[u8]) -> PyResult<Self> {
        py.detach(|| Puzzle::from_snapshot(snapshot)).or_raise().map(Self)
    }

    fn snapshot(&self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| self.0.snapshot())
    }

    /// The JSON that says which puzzle this is.
    fn identity(&self, py: Python<'_>) -> String {
        py.detach(|| json!(self.0).to_string())
    }

    /// The JSON that says what became of the entries of each list.
    fn tallies(&self) -> String {
        lexact::guess::json::tallies(&self.0).to_string()
    }

    fn name(&self) -> &str {
        self.0.list_name()
    }

    fn secrets(&self) -> Vec<&str> {
        self.0.secrets().collect()
    }

    fn guesses(&self) -> Vec<&str> {
        self.0.guesses().collect()
    }

    /// The guess in the puzzle's spelling, and its feedback.
    fn score(&self, guess: &str, secret: &str) -> PyResult<(String, String)> {
        let clue = self.0.score(guess, secret).or_raise()?;
        Ok((clue.guess().into(), clue.feedback().to_string()))
    }
}

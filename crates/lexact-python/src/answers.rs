//! The searches of the guessing games. Each answers with the fields of a class in `_model/results.py`.

use lexact::guess::{Boards, Case, Game, Position, Puzzle, Solution, Strategy, board_share_text, json, share_text};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::{Value, json};

use crate::certificate::NativeSolution;
use crate::errors::OrRaise;
use crate::puzzle::NativePuzzle;
use crate::search::{Ended, Options, Run};
use crate::strategy::NativeStrategy;

pub type Fields<'py> = Bound<'py, PyDict>;
type Callback<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// A JSON object as a dictionary.
pub fn to_fields<'py>(py: Python<'py>, object: &Value) -> PyResult<Fields<'py>> {
    Ok(py.import("json")?.call_method1("loads", (object.to_string(),))?.cast_into()?)
}

/// The dictionary from which `solution` in `_model/results.py` builds a `Solution`.
fn solution_fields<'py>(py: Python<'py>, solution: &Solution, options: &Options) -> PyResult<Fields<'py>> {
    let fields = to_fields(py, &json::joined([json::solution(solution, options.method()?), json::ranking(solution)]))?;
    fields.set_item("strategy", NativeStrategy(solution.strategy().clone()))?;
    fields.set_item("native", NativeSolution(solution.clone()))?;
    fields.set_item("first_fixed", options.first.is_some())?;
    Ok(fields)
}

/// Returns the solution's fields, if any, together with the exception that ended the search, if any. Returning both
/// lets the package attach the best strategy so far to a `KeyboardInterrupt`, or the best attempt to a `LimitError`.
pub fn solved<'py>(
    py: Python<'py>,
    ended: Ended<Solution>,
    options: &Options,
) -> PyResult<(Option<Fields<'py>>, Option<PyErr>)> {
    let solution = if ended.raised.is_some() { ended.result.ok() } else { Some(ended.result.or_raise()?) };
    let raised = ended.raised.or_else(|| solution.as_ref()?.ensure_meets_cap().or_raise().err());
    Ok((solution.map(|solution| solution_fields(py, &solution, options)).transpose()?, raised))
}

#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    puzzle: &NativePuzzle,
    openers: Option<Vec<String>>,
    options: Options,
    progress: Callback<'_, 'py>,
) -> PyResult<(Option<Fields<'py>>, Option<PyErr>)> {
    let run = Run::new();
    let solver = options.solver(&run)?.best_effort(true);
    let work = || openers.map_or_else(|| solver.solve(&puzzle.0), |openers| solver.rank_openers(&puzzle.0, &openers));
    solved(py, run.wait_for(py, progress, work)?, &options)
}

fn position(puzzle: &Puzzle, clues: &[String], strike: &[String]) -> Result<Position, lexact::Error> {
    let start = strike.iter().try_fold(Position::resume(puzzle)?, |position, word| position.without(word))?;
    start.after(puzzle.clues(clues)?)
}

fn boards(puzzle: &Puzzle, count: usize, clues: &[String], strike: &[String]) -> Result<Boards, lexact::Error> {
    let start = strike.iter().try_fold(Boards::new(puzzle, count)?, |boards, word| boards.without(word))?;
    start.after_all(clues)
}

/// Reports guesses and candidates that are outside the word lists, so that the package can warn about them.
fn outside_lists(boards: &[Position]) -> Value {
    let longest = boards.iter().max_by_key(|board| board.clues().len());
    let unlisted = |board: &Position| -> Value {
        board.clues().iter().map(|clue| clue.guess()).filter(|guess| !board.puzzle().contains(guess)).collect()
    };
    json!({
        "unlisted_guesses": longest.map(unlisted),
        "wider_game": longest.and_then(|board| board.puzzle().wider_game()).map(Game::name),
        "no_secret_fits": boards.iter().any(|board| board.is_outside_secrets() && board.solution().is_none()),
    })
}

#[pyfunction]
pub fn advise<'py>(
    py: Python<'py>,
    puzzle: &NativePuzzle,
    clues: Vec<String>,
    strike: Vec<String>,
    count: Option<usize>,
    options: Options,
    progress: Callback<'_, 'py>,
) -> PyResult<Fields<'py>> {
    let run = Run::new();
    let solver = options.solver(&run)?;
    let work = || {
        let Some(count) = count else {
            let position = position(&puzzle.0, &clues, &strike)?;
            let boards = std::slice::from_ref(&position);
            let is_open = position.solution().is_none();
            let advice = if is_open { json::advice(&solver.advise(&position)?) } else { json::solved(boards) };
            return Ok(json::joined([advice, json::position(&position), outside_lists(boards)]));
        };
        let game = boards(&puzzle.0, count, &clues, &strike)?;
        let is_open = game.boards().iter().any(|board| board.solution().is_none());
        let advice =
            if is_open { json::board_advice(&solver.advise_boards(&game)?) } else { json::solved(game.boards()) };
        Ok(json::joined([advice, json::boards(&game), outside_lists(game.boards())]))
    };
    to_fields(py, &run.wait_for(py, progress, work)?.or_raise()?)
}

#[pyfunction]
pub fn review<'py>(
    py: Python<'py>,
    puzzle: &NativePuzzle,
    secrets: Vec<String>,
    played: Vec<String>,
    count: Option<usize>,
    options: Options,
    progress: Callback<'_, 'py>,
) -> PyResult<Fields<'py>> {
    let (run, puzzle) = (Run::new(), &puzzle.0);
    let solver = options.solver(&run)?;
    let work = || {
        let Some(count) = count else {
            let turns = solver.review_played(puzzle, secrets.first().map(String::as_str), &played)?;
            return Ok(json::joined([json::review(&turns), json!({ "share_text": share_text(puzzle, &turns) })]));
        };
        let turns = solver.review_played_boards(puzzle, count, &secrets, &played)?;
        let shared = board_share_text(Boards::new(puzzle, count)?.boards()[0].puzzle(), &turns);
        Ok(json::joined([json::board_review(&turns), json!({ "share_text": shared })]))
    };
    to_fields(py, &run.wait_for(py, progress, work)?.or_raise()?)
}

#[pyfunction]
pub fn beat_adversary<'py>(py: Python<'py>, puzzle: &NativePuzzle, options: Options) -> PyResult<Fields<'py>> {
    let run = Run::new();
    let solver = options.solver(&run)?;
    to_fields(py, &json::sure_win(&run.wait_for(py, None, || solver.beat_adversary(&puzzle.0))?.or_raise()?))
}

#[pyfunction]
pub fn compare<'py>(
    py: Python<'py>,
    strategy: &NativeStrategy,
    options: Options,
    progress: Callback<'_, 'py>,
) -> PyResult<Fields<'py>> {
    let run = Run::new();
    let solver = options.solver(&run)?;
    let comparison = run.wait_for(py, progress, || solver.compare(&strategy.0))?.or_raise()?;
    let fields = to_fields(py, &json::comparison(&comparison, usize::MAX))?;
    fields.set_item("best", solution_fields(py, comparison.best(), &options)?)?;
    Ok(fields)
}

/// A strategy for LeetCode 843 that finds as many of the words within the budget as any can.
#[pyfunction]
pub fn survive(py: Python<'_>, words: Vec<String>, budget: u32, options: Options) -> PyResult<NativeStrategy> {
    let run = Run::new();
    let solver = options.solver(&run)?;
    let work = || -> Result<Strategy, lexact::Error> {
        // A case must name a secret, though its solver never looks at it.
        let case = Case::new("words", &words, words.first().map_or("", String::as_str), budget)?;
        Ok(case.solve(&solver)?.strategy().clone())
    };
    run.wait_for(py, None, work)?.or_raise().map(NativeStrategy)
}

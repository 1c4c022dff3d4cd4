//! The searches of the guessing games. Each answers with the fields of a class in `_model/results.py`.

use lexact::guess::{Advice, BoardAdvice, Boards, Case, Choice, Position, Puzzle, Solution, Stats, Strategy, Turn};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::OrRaise;
use crate::puzzle::NativePuzzle;
use crate::search::{Ended, Options, Run};
use crate::strategy::NativeStrategy;

pub type Fields<'py> = Bound<'py, PyDict>;
type Callback<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// Adds `name: value` pairs to a dictionary, and gives it back.
macro_rules! with {
    ($fields:expr, { $($name:ident: $value:expr),* $(,)? }) => {{
        let fields = $fields;
        $(fields.set_item(stringify!($name), $value)?;)*
        Ok(fields)
    }};
}

pub fn stats_fields<'py>(py: Python<'py>, stats: &Stats) -> PyResult<Fields<'py>> {
    with!(PyDict::new(py), {
        total: stats.total(),
        average: stats.average(),
        weighted_average: stats.weighted_average(),
        worst: stats.worst(),
        found: stats.found(),
        chance: stats.chance(),
        histogram: stats.histogram(),
    })
}

fn ranking<'py>(py: Python<'py>, choices: &[Choice]) -> PyResult<Vec<Fields<'py>>> {
    let fields = |choice: &Choice| {
        with!(stats_fields(py, choice.stats())?, {
            guess: choice.guess(),
            proven: choice.is_proven(),
        })
    };
    choices.iter().map(fields).collect()
}

/// What `solution` in `_model/results.py` takes.
pub fn solution_fields<'py>(py: Python<'py>, solution: &Solution, options: &Options) -> PyResult<Fields<'py>> {
    with!(PyDict::new(py), {
        strategy: NativeStrategy(solution.strategy().clone()),
        first_fixed: options.first.is_some(),
        proven: solution.is_proven(),
        lower_bound: solution.lower_bound(),
        ranking: ranking(py, solution.ranking())?,
        ranking_proven: solution.is_ranking_proven(),
        seconds: solution.elapsed().as_secs_f64(),
        nodes: solution.nodes(),
        method: options.method()?.name(),
        book: solution.is_from_book(),
    })
}

/// The solution's fields if there is one, and the exception that ended the search if one did. So Ctrl-C
/// loses no strategy.
pub fn solved<'py>(
    py: Python<'py>,
    ended: Ended<Solution>,
    options: &Options,
) -> PyResult<(Option<Fields<'py>>, Option<PyErr>)> {
    let solution = if ended.raised.is_some() { ended.result.ok() } else { Some(ended.result.or_raise()?) };
    Ok((solution.map(|solution| solution_fields(py, &solution, options)).transpose()?, ended.raised))
}

#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    puzzle: &NativePuzzle,
    options: Options,
    progress: Callback<'_, 'py>,
) -> PyResult<(Option<Fields<'py>>, Option<PyErr>)> {
    let run = Run::new();
    let solver = options.solver(&run)?;
    solved(py, run.wait_for(py, progress, || solver.solve(&puzzle.0))?, &options)
}

/// The boards of a game under way, and the advice on them unless all are solved.
enum Hint {
    One(Position, Option<Advice>),
    Many(Boards, Option<BoardAdvice>),
}

fn position(puzzle: &Puzzle, clues: &[String], strike: &[String]) -> Result<Position, lexact::Error> {
    let start = strike.iter().try_fold(Position::resume(puzzle)?, |position, word| position.without(word))?;
    start.after(clues.iter().map(|clue| puzzle.clue(clue)).collect::<Result<Vec<_>, _>>()?)
}

fn boards(puzzle: &Puzzle, count: usize, clues: &[String], strike: &[String]) -> Result<Boards, lexact::Error> {
    let start = strike.iter().try_fold(Boards::new(puzzle, count)?, |boards, word| boards.without(word))?;
    clues.iter().try_fold(start, |boards, clue| boards.after(clue))
}

fn board_fields<'py>(py: Python<'py>, board: &Position) -> PyResult<Fields<'py>> {
    let unlisted = board.clues().iter().map(|clue| clue.guess()).filter(|guess| !board.puzzle().contains(guess));
    with!(PyDict::new(py), {
        candidates: board.candidates().collect::<Vec<_>>(),
        outside_secrets: board.is_outside_secrets(),
        guesses_left: board.guesses_left(),
        solution: board.solution(),
        clues: board.clues().len(),
        unlisted: unlisted.collect::<Vec<_>>(),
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
            let advice = position.solution().is_none().then(|| solver.advise(&position)).transpose()?;
            return Ok(Hint::One(position, advice));
        };
        let game = boards(&puzzle.0, count, &clues, &strike)?;
        let is_open = game.boards().iter().any(|board| board.solution().is_none());
        let advice = is_open.then(|| solver.advise_boards(&game)).transpose()?;
        Ok(Hint::Many(game, advice))
    };
    match run.wait_for(py, progress, work)?.or_raise()? {
        Hint::One(position, advice) => with!(PyDict::new(py), {
            boards: [board_fields(py, &position)?],
            ranking: ranking(py, advice.as_ref().map_or(&[], Advice::ranking))?,
            proven: advice.as_ref().is_none_or(Advice::is_proven),
            book: advice.as_ref().is_some_and(Advice::is_from_book),
        }),
        Hint::Many(game, advice) => {
            let choices = advice.iter().flat_map(BoardAdvice::ranking).map(|choice| {
                with!(PyDict::new(py), {
                    guess: choice.guess(),
                    average: choice.expected(),
                    chance: choice.chance(),
                    proven: choice.is_proven(),
                })
            });
            with!(PyDict::new(py), {
                boards: game.boards().iter().map(|board| board_fields(py, board)).collect::<PyResult<Vec<_>>>()?,
                ranking: choices.collect::<PyResult<Vec<_>>>()?,
                proven: advice.as_ref().is_none_or(BoardAdvice::is_proven),
            })
        }
    }
}

/// The turns, and whether the game was won.
#[pyfunction]
pub fn review<'py>(
    py: Python<'py>,
    puzzle: &NativePuzzle,
    secret: &str,
    guesses: Vec<String>,
    options: Options,
    progress: Callback<'_, 'py>,
) -> PyResult<(Vec<Fields<'py>>, bool)> {
    let run = Run::new();
    let solver = options.solver(&run)?;
    let turns = run.wait_for(py, progress, || solver.review(&puzzle.0, secret, &guesses))?.or_raise()?;
    let fields = |turn: &Turn| {
        with!(PyDict::new(py), {
            guess: turn.clue().guess(),
            feedback: turn.clue().feedback().to_string(),
            before: turn.before(),
            after: turn.after(),
            best: turn.best().guess(),
            par: turn.par(),
            lost: turn.lost(),
            luck: turn.luck(),
            chance: turn.played().stats().chance(),
            best_chance: turn.best().stats().chance(),
            proven: turn.is_proven(),
        })
    };
    let won = turns.iter().any(|turn| turn.clue().feedback().is_hit());
    Ok((turns.iter().map(fields).collect::<PyResult<_>>()?, won))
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

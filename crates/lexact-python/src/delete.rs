//! The deletion game.

use lexact::delete::{Game, Method, Solver, Word};
use pyo3::prelude::*;

use crate::errors::{OrRaise, named};
use crate::search::{Budget, Run};

/// Up to this length a word is answered in less time than it takes to start a thread.
const SHORT: usize = 20;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Question {
    text: String,
    numbers: bool,
    moves: bool,
    explain: bool,
    method: String,
}

#[derive(IntoPyObject)]
pub struct Answer {
    first_player_wins: bool,
    winning_moves: Option<Vec<usize>>,
    best_line: Option<Vec<usize>>,
}

fn answer(question: &Question, word: Word, mut solver: Solver) -> Result<Answer, lexact::Error> {
    let (moves, best_line) = if question.explain {
        let mut game = Game::new(word, solver)?;
        (game.winning_moves()?, Some(game.best_line()?))
    } else if question.moves {
        (solver.winning_moves(&word)?, None)
    } else {
        return Ok(Answer {
            first_player_wins: solver.first_player_wins(&word)?,
            winning_moves: None,
            best_line: None,
        });
    };
    Ok(Answer { first_player_wins: !moves.is_empty(), winning_moves: Some(moves), best_line })
}

#[pyfunction]
pub fn delete(
    py: Python<'_>,
    question: Question,
    budget: Budget,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<Answer> {
    let name = |method| if method == Method::Sweep { "sweep" } else { "auto" };
    let method = named("method", &question.method, &[Method::Auto, Method::Sweep], name)?;
    let read = if question.numbers { Word::from_numbers } else { Word::from_letters };
    let (word, run) = (read(&question.text).or_raise()?, Run::new());
    let report = run.reporter();
    let solver = Solver::new(&budget.limits(&run.stop)?)
        .method(method)
        .on_progress(move |progress| report((progress.positions(), progress.total())));
    if word.len() <= SHORT {
        return py.detach(|| answer(&question, word, solver)).or_raise();
    }
    run.wait_for(py, progress, || answer(&question, word, solver))?.or_raise()
}

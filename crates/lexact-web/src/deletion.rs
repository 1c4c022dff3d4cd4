//! The deletion game.

use lexact::Limits;
use lexact::delete::{Game, Solver, Word};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::host::Means;

/// The page draws a button for each letter of each move, so the length is limited.
const MOST_LETTERS: usize = 200;

/// A word, and the places that were deleted from it in turn.
#[derive(Deserialize)]
pub struct Play {
    word: String,
    moves: Vec<String>,
}

impl Play {
    /// The game after the moves, and each move with the letters that it was made on.
    fn game(&self, solver: Solver) -> Result<(Game, Vec<Value>), Fault> {
        let text = self.word.trim();
        let is_numbers = text.contains([',', ' ']) && text.contains(|sign: char| sign.is_ascii_digit());
        let word = if is_numbers { Word::from_numbers(text) } else { Word::from_letters(text) }?;
        if word.len() > MOST_LETTERS {
            return Err(Fault::new(format!("the page takes {MOST_LETTERS} letters at most, not {}", word.len())));
        }
        let (mut game, mut history) = (Game::new(word, solver)?, Vec::new());
        for place in &self.moves {
            let place = place.parse().map_err(|_| Fault::new(format!("the move “{place}” is not a place")))?;
            history.push(json!({ "letters": game.word().letters().collect::<Vec<_>>(), "place": place }));
            game.delete(place)?;
        }
        Ok((game, history))
    }

    /// What the board shows. Nothing is solved for it.
    pub fn letters(&self) -> Result<Value, Fault> {
        let (game, history) = self.game(Solver::new(&Limits::new()))?;
        let letters: Vec<_> = game.word().letters().collect();
        Ok(json!({ "letters": letters, "over": game.word().rises(), "history": history }))
    }

    /// The winning moves, and the one that the engine would make.
    pub fn judge(&self, means: &Means) -> Result<Value, Fault> {
        let (limits, report) = means.limits();
        let solver = Solver::new(&limits).on_progress(move |progress| {
            report(json!({ "nodes": progress.positions(), "of": progress.total() }));
        });
        let (mut game, _) = self.game(solver)?;
        Ok(json!({ "winning": game.winning_moves()?, "best": game.best_move()? }))
    }
}

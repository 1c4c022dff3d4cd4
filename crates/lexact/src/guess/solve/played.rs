//! Reviews of a game in whichever form its player has it: guesses and the secret, clues, or a share text.

use super::solver::Solver;
use super::{BoardTurn, Turn};
use crate::Error;
use crate::base::{Setting, message};
use crate::guess::puzzle::{Boards, Clue, Position, Puzzle};
use crate::words::spelling::shown;

/// Whether the texts give feedback, and are not just guesses.
fn has_feedback<S: AsRef<str>>(puzzle: &Puzzle, played: &[S]) -> bool {
    let is_clue = |text: &str| puzzle.read_guess(text).is_err() && puzzle.split_clue(text).is_ok();
    played.iter().map(S::as_ref).any(|text| is_clue(text) || puzzle.is_share_text(text))
}

fn no_secret() -> Error {
    Error::input(message!("a review needs ", Setting::Secret, ", or the feedback to each guess"))
}

/// Fails if the secret would have given other feedback.
fn ensure_fit(puzzle: &Puzzle, clues: &[Clue], secret: &str) -> Result<(), Error> {
    let puzzle = puzzle.with_secrets([secret])?;
    for clue in clues {
        let real = puzzle.score(clue.guess(), secret)?;
        if real != *clue {
            return Err(Error::input(format!("the secret {} gives {real}, and not {clue}", shown(secret))));
        }
    }
    Ok(())
}

impl Solver {
    /// As [`review`](Self::review), where `played` is the guesses, or else [clues or a share text](Puzzle::clues).
    /// With those, the secret may be left out.
    pub fn review_played<S: AsRef<str>>(
        &self,
        puzzle: &Puzzle,
        secret: Option<&str>,
        played: &[S],
    ) -> Result<Vec<Turn>, Error> {
        if !has_feedback(puzzle, played) {
            return self.review(puzzle, secret.ok_or_else(no_secret)?, played);
        }
        let clues = puzzle.clues(played)?;
        let Some(secret) = secret else { return self.review_position(&Position::new(puzzle).after(clues)?) };
        ensure_fit(puzzle, &clues, secret)?;
        self.review(puzzle, secret, &clues.iter().map(Clue::guess).collect::<Vec<_>>())
    }

    /// As [`review_played`](Self::review_played), on `count` boards. There is a secret for each board, or none at all.
    pub fn review_played_boards<S: AsRef<str>>(
        &self,
        puzzle: &Puzzle,
        count: usize,
        secrets: &[S],
        played: &[S],
    ) -> Result<Vec<BoardTurn>, Error> {
        if !secrets.is_empty() && secrets.len() != count {
            let fault = format!(" needs a word for each of the {count} boards, but has {}", secrets.len());
            return Err(Error::input(message!(Setting::Secret, fault)));
        }
        if !has_feedback(puzzle, played) {
            return if secrets.is_empty() { Err(no_secret()) } else { self.review_boards(puzzle, secrets, played) };
        }
        let end = Boards::new(&puzzle.with_secrets(secrets)?, count)?.after_all(played)?;
        if secrets.is_empty() {
            return self.review_board_position(&end);
        }
        let mut guesses = Vec::new();
        for ((board, secret), number) in end.boards().iter().zip(secrets).zip(1..) {
            ensure_fit(puzzle, board.clues(), secret.as_ref())
                .map_err(|error| error.about(format_args!("board {number}")))?;
            guesses.extend(board.clues().iter().skip(guesses.len()).map(Clue::guess));
        }
        self.review_boards(puzzle, &secrets.iter().map(S::as_ref).collect::<Vec<_>>(), &guesses)
    }
}

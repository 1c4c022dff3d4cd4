//! A finished game on several boards against the solver's own play.

use super::boards::BoardChoice;
use super::solver::Solver;
use crate::Error;
use crate::guess::puzzle::{Boards, Clue, Position, Puzzle};
use crate::words::spelling::shown;

/// One guess of a game on several boards. The figures are those of a [`Turn`](super::Turn), for the guesses until
/// every board is solved. Before the endgame they are estimates.
#[derive(Clone, Debug)]
pub struct BoardTurn {
    clues: Vec<Option<Clue>>,
    before: Vec<usize>,
    after: Vec<usize>,
    best: BoardChoice,
    played: BoardChoice,
    /// The guesses expected with the best guess, with the one played, and once its feedback was known.
    par: f64,
    expected: f64,
    then: f64,
    proven: bool,
}

impl BoardTurn {
    /// The clue that each board gave. One that was already solved gave none.
    pub fn clues(&self) -> &[Option<Clue>] {
        &self.clues
    }

    /// The number of candidates on each board before the guess; none on a solved one.
    pub fn before(&self) -> &[usize] {
        &self.before
    }

    /// The same after the guess.
    pub fn after(&self) -> &[usize] {
        &self.after
    }

    /// The best guess. It is the one played, unless another is better.
    pub fn best(&self) -> &BoardChoice {
        &self.best
    }

    /// The guess played, with the best play after it.
    pub fn played(&self) -> &BoardChoice {
        &self.played
    }

    /// The guesses that the best play expects from here, this one included.
    pub fn par(&self) -> f64 {
        self.par
    }

    /// Skill: the guesses that this one costs beyond the best.
    pub fn lost(&self) -> f64 {
        self.expected - self.par
    }

    /// Luck: the guesses that the feedback saved, against what was to be expected of this guess.
    pub fn luck(&self) -> f64 {
        self.expected - 1.0 - self.then
    }

    /// Whether all of these figures are proven.
    pub fn is_proven(&self) -> bool {
        self.proven
    }
}

/// A lost game counts as one guess beyond the cap.
fn expected(choice: &BoardChoice, guesses_left: Option<u32>) -> f64 {
    let chance = choice.chance().unwrap_or(1.0);
    chance * choice.expected() + (1.0 - chance) * (f64::from(guesses_left.unwrap_or(0)) + 1.0)
}

impl Solver {
    /// As [`review`](Self::review), for a game with a board for each secret.
    pub fn review_boards<S: AsRef<str>>(
        &self,
        puzzle: &Puzzle,
        secrets: &[S],
        guesses: &[S],
    ) -> Result<Vec<BoardTurn>, Error> {
        let puzzle = puzzle.with_secrets(secrets)?;
        let mut game = Boards::new(&puzzle, secrets.len())?;
        let words = secrets.iter().map(|word| puzzle.listed(word.as_ref()).map_err(Error::input));
        let ids = words.collect::<Result<Vec<_>, _>>()?;
        if let Some(at) = (0..ids.len()).find(|&at| ids[..at].contains(&ids[at])) {
            return Err(Error::input(format!("{} is the secret of two boards", shown(secrets[at].as_ref()))));
        }
        game.boards()[0].puzzle.ensure_within_cap(guesses.len())?;
        for guess in guesses {
            game = game.after_guess(guess.as_ref(), secrets)?;
        }
        self.review_board_position(&game)
    }

    /// As [`review_position`](Self::review_position), for the game that led to these boards.
    pub fn review_board_position(&self, end: &Boards) -> Result<Vec<BoardTurn>, Error> {
        let history = end.fair_history()?;
        end.boards()[0].puzzle.ensure_within_cap(history.len() - 1)?;
        let solver = self.clone().rank(0);
        let left = |game: &Boards| game.open().next().and_then(Position::guesses_left);
        let sizes = |game: &Boards| {
            let size = |board: &Position| if board.solution().is_some() { 0 } else { board.candidates.len() };
            game.boards().iter().map(size).collect()
        };

        // Backwards, since a guess's luck depends on the position that it led to.
        let end = &history[history.len() - 1];
        let (mut then, mut then_proven) = match (end.open().next(), left(end)) {
            (None, _) => (0.0, true),
            (_, Some(0)) => (1.0, true),
            (_, left) => {
                solver.judge_boards(end, None).map(|advice| (expected(advice.best(), left), advice.is_proven()))?
            }
        };
        let mut turns = Vec::new();
        for (turn, pair) in history.windows(2).enumerate().rev() {
            let (before, after) = (&pair[0], &pair[1]);
            let clues: Vec<_> = after.boards().iter().map(|board| board.clues.get(turn).cloned()).collect();
            let guess = clues.iter().flatten().next().map_or("", Clue::guess);
            let advice = solver.judge_boards(before, None)?;
            let played = match advice.best() {
                best if best.guess() == guess => best.clone(),
                _ => solver.judge_boards(before, Some(guess))?.best().clone(),
            };
            let cost = |choice: &BoardChoice| (-choice.chance().unwrap_or(1.0), choice.expected());
            // A word outside the lists may beat all that are in them, and then nothing is proven of it.
            let par_proven = advice.is_proven() && cost(advice.best()) <= cost(&played);
            let best = if cost(&played) <= cost(advice.best()) { played.clone() } else { advice.best().clone() };
            let par = expected(&best, left(before));
            turns.push(BoardTurn {
                clues,
                before: sizes(before),
                after: sizes(after),
                par,
                expected: expected(&played, left(before)),
                then,
                proven: par_proven && played.is_proven() && then_proven,
                best,
                played,
            });
            (then, then_proven) = (par, par_proven);
        }
        turns.reverse();
        Ok(turns)
    }
}

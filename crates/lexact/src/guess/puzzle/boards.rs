//! Several secrets at once, as in Dordle, Quordle and Octordle: each guess is scored on every board.

use super::Puzzle;
use super::feedback::Clue;
use super::position::Position;
use crate::Error;
use crate::base::{Setting, message};
use crate::guess::games::{Mode, Objective};
use crate::words::spelling::shown;

const MAX_BOARDS: usize = 32;

/// A game on several boards, each with a secret of its own. Like a [`Position`], it never changes.
#[derive(Clone, Debug)]
pub struct Boards {
    boards: Vec<Position>,
}

impl Boards {
    /// The start of a game. Unless the puzzle was given a cap, each board after the first adds a guess
    /// to it: 7 for Dordle, 9 for Quordle and 13 for Octordle.
    pub fn new(puzzle: &Puzzle, count: usize) -> Result<Self, Error> {
        let most = MAX_BOARDS.min(puzzle.secret_ids().len());
        if !(1..=most).contains(&count) {
            return Err(Error::input(format!("there may be 1 to {most} boards")));
        }
        if puzzle.mode != Mode::Free || puzzle.objective == Objective::Worst {
            let modes = message!(Setting::Hard, ", ", Setting::Consistent);
            let aim = Setting::Minimize.with("worst");
            return Err(Error::input(message!(Setting::Boards, " does not go with ", modes, " or ", aim)));
        }
        puzzle.refuse_commutative(message!(Setting::Boards))?;
        let extra = if puzzle.cap_is_default { count as u32 - 1 } else { 0 };
        let puzzle = Puzzle { cap: puzzle.cap.map(|cap| cap + extra), ..puzzle.clone() };
        Ok(Self { boards: vec![Position::new(&puzzle); count] })
    }

    /// Each board by itself. A solved one takes no more clues.
    pub fn boards(&self) -> &[Position] {
        &self.boards
    }

    /// The game after a clue such as `crane=..y.g/g..../...../.y...`. For a solved board, write
    /// nothing between its slashes, or leave all solved boards out. Spaces may stand for the slashes between colours.
    pub fn after(&self, clue: &str) -> Result<Self, Error> {
        let clues = self.read(clue).map_err(|fault| Error::input(format!("clue {}: {fault}", shown(clue))))?;
        let mut next = self.clone();
        let open = next.boards.iter_mut().zip(1..).filter(|(board, _)| board.solution().is_none());
        for ((board, number), clue) in open.zip(clues) {
            *board = board.after([clue]).map_err(|error| error.about(format_args!("board {number}")))?;
        }
        Ok(next)
    }

    /// The game after a [clue](Self::after) in each text, or after a [share text and its words](Self::after_share_text).
    pub fn after_all<S: AsRef<str>>(&self, texts: &[S]) -> Result<Self, Error> {
        match self.boards[0].puzzle.as_share_text(texts)? {
            Some(text) => self.after_share_text(&text),
            None => texts.iter().try_fold(self.clone(), |game, clue| game.after(clue.as_ref())),
        }
    }

    /// The game after the clues of a share text, as [`Puzzle::shared_clues`] reads it. The text may have its boards
    /// in blocks, a few side by side, as Quordle's has.
    pub fn after_share_text(&self, text: &str) -> Result<Self, Error> {
        self.after_clues(self.boards[0].puzzle.shared_boards(text, self.boards.len())?)
    }

    /// The game after further clues for each board, taken all at once, so that a secret may be a word that no list has.
    /// This is for the page, and is not a public interface.
    #[doc(hidden)]
    pub fn after_clues(&self, clues: Vec<Vec<Clue>>) -> Result<Self, Error> {
        let after = |((board, clues), number): ((&Position, Vec<Clue>), usize)| {
            board.after(clues).map_err(|error| error.about(format_args!("board {number}")))
        };
        Ok(Self { boards: self.boards.iter().zip(clues).zip(1..).map(after).collect::<Result<_, _>>()? })
    }

    /// A clue for each open board.
    fn read(&self, clue: &str) -> Result<Vec<Clue>, String> {
        let puzzle = &self.boards[0].puzzle;
        let (guess, feedback) = puzzle.split_clue(clue)?;
        let guess = puzzle.read_guess(guess)?;
        let mut parts: Vec<_> = feedback.split('/').collect();
        let is_colours = |part: &str| puzzle.read_feedback(part).is_ok_and(|feedback| feedback.colours().count() > 0);
        if parts.len() == 1 && feedback.split_whitespace().all(is_colours) {
            parts = feedback.split_whitespace().collect();
        }
        let open = self.open().count();
        if parts.len() == self.boards.len() {
            parts = parts
                .into_iter()
                .zip(&self.boards)
                .filter(|(_, board)| board.solution().is_none())
                .map(|(part, _)| part)
                .collect();
        }
        if open == 0 {
            return Err("every board is already solved".into());
        }
        if parts.len() != open {
            return Err(format!("give feedback for each of the {open} open boards, with / between them"));
        }
        let clue = |part| Ok(Clue { guess: guess.clone(), feedback: puzzle.read_feedback(part)? });
        parts.into_iter().map(clue).collect()
    }

    /// The game with a word struck out, as a secret and as a guess.
    pub fn without(&self, word: &str) -> Result<Self, Error> {
        Ok(Self { boards: self.boards.iter().map(|board| board.without(word)).collect::<Result<_, _>>()? })
    }

    /// The game after a guess, when the boards have these secrets.
    pub fn after_guess<S: AsRef<str>>(&self, guess: &str, secrets: &[S]) -> Result<Self, Error> {
        if secrets.len() != self.boards.len() {
            let (secrets, boards) = (secrets.len(), self.boards.len());
            return Err(Error::input(format!("each of the {boards} boards needs a secret, but there are {secrets}")));
        }
        if self.open().next().is_none() {
            return Err(Error::input(format!("{} comes after every board was solved", shown(guess))));
        }
        let after = |(board, secret): (&Position, &S)| match board.solution() {
            Some(_) => Ok(board.clone()),
            None => board.after([board.puzzle.score(guess, secret.as_ref())?]),
        };
        Ok(Self { boards: self.boards.iter().zip(secrets).map(after).collect::<Result<_, _>>()? })
    }

    /// The game before each guess and after the last, as a review sees it. See [`Position::fair_start`].
    pub(crate) fn fair_history(&self) -> Result<Vec<Self>, Error> {
        let secrets = self.boards.iter().map(Position::possible_secrets).collect::<Result<Vec<_>, _>>()?;
        let puzzle = self.boards[0].puzzle.with_secrets(secrets.concat())?;
        let start = self.boards[0].start_with(&puzzle)?;
        let after = |turns: usize| {
            let board = |end: &Position| start.after(end.clues.iter().take(turns).cloned());
            Ok(Self { boards: self.boards.iter().map(board).collect::<Result<_, Error>>()? })
        };
        (0..=self.boards.iter().map(|board| board.clues.len()).max().unwrap_or(0)).map(after).collect()
    }

    pub(crate) fn open(&self) -> impl Iterator<Item = &Position> {
        self.boards.iter().filter(|board| board.solution().is_none())
    }
}

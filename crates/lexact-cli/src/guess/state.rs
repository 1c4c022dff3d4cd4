//! A game under way on one board or several, and the advice on it, for `next` and `play`.

use lexact::guess::{Advice, BoardAdvice, BoardChoice, Boards, Position, Puzzle, Solver, json};
use serde_json::Value;

use super::candidates;
use super::show::{self, BOLD, count, percent};
use crate::exit::{Failure, tell};

#[derive(clap::Args)]
pub struct StateArgs {
    /// Play N secrets at once: 2 for Dordle, 4 for Quordle, 8 for Octordle
    #[arg(long, value_name = "N", default_value_t = 1, hide_default_value = true, help_heading = "Rules")]
    pub boards: usize,

    /// Strike a word out: a dud that was removed, or a word that the game refused
    #[arg(long, visible_alias = "dud", value_name = "WORD", value_delimiter = ',', help_heading = "Words")]
    strike: Vec<String>,

    /// Show the N best guesses
    #[arg(long, value_name = "N", default_value_t = 5, help_heading = "Search")]
    pub rank: usize,
}

#[derive(Clone)]
pub enum State {
    One(Position),
    Many(Boards),
}

/// The advice on a [`State`].
pub enum Hint {
    One(Advice),
    Many(BoardAdvice),
}

impl StateArgs {
    pub fn start(&self, puzzle: &Puzzle) -> Result<State, Failure> {
        let start = if self.boards == 1 {
            State::One(Position::resume(puzzle)?)
        } else {
            State::Many(Boards::new(puzzle, self.boards)?)
        };
        Ok(self.strike.iter().try_fold(start, |state, word| state.without(word))?)
    }
}

impl State {
    pub fn boards(&self) -> &[Position] {
        match self {
            Self::One(position) => std::slice::from_ref(position),
            Self::Many(boards) => boards.boards(),
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.boards()[0].puzzle()
    }

    /// The board with the most clues. Solved boards get no more, so this one has seen every guess.
    pub fn longest(&self) -> &Position {
        self.boards().iter().max_by_key(|board| board.clues().len()).unwrap_or(&self.boards()[0])
    }

    pub fn is_solved(&self) -> bool {
        self.boards().iter().all(|board| board.solution().is_some())
    }

    /// The state after these clues. Prints a notice if a guess or the secret is outside the lists.
    pub fn after(&self, clues: &[String]) -> Result<Self, lexact::Error> {
        let puzzle = self.puzzle();
        let next = match self {
            Self::One(position) => Self::One(position.after(puzzle.clues(clues)?)?),
            Self::Many(boards) => Self::Many(boards.after_all(clues)?),
        };
        for clue in
            next.longest().clues()[self.longest().clues().len()..].iter().filter(|clue| !puzzle.contains(clue.guess()))
        {
            tell(format!("'{}' is not in the lists; its clue is used all the same", clue.guess()));
        }
        let strays = |(old, new): (&Position, &Position)| {
            new.is_outside_secrets() && !old.is_outside_secrets() && new.solution().is_none()
        };
        if self.boards().iter().zip(next.boards()).any(strays) {
            tell(format!(
                "no secret of {} fits the clues; falling back on the other guesses that do",
                puzzle.list_name()
            ));
            candidates::wider_game(puzzle).into_iter().for_each(tell);
        }
        Ok(next)
    }

    pub fn without(&self, word: &str) -> Result<Self, lexact::Error> {
        Ok(match self {
            Self::One(position) => Self::One(position.without(word)?),
            Self::Many(boards) => Self::Many(boards.without(word)?),
        })
    }

    pub fn advise(&self, solver: &Solver) -> Result<Hint, lexact::Error> {
        Ok(match self {
            Self::One(position) => Hint::One(solver.advise(position)?),
            Self::Many(boards) => Hint::Many(solver.advise_boards(boards)?),
        })
    }

    /// The clues so far, a line a guess with the boards side by side.
    pub fn history(&self) -> String {
        // With more than two boards, a line has room for tiles or for text, but not for both.
        let cell = |clue| show::tiles(clue).filter(|_| self.boards().len() > 2).unwrap_or_else(|| show::clue(clue));
        let line = |turn: usize| {
            let blank = " ".repeat(show::width(&cell(&self.longest().clues()[turn])));
            let cells: Vec<_> =
                self.boards().iter().map(|board| board.clues().get(turn).map_or(blank.clone(), cell)).collect();
            cells.chunks(4).map(|cells| format!("  {}\n", cells.join("   ").trim_end())).collect::<String>()
        };
        (0..self.longest().clues().len()).map(line).collect()
    }

    /// The candidates on each board. Long lists are cut short unless `all` is set.
    pub fn candidates(&self, all: bool) -> String {
        candidates::text(self.boards(), all)
    }

    pub fn solved_text(&self) -> String {
        let secrets: Vec<_> = self.boards().iter().filter_map(Position::solution).collect();
        format!("Solved in {}: {BOLD}{}{BOLD:#}\n", count(self.longest().clues().len(), "guess"), secrets.join(" "))
    }

    /// The fields of the JSON that say where the game stands.
    pub fn json(&self) -> Value {
        match self {
            Self::One(position) => json::position(position),
            Self::Many(boards) => json::boards(boards),
        }
    }
}

impl Hint {
    pub fn guess(&self) -> &str {
        match self {
            Self::One(advice) => advice.best().guess(),
            Self::Many(advice) => advice.best().guess(),
        }
    }

    /// The guess, how sure it is, and the runners-up.
    pub fn text(&self, state: &State) -> String {
        let (proven, chance, table) = match self {
            Self::One(advice) => {
                (advice.is_proven(), Some(advice.best().stats().chance()), show::ranking(advice.ranking()))
            }
            Self::Many(advice) => {
                let row = |choice: &BoardChoice| {
                    let (expected, chance) =
                        (format!("{:.4}", choice.expected()), choice.chance().map_or("?".into(), percent));
                    vec![choice.guess().into(), expected, chance, show::yes_or_no(choice.is_proven())]
                };
                let table = show::table(&["guess", "average", "win", "proven"], advice.ranking().iter().map(row));
                (advice.is_proven(), advice.best().chance(), table)
            }
        };
        let standing = match self {
            Self::One(advice) => standing(advice),
            Self::Many(_) if proven => "proven best".into(),
            Self::Many(_) => if chance.is_some() { "not proven best" } else { "an estimate" }.into(),
        };
        let odds = if proven { show::for_odds(state.puzzle()) } else { "" };
        let names = state.puzzle().color_names(self.guess()).map_or(String::new(), |names| format!(", {names}"));
        let mut text = format!("Guess {BOLD}{}{names}{BOLD:#} ({standing}{odds})\n", self.guess());
        if let (Some(chance), Some(left)) = (chance.filter(|&chance| chance < 1.0), state.longest().guesses_left()) {
            let (none, left) = (if proven { "is left" } else { "was found" }, count(left as usize, "guess"));
            text += &format!("No sure win {none}: this has a chance of {} in {left}.\n", percent(chance));
        }
        text + &table
    }

    pub fn json(&self) -> Value {
        match self {
            Self::One(advice) => json::advice(advice),
            Self::Many(advice) => json::board_advice(advice),
        }
    }
}

/// What is proven of a guess on one board, or how far it may be from the best.
fn standing(advice: &Advice) -> String {
    match (advice.guarantee().map(|guarantee| guarantee.opener()), advice.gap()) {
        (Some(None), _) => "proven best".into(),
        (Some(Some(opener)), _) => format!("as asked; the play after {opener} is proven best"),
        (None, Some(gap)) => {
            let best = if advice.is_opener_fixed() { "best play after it" } else { "best" };
            format!("not proven best; at most {:.2} guesses from the {best}", (gap * 100.0).ceil() / 100.0)
        }
        (None, None) => "not proven best".into(),
    }
}

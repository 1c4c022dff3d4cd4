//! `--play`: a game against the solver.

use lexact::delete::{Game, Word};
use unicode_width::UnicodeWidthStr;

use super::input::{self, Lines};
use super::{Session, quoted};
use crate::exit::{Exit, Outcome};

const HELP: &str = "Whoever leaves a strictly rising word wins.
Type the number under a letter to delete it, or type hint, undo or quit.";
/// A long word is shown in rows of about this many columns.
const COLUMNS: usize = 78;

pub fn run(session: &Session, text: &str) -> Outcome {
    let game = session.word(text).and_then(|word| Ok(Game::new(word, session.solver())?));
    let mut game = game.map_err(|failure| failure.about(format_args!("{text:?}")))?;
    let (screen, solver_first) = (&session.screen, session.args.solver_first);
    screen.line(HELP)?;
    // Opened at the first prompt, since opening a pipe waits for its first bytes.
    let mut lines = None;
    while !game.word().rises() {
        if is_solvers_turn(&game, solver_first) {
            if let Some(place) = game.best_move()? {
                screen.line(format_args!("The solver plays {}.", session.marked(game.word(), &[place])))?;
                game.delete(place)?;
            }
            continue;
        }
        screen.line(board(game.word()))?;
        screen.prompt("your move> ")?;
        let Some(typed) = lines.get_or_insert_with(|| Lines::from_stdin(1 << 10, screen.clone())).read()? else {
            screen.line("")?;
            return Ok(Exit::Answered);
        };
        match input::trim(&typed.text).to_lowercase().as_str() {
            "" => {}
            "quit" | "exit" => return Ok(Exit::Answered),
            "help" | "?" => screen.line(HELP)?,
            "hint" => screen.line(hint(session, &mut game))?,
            // Undo both the solver's reply and the user's last move.
            "undo" if game.moves_made() >= 2 => _ = game.undo() && game.undo(),
            "undo" => screen.line("You have no move to take back.")?,
            typed => match place_of(game.word(), typed) {
                Ok(place) => game.delete(place)?,
                Err(why) => screen.line(format_args!("{}{why}.", quoted(typed)))?,
            },
        }
    }
    let winner = if is_solvers_turn(&game, solver_first) { "you win" } else { "the solver wins" };
    screen.line(format_args!("{} rises: {winner}.", game.word()))?;
    Ok(Exit::Answered)
}

fn is_solvers_turn(game: &Game, solver_first: bool) -> bool {
    game.moves_made().is_multiple_of(2) == solver_first
}

fn hint(session: &Session, game: &mut Game) -> String {
    match game.winning_moves() {
        Ok(moves) if moves.is_empty() => "No move wins against best play.".into(),
        Ok(moves) => format!("Any letter in brackets wins: {}", session.marked(game.word(), &moves)),
        Err(error) => format!("No hint: {error}."),
    }
}

/// The move that the user means: a place, or a letter whose copies all leave the same word.
fn place_of(word: &Word, typed: &str) -> Result<usize, String> {
    let expected = || format!("type a number from 0 to {}, or hint, undo or quit", word.len() - 1);
    if let Ok(place) = typed.parse() {
        return if place < word.len() { Ok(place) } else { Err(expected()) };
    }
    let letter = Word::from_letters(typed).map_err(|_| expected())?.to_string();
    let places: Vec<usize> = word.letters().zip(0..).filter(|(other, _)| *other == letter).map(|(_, i)| i).collect();
    match places[..] {
        [] => Err(expected()),
        [first, .., last] if last - first >= places.len() => Err("there are several; type the number under one".into()),
        [first, ..] => Ok(first),
    }
}

/// The letters, each over its place.
fn board(word: &Word) -> String {
    let (mut board, mut letters, mut places) = (String::new(), String::new(), String::new());
    for (place, letter) in word.letters().enumerate() {
        let width = 2 + letter.width().max(place.to_string().len());
        letters += &(" ".repeat(width - letter.width()) + &letter);
        places += &format!("{place:>width$}");
        if places.len() >= COLUMNS - 4 || place + 1 == word.len() {
            board += &format!("\n{}\n{}\n", std::mem::take(&mut letters), std::mem::take(&mut places));
        }
    }
    board
}

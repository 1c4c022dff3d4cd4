//! What is printed for one word.

use std::fmt::{self, Display};

use lexact::delete::{Game, Solver, Word};
use serde_json::Value;

use super::Session;
use crate::exit::Failure;

/// Echoes a blank line, so that plain output lines up with the input. JSON output names its words and skips it.
pub fn blank(session: &Session) -> Result<(), Failure> {
    if !session.args.json {
        session.screen.line("")?;
    }
    Ok(())
}

pub fn refusal(session: &Session, text: &str, why: &str) -> Result<(), Failure> {
    if session.args.json {
        session.screen.line(format_args!(r#"{{"word":{},"error":{}}}"#, Value::from(text), Value::from(why)))?;
    } else {
        session.screen.line("?")?;
    }
    Ok(())
}

/// Answers for `word`, which was typed as `text`.
pub fn word(session: &Session, solver: &mut Solver, text: &str, word: Word) -> Result<(), Failure> {
    if session.args.explain {
        explain(session, text, word)
    } else if session.args.positions {
        positions(session, word)
    } else if session.args.moves {
        let moves = solver.winning_moves(&word)?;
        verdict(session, text, !moves.is_empty(), &[("winning_moves", &moves)])
    } else {
        verdict(session, text, solver.first_player_wins(&word)?, &[])
    }
}

/// One line: who wins, and then each list of places.
fn verdict(session: &Session, text: &str, wins: bool, lists: &[(&str, &[usize])]) -> Result<(), Failure> {
    let Session { args, screen, .. } = session;
    let mut line = if args.json {
        format!(r#"{{"word":{},"first_player_wins":{wins}"#, Value::from(text))
    } else {
        let names = if args.hackerrank { ["Bob", "Alice"] } else { ["0", "1"] };
        names[usize::from(wins)].to_owned()
    };
    for &(name, places) in lists {
        line += &if args.json { format!(r#","{name}":[{}]"#, Places(places)) } else { format!("\t{}", Places(places)) };
    }
    if args.json {
        line.push('}');
    }
    Ok(screen.line(line)?)
}

struct Places<'a>(&'a [usize]);

impl Display for Places<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (i, place) in self.0.iter().enumerate() {
            if i > 0 {
                f.write_str(",")?;
            }
            place.fmt(f)?;
        }
        Ok(())
    }
}

fn explain(session: &Session, text: &str, word: Word) -> Result<(), Failure> {
    let mut game = Game::new(word, session.solver())?;
    let (moves, line) = (game.winning_moves()?, game.best_line()?);
    if session.args.json {
        return verdict(session, text, !moves.is_empty(), &[("winning_moves", &moves), ("best_line", &line)]);
    }
    let screen = &session.screen;
    let outcome = if moves.is_empty() {
        "the second player wins, whatever the first deletes"
    } else {
        "the first player wins, by deleting any letter in brackets"
    };
    screen.line(format_args!("{}: {outcome}.", session.marked(game.word(), &moves)))?;
    let player = |turn: usize| ["first", "second"][turn % 2];
    for (turn, &place) in line.iter().enumerate() {
        screen.line(format_args!("{:>4}. {:<6}  {}", turn + 1, player(turn), session.marked(game.word(), &[place])))?;
        game.delete(place)?;
    }
    Ok(screen.line(format_args!("      {} rises, so the {} player has won.", game.word(), player(line.len() + 1)))?)
}

fn positions(session: &Session, word: Word) -> Result<(), Failure> {
    for position in Game::new(word, session.solver())?.positions() {
        let (word, wins) = position?;
        if session.args.json {
            verdict(session, &word.to_string(), wins, &[])?;
        } else {
            session.screen.line(format_args!("{word}\t{}", u8::from(wins)))?;
        }
    }
    Ok(())
}

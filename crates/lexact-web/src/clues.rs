//! Clues as the page draws them, and as its links spell them.

use lexact::guess::{Boards, Clue, Feedback, Position, Puzzle};
use serde_json::{Value, json};

use crate::fault::Fault;

/// Grey is `b` and not a full stop, which chat programs would cut off the end of a link.
pub fn spell(feedback: &Feedback) -> String {
    feedback.to_string().replace('.', "b")
}

pub fn tiles(clue: &Clue) -> Value {
    clue.tiles().map(|(letter, _)| letter).collect()
}

pub fn describe(clue: &Clue) -> Value {
    let feedback = clue.feedback();
    json!({ "guess": clue.guess(), "feedback": spell(feedback), "hit": feedback.is_hit(), "tiles": tiles(clue) })
}

/// A guess as the puzzle spells it, with placeholder feedback.
pub fn of_guess(puzzle: &Puzzle, guess: &str) -> Result<Clue, Fault> {
    Ok(puzzle.score(guess, puzzle.secrets().next().unwrap_or_default())?)
}

/// One guess's clue on each board, where that board is still open.
fn link_text<'a>(clues: impl Iterator<Item = Option<&'a Clue>> + Clone) -> String {
    let guess = clues.clone().flatten().next().map_or("", Clue::guess);
    let parts: Vec<_> = clues.map(|clue| clue.map(|clue| spell(clue.feedback())).unwrap_or_default()).collect();
    format!("{guess}:{}", parts.join("/"))
}

/// A whole game, given as each board's clues.
fn link_texts(boards: &[impl AsRef<[Clue]>]) -> Value {
    let turns = boards.iter().map(|clues| clues.as_ref().len()).max().unwrap_or(0);
    (0..turns).map(|turn| link_text(boards.iter().map(|clues| clues.as_ref().get(turn)))).collect()
}

/// Reads a typed clue. On several boards it has a part for each, which is empty for a board that is solved.
pub fn typed(puzzle: &Puzzle, boards: usize, text: &str) -> Result<Value, Fault> {
    if boards <= 1 {
        return Ok(link_text([Some(&puzzle.clue(text)?)].into_iter()).into());
    }
    let (guess, feedback) = text.trim().split_once(['=', ' ']).unwrap_or((text, ""));
    let parts: Vec<_> = feedback.trim().split(if feedback.contains('/') { '/' } else { ' ' }).map(str::trim).collect();
    if parts.len() != boards || parts.iter().all(|part| part.is_empty()) {
        return Err(Fault::new(format!("give the colours of all {boards} boards, with / between them")));
    }
    let read = |part: &&str| (!part.is_empty()).then(|| puzzle.clue(&format!("{guess}={part}"))).transpose();
    let clues = parts.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    Ok(link_text(clues.iter().map(Option::as_ref)).into())
}

/// Reads a game's share text, with its words.
pub fn shared(puzzle: &Puzzle, boards: usize, text: &str) -> Result<Value, Fault> {
    if boards <= 1 {
        return Ok(link_texts(&[puzzle.shared_clues(text)?]));
    }
    let game = Boards::new(puzzle, boards)?.after_share_text(text)?;
    Ok(link_texts(&game.boards().iter().map(Position::clues).collect::<Vec<_>>()))
}

/// The clues that these guesses get from known secrets.
pub fn replay(puzzle: &Puzzle, boards: usize, guesses: &[String], secrets: &[String]) -> Result<Value, Fault> {
    if secrets.len() != boards.max(1) {
        let wanted = if boards > 1 { format!("the {boards} secrets, one for each board") } else { "one secret".into() };
        return Err(Fault::new(format!("give {wanted}")));
    }
    let board = |secret: &String| {
        let mut clues = guesses.iter().map(|guess| puzzle.score(guess, secret)).collect::<Result<Vec<_>, _>>()?;
        clues.truncate(clues.iter().position(|clue| clue.feedback().is_hit()).map_or(usize::MAX, |at| at + 1));
        Ok(clues)
    };
    let boards = secrets.iter().map(board).collect::<Result<Vec<_>, Fault>>()?;
    match guesses.get(boards.iter().map(Vec::len).max().unwrap_or(0)) {
        Some(extra) => Err(Fault::new(format!("the guess “{extra}” comes after the game was won"))),
        None => Ok(link_texts(&boards)),
    }
}

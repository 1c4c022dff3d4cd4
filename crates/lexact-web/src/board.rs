//! A game under way: its rows, the words left, and what a guess could be told. Nothing here searches.

use std::collections::BTreeMap;

use lexact::guess::{Clue, Feedback, Game, Position, Puzzle};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::setup::{Puzzles, Setup};

/// No one reads further than this.
const MOST_WORDS_SHOWN: usize = 5000;
/// Each row costs a pass over the list, and a link could hold any number.
const MOST_CLUES: usize = 200;

/// A place in a game.
#[derive(Deserialize)]
pub struct Spot {
    setup: Setup,
    clues: Vec<String>,
    without: Vec<String>,
}

impl Spot {
    /// The position before the player's clues, but after those in a Fallout screen's log.
    fn start(&self, puzzle: &Puzzle) -> Result<Position, Fault> {
        if self.clues.len() + self.without.len() > MOST_CLUES {
            return Err(Fault::new(format!("the page takes at most {MOST_CLUES} clues and struck words")));
        }
        Ok(self.without.iter().try_fold(Position::resume(puzzle)?, |position, word| position.without(word))?)
    }

    pub fn position(&self, puzzles: &mut Puzzles) -> Result<Position, Fault> {
        let puzzle = &puzzles.get(&self.setup)?.puzzle;
        let start = self.start(puzzle)?;
        Ok(start.after(self.clues.iter().map(|text| puzzle.clue(text)).collect::<Result<Vec<_>, _>>()?)?)
    }
}

/// Grey is `b` and not a full stop, which chat programs would cut off the end of a link.
pub fn spell(feedback: &Feedback) -> String {
    feedback.to_string().replace('.', "b")
}

pub fn clue(clue: &Clue) -> Value {
    json!({ "guess": clue.guess(), "feedback": spell(clue.feedback()), "hit": clue.feedback().is_hit() })
}

/// The symbols that a game's own codes are made of.
fn symbols(puzzle: &Puzzle) -> Vec<char> {
    let mut seen = [false; 128];
    if matches!(puzzle.game(), Game::Mastermind | Game::Bulls) {
        let bytes = puzzle.secrets().flat_map(str::bytes).filter(u8::is_ascii);
        bytes.for_each(|byte| seen[usize::from(byte)] = true);
    }
    (0..128u8).filter(|&byte| seen[usize::from(byte)]).map(char::from).collect()
}

/// All that the board shows. Clues that no word fits still get their rows, so that they can be mended.
pub fn describe(puzzles: &mut Puzzles, spot: &Spot) -> Result<Value, Fault> {
    let loaded = puzzles.get(&spot.setup)?;
    let puzzle = &loaded.puzzle;
    let start = spot.start(puzzle)?;
    let typed: Vec<_> = spot.clues.iter().map_while(|text| puzzle.clue(text).ok()).collect();

    let mut reached = Some(Position::new(puzzle));
    let row = |played: &Clue| {
        let before = reached.take();
        let warning = before.as_ref().and_then(|before| before.allows(played.guess()).err()).map(Fault::from);
        reached = before.and_then(|before| before.after([played.clone()]).ok());
        let is_left = |word: &&str| !spot.without.iter().any(|struck| struck == word);
        let left = reached.as_ref().map(|after| after.candidates().filter(is_left).count());
        json!({ "clue": clue(played), "left": left, "warning": warning })
    };
    let rows: Vec<_> = start.clues().iter().chain(&typed).map(row).collect();

    let mut board = json!({
        "list": puzzle.list_name(),
        "length": puzzle.length(),
        "secrets": puzzle.secrets().len(),
        "guesses": puzzle.guesses().len(),
        "cap": start.puzzle().max_guesses(),
        "symbols": symbols(puzzle),
        "notices": loaded.notices,
        "logged": start.clues().len(),
        "rows": rows,
    });
    match spot.position(puzzles) {
        Err(fault) => board["fault"] = json!(fault),
        Ok(position) => {
            board["standing"] = json!({
                "count": position.candidates().len(),
                "candidates": position.candidates().take(MOST_WORDS_SHOWN).collect::<Vec<_>>(),
                "outside": position.is_outside_secrets(),
                "solution": position.solution(),
                "guessesLeft": position.guesses_left(),
            });
        }
    }
    Ok(board)
}

/// The feedback that a guess could get, each with the candidates that it would leave. Where feedback
/// is picked from buttons, those that would leave none are listed too, since an earlier clue may be wrong.
pub fn outcomes(position: &Position, guess: &str) -> Result<Value, Fault> {
    let (puzzle, mut spelled) = (position.puzzle(), guess.to_owned());
    let mut left: BTreeMap<String, usize> = BTreeMap::new();
    for secret in position.candidates() {
        let clue = puzzle.score(guess, secret)?;
        *left.entry(spell(clue.feedback())).or_default() += 1;
        clue.guess().clone_into(&mut spelled);
    }
    let counts = || 0..=puzzle.length();
    let buttons: Vec<String> = match puzzle.game() {
        Game::Wordle | Game::Nerdle => left.keys().cloned().collect(),
        Game::Mastermind | Game::Bulls => {
            counts().flat_map(|black| counts().map(move |white| format!("{black},{white}"))).collect()
        }
        _ => counts().map(|count| count.to_string()).chain(["hit".into()]).collect(),
    };
    let outcome = |feedback: &String| {
        let hit = puzzle.clue(&format!("{spelled}={feedback}")).ok()?.feedback().is_hit();
        Some(json!({ "feedback": feedback, "hit": hit, "left": left.get(feedback).unwrap_or(&0) }))
    };
    Ok(json!({
        "guess": spelled,
        "listed": puzzle.contains(guess),
        "warning": position.allows(guess).err().map(Fault::from),
        "outcomes": buttons.iter().filter_map(outcome).collect::<Vec<_>>(),
    }))
}

/// The clues that these guesses get from a known secret.
pub fn replay(puzzle: &Puzzle, guesses: &[String], secret: &str) -> Result<Value, Fault> {
    guesses.iter().map(|guess| Ok(clue(&puzzle.score(guess, secret)?))).collect()
}

//! A game under way: its rows, the words left, and the feedback that a guess could get. Nothing here searches.

use std::collections::BTreeMap;

use lexact::guess::{Clue, Game, Position, Puzzle};
use serde_json::{Value, json};

use crate::clues;
use crate::fault::Fault;
use crate::setup::Puzzles;
use crate::spot::Spot;

/// The most words that are listed.
const MOST_WORDS_SHOWN: usize = 5000;
const MOST_OTHERS_SHOWN: usize = 8;

/// The symbols that a game's own codes are made of.
fn symbols(puzzle: &Puzzle) -> Vec<char> {
    let mut seen = [false; 128];
    if matches!(puzzle.game(), Game::Mastermind | Game::Bulls) {
        let bytes = puzzle.secrets().flat_map(str::bytes).filter(u8::is_ascii);
        bytes.for_each(|byte| seen[usize::from(byte)] = true);
    }
    (0..128u8).filter(|&byte| seen[usize::from(byte)]).map(char::from).collect()
}

/// Every feedback that is picked from buttons, each with whether it is a hit. A game with colours has none.
fn scores(puzzle: &Puzzle) -> Vec<(String, bool)> {
    let counts = || 0..=puzzle.length();
    let texts: Vec<String> = match puzzle.game() {
        Game::Wordle | Game::Daily | Game::Nerdle => Vec::new(),
        Game::Mastermind | Game::Bulls => {
            counts().flat_map(|black| counts().map(move |white| format!("{black},{white}"))).collect()
        }
        _ => counts().map(|count| count.to_string()).chain(["hit".into()]).collect(),
    };
    let word = puzzle.secrets().next().unwrap_or_default();
    let is_hit = |text: &str| Some(puzzle.clue(&format!("{word}={text}")).ok()?.feedback().is_hit());
    texts.into_iter().filter_map(|text| is_hit(&text).map(|hit| (text, hit))).collect()
}

fn standing(position: &Position) -> Value {
    let (mut candidates, others) = (position.likeliest(), position.other_fits());
    candidates.truncate(MOST_WORDS_SHOWN);
    json!({
        "count": position.candidates().len(),
        "candidates": candidates,
        "outside": position.is_outside_secrets(),
        "others": others.len(),
        "otherWords": others[..others.len().min(MOST_OTHERS_SHOWN)],
    })
}

/// The row of a clue that cannot be read, so that it can be corrected or removed.
fn unread_row(puzzle: &Puzzle, text: &str) -> Value {
    let guess = text.rsplit_once('=').map_or(text, |(guess, _)| guess);
    let tiles = clues::of_guess(puzzle, guess).map_or(json!([]), |clue| clues::tiles(&clue));
    json!({ "clue": { "guess": guess, "feedback": "", "hit": false, "tiles": tiles }, "left": null, "warning": null })
}

/// One board. Clues that no word fits still get their rows, so that they can be mended.
fn panel(spot: &Spot, start: &Position, board: usize) -> Result<Value, Fault> {
    let (puzzle, struck) = (start.puzzle(), spot.struck(start.puzzle())?);
    let mut reached = Some(Position::new(puzzle));
    let mut row = |played: &Clue| {
        let before = reached.take();
        let warning = before.as_ref().and_then(|before| before.allows(played.guess()).err()).map(Fault::from);
        reached = before.and_then(|before| before.after([played.clone()]).ok());
        let left = reached.as_ref().map(|after| after.candidates().filter(|word| !struck.contains(word)).count());
        json!({ "clue": clues::describe(played), "left": left, "warning": warning })
    };
    let mut rows: Vec<_> = start.clues().iter().map(&mut row).collect();
    let typed = spot.clues_on(puzzle, board);
    for (clue, text) in typed.iter().zip(&spot.clues) {
        rows.push(clue.as_ref().map_or_else(|_| unread_row(puzzle, text), &mut row));
    }
    let end = typed.into_iter().collect::<Result<Vec<_>, _>>().and_then(|typed| Ok(start.after(typed)?));
    Ok(match end {
        Ok(end) => json!({ "rows": rows, "solution": end.solution(), "standing": standing(&end) }),
        Err(fault) => json!({ "rows": rows, "solution": null, "fault": fault }),
    })
}

/// All that the Play view shows before any search.
pub fn describe(puzzles: &mut Puzzles, spot: &Spot) -> Result<Value, Fault> {
    let notices = puzzles.get(&spot.setup)?.notices.clone();
    let start = spot.start(puzzles)?;
    let puzzle = start.puzzle();
    let panels = (0..spot.setup.boards.max(1)).map(|board| panel(spot, &start, board));
    Ok(json!({
        "list": puzzle.list_name(),
        "length": puzzle.length(),
        "secrets": puzzle.secrets().len(),
        "guesses": puzzle.guesses().len(),
        "cap": puzzle.max_guesses(),
        "mode": puzzle.mode().name(),
        "symbols": symbols(puzzle),
        "scores": scores(puzzle).into_iter().map(|(text, _)| text).collect::<Value>(),
        "notices": notices,
        "played": start.clues().len() + spot.clues.len(),
        "logged": start.clues().len(),
        "panels": panels.collect::<Result<Value, _>>()?,
    }))
}

/// A guess, and the feedback that it could get, each with the candidates that it would leave. Where feedback is picked
/// from buttons, those that would leave none are listed too, since an earlier clue may be wrong.
pub fn outcomes(puzzles: &mut Puzzles, spot: &Spot, guess: &str) -> Result<Value, Fault> {
    // Play goes on where no word fits, since the secret may be outside the lists.
    let position = (spot.setup.boards <= 1).then(|| spot.position(puzzles).ok()).flatten();
    let puzzle = &puzzles.get(&spot.setup)?.puzzle;
    let spelt = clues::of_guess(puzzle, guess)?;
    let mut left: BTreeMap<(String, bool), usize> = BTreeMap::new();
    for secret in position.iter().flat_map(Position::candidates) {
        let clue = puzzle.score(spelt.guess(), secret)?;
        *left.entry((clues::spell(clue.feedback()), clue.feedback().is_hit())).or_default() += 1;
    }
    let buttons = Some(scores(puzzle)).filter(|scores| !scores.is_empty());
    let outcome =
        |key: (String, bool)| json!({ "left": left.get(&key).unwrap_or(&0), "feedback": key.0, "hit": key.1 });
    Ok(json!({
        "guess": spelt.guess(),
        "tiles": clues::tiles(&spelt),
        "listed": puzzle.contains(guess),
        "warning": position.and_then(|position| position.allows(guess).err()).map(Fault::from),
        "outcomes": buttons.unwrap_or_else(|| left.keys().cloned().collect()).into_iter().map(outcome).collect::<Value>(),
    }))
}

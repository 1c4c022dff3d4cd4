//! A reviewed game as text to share: its colours and figures, with none of its words.

use super::json::ReviewTotals;
use super::{BoardTurn, Turn};
use crate::guess::games::Mode;
use crate::guess::puzzle::{Clue, Puzzle};

/// A reviewed game as text to share: its colours and figures, with none of its words. A game without colours has none.
pub fn share_text(puzzle: &Puzzle, turns: &[Turn]) -> Option<String> {
    let rows = turns.iter().map(|turn| (squares(turn.clue()), turn.lost(), turn.luck()));
    text(puzzle, &ReviewTotals::of(turns), rows.collect())
}

/// As [`share_text`], with the boards side by side. `puzzle` is that of a board, which has the game's cap.
pub fn board_share_text(puzzle: &Puzzle, turns: &[BoardTurn]) -> Option<String> {
    let row = |turn: &BoardTurn| {
        let board = |clue: &Option<Clue>| clue.as_ref().map_or("⬛".repeat(puzzle.length()), squares);
        (turn.clues().iter().map(board).collect::<Vec<_>>().join(" "), turn.lost(), turn.luck())
    };
    text(puzzle, &ReviewTotals::of_boards(turns), turns.iter().map(row).collect())
}

fn squares(clue: &Clue) -> String {
    clue.feedback.colours().map(|colour| ['⬛', '🟨', '🟩'][colour as usize]).collect()
}

/// Each row is its squares, the guesses lost and the luck.
fn text(puzzle: &Puzzle, totals: &ReviewTotals, rows: Vec<(String, f64, f64)>) -> Option<String> {
    // Rounded to what is printed, so that nothing shows as `-0.00`.
    let hundredths = |value: f64| (value * 100.0).round() / 100.0 + 0.0;
    rows.first().filter(|(squares, ..)| !squares.trim().is_empty())?;
    let score = if totals.won { rows.len().to_string() } else { "X".into() };
    let cap = puzzle.cap.map_or(String::new(), |cap| format!("/{cap}"));
    let star = if puzzle.mode == Mode::Free { "" } else { "*" };
    let mut text = format!("lexact {} {score}{cap}{star}, par {:.2} (lost, luck)\n", puzzle.game, totals.par);
    for (squares, lost, luck) in rows {
        text += &format!("{squares} {:.2} {:+.2}\n", hundredths(lost), hundredths(luck));
    }
    Some(text)
}

//! The words that are left, as text for a player.

use lexact::guess::{Position, Puzzle};

use super::show::{self, count, grouped};

const WORDS_SHOWN: usize = 60;
/// A word with its chance takes this many times the room of a word.
const ROOM_FOR_A_CHANCE: usize = 5;
const CHANCES_IN_A_LINE: usize = 6;
/// Up to this many candidates, a player may assume that no other word fits.
const FEW: usize = 3;

/// The candidates on each board. Long lists are cut short unless `all` is set.
pub fn text(boards: &[Position], all: bool) -> String {
    let most = if all { usize::MAX } else { WORDS_SHOWN / boards.len().min(5) };
    let board = |(board, number): (&Position, usize)| {
        let name = if boards.len() > 1 { format!("Board {number}: ") } else { String::new() };
        let left = count(board.candidates().len(), "word");
        match board.solution() {
            Some(secret) => format!("{name}solved, {secret}\n"),
            None if board.clues().is_empty() && board.candidates().len() > most => format!("{name}{left} left\n"),
            None => format!("{name}{left} left\n{}{}", listed(board, most), others(board, most, all)),
        }
    };
    let is_doubtful = |board: &Position| board.solution().is_none() && !others(board, most, all).is_empty();
    let pointer = wider_game(boards[0].puzzle()).filter(|_| boards.iter().any(is_doubtful));
    boards.iter().zip(1..).map(board).chain(pointer.map(|text| format!("Note: {text}.\n"))).collect()
}

/// A hint at a larger list, for when this one has no more words that fit.
pub fn wider_game(puzzle: &Puzzle) -> Option<String> {
    puzzle
        .wider_game()
        .map(|game| format!("the real Wordle has answers that this list lacks; the game {game} has more"))
}

/// The candidates in order or, with weights, the likeliest first and with their chances.
fn listed(board: &Position, most: usize) -> String {
    if !board.puzzle().is_weighted() || board.candidates().len() == 1 {
        return show::words(board.candidates(), most);
    }
    let cell = |&(word, chance): &(&str, f64)| match 100.0 * chance {
        ..1.0 => format!("{word}  <1%"),
        99.0.. => format!("{word} >99%"),
        percent => format!("{word} {percent:3.0}%"),
    };
    let (words, most) = (board.likeliest(), most / ROOM_FOR_A_CHANCE);
    let cells: Vec<_> = words.iter().take(most).map(cell).collect();
    let text: String = cells.chunks(CHANCES_IN_A_LINE).map(|line| format!("  {}\n", line.join("  "))).collect();
    if words.len() > most { format!("{text}  and {} more\n", grouped((words.len() - most) as u64)) } else { text }
}

/// The legal guesses that fit too, which the list does not count as secrets.
fn others(board: &Position, most: usize, all: bool) -> String {
    let is_wanted = !board.clues().is_empty() && (all || board.candidates().len() <= FEW);
    let words = if is_wanted { board.other_fits() } else { Vec::new() };
    let heading = match words.len() {
        0 => return String::new(),
        1 => "1 other legal guess fits, but is not listed as a secret".into(),
        many => format!("{} other legal guesses fit, but are not listed as secrets", grouped(many as u64)),
    };
    format!("{heading}\n{}", show::words(words.into_iter(), most))
}

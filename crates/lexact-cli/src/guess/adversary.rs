//! `lexact solve --adversary`: the shortest sure win against the host who dodges.

use lexact::guess::{Puzzle, SureWin};

use super::show::{self, BOLD, count, grouped};

/// `has_opening` says whether the proof covers only a fixed opening.
pub fn text(puzzle: &Puzzle, win: &SureWin, has_opening: bool) -> String {
    let row = |(clue, &left): (_, &usize)| vec![show::clue(clue), grouped(left as u64)];
    let table = show::table(&["guess", "left"], win.clues().iter().zip(win.left()).map(row));
    let scope = if has_opening { " with this opening" } else { "" };
    let verdict = if win.is_proven() {
        format!("{BOLD}Proven{BOLD:#}: no win{scope} is shorter.")
    } else {
        let least = count(win.lower_bound(), "guess");
        format!("{BOLD}Not proven{BOLD:#}: this is the shortest found so far. No win{scope} takes fewer than {least}.")
    };
    format!(
        "{} against the adversary, on {}\n\n{table}\nA sure win in {}.\n{verdict}\nSearched for {:.2} s.\n",
        puzzle.game(),
        show::puzzle(puzzle),
        count(win.clues().len(), "guess"),
        win.elapsed().as_secs_f64()
    )
}

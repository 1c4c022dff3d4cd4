//! A reviewed game as text or JSON, for `review` and for the end of `play`.

use lexact::guess::json::{self, ReviewTotals};
use lexact::guess::{BoardTurn, Puzzle, Turn, board_share_text, share_text};
use serde_json::{Value, json};

use super::show::{self, count, grouped};

const HEADING: [&str; 8] = ["guess", "before", "after", "best", "lost", "luck", "win", "proven"];

/// The turns of a game on one board or several.
pub enum Reviewed {
    One(Vec<Turn>),
    Many(Vec<BoardTurn>),
}

/// Rounded to what is printed, so that nothing shows as `-0.00`.
fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

fn figures(lost: f64, luck: f64, chance: Option<f64>, proven: bool) -> [String; 4] {
    let (lost, luck) = (format!("{:.2}", hundredths(lost)), format!("{:+.2}", hundredths(luck)));
    [lost, luck, chance.map_or("?".into(), show::percent), show::yes_or_no(proven)]
}

fn row(turn: &Turn) -> Vec<String> {
    let (before, after) = (grouped(turn.before() as u64), grouped(turn.after() as u64));
    let figures = figures(turn.lost(), turn.luck(), Some(turn.played().stats().chance()), turn.is_proven());
    [[show::clue(turn.clue()), before, after, turn.best().guess().into()], figures].concat()
}

fn board_row(turn: &BoardTurn) -> Vec<String> {
    let sizes = |sizes: &[usize]| sizes.iter().map(ToString::to_string).collect::<Vec<_>>().join("/");
    let figures = figures(turn.lost(), turn.luck(), turn.played().chance(), turn.is_proven());
    [[turn.played().guess().into(), sizes(turn.before()), sizes(turn.after()), turn.best().guess().into()], figures]
        .concat()
}

impl Reviewed {
    fn share_text(&self, puzzle: &Puzzle) -> Option<String> {
        match self {
            Self::One(turns) => share_text(puzzle, turns),
            Self::Many(turns) => board_share_text(puzzle, turns),
        }
    }

    pub fn json(&self, puzzle: &Puzzle) -> [Value; 2] {
        let fields = match self {
            Self::One(turns) => json::review(turns),
            Self::Many(turns) => json::board_review(turns),
        };
        [fields, json!({ "share_text": self.share_text(puzzle) })]
    }

    pub fn text(&self, puzzle: &Puzzle) -> String {
        let (totals, rows): (_, Vec<_>) = match self {
            Self::One(turns) => (ReviewTotals::of(turns), turns.iter().map(row).collect()),
            Self::Many(turns) => (ReviewTotals::of_boards(turns), turns.iter().map(board_row).collect()),
        };
        let (end, guesses) = (if totals.won { "Solved" } else { "Not solved" }, count(rows.len(), "guess"));
        let play = if totals.proven {
            format!("Perfect play{}", show::for_odds(puzzle))
        } else {
            "The best play found".into()
        };
        let luck = if hundredths(totals.luck) < 0.0 { "bad luck cost" } else { "luck saved" };
        format!(
            "{}\n{end} in {guesses}. {play} takes {:.2} on average.\nYour choices cost {:.2}, and {luck} {:.2}.\nFor {}.\n{}",
            show::table(&HEADING, rows.into_iter()),
            totals.par,
            hundredths(totals.lost),
            totals.luck.abs(),
            show::puzzle(puzzle),
            self.share_text(puzzle).map_or(String::new(), |text| format!("\nTo share, with no word in it:\n{text}")),
        )
    }
}

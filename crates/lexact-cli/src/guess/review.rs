//! `lexact review`: each guess of a game against perfect play.

use lexact::guess::json::{self, ReviewTotals};
use lexact::guess::{Puzzle, Turn};

use super::options::PuzzleArgs;
use super::search::{INTERACTIVE_TIME_LIMIT, SearchArgs};
use super::show::{self, count, grouped};
use crate::exit::{Exit, Outcome};

/// Compare each guess of a game with perfect play, and tell luck from skill
///
/// Each search takes a second at most, unless you give another --time-limit.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lexact review wordle --secret abide crane slide abide
  lexact review mastermind --secret 3632 1122 1344 3526 1462 3632")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// The guesses, in order
    #[arg(value_name = "GUESS", required = true)]
    played: Vec<String>,

    /// The game's secret
    #[arg(long, value_name = "WORD")]
    secret: String,

    #[command(flatten)]
    search: SearchArgs,

    /// Print one JSON object and nothing else
    #[arg(long, help_heading = "Output")]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let puzzle = args.puzzle.load(&args.search.budget)?;
    let turns =
        args.search.solver(&puzzle, Some(INTERACTIVE_TIME_LIMIT))?.review(&puzzle, &args.secret, &args.played)?;
    show::print(&if args.json {
        show::answer_json(&puzzle, [json::review(&turns)])
    } else {
        as_text(&puzzle, &turns)
    })?;
    Ok(Exit::Answered)
}

/// Rounded to what is printed, so that nothing shows as `-0.00`.
fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

fn as_text(puzzle: &Puzzle, turns: &[Turn]) -> String {
    let totals = ReviewTotals::of(turns);
    let row = |turn: &Turn| {
        vec![
            show::clue(turn.clue()),
            grouped(turn.before() as u64),
            grouped(turn.after() as u64),
            turn.best().guess().into(),
            format!("{:.2}", hundredths(turn.lost())),
            format!("{:+.2}", hundredths(turn.luck())),
            show::percent(turn.played().stats().chance()),
            show::yes_or_no(turn.is_proven()),
        ]
    };
    let table =
        show::table(&["guess", "before", "after", "best", "lost", "luck", "win", "proven"], turns.iter().map(row));
    let (end, guesses) = (if totals.won { "Solved" } else { "Not solved" }, count(turns.len(), "guess"));
    let play = if totals.proven { "Perfect play" } else { "The best play found" };
    let luck = if hundredths(totals.luck) < 0.0 { "bad luck cost" } else { "luck saved" };
    format!(
        "{table}\n{end} in {guesses}. {play} takes {:.2} on average.\nYour choices cost {:.2}, and {luck} {:.2}.\nFor {}.\n",
        totals.par,
        hundredths(totals.lost),
        totals.luck.abs(),
        show::puzzle(puzzle),
    )
}

//! `lexact review`: each guess of a game against perfect play.

use lexact::guess::Boards;

use super::options::PuzzleArgs;
use super::reviewed::Reviewed;
use super::search::{INTERACTIVE_TIME_LIMIT, SearchArgs};
use super::show;
use crate::exit::{Exit, Failure, Outcome};

/// Compare each guess of a game with perfect play, and tell luck from skill
///
/// Each search takes a second at most, unless you give another --time-limit.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lexact review daily --secret abide crane slide abide
  lexact review daily - crane slide abide        (then paste the game's share text)
  lexact review daily --secret abide,cloud crane moist cloud abide
  lexact review mastermind --secret 3632 1122 1344 3526 1462 3632")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// The guesses, in order; or clues, or a share text and its words; - is standard input
    #[arg(value_name = "GUESS", required = true)]
    played: Vec<String>,

    /// The game's secret, or one for each board. Clues or a share text need none
    #[arg(long, value_name = "WORD", value_delimiter = ',')]
    secret: Vec<String>,

    /// The number of boards: 2 for Dordle, 4 for Quordle [default: one for each secret]
    #[arg(long, value_name = "N", help_heading = "Rules")]
    boards: Option<usize>,

    #[command(flatten)]
    search: SearchArgs,

    /// Print one JSON object and nothing else
    #[arg(long, help_heading = "Output")]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let played = args.puzzle.with_piped_text(&args.played)?;
    if played.is_empty() {
        return Err(Failure::input("there are no guesses to review"));
    }
    let mut puzzle = args.puzzle.load(&args.search.budget)?;
    let solver = args.search.solver(&puzzle, Some(INTERACTIVE_TIME_LIMIT))?;
    let reviewed = match (args.boards.unwrap_or(args.secret.len().max(1)), &args.secret[..]) {
        (1, [] | [_]) => {
            Reviewed::One(solver.review_played(&puzzle, args.secret.first().map(String::as_str), &played)?)
        }
        (count, secrets) => {
            let turns = solver.review_played_boards(&puzzle, count, secrets, &played)?;
            // Several boards have a cap of their own.
            puzzle = Boards::new(&puzzle, count)?.boards()[0].puzzle().clone();
            Reviewed::Many(turns)
        }
    };
    // This clears the progress bar.
    drop(solver);
    show::print(&if args.json { show::answer_json(&puzzle, reviewed.json(&puzzle)) } else { reviewed.text(&puzzle) })?;
    Ok(Exit::Answered)
}

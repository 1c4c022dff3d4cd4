//! `lexact next`: the best guess after some clues.

use lexact::guess::json;

use super::options::PuzzleArgs;
use super::search::{INTERACTIVE_TIME_LIMIT, MethodArgs, SearchArgs};
use super::show;
use super::state::StateArgs;
use crate::exit::{Exit, Outcome};

/// Find the best guess after these clues
///
/// The search takes a second at most, unless you give another --time-limit.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lexact next daily crane=..y.g
  lexact next daily --past answers.txt crane=..y.g
  lexact next wordle --hard crane=bbybg audio=⬛⬛⬛⬛🟨
  lexact next mastermind 1122=1,0 1344=0,2
  lexact next fallout --words screen.txt --dud sending
  lexact next wordle --boards 2 crane=..y.g/g....")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// GUESS=FEEDBACK, such as crane=..y.g, abcczz=4 or 1122=1,2; or a share text and its words; - is standard input
    #[arg(value_name = "CLUE")]
    clues: Vec<String>,

    #[command(flatten)]
    state: StateArgs,

    #[command(flatten)]
    method: MethodArgs,

    #[command(flatten)]
    search: SearchArgs,

    /// Print one JSON object and nothing else
    #[arg(long, help_heading = "Output")]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let clues = args.puzzle.with_piped_text(&args.clues)?;
    let state = args.state.start(&args.puzzle.load(&args.search.budget)?)?.after(&clues)?;
    let puzzle = state.puzzle();
    let text = if state.is_solved() {
        if args.json {
            show::answer_json(puzzle, [json::solved(state.boards()), state.json()])
        } else {
            state.history() + &state.solved_text()
        }
    } else {
        let hint = state.advise(
            &args.method.apply(args.search.solver(puzzle, Some(INTERACTIVE_TIME_LIMIT))?).rank(args.state.rank),
        )?;
        if args.json {
            show::answer_json(puzzle, [hint.json(), state.json()])
        } else {
            format!(
                "{}{}\n{}\nFor {}.\n",
                state.history(),
                state.candidates(false),
                hint.text(&state),
                show::puzzle(puzzle)
            )
        }
    };
    show::print(&text)?;
    Ok(Exit::Answered)
}

//! `lexact check`: replays a strategy with the independent checker.

use std::path::PathBuf;

use lexact::ErrorKind;
use lexact::guess::{Strategy, json};
use serde_json::json;

use super::compare;
use super::files::{self, Destination, Output};
use super::options::PuzzleArgs;
use super::search::SearchArgs;
use super::show::{self, BOLD, count};
use crate::exit::{Exit, Failure, Outcome};

/// Checking takes up to this many times a strategy's size in memory.
const MEMORY_PER_BYTE: u64 = 32;

/// Replay a strategy for every secret, with code that the solver does not share
///
/// Give the lists and rules that the strategy is to be held to. A valid one can be written again in
/// another format.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lexact check mastermind strategy.json
  lexact check wordle salet.tree --words answers.txt --guesses allowed.txt --hard
  lexact check mastermind strategy.json --out strategy.html")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// The strategy, as json, paths, tree, a nested JSON tree or lines of clues; - is standard input
    file: PathBuf,

    /// The strategy must open with this word
    #[arg(long, value_name = "WORD", help_heading = "Rules")]
    first: Option<String>,

    /// Search for the optimum too, and show the three guesses that lose most against it
    #[arg(long, help_heading = "Search")]
    compare: bool,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Outcome {
    if files::is_standard(&args.file) && args.puzzle.piped_lists() > 0 {
        return Err(Failure::input("the strategy and a list cannot both come from standard input"));
    }
    let inputs = args.puzzle.inputs().chain([("the strategy that is being checked", args.file.as_path())]);
    let destination = args.output.destination(args.puzzle.game, inputs)?;
    let puzzle = args.puzzle.load(&args.search.budget)?;
    let (name, bytes) = (files::name(&args.file), files::read(&args.file)?);
    args.search.budget.afford(bytes.len() as u64 * MEMORY_PER_BYTE + puzzle.guesses().len() as u64 * 256)?;

    let invalid = |fault: String| -> Outcome {
        if args.output.json {
            let fields = json!({ "valid": false, "total": null, "worst": null, "found": null, "error": fault });
            show::print(&show::answer_json(&puzzle, [fields]))?;
        }
        Err(Failure::Message(Exit::No, format!("{name} is not valid: {fault}")))
    };
    let strategy = match Strategy::check(&puzzle, bytes) {
        Ok(strategy) => strategy,
        Err(error) if error.kind() == ErrorKind::Impossible => return invalid(error.to_string()),
        Err(error) => return Err(Failure::from(error).about(&name)),
    };
    let opener = strategy.start().guess();
    if let Some(first) = &args.first
        && !puzzle.score(first, opener)?.feedback().is_hit()
    {
        return invalid(format!("it opens with '{opener}', not '{first}'"));
    }

    let compare = || -> Result<_, Failure> {
        let solver = args.search.solver(&puzzle, None)?;
        Ok(args.first.iter().fold(solver, |solver, word| solver.first(word)).compare(&strategy)?)
    };
    let comparison = args.compare.then(compare).transpose()?;
    let stats = strategy.stats();
    let summary = if args.output.json {
        let comparison = comparison.map(|comparison| json::comparison(&comparison, compare::MISTAKES_SHOWN));
        show::answer_json(&puzzle, [json!({ "valid": true }), json::strategy(&strategy)].into_iter().chain(comparison))
    } else {
        format!(
            "{BOLD}Valid{BOLD:#} for {}.\nIt finds {} of {} with a total of {}, and takes {} at most.\n",
            show::puzzle(&puzzle),
            show::grouped(stats.found() as u64),
            count(stats.secrets(), "secret"),
            stats.total(),
            count(stats.worst(), "guess"),
        ) + &comparison.map_or(String::new(), |comparison| compare::text(&comparison, args.first.is_some()))
    };
    Destination::deliver(destination, &strategy, &summary)?;
    Ok(Exit::Answered)
}

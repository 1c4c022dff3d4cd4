//! `lexact check`: replays a strategy with the independent checker.

use std::path::{Path, PathBuf};

use lexact::ErrorKind;
use lexact::guess::{Puzzle, Strategy, json};
use serde_json::json;

use super::files::{self, Destination, Output};
use super::options::PuzzleArgs;
use super::search::SearchArgs;
use super::show::{self, BOLD, count};
use super::{certificate, compare};
use crate::exit::{Exit, Failure, Outcome};

/// Checking takes up to this many times a strategy's size in memory.
const MEMORY_PER_BYTE: u64 = 32;

/// Replay a strategy for every secret, with code that the solver does not share
///
/// Give the lists and rules that the strategy is to be held to. A valid one can be written again in
/// another format. With a certificate, it also verifies that no strategy is better.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lexact check mastermind strategy.json
  lexact check mastermind strategy.json --certificate proof.gz
  lexact check wordle salet.tree --words answers.txt --guesses allowed.txt --hard
  lexact check mastermind strategy.json --out strategy.html")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// The strategy, as json, paths, tree, a nested JSON tree or lines of clues; - is standard input
    #[arg(required_unless_present = "certificate")]
    file: Option<PathBuf>,

    /// Verify this proof from `lexact solve` too. With no strategy, verify its bound alone
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,

    /// The strategy must open with this word, or with these as in crane,moist
    #[arg(long, value_name = "WORDS", help_heading = "Rules")]
    first: Option<String>,

    /// Search for the optimum too, and show the three guesses that lose most against it
    #[arg(long, conflicts_with = "certificate", help_heading = "Search")]
    compare: bool,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Outcome {
    let (file, proof) = (args.file.as_deref(), args.certificate.as_deref());
    let own = [("the strategy that is being checked", file), ("the certificate", proof)];
    let own = || own.into_iter().filter_map(|(what, path)| Some((what, path?)));
    let piped = own().filter(|(_, path)| files::is_standard(path)).count();
    if piped > 1 {
        return Err(Failure::input("the strategy and the certificate cannot both come from standard input"));
    }
    if piped > 0 && args.puzzle.piped_lists() > 0 {
        let what = if file.is_some_and(files::is_standard) { "strategy" } else { "certificate" };
        return Err(Failure::input(format!("the {what} and a list cannot both come from standard input")));
    }
    let destination = args.output.destination(args.puzzle.game, args.puzzle.inputs().chain(own()))?;
    if destination.is_some() && file.is_none() {
        return Err(Failure::input("--out and --format need a strategy"));
    }
    let puzzle = args.puzzle.load(&args.search.budget)?;

    // Finding a strategy or proof wrong is a result, not an error, so it is printed as JSON too.
    let refused = |path: &Path, failure: Failure| match failure {
        Failure::Message(Exit::No, fault) => {
            let (figures, optimal) = (json!({ "total": null, "worst": null, "found": null }), proof.map(|_| false));
            let fields = [json!({ "valid": false }), figures, json!({ "optimal": optimal, "error": fault })];
            let printed = if args.output.json { show::print(&show::answer_json(&puzzle, fields)) } else { Ok(()) };
            let invalid = Failure::Message(Exit::No, format!("{} is not valid: {fault}", files::name(path)));
            printed.map_or_else(Failure::from, |()| invalid)
        }
        failure => failure,
    };
    let strategy =
        file.map(|file| replay(args, &puzzle, file).map_err(|failure| refused(file, failure))).transpose()?;
    let (budget, first) = (&args.search.budget, args.first.as_deref());
    let verify =
        |path| certificate::check(path, &puzzle, strategy.as_ref(), budget, first).map_err(|f| refused(path, f));
    let verdict = proof.map(verify).transpose()?;
    let compare = |strategy| -> Result<_, Failure> {
        let solver = args.search.solver(&puzzle, None)?;
        Ok(first.into_iter().fold(solver, |solver, word| solver.first(word)).compare(strategy)?)
    };
    let comparison = strategy.as_ref().filter(|_| args.compare).map(compare).transpose()?;

    let summary = if args.output.json {
        let comparison = comparison.map(|comparison| json::comparison(&comparison, compare::MISTAKES_SHOWN));
        let verdict = verdict.as_ref().map(|verdict| verdict.json(&puzzle));
        let verdict = verdict.or(comparison).unwrap_or_else(|| json!({ "optimal": null }));
        let fields = [Some(json!({ "valid": true })), strategy.as_ref().map(json::strategy), Some(verdict)];
        show::answer_json(&puzzle, fields.into_iter().flatten())
    } else {
        let verdict = verdict.as_ref().map(|verdict| certificate::describe(&puzzle, verdict, first.is_some()));
        let verdict = verdict.or_else(|| comparison.map(|comparison| compare::text(&comparison, first.is_some())));
        let (costs, puzzle) = (strategy.as_ref().map(costs).unwrap_or_default(), show::puzzle(&puzzle));
        format!("{BOLD}Valid{BOLD:#} for {puzzle}.\n{costs}{}", verdict.unwrap_or_default())
    };
    match &strategy {
        Some(strategy) => Destination::deliver(destination, strategy, &summary)?,
        None => show::print(&summary)?,
    }
    if strategy.is_some() && verdict.is_some_and(|verdict| !verdict.is_optimal()) {
        return Err(Failure::Message(
            Exit::No,
            "the certificate holds, but the strategy does not meet its bound".into(),
        ));
    }
    Ok(Exit::Answered)
}

fn replay(args: &Args, puzzle: &Puzzle, file: &Path) -> Result<Strategy, Failure> {
    let bytes = files::read(file)?;
    args.search.budget.afford(bytes.len() as u64 * MEMORY_PER_BYTE + puzzle.guesses().len() as u64 * 256)?;
    let strategy = Strategy::check(puzzle, bytes).map_err(|error| match error.kind() {
        ErrorKind::Impossible => error.into(),
        _ => Failure::from(error).about(files::name(file)),
    })?;
    args.first.iter().try_for_each(|first| strategy.opens_with(first))?;
    Ok(strategy)
}

fn costs(strategy: &Strategy) -> String {
    let stats = strategy.stats();
    format!(
        "It finds {} of {} with a total of {}, and takes {} at most.\n",
        show::grouped(stats.found() as u64),
        count(stats.secrets(), "secret"),
        stats.total(),
        count(stats.worst(), "guess"),
    )
}

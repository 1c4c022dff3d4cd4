//! `lexact judge`: LeetCode 843's Master, against our solver or the user's program.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use lexact::guess::{Case, Master, Method, Strategy};
use serde_json::{Value, json};

use super::search::{MethodArgs, SearchArgs};
use super::show::{self, count};
use super::{files, program};
use crate::budget::parse_seconds;
use crate::exit::{Exit, Failure, Outcome, tell};
use crate::signals::release_ctrl_c;

const WON: &str = "You guessed the secret word correctly.";
const LOST: &str = "Either you took too many guesses, or you did not find the secret word.";
/// How long our solver looks for a sure win, unless told otherwise.
const DEFAULT_SEARCH_TIME: Duration = Duration::from_secs(10);

/// Be LeetCode 843's Master, for our solver or for your program
///
/// Your program reads the word count and the budget on one line, then a word a line. It then writes
/// a guess a line and reads a score a line. Our solver searches for 10 seconds at most, unless you
/// give another --time-limit.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lexact judge case.json
  lexact judge case.json --all-secrets --method random --seed 1
  lexact judge case.json --all-secrets -- python3 player.py")]
pub struct Args {
    /// {"secret": "acckzz", "words": [...], "allowedGuesses": 10}; - is standard input
    #[arg(value_name = "CASE", required = true)]
    cases: Vec<PathBuf>,

    /// Your program and its arguments
    #[arg(last = true, value_name = "PROGRAM", conflicts_with_all = ["method", "first", "seed"])]
    program: Vec<OsString>,

    /// Play every word of the list as the secret
    #[arg(long)]
    all_secrets: bool,

    /// How long your program may take over a guess; 0 for no limit [default: --time-limit, or 5]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, requires = "program")]
    timeout: Option<Duration>,

    #[command(flatten)]
    method: MethodArgs,

    #[command(flatten)]
    search: SearchArgs,

    /// Print one JSON object and nothing else
    #[arg(long, help_heading = "Output")]
    json: bool,
}

/// A game that is over, with the reason if the user's program ended it early.
struct Game<'a> {
    master: Master<'a>,
    fault: Option<String>,
}

pub fn run(args: &Args) -> Outcome {
    let mut cases = Vec::new();
    for path in &args.cases {
        cases.extend(Case::read(&files::name(path), &files::read(path)?)?);
    }
    let (mut reports, mut exit) = (Vec::new(), Exit::Answered);
    for case in &cases {
        let games = play(args, case)?;
        let won = games.iter().all(|game| game.master.is_won());
        exit = exit.max(if won { Exit::Answered } else { Exit::No });
        if args.json {
            reports.push(as_json(case, &games, won));
        } else {
            show::print(&as_text(args, case, &games, won))?;
        }
    }
    if args.json {
        let version = env!("CARGO_PKG_VERSION");
        show::print(&format!("{}\n", json!({ "won": exit == Exit::Answered, "cases": reports, "version": version })))?;
    }
    Ok(exit)
}

fn play<'a>(args: &Args, case: &'a Case) -> Result<Vec<Game<'a>>, Failure> {
    let strategy = args.program.is_empty().then(|| prepare(args, case)).transpose()?;
    let timeout = args.timeout.or(args.search.budget.time_limit()).unwrap_or(Duration::from_secs(5));
    let masters: Vec<_> = if args.all_secrets { case.masters().collect() } else { vec![case.master()] };
    let mut games = Vec::new();
    for mut master in masters {
        let fault = match &strategy {
            Some(strategy) => {
                master.face(strategy);
                None
            }
            None => program::play(&args.program, timeout, case, &mut master)?,
        };
        games.push(Game { master, fault });
        // The case is already lost, so do not wait for a failing program on every other secret.
        if let Some(Game { master, fault: Some(fault) }) = games.last() {
            tell(format!("{}, secret {}: {fault}", case.name(), master.secret()));
            break;
        }
    }
    Ok(games)
}

/// Our strategy for a case. Prints a notice if it can lose.
fn prepare(args: &Args, case: &Case) -> Result<Strategy, Failure> {
    let solution = case.solve(&args.method.apply(args.search.solver(case.puzzle(), Some(DEFAULT_SEARCH_TIME))?))?;
    release_ctrl_c();
    let stats = solution.strategy().stats();
    if stats.found() < stats.secrets() && args.method.method() == Method::Exact {
        let (name, budget) = (case.name(), count(case.budget() as usize, "guess"));
        let opener = if args.method.first.is_some() { " with this opener" } else { "" };
        let verdict = match (solution.is_proven(), solution.lower_bound()) {
            (true, _) => format!("no strategy{opener} finds every word within {budget}; the best"),
            (false, 1..) => format!("no strategy{opener} finds every word within {budget}; the best found in time"),
            (false, 0) => format!("no sure win within {budget} was found in time; this strategy"),
        };
        tell(format!("{name}: {verdict} finds {} of {}", stats.found(), stats.secrets()));
    }
    Ok(solution.strategy().clone())
}

fn as_text(args: &Args, case: &Case, games: &[Game], won: bool) -> String {
    let budget = count(case.budget() as usize, "guess");
    let mut text = format!("{}: {}, {budget} allowed\n", case.name(), count(case.words().len(), "word"));
    if args.all_secrets {
        let (found, lost): (Vec<_>, Vec<_>) = games.iter().map(|game| &game.master).partition(|master| master.is_won());
        let guesses = || found.iter().map(|master| master.history().len());
        text += &format!("  found {} of {}", found.len(), count(case.words().len(), "secret"));
        if let Some(worst) = guesses().max() {
            let average = guesses().sum::<usize>() as f64 / found.len() as f64;
            text += &format!(", in {average:.2} guesses on average and {worst} at most");
        }
        text += "\n";
        if !lost.is_empty() {
            text += &format!("  lost:\n{}", show::words(lost.iter().map(|master| master.secret()), 30));
        }
    } else {
        let history = games.iter().flat_map(|game| game.master.history()).zip(1..);
        text.extend(history.map(|((guess, score), turn)| format!("  {turn:>2}. {guess} scores {score}\n")));
    }
    format!("{text}{}\n", if won { WON } else { LOST })
}

fn as_json(case: &Case, games: &[Game], won: bool) -> Value {
    let game = |Game { master, fault }: &Game| {
        let (guesses, scores): (Vec<_>, Vec<_>) = master.history().unzip();
        json!({ "secret": master.secret(), "won": master.is_won(), "guesses": guesses, "scores": scores, "error": fault })
    };
    json!({
        "case": case.name(),
        "won": won,
        "verdict": if won { WON } else { LOST },
        "found": games.iter().filter(|game| game.master.is_won()).count(),
        "games": games.iter().map(game).collect::<Value>(),
    })
}

//! `lexact judge`: LeetCode 843's Master, against our solver or the user's solution.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use lexact::guess::report::{self, Report};
use lexact::guess::{Case, Master, Method, Solution, Solver, json};
use serde_json::json;

use super::search::{MethodArgs, SearchArgs};
use super::show::{self, count};
use super::submission::{self, Submission};
use super::{files, program, verdict};
use crate::budget::parse_seconds;
use crate::exit::{Exit, Failure, Outcome, tell};
use crate::signals::{on_ctrl_c, release_ctrl_c};

/// The default time limits: for our solver's strategy, for the optimum that another player is compared with, and for
/// `--break`.
const TIME_TO_PLAY: Duration = Duration::from_secs(10);
const TIME_TO_COMPARE: Duration = Duration::from_secs(3);
const TIME_TO_BREAK: Duration = Duration::from_secs(60);
const TIME_TO_GUESS: Duration = Duration::from_secs(5);
/// How often a list that broke a solution is played again, to tell a sure loss from bad luck.
const REPLAYS: u32 = 10;
/// The games of a case are all kept for its report.
const MOST_GAMES: usize = 2_000_000;

/// Be LeetCode 843's Master, for our solver or for your solution
///
/// A solution is a file with LeetCode's class Solution in Python, C++, Java or Rust. Any other program
/// reads the word count and the budget on one line, then a word a line. It then writes a guess a line
/// and reads a score a line. Our solver searches for 10 seconds at most, unless you give another --time-limit.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lexact judge case.json
  lexact judge case.json --all-secrets --method random --repeat 20
  lexact judge case.json --all-secrets --solution Solution.java
  lexact judge --break --solution solution.cpp > case.json
  lexact judge case.json --all-secrets -- python3 player.py")]
pub struct Args {
    /// {"secret": "acckzz", "words": [...], "allowedGuesses": 10}; - is standard input
    #[arg(value_name = "CASE", required_unless_present = "breaks")]
    cases: Vec<PathBuf>,

    /// Your program and its arguments
    #[arg(last = true, value_name = "PROGRAM", group = "player", conflicts_with_all = ["method", "first"])]
    program: Vec<OsString>,

    /// Your class Solution as you would submit it: a .py, .cpp, .java or .rs file
    #[arg(long, value_name = "FILE", group = "player", conflicts_with_all = ["method", "first"])]
    solution: Option<PathBuf>,

    /// Play every word of the list as the secret
    #[arg(long)]
    all_secrets: bool,

    /// Play each game N times, for a solution that draws at random
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    repeat: u32,

    /// Look for a list that can be won but that the solution loses, shrink it, and print it as a case
    #[arg(long = "break", conflicts_with_all = ["all_secrets", "repeat", "first"])]
    breaks: bool,

    /// The allowedGuesses of the lists that --break makes [default: 10]
    #[arg(long, value_name = "N", requires = "breaks")]
    max_guesses: Option<u32>,

    /// How long your solution may take over a guess; 0 for no limit [default: --time-limit, or 5]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, requires = "player")]
    timeout: Option<Duration>,

    #[command(flatten)]
    method: MethodArgs,

    #[command(flatten)]
    search: SearchArgs,

    /// Print one JSON object and nothing else
    #[arg(long, help_heading = "Output")]
    json: bool,
}

/// Who guesses.
enum Player {
    /// Our solver, with the seed of its next strategy.
    Ours(u64),
    Program,
    Submission(Submission),
}

pub fn run(args: &Args) -> Outcome {
    let mut cases = Vec::new();
    for path in &args.cases {
        cases.extend(Case::read(&files::name(path), &files::read(path)?)?);
    }
    let mut player = Player::new(args)?;
    if args.breaks {
        return run_break(args, &cases, &mut player);
    }
    let mut reports = Vec::new();
    for case in &cases {
        let report = judge(args, case, &mut player)?;
        if !args.json {
            show::print(&verdict::case(&report, args.all_secrets, args.repeat))?;
        }
        reports.push(report);
    }
    if args.json {
        print_json(report::json(&reports))?;
    } else {
        // Scripts take the last line of the output for the verdict.
        tell(verdict::summary(&reports));
    }
    Ok(if reports.iter().all(Report::is_won) { Exit::Answered } else { Exit::No })
}

fn print_json(fields: serde_json::Value) -> Result<(), Failure> {
    Ok(show::print(&format!("{}\n", json::joined([fields, json!({ "version": env!("CARGO_PKG_VERSION") })])))?)
}

impl Player {
    fn new(args: &Args) -> Result<Self, Failure> {
        Ok(match (&args.solution, &args.program[..]) {
            (Some(path), _) => Self::Submission(Submission::build(path)?),
            (_, [path]) if submission::is_source(Path::new(path)) => {
                Self::Submission(Submission::build(path.as_ref())?)
            }
            (_, []) => Self::Ours(args.method.seed.unwrap_or(0)),
            _ => Self::Program,
        })
    }

    /// Our strategy for a case, if our solver plays. Each has the next seed.
    fn prepare(&mut self, args: &Args, case: &Case) -> Result<Option<Solution>, Failure> {
        let Self::Ours(seed) = self else { return Ok(None) };
        let solver = args.method.apply(args.search.solver(case.puzzle(), Some(TIME_TO_PLAY))?).seed(*seed);
        *seed = seed.wrapping_add(1);
        let solution = if args.breaks { case.solve(&solver) } else { case.solve_quickest(&solver) };
        release_ctrl_c();
        Ok(Some(solution?))
    }

    /// Plays one game. `ours` is what [`prepare`](Self::prepare) gave.
    fn play(&mut self, args: &Args, ours: Option<&Solution>, case: &Case, master: &mut Master) -> Result<(), Failure> {
        if let Some(solution) = ours {
            master.face(solution.strategy());
            return Ok(());
        }
        let time_limit = args.search.budget.time_limit().filter(|_| !args.breaks);
        let (timeout, stop) = (args.timeout.or(time_limit).unwrap_or(TIME_TO_GUESS), on_ctrl_c());
        let played = match self {
            Self::Submission(submission) => submission.play(timeout, &stop, case, master),
            _ => program::play(&args.program, timeout, &stop, case, master),
        };
        release_ctrl_c();
        if stop.is_triggered() { Err(Failure::limit("interrupted")) } else { played }
    }
}

fn judge<'a>(args: &Args, case: &'a Case, player: &mut Player) -> Result<Report<'a>, Failure> {
    let masters: Vec<_> = if args.all_secrets { case.masters().collect() } else { vec![case.master()] };
    if masters.len().saturating_mul(args.repeat as usize) > MOST_GAMES {
        return Err(Failure::input(format!("--repeat makes more than {MOST_GAMES} games, which is the limit")));
    }
    if let Player::Ours(seed) = player {
        *seed = args.method.seed.unwrap_or(0);
    }
    let (mut games, mut ours) = (Vec::new(), None);
    'rounds: for round in 0..args.repeat {
        if round == 0 || args.method.method() == Method::Random {
            ours = player.prepare(args, case)?;
        }
        for mut master in masters.iter().cloned() {
            player.play(args, ours.as_ref(), case, &mut master)?;
            let fault = master.fault().map(|fault| format!("{}, secret {}: {fault}", case.name(), master.secret()));
            games.push(master);
            // The case is already lost, so do not wait for a failing program on every other secret.
            if let Some(fault) = fault {
                tell(fault);
                break 'rounds;
            }
        }
    }
    let ours = ours.filter(|_| args.method.method() == Method::Exact);
    ours.iter().for_each(|solution| warn_of_losses(args, case, solution));
    let optimum = ours.filter(|_| args.method.first.is_none());
    let report = Report::new(case, games, optimum, &args.search.solver(case.puzzle(), Some(TIME_TO_COMPARE))?);
    release_ctrl_c();
    Ok(report)
}

fn warn_of_losses(args: &Args, case: &Case, solution: &Solution) {
    let stats = solution.strategy().stats();
    if stats.found() < stats.secrets() {
        let (name, budget) = (case.name(), count(case.budget() as usize, "guess"));
        let opener = if args.method.first.is_some() { " with this opener" } else { "" };
        let verdict = match solution.lower_bound() as usize {
            0 => format!("no sure win within {budget} was found in time; this strategy"),
            least if least + stats.found() == stats.secrets() => {
                format!("no strategy{opener} finds every word within {budget}; the best")
            }
            _ => format!("no strategy{opener} finds every word within {budget}; the best found in time"),
        };
        tell(format!("{name}: {verdict} finds {} of {}", stats.found(), stats.secrets()));
    }
}

fn run_break(args: &Args, starts: &[Case], player: &mut Player) -> Outcome {
    let limits = args.search.budget.limits(0, Some(TIME_TO_BREAK))?;
    let solver = Solver::new().limits(limits).seed(args.method.seed.unwrap_or(0));
    let mut play = |case: &Case, master: &mut Master| {
        let ours = player.prepare(args, case)?;
        player.play(args, ours.as_ref(), case, master)
    };
    let mut tried = 0;
    let found = solver.counterexample(starts, args.max_guesses.unwrap_or(10), |case, master| {
        tried += 1;
        play(case, master)
    })?;
    let Some(case) = found else {
        tell(format!("no winnable list was found that the solution loses; it won {}", count(tried, "list")));
        if args.json {
            print_json(json!({ "broken": false, "case": null, "replays": 0, "replays_lost": 0 }))?;
        }
        return Ok(Exit::Answered);
    };

    let (mut replays, mut lost, mut fault) = (0, 0, None);
    while replays < REPLAYS && fault.is_none() {
        let mut master = case.master();
        play(&case, &mut master)?;
        (replays, lost, fault) = (replays + 1, lost + u32::from(!master.is_won()), master.fault().map(str::to_owned));
    }
    if args.json {
        let case = json!({ "secret": case.secret(), "words": case.words().collect::<Vec<_>>(), "allowedGuesses": case.budget() });
        print_json(json!({ "broken": true, "case": case, "replays": replays, "replays_lost": lost }))?;
    } else {
        show::print(&(case.to_json() + "\n"))?;
    }
    let (words, budget) = (count(case.words().len(), "word"), count(case.budget() as usize, "guess"));
    let fault = fault.map_or(String::new(), |fault| format!(": {fault}"));
    tell(format!(
        "this list of {words} can always be won in {budget}; played again, the solution lost {lost} of {replays}{fault}"
    ));
    Ok(Exit::No)
}

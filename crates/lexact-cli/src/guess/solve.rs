//! `lexact solve`: the optimal strategy for a whole puzzle.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use lexact::ErrorKind;
use lexact::guess::{Checkpoint, Crew, Method, Objective, Puzzle, Solution, Solver, Stats, json, ranking_csv};
use lexact::words::WordList;

use super::adversary;
use super::certificate;
use super::files::{Destination, Output, is_standard};
use super::options::PuzzleArgs;
use super::search::{MethodArgs, SearchArgs};
use super::show::{self, BOLD, count, grouped};
use crate::budget::parse_seconds;
use crate::exit::{Exit, Failure, Outcome, tell};

/// The width of the histogram's longest bar.
const BAR: u64 = 40;

/// Find the optimal strategy for a whole puzzle
///
/// There is no time limit unless you give one. Ctrl-C ends the search with the best strategy so far.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lexact solve mastermind
  lexact solve mastermind --out strategy.json --certificate proof.gz
  lexact solve wordle --words answers.txt --guesses allowed.txt --first salet --out salet.html
  lexact solve daily --first crane,moist --time-limit 60
  lexact solve wordle --openers mine.txt
  lexact solve wordle --adversary
  lexact solve wordle --hard --time-limit 10 --rank 5
  lexact solve wordle --rank 100 --checkpoint ranking.checkpoint
  lexact generate --count 100 --seed 1 | lexact solve match --words - --minimize worst")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    method: MethodArgs,

    /// List the N best openers
    #[arg(long, value_name = "N", conflicts_with = "first", value_parser = clap::value_parser!(u32).range(1..))]
    rank: Option<u32>,

    /// Print the ranking as CSV, and the rest on standard error
    #[arg(long, conflicts_with_all = ["json", "out", "format", "depth"], help_heading = "Output")]
    csv: bool,
    /// Rank the openers in this list, and choose among them alone
    #[arg(long, value_name = "FILE", conflicts_with_all = ["first", "checkpoint", "certificate"])]
    openers: Option<PathBuf>,

    /// The array, section or column of --openers to read, if it has several
    #[arg(long, visible_alias = "openers-column", value_name = "NAME", requires = "openers")]
    openers_key: Option<String>,

    /// Find the shortest sure win against the host of play --adversary; there is no cap by default
    #[arg(long, conflicts_with_all = ["rank", "openers", "checkpoint", "certificate", "out", "format", "csv"])]
    adversary: bool,

    /// Save the proof's progress in this file, and resume from it if it exists
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    checkpoint: Option<PathBuf>,

    /// The most work that a crash may lose [default: 60]
    #[arg(long, value_name = "SECONDS", requires = "checkpoint", value_parser = parse_seconds, help_heading = "Search")]
    checkpoint_every: Option<Duration>,

    /// Also write a proof of the answer, which `lexact check` verifies
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    certificate: Option<PathBuf>,

    #[command(flatten)]
    pub search: SearchArgs,

    #[command(flatten)]
    output: Output,
}

impl Args {
    fn is_ranked(&self) -> bool {
        self.rank.is_some() || self.openers.is_some()
    }

    fn openers(&self) -> Result<Option<WordList>, Failure> {
        let Some(path) = &self.openers else { return Ok(None) };
        if is_standard(path) && self.puzzle.piped_lists() > 0 {
            return Err(Failure::input("only one list can come from standard input"));
        }
        self.puzzle.read_list(path, &self.openers_key, "openers-", &self.search.budget).map(Some)
    }

    fn checkpoint(&self) -> Result<Option<Checkpoint>, Failure> {
        let Some(path) = &self.checkpoint else { return Ok(None) };
        if is_standard(path) {
            return Err(Failure::input("--checkpoint needs a file, not -"));
        }
        let checkpoint = Checkpoint::new(path).on_notice(|notice| tell(notice));
        Ok(Some(self.checkpoint_every.into_iter().fold(checkpoint, Checkpoint::every)))
    }
}

pub fn run(args: &Args) -> Outcome {
    run_with(args, |_| Ok(None))
}

/// `connect` may return a cluster to run the proof on. It is called only after the input has been validated.
pub fn run_with(args: &Args, connect: impl FnOnce(&Puzzle) -> Result<Option<Box<dyn Crew>>, Failure>) -> Outcome {
    if args.csv && args.rank.is_none() && args.openers.is_none() {
        return Err(Failure::input("--csv prints a ranking; ask for one with --rank or --openers"));
    }
    if args.adversary {
        return beat_adversary(args);
    }
    let checkpoint = args.checkpoint()?;
    let own = [("the checkpoint", args.checkpoint.as_deref()), ("the --openers list", args.openers.as_deref())];
    let inputs = || args.puzzle.inputs().chain(own.into_iter().filter_map(|(what, path)| Some((what, path?))));
    let certificate = args.certificate.as_deref();
    let destination =
        args.output.destination(args.puzzle.game, inputs().chain(certificate.map(|path| ("the certificate", path))))?;
    let (openers, puzzle) = (args.openers()?, args.puzzle.load(&args.search.budget)?);
    destination.iter().try_for_each(|destination| destination.suits(&puzzle))?;
    let (budget, first) = (&args.search.budget, args.method.first.as_deref());
    let writer =
        certificate.map(|path| certificate::Writer::new(path, inputs(), &puzzle, budget, first)).transpose()?;
    let crew = connect(&puzzle)?;
    let solver = args.method.apply(args.search.solver(&puzzle, None)?).rank(args.rank.unwrap_or(0) as usize);
    let solver = checkpoint.into_iter().fold(solver, Solver::checkpoint).best_effort(true);
    let solution = match (crew, &openers) {
        (None, None) => solver.solve(&puzzle),
        (None, Some(openers)) => solver.rank_openers(&puzzle, &openers.words().collect::<Vec<_>>()),
        (Some(crew), None) => solver.solve_with(&puzzle, &*crew),
        (Some(_), Some(_)) => return Err(Failure::input("--openers does not go with a cluster")),
    };
    // This clears the progress bar.
    drop(solver);
    let solution = match solution {
        Err(error) if error.kind() == ErrorKind::Impossible => {
            writer.map_or(Ok(()), |writer| writer.write(None)).map_err(|failure| failure.about(&error))?;
            return Err(Failure::Message(Exit::No, format!("{error}; --minimize losses finds as many as can be")));
        }
        solution => solution?,
    };
    let wanted = openers.map_or(0, |openers| openers.len().min(args.rank.unwrap_or(u32::MAX) as usize));
    if solution.ranking().len() < wanted {
        tell(format!("time ran out after {}, in alphabetical order", count(solution.ranking().len(), "opener")));
    }
    let summary = if args.output.json { as_json(args, &puzzle, &solution) } else { as_text(args, &puzzle, &solution) };
    // The strategy comes first, so that it is kept if the certificate is given up.
    let deliver = || -> Result<(), Failure> {
        if !args.csv {
            return Destination::deliver(destination, solution.strategy(), &summary);
        }
        show::print(&ranking_csv(solution.ranking()))?;
        Ok(anstream::stderr().write_all(summary.as_bytes())?)
    };
    let delivered = deliver();
    writer.map_or(Ok(()), |writer| writer.write(Some(&solution))).and(delivered)?;
    solution.ensure_meets_cap()?;
    Ok(Exit::Answered)
}

fn beat_adversary(args: &Args) -> Outcome {
    let mut puzzle = args.puzzle.clone();
    puzzle.max_guesses.get_or_insert(0);
    let puzzle = puzzle.load(&args.search.budget)?;
    let win = args.method.apply(args.search.solver(&puzzle, None)?).beat_adversary(&puzzle)?;
    show::print(&if args.output.json {
        show::answer_json(&puzzle, [json::sure_win(&win)])
    } else {
        adversary::text(&puzzle, &win, args.method.first.is_some())
    })?;
    Ok(Exit::Answered)
}

fn as_json(args: &Args, puzzle: &Puzzle, solution: &Solution) -> String {
    let ranking = args.is_ranked().then(|| json::ranking(solution));
    show::answer_json(puzzle, [json::solution(solution, args.method.method())].into_iter().chain(ranking))
}

fn as_text(args: &Args, puzzle: &Puzzle, solution: &Solution) -> String {
    let (strategy, stats) = (solution.strategy(), solution.strategy().stats());
    let mut text = format!("{} on {}\n\n", puzzle.game(), show::puzzle(puzzle));
    text += &format!("  first guess  {BOLD}{}{BOLD:#}\n", strategy.start().guess());
    text += &format!("  total        {}\n  average      {:.4}\n", stats.total(), stats.average());
    if puzzle.is_weighted() {
        text += &format!("  weighted     {:.4}\n", stats.weighted_average());
    }
    text += &format!("  worst case   {}\n", stats.worst());
    if stats.found() < stats.secrets() {
        text +=
            &format!("  found        {} of {} ({})\n", stats.found(), stats.secrets(), show::percent(stats.chance()));
    }
    text += &format!("\n{}\n", histogram(stats));
    if stats.found() < stats.secrets() {
        text += &format!("Not found within the cap:\n{}\n", show::words(strategy.given_up(), 30));
    }
    if args.is_ranked() {
        let heading = match (&args.openers, solution.is_ranking_proven()) {
            (Some(_), _) => "Your openers, the best first",
            (None, true) => "The best openers",
            (None, false) => "The best openers found; others may be better",
        };
        text += &format!("{heading}:\n{}\n", show::ranking(solution.ranking()));
    }
    let effort = if solution.is_from_book() {
        "From the opening book.".into()
    } else {
        format!("Searched {} in {:.2} s.", count(solution.nodes() as usize, "node"), solution.elapsed().as_secs_f64())
    };
    format!("{text}{}\n{effort}\n", verdict(args, puzzle, solution))
}

fn verdict(args: &Args, puzzle: &Puzzle, solution: &Solution) -> String {
    let opener = match &args.method.first {
        Some(first) if !puzzle.contains(first) => " with this opening",
        Some(_) => " with this opener",
        None if args.openers.is_some() => " with one of these openers",
        None => "",
    };
    let (bound, weighted) = (solution.lower_bound(), json::weighted_lower_bound(solution));
    let (better, least) = match (puzzle.objective(), weighted) {
        (Objective::Worst, _) => ("has a lower worst case", format!("has a worst case below {bound}")),
        (Objective::Losses, None) => {
            ("finds more, or as many sooner", format!("loses fewer than {}", count(bound as usize, "secret")))
        }
        (Objective::Losses, Some(share)) => {
            ("wins more often, or as often sooner", format!("loses less than {} of games", show::percent(share)))
        }
        (_, None) => ("has a lower total", format!("has a total below {bound}")),
        (_, Some(average)) => ("has a lower weighted average", format!("has a weighted average below {average:.4}")),
    };
    let limit = if bound > 0 { format!(" No strategy{opener} {least}.") } else { String::new() };
    match args.method.method() {
        _ if solution.is_proven() => {
            format!("{BOLD}Proven{BOLD:#}{}: no strategy{opener} {better}.", show::for_odds(puzzle))
        }
        Method::Exact => format!("{BOLD}Not proven{BOLD:#}: this is the best found so far.{limit}"),
        method => format!("{BOLD}Not proven{BOLD:#}: this is how the {} rule plays.{limit}", method.name()),
    }
}

fn histogram(stats: &Stats) -> String {
    let most = stats.histogram().iter().copied().max().unwrap_or(1);
    let (turns, counts) = (stats.worst().to_string().len(), grouped(most).len());
    let line = |(&found, turn): (&u64, usize)| {
        let bar = "#".repeat((found * BAR).div_ceil(most) as usize);
        format!("  guess {turn:>turns$}  {:>counts$}  {bar}", grouped(found)).trim_end().to_owned() + "\n"
    };
    stats.histogram().iter().zip(1..).map(line).collect()
}

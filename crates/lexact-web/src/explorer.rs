//! A strategy for the whole puzzle: finding it, walking through it and writing it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use lexact::guess::{Clue, Format, Method, Objective, Position, Puzzle, Solution, Solver, Step, Strategy, json};
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::host::{Means, Scale};
use crate::setup::{Puzzles, Setup, named};
use crate::{advice, clues};

/// How many of a branch's secrets are named.
const EXAMPLES: usize = 6;

/// Keeps the strategy that was asked about last. Each is read by the independent checker.
#[derive(Default)]
pub struct Strategies(Option<(Setup, String, Strategy)>);

impl Strategies {
    pub fn get(&mut self, puzzles: &mut Puzzles, setup: Setup, file: String) -> Result<&Strategy, Fault> {
        let strategy = match self.0.take().filter(|kept| kept.0 == setup && kept.1 == file) {
            Some((.., strategy)) => strategy,
            None => Strategy::load(&puzzles.get(&setup)?.puzzle, &file)?,
        };
        Ok(&self.0.insert((setup, file, strategy)).2)
    }
}

/// The puzzle that a JSON header describes, in a few words.
fn puzzle_text(header: &Value) -> Option<String> {
    let (game, secrets, length) = (header["game"].as_str()?, header["secrets"]["count"].as_u64()?, &header["length"]);
    Some(format!("{game} with {secrets} secrets of length {}", length.as_u64()?))
}

/// Checks a file. If it is for another puzzle, the error says so, and not where its strategy first goes wrong.
pub fn check(puzzle: &Puzzle, file: &str) -> Result<Value, Fault> {
    Strategy::check(puzzle, file).map(|_| true.into()).map_err(|error| {
        let (own, theirs) = (
            json!(puzzle),
            serde_json::from_str(file)
                .map_or(Value::Null, |mut file: Value| file.get_mut("puzzle").map(Value::take).unwrap_or_default()),
        );
        let (here, mode) = (puzzle_text(&own).unwrap_or_default(), puzzle.mode().name());
        let other = match puzzle_text(&theirs) {
            Some(there) if there != here => format!("{there}, and this is {here}"),
            Some(_) if theirs["secrets"] != own["secrets"] => "other secrets, though as many".into(),
            Some(_) if theirs["guesses"] != own["guesses"] && theirs["guesses"] != own["secrets"] => {
                "other further guesses".into()
            }
            Some(_) if theirs["mode"] != mode && mode != "free" => format!("another mode than {mode}"),
            _ => return Fault::from(error).within(&format!("it is no valid strategy for {here}")),
        };
        Fault::new(format!("it is for another puzzle: {other}"))
    })
}

fn solver(puzzle: &Puzzle, first: &str, means: &Means) -> Solver {
    let solver = means.solver(Some(Scale::of(&Position::new(puzzle)))).best_effort(true);
    if first.is_empty() { solver } else { solver.first(first) }
}

/// The book's strategy, proven or not, if it has one.
pub fn recall(puzzle: &Puzzle, first: &str, means: &Means) -> Result<Value, Fault> {
    solver(puzzle, first, means).look_up(puzzle)?.as_ref().map_or(Ok(Value::Null), describe)
}

pub fn solve(puzzle: &Puzzle, first: &str, means: &Means) -> Result<Value, Fault> {
    describe(&solver(puzzle, first, means).solve(puzzle)?)
}

fn describe(solution: &Solution) -> Result<Value, Fault> {
    let puzzle = solution.strategy().puzzle();
    let scale = Scale::of(&Position::new(puzzle));
    let stats = solution.strategy().stats();
    let upper = match puzzle.objective() {
        Objective::Worst => stats.worst() as u64,
        Objective::Losses => ((1.0 - stats.chance()) * solution.weight() as f64).round() as u64,
        _ => (stats.weighted_average() * solution.weight() as f64).round() as u64,
    };
    let meets_cap = solution.ensure_meets_cap().is_ok();
    let extras = json!({
        "file": solution.strategy().render(Format::Json)?,
        "bounds": scale.bounds(solution.lower_bound(), meets_cap.then_some(upper)),
        "meetsCap": meets_cap,
        "cost": advice::cost(puzzle, stats),
        "claim": advice::claim(puzzle, solution.guarantee()),
        "rules": { "mode": puzzle.mode().name(), "cap": puzzle.max_guesses() },
    });
    Ok(json::joined([json::solution(solution, Method::Exact), extras]))
}

/// The clues that a secret gives from this step on. The last is a hit, unless the secret is given up.
fn play(puzzle: &Puzzle, from: Step, secret: &str) -> Result<Vec<Clue>, Fault> {
    let (mut clues, mut next) = (Vec::new(), Some(from));
    while let Some(step) = next {
        let clue = puzzle.score(step.guess(), secret)?;
        next = step.after(clue.feedback());
        clues.push(clue);
    }
    Ok(clues)
}

/// The secrets that give one feedback, and how the strategy does on them.
struct Branch<'a> {
    clue: Clue,
    secrets: Vec<&'a str>,
    /// The guesses after this one, for each secret that is found.
    further: Vec<usize>,
}

/// The place that a path of feedback leads to, or as far as the strategy follows it.
pub fn explore(strategy: &Strategy, path: &[String]) -> Result<Value, Fault> {
    let (puzzle, mut step, mut trail) = (strategy.puzzle(), strategy.start(), Vec::new());
    for feedback in path {
        let Ok(clue) = puzzle.clue(&format!("{}={feedback}", step.guess())) else { break };
        let Some(next) = step.after(clue.feedback()) else { break };
        trail.push(clue);
        step = next;
    }
    let position = Position::new(puzzle).after(trail.clone())?;
    let mut branches = BTreeMap::new();
    for secret in position.candidates() {
        let clues = play(puzzle, step, secret)?;
        let new = || Branch { clue: clues[0].clone(), secrets: Vec::new(), further: Vec::new() };
        let branch = branches.entry(clues::spell(clues[0].feedback())).or_insert_with(new);
        branch.secrets.push(secret);
        branch.further.extend(clues.iter().position(|clue| clue.feedback().is_hit()));
    }
    let mut branches: Vec<_> = branches.into_values().collect();
    branches.sort_by_key(|branch| (!branch.clue.feedback().is_hit(), Reverse(branch.secrets.len())));
    let branch = |Branch { clue, secrets, further }: &Branch| {
        json!({
            "clue": clues::describe(clue),
            "next": step.after(clue.feedback()).map(Step::guess),
            "count": secrets.len(),
            "examples": secrets[..secrets.len().min(EXAMPLES)],
            "found": further.len(),
            "worst": further.iter().max().map(|most| trail.len() + 1 + most),
        })
    };
    let formats = Format::ALL.iter().filter(|format| format.suits(puzzle.game()).is_ok());
    Ok(json!({
        "stats": json::strategy(strategy),
        "formats": formats.map(|format| format.name()).collect::<Vec<_>>(),
        "trail": trail.iter().map(clues::describe).collect::<Vec<_>>(),
        "guess": step.guess(),
        "count": position.candidates().len(),
        "branches": branches.iter().map(branch).collect::<Vec<_>>(),
    }))
}

/// The path to the step that guesses this secret.
pub fn find(strategy: &Strategy, word: &str) -> Result<Value, Fault> {
    match play(strategy.puzzle(), strategy.start(), word)?.split_last() {
        Some((last, path)) if last.feedback().is_hit() => {
            Ok(path.iter().map(|clue| clues::spell(clue.feedback())).collect())
        }
        _ => Err(Fault::new(format!("the strategy never finds “{word}”: it is no secret, or is given up"))),
    }
}

pub fn render(strategy: &Strategy, format: &str) -> Result<Value, Fault> {
    Ok(strategy.render(named("format", format, Format::ALL, Format::name)?.unwrap_or(Format::Json))?.into())
}

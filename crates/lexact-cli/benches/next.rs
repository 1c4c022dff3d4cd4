//! Times `lexact next`, with its default limit and no book, on positions from seeded games. Secrets and guesses are
//! drawn from the candidates, by weight where there are weights.
//!
//!     cargo bench -p lexact-cli --bench next -- [GAMES] [--first-release]

#[path = "../tests/guess/data.rs"]
mod data;

use std::error::Error;
use std::ffi::OsString;
use std::process::Command;
use std::time::Instant;

use lexact::guess::{Game, Position, Puzzle};
use lexact::words::ListReader;
use serde_json::Value;

/// Openers that many people play.
const POPULAR: [&str; 10] = ["adieu", "stare", "slate", "audio", "raise", "crane", "arise", "irate", "train", "great"];
/// A gap, in guesses, that no player would notice.
const SMALL_GAP: f64 = 0.02;

struct Suite {
    name: &'static str,
    secrets: &'static str,
    /// Without a list of guesses, the secrets have weights.
    guesses: Option<&'static str>,
    /// The games open with these in turn, or else like any other guess.
    openers: &'static [&'static str],
}

const SUITES: [Suite; 3] = [
    Suite { name: "original", secrets: "orig-answers-2315.txt", guesses: Some("orig-guesses-12972.txt"), openers: &[] },
    Suite { name: "prior-all, popular opener", secrets: "prior-all.csv", guesses: None, openers: &POPULAR },
    Suite { name: "prior-all, drawn opener", secrets: "prior-all.csv", guesses: None, openers: &[] },
];

struct Timing {
    clues: usize,
    seconds: f64,
    proven: bool,
    /// Absent if better play might lose fewer games.
    gap: Option<f64>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let games = std::env::args().skip(1).find_map(|arg| arg.parse().ok()).unwrap_or(100);
    let is_first_release = std::env::args().any(|arg| arg == "--first-release");
    let program = if is_first_release { "lexact-4fb91c1" } else { env!("CARGO_BIN_EXE_lexact") };
    if !data::folder().join("wordle").is_dir() {
        println!("Skipped: the Wordle lists are not in {}.", data::folder().display());
        return Ok(());
    }
    println!(
        "| list | clues | positions | median | proven | gap at most {SMALL_GAP} | a loss in doubt | largest gap |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for suite in SUITES {
        let (puzzle, args) = suite.puzzle()?;
        let time = |position: &Position| time(program, &args, position);
        let mut timings = suite.positions(&puzzle, games)?.iter().map(time).collect::<Result<Vec<_>, _>>()?;
        timings.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        for (name, clues) in [("1", 1..=1), ("2", 2..=2), ("3 or more", 3..=usize::MAX)] {
            print_row(suite.name, name, &Vec::from_iter(timings.iter().filter(|timing| clues.contains(&timing.clues))));
        }
    }
    Ok(())
}

impl Suite {
    /// The puzzle, and the arguments that give it to the command.
    fn puzzle(&self) -> Result<(Puzzle, Vec<OsString>), Box<dyn Error>> {
        let (path, reader) = (|name: &str| data::folder().join("wordle").join(name), ListReader::new());
        let secrets =
            reader.clone().weighted(self.guesses.is_none()).read("secrets", &std::fs::read(path(self.secrets))?)?;
        let (mut builder, mut args) =
            (Puzzle::builder(Game::Wordle).secrets(secrets), vec!["--words".into(), path(self.secrets).into()]);
        match self.guesses {
            Some(guesses) => {
                builder = builder.guesses(reader.read("guesses", &std::fs::read(path(guesses))?)?);
                args.extend(["--guesses".into(), path(guesses).into()]);
            }
            None => args.push("--weighted".into()),
        }
        Ok((builder.build()?, args))
    }

    /// Every open position after a clue.
    fn positions(&self, puzzle: &Puzzle, games: u64) -> Result<Vec<Position>, lexact::Error> {
        let (start, mut positions, mut openers) = (Position::new(puzzle), Vec::new(), self.openers.iter().cycle());
        for game in 0..games {
            let (secret, mut opener, mut position) = (start.draw(1, !game)[0], openers.next().copied(), start.clone());
            loop {
                let guess = opener.take().unwrap_or(position.draw(1, 8 * game + position.clues().len() as u64)[0]);
                position = position.after([puzzle.score(guess, secret)?])?;
                if position.solution().is_some() || position.guesses_left() == Some(0) {
                    break;
                }
                positions.push(position.clone());
            }
        }
        Ok(positions)
    }
}

fn time(program: &str, args: &[OsString], position: &Position) -> Result<Timing, Box<dyn Error>> {
    let mut command = Command::new(program);
    command.args(["next", "wordle", "--no-book", "--json"]).args(args);
    let started = Instant::now();
    let output = command.args(position.clues().iter().map(ToString::to_string)).output()?;
    let seconds = started.elapsed().as_secs_f64();
    let answer: Value = serde_json::from_slice(&output.stdout).map_err(|_| format!("{command:?} gave no answer"))?;
    let proven = answer["proven"] == true;
    Ok(Timing {
        clues: position.clues().len(),
        seconds,
        proven,
        gap: if proven { Some(0.0) } else { answer["gap"].as_f64() },
    })
}

/// `group` is sorted by time.
fn print_row(suite: &str, clues: &str, group: &[&Timing]) {
    let Some(median) = group.get(group.len() / 2) else { return };
    let share = |has: fn(&&&Timing) -> bool| 100.0 * group.iter().filter(has).count() as f64 / group.len() as f64;
    println!(
        "| {suite} | {clues} | {} | {:.0} ms | {:.0}% | {:.0}% | {:.0}% | {:.3} |",
        group.len(),
        1000.0 * median.seconds,
        share(|timing| timing.proven),
        share(|timing| timing.gap.is_some_and(|gap| gap <= SMALL_GAP)),
        share(|timing| timing.gap.is_none()),
        group.iter().filter_map(|timing| timing.gap).fold(0.0, f64::max),
    );
}

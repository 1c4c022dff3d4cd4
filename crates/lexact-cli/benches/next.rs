//! Times `lexact next`, with its default limit and no book, on positions from games that the `random`
//! method plays on the original Wordle lists.
//!
//!     cargo bench -p lexact-cli --bench next -- [POSITIONS]

#[path = "../tests/guess/data.rs"]
mod data;

use std::error::Error;
use std::process::Command;
use std::time::Instant;

use lexact::guess::{Game, Method, Position, Puzzle, Solver};
use lexact::words::ListReader;
use serde_json::Value;

struct Timing {
    clues: usize,
    seconds: f64,
    proven: bool,
    runners_up: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let wanted = std::env::args().skip(1).find_map(|arg| arg.parse().ok()).unwrap_or(240);
    let [secrets, guesses] =
        ["orig-answers-2315", "orig-guesses-12972"].map(|name| data::folder().join(format!("wordle/{name}.txt")));
    let (Ok(secret_bytes), Ok(guess_bytes)) = (std::fs::read(&secrets), std::fs::read(&guesses)) else {
        println!("Skipped: the original Wordle lists are not in {}.", data::folder().display());
        return Ok(());
    };
    let builder = Puzzle::builder(Game::Wordle).secrets(ListReader::new().read("secrets", &secret_bytes)?);
    let puzzle = builder.guesses(ListReader::new().read("guesses", &guess_bytes)?).build()?;

    let mut timings = Vec::new();
    for position in positions(&puzzle, wanted)? {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lexact"));
        command.args(["next", "wordle", "--no-book", "--json", "--words"]).arg(&secrets).arg("--guesses").arg(&guesses);
        let started = Instant::now();
        let output = command.args(position.clues().iter().map(ToString::to_string)).output()?;
        let seconds = started.elapsed().as_secs_f64();
        let answer: Value =
            serde_json::from_slice(&output.stdout).map_err(|_| format!("{command:?} gave no answer"))?;
        // A last candidate has no runners-up to show.
        let wanted = position.candidates().len().min(2);
        let runners_up = answer["ranking"].as_array().is_some_and(|ranking| ranking.len() >= wanted);
        timings.push(Timing { clues: position.clues().len(), seconds, proven: answer["proven"] == true, runners_up });
    }

    timings.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    println!("| clues | positions | median | slowest | proven | with runners-up |\n|---|--:|--:|--:|--:|--:|");
    for (name, clues) in [("1", 1..=1), ("2", 2..=2), ("3 or more", 3..=usize::MAX), ("all", 1..=usize::MAX)] {
        let group: Vec<_> = timings.iter().filter(|timing| clues.contains(&timing.clues)).collect();
        let Some(slowest) = group.last() else { continue };
        let share = |has: fn(&&&Timing) -> bool| 100.0 * group.iter().filter(has).count() as f64 / group.len() as f64;
        println!(
            "| {name} | {} | {:.0} ms | {:.0} ms | {:.1}% | {:.1}% |",
            group.len(),
            1000.0 * group[group.len() / 2].seconds,
            1000.0 * slowest.seconds,
            share(|timing| timing.proven),
            share(|timing| timing.runners_up),
        );
    }
    Ok(())
}

/// Every open position after a clue, from as many whole games as it takes to have `wanted`.
fn positions(puzzle: &Puzzle, wanted: usize) -> Result<Vec<Position>, lexact::Error> {
    let (start, mut positions, mut seed) = (Position::new(puzzle), Vec::new(), 0);
    while positions.len() < wanted {
        seed += 1;
        let (secret, player) = (start.draw(1, !seed)[0], Solver::new().method(Method::Random).seed(seed));
        let mut position = start.clone();
        loop {
            position = position.after([puzzle.score(player.advise(&position)?.best().guess(), secret)?])?;
            if position.solution().is_some() || position.guesses_left() == Some(0) {
                break;
            }
            positions.push(position.clone());
        }
    }
    Ok(positions)
}

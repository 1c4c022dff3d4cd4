//! Measures proofs in pieces, and prints a Markdown table for each suite.
//!
//!     cargo bench -p lexact-cli --bench pieces -- [SUITE]
//!
//! The suites are `checkpoint`, `kills`, `workers`, which needs `lexact-cluster` on PATH, and `simulation`.

#[path = "../../tests/guess/data.rs"]
mod data;
mod model;
#[allow(dead_code)]
#[path = "../race/process.rs"]
mod process;
mod runs;
mod trace;

use process::Fallible;

type Suite = (&'static str, fn() -> Fallible<()>);

const SUITES: [Suite; 4] = [
    ("checkpoint", runs::checkpoint),
    ("kills", runs::kills),
    ("workers", runs::workers),
    ("simulation", model::simulation),
];

/// The original Wordle lists: the secrets and the guesses.
fn wordle_lists() -> [std::path::PathBuf; 2] {
    ["orig-answers-2315.txt", "orig-guesses-12972.txt"].map(|name| data::folder().join("wordle").join(name))
}

fn main() -> Fallible<()> {
    let wanted = std::env::args().skip(1).find(|arg| !arg.starts_with("--"));
    let suites: Vec<_> = SUITES.iter().filter(|suite| wanted.as_ref().is_none_or(|wanted| wanted == suite.0)).collect();
    if suites.is_empty() {
        return Err("the suites are checkpoint, kills, workers and simulation".into());
    }
    for (name, run) in suites {
        println!("\n### {name}\n");
        run()?;
    }
    Ok(())
}

//! Races `lexact solve` against the peers on PATH, and prints a Markdown table for each suite.
//!
//!     cargo bench -p lexact-cli --bench race -- [SUITE [PART_OF_A_CASE'S_NAME]] [--no-peers | --first-release]
//!
//! The suites are `wordle`, `proof`, `mastermind`, `match`, `weights`, `wide`, `caps`, `threads` and, with
//! `--features ablation`, `ablation`. `--first-release` races `lexact-4fb91c1` in place of the peers.
//! The lists are read from `../shared/data` beside the checkout, or from `LEXACT_DATA`.

mod cases;
#[path = "../../tests/guess/data.rs"]
mod data;
mod process;

use std::collections::BTreeSet;
use std::process::Command;

use cases::{Case, Peer, Task};
use lexact::words::ListReader;
use process::{Fallible, Run};
use serde_json::Value;

/// A side whose first run is shorter than this runs three times, and its median counts.
const SHORT_SECONDS: f64 = 20.0;
/// If it is shorter than this, the side runs 15 times.
const BRIEF_SECONDS: f64 = 0.5;

fn main() -> Fallible<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let filters: Vec<_> = args.iter().filter(|arg| !arg.starts_with("--")).collect();
    let with_peers = !args.iter().any(|arg| arg == "--no-peers");
    let mut cases = cases::all(&data::folder());
    cases.retain(|case| filters.first().is_none_or(|&suite| case.suite == suite));
    cases.retain(|case| filters.iter().skip(1).all(|&part| case.name.contains(part)));
    if !cfg!(feature = "ablation") && cases.iter().any(|case| case.suite == "ablation") {
        println!("The ablation suite is left out: it needs --features ablation.");
        cases.retain(|case| case.suite != "ablation");
    }
    if args.iter().any(|arg| arg == "--first-release") {
        cases = cases.into_iter().map(|case| cases::against_first_release(case.clone(), case.suite)).collect();
    }
    if cases.is_empty() {
        let mut suites = Vec::from_iter(cases::all(&data::folder()).iter().map(|case| case.suite));
        suites.dedup();
        return Err(format!("no case matches; the suites are {}", suites.join(", ")).into());
    }
    cases.chunk_by(|a, b| a.suite == b.suite).try_for_each(|suite| race_suite(suite, with_peers))
}

fn race_suite(cases: &[Case], with_peers: bool) -> Fallible<()> {
    println!("\n### {}\n", cases[0].suite);
    println!("| case | value | lexact | nodes | peak memory | peers | ratio |\n|---|--:|--:|--:|--:|---|--:|");
    let (mut ratios, mut missing) = (Vec::new(), BTreeSet::new());
    for case in cases {
        if let Some(file) = case.files.iter().find(|file| !file.is_file()) {
            println!("| {} | | | | | skipped: no {} | |", case.name, file.file_name().unwrap_or_default().display());
            continue;
        }
        let (peers, absent): (Vec<_>, Vec<_>) =
            case.peers.iter().filter(|_| with_peers).partition(|peer| process::is_on_path(peer.program));
        missing.extend(absent.iter().map(|peer| peer.program));
        ratios.extend(race(case, &peers)?);
    }
    if let Some(least) = ratios.iter().copied().min_by(f64::total_cmp).filter(|_| cases[0].suite != "ablation") {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("\nThe ratios: {mean:.2} times by geometric mean, and {least:.2} at the least.");
    }
    if !missing.is_empty() {
        println!("\nNot on PATH: {}.", Vec::from_iter(missing).join(", "));
    }
    Ok(())
}

/// Prints a case's row, and returns how many times faster we are than the faster peer.
fn race(case: &Case, peers: &[&Peer]) -> Fallible<Option<f64>> {
    // A peer may leave files where it runs.
    let scratch = tempfile::tempdir()?;
    let mut ours = Command::new(env!("CARGO_BIN_EXE_lexact"));
    ours.args(&case.ours).args(["--no-book", "--json"]);
    let mut sides = vec![(ours, String::new(), Vec::<Run>::new())];
    for peer in peers {
        let mut command = Command::new(peer.program);
        command.args(&peer.args).env("LEXACT_WITHOUT", peer.without).current_dir(&scratch);
        sides.push((command, peer.words.as_deref().map_or(Ok(String::new()), words)?, Vec::new()));
    }
    for round in 0..15 {
        let longest = if round < 3 { SHORT_SECONDS } else { BRIEF_SECONDS };
        for (command, input, runs) in &mut sides {
            if runs.first().is_none_or(|first| first.seconds < longest) {
                runs.push(process::run(command, input)?);
            }
        }
    }
    let medians: Vec<Run> = sides.into_iter().map(|(_, _, runs)| median(runs)).collect();

    let (ours, answer) = (&medians[0], serde_json::from_str::<Value>(&medians[0].output)?);
    let value = answer[case.field].as_f64().filter(|_| answer["proven"] == true);
    let value = value.ok_or_else(|| format!("{}: our answer is not proven", case.name))?;
    let (mut cells, mut fastest) = (Vec::new(), None::<f64>);
    for (peer, run) in peers.iter().zip(&medians[1..]) {
        let (expected, scale, note) = match peer.task {
            Task::Same => (Some(value), 1.0, ""),
            Task::Other(value) => (Some(value), 1.0, ""),
            Task::Stopped => (None, 1.0, " (stopped)"),
            Task::Sample(scale) => (None, scale, " (estimated)"),
        };
        let theirs = number_after(&run.output, peer.marker);
        if expected.is_some_and(|expected| theirs.is_none_or(|theirs| (theirs - expected).abs() > 1e-9)) {
            return Err(format!("{}: {} gives {theirs:?}, not {expected:?}", case.name, peer.program).into());
        }
        cells.push(format!("{} {}{note}, {}", peer.label, time(run.seconds * scale), memory(run)));
        fastest = Some(fastest.unwrap_or(f64::INFINITY).min(run.seconds * scale));
    }
    let ratio = fastest.map(|seconds| seconds / ours.seconds);
    let (name, nodes, shown) =
        (&case.name, &answer["nodes"], ratio.map_or(String::new(), |ratio| format!("{ratio:.2}")));
    println!(
        "| {name} | {value} | {} | {nodes} | {} | {} | {shown} |",
        time(ours.seconds),
        memory(ours),
        cells.join("; ")
    );
    Ok(ratio)
}

fn words(list: &std::path::Path) -> Fallible<String> {
    let list = ListReader::new().read("the list", &std::fs::read(list)?)?;
    Ok(list.words().flat_map(|word| [word, "\n"]).collect())
}

fn median(mut runs: Vec<Run>) -> Run {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(runs.len() / 2)
}

fn number_after(output: &str, marker: &str) -> Option<f64> {
    output.split_once(marker)?.1.trim_start().split(|c: char| !c.is_ascii_digit() && c != '.').next()?.parse().ok()
}

fn time(seconds: f64) -> String {
    match seconds {
        ..1.0 => format!("{:.1} ms", seconds * 1000.0),
        1.0..100.0 => format!("{seconds:.2} s"),
        _ => format!("{seconds:.0} s"),
    }
}

fn memory(run: &Run) -> String {
    format!("{} MiB", run.peak_bytes.div_ceil(1 << 20))
}

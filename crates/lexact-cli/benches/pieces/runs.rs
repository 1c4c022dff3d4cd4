//! Whole commands, side by side. Both sides must prove the same strategy.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::process::{self, Fallible};

const LEXACT: &str = env!("CARGO_BIN_EXE_lexact");
const KILLS: u32 = 20;
const INTERVAL: f64 = 0.5;

/// A puzzle's options, and a folder to solve it in. `wordle` stands for the original lists.
struct Case(&'static str, TempDir);

impl Case {
    fn new(puzzle: &'static str) -> Fallible<Self> {
        let case = Self(puzzle, tempfile::tempdir()?);
        let words = Command::new(LEXACT).args(["generate", "--count", "200", "--seed", "1"]).output()?.stdout;
        fs::write(case.1.path().join("random-200"), words)?;
        Ok(case)
    }

    fn command(&self, program: &str, options: &str) -> Command {
        let mut command = Command::new(program);
        command.arg("solve").args(self.0.split(' ')).args(options.split(' ')).args(["--no-book", "--out", "s.json"]);
        if self.0.starts_with("wordle") {
            let [secrets, guesses] = crate::wordle_lists();
            command.arg("--words").arg(secrets).arg("--guesses").arg(guesses);
        }
        command.current_dir(&self.1);
        command
    }

    /// The seconds that a run takes. Its strategy must be proven, and the same as the case's first.
    fn time(&self, program: &str, options: &str) -> Fallible<f64> {
        let (run, path) = (process::run(&mut self.command(program, options), "")?, |name| self.1.path().join(name));
        let strategy = fs::read(path("s.json"))?;
        if !run.output.contains("Proven") || fs::read(path("first.json")).is_ok_and(|first| first != strategy) {
            return Err(format!("{} {options}: the strategy is not proven, or not the same", self.0).into());
        }
        fs::rename(path("s.json"), path("first.json"))?;
        let _ = fs::remove_file(path("c"));
        Ok(run.seconds)
    }
}

pub fn checkpoint() -> Fallible<()> {
    println!("| case | threads | plain | with a checkpoint | ratio |\n|---|--:|--:|--:|--:|");
    for puzzle in ["wordle --first xylyl", "mastermind --colors 9", "match --words random-200"] {
        let case = Case::new(puzzle)?;
        for threads in [1, 2] {
            let plain = case.time(LEXACT, &format!("--threads {threads}"))?;
            let saving = case.time(LEXACT, &format!("--threads {threads} --checkpoint c"))?;
            println!("| `{puzzle}` | {threads} | {plain:.1} s | {saving:.1} s | {:.2} |", saving / plain);
        }
    }
    Ok(())
}

pub fn kills() -> Fallible<()> {
    println!(
        "| case | unbroken | with {KILLS} kills | extra for each kill | oldest save at a kill |\n|---|--:|--:|--:|--:|"
    );
    let (options, mut random) =
        (format!("--threads 1 --checkpoint c --checkpoint-every {INTERVAL}"), fastrand::Rng::with_seed(1));
    for puzzle in ["wordle", "mastermind --colors 9", "match --words random-200"] {
        let case = Case::new(puzzle)?;
        let unbroken = case.time(LEXACT, "--threads 1")?;
        let (started, mut oldest) = (Instant::now(), Duration::ZERO);
        for _ in 0..KILLS {
            let (mut run, born) = (case.command(LEXACT, &options).stdout(Stdio::null()).spawn()?, Instant::now());
            std::thread::sleep(Duration::from_secs_f64(0.1 + random.f64() * 1.6 * unbroken / f64::from(KILLS)));
            run.kill()?;
            let age = fs::metadata(case.1.path().join("c"))?.modified()?.elapsed()?.min(born.elapsed());
            if run.wait()?.success() {
                return Err(format!("{puzzle}: the proof ended before the last kill").into());
            }
            oldest = oldest.max(age);
        }
        let broken = started.elapsed().as_secs_f64() + case.time(LEXACT, &options)?;
        let (extra, oldest) = ((broken - unbroken) / f64::from(KILLS), oldest.as_secs_f64());
        println!("| `{puzzle}` | {unbroken:.1} s | {broken:.1} s | {extra:.2} s | {oldest:.2} s |");
    }
    println!("\nThe interval is {INTERVAL} s.");
    Ok(())
}

pub fn workers() -> Fallible<()> {
    if !process::is_on_path("lexact-cluster") {
        println!("Skipped: lexact-cluster is not on PATH.");
        return Ok(());
    }
    println!("| case | one worker | two workers | ratio |\n|---|--:|--:|--:|");
    for puzzle in ["wordle --rank 100", "mastermind --colors 9"] {
        let case = Case::new(puzzle)?;
        let one = case.time("lexact-cluster", "--workers 1 --threads 1")?;
        let two = case.time("lexact-cluster", "--workers 2 --threads 1")?;
        println!("| `{puzzle}` | {one:.1} s | {two:.1} s | {:.2} |", one / two);
    }
    Ok(())
}

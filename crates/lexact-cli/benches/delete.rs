//! Measures the deletion game, and prints a Markdown table for each suite.
//!
//!     cargo bench -p lexact-cli --bench delete -- [SUITE...]
//!
//! `race` runs the command beside `delete_sweep`, if that is on PATH, and `reach` solves many random words.
//! Those two are the default. `close` solves words that are near a tie, and `large` needs 7 GiB.

use std::error::Error;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use fastrand::Rng;
use lexact::Limits;
use lexact::delete::{Solver, Word};
use wait4::Wait4;

type Fallible<T> = Result<T, Box<dyn Error>>;

const PEER: &str = "delete_sweep";
const HEAD: &str = "| words | command | time | peak memory | ratio |\n|---|---|--:|--:|--:|";

fn main() -> Fallible<()> {
    let mut suites: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    if suites.is_empty() {
        suites = vec!["race".into(), "reach".into()];
    }
    for suite in suites {
        println!("\n### {suite}\n");
        match suite.as_str() {
            "race" => {
                println!("{HEAD}");
                let one = ["--threads 1 --moves --method sweep", "--threads 1 --moves", "--threads 1"];
                race(100_000, 15, 3, Some(""), &one)?;
                race(1, 32, 5, Some(""), &[one[0], "--moves --method sweep", "--moves"])?;
                race(1, 22, 3, Some("--memo"), &["--threads 1"])?;
                race(20, 22, 1, Some("--memo"), &["--threads 1"])?;
            }
            "large" => {
                println!("{HEAD}");
                race(1, 36, 1, Some(""), &["--moves --method sweep"])?;
                race(1, 38, 1, None, &["--moves --method sweep --memory 18G"])?;
                race(1, 100_000_000, 1, None, &["--memory 16G"])?;
            }
            "reach" => {
                reach(random_letters, &[(30, 100_000), (44, 100_000), (45, 100_000), (1000, 1000), (1_000_000, 10)])?
            }
            "close" => reach(a_third_falling, &[(36, 300), (44, 300)])?,
            _ => return Err("the suites are race, reach, close and large".into()),
        }
    }
    Ok(())
}

struct Run {
    seconds: f64,
    peak_bytes: u64,
    /// Hashes of the winners, and of the whole output.
    answers: [u64; 2],
}

/// Times a whole process, or gives `None` if there is no such program.
fn run(program: &str, args: &str, input: &Path) -> Fallible<Option<Run>> {
    let mut command = Command::new(program);
    command.args(args.split_whitespace()).stdin(File::open(input)?).stdout(Stdio::piped());
    let started = Instant::now();
    let mut child = match command.spawn() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        child => child?,
    };
    let [mut winners, mut whole] = [DefaultHasher::new(), DefaultHasher::new()];
    for line in BufReader::new(child.stdout.take().ok_or("no standard output")?).split(b'\n') {
        let line = line?;
        line.first().hash(&mut winners);
        line.hash(&mut whole);
    }
    let ended = child.wait4()?;
    if !ended.status.success() {
        return Err(format!("{command:?} failed: {}", ended.status).into());
    }
    let answers = [winners.finish(), whole.finish()];
    Ok(Some(Run { seconds: started.elapsed().as_secs_f64(), peak_bytes: ended.rusage.maxrss, answers }))
}

/// Runs the peer and each of our option sets in turn on the same random words, and prints their medians.
fn race(words: usize, letters: usize, rounds: usize, peer: Option<&str>, ours: &[&str]) -> Fallible<()> {
    let input = tempfile::NamedTempFile::new()?;
    let (mut rng, mut file) = (Rng::with_seed(letters as u64), BufWriter::new(input.as_file()));
    for _ in 0..words {
        (0..letters).try_for_each(|_| file.write_all(&[rng.u8(b'a'..=b'z')]))?;
        file.write_all(b"\n")?;
    }
    file.flush()?;

    let theirs = peer.map(|args| (PEER, PEER, args.to_owned(), Vec::new()));
    let ours = ours.iter().map(|args| ("lexact", env!("CARGO_BIN_EXE_lexact"), format!("delete {args}"), Vec::new()));
    let mut sides: Vec<_> = theirs.into_iter().chain(ours).collect();
    for _ in 0..rounds {
        for (_, program, args, runs) in &mut sides {
            runs.extend(run(program, args, input.path())?);
        }
    }
    let mut baseline: Option<Run> = None;
    for (name, _, args, mut runs) in sides {
        let row = format!("| {words} of {letters} letters | `{}` |", format!("{name} {args}").trim_end());
        if runs.is_empty() {
            println!("{row} not on PATH | | |");
            continue;
        }
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let run = runs.swap_remove(runs.len() / 2);
        let compared = usize::from(args.contains("--moves"));
        if baseline.as_ref().is_some_and(|peer| peer.answers[compared] != run.answers[compared]) {
            return Err(format!("{PEER} and lexact {args} disagree").into());
        }
        let ratio = baseline.as_ref().map(|peer| format!("{:.1}", peer.seconds / run.seconds)).unwrap_or_default();
        println!("{row} {:.4} s | {} MiB | {ratio} |", run.seconds, run.peak_bytes.div_ceil(1 << 20));
        if name == PEER {
            baseline = Some(run);
        }
    }
    Ok(())
}

fn random_letters(rng: &mut Rng, letters: usize) -> Result<Word, lexact::Error> {
    Word::from_letters(&(0..letters).map(|_| rng.lowercase()).collect::<String>())
}

/// Numbers of which a third fall steadily and the rest are random. At these lengths neither player is ahead.
fn a_third_falling(rng: &mut Rng, letters: usize) -> Result<Word, lexact::Error> {
    let entry = |place| if rng.u8(..3) == 0 { letters - place } else { rng.usize(..letters) }.to_string();
    Word::from_numbers(&(0..letters).map(entry).collect::<Vec<_>>().join(" "))
}

/// Finds the winner of many words through the library, each on one thread within a minute and 16 GiB.
fn reach(draw: fn(&mut Rng, usize) -> Result<Word, lexact::Error>, cases: &[(usize, usize)]) -> Fallible<()> {
    println!("| letters | words | solved | median | slowest | most positions searched |\n|--:|--:|--:|--:|--:|--:|");
    let limits = Limits::new().threads(1).memory(16 << 30).time(Duration::from_secs(60));
    for &(letters, words) in cases {
        let searched = Arc::new(AtomicU64::new(0));
        let most = Arc::clone(&searched);
        let mut solver = Solver::new(&limits).on_progress(move |progress| {
            most.fetch_max(if progress.total().is_none() { progress.positions() } else { 0 }, Relaxed);
        });
        let (mut rng, mut times, mut solved) = (Rng::with_seed(letters as u64), Vec::new(), 0);
        for _ in 0..words {
            let (word, started) = (draw(&mut rng, letters)?, Instant::now());
            solved += usize::from(solver.first_player_wins(&word).is_ok());
            times.push(started.elapsed());
        }
        times.sort();
        let searched = Some(searched.load(Relaxed)).filter(|&n| n > 0).map_or("under 1024".into(), |n| n.to_string());
        println!(
            "| {letters} | {words} | {solved} | {:.1?} | {:.1?} | {searched} |",
            times[words / 2],
            times[words - 1]
        );
    }
    Ok(())
}

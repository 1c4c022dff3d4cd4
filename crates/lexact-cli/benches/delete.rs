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
            "reach" => reach(&[(30, 100_000), (44, 100_000), (45, 100_000), (1000, 1000), (1_000_000, 10)])?,
            "close" => close(10_000)?,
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

/// A name, and a source of rows of numbers of a given length.
type Family = (&'static str, fn(&mut Rng, usize) -> Vec<usize>);

/// Families that are often near a tie at 40 to 64 letters.
const FAMILIES: [Family; 5] = [
    ("25–55% fall steadily, the rest are random", |rng, n| {
        let share = rng.u8(25..=55);
        (0..n).map(|place| if rng.u8(..100) < share { n - place } else { rng.usize(..n) }).collect()
    }),
    ("a falling row with noise", |rng, n| {
        let noise = rng.usize(2 * n..8 * n);
        (0..n).map(|place| 10 * (n - place) + rng.usize(..noise)).collect()
    }),
    ("a falling and a rising chain, interleaved", |rng, n| {
        let (share, mut levels) = (rng.u8(15..=50), [100 * n, 0]);
        let mut entry = |_| {
            let (chain, step) = (usize::from(rng.u8(..100) >= share), rng.usize(1..200));
            levels[chain] =
                [levels[0].saturating_sub(step * 100 / usize::from(share)), levels[1] + step * 3 / 2][chain];
            levels[chain]
        };
        (0..n).map(&mut entry).collect()
    }),
    ("the same with noise", |rng, n| {
        let (share, noise) = (rng.u8(30..=70), rng.usize(1..3 * n));
        (0..n).map(|place| 10 * if rng.u8(..100) < share { place } else { n - place } + rng.usize(..noise)).collect()
    }),
    ("random over 3 to 6 letters", |rng, n| {
        let alphabet = rng.usize(3..=6);
        (0..n).map(|_| rng.usize(..alphabet)).collect()
    }),
];

/// Counts the words of each family whose winner is not found within a second, on one thread.
fn close(words: usize) -> Fallible<()> {
    println!("| family | words | over a second |\n|---|--:|--:|");
    let limits = Limits::new().threads(1).memory(256 << 20).time(Duration::from_secs(1));
    for (name, draw) in FAMILIES {
        let (mut rng, mut slow) = (Rng::with_seed(1), 0);
        for _ in 0..words {
            let letters = rng.usize(40..=64);
            let numbers: Vec<_> = draw(&mut rng, letters).iter().map(usize::to_string).collect();
            let word = Word::from_numbers(&numbers.join(" "))?;
            slow += usize::from(!word.rises() && Solver::new(&limits).first_player_wins(&word).is_err());
        }
        println!("| {name} | {words} | {slow} |");
    }
    Ok(())
}

/// Finds the winner of many random words through the library, each on one thread within a minute and 16 GiB.
fn reach(cases: &[(usize, usize)]) -> Fallible<()> {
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
            let (word, started) = (random_letters(&mut rng, letters)?, Instant::now());
            solved += usize::from(solver.first_player_wins(&word).is_ok());
            times.push(started.elapsed());
        }
        times.sort();
        let searched = Some(searched.load(Relaxed)).filter(|&n| n > 0).map_or("few".into(), |n| n.to_string());
        println!(
            "| {letters} | {words} | {solved} | {:.1?} | {:.1?} | {searched} |",
            times[words / 2],
            times[words - 1]
        );
    }
    Ok(())
}

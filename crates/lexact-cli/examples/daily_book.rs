//! Writes the opening book of the game `daily` into a folder. `scripts/daily-book.sh` runs it.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Parser;
use lexact::Limits;
use lexact::guess::{Book, Game, Mode, Puzzle, Solver};

/// The opener is chosen for this many of the likeliest words, where the search gets much further than on all.
const LIKELIEST: usize = 2500;
/// In choosing among the best openers, a lost game counts as this many guesses.
const LOSS: f64 = 100.0;

#[derive(Parser)]
struct Args {
    folder: PathBuf,
    #[arg(long)]
    hard: bool,
    /// The seconds for choosing the opener
    #[arg(long, default_value_t = 60)]
    choose: u64,
    /// Take this opener, and do not choose one
    #[arg(long)]
    first: Option<String>,
    /// The seconds for each position after the opener
    #[arg(long, default_value_t = 3)]
    each: u64,
    #[arg(long, default_value_t = 0)]
    threads: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let puzzle = Puzzle::builder(Game::Daily).mode(if args.hard { Mode::Hard } else { Mode::Free }).build()?;
    let solver = |seconds| Solver::new().limits(Limits::new().threads(args.threads).time(Duration::from_secs(seconds)));
    let mut openers = Vec::from_iter(args.first.clone());
    if openers.is_empty() {
        for choice in solver(args.choose).rank(5).openers_for_the_likeliest(&puzzle, LIKELIEST)? {
            println!("{}: {:.4} for the likeliest words", choice.guess(), choice.stats().weighted_average());
            openers.push(choice.guess().into());
        }
    }
    // The whole dictionary decides among them.
    let study = |folder: &Path, opener: &str| solver(args.each).book(Book::in_folder(folder)).study(&puzzle, opener);
    let mut tried = Vec::new();
    for opener in &openers {
        let scratch = tempfile::tempdir()?;
        let stats = study(scratch.path(), opener)?.stats().clone();
        let (average, lost) = (stats.weighted_average(), stats.secrets() - stats.found());
        println!("{opener}: {average:.4} on average, {lost} words lost, a chance of {:.6} to win", stats.chance());
        tried.push((average + LOSS * (1.0 - stats.chance()), scratch));
    }
    let (_, best) = tried.iter().min_by(|a, b| a.0.total_cmp(&b.0)).ok_or("there is no opener")?;
    fs::create_dir_all(&args.folder)?;
    for entry in fs::read_dir(best)? {
        let entry = entry?;
        fs::copy(entry.path(), args.folder.join(entry.file_name()))?;
    }
    Ok(())
}

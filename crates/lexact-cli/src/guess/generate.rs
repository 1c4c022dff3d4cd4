//! `lexact generate`: a seeded random list, or a case for the judge.

use lexact::guess::Case;

use super::show;
use crate::exit::{Exit, Outcome};

/// Make a random list of words, or a case for the judge
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lexact generate --count 100 --seed 1 > words.txt
  lexact generate --count 100 --seed 1 --case | lexact judge - --all-secrets")]
pub struct Args {
    /// The number of words
    #[arg(long, value_name = "N", default_value_t = 100)]
    count: usize,

    /// The same seed always gives the same words
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// The letters in a word
    #[arg(long, value_name = "N", default_value_t = 6)]
    length: usize,

    /// Use the first N letters of a to z
    #[arg(long, value_name = "N", default_value_t = 26)]
    letters: usize,

    /// Print a judge's case, with one of the words as the secret
    #[arg(long)]
    case: bool,

    /// The case's allowedGuesses
    #[arg(long, value_name = "N", default_value_t = 10, requires = "case")]
    max_guesses: u32,
}

pub fn run(args: &Args) -> Outcome {
    let case = Case::random(args.count, args.length, args.letters, args.max_guesses, args.seed)?;
    let text = if args.case { case.to_json() } else { case.words().collect::<Vec<_>>().join("\n") };
    show::print(&(text + "\n"))?;
    Ok(Exit::Answered)
}

//! The `lexact` command.

mod budget;
mod completions;
mod delete;
mod exit;
mod guess;
mod progress;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Plays word games perfectly, and says whether an answer is proven.
#[derive(Parser)]
#[command(name = "lexact", version, max_term_width = 110)]
#[command(after_help = "Examples:
  lexact play wordle
  lexact next wordle crane=..y.g
  lexact solve mastermind --out strategy.html
  lexact generate --count 100 --seed 1 --case | lexact judge - --all-secrets
  lexact delete banana")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(guess::solve::Args),
    Next(guess::next::Args),
    Play(guess::play::Args),
    Review(guess::review::Args),
    Check(guess::check::Args),
    Judge(guess::judge::Args),
    Generate(guess::generate::Args),
    Delete(delete::Args),
    Completions(completions::Args),
}

fn main() -> ExitCode {
    exit::finish(match Cli::parse().command {
        Command::Solve(args) => guess::solve::run(&args),
        Command::Next(args) => guess::next::run(&args),
        Command::Play(args) => guess::play::run(args),
        Command::Review(args) => guess::review::run(&args),
        Command::Check(args) => guess::check::run(&args),
        Command::Judge(args) => guess::judge::run(&args),
        Command::Generate(args) => guess::generate::run(&args),
        Command::Delete(args) => delete::run(&args),
        Command::Completions(args) => completions::run(&args),
    })
}

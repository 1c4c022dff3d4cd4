//! The `lexact` command, as a library, so that the Python package can provide the same command.
//!
//! To solve puzzles from Rust, use the `lexact` crate.

mod budget;
mod cluster;
mod completions;
mod delete;
mod exit;
mod guess;
mod memory;
mod progress;
mod signals;

use std::ffi::OsString;
use std::io::{Write, stdout};

use clap::{CommandFactory, Parser, Subcommand};

/// Code that the Python bindings share with the command. This is not a public interface.
#[doc(hidden)]
pub mod common {
    pub use crate::budget::parse_size;
    pub use crate::cluster::{Cluster, run as run_on_cluster};
    pub use crate::guess::search::book;
    pub use crate::memory::default_memory;
}

/// Plays word games perfectly, and says whether an answer is proven.
#[derive(Parser)]
#[command(name = "lexact", version, max_term_width = 110)]
#[command(after_help = "Examples:
  lexact play daily
  lexact next daily crane=..y.g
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

/// Runs the command and returns its exit code. The first argument is the program's name.
///
/// This is for the Python package's `lexact` command. It takes over Ctrl-C, SIGTERM and the standard streams,
/// so call it once, from a process that has no other job.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    execute(Cli::command(), arguments, |cli: Cli| dispatch(cli.command))
}

fn execute<P: Parser>(
    command: clap::Command,
    arguments: impl IntoIterator<Item = OsString>,
    run: impl FnOnce(P) -> exit::Outcome,
) -> u8 {
    let code = match command.try_get_matches_from(arguments).and_then(|matches| P::from_arg_matches(&matches)) {
        Ok(parsed) => exit::finish(run(parsed)),
        Err(usage) => {
            let _ = usage.print();
            usage.exit_code() as u8
        }
    };
    // Rust flushes standard output when `main` returns, but the caller may be Python.
    let _ = stdout().flush();
    code
}

fn dispatch(command: Command) -> exit::Outcome {
    match command {
        Command::Solve(args) => guess::solve::run(&args),
        Command::Next(args) => guess::next::run(&args),
        Command::Play(args) => guess::play::run(args),
        Command::Review(args) => guess::review::run(&args),
        Command::Check(args) => guess::check::run(&args),
        Command::Judge(args) => guess::judge::run(&args),
        Command::Generate(args) => guess::generate::run(&args),
        Command::Delete(args) => delete::run(&args),
        Command::Completions(args) => completions::run(&args),
    }
}

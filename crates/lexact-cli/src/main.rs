//! The `lexact` command.

mod budget;
mod completions;
mod delete;
mod exit;
mod progress;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Plays word games perfectly, and says whether an answer is proven.
#[derive(Parser)]
#[command(name = "lexact", version, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Delete(delete::Args),
    Completions(completions::Args),
}

fn main() -> ExitCode {
    exit::finish(match Cli::parse().command {
        Command::Delete(args) => delete::run(&args),
        Command::Completions(args) => completions::run(&args),
    })
}

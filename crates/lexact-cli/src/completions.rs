//! `lexact completions`: a script that teaches a shell our commands and options.

use std::io::{Write, stdout};

use clap::CommandFactory;
use clap_complete::Shell;

use crate::exit::{Exit, Outcome};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(lexact completions bash)
  lexact completions fish > ~/.config/fish/completions/lexact.fish")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: &Args) -> Outcome {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "lexact", &mut script);
    stdout().write_all(&script)?;
    Ok(Exit::Answered)
}

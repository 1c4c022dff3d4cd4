//! The `lexact` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    lexact_cli::run(std::env::args_os()).into()
}

//! Times one whole process, start-up included.

use std::error::Error;
use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub type Fallible<T> = Result<T, Box<dyn Error>>;

pub struct Run {
    pub seconds: f64,
    pub peak_bytes: u64,
    pub output: String,
}

pub fn run(command: &mut Command, input: &str) -> Fallible<Run> {
    let started = Instant::now();
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    // Inputs are far smaller than a pipe, so this cannot block.
    child.stdin.take().ok_or("no standard input")?.write_all(input.as_bytes())?;
    let mut output = String::new();
    child.stdout.take().ok_or("no standard output")?.read_to_string(&mut output)?;
    let ended = child.wait4()?;
    let seconds = started.elapsed().as_secs_f64();
    if !ended.status.success() {
        return Err(format!("{command:?} failed: {}", ended.status).into());
    }
    Ok(Run { seconds, peak_bytes: ended.rusage.maxrss, output })
}

pub fn is_on_path(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join(program).is_file())
}

//! Runs the user's program against the judge. A crash, a hang or bad output only loses the game.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use lexact::Stop;
use lexact::guess::{Case, Master};
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::exit::Failure;

const LONGEST_LINE: u64 = 1024;
/// How often to check for Ctrl-C while waiting for the program.
const POLL: Duration = Duration::from_millis(20);
/// How long a program may take to end by itself once its game is over.
const EXIT_GRACE: Duration = Duration::from_millis(100);

/// Plays one game. A program that ends it early forfeits it.
pub fn play(
    command: &[OsString],
    timeout: Duration,
    stop: &Stop,
    case: &Case,
    master: &mut Master,
) -> Result<(), Failure> {
    let mut program = Program::start(command)?;
    let words: String = case.words().flat_map(|word| [word, "\n"]).collect();
    program.send(format!("{} {}\n{words}", case.words().len(), case.budget()));
    while !master.is_over() {
        match program.guess(timeout, stop) {
            Ok(word) => program.send(format!("{}\n", master.guess(&word))),
            Err(reason) => master.forfeit(&reason),
        }
    }
    Ok(())
}

/// Why a program gave no line.
pub enum Silence {
    Ended(Option<ExitStatus>),
    TimedOut(Duration),
}

impl Silence {
    /// `goal` is what should have come first, and `hint` is for a program that is late.
    pub fn describe(&self, who: &str, goal: &str, hint: &str) -> String {
        match self {
            Self::Ended(Some(status)) => format!("{who} ended ({status}) before {goal}"),
            Self::Ended(None) => format!("{who} closed its output before {goal}"),
            Self::TimedOut(timeout) => format!("{who} gave no guess within {} s{hint}", timeout.as_secs_f64()),
        }
    }
}

/// A running program. Its pipes are served by threads, so that neither can block the judge.
pub struct Program {
    child: Box<dyn ChildWrapper>,
    input: Option<Sender<String>>,
    lines: Receiver<Vec<u8>>,
}

impl Program {
    pub fn start(command: &[OsString]) -> Result<Self, Failure> {
        let mut builder = Command::new(&command[0]);
        builder.args(&command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        // A process group, or on Windows a job, lets its children be killed with it.
        let mut builder = CommandWrap::from(builder);
        #[cfg(unix)]
        builder.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        builder.wrap(process_wrap::std::JobObject);
        let mut child = builder
            .spawn()
            .map_err(|error| Failure::input(format!("cannot start {}: {error}", command[0].display())))?;

        let ((input, texts), (reader, lines)) = (mpsc::channel::<String>(), mpsc::sync_channel(1));
        if let (Some(mut stdin), Some(stdout)) = (child.stdin().take(), child.stdout().take()) {
            thread::spawn(move || texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes())));
            thread::spawn(move || {
                let mut stdout = BufReader::new(stdout);
                loop {
                    let mut line = Vec::new();
                    let read = stdout.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
                    if !matches!(read, Ok(1..)) || reader.send(line).is_err() {
                        break;
                    }
                }
            });
        }
        Ok(Self { child, input: Some(input), lines })
    }

    /// Write errors are ignored: a program that has stopped reading fails at its next answer.
    pub fn send(&self, text: String) {
        if let Some(input) = &self.input {
            let _ = input.send(text);
        }
    }

    /// The next line, or the next part of a long one, unless the time since `asked` runs out first.
    pub fn line(&mut self, asked: Instant, timeout: Duration, stop: &Stop) -> Result<Vec<u8>, Silence> {
        while !stop.is_triggered() && (timeout.is_zero() || asked.elapsed() < timeout) {
            match self.lines.recv_timeout(POLL) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Ended(self.ending())),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(Silence::TimedOut(timeout))
    }

    fn guess(&mut self, timeout: Duration, stop: &Stop) -> Result<String, String> {
        let describe =
            |silence: Silence| silence.describe("the program", "it found the secret", "; does it flush its output?");
        let line = self.line(Instant::now(), timeout, stop).map_err(describe)?;
        let text = String::from_utf8_lossy(&line);
        let word = text.trim();
        let is_odd = |c: char| {
            c.is_whitespace() || c.is_control() || c.is_ascii_punctuation() || c == char::REPLACEMENT_CHARACTER
        };
        if word.is_empty() || word.contains(is_odd) || line.len() as u64 == LONGEST_LINE {
            let start: String = word.chars().take(40).collect();
            return Err(format!(
                "the program printed {start:?}, which is not a guess; print anything else to standard error"
            ));
        }
        Ok(word.into())
    }

    /// The program's exit status, if it exits within the grace period.
    fn ending(&mut self) -> Option<ExitStatus> {
        let since = Instant::now();
        loop {
            match self.child.inner_mut().try_wait() {
                Ok(None) if since.elapsed() < EXIT_GRACE => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.input = None;
        self.ending();
        let _ = self.child.start_kill();
        // The program may have left its process group.
        let _ = self.child.inner_mut().start_kill();
        let _ = self.child.inner_mut().wait();
    }
}

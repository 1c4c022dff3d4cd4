//! How a command ends: its exit code, and its messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use lexact::ErrorKind;

/// The exit codes, which scripts rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// There is an answer, proven or not.
    Answered = 0,
    /// The answer is no.
    No = 1,
    /// Bad usage or input.
    Input = 2,
    /// A limit was reached before any answer.
    Limit = 3,
    /// lexact found a fault in itself, and gives no answer.
    Internal = 4,
}

impl From<ErrorKind> for Exit {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Impossible => Self::No,
            ErrorKind::Limit => Self::Limit,
            ErrorKind::Internal => Self::Internal,
            _ => Self::Input,
        }
    }
}

/// Why a command ended early.
#[derive(Debug)]
pub enum Failure {
    /// A message for the user, and the exit code that goes with it.
    Message(Exit, String),
    /// The reader closed our output, as `head` does. The command ends quietly.
    ClosedPipe,
}

/// What every subcommand returns.
pub type Outcome = Result<Exit, Failure>;

impl Failure {
    pub fn input(message: impl Display) -> Self {
        Self::Message(Exit::Input, message.to_string())
    }

    pub fn limit(message: impl Display) -> Self {
        Self::Message(Exit::Limit, message.to_string())
    }

    /// Names the file or other source that the message is about.
    pub fn about(self, source: impl Display) -> Self {
        match self {
            Self::Message(exit, message) => Self::Message(exit, format!("{source}: {message}")),
            Self::ClosedPipe => self,
        }
    }
}

impl From<lexact::Error> for Failure {
    fn from(error: lexact::Error) -> Self {
        Self::Message(error.kind().into(), error.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::input(error),
        }
    }
}

/// What to press at a terminal to end the input.
pub const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// Tells the user something on standard error. Unlike `eprintln!`, it cannot panic.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "lexact: {message}");
}

/// Reports how a command ended, and returns its exit code.
pub fn finish(outcome: Outcome) -> u8 {
    let exit = match outcome {
        Ok(exit) => exit,
        Err(Failure::ClosedPipe) => Exit::Answered,
        Err(Failure::Message(exit, message)) => {
            tell(message);
            exit
        }
    };
    exit as u8
}

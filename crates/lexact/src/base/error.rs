//! The one error type of the library.

/// Why a call gave no answer. Its text names the cause and is fit to show to a user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The kinds of [`Error`] that a caller may want to treat differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or the options are at fault.
    Input,
    /// The answer is no: no strategy fits the cap, or no word fits the clues.
    Impossible,
    /// Time or memory ran out, or the work was stopped, before there was any answer.
    Limit,
}

impl Error {
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Input, message: message.into() }
    }

    pub(crate) fn impossible(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Impossible, message: message.into() }
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Limit, message: message.into() }
    }

    /// The same error, with what it is about in front.
    pub(crate) fn about(self, source: impl std::fmt::Display) -> Self {
        Self { message: format!("{source}: {}", self.message), ..self }
    }

    /// What kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

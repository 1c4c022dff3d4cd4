//! The one error type of the library.

use super::{Message, Setting, message};

/// Why a call gave no answer. Its text names the cause and is fit to show to a user.
///
/// The text names options by the command's flags. [`message_with`](Self::message_with) spells them otherwise.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: Message,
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
    /// The search found one of its own invariants broken. That is a fault in lexact: there is no
    /// answer, and nothing was stored.
    Internal,
}

impl Error {
    pub(crate) fn input(message: impl Into<Message>) -> Self {
        Self { kind: ErrorKind::Input, message: message.into() }
    }

    pub(crate) fn impossible(message: impl Into<Message>) -> Self {
        Self { kind: ErrorKind::Impossible, message: message.into() }
    }

    pub(crate) fn limit(message: impl Into<Message>) -> Self {
        Self { kind: ErrorKind::Limit, message: message.into() }
    }

    pub(crate) fn internal(fault: &str) -> Self {
        let message = format!("internal error: {fault}; this is a fault in lexact, and nothing was stored");
        Self { kind: ErrorKind::Internal, ..Self::input(message) }
    }

    /// The same error, with what it is about in front.
    pub(crate) fn about(self, source: impl std::fmt::Display) -> Self {
        Self { message: message!(format!("{source}: "), self.message), ..self }
    }

    /// What kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The error's text, with each option that it names spelt by `spell`. That also gets the option's value, if the
    /// text names one. Words and file names that the text quotes are left as they are.
    ///
    /// ```
    /// use lexact::guess::{Game, Puzzle};
    ///
    /// let error = Puzzle::builder(Game::Match).build().unwrap_err();
    /// assert_eq!(error.to_string(), "match has no list of its own; give one with --words");
    /// assert!(error.message_with(|setting, _| format!("{}=", setting.name())).ends_with("give one with words="));
    /// ```
    pub fn message_with(&self, spell: impl Fn(Setting, Option<&str>) -> String) -> String {
        self.message.spelt(spell)
    }
}

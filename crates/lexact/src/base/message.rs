//! Messages that name options as data, so that each front end can spell them in its own way.
//!
//! Never write a flag into a message's text. Name its [`Setting`]: `message!("use ", Setting::Words)`.

use std::fmt;

/// An option that a message names. [`Error::message_with`](super::Error::message_with) lets you spell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// The list of secrets.
    Words,
    /// The length of the words to take.
    Length,
    /// Whether the secrets have weights.
    Weighted,
    /// The encoding of a file.
    Encoding,
    /// The array or section that holds the words.
    Key,
    /// The column that holds the words.
    Column,
    /// The preset for a language's letters.
    Language,
    /// The rules for a language's letters.
    Letters,
    /// How words are cut into tiles.
    Tiles,
    /// The length of a generated code.
    Pegs,
    /// The number of colours in a generated code.
    Colors,
    /// Hard mode.
    Hard,
    /// The mode in which a guess must fit every clue.
    Consistent,
    /// Nerdle's commutative answers.
    Commutative,
    /// The cap.
    MaxGuesses,
    /// The objective.
    Minimize,
    /// The number of boards.
    Boards,
    /// The exact search or a one-step rule.
    Method,
    /// The fixed opening.
    First,
    /// The memory limit.
    Memory,
    /// The host who dodges.
    Adversary,
    /// The openers to rank.
    Openers,
    /// The secret of a game under review.
    Secret,
}

impl Setting {
    /// The command's flag without its leading dashes, such as `max-guesses`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Words => "words",
            Self::Length => "length",
            Self::Weighted => "weighted",
            Self::Encoding => "encoding",
            Self::Key => "key",
            Self::Column => "column",
            Self::Language => "language",
            Self::Letters => "letters",
            Self::Tiles => "tiles",
            Self::Pegs => "pegs",
            Self::Colors => "colors",
            Self::Hard => "hard",
            Self::Consistent => "consistent",
            Self::Commutative => "commutative",
            Self::MaxGuesses => "max-guesses",
            Self::Minimize => "minimize",
            Self::Boards => "boards",
            Self::Method => "method",
            Self::First => "first",
            Self::Memory => "memory",
            Self::Adversary => "adversary",
            Self::Openers => "openers",
            Self::Secret => "secret",
        }
    }

    /// Whether the option is just on or off, and takes no value.
    pub fn is_switch(self) -> bool {
        matches!(self, Self::Weighted | Self::Hard | Self::Consistent | Self::Commutative | Self::Adversary)
    }

    /// The option with one of its values, as in `--minimize worst`.
    pub(crate) fn with(self, value: &'static str) -> Message {
        Message(vec![Part::Setting(self, Some(value))])
    }
}

/// Text with options in it. `Display` spells them as the command's flags.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Setting(Setting, Option<&'static str>),
}

/// Joins texts, [`Setting`]s and other messages into a [`Message`].
macro_rules! message {
    ($($part:expr),+ $(,)?) => { $crate::base::Message::default()$(.then($part))+ };
}
pub(crate) use message;

impl Message {
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    pub fn spelt(&self, spell: impl Fn(Setting, Option<&str>) -> String) -> String {
        let part = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Setting(setting, value) => spell(*setting, *value),
        };
        self.0.iter().map(part).collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelt(|setting, value| match value {
            Some(value) => format!("--{} {value}", setting.name()),
            None => format!("--{}", setting.name()),
        }))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Part::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Part::Setting(setting, None)])
    }
}

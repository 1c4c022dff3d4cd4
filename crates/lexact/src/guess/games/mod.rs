//! The games. Each has a file that says how it is scored and which words it brings.

mod bulls;
mod custom;
pub(crate) mod daily;
mod english;
mod jotto;
mod mastermind;
mod matching;
pub(crate) mod nerdle;
mod options;
mod wordle;

pub(crate) use english::NAME as ENGLISH;
pub use options::{Mode, Objective};

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::guess::scoring::Scoring;
use crate::words::WordList;
use crate::words::spelling::shown;

/// A guessing game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// LeetCode 843: the feedback is the number of positions that match.
    Match,
    /// Fallout's terminals: [`Match`](Self::Match) with four attempts.
    Fallout,
    /// A colour for each letter, and six guesses.
    Wordle,
    /// Black and white pegs.
    Mastermind,
    /// Bulls and Cows: Mastermind on digits, with none repeated.
    Bulls,
    /// The number of letters in common.
    Jotto,
    /// Wordle on equations.
    Nerdle,
    /// A game of your own, from a [`FeedbackTable`](crate::guess::FeedbackTable).
    Custom,
    /// The real daily Wordle: any word of the dictionary may be the secret, but some are far likelier than others.
    Daily,
    /// Mastermind with black pegs only: the rule of [`Match`](Self::Match), on all codes.
    BlackOnly,
}

pub(crate) struct Rules {
    pub name: &'static str,
    /// A game that comes as a table has none of its own.
    pub scoring: Option<Scoring>,
    pub cap: Option<u32>,
    pub objective: Objective,
    /// Whether the real game may accept words that our lists lack.
    pub open_lists: bool,
    pub words: Words,
}

/// The secrets, and any further guesses.
type OwnLists = (WordList, Option<WordList>);

/// Where the words come from when the user brings none.
pub(crate) enum Words {
    None,
    /// Words of a default or a given length.
    ByLength(u32, fn(usize) -> Result<OwnLists, Error>),
    /// The daily dictionary, whose weights depend on the past answers.
    Daily,
    /// Every code, with default or given numbers of pegs and colours.
    Codes((u32, u32), fn(usize, usize) -> Result<WordList, Error>),
}

impl Game {
    /// Every game whose rules the library knows, which is all but [`Custom`](Self::Custom).
    pub const ALL: &[Self] = &[
        Self::Match,
        Self::Fallout,
        Self::Wordle,
        Self::Mastermind,
        Self::Bulls,
        Self::Jotto,
        Self::Nerdle,
        Self::Daily,
        Self::BlackOnly,
    ];

    /// Its name on the command line and in files.
    pub fn name(self) -> &'static str {
        self.rules().name
    }

    pub(crate) fn rules(self) -> &'static Rules {
        match self {
            Self::Match => &matching::MATCH,
            Self::Fallout => &matching::FALLOUT,
            Self::Wordle => &wordle::RULES,
            Self::Mastermind => &mastermind::RULES,
            Self::BlackOnly => &mastermind::BLACK_ONLY,
            Self::Bulls => &bulls::RULES,
            Self::Jotto => &jotto::RULES,
            Self::Nerdle => &nerdle::RULES,
            Self::Daily => &daily::RULES,
            Self::Custom => &custom::RULES,
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let game = Self::ALL.iter().copied().find(|game| game.name().eq_ignore_ascii_case(name));
        game.ok_or_else(|| Error::input(format!("there is no game called {}", shown(name))))
    }
}

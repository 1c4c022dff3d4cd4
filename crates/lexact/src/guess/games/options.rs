//! The options that every game has.

use crate::guess::search::model::Goal;

/// How clues restrict later guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Any word of the lists may be guessed.
    Free,
    /// Wordle's hard mode: greens stay in place, and revealed letters are used again.
    Hard,
    /// A guess must fit every clue so far.
    Consistent,
}

impl Mode {
    /// Its name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Hard => "hard",
            Self::Consistent => "consistent",
        }
    }
}

/// What a strategy minimises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// The guesses in total, with every secret found within the cap.
    Average,
    /// The guesses for the unluckiest secret, and nothing more.
    Worst,
    /// The secrets not found within the cap, then the guesses in total for the others.
    Losses,
}

impl Objective {
    /// Every objective.
    pub const ALL: &[Self] = &[Self::Average, Self::Worst, Self::Losses];

    /// Its name on the command line and in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Average => "average",
            Self::Worst => "worst",
            Self::Losses => "losses",
        }
    }
}

impl From<Objective> for Goal {
    fn from(objective: Objective) -> Self {
        match objective {
            Objective::Average => Self::Average,
            Objective::Worst => Self::Worst,
            Objective::Losses => Self::Losses,
        }
    }
}

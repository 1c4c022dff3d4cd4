//! Renamings of the codes, for games of pegs.
//!
//! A renaming keeps every score. Where it also keeps the legal guesses (every code is legal, or
//! just the candidates are), a set costs the same as its image, and if the image is the set itself,
//! so do a guess and its image.

mod black_pegs;
mod pegs;

use crate::guess::search::model::Problem;
use crate::guess::search::runtime::Key;

pub(super) enum Symmetry<'a> {
    Pegs(pegs::Symmetry<'a>),
    BlackPegs(black_pegs::Symmetry<'a>),
}

/// Some renamings that keep a set.
pub(super) enum Group {
    Pegs(pegs::Group),
    BlackPegs(Box<black_pegs::Group>),
}

impl<'a> Symmetry<'a> {
    /// The symmetry of a problem, if every renaming keeps its legal guesses and its weights.
    pub fn of(problem: &'a Problem) -> Option<Self> {
        pegs::Symmetry::of(problem).map(Self::Pegs).or_else(|| black_pegs::Symmetry::of(problem).map(Self::BlackPegs))
    }

    /// A key that most renamings of the set share, and no other set does.
    pub fn key(&self, secrets: impl Iterator<Item = u32> + Clone) -> Key {
        match self {
            Self::Pegs(symmetry) => symmetry.key(secrets),
            Self::BlackPegs(symmetry) => symmetry.key(secrets),
        }
    }

    /// The renamings that keep this set, if it has any besides the identity.
    pub fn group(&self, secrets: impl Iterator<Item = u32> + Clone) -> Option<Group> {
        match self {
            Self::Pegs(symmetry) => symmetry.group(secrets).map(Group::Pegs),
            Self::BlackPegs(symmetry) => symmetry.group(secrets).map(|group| Group::BlackPegs(group.into())),
        }
    }
}

impl Group {
    /// Whether no guess like this one was offered before.
    pub fn is_new(&mut self, guess: &[u8]) -> bool {
        match self {
            Self::Pegs(group) => group.is_new(guess),
            Self::BlackPegs(group) => group.is_new(guess),
        }
    }
}

//! Play that starts with a fixed opening.

use super::solver::Solver;
use crate::Error;
use crate::guess::puzzle::{Opening, Puzzle};

impl Solver {
    /// The fixed opening, which may have no words.
    pub(super) fn opening<'a>(&self, puzzle: &'a Puzzle) -> Result<Opening<'a>, Error> {
        self.first.as_ref().map_or(Ok(Opening::default()), |text| Opening::read(puzzle, text))
    }
}

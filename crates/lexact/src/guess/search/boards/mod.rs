//! The searches for several boards: exact in the endgame, and an estimate before it.

pub(crate) mod endgame;
pub(crate) mod estimate;
mod splitter;
mod table;

pub(crate) use splitter::Splitter;

use crate::guess::search::model::Problem;

/// The open boards, for the searches.
pub(crate) struct Field {
    /// Its secrets are the candidates of all boards together.
    pub problem: Problem,
    /// Each board's candidates. Boards with the same clues have the same, and others share none.
    pub boards: Vec<Vec<u32>>,
    /// The weight of each of the problem's secrets.
    pub weights: Vec<u64>,
}

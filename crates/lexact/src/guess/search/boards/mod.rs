//! The searches for several boards: exact in the endgame, and an estimate before it.

pub(crate) mod endgame;
pub(crate) mod estimate;
mod splitter;
mod table;

pub(crate) use splitter::Splitter;
pub(crate) use table::{HIT, Table};

use crate::Error;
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

/// A good guess for one board, from a quick look at a sample of its candidates.
pub(crate) fn quick_guess(problem: Problem, memory: u64) -> Result<u32, Error> {
    // The estimate takes as large a sample as its memory holds, so less of that makes it quicker.
    const MEMORY: u64 = 16 << 20;
    let boards = vec![(0..problem.secrets as u32).collect()];
    let weights = vec![1; problem.secrets];
    Ok(estimate::rank(&Field { problem, boards, weights }, memory.min(MEMORY))[0].0)
}

//! What one search is asked.

use crate::guess::puzzle::Position;
use crate::guess::search::model::{Goal, Measure};

/// What one search is to find.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub position: &'a Position,
    pub goal: Goal,
    /// In the puzzle's spelling.
    pub first: Option<&'a str>,
    pub rank: usize,
}

impl Question<'_> {
    /// What strategies are to be compared by.
    pub fn measure(&self) -> Measure {
        Measure { goal: self.goal, weighted: !self.position.uneven_weights(self.goal).is_empty() }
    }
}

//! Lets the tests see every bound that a search relies on, not just the answer at the root.

use super::context::SearchParams;
use crate::guess::search::model::{CachedBound, Costs};

pub(crate) type Auditor<'a> = &'a (dyn Fn(Costs, Claim) + Sync);

/// What a search believes of one position.
#[cfg_attr(not(test), allow(dead_code))]
pub(crate) struct Claim {
    pub candidates: Vec<u32>,
    /// The legal guesses, where clues restrict them.
    pub legal: Option<Vec<u32>>,
    pub left: u32,
    pub known: CachedBound,
}

impl SearchParams<'_> {
    #[inline(always)]
    pub fn audit(&self, claim: impl FnOnce() -> Claim) {
        if let Some(auditor) = self.context.auditor.filter(|_| cfg!(test) && self.is_exact()) {
            auditor(self.costs, claim());
        }
    }
}

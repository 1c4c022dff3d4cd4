//! All that a checkpoint keeps.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::tree::Node;
use crate::guess::search::skeleton::Branch;

/// These fields are those of a checkpoint file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Record {
    /// The width of the next beam search.
    #[serde(rename = "draft_width")]
    pub(super) beam_width: usize,
    /// By opener, the script of a strategy that is not proven.
    #[serde(rename = "drafts")]
    pub(super) unproven: BTreeMap<u32, Vec<u32>>,
    /// By cap, the openers by rising id. Only the least worst case takes more than one cap.
    pub(super) rounds: BTreeMap<u32, Vec<Node>>,
    /// The scripts of the finished ranking, once its ties are broken. Format 1 has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) tie_broken: Vec<Vec<u32>>,
    /// Rises with every change.
    #[serde(skip)]
    pub(super) changes: u64,
}

impl Record {
    /// Keeps the strategies, which are checked by playing them, and forgets all that was proved.
    pub fn doubt(&mut self) {
        let openers = std::mem::take(&mut self.rounds).into_values().rev().flatten();
        self.unproven.extend(openers.filter(|node| !node.strategy.is_empty()).map(|node| (node.id, node.strategy)));
        self.tie_broken.clear();
        self.changes += 1;
    }

    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// Makes sure that a round has these openers, and gives their indices in it.
    pub(super) fn admit(&mut self, cap: u32, openers: Vec<Branch>) -> Vec<usize> {
        let round = self.rounds.entry(cap).or_default();
        let find = |round: &[Node], id: u32| round.binary_search_by_key(&id, |node| node.id);
        let new: Vec<Node> =
            openers.iter().filter(|opener| find(round, opener.0).is_err()).copied().map(Node::new).collect();
        round.extend(new);
        round.sort_by_key(|node| node.id);
        openers.iter().filter_map(|opener| find(round, opener.0).ok()).collect()
    }

    /// The openers of a round, to be lent.
    pub(super) fn openers(&mut self, cap: u32) -> &mut [Node] {
        self.rounds.get_mut(&cap).map_or(&mut [], Vec::as_mut_slice)
    }

    /// The same, to be changed in a way that is worth saving.
    pub(super) fn change(&mut self, cap: u32) -> &mut [Node] {
        self.changes += 1;
        self.openers(cap)
    }

    pub(super) fn forget_unproven(&mut self, opener: u32) {
        self.unproven.remove(&opener);
    }
}

//! LeetCode 843 and Fallout's terminals. Against `acckzz`, `abcczz` scores 4: the positions that match.

use super::options::Objective;
use super::{Rules, Words};
use crate::guess::scoring::Scoring;

pub(super) const MATCH: Rules = Rules {
    name: "match",
    scoring: Some(Scoring::Matches),
    cap: None,
    objective: Objective::Average,
    open_lists: false,
    words: Words::None,
};

/// Four attempts do not always suffice, so the aim is to lose as rarely as possible.
pub(super) const FALLOUT: Rules = Rules { name: "fallout", cap: Some(4), objective: Objective::Losses, ..MATCH };

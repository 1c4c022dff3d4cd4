//! A game of the user's own. Its table brings the words and the scoring.

use super::{Rules, Words};
use crate::guess::Objective;

pub(super) static RULES: Rules = Rules {
    name: "custom",
    scoring: None,
    cap: None,
    objective: Objective::Average,
    open_lists: false,
    words: Words::None,
};

//! A game of the user's own. Its table brings the words and the scoring.

use super::options::Objective;
use super::{Rules, Words};

pub(super) static RULES: Rules = Rules {
    name: "custom",
    scoring: None,
    cap: None,
    objective: Objective::Average,
    open_lists: false,
    words: Words::None,
};

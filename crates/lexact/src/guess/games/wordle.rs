//! Wordle. Greens are given first; then, from the left, a letter is yellow while the secret has a
//! copy to spare. Against `those`, `geese` scores `...gg`.

use super::options::Objective;
use super::{Rules, Words, english};
use crate::guess::scoring::Scoring;

pub(super) const RULES: Rules = Rules {
    name: "wordle",
    scoring: Some(Scoring::Colours),
    cap: Some(6),
    objective: Objective::Average,
    open_lists: true,
    words: Words::ByLength(5, english::lists),
};

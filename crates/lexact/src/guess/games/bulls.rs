//! Bulls and Cows: Mastermind on digits, with none repeated in a secret or a guess. A code may start with 0.

use super::mastermind::{SYMBOLS, codes};
use super::{Rules, Words, mastermind};

pub(super) const RULES: Rules = Rules {
    name: "bulls",
    words: Words::Codes((4, 10), |pegs, digits| codes(SYMBOLS, pegs, digits, false)),
    ..mastermind::RULES
};

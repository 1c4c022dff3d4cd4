//! Jotto. A letter counts as often as both words have it, so against `geese`, `eerie` scores 3.
//! An anagram scores the full length, and only the secret scores `hit`.

use super::{Rules, wordle};
use crate::guess::scoring::Scoring;

pub(super) const RULES: Rules = Rules { name: "jotto", scoring: Some(Scoring::Common), cap: None, ..wordle::RULES };

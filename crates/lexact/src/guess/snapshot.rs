//! A whole puzzle as text, for the Python package's pickles. Every later release must read it.
//!
//! It holds the words themselves, so it depends on no file and on no list that a release brings.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Game, Mode, Objective, Puzzle};
use crate::Error;
use crate::words::spelling::Spelling;
use crate::words::{Log, WordList};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Snapshot {
    version: u32,
    game: String,
    name: String,
    secrets: Vec<String>,
    /// The guesses that are not secrets.
    others: Vec<String>,
    weights: Option<Vec<u64>>,
    spelling: Spelling,
    log: Option<Log>,
    colors: Option<u32>,
    mode: String,
    cap: Option<u32>,
    cap_is_default: bool,
    minimize: String,
}

fn damaged(fault: impl std::fmt::Display) -> Error {
    Error::input(format!("the stored puzzle is damaged: {fault}"))
}

impl Puzzle {
    /// All that the puzzle is made of. This is for the Python package, and is not a public interface.
    #[doc(hidden)]
    pub fn snapshot(&self) -> String {
        let snapshot = Snapshot {
            version: VERSION,
            game: self.game.name().into(),
            name: self.lists.name.clone(),
            secrets: self.secrets().map(Into::into).collect(),
            others: self.other_ids().map(|id| self.word(id).into()).collect(),
            weights: self.lists.weights.clone(),
            spelling: self.lists.spelling,
            log: self.lists.log.clone(),
            colors: self.colors,
            mode: self.mode.name().into(),
            cap: self.cap,
            cap_is_default: self.cap_is_default,
            minimize: self.objective.name().into(),
        };
        json!(snapshot).to_string()
    }

    /// The puzzle of a [`snapshot`](Self::snapshot).
    #[doc(hidden)]
    pub fn from_snapshot(text: &str) -> Result<Self, Error> {
        let stored: Snapshot = serde_json::from_str(text).map_err(damaged)?;
        if stored.version != VERSION {
            return Err(Error::input(format!("the stored puzzle has version {}; upgrade lexact", stored.version)));
        }
        let mode = [Mode::Free, Mode::Hard, Mode::Consistent].into_iter().find(|mode| mode.name() == stored.mode);
        let objective = Objective::ALL.iter().copied().find(|objective| objective.name() == stored.minimize);
        let (mode, objective) = mode.zip(objective).ok_or_else(|| damaged("its rules are unknown"))?;
        let is_weighing = |weights: &Vec<u64>| {
            let sum = weights.iter().fold(0, |sum: u64, &weight| sum.saturating_add(weight));
            weights.len() == stored.secrets.len() && !weights.contains(&0) && sum < 1 << 41
        };
        if !stored.weights.iter().all(is_weighing) {
            return Err(damaged("its weights do not suit its secrets"));
        }

        let mut secrets = WordList::new(&stored.name, &stored.secrets)?;
        if !secrets.words().eq(&stored.secrets) {
            return Err(damaged("its secrets are out of order"));
        }
        (secrets.weights, secrets.spelling, secrets.log) = (stored.weights, stored.spelling, stored.log);
        let mut builder = Self::builder(stored.game.parse::<Game>()?).secrets(secrets);
        if !stored.others.is_empty() {
            builder = builder.guesses(WordList::new(&stored.name, &stored.others)?);
        }
        let puzzle = builder.mode(mode).objective(objective).max_guesses(stored.cap.unwrap_or(0)).build()?;
        Ok(Self { colors: stored.colors, cap_is_default: stored.cap_is_default, ..puzzle })
    }
}

//! A whole puzzle as bytes, for the Python package's pickles. Every later release must read it.
//!
//! It holds the words themselves, so it depends on no file and on no list that a release brings. It is one
//! line of JSON and, for a game of the user's own, its cells: a row for each guess, two bytes a cell, the low one first.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Puzzle;
use super::builder::PuzzleBuilder;
use super::custom::FeedbackTable;
use super::palette::Palette;
use crate::Error;
use crate::guess::games::{Game, Mode, Objective};
use crate::words::spelling::Spelling;
use crate::words::{Log, WordList};

/// Version 2 added the letters of a language, the names of colours, and commutative answers.
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Snapshot {
    version: u32,
    game: String,
    name: String,
    secrets: Vec<String>,
    /// The guesses that are not secrets.
    others: Vec<String>,
    /// What the cells of a table stand for.
    feedback: Option<Vec<String>>,
    weights: Option<Vec<u64>>,
    spelling: Spelling,
    log: Option<Log>,
    colors: Option<u32>,
    #[serde(default)]
    color_names: Vec<String>,
    mode: String,
    #[serde(default)]
    commutative: bool,
    cap: Option<u32>,
    cap_is_default: bool,
    minimize: String,
}

impl Snapshot {
    fn known_game(&self) -> Result<PuzzleBuilder, Error> {
        let list = |words: &[String]| WordList::spelt(&self.name, words, &self.spelling);
        let mut secrets = list(&self.secrets)?;
        (secrets.weights, secrets.log) = (self.weights.clone(), self.log.clone());
        let builder = Puzzle::builder(self.game.parse::<Game>()?).secrets(secrets);
        Ok(if self.others.is_empty() { builder } else { builder.guesses(list(&self.others)?) })
    }

    fn own_game(&self, feedback: &[String], cells: &[u8]) -> Result<PuzzleBuilder, Error> {
        let cells: Vec<_> = cells.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        let guesses: Vec<_> = self.secrets.iter().chain(&self.others).collect();
        let table = FeedbackTable::new(&self.name, &guesses, &self.secrets, feedback, &cells)?;
        Ok(Puzzle::custom(FeedbackTable { weights: self.weights.clone(), ..table }))
    }
}

fn damaged(fault: impl std::fmt::Display) -> Error {
    Error::input(format!("the stored puzzle is damaged: {fault}"))
}

impl Puzzle {
    /// All that the puzzle is made of. This is for the Python package, and is not a public interface.
    #[doc(hidden)]
    pub fn snapshot(&self) -> Vec<u8> {
        let snapshot = Snapshot {
            version: VERSION,
            game: self.game.name().into(),
            name: self.lists.name.clone(),
            secrets: self.secrets().map(Into::into).collect(),
            others: self.other_ids().map(|id| self.word(id).into()).collect(),
            feedback: self.table().map(|table| table.feedback.iter().map(ToString::to_string).collect()),
            weights: self.lists.weights.clone(),
            spelling: Spelling::clone(&self.lists.spelling),
            log: self.lists.log.clone(),
            colors: self.colors,
            color_names: self.palette.names().into(),
            mode: self.mode.name().into(),
            commutative: self.commutative,
            cap: self.cap,
            cap_is_default: self.cap_is_default,
            minimize: self.objective.name().into(),
        };
        let mut bytes = format!("{}\n", json!(snapshot)).into_bytes();
        if let Some(table) = self.table() {
            // The hit has the highest code, and is the last feedback.
            let last = table.feedback.len() as u16 - 1;
            let cell = |guess: usize, secret| table.matrix.against(secret)[guess].min(last).to_le_bytes();
            for guess in 0..table.words.len() {
                bytes.extend((0..table.secrets).flat_map(|secret| cell(guess, secret)));
            }
        }
        bytes
    }

    /// The puzzle of a [`snapshot`](Self::snapshot).
    #[doc(hidden)]
    pub fn from_snapshot(bytes: &[u8]) -> Result<Self, Error> {
        let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
        let stored: Snapshot = serde_json::from_slice(parts.next().unwrap_or_default()).map_err(damaged)?;
        if !(1..=VERSION).contains(&stored.version) {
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

        let builder = match &stored.feedback {
            Some(feedback) => stored.own_game(feedback, parts.next().unwrap_or_default())?,
            None => stored.known_game()?,
        };
        let puzzle = builder
            .mode(mode)
            .commutative(stored.commutative)
            .objective(objective)
            .max_guesses(stored.cap.unwrap_or(0))
            .build()?;
        if !puzzle.secrets().eq(&stored.secrets) {
            return Err(damaged("its secrets are out of order"));
        }
        let palette = match &stored.color_names[..] {
            [] => Palette::default(),
            names => Palette::read(&names.join(",")).map_err(damaged)?,
        };
        Ok(Self {
            colors: stored.colors,
            palette,
            tallies: Default::default(),
            cap_is_default: stored.cap_is_default,
            ..puzzle
        })
    }
}

//! From the page's settings to a puzzle.

use lexact::guess::{Game, Mode, Objective, Puzzle};
use lexact::words::ListReader;
use serde::Deserialize;

use crate::fault::Fault;

/// The settings as the link has them: text, and empty for the game's default.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Setup {
    game: String,
    words: String,
    guesses: String,
    exclude: String,
    length: String,
    colors: String,
    mode: String,
    cap: String,
    minimize: String,
    accents: String,
    weights: String,
}

pub struct Loaded {
    pub puzzle: Puzzle,
    /// What was skipped or merged in reading the lists.
    pub notices: Vec<String>,
}

/// Keeps the puzzle that was asked for last.
#[derive(Default)]
pub struct Puzzles(Option<(Setup, Loaded)>);

impl Puzzles {
    pub fn get(&mut self, setup: &Setup) -> Result<&Loaded, Fault> {
        let kept = match self.0.take().filter(|(kept, _)| kept == setup) {
            Some(kept) => kept,
            None => (setup.clone(), setup.load()?),
        };
        Ok(&self.0.insert(kept).1)
    }
}

fn number(what: &str, text: &str) -> Result<Option<u32>, Fault> {
    let fault = |_| Fault::new(format!("{what} must be a whole number, not “{text}”"));
    (!text.is_empty()).then(|| text.parse().map_err(fault)).transpose()
}

/// The option with this name, if a name is given.
pub fn named<T: Copy>(what: &str, text: &str, all: &[T], name: fn(T) -> &'static str) -> Result<Option<T>, Fault> {
    let found = all.iter().copied().find(|&option| name(option) == text);
    if found.is_none() && !text.is_empty() {
        return Err(Fault::new(format!("there is no {what} called “{text}”")));
    }
    Ok(found)
}

impl Setup {
    fn load(&self) -> Result<Loaded, Fault> {
        let mut builder = Puzzle::builder(self.game.parse::<Game>()?);
        let fold = named("way to read accents", &self.accents, &["fold"], |name| name)?.is_some();
        let weighted = named("way to read weights", &self.weights, &["read"], |name| name)?.is_some();
        let mut reader = ListReader::new().fold_accents(fold);
        if let Some(length) = number("the length", &self.length)? {
            (builder, reader) = (builder.length(length), reader.length(length as usize));
        }
        if let Some(colors) = number("the number of colours", &self.colors)? {
            builder = builder.colors(colors);
        }
        if let Some(cap) = number("the number of guesses allowed", &self.cap)? {
            builder = builder.max_guesses(cap);
        }
        if let Some(mode) = named("mode", &self.mode, &[Mode::Free, Mode::Hard, Mode::Consistent], Mode::name)? {
            builder = builder.mode(mode);
        }
        if let Some(objective) = named("aim", &self.minimize, Objective::ALL, Objective::name)? {
            builder = builder.objective(objective);
        }

        let mut notices = Vec::new();
        let mut read = |reader: &ListReader, name: &str, text: &str| {
            let list = (!text.trim().is_empty()).then(|| reader.read(name, text.as_bytes())).transpose()?;
            notices.extend(list.iter().flat_map(|list| list.notices().to_vec()));
            Ok::<_, Fault>(list)
        };
        if let Some(list) = read(&reader.clone().weighted(weighted), "your list", &self.words)? {
            builder = builder.secrets(list);
        }
        if let Some(list) = read(&reader, "your further guesses", &self.guesses)? {
            builder = builder.guesses(list);
        }
        if let Some(list) = read(&reader, "your past answers", &self.exclude)? {
            builder = builder.exclude(list);
        }
        Ok(Loaded { puzzle: builder.build()?, notices })
    }
}

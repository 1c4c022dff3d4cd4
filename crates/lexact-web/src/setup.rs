//! From the page's settings to a puzzle.

use std::collections::HashSet;

use lexact::guess::{Case, Game, Mode, Objective, Position, Puzzle};
use lexact::words::{Letters, ListReader, Tiles, WordList};
use serde::Deserialize;
use serde_json::{Value, json};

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
    language: String,
    letters: String,
    tiles: String,
    key: String,
    #[serde(rename = "guesses-key")]
    guesses_key: String,
    names: String,
    past: String,
    answers: Vec<String>,
    pub boards: usize,
}

pub struct Loaded {
    pub puzzle: Puzzle,
    /// The account of what was skipped or merged in reading the lists.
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

    /// Whether a game can go on under new settings, and the guesses that the new list's log adds.
    ///
    /// It can if the words keep their length and any new list is an edit of the old: more than half of each is in both.
    /// A terminal's list may be typed in a few words at a time, so there more than half of the shorter one will do.
    pub fn compare(&mut self, before: &Setup, after: &Setup) -> Value {
        let mut load = |setup| self.get(setup).ok().map(|loaded| loaded.puzzle.clone());
        let is_same_list = (&before.words, &before.colors) == (&after.words, &after.colors);
        let (Some(old), Some(new)) = (load(before), load(after)) else {
            return json!({ "goesOn": is_same_list, "logged": [] });
        };
        let secrets: HashSet<_> = old.secrets().collect();
        let common = new.secrets().filter(|word| secrets.contains(word)).count();
        let size = if matches!(new.game(), Game::Fallout | Game::Match) { usize::min } else { usize::max };
        let is_edit = is_same_list || 2 * common > size(secrets.len(), new.secrets().len());
        let log = |puzzle| Position::resume(puzzle).map_or(Vec::new(), |start| start.clues().to_vec());
        let (old_log, new_log) = (log(&old), log(&new));
        let logged: Vec<_> = new_log.iter().filter(|clue| !old_log.contains(clue)).map(|clue| clue.guess()).collect();
        json!({ "goesOn": is_edit && old.length() == new.length(), "logged": logged })
    }
}

/// The text of a file.
pub fn decode(name: &str, encoding: &str, bytes: &[u8]) -> Result<String, Fault> {
    let reader = if encoding.is_empty() { ListReader::new() } else { ListReader::new().encoding(encoding.parse()?) };
    Ok(reader.decode(name, bytes)?.into_owned())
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
    pub fn with_cap(&self, cap: usize) -> Self {
        Self { cap: cap.to_string(), ..self.clone() }
    }

    fn own_letters(&self) -> Result<Letters, Fault> {
        let letters = if self.language.is_empty() { Letters::new() } else { Letters::language(&self.language)? };
        let tiles = named("kind of tile", &self.tiles, Tiles::ALL, Tiles::name)?;
        Ok(tiles.into_iter().fold(letters, Letters::tiles).rules(&self.letters)?)
    }

    fn load(&self) -> Result<Loaded, Fault> {
        let game = self.game.parse::<Game>()?;
        let mut builder = Puzzle::builder(game);
        let fold = named("way to read accents", &self.accents, &["fold"], |name| name)?.is_some();
        let weighted = named("way to read weights", &self.weights, &["read"], |name| name)?.is_some();
        let mut reader = ListReader::new().fold_accents(fold).letters(self.own_letters()?);
        if !self.names.is_empty() {
            builder = builder.color_names(&self.names);
        }
        if let Some(length) = number("the length", &self.length)? {
            (builder, reader) = (builder.length(length), reader.length(length as usize));
        }
        if let Some(colors) = number("the number of colours", &self.colors)? {
            builder = builder.colors(colors);
        }
        let budget = || Case::budget_in(&self.words).filter(|_| game == Game::Match);
        if let Some(cap) = number("the number of guesses allowed", &self.cap)?.or_else(budget) {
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
            let list = (!text.trim().is_empty()).then(|| reader.read_text(name, text)).transpose()?;
            notices.extend(list.iter().flat_map(WordList::report));
            Ok::<_, Fault>(list)
        };
        let keyed = |key: &str| if key.trim().is_empty() { reader.clone() } else { reader.clone().key(key) };
        if let Some(list) = read(&keyed(&self.key).weighted(weighted), "your list", &self.words)? {
            builder = builder.secrets(list);
        }
        if let Some(list) = read(&keyed(&self.guesses_key), "your further guesses", &self.guesses)? {
            builder = builder.guesses(list);
        }
        // With no secrets of the player's own, the key is free to choose in the other lists.
        let reader = keyed(if self.words.trim().is_empty() { &self.key } else { "" });
        if let Some(list) = read(&reader, "your excluded words", &self.exclude)? {
            builder = builder.exclude(list);
        }
        let mut past = read(&reader, "your past answers", &self.past)?;
        if !self.answers.is_empty() {
            let words = past.iter().flat_map(WordList::words).chain(self.answers.iter().map(String::as_str));
            past = Some(WordList::new("your past answers", words)?);
        }
        if let Some(list) = past {
            builder = builder.past(list);
        }
        if fold && self.language.is_empty() && self.letters.is_empty() && !self.words.is_ascii() {
            let advice = "choose a “Language” to keep its own letters";
            notices.push(format!("every accent is ignored, even in a letter such as ñ or й; {advice}"));
        }
        Ok(Loaded { puzzle: builder.build()?, notices })
    }
}

//! A language's own letters, for the checker and in a strategy's header.

use std::sync::Arc;

use serde_json::Value;

use crate::Error;
use crate::base::{Message, Setting, message};
use crate::guess::puzzle::Puzzle;
use crate::words::spelling::{Spelling, shown};

/// Tells the checker what a word's letters are. It scores them itself.
pub(super) struct ForChecker(pub Arc<Spelling>);

impl lexact_check::Spelling for ForChecker {
    fn key(&self, word: &str) -> String {
        self.0.key(&self.0.normalise(word)).into()
    }

    fn letters<'a>(&self, word: &'a str) -> Vec<&'a str> {
        self.0.tiles(word).collect()
    }
}

/// Fails if a file in our JSON format was made for other letters than the puzzle has.
pub(super) fn check_header(puzzle: &Puzzle, text: &str) -> Result<(), Error> {
    let (tiles, letters) = puzzle.letter_rules();
    let may_differ = tiles.is_some() || letters.is_some() || text.contains("\"tiles\"") || text.contains("\"letters\"");
    if !may_differ && (text.is_ascii() || puzzle.table().is_some()) {
        return Ok(());
    }
    // Comments may stand before the JSON and after it. If it is broken, the checker says how.
    let start = text.lines().find(|line| line.trim_start().starts_with('{')).and_then(|line| text.find(line));
    let file = start.and_then(|start| serde_json::Deserializer::from_str(&text[start..]).into_iter::<Value>().next());
    let Some(Ok(file)) = file else { return Ok(()) };
    let Some(header) = file.get("puzzle").filter(|_| file["format"] == "lexact-strategy") else { return Ok(()) };

    let named = |key: &str| header.get(key).map(|value| value.as_str().map_or(value.to_string(), Into::into));
    let (made_for, given) = ((named("tiles"), named("letters")), (tiles.map(Into::into), letters));
    if made_for.1.is_none() && puzzle.lists.spelling.merges_what_version_1_kept(text) {
        let fault = "the file keeps letters apart that now count as one, such as ם and מ or ł and l; check it with ";
        return Err(Error::impossible(message!(fault, Setting::Language.with("none"))));
    }
    if made_for == given {
        return Ok(());
    }
    let (made_for, given) = (options(made_for), options(given));
    Err(Error::impossible(message!("the file was made with ", made_for, ", but the words were read with ", given)))
}

fn options((tiles, letters): (Option<String>, Option<String>)) -> Message {
    let option = |setting: Setting, value: String| message!(setting, format!(" {}", shown(&value)));
    match (tiles, letters) {
        (None, None) => "no letters of their own".into(),
        (Some(tiles), None) => option(Setting::Tiles, tiles),
        (None, Some(letters)) => option(Setting::Letters, letters),
        (Some(tiles), Some(letters)) => {
            message!(option(Setting::Tiles, tiles), " and ", option(Setting::Letters, letters))
        }
    }
}

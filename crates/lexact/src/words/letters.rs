//! The user's choice of what a tile is, and of which signs count as one letter.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::languages::LANGUAGES;
use super::spelling::{is_letter, shown};
use crate::Error;
use crate::base::{Setting, message};

const MAX_RULES: usize = 200;
const MAX_SIGNS: usize = 8;

/// How a word is cut into tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Tiles {
    /// A letter with its marks, or a syllable of Korean or of an Indic script: Unicode's grapheme cluster.
    #[default]
    Letters,
    /// Each code point, so that a vowel sign has a tile of its own.
    CodePoints,
    /// Each consonant and vowel of a Korean syllable.
    Jamo,
}

impl Tiles {
    /// Every way.
    pub const ALL: &[Self] = &[Self::Letters, Self::CodePoints, Self::Jamo];

    /// Its name on the command line and in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Letters => "letters",
            Self::CodePoints => "codepoints",
            Self::Jamo => "jamo",
        }
    }
}

/// A language's own letters. Words are scored by them, and still shown as the list spells them.
///
/// ```
/// use lexact::words::{Letters, ListReader};
///
/// let welsh = Letters::new().rules("ll, ff, ŵ=w")?;
/// let list = ListReader::new().letters(welsh).read("list", "llyfr bara ffrog dŵad".as_bytes())?;
/// assert_eq!(list.tally().to_string(), "4 words of 4 letters");
/// # Ok::<(), lexact::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Letters {
    pub(super) tiles: Tiles,
    /// Each takes one tile, and is never folded.
    pub(super) own: BTreeSet<String>,
    /// Signs, and what they score as.
    pub(super) same: BTreeMap<String, String>,
}

impl Letters {
    /// A tile for each letter with its marks. The final forms of Greek and Hebrew score as the plain ones.
    pub const fn new() -> Self {
        Self { tiles: Tiles::Letters, own: BTreeSet::new(), same: BTreeMap::new() }
    }

    /// The letters of the language with this code or English name, such as `es` or `Welsh`.
    pub fn language(code: &str) -> Result<Self, Error> {
        // The region in `pt-BR` or `es_MX` changes nothing.
        let wanted = code.trim().split(['-', '_']).next().unwrap_or_default();
        let language = LANGUAGES
            .iter()
            .find(|language| [language.code, language.name].iter().any(|name| name.eq_ignore_ascii_case(wanted)));
        let Some(language) = language else {
            let codes: Vec<_> = Self::languages().map(|(code, _)| code).collect();
            let (code, codes) = (shown(code), codes.join(", "));
            let fault =
                format!("there is no preset for the language {code}; choose from {codes}, or name its letters with ");
            return Err(Error::input(message!(fault, Setting::Letters)));
        };
        Self::new().tiles(language.tiles).rules(language.rules)
    }

    /// The code and the English name of each language that has a preset.
    pub fn languages() -> impl Iterator<Item = (&'static str, &'static str)> {
        LANGUAGES.iter().map(|language| (language.code, language.name))
    }

    /// How words are cut into tiles.
    #[must_use]
    pub fn tiles(mut self, tiles: Tiles) -> Self {
        self.tiles = tiles;
        self
    }

    /// Adds rules, with commas or spaces between them. A later rule overrides an earlier one.
    ///
    /// - `ll` or `ñ` is a letter of its own: it takes one tile, and keeps its accent when others are folded.
    /// - `ё=е`, `ß=ss` or `á=à=a` scores the signs on the left as those on the right.
    pub fn rules(mut self, rules: &str) -> Result<Self, Error> {
        let rules: String = rules.nfc().flat_map(char::to_lowercase).collect();
        for rule in rules.split(|c: char| c == ',' || c.is_whitespace()).filter(|rule| !rule.is_empty()) {
            if !rule.split('=').all(is_spelt) {
                return Err(Error::input(format!(
                    "the rule {} is neither a letter of up to {MAX_SIGNS} signs, such as ll, nor a pair such as é=e",
                    shown(rule)
                )));
            }
            match rule.rsplit_once('=') {
                Some((forms, letter)) => self.same.extend(forms.split('=').map(|form| (form.into(), letter.into()))),
                None => {
                    self.same.remove(rule);
                    self.own.insert(rule.into());
                }
            }
            if self.own.len() + self.same.len() > MAX_RULES {
                return Err(Error::input(format!("there are more than {MAX_RULES} letter rules, which is the limit")));
            }
        }
        // One pass over a word applies the rules, so none may lead on to another.
        for (form, letter) in &self.same {
            if let Some((next, last)) = self.same.iter().find(|(next, _)| letter.contains(next.as_str())) {
                return Err(Error::input(format!(
                    "the letter rule {form}={letter} leads on to {next}={last}; give each sign's last reading"
                )));
            }
        }
        Ok(self)
    }
}

/// Whether this can be a letter, as Breton's `c'h` and Catalan's `l·l` can.
fn is_spelt(letter: &str) -> bool {
    letter.starts_with(is_letter)
        && letter.chars().all(|c| is_letter(c) || "'’·".contains(c))
        && letter.chars().count() <= MAX_SIGNS
}

//! What a letter is, and the one spelling of a word that is compared.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

/// How the words of a list, and the clues about them, are normalised.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spelling {
    fold_accents: bool,
    /// Whether `I` is the capital of `ı`, as in Turkish.
    dotless: bool,
}

impl Spelling {
    pub fn of<'a>(mut words: impl Iterator<Item = &'a str>, fold_accents: bool) -> Self {
        Self { fold_accents, dotless: words.any(|word| !word.is_ascii() && word.contains(['İ', 'ı'])) }
    }

    /// The word in lower case and composed form. It is borrowed only if nothing changes.
    pub fn normalise(self, word: &str) -> Cow<'_, str> {
        if word.bytes().all(|byte| byte.is_ascii_graphic() && !byte.is_ascii_uppercase()) {
            return word.into();
        }
        let lower = word.trim().nfc().flat_map(|c| self.respell(c).to_lowercase());
        let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
        let word: String = if self.fold_accents {
            lower.nfd().filter(|c| !is_accent(c)).nfc().collect()
        } else {
            lower.nfc().collect()
        };
        word.into()
    }

    fn respell(self, c: char) -> char {
        match narrow(c) {
            'İ' => 'i',
            'I' if self.dotless => 'ı',
            // Capitals cannot tell the two small sigmas apart, and neither do the games.
            'ς' => 'σ',
            c => c,
        }
    }
}

/// The text in composed form, and otherwise as it is.
pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect::<String>().into() }
}

/// The ASCII twin of a full-width character.
pub(crate) fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        _ => c,
    }
}

/// The letters of a word, each with its accents.
pub(crate) fn letters(word: &str) -> impl Iterator<Item = &str> {
    word.graphemes(true)
}

/// The number of letters.
pub(crate) fn count(word: &str) -> usize {
    if word.is_ascii() { word.len() } else { letters(word).count() }
}

/// Whether this is made of letters and digits, or is an equation.
pub(crate) fn is_word(word: &str) -> bool {
    let spelt = || word.starts_with(char::is_alphanumeric) && word.chars().all(is_letter);
    let equation = || word.contains('=') && word.bytes().all(|byte| byte.is_ascii_digit() || b"+-*/=".contains(&byte));
    spelt() || equation()
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c)
}

/// A user's text for a message: quoted, cut short, and with nothing in it that a terminal obeys.
pub(crate) fn shown(text: &str) -> String {
    const MOST: usize = 40;
    let mut quoted = String::from("'");
    for c in text.chars().take(MOST) {
        if is_letter(c) || c.is_ascii_graphic() {
            quoted.push(c);
        } else {
            quoted.extend(c.escape_debug());
        }
    }
    quoted + if text.chars().nth(MOST).is_some() { "...'" } else { "'" }
}

//! A word's two spellings, and its tiles.
//!
//! A word is *shown* in lower case and composed form, and otherwise as the list has it. Its *key* has
//! one sign for all that score alike. Words are ordered, compared, hashed and scored by their keys.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Bound;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};
use unicode_segmentation::UnicodeSegmentation;

use super::languages::MERGED_BY_DEFAULT;
use super::{Letters, Tiles};

/// Hebrew's final forms with their plain letters.
const FINALS: [(char, char); 5] = [('ך', 'כ'), ('ם', 'מ'), ('ן', 'נ'), ('ף', 'פ'), ('ץ', 'צ')];

/// The letters of a Korean syllable, in Unicode's order for each of its three places.
const FIRST_JAMO: &str = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ";
const VOWEL_JAMO: &str = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ";
const LAST_JAMO: &str = "ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ";

/// How the words of a list, and the clues about them, are spelt. It is part of a stored puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Spelling {
    fold_accents: bool,
    /// Whether `I` is the capital of `ı`, as in Turkish.
    dotless: bool,
    #[serde(default = "letters_of_version_1")]
    letters: Letters,
}

fn letters_of_version_1() -> Letters {
    Letters { own: MERGED_BY_DEFAULT.split(' ').map(Into::into).collect(), ..Letters::new() }
}

/// The default spelling.
pub(crate) static PLAIN: Spelling = Spelling { fold_accents: false, dotless: false, letters: Letters::new() };

impl Spelling {
    pub fn new(letters: Letters, fold_accents: bool) -> Self {
        Self { fold_accents, dotless: letters.own.contains("ı"), letters }
    }

    /// The same, but cased as Turkish if these words are.
    pub fn suited_to<'a>(&self, mut words: impl Iterator<Item = &'a str>) -> Self {
        let dotless = self.dotless || words.any(|word| !word.is_ascii() && word.contains(['İ', 'ı']));
        Self { dotless, ..self.clone() }
    }

    pub fn with_tiles(&self, tiles: Tiles) -> Self {
        Self { letters: self.letters.clone().tiles(tiles), ..self.clone() }
    }

    /// Whether each letter of an ASCII word is a tile that scores as itself.
    pub fn leaves_ascii(&self) -> bool {
        !self.letters.own.iter().chain(self.letters.same.keys()).any(|letter| letter.is_ascii())
    }

    /// Whether the user chose no tiles and no letters.
    pub fn is_default(&self) -> bool {
        self.letters == Letters::new()
    }

    /// Whether the text has a letter that lexact 0.1.0 scored as itself, and that no rule but a default now merges.
    /// A file made since then has no such letter if it is folded, and names it in its header if it is scored as another.
    pub fn merges_what_version_1_kept(&self, text: &str) -> bool {
        let is_merged = |letter: &str| self.key(&self.normalise(letter)) != letter;
        self.is_default() && MERGED_BY_DEFAULT.split(' ').any(|letter| text.contains(letter) && is_merged(letter))
    }

    /// Whether the two give every word the same key and tiles.
    pub fn scores_like(&self, other: &Self) -> bool {
        self.letters == other.letters
    }

    /// The word as it is shown. It is borrowed only if nothing changes.
    pub fn normalise<'a>(&self, word: &'a str) -> Cow<'a, str> {
        if word.bytes().all(|byte| byte.is_ascii_graphic() && !byte.is_ascii_uppercase()) {
            return word.into();
        }
        let respelt: String = word.trim().nfc().map(|c| self.respell(c)).collect();
        let lower: String = respelt.to_lowercase().nfc().collect();
        if !self.fold_accents {
            return lower.into();
        }
        let fold = |tile: &str| -> String {
            let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
            if self.letters.own.contains(tile) {
                tile.into()
            } else {
                tile.nfd().filter(|c| !is_accent(c)).map(without_stroke).nfc().collect()
            }
        };
        self.tiles(&lower).map(fold).collect::<String>().into()
    }

    fn respell(&self, c: char) -> char {
        match narrow(c) {
            'İ' => 'i',
            'I' if self.dotless => 'ı',
            '×' => '*',
            '÷' => '/',
            '−' => '-',
            c => c,
        }
    }

    /// The key of a word as it is shown. It is borrowed only if nothing changes.
    pub fn key<'a>(&self, word: &'a str) -> Cow<'a, str> {
        if word.is_ascii() && self.letters.same.is_empty() {
            return word.into();
        }
        let apart: Cow<str> = if self.letters.tiles == Tiles::Jamo { in_jamo(word).into() } else { word.into() };
        let (mut key, mut rest) = (String::with_capacity(apart.len()), &*apart);
        while let Some(sign) = rest.chars().next() {
            let rule = self.letters.same.range::<str, _>(starts_of(rest)).rfind(|(form, _)| rest.starts_with(*form));
            match rule {
                Some((_, letter)) => key.push_str(letter),
                None => key.push(self.plain_form(sign)),
            }
            rest = &rest[rule.map_or(sign.len_utf8(), |(form, _)| form.len())..];
        }
        if key == word { word.into() } else { key.into() }
    }

    /// Capitals cannot tell a final form from the plain one, and neither do the games.
    fn plain_form(&self, sign: char) -> char {
        let plain = FINALS.iter().chain(&[('ς', 'σ')]).find(|(form, _)| *form == sign);
        plain.filter(|_| !self.letters.own.contains(&*sign.encode_utf8(&mut [0; 4]))).map_or(sign, |&(_, plain)| plain)
    }

    /// The tiles of a key, from the left, with the longest letter that fits first.
    pub fn tiles<'a>(&self, key: &'a str) -> impl Iterator<Item = &'a str> {
        let mut rest = key;
        std::iter::from_fn(move || {
            let unit = match self.letters.tiles {
                Tiles::CodePoints => rest.chars().next()?.len_utf8(),
                _ => rest.graphemes(true).next()?.len(),
            };
            let fits = |own: &&String| {
                rest.strip_prefix(own.as_str()).is_some_and(|after| {
                    self.letters.tiles == Tiles::CodePoints || !after.starts_with(is_combining_mark)
                })
            };
            let own = self.letters.own.range::<str, _>(starts_of(rest)).rfind(fits).map_or(0, String::len);
            let (tile, after) = rest.split_at(unit.max(own));
            rest = after;
            Some(tile)
        })
    }

    /// The tiles to show for a word. A sign that scores as several, as `œ` or a Korean syllable may, is taken apart.
    pub fn shown_tiles<'a>(&'a self, word: &'a str) -> Vec<&'a str> {
        let key = self.key(word);
        let (own, scored): (Vec<_>, Vec<_>) = (self.tiles(word).collect(), self.tiles(&key).collect());
        if own.len() == scored.len() && own.iter().zip(&scored).all(|(own, scored)| self.key(own) == *scored) {
            return own;
        }
        // Each tile of the key is spelt somewhere in the word, in a rule or among the jamo.
        let rules = || self.letters.same.values().chain(&self.letters.own).map(String::as_str);
        let sources = || [word].into_iter().chain(rules()).chain([FIRST_JAMO, VOWEL_JAMO, LAST_JAMO, "σכמנפצ"]);
        let find = |tile: &str| sources().find_map(|text| text.find(tile).map(|at| &text[at..at + tile.len()]));
        scored.iter().map(|tile| find(tile).unwrap_or("?")).collect()
    }

    /// The number of tiles in a key.
    pub fn count(&self, key: &str) -> usize {
        if key.is_ascii() && self.letters.own.is_empty() { key.len() } else { self.tiles(key).count() }
    }

    /// Whether this key is made of letters and digits, or is an equation.
    pub fn is_word(&self, key: &str) -> bool {
        let is_tile = |tile: &str| tile.chars().all(is_letter) || self.letters.own.contains(tile);
        is_word(key) || (!self.letters.own.is_empty() && key.starts_with(is_letter) && self.tiles(key).all(is_tile))
    }

    /// The number of tiles in an entry of a file, if it is a word.
    pub fn measure(&self, entry: &str) -> Option<usize> {
        let word = self.normalise(entry);
        let key = self.key(&word);
        self.is_word(&key).then(|| self.count(&key))
    }

    /// What a strategy file says of the letters of these words: the values of `--tiles` and `--letters`.
    ///
    /// A file with neither is scored as lexact 0.1.0 scored it, so Hebrew's final forms are spelt out.
    pub fn record(&self, words: &str) -> (Option<&'static str>, Option<String>) {
        let Letters { tiles, own, same } = &self.letters;
        let own = own.iter().filter(|own| !MERGED_BY_DEFAULT.split(' ').any(|letter| letter == *own));
        let mut pairs: BTreeSet<_> = same.iter().map(|(form, letter)| format!("{form}={letter}")).collect();
        if !words.is_ascii() && words.contains(FINALS.map(|(form, _)| form)) {
            let forms = FINALS.iter().map(|(form, _)| form.to_string());
            let merged = forms.filter(|form| self.key(form) != **form);
            pairs.extend(merged.map(|form| format!("{form}={}", self.key(&form))));
        }
        let rules: Vec<_> = own.cloned().chain(pairs).collect();
        ((*tiles != Tiles::Letters).then(|| tiles.name()), (!rules.is_empty()).then(|| rules.join(",")))
    }
}

/// The range that every start of this text is in, with the longest last.
fn starts_of(text: &str) -> (Bound<&str>, Bound<&str>) {
    let first = text.chars().next().map_or(0, char::len_utf8);
    (Bound::Included(&text[..first]), Bound::Included(text))
}

/// Unicode does not take these apart, but a keyboard without accents does.
fn without_stroke(c: char) -> char {
    match c {
        'ł' => 'l',
        'ø' => 'o',
        'đ' => 'd',
        'ħ' => 'h',
        'ŧ' => 't',
        _ => c,
    }
}

/// Korean syllables as the letters of the keyboard, where a first and a last consonant are the same letter.
fn in_jamo(word: &str) -> String {
    let letter = |jamo: char| {
        let from = |(start, letters): (usize, &str)| letters.chars().nth((jamo as usize).checked_sub(start)?);
        [(0x1100, FIRST_JAMO), (0x1161, VOWEL_JAMO), (0x11a8, LAST_JAMO)].into_iter().find_map(from).unwrap_or(jamo)
    };
    let mut letters = String::new();
    for sign in word.chars() {
        match sign {
            '가'..='힣' => decompose_canonical(sign, |jamo| letters.push(letter(jamo))),
            _ => letters.push(letter(sign)),
        }
    }
    letters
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

/// The number of letters in any text, each with its accents.
pub(crate) fn count(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.graphemes(true).count() }
}

/// Whether this is made of letters and digits, or is an equation with two sides.
pub(super) fn is_word(word: &str) -> bool {
    let is_side = |side: &str| {
        side.contains(|c: char| c.is_ascii_digit())
            && side.chars().all(|c| c.is_ascii_digit() || "+-*/()²³^!.".contains(c))
    };
    let spelt = || word.starts_with(char::is_alphanumeric) && word.chars().all(is_letter);
    spelt() || (word.contains('=') && word.split('=').all(is_side))
}

pub(super) fn is_letter(c: char) -> bool {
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

//! Names for the colours of a code, so that `red,red,blue,green` or `RRBG` can be typed for `1123`.
//!
//! Codes stay digits everywhere else, so names change no strategy file, checkpoint or book entry.

use super::Puzzle;
use crate::words::spelling::{composed, shown};

/// With more colours, a code has letters in it that could be taken for initials.
const MOST_NAMES: usize = 9;

/// The name of each colour, in the order of their digits. There may be none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Palette(Vec<String>);

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(|sign: char| sign.is_whitespace() || ",;-".contains(sign)).filter(|part| !part.is_empty())
}

impl Palette {
    /// Reads `red,blue,green`, or initials such as `RBG`.
    pub fn read(text: &str) -> Result<Self, String> {
        let text = composed(text).to_lowercase();
        let names: Vec<String> = match parts(&text).collect::<Vec<_>>()[..] {
            [initials] => initials.chars().map(Into::into).collect(),
            ref names => names.iter().map(|&name| name.into()).collect(),
        };
        if !(1..=MOST_NAMES).contains(&names.len()) {
            return Err(format!("1 to {MOST_NAMES} colours may be named, not {}", names.len()));
        }
        for (at, name) in names.iter().enumerate() {
            let is_sign = |sign: char| sign.is_control() || (sign.is_ascii() && !sign.is_ascii_alphabetic());
            if name.contains(is_sign) {
                return Err(format!("{} is no name for a colour; write it in letters", shown(name)));
            }
            if names[..at].contains(name) {
                let (name, text) = (shown(name), shown(&text));
                return Err(format!("{name} comes twice in {text}; name the colours as in red,blue,green or RBG"));
            }
        }
        Ok(Self(names))
    }

    pub fn names(&self) -> &[String] {
        &self.0
    }

    /// The place of the colour with this name, or else of the only one whose name starts so.
    fn place(&self, typed: &str) -> Result<usize, String> {
        let starting: Vec<_> = (0..self.0.len()).filter(|&at| self.0[at].starts_with(typed)).collect();
        match (self.0.iter().position(|name| name == typed), &starting[..]) {
            (Some(at), _) | (None, &[at]) => Ok(at),
            (None, []) => Err(format!("{} is none of the colours {}", shown(typed), self.0.join(", "))),
            (None, &[one, other, ..]) => Err(format!("{} could be {} or {}", shown(typed), self.0[one], self.0[other])),
        }
    }
}

impl Puzzle {
    /// The names of a code's colours, such as `red red blue green`, if the puzzle was
    /// [given names](super::PuzzleBuilder::color_names).
    pub fn color_names(&self, code: &str) -> Option<String> {
        let name = |&id: &u8| self.palette.0.get(usize::from(id)).map(String::as_str);
        let names: Option<Vec<_>> = self.encode(code).iter().map(name).collect();
        names.filter(|names| !names.is_empty()).map(|names| names.join(" "))
    }

    /// The digits of a code that is typed in names or initials. Nothing if the text is not meant so.
    pub(super) fn code_of_names(&self, text: &str) -> Option<Result<String, String>> {
        if self.palette.0.is_empty() || text.contains(|sign: char| sign.is_ascii_digit()) {
            return None;
        }
        let text = composed(text).to_lowercase();
        let typed: Vec<String> = match parts(&text).collect::<Vec<_>>()[..] {
            [initials] if self.length() > 1 && !self.palette.0.contains(&text) => {
                initials.chars().map(Into::into).collect()
            }
            ref names => names.iter().map(|&name| name.into()).collect(),
        };
        // Bulls and Cows counts its colours from 0, and Mastermind from 1.
        let first = usize::from(!self.lists.alphabet.knows(&self.lists.alphabet.encode("0")));
        let code = typed.iter().map(|name| self.palette.place(name).map(|place| (first + place).to_string()));
        Some(code.collect::<Result<String, _>>().and_then(|code| match code.len() {
            pegs if pegs == self.length() => Ok(code),
            pegs => Err(format!("{} has {pegs} pegs, but a code has {}", shown(&text), self.length())),
        }))
    }
}

//! Feedback and clues, and how they are written.

use std::fmt;
use std::sync::Arc;

use super::share::with_squares;
use crate::guess::scoring::Scoring;
use crate::words::spelling;
use crate::words::spelling::{Spelling, shown};

/// What the game says to a guess. It prints as a clue spells it: `4`, `..y.g`, `1,2` or `hit`.
#[derive(Clone, PartialEq, Eq)]
pub struct Feedback {
    pub(crate) scoring: Scoring,
    pub(crate) length: usize,
    pub(crate) code: u32,
    /// Its text, in a game of the user's own.
    pub(crate) label: Option<Arc<str>>,
    /// The letters that its colours are for, if the user chose them.
    pub(crate) spelling: Option<Arc<Spelling>>,
}

/// What a colour says of one letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Colour {
    /// The secret has no further copy of it.
    Grey,
    /// The secret has it elsewhere.
    Yellow,
    /// The secret has it here.
    Green,
}

impl Feedback {
    /// Whether the guess was the secret.
    pub fn is_hit(&self) -> bool {
        self.code == self.scoring.hit(self.length)
    }

    /// The colour of each letter; nothing in a game without colours.
    pub(crate) fn colours(&self) -> impl Iterator<Item = Colour> + use<> {
        let code = self.code;
        let count = if self.scoring == Scoring::Colours { self.length as u32 } else { 0 };
        (0..count).map(move |i| [Colour::Grey, Colour::Yellow, Colour::Green][(code / 3u32.pow(i) % 3) as usize])
    }

    fn black_and_white(&self) -> (u32, u32) {
        let common = ((8 * self.code + 1).isqrt() - 1) / 2;
        let black = self.code - common * (common + 1) / 2;
        (black, common - black)
    }

    /// How many typing errors turn this feedback into the other.
    pub(crate) fn distance(&self, other: &Self) -> u32 {
        match self.scoring {
            Scoring::Colours => self.colours().zip(other.colours()).filter(|(a, b)| a != b).count() as u32,
            Scoring::Pegs => match (self.black_and_white(), other.black_and_white()) {
                ((a, b), (c, d)) if a != b && (a, b) == (d, c) => 1,
                ((a, b), (c, d)) => a.abs_diff(c) + b.abs_diff(d),
            },
            Scoring::Matches | Scoring::Common => self.code.abs_diff(other.code),
            Scoring::Table(_) => u32::from(self.code != other.code),
        }
    }

    /// How encouraging it is. An adversary gives the least.
    pub(crate) fn warmth(&self) -> (usize, usize, u32) {
        let count = |colour| self.colours().filter(|&other| other == colour).count();
        (count(Colour::Green), count(Colour::Yellow), self.code)
    }

    /// The code of typed feedback, in a game with letters.
    pub(crate) fn parse(scoring: &Scoring, length: usize, text: &str) -> Result<u32, String> {
        let lower: String = text.trim().chars().map(spelling::narrow).collect::<String>().to_lowercase();
        let count = |text: &str| text.trim().parse::<u32>().ok().filter(|&count| count as usize <= length);
        let code = match scoring {
            Scoring::Colours => Some(parse_colours(&lower, length)?),
            Scoring::Common if lower == "hit" => Some(scoring.hit(length)),
            // Fallout writes `2/7`.
            Scoring::Matches | Scoring::Common => count(lower.strip_suffix(&format!("/{length}")).unwrap_or(&lower)),
            Scoring::Pegs => lower.split_once([',', ' ']).and_then(|(black, white)| {
                let (black, white) = (count(black)?, count(white)?);
                (black + white <= length as u32).then(|| (black + white) * (black + white + 1) / 2 + black)
            }),
            Scoring::Table(_) => None,
        };
        let expected = match scoring {
            Scoring::Pegs => format!("black and white pegs, such as 1,0, and at most {length} in all"),
            Scoring::Common => format!("a number from 0 to {length}, or hit"),
            _ => format!("a number from 0 to {length}"),
        };
        code.ok_or_else(|| format!("the feedback must be {expected}"))
    }
}

fn parse_colours(text: &str, length: usize) -> Result<u32, String> {
    let digit = |sign: char| match sign {
        '.' | '-' | '_' | 'b' | 'x' | '0' | '⬛' | '⬜' => Ok(0),
        'y' | 'p' | '1' | '🟨' | '🟦' | '🟪' => Ok(1),
        'g' | '2' | '🟩' | '🟧' => Ok(2),
        _ => {
            Err(format!("{} is not a colour; write g for green, y for yellow and . for grey", shown(&sign.to_string())))
        }
    };
    // Phones turn `...` into one sign, and put a variation selector after a square.
    let text = with_squares(text).replace('…', "...");
    let signs = text.chars().filter(|&c| !c.is_whitespace() && c != '\u{fe0f}');
    let digits: Vec<u32> = signs.map(digit).collect::<Result<_, _>>()?;
    if digits.len() != length {
        return Err(format!("the feedback has {} colours, but the words have {length} letters", digits.len()));
    }
    Ok(digits.iter().rev().fold(0, |code, digit| code * 3 + digit))
}

impl fmt::Display for Feedback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.scoring {
            Scoring::Colours => self.colours().map(|colour| ['.', 'y', 'g'][colour as usize]).collect(),
            Scoring::Pegs => {
                let (black, white) = self.black_and_white();
                format!("{black},{white}")
            }
            Scoring::Common if self.is_hit() => "hit".into(),
            Scoring::Matches | Scoring::Common => self.code.to_string(),
            Scoring::Table(_) => self.label.as_deref().unwrap_or_default().into(),
        })
    }
}

impl fmt::Debug for Feedback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Feedback").field(&self.to_string()).finish()
    }
}

/// A guess with its feedback. It prints as `crane=..y.g`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue {
    pub(crate) guess: String,
    pub(crate) feedback: Feedback,
}

impl Clue {
    /// The word that was guessed.
    pub fn guess(&self) -> &str {
        &self.guess
    }

    /// What the game said.
    pub fn feedback(&self) -> &Feedback {
        &self.feedback
    }

    /// Each letter with its colour; nothing in a game without colours.
    pub fn tiles(&self) -> impl Iterator<Item = (&str, Colour)> {
        let spelling = self.feedback.spelling.as_deref().unwrap_or(&spelling::PLAIN);
        spelling.shown_tiles(&self.guess).into_iter().zip(self.feedback.colours())
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}={}", self.guess, self.feedback))
    }
}

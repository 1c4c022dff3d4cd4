//! The text that the daily games put on the clipboard: a title, and a row of coloured squares for each guess.
//!
//! It has no words, so the user gives those with it: above it, below it, or beside each row.

use std::borrow::Cow;

use super::Puzzle;
use super::feedback::{Clue, Feedback};
use crate::Error;
use crate::guess::scoring::Scoring;
use crate::words::spelling::shown;

/// Each square, under the colour in its name. Orange and blue are Wordle's high-contrast ones, and purple is Nerdle's.
const SQUARES: [(&str, char); 7] = [
    ("green", '🟩'),
    ("yellow", '🟨'),
    ("black", '⬛'),
    ("white", '⬜'),
    ("orange", '🟧'),
    ("blue", '🟦'),
    ("purple", '🟪'),
];
/// Quordle's title has a red square for each board that was lost.
const RED: (&str, char) = ("red", '🟥');

fn is_square(sign: char) -> bool {
    SQUARES.iter().any(|&(_, square)| square == sign)
}

/// The text with squares in place of the names that chats give them, such as `:large_green_square:`.
pub(super) fn with_squares(text: &str) -> Cow<'_, str> {
    let mut text = Cow::from(text);
    if text.contains("_square:") {
        for (colour, square) in SQUARES.into_iter().chain([RED]) {
            for name in
                [format!(":large_{colour}_square:"), format!(":{colour}_large_square:"), format!(":{colour}_square:")]
            {
                text = text.replace(&name, square.encode_utf8(&mut [0; 4])).into();
            }
        }
    }
    text
}

/// What a pasted text holds.
struct Pasted {
    words: Vec<String>,
    /// The feedback on each line that has any.
    rows: Vec<Vec<Feedback>>,
}

impl Puzzle {
    /// Whether this text has the coloured squares of a game's share text, as emoji or by their names.
    pub fn is_share_text(&self, text: &str) -> bool {
        *self.scoring() == Scoring::Colours && with_squares(text).contains(is_square)
    }

    /// Reads what a player has of a game: a [clue](Self::clue) in each text, or a
    /// [share text and its words](Self::shared_clues) in any number of texts.
    pub fn clues<S: AsRef<str>>(&self, texts: &[S]) -> Result<Vec<Clue>, Error> {
        match self.as_share_text(texts)? {
            Some(text) => self.shared_clues(&text),
            None => texts.iter().map(|text| self.clue(text.as_ref())).collect(),
        }
    }

    /// The texts as one share text, unless they are meant as clues. A clue may have squares too.
    pub(super) fn as_share_text<S: AsRef<str>>(&self, texts: &[S]) -> Result<Option<String>, Error> {
        let texts = || texts.iter().map(|text| text.as_ref().trim());
        let is_one_line = |text: &str| !text.contains(['\n', '\r']);
        let is_clue = |text: &&str| {
            let has_a_guess = self.split_clue(text).is_ok_and(|(guess, _)| self.read_guess(guess).is_ok());
            let (has_sign, has_squares) = (text.contains('='), self.is_share_text(text));
            // Two of these make a clue, so that a mistyped one gets a clue's error.
            is_one_line(text) && [has_a_guess, has_sign, has_squares].iter().filter(|&&has| has).count() >= 2
        };
        if !texts().filter(|text| !is_clue(text)).any(|text| self.is_share_text(text)) {
            return Ok(None);
        }
        // A clue without squares would pass for a title.
        match texts().filter(is_clue).find(|text| !self.is_share_text(text)) {
            Some(clue) => Err(fault(format!("it goes with plain words, not with the clue {}", shown(clue)))),
            None => Ok(Some(texts().collect::<Vec<_>>().join("\n"))),
        }
    }

    /// Reads a game's share text, with the guessed words anywhere around it, as one clue for each row.
    ///
    /// ```
    /// # use lexact::guess::{Game, Puzzle};
    /// let wordle = Puzzle::builder(Game::Wordle).build()?;
    /// let clues = wordle.shared_clues("Wordle 1,234 2/6\n\n⬛⬛🟨⬛🟩\n🟩🟩🟩🟩🟩\n\ncrane abide")?;
    /// assert_eq!(clues[0].to_string(), "crane=..y.g");
    /// # Ok::<(), lexact::Error>(())
    /// ```
    pub fn shared_clues(&self, text: &str) -> Result<Vec<Clue>, Error> {
        let Pasted { words, rows } = self.read_pasted(text)?;
        let feedback: Vec<_> = rows.into_iter().flatten().collect();
        if words.len() != feedback.len() {
            return Err(mismatch(&words, feedback.len()));
        }
        Ok(words.into_iter().zip(feedback).map(|(guess, feedback)| Clue { guess, feedback }).collect())
    }

    /// The clues of each board. Quordle and its kin print a few boards side by side, and the next few below
    /// those. A board that is solved early is padded with black rows.
    pub(super) fn shared_boards(&self, text: &str, count: usize) -> Result<Vec<Vec<Clue>>, Error> {
        let Pasted { words, rows } = self.read_pasted(text)?;
        let is_solved = |board: &Vec<Feedback>| board.last().is_some_and(Feedback::is_hit);
        let (mut boards, mut rows) = (Vec::new(), rows.into_iter().peekable());
        while let Some(first) = rows.peek() {
            let mut block = vec![Vec::new(); first.len()];
            for row in rows.by_ref().take(words.len().max(1)) {
                if row.len() != block.len() {
                    return Err(fault("its rows have different numbers of boards; give a word for each guess"));
                }
                block
                    .iter_mut()
                    .zip(row)
                    .filter(|(board, _)| !is_solved(board))
                    .for_each(|(board, new)| board.push(new));
                if block.iter().all(is_solved) {
                    break;
                }
            }
            boards.extend(block);
        }
        let turns = boards.iter().map(Vec::len).max().unwrap_or(0);
        if boards.len() != count {
            let (found, words) = (boards.len(), words.len());
            return Err(fault(format!("with {words} words, its rows make {found} boards and not {count}")));
        }
        if turns != words.len() || boards.iter().any(|board| board.len() < turns && !is_solved(board)) {
            return Err(mismatch(&words, turns));
        }
        let clue = |(guess, feedback): (&String, Feedback)| Clue { guess: guess.clone(), feedback };
        Ok(boards.into_iter().map(|board| words.iter().zip(board).map(clue).collect()).collect())
    }

    fn read_pasted(&self, text: &str) -> Result<Pasted, Error> {
        if !self.is_share_text(text) {
            return Err(fault("it has no coloured squares"));
        }
        let mut pasted = Pasted { words: Vec::new(), rows: Vec::new() };
        for line in with_squares(text).replace('\u{fe0f}', "").split(['\n', '\r']) {
            let is_between = |sign: char| sign.is_whitespace() || is_square(sign) || ",;:|>\"'`\u{feff}".contains(sign);
            let read = |token: &str| {
                let word =
                    self.read_guess(token).or_else(|_| self.read_guess(token.trim_matches(['=', '*', '.']))).ok();
                word.filter(|word| self.lists.alphabet.knows(&self.encode(word)))
            };
            let tokens = || line.split(is_between).filter(|token| token.contains(char::is_alphanumeric));
            let squares: Vec<char> = line.chars().filter(|&sign| is_square(sign)).collect();
            // A line with no squares and with more than words is a title, such as `Daily Quordle 123`.
            if !squares.is_empty() || tokens().all(|token| read(token).is_some()) {
                pasted.words.extend(tokens().filter_map(read));
            }
            if !squares.len().is_multiple_of(self.length()) {
                let (count, length) = (squares.len(), self.length());
                return Err(fault(format!("a row has {count} squares, but the words have {length} letters")));
            }
            let feedback = |squares: &[char]| self.read_feedback(&String::from_iter(squares)).map_err(fault);
            let row = squares.chunks(self.length()).map(feedback).collect::<Result<Vec<_>, _>>()?;
            pasted.rows.extend((!row.is_empty()).then_some(row));
        }
        Ok(pasted)
    }
}

fn fault(cause: impl Into<String>) -> Error {
    Error::input(cause.into()).about("the share text")
}

fn mismatch(words: &[String], rows: usize) -> Error {
    let found = match words {
        [] => "there are none".into(),
        _ => format!("there are {}: {}", words.len(), words[..words.len().min(20)].join(" ")),
    };
    fault(format!("it needs a word for each of its {rows} rows, but {found}"))
}

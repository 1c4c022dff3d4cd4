//! A game with its words and options.

mod alphabet;
mod boards;
mod builder;
mod commutative;
mod custom;
mod feedback;
mod mistyped;
mod odds;
mod opening;
mod palette;
mod pattern;
mod position;
mod share;
mod snapshot;
mod widen;

pub use boards::Boards;
pub use builder::PuzzleBuilder;
pub use custom::FeedbackTable;
pub use feedback::{Clue, Colour, Feedback};
pub(crate) use opening::Opening;
pub use position::Position;
pub(crate) use position::{Posed, UNLISTED};

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::Error;
use crate::base::{Setting, message, sha256};
use crate::guess::games::{ENGLISH, Game, Mode, Objective};
use crate::guess::scoring::{FeedbackMatrix, Scoring};
use crate::words::spelling::{Spelling, shown};
use crate::words::{Log, Tally, spelling};
use alphabet::Alphabet;
use custom::{Content, natural};
use palette::Palette;

const NO_CLUE: &str = "write it as GUESS=FEEDBACK";

/// The words of a puzzle. A word's id is its place: the secrets in order, then the other guesses in order.
/// The order is that of their [keys](spelling).
#[derive(Clone, Debug)]
pub(crate) struct Lists {
    pub name: String,
    pub length: usize,
    pub secrets: usize,
    /// The words as they are shown, end to end, and where each starts and the last one ends.
    pub text: String,
    pub starts: Vec<u32>,
    pub letters: Vec<u8>,
    /// One for each secret.
    pub weights: Option<Vec<u64>>,
    pub alphabet: Alphabet,
    pub spelling: Arc<Spelling>,
    pub log: Option<Log>,
    pub scoring: Scoring,
    /// For a game of the user's own. Its `letters` spell each word's id, and it has no alphabet.
    pub table: Option<FeedbackTable>,
}

/// A game with its secrets, guesses, mode, cap and objective. Clones share the words.
///
/// It serialises as its options and the SHA-256 hashes of its lists, and of its table if it has one.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) game: Game,
    pub(crate) lists: Arc<Lists>,
    pub(crate) colors: Option<u32>,
    pub(crate) palette: Palette,
    pub(crate) tallies: Arc<[(&'static str, Tally)]>,
    pub(crate) mode: Mode,
    pub(crate) commutative: bool,
    pub(crate) cap: Option<u32>,
    pub(crate) cap_is_default: bool,
    pub(crate) objective: Objective,
}

impl Puzzle {
    /// Starts on a puzzle with this game's defaults.
    pub fn builder(game: Game) -> PuzzleBuilder {
        PuzzleBuilder::new(game)
    }

    /// Starts on a puzzle of a game of your own. It takes a mode, a cap and an objective, but no lists.
    pub fn custom(table: FeedbackTable) -> PuzzleBuilder {
        PuzzleBuilder::custom(table)
    }

    /// The game.
    pub fn game(&self) -> Game {
        self.game
    }

    /// What the list of secrets is called.
    pub fn list_name(&self) -> &str {
        &self.lists.name
    }

    /// What became of the entries of each list that the builder was given: `words`, `guesses`, `exclude` or `past`.
    pub fn tallies(&self) -> impl Iterator<Item = (&'static str, &Tally)> {
        self.tallies.iter().map(|(role, tally)| (*role, tally))
    }

    /// The letters in a word; in a game of your own, in the longest.
    pub fn length(&self) -> usize {
        self.lists.length
    }

    /// How clues restrict later guesses.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The most guesses in a game.
    pub fn max_guesses(&self) -> Option<u32> {
        self.cap
    }

    /// What is minimised.
    pub fn objective(&self) -> Objective {
        self.objective
    }

    /// Whether the secrets have weights.
    pub fn is_weighted(&self) -> bool {
        self.lists.weights.is_some()
    }

    /// The game to turn to if this puzzle's words run out: [`Game::Daily`], for Wordle's built-in list of five letters.
    pub fn wider_game(&self) -> Option<Game> {
        (self.game == Game::Wordle && self.length() == 5 && self.lists.name.starts_with(ENGLISH)).then_some(Game::Daily)
    }

    /// The possible secrets, in order.
    pub fn secrets(&self) -> impl ExactSizeIterator<Item = &str> {
        self.secret_ids().map(|id| self.word(id))
    }

    /// Every word that may be guessed, the secrets first.
    pub fn guesses(&self) -> impl ExactSizeIterator<Item = &str> {
        self.ids().map(|id| self.word(id))
    }

    /// Whether this word may be guessed.
    pub fn contains(&self, word: &str) -> bool {
        self.listed(word).is_ok()
    }

    /// Reads a clue such as `crane=..y.g`, `abcczz=4` or `1122=1,2`.
    ///
    /// The word may be outside the lists, since the real game may know more, except in `match`, `fallout`
    /// and a game of your own.
    pub fn clue(&self, text: &str) -> Result<Clue, Error> {
        let read = || {
            let (guess, feedback) = self.split_clue(text)?;
            Ok(Clue { guess: self.read_guess(guess)?, feedback: self.read_feedback(feedback)? })
        };
        read().map_err(|fault: String| Error::input(format!("clue {}: {fault}", shown(text))))
    }

    /// The clue that `guess` gets when the secret is `secret`.
    ///
    /// ```
    /// # use lexact::guess::{Game, Puzzle};
    /// let wordle = Puzzle::builder(Game::Wordle).build()?;
    /// // The secret has one e, and the green takes it.
    /// assert_eq!(wordle.score("geese", "those")?.to_string(), "geese=...gg");
    /// # Ok::<(), lexact::Error>(())
    /// ```
    pub fn score(&self, guess: &str, secret: &str) -> Result<Clue, Error> {
        let guess = self.read_guess(guess).map_err(Error::input)?;
        let id = self.listed(secret).map_err(Error::input)?;
        if !self.scored_ids().contains(&id) {
            return Err(Error::input(format!("{} is a guess of {}, but no secret", shown(secret), self.lists.name)));
        }
        Ok(Clue { feedback: self.feedback(&self.encode(&guess), id), guess })
    }

    /// Fails if a game of this many guesses is too long.
    pub(crate) fn ensure_within_cap(&self, guesses: usize) -> Result<(), Error> {
        let Some(cap) = self.cap.filter(|&cap| guesses > cap as usize) else { return Ok(()) };
        let fault = format!("there are {guesses} guesses, but the cap is {cap}; see ");
        Err(Error::input(message!(fault, Setting::MaxGuesses)))
    }

    /// The guess and the feedback of a clue, with `=` or a space between them.
    pub(crate) fn split_clue<'a>(&self, text: &'a str) -> Result<(&'a str, &'a str), String> {
        if let Some(table) = self.table() {
            // Both sides may have any sign in them, so the right split is the one that makes sense.
            let splits = || text.match_indices('=').map(|(at, _)| (&text[..at], &text[at + 1..]));
            let listed = || splits().filter(|(guess, _)| self.contains(guess));
            let mut whole = listed().filter(|(_, feedback)| table.code(feedback).is_ok());
            return match (whole.next(), whole.next()) {
                (Some(_), Some(_)) => Err("it can be read in two ways".into()),
                (split, _) => split.or_else(|| listed().chain(splits()).next()).ok_or_else(|| NO_CLUE.into()),
            };
        }
        let text = text.trim();
        let spaced =
            text.split_once(char::is_whitespace).filter(|(guess, rest)| !guess.ends_with('=') && !rest.contains('='));
        let is_equation = self.game == Game::Nerdle;
        let parts = spaced.filter(|(guess, _)| guess.matches('=').count() == usize::from(is_equation));
        parts.or_else(|| text.rsplit_once('=')).ok_or_else(|| NO_CLUE.into())
    }

    pub(crate) fn read_feedback(&self, text: &str) -> Result<Feedback, String> {
        let code = match self.table() {
            Some(table) => table.code(text),
            None => Feedback::parse(self.scoring(), self.length(), text),
        };
        code.map(|code| self.decode(code))
    }

    fn normalise<'a>(&self, word: &'a str) -> Cow<'a, str> {
        if self.table().is_some() { spelling::composed(word.trim()) } else { self.lists.spelling.normalise(word) }
    }

    /// The form of a word that it is ordered, hashed and checked by.
    pub(crate) fn key<'a>(&self, word: &'a str) -> Cow<'a, str> {
        if self.table().is_some() { word.into() } else { self.lists.spelling.key(word) }
    }

    /// The values of the options for tiles and letters that score words as this puzzle does, unless they are plain.
    pub(crate) fn letter_rules(&self) -> (Option<&'static str>, Option<String>) {
        if self.table().is_some() { (None, None) } else { self.lists.spelling.record(&self.lists.text) }
    }

    /// The letters of a word in our spelling. A word that a table lacks has none.
    pub(crate) fn encode(&self, word: &str) -> Vec<u8> {
        match self.table() {
            Some(_) => self.id(word).map_or(Vec::new(), |id| self.letters(id).into()),
            None => self.lists.alphabet.encode(word),
        }
    }

    /// A typed word in our spelling, if it has the right length. A word of the lists is spelt as they have it.
    fn read_word(&self, text: &str) -> Result<String, String> {
        let word = self.code_of_names(text).unwrap_or_else(|| Ok(self.normalise(text).into()))?;
        let (spelling, key) = (&self.lists.spelling, self.key(&word));
        let (count, length) = (spelling.count(&key), self.length());
        if let Some(id) = self.id(&word) {
            Ok(self.word(id).into())
        } else if self.table().is_some() {
            Ok(word)
        } else if self.colors.is_some() && !self.lists.alphabet.knows(&self.lists.alphabet.encode(&word)) {
            let (first, last) = (self.word(0), self.word(self.secret_ids().end - 1));
            let text = shown(text);
            Err(format!(
                "{text} has an unknown colour; codes run from {first} to {last}, unless their colours are given names"
            ))
        } else if !spelling.is_word(&key) {
            Err(format!("{} is not a word", shown(text)))
        } else if count != length {
            Err(format!("{} has {count} letters, but the words have {length}", shown(text)))
        } else {
            Ok(word)
        }
    }

    /// A typed word that the real game may have accepted.
    pub(crate) fn read_guess(&self, text: &str) -> Result<String, String> {
        let word = self.read_word(text)?;
        if !self.game.rules().open_lists {
            self.listed(&word)?;
        }
        Ok(word)
    }

    /// The id of a typed word that must be in the lists.
    pub(crate) fn listed(&self, text: &str) -> Result<u32, String> {
        self.id(&self.read_word(text)?).ok_or_else(|| format!("{} is not in {}", shown(text), self.lists.name))
    }

    pub(crate) fn id(&self, word: &str) -> Option<u32> {
        let order = if self.table().is_some() { natural } else { str::cmp };
        let key = self.key(word);
        let search = |Range { mut start, mut end }: Range<u32>| {
            while start < end {
                let middle = start.midpoint(end);
                match order(&self.key(self.word(middle)), &key) {
                    std::cmp::Ordering::Less => start = middle + 1,
                    std::cmp::Ordering::Equal => return Some(middle),
                    std::cmp::Ordering::Greater => end = middle,
                }
            }
            None
        };
        search(self.secret_ids()).or_else(|| search(self.other_ids()))
    }

    pub(crate) fn ids(&self) -> Range<u32> {
        0..self.lists.starts.len() as u32 - 1
    }

    pub(crate) fn secret_ids(&self) -> Range<u32> {
        0..self.lists.secrets as u32
    }

    /// The guesses that are not secrets.
    pub(crate) fn other_ids(&self) -> Range<u32> {
        self.secret_ids().end..self.ids().end
    }

    /// The words that have feedback as the secret. A table has none for its other guesses.
    pub(crate) fn scored_ids(&self) -> Range<u32> {
        if self.table().is_some() { self.secret_ids() } else { self.ids() }
    }

    pub(crate) fn table(&self) -> Option<&Content> {
        self.lists.table.as_ref().map(|table| &*table.content)
    }

    /// The letter ids in a word.
    pub(crate) fn width(&self) -> usize {
        if self.lists.table.is_some() { FeedbackMatrix::LENGTH } else { self.length() }
    }

    pub(crate) fn word(&self, id: u32) -> &str {
        &self.lists.text[self.lists.starts[id as usize] as usize..self.lists.starts[id as usize + 1] as usize]
    }

    pub(crate) fn letters(&self, id: u32) -> &[u8] {
        &self.lists.letters[id as usize * self.width()..][..self.width()]
    }

    /// 1 for a word with no weight of its own.
    pub(crate) fn weight(&self, id: u32) -> u64 {
        self.lists.weights.as_ref().and_then(|weights| weights.get(id as usize)).map_or(1, |&weight| weight)
    }

    pub(crate) fn scoring(&self) -> &Scoring {
        &self.lists.scoring
    }

    pub(crate) fn feedback(&self, guess: &[u8], secret: u32) -> Feedback {
        self.decode(self.code(guess, self.letters(secret)))
    }

    pub(crate) fn decode(&self, code: u32) -> Feedback {
        let label = self.table().and_then(|table| table.label(code)).cloned();
        let spelling = Some(&self.lists.spelling).filter(|spelling| !spelling.is_default()).cloned();
        Feedback { scoring: self.scoring().clone(), length: self.length(), code, label, spelling }
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let describe = |words: Vec<&str>| {
            let mut words: Vec<_> = words.into_iter().map(|word| self.key(word)).collect();
            words.sort();
            json!({ "count": words.len(), "sha256": sha256(words.join("\n") + "\n") })
        };
        let mut fields = json!({
            "game": self.game.name(),
            "length": self.length(),
            "mode": self.mode.name(),
            "max_guesses": self.cap,
            "minimize": self.objective.name(),
            "secrets": describe(self.secrets().collect()),
            "guesses": describe(self.guesses().collect()),
        });
        if self.commutative {
            fields["commutative"] = true.into();
        }
        if let Some(colors) = self.colors {
            fields["colors"] = colors.into();
        }
        let (tiles, letters) = self.letter_rules();
        if let Some(tiles) = tiles {
            fields["tiles"] = tiles.into();
        }
        if let Some(letters) = letters {
            fields["letters"] = letters.into();
        }
        if let Some(table) = self.table() {
            fields["table"] = json!({ "feedbacks": table.feedback.len(), "sha256": table.sha256 });
        }
        if let Some(weights) = &self.lists.weights {
            let lines: String = weights.iter().map(|weight| format!("{weight}\n")).collect();
            fields["weights"] = json!({ "sum": weights.iter().sum::<u64>(), "sha256": sha256(lines) });
        }
        fields.serialize(serializer)
    }
}

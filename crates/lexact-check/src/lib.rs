//! Replays a strategy for every secret, with code that the solver does not share.
//!
//! The checker says whether a strategy is legal and what it costs and, given a
//! [certificate](Rules::check_certificate), whether no better one exists. It is kept plain so that it can be read
//! and trusted.
//!
//! ```
//! use lexact_check::Rules;
//!
//! let rules = Rules::new("wordle", ["cat", "cot", "dog"]).unwrap().max_guesses(2);
//! assert_eq!(rules.check("cot\ncot,cat\ncot,dog\n")?.total(), 5);
//! assert!(rules.check("cot\ncot,cat\n").is_err());
//! # Ok::<(), lexact_check::Fault>(())
//! ```

mod certificate;
mod commutative;
mod feedback;
mod header;
mod lines;
mod nested;
mod read;
mod replay;
mod score;
mod spelling;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

pub use certificate::{Objective, Proof};
use score::{Custom, Scorer};
pub use spelling::Spelling;

/// The puzzle that a strategy is held to. Words are compared as given, so pass them in lower case.
#[derive(Clone, Debug)]
pub struct Rules {
    scorer: Scorer,
    spelling: spelling::Shared,
    secrets: BTreeSet<String>,
    /// The words that may be guessed besides the secrets.
    guesses: BTreeSet<String>,
    weights: BTreeMap<String, u64>,
    hard: bool,
    consistent: bool,
    commutative: bool,
    cap: Option<usize>,
    may_lose: bool,
}

impl Rules {
    /// The rules of the game with this name, if it is known. Only secrets may be guessed, there is
    /// no cap, and every secret must be found.
    pub fn new<S: Into<String>>(game: &str, secrets: impl IntoIterator<Item = S>) -> Option<Self> {
        Some(Self::with(Scorer::of(game)?, secrets))
    }

    /// The same for a game of your own, whose words are read exactly as they are written.
    ///
    /// `score(guess, secret)` gives the feedback, or nothing for a word that the game lacks. A `json`
    /// file must name the table by this hash.
    pub fn custom<S: Into<String>>(
        table_sha256: &str,
        score: impl Fn(&str, &str) -> Option<String> + Send + Sync + 'static,
        secrets: impl IntoIterator<Item = S>,
    ) -> Self {
        Self::with(Scorer::Custom(Custom { sha256: table_sha256.into(), score: Arc::new(score) }), secrets)
    }

    fn with<S: Into<String>>(scorer: Scorer, secrets: impl IntoIterator<Item = S>) -> Self {
        Self {
            scorer,
            spelling: spelling::Shared(Arc::new(spelling::Plain)),
            secrets: secrets.into_iter().map(Into::into).collect(),
            guesses: BTreeSet::new(),
            weights: BTreeMap::new(),
            hard: false,
            consistent: false,
            commutative: false,
            cap: None,
            may_lose: false,
        }
    }

    /// Allows these words as guesses too.
    #[must_use]
    pub fn guesses<S: Into<String>>(mut self, words: impl IntoIterator<Item = S>) -> Self {
        self.guesses = words.into_iter().map(Into::into).collect();
        self
    }

    /// Gives secrets these weights, in place of 1. Only a certificate depends on them.
    #[must_use]
    pub fn weights<S: Into<String>>(mut self, weights: impl IntoIterator<Item = (S, u64)>) -> Self {
        self.weights = weights.into_iter().map(|(word, weight)| (word.into(), weight)).collect();
        self
    }

    /// Reads and scores words by a language's own letters. The lists must hold each word's [key](Spelling::key).
    #[must_use]
    pub fn spelling(mut self, spelling: impl Spelling + 'static) -> Self {
        self.spelling = spelling::Shared(Arc::new(spelling));
        self
    }

    /// Whether greens must stay in place and revealed letters be used again.
    #[must_use]
    pub fn hard(mut self, hard: bool) -> Self {
        self.hard = hard;
        self
    }

    /// Whether a guess must fit every clue so far.
    #[must_use]
    pub fn consistent(mut self, consistent: bool) -> Self {
        self.consistent = consistent;
        self
    }

    /// Whether a guess also wins if it is the secret equation with its terms, or the factors of a term, in another order.
    /// Such a strategy must be in JSON.
    #[must_use]
    pub fn commutative(mut self, commutative: bool) -> Self {
        self.commutative = commutative;
        self
    }

    /// The most guesses in a game; 0 for no cap.
    #[must_use]
    pub fn max_guesses(mut self, cap: usize) -> Self {
        self.cap = (cap > 0).then_some(cap);
        self
    }

    /// Whether the strategy may leave secrets out.
    #[must_use]
    pub fn may_lose(mut self, may_lose: bool) -> Self {
        self.may_lose = may_lose;
        self
    }

    /// Checks a strategy: the `json`, `paths` or `tree` format, a nested JSON tree, or lines of guesses with
    /// their feedback. The format is told from the text.
    pub fn check(&self, strategy: &str) -> Result<Report, Fault> {
        replay::replay(self, &read::read(self, strategy)?)
    }

    /// A word of the file as the lists have it.
    fn key(&self, word: &str) -> String {
        if matches!(self.scorer, Scorer::Custom(_)) { word.into() } else { self.spelling.0.key(word) }
    }

    fn weight(&self, secret: &str) -> u64 {
        self.weights.get(secret).copied().unwrap_or(1)
    }

    fn is_listed(&self, word: &str) -> bool {
        let key = self.key(word);
        self.secrets.contains(&key) || self.guesses.contains(&key)
    }

    fn letters<'a>(&self, word: &'a str) -> Vec<&'a str> {
        self.spelling.0.letters(word)
    }

    fn wins(&self, guess: &str, secret: &str) -> bool {
        guess == secret || (self.commutative && commutative::are_rearrangements(guess, secret))
    }

    /// The feedback, as a clue spells it.
    fn score(&self, guess: &str, secret: &str) -> String {
        self.scorer.score(&self.letters(guess), &self.letters(secret))
    }
}

/// What a valid strategy does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    paths: Vec<Vec<String>>,
    secrets: Vec<String>,
}

impl Report {
    /// The guesses summed over the secrets that are found, the hit included.
    pub fn total(&self) -> usize {
        self.paths.iter().map(Vec::len).sum()
    }

    /// The most guesses for a secret that is found.
    pub fn worst(&self) -> usize {
        self.paths.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The number of secrets that are found.
    pub fn found(&self) -> usize {
        self.paths.len()
    }

    /// The secrets that are found, in the order of [`paths`](Self::paths).
    pub fn secrets(&self) -> impl Iterator<Item = &str> {
        self.secrets.iter().map(String::as_str)
    }

    /// The guesses that find each secret, the hit last.
    pub fn paths(&self) -> impl Iterator<Item = &[String]> {
        self.paths.iter().map(Vec::as_slice)
    }
}

/// Why a strategy or a certificate fails. Its text names the line, or the path to the fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    unreadable: bool,
    over_limit: bool,
    message: String,
}

impl Fault {
    fn unreadable(message: impl Into<String>) -> Self {
        Self { unreadable: true, over_limit: false, message: message.into() }
    }

    fn wrong(message: impl Into<String>) -> Self {
        Self { unreadable: false, over_limit: false, message: message.into() }
    }

    fn over_limit(message: impl Into<String>) -> Self {
        Self { unreadable: false, over_limit: true, message: message.into() }
    }

    /// Whether a certificate was left unjudged, for lack of memory or because the check was stopped.
    pub fn is_over_limit(&self) -> bool {
        self.over_limit
    }

    /// Whether the text is no strategy or certificate at all, as opposed to a wrong one.
    pub fn is_unreadable(&self) -> bool {
        self.unreadable
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The message quotes the file, so control characters must not reach the terminal.
        f.write_str(&self.message.replace(char::is_control, "\u{fffd}"))
    }
}

impl std::error::Error for Fault {}

//! The rules of each game, written as a person would apply them.

use std::fmt;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scorer {
    Matches,
    Colours,
    Pegs,
    Jotto,
    Custom(Custom),
}

type Score = dyn Fn(&str, &str) -> Option<String> + Send + Sync;

/// A game that the caller scores. The hash of its table stands for it.
#[derive(Clone)]
pub struct Custom {
    pub sha256: String,
    pub score: Arc<Score>,
}

impl fmt::Debug for Custom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sha256)
    }
}

impl PartialEq for Custom {
    fn eq(&self, other: &Self) -> bool {
        self.sha256 == other.sha256
    }
}

impl Eq for Custom {}

impl Scorer {
    pub fn of(game: &str) -> Option<Self> {
        match game {
            "match" | "fallout" | "black-only" => Some(Self::Matches),
            "wordle" | "daily" | "nerdle" => Some(Self::Colours),
            "mastermind" | "bulls" => Some(Self::Pegs),
            "jotto" => Some(Self::Jotto),
            _ => None,
        }
    }

    /// The feedback for the letters of a guess and a secret, as a clue spells it.
    pub fn score(&self, guess: &[&str], secret: &[&str]) -> String {
        let colours = colours(guess, secret);
        let count = |colour| colours.matches(colour).count();
        match self {
            Self::Matches => count('g').to_string(),
            Self::Pegs => format!("{},{}", count('g'), count('y')),
            Self::Jotto if guess == secret => "hit".into(),
            Self::Jotto => (count('g') + count('y')).to_string(),
            Self::Colours => colours,
            // A word that the game lacks fails the replay, wherever it stands.
            Self::Custom(custom) => (custom.score)(&guess.concat(), &secret.concat()).unwrap_or_else(|| "?".into()),
        }
    }
}

/// Greens first. Then, from the left, a letter is yellow while the secret has a copy to spare.
fn colours(guess: &[&str], secret: &[&str]) -> String {
    let mut spare: Vec<&str> =
        (0..secret.len()).filter(|&i| guess.get(i) != Some(&secret[i])).map(|i| secret[i]).collect();
    let mut colours = String::new();
    for (i, letter) in guess.iter().enumerate() {
        if secret.get(i) == Some(letter) {
            colours.push('g');
        } else if let Some(copy) = spare.iter().position(|other| other == letter) {
            spare.remove(copy);
            colours.push('y');
        } else {
            colours.push('.');
        }
    }
    colours
}

/// Whether `next` keeps the greens of a clue in place and uses all its green and yellow letters.
pub fn hard_mode_allows(guess: &[&str], feedback: &str, next: &[&str]) -> bool {
    let mut unused = next.to_vec();
    for (i, (letter, colour)) in guess.iter().copied().zip(feedback.chars()).enumerate() {
        if colour == 'g' && next.get(i) != Some(&letter) {
            return false;
        }
        if colour != '.' {
            let Some(copy) = unused.iter().position(|&other| other == letter) else { return false };
            unused.remove(copy);
        }
    }
    true
}

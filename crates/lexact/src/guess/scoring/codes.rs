//! The ways to score a guess, one pair of words at a time. The vector scorers are held to these.

use std::sync::Arc;

use super::matrix::FeedbackMatrix;

/// How a guess is scored against a secret. Every feedback is a whole number, its code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Scoring {
    /// The number of positions that match.
    Matches,
    /// A base-3 digit for each position, the first position lowest: 0 grey, 1 yellow, 2 green.
    Colours,
    /// With `common` letters in common, `black` of them in place: `common * (common + 1) / 2 + black`.
    Pegs,
    /// The number of letters in common, or one more than the length for the secret itself.
    Common,
    /// Looked up. Letters only number the words here, so no cut may reason about them.
    Table(Arc<FeedbackMatrix>),
}

impl Scoring {
    /// The longest word that can be scored.
    pub fn max_length(&self) -> usize {
        match self {
            Self::Colours | Self::Pegs => 20,
            Self::Matches | Self::Common => 64,
            Self::Table(_) => FeedbackMatrix::LENGTH,
        }
    }

    /// The code of a hit, which is also the highest code.
    pub fn hit(&self, length: usize) -> u32 {
        let length = length as u32;
        match self {
            Self::Matches => length,
            Self::Colours => 3u32.pow(length) - 1,
            Self::Pegs => length * (length + 3) / 2,
            Self::Common => length + 1,
            Self::Table(matrix) => matrix.hit(),
        }
    }

    pub fn score(&self, guess: &[u8], secret: &[u8]) -> u32 {
        let in_place = || guess.iter().zip(secret).filter(|(g, s)| g == s).count() as u32;
        match self {
            Self::Matches => in_place(),
            Self::Colours => colours(guess, secret),
            Self::Pegs => {
                let common = common(guess, secret);
                common * (common + 1) / 2 + in_place()
            }
            Self::Common if guess == secret => self.hit(guess.len()),
            Self::Common => common(guess, secret),
            Self::Table(matrix) => matrix.against(FeedbackMatrix::number(secret.iter().copied()))
                [FeedbackMatrix::number(guess.iter().copied())]
            .into(),
        }
    }

    /// Whether hard mode allows `next` after `guess` got the colours `code`.
    pub fn hard_allows(guess: &[u8], code: u32, next: &[u8]) -> bool {
        let colour = |i: usize| code / 3u32.pow(i as u32) % 3;
        (0..guess.len()).all(|i| {
            let shown = (0..guess.len()).filter(|&j| guess[j] == guess[i] && colour(j) > 0).count();
            (colour(i) < 2 || next[i] == guess[i]) && next.iter().filter(|&&l| l == guess[i]).count() >= shown
        })
    }
}

/// Marks the first unused copy of `letter` in `secret` as used, if there is one.
fn take(letter: u8, secret: &[u8], used: &mut u64) -> bool {
    let copies = secret.iter().enumerate().fold(0, |set, (j, &s)| set | u64::from(s == letter) << j);
    let free = copies & !*used;
    *used |= free & free.wrapping_neg();
    free != 0
}

fn common(guess: &[u8], secret: &[u8]) -> u32 {
    let mut used = 0;
    guess.iter().map(|&letter| u32::from(take(letter, secret, &mut used))).sum()
}

fn colours(guess: &[u8], secret: &[u8]) -> u32 {
    let greens = (0..guess.len()).fold(0, |set, i| set | u64::from(guess[i] == secret[i]) << i);
    let (mut used, mut code, mut weight) = (greens, 0, 1u32);
    for (i, &letter) in guess.iter().enumerate() {
        code += weight * if greens >> i & 1 == 1 { 2 } else { u32::from(take(letter, secret, &mut used)) };
        weight = weight.wrapping_mul(3);
    }
    code
}

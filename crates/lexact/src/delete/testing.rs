//! The oracle and the families of words that the tests share.

use super::watch::Watch;
use super::word::{Key, Word, rises};
use crate::Limits;

pub(super) fn unlimited() -> Watch {
    Watch { clock: Limits::new().start(), listener: None }
}

/// For each subset of the letters, whether the player to move loses. This is the rules and no more.
pub(super) fn brute_force(keys: &[Key]) -> Vec<bool> {
    let mut lost: Vec<bool> = Vec::new();
    for set in 0..1usize << keys.len() {
        let members = || (0..keys.len()).filter(move |letter| set >> letter & 1 != 0);
        let over = members().map(|letter| keys[letter]).is_sorted_by(|a, b| a < b);
        lost.push(over || members().all(|letter| !lost[set ^ 1 << letter]));
    }
    lost
}

/// The letters of `keys` that `set` holds.
pub(super) fn subword(keys: &[Key], set: usize) -> Vec<Key> {
    keys.iter().enumerate().filter(|(letter, _)| set >> letter & 1 != 0).map(|(_, &key)| key).collect()
}

/// The winning moves, by [`brute_force`].
pub(super) fn brute_moves(keys: &[Key]) -> Vec<usize> {
    let lost = brute_force(keys);
    (0..keys.len()).filter(|letter| lost[(lost.len() - 1) ^ 1 << letter]).collect()
}

/// Every permutation of two to `longest` letters, but for the rising ones.
pub(super) fn permutations(longest: Key) -> Vec<Vec<Key>> {
    let (mut all, mut last) = (Vec::new(), vec![vec![0]]);
    for top in 1..longest {
        let longer = |short: &Vec<Key>, at: usize| [&short[..at], &[top], &short[at..]].concat();
        last = last.iter().flat_map(|short| (0..=short.len()).map(move |at| longer(short, at))).collect();
        all.extend(last.iter().filter(|keys| !rises(keys)).cloned());
    }
    all
}

/// A seeded source of words.
pub(super) struct Random(fastrand::Rng);

impl Random {
    pub(super) fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0.u64(..bound as u64) as usize
    }

    /// A word of one of many families. It does not rise, unless it has one letter.
    pub(super) fn word(&mut self, letters: usize) -> Vec<Key> {
        loop {
            let family = self.below(9);
            let keys = self.of_family(family, letters);
            if letters == 1 || !rises(&keys) {
                return keys;
            }
        }
    }

    pub(super) fn of_family(&mut self, family: usize, n: usize) -> Vec<Key> {
        let (share, noise, alphabet) = (self.below(100), 1 + self.below(6 * n), 2 + self.below(5));
        let slopes: Vec<_> = (0..n).map(|_| (self.below(n), self.below(2))).collect();
        let letter = |i: usize| match family {
            0 => self.below(1000),
            1 => self.below(26),
            2 => self.below(alphabet),
            // Falling, and rising, but for some entries.
            3 | 4 if self.below(100) < share => self.below(n),
            3 => n - i,
            4 => i,
            // A blurred X, and a few rising runs interleaved.
            5 => 10 * if self.below(100) < share { i } else { n - i } + self.below(noise),
            6 => i + self.below(alphabet) * noise / 4,
            // Short rising and falling blocks.
            7 => match slopes[i / alphabet] {
                (height, 0) => 10 * height + i % alphabet,
                (height, _) => 10 * height + 9 - i % alphabet,
            },
            // Half falling and half at random, which is close to a tie.
            _ if self.below(100) < 55 => self.below(n),
            _ => n - i,
        };
        (0..n).map(letter).map(|key| key as Key).collect()
    }
}

/// For each subset of the letters, the weight of its heaviest cross, straight from the definition.
pub(super) fn heaviest_crosses(keys: &[Key]) -> Vec<usize> {
    let conflict = |a: usize, b: usize| a != b && keys[a.min(b)] >= keys[a.max(b)];
    let conflicts: Vec<usize> =
        (0..keys.len()).map(|a| (0..keys.len()).filter(|&b| conflict(a, b)).map(|b| 1 << b).sum()).collect();
    let mut weights = vec![0];
    for set in 1..1usize << keys.len() {
        let outermost = (0..keys.len()).filter(|letter| set >> letter & 1 != 0).map(|letter| {
            let rest = set ^ 1 << letter;
            (2 + weights[rest & conflicts[letter]]).max(1 + weights[rest & !conflicts[letter]])
        });
        weights.push(outermost.max().unwrap());
    }
    weights
}

pub(super) fn word_of(keys: &[Key]) -> Word {
    Word::from_numbers(&keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" ")).unwrap()
}

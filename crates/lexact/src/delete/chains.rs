//! Longest rising and falling chains, by patience sorting.
//!
//! A chain is a subsequence. It rises strictly, and it falls weakly: equal letters conflict.

use super::word::Key;
use crate::base::Random;

/// Buffers that are reused from word to word.
#[derive(Default)]
pub(super) struct Chains {
    tails: Vec<Key>,
    /// For each letter, how many letters precede it in the longest chain that ends with it.
    before: Vec<u32>,
    /// The same for the letters that follow it.
    after: Vec<u32>,
    /// For each index in a longest chain, how many letters stand at that index in some longest chain.
    rivals: Vec<u32>,
}

pub(super) fn rising(a: Key, b: Key) -> bool {
    a < b
}

pub(super) fn falling(a: Key, b: Key) -> bool {
    a >= b
}

impl Chains {
    /// The length of the longest chain whose neighbours are in `order`.
    pub(super) fn longest(&mut self, keys: impl IntoIterator<Item = Key>, order: impl Fn(Key, Key) -> bool) -> usize {
        patience(&mut self.tails, keys, order, |_| {})
    }

    /// Like [`longest`](Self::longest), and prepares [`is_vital`](Self::is_vital) and
    /// [`one_longest`](Self::one_longest).
    pub(super) fn trace(&mut self, keys: &[Key], order: impl Fn(Key, Key) -> bool + Copy) -> usize {
        let Self { tails, before, after, .. } = self;
        before.clear();
        after.clear();
        let longest = patience(tails, keys.iter().copied(), order, |pile| before.push(pile));
        patience(tails, keys.iter().rev().copied(), |a, b| order(b, a), |pile| after.push(pile));
        after.reverse();
        self.count_rivals(longest)
    }

    /// A quicker [`trace`](Self::trace) of rising chains, for distinct keys below 64 that are XORed with `flip`.
    pub(super) fn trace_small(&mut self, keys: &[Key], flip: Key) -> usize {
        // The piles' tails are a set of bits. A key replaces the first tail above it.
        let deal = |tails: &mut u64, key: Key| {
            let bit = 1 << (key % 64);
            let (below, above) = (*tails & (bit - 1), *tails & !(bit - 1));
            *tails = below | bit | above & above.wrapping_sub(1);
            below.count_ones()
        };
        self.before.resize(keys.len(), 0);
        self.after.resize(keys.len(), 0);
        let (mut forward, mut backward) = (0, 0);
        for (before, &key) in self.before.iter_mut().zip(keys) {
            *before = deal(&mut forward, key ^ flip);
        }
        for (after, &key) in self.after.iter_mut().zip(keys).rev() {
            *after = deal(&mut backward, !key ^ flip);
        }
        self.count_rivals(forward.count_ones() as usize)
    }

    fn count_rivals(&mut self, longest: usize) -> usize {
        let Self { before, after, rivals, .. } = self;
        rivals.clear();
        rivals.resize(longest, 0);
        for (&before, &after) in before.iter().zip(&*after) {
            rivals[before as usize] += u32::from((before + after) as usize + 1 == longest);
        }
        longest
    }

    /// The length of the longest chain that holds this letter.
    pub(super) fn longest_through(&self, letter: usize) -> usize {
        (self.before[letter] + self.after[letter]) as usize + 1
    }

    /// Whether every longest chain holds this letter, so that deleting it shortens the longest.
    pub(super) fn is_vital(&self, letter: usize) -> bool {
        self.longest_through(letter) == self.rivals.len() && self.rivals[self.before[letter] as usize] == 1
    }

    /// The places of one longest chain, from the left.
    pub(super) fn one_longest(&self) -> Vec<usize> {
        // The last letter of a pile before some letter is the one that patience sorting compared it with.
        let mut chain = Vec::with_capacity(self.rivals.len());
        for (letter, &before) in self.before.iter().enumerate().rev() {
            if before as usize + chain.len() + 1 == self.rivals.len() {
                chain.push(letter);
            }
        }
        chain.reverse();
        chain
    }

    /// The places of a random longest chain, from the left. `keys` and `order` must be those that were traced.
    pub(super) fn random_longest(&self, keys: &[Key], random: &mut Random, order: fn(Key, Key) -> bool) -> Vec<usize> {
        let mut indexes = vec![Vec::new(); self.rivals.len()];
        for letter in (0..keys.len()).filter(|&letter| self.longest_through(letter) == self.rivals.len()) {
            indexes[self.before[letter] as usize].push(letter);
        }
        let mut chain: Vec<usize> = Vec::new();
        for mut rivals in indexes {
            rivals.retain(|&letter| chain.last().is_none_or(|&last| last < letter && order(keys[last], keys[letter])));
            chain.push(rivals[random.index(rivals.len())]);
        }
        chain
    }
}

/// Deals `keys` into piles, tells `dealt` each one's pile, and returns the number of piles.
fn patience(
    tails: &mut Vec<Key>,
    keys: impl IntoIterator<Item = Key>,
    order: impl Fn(Key, Key) -> bool,
    mut dealt: impl FnMut(u32),
) -> usize {
    tails.clear();
    for key in keys {
        let pile = tails.partition_point(|&tail| order(tail, key));
        match tails.get_mut(pile) {
            Some(tail) => *tail = key,
            None => tails.push(key),
        }
        dealt(pile as u32);
    }
    tails.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::delete::testing::{Random, subword};

    #[test]
    fn chains_are_those_of_brute_force() {
        let (mut random, mut chains) = (Random::new(3), Chains::default());
        for letters in (1..=10).flat_map(|letters| [letters; 30]) {
            let keys = random.word(letters);
            for order in [rising, falling] {
                let is_chain = |keys: &[Key]| keys.is_sorted_by(|&a, &b| order(a, b));
                let sets: Vec<usize> = (0..1 << letters).filter(|&set| is_chain(&subword(&keys, set))).collect();
                let longest = |letter: usize, held: usize| {
                    sets.iter().filter(|&set| set >> letter & 1 == held).map(|set| set.count_ones() as usize).max()
                };
                let length = chains.longest(keys.iter().copied(), order);
                assert_eq!(longest(letters, 0), Some(length));
                assert_eq!(chains.trace(&keys, order), length);
                for letter in 0..letters {
                    assert_eq!(Some(chains.longest_through(letter)), longest(letter, 1));
                    assert_eq!(chains.is_vital(letter), longest(letter, 0) < Some(length));
                }
                let chain: Vec<Key> = chains.one_longest().iter().map(|&letter| keys[letter]).collect();
                assert!(chain.len() == length && is_chain(&chain), "{keys:?}");
                let drawn = chains.random_longest(&keys, &mut crate::base::Random::new(length as u64), order);
                assert!(drawn.len() == length && sets.contains(&drawn.iter().map(|letter| 1 << letter).sum()));
            }
        }
    }
}

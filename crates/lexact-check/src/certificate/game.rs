//! A puzzle in numbers: which secrets each guess tells apart, and which guesses the clues leave legal.

use std::hash::Hash;

use foldhash::HashMap;
use rayon::prelude::*;

use crate::score::Scorer;
use crate::{Fault, Rules};

/// The guesses whose labels share a cache line.
pub const TILE: usize = 32;
/// With these limits, every sum of costs fits 128 bits and every total fits 64.
const MAX_SECRETS: usize = u16::MAX as usize;
const MAX_WEIGHT: u128 = 1 << 44;

/// A secret's number, which is also its number as a guess.
pub type Secret = u16;

/// A constraint that the clues so far put on every later guess.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Demand {
    Green { place: usize, letter: u32 },
    Copies { letter: u32, count: usize },
    Fits { guess: u32, code: u64 },
}

/// All that the rest of a game depends on. The candidates and the demands are in rising order.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    pub candidates: Box<[Secret]>,
    pub demands: Box<[Demand]>,
    /// The guesses left; none for no cap.
    pub left: Option<u32>,
}

pub struct Game<'a> {
    rules: &'a Rules,
    /// The secrets, the heaviest first, then the other guesses.
    pub words: Vec<&'a str>,
    /// One for each secret.
    pub weights: Vec<u64>,
    letters: Vec<Vec<u32>>,
    /// For each tile of guesses, a row for each secret. Under one guess, equal labels mean equal feedback.
    cells: Vec<[u16; TILE]>,
    /// For each guess, the number of its labels, which count from 0.
    pub labels: Vec<usize>,
}

impl<'a> Game<'a> {
    /// Numbers the words and scores every pair. `take` reserves memory, and `goes_on` may cancel the work.
    pub fn new(
        rules: &'a Rules,
        take: impl FnOnce(usize) -> Result<(), Fault>,
        goes_on: impl Fn() -> Result<(), Fault> + Sync,
    ) -> Result<Self, Fault> {
        let mut words: Vec<&str> = rules.secrets.iter().map(String::as_str).collect();
        words.sort_by_key(|word| std::cmp::Reverse(rules.weight(word)));
        let weights: Vec<u64> = words.iter().map(|word| rules.weight(word)).collect();
        words.extend(rules.guesses.difference(&rules.secrets).map(String::as_str));
        let mut numbers = HashMap::default();
        let letters: Vec<Vec<u32>> = words
            .iter()
            .map(|word| rules.letters(word).into_iter().map(|l| label(&mut numbers, l)).collect())
            .collect();

        let (secrets, weight) = (weights.len(), weights.iter().map(|&weight| u128::from(weight)).sum::<u128>());
        if !(1..=MAX_SECRETS).contains(&secrets) || weight > MAX_WEIGHT {
            return Err(Fault::unreadable("certificates are for 1 to 65,535 secrets that weigh at most 2^44"));
        }
        let longest = if rules.scorer == Scorer::Colours { 40 } else { 64 };
        let is_custom = matches!(rules.scorer, Scorer::Custom(_));
        if !is_custom && letters.iter().any(|word| word.len() != letters[0].len() || word.len() > longest) {
            return Err(Fault::unreadable(format!("certificates are for words of one length, up to {longest}")));
        }
        if is_custom && rules.consistent && words.len() > secrets {
            return Err(Fault::unreadable("a table cannot say whether a guess that is no secret fits a clue"));
        }
        take(words.len().next_multiple_of(TILE).saturating_mul(2 * secrets + 256))?;
        let game = Self { rules, words, weights, letters, cells: Vec::new(), labels: Vec::new() };
        let mut cells = vec![[0; TILE]; game.words.len().div_ceil(TILE) * secrets];
        let tiles = cells.par_chunks_mut(secrets).enumerate().map(|(tile, rows)| {
            let guesses = tile * TILE..game.words.len().min((tile + 1) * TILE);
            goes_on().map(|()| guesses.map(|guess| game.fill(guess, rows)).collect())
        });
        let labels = tiles.collect::<Result<Vec<Vec<usize>>, _>>()?.concat();
        Ok(Self { cells, labels, ..game })
    }

    /// Writes a guess's labels in the rows of its tile, and returns their number. A hit has a label to itself.
    fn fill(&self, guess: usize, rows: &mut [[u16; TILE]]) -> usize {
        let (mut codes, mut texts) = (HashMap::default(), HashMap::default());
        for (secret, row) in rows.iter_mut().enumerate() {
            let is_miss = guess != secret;
            row[guess % TILE] = match &self.rules.scorer {
                Scorer::Custom(_) => {
                    label(&mut texts, is_miss.then(|| self.rules.score(self.words[guess], self.words[secret])))
                }
                _ => label(&mut codes, is_miss.then(|| self.code(guess, secret))),
            } as u16;
        }
        codes.len() + texts.len()
    }

    /// A bit for each green place of the guess, and one for each yellow place.
    fn colours(&self, guess: usize, secret: usize) -> (u64, u64) {
        let (guess, secret) = (&self.letters[guess], &self.letters[secret]);
        let greens = guess.iter().zip(secret).rev().fold(0, |bits, (a, b)| bits << 1 | u64::from(a == b));
        let (mut yellows, mut taken) = (0, greens);
        for (place, letter) in guess.iter().enumerate().filter(|(place, _)| greens >> place & 1 == 0) {
            let spare = secret.iter().rev().fold(0, |bits, other| bits << 1 | u64::from(other == letter)) & !taken;
            // The leftmost spare copy, if there is one, makes this place yellow.
            taken |= spare & spare.wrapping_neg();
            yellows |= u64::from(spare != 0) << place;
        }
        (greens, yellows)
    }

    /// The feedback as a number, in a game with letters.
    fn code(&self, guess: usize, secret: usize) -> u64 {
        let (greens, yellows) = self.colours(guess, secret);
        let (black, white) = (u64::from(greens.count_ones()), u64::from(yellows.count_ones()));
        match self.rules.scorer {
            Scorer::Colours => (0..self.letters[guess].len())
                .fold(0, |code, place| 3 * code + 2 * (greens >> place & 1) + (yellows >> place & 1)),
            Scorer::Pegs => 100 * black + white,
            Scorer::Jotto if self.letters[guess] == self.letters[secret] => u64::MAX,
            Scorer::Jotto => black + white,
            Scorer::Matches | Scorer::Custom(_) => black,
        }
    }

    /// The label that a guess gets from each secret.
    pub fn column(&self, guess: usize) -> impl Fn(Secret) -> usize + '_ {
        let tile = &self.cells[guess / TILE * self.weights.len()..][..self.weights.len()];
        move |secret| tile[usize::from(secret)][guess % TILE].into()
    }

    /// How many of `set` give a guess each of its labels.
    pub fn sizes(&self, set: &[Secret], guess: usize) -> Vec<u16> {
        let (label, mut sizes) = (self.column(guess), vec![0; self.labels[guess]]);
        set.iter().for_each(|&secret| sizes[label(secret)] += 1);
        sizes
    }

    /// `set` in the order of a guess's labels, given its [`sizes`](Self::sizes). Each part keeps its order.
    pub fn sort(&self, set: &[Secret], guess: usize, sizes: &[u16]) -> Vec<Secret> {
        let (label, mut sorted, mut places, mut start) = (self.column(guess), set.to_vec(), sizes.to_vec(), 0);
        places.iter_mut().for_each(|place| start += std::mem::replace(place, start));
        for &secret in set {
            sorted[usize::from(places[label(secret)])] = secret;
            places[label(secret)] += 1;
        }
        sorted
    }

    /// The weight of `set`, then that without its heaviest secret, and so on down to 0.
    pub fn tails(&self, set: &[Secret]) -> Vec<u64> {
        let mut tails = vec![0; set.len() + 1];
        (0..set.len()).rev().for_each(|at| tails[at] = tails[at + 1] + self.weights[usize::from(set[at])]);
        tails
    }

    /// Whether just the candidates are legal, so that the clues need not be kept.
    pub fn only_candidates(&self) -> bool {
        self.rules.consistent && self.words.len() == self.weights.len()
    }

    /// Whether a position's legal guesses follow from its candidates alone.
    fn has_no_demands(&self) -> bool {
        self.only_candidates() || !(self.rules.consistent || self.rules.hard && self.rules.scorer == Scorer::Colours)
    }

    /// The position with `candidates`, which are a part that `guess` makes of `before`. A guess must be left.
    pub fn after(&self, before: &Position, guess: usize, candidates: Box<[Secret]>) -> Position {
        let (mut demands, secret) = (before.demands.to_vec(), usize::from(candidates[0]));
        if self.rules.consistent && !self.has_no_demands() {
            demands.push(Demand::Fits { guess: guess as u32, code: self.code(guess, secret) });
        } else if !self.has_no_demands() {
            let ((greens, yellows), letters) = (self.colours(guess, secret), &self.letters[guess]);
            let shown = || letters.iter().enumerate().filter(|(place, _)| (greens | yellows) >> place & 1 == 1);
            for (place, &letter) in shown() {
                let count = shown().filter(|&(earlier, &other)| earlier <= place && other == letter).count();
                demands.push(Demand::Copies { letter, count });
                demands.extend((greens >> place & 1 == 1).then_some(Demand::Green { place, letter }));
            }
        }
        demands.sort();
        demands.dedup();
        Position { candidates, demands: demands.into(), left: before.left.map(|left| left - 1) }
    }

    /// Whether a word meets a demand. A position's candidates meet all of its demands.
    pub fn meets(&self, word: usize, demand: Demand) -> bool {
        match demand {
            Demand::Green { place, letter } => self.letters[word][place] == letter,
            Demand::Copies { letter, count } => self.letters[word].iter().filter(|&&l| l == letter).count() >= count,
            Demand::Fits { guess, code } => self.code(guess as usize, word) == code,
        }
    }

    /// Whether sending each word to its `image` keeps the secrets, their weights and every guess's parts.
    pub fn is_symmetry(&self, image: &[usize]) -> bool {
        let mut sorted = image.to_vec();
        sorted.sort();
        let keeps_parts = |guess: usize| {
            let (own, other) = (self.column(guess), self.column(image[guess]));
            // Each part maps into one part, and both guesses have equally many, so the map is a bijection.
            let mut renamed = vec![None; self.labels[guess]];
            self.labels[guess] == self.labels[image[guess]]
                && (0..self.weights.len()).all(|secret| {
                    let label = other(image[secret] as Secret);
                    *renamed[own(secret as Secret)].get_or_insert(label) == label
                })
        };
        self.has_no_demands()
            && sorted.into_iter().eq(0..self.words.len())
            && self.weights.iter().zip(image).all(|(weight, &image)| self.weights.get(image) == Some(weight))
            && (0..self.words.len()).into_par_iter().all(keeps_parts)
    }
}

/// A number for `key`: how many different keys came before its first use.
fn label<K: Hash + Eq>(known: &mut HashMap<K, u32>, key: K) -> u32 {
    let next = known.len() as u32;
    *known.entry(key).or_insert(next)
}

//! Positions as the checker tells them apart: candidates, demands on later guesses, and guesses left.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::table::Table;
use crate::base::mix;
use crate::guess::games::Mode;
use crate::guess::scoring::kernel::TILE;
use crate::guess::scoring::kernel::score::Scorer;

/// A position's hash. A collision could only make a certificate that the checker refuses.
pub(super) type Key = u128;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Demand {
    Green { place: u8, letter: u8 },
    Copies { letter: u8, count: u8 },
    Fits { guess: u32, code: u32 },
}

pub(super) struct Node {
    /// In rising order, and so the heaviest first.
    pub set: Vec<u32>,
    pub left: Option<u32>,
    pub demands: Vec<Demand>,
    /// A bit for each legal guess.
    pub legal: Arc<[u64]>,
    /// The guesses that led here.
    pub path: Vec<u32>,
}

/// Computes the positions that a guess leads to.
pub(super) struct Moves<'a> {
    table: &'a Table<'a>,
    rule: Rule,
    /// A random number for each secret.
    keys: Vec<Key>,
}

enum Rule {
    Free,
    OnlyCandidates,
    /// The guesses that meet each demand.
    Hard(HashMap<Demand, OnceLock<Vec<u64>>>),
    /// All the words, laid out as secrets.
    Consistent(Scorer),
}

fn random(kind: u64, value: u64) -> Key {
    let low = mix(mix(kind).wrapping_add(value));
    Key::from(mix(low ^ value.rotate_left(32))) << 64 | Key::from(low)
}

impl<'a> Moves<'a> {
    pub fn new(table: &'a Table) -> Self {
        let (puzzle, words) = (table.puzzle, 0..table.ids.len() as u32);
        let rule = match puzzle.mode() {
            Mode::Free => Rule::Free,
            Mode::Consistent if table.ids.len() == table.weights.len() => Rule::OnlyCandidates,
            Mode::Consistent => {
                Rule::Consistent(Scorer::new(puzzle.scoring(), puzzle.width(), words.map(|word| table.letters(word))))
            }
            Mode::Hard => {
                let pairs = (0..=u8::MAX).flat_map(|letter| (0..puzzle.width() as u8).map(move |at| (letter, at)));
                let demands = pairs.flat_map(|(letter, at)| {
                    [Demand::Green { place: at, letter }, Demand::Copies { letter, count: at + 1 }]
                });
                Rule::Hard(demands.map(|demand| (demand, OnceLock::new())).collect())
            }
        };
        Self { table, rule, keys: (0..table.weights.len() as u64).map(|secret| random(1, secret)).collect() }
    }

    /// Whether a position's legal guesses follow from its candidates alone.
    pub fn has_no_demands(&self) -> bool {
        matches!(self.rule, Rule::Free | Rule::OnlyCandidates)
    }

    pub fn start(&self, cap: Option<u32>) -> Node {
        let set = (0..self.table.weights.len() as u32).collect();
        Node { set, left: cap, demands: Vec::new(), legal: self.select(|_| true).into(), path: Vec::new() }
    }

    /// A bit for each word that passes the test.
    fn select(&self, test: impl Fn(u32) -> bool) -> Vec<u64> {
        let mut bits = vec![0; self.table.tiles.len()];
        (0..self.table.ids.len()).for_each(|word| bits[word / TILE] |= u64::from(test(word as u32)) << (word % TILE));
        bits
    }

    /// The demands once `secret` has answered `guess`.
    fn demands(&self, node: &Node, guess: u32, secret: u32) -> Vec<Demand> {
        if self.has_no_demands() {
            return Vec::new();
        }
        let letters = self.table.letters(guess);
        let code = self.table.puzzle.scoring().score(letters, self.table.letters(secret));
        let mut demands = Vec::with_capacity(node.demands.len() + 2 * letters.len());
        demands.extend_from_slice(&node.demands);
        if let Rule::Hard(_) = self.rule {
            let (mut digits, mut counts) = (code, [0_u8; 256]);
            for (place, &letter) in (0..).zip(letters) {
                if digits % 3 > 0 {
                    counts[usize::from(letter)] += 1;
                    demands.push(Demand::Copies { letter, count: counts[usize::from(letter)] });
                }
                demands.extend((digits % 3 == 2).then_some(Demand::Green { place, letter }));
                digits /= 3;
            }
        } else {
            demands.push(Demand::Fits { guess, code });
        }
        demands.sort_unstable();
        demands.dedup();
        demands
    }

    /// The key of the position that [`after`](Self::after) would give.
    pub fn key(&self, node: &Node, guess: u32, part: &[u32]) -> Key {
        let demands = self.demands(node, guess, part[0]).into_iter().map(|demand| match demand {
            Demand::Green { place, letter } => random(2, u64::from(place) << 8 | u64::from(letter)),
            Demand::Copies { letter, count } => random(3, u64::from(count) << 8 | u64::from(letter)),
            Demand::Fits { guess, code } => random(4, u64::from(guess) << 32 | u64::from(code)),
        });
        let left = random(5, node.left.map_or(0, u64::from));
        part.iter().map(|&secret| self.keys[secret as usize]).chain(demands).fold(left, Key::wrapping_add)
    }

    /// The position with one of the parts that `guess` makes.
    pub fn after(&self, node: &Node, guess: u32, part: &[u32]) -> Node {
        let (table, demands) = (self.table, self.demands(node, guess, part[0]));
        let narrowed = |legal: &mut [u64], other: &[u64]| legal.iter_mut().zip(other).for_each(|(a, b)| *a &= b);
        let legal = match &self.rule {
            Rule::Free => node.legal.clone(),
            Rule::OnlyCandidates => {
                let mut legal = vec![0; node.legal.len()];
                part.iter().for_each(|&word| legal[word as usize / TILE] |= 1 << (word as usize % TILE));
                legal.into()
            }
            Rule::Hard(meeting) => {
                let mut legal = node.legal.to_vec();
                for &demand in &demands {
                    let meets = |word: u32| demand.is_met_by(table.letters(word));
                    narrowed(&mut legal, meeting[&demand].get_or_init(|| self.select(meets)));
                }
                legal.into()
            }
            Rule::Consistent(words) => {
                let mut codes = Vec::new();
                words.score_guess(table.letters(guess), &mut codes);
                let mut legal = self.select(|word| codes[word as usize] == codes[part[0] as usize]);
                narrowed(&mut legal, &node.legal);
                legal.into()
            }
        };
        let path = [&node.path[..], &[guess]].concat();
        Node { set: part.into(), left: node.left.map(|left| left - 1), demands, legal, path }
    }
}

impl Demand {
    /// Whether a word meets a demand of hard mode.
    fn is_met_by(self, word: &[u8]) -> bool {
        match self {
            Self::Green { place, letter } => word[usize::from(place)] == letter,
            Self::Copies { letter, count } => word.iter().filter(|&&other| other == letter).count() >= count.into(),
            Self::Fits { .. } => unreachable!("hard mode makes no such demand"),
        }
    }
}

//! The puzzle as a certificate numbers it, with the feedback of every pair of words.

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;

use crate::guess::puzzle::Puzzle;
use crate::guess::scoring::kernel::score::Scorer;
use crate::guess::scoring::kernel::{Line, TILE};

/// Words have the certificate's numbers here: the secrets, the heaviest first, and then the other guesses.
pub(super) struct Table<'a> {
    pub puzzle: &'a Puzzle,
    /// The puzzle's id for each number.
    pub ids: Vec<u32>,
    /// One for each secret.
    pub weights: Vec<u64>,
    pub tiles: Vec<Tile>,
    /// The most labels of any guess.
    pub labels: usize,
}

/// The labels of 64 guesses, a line for each secret. Under one guess, equal labels mean equal feedback.
pub(super) struct Tile {
    pub low: Vec<Line>,
    /// Empty if every label is below 256.
    high: Vec<Line>,
    /// The most labels of any of its guesses.
    pub labels: usize,
}

impl<'a> Table<'a> {
    /// The most memory that the table of this puzzle takes.
    pub fn bytes(puzzle: &Puzzle) -> u64 {
        let (secrets, guesses) = (puzzle.secrets().len() as u64, puzzle.guesses().len().next_multiple_of(TILE) as u64);
        let is_wide = secrets > 256 && puzzle.scoring().hit(puzzle.width()) >= 256;
        secrets * guesses * (1 + u64::from(is_wide))
    }

    pub fn new(puzzle: &'a Puzzle) -> Self {
        let secrets = puzzle.secrets().len();
        let mut ids: Vec<u32> = puzzle.ids().collect();
        ids[..secrets].sort_by_cached_key(|&id| (Reverse(puzzle.weight(id)), puzzle.key(puzzle.word(id))));
        ids[secrets..].sort_by_cached_key(|&id| puzzle.key(puzzle.word(id)));
        let scorer = Scorer::new(puzzle.scoring(), puzzle.width(), ids[..secrets].iter().map(|&id| puzzle.letters(id)));
        let tiles: Vec<Tile> = ids.par_chunks(TILE).map(|guesses| Tile::new(puzzle, &scorer, guesses)).collect();
        let weights = ids[..secrets].iter().map(|&id| puzzle.weight(id)).collect();
        Self { puzzle, labels: tiles.iter().map(|tile| tile.labels).max().unwrap_or(0), ids, weights, tiles }
    }

    pub fn letters(&self, word: u32) -> &'a [u8] {
        self.puzzle.letters(self.ids[word as usize])
    }

    /// The label that a guess gets from each secret.
    #[inline]
    pub fn column(&self, guess: u32) -> impl Fn(u32) -> usize + '_ {
        let (Tile { low, high, .. }, lane) = (&self.tiles[guess as usize / TILE], guess as usize % TILE);
        move |secret| {
            let high = high.get(secret as usize).map_or(0, |line| line.0[lane]);
            usize::from(low[secret as usize].0[lane]) | usize::from(high) << 8
        }
    }

    /// A number that the labels of a guess are below.
    pub fn labels_of(&self, guess: u32) -> usize {
        self.tiles[guess as usize / TILE].labels
    }

    pub fn is_weighted(&self) -> bool {
        self.weights.first() != self.weights.last()
    }

    #[inline]
    pub fn weight(&self, secrets: &[u32]) -> u64 {
        if self.is_weighted() {
            secrets.iter().map(|&secret| self.weights[secret as usize]).sum()
        } else {
            self.weights[0] * secrets.len() as u64
        }
    }
}

impl Tile {
    fn new(puzzle: &Puzzle, secrets: &Scorer, guesses: &[u32]) -> Self {
        let rows = puzzle.secrets().len();
        let mut tile = Self { low: vec![Line::ZERO; rows], high: Vec::new(), labels: 0 };
        let (mut codes, mut labels) = (Vec::new(), HashMap::default());
        for (lane, &guess) in guesses.iter().enumerate() {
            secrets.score_guess(puzzle.letters(guess), &mut codes);
            labels.clear();
            for (row, &code) in codes.iter().enumerate() {
                let next = labels.len() as u16;
                let [low, high] = labels.entry(code).or_insert(next).to_le_bytes();
                tile.low[row].0[lane] = low;
                if high > 0 {
                    tile.high.resize(rows, Line::ZERO);
                    tile.high[row].0[lane] = high;
                }
            }
            tile.labels = tile.labels.max(labels.len());
        }
        tile
    }
}

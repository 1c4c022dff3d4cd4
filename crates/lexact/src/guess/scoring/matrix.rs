//! The codes of a game that is given as a table. Its words have no letters, so each spells its own number.

/// Letter ids stay below this.
const BASE: usize = 255;
/// The codes that one byte of a cell tells apart. It is what five colours need.
pub(crate) const CODES_IN_A_PLANE: u32 = 243;

/// The code of every guess against every secret. The first guesses are the secrets.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct FeedbackMatrix {
    guesses: usize,
    hit: u32,
    /// Secret after secret, so that the guesses of a tile lie close together.
    cells: Vec<u16>,
}

impl FeedbackMatrix {
    /// The letters that spell a word's number.
    pub const LENGTH: usize = 3;
    /// The most codes besides the hit: what two planes hold.
    pub const MAX_MISSES: usize = (CODES_IN_A_PLANE * CODES_IN_A_PLANE) as usize - 1;

    /// `cells` has each secret's codes in turn, all below `misses`. Its cell for its own guess becomes the hit.
    pub fn new(guesses: usize, misses: usize, mut cells: Vec<u16>) -> Self {
        debug_assert!(misses <= Self::MAX_MISSES);
        // Codes of two planes are given labels of a byte, and the search takes every label to be below the hit.
        let hit = if misses < CODES_IN_A_PLANE as usize { misses.max(1) } else { misses.max(256) };
        cells.iter_mut().step_by(guesses + 1).for_each(|cell| *cell = hit as u16);
        Self { guesses, hit: hit as u32, cells }
    }

    /// The letters of the word with this number.
    pub fn spell(number: u32) -> [u8; Self::LENGTH] {
        std::array::from_fn(|place| (number as usize / BASE.pow(place as u32) % BASE) as u8)
    }

    #[inline]
    pub fn number(letters: impl DoubleEndedIterator<Item = u8>) -> usize {
        letters.rev().fold(0, |number, letter| number * BASE + usize::from(letter))
    }

    pub fn hit(&self) -> u32 {
        self.hit
    }

    /// The codes of all guesses against the secret with this number. Only a secret has them.
    #[inline]
    pub fn against(&self, secret: usize) -> &[u16] {
        &self.cells[secret * self.guesses..][..self.guesses]
    }
}

//! Shortens the guess list: a guess goes if another tells all that it tells.
//!
//! A letter in some position is *mute* if it adds the same to the feedback whichever candidate is
//! the secret. Two guesses that agree but for mute letters cut the candidates, and every subset,
//! alike. With colours, which speak of each letter apart, it is enough that one guess has all the
//! other's telling letters in their places: its cut is then the same or finer, and a finer cut never
//! costs more, since a strategy for a part also serves each piece of it. Candidates always stay,
//! for their hits. All this holds only while a guess does not change which guesses are legal.

use crate::guess::scoring::kernel::{Kernel, Lanes, TILE, ones};
use crate::guess::scoring::{Legality, Scoring};
use crate::guess::search::model::Problem;
use crate::guess::search::runtime::SearchContext;

/// Longer words seldom agree in all their telling letters.
const LONGEST: usize = 12;
/// The kept guesses that are compared with another in one step: a bit for each.
type Block = [u64; 8];
const BLOCK: usize = 512;

/// For each letter, a bit for each position where it is mute.
pub(super) struct Mute {
    always: [u16; 256],
    /// In a guess that has the letter only once.
    alone: [u16; 256],
    letters: usize,
}

impl Mute {
    /// The mute letters of some secrets, if merging is allowed and enough are new since `earlier` were mute.
    pub fn worth_merging(
        context: &SearchContext,
        secrets: impl ExactSizeIterator<Item = u32>,
        earlier: usize,
    ) -> Option<Self> {
        let is_allowed = context.switches.merging && context.problem.legality == Legality::Free;
        let mute = is_allowed.then(|| Self::of(context.problem, context.letters, secrets)).flatten();
        mute.filter(|mute| mute.count() >= earlier + 2)
    }

    /// `letters` is above every letter id.
    pub fn of(problem: &Problem, letters: usize, secrets: impl ExactSizeIterator<Item = u32>) -> Option<Self> {
        // The letters of a table's words say nothing about their feedback.
        if problem.length > LONGEST || matches!(problem.scoring, Scoring::Table(_)) {
            return None;
        }
        // For each letter and position, the candidates that have it there. For each letter and
        // number, the candidates that have more copies than that.
        let (mut places, mut copies) = (vec![[0; LONGEST]; letters], vec![[0; LONGEST]; letters]);
        let size = secrets.len();
        for word in secrets.map(|secret| problem.word(secret)) {
            for (place, &letter) in word.iter().enumerate() {
                places[usize::from(letter)][place] += 1;
                copies[usize::from(letter)][word[..place].iter().filter(|&&earlier| earlier == letter).count()] += 1;
            }
        }
        let agreed = |counts: &[usize; LONGEST]| {
            counts.iter().rev().fold(0, |bits, &count| bits << 1 | u16::from(count % size == 0))
        };
        let (everywhere, mut mute) = ((1 << LONGEST) - 1, Self { always: [0; 256], alone: [0; 256], letters });
        for letter in 0..letters {
            let (places, copies) = (agreed(&places[letter]), agreed(&copies[letter]));
            if problem.scoring == Scoring::Colours {
                // A letter tells whether it is in place, and whether the secret has as many copies.
                mute.always[letter] = if copies == everywhere { places } else { 0 };
                mute.alone[letter] = if copies & 1 == 1 { places } else { 0 };
            } else if places == everywhere {
                (mute.always[letter], mute.alone[letter]) = (everywhere, everywhere);
            }
        }
        Some(mute)
    }

    /// How many letters are mute in most positions.
    pub fn count(&self) -> usize {
        self.alone.iter().filter(|places| places.count_zeros() <= 16 - LONGEST as u32 + 2).count()
    }

    /// A bit for each position of `word` that may tell something.
    #[inline(always)]
    fn telling(&self, word: &[u8]) -> u16 {
        let (mut always, mut alone) = (0, 0);
        for (place, &letter) in word.iter().enumerate() {
            always |= self.always[usize::from(letter)] & 1 << place;
            alone |= self.alone[usize::from(letter)] & 1 << place;
        }
        let once = |&place: &usize| word.iter().filter(|&&letter| letter == word[place]).count() == 1;
        let mute = ones((alone & !always).into()).filter(once).fold(always, |mute, place| mute | 1 << place);
        !mute & ((1 << word.len()) - 1)
    }

    /// A bit for each of the `legal` guesses among `ids` that is still needed. `kept` has the candidates.
    pub fn merge(&self, context: &SearchContext, ids: &[u32], legal: &[u64], kept: Vec<u64>) -> Vec<u64> {
        Merge { mute: self, problem: context.problem, ids, legal, kept }.run_at(context.switches.level)
    }
}

struct Merge<'a> {
    mute: &'a Mute,
    problem: &'a Problem,
    ids: &'a [u32],
    legal: &'a [u64],
    kept: Vec<u64>,
}

/// Guesses by their letters: block by block, those with each letter in each position.
struct Index {
    blocks: Vec<Block>,
    letters: usize,
    stride: usize,
    count: usize,
}

impl Index {
    #[inline(always)]
    fn add(&mut self, word: &[u8]) {
        let (start, bit) = (self.count / BLOCK * self.stride, self.count % BLOCK);
        if bit == 0 {
            self.blocks.truncate(start);
            self.blocks.resize(start + self.stride, [0; 8]);
        }
        for (place, &letter) in word.iter().enumerate() {
            self.blocks[start + place * self.letters + usize::from(letter)][bit / 64] |= 1 << (bit % 64);
        }
        self.count += 1;
    }

    /// Whether some guess has the letters of `word` in these positions, of which there are `N`.
    #[inline(always)]
    fn has(&self, word: &[u8], places: u16, count: usize) -> bool {
        let (mut offsets, mut rest) = ([0; LONGEST], places);
        for offset in &mut offsets[..count] {
            let place = rest.trailing_zeros() as usize;
            (*offset, rest) = (place * self.letters + usize::from(word[place]), rest & (rest - 1));
        }
        for blocks in self.blocks.chunks_exact(self.stride).take(self.count.div_ceil(BLOCK)) {
            let mut all = [u64::MAX; 8];
            for &offset in &offsets[..count] {
                all = std::array::from_fn(|i| all[i] & blocks[offset][i]);
            }
            if all.iter().fold(0, |any, bits| any | bits) != 0 {
                return true;
            }
        }
        false
    }
}

impl Kernel for Merge<'_> {
    type Output = Vec<u64>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Vec<u64> {
        let Self { mute, problem, ids, legal, mut kept } = self;
        let word = |column: u32| problem.word(ids[column as usize]);
        let mut by_count: [Vec<(u32, u16)>; LONGEST + 1] = Default::default();
        for (tile, &bits) in legal.iter().enumerate() {
            for lane in ones(bits) {
                let column = (tile * TILE + lane) as u32;
                let places = mute.telling(word(column));
                by_count[places.count_ones() as usize].push((column, places));
            }
        }
        // Only a guess with as many telling letters or more can stand for another.
        let mut index =
            Index { blocks: Vec::new(), letters: mute.letters, stride: mute.letters * problem.length, count: 0 };
        for count in (1..=problem.length).rev() {
            if problem.scoring != Scoring::Colours {
                index.count = 0;
            }
            for &(column, places) in &by_count[count] {
                if count == problem.length || !index.has(word(column), places, count) {
                    index.add(word(column));
                    kept[column as usize / TILE] |= 1 << (column as usize % TILE);
                }
            }
        }
        kept
    }
}

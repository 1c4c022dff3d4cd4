//! Scores one word against the 64 words of a tile.

use super::count::Label;
use super::{Kernel, Lanes, Line, TILE};
use crate::base::Level;
use crate::guess::scoring::{CODES_IN_A_PLANE, FeedbackMatrix, Scoring};

/// The letter of the lanes past the end of a list.
const NO_LETTER: u8 = 255;
/// The colours of five positions fill a byte; longer words take more bytes, the planes.
const COLOURS_IN_A_PLANE: usize = 5;
const WEIGHTS: [u8; COLOURS_IN_A_PLANE] = [1, 3, 9, 27, 81];

/// Words laid out for vectors: for each tile of 64 words, a line for each position.
#[derive(Clone, Debug)]
pub(crate) struct Scorer {
    scoring: Scoring,
    length: usize,
    words: usize,
    level: Level,
    lines: Vec<Line>,
}

impl Scorer {
    pub(crate) fn at<'a>(
        level: Level,
        scoring: &Scoring,
        length: usize,
        words: impl ExactSizeIterator<Item = &'a [u8]>,
    ) -> Self {
        let count = words.len();
        let mut lines = vec![Line([NO_LETTER; TILE]); count.div_ceil(TILE) * length];
        for (index, word) in words.enumerate() {
            for (line, &letter) in lines[index / TILE * length..].iter_mut().zip(word) {
                line.0[index % TILE] = letter;
            }
        }
        Self { scoring: scoring.clone(), length, words: count, level, lines }
    }

    /// Lays out `words`, each of `length` letter ids.
    pub fn new<'a>(scoring: &Scoring, length: usize, words: impl ExactSizeIterator<Item = &'a [u8]>) -> Self {
        Self::at(Level::best(), scoring, length, words)
    }

    /// The code that `guess` gets from each of the words as the secret, in place of `codes`.
    pub fn score_guess(&self, guess: &[u8], codes: &mut Vec<u32>) {
        codes.clear();
        if let Scoring::Table(matrix) = &self.scoring {
            let guess = FeedbackMatrix::number(guess.iter().copied());
            let secrets = (0..self.words.div_ceil(TILE)).flat_map(|tile| self.numbers(tile));
            return codes.extend(secrets.take(self.words).map(|secret| u32::from(matrix.against(secret)[guess])));
        }
        AsSecrets { scorer: self, guess, codes }.run_at(self.level);
        codes.truncate(self.words);
    }

    /// Scores as [`score_tile`](Self::score_tile) does, but with one line for each of at most 256
    /// secrets, whose lanes are equal where the codes are.
    pub(crate) fn label_tile(&self, tile: usize, secrets: &[u8], planes: &mut Vec<Line>, out: &mut [Line]) {
        if self.planes() == 1 {
            return self.score_tile(tile, secrets, out);
        }
        planes.resize(out.len() * self.planes(), Line::ZERO);
        self.score_tile(tile, secrets, planes);
        Label { planes, out }.run_at(self.level);
    }

    /// The bytes that a code takes.
    pub(crate) fn planes(&self) -> usize {
        match &self.scoring {
            Scoring::Colours => self.length.div_ceil(COLOURS_IN_A_PLANE),
            Scoring::Table(matrix) if matrix.hit() >= CODES_IN_A_PLANE => 2,
            _ => 1,
        }
    }

    pub(crate) fn tile(&self, tile: usize) -> &[Line] {
        &self.lines[tile * self.length..][..self.length]
    }

    /// Scores the words of a tile, as guesses, against `secrets`, which lie one after another.
    /// `out` gets [`planes`](Self::planes) lines for each secret.
    pub(crate) fn score_tile(&self, tile: usize, secrets: &[u8], out: &mut [Line]) {
        match &self.scoring {
            Scoring::Table(matrix) => self.look_up_tile(matrix, tile, secrets, out),
            _ => AsGuesses { scorer: self, tile, secrets, out }.run_at(self.level),
        }
    }

    fn look_up_tile(&self, matrix: &FeedbackMatrix, tile: usize, secrets: &[u8], out: &mut [Line]) {
        let guesses = self.numbers(tile);
        for (secret, out) in secrets.chunks_exact(FeedbackMatrix::LENGTH).zip(out.chunks_exact_mut(self.planes())) {
            let codes = matrix.against(FeedbackMatrix::number(secret.iter().copied()));
            if let [low, high] = out {
                let (codes, base) = (guesses.map(|guess| codes[guess]), CODES_IN_A_PLANE as u16);
                (low.0, high.0) = (codes.map(|code| (code % base) as u8), codes.map(|code| (code / base) as u8));
            } else {
                out[0].0.iter_mut().zip(&guesses).for_each(|(cell, &guess)| *cell = codes[guess] as u8);
            }
        }
    }

    /// The numbers that the words of a tile spell. Lanes past the end of the list repeat its last word.
    fn numbers(&self, tile: usize) -> [usize; TILE] {
        let (lines, last) = (self.tile(tile), self.words - 1 - tile * TILE);
        std::array::from_fn(|lane| FeedbackMatrix::number(lines.iter().map(|line| line.0[lane.min(last)])))
    }
}

/// A guess in each lane. `N` is the word length if that is a common one, so that the loops unroll.
struct Guesses<V, const N: usize> {
    letters: [V; N],
    /// For each position, one more than the number of earlier positions with its letter.
    copies: [V; N],
    length: usize,
}

impl<V: Lanes, const N: usize> Guesses<V, N> {
    #[inline(always)]
    fn new(length: usize, letter: impl Fn(usize) -> V) -> Self {
        let (mut letters, mut copies) = ([V::splat(0); N], [V::splat(1); N]);
        for i in 0..length {
            letters[i] = letter(i);
            for j in 0..i {
                copies[i] = copies[i].count_where(letters[i].eq(letters[j]));
            }
        }
        Self { letters, copies, length }
    }

    #[inline(always)]
    fn in_place(&self, secret: &[V; N]) -> V {
        let mut count = V::splat(0);
        for (guess, &secret) in self.letters[..self.length].iter().zip(secret) {
            count = count.count_where(guess.eq(secret));
        }
        count
    }

    /// The letters in common, and the sum of the numbers from one to that.
    #[inline(always)]
    fn common(&self, secret: &[V; N]) -> (V, V) {
        let (mut common, mut triangle) = (V::splat(0), V::splat(0));
        for i in 0..self.length {
            let mut held = V::splat(0);
            for &letter in &secret[..self.length] {
                held = held.count_where(self.letters[i].eq(letter));
            }
            let matched = held.ge(self.copies[i]);
            common = common.count_where(matched);
            triangle = triangle.add_where(common, matched);
        }
        (common, triangle)
    }

    /// The k-th copy of a letter is coloured if the secret has k copies besides those that later
    /// positions match in place, since earlier copies, green or yellow, have each used one.
    #[inline(always)]
    fn colours(&self, secret: &[V; N], out: &mut [Line], part: usize) {
        let mut unmatched = [V::splat(0); N];
        for i in 0..self.length {
            unmatched[i] = secret[i].or(V::splat(NO_LETTER).keep(self.letters[i].eq(secret[i])));
        }
        let mut code = V::splat(0);
        for i in 0..self.length {
            let mut held = V::splat(0);
            for j in 0..self.length {
                if j != i {
                    held = held.count_where(self.letters[i].eq(if j < i { secret[j] } else { unmatched[j] }));
                }
            }
            let weight = WEIGHTS[i % COLOURS_IN_A_PLANE];
            let yellow = V::splat(weight).keep(held.ge(self.copies[i]));
            code = code.add(yellow.max(V::splat(2 * weight).keep(self.letters[i].eq(secret[i]))));
            if (i + 1) % COLOURS_IN_A_PLANE == 0 || i + 1 == self.length {
                code.store(&mut out[i / COLOURS_IN_A_PLANE], part);
                code = V::splat(0);
            }
        }
    }

    #[inline(always)]
    fn score(&self, scoring: &Scoring, secret: &[V; N], out: &mut [Line], part: usize) {
        let code = match scoring {
            Scoring::Colours => return self.colours(secret, out, part),
            Scoring::Matches => self.in_place(secret),
            Scoring::Pegs => self.common(secret).1.add(self.in_place(secret)),
            Scoring::Common => self.common(secret).0.count_where(self.in_place(secret).eq(V::splat(self.length as u8))),
            Scoring::Table(_) => unreachable!("a table is looked up, not scored"),
        };
        code.store(&mut out[0], part);
    }
}

/// Runs `self.sized` with the word length as a constant where it is a common one.
macro_rules! kernel_by_length {
    ($kernel:ty) => {
        impl Kernel for $kernel {
            type Output = ();

            #[inline(always)]
            fn run<V: Lanes>(self) {
                match (&self.scorer.scoring, self.scorer.length) {
                    (Scoring::Colours, 5) => self.sized::<V, 5>(&Scoring::Colours, 5),
                    (Scoring::Colours, 6) => self.sized::<V, 6>(&Scoring::Colours, 6),
                    (Scoring::Colours, 7) => self.sized::<V, 7>(&Scoring::Colours, 7),
                    (Scoring::Colours, 8) => self.sized::<V, 8>(&Scoring::Colours, 8),
                    (Scoring::Pegs, 5) => self.sized::<V, 5>(&Scoring::Pegs, 5),
                    (scoring, 4) => self.sized::<V, 4>(scoring, 4),
                    (scoring, length @ ..=12) => self.sized::<V, 12>(scoring, length),
                    (scoring, length) => self.sized::<V, 64>(scoring, length),
                }
            }
        }
    };
}

struct AsGuesses<'a> {
    scorer: &'a Scorer,
    tile: usize,
    secrets: &'a [u8],
    out: &'a mut [Line],
}

kernel_by_length!(AsGuesses<'_>);

impl AsGuesses<'_> {
    #[inline(always)]
    fn sized<V: Lanes, const N: usize>(self, scoring: &Scoring, length: usize) {
        let (lines, planes) = (self.scorer.tile(self.tile), self.scorer.planes());
        let mut letters = [V::splat(0); N];
        for part in 0..V::PARTS {
            let guesses = Guesses::<V, N>::new(
                length,
                #[inline(always)]
                |i| V::load(&lines[i], part),
            );
            for (secret, out) in self.secrets.chunks_exact(length).zip(self.out.chunks_exact_mut(planes)) {
                for i in 0..length {
                    letters[i] = V::splat(secret[i]);
                }
                guesses.score(scoring, &letters, out, part);
            }
        }
    }
}

struct AsSecrets<'a> {
    scorer: &'a Scorer,
    guess: &'a [u8],
    codes: &'a mut Vec<u32>,
}

kernel_by_length!(AsSecrets<'_>);

impl AsSecrets<'_> {
    #[inline(always)]
    fn sized<V: Lanes, const N: usize>(self, scoring: &Scoring, length: usize) {
        let guess = Guesses::<V, N>::new(
            length,
            #[inline(always)]
            |i| V::splat(self.guess[i]),
        );
        let (mut letters, mut planes) = ([V::splat(0); N], [Line::ZERO; 4]);
        let planes = &mut planes[..self.scorer.planes()];
        for lines in self.scorer.lines.chunks_exact(length) {
            for part in 0..V::PARTS {
                for i in 0..length {
                    letters[i] = V::load(&lines[i], part);
                }
                guess.score(scoring, &letters, planes, part);
            }
            match planes {
                [plane] => self.codes.extend(plane.0.map(u32::from)),
                _ => {
                    let mut codes = [0; TILE];
                    for plane in planes.iter().rev() {
                        for (code, &digits) in codes.iter_mut().zip(&plane.0) {
                            *code = *code * CODES_IN_A_PLANE + u32::from(digits);
                        }
                    }
                    self.codes.extend_from_slice(&codes);
                }
            }
        }
    }
}

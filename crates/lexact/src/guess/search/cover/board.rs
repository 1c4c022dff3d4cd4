//! The scores of a short list, as sets and as vectors.
//!
//! Scores are ranked by how often they occur. Rank 0 is the common one, "no position matches" on a
//! random list, and a guess *covers* the candidates that give it any other.

use std::cmp::Reverse;

use super::set::Set;
use crate::guess::scoring::kernel::score::Scorer;
use crate::guess::scoring::kernel::{Line, TILE};
use crate::guess::scoring::{Legality, Scoring};
use crate::guess::search::model::{Problem, log2};

/// Each size of set is compiled on its own, and the tables grow with the square of the list.
pub(super) const MOST_WORDS: usize = 1024;

/// The hit's place in a vector lookup by rank. The ranks that do not fit below it share the last place that does.
const HIT: u8 = 15;

pub(super) struct Board<const W: usize> {
    pub secrets: Set<W>,
    pub words: Set<W>,
    pub only_candidates: bool,
    /// The code of each rank; the hit has none.
    pub codes: Vec<u32>,
    /// For each guess and rank, the secrets that give it that score.
    parts: Vec<Set<W>>,
    /// For each secret, the rank of its score against each guess.
    pub ranks: Vec<[Line; W]>,
    /// For each secret, those whose score against it has rank 2, and those with a higher one.
    pub partners: Vec<[Set<W>; 2]>,
    /// For each secret, whether it gives some guess a score of a rank above 2.
    pub gives_rare: Vec<bool>,
    /// By size, about what a part costs, in units that only order guesses. Floors overrate the rare scores.
    pub estimates: Vec<u32>,
    /// The most secrets that give one guess the score of rank 1, of rank 2, or a rarer one.
    largest_count: usize,
    /// For each secret, a 1 for each guess that covers it.
    pub covered_by: Vec<[Line; W]>,
    /// The classes of two or more words that every other word scores alike. Swapping two of a class
    /// changes no score, so one guess of each class is enough.
    twins: Vec<Set<W>>,
}

/// Whether the list is short, has no weights, and the legal guesses follow from the candidates.
pub(super) fn may_suit(problem: &Problem) -> bool {
    let simple = problem.legality == Legality::Free || problem.words() == problem.secrets;
    let is_short = problem.scoring == Scoring::Matches && problem.words() <= MOST_WORDS;
    // On all codes, the general search has the game's symmetries.
    is_short && simple && !problem.is_weighted() && problem.colours_of_every_code().is_none()
}

/// Every word's score against every word, if this search may suit the problem and half of all
/// pairs give one score.
pub(super) fn scores(problem: &Problem) -> Option<Vec<Vec<u8>>> {
    if !may_suit(problem) {
        return None;
    }
    let words = || problem.letters.chunks(problem.length);
    let scorer = Scorer::new(&problem.scoring, problem.length, words());
    let row = |guess| {
        let mut codes = Vec::new();
        scorer.score_guess(guess, &mut codes);
        // A code is a number of positions.
        codes.into_iter().map(|code| u8::try_from(code).ok()).collect::<Option<Vec<u8>>>()
    };
    let scores: Vec<_> = words().map(row).collect::<Option<_>>()?;
    let pairs = problem.words() * (problem.words() - 1);
    ranked(problem, &scores).first().is_some_and(|&(_, count)| 2 * count >= pairs).then_some(scores)
}

/// The scores that occur besides the hit, with their counts, the commonest first.
fn ranked(problem: &Problem, scores: &[Vec<u8>]) -> Vec<(u32, usize)> {
    let mut counts: Vec<(u32, usize)> = (0..=problem.length as u32).map(|code| (code, 0)).collect();
    scores.iter().flatten().for_each(|&code| counts[usize::from(code)].1 += 1);
    counts.pop();
    counts.retain(|&(_, count)| count > 0);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

impl<const W: usize> Board<W> {
    /// An upper bound on the memory of a board, and of the scores that it is made from.
    pub fn bytes(problem: &Problem) -> usize {
        let sets = (problem.length + 2) * size_of::<Set<W>>();
        // The scores and the floors of the sides take five bytes for a pair of words at most.
        problem.words() * (5 * problem.words() + sets + 2 * size_of::<[Line; W]>())
    }

    pub fn new(problem: &Problem, scores: &[Vec<u8>], find_twins: bool) -> Self {
        let codes: Vec<u32> = ranked(problem, scores).into_iter().map(|(code, _)| code).collect();
        let mut board = Self {
            secrets: Set::of(0..problem.secrets),
            words: Set::of(0..scores.len()),
            only_candidates: problem.legality != Legality::Free,
            parts: vec![Set::EMPTY; scores.len() * codes.len()],
            codes,
            ranks: vec![[Line::ZERO; W]; problem.secrets],
            partners: vec![[Set::EMPTY; 2]; problem.secrets],
            gives_rare: vec![false; problem.secrets],
            estimates: (0..=problem.secrets as u64).map(|size| ((size * log2(size + 1)) >> 14) as u32).collect(),
            largest_count: 0,
            covered_by: vec![[Line::ZERO; W]; problem.secrets],
            twins: if find_twins { twins(scores) } else { Vec::new() },
        };
        for (guess, scores) in scores.iter().enumerate() {
            let mut counts = [0; 4];
            for (secret, &score) in scores[..problem.secrets].iter().enumerate() {
                let rank = board.codes.iter().position(|&code| code == u32::from(score));
                board.note(guess, secret, rank);
                rank.inspect(|&rank| counts[rank.min(3)] += 1);
            }
            board.largest_count = counts[1..].iter().copied().fold(board.largest_count, usize::max);
        }
        board
    }

    /// Enters the rank of one score, or none for the hit.
    fn note(&mut self, guess: usize, secret: usize, rank: Option<usize>) {
        let (line, lane) = (guess / TILE, guess % TILE);
        self.covered_by[secret][line].0[lane] = u8::from(rank != Some(0));
        self.ranks[secret][line].0[lane] = rank.map_or(HIT, |rank| rank.min(usize::from(HIT) - 1) as u8);
        let Some(rank) = rank else { return };
        self.parts[guess * self.codes.len() + rank].insert(secret);
        self.gives_rare[secret] |= rank > 2;
        if rank > 1 && self.secrets.has(guess) {
            self.partners[secret][rank.min(3) - 2].insert(guess);
        }
    }

    /// Whether every count of a set of this size fits a byte.
    #[inline(always)]
    pub fn counts_fit(&self, size: usize) -> bool {
        size.min(self.largest_count) <= 255
    }

    /// The total of three or four candidates with enough guesses left, where one of them is a best guess.
    ///
    /// No guess costs less than `2n - 1`, and only a candidate that tells the others apart costs so little. Failing
    /// that, `2n` is the least: any of three candidates costs that, and so does one of four that leaves a single pair.
    #[inline(always)]
    pub fn small_total(&self, members: &[u16]) -> Option<u64> {
        let rank = |a: u16, b: u16| self.ranks[usize::from(a)][usize::from(b) / TILE].0[usize::from(b) % TILE];
        let different = |a: u8, b: u8, c: u8| 1 + u8::from(a != b) + u8::from(a != c && b != c);
        match *members {
            _ if self.codes.len() > usize::from(HIT) => None,
            [a, b, c] => Some(if different(rank(a, b), rank(a, c), rank(b, c)) > 1 { 5 } else { 6 }),
            [a, b, c, d] => {
                let [ab, ac, ad, bc, bd, cd] = [rank(a, b), rank(a, c), rank(a, d), rank(b, c), rank(b, d), rank(c, d)];
                let most = different(ab, ac, ad)
                    .max(different(ab, bc, bd))
                    .max(different(ac, bc, cd))
                    .max(different(ad, bd, cd));
                (most > 1).then_some(10 - u64::from(most))
            }
            _ => None,
        }
    }

    /// The secrets that give `guess` each score, by rank.
    #[inline(always)]
    pub fn parts(&self, guess: usize) -> &[Set<W>] {
        &self.parts[guess * self.codes.len()..][..self.codes.len()]
    }

    #[inline(always)]
    pub fn legal(&self, set: Set<W>) -> Set<W> {
        if self.only_candidates { set } else { self.words }
    }

    /// Of each class of twins among `guesses`, only the first candidate, or failing that the first
    /// word. A twin that is no candidate cuts as one that is, but for the hit.
    #[inline(always)]
    pub fn one_of_each(&self, guesses: Set<W>, set: Set<W>) -> Set<W> {
        let mut kept = guesses;
        for &class in &self.twins {
            if let Some(first) = (class & guesses & set).first().or((class & guesses).first()) {
                kept = (kept - class) | Set::one(first);
            }
        }
        kept
    }

    /// `guess` and its twins.
    #[inline(always)]
    pub fn class(&self, guess: usize) -> Set<W> {
        self.twins.iter().copied().find(|class| class.has(guess)).unwrap_or(Set::one(guess))
    }
}

fn twins<const W: usize>(scores: &[Vec<u8>]) -> Vec<Set<W>> {
    let alike = |a: usize, b: usize| {
        (0..scores.len()).all(|other| other == a || other == b || scores[a][other] == scores[b][other])
    };
    let mut classes: Vec<Vec<usize>> = Vec::new();
    for word in 0..scores.len() {
        match classes.iter_mut().find(|class| alike(class[0], word)) {
            Some(class) => class.push(word),
            None => classes.push(vec![word]),
        }
    }
    classes.into_iter().filter(|class| class.len() > 1).map(Set::of).collect()
}

//! The scores of a short list, as sets and as vectors.
//!
//! Scores are ranked by how often they occur. Rank 0 is the common one, "no position matches" on a
//! random list, and a guess *covers* the candidates that give it any other.

use std::cmp::Reverse;

use super::set::Set;
use crate::guess::scoring::kernel::score::Scorer;
use crate::guess::scoring::kernel::{Line, TILE};
use crate::guess::scoring::{Legality, Scoring};
use crate::guess::search::model::Problem;

/// Lanes count candidates in a byte.
pub(super) const MOST_WORDS: usize = 255;

/// For one secret, a 1 for each guess to which it gives the score of rank 1, of rank 2, or a rarer one.
#[derive(Clone, Copy)]
pub(super) struct Row<const W: usize>(pub [[Line; W]; 3]);

pub(super) struct Board<const W: usize> {
    pub secrets: Set<W>,
    pub words: Set<W>,
    pub only_candidates: bool,
    /// The code of each rank; the hit has none.
    pub codes: Vec<u32>,
    /// For each guess and rank, the secrets that give it that score.
    parts: Vec<Set<W>>,
    pub rows: Vec<Row<W>>,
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
pub(super) fn scores(problem: &Problem) -> Option<Vec<Vec<u32>>> {
    if !may_suit(problem) {
        return None;
    }
    let words = || problem.letters.chunks(problem.length);
    let scorer = Scorer::new(&problem.scoring, problem.length, words());
    let row = |guess| {
        let mut codes = Vec::new();
        scorer.score_guess(guess, &mut codes);
        codes
    };
    let scores: Vec<_> = words().map(row).collect();
    let pairs = problem.words() * (problem.words() - 1);
    ranked(problem, &scores).first().is_some_and(|&(_, count)| 2 * count >= pairs).then_some(scores)
}

/// The scores that occur besides the hit, with their counts, the commonest first.
fn ranked(problem: &Problem, scores: &[Vec<u32>]) -> Vec<(u32, usize)> {
    let mut counts: Vec<(u32, usize)> = (0..=problem.length as u32).map(|code| (code, 0)).collect();
    scores.iter().flatten().for_each(|&code| counts[code as usize].1 += 1);
    counts.pop();
    counts.retain(|&(_, count)| count > 0);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

impl<const W: usize> Board<W> {
    pub fn new(problem: &Problem, scores: &[Vec<u32>], find_twins: bool) -> Self {
        let codes: Vec<u32> = ranked(problem, scores).into_iter().map(|(code, _)| code).collect();
        let mut parts = vec![Set::EMPTY; scores.len() * codes.len()];
        let mut rows = vec![Row([[Line::ZERO; W]; 3]); 256];
        let mut covered_by = vec![[Line::ZERO; W]; 256];
        for (guess, scores) in scores.iter().enumerate() {
            for (secret, score) in scores[..problem.secrets].iter().enumerate() {
                let rank = codes.iter().position(|code| code == score);
                covered_by[secret][guess / TILE].0[guess % TILE] = u8::from(rank != Some(0));
                if let Some(rank) = rank {
                    parts[guess * codes.len() + rank].0[secret / TILE] |= 1 << (secret % TILE);
                    if rank > 0 {
                        rows[secret].0[rank.min(3) - 1][guess / TILE].0[guess % TILE] = 1;
                    }
                }
            }
        }
        Self {
            secrets: Set::of(0..problem.secrets),
            words: Set::of(0..scores.len()),
            only_candidates: problem.legality != Legality::Free,
            codes,
            parts,
            rows,
            covered_by,
            twins: if find_twins { twins(scores) } else { Vec::new() },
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

fn twins<const W: usize>(scores: &[Vec<u32>]) -> Vec<Set<W>> {
    let alike = |a: usize, b: usize| {
        (0..scores.len()).all(|other| other == a || other == b || scores[a][other] == scores[b][other])
    };
    let mut classes: Vec<Set<W>> = Vec::new();
    for word in 0..scores.len() {
        match classes.iter_mut().find(|class| class.first().is_some_and(|first| alike(first, word))) {
            Some(class) => *class = *class | Set::one(word),
            None => classes.push(Set::one(word)),
        }
    }
    classes.retain(|class| class.len() > 1);
    classes
}

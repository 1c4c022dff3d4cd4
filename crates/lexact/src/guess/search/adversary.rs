//! The shortest line of guesses that corners a host who always keeps the largest part.
//!
//! The host is deterministic, so this is a search for a path and not for a tree. A greedy line comes first. A
//! depth-first search then looks for a line one guess shorter, until there is none.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::boards::Splitter;
use super::model::Problem;
use crate::base::Clock;
use crate::guess::scoring::{Legality, stays_legal};

/// Of two parts of one size, the host keeps the one whose feedback has the lower value here.
pub(crate) type Warmth<'a> = &'a dyn Fn(u32) -> (usize, usize, u32);

pub(crate) struct Line {
    /// The last is the hit.
    pub guesses: Vec<u32>,
    /// No line is shorter than this.
    pub lower_bound: usize,
}

#[derive(Clone)]
struct Node {
    candidates: Vec<u32>,
    legal: Vec<u32>,
}

/// How a guess cuts the candidates.
#[derive(Clone, Copy)]
struct Cut {
    largest: usize,
    parts: usize,
    guess: u32,
}

/// The clock ran out.
struct Stopped;

struct Search<'a> {
    problem: &'a Problem,
    warmth: Warmth<'a>,
    clock: &'a Clock,
}

pub(crate) fn shortest(problem: &Problem, warmth: Warmth, clock: &Clock) -> Line {
    let search = Search { problem, warmth, clock };
    let root = Node { candidates: (0..problem.secrets as u32).collect(), legal: (0..problem.words() as u32).collect() };
    let mut line = Line { guesses: search.greedy(root.clone()), lower_bound: problem.secrets.min(2) };
    while line.guesses.len() > line.lower_bound {
        match search.within(&root, line.guesses.len() - 1) {
            Ok(Some(shorter)) => line.guesses = shorter,
            Ok(None) => line.lower_bound = line.guesses.len(),
            Err(Stopped) => break,
        }
    }
    line
}

impl Search<'_> {
    /// Leaves the fewest candidates at each turn. Once time is up, it guesses any candidate.
    fn greedy(&self, mut node: Node) -> Vec<u32> {
        let mut guesses = Vec::new();
        while node.candidates.len() > 1 {
            let best = self.cuts(&node).ok().and_then(|cuts| Some(cuts.first()?.guess));
            guesses.push(best.unwrap_or(node.candidates[0]));
            node = self.after(&node, &node.legal, guesses[guesses.len() - 1]);
        }
        guesses.extend(node.candidates);
        guesses
    }

    /// A line of at most `left` guesses, if there is one.
    fn within(&self, node: &Node, left: usize) -> Result<Option<Vec<u32>>, Stopped> {
        if node.candidates.len() == 1 || left < 2 {
            return Ok((node.candidates.len() <= left).then(|| node.candidates.clone()));
        }
        let cuts = self.cuts(node)?;
        // A guess cuts a subset into no more parts than it cuts the set, and the host keeps at least their mean. So
        // each of the later guesses before the hit divides the candidates by at most the most parts here.
        let most_parts = cuts.iter().map(|cut| cut.parts).max().unwrap_or(1);
        let reach = most_parts.saturating_pow(left as u32 - 2);
        let mut useful: Vec<u32> = cuts.iter().map(|cut| cut.guess).collect();
        useful.sort_unstable();
        let mut tried = HashSet::new();
        for cut in cuts.iter().take_while(|cut| cut.largest <= reach) {
            let next = self.after(node, &useful, cut.guess);
            if self.problem.legality == Legality::Free && !tried.insert(fingerprint(&next.candidates)) {
                continue;
            }
            if let Some(rest) = self.within(&next, left - 1)? {
                return Ok(Some([vec![cut.guess], rest].concat()));
            }
        }
        Ok(None)
    }

    /// The guesses that split the candidates, by the size of their largest part. One that does not split them splits
    /// no subset either, and makes no other guess legal.
    fn cuts(&self, node: &Node) -> Result<Vec<Cut>, Stopped> {
        let mut splitter = Splitter::new(self.problem, &node.candidates);
        let (mut sizes, mut cuts) = (vec![0; splitter.span()], Vec::new());
        for (at, &guess) in node.legal.iter().enumerate() {
            if at % 256 == 0 && self.clock.is_up() {
                return Err(Stopped);
            }
            let (labels, mut cut) = (splitter.labels(guess), Cut { largest: 0, parts: 0, guess });
            for &label in labels {
                let size = &mut sizes[label as usize];
                *size += 1;
                cut.parts += usize::from(*size == 1);
                cut.largest = cut.largest.max(*size);
            }
            labels.iter().for_each(|&label| sizes[label as usize] = 0);
            cuts.extend((cut.parts > 1).then_some(cut));
        }
        cuts.sort_by_key(|cut| (cut.largest, Reverse(cut.parts)));
        Ok(cuts)
    }

    /// The position that the host chooses after a guess that splits the candidates. It never concedes the hit then.
    fn after(&self, node: &Node, guesses: &[u32], guess: u32) -> Node {
        let Problem { scoring, legality, .. } = self.problem;
        let word = self.problem.word(guess);
        let code = |&secret: &u32| (scoring.score(word, self.problem.word(secret)), secret);
        let mut coded: Vec<_> = node.candidates.iter().map(code).collect();
        coded.sort_unstable();
        let parts = coded.chunk_by(|a, b| a.0 == b.0);
        let kept = parts.min_by_key(|part| (Reverse(part.len()), (self.warmth)(part[0].0))).unwrap_or(&coded);
        let stays = |&next: &u32| stays_legal(scoring, *legality, word, kept[0].0, self.problem.word(next));
        Node {
            candidates: kept.iter().map(|&(_, secret)| secret).collect(),
            legal: guesses.iter().copied().filter(stays).collect(),
        }
    }
}

fn fingerprint(candidates: &[u32]) -> u128 {
    xxhash_rust::xxh3::xxh3_128(bytemuck::cast_slice(candidates))
}

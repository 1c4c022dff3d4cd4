//! Plays recorded work against the puzzle, one pair of words at a time, before the search relies on it.
//!
//! A strategy is recorded as a *script*: its opener and then, depth first and by rising code, the
//! guess for each set that has several candidates and several guesses left. All else follows from
//! the puzzle: any other set gets its heaviest candidate, or the first of those.

use super::tree::{Kind, Node};
use crate::guess::scoring::{Legality, stays_legal};
use crate::guess::search::model::{NO_LIMIT, Plan, Problem, after};
use crate::guess::search::runtime::SearchContext;

pub(super) fn script(plan: &Plan) -> Vec<u32> {
    fn write(plan: &Plan, script: &mut Vec<u32>) {
        script.push(plan.guess);
        plan.branches.iter().filter(|(_, rest)| !rest.branches.is_empty()).for_each(|(_, rest)| write(rest, script));
    }
    let mut script = Vec::new();
    write(plan, &mut script);
    script
}

/// A script as a strategy, with the weight of the guesses that it makes and of the secrets that it loses.
pub(super) struct Played {
    pub plan: Plan,
    pub guesses: u64,
    pub lost: u64,
}

/// A position, reached by playing.
pub(super) struct Replay<'a> {
    problem: &'a Problem,
    candidates: Vec<u32>,
    left: u32,
    /// The last guess, its code, and the position that it was made in.
    clue: Option<(u32, u32, &'a Replay<'a>)>,
    depth: usize,
}

impl<'a> Replay<'a> {
    pub fn start(context: &'a SearchContext, cap: u32) -> Self {
        let problem = context.problem;
        Self { problem, candidates: (0..problem.secrets as u32).collect(), left: cap, clue: None, depth: 0 }
    }

    fn allows(&self, next: u32) -> bool {
        let problem = self.problem;
        let mut clues = std::iter::successors(self.clue, |(_, _, earlier)| earlier.clue);
        let stays = |(guess, code, _)| {
            stays_legal(&problem.scoring, problem.legality, problem.word(guess), code, problem.word(next))
        };
        let is_free = problem.legality == Legality::Free;
        (next as usize) < problem.words()
            && self.left > 0
            && self.depth <= problem.secrets
            && (is_free || clues.all(stays))
    }

    /// The parts of a guess that is allowed, with their codes, which rise.
    fn parts(&self, guess: u32) -> Vec<(u32, Replay<'_>)> {
        let (problem, others) = (self.problem, self.candidates.iter().filter(|&&secret| secret != guess));
        let mut scored: Vec<(u32, u32)> =
            others.map(|&secret| (problem.scoring.score(problem.word(guess), problem.word(secret)), secret)).collect();
        scored.sort_unstable();
        let part = |part: &[(u32, u32)]| {
            let (code, candidates) = (part[0].0, part.iter().map(|&(_, secret)| secret).collect());
            let (left, clue, depth) = (after(self.left), Some((guess, code, self)), self.depth + 1);
            (code, Replay { candidates, left, clue, depth, ..*self })
        };
        scored.chunk_by(|a, b| a.0 == b.0).map(part).collect()
    }

    fn has_choice(&self) -> bool {
        self.candidates.len() > 1 && self.left > 1
    }

    fn total_weight(&self) -> u64 {
        self.candidates.iter().map(|&secret| self.problem.weight(secret)).sum()
    }

    /// The strategy of a script, if it is one.
    pub fn play(&self, script: &[u32]) -> Option<Played> {
        let mut guesses = script.iter().copied();
        self.play_from(guesses.next()?, &mut guesses).filter(|_| guesses.next().is_none())
    }

    fn play_from(&self, guess: u32, script: &mut impl Iterator<Item = u32>) -> Option<Played> {
        if !self.allows(guess) {
            return None;
        }
        let plan = Plan { guess, hits: self.candidates.binary_search(&guess).is_ok(), branches: Vec::new() };
        let (mut played, parts) = (Played { plan, guesses: self.total_weight(), lost: 0 }, self.parts(guess));
        played.plan.branches.reserve_exact(if self.left > 1 { parts.len() } else { 0 });
        for (code, part) in parts {
            if part.left == 0 {
                played.lost += part.total_weight();
                continue;
            }
            let heaviest = || part.candidates.iter().rev().copied().max_by_key(|&secret| self.problem.weight(secret));
            let rest = part.play_from(if part.has_choice() { script.next() } else { heaviest() }?, script)?;
            (played.guesses, played.lost) = (played.guesses + rest.guesses, played.lost + rest.lost);
            played.plan.branches.push((code, rest.plan));
        }
        Some(played)
    }

    /// Whether a path of guesses and codes can be played from here, and these nodes can stand below its end.
    pub fn fits(&self, path: &[u32], nodes: &[Node]) -> bool {
        let Some((&guess, path)) = path.split_first() else {
            return nodes.iter().all(|node| self.fits_node(Kind::Guess, node));
        };
        if !self.allows(guess) {
            return false;
        }
        let parts = self.parts(guess);
        let part =
            |code: u32| parts.iter().find(|part| part.0 == code).map(|part| &part.1).filter(|part| part.has_choice());
        match path.split_first() {
            Some((&code, path)) => part(code).is_some_and(|part| part.fits(path, nodes)),
            None => nodes.iter().all(|node| part(node.id).is_some_and(|part| part.fits_node(Kind::Set, node))),
        }
    }

    fn fits_node(&self, kind: Kind, node: &Node) -> bool {
        let is_sound = node.bound.max(node.rest.unwrap_or(0)) <= NO_LIMIT
            && (node.exact || node.strategy.is_empty())
            && (node.rest.is_some() || node.below.is_empty());
        is_sound
            && match kind {
                Kind::Set => self.fits(&[], &node.below),
                Kind::Guess if node.rest.is_none() => self.allows(node.id),
                Kind::Guess => self.fits(&[node.id], &node.below),
            }
    }
}

//! Which guesses stay legal after a clue, and how that enters a position's key.

use super::node::Node;
use crate::guess::scoring::Legality;
use crate::guess::scoring::kernel::score::Scorer;
use crate::guess::scoring::kernel::{Kernel, Lanes, TILE, ones};
use crate::guess::search::model::Problem;
use crate::guess::search::runtime::{Fact, Key, SearchContext};

const LONGEST: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct Clue {
    pub guess: u32,
    pub code: u32,
}

/// Whether the legal guesses are always just the candidates.
pub(super) fn only_candidates(problem: &Problem) -> bool {
    problem.legality == Legality::Consistent && problem.words() == problem.secrets
}

/// What the clues so far demand of a guess. With the candidates, `key` fixes the legal guesses.
#[derive(Clone, Copy, Default)]
pub(super) struct Demands {
    pub key: Key,
    /// A bit for each position that was green. Its letter is that of the candidates.
    greens: u32,
    /// The letters that must be used, each as often as it must be.
    revealed: [u8; LONGEST],
    count: u8,
}

impl Demands {
    #[inline]
    pub fn and(&self, problem: &Problem, clue: Clue) -> Self {
        let mut next = *self;
        match problem.legality {
            Legality::Hard => next.reveal(problem.word(clue.guess), clue.code),
            Legality::Consistent if !only_candidates(problem) => {
                next.key = next.key + Key::of(Fact::Clue, u64::from(clue.guess) << 32 | u64::from(clue.code));
            }
            _ => {}
        }
        next
    }

    fn reveal(&mut self, guess: &[u8], mut code: u32) {
        let mut used = 0u32;
        for (position, &letter) in guess.iter().enumerate() {
            let colour = code % 3;
            code /= 3;
            if colour == 2 && self.greens >> position & 1 == 0 {
                self.greens |= 1 << position;
                self.key = self.key + Key::of(Fact::Green, position as u64);
            }
            if colour > 0 {
                let count = usize::from(self.count);
                let known = (0..count).find(|&i| self.revealed[i] == letter && used >> i & 1 == 0);
                used |= 1 << known.unwrap_or(count);
                if known.is_none() {
                    self.revealed[count] = letter;
                    self.count += 1;
                    self.key = self.key + Key::of(Fact::Revealed, letter.into());
                }
            }
        }
    }
}

/// The columns that are still legal after `clue`, which led to the node.
pub(super) fn narrow(context: &SearchContext, node: &Node, clue: Clue) -> Vec<u64> {
    let (problem, Node { table, set, demands, .. }) = (context.problem, node);
    let mut legal = node.legal.to_vec();
    if only_candidates(problem) {
        legal = node.own_columns();
    } else if problem.legality == Legality::Hard {
        let candidate = problem.word(table.secrets[set[0] as usize]);
        Hard { guesses: &table.guesses.letters, demands, candidate, legal: &mut legal }.run_at(context.switches.level);
    } else {
        let mut codes = Vec::new();
        table.guesses.letters.score_guess(problem.word(clue.guess), &mut codes);
        for (bits, codes) in legal.iter_mut().zip(codes.chunks(TILE)) {
            *bits &= codes.iter().rev().fold(0, |fits, &code| fits << 1 | u64::from(code == clue.code));
        }
    }
    legal
}

struct Hard<'a> {
    guesses: &'a Scorer,
    demands: &'a Demands,
    candidate: &'a [u8],
    legal: &'a mut [u64],
}

impl Kernel for Hard<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let revealed = &self.demands.revealed[..usize::from(self.demands.count)];
        let mut needed = [0; LONGEST];
        for (needed, letter) in needed.iter_mut().zip(revealed) {
            *needed = revealed.iter().filter(|&other| other == letter).count() as u8;
        }
        for (tile, bits) in self.legal.iter_mut().enumerate().filter(|(_, bits)| **bits != 0) {
            let lines = self.guesses.tile(tile);
            let mut kept = 0;
            for part in 0..V::PARTS {
                let mut fits = V::mask(*bits, part);
                for position in ones(self.demands.greens.into()) {
                    fits = V::load(&lines[position], part).eq_where(V::splat(self.candidate[position]), fits);
                }
                for (&letter, &needed) in revealed.iter().zip(&needed) {
                    let mut copies = V::splat(0);
                    for line in lines {
                        copies = copies.count_where(V::load(line, part).eq_where(V::splat(letter), fits));
                    }
                    fits = copies.ge(V::splat(needed));
                }
                kept |= V::bits(fits, part);
            }
            *bits = kept;
        }
    }
}

//! Splits one set of candidates by one guess after another, on the vector scorer.

use std::collections::HashMap;

use crate::guess::scoring::kernel::score::Scorer;
use crate::guess::search::model::Problem;

/// With more codes than this, an array for all of them is slower than renumbering those that occur.
const MOST_DIRECT_CODES: u32 = 1 << 18;

pub(crate) struct Splitter<'a> {
    problem: &'a Problem,
    scorer: Scorer,
    size: usize,
    labels: Vec<u32>,
    renumbered: HashMap<u32, u32>,
}

impl<'a> Splitter<'a> {
    pub fn new(problem: &'a Problem, candidates: &[u32]) -> Self {
        let scorer = Scorer::new(&problem.scoring, problem.length, candidates.iter().map(|&id| problem.word(id)));
        Self { problem, scorer, size: candidates.len(), labels: Vec::new(), renumbered: HashMap::new() }
    }

    /// A number that every label is below.
    pub fn span(&self) -> usize {
        if self.problem.codes() <= MOST_DIRECT_CODES { self.problem.codes() as usize } else { self.size }
    }

    /// A label for each candidate. Two are equal where the guess gets the same feedback.
    pub fn labels(&mut self, guess: u32) -> &[u32] {
        self.scorer.score_guess(self.problem.word(guess), &mut self.labels);
        if self.problem.codes() > MOST_DIRECT_CODES {
            self.renumbered.clear();
            for label in &mut self.labels {
                let fresh = self.renumbered.len() as u32;
                *label = *self.renumbered.entry(*label).or_insert(fresh);
            }
        }
        &self.labels
    }
}

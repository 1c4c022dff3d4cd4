//! Every word's feedback for a few secrets, for the searches that work outside the engine.

use std::collections::HashMap;

use crate::Error;
use crate::base::Clock;
use crate::base::{Setting, message};
use crate::guess::scoring::kernel::score::Scorer;
use crate::guess::search::model::Problem;

/// The label of a hit.
pub(crate) const HIT: u16 = 0;

/// A row for each secret and a column for each word. A cell is a label: equal feedback, equal labels.
pub(crate) struct Table {
    words: usize,
    cells: Vec<u16>,
}

impl Table {
    /// The memory that a table with this many rows takes.
    pub fn bytes_for(problem: &Problem, rows: usize) -> u64 {
        2 * problem.words() as u64 * rows as u64
    }

    /// The table whose rows are these words of the problem.
    pub fn new(problem: &Problem, secrets: &[u32], memory: u64, clock: &Clock) -> Result<Self, Error> {
        let words = problem.words();
        let bytes = Self::bytes_for(problem, secrets.len());
        if bytes > memory {
            return Err(Error::limit(message!(
                Setting::Memory,
                format!(" is too small: the table of feedback needs {} MiB", bytes.div_ceil(1 << 20))
            )));
        }
        let hit = problem.scoring.hit(problem.length);
        let mut renamed = HashMap::from([(hit, usize::from(HIT))]);
        let scorer = Scorer::new(&problem.scoring, problem.length, secrets.iter().map(|&secret| problem.word(secret)));
        let (mut cells, mut codes) = (vec![0; words * secrets.len()], Vec::new());
        for guess in 0..words {
            if guess % 256 == 0 && clock.is_up() {
                return Err(Error::limit("time ran out before any strategy was found"));
            }
            scorer.score_guess(problem.word(guess as u32), &mut codes);
            for (cell, &code) in cells[guess..].iter_mut().step_by(words).zip(&codes) {
                *cell = if hit <= u32::from(u16::MAX) {
                    (hit - code) as u16
                } else {
                    // Long words have more codes than there are labels, but few of them ever occur.
                    let fresh = renamed.len();
                    let label = u16::try_from(*renamed.entry(code).or_insert(fresh));
                    label.map_err(|_| Error::limit("the words give more than 65,536 different feedbacks"))?
                };
            }
        }
        Ok(Self { words, cells })
    }

    pub fn label(&self, row: u32, guess: u32) -> u16 {
        self.cells[row as usize * self.words + guess as usize]
    }
}

//! Whether a strategy keeps to a fixed opening.

use super::Strategy;
use crate::Error;
use crate::guess::puzzle::{Opening, Position};
use crate::words::spelling::shown;

impl Strategy {
    /// Succeeds if the strategy opens with this word, or keeps to this opening of several, as
    /// [`Solver::first`](crate::guess::Solver::first) takes it. If not, the error is an
    /// [`Impossible`](crate::ErrorKind::Impossible) one.
    pub fn opens_with(&self, first: &str) -> Result<(), Error> {
        let fault = |position: &Position, own: &str, wanted: &str| {
            let clues: Vec<_> = position.clues.iter().map(ToString::to_string).collect();
            let verb =
                if clues.is_empty() { "it opens with".into() } else { format!("after {} it plays", clues.join(" ")) };
            Err(Error::impossible(format!("{verb} {}, not {}", shown(own), shown(wanted))))
        };
        let start = Position::new(&self.puzzle);
        // A word that the lists lack is a fault of the strategy, like any other opener.
        if self.puzzle.read_guess(first).is_ok() && !self.puzzle.contains(first) {
            return fault(&start, self.word(0), first);
        }
        let (opening, mut pending) = (Opening::read(&self.puzzle, first)?, vec![(0, start)]);
        while let Some((at, position)) = pending.pop() {
            let Some(wanted) = opening.next(&position) else { continue };
            if wanted != self.word(at) {
                return fault(&position, self.word(at), wanted);
            }
            let parts = position.parts(self.tree.nodes[at].guess).into_iter();
            pending.extend(parts.filter_map(|(code, part)| Some((self.tree.child(at, code)?, part))));
        }
        Ok(())
    }
}

//! Verifies a certificate: a proof that no strategy costs less than some bound.

mod cost;
mod file;
mod game;
mod parts;
mod proof;
#[cfg(test)]
mod tests;
mod verify;

use std::io::Read;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::{Fault, Rules};
use cost::Measure;
use file::{File, ROOT_LINE};
use game::Game;
use parts::{BATCH, Parts};
pub use proof::{Objective, Proof};
use verify::Claims;

impl Rules {
    /// Verifies a certificate within `memory` bytes, on the threads of the current `rayon` pool.
    ///
    /// `progress` is called from any thread with the claims verified and the claims in all. If it returns false,
    /// the check ends with a fault that is [over a limit](Fault::is_over_limit).
    pub fn check_certificate(
        &self,
        certificate: impl Read,
        memory: u64,
        progress: impl Fn(usize, usize) -> bool + Sync,
    ) -> Result<Proof, Fault> {
        if self.commutative {
            // The proof rules assume that a guess hits one secret at most.
            return Err(Fault::unreadable("there are no certificates for commutative answers"));
        }
        let mut file = File::new(certificate, memory);
        let mut header = file.header(self)?;
        let wrong = |fault: &str| Fault::wrong(format!("line 1: {fault}"));
        let (all, done) = (header.claims, AtomicUsize::new(0));
        let report = |more: usize| {
            let goes_on = progress(done.fetch_add(more, Ordering::Relaxed), all);
            goes_on.then_some(()).ok_or_else(|| Fault::over_limit("the check was stopped"))
        };
        let measure = match header.measure.as_str() {
            "total" if header.cap.map(|cap| cap as usize) == self.cap => Measure::TOTAL,
            "total" => return Err(wrong("it is for another puzzle: the cap differs")),
            "lost" => Measure::LOST,
            _ => return Err(wrong("the measure must be total or lost")),
        };
        let game = Game::new(self, |bytes| file.take(bytes), || report(0))?;
        // The counts of a batch, and on each thread the sizes of every guess's parts.
        let scratch: usize = game.labels.iter().map(|labels| 2 * labels + 96).sum();
        file.take(2 * BATCH * game.words.len() + rayon::current_num_threads() * scratch)?;

        let first = header.first.map(|first| game.words.get(first).ok_or_else(|| wrong("the opener is out of range")));
        let first = first.transpose()?.map(|&word| word.to_owned());
        for (at, image) in header.symmetries.iter().enumerate() {
            report(0)?;
            if !game.is_symmetry(image) {
                return Err(wrong(&format!("symmetry {at} is not a symmetry of the puzzle")));
            }
        }
        let symmetries = std::mem::take(&mut header.symmetries);
        let mut claims = Claims { game, measure, symmetries, by_position: Default::default() };
        let (start, root) = file.claims(&header, &mut claims, || report(0))?;

        // No other claim depends on the first, so only the first may be restricted to one opener.
        let others = claims.by_position.iter().map(|(position, claim)| (position, claim, None));
        let mut lines = (ROOT_LINE..).zip([(&start, &root, header.first)].into_iter().chain(others)).peekable();
        while lines.peek().is_some() {
            let batch: Vec<_> = lines.by_ref().take(BATCH).collect();
            let parts = Parts::count(&claims.game, &batch.iter().map(|(_, claim)| claim.0).collect::<Vec<_>>());
            let fault = batch.par_iter().enumerate().find_map_first(|(at, &(line, (position, claim, first)))| {
                let (size, bound) = (position.candidates.len(), claim.bound);
                let wrong =
                    |fault| format!("line {line}: {size} candidates are said to cost {bound} or more, but {fault}");
                let verified = claims.verify(position, claim, &parts.of(at), first);
                verified.map_err(|fault| Fault::wrong(wrong(fault))).and_then(|()| report(1)).err()
            });
            fault.map_or(Ok(()), Err)?;
        }
        Ok(Proof { rules: self.clone(), measure, cap: header.cap, first, bound: root.bound, claims: all })
    }
}

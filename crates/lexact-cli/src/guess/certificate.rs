//! `--certificate`: `solve` writes one, and `check` verifies it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use lexact::guess::{Certifier, Objective, Puzzle, Solution, Strategy, Verdict, json};
use lexact::{ErrorKind, atomic};

use super::files::{self, cannot_write};
use super::show::{self, BOLD, count};
use crate::budget::Budget;
use crate::exit::{Failure, tell};
use crate::progress::Progress;
use crate::signals::release_ctrl_c;

/// A certifier that Ctrl-C stops. It shows its progress until it is dropped.
fn certifier(puzzle: &Puzzle, budget: &Budget, first: Option<&str>, doing: &'static str) -> Result<Certifier, Failure> {
    // An estimate of the bytes for the lists, the checker's copies of them, and a strategy with its text.
    let held = puzzle.guesses().len() * 256 + puzzle.secrets().len() * 1024;
    let bar = Progress::start();
    let certifier = Certifier::new().limits(budget.limits(held as u64, None)?);
    Ok(first.into_iter().fold(certifier, Certifier::first).on_progress(move |share| bar.show(share, || doing.into())))
}

/// A certificate that is to be written after the search.
pub struct Writer<'a> {
    path: &'a Path,
    puzzle: &'a Puzzle,
    /// The time limit is the search's, and what it proved in that time may take longer to certify.
    budget: Budget,
    first: Option<&'a str>,
}

impl<'a> Writer<'a> {
    /// Checks, before any long search, that a certificate can be made and written, and would overwrite none of `inputs`.
    pub fn new(
        path: &'a Path,
        mut inputs: impl Iterator<Item = (&'a str, &'a Path)>,
        puzzle: &'a Puzzle,
        budget: &Budget,
        first: Option<&'a str>,
    ) -> Result<Self, Failure> {
        if files::is_standard(path) {
            return Err(Failure::input("--certificate needs a file, not -"));
        }
        if let Some((input, _)) = inputs.find(|(_, input)| files::overwrites(path, input)) {
            return Err(Failure::input(format!("--certificate would overwrite {input}; give them different files")));
        }
        atomic::check_writable(path).map_err(|error| cannot_write(path, error))?;
        let writer = Self { path, puzzle, budget: budget.untimed(), first };
        writer.certifier()?.suits(puzzle)?;
        release_ctrl_c();
        Ok(writer)
    }

    fn certifier(&self) -> Result<Certifier, Failure> {
        certifier(self.puzzle, &self.budget, self.first, "making the certificate")
    }

    /// Certifies a solution or, with none, that no strategy keeps to the cap.
    pub fn write(self, solution: Option<&Solution>) -> Result<(), Failure> {
        let certifier = self.certifier()?;
        let made = solution.map_or_else(|| certifier.certify_impossible(self.puzzle), |found| certifier.certify(found));
        drop(certifier);
        let made =
            made.map_err(|error| Failure::from(error).about(format!("{} is not written", self.path.display())))?;
        atomic::write(self.path, made.bytes()).map_err(|error| cannot_write(self.path, error))?;
        tell(format!("wrote a certificate of {} to {}", count(made.claims(), "claim"), self.path.display()));
        Ok(())
    }
}

/// Verifies a certificate, and holds the strategy to its bound if there is one.
pub fn check(
    path: &Path,
    puzzle: &Puzzle,
    strategy: Option<&Strategy>,
    budget: &Budget,
    first: Option<&str>,
) -> Result<Verdict, Failure> {
    let cannot_read = |error| Failure::input(format!("cannot read {}: {error}", path.display()));
    let file: Box<dyn Read + Send> =
        if files::is_standard(path) { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(cannot_read)?) };
    let verdict = certifier(puzzle, budget, first, "checking the certificate")?.check(puzzle, strategy, file);
    verdict.map_err(|error| match error.kind() {
        ErrorKind::Impossible => error.into(),
        _ => Failure::from(error).about(files::name(path)),
    })
}

/// What a certificate shows, as a line of text.
pub fn describe(puzzle: &Puzzle, verdict: &Verdict, has_opener: bool) -> String {
    let (bound, opener) = (verdict.lower_bound(), if has_opener { " with this opener" } else { "" });
    let (word, shown) = match (puzzle.objective(), json::weighted_bound(puzzle, bound)) {
        _ if verdict.is_optimal() => ("Optimal", "is better".into()),
        (Objective::Average | Objective::Worst, _) if verdict.is_impossible() => {
            ("Impossible", "finds every secret within the cap".into())
        }
        (Objective::Worst, _) => ("Lower bound", format!("has a worst case below {bound}")),
        (Objective::Losses, None) => ("Lower bound", format!("loses fewer than {}", count(bound as usize, "secret"))),
        (Objective::Losses, Some(share)) => {
            ("Lower bound", format!("loses less than {} of games", show::percent(share)))
        }
        (_, None) => ("Lower bound", format!("has a total below {bound}")),
        (_, Some(average)) => ("Lower bound", format!("has a weighted average below {average:.4}")),
    };
    format!("{BOLD}{word}{BOLD:#}: no strategy{opener} {shown}. Verified {}.\n", count(verdict.claims(), "claim"))
}

//! The options that say how to search, and the solver that they make.

use std::path::PathBuf;
use std::time::Duration;

use lexact::guess::{Book, Method, Puzzle, Solver};

use super::options::one_of;
use super::show::grouped;
use crate::budget::Budget;
use crate::exit::Failure;
use crate::progress::Progress;

/// The default time limit where a player waits for the answer.
pub const INTERACTIVE_TIME_LIMIT: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct MethodArgs {
    /// The exact search, or a rule that looks one step ahead [default: exact]
    #[arg(long, value_parser = one_of(Method::ALL, Method::name))]
    method: Option<Method>,

    /// The seed of --method random, and of the secret that play --host picks
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,

    /// Fix the opening guess, or several as in crane,moist
    #[arg(long, value_name = "WORDS")]
    pub first: Option<String>,
}

impl MethodArgs {
    pub fn method(&self) -> Method {
        self.method.unwrap_or_default()
    }

    pub fn apply(&self, solver: Solver) -> Solver {
        let solver = solver.method(self.method()).seed(self.seed.unwrap_or(0));
        self.first.iter().fold(solver, |solver, word| solver.first(word))
    }
}

#[derive(clap::Args)]
pub struct SearchArgs {
    /// Neither read nor write the opening book
    #[arg(long, help_heading = "Search")]
    no_book: bool,

    #[command(flatten)]
    pub budget: Budget,
}

impl SearchArgs {
    /// A solver that Ctrl-C stops. It shows its progress until it is dropped.
    pub fn solver(&self, puzzle: &Puzzle, default_time: Option<Duration>) -> Result<Solver, Failure> {
        // An estimate of the bytes for the lists, their copy for the engine, and a strategy with its text.
        let held = puzzle.guesses().len() * (64 + 6 * puzzle.length()) + puzzle.secrets().len() * 512;
        let limits = self.budget.limits(held as u64, default_time)?;
        let (bar, is_weighted) = (Progress::start(), puzzle.is_weighted());
        let solver = Solver::new().limits(limits).on_progress(move |bounds| {
            let share = bounds.upper.map_or(0.0, |upper| (bounds.lower as f64 + 1e-9) / (upper as f64 + 1e-9));
            // The ratio of the bounds starts near 1, so raise it to a power to spread it over the bar.
            bar.show(share.powi(8), || {
                let (lower, nodes) = (grouped(bounds.lower), grouped(bounds.nodes));
                match bounds.upper {
                    None => format!("no strategy yet, {nodes} nodes"),
                    Some(_) if is_weighted => {
                        format!("within {:.2}% of the best, {nodes} nodes", 100.0 - 100.0 * share)
                    }
                    Some(upper) => format!("at least {lower}, best so far {}, {nodes} nodes", grouped(upper)),
                }
            });
        });
        Ok(if self.no_book { solver } else { solver.book(book()) })
    }
}

/// The opening book, with its cache in `LEXACT_BOOK` or the user's cache folder.
pub fn book() -> Book {
    let chosen = std::env::var_os("LEXACT_BOOK").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(dirs::cache_dir()?.join("lexact").join("book"))).map_or_else(Book::built_in, Book::in_folder)
}

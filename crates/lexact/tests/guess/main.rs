//! The guessing games, through the public API.

mod adversary;
mod boards;
mod book;
mod claims;
mod commutative;
mod compare;
mod custom;
mod daily;
mod exact;
mod fuzz;
mod games;
mod layers;
mod letters;
mod lists;
mod littered;
mod opening;
mod oracle;
mod signature;
mod sources;

use lexact::guess::{Game, Position, Puzzle, PuzzleBuilder};
use lexact::words::ListReader;
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` asks for others.
fn seeded(cases: u32) -> Config {
    let default = Config::default();
    Config {
        cases: if std::env::var_os("PROPTEST_CASES").is_some() { default.cases } else { cases },
        rng_seed: if default.rng_seed == RngSeed::Random { RngSeed::Fixed(843) } else { default.rng_seed },
        failure_persistence: None,
        ..default
    }
}

fn list(words: &str) -> lexact::words::WordList {
    ListReader::new().read("list", words.as_bytes()).unwrap()
}

fn with_secrets(game: Game, words: &str) -> PuzzleBuilder {
    Puzzle::builder(game).secrets(list(words))
}

fn after(puzzle: &Puzzle, clues: &str) -> Result<Position, lexact::Error> {
    Position::new(puzzle).after(clues.split_whitespace().map(|clue| puzzle.clue(clue).unwrap()))
}

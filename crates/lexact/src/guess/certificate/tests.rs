//! Holds the prover and the checker to the solver, on puzzles too large for brute force.

use super::Certifier;
use super::measure::{Cost, Measure};
use crate::base::Random;
use crate::guess::games::{Game, Mode, Objective};
use crate::guess::puzzle::{Puzzle, PuzzleBuilder};
use crate::guess::solve::Solver;
use crate::words::{ListReader, WordList};
use crate::{ErrorKind, Limits};

fn pick<T: Copy>(random: &mut Random, items: &[T]) -> T {
    items[random.index(items.len())]
}

fn words(random: &mut Random, count: usize, length: usize, letters: usize) -> Vec<String> {
    let mut word = || (0..length).map(|_| char::from(b'a' + random.index(letters) as u8)).collect();
    let mut words: Vec<String> = (0..count).map(|_| word()).collect();
    words.sort();
    words.dedup();
    words
}

fn with_lists(random: &mut Random, game: Game, secrets: &[String], guesses: &[String]) -> PuzzleBuilder {
    let heaviest = pick(random, &[1, 1, 3, 1000]);
    let rows: String = secrets.iter().map(|word| format!("{word},{}\n", 1 + random.below(heaviest))).collect();
    let builder = Puzzle::builder(game).secrets(ListReader::new().weighted(true).read("", rows.as_bytes()).unwrap());
    if guesses.is_empty() { builder } else { builder.guesses(WordList::new("", guesses).unwrap()) }
}

/// Lists with many parts, few parts, twins, or the symmetry of all codes.
fn draw(random: &mut Random) -> (Game, PuzzleBuilder) {
    let (game, count, length, letters) = match random.index(7) {
        0 => (Game::Wordle, 70, 4, 6),
        1 => (Game::Wordle, 40, 3, 12),
        2 => (Game::Match, 22, 5, 12),
        3 => (Game::Match, 12, 2, 20),
        4 => (Game::Jotto, 20, 3, 8),
        5 => (Game::Mastermind, 50, 3, 5),
        _ => {
            let (game, pegs, colors) =
                pick(random, &[(Game::Mastermind, 3, 4), (Game::Mastermind, 4, 3), (Game::Bulls, 3, 5)]);
            return (game, Puzzle::builder(game).pegs(pegs).colors(colors));
        }
    };
    let (count, extra) = (count / 2 + random.index(count / 2), pick(random, &[0, 0, 8, 70]));
    let (secrets, guesses) = (words(random, count, length, letters), words(random, extra, length, letters));
    (game, with_lists(random, game, &secrets, &guesses))
}

#[test]
fn what_the_solver_proves_is_certified_and_no_more() {
    let (mut optimal, mut impossible, mut claims) = (0, 0, 0);
    for seed in 0..150 * std::env::var("LEXACT_SOAK").map_or(1, |factor| factor.parse().unwrap()) {
        let random = &mut Random::new(seed);
        let (game, builder) = draw(random);
        let modes = [Mode::Free, Mode::Consistent, if game == Game::Wordle { Mode::Hard } else { Mode::Free }];
        let builder = builder.mode(pick(random, &modes)).objective(pick(random, Objective::ALL));
        let puzzle = builder.max_guesses(pick(random, &[0, 0, 2, 3, 4, 5])).build().unwrap();
        let limits = Limits::new().threads(pick(random, &[1, 1, 3])).memory(64 << 20);
        let (mut solver, mut certifier) = (Solver::new().limits(limits.clone()), Certifier::new().limits(limits));
        if random.index(4) == 0 {
            let first = puzzle.guesses().nth(random.index(puzzle.guesses().len())).unwrap();
            (solver, certifier) = (solver.first(first), certifier.first(first));
        }
        let check = |strategy, certificate: Result<super::Certificate, _>| {
            let verdict = certificate.and_then(|made| certifier.check(&puzzle, strategy, made.bytes()));
            verdict.unwrap_or_else(|error| panic!("seed {seed}: {error}"))
        };
        let solution = match solver.solve(&puzzle) {
            Ok(solution) => solution,
            Err(error) => {
                assert_eq!(error.kind(), ErrorKind::Impossible, "seed {seed}");
                assert!(check(None, certifier.certify_impossible(&puzzle)).is_impossible(), "seed {seed}");
                impossible += 1;
                continue;
            }
        };
        let verdict = check(Some(solution.strategy()), certifier.certify(&solution));
        assert!(verdict.is_optimal(), "seed {seed}");
        assert_eq!(verdict.lower_bound(), solution.lower_bound(), "seed {seed}");
        (optimal, claims) = (optimal + 1, claims + verdict.claims());

        let (cap, bound) = (puzzle.max_guesses(), solution.lower_bound());
        let too_much = match puzzle.objective() {
            Objective::Average => certifier.prove(&puzzle, Measure::Total, cap, Cost::from(bound) + 1),
            Objective::Worst => certifier.prove(&puzzle, Measure::Lost, Some(bound as u32), 1),
            Objective::Losses => certifier.prove(&puzzle, Measure::Lost, cap.or(Some(99)), Cost::from(bound) + 1),
        };
        assert_eq!(too_much.unwrap_err().kind(), ErrorKind::Input, "seed {seed}");
    }
    assert!(optimal > 80 && impossible > 15 && claims > 400, "{optimal} {impossible} {claims}");
}

#[test]
fn a_guess_may_have_more_parts_than_a_byte_holds() {
    let secrets = words(&mut Random::new(1), 420, 9, 7);
    let puzzle = Puzzle::builder(Game::Wordle).secrets(WordList::new("", secrets).unwrap()).build().unwrap();
    assert!(super::table::Table::new(&puzzle).labels > 256);
    let solution = Solver::new().solve(&puzzle).unwrap();
    let certificate = Certifier::new().certify(&solution).unwrap();
    assert!(Certifier::new().check(&puzzle, Some(solution.strategy()), certificate.bytes()).unwrap().is_optimal());
}

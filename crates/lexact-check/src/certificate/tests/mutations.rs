//! Seeded puzzles of every kind. The checker must accept their exact costs, and never one bound above them.

use fastrand::Rng;
use serde_json::json;

use super::oracle::{Certificate, game};
use crate::Rules;
use crate::certificate::cost::Measure;

fn draw(random: &mut Rng) -> Rules {
    let (length, letters) = random.choice([(2, 4), (2, 9), (3, 3), (3, 6), (4, 3)]).unwrap();
    let (secrets, others) = (random.usize(1..12), random.choice([0, 0, 2, 5]).unwrap());
    let mut word = || (0..length).map(|_| char::from(b'a' + random.u8(..letters))).collect();
    let words: Vec<String> = (0..secrets + others).map(|_| word()).collect();
    let (secrets, mut others) = words.split_at(secrets);
    let (name, mode) =
        (random.choice(["wordle", "wordle", "match", "mastermind", "jotto", ""]).unwrap(), random.u8(..3));
    let rules = Rules::new(name, secrets).unwrap_or_else(|| {
        let (seed, kinds) = (random.u64(..), random.u8(1..4));
        let score = move |guess: &str, secret: &str| {
            let pair =
                guess.bytes().chain(secret.bytes()).fold(seed, |hash, byte| hash.rotate_left(8) ^ u64::from(byte));
            Some(if guess == secret { "hit".into() } else { Rng::with_seed(pair).u8(..kinds).to_string() })
        };
        others = if mode == 1 { &[] } else { others };
        Rules::custom("hash", score, secrets)
    });
    let heaviest = random.choice([1, 1, 2, 50]).unwrap();
    let rules = rules.guesses(others).weights(secrets.iter().map(|word| (word, random.u64(1..=heaviest))));
    rules.consistent(mode == 1).hard(mode == 2 && name == "wordle").max_guesses(random.usize(..6))
}

/// The swaps of two words that the checker takes for symmetries. If one is false, a raised bound will get through.
fn swaps(rules: &Rules) -> Vec<Vec<usize>> {
    let game = game(rules);
    let swap = |a: usize, b: usize| {
        let mut image: Vec<usize> = (0..game.words.len()).collect();
        image.swap(a, b);
        image
    };
    (0..game.words.len())
        .flat_map(|a| (0..a).map(move |b| swap(a, b)))
        .filter(|image| game.is_symmetry(image))
        .collect()
}

#[test]
fn no_bound_above_brute_forces_is_accepted() {
    let (mut accepted, mut symmetric) = (0, 0);
    for seed in 0..300 * std::env::var("LEXACT_SOAK").map_or(1, |factor| factor.parse().unwrap()) {
        let random = &mut Rng::with_seed(seed);
        let rules = draw(random);
        let measure = random.choice([Measure::TOTAL, Measure::TOTAL, Measure::LOST]).unwrap();
        let first = (random.u8(..4) == 0).then(|| random.usize(..rules.secrets.union(&rules.guesses).count()));
        let (mut exact, swaps) = (Certificate::exact(&rules, measure, first), swaps(&rules));
        exact.header["symmetries"] = json!(swaps);
        exact.check(&rules).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));

        // Every other claim is as strong as can be, so a rule that gives too much lets this one through.
        for at in [0].into_iter().chain(random.choose_multiple(1..exact.lines.len(), 5)) {
            let mut raised = exact.clone();
            raised.lines[at].2 += 1;
            if !swaps.is_empty() && random.bool() {
                let product = |_| (0..random.usize(1..3)).map(|_| random.usize(..swaps.len())).collect();
                raised.lines[at].3 = (0..2).map(product).collect();
                symmetric += 1;
            }
            let fault = raised.check(&rules).err().unwrap_or_else(|| panic!("seed {seed}: line {} passed", at + 2));
            assert!(fault.to_string().starts_with(&format!("line {}: ", at + 2)), "seed {seed}: {fault}");
        }

        for _ in 0..6 {
            let mut mutant = exact.clone();
            mutant.lines[0].2 = (mutant.lines[0].2 + random.u128(..3)).saturating_sub(1);
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..mutant.lines.len());
                let (last, line) = (at + 1 == mutant.lines.len(), &mut mutant.lines[at]);
                match random.u8(..5) {
                    0 => line.0.push(random.usize(..rules.secrets.len())),
                    1 => line.1 = random.u16(..rules.secrets.len() as u16),
                    2 => line.2 += random.u128(..4),
                    3 => line.2 /= 2,
                    _ if last => line.0.reverse(),
                    _ => drop(mutant.lines.remove(at + 1)),
                }
            }
            if let Ok(proof) = mutant.check(&rules) {
                assert!(proof.bound <= exact.lines[0].2, "seed {seed}");
                accepted += 1;
            }
        }
    }
    assert!(accepted > 100 && symmetric > 50, "{accepted} {symmetric}");
}

#[test]
fn more_positions_than_a_batch_and_more_guesses_than_a_tile_are_all_counted() {
    let random = &mut Rng::with_seed(1);
    let words: Vec<String> = (0..50).map(|_| (0..3).map(|_| random.char('a'..='i')).collect()).collect();
    let rules = Rules::new("wordle", &words[..12]).unwrap().guesses(&words).hard(true).max_guesses(3);
    let exact = Certificate::exact(&rules, Measure::TOTAL, None);
    assert!(exact.lines.len() > super::super::parts::BATCH && game(&rules).words.len() > super::super::game::TILE);
    exact.check(&rules).unwrap();
    for at in [0, 511, 512, exact.lines.len() - 1] {
        let mut raised = exact.clone();
        raised.lines[at].2 += 1;
        assert!(raised.check(&rules).unwrap_err().to_string().starts_with(&format!("line {}: ", at + 2)));
    }
}

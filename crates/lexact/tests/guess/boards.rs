//! Several boards, against brute force.

use std::collections::BTreeMap;

use lexact::ErrorKind;
use lexact::guess::{Boards, Game, Mode, Objective, Puzzle, Solver};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::oracle::{Cost, sample};
use crate::{seeded, with_secrets};

/// The open boards' secrets, and their weight together.
type Deal<'a> = (Vec<&'a str>, u64);

fn weight(deals: &[Deal]) -> u64 {
    deals.iter().map(|deal| deal.1).sum()
}

/// The weight that is lost and the weighted total for the rest, after `guess`.
fn cost_of(puzzle: &Puzzle, deals: &[Deal], left: u32, guess: &str) -> Option<Cost> {
    let mut parts: BTreeMap<Vec<String>, Vec<Deal>> = BTreeMap::new();
    for (deal, weight) in deals {
        let clues = deal.iter().map(|secret| puzzle.score(guess, secret).unwrap().to_string()).collect();
        parts
            .entry(clues)
            .or_default()
            .push((deal.iter().copied().filter(|&secret| secret != guess).collect(), *weight));
    }
    if parts.len() == 1 && !deals[0].0.contains(&guess) {
        return None;
    }
    let cost = |part: &Vec<Deal>| match left - 1 {
        _ if part[0].0.is_empty() => (0, 0),
        0 => (weight(part), 0),
        left => puzzle.guesses().filter_map(|guess| cost_of(puzzle, part, left, guess)).min().unwrap(),
    };
    let (lost, total) = parts.values().map(cost).fold((0, 0), |sum, cost| (sum.0 + cost.0, sum.1 + cost.1));
    Some((lost, total + weight(deals) - lost))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_endgame_is_exact(mut sample in prop_oneof![sample(1), sample(30)], count in 2..4usize, cap in 2..7u32, opener: Option<Index>) {
        (sample.mode, sample.objective, sample.cap) = (Mode::Free, Objective::Average, cap);
        sample.secrets = sample.secrets.into_iter().take(if opener.is_some() { 6 } else { 7 - count }).collect();
        let puzzle = sample.puzzle();
        let Ok(mut game) = Boards::new(&puzzle, count) else { return Ok(()) };
        if let Some(opener) = opener {
            let guess = *opener.get(&puzzle.guesses().collect::<Vec<_>>());
            let feedback = |secret| puzzle.score(guess, secret).unwrap().feedback().to_string();
            game = game.after(&format!("{guess}={}", puzzle.secrets().take(count).map(feedback).collect::<Vec<_>>().join("/"))).unwrap();
        }
        let (mut deals, weights): (Vec<Deal>, _) = (vec![(Vec::new(), 1)], &sample.secrets);
        for board in game.boards().iter().filter(|board| board.solution().is_none()) {
            let longer = deals.iter().flat_map(|(deal, weight)| {
                let words = board.candidates().filter(|word| !deal.contains(word));
                words.map(move |word| ([&deal[..], &[word]].concat(), weight * weights[word]))
            });
            deals = longer.collect();
        }

        let advice = Solver::new().rank(3).advise_boards(&game).unwrap();
        let truth = |guess| cost_of(&puzzle, &deals, cap - u32::from(opener.is_some()), guess);
        prop_assert!(advice.is_proven());
        prop_assert_eq!(truth(advice.best().guess()), puzzle.guesses().filter_map(truth).min());
        let habit = Solver::new().first(puzzle.guesses().last().unwrap()).advise_boards(&game).unwrap();
        prop_assert!(opener.is_some() || (!habit.is_proven() && Some(habit.best().guess()) == puzzle.guesses().last()));
        for choice in advice.ranking().iter().chain([habit.best()]) {
            let won = (choice.chance().unwrap() * weight(&deals) as f64).round();
            let cost = (weight(&deals) - won as u64, (choice.expected() * won).round() as u64);
            prop_assert!(truth(choice.guess()).is_none_or(|truth| truth == cost));
        }
    }
}

#[test]
fn a_game_of_quordle_is_estimated_at_first_and_won_within_its_cap() {
    let puzzle = Puzzle::builder(Game::Wordle).build().unwrap();
    let mut game = Boards::new(&puzzle, 4).unwrap();
    assert_eq!(game.boards()[0].guesses_left(), Some(9));
    let mut proofs = Vec::new();
    while game.boards().iter().any(|board| board.solution().is_none()) {
        let advice = Solver::new().advise_boards(&game).unwrap();
        let guess = advice.best().guess();
        let feedback = ["abide", "cloud", "mirth", "spend"]
            .map(|secret| puzzle.score(guess, secret).unwrap().feedback().to_string());
        game = game.after(&format!("{guess}={}", feedback.join("/"))).unwrap();
        proofs.push(advice.is_proven());
    }
    assert_eq!((proofs.first(), proofs.last()), (Some(&false), Some(&true)));
}

#[test]
fn solved_boards_may_be_blank_or_left_out() {
    let puzzle = with_secrets(Game::Wordle, "cat cot cut dog").build().unwrap();
    let game = Boards::new(&puzzle, 2).unwrap().after("cot=ggg/g.g").unwrap();
    for clue in ["cat=/g.g", "cat=g.g", "cat=ggg/g.g"] {
        assert_eq!(game.after(clue).unwrap().boards()[1].candidates().collect::<Vec<_>>(), ["cut"]);
    }
    assert_eq!(game.after("cat=g.g/g.g/g.g").unwrap_err().kind(), ErrorKind::Input);
    assert!(game.after("cat=/yyy").unwrap_err().to_string().starts_with("board 2: no word"));
}

#[test]
fn an_opening_is_played_until_every_secret_is_certain() {
    let puzzle = with_secrets(Game::Wordle, "bat cat hat mat dog").build().unwrap();
    let (solver, start) = (Solver::new().first("mat,hat,dog"), Boards::new(&puzzle, 2).unwrap());
    let advised = |game: &Boards| solver.advise_boards(game).unwrap().best().guess().to_owned();
    let game = start.after_guess("mat", &["cat", "dog"]).unwrap();
    assert_eq!((advised(&start), advised(&game)), ("mat".into(), "hat".into()));
    assert_eq!(advised(&start.after_guess("mat", &["mat", "dog"]).unwrap()), "dog");
}

#[test]
fn a_review_of_several_boards_adds_up() {
    let puzzle = with_secrets(Game::Wordle, "bat cat hat mat dog").build().unwrap();
    let turns = Solver::new().review_boards(&puzzle, &["cat", "hog"], &["dog", "hog", "bat", "cat"]).unwrap();
    let taken = turns[0].par() + turns.iter().map(|turn| turn.lost() - turn.luck()).sum::<f64>();
    assert!((taken - 4.0).abs() < 1e-9 && turns.iter().all(|turn| turn.is_proven() && turn.lost() >= 0.0));
    assert_eq!((turns[0].before(), turns[1].after(), &turns[2].clues()[1]), (&[6, 6][..], &[3, 0][..], &None));
    let fault = |secrets: &[&str], guesses: &[&str]| {
        Solver::new().review_boards(&puzzle, secrets, guesses).unwrap_err().to_string()
    };
    assert!(fault(&["cat", "CAT"], &["cat"]).contains("two boards"));
    assert!(fault(&["cat", "dog"], &["cat", "dog", "bat"]).contains("after every board was solved"));
}

//! Fixed openings of several words, and rankings of the user's own openers, against brute force.

use std::collections::BTreeMap;

use lexact::ErrorKind;
use lexact::guess::{Format, Objective, Position, Solver, Strategy};
use proptest::prelude::{any, prop, prop_assert, prop_assert_eq, prop_oneof, proptest};
use proptest::sample::Index;

use crate::oracle::{Cost, Sample, cost, sample};
use crate::seeded;

/// The cost of playing `words` for as long as the secret is in doubt and the mode allows, and then perfectly.
fn truth(sample: &Sample, position: &Position, words: &[&str], worst: bool) -> Cost {
    let is_in_doubt = position.clues().is_empty() || position.candidates().len() > 1;
    let word = match words.first().filter(|word| is_in_doubt && position.allows(word).is_ok()) {
        _ if position.guesses_left() == Some(0) => return (sample.weight(position), 0),
        None => return sample.costs(position, worst).into_values().min().unwrap(),
        Some(word) => word,
    };
    let clues = position.candidates().map(|secret| position.puzzle().score(word, secret).unwrap());
    let misses: BTreeMap<_, _> =
        clues.filter(|clue| !clue.feedback().is_hit()).map(|clue| (clue.to_string(), clue)).collect();
    let parts: Vec<_> =
        misses.into_values().map(|clue| truth(sample, &position.after([clue]).unwrap(), &words[1..], worst)).collect();
    let (lost, guesses) = (parts.iter().map(|part| part.0).sum(), parts.iter().map(|part| part.1));
    (lost, if worst { 1 + guesses.max().unwrap_or(0) } else { sample.weight(position) - lost + guesses.sum::<u64>() })
}

/// Different words of the puzzle, as many as the cap allows.
fn pick<'a>(words: &[&'a str], picks: &[Index], cap: u32) -> Vec<&'a str> {
    let (mut words, most) = (words.to_vec(), if cap == 0 { words.len() } else { words.len().min(cap as usize) });
    picks.iter().take(most).map(|pick| words.remove(pick.index(words.len()))).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_opening_costs_what_trying_everything_says(
        sample in prop_oneof![sample(1), sample(30)],
        picks in prop::collection::vec(any::<Index>(), 2..4),
    ) {
        let (puzzle, worst) = (sample.puzzle(), sample.objective == Objective::Worst);
        let (start, words) = (Position::new(&puzzle), pick(&Vec::from_iter(puzzle.guesses()), &picks, sample.cap));
        let (truth, first) = (truth(&sample, &start, &words, worst), words.join(","));
        match Solver::new().first(&first).solve(&puzzle) {
            Ok(solution) => {
                let strategy = solution.strategy();
                prop_assert_eq!(cost(strategy.stats(), sample.weight(&start), worst), truth);
                prop_assert_eq!(solution.guarantee().and_then(|guarantee| guarantee.opener()), Some(first.as_str()));
                prop_assert_eq!(solution.lower_bound(), if sample.objective == Objective::Losses { truth.0 } else { truth.1 });
                if strategy.stats().found() > 0 {
                    let checked = Strategy::check(&puzzle, strategy.render(Format::Json).unwrap()).unwrap();
                    prop_assert!(checked.stats() == strategy.stats() && checked.opens_with(&first).is_ok());
                }
            }
            Err(error) => prop_assert!(error.kind() == ErrorKind::Impossible && truth.0 > 0 && sample.objective != Objective::Losses),
        }
    }

    #[test]
    fn own_openers_are_ranked_by_their_true_costs(
        sample in prop_oneof![sample(1), sample(30)],
        picks in prop::collection::vec(any::<Index>(), 1..4),
    ) {
        let (puzzle, worst) = (sample.puzzle(), sample.objective == Objective::Worst);
        let (start, words) = (Position::new(&puzzle), pick(&Vec::from_iter(puzzle.guesses()), &picks, 0));
        let truth = |word: &str| sample.cost_of(&start, word, worst);
        let least = words.iter().map(|word| truth(word)).min().unwrap();
        match Solver::new().rank_openers(&puzzle, &words) {
            Ok(solution) => {
                prop_assert!(solution.is_proven() && solution.is_ranking_proven() && solution.ranking().len() == words.len());
                prop_assert_eq!(cost(solution.strategy().stats(), sample.weight(&start), worst), least);
                prop_assert_eq!(solution.ranking()[0].guess(), solution.strategy().start().guess());
                for choice in solution.ranking() {
                    let (own, truth) = (cost(choice.stats(), sample.weight(&start), worst), truth(choice.guess()));
                    prop_assert!(own == truth || (worst && own.0 > 0 && own.0 == truth.0));
                }
            }
            Err(error) => prop_assert!(error.kind() == ErrorKind::Impossible && least.0 > 0),
        }
    }
}

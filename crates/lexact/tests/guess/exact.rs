//! Solutions, advice and reviews against brute force and the checker, with and without weights.

use lexact::guess::{Certifier, Format, Game, Method, Objective, Position, Solver, Strategy as Plan};
use lexact::{ErrorKind, Limits, Stop};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::oracle::{Sample, cost, sample};
use crate::seeded;

fn solver() -> Solver {
    Solver::new().limits(Limits::new().threads(1).memory(8 << 20))
}

fn certifier() -> Certifier {
    Certifier::new().limits(Limits::new().threads(1))
}

fn any_sample() -> impl Strategy<Value = Sample> {
    prop_oneof![sample(1), sample(3), sample(1000)]
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_solution_is_optimal_and_the_checker_agrees_in_every_format(sample in any_sample(), rank in 0..4usize) {
        let (puzzle, worst) = (sample.puzzle(), sample.objective == Objective::Worst);
        let start = Position::new(&puzzle);
        let (mut costs, weight) = (sample.ranked(&start, worst), sample.weight(&start));
        costs.retain(|_, &mut (lost, _)| lost == 0 || (sample.objective == Objective::Losses && lost < weight));
        let mut sorted: Vec<_> = costs.values().copied().collect();
        sorted.sort_unstable();
        let solution = solver().rank(rank).solve(&puzzle);
        let Some(&best) = sorted.first() else {
            prop_assert_eq!(solution.unwrap_err().kind(), ErrorKind::Impossible);
            let certificate = certifier().certify_impossible(&puzzle).unwrap();
            prop_assert!(certifier().check(&puzzle, None, certificate.bytes()).unwrap().is_impossible());
            return Ok(());
        };

        let solution = solution.unwrap();
        let certificate = certifier().certify(&solution).unwrap();
        let verdict = certifier().check(&puzzle, Some(solution.strategy()), certificate.bytes()).unwrap();
        prop_assert_eq!((verdict.is_optimal(), verdict.lower_bound()), (true, solution.lower_bound()));
        let strategy = solution.strategy();
        prop_assert!(solution.is_proven());
        prop_assert_eq!(cost(strategy.stats(), weight, worst), best);
        prop_assert_eq!(solution.lower_bound(), if sample.objective == Objective::Losses { best.0 } else { best.1 });
        let ranked: Vec<_> = solution.ranking().iter().map(|choice| cost(choice.stats(), weight, worst)).collect();
        prop_assert_eq!(&ranked, &sorted[..rank.min(sorted.len())]);
        for (choice, cost) in solution.ranking().iter().zip(ranked) {
            prop_assert_eq!(costs[choice.guess()], cost);
        }
        for format in [Format::Json, Format::Paths, Format::Tree].into_iter().filter(|format| format.suits(sample.game).is_ok()) {
            let checked = Plan::check(&puzzle, strategy.render(format).unwrap()).unwrap();
            prop_assert_eq!(checked.render(Format::Json), strategy.render(Format::Json));
        }
    }

    #[test]
    fn advice_is_optimal_after_any_clue(sample in any_sample(), guess: Index, secret: Index) {
        let puzzle = sample.puzzle();
        let (guesses, secrets): (Vec<_>, Vec<_>) = (puzzle.guesses().collect(), puzzle.secrets().collect());
        let position = Position::new(&puzzle).after([puzzle.score(guesses[guess.index(guesses.len())], secrets[secret.index(secrets.len())]).unwrap()]).unwrap();
        let advice = solver().rank(3).advise(&position);
        if position.solution().is_some() || position.guesses_left() == Some(0) {
            prop_assert!(advice.is_err());
            return Ok(());
        }
        let advice = advice.unwrap();
        // With no sure win left, every objective falls back on the fewest losses.
        let is_sure = advice.best().stats().chance() == 1.0;
        let worst = sample.objective == Objective::Worst && is_sure;
        let (costs, weight) = (sample.ranked(&position, worst), sample.weight(&position));
        prop_assert!(advice.is_proven());
        prop_assert_eq!(Some(&costs[advice.best().guess()]), costs.values().min());
        for choice in advice.ranking() {
            prop_assert_eq!(cost(choice.stats(), weight, worst), costs[choice.guess()]);
        }
    }

    #[test]
    fn skill_and_luck_add_up_to_the_game(sample in any_sample(), picks: [Index; 3], secret: Index) {
        let puzzle = sample.puzzle();
        let secret = *secret.get(&puzzle.secrets().collect::<Vec<_>>());
        let (mut position, mut guesses, mut pars) = (Position::new(&puzzle), Vec::new(), Vec::new());
        while position.solution().is_none() && position.guesses_left() != Some(0) {
            let (lost, total) = sample.costs(&position, false).into_values().min().unwrap();
            let beyond = u64::from(position.guesses_left().unwrap_or(0)) + 1;
            pars.push((total + lost * beyond) as f64 / sample.weight(&position) as f64);
            let legal: Vec<_> = puzzle.guesses().filter(|guess| position.allows(guess).is_ok()).collect();
            guesses.push(picks.get(guesses.len()).map_or(secret, |pick| legal[pick.index(legal.len())]));
            position = position.after([puzzle.score(guesses[guesses.len() - 1], secret).unwrap()]).unwrap();
        }
        let turns = solver().review(&puzzle, secret, &guesses).unwrap();
        for (turn, par) in turns.iter().zip(&pars) {
            prop_assert!(turn.is_proven() && (turn.par() - par).abs() < 1e-9, "{:?} against {}", turn, par);
        }
        let taken = guesses.len() + usize::from(position.solution().is_none());
        let explained = pars[0] + turns.iter().map(|turn| turn.lost() - turn.luck()).sum::<f64>();
        prop_assert!((explained - taken as f64).abs() < 1e-9);
    }

    #[test]
    fn a_rule_plays_legally_and_claims_no_more_than_is_true(mut sample in any_sample(), method in select(&Method::ALL[1..])) {
        sample.objective = if sample.cap == 0 { Objective::Average } else { Objective::Losses };
        let puzzle = sample.puzzle();
        let start = Position::new(&puzzle);
        let best = sample.costs(&start, false).into_values().min().unwrap();
        let solution = solver().method(method).solve(&puzzle).unwrap();
        let checked = Plan::check(&puzzle, solution.strategy().render(Format::Json).unwrap()).unwrap();
        let least = if sample.cap == 0 { best.1 } else { best.0 };
        prop_assert!(solution.lower_bound() <= least);
        let is_best = cost(checked.stats(), sample.weight(&start), false) == best;
        prop_assert!(!solution.is_proven() || is_best);
        // A certificate proves the rule's own bound, and the optimum's tells whether the rule reached it.
        let verdict = |solution| certifier().check(&puzzle, Some(&checked), certifier().certify(solution)?.bytes());
        let optimum = solver().solve(&puzzle).unwrap();
        prop_assert_eq!(verdict(&solution).unwrap().lower_bound(), solution.lower_bound());
        prop_assert_eq!(verdict(&optimum).unwrap().is_optimal(), is_best);
    }

    /// Lists too long for brute force make the weighted search widen. With one weight a hair above
    /// the others, it must reach the total that the engine proves.
    #[test]
    fn nearly_equal_weights_give_the_plain_optimum(words in prop::collection::btree_set("[a-f]{3}", 10..22), mut sample in sample(1)) {
        sample.objective = Objective::Losses;
        sample.guesses = vec!["abc".into(), "def".into()];
        sample.secrets = words.into_iter().map(|word| (word, 1)).collect();
        let plain = solver().solve(&sample.puzzle()).unwrap();
        sample.secrets.values_mut().enumerate().for_each(|(at, weight)| *weight = 1000 + u64::from(at == 3));
        let weighted = solver().solve(&sample.puzzle()).unwrap();
        let (plain_stats, stats) = (plain.strategy().stats(), weighted.strategy().stats());
        prop_assert!(weighted.is_proven());
        prop_assert_eq!(stats.found(), plain_stats.found());
        prop_assert!(stats.total() == plain_stats.total() || stats.found() < stats.secrets());
    }
}

#[test]
fn a_likely_guess_beats_one_that_tells_all_apart() {
    let read = |weighted| {
        lexact::words::ListReader::new().weighted(weighted).read("list", b"light 50\nmight 1\nnight 1\nmines 1")
    };
    let opener = |weighted| {
        let puzzle = lexact::guess::Puzzle::builder(Game::Wordle).secrets(read(weighted).unwrap()).build().unwrap();
        solver().solve(&puzzle).unwrap().strategy().start().guess().to_owned()
    };
    assert_eq!((opener(false), opener(true)), ("mines".into(), "light".into()));
}

#[test]
fn a_stopped_search_still_advises_but_claims_no_proof() {
    let stop = Stop::new();
    stop.trigger();
    let rows: String = lexact::guess::Case::random(60, 4, 5, 10, 1)
        .unwrap()
        .words()
        .zip(1..)
        .map(|(word, at)| format!("{word},{at}\n"))
        .collect();
    for weighted in [false, true] {
        let list = lexact::words::ListReader::new().weighted(weighted).read("list", rows.as_bytes()).unwrap();
        let puzzle = lexact::guess::Puzzle::builder(Game::Match).secrets(list).build().unwrap();
        let advice = Solver::new().limits(Limits::new().stop_on(stop.clone())).advise(&Position::new(&puzzle)).unwrap();
        assert!(!advice.is_proven());
        assert_eq!(advice.best().stats().found(), 60);
    }
}

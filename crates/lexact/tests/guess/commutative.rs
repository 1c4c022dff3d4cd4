//! Nerdle with commutative answers, in which one guess may hit several secrets.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use lexact::guess::{
    Boards, Certifier, Checkpoint, Format, Game, Method, Mode, Objective, Position, Puzzle, Solver, Stats, Strategy,
};
use lexact::words::ListReader;
use lexact::{ErrorKind, Limits};

use crate::{after, list, with_secrets};

fn commutative(length: u32) -> Puzzle {
    Puzzle::builder(Game::Nerdle).length(length).commutative(true).build().unwrap()
}

#[test]
fn terms_and_factors_may_change_places_and_nothing_else() {
    let pairs = [
        ("10+20=30", "20+10=30", true),
        ("9+8-3=14", "8-3+9=14", true),
        ("2*3+4=10", "4+3*2=10", true),
        ("8/4*6=12", "6*8/4=12", true),
        ("20-3-9=8", "20-9-3=8", true),
        ("12+35=47", "15+32=47", false),
        ("48-32=16", "48-16=32", false),
        ("2*2+6=10", "2*6-2=10", false),
        ("(1+2)=03", "(2+1)=03", false),
        ("5*-1+7=2", "1*-5+7=2", false),
    ];
    for (guess, secret, wins) in pairs {
        let builder = with_secrets(Game::Nerdle, secret).guesses(list(guess));
        let (plain, puzzle) = (builder.clone().build().unwrap(), builder.commutative(true).build().unwrap());
        assert!(!plain.score(guess, secret).unwrap().feedback().is_hit());
        assert_eq!(puzzle.score(guess, secret).unwrap().feedback().is_hit(), wins, "{guess} {secret}");
        // The checker has code of its own for the rule.
        let solution = Solver::new().first(guess).solve(&puzzle).unwrap();
        let checked = Strategy::check(&puzzle, solution.strategy().render(Format::Json).unwrap()).unwrap();
        assert_eq!(checked.stats().total(), if wins { 1 } else { 2 });
    }
}

#[test]
fn a_guess_that_did_not_win_rules_out_its_rearrangements() {
    let builder = with_secrets(Game::Nerdle, "12+35=47 35+12=47 32+15=47");
    let (plain, puzzle) = (builder.clone().build().unwrap(), builder.commutative(true).build().unwrap());
    let clue = plain.score("12+35=47", "35+12=47").unwrap().to_string();
    assert_eq!(after(&plain, &clue).unwrap().candidates().collect::<Vec<_>>(), ["35+12=47"]);
    assert_eq!(after(&puzzle, &clue).unwrap_err().kind(), ErrorKind::Impossible);
    let turns = Solver::new().review(&puzzle, "35+12=47", &["12+35=47"]).unwrap();
    assert!(turns[0].clue().feedback().is_hit() && turns[0].is_proven() && turns[0].par() == 4.0 / 3.0);
}

/// The weight lost, and then the weighted total or the worst case of the other secrets.
type Cost = (u64, u64);

/// Tries every guess at every position.
struct BruteForce {
    /// For each guess and secret, the feedback, or none for a hit.
    feedback: Vec<Vec<Option<String>>>,
    weights: Vec<u64>,
    worst: bool,
    known: HashMap<(Vec<usize>, u32), Cost>,
}

impl BruteForce {
    fn after(&mut self, set: &[usize], left: u32, guess: usize) -> Cost {
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for &secret in set {
            parts.entry(self.feedback[guess][secret].clone()).or_default().push(secret);
        }
        parts.into_iter().fold((0, 0), |(lost, guesses), (feedback, part)| {
            let rest = if feedback.is_some() { self.best(&part, left - 1) } else { (0, 0) };
            let found = part.iter().map(|&secret| self.weights[secret]).sum::<u64>() - rest.0;
            (lost + rest.0, if self.worst { guesses.max(rest.1 + 1) } else { guesses + rest.1 + found })
        })
    }

    fn best(&mut self, set: &[usize], left: u32) -> Cost {
        if left == 0 {
            return (set.iter().map(|&secret| self.weights[secret]).sum(), 0);
        }
        if let Some(&cost) = self.known.get(&(set.to_vec(), left)) {
            return cost;
        }
        let cost = (0..self.feedback.len()).map(|guess| self.after(set, left, guess)).min().unwrap();
        *self.known.entry((set.to_vec(), left)).or_insert(cost)
    }
}

#[test]
fn every_answer_is_that_of_brute_force() {
    let (all, mut random, mut impossible) = (commutative(6), fastrand::Rng::with_seed(17), 0);
    for _ in 0..150 {
        // Equations that share a sign and a result are hard to tell apart, and many of them commute.
        let (sign, end) = (['+', '*', '1'][random.usize(..3)], random.char('1'..='6'));
        let alike = all.secrets().filter(|word| word.contains(sign) && word.contains(end));
        let count = random.usize(2..16);
        let mut words = random.choose_multiple(alike, count);
        words.sort();
        let (objective, cap) = (Objective::ALL[random.usize(..3)], random.u32(1..6));
        let heaviest = if objective != Objective::Worst && random.bool() { 9 } else { 1 };
        let weights: Vec<u64> = words.iter().map(|_| random.u64(1..=heaviest)).collect();
        let text: String = words.iter().zip(&weights).map(|(word, weight)| format!("{word},{weight}\n")).collect();
        let puzzle = Puzzle::builder(Game::Nerdle)
            .secrets(ListReader::new().weighted(true).read("list", text.as_bytes()).unwrap())
            .guesses(list(&random.choose_multiple(all.secrets(), 6).join(" ")))
            .commutative(true)
            .max_guesses(cap)
            .objective(objective)
            .build()
            .unwrap();

        let guesses: Vec<_> = puzzle.guesses().collect();
        let score =
            |guess, secret| Some(puzzle.score(guess, secret).unwrap().feedback().clone()).filter(|f| !f.is_hit());
        let row = |&guess| words.iter().map(|secret| score(guess, secret).map(|f| f.to_string())).collect();
        let (feedback, sum) = (guesses.iter().map(row).collect::<Vec<Vec<_>>>(), weights.iter().sum::<u64>() as f64);
        let tells = |guess: &usize| feedback[*guess].iter().any(|f| f.is_none() || *f != feedback[*guess][0]);
        let first = random.bool().then(|| random.usize(..guesses.len()));
        let openers: Vec<_> = first.map_or_else(|| (0..guesses.len()).filter(tells).collect(), |first| vec![first]);
        let mut oracle = BruteForce { feedback, weights, worst: objective == Objective::Worst, known: HashMap::new() };
        let set: Vec<_> = (0..words.len()).collect();
        let mut costs: Vec<_> = openers.into_iter().map(|guess| oracle.after(&set, cap, guess)).collect();
        costs.retain(|cost| cost.0 == 0 || objective == Objective::Losses);
        costs.sort();
        costs.truncate(3);

        let cost_of = |stats: &Stats| {
            let found = (stats.chance() * sum).round();
            let guesses = if oracle.worst { stats.worst() as f64 } else { stats.weighted_average() * found };
            ((sum - found) as u64, guesses.round() as u64)
        };
        let solver = first.map_or(Solver::new().rank(3), |first| Solver::new().first(guesses[first]));
        let context = format!("{text} {guesses:?} {objective:?} cap {cap} {first:?}");
        match solver.solve(&puzzle) {
            Ok(solution) => {
                let strategy = solution.strategy();
                assert!(solution.is_proven(), "{context}");
                assert_eq!(Some(&cost_of(strategy.stats())), costs.first(), "{context}");
                if first.is_none() {
                    let ranking: Vec<_> = solution.ranking().iter().map(|choice| cost_of(choice.stats())).collect();
                    assert_eq!(ranking, costs, "{context}");
                }
                if strategy.stats().found() > 0 {
                    let checked = Strategy::check(&puzzle, strategy.render(Format::Json).unwrap()).unwrap();
                    assert_eq!(checked.stats(), strategy.stats(), "{context}");
                }
            }
            Err(error) => {
                assert!(error.kind() == ErrorKind::Impossible && costs.is_empty(), "{error} {context}");
                impossible += 1;
            }
        }
    }
    assert!((10..100).contains(&impossible));
}

#[test]
fn the_mistakes_of_a_strategy_add_up_to_what_it_loses() {
    let puzzle = commutative(5);
    let [best, poor] = [Solver::new(), Solver::new().first("1*1=1")].map(|solver| solver.solve(&puzzle).unwrap());
    let behind = poor.strategy().stats().total() - best.strategy().stats().total();
    let comparison = Solver::new().compare(poor.strategy()).unwrap();
    let extra: Vec<_> = comparison.mistakes().iter().map(|mistake| mistake.extra_guesses).collect();
    assert_eq!(extra, [behind as f64]);
    assert_eq!(Solver::new().compare(best.strategy()).unwrap().is_optimal(), Some(true));
}

#[test]
fn a_stopped_search_has_a_strategy_and_claims_no_proof() {
    let puzzle = commutative(7);
    let solution = Solver::new().limits(Limits::new().time(Duration::ZERO)).best_effort(true).solve(&puzzle).unwrap();
    let stats = solution.strategy().stats();
    assert!(!solution.is_proven() && (stats.secrets() as u64..stats.total()).contains(&solution.lower_bound()));
}

#[test]
fn what_assumes_one_secret_for_a_hit_is_refused() {
    let (puzzle, folder) = (commutative(5), tempfile::tempdir().unwrap());
    let plain = Puzzle::builder(Game::Nerdle).length(5).build().unwrap();
    let [ours, theirs] = [&puzzle, &plain].map(|puzzle| Solver::new().solve(puzzle).unwrap().strategy().clone());
    assert!(ours.stats().total() < theirs.stats().total());
    let certificate = Certifier::new().certify(&Solver::new().solve(&plain).unwrap()).unwrap();
    let errors = [
        Certifier::new().suits(&puzzle).err(),
        Certifier::new().check(&puzzle, None, certificate.bytes()).err(),
        Puzzle::builder(Game::Wordle).commutative(true).build().err(),
        Puzzle::builder(Game::Nerdle).length(5).commutative(true).mode(Mode::Hard).build().err(),
        Boards::new(&puzzle, 2).err(),
        Solver::new().method(Method::Entropy).advise(&Position::new(&puzzle)).err(),
        Solver::new().checkpoint(Checkpoint::new(folder.path().join("file"))).solve(&puzzle).err(),
        Solver::new().first("1+2=3,4+5=9").solve(&puzzle).err(),
        ours.render(Format::Paths).err(),
        Strategy::check(&plain, ours.render(Format::Json).unwrap()).err(),
        Strategy::check(&puzzle, theirs.render(Format::Json).unwrap()).err(),
        Strategy::check(&puzzle, theirs.render(Format::Paths).unwrap()).err(),
    ];
    for (index, error) in errors.into_iter().enumerate() {
        assert!(error.as_ref().is_some_and(|error| error.to_string().contains("commutative")), "{index}: {error:?}");
    }
}

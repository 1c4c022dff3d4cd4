//! Whatever the options, an answer claims nothing that brute force denies.

use std::time::Duration;

use lexact::guess::{Choice, Game, Guarantee, Method, Mode, Objective, Position, Puzzle, Solver, Strategy as Plan};
use lexact::words::ListReader;
use lexact::{ErrorKind, Limits, Stop};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::oracle::{Cost, Sample, cost, sample};
use crate::{list, seeded, with_secrets};

#[derive(Clone, Debug)]
struct Options {
    method: Method,
    first: Option<Index>,
    rank: usize,
    threads: usize,
    /// 1 gives no time, 2 a stop from the start, and 3 a limit that is never reached.
    ending: u8,
}

fn options() -> impl Strategy<Value = Options> {
    let methods = prop_oneof![2 => Just(Method::Exact), 1 => select(Method::ALL)];
    (methods, prop::option::weighted(0.3, any::<Index>()), 0..6usize, 1..3usize, 0..4u8)
        .prop_map(|(method, first, rank, threads, ending)| Options { method, first, rank, threads, ending })
}

impl Options {
    fn first<'a>(&self, puzzle: &'a Puzzle) -> Option<&'a str> {
        self.first.map(|index| *index.get(&Vec::from_iter(puzzle.guesses())))
    }

    fn solver(&self, puzzle: &Puzzle) -> Solver {
        let (limits, stop) = (Limits::new().threads(self.threads).memory(8 << 20), Stop::new());
        stop.trigger();
        let limits = match self.ending {
            1 => limits.time(Duration::ZERO),
            2 => limits.stop_on(stop),
            3 => limits.time(Duration::from_secs(3600)),
            _ => limits,
        };
        let solver = Solver::new().limits(limits).method(self.method).rank(self.rank).best_effort(true);
        self.first(puzzle).into_iter().fold(solver, Solver::first)
    }
}

/// What brute force says of one position by one measure.
struct Truth<'a> {
    sample: &'a Sample,
    position: &'a Position,
    worst: bool,
}

impl Truth<'_> {
    fn best(&self, first: Option<&str>) -> Cost {
        match first {
            Some(first) => self.sample.cost_of(self.position, first, self.worst),
            None => self.sample.costs(self.position, self.worst).into_values().min().unwrap(),
        }
    }

    fn cost(&self, choice: &Choice) -> Cost {
        cost(choice.stats(), self.sample.weight(self.position), self.worst)
    }

    /// No row is better than its guess allows, and a proven one is just as good.
    fn check_rows(&self, ranking: &[Choice]) {
        for choice in ranking {
            let (claimed, best) = (self.cost(choice), self.best(Some(choice.guess())));
            assert!(
                claimed.0 >= best.0 && (claimed >= best || (self.worst && best.0 > 0)),
                "{choice:?} beats {best:?}"
            );
            assert!(!choice.is_proven() || claimed == best, "{choice:?} is not {best:?}");
        }
    }

    /// Whether `bound` holds for what the objective minimises first.
    fn allows(&self, bound: u64, best: Cost) -> bool {
        if self.sample.objective == Objective::Losses { bound <= best.0 } else { best.0 > 0 || bound <= best.1 }
    }
}

/// The cost of a strategy, from playing it against every secret.
fn played(sample: &Sample, plan: &Plan, worst: bool) -> Cost {
    let (mut lost, mut total, mut deepest) = (0, 0, 0);
    for (secret, weight) in &sample.secrets {
        let steps = std::iter::successors(Some(plan.start()), |step| {
            step.after(plan.puzzle().score(step.guess(), secret).unwrap().feedback())
        });
        match (1..).zip(steps).find(|(_, step)| step.guess() == secret) {
            Some((guesses, _)) => (total, deepest) = (total + guesses * weight, deepest.max(guesses)),
            None => lost += weight,
        }
    }
    (lost, if worst { deepest } else { total })
}

proptest! {
    #![proptest_config(seeded(1200))]

    #[test]
    fn a_solution_claims_only_what_is_true(sample in prop_oneof![sample(1), sample(100)], options in options()) {
        let (puzzle, worst) = (sample.puzzle(), sample.objective == Objective::Worst);
        let (start, first) = (Position::new(&puzzle), options.first(&puzzle));
        let truth = Truth { sample: &sample, position: &start, worst };
        let (best, weight) = (truth.best(first), sample.weight(&start));
        let solution = match options.solver(&puzzle).solve(&puzzle) {
            Ok(solution) => solution,
            Err(error) => {
                let is_stopped_rule = options.method != Method::Exact && error.kind() == ErrorKind::Limit;
                prop_assert!(is_stopped_rule || (error.kind() == ErrorKind::Impossible && best.0 > 0), "{}", error);
                return Ok(());
            }
        };
        let found = played(&sample, solution.strategy(), worst);
        prop_assert_eq!(cost(solution.strategy().stats(), weight, worst), found);
        prop_assert!(truth.allows(solution.lower_bound(), best));
        prop_assert!(!solution.is_proven() || (found == best && solution.guarantee().unwrap().opener() == first));
        prop_assert!(solution.is_proven() || options.method != Method::Exact || matches!(options.ending, 1 | 2));
        truth.check_rows(solution.ranking());
        if let Some(last) = solution.ranking().last().filter(|_| solution.is_ranking_proven() && first.is_none()) {
            for guess in puzzle.guesses().filter(|&guess| solution.ranking().iter().all(|row| row.guess() != guess)) {
                prop_assert!(truth.best(Some(guess)) >= truth.cost(last), "{} is better than {:?}", guess, last);
            }
        }
    }

    #[test]
    fn advice_claims_only_what_is_true(
        sample in prop_oneof![sample(1), sample(100)],
        options in options(),
        clue in prop::option::of(any::<[Index; 2]>()),
    ) {
        let puzzle = sample.puzzle();
        let (guesses, secrets) = (Vec::from_iter(puzzle.guesses()), Vec::from_iter(puzzle.secrets()));
        let clue = clue.map(|[guess, secret]| puzzle.score(guesses[guess.index(guesses.len())], secrets[secret.index(secrets.len())]).unwrap());
        let first = options.first(&puzzle).filter(|_| clue.is_none());
        let position = Position::new(&puzzle).after(clue).unwrap();
        if position.solution().is_some() || position.guesses_left() == Some(0) {
            return Ok(());
        }
        let advice = match options.solver(&puzzle).advise(&position) {
            Ok(advice) => advice,
            Err(error) => {
                let finds_nothing = first.is_some() && position.guesses_left() == Some(1);
                prop_assert!(finds_nothing || (options.method != Method::Exact && error.kind() == ErrorKind::Limit), "{}", error);
                return Ok(());
            }
        };
        let by_total = Truth { sample: &sample, position: &position, worst: false };
        let worst = sample.objective == Objective::Worst && by_total.best(first).0 == 0;
        let truth = Truth { worst, ..by_total };
        let (best, own) = (truth.best(first), truth.cost(advice.best()));
        truth.check_rows(advice.ranking());
        prop_assert!(!advice.is_proven() || own == truth.best(None));
        if let Some(guarantee) = advice.guarantee() {
            prop_assert_eq!((own, guarantee.opener(), guarantee.objective() == Objective::Worst), (best, first, worst));
        }
        prop_assert!(advice.lower_bound().map_or(best.0 > 0, |bound| truth.allows(bound, best)));
        if let Some(gap) = advice.gap() {
            let games = if worst { 1 } else { sample.weight(&position) - own.0 };
            prop_assert!(own.0 == best.0 && gap + 1e-9 >= (own.1 - best.1) as f64 / games.max(1) as f64);
        }
    }
}

#[test]
fn a_rule_that_ignores_weights_is_not_proven_by_the_count() {
    let secrets = ListReader::new().weighted(true).read("list", b"a,1\nb,1\nc,100\n").unwrap();
    let puzzle = Puzzle::builder(Game::Match).secrets(secrets).build().unwrap();
    let solution = Solver::new().method(Method::Minimax).rank(1).solve(&puzzle).unwrap();
    assert!(!solution.is_proven() && !solution.ranking()[0].is_proven() && !solution.is_ranking_proven());
    assert!(solution.lower_bound() >= solution.weight(), "every game takes a guess");
}

#[test]
fn a_fixed_opener_is_not_called_the_best() {
    let puzzle = Puzzle::builder(Game::Mastermind).pegs(3).colors(4).build().unwrap();
    let advice = Solver::new().first("111").advise(&Position::new(&puzzle)).unwrap();
    assert_eq!((advice.best().stats().total(), advice.is_proven()), (233, false));
    assert_eq!(advice.guarantee().and_then(Guarantee::opener), Some("111"));
}

#[test]
fn an_opener_that_splits_nothing_is_ranked_in_hard_mode() {
    let puzzle = with_secrets(Game::Wordle, "bat cat fat hat mat pat rat sat").guesses(list("bcf hmp xyz"));
    let solution = Solver::new().rank(3).solve(&puzzle.mode(Mode::Hard).max_guesses(0).build().unwrap()).unwrap();
    let third = &solution.ranking()[2];
    assert_eq!((third.guess(), third.stats().total(), solution.is_ranking_proven()), ("xyz", 30, true));
}

#[test]
fn ties_go_to_the_lower_worst_case_or_total() {
    let solve = |puzzle: lexact::guess::PuzzleBuilder| {
        let solution = Solver::new().solve(&puzzle.build().unwrap()).unwrap();
        (solution.strategy().stats().total(), solution.strategy().stats().worst())
    };
    assert_eq!(solve(Puzzle::builder(Game::Mastermind).pegs(5).colors(3)), (816, 4));
    assert_eq!(solve(Puzzle::builder(Game::Mastermind).objective(Objective::Worst)), (5626, 5));
}

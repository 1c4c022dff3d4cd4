//! Holds the searches to brute force, drawing the options along with the puzzle.

pub(crate) mod families;
pub(crate) mod oracle;

use std::sync::Mutex;
use std::time::Duration;

use crate::base::{Level, Random};
use crate::guess::search::model::{Goal, Outcome, Problem, Rule};
use crate::guess::search::root::{Request, Uncapped};
use crate::guess::search::runtime::{Auditor, SearchContext, Switches};
use crate::guess::search::{follow, run, search_with};
use crate::{Error, ErrorKind, Limits, Stop};
use families::pick;
use oracle::{Oracle, Score};

pub(crate) type Family = fn(&mut Random, usize) -> Problem;

pub(crate) fn request(first: Option<u32>, rank: usize) -> Request<'static> {
    let clock = Limits::new().start();
    Request { first, rank, or_fewest_losses: false, prover: None, threads: 1, memory: 64 << 20, clock, progress: None }
}

/// Solves with a random choice of vector level, threads, memory and turns.
fn solve_somehow(
    random: &mut Random,
    problem: &Problem,
    mut request: Request,
    mut switches: Switches,
    auditor: Option<Auditor>,
) -> Result<Outcome, Error> {
    switches.level = pick(random, &Level::all());
    request.threads = pick(random, &[1, 1, 2, 5]);
    if random.index(2) == 0 {
        request.clock = Limits::new().time(Duration::from_secs(3600)).start();
    }
    if random.index(3) == 0 {
        request.memory = super::least_memory(problem, request.rank) + pick(random, &[0, 1000, 10_000]);
    }
    search_with(problem, &request, switches, auditor)
}

/// The number of seeds to try: `quick`, times `LEXACT_SOAK` if that is set.
pub(crate) fn seeds(quick: u64) -> std::ops::Range<u64> {
    0..quick * std::env::var("LEXACT_SOAK").map_or(1, |factor| factor.parse().unwrap())
}

fn first_quantity(goal: Goal, score: Score) -> u64 {
    match goal {
        Goal::Average => score.total,
        Goal::Worst => score.worst,
        Goal::Losses | Goal::Survival => score.lost,
    }
}

fn allowed(goal: Goal, score: &Score) -> bool {
    score.lost == 0 || matches!(goal, Goal::Losses | Goal::Survival)
}

/// Checks the answer, the ranking, and every bound that the search relied on along the way.
fn matches_brute_force(family: Family, most: usize, cases: u64) {
    let mut audited = 0;
    for seed in seeds(cases) {
        let random = &mut Random::new(seed);
        let problem = family(random, most);
        let problem = families::perhaps_weighted(random, problem);
        let (goal, mut oracle) = (problem.goal, Oracle::new(&problem));
        let counting_losses = Problem { goal: Goal::Losses, ..problem.clone() };
        let mut verifier = Oracle::new(&counting_losses);
        let first = (random.index(5) == 0).then(|| random.index(problem.words()) as u32);
        let rank = if goal == Goal::Survival { 0 } else { pick(random, &[0, 0, 1, 3, 1000]) };
        let mut expected = match first {
            Some(guess) => vec![oracle.opener(guess)],
            None => oracle.openers(),
        };
        expected.retain(|score| allowed(goal, score));
        let case = format!("seed {seed}, first {first:?}, rank {rank}: {problem:?}");
        for all_cuts in [true, false] {
            let switches =
                Switches { stress: random.index(3) > 0, ..Switches::with(|_| all_cuts || random.index(4) > 0) };
            let claims = Mutex::new(Vec::new());
            let auditor = |costs, claim| claims.lock().unwrap().push((costs, claim));
            let result = solve_somehow(random, &problem, request(first, rank), switches, Some(&auditor));
            for (costs, claim) in claims.into_inner().unwrap() {
                verifier.verify(costs, claim);
                audited += 1;
            }
            let Some(&best) = expected.first() else {
                assert_eq!(result.err().map(|error| error.kind()), Some(ErrorKind::Impossible), "{case}");
                continue;
            };
            let outcome = result.unwrap_or_else(|error| panic!("{error}: {case}"));
            assert!(outcome.guarantee.is_some() && (outcome.ranking_proven || rank == 0), "{case}");
            assert_eq!(oracle.replay(&outcome.plan).measure(goal), best.measure(goal), "{case}");
            assert_eq!(outcome.lower_bound.leading(goal), first_quantity(goal, best), "{case}");
            let ranked: Vec<_> =
                outcome.ranking.iter().map(|runner| oracle.replay(&runner.plan).measure(goal)).collect();
            assert_eq!(ranked, Vec::from_iter(expected.iter().take(rank).map(|score| score.measure(goal))), "{case}");
        }
    }
    assert!(audited > cases);
}

#[test]
fn crowded_lists_match_brute_force() {
    matches_brute_force(families::crowded, 36, 400);
}

#[test]
fn traps_match_brute_force() {
    matches_brute_force(families::traps, 26, 300);
}

#[test]
fn weighted_traps_match_brute_force() {
    matches_brute_force(families::weighted_traps, 30, 300);
}

#[test]
fn lists_with_mute_letters_match_brute_force() {
    matches_brute_force(families::after_a_yellow, 26, 100);
}

#[test]
fn black_pegs_match_brute_force() {
    matches_brute_force(families::black_pegs, 16, 150);
}

#[test]
fn balanced_codes_match_brute_force() {
    matches_brute_force(families::balanced_codes, 0, 100);
}

#[test]
fn matches_with_many_guesses_match_brute_force() {
    matches_brute_force(families::few_secrets_to_match, 10, 80);
}

#[test]
fn scattered_words_match_brute_force() {
    matches_brute_force(families::scattered, 26, 500);
}

#[test]
fn near_twins_match_brute_force() {
    matches_brute_force(families::near_twins, 20, 400);
}

#[test]
fn sparse_matches_match_brute_force() {
    matches_brute_force(families::sparse_matches, 16, 300);
}

#[test]
fn tables_match_brute_force() {
    matches_brute_force(families::tables, 18, 400);
}

#[test]
fn codes_of_pegs_match_brute_force() {
    matches_brute_force(families::all_codes, 28, 200);
}

/// Advice goes on from a cap that cannot be met to the fewest losses, and bounds openers without the cap.
#[test]
fn going_on_to_the_fewest_losses_matches_brute_force() {
    let mut losing = 0;
    for seed in seeds(400) {
        let random = &mut Random::new(seed);
        let family = pick(random, &[families::weighted_traps, families::traps, families::sparse_matches] as &[Family]);
        let problem = Problem { goal: Goal::Average, cap: Some(2 + random.index(3) as u32), ..family(random, 20) };
        let (first, rank) = ((random.index(5) == 0).then_some(0), pick(random, &[0, 3]));
        let counting_losses = Problem { goal: Goal::Losses, ..problem.clone() };
        let mut oracle = Oracle::new(&counting_losses);
        let expected = first.map_or(oracle.openers(), |guess| vec![oracle.opener(guess)]);
        let request = Request { or_fewest_losses: true, ..request(first, rank) };
        let outcome = solve_somehow(random, &problem, request, Switches { stress: true, ..Switches::standard() }, None);
        let (outcome, is_lost) = (outcome.unwrap(), expected[0].lost > 0);
        assert_eq!(outcome.goal, if is_lost { Goal::Losses } else { Goal::Average }, "seed {seed}");
        assert_eq!(outcome.guarantee.map(|guarantee| guarantee.measure.goal), Some(outcome.goal), "seed {seed}");
        let measure = |plan| oracle.replay(plan).measure(Goal::Losses);
        let found = Vec::from_iter(outcome.ranking.iter().map(|runner| measure(&runner.plan)));
        let wanted = expected.iter().filter(|score| is_lost || score.lost == 0).take(rank);
        assert_eq!(found, Vec::from_iter(wanted.map(|score| score.measure(Goal::Losses))), "seed {seed}");
        assert_eq!(measure(&outcome.plan), expected[0].measure(Goal::Losses), "seed {seed}");
        losing += u32::from(is_lost);
    }
    assert!(losing > 100);
}

#[test]
fn no_opener_costs_less_than_its_bound_from_without_the_cap() {
    let mut tight = 0;
    for seed in seeds(200) {
        let random = &mut Random::new(seed);
        let problem = pick(random, &[families::weighted_traps, families::traps] as &[Family])(random, 14);
        let problem = Problem { goal: Goal::Losses, cap: Some(2 + random.index(2) as u32), ..problem };
        let (free, guess) = (Problem { cap: None, ..problem.clone() }, random.index(problem.words()) as u32);
        let (capped, free) = (Oracle::new(&problem).opener(guess), Oracle::new(&free).opener(guess));
        let compare = |context: &SearchContext| {
            let params = context.params();
            let cost = params.costs.of(capped.total + capped.lost * u64::from(params.cap), capped.lost);
            Ok(Uncapped::new(params, capped.lost).bound(free.total.into()).cmp(&cost))
        };
        let order = run(&problem, &request(None, 0), Switches::standard(), None, compare).unwrap();
        assert!(order.is_le(), "seed {seed}");
        tight += u32::from(order.is_eq() && capped.lost > 0);
    }
    assert!(tight > 0);
}

/// Puzzles too large for brute force: the cuts must agree with their absence, and the strategy must
/// not depend on vectors, threads, memory or turns.
#[test]
fn larger_puzzles_have_one_answer() {
    let families: [(Family, usize); 4] = [
        (families::scattered, 90),
        (families::near_twins, 30),
        (families::sparse_matches, 30),
        (families::all_codes, 90),
    ];
    for seed in seeds(160) {
        let random = &mut Random::new(seed);
        let (family, most) = pick(random, &families);
        let problem = family(random, most);
        let problem = families::perhaps_weighted(random, problem);
        let (goal, oracle) = (problem.goal, Oracle::new(&problem));
        let plan = |result: Result<Outcome, Error>| result.map(|outcome| outcome.plan);
        let measure = |plan: &Result<_, Error>| plan.as_ref().ok().map(|plan| oracle.replay(plan).measure(goal));
        let plain = plan(search_with(
            &problem,
            &request(None, 0),
            Switches::with(|name| matches!(name, "cache" | "branching")),
            None,
        ));
        let switches = Switches { stress: seed % 2 == 0, ..Switches::standard() };
        let usual = plan(search_with(&problem, &request(None, 0), switches, None));
        assert_eq!(measure(&usual), measure(&plain), "seed {seed}: {problem:?}");
        let other = plan(solve_somehow(random, &problem, request(None, 0), switches, None));
        assert!(
            other == usual || (goal == Goal::Survival && measure(&other) == measure(&usual)),
            "seed {seed}: {problem:?}"
        );
    }
}

/// Sets of over 254 secrets, whose codes may not fit a byte, with and without the cuts that are meant for them.
#[test]
fn sets_beyond_a_byte_have_one_answer() {
    let mut large = 0;
    for seed in seeds(12) {
        let random = &mut Random::new(seed);
        let (length, alphabet) = pick(random, &[(5, 9), (6, 8), (7, 9), (12, 12)]);
        let problem = families::many_colours(random, length, alphabet);
        let problem = families::perhaps_weighted(random, problem);
        let first = (seed % 2 == 0).then_some(0);
        let solve = |switches| {
            search_with(&problem, &request(first, 0), switches, None).map(|outcome| outcome.plan.score(&problem))
        };
        let plain = Switches::with(|name| matches!(name, "cache" | "branching" | "counting" | "closed_forms" | "even"));
        assert_eq!(solve(Switches::standard()), solve(plain), "seed {seed}");
        large += u32::from(problem.secrets > 254);
    }
    assert!(large > 6);
}

#[test]
fn node_counts_are_the_same_at_every_vector_level() {
    for seed in seeds(40) {
        let random = &mut Random::new(seed);
        let problem = pick(random, &[families::scattered, families::all_codes] as &[Family])(random, 90);
        let nodes = |level| {
            search_with(&problem, &request(None, 0), Switches { level, ..Switches::standard() }, None)
                .map(|outcome| outcome.nodes)
        };
        let counts: Vec<_> = Level::all().into_iter().map(nodes).collect();
        assert!(counts.iter().all(|count| *count == counts[0]), "seed {seed}: {counts:?}");
    }
}

#[test]
fn rules_play_legally_and_claim_no_more_than_is_true() {
    for seed in seeds(300) {
        let random = &mut Random::new(seed);
        let problem = families::near_twins(random, 16);
        let problem = families::perhaps_weighted(random, problem);
        let (goal, mut oracle) = (problem.goal, Oracle::new(&problem));
        let best = oracle.openers()[0];
        let rule = pick(random, &[Rule::Random(seed), Rule::Minimax, Rule::Entropy, Rule::Parts, Rule::Expected]);
        let outcome = follow(&problem, rule, &request(None, 0)).unwrap();
        let score = oracle.replay(&outcome.plan);
        assert!(score.lost == 0 || problem.cap.is_some(), "seed {seed}");
        assert!(outcome.guarantee.is_none() || score.measure(goal) == best.measure(goal), "seed {seed}");
        assert!(
            !allowed(goal, &best) || outcome.lower_bound.leading(goal) <= first_quantity(goal, best),
            "seed {seed}"
        );
    }
}

#[test]
fn a_stopped_search_is_honest() {
    let mut unproven = 0;
    for seed in seeds(300) {
        let random = &mut Random::new(seed);
        let problem = pick(random, &[families::near_twins, families::sparse_matches] as &[Family])(random, 16);
        let problem = families::perhaps_weighted(random, problem);
        let (goal, mut oracle) = (problem.goal, Oracle::new(&problem));
        let best = oracle.openers()[0];
        let stop = Stop::new();
        stop.trigger();
        let request = Request { clock: Limits::new().stop_on(stop).start(), ..request(None, pick(random, &[0, 3])) };
        match search_with(&problem, &request, Switches::standard(), None) {
            Ok(outcome) => {
                let score = oracle.replay(&outcome.plan);
                assert!(
                    !allowed(goal, &best) || outcome.lower_bound.leading(goal) <= first_quantity(goal, best),
                    "seed {seed}"
                );
                assert!(outcome.guarantee.is_none() || score.measure(goal) == best.measure(goal), "seed {seed}");
                unproven += u32::from(outcome.guarantee.is_none());
            }
            Err(error) => assert!(!allowed(goal, &best), "seed {seed}: {error}"),
        }
    }
    assert!(unproven > 0);
}

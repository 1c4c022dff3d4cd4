//! The cuts that drop guesses and the vector kernels, each against its definition.

use std::collections::BTreeMap;
use std::ops::Range;

use super::legal::Clue;
use super::merge::Mute;
use super::neighbours::Neighbours;
use super::node::Node;
use super::scan;
use super::symmetry::Symmetry;
use super::threats::Threats;
use super::{General, Searcher, legal};
use crate::base::{Level, Random};
use crate::guess::scoring::kernel::all_ones;
use crate::guess::scoring::{Legality, Scoring};
use crate::guess::search::model::{NO_LIMIT, Problem, after};
use crate::guess::search::run;
use crate::guess::search::runtime::{SearchContext, Switches, Worker};
use crate::guess::search::tests::{Family, families, request, seeds};

fn parts(problem: &Problem, guess: u32) -> BTreeMap<u32, Vec<u32>> {
    let mut parts = BTreeMap::<_, Vec<_>>::new();
    for secret in 0..problem.secrets as u32 {
        parts.entry(problem.scoring.score(problem.word(guess), problem.word(secret))).or_default().push(secret);
    }
    parts
}

#[test]
fn a_merged_guess_is_refined_by_one_that_stays() {
    let mut dropped = 0;
    for seed in seeds(1000) {
        let random = &mut Random::new(seed);
        let most = families::pick(random, &[10, 20, 80]);
        let mut problem = families::pick::<Family>(
            random,
            &[families::crowded, families::scattered, families::after_a_yellow],
        )(random, most);
        (problem.legality, problem.secrets) = (Legality::Free, problem.secrets.min(2 + random.index(most / 4)));
        let kept: Vec<u32> = run(&problem, &request(None, 0), Switches::standard(), None, |context| {
            let mute = Mute::of(&problem, context.letters, 0..problem.secrets as u32);
            let general = General::with(context, true, mute).unwrap();
            let (node, columns) = (general.node(context.params()), &general.needed);
            Ok(all_ones(columns).map(|column| node.table.guesses.ids[column as usize]).collect())
        })
        .unwrap();
        assert!(kept.starts_with(&Vec::from_iter(0..problem.secrets as u32)), "seed {seed}");
        for guess in (0..problem.words() as u32).filter(|guess| !kept.contains(guess)) {
            let coarse = parts(&problem, guess);
            let inside = |fine: &Vec<u32>| coarse.values().any(|part| fine.iter().all(|secret| part.contains(secret)));
            assert!(kept.iter().any(|&other| parts(&problem, other).values().all(inside)), "seed {seed}: {guess}");
            dropped += 1;
        }
    }
    assert!(dropped > 1000);
}

#[test]
fn a_guess_that_a_symmetry_drops_has_the_part_sizes_of_one_that_stays() {
    let mut dropped = 0;
    for seed in seeds(400) {
        let random = &mut Random::new(seed);
        let family =
            families::pick::<Family>(random, &[families::all_codes, families::balanced_codes, families::black_pegs]);
        let problem = Problem { legality: Legality::Free, ..family(random, 90) };
        let symmetry = Symmetry::of(&problem);
        let Some(mut group) = symmetry.and_then(|symmetry| symmetry.group(0..problem.secrets as u32)) else { continue };
        let mut kept = Vec::new();
        for guess in 0..problem.words() as u32 {
            let sizes: Vec<_> = parts(&problem, guess).into_iter().map(|(code, part)| (code, part.len())).collect();
            if group.is_new(problem.word(guess)) {
                kept.push(sizes);
            } else {
                assert!(kept.contains(&sizes), "seed {seed}: {guess}");
                dropped += 1;
            }
        }
    }
    assert!(dropped > 1000);
}

/// Runs `check` at every vector level, on the root of many puzzles.
fn at_every_level(check: impl Fn(&mut Random, &mut Searcher, Node) + Sync) {
    for seed in seeds(100) {
        let random = &mut Random::new(seed);
        let family = families::pick::<Family>(random, &[families::crowded, families::scattered]);
        let most = families::pick(random, &[20, 70, 150, 330]);
        let problem = Problem { cap: families::pick(random, &[None, Some(3), Some(4)]), ..family(random, most) };
        let problem = families::perhaps_weighted(random, problem);
        for level in Level::all() {
            let switches = Switches { level, stress: seed % 2 == 0, ..Switches::standard() };
            let work = |context: &SearchContext| {
                let (general, params) = (General::unmerged(context, seed % 5 == 0).unwrap(), context.params());
                check(&mut Random::new(seed), &mut Searcher::new((&general, params), None), general.node(params));
                Ok(())
            };
            run(&problem, &request(None, 0), switches, None, work).unwrap();
        }
    }
}

#[test]
fn ratings_are_the_floors_of_the_parts() {
    at_every_level(|random, searcher, node| {
        let (problem, costs, mut rated) = (searcher.params.context.problem, searcher.params.costs, Vec::new());
        searcher.weigh(&node, node.legal, NO_LIMIT, |choice| rated.push(choice)).unwrap();
        for (column, &guess) in (0..).zip(&node.table.guesses.ids) {
            let parts = parts(problem, guess);
            let floor = |part: &Vec<u32>| {
                let mut weights: Vec<u64> = part.iter().map(|&secret| problem.weight(secret)).collect();
                weights.sort_unstable();
                let (guesses, lost) = node
                    .branching
                    .least(part.len(), after(node.left), |found| weights[..part.len() - found].iter().sum());
                costs.of(guesses, lost)
            };
            let floors: u128 = parts.values().filter(|part| **part != [guess]).map(floor).sum();
            let bound = rated.iter().find(|choice| choice.guess == column).map(|choice| choice.bound);
            assert!(bound == Some(costs.of(node.weight(), 0) + floors) || (bound.is_none() && parts.len() == 1));
        }

        // Under a limit, all guesses below it are still given, and the least of the others.
        let limit = rated.get(random.index(rated.len().max(1))).map_or(0, |choice| choice.bound);
        let mut limited = Vec::new();
        searcher.weigh(&node, node.legal, limit, |choice| limited.push(choice)).unwrap();
        let [all, some] = [rated, limited].map(|moves| {
            let bounds = moves.iter().map(|choice| (choice.bound, choice.guess));
            let (below, others): (Vec<_>, Vec<_>) = bounds.partition(|&(bound, _)| bound < limit);
            (below, others.iter().map(|&(bound, _)| bound).min())
        });
        assert_eq!(all, some);
    });
}

#[test]
fn a_scan_lists_every_guess_below_the_bar_and_overrates_none() {
    at_every_level(|random, searcher, node| {
        let (context, ids) = (searcher.params.context, &node.table.guesses.ids);
        let (problem, heaviest) = (context.problem, node.table.weight(0));
        if problem.secrets == 1 {
            return;
        }
        let excess = |&guess: &u32| {
            let tops: u64 = parts(problem, guess)
                .values()
                .filter_map(|part| part.iter().map(|&secret| problem.weight(secret)).max())
                .sum();
            node.weight() - tops + heaviest - if (guess as usize) < problem.secrets { problem.weight(guess) } else { 0 }
        };
        let excesses: Vec<u64> = ids.iter().map(excess).collect();
        let (least, wanted) = (*excesses.iter().min().unwrap(), families::pick(random, &excesses));
        let (ceiling, fixed_order) = (scan::NO_CEILING, random.index(2) == 0);
        let request = scan::Request { wanted, ties: true, enough: None, ceiling, as_marks: false, fixed_order };
        let tally =
            searcher.scanner.scan(context, &mut searcher.counter, &mut searcher.splitter, &node, request).unwrap();
        assert!(tally.best.excess == least || (tally.best.excess < least && problem.is_weighted()));
        for (column, &excess) in (0..).zip(&excesses) {
            match searcher.scanner.listed.iter().find(|rated| rated.column == column) {
                Some(rated) => assert!(rated.excess == excess || (rated.excess < excess && problem.is_weighted())),
                None => assert!(excess >= wanted),
            }
        }
        let listed = Vec::from_iter(searcher.scanner.listed.iter().map(|rated| rated.column));
        let request = scan::Request { as_marks: true, ..request };
        searcher.scanner.scan(context, &mut searcher.counter, &mut searcher.splitter, &node, request).unwrap();
        assert_eq!(Vec::from_iter(all_ones(&searcher.scanner.take_columns(node.legal.len()))), listed);
        if let Some(branching) = tally.branching {
            for &guess in ids {
                let (parts, hits) = (parts(problem, guess).len() as u32, (guess as usize) < problem.secrets);
                assert!(parts <= branching.parts && parts - u32::from(hits) <= branching.misses);
            }
        }
    });
}

#[test]
fn the_legal_guesses_are_those_that_each_clue_allows() {
    at_every_level(|random, searcher, node| {
        let (context, set) = (searcher.params.context, [random.index(node.set.len()) as u32]);
        let (problem, mut demands, mut legal) = (context.problem, node.demands, node.legal.to_vec());
        for _ in (0..3).filter(|_| problem.legality != Legality::Free && !legal::only_candidates(problem)) {
            let guess = random.index(problem.words()) as u32;
            let score = |secret| problem.scoring.score(problem.word(guess), problem.word(secret));
            let clue = Clue { guess, code: score(node.table.secrets[set[0] as usize]) };
            let allowed = |&column: &u32| match (problem.legality, node.table.guesses.ids[column as usize]) {
                (Legality::Hard, next) => Scoring::hard_allows(problem.word(guess), clue.code, problem.word(next)),
                (_, next) => score(next) == clue.code,
            };
            let expected: Vec<u32> = all_ones(&legal).filter(allowed).collect();
            demands = demands.and(problem, clue);
            legal = legal::narrow(context, &Node { set: &set, legal: &legal, demands, ..node }, clue);
            assert_eq!(Vec::from_iter(all_ones(&legal)), expected);
        }
    });
}

/// The least weight of `set` that is lost, if the first of `left` guesses is one of `first`.
fn least_loss(problem: &Problem, set: &[u32], left: u32, first: Range<u32>) -> u64 {
    if left <= 1 || set.len() <= 1 {
        let weights = || set.iter().map(|&secret| problem.weight(secret));
        return weights().sum::<u64>() - weights().max().filter(|_| left > 0).unwrap_or(0);
    }
    let loss = |guess: u32| {
        let mut parts = parts(problem, guess);
        parts.values_mut().for_each(|part| part.retain(|secret| *secret != guess && set.contains(secret)));
        parts.values().map(|part| least_loss(problem, part, left - 1, 0..problem.words() as u32)).sum()
    };
    first.map(loss).min().unwrap()
}

/// Runs `check` on the root of many weighted puzzles with near twins, and gives the sum of what it returns.
fn on_weighted(family: Family, cases: u64, check: impl Fn(&mut Random, &mut Searcher, Node) -> u32 + Sync) -> u32 {
    let case = |seed| {
        let problem = family(&mut Random::new(seed), 24);
        let work = |context: &SearchContext| {
            let (general, params) = (General::new(context, false).unwrap(), context.params());
            Ok(check(&mut Random::new(seed), &mut Searcher::new((&general, params), None), general.node(params)))
        };
        run(&problem, &request(None, 0), Switches { stress: true, ..Switches::standard() }, None, work).unwrap()
    };
    seeds(cases).map(case).sum()
}

#[test]
fn a_doomed_guess_loses_what_its_core_says() {
    let refuted = on_weighted(families::weighted_traps, 150, |random, searcher, node| {
        let (problem, secrets) = (searcher.params.context.problem, Vec::from_iter(node.secrets()));
        for _ in 0..20 {
            let set = Vec::from_iter(node.set.iter().copied().filter(|_| random.index(3) > 0));
            searcher.learn_core(&Node { set: &set, ..node }, families::pick(random, &[0, 1, 4]));
        }
        let (mut doomed, mut refuted) = (searcher.root.cores.doomed(problem, secrets.clone(), 59), 0);
        for allowance in [59, 4, 1, 0, 4] {
            for (place, &guess) in (0..).zip(&node.table.guesses.ids) {
                if let Some(lost) = doomed.refute(place, allowance) {
                    assert!(allowance < lost && lost <= least_loss(problem, &secrets, 3, guess..guess + 1));
                    refuted += u32::from(allowance > 0);
                }
            }
        }
        refuted
    });
    assert!(refuted > 100);
}

#[test]
fn crossing_families_lose_what_they_say() {
    let losing = on_weighted(families::crossing_twins, 150, |random, searcher, node| {
        let (problem, left) = (searcher.params.context.problem, 2 + random.index(2) as u32);
        let lost = searcher.twins(&Node { left, ..node }).lost;
        assert!(lost <= least_loss(problem, &Vec::from_iter(node.secrets()), left, 0..problem.words() as u32));
        u32::from(lost > 0)
    });
    assert!(losing > 30);
}

#[test]
fn a_threatened_guess_loses_what_its_families_say() {
    let refuted = on_weighted(families::long_families, 60, |random, searcher, node| {
        let set = Vec::from_iter(node.set.iter().copied().filter(|_| random.index(8) > 0));
        let (context, node, mut refuted) = (searcher.params.context, Node { set: &set, left: 4, ..node }, 0);
        let Some(threats) = Threats::of(context, searcher.root, &node, &mut searcher.members) else { return 0 };
        for _ in 0..4 {
            let column = random.index(context.problem.words()) as u32;
            let (guess, allowance) = (node.table.guesses.ids[column as usize], families::pick(random, &[0, 1, 4]));
            if let Some(lost) = threats.refute(context, &node, column, allowance) {
                let least = least_loss(context.problem, &Vec::from_iter(node.secrets()), 4, guess..guess + 1);
                assert!(allowance < lost && lost <= least);
                refuted += 1;
            }
        }
        refuted
    });
    assert!(refuted > 30);
}

#[test]
fn neighbours_give_the_least_of_their_parts_and_lacks() {
    at_every_level(|random, searcher, node| {
        let subset = |random: &mut Random| Vec::from_iter(node.set.iter().copied().filter(|_| random.index(3) > 0));
        let (near, set, other) = (Neighbours::new(node.table), subset(random), subset(random));
        let (level, found) = (searcher.params.context.switches.level, random.below(8));
        assert_eq!(near.most_found(level, node.table, &set), None);
        near.add(&other, found);
        let lacking = Vec::from_iter(set.iter().copied().filter(|row| !other.contains(row)));
        let hit = lacking.first().filter(|_| node.table.is_weighted()).map_or(0, |&row| node.table.weight(row));
        assert_eq!(near.most_found(level, node.table, &set), Some(found + node.table.weight_of(&lacking) + hit));
        if node.table.guesses.ids.len() >= 2 * node.set.len().div_ceil(64) && !node.table.is_weighted() {
            near.add(&[], 0);
            assert_eq!(
                near.most_found(level, node.table, &set),
                Some((found + lacking.len() as u64).min(set.len() as u64))
            );
        }
    });
}

//! The vector scans and the floors, each against a plain twin, and the bounds against brute force.

use super::profile::{Floors, Profile, Tariff};
use super::scan::{IN_VECTORS, Scan};
use super::search::Node;
use super::set::Set;
use super::{Cover, CoverSearcher, Task, board};
use crate::base::{Level, Random};
use crate::guess::scoring::kernel::{Lanes, TILE};
use crate::guess::scoring::{Legality, Scoring};
use crate::guess::search::model::{Cost, Goal, NO_LIMIT, Problem};
use crate::guess::search::runtime::{SearchParams, Switches};
use crate::guess::search::tests::families::{self, pick};
use crate::guess::search::tests::oracle::Oracle;
use crate::guess::search::tests::{Family, request, seeds};
use crate::guess::search::{run, search_with};

/// The result of `task` at the root, if this search suits the problem.
fn perform<T: Task<Output: Send> + Send>(problem: &Problem, switches: Switches, task: T) -> Option<T::Output> {
    let scores = board::scores(problem)?;
    let work =
        |params: SearchParams| with_width!(scores.len(), W => Cover::<W>::new(params, &scores).run(params, None, task));
    Some(run(problem, &request(None, 0), switches, None, |context| Ok(work(context.params()))).unwrap())
}

/// About `count` random words of six letters, of which the first `sharing` start alike.
fn random_list(random: &mut Random, count: usize, sharing: usize) -> Problem {
    let word = |index| {
        Vec::from_iter((0..6).map(|place| if place == 0 && index < sharing { 0 } else { random.index(26) as u8 }))
    };
    let mut words = Vec::from_iter((0..count).map(word));
    words.sort();
    words.dedup();
    Problem {
        scoring: Scoring::Matches,
        length: 6,
        letters: words.concat(),
        secrets: words.len(),
        weights: Vec::new(),
        legality: Legality::Free,
        cap: None,
        goal: Goal::Average,
    }
}

/// The floors of one tariff, by trying every cut.
fn plain_floors(profile: Profile, tariff: Tariff, sides: &[u32], largest: usize) -> Vec<u32> {
    let mut totals: Vec<u32> = vec![0, 1];
    let most_first = if sides.is_empty() { profile.first.into() } else { (sides.len() - 1).min(profile.first.into()) };
    for size in 2..=largest {
        let mut least = u32::MAX;
        for (hit, most) in [(1, profile.hitting), (0, profile.any)].map(|(hit, most)| (hit, most.map(usize::from))) {
            let rarer = (0..=most[0]).flat_map(|second| (0..=most[1]).map(move |rare| (second, rare)));
            for (first, (second, rare)) in
                (0..=most_first).flat_map(|first| rarer.clone().map(move |rarer| (first, rarer)))
            {
                let Some(common) = size.checked_sub(hit + first + second + rare) else { continue };
                if common.max(first).max(second) < size {
                    let parts =
                        totals[common] + totals[first].max(sides.get(first).copied().unwrap_or(0)) + totals[second];
                    let price = tariff.charge([hit * second, hit * rare].map(|pairs| pairs as u32));
                    least = least.min((size + rare) as u32 + parts + price);
                }
            }
        }
        totals.push(least);
    }
    totals
}

#[test]
fn floors_are_the_cheapest_trees_within_a_profile() {
    let random = &mut Random::new(5);
    for _ in 0..60 {
        let any = [random.index(6), random.index(3)].map(|most| most as u16);
        let hitting = any.map(|most| random.index(usize::from(most) + 1) as u16);
        let profile = Profile { first: random.index(12) as u16, hitting, any };
        let sides = Vec::from_iter((0..random.index(12)).map(|size| (size * random.index(4)) as u32));
        let floors = Floors::new(profile, 30, &sides);
        for tariff in Tariff::all() {
            for (size, total) in plain_floors(profile, tariff, &sides, 30).into_iter().enumerate() {
                assert_eq!(floors.total(tariff, 0, size), total, "{profile:?} {sides:?}");
                assert_eq!(floors.table(tariff, 0, size)[0], total as u8);
            }
        }
    }
}

/// Scans a random subset, and counts the same one word at a time.
struct CompareScan(u64);

impl Task for CompareScan {
    type Output = ();

    fn perform<V: Lanes, const W: usize>(self, searcher: &mut CoverSearcher<V, W>, root: Node<W>) {
        let (board, sides, random) = (&searcher.root.board, &searcher.root.sides, &mut Random::new(self.0));
        let share = pick(random, &[1, 1, 2, 3, 6]);
        let set = Set::<W>::of(root.set.iter().filter(|&word| word < 2 || random.index(share) == 0));
        let (size, legal, whole) = (set.len(), board.legal(set), searcher.scan(root.set, root.set.len(), None));
        let mut scan = searcher.scan(set, size, (random.index(2) == 0).then_some((&whole.counts, root.set - set)));

        let sizes =
            |guess: usize| Vec::from_iter(board.parts(guess).iter().map(|&part| (part & set).len()).chain([0; 3]));
        let rank = |guess: usize, word: usize| board.parts(guess).iter().position(|part| part.has(word));
        let mut pairs = [Vec::new(), Vec::new()];
        for (word, other) in set
            .iter()
            .flat_map(|word| set.iter().take_while(move |&other| other < word).map(move |other| (word, other)))
        {
            rank(word, other).filter(|&rank| rank > 1).inspect(|rank| pairs[rank.min(&3) - 2].push((word, other)));
        }
        assert!(scan.pairs.is_none_or(|counted| counted == pairs.each_ref().map(|pairs| pairs.len() as u32)));

        let unsplit = Vec::from_iter((0..W * TILE).map(|guess| scan.bound(guess)));
        searcher.charge_split_pairs(&mut scan, set);
        let Scan { profile, tariff, .. } = *scan;
        let floors = searcher.floors(profile, size);
        for guess in legal.iter() {
            let (sizes, hit) = (sizes(guess), set.has(guess));
            let counts = [sizes[1], sizes[2], sizes[3..].iter().sum()];
            assert_eq!(scan.counts.of(board, (set, size), guess), counts);
            let [second, rare] = if hit { profile.hitting } else { profile.any };
            assert!(counts.iter().zip([profile.first, second, rare]).all(|(&count, most)| count <= most.into()));

            let floor = |rank: usize, size: usize| floors.total(tariff, rank, size);
            let own = |rank: usize| floor(rank, sizes[rank]).max(sides.floor(guess, rank, sizes[rank]));
            let shared = (0..3).map(|rank| floor(rank, sizes[rank])).sum::<u32>();
            let gain = (0..3).map(own).sum::<u32>() - shared;
            let paid = if hit { tariff.charge([counts[1] as u32, counts[2] as u32]) } else { 0 };
            let plain = (size + counts[2]) as u32 + shared + paid - scan.refund(tariff)
                + if size > IN_VECTORS { gain } else { 0 };
            // A byte may overflow, which only weakens the bound.
            let agrees = |found: u32, plain: u32| found == plain || (found < plain && plain >= scan.base + 255);
            assert!(agrees(unsplit[guess], plain));

            let is_split = |&&(word, other): &&(usize, usize)| rank(guess, word) != rank(guess, other);
            let split = tariff.charge(pairs.each_ref().map(|pairs| pairs.iter().filter(is_split).count() as u32));
            let charged = plain - paid + split;
            assert!(
                agrees(scan.bound(guess), charged) || (scan.bound(guess) < charged && plain + split >= scan.base + 255)
            );
            assert!(scan.least <= scan.bound(guess));
            let own_bound = CoverSearcher::<V, W>::own_bound(&scan, (floors, sides), size, guess);
            assert_eq!(own_bound, scan.bound(guess) + if size > IN_VECTORS { 0 } else { gain });

            for each in [1, 4] {
                let found = usize::from(hit) + sizes.iter().map(|&size| size.min(each)).sum::<usize>();
                let counted = scan.counts.most_found::<V>(board, set, Set::one(guess), each);
                assert!(counted == found || (counted > found && (counts[2] > each || size > 255)));
            }
        }
    }
}

#[test]
fn scans_match_plain_counts() {
    let mut compared = 0;
    for seed in seeds(64) {
        let random = &mut Random::new(seed);
        let problem = match seed % 32 {
            0 => random_list(random, 300, 0),
            // One score's count no longer fits a byte.
            1 => random_list(random, 520, 265),
            _ => pick::<Family>(random, &[families::sparse_matches, families::few_secrets_to_match])(random, 140),
        };
        let problem = Problem { goal: Goal::Average, ..problem };
        for level in Level::all().into_iter().filter(|_| problem.secrets > 1) {
            let suits = perform(&problem, Switches { level, ..Switches::standard() }, CompareScan(seed)).is_some();
            assert!(suits || seed % 32 > 1);
            compared += u32::from(suits);
        }
    }
    assert!(compared > 20);
}

/// Gives the bound of each opener.
struct BoundOpeners;

impl Task for BoundOpeners {
    type Output = Vec<(u32, Cost)>;

    fn perform<V: Lanes, const W: usize>(self, searcher: &mut CoverSearcher<V, W>, root: Node<W>) -> Self::Output {
        let mut bounds =
            Vec::from_iter(searcher.survey(root, NO_LIMIT, true).0.iter().map(|next| (next.guess, next.bound)));
        bounds.sort_unstable();
        bounds
    }
}

#[test]
fn pairs_and_sides_raise_bounds_but_not_above_the_cost() {
    let mut raised = [0, 0];
    for seed in seeds(150) {
        let random = &mut Random::new(seed);
        let family = pick::<Family>(
            random,
            &[families::sparse_matches, families::sparse_matches, families::few_secrets_to_match],
        );
        let problem = Problem { goal: Goal::Average, cap: None, ..family(random, 15) };
        let Some(bounds) = perform(&problem, Switches::standard(), BoundOpeners).filter(|_| problem.secrets < 15)
        else {
            continue;
        };
        let mut oracle = Oracle::new(&problem);
        for &(guess, bound) in &bounds {
            assert!(bound <= oracle.opener(guess).total.into(), "seed {seed}, guess {guess}");
        }
        for (cut, raised) in ["pairs", "sides"].into_iter().zip(&mut raised) {
            let without = perform(&problem, Switches::with(|name| name != cut), BoundOpeners).unwrap();
            *raised += bounds.iter().zip(&without).filter(|(with, without)| with.1 > without.1).count();
        }
    }
    assert!(raised.iter().all(|&raised| raised > 0), "{raised:?}");
}

/// Whether the list is within reach of so many guesses and losses.
struct Reach(u32, usize);

impl Task for Reach {
    type Output = bool;

    fn perform<V: Lanes, const W: usize>(self, searcher: &mut CoverSearcher<V, W>, root: Node<W>) -> bool {
        searcher.within_reach(root.set, self.0, self.1).unwrap()
    }
}

#[test]
fn a_cap_that_can_be_met_is_within_reach() {
    let mut refuted = 0;
    for seed in seeds(200) {
        let random = &mut Random::new(seed);
        let cap = 3 + random.index(4) as u32;
        let problem = Problem { goal: Goal::Survival, cap: Some(cap), ..families::sparse_matches(random, 18) };
        let switches = Switches { stress: seed % 2 == 0, ..Switches::standard() };
        if board::scores(&problem).is_some() {
            let lost = Oracle::new(&problem).openers()[0].lost as usize;
            assert_eq!(perform(&problem, switches, Reach(cap, lost)), Some(true), "seed {seed}");
            refuted +=
                u32::from(cap > 3 && lost > 0 && perform(&problem, switches, Reach(cap, lost - 1)) == Some(false));
        }
    }
    assert!(refuted > 5, "{refuted}");
}

#[test]
fn few_secrets_among_hundreds_of_words_match_brute_force() {
    for seed in seeds(6) {
        let random = &mut Random::new(seed);
        let (list, goal) =
            (random_list(random, [300, 700][seed as usize % 2], 0), pick(random, &[Goal::Losses, Goal::Worst]));
        let problem = Problem { secrets: 8, goal, cap: Some(3).filter(|_| goal == Goal::Losses), ..list };
        assert!(board::scores(&problem).is_some());
        let (outcome, mut oracle) =
            (search_with(&problem, &request(None, 0), Switches::standard(), None).unwrap(), Oracle::new(&problem));
        assert!(outcome.guarantee.is_some());
        assert_eq!(oracle.replay(&outcome.plan).measure(goal), oracle.openers()[0].measure(goal), "seed {seed}");
    }
}

/// Lists beyond brute force, on which the cuts bite: they must agree with their absence.
#[test]
fn longer_lists_have_one_answer() {
    for seed in seeds(8) {
        let random = &mut Random::new(seed);
        let goal = [Goal::Average, Goal::Worst][seed as usize % 2];
        let problem = Problem { goal, ..random_list(random, 44, 0) };
        let solve = |switches| {
            let plan = search_with(&problem, &request(None, 0), switches, None).unwrap().plan;
            Oracle::new(&problem).replay(&plan).measure(goal)
        };
        let plain = Switches::with(|name| !matches!(name, "pairs" | "sides" | "shares" | "long_tail" | "closed_forms"));
        assert_eq!(solve(Switches { stress: seed % 4 == 1, ..Switches::standard() }), solve(plain), "seed {seed}");
    }
}

//! The vector scans and the floors, each against a plain twin.

use super::profile::{Floors, Profile, SPAN};
use super::search::Node;
use super::set::Set;
use super::{Cover, CoverSearcher, Task, board};
use crate::base::{Level, Random};
use crate::guess::scoring::kernel::Lanes;
use crate::guess::search::model::{Goal, Problem};
use crate::guess::search::run;
use crate::guess::search::runtime::{SearchParams, Switches};
use crate::guess::search::tests::{Family, families, request, seeds};

#[test]
fn floors_are_the_cheapest_trees_within_a_profile() {
    let random = &mut Random::new(5);
    for _ in 0..200 {
        let any = [random.index(12), random.index(6), random.index(3)].map(|most| most as u8);
        let hitting = any.map(|most| random.index(usize::from(most) + 1) as u8);
        let mut totals = vec![0, 1];
        for size in 2..=2 * SPAN {
            let mut least = usize::MAX;
            for (hit, most) in [(1, hitting), (0, any)].map(|(hit, most)| (hit, most.map(usize::from))) {
                for (first, second) in (0..=most[0]).flat_map(|first| (0..=most[1]).map(move |second| (first, second)))
                {
                    for rare in 0..=most[2] {
                        let Some(common) = size.checked_sub(hit + first + second + rare) else { continue };
                        let parts: Option<usize> = [common, first, second].iter().map(|&part| totals.get(part)).sum();
                        least = least.min(parts.map_or(least, |parts| size + parts + rare));
                    }
                }
            }
            totals.push(least.max(totals[size - 1] + 2));
        }
        let floors = Floors::new(Profile { hitting, any }, 2);
        assert!(
            floors.totals.iter().zip(&totals).all(|(&floor, &total)| usize::from(floor) == total),
            "{hitting:?} {any:?}"
        );
    }
}

struct CompareScan(u64);

impl Task for CompareScan {
    type Output = ();

    fn perform<V: Lanes, const W: usize>(self, searcher: &mut CoverSearcher<V, W>, root: Node<W>) {
        let (board, random) = (&searcher.root.board, &mut Random::new(self.0));
        let share = 1 + random.index(4);
        let set = Set::<W>::of(root.set.iter().filter(|&word| word < 2 || random.index(share) == 0));
        let sizes =
            |guess: usize| Vec::from_iter(board.parts(guess).iter().map(|&part| (part & set).len()).chain([0; 3]));
        let most = |guesses: Set<W>| {
            let counts = guesses.iter().map(sizes).map(|sizes| [sizes[1], sizes[2], sizes[3..].iter().sum()]);
            counts.fold([0u8; 3], |most, counts| [0, 1, 2].map(|rank| most[rank].max(counts[rank] as u8)))
        };
        let (scan, legal) = (searcher.scan(set), board.legal(set));
        let Profile { hitting, any } = scan.profile;
        assert_eq!((&hitting[1..], &any[1..]), (&most(set)[1..], &most(legal)[1..]));
        assert!(hitting[0] >= most(set)[0] && any[0] >= most(legal)[0]);

        let totals = searcher.totals(&scan, set.len());
        for guess in legal.iter() {
            let sizes = sizes(guess);
            let parts = sizes[..3].iter().map(|&size| usize::from(totals[size])).sum::<usize>()
                + sizes[3..].iter().sum::<usize>();
            let plain = (set.len() + parts) as u128;
            // Bytes saturate on large sets, which only weakens the bound.
            assert!(scan.bound(guess) == plain || (scan.bound(guess) < plain && (set.len() > 30 || sizes[2] > SPAN)));
            assert!(scan.least <= scan.bound(guess));
            let count = sizes.iter().filter(|&&size| size > 0).count() + usize::from(set.has(guess));
            let counted = searcher.most_parts(set, Set::one(guess));
            assert!(counted == count || (counted > count && sizes[3..].iter().sum::<usize>() > 1));
        }
    }
}

#[test]
fn scans_match_plain_counts() {
    let mut compared = 0;
    for seed in seeds(120) {
        let random = &mut Random::new(seed);
        let family = families::pick::<Family>(random, &[families::sparse_matches, families::few_secrets_to_match]);
        let problem = Problem { goal: Goal::Average, ..family(random, 140) };
        let Some(scores) = board::scores(&problem).filter(|_| problem.secrets > 1) else { continue };
        for level in Level::all() {
            let compare = |params: SearchParams| {
                let cover =
                    Cover::<4> { board: board::Board::new(&problem, &scores, true), locals: Default::default() };
                cover.run(params, None, CompareScan(seed));
                Ok(1)
            };
            let switches = Switches { level, ..Switches::standard() };
            compared += run(&problem, &request(None, 0), switches, None, |context| compare(context.params())).unwrap();
        }
    }
    assert!(compared > 30);
}

//! Renamings for the position-match game on all codes, which is Mastermind with black pegs only.
//!
//! A score only compares pegs in one position. So each position's colours can be renamed by
//! themselves, and the positions can be reordered.

use std::collections::HashSet;

use super::super::legal::only_candidates;
use super::pegs::rank;
use crate::base::mix;
use crate::guess::scoring::{Legality, Scoring};
use crate::guess::search::model::Problem;
use crate::guess::search::runtime::{Fact, Key};

const PEGS: usize = 10;
const COLOURS: usize = 36;
const BITS: usize = 6;
/// How many orders of the positions are tried on one set. Missing a symmetry only costs time.
const ORDERS: usize = 720;

/// Something for each colour of each position.
type ByPeg<T> = [[T; COLOURS]; PEGS];

pub struct Symmetry<'a> {
    problem: &'a Problem,
    colours: usize,
}

/// Sends colour `c` in position `i` to `colours[i][c]` in position `places[i]`.
#[derive(Clone)]
struct Renaming {
    places: [u8; PEGS],
    colours: ByPeg<u8>,
}

impl Renaming {
    fn identity() -> Self {
        Self { places: std::array::from_fn(|i| i as u8), colours: [std::array::from_fn(|c| c as u8); PEGS] }
    }

    /// The image of a word, `BITS` bits a peg.
    #[inline]
    fn apply(&self, word: &[u8]) -> u64 {
        let peg = |((&colour, colours), &place): ((&u8, &[u8; COLOURS]), &u8)| {
            u64::from(colours[usize::from(colour)]) << (BITS * usize::from(place))
        };
        word.iter().zip(&self.colours).zip(&self.places).map(peg).sum()
    }
}

/// Numbers that no renaming changes. They only suggest renamings, each of which is then applied or tested.
struct Marks {
    /// Zero for a colour that no candidate has in that position.
    colours: ByPeg<u64>,
    places: [u64; PEGS],
}

impl<'a> Symmetry<'a> {
    pub fn of(problem: &'a Problem) -> Option<Self> {
        if problem.scoring != Scoring::Matches || problem.length > PEGS || problem.is_weighted() {
            return None;
        }
        let colours = problem.colours_of_every_code().filter(|&colours| colours <= COLOURS)?;
        (problem.legality == Legality::Free || only_candidates(problem)).then_some(Self { problem, colours })
    }

    /// A colour's mark sums up its candidates, each by how common its pegs are.
    fn marks(&self, secrets: impl Iterator<Item = u32> + Clone) -> Marks {
        let pegs = |secret| self.problem.word(secret).iter().map(|&colour| usize::from(colour)).enumerate();
        let mut counts: ByPeg<u32> = [[0; COLOURS]; PEGS];
        secrets.clone().flat_map(pegs).for_each(|(place, colour)| counts[place][colour] += 1);
        let mut marks = Marks { colours: [[0; COLOURS]; PEGS], places: [0; PEGS] };
        for secret in secrets {
            let rarity = pegs(secret).map(|(place, colour)| u64::from(counts[place][colour]).wrapping_pow(3));
            let mark = 1 + (mix(rarity.fold(0, u64::wrapping_add)) >> 32);
            pegs(secret).for_each(|(place, colour)| marks.colours[place][colour] += mark);
        }
        for (mark, colours) in marks.places.iter_mut().zip(&marks.colours).take(self.problem.length) {
            *mark = colours[..self.colours].iter().map(|&mark| mix(mark)).fold(0, u64::wrapping_add);
        }
        marks
    }

    fn image(&self, renaming: &Renaming, secrets: impl Iterator<Item = u32>) -> Key {
        secrets.fold(Key::default(), |key, id| key + Key::of(Fact::Code, renaming.apply(self.problem.word(id))))
    }

    /// The renaming that sorts the positions, and each one's colours, by their marks.
    fn sorting(&self, marks: &Marks) -> Renaming {
        let (mut renaming, pegs) = (Renaming::identity(), self.problem.length);
        rank(&marks.places[..pegs], &mut renaming.places);
        for (marks, colours) in marks.colours.iter().zip(&mut renaming.colours).take(pegs) {
            rank(&marks[..self.colours], colours);
        }
        renaming
    }

    pub fn key(&self, secrets: impl Iterator<Item = u32> + Clone) -> Key {
        self.image(&self.sorting(&self.marks(secrets.clone())), secrets)
    }

    pub fn group(&self, secrets: impl Iterator<Item = u32> + Clone) -> Option<Group> {
        let (marks, pegs) = (self.marks(secrets.clone()), self.problem.length);
        let own = self.image(&Renaming::identity(), secrets.clone());
        let keeps = |renaming: &Renaming| self.image(renaming, secrets.clone()) == own;

        let (mut classes, mut has_twins) = (Renaming::identity(), false);
        for (place, colour) in (0..pegs).flat_map(|place| (1..self.colours).map(move |colour| (place, colour))) {
            let (marks, class) = (&marks.colours[place], &mut classes.colours[place]);
            let can_swap = |other: usize| {
                let mut swap = Renaming::identity();
                swap.colours[place].swap(colour, other);
                marks[colour] == 0 || keeps(&swap)
            };
            let is_twin =
                |&other: &usize| usize::from(class[other]) == other && marks[other] == marks[colour] && can_swap(other);
            if let Some(twin) = (0..colour).find(is_twin) {
                (class[colour], has_twins) = (twin as u8, true);
            }
        }

        // A position that moves sends each colour to the one with its rank in the new position.
        let ranks = self.sorting(&marks).colours;
        let mut by_rank: ByPeg<u8> = [[0; COLOURS]; PEGS];
        for (ranks, by_rank) in ranks.iter().zip(&mut by_rank) {
            ranks.iter().zip(0..).for_each(|(&rank, colour)| by_rank[usize::from(rank)] = colour);
        }
        let moving = |places: [u8; PEGS]| {
            let colours =
                |place: usize| ranks[place].map(|rank| by_rank[usize::from(places[place])][usize::from(rank)]);
            Renaming { places, colours: std::array::from_fn(colours) }
        };
        let renamings: Vec<_> = orders(&marks.places[..pegs]).into_iter().skip(1).map(moving).filter(keeps).collect();
        (has_twins || !renamings.is_empty()).then(|| Group { classes, renamings, seen: HashSet::new() })
    }
}

/// Orders of the positions that keep their marks, the identity first.
fn orders(marks: &[u64]) -> Vec<[u8; PEGS]> {
    let mut orders = vec![Renaming::identity().places];
    for place in 1..marks.len() {
        for index in 0..orders.len() {
            for earlier in (0..place).filter(|&earlier| marks[earlier] == marks[place]).take(ORDERS - orders.len()) {
                let mut order = orders[index];
                order.swap(earlier, place);
                orders.push(order);
            }
        }
    }
    orders
}

pub struct Group {
    /// Sends each colour to the first that it can be swapped with in its position. Those swaps, one position at a
    /// time, lead from a guess to any other with the same classes.
    classes: Renaming,
    /// Those that move positions.
    renamings: Vec<Renaming>,
    seen: HashSet<u64>,
}

impl Group {
    pub fn is_new(&mut self, guess: &[u8]) -> bool {
        let is_new = self.seen.insert(self.classes.apply(guess));
        for renaming in self.renamings.iter().filter(|_| is_new) {
            let image = renaming.apply(guess);
            let image: [u8; PEGS] = std::array::from_fn(|peg| (image >> (BITS * peg)) as u8 & 63);
            self.seen.insert(self.classes.apply(&image[..guess.len()]));
        }
        is_new
    }
}

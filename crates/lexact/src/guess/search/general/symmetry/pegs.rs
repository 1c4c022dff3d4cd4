//! Renamings of colours and positions, for games of black and white pegs.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use super::super::legal::only_candidates;
use crate::base::mix;
use crate::guess::scoring::{Legality, Scoring};
use crate::guess::search::model::Problem;
use crate::guess::search::runtime::{Fact, Key};

const PEGS: usize = 10;
const COLOURS: usize = 36;
const BITS: usize = 6;
/// How many orders of the positions are tried on one set. Missing a symmetry only costs time.
const ORDERS: usize = 720;

/// How often the candidates have each colour in each position.
type Census = [[u32; PEGS]; COLOURS];

pub struct Symmetry<'a> {
    problem: &'a Problem,
    colours: usize,
}

/// Sends position `i` to `places[i]` and colour `c` to `colours[c]`.
#[derive(Clone, Copy)]
struct Renaming {
    places: [u8; PEGS],
    colours: [u8; COLOURS],
}

impl Renaming {
    fn identity() -> Self {
        Self { places: std::array::from_fn(|i| i as u8), colours: std::array::from_fn(|c| c as u8) }
    }

    /// The image of a word, `BITS` bits a peg.
    #[inline]
    fn apply(&self, word: &[u8]) -> u64 {
        let peg =
            |(&colour, &place): (&u8, &u8)| u64::from(self.colours[usize::from(colour)]) << (BITS * usize::from(place));
        word.iter().zip(&self.places).map(peg).sum()
    }
}

impl<'a> Symmetry<'a> {
    /// The symmetry of a problem, if every renaming keeps its legal guesses and its weights.
    pub fn of(problem: &'a Problem) -> Option<Self> {
        if problem.scoring != Scoring::Pegs || problem.length > PEGS || problem.is_weighted() {
            return None;
        }
        let colours = usize::from(*problem.letters.iter().max()?) + 1;
        let repeats = |word: &[u8]| (1..word.len()).any(|i| word[..i].contains(&word[i]));
        let codes =
            |taken: usize| (0..problem.length).map(|i| colours.saturating_sub(i * taken) as u128).product::<u128>();
        let words = problem.words() as u128;
        let every_code =
            words == codes(0) || (words == codes(1) && !problem.letters.chunks(problem.length).any(repeats));
        let closed = only_candidates(problem) || (problem.legality == Legality::Free && every_code);
        (closed && colours <= COLOURS).then_some(Self { problem, colours })
    }

    fn census(&self, secrets: impl Iterator<Item = u32>) -> Census {
        let mut census = [[0; PEGS]; COLOURS];
        for secret in secrets {
            for (place, &colour) in self.problem.word(secret).iter().enumerate() {
                census[usize::from(colour)][place] += 1;
            }
        }
        census
    }

    fn image(&self, renaming: &Renaming, secrets: impl Iterator<Item = u32>) -> Key {
        secrets.fold(Key::default(), |key, id| key + Key::of(Fact::Code, renaming.apply(self.problem.word(id))))
    }

    /// The key of an image of the set, with positions and colours sorted by their counts. Most
    /// sets that are renamings of each other get the same image, and no others can.
    pub fn key(&self, secrets: impl Iterator<Item = u32> + Clone) -> Key {
        let (census, pegs) = (self.census(secrets.clone()), self.problem.length);
        let census = &census[..self.colours];
        let mut marks = [0u64; COLOURS];
        for counts in census {
            let counts = &counts[..pegs];
            let colour = counts
                .iter()
                .fold(1, |sum: u64, &count| sum.wrapping_add(u64::from(count).pow(2) * 64 + u64::from(count)));
            for (mark, &count) in marks.iter_mut().zip(counts) {
                *mark = mark.wrapping_add(mix(colour << 20 ^ u64::from(count)));
            }
        }
        let mut renaming = Renaming::identity();
        rank(&marks[..pegs], &mut renaming.places);
        for (mark, counts) in marks.iter_mut().zip(census) {
            let weighted = |(&count, &place): (&u32, &u8)| u64::from(count).rotate_left(13 * u32::from(place));
            *mark = counts[..pegs].iter().zip(&renaming.places).map(weighted).fold(0, u64::wrapping_add);
        }
        rank(&marks[..self.colours], &mut renaming.colours);
        self.image(&renaming, secrets)
    }

    /// The renamings that keep this set, if it has any besides the identity.
    pub fn group(&self, secrets: impl Iterator<Item = u32> + Clone) -> Option<Group> {
        let census = self.census(secrets.clone());
        let mut own = None;
        let mut keeps = |renaming: &Renaming| {
            *own.get_or_insert_with(|| self.image(&Renaming::identity(), secrets.clone()))
                == self.image(renaming, secrets.clone())
        };
        let mut group = Group {
            pegs: self.problem.length,
            class: [ABSENT; COLOURS],
            renamings: Vec::new(),
            seen: HashSet::default(),
        };
        let mut alike = census[..self.colours].iter().filter(|&&counts| counts == [0; PEGS]).count() > 1;
        for colour in (0..self.colours).filter(|&colour| census[colour] != [0; PEGS]) {
            let twin = (0..colour).find(|&other| {
                usize::from(group.class[other]) == other && census[other] == census[colour] && {
                    let mut swap = Renaming::identity();
                    swap.colours.swap(colour, other);
                    keeps(&swap)
                }
            });
            group.class[colour] = twin.unwrap_or(colour) as u8;
            alike |= twin.is_some();
        }
        group.renamings =
            self.reorderings(&census, |renaming| self.match_colours(&census, renaming) && keeps(renaming));
        (alike || !group.renamings.is_empty()).then_some(group)
    }

    /// The renamings that move positions and keep the set. `complete` gets each order of the positions that keeps
    /// their counts, and says whether it found colours with which that keeps the set.
    fn reorderings(&self, census: &Census, mut complete: impl FnMut(&mut Renaming) -> bool) -> Vec<Renaming> {
        let pegs = self.problem.length;
        let mut marks = [0u64; PEGS];
        for counts in &census[..self.colours] {
            for (mark, &count) in marks.iter_mut().zip(&counts[..pegs]) {
                *mark = mark.wrapping_add(u64::from(count).pow(3));
            }
        }
        // Each order is an earlier one after a swap. If both keep the set, then so does their product, which needs no test.
        let mut orders = vec![(Renaming::identity(), true)];
        for place in 1..pegs {
            let mut swaps: [Option<Renaming>; PEGS] = [None; PEGS];
            for index in 0..orders.len() {
                for earlier in (0..place).filter(|&earlier| marks[earlier] == marks[place]) {
                    if orders.len() == ORDERS {
                        break;
                    }
                    let (mut order, mut keeps) = orders[index];
                    order.places.swap(earlier, place);
                    match swaps[earlier].filter(|_| keeps) {
                        Some(swap) => order.colours = swap.colours.map(|colour| order.colours[usize::from(colour)]),
                        None => keeps = complete(&mut order),
                    }
                    if index == 0 && keeps {
                        swaps[earlier] = Some(order);
                    }
                    orders.push((order, keeps));
                }
            }
        }
        orders[1..].iter().filter(|&&(_, keeps)| keeps).map(|&(order, _)| order).collect()
    }

    /// Sends each colour to one that has its counts after the move of the positions.
    fn match_colours(&self, census: &Census, renaming: &mut Renaming) -> bool {
        let mut taken = 0u64;
        (0..self.colours).all(|colour| {
            let mut moved = [0; PEGS];
            for (&count, &place) in census[colour].iter().zip(&renaming.places) {
                moved[usize::from(place)] = count;
            }
            let image = (0..self.colours).find(|&other| taken >> other & 1 == 0 && census[other] == moved);
            image.inspect(|&image| (taken, renaming.colours[colour]) = (taken | 1 << image, image as u8)).is_some()
        })
    }
}

/// Gives each mark its place in sorted order, earlier ones first among equals.
#[inline]
pub fn rank(marks: &[u64], places: &mut [u8]) {
    for (i, place) in places[..marks.len()].iter_mut().enumerate() {
        let before = marks[..i].iter().filter(|&&mark| mark <= marks[i]).count();
        *place = (before + marks[i + 1..].iter().filter(|&&mark| mark < marks[i]).count()) as u8;
    }
}

/// The class of the colours that no candidate has. They all score nothing, so they are all alike.
const ABSENT: u8 = 63;

/// Some renamings that keep a set.
pub struct Group {
    pegs: usize,
    /// For each colour, the first that it can be swapped with.
    class: [u8; COLOURS],
    /// Those that move positions.
    renamings: Vec<Renaming>,
    seen: HashSet<u128, BuildHasherDefault<Mixer>>,
}

impl Group {
    /// What is left of a word when colours of one class are not told apart: for each peg, its
    /// class and the first peg of its colour.
    fn shape(&self, colour: impl Fn(usize) -> u8) -> u128 {
        (0..self.pegs).fold(0, |shape, peg| {
            let class = self.class[usize::from(colour(peg))];
            let first = if class == ABSENT {
                0
            } else {
                (0..peg).find(|&earlier| colour(earlier) == colour(peg)).unwrap_or(peg)
            };
            shape << 10 | u128::from(class) << 4 | first as u128
        })
    }

    /// Whether no guess like this one was offered before.
    pub fn is_new(&mut self, guess: &[u8]) -> bool {
        let new = self.seen.insert(self.shape(|peg| guess[peg]));
        if new {
            for renaming in &self.renamings {
                let image = renaming.apply(guess);
                let shape = self.shape(|peg| (image >> (BITS * peg)) as u8 & 63);
                self.seen.insert(shape);
            }
        }
        new
    }
}

#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u128(byte.into()));
    }

    fn write_u128(&mut self, value: u128) {
        self.0 = mix(self.0 ^ value as u64 ^ (value >> 64) as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

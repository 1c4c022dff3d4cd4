//! Symmetries of a whole puzzle, and those of them that keep a set.
//!
//! The header of a certificate lists a few swaps. Any other symmetry is written as a product of those.

use foldhash::HashMap;

use super::node::Moves;
use super::scan::Open;
use super::table::Table;
use crate::guess::scoring::Scoring;

/// Twins are looked for among at most this many words.
const TWINS_AMONG: usize = 512;
/// How many orders of the places are tried on one set. Missing a symmetry only costs time and space.
const ORDERS: usize = 720;

/// The swaps to apply in turn, by their places in [`Symmetries::swaps`].
pub(super) type Product = Vec<u32>;

#[derive(Default)]
pub(super) struct Symmetries {
    /// For each swap, the image of every word.
    pub swaps: Vec<Vec<u32>>,
    /// If letters and places can be renamed at will, the number of letters. The swaps are then those of letter 0 with
    /// each other letter, followed by those of place 0 with each other place.
    letters: Option<usize>,
    /// Otherwise, classes of words that can be swapped alone. Each word comes with its swap with the class's first.
    twins: Vec<Vec<(u32, Option<u32>)>>,
}

impl Symmetries {
    pub fn of(table: &Table, moves: &Moves) -> Self {
        if moves.has_no_demands() {
            Self::renamings(table).unwrap_or_else(|| Self::twins(table))
        } else {
            Self::default()
        }
    }

    fn renamings(table: &Table) -> Option<Self> {
        if !matches!(table.puzzle.scoring(), Scoring::Pegs | Scoring::Matches | Scoring::Common) {
            return None;
        }
        let words = || 0..table.ids.len() as u32;
        let numbers: HashMap<&[u8], u32> = words().map(|word| (table.letters(word), word)).collect();
        let last = words().flat_map(|word| table.letters(word)).copied().max()?;
        let images = |rename: &dyn Fn(&mut [u8])| -> Option<Vec<u32>> {
            let image = |word: u32| {
                let mut letters = table.letters(word).to_vec();
                rename(&mut letters);
                let image = *numbers.get(&letters[..])?;
                (table.weights.get(word as usize) == table.weights.get(image as usize)).then_some(image)
            };
            words().map(image).collect()
        };
        let of_letters = (1..=last).map(|other| {
            let swap = |letter: u8| if letter == 0 { other } else { letter * u8::from(letter != other) };
            images(&|word| word.iter_mut().for_each(|letter| *letter = swap(*letter)))
        });
        let of_places = (1..table.puzzle.width()).map(|place| images(&|word| word.swap(0, place)));
        let swaps = of_letters.chain(of_places).collect::<Option<_>>()?;
        Some(Self { swaps, letters: Some(usize::from(last) + 1), twins: Vec::new() })
    }

    /// Two secrets are twins if swapping them, as secrets and as guesses, changes no part.
    fn twins(table: &Table) -> Self {
        let (words, secrets) = (table.ids.len() as u32, table.weights.len() as u32);
        let mut found = Self::default();
        let code = |guess: u32, secret: u32| table.puzzle.scoring().score(table.letters(guess), table.letters(secret));
        let are_twins = |a: u32, b: u32| {
            let is_other = |&word: &u32| word != a && word != b;
            table.weights[a as usize] == table.weights[b as usize]
                && code(a, b) == code(b, a)
                && (0..words).filter(is_other).all(|guess| code(guess, a) == code(guess, b))
                && (0..secrets).filter(is_other).all(|secret| code(a, secret) == code(b, secret))
        };
        for word in (0..secrets).filter(|_| words as usize <= TWINS_AMONG) {
            match found.twins.iter_mut().find(|class| are_twins(class[0].0, word)) {
                Some(class) => {
                    let mut swap: Vec<u32> = (0..words).collect();
                    swap.swap(class[0].0 as usize, word as usize);
                    class.push((word, Some(found.swaps.len() as u32)));
                    found.swaps.push(swap);
                }
                None => found.twins.push(vec![(word, None)]),
            }
        }
        found.twins.retain(|class| class.len() > 1);
        found
    }

    fn image(&self, product: &[u32], word: u32) -> u32 {
        product.iter().fold(word, |word, &swap| self.swaps[swap as usize][word as usize])
    }

    /// Keeps only the lowest guess of each orbit in `open`, and returns the symmetries of the set that show why.
    pub fn thin(&self, table: &Table, set: &[u32], open: &mut Vec<Open>) -> Vec<Product> {
        let mut products = match self.letters {
            _ if open.len() < 2 || self.swaps.is_empty() => return Vec::new(),
            Some(letters) => likely_renamings(table, set, letters),
            None => self.swaps_of_twins(set),
        };
        let mut lowest: Vec<usize> = (0..open.len()).collect();
        products.retain(|product| {
            if !set.iter().all(|&secret| set.binary_search(&self.image(product, secret)).is_ok()) {
                return false;
            }
            let mut joins = false;
            for (at, own) in open.iter().enumerate() {
                if let Ok(other) = open.binary_search_by_key(&self.image(product, own.guess), |open| open.guess) {
                    let (a, b) = (find(&mut lowest, at), find(&mut lowest, other));
                    lowest[a.max(b)] = a.min(b);
                    joins |= a != b;
                }
            }
            joins
        });
        let mut is_lowest = lowest.iter().enumerate().map(|(at, &lowest)| at == lowest);
        open.retain(|_| is_lowest.next() == Some(true));
        products
    }

    /// Swaps of twins that are both in the set, or both outside it.
    fn swaps_of_twins(&self, set: &[u32]) -> Vec<Product> {
        let mut products = Vec::new();
        for class in &self.twins {
            let mut earlier = [None; 2];
            for &(word, own) in class {
                if let Some(other) = earlier[usize::from(set.binary_search(&word).is_ok())].replace(own) {
                    products.push([other, own, other].into_iter().flatten().collect());
                }
            }
        }
        products
    }
}

/// The root of an entry in a union-find forest.
fn find(parents: &mut [usize], mut at: usize) -> usize {
    while parents[at] != at {
        parents[at] = parents[parents[at]];
        at = parents[at];
    }
    at
}

/// Renamings that keep how often the set has each letter in each place.
fn likely_renamings(table: &Table, set: &[u32], letters: usize) -> Vec<Product> {
    let width = table.puzzle.width();
    let mut census = vec![vec![0_u32; width]; letters];
    for &secret in set {
        table.letters(secret).iter().enumerate().for_each(|(place, &letter)| census[usize::from(letter)][place] += 1);
    }
    let mut products = Vec::new();
    for (letter, counts) in census.iter().enumerate() {
        for other in (0..letter).filter(|&other| census[other] == *counts) {
            let mut images: Vec<usize> = (0..letters).collect();
            images.swap(letter, other);
            products.push(as_swaps(images, 0));
        }
    }
    let mark = |place: usize| census.iter().map(|counts| u64::from(counts[place]).pow(3)).sum::<u64>();
    let mut orders: Vec<Vec<usize>> = vec![(0..width).collect()];
    for place in 1..width {
        for index in 0..orders.len() {
            for earlier in (0..place).filter(|&earlier| mark(earlier) == mark(place)).take(ORDERS - orders.len()) {
                orders.push(orders[index].clone());
                orders.last_mut().into_iter().for_each(|order| order.swap(earlier, place));
            }
        }
    }
    for order in orders.into_iter().skip(1) {
        let mut taken = vec![false; letters];
        let image = |counts: &Vec<u32>| {
            let fits = |other: usize| (0..width).all(|place| census[other][order[place]] == counts[place]);
            (0..letters).find(|&other| !taken[other] && fits(other)).inspect(|&other| taken[other] = true)
        };
        if let Some(images) = census.iter().map(image).collect() {
            products.push([as_swaps(images, 0), as_swaps(order, letters - 1)].concat());
        }
    }
    products
}

/// A permutation as swaps with 0, in the order in which they apply. The swap with 1 has the number `first`.
fn as_swaps(mut images: Vec<usize>, first: usize) -> Product {
    let mut product = Vec::new();
    while let Some(moved) = (0..images.len()).find(|&at| images[at] != at) {
        let other = if moved == 0 { images[0] } else { moved };
        images.swap(0, other);
        product.push((first + other - 1) as u32);
    }
    product
}

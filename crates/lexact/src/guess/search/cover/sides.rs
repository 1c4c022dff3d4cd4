//! Floors for the side parts of each guess, worked out once from the whole list.
//!
//! Wherever a guess is played, its part of some rank is a subset of its part of that rank on the whole
//! list. That is a small set, with far fewer rare scores than the sets that the guess is played on. So its
//! floors are higher than theirs.

use super::search::Node;
use super::{CoverSearcher, Task};
use crate::guess::scoring::kernel::Lanes;

#[derive(Default)]
pub(super) struct Sides {
    /// For each guess and the ranks 1 and 2, a lower bound on the total of such a part, by its size.
    floors: Vec<[Vec<u32>; 2]>,
    /// By size, the least of these for rank 1 over all guesses. Empty if nothing is known.
    pub first: Vec<u32>,
}

impl Sides {
    /// A lower bound on the total of the part of `guess` that has this rank and size.
    #[inline(always)]
    pub fn floor(&self, guess: usize, rank: usize, size: usize) -> u32 {
        let floors = self.floors.get(guess).and_then(|floors| floors.get(rank.wrapping_sub(1)));
        floors.and_then(|floors| floors.get(size)).copied().unwrap_or(0)
    }
}

/// Scans the side parts of all guesses.
pub(super) struct MeasureSides;

impl Task for MeasureSides {
    type Output = Sides;

    fn perform<V: Lanes, const W: usize>(self, searcher: &mut CoverSearcher<V, W>, _: Node<W>) -> Sides {
        let (board, mut sides) = (&searcher.root.board, Sides::default());
        for guess in board.words.iter() {
            let floors = [1, 2].map(|rank| {
                let Some(&part) = board.parts(guess).get(rank).filter(|part| !part.is_empty()) else { return vec![0] };
                let scan = searcher.scan(part, part.len(), None);
                let floors = searcher.floors(scan.profile, part.len());
                let bounds = Vec::from_iter((0..=part.len()).map(|size| floors.bound(size, scan.pairs)));
                searcher.local.give_back(scan);
                bounds
            });
            sides.first.resize(sides.first.len().max(floors[0].len()), u32::MAX);
            sides.first.iter_mut().zip(&floors[0]).for_each(|(least, &floor)| *least = floor.min(*least));
            sides.floors.push(floors);
        }
        sides
    }
}

//! Passes the most valuable entries of each worker's cache on to the others, since different guesses
//! often have a part in common. Nothing depends on an entry's arrival, and none is ever saved.

use std::collections::VecDeque;

use crate::guess::search::runtime::{MOST_KEPT, SharedBound, keep_most_valuable};

/// What the driver sends to all workers together, so that sharing takes about 1% of its time.
const ITEMS_IN_A_SECOND: u64 = 25_000;
/// A shorter slice, in microseconds, takes about this long with its journey.
const SHORTEST_COUNTED: u64 = 10_000;

/// The driver's copy of the latest shared bounds, by the number of the report that brought it.
#[derive(Default)]
pub(super) struct BoundLog {
    batches: VecDeque<(u64, Vec<SharedBound>)>,
    reports: u64,
    /// For each worker that is idle: the reports until it started its last piece, and that piece's report.
    readers: Vec<(u64, u64)>,
}

impl BoundLog {
    /// How many items a piece may bring to its worker, and how many its report may bring back.
    pub fn room(slice: u64, workers: usize) -> (usize, usize) {
        let most =
            ((ITEMS_IN_A_SECOND * slice.max(SHORTEST_COUNTED) / 1_000_000) as usize / workers).min(MOST_KEPT / 2);
        (most, most.checked_div(workers - 1).unwrap_or(0))
    }

    pub fn reports(&self) -> u64 {
        self.reports
    }

    /// Takes the shared bounds of a piece that was started after `since` reports.
    pub fn add(&mut self, items: Vec<SharedBound>, since: u64) {
        self.reports += 1;
        self.readers.push((since, self.reports));
        self.batches.extend((!items.is_empty()).then_some((self.reports, items)));
        while self.batches.iter().map(|batch| batch.1.len()).sum::<usize>() > MOST_KEPT {
            self.batches.pop_front();
        }
    }

    /// The bounds for the next piece. Who gets it is not ours to choose, but it is usually a worker that
    /// has just reported, and that one has missed what others reported during its last piece.
    pub fn next(&mut self, most: usize) -> Vec<SharedBound> {
        let Some((since, own)) = (!self.readers.is_empty()).then(|| self.readers.remove(0)) else { return Vec::new() };
        let missed = self.batches.iter().filter(|batch| batch.0 > since && batch.0 != own);
        let mut items = missed.flat_map(|batch| &batch.1).copied().collect();
        keep_most_valuable(&mut items, most);
        items
    }
}

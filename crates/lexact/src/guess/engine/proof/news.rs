//! Passes the dearest entries of each worker's cache on to the others, since different guesses
//! often have a part in common. Nothing depends on an entry's arrival, and none is ever saved.

use std::collections::VecDeque;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::super::cache::{Cache, Key, Known, worth};
use super::super::lock;

/// A smaller set is proved again sooner than it is sent. The tests' sets are all small.
const SMALLEST: usize = if cfg!(test) { 3 } else { 16 };
/// What the driver sends to all workers together, so that news takes about 1% of its time.
const ITEMS_IN_A_SECOND: u64 = 25_000;
/// A shorter slice, in microseconds, takes about this long with its journey.
const SHORTEST_COUNTED: u64 = 10_000;
/// Neither a worker nor the driver keeps more than this many.
const MOST_KEPT: usize = 1 << 16;

/// A key, what is known, and the size of the set.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Item(Key, u64, u32);

pub(super) fn absorb(cache: &Cache, items: &[Item]) {
    items.iter().for_each(|&Item(key, known, size)| cache.put(key, Known::unpack(known), size as usize));
}

fn keep_dearest(items: &mut Vec<Item>, most: usize) {
    if items.len() > most {
        items.select_nth_unstable_by_key(most, |item| std::cmp::Reverse(worth(Known::unpack(item.1), item.2 as usize)));
        items.truncate(most);
    }
}

/// What a worker has proved since its last report.
#[derive(Default)]
pub(in super::super) struct Outbox(Mutex<Vec<Item>>);

impl Outbox {
    #[inline]
    pub fn add(&self, key: Key, known: Known, size: usize) {
        if size >= SMALLEST {
            let mut items = lock(&self.0);
            if items.len() == MOST_KEPT {
                keep_dearest(&mut items, MOST_KEPT / 2);
            }
            items.push(Item(key, known.pack(), size as u32));
        }
    }

    pub(super) fn take(&self, most: usize) -> Vec<Item> {
        let mut items = std::mem::take(&mut *lock(&self.0));
        keep_dearest(&mut items, most);
        items
    }
}

/// The driver's copy of the latest news, by the number of the report that brought it.
#[derive(Default)]
pub(super) struct Digest {
    batches: VecDeque<(u64, Vec<Item>)>,
    reports: u64,
    /// For each hand that is idle: the reports until it started its last piece, and that piece's report.
    readers: Vec<(u64, u64)>,
}

impl Digest {
    /// How many items a piece may bring to its worker, and how many its report may bring back.
    pub fn room(slice: u64, hands: usize) -> (usize, usize) {
        let most = ((ITEMS_IN_A_SECOND * slice.max(SHORTEST_COUNTED) / 1_000_000) as usize / hands).min(MOST_KEPT / 2);
        (most, most.checked_div(hands - 1).unwrap_or(0))
    }

    pub fn reports(&self) -> u64 {
        self.reports
    }

    /// Takes the news of a piece that was started after `since` reports.
    pub fn add(&mut self, items: Vec<Item>, since: u64) {
        self.reports += 1;
        self.readers.push((since, self.reports));
        self.batches.extend((!items.is_empty()).then_some((self.reports, items)));
        while self.batches.iter().map(|batch| batch.1.len()).sum::<usize>() > MOST_KEPT {
            self.batches.pop_front();
        }
    }

    /// The news for the next piece. Who gets it is not ours to choose, but it is usually a hand that
    /// has just reported, and that one has missed what others reported during its last piece.
    pub fn next(&mut self, most: usize) -> Vec<Item> {
        let Some((since, own)) = (!self.readers.is_empty()).then(|| self.readers.remove(0)) else { return Vec::new() };
        let missed = self.batches.iter().filter(|batch| batch.0 > since && batch.0 != own);
        let mut items = missed.flat_map(|batch| &batch.1).copied().collect();
        keep_dearest(&mut items, most);
        items
    }
}

//! Collects a worker's most valuable new cache entries, for the other workers of a cluster.

use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::cache::{Cache, Key, worth};
use super::threads::lock;
use crate::guess::search::model::CachedBound;

/// A smaller set is proved again sooner than it is sent. The tests' sets are all small.
const SMALLEST: usize = if cfg!(test) { 3 } else { 16 };

/// Neither a worker nor the driver keeps more than this many.
pub(crate) const MOST_KEPT: usize = 1 << 16;

/// A key, what is known, and the size of the set.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct SharedBound(Key, u128, u32);

/// Adds other workers' entries to the cache. Returns false if one contradicts it.
pub(crate) fn absorb(cache: &Cache, items: &[SharedBound]) -> bool {
    items.iter().all(|&SharedBound(key, known, size)| cache.put(key, CachedBound::unpack(known), size as usize))
}

pub(crate) fn keep_most_valuable(items: &mut Vec<SharedBound>, most: usize) {
    if items.len() > most {
        items.select_nth_unstable_by_key(most, |item| {
            std::cmp::Reverse(worth(CachedBound::unpack(item.1), item.2 as usize))
        });
        items.truncate(most);
    }
}

/// What a worker has proved since its last report.
#[derive(Default)]
pub(crate) struct Outbox(Mutex<Vec<SharedBound>>);

impl Outbox {
    #[inline]
    pub fn add(&self, key: Key, known: CachedBound, size: usize) {
        if size >= SMALLEST {
            let mut items = lock(&self.0);
            if items.len() == MOST_KEPT {
                keep_most_valuable(&mut items, MOST_KEPT / 2);
            }
            items.push(SharedBound(key, known.pack(), size as u32));
        }
    }

    pub(crate) fn take(&self, most: usize) -> Vec<SharedBound> {
        let mut items = std::mem::take(&mut *lock(&self.0));
        keep_most_valuable(&mut items, most);
        items
    }
}

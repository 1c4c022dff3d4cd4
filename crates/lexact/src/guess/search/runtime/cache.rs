//! The transposition table: what the search has proved, shared by all threads and of a fixed size.
//!
//! A position's key is the sum of 128-bit pseudo-random numbers, one for each fact about it, and is
//! compared whole. Taking the keys as random, the odds that a run mistakes one position for another
//! are at most probes × entries / 2^128: about 2 in 10^19 for 10^12 probes and 2^26 entries.
//!
//! The table is cut into shards, each under its own lock, so no entry is ever read half written and
//! no lock is global.

use std::ops::Add;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::base::mix;
use crate::guess::search::model::{CachedBound, Stage};

const WAYS: usize = 4;
const SHARDS_PER_THREAD: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Key(u64, u64);

/// The kinds of fact that make up a key.
#[derive(Clone, Copy)]
pub(crate) enum Fact {
    Candidate,
    Code,
    Bits,
    Question,
    Green,
    Revealed,
    Clue,
    Family,
    Pick,
}

impl Key {
    /// The key of the `index`-th machine word of a set of candidates.
    #[inline]
    pub fn of_bits(index: usize, bits: u64) -> Self {
        let Self(left, right) = Self::of(Fact::Bits, index as u64);
        Self(mix(left ^ bits), mix(right.wrapping_add(bits)))
    }

    #[inline]
    pub fn of(fact: Fact, number: u64) -> Self {
        let kind = 2 * fact as u64;
        let half = |kind: u64| mix(mix(kind + 1).wrapping_add(number.wrapping_mul(0x9E37_79B9_7F4A_7C15)));
        Self(half(kind), half(kind + 1))
    }
}

impl Add for Key {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0), self.1.wrapping_add(other.1))
    }
}

/// How much work an entry for a set of `size` candidates saves, on a logarithmic scale from 1 to 31.
pub(crate) fn worth(known: CachedBound, size: usize) -> u32 {
    let work = (size.min(1 << 14) as u32 + 1) << u32::from(known.stage > Stage::Scanned);
    (work * work).ilog2().clamp(1, 31)
}

/// Two cache lines. A miss reads only the first.
#[derive(Clone, Copy, Default)]
#[repr(C, align(128))]
struct Bucket {
    keys: [Key; WAYS],
    /// A packed bound with its [`worth`] in the top bits, or 0 for a free place.
    values: [u128; WAYS],
}

const _: () = assert!(size_of::<Bucket>() == 128);

impl Bucket {
    #[inline]
    fn find(&self, key: Key) -> Option<usize> {
        (0..WAYS).find(|&way| self.keys[way] == key && self.values[way] != 0)
    }

    fn worth(&self, way: usize) -> u32 {
        (self.values[way] >> CachedBound::BITS) as u32
    }

    fn set(&mut self, way: usize, key: Key, known: CachedBound, worth: u32) {
        self.keys[way] = key;
        self.values[way] = u128::from(worth) << CachedBound::BITS | known.pack();
    }
}

/// Its buckets, a power of two of them, double in place: the room is reserved at the start, but
/// the system hands over only the pages that are used.
#[derive(Default)]
#[repr(align(128))]
struct Shard {
    buckets: Vec<Bucket>,
    entries: usize,
}

impl Shard {
    #[inline]
    fn bucket(&mut self, key: Key) -> Option<&mut Bucket> {
        let index = key.0 as usize & self.buckets.len().wrapping_sub(1);
        self.buckets.get_mut(index)
    }

    fn grow(&mut self) {
        let old = self.buckets.len();
        self.buckets.extend_from_within(..);
        let (low, high) = self.buckets.split_at_mut(old);
        for (low, high) in low.iter_mut().zip(high) {
            for way in 0..WAYS {
                let vacated = if low.keys[way].0 as usize & old == 0 { &mut *high } else { &mut *low };
                vacated.values[way] = 0;
            }
        }
    }
}

pub(crate) struct Cache {
    shards: Vec<Mutex<Shard>>,
}

impl Cache {
    /// A cache of at most `bytes`, and smaller if the system will not reserve so much.
    pub fn new(bytes: u64, threads: usize) -> Self {
        let buckets = usize::try_from(bytes).unwrap_or(usize::MAX / 4) / size_of::<Bucket>();
        let each = 1 << (buckets / (SHARDS_PER_THREAD * threads)).max(1).ilog2();
        let shard = |_| {
            let (mut buckets, mut room) = (Vec::new(), each);
            while buckets.try_reserve_exact(room).is_err() {
                room /= 16;
            }
            buckets.resize(room.min(16), Bucket::default());
            Mutex::new(Shard { buckets, entries: 0 })
        };
        Self { shards: (0..(buckets / each).max(1)).map(shard).collect() }
    }

    #[inline]
    fn shard(&self, key: Key) -> MutexGuard<'_, Shard> {
        let index = ((key.1 >> 32) * self.shards.len() as u64) >> 32;
        self.shards[index as usize].lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<CachedBound> {
        let mut shard = self.shard(key);
        let bucket = shard.bucket(key)?;
        bucket.find(key).map(|way| CachedBound::unpack(bucket.values[way]))
    }

    /// Adds to what is known of a set of `size` candidates, replacing the entry that is worth least.
    /// Returns false, and changes nothing, if that contradicts what the cache holds.
    #[must_use]
    pub fn put(&self, key: Key, known: CachedBound, size: usize) -> bool {
        let mut shard = self.shard(key);
        let buckets = shard.buckets.len();
        if 2 * shard.entries > 3 * buckets && 2 * buckets <= shard.buckets.capacity() {
            shard.grow();
        }
        let Some(bucket) = shard.bucket(key) else { return true };
        if let Some(way) = bucket.find(key) {
            let Ok(both) = CachedBound::unpack(bucket.values[way]).and(known) else { return false };
            bucket.set(way, key, both, bucket.worth(way).max(worth(known, size)));
        } else {
            let way = (0..WAYS).min_by_key(|&way| bucket.worth(way)).unwrap_or(0);
            bucket.set(way, key, known, worth(known, size));
            shard.entries += 1;
        }
        true
    }
}

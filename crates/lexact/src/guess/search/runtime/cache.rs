//! What the search has proved, shared by all threads and kept within a fixed size.
//!
//! A position's key is the sum of 128-bit random numbers, one for each fact about it, and is
//! compared whole. A probe meets at most five keys, so a run of 10^12 probes takes one position
//! for another with odds below 1 in 10^24. The table is cut into shards, each under its own lock,
//! so no entry is ever read half written and no lock is global.

use std::ops::Add;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::base::mix;
use crate::guess::search::model::{CachedBound, Stage};

const WAYS: usize = 5;
const SHARDS_FOR_A_THREAD: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

/// How dear it was to learn this of a set of `size` candidates.
pub(crate) fn worth(known: CachedBound, size: usize) -> usize {
    size << usize::from(known.stage > Stage::Scanned)
}

/// Two cache lines. A miss reads only the first.
#[derive(Clone, Copy, Default)]
#[repr(C, align(128))]
struct Bucket {
    tags: [u64; WAYS],
    /// How dear each entry was to prove; 0 marks a free place.
    worth: [u8; WAYS],
    rest: [(u64, u64); WAYS],
}

const _: () = assert!(size_of::<Bucket>() == 128);

impl Bucket {
    #[inline]
    fn find(&self, key: Key) -> Option<usize> {
        (0..WAYS).find(|&way| self.tags[way] == key.0 && self.worth[way] != 0 && self.rest[way].0 == key.1)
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
                let left = if low.tags[way] as usize & old == 0 { &mut *high } else { &mut *low };
                left.worth[way] = 0;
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
        let each = 1 << (buckets / (SHARDS_FOR_A_THREAD * threads)).max(1).ilog2();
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
        bucket.find(key).map(|way| CachedBound::unpack(bucket.rest[way].1))
    }

    /// Adds to what is known of a set of `size` candidates. The smallest set gives way.
    pub fn put(&self, key: Key, known: CachedBound, size: usize) {
        let mut shard = self.shard(key);
        let buckets = shard.buckets.len();
        if shard.entries > 2 * buckets && 2 * buckets <= shard.buckets.capacity() {
            shard.grow();
        }
        let Some(bucket) = shard.bucket(key) else { return };
        let worth = worth(known, size).clamp(1, 255) as u8;
        if let Some(way) = bucket.find(key) {
            bucket.rest[way].1 = CachedBound::unpack(bucket.rest[way].1).and(known).pack();
            bucket.worth[way] = bucket.worth[way].max(worth);
        } else {
            let way = (0..WAYS).min_by_key(|&way| bucket.worth[way]).unwrap_or(0);
            (bucket.tags[way], bucket.worth[way], bucket.rest[way]) = (key.0, worth, (key.1, known.pack()));
            shard.entries += 1;
        }
    }
}

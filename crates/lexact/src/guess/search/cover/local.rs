//! What one thread keeps for itself: the floors of the profiles that it has met, the costs of small
//! sets, which are not worth a trip to the shared cache, and scratch space.

use super::profile::{Floors, Profile};
use super::scan::Scan;
use super::set::Set;
use crate::guess::scoring::kernel::{Lanes, TILE};
use crate::guess::search::model::CachedBound;

const PROFILE_SLOTS: usize = 1 << 12;
const SMALL_SLOTS: usize = 1 << 12;
/// The scans that the memory limit allows for: three for each guess of a long strategy.
const SCANS: usize = 96;

#[derive(Clone, Copy)]
struct Entry<const W: usize> {
    set: Set<W>,
    question: u64,
    known: u128,
}

#[derive(Default)]
pub(super) struct Local<const W: usize> {
    /// A hash table with linear probing. A free slot has no floors.
    floors: Vec<(Profile, Floors)>,
    floor_bytes: usize,
    /// All floors are forgotten when they take more than this.
    most_floor_bytes: usize,
    small: Vec<Entry<W>>,
    /// Scans that are not in use. They are large, so they are lent out, not moved.
    #[allow(clippy::vec_box)]
    scans: Vec<Box<Scan<W>>>,
    /// Room to list the members of a set, twice.
    pub lists: [Vec<u16>; 2],
}

impl<const W: usize> Local<W> {
    /// Floors are as long as the sets that they bound, so their room grows with the list.
    fn floor_room(words: usize) -> usize {
        words.max(16) << 13
    }

    /// An upper bound on the memory of one of these, for a list of this many words.
    pub fn bytes(words: usize) -> usize {
        PROFILE_SLOTS * size_of::<(Profile, Floors)>()
            + Self::floor_room(words)
            + SMALL_SLOTS * size_of::<Entry<W>>()
            + SCANS * size_of::<Scan<W>>()
    }

    pub fn new(words: usize) -> Self {
        Self {
            floors: (0..PROFILE_SLOTS).map(|_| Default::default()).collect(),
            floor_bytes: 0,
            most_floor_bytes: Self::floor_room(words),
            small: vec![Entry { set: Set::EMPTY, question: 0, known: 0 }; SMALL_SLOTS],
            scans: Vec::new(),
            lists: std::array::from_fn(|_| vec![0; (W + 1) * TILE]),
        }
    }

    #[inline(always)]
    pub fn take_scan(&mut self) -> Box<Scan<W>> {
        self.scans.pop().unwrap_or_else(Scan::boxed)
    }

    #[inline(always)]
    pub fn give_back(&mut self, scan: Box<Scan<W>>) {
        self.scans.push(scan);
    }

    /// The floors of a profile, for sizes up to `size` at least.
    #[inline(always)]
    pub fn floors<V: Lanes>(&mut self, profile: Profile, size: usize, sides: &[u32]) -> &Floors {
        let mut slot = self.slot_of(profile);
        if !self.floors[slot].1.has(size) {
            slot = self.work_out::<V>(profile, size, sides);
        }
        &self.floors[slot].1
    }

    /// The slot that a profile has, or else the free one that it would get.
    #[inline(always)]
    fn slot_of(&self, profile: Profile) -> usize {
        let Profile { first, hitting: [a, b], any: [c, d] } = profile;
        let packed = [first, a, b, c, d].iter().fold(0, |packed, &most| packed << 12 ^ u64::from(most));
        let mut slot = (packed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - PROFILE_SLOTS.ilog2())) as usize;
        while self.floors[slot].0 != profile && self.floors[slot].1.has(0) {
            slot = (slot + 1) % PROFILE_SLOTS;
        }
        slot
    }

    #[cold]
    fn work_out<V: Lanes>(&mut self, profile: Profile, size: usize, sides: &[u32]) -> usize {
        let floors = V::enter(
            #[inline(always)]
            || Floors::new(profile, size.next_multiple_of(32), sides),
        );
        // Each counts for so much that half the slots stay free.
        let room = self.most_floor_bytes;
        let bytes = |floors: &Floors| floors.bytes().max(2 * room / PROFILE_SLOTS);
        if self.floor_bytes + bytes(&floors) > room {
            self.floors.fill_with(Default::default);
            self.floor_bytes = 0;
        }
        let slot = self.slot_of(profile);
        self.floor_bytes += bytes(&floors);
        let (_, shorter) = std::mem::replace(&mut self.floors[slot], (profile, floors));
        self.floor_bytes -= if shorter.has(0) { bytes(&shorter) } else { 0 };
        slot
    }

    #[inline(always)]
    fn slot(set: Set<W>) -> usize {
        let hash =
            set.0.iter().fold(0u64, |hash, &bits| (hash ^ hash >> 32 ^ bits).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        (hash >> (64 - SMALL_SLOTS.ilog2())) as usize
    }

    #[inline(always)]
    pub fn get(&self, set: Set<W>, question: u64) -> Option<CachedBound> {
        let entry = &self.small[Self::slot(set)];
        (entry.set == set && entry.question == question).then(|| CachedBound::unpack(entry.known))
    }

    #[inline(always)]
    pub fn put(&mut self, set: Set<W>, question: u64, known: CachedBound) {
        self.small[Self::slot(set)] = Entry { set, question, known: known.pack() };
    }
}

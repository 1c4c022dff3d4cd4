//! What one thread remembers for itself: the floors of the profiles that it has met, and the costs
//! of small sets, which are not worth a trip to the shared cache.

use super::profile::{Floors, Profile, SPAN};
use super::set::Set;
use crate::guess::search::model::CachedBound;

const PROFILE_SLOTS: usize = 1 << 12;
const SMALL_SLOTS: usize = 1 << 14;

#[derive(Clone, Copy)]
struct Entry<const W: usize> {
    set: Set<W>,
    question: u64,
    known: u128,
}

#[derive(Default)]
pub(super) struct Local<const W: usize> {
    /// Floors with their packed profiles, which are never 0. A new profile takes its slot over.
    floors: Vec<(u64, Option<Box<Floors>>)>,
    small: Vec<Entry<W>>,
}

impl<const W: usize> Local<W> {
    /// An upper bound on the memory of one of these.
    pub const BYTES: usize = PROFILE_SLOTS * (32 + size_of::<Floors>()) + SMALL_SLOTS * size_of::<Entry<W>>();

    pub fn new() -> Self {
        let free = Entry { set: Set::EMPTY, question: 0, known: 0 };
        Self { floors: (0..PROFILE_SLOTS).map(|_| (0, None)).collect(), small: vec![free; SMALL_SLOTS] }
    }

    /// The floors of a profile, for sizes up to `size`.
    #[inline(always)]
    pub fn floors(&mut self, profile: Profile, size: usize) -> &Floors {
        let ([a, b, c], [d, e, f], spans) = (profile.hitting, profile.any, size.div_ceil(SPAN));
        let packed = u64::from_le_bytes([a, b, c, d, e, f, spans as u8, 0]);
        let (owner, floors) =
            &mut self.floors[(packed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - PROFILE_SLOTS.ilog2())) as usize];
        if std::mem::replace(owner, packed) != packed {
            *floors = None;
        }
        floors.get_or_insert_with(|| Box::new(Floors::new(profile, spans)))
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

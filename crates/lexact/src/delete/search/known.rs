//! The positions that a search has solved, by their 128-bit fingerprints.

use crate::delete::pages::Pages;

const FIRST_BYTES: u64 = 16 << 10;

/// An open-addressed table that doubles as it fills.
///
/// A slot is zero, or a fingerprint whose two lowest bits are a mark and whether the mover wins.
#[derive(Default)]
pub(super) struct Known {
    slots: Pages<u128>,
    filled: usize,
}

impl Known {
    pub(super) fn bytes(&self) -> u64 {
        self.slots.bytes()
    }

    pub(super) fn get(&self, fingerprint: u128) -> Option<bool> {
        let slot = self.slots[self.place(fingerprint)?];
        (slot != 0).then_some(slot & 1 != 0)
    }

    /// Fails if that would take more than `memory` bytes.
    pub(super) fn insert(&mut self, fingerprint: u128, wins: bool, memory: u64) -> Option<()> {
        if self.filled >= self.slots.len() / 4 * 3 {
            // The old table is held while the new one is filled.
            let bytes = (2 * self.bytes()).max(FIRST_BYTES).min(memory.saturating_sub(self.bytes())) / 64 * 64;
            if bytes <= self.bytes() {
                return None;
            }
            let old = std::mem::replace(&mut self.slots, Pages::zeroed(bytes).ok()?);
            for &slot in old.iter().filter(|&&slot| slot != 0) {
                let place = self.place(slot)?;
                self.slots[place] = slot;
            }
        }
        let place = self.place(fingerprint)?;
        self.slots[place] = fingerprint & !3 | 2 | u128::from(wins);
        self.filled += 1;
        Some(())
    }

    /// The slot that holds the fingerprint, or the empty one where it belongs.
    fn place(&self, fingerprint: u128) -> Option<usize> {
        let home = (((fingerprint >> 64) * self.slots.len() as u128) >> 64) as usize;
        let mut places = (home..self.slots.len()).chain(0..home);
        places.find(|&place| self.slots[place] == 0 || self.slots[place] >> 2 == fingerprint >> 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::delete::search::pattern::fingerprint;

    #[test]
    fn keeps_every_entry_until_its_memory_is_full() {
        let mut known = Known::default();
        let stored = (0..).take_while(|&i| known.insert(fingerprint(&[i]), i % 3 == 0, 200_000).is_some()).count();
        assert!(stored > 200_000 / 16 / 3 && known.bytes() <= 200_000);
        for i in 0..2 * stored as u32 {
            assert_eq!(known.get(fingerprint(&[i])), ((i as usize) < stored).then_some(i % 3 == 0));
        }
    }
}

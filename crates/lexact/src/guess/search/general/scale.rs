//! Rounds a set's weights down to 16 bits, so that vectors can add them up.

use super::table::Table;

/// The weights of one set as small amounts. Without weights, nothing is rounded.
#[derive(Default)]
pub(super) struct Scale {
    /// For each candidate. None is 0, so that a sum of 0 means no weight at all.
    pub amounts: Vec<u16>,
    /// An amount of 1 stands for two to this power.
    shift: u32,
    /// How many amounts were rounded up to 1.
    raised: u64,
    lightest: u64,
}

impl Scale {
    /// Fits the scale to a set, so that sums of up to `range` can be told apart. Larger ones saturate.
    pub fn fit(&mut self, table: &Table, set: &[u32], range: u64) {
        self.amounts.clear();
        (self.shift, self.raised, self.lightest) = (0, 0, table.weight(set[set.len() - 1]));
        if !table.is_weighted() {
            return self.amounts.resize(set.len(), 1);
        }
        self.shift = (range >> 16).checked_ilog2().map_or(0, |bits| bits + 1);
        for amount in set.iter().map(|&row| table.weight(row) >> self.shift) {
            self.raised += u64::from(amount == 0);
            self.amounts.push(amount.clamp(1, u16::MAX.into()) as u16);
        }
    }

    /// The least weight that candidates can have if their amounts add up to `sum`.
    #[inline]
    pub fn weight(&self, sum: u16) -> u64 {
        if sum == 0 { 0 } else { (u64::from(sum).saturating_sub(self.raised) << self.shift).max(self.lightest) }
    }

    /// The largest sum whose [`weight`](Self::weight) is below `limit`, if there is one.
    #[inline]
    pub fn most_below(&self, limit: u64) -> Option<u16> {
        let most = limit.checked_sub(1)?;
        Some(if most < self.lightest {
            0
        } else {
            (most >> self.shift).saturating_add(self.raised).min(u16::MAX.into()) as u16
        })
    }
}

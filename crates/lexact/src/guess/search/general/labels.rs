//! Gives the codes of one guess small numbers, the labels, where the codes themselves are too many.

use crate::guess::scoring::kernel::{Line, TILE};

/// Up to this many codes, the colours of 11 letters, they serve as their own labels.
pub(super) const DIRECT_CODES: u32 = 177_147;

/// Numbers the codes from 0 in the order that they first occur.
pub(super) fn label_by_hash(codes: &mut [u32], slots: &mut Vec<(u32, u32)>) {
    const FREE: u32 = u32::MAX;
    let (bits, mut labels) = ((2 * codes.len()).next_power_of_two().ilog2(), 0);
    slots.clear();
    slots.resize(1 << bits, (FREE, 0));
    for code in codes {
        let mut slot = (code.wrapping_mul(0x9E37_79B1) >> (32 - bits)) as usize;
        while slots[slot].0 != *code && slots[slot].0 != FREE {
            slot = (slot + 1) & (slots.len() - 1);
        }
        if slots[slot].0 == FREE {
            slots[slot] = (*code, labels);
            labels += 1;
        }
        *code = slots[slot].1;
    }
}

/// Numbers each lane's codes, of which there are under 256, from 0, and gives the most that a lane
/// has. No guess gives nearly all codes, and counting parts takes time for every possible value.
pub(super) fn label_lanes(lines: &mut [Line]) -> u8 {
    let (mut labels, mut counts) = ([[0u8; 256]; TILE], [0u8; TILE]);
    for line in &*lines {
        for (labels, &code) in labels.iter_mut().zip(&line.0) {
            labels[usize::from(code)] = 1;
        }
    }
    for (labels, count) in labels.iter_mut().zip(&mut counts) {
        for label in labels {
            *count += std::mem::replace(label, *count);
        }
    }
    for line in lines {
        for (labels, code) in labels.iter().zip(&mut line.0) {
            *code = labels[usize::from(*code)];
        }
    }
    counts.into_iter().fold(0, u8::max)
}

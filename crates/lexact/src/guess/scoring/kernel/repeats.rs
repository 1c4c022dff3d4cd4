//! Adds up *repeats* for 64 guesses at once: the rows whose code an earlier row has too.
//!
//! The sums only grow, so a kernel stops as soon as every lane that it was asked about is past a limit.

use std::ops::Range;

use super::count::{mark, ones};
use super::{Lanes, Line, TILE, at_least};

/// The most rows that [`pairwise`] takes.
pub(crate) const PAIRWISE_ROWS: usize = 56;
/// The cell of a code that has no label of its own. It never counts as a repeat. Labels are below `ESCAPE - 1`.
pub(crate) const ESCAPE: u8 = 255;

/// A sum for each lane, which saturates.
pub(crate) type Sums = [u16; TILE];

/// Some rows of one tile of a score table.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    pub cells: &'a [Line],
    /// The tile to come, which is fetched ahead.
    pub next: &'a [Line],
    pub rows: &'a [u32],
    /// What each of `rows` adds where it is a repeat.
    pub amounts: &'a [u16],
}

/// The lanes that are still of interest: they were asked about, and their sums are at most `most`.
#[derive(Clone, Copy)]
pub(crate) struct Live {
    pub lanes: u64,
    pub most: u16,
}

/// The bits of one part's lanes.
#[inline(always)]
fn span<V: Lanes>(part: usize) -> u64 {
    u64::MAX >> (TILE - V::WIDTH) << (part * V::WIDTH)
}

/// A bit for each lane whose sum is at most `most`.
#[inline(always)]
pub(crate) fn at_most<V: Lanes>(sums: &Sums, most: u16) -> u64 {
    let mut bits = 0;
    for part in 0..V::PARTS {
        bits |= V::sums_at_most(V::load_sums(sums, part), most, part);
    }
    bits
}

/// Compares each row with all earlier ones, four rows at a time. It gives the lanes that are live at
/// the end, and leaves their sums in `out`. Unless `WEIGHTED` is set, every amount is taken to be 1.
#[inline(always)]
pub(crate) fn pairwise<V: Lanes, const WEIGHTED: bool>(
    Rows { cells, next, rows, amounts }: Rows,
    live: Live,
    earlier: &mut [Line; PAIRWISE_ROWS],
    out: &mut Sums,
) -> u64 {
    assert!(cells.len() == next.len() && rows.len() <= amounts.len().min(PAIRWISE_ROWS));
    let (mut result, mut counts, highest) = (0, Line::ZERO, V::splat(ESCAPE - 1));
    let too_many = V::splat(live.most.min(254) as u8 + 1);
    for part in 0..V::PARTS {
        let (mut count, mut sums) = (V::splat(0), V::load_sums(&[0; TILE], part));
        let mut lanes = live.lanes & span::<V>(part);
        for (block, rows) in rows.chunks(4).enumerate() {
            if lanes == 0 {
                break;
            }
            // A short block is filled with escapes. Earlier rows are kept with their escapes changed, so none is ever matched.
            let mut codes = [V::splat(ESCAPE); 4];
            for (i, code) in codes.iter_mut().enumerate() {
                if let Some(&row) = rows.get(i) {
                    V::prefetch(&next[row as usize]);
                    *code = V::load(&cells[row as usize], part);
                }
            }
            let [a, b, c, d] = codes;
            let kept = [a.min(highest), b.min(highest), c.min(highest), d.min(highest)];
            let mut compared = [
                a.compare(highest, None),
                b.compare(kept[0], None),
                c.compare(kept[1], Some(c.compare(kept[0], None))),
                d.compare(kept[2], Some(d.compare(kept[1], Some(d.compare(kept[0], None))))),
            ];
            for line in &earlier[..4 * block] {
                let old = V::load(line, part);
                for i in 0..4 {
                    compared[i] = codes[i].compare(old, Some(compared[i]));
                }
            }
            for i in 0..4 {
                kept[i].store(&mut earlier[4 * block + i], part);
                if WEIGHTED {
                    sums =
                        V::add_sums(sums, amounts.get(4 * block + i).copied().unwrap_or(0), V::repeated(compared[i]));
                } else {
                    count = count.count_where(V::repeated(compared[i]));
                }
            }
            lanes &= if WEIGHTED { V::sums_at_most(sums, live.most, part) } else { !V::bits(count.ge(too_many), part) };
        }
        if WEIGHTED {
            V::store_sums(sums, out, part);
        } else {
            count.store(&mut counts, part);
        }
        result |= lanes;
    }
    if !WEIGHTED && result != 0 {
        for (sum, &count) in out.iter_mut().zip(&counts.0) {
            *sum = count.into();
        }
    }
    result
}

/// The same for any number of rows, with a bit for each code. Codes from `codes` on may go uncounted,
/// and escapes do if `codes` is at most 160.
#[inline(always)]
pub(crate) fn marked<V: Lanes>(rows: Rows, live: Live, codes: usize, out: &mut Sums) -> u64 {
    assert!(rows.cells.len() == rows.next.len() && rows.rows.len() <= rows.amounts.len());
    *out = [0; TILE];
    let mut result = 0;
    for part in 0..V::PARTS {
        let live = Live { lanes: live.lanes & span::<V>(part), ..live };
        result |= match codes.div_ceil(32) {
            1 => marked_spans::<V, 1>(rows, live, 0, part, out),
            2 | 3 => marked_spans::<V, 3>(rows, live, 0, part, out),
            5 => marked_spans::<V, 5>(rows, live, 0, part, out),
            spans => {
                let lanes = marked_spans::<V, 4>(rows, live, 0, part, out);
                if spans == 4 { lanes } else { marked_spans::<V, 4>(rows, Live { lanes, ..live }, 4, part, out) }
            }
        };
    }
    result
}

/// Adds the repeats among the `32 * SPANS` codes from `32 * first` to `out`. A row sets one bit at
/// most, so it is new just where the parity of all marks changes.
#[inline(always)]
fn marked_spans<V: Lanes, const SPANS: usize>(
    Rows { cells, next, rows, amounts }: Rows,
    Live { mut lanes, most }: Live,
    first: usize,
    part: usize,
    out: &mut Sums,
) -> u64 {
    let (mut seen, mut parity, mut sums) = ([[V::splat(0); 4]; SPANS], V::splat(0), V::load_sums(out, part));
    let (lowest, range) = (V::splat(32 * first as u8), V::splat((32 * SPANS - 1) as u8));
    for (rows, amounts) in rows.chunks(8).zip(amounts.chunks(8)) {
        if lanes == 0 {
            break;
        }
        for (&row, &amount) in rows.iter().zip(amounts) {
            V::prefetch(&next[row as usize]);
            let code = V::load(&cells[row as usize], part);
            mark(&mut seen, code, first);
            let before = std::mem::replace(&mut parity, V::splat(0));
            for [a, b, c, d] in seen {
                parity = parity.xor(a).xor(b).xor(c).xor(d);
            }
            sums = V::add_sums(sums, amount, parity.eq_where(before, range.ge(code.sub(lowest))));
        }
        lanes &= V::sums_at_most(sums, most, part);
    }
    V::store_sums(sums, out, part);
    lanes
}

/// The codes of a byte fall into this many spans of 32.
pub(crate) const SPANS_IN_A_BYTE: usize = 8;
/// The most spans that [`among`] takes.
pub(crate) const MOST_SPANS: usize = 4;

/// Adds the repeats among the codes of some spans to `out`, where every amount is 1. They are the rows
/// with such a code, less the different codes that these have. Escapes are not counted.
#[inline(always)]
pub(crate) fn among<V: Lanes>(rows: Rows, live: Live, spans: Range<usize>, out: &mut Sums) -> u64 {
    assert!(rows.cells.len() == rows.next.len() && spans.len() <= MOST_SPANS && spans.end <= SPANS_IN_A_BYTE);
    let mut result = 0;
    for part in 0..V::PARTS {
        let live = Live { lanes: live.lanes & span::<V>(part), ..live };
        result |= match spans.len() {
            0 => live.lanes,
            1 => among_spans::<V, 1>(rows, live, spans.start, part, out),
            2 => among_spans::<V, 2>(rows, live, spans.start, part, out),
            3 => among_spans::<V, 3>(rows, live, spans.start, part, out),
            _ => among_spans::<V, 4>(rows, live, spans.start, part, out),
        };
    }
    result
}

#[inline(always)]
fn among_spans<V: Lanes, const SPANS: usize>(
    Rows { cells, next, mut rows, .. }: Rows,
    Live { mut lanes, most }: Live,
    first: usize,
    part: usize,
    out: &mut Sums,
) -> u64 {
    // The escape is marked beforehand, so that it is never new.
    let (mut seen, has_escape) = ([[V::splat(0); 4]; SPANS], u8::from(first + SPANS == SPANS_IN_A_BYTE));
    mark(&mut seen, V::splat(ESCAPE), first);
    let (lowest, range) = (V::splat(32 * first as u8), V::splat(32 * SPANS as u8 - 1 - has_escape));
    let (mut distinct, mut gained, own) = (V::splat(has_escape), Line::ZERO, part * V::WIDTH..(part + 1) * V::WIDTH);
    // Counting the marks costs as much as a few rows, so it waits until the sums can have passed the limit.
    let mut step = usize::from(most) * 5 / 4 + 16;
    while lanes != 0 && !rows.is_empty() {
        let taken = rows.split_off(..step.min(255).min(rows.len())).unwrap_or_default();
        step = step.saturating_sub(taken.len()).max(32);
        let mut counted = V::splat(0);
        for &row in taken {
            V::prefetch(&next[row as usize]);
            let code = V::load(&cells[row as usize], part);
            mark(&mut seen, code, first);
            counted = counted.count_where(range.ge(code.sub(lowest)));
        }
        let before = std::mem::replace(&mut distinct, V::splat(0));
        for span in seen {
            for bits in span {
                distinct = distinct.add(ones(bits));
            }
        }
        counted.sub(distinct.sub(before)).store(&mut gained, part);
        for (sum, &gained) in out[own.clone()].iter_mut().zip(&gained.0[own.clone()]) {
            *sum = sum.saturating_add(gained.into());
        }
        lanes &= V::sums_at_most(V::load_sums(out, part), most, part);
    }
    lanes
}

/// The same result from the number of different codes in each lane, where every amount is 1.
#[inline(always)]
pub(crate) fn from_counts<V: Lanes>(counts: &Line, rows: u16, live: Live, out: &mut Sums) -> u64 {
    let Ok(fewest) = u8::try_from(rows.saturating_sub(live.most)) else { return 0 };
    let lanes = live.lanes & at_least::<V>(counts, fewest);
    if lanes != 0 {
        for (sum, &count) in out.iter_mut().zip(&counts.0) {
            *sum = rows.wrapping_sub(count.into());
        }
    }
    lanes
}

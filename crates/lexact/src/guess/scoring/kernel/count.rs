//! Counts parts for 64 guesses at once. `cells` is one tile of a score table, a line for each
//! secret, and `rows` picks the candidates.

use super::{Kernel, Lanes, Line, MOST_PARTS};

/// The most codes that [`sizes`] is meant for.
pub(crate) const FEW_CODES: usize = 32;

const ONES_IN_NIBBLE: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// For each group of `size` nibbles, a table that gives its i-th `bits << i * shift`, and others 0.
const fn marks<const GROUPS: usize>(bits: u8, shift: usize) -> [[u8; 16]; GROUPS] {
    let (mut tables, size, mut nibble) = ([[0; 16]; GROUPS], 16 / GROUPS, 0);
    while nibble < 16 {
        tables[nibble / size][nibble] = bits << (nibble % size * shift);
        nibble += 1;
    }
    tables
}

#[inline(always)]
pub(super) fn ones<V: Lanes>(bits: V) -> V {
    let table = V::table(&ONES_IN_NIBBLE);
    table.lookup(bits.low_nibble()).add(table.lookup(bits.high_nibble()))
}

/// The number of different codes in each lane. Codes are below `codes`, and fewer than 256 occur.
/// `next` is the tile to come, which is fetched ahead.
#[inline(always)]
pub(crate) fn distinct<V: Lanes>(cells: &[Line], next: &[Line], rows: &[u32], codes: usize) -> Line {
    assert_eq!(cells.len(), next.len());
    if codes <= 16 {
        return marked_few::<V>(cells, next, rows);
    }
    let mut counts = Line::ZERO;
    for part in 0..V::PARTS {
        let count = match codes.div_ceil(32) {
            1 => marked::<V, 1>(cells, next, rows, 0, part),
            2 => marked::<V, 2>(cells, next, rows, 0, part),
            3 => marked::<V, 3>(cells, next, rows, 0, part),
            4 => marked::<V, 4>(cells, next, rows, 0, part),
            5 => marked::<V, 5>(cells, next, rows, 0, part),
            _ => marked::<V, 4>(cells, next, rows, 0, part).add(marked::<V, 4>(cells, cells, rows, 4, part)),
        };
        count.store(&mut counts, part);
    }
    counts
}

/// Counts codes below 16, with a bit for each. So few marks leave registers for a whole line at a time.
#[inline(always)]
fn marked_few<V: Lanes>(cells: &[Line], next: &[Line], rows: &[u32]) -> Line {
    let tables = const { marks::<2>(1, 1) };
    let (low, high) = (V::table(&tables[0]), V::table(&tables[1]));
    let (mut seen, mut counts) = ([[V::splat(0); 2]; MOST_PARTS], Line::ZERO);
    for &row in rows {
        V::prefetch(&next[row as usize]);
        for (part, seen) in seen[..V::PARTS].iter_mut().enumerate() {
            let code = V::load(&cells[row as usize], part);
            *seen = [seen[0].or(low.lookup(code)), seen[1].or(high.lookup(code))];
        }
    }
    for (part, seen) in seen[..V::PARTS].iter().enumerate() {
        ones(seen[0]).add(ones(seen[1])).store(&mut counts, part);
    }
    counts
}

/// A bit for each of the `32 * SPANS` codes from `32 * first`, in each lane.
pub(super) type Marks<V, const SPANS: usize> = [[V; 4]; SPANS];

/// Sets the bit of each lane's code. A code's low nibble picks one of four bytes and two bits of it; its high
/// nibble picks the span and one of those bits. So a row costs a lookup for each byte or span, and one step for each pair.
#[inline(always)]
pub(super) fn mark<V: Lanes, const SPANS: usize>(seen: &mut Marks<V, SPANS>, code: V, first: usize) {
    let (low_tables, high_tables) = const { (marks::<4>(0x11, 1), marks::<8>(0x0F, 4)) };
    let (low, high) = (code.low_nibble(), code.high_nibble());
    let mut bytes = [low; 4];
    for (byte, table) in bytes.iter_mut().zip(&low_tables) {
        *byte = V::table(table).lookup(low);
    }
    for (span, seen) in seen.iter_mut().enumerate() {
        let inside = V::table(&high_tables[first + span]).lookup(high);
        for (seen, byte) in seen.iter_mut().zip(bytes) {
            *seen = seen.or(byte.and(inside));
        }
    }
}

/// Counts the different codes among the `32 * SPANS` from `32 * first`.
#[inline(always)]
fn marked<V: Lanes, const SPANS: usize>(cells: &[Line], next: &[Line], rows: &[u32], first: usize, part: usize) -> V {
    let mut seen = [[V::splat(0); 4]; SPANS];
    for &row in rows {
        V::prefetch(&next[row as usize]);
        mark(&mut seen, V::load(&cells[row as usize], part), first);
    }
    let mut count = V::splat(0);
    for span in seen {
        for bits in span {
            count = count.add(ones(bits));
        }
    }
    count
}

/// How often each code occurs in each lane, a line of `out` for each code, over at most 255 rows.
/// The length of `out` is a multiple of 16, and above every code. Two codes share a byte for 15 rows at a time.
#[inline(always)]
pub(crate) fn sizes<V: Lanes>(cells: &[Line], rows: &[u32], out: &mut [Line]) {
    debug_assert!(rows.len() < 256);
    out.fill(Line::ZERO);
    match out.as_chunks_mut().0 {
        [only] => sizes_of_group::<V>(cells, rows, None, only),
        groups => {
            for (group, out) in (0..).zip(groups) {
                sizes_of_group::<V>(cells, rows, Some(group), out);
            }
        }
    }
}

/// Adds up the codes whose high nibble is `group`. With none, all codes are below 16.
#[inline(always)]
fn sizes_of_group<V: Lanes>(cells: &[Line], rows: &[u32], group: Option<u8>, out: &mut [Line; 16]) {
    let tables = const { marks::<8>(1, 4) };
    for part in 0..V::PARTS {
        for rows in rows.chunks(15) {
            let mut pairs = [V::splat(0); 8];
            for &row in rows {
                let code = V::load(&cells[row as usize], part);
                for (pair, table) in pairs.iter_mut().zip(&tables) {
                    *pair = match group {
                        None => pair.add(V::table(table).lookup(code)),
                        Some(group) => {
                            let inside = code.and(V::splat(0xF0)).eq(V::splat(16 * group));
                            pair.add_where(V::table(table).lookup(code.low_nibble()), inside)
                        }
                    };
                }
            }
            for (pair, [even, odd]) in pairs.into_iter().zip(out.as_chunks_mut::<2>().0) {
                V::load(even, part).add(pair.low_nibble()).store(even, part);
                V::load(odd, part).add(pair.high_nibble()).store(odd, part);
            }
        }
    }
}

/// Gives codes of several planes one byte each: the last of at most 256 rows that has the same code.
/// `planes` has as many lines for each row as it has for each line of `out`.
pub(crate) struct Label<'a> {
    pub planes: &'a [Line],
    pub out: &'a mut [Line],
}

impl Kernel for Label<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        match self.planes.len() / self.out.len() {
            2 => self.sized::<V, 2>(),
            3 => self.sized::<V, 3>(),
            _ => self.sized::<V, 4>(),
        }
    }
}

impl Label<'_> {
    #[inline(always)]
    fn sized<V: Lanes, const PLANES: usize>(self) {
        let rows = self.planes.as_chunks::<PLANES>().0;
        for part in 0..V::PARTS {
            for (block, out) in self.out.chunks_mut(4).enumerate() {
                let (later, mut codes) = (&rows[4 * block..], [[V::splat(0); PLANES]; 4]);
                for (i, code) in codes.iter_mut().enumerate() {
                    for (digits, line) in code.iter_mut().zip(&later[i.min(out.len() - 1)]) {
                        *digits = V::load(line, part);
                    }
                }
                let (mut labels, mut row) = ([V::splat(0); 4], V::splat(4 * block as u8));
                for other in later {
                    for (label, code) in labels.iter_mut().zip(&codes) {
                        let mut same = code[0].eq(V::load(&other[0], part));
                        for plane in 1..PLANES {
                            same = code[plane].eq_where(V::load(&other[plane], part), same);
                        }
                        *label = label.max(row.keep(same));
                    }
                    row = row.add(V::splat(1));
                }
                for (label, line) in labels.into_iter().zip(out) {
                    label.store(line, part);
                }
            }
        }
    }
}

//! Lanes as plain arrays, which the compiler turns into SSE2, NEON or wasm SIMD.

use std::array::from_fn;

use super::{Lanes, Line};

#[derive(Clone, Copy)]
pub(super) struct Portable([u8; 16]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(u8, u8) -> u8) -> Self {
        Self(from_fn(|i| operation(self.0[i], other.0[i])))
    }

    #[inline(always)]
    fn test(self, other: Self, test: impl Fn(u8, u8) -> bool) -> Self {
        self.zip(other, |a, b| if test(a, b) { 0xFF } else { 0 })
    }
}

macro_rules! lane_by_lane {
    ($way:ident: $($name:ident = $operation:expr),* $(,)?) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            self.$way(other, $operation)
        }
    )*};
}

impl Lanes for Portable {
    const WIDTH: usize = 16;
    type Mask = Self;

    lane_by_lane! { zip:
        add = u8::wrapping_add,
        sub = u8::wrapping_sub,
        saturating_add = u8::saturating_add,
        saturating_sub = u8::saturating_sub,
        min = u8::min,
        max = u8::max,
        and = |a, b| a & b,
        or = |a, b| a | b,
        keep = |a, mask| a & mask,
    }
    lane_by_lane! { test: eq = |a, b| a == b, ne = |a, b| a != b, ge = |a, b| a >= b }

    #[inline(always)]
    fn enter<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    #[inline(always)]
    fn prefetch(_: &Line) {}
    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self([byte; 16])
    }
    #[inline(always)]
    fn load(line: &Line, part: usize) -> Self {
        Self(line.0.as_chunks().0[part])
    }
    #[inline(always)]
    fn store(self, line: &mut Line, part: usize) {
        line.0.as_chunks_mut().0[part] = self.0;
    }
    #[inline(always)]
    fn table(entries: &[u8; 16]) -> Self {
        Self(*entries)
    }
    #[inline(always)]
    fn lookup(self, index: Self) -> Self {
        Self(from_fn(|i| self.0[usize::from(index.0[i] & 15)]))
    }
    #[inline(always)]
    fn high_nibble(self) -> Self {
        Self(from_fn(|i| self.0[i] >> 4))
    }
    #[inline(always)]
    fn greatest(self) -> u8 {
        self.0.into_iter().fold(0, u8::max)
    }
    #[inline(always)]
    fn eq_where(self, other: Self, mask: Self) -> Self {
        self.eq(other).and(mask)
    }
    #[inline(always)]
    fn ne_where(self, other: Self, mask: Self) -> Self {
        self.ne(other).and(mask)
    }
    #[inline(always)]
    fn add_where(self, other: Self, mask: Self) -> Self {
        self.add(other.and(mask))
    }
    #[inline(always)]
    fn mask(bits: u64, part: usize) -> Self {
        let bytes = ((bits >> (16 * part)) as u16).to_le_bytes();
        let own = Self(from_fn(|i| 1 << (i % 8)));
        Self(from_fn(|i| bytes[i / 8])).and(own).eq(own)
    }
    #[inline(always)]
    fn bits(mask: Self, part: usize) -> u64 {
        // The multiplication moves the top bit of each byte into the top byte.
        let gather =
            |half: [u8; 8]| (u64::from_le_bytes(half) & 0x8080_8080_8080_8080).wrapping_mul(0x2_0408_1020_4081) >> 56;
        let halves = mask.0.as_chunks().0;
        (gather(halves[0]) | gather(halves[1]) << 8) << (16 * part)
    }
}

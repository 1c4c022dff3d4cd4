//! Lanes of 128 bits, on whatever the build's target always has: NEON, wasm SIMD or SSE2.

use wide::bytemuck::cast;
use wide::{i8x16, u8x16, u16x8, u16x16};

use super::{Lanes, Line, TILE};

#[derive(Clone, Copy)]
pub(crate) struct Portable(u8x16);

macro_rules! methods {
    ($(fn $name:ident ($($arguments:tt)*) $(-> $output:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name($($arguments)*) $(-> $output)? $body
    )*};
}

impl Lanes for Portable {
    const WIDTH: usize = 16;
    type Mask = u8x16;
    type Sums = [u16x8; 2];

    // `work` may be a whole step of a search, and a copy in each caller would triple the time to compile.
    #[inline(never)]
    fn enter<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    methods! {
        fn prefetch(_: &Line) {}
        fn splat(byte: u8) -> Self { Self(u8x16::splat(byte)) }
        fn load(line: &Line, part: usize) -> Self { Self(u8x16::new(line.0.as_chunks().0[part])) }
        fn store(self, line: &mut Line, part: usize) { line.0.as_chunks_mut().0[part] = self.0.to_array() }
        fn table(entries: &[u8; 16]) -> Self { Self(u8x16::new(*entries)) }
        fn lookup(self, index: Self) -> Self { Self(self.0.shuffle(index.0)) }
        fn add(self, other: Self) -> Self { Self(self.0 + other.0) }
        fn sub(self, other: Self) -> Self { Self(self.0 - other.0) }
        fn saturating_add(self, other: Self) -> Self { Self(self.0.saturating_add(other.0)) }
        fn saturating_sub(self, other: Self) -> Self { Self(self.0.saturating_sub(other.0)) }
        fn min(self, other: Self) -> Self { Self(self.0.min(other.0)) }
        fn max(self, other: Self) -> Self { Self(self.0.max(other.0)) }
        fn and(self, other: Self) -> Self { Self(self.0 & other.0) }
        fn or(self, other: Self) -> Self { Self(self.0 | other.0) }
        fn xor(self, other: Self) -> Self { Self(self.0 ^ other.0) }
        fn high_nibble(self) -> Self { Self(self.0.unbounded_shr_scalar(4)) }
        fn greatest(self) -> u8 { self.0.reduce_max() }
        fn sum(self) -> u32 { self.0.to_array().into_iter().map(u32::from).sum() }
        fn eq(self, other: Self) -> u8x16 { self.0.simd_eq(other.0) }
        fn ge(self, other: Self) -> u8x16 { self.max(other).eq(self) }
        fn eq_where(self, other: Self, mask: u8x16) -> u8x16 { self.eq(other) & mask }
        fn compare(self, other: Self, before: Option<u8x16>) -> u8x16 { self.eq(other) | before.unwrap_or(u8x16::ZERO) }
        fn repeated(compared: u8x16) -> u8x16 { compared }
        fn load_sums(sums: &[u16; TILE], part: usize) -> [u16x8; 2] { cast(sums.as_chunks::<16>().0[part]) }
        fn store_sums(sums: [u16x8; 2], out: &mut [u16; TILE], part: usize) { out.as_chunks_mut::<16>().0[part] = cast(sums) }
        fn add_sums([low, high]: [u16x8; 2], amount: u16, mask: u8x16) -> [u16x8; 2] {
            let masks: [u16x8; 2] = cast([u8x16::unpack_low(mask, mask), u8x16::unpack_high(mask, mask)]);
            [low.saturating_add(masks[0] & u16x8::splat(amount)), high.saturating_add(masks[1] & u16x8::splat(amount))]
        }
        fn sums_at_most(sums: [u16x8; 2], most: u16, part: usize) -> u64 {
            let within: u16x16 = cast(sums.map(|half| half.saturating_sub(u16x8::splat(most)).simd_eq(u16x8::ZERO)));
            Self::bits(cast(i8x16::from_i16x16_saturate(cast(within))), part)
        }
        fn add_where(self, other: Self, mask: u8x16) -> Self { self.add(other.keep(mask)) }
        fn count_where(self, mask: u8x16) -> Self { Self(self.0 - mask) }
        fn keep(self, mask: u8x16) -> Self { Self(self.0 & mask) }
        fn mask(bits: u64, part: usize) -> u8x16 {
            let pairs: u8x16 = cast(u16x8::splat(((bits >> (16 * part)) as u16).to_le()));
            let own = u8x16::new(std::array::from_fn(|lane| 1 << (lane % 8)));
            (pairs.shuffle(u8x16::new(std::array::from_fn(|lane| lane as u8 / 8))) & own).simd_eq(own)
        }
        fn bits(mask: u8x16, part: usize) -> u64 { u64::from(mask.to_bitmask()) << (16 * part) }
    }
}

//! Lanes on AVX2 and AVX-512.
//!
//! The safety argument for every intrinsic here: the vector types are private to this file, and
//! they leave it only as the type argument of a kernel started by [`run`], which takes a [`Level`]
//! as proof that detection found the instructions.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Kernel, Lanes, Line, TILE};
use crate::base::{Instructions, Level};

/// Runs a kernel on the lanes of `level`.
#[inline]
pub(super) fn run<K: Kernel>(level: Level, kernel: K) -> K::Output {
    match level.instructions() {
        Instructions::Portable => kernel.run::<super::portable::Portable>(),
        // SAFETY: a `Level` names only instructions that were detected, and these are the ones it names.
        Instructions::Avx2 => unsafe { kernel.run_avx2() },
        // SAFETY: as above.
        Instructions::Avx512 => unsafe { kernel.run_avx512() },
    }
}

/// Declares the entry points of code that is compiled for an instruction set.
///
/// They are provided methods, not functions, because rustc then compiles each instance with the
/// module of its kernel. As functions they would form one huge codegen unit, built on one core.
macro_rules! entry_points {
    ($kernels:ident::$run:ident, $closures:ident::$call:ident, $lanes:ident, $features:literal) => {
        trait $kernels: Kernel {
            /// # Safety
            /// The CPU must have the features.
            #[target_feature(enable = $features)]
            unsafe fn $run(self) -> Self::Output {
                self.run::<$lanes>()
            }
        }

        impl<K: Kernel> $kernels for K {}

        trait $closures<T>: FnOnce() -> T + Sized {
            /// # Safety
            /// The CPU must have the features.
            #[target_feature(enable = $features)]
            #[inline(never)]
            unsafe fn $call(self) -> T {
                self()
            }
        }

        impl<T, F: FnOnce() -> T> $closures<T> for F {}
    };
}

entry_points!(Avx2Kernel::run_avx2, Avx2Closure::call_avx2, Avx2, "avx2,bmi1,bmi2,popcnt,lzcnt");
entry_points!(
    Avx512Kernel::run_avx512,
    Avx512Closure::call_avx512,
    Avx512,
    "avx512f,avx512bw,avx512vl,bmi1,bmi2,popcnt,lzcnt"
);

/// Methods whose bodies are intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident $(<$generic:ident>)? ($($arguments:tt)*) $(-> $output:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name $(<$generic>)? ($($arguments)*) $(-> $output)? {
            // SAFETY: the CPU has the instructions (see the top of the file), and every pointer
            // comes from a reference to at least as many bytes as are read or written.
            unsafe { $body }
        }
    )*};
}

#[inline(always)]
fn greatest_of_32(lanes: __m256i) -> u8 {
    // SAFETY: both callers have AVX2 (see the top of the file).
    unsafe {
        let half = _mm_max_epu8(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
        let inverse = _mm_xor_si128(half, _mm_set1_epi8(-1));
        !(_mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epu8(inverse, _mm_srli_epi16(inverse, 8)))) as u8)
    }
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Lanes for Avx2 {
    const WIDTH: usize = 32;
    type Mask = __m256i;
    type Sums = [__m256i; 2];

    intrinsics! {
        fn enter<T>(work: impl FnOnce() -> T) -> T { work.call_avx2() }
        fn prefetch(line: &Line) { _mm_prefetch(line.0.as_ptr().cast(), _MM_HINT_T0) }
        fn splat(byte: u8) -> Self { Self(_mm256_set1_epi8(byte as i8)) }
        fn load(line: &Line, part: usize) -> Self { Self(_mm256_loadu_si256(line.0[part * 32..][..32].as_ptr().cast())) }
        fn store(self, line: &mut Line, part: usize) { _mm256_storeu_si256(line.0[part * 32..][..32].as_mut_ptr().cast(), self.0) }
        fn table(entries: &[u8; 16]) -> Self { Self(_mm256_broadcastsi128_si256(_mm_loadu_si128(entries.as_ptr().cast()))) }
        fn lookup(self, index: Self) -> Self { Self(_mm256_shuffle_epi8(self.0, index.0)) }
        fn add(self, other: Self) -> Self { Self(_mm256_add_epi8(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm256_sub_epi8(self.0, other.0)) }
        fn saturating_add(self, other: Self) -> Self { Self(_mm256_adds_epu8(self.0, other.0)) }
        fn saturating_sub(self, other: Self) -> Self { Self(_mm256_subs_epu8(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(_mm256_min_epu8(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm256_max_epu8(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn high_nibble(self) -> Self { Self(_mm256_srli_epi16(self.0, 4)).low_nibble() }
        fn sum(self) -> u32 {
            let sums = _mm256_sad_epu8(self.0, _mm256_setzero_si256());
            let half = _mm_add_epi64(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
            _mm_cvtsi128_si32(_mm_add_epi64(half, _mm_unpackhi_epi64(half, half))) as u32
        }
        fn eq(self, other: Self) -> __m256i { _mm256_cmpeq_epi8(self.0, other.0) }
        fn ge(self, other: Self) -> __m256i { _mm256_cmpeq_epi8(self.max(other).0, self.0) }
        fn eq_where(self, other: Self, mask: __m256i) -> __m256i { _mm256_and_si256(self.eq(other), mask) }
        fn compare(self, other: Self, before: Option<__m256i>) -> __m256i { _mm256_or_si256(self.eq(other), before.unwrap_or(Self::splat(0).0)) }
        fn load_sums(sums: &[u16; TILE], part: usize) -> [__m256i; 2] { sums[part * 32..][..32].as_ptr().cast::<[__m256i; 2]>().read_unaligned() }
        fn store_sums(sums: [__m256i; 2], out: &mut [u16; TILE], part: usize) { out[part * 32..][..32].as_mut_ptr().cast::<[__m256i; 2]>().write_unaligned(sums) }
        fn add_sums(sums: [__m256i; 2], amount: u16, mask: __m256i) -> [__m256i; 2] {
            let (mask, amount) = (_mm256_permute4x64_epi64(mask, 0b11_01_10_00), _mm256_set1_epi16(amount as i16));
            let low = _mm256_adds_epu16(sums[0], _mm256_and_si256(_mm256_unpacklo_epi8(mask, mask), amount));
            [low, _mm256_adds_epu16(sums[1], _mm256_and_si256(_mm256_unpackhi_epi8(mask, mask), amount))]
        }
        fn sums_at_most(sums: [__m256i; 2], most: u16, part: usize) -> u64 {
            let most = _mm256_set1_epi16(most as i16);
            let low = _mm256_cmpeq_epi16(_mm256_max_epu16(sums[0], most), most);
            let high = _mm256_cmpeq_epi16(_mm256_max_epu16(sums[1], most), most);
            Self::bits(_mm256_permute4x64_epi64(_mm256_packs_epi16(low, high), 0b11_01_10_00), part)
        }
        fn add_where(self, other: Self, mask: __m256i) -> Self { Self(_mm256_add_epi8(self.0, other.keep(mask).0)) }
        fn count_where(self, mask: __m256i) -> Self { Self(_mm256_sub_epi8(self.0, mask)) }
        fn keep(self, mask: __m256i) -> Self { Self(_mm256_and_si256(self.0, mask)) }
        fn mask(bits: u64, part: usize) -> __m256i {
            let byte_of_lane = _mm256_setr_epi64x(0, 0x0101_0101_0101_0101, 0x0202_0202_0202_0202, 0x0303_0303_0303_0303);
            let own = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
            let spread = _mm256_shuffle_epi8(_mm256_set1_epi32((bits >> (32 * part)) as i32), byte_of_lane);
            _mm256_cmpeq_epi8(_mm256_and_si256(spread, own), own)
        }
        fn bits(mask: __m256i, part: usize) -> u64 { u64::from(_mm256_movemask_epi8(mask) as u32) << (32 * part) }
    }

    #[inline(always)]
    fn greatest(self) -> u8 {
        greatest_of_32(self.0)
    }

    #[inline(always)]
    fn repeated(compared: __m256i) -> __m256i {
        compared
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Lanes for Avx512 {
    const WIDTH: usize = 64;
    type Mask = u64;
    type Sums = [__m512i; 2];

    intrinsics! {
        fn enter<T>(work: impl FnOnce() -> T) -> T { work.call_avx512() }
        fn prefetch(line: &Line) { _mm_prefetch(line.0.as_ptr().cast(), _MM_HINT_T0) }
        fn splat(byte: u8) -> Self { Self(_mm512_set1_epi8(byte as i8)) }
        fn load(line: &Line, _: usize) -> Self { Self(_mm512_loadu_si512(line.0.as_ptr().cast())) }
        fn store(self, line: &mut Line, _: usize) { _mm512_storeu_si512(line.0.as_mut_ptr().cast(), self.0) }
        fn table(entries: &[u8; 16]) -> Self { Self(_mm512_broadcast_i32x4(_mm_loadu_si128(entries.as_ptr().cast()))) }
        fn lookup(self, index: Self) -> Self { Self(_mm512_shuffle_epi8(self.0, index.0)) }
        fn add(self, other: Self) -> Self { Self(_mm512_add_epi8(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm512_sub_epi8(self.0, other.0)) }
        fn saturating_add(self, other: Self) -> Self { Self(_mm512_adds_epu8(self.0, other.0)) }
        fn saturating_sub(self, other: Self) -> Self { Self(_mm512_subs_epu8(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(_mm512_min_epu8(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm512_max_epu8(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn high_nibble(self) -> Self { Self(_mm512_srli_epi16(self.0, 4)).low_nibble() }
        fn greatest(self) -> u8 { greatest_of_32(_mm256_max_epu8(_mm512_castsi512_si256(self.0), _mm512_extracti64x4_epi64(self.0, 1))) }
        fn sum(self) -> u32 { _mm512_reduce_add_epi64(_mm512_sad_epu8(self.0, _mm512_setzero_si512())) as u32 }
        fn eq(self, other: Self) -> u64 { _mm512_cmpeq_epu8_mask(self.0, other.0) }
        fn ge(self, other: Self) -> u64 { _mm512_cmpge_epu8_mask(self.0, other.0) }
        fn eq_where(self, other: Self, mask: u64) -> u64 { _mm512_mask_cmpeq_epu8_mask(mask, self.0, other.0) }
        fn compare(self, other: Self, before: Option<u64>) -> u64 { _mm512_mask_cmpneq_epu8_mask(before.unwrap_or(u64::MAX), self.0, other.0) }
        fn add_where(self, other: Self, mask: u64) -> Self { Self(_mm512_mask_add_epi8(self.0, mask, self.0, other.0)) }
        fn keep(self, mask: u64) -> Self { Self(_mm512_maskz_mov_epi8(mask, self.0)) }
        fn load_sums(sums: &[u16; TILE], _: usize) -> [__m512i; 2] { sums.as_ptr().cast::<[__m512i; 2]>().read_unaligned() }
        fn store_sums(sums: [__m512i; 2], out: &mut [u16; TILE], _: usize) { out.as_mut_ptr().cast::<[__m512i; 2]>().write_unaligned(sums) }
        fn add_sums([low, high]: [__m512i; 2], amount: u16, mask: u64) -> [__m512i; 2] {
            let amount = _mm512_set1_epi16(amount as i16);
            [_mm512_mask_adds_epu16(low, mask as u32, low, amount), _mm512_mask_adds_epu16(high, (mask >> 32) as u32, high, amount)]
        }
        fn sums_at_most([low, high]: [__m512i; 2], most: u16, _: usize) -> u64 {
            let most = _mm512_set1_epi16(most as i16);
            u64::from(_mm512_cmple_epu16_mask(low, most)) | u64::from(_mm512_cmple_epu16_mask(high, most)) << 32
        }
    }

    #[inline(always)]
    fn repeated(compared: u64) -> u64 {
        !compared
    }

    #[inline(always)]
    fn mask(bits: u64, _: usize) -> u64 {
        bits
    }

    #[inline(always)]
    fn bits(mask: u64, _: usize) -> u64 {
        mask
    }
}

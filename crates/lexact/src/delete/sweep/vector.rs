//! A row of 512 bits in each instruction set.
#![allow(unsafe_code)]

use bytemuck::{Pod, Zeroable};

/// One bit for each subset of nine letters. The subset's bit mask is the index of its bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row(pub [u64; 8]);

/// In one machine word, the subsets that hold letter 0, letter 1 and so on.
const HOLDS: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

/// For each set of the nine letters, the subsets that hold none of it.
pub(super) static AVOIDING: [Row; 512] = {
    let mut rows = [Row([0; 8]); 512];
    let mut set = 0;
    while set < 512 {
        let (mut bits, mut i) = (!0, 0);
        while i < 6 {
            if set >> i & 1 != 0 {
                bits &= !HOLDS[i];
            }
            i += 1;
        }
        let mut lane = 0;
        while lane < 8 {
            if lane & set >> 6 == 0 {
                rows[set].0[lane] = bits;
            }
            lane += 1;
        }
        set += 1;
    }
    rows
};

/// A [`Row`] in registers.
pub(super) trait Vector: Copy {
    fn load(row: &Row) -> Self;
    fn row(self) -> Row;
    fn or(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn is_zero(self) -> bool;
    /// The subsets from which deleting one letter gives a subset in `self`.
    fn parents(self) -> Self;
    /// Hints that `row` will soon be read.
    fn prefetch(_row: &Row) {}
}

/// The portable path, which compilers turn into SSE2, NEON or wasm vectors.
impl Vector for Row {
    #[inline(always)]
    fn load(row: &Row) -> Self {
        *row
    }

    #[inline(always)]
    fn row(self) -> Row {
        self
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Row(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Row(std::array::from_fn(|i| self.0[i] & other.0[i]))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Row(std::array::from_fn(|i| self.0[i] ^ other.0[i]))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    fn parents(self) -> Self {
        let [a, b, c, d, e, f, g, _] = self.0;
        let mut parents = [0, a, a, b | c, a, b | e, c | e, d | f | g];
        for (letter, holds) in HOLDS.into_iter().enumerate() {
            for (parent, word) in parents.iter_mut().zip(self.0) {
                *parent |= word << (1 << letter) & holds;
            }
        }
        Row(parents)
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) mod x86 {
    //! The safety of every block here is the same: the intrinsics need only their instruction set, and
    //! these types are named only by functions that are compiled for it and called after it was detected.

    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{HOLDS, Row, Vector};

    #[inline(always)]
    fn prefetch(row: &Row) {
        // SAFETY: every x86-64 CPU has this hint, and it reads nothing that the program can see.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(row).cast()) }
    }

    #[derive(Clone, Copy)]
    pub(in crate::delete::sweep) struct Avx512(__m512i);

    impl Vector for Avx512 {
        #[inline(always)]
        fn load(row: &Row) -> Self {
            // SAFETY: both types are 64 bytes in which any bits are valid.
            Self(unsafe { transmute::<Row, __m512i>(*row) })
        }

        #[inline(always)]
        fn row(self) -> Row {
            // SAFETY: both types are 64 bytes in which any bits are valid.
            unsafe { transmute::<__m512i, Row>(self.0) }
        }

        #[inline(always)]
        fn or(self, other: Self) -> Self {
            // SAFETY: see the module.
            Self(unsafe { _mm512_or_si512(self.0, other.0) })
        }

        #[inline(always)]
        fn and(self, other: Self) -> Self {
            // SAFETY: see the module.
            Self(unsafe { _mm512_and_si512(self.0, other.0) })
        }

        #[inline(always)]
        fn xor(self, other: Self) -> Self {
            // SAFETY: see the module.
            Self(unsafe { _mm512_xor_si512(self.0, other.0) })
        }

        #[inline(always)]
        fn is_zero(self) -> bool {
            // SAFETY: see the module.
            unsafe { _mm512_test_epi64_mask(self.0, self.0) == 0 }
        }

        #[inline(always)]
        fn parents(self) -> Self {
            /// The truth tables of `a | b | c` and of `a | b & c`.
            const ANY: i32 = 0xFE;
            const OR_AND: i32 = 0xF8;
            let x = self.0;
            // SAFETY: see the module.
            unsafe {
                let holds = |letter: usize| HOLDS[letter] as i64;
                let mut near = _mm512_slli_epi16::<8>(x);
                near = _mm512_ternarylogic_epi64::<OR_AND>(near, _mm512_add_epi64(x, x), _mm512_set1_epi64(holds(0)));
                near =
                    _mm512_ternarylogic_epi64::<OR_AND>(near, _mm512_slli_epi64::<2>(x), _mm512_set1_epi64(holds(1)));
                let mut far = _mm512_ternarylogic_epi64::<ANY>(
                    _mm512_slli_epi32::<16>(x),
                    _mm512_slli_epi64::<32>(x),
                    _mm512_bslli_epi128::<8>(x),
                );
                near =
                    _mm512_ternarylogic_epi64::<OR_AND>(near, _mm512_slli_epi64::<4>(x), _mm512_set1_epi64(holds(2)));
                far = _mm512_or_si512(far, _mm512_maskz_permutex_epi64::<0x44>(0xCC, x));
                Self(_mm512_ternarylogic_epi64::<ANY>(near, far, _mm512_alignr_epi64::<4>(x, _mm512_setzero_si512())))
            }
        }

        #[inline(always)]
        fn prefetch(row: &Row) {
            prefetch(row);
        }
    }

    /// The subsets without the ninth letter, and those with it.
    #[derive(Clone, Copy)]
    pub(in crate::delete::sweep) struct Avx2([__m256i; 2]);

    /// [`Vector::parents`] for eight letters.
    #[inline(always)]
    fn half_parents(x: __m256i) -> __m256i {
        // SAFETY: see the module.
        unsafe {
            let mut parents = _mm256_permute2x128_si256::<0x08>(x, x);
            for moved in [
                _mm256_and_si256(_mm256_add_epi64(x, x), _mm256_set1_epi64x(HOLDS[0] as i64)),
                _mm256_and_si256(_mm256_slli_epi64::<2>(x), _mm256_set1_epi64x(HOLDS[1] as i64)),
                _mm256_and_si256(_mm256_slli_epi64::<4>(x), _mm256_set1_epi64x(HOLDS[2] as i64)),
                _mm256_slli_epi16::<8>(x),
                _mm256_slli_epi32::<16>(x),
                _mm256_slli_epi64::<32>(x),
                _mm256_bslli_epi128::<8>(x),
            ] {
                parents = _mm256_or_si256(parents, moved);
            }
            parents
        }
    }

    impl Vector for Avx2 {
        #[inline(always)]
        fn load(row: &Row) -> Self {
            // SAFETY: both types are 64 bytes in which any bits are valid.
            Self(unsafe { transmute::<Row, [__m256i; 2]>(*row) })
        }

        #[inline(always)]
        fn row(self) -> Row {
            // SAFETY: both types are 64 bytes in which any bits are valid.
            unsafe { transmute::<[__m256i; 2], Row>(self.0) }
        }

        #[inline(always)]
        fn or(self, other: Self) -> Self {
            // SAFETY: see the module.
            unsafe { Self([_mm256_or_si256(self.0[0], other.0[0]), _mm256_or_si256(self.0[1], other.0[1])]) }
        }

        #[inline(always)]
        fn and(self, other: Self) -> Self {
            // SAFETY: see the module.
            unsafe { Self([_mm256_and_si256(self.0[0], other.0[0]), _mm256_and_si256(self.0[1], other.0[1])]) }
        }

        #[inline(always)]
        fn xor(self, other: Self) -> Self {
            // SAFETY: see the module.
            unsafe { Self([_mm256_xor_si256(self.0[0], other.0[0]), _mm256_xor_si256(self.0[1], other.0[1])]) }
        }

        #[inline(always)]
        fn is_zero(self) -> bool {
            // SAFETY: see the module.
            unsafe {
                let both = _mm256_or_si256(self.0[0], self.0[1]);
                _mm256_testz_si256(both, both) != 0
            }
        }

        #[inline(always)]
        fn parents(self) -> Self {
            let [low, high] = self.0;
            // SAFETY: see the module.
            Self([half_parents(low), unsafe { _mm256_or_si256(half_parents(high), low) }])
        }

        #[inline(always)]
        fn prefetch(row: &Row) {
            prefetch(row);
        }
    }
}

//! Which vector instructions the CPU has. Every kernel of the library is dispatched on this one choice.

/// An instruction set that this CPU has. Only detection makes one, which the kernels' safety relies on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Level(Instructions);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Instructions {
    /// What the build's target always has: SSE2, NEON or wasm SIMD.
    Portable,
    /// AVX2, with BMI1, BMI2, POPCNT and LZCNT.
    #[cfg(target_arch = "x86_64")]
    Avx2,
    /// All of the above, and AVX-512 F, BW and VL.
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Level {
    /// Every level of this CPU, the fastest last.
    pub fn all() -> Vec<Self> {
        let levels = std::iter::once(Instructions::Portable);
        #[cfg(target_arch = "x86_64")]
        let levels = {
            macro_rules! has {
                ($($feature:tt),*) => { $(is_x86_feature_detected!($feature))&&* };
            }
            let avx2 = has!("avx2", "bmi1", "bmi2", "popcnt", "lzcnt");
            let avx512 = avx2 && has!("avx512f", "avx512bw", "avx512vl");
            levels.chain(avx2.then_some(Instructions::Avx2)).chain(avx512.then_some(Instructions::Avx512))
        };
        levels.map(Self).collect()
    }

    pub fn best() -> Self {
        Self::all().pop().unwrap_or(Self(Instructions::Portable))
    }

    #[inline(always)]
    pub fn instructions(self) -> Instructions {
        self.0
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => "avx512",
        }
    }
}

//! One vector of floats, or of pairs of 16-bit integers, in the widest form that the build allows.

use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
use std::ops::{Add, Mul, Sub};

#[cfg(not(target_feature = "avx512bw"))]
use std::arch::x86_64::{
    __m256 as Floats, _mm256_add_epi32 as add_words, _mm256_add_ps as add, _mm256_and_si256 as and,
    _mm256_castps_si256 as to_bits, _mm256_castsi256_ps as from_bits,
    _mm256_cvtepi32_ps as to_floats, _mm256_cvtps_epi32 as rounded, _mm256_div_ps as divide,
    _mm256_fmadd_ps as mul_add, _mm256_madd_epi16 as dot, _mm256_max_ps as max,
    _mm256_mul_ps as mul, _mm256_or_si256 as or, _mm256_set1_epi32 as splat_word,
    _mm256_set1_ps as splat, _mm256_slli_epi32 as shift_left, _mm256_sqrt_ps as sqrt,
    _mm256_srai_epi32 as shift_right, _mm256_sub_ps as sub,
};
#[cfg(target_feature = "avx512bw")]
#[cfg_attr(target_feature = "avx512vnni", expect(unused_imports))]
use std::arch::x86_64::{
    __m512 as Floats, _mm512_add_epi32 as add_words, _mm512_add_ps as add, _mm512_and_si512 as and,
    _mm512_castps_si512 as to_bits, _mm512_castsi512_ps as from_bits,
    _mm512_cvtepi32_ps as to_floats, _mm512_cvtps_epi32 as rounded, _mm512_div_ps as divide,
    _mm512_fmadd_ps as mul_add, _mm512_madd_epi16 as dot, _mm512_max_ps as max,
    _mm512_mul_ps as mul, _mm512_or_si512 as or, _mm512_set1_epi32 as splat_word,
    _mm512_set1_ps as splat, _mm512_slli_epi32 as shift_left, _mm512_sqrt_ps as sqrt,
    _mm512_srai_epi32 as shift_right, _mm512_sub_ps as sub,
};

pub const LANES: usize = size_of::<Floats>() / size_of::<f32>();

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Lanes(Floats);

/// Declares methods that are each one expression of intrinsics.
macro_rules! operations {
    ($($(#[$note:meta])* $open:vis fn $name:ident($($argument:tt)*) = $body:expr;)*) => {$(
        $(#[$note])*
        #[inline(always)]
        $open fn $name($($argument)*) -> Self {
            // SAFETY: `kernels.py` builds this for the host, and only for one with AVX2 and FMA.
            Self(unsafe { $body })
        }
    )*};
}

impl Lanes {
    // SAFETY: any bits are a vector.
    pub const ZERO: Self = unsafe { std::mem::zeroed() };

    operations! {
        pub fn splat(value: f32) = splat(value);
        pub fn splat_pair(pair: i32) = from_bits(splat_word(pair));
        pub fn mul_add(self, factor: Self, other: Self) = mul_add(self.0, factor.0, other.0);
        pub fn max(self, other: Self) = max(self.0, other.0);
        pub fn abs(self) = from_bits(and(to_bits(self.0), splat_word(i32::MAX)));
        pub fn sqrt(self) = sqrt(self.0);
        pub fn over(self, divisor: Self) = divide(self.0, divisor.0);
        /// Zero in the lanes where `gate` is not positive.
        pub fn gated(self, gate: Self) =
            from_bits(and(to_bits(self.0), shift_right::<31>(to_bits(sub(splat(0.0), gate.0)))));
        /// Both rounded to 16-bit integers, which they must fit.
        pub fn paired(self, other: Self) = from_bits(or(
            and(rounded(self.0), splat_word(0xffff)),
            shift_left::<16>(rounded(other.0)),
        ));
        /// Adds the products of two vectors of pairs to these 32-bit sums.
        #[cfg(not(all(target_feature = "avx512bw", target_feature = "avx512vnni")))]
        pub fn add_dot(self, left: Self, right: Self) =
            from_bits(add_words(to_bits(self.0), dot(to_bits(left.0), to_bits(right.0))));
        /// The same in one instruction, which the compiler would split in two.
        #[cfg(all(target_feature = "avx512bw", target_feature = "avx512vnni"))]
        pub fn add_dot(self, left: Self, right: Self) = {
            let mut sums = self.0;
            std::arch::asm!(
                "vpdpwssd {}, {}, {}", inout(zmm_reg) sums, in(zmm_reg) left.0, in(zmm_reg) right.0,
                options(pure, nomem, nostack, preserves_flags),
            );
            sums
        };
        /// From 32-bit sums.
        pub fn to_floats(self) = to_floats(to_bits(self.0));
    }

    #[inline(always)]
    pub fn scale_add(self, factor: f32, other: Self) -> Self {
        self.mul_add(Self::splat(factor), other)
    }

    pub fn largest(self) -> f32 {
        // SAFETY: the vector is so many floats.
        let values: [f32; LANES] = unsafe { std::mem::transmute(self) };
        values.into_iter().fold(f32::MIN, f32::max)
    }
}

impl Add for Lanes {
    type Output = Self;
    operations! { fn add(self, other: Self) = add(self.0, other.0); }
}

impl Sub for Lanes {
    type Output = Self;
    operations! { fn sub(self, other: Self) = sub(self.0, other.0); }
}

impl Mul for Lanes {
    type Output = Self;
    operations! { fn mul(self, other: Self) = mul(self.0, other.0); }
}

/// Starts a cache line on its way to the second-level cache.
#[inline(always)]
pub fn prefetch(address: usize) {
    // SAFETY: a prefetch of any address is harmless.
    unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::without_provenance(address)) }
}

//! AVX2 with FMA: floats, 16-bit integers and, with AVX-VNNI, 8-bit ones.

use super::simd::{Simd, block_access, intrinsics};
use super::{Kernels, entry_points};
use crate::net::tensor::Block;
use bytemuck::cast;
use std::arch::asm;
use std::arch::x86_64::*;

type Vector = __m256;

#[derive(Clone, Copy)]
struct Avx2<const INTEGER: bool, const VNNI: bool>;

fn detected() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")
}

pub fn floats() -> Option<Kernels> {
    detected().then_some(entry_points!("avx2-f32", Avx2::<false, false>, "avx2,fma"))
}

pub fn integers() -> Option<Kernels> {
    detected().then_some(entry_points!("avx2-i16", Avx2::<true, false>, "avx2,fma"))
}

pub fn integers_with_vnni() -> Option<Kernels> {
    (detected() && is_x86_feature_detected!("avxvnni")).then_some(entry_points!(
        "avxvnni-i16",
        Avx2::<true, true>,
        "avx2,fma,avxvnni"
    ))
}

/// Hides where a sum came from. LLVM would otherwise reorder integer additions into trees, which
/// need more registers than there are.
#[target_feature(enable = "avx2")]
#[inline]
fn pinned(mut sum: __m256i) -> __m256i {
    // SAFETY: the assembly is only a comment.
    unsafe {
        asm!("/* {0} */", inout(ymm_reg) sum, options(pure, nomem, nostack, preserves_flags))
    };
    sum
}

/// Rounds to 16-bit integers.
#[target_feature(enable = "avx2")]
#[inline]
fn shorts(value: Vector) -> __m128i {
    let wide = _mm256_cvtps_epi32(value);
    _mm_packs_epi32(_mm256_castsi256_si128(wide), _mm256_extracti128_si256::<1>(wide))
}

impl<const INTEGER: bool, const VNNI: bool> Simd for Avx2<INTEGER, VNNI> {
    type Vector = Vector;
    const LANES: usize = 8;
    const ROWS: usize = 5;
    const INTEGER: bool = INTEGER;
    const HAS_BYTES: bool = VNNI;

    block_access!();

    intrinsics! {
        splat(value: f32) -> Vector = _mm256_set1_ps(value);
        add(a: Vector, b: Vector) -> Vector = _mm256_add_ps(a, b);
        sub(a: Vector, b: Vector) -> Vector = _mm256_sub_ps(a, b);
        mul(a: Vector, b: Vector) -> Vector = _mm256_mul_ps(a, b);
        div(a: Vector, b: Vector) -> Vector = _mm256_div_ps(a, b);
        max(a: Vector, b: Vector) -> Vector = _mm256_max_ps(a, b);
        min(a: Vector, b: Vector) -> Vector = _mm256_min_ps(a, b);
        mul_add(a: Vector, b: Vector, c: Vector) -> Vector = _mm256_fmadd_ps(a, b, c);
        low_bits_to_exponent(value: Vector) -> Vector = cast(_mm256_slli_epi32::<23>(cast(value)));
        integer_to_float(bits: Vector) -> Vector = _mm256_cvtepi32_ps(cast(bits));
        pair(low: Vector, high: Vector) -> Vector = {
            let high = _mm256_slli_epi32::<16>(_mm256_cvtps_epi32(high));
            cast(_mm256_blend_epi16::<0xaa>(_mm256_cvtps_epi32(low), high))
        };
        accumulate_bytes(sum: Vector, weights: Vector, word: Vector) -> Vector =
            cast(_mm256_dpbusd_avx_epi32(cast(sum), cast(word), cast(weights)));
        store_bytes(words: &mut [f32], part: usize, value: Vector) -> () = {
            let shorts = shorts(value);
            words.as_chunks_mut::<2>().0[part] = cast(_mm_cvtsi128_si64(_mm_packus_epi16(shorts, shorts)));
        };
        prefetch(block: *const Block) -> () = _mm_prefetch::<_MM_HINT_T0>(block.cast());
        sum_lanes(value: Vector) -> f32 = {
            let four = _mm_add_ps(_mm256_castps256_ps128(value), _mm256_extractf128_ps::<1>(value));
            let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
        };
        accumulate(sum: Vector, weights: Vector, word: Vector) -> Vector = match (INTEGER, VNNI) {
            (true, true) => cast(_mm256_dpwssds_avx_epi32(cast(sum), cast(weights), cast(word))),
            (true, false) => {
                let products = _mm256_madd_epi16(cast(weights), cast(word));
                cast(pinned(_mm256_add_epi32(cast(sum), products)))
            }
            (false, _) => _mm256_fmadd_ps(weights, word, sum),
        };
        store_operands(words: &mut [f32], part: usize, value: Vector) -> () = if INTEGER {
            words.as_chunks_mut::<4>().0[part] = cast(shorts(value));
        } else {
            words.as_chunks_mut::<8>().0[part] = cast(value);
        };
    }
}

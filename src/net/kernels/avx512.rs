//! AVX-512: floats, or integers with VNNI.

use super::simd::{Simd, block_access, intrinsics};
use super::{Kernels, entry_points};
use crate::net::tensor::Block;
use bytemuck::cast;
use std::arch::x86_64::*;

type Vector = __m512;

#[derive(Clone, Copy)]
struct Avx512<const INTEGER: bool>;

pub fn floats() -> Option<Kernels> {
    is_x86_feature_detected!("avx512f").then_some(entry_points!(
        "avx512-f32",
        Avx512::<false>,
        "avx512f"
    ))
}

pub fn integers() -> Option<Kernels> {
    (is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vnni"))
    .then_some(entry_points!("avx512-i16", Avx512::<true>, "avx512f,avx512bw,avx512dq,avx512vnni"))
}

impl<const INTEGER: bool> Simd for Avx512<INTEGER> {
    type Vector = Vector;
    const LANES: usize = 16;
    const ROWS: usize = 13;
    const PANEL: usize = 2;
    const INTEGER: bool = INTEGER;
    const HAS_BYTES: bool = INTEGER;

    block_access!();

    intrinsics! {
        splat(value: f32) -> Vector = _mm512_set1_ps(value);
        add(a: Vector, b: Vector) -> Vector = _mm512_add_ps(a, b);
        sub(a: Vector, b: Vector) -> Vector = _mm512_sub_ps(a, b);
        mul(a: Vector, b: Vector) -> Vector = _mm512_mul_ps(a, b);
        // A reciprocal of 14 bits is as fine as the integers.
        div(a: Vector, b: Vector) -> Vector =
            if INTEGER { _mm512_mul_ps(a, _mm512_rcp14_ps(b)) } else { _mm512_div_ps(a, b) };
        max(a: Vector, b: Vector) -> Vector = _mm512_max_ps(a, b);
        min(a: Vector, b: Vector) -> Vector = _mm512_min_ps(a, b);
        mul_add(a: Vector, b: Vector, c: Vector) -> Vector = _mm512_fmadd_ps(a, b, c);
        low_bits_to_exponent(value: Vector) -> Vector = cast(_mm512_slli_epi32::<23>(cast(value)));
        sum_lanes(value: Vector) -> f32 = _mm512_reduce_add_ps(value);
        max_lane(value: Vector) -> f32 = _mm512_reduce_max_ps(value);
        integer_to_float(bits: Vector) -> Vector = _mm512_cvtepi32_ps(cast(bits));
        pair(low: Vector, high: Vector) -> Vector = {
            let high = _mm512_slli_epi32::<16>(_mm512_cvtps_epi32(high));
            cast(_mm512_mask_blend_epi16(0xaaaa_aaaa, _mm512_cvtps_epi32(low), high))
        };
        accumulate_bytes(sum: Vector, weights: Vector, word: Vector) -> Vector =
            cast(_mm512_dpbusd_epi32(cast(sum), cast(word), cast(weights)));
        store_bytes(words: &mut [f32], part: usize, value: Vector) -> () =
            words.as_chunks_mut::<4>().0[part] = cast(_mm512_cvtepi32_epi8(_mm512_cvtps_epi32(value)));
        prefetch(block: *const Block) -> () = _mm_prefetch::<_MM_HINT_T0>(block.cast());
        // No sum overflows, but LLVM would split the wrapping form into two slower instructions.
        accumulate(sum: Vector, weights: Vector, word: Vector) -> Vector = if INTEGER {
            cast(_mm512_dpwssds_epi32(cast(sum), cast(weights), cast(word)))
        } else {
            _mm512_fmadd_ps(weights, word, sum)
        };
        store_operands(words: &mut [f32], part: usize, value: Vector) -> () = if INTEGER {
            words.as_chunks_mut::<8>().0[part] = cast(_mm512_cvtepi32_epi16(_mm512_cvtps_epi32(value)));
        } else {
            words.as_chunks_mut::<16>().0[part] = cast(value);
        };
    }

    #[inline(always)]
    fn exp2(self, power: Vector) -> Vector {
        if !INTEGER {
            return self.exp2_by_bits(power);
        }
        let power = self.max(power, self.splat(-58.0));
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let fraction = _mm512_reduce_ps::<{ _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC }>(power);
            let series =
                self.series(fraction, [0.078_024_52, 0.226_067_16, 0.695_833_56, 0.999_925_2]);
            _mm512_scalef_ps(series, power)
        }
    }
}

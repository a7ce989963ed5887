//! NEON: floats, and 8-bit integers where it has dot products. Its 16-bit multiply-adds take no more
//! lanes than floats do.

use super::simd::{Simd, block_access, intrinsics};
use super::{Kernels, entry_points};
use crate::net::tensor::Block;
use bytemuck::cast;
use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};

type Vector = float32x4_t;

#[derive(Clone, Copy)]
struct Neon<const DOTS: bool>;

pub fn floats() -> Option<Kernels> {
    is_aarch64_feature_detected!("neon").then_some(entry_points!("neon-f32", Neon::<false>, "neon"))
}

pub fn bytes() -> Option<Kernels> {
    let kernels = entry_points!("neon-i8", Neon::<true>, "neon,dotprod");
    is_aarch64_feature_detected!("dotprod").then_some(Kernels { uses_bytes: true, ..kernels })
}

/// Stable Rust has no intrinsic for this instruction.
#[target_feature(enable = "neon,dotprod")]
#[inline]
fn dot_products(mut sum: Vector, weights: Vector, word: Vector) -> Vector {
    // SAFETY: it works on these registers alone, and the function's features include it.
    unsafe {
        asm!(
            "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
            inout(vreg) sum, in(vreg) weights, in(vreg) word,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sum
}

impl<const DOTS: bool> Simd for Neon<DOTS> {
    type Vector = Vector;
    const LANES: usize = 4;
    const ROWS: usize = 5;
    const HAS_BYTES: bool = DOTS;

    block_access!();

    intrinsics! {
        splat(value: f32) -> Vector = vdupq_n_f32(value);
        add(a: Vector, b: Vector) -> Vector = vaddq_f32(a, b);
        sub(a: Vector, b: Vector) -> Vector = vsubq_f32(a, b);
        mul(a: Vector, b: Vector) -> Vector = vmulq_f32(a, b);
        div(a: Vector, b: Vector) -> Vector = vdivq_f32(a, b);
        max(a: Vector, b: Vector) -> Vector = vmaxq_f32(a, b);
        min(a: Vector, b: Vector) -> Vector = vminq_f32(a, b);
        mul_add(a: Vector, b: Vector, c: Vector) -> Vector = vfmaq_f32(c, a, b);
        low_bits_to_exponent(value: Vector) -> Vector = cast(vshlq_n_u32::<23>(cast(value)));
        sum_lanes(value: Vector) -> f32 = vaddvq_f32(value);
        max_lane(value: Vector) -> f32 = vmaxvq_f32(value);
        integer_to_float(bits: Vector) -> Vector = vcvtq_f32_s32(cast(bits));
        accumulate_bytes(sum: Vector, weights: Vector, word: Vector) -> Vector =
            dot_products(sum, weights, word);
        store_bytes(words: &mut [f32], part: usize, value: Vector) -> () = {
            let shorts = vmovn_s32(vcvtnq_s32_f32(value));
            words[part] = cast::<_, [f32; 2]>(vmovn_s16(vcombine_s16(shorts, shorts)))[0];
        };
    }

    #[inline(always)]
    fn store_operands(self, words: &mut [f32], part: usize, value: Vector) {
        words.as_chunks_mut::<4>().0[part] = cast(value);
    }
}

//! NEON, in floats: its 16-bit multiply-adds take no more lanes than those.

use super::simd::{Simd, block_access, intrinsics};
use super::{Kernels, entry_points};
use crate::net::tensor::Block;
use bytemuck::cast;
use std::arch::aarch64::*;

type Vector = float32x4_t;

#[derive(Clone, Copy)]
struct Neon;

pub fn floats() -> Option<Kernels> {
    std::arch::is_aarch64_feature_detected!("neon")
        .then_some(entry_points!("neon-f32", Neon, "neon"))
}

impl Simd for Neon {
    type Vector = Vector;
    const LANES: usize = 4;
    const ROWS: usize = 5;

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
    }

    #[inline(always)]
    fn store_operands(self, words: &mut [f32], part: usize, value: Vector) {
        words.as_chunks_mut::<4>().0[part] = cast(value);
    }
}

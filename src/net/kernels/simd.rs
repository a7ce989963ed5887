//! The vector operations that the kernels are written in, and their portable form.

use crate::net::tensor::Block;
use std::f32::consts::LN_2;

/// One instruction set. A value of the type proves that the processor has it.
///
/// Every method, and every kernel built on them, is `#[inline(always)]`: only code inlined into an
/// entry point is compiled with that instruction set. For the same reason kernels use no closures.
pub trait Simd: Copy {
    type Vector: Copy;
    const LANES: usize;
    /// The vectors in a [`Block`].
    const PARTS: usize = Block::LANES / Self::LANES;
    /// The rows and the blocks of sums that fit in registers during a product.
    const ROWS: usize;
    const PANEL: usize = 1;
    /// Whether products take pairs of 16-bit integers rather than floats.
    const INTEGER: bool = false;
    /// Whether it can also multiply four 8-bit integers in each lane.
    const HAS_BYTES: bool = false;
    /// The 32-bit words that sixteen operands of a product fill.
    const WORDS: usize = if Self::INTEGER { 8 } else { 16 };

    fn splat(self, value: f32) -> Self::Vector;
    fn load(self, block: &Block, part: usize) -> Self::Vector;
    fn store(self, block: &mut Block, part: usize, value: Self::Vector);
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn div(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a * b + c`.
    fn mul_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;
    /// Moves the low bits of each lane up into its exponent.
    fn low_bits_to_exponent(self, value: Self::Vector) -> Self::Vector;
    fn sum_lanes(self, value: Self::Vector) -> f32;

    /// Writes one part of sixteen operands, which fill [`WORDS`](Self::WORDS) words.
    fn store_operands(self, words: &mut [f32], part: usize, value: Self::Vector);

    /// One step of a product: adds `weights` times the operand or two in each lane of `word`.
    #[inline(always)]
    fn accumulate(
        self,
        sum: Self::Vector,
        weights: Self::Vector,
        word: Self::Vector,
    ) -> Self::Vector {
        self.mul_add(weights, word, sum)
    }

    /// The value of what [`accumulate`](Self::accumulate) has gathered.
    #[inline(always)]
    fn total(self, sum: Self::Vector) -> Self::Vector {
        if Self::INTEGER { self.integer_to_float(sum) } else { sum }
    }

    /// For a set that has integers of either length.
    fn integer_to_float(self, _bits: Self::Vector) -> Self::Vector {
        unreachable!("these kernels have no integers")
    }

    /// Rounds both to 16 bits, and lays them side by side in each lane.
    fn pair(self, _low: Self::Vector, _high: Self::Vector) -> Self::Vector {
        unreachable!("these kernels have no integers")
    }

    /// As [`store_operands`](Self::store_operands), into four words.
    fn store_bytes(self, _words: &mut [f32], _part: usize, _value: Self::Vector) {
        unreachable!("these kernels have no bytes")
    }

    /// As [`accumulate`](Self::accumulate), with four operands in each lane.
    fn accumulate_bytes(self, _: Self::Vector, _: Self::Vector, _: Self::Vector) -> Self::Vector {
        unreachable!("these kernels have no bytes")
    }

    /// Starts to fetch a block that will soon be read. The address need not be valid.
    #[inline(always)]
    fn prefetch(self, _block: *const Block) {}

    /// `a * factor + c`.
    #[inline(always)]
    fn scale_add(self, a: Self::Vector, factor: f32, c: Self::Vector) -> Self::Vector {
        self.mul_add(a, self.splat(factor), c)
    }

    #[inline(always)]
    fn max_lane(self, value: Self::Vector) -> f32 {
        let mut lanes = Block::ZERO;
        self.store(&mut lanes, 0, value);
        lanes.0[..Self::LANES].iter().copied().fold(f32::MIN, f32::max)
    }

    /// Two to a `power` under 128, or to -58 if it is less.
    #[inline(always)]
    fn exp2(self, power: Self::Vector) -> Self::Vector {
        self.exp2_by_bits(power)
    }

    /// The same for a set that has no instruction to scale by a power of two.
    #[inline(always)]
    fn exp2_by_bits(self, power: Self::Vector) -> Self::Vector {
        let power = self.max(power, self.splat(-58.0));
        let biased = self.add(power, self.splat(ROUNDER));
        let rest = self.sub(power, self.sub(biased, self.splat(ROUNDER)));
        let series = if Self::INTEGER {
            // Within 0.008%, as 16 bits are.
            self.series(rest, [0.055_171_67, 0.242_611_12, 0.693_261, 0.999_928_1])
        } else {
            self.series(
                rest,
                [1.540_353e-4, 1.333_355_8e-3, 9.618_129e-3, 0.055_504_11, 0.240_226_5, LN_2, 1.0],
            )
        };
        self.mul(series, self.low_bits_to_exponent(biased))
    }

    /// A polynomial in `x`, given from its highest term.
    #[inline(always)]
    fn series<const COUNT: usize>(self, x: Self::Vector, terms: [f32; COUNT]) -> Self::Vector {
        let mut sum = self.splat(terms[0]);
        for &term in &terms[1..] {
            sum = self.mul_add(sum, x, self.splat(term));
        }
        sum
    }
}

/// Adding this rounds to an integer and leaves it, as a biased exponent, in the low bits.
const ROUNDER: f32 = (3 << 22) as f32 + 127.0;

/// Ordinary arithmetic, four lanes at a time so that the compiler can use what any processor has.
#[derive(Clone, Copy)]
pub struct Plain;

macro_rules! by_lane {
    ($($name:ident($a:ident, $b:ident) = $lane:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, mut left: [f32; 4], right: [f32; 4]) -> [f32; 4] {
            for lane in 0..4 {
                let ($a, $b) = (left[lane], right[lane]);
                left[lane] = $lane;
            }
            left
        }
    )*};
}

impl Simd for Plain {
    type Vector = [f32; 4];
    const LANES: usize = 4;
    const ROWS: usize = 2;

    by_lane! {
        add(a, b) = a + b;
        sub(a, b) = a - b;
        mul(a, b) = a * b;
        div(a, b) = a / b;
        max(a, b) = if a > b { a } else { b };
        min(a, b) = if a < b { a } else { b };
    }

    #[inline(always)]
    fn splat(self, value: f32) -> [f32; 4] {
        [value; 4]
    }

    #[inline(always)]
    fn load(self, block: &Block, part: usize) -> [f32; 4] {
        block.0.as_chunks().0[part]
    }

    #[inline(always)]
    fn store(self, block: &mut Block, part: usize, value: [f32; 4]) {
        self.store_operands(&mut block.0, part, value);
    }

    #[inline(always)]
    fn mul_add(self, a: [f32; 4], b: [f32; 4], c: [f32; 4]) -> [f32; 4] {
        self.add(self.mul(a, b), c)
    }

    #[inline(always)]
    fn low_bits_to_exponent(self, value: [f32; 4]) -> [f32; 4] {
        value.map(|lane| f32::from_bits(lane.to_bits() << 23))
    }

    #[inline(always)]
    fn sum_lanes(self, value: [f32; 4]) -> f32 {
        (value[0] + value[2]) + (value[1] + value[3])
    }

    #[inline(always)]
    fn store_operands(self, words: &mut [f32], part: usize, value: [f32; 4]) {
        words.as_chunks_mut().0[part] = value;
    }
}

/// Implements methods of [`Simd`] by intrinsics that touch no memory.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! intrinsics {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: `self` proves that the processor has these instructions.
            unsafe { $body }
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) use intrinsics;

/// Implements the loads and stores of [`Simd`] for a vector type that is plain data.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! block_access {
    () => {
        #[inline(always)]
        fn load(self, block: &Block, part: usize) -> Self::Vector {
            bytemuck::cast_ref::<_, [Self::Vector; 64 / size_of::<Vector>()]>(block)[part]
        }

        #[inline(always)]
        fn store(self, block: &mut Block, part: usize, value: Self::Vector) {
            bytemuck::cast_mut::<_, [Self::Vector; 64 / size_of::<Vector>()]>(block)[part] = value;
        }
    };
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) use block_access;

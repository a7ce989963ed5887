//! The arithmetic of a net, written once over [`Simd`] and compiled for each instruction set.
//!
//! - **Winograd tiles.** A 3×3 convolution works on tiles of 4×4 or 3×3 points, whichever is
//!   faster. That takes 900 multiplications for each pair of channels rather than 3,249 on 19×19,
//!   and 225 rather than 729 on 9×9.
//! - **Integers without calibration.** Weights are scaled to a fixed length, and each layer's
//!   input by its own measured size, so that the Cauchy–Schwarz inequality keeps every sum within
//!   32 bits. Sixteen bits double the multiply-adds a cycle and halve the weights to be read.
//!   Eight would be too coarse for these tiles, and a direct 8-bit convolution needs 1.8 times the
//!   cycles at best.
//! - **Eight bits for wide 1×1 layers,** which are nearly all of a transformer. Each point has its
//!   own scale, and a Hadamard transform of four blocks spreads out the few large channels first.
//! - **Attention** takes a few queries at a time through both products and the softmax, in 16
//!   bits.
//! - **Fusion.** Normalisation, activation and the input transform pass through the first-level
//!   cache one block of 16 channels at a time. The output transform adds the residual.
//! - **The first layer multiplies nothing.** Its inputs are bits, and a board shows few different
//!   sets of them, so it adds rows of a small table.
//! - **Batches and cores.** Up to four small boards go through together, so that the weights are
//!   read once. While only one evaluation of a large net is wanted, all of `--threads` share it.
//!   Neither changes an output.
//!
//! The matrix product is Yose's own because the general ones have no 16-bit form. In floats they
//! are about level with it. For 25 tiles by 96 channels with AVX-512, `gemm` 0.19 reached 84
//! billion multiply-adds a second and `rten-gemm` 0.28 reached 82, against 89 here, and 164 in
//! integers.

mod attention;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod convolve;
mod filter;
#[cfg(target_arch = "aarch64")]
mod neon;
mod pack;
mod packed;
mod pointwise;
mod product;
mod profile;
mod rows;
mod simd;
mod stem;
mod winograd;
mod workspace;

pub use attention::Heads;
pub use convolve::Convolution;
pub use filter::{Channels, Column, Filter};
pub use pointwise::{Activation, Affine, Normalisation, softplus};
pub use profile::{Profile, Stage};
pub use rows::Rms;
pub use stem::Stem;
pub use winograd::Tile;
pub use workspace::Workspace;

use simd::{Plain, Simd};
use std::fmt;
use std::str::FromStr;

/// Declares each kernel once: its field of [`Kernels`], the safe method that calls it, and in
/// `entry_points!` its copy for one instruction set. `$d` is a dollar sign for that inner macro.
macro_rules! kernels {
    ($d:tt $simd:ident; $(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? $body:block)*) => {
        /// The kernels for one instruction set and number format, which this processor can run.
        #[derive(Clone, Copy)]
        pub struct Kernels {
            name: &'static str,
            integer: bool,
            /// Whether [coarse](Filter::is_coarse) filters are rounded to 8 bits.
            uses_bytes: bool,
            /// The blocks of outputs that one product can fill.
            panel: usize,
            $($name: unsafe fn($($type),*) $(-> $result)?,)*
        }

        impl Kernels {$(
            pub(super) fn $name(&self, $($argument: $type),*) $(-> $result)? {
                // SAFETY: a `Kernels` is handed out only once its instruction set is detected.
                unsafe { (self.$name)($($argument),*) }
            }
        )*}

        /// Each kernel in its generic form.
        mod generic {
            use super::signatures::*;
            use super::*;
            $(
                #[inline(always)]
                pub fn $name<S: Simd>($simd: S, $($argument: $type),*) $(-> $result)? $body
            )*
        }

        macro_rules! entry_points {
            ($d title:literal, $d set:expr $d(, $d features:literal)?) => {{
                use $crate::net::kernels::signatures::*;
                $(
                    $d(#[target_feature(enable = $d features)])?
                    fn $name($($argument: $type),*) $(-> $result)? {
                        $crate::net::kernels::generic::$name($d set, $($argument),*)
                    }
                )*
                let (integer, panel) = $crate::net::kernels::shape($d set);
                Kernels { name: $d title, integer, uses_bytes: false, panel, $($name),* }
            }};
        }
    };
}

/// The types that the kernels' signatures name.
mod signatures {
    pub(super) use super::attention::Head;
    pub(super) use super::pointwise::Extent;
    pub(super) use super::product::{Outputs, Product};
    pub(super) use super::rows::{self, Rows};
    pub(super) use super::stem::Sums;
    pub(super) use super::{Affine, Normalisation, Tile};
    pub(super) use crate::board::Size;
    pub(super) use crate::net::tensor::{Block, Buffer};
}
use signatures::{Block, Buffer, Extent, Head, Outputs, Product, Rows, Size, Sums};

kernels! { $ simd;
    fn multiply(product: &Product, outputs: Outputs) {
        product::multiply(simd, product, outputs);
    }
    fn spread(tile: Tile, framed: &[Block], size: Size, operands: &mut [f32], pitch: usize) {
        match tile {
            Tile::Three => winograd::spread::<S, 3>(simd, framed, size, operands, pitch),
            Tile::Four => winograd::spread::<S, 4>(simd, framed, size, operands, pitch),
        }
    }
    fn gather(tile: Tile, products: (&[Block], usize), size: Size, factor: f32, add: bool, output: &mut [Block]) {
        match tile {
            Tile::Three => winograd::gather::<S, 3>(simd, products, size, factor, add, output),
            Tile::Four => winograd::gather::<S, 4>(simd, products, size, factor, add, output),
        }
    }
    fn measure(input: &[Block], area: usize, pitch: usize, affine: Affine) -> Extent {
        pointwise::measure(simd, input, area, pitch, affine)
    }
    fn normalise(job: &Normalisation, output: &mut [Block]) {
        pointwise::normalise(simd, job, output);
    }
    fn make_rows(job: &Rows, normalised: &mut [[Block; rows::TOGETHER]], operands: &mut [f32], factors: &mut [f32]) {
        rows::make(simd, job, normalised, operands, factors);
    }
    fn add_taps(job: &Sums, table: &mut [Block], output: &mut [Block]) {
        stem::add_taps(simd, job, table, output);
    }
    fn spin(rounds: usize) -> usize {
        profile::spin(simd, rounds)
    }
    fn gate(values: &[Block], gates: &mut [Block]) {
        pointwise::gate(simd, values, gates);
    }
    fn attend_head(head: &Head, buffers: &mut [Buffer; 6], output: &mut [Block]) {
        attention::attend(simd, head, buffers, output);
    }
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[allow(clippy::single_component_path_imports, reason = "it gives the macro a path")]
use entry_points;

const fn shape<S: Simd>(_: S) -> (bool, usize) {
    (S::INTEGER, S::PANEL)
}

/// A name that is none of this processor's kernels.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this processor has no kernels {name:?}; it has auto, f32, {valid}")]
pub struct BadKernels {
    name: String,
    valid: String,
}

impl Kernels {
    /// All that this processor can run, fastest first. The last is `plain`.
    pub fn available() -> Vec<Self> {
        let mut all = Vec::new();
        #[cfg(target_arch = "x86_64")]
        all.extend([
            avx512::integers().map(|it| Self { name: "avx512-i8", uses_bytes: true, ..it }),
            avx512::integers(),
            avx2::integers_with_vnni().map(|it| Self {
                name: "avxvnni-i8",
                uses_bytes: true,
                ..it
            }),
            avx2::integers_with_vnni(),
            avx512::floats(),
            avx2::integers(),
            avx2::floats(),
        ]);
        #[cfg(target_arch = "aarch64")]
        all.extend([neon::bytes(), neon::floats()]);
        all.into_iter().flatten().chain([entry_points!("plain", Plain)]).collect()
    }

    pub fn fastest() -> Self {
        Self::available()[0]
    }

    /// These kernels if they use floats, or else those of the same width that do.
    pub fn in_floats(self) -> Self {
        let same = |other: &Self| !other.is_integer() && other.panel == self.panel;
        let floats = self.is_integer().then(|| Self::available().into_iter().find(same));
        floats.flatten().unwrap_or(self)
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether convolutions are rounded to integers, all or some.
    pub fn is_integer(&self) -> bool {
        self.integer || self.uses_bytes
    }
}

impl FromStr for Kernels {
    type Err = BadKernels;

    /// Reads a [name](Self::name), `auto` for the fastest, or `f32` for the fastest in floats.
    fn from_str(text: &str) -> Result<Self, BadKernels> {
        let all = Self::available();
        match text.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::fastest()),
            "f32" => Ok(Self::fastest().in_floats()),
            name => all.iter().copied().find(|kernels| kernels.name == name).ok_or_else(|| {
                let names: Vec<_> = all.iter().map(Self::name).collect();
                BadKernels { name: text.chars().take(40).collect(), valid: names.join(", ") }
            }),
        }
    }
}

impl fmt::Debug for Kernels {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name)
    }
}

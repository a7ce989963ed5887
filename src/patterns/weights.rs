//! The learnt weights of playouts and priors, read in place from the bytes of `data/patterns.bin`,
//! so that start-up parses nothing. `tools/train-patterns` makes that file.

use super::bucket::{BUCKETS, Bucket};
use bytemuck::{Pod, Zeroable};

/// How many 3×3 shapes, tactics and traits of a move the file has weights for.
pub const SHAPES: usize = 81 << 12;
pub const TACTICS: usize = 224;
pub const TRAITS: usize = 843;

/// A weight as its logarithm, in eighths of a doubling.
pub type Log = i8;
/// The steps of a [`Log`] in one doubling.
pub const STEPS: i32 = 8;
/// The weight zero.
pub const NEVER: Log = Log::MIN;

/// The file's layout. It holds only bytes, so it means the same on every system.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Weights {
    pub format: [u8; 32],
    /// The patterns of the priors.
    pub diamonds: [Bucket; BUCKETS],
    /// For each 3×3 shape, its part in the prior.
    pub shapes: [Log; SHAPES],
    /// For each 3×3 shape, the chance in 255 that a playout which stumbles on it plays it.
    pub far: [u8; SHAPES],
    /// A playout's odds on a reply beside the last move, then diagonal to it, against tenuki.
    pub near: [[Log; SHAPES]; 2],
    /// A playout's odds on each tactical reply, against tenuki.
    pub tactics: [Log; TACTICS],
    pub traits: [Log; TRAITS],
}

impl Weights {
    #[cfg(feature = "internals")]
    pub const FORMAT: [u8; 32] = *b"yose playout patterns, format 1\n";

    #[inline(always)]
    pub fn builtin() -> &'static Self {
        #[repr(align(64))]
        struct Aligned([u8; size_of::<Weights>()]);
        static BYTES: Aligned = Aligned(*include_bytes!("../../data/patterns.bin"));
        bytemuck::cast_ref(&BYTES.0)
    }
}

/// The weight with this logarithm, which must be within 120 doublings of 0.
#[inline(always)]
pub const fn weight(log: i32) -> f32 {
    const ROOTS: [f32; STEPS as usize] = {
        let mut roots = [1.0; STEPS as usize];
        let mut step = 1;
        while step < roots.len() {
            roots[step] = roots[step - 1] * 1.090_507_7;
            step += 1;
        }
        roots
    };
    let doublings = f32::from_bits(((log.div_euclid(STEPS) + 127) as u32) << 23);
    doublings * ROOTS[log.rem_euclid(STEPS) as usize]
}

/// The [`weight`] of a stored logarithm.
#[inline(always)]
pub fn odds(log: Log) -> f32 {
    static ODDS: [f32; 256] = {
        let mut odds = [0.0; 256];
        let mut byte = 0;
        while byte < odds.len() {
            odds[byte] = if byte as Log == NEVER { 0.0 } else { weight(byte as Log as i32) };
            byte += 1;
        }
        odds
    };
    ODDS[usize::from(log as u8)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_file_has_this_format() {
        assert_eq!(Weights::builtin().format, Weights::FORMAT);
    }

    #[test]
    fn eight_steps_double_a_weight() {
        for log in -120..120 {
            assert!((weight(log) / (log as f32 / 8.0).exp2() - 1.0).abs() < 1e-5, "{log}");
        }
        assert_eq!(odds(NEVER), 0.0);
    }
}

//! The layers in which training on a processor spends its time, with their gradients, for
//! `kernels.py` to build and load. Like the engine's, they multiply 16-bit integers.
//!
//! Arrays are (position, row, column, channel), with a multiple of 16 channels, and are aligned to
//! 64 bytes. Each function is unsafe because it trusts them to have the sizes that `shape` implies.
#![cfg(target_arch = "x86_64")]
#![expect(clippy::missing_safety_doc, reason = "it is the same for all, and stands above")]

mod convolve;
mod lanes;
mod product;
mod tiles;

use convolve::{Points, Workspace};
use lanes::{LANES, Lanes};
use std::cell::RefCell;
use std::collections::HashMap;
use std::slice::{from_raw_parts, from_raw_parts_mut};
use tiles::Tile;

/// The vectors of channels that are pooled over segments.
const POOLED: usize = 16 / LANES;

#[repr(C)]
pub struct Shape {
    positions: usize,
    height: usize,
    width: usize,
    inputs: usize,
    outputs: usize,
}

impl Shape {
    fn points(&self) -> usize {
        self.positions * self.height * self.width
    }

    unsafe fn read<'a>(&self, first: *const Lanes, channels: usize, rectified: bool) -> Points<'a> {
        let width = channels / LANES;
        // SAFETY: the caller vouches for the size.
        Points { lanes: unsafe { from_raw_parts(first, self.points() * width) }, width, rectified }
    }

    fn with_tiles(&self, work: impl FnOnce(&[Tile], &mut Workspace)) {
        thread_local! {
            static KNOWN: RefCell<HashMap<[usize; 3], Vec<Tile>>> = RefCell::default();
            static WORKSPACE: RefCell<Workspace> = RefCell::default();
        }
        let &Self { positions, height, width, .. } = self;
        KNOWN.with_borrow_mut(|known| {
            let tiles = known.entry([positions, height, width]);
            let tiles = tiles.or_insert_with(|| tiles::cut(positions, height, width));
            WORKSPACE.with_borrow_mut(|workspace| work(tiles, workspace));
        });
    }
}

/// Sets `out` to the convolution of the ReLU of `points`, plus `bias`, plus `residual` unless that
/// is null. `taps` is (input, tap, output).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forward(
    shape: &Shape,
    points: *const Lanes,
    taps: *const Lanes,
    bias: *const Lanes,
    residual: *const Lanes,
    out: *mut Lanes,
) {
    let width = shape.outputs / LANES;
    let arrays = [out, residual];
    // SAFETY: the caller vouches for the sizes.
    shape.with_tiles(|tiles, workspace| unsafe {
        let tap = |input, tap, column| *taps.add((input * 9 + tap) * width + column);
        workspace.set_filters(shape.inputs, width, tap);
        let input = (tiles, shape.read(points, shape.inputs, true));
        let output = (width, &arrays[..if residual.is_null() { 1 } else { 2 }]);
        workspace.convolve(input, output, |place, column, sum| {
            let rest = if residual.is_null() { Lanes::ZERO } else { *residual.add(place) };
            *out.add(place) = sum + *bias.add(column) + rest;
        });
    });
}

/// From the gradient `of_out`, sets `of_taps`, and sets `of_points` or with `adds` adds to it,
/// unless it is null. `taps` is (output, tap, input).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn backward(
    shape: &Shape,
    points: *const Lanes,
    taps: *const Lanes,
    of_out: *const Lanes,
    of_taps: *mut Lanes,
    of_bias: *mut Lanes,
    of_points: *mut Lanes,
    adds: usize,
) {
    let width = shape.inputs / LANES;
    // SAFETY: the caller vouches for the sizes.
    shape.with_tiles(|tiles, workspace| unsafe {
        let input = shape.read(points, shape.inputs, true);
        let of_out = shape.read(of_out, shape.outputs, false);
        let of_taps = from_raw_parts_mut(of_taps, shape.outputs * 9 * width);
        workspace.gradient(
            tiles,
            input,
            of_out,
            (of_taps, from_raw_parts_mut(of_bias, of_out.width)),
        );
        if of_points.is_null() {
            return;
        }
        // It is the convolution by the filter turned half round.
        let tap = |output, tap, column| *taps.add((output * 9 + 8 - tap) * width + column);
        workspace.set_filters(shape.outputs, width, tap);
        workspace.convolve((tiles, of_out), (width, &[points, of_points]), |place, _, sum| {
            let rest = if adds == 0 { Lanes::ZERO } else { *of_points.add(place) };
            *of_points.add(place) = sum.gated(*points.add(place)) + rest;
        });
    });
}

type Pooled = [Lanes; POOLED];

/// For each position, replaces the last 16 channels of each point with `finish` of its index and
/// the sum over its segment of `term`.
#[inline(always)]
unsafe fn over_segments(
    shape: &Shape,
    (points, segments): (*mut Lanes, *const u8),
    mut term: impl FnMut(usize, Lanes) -> Lanes,
    total: impl Fn(Lanes) -> Lanes,
    finish: impl Fn(usize, Lanes) -> Lanes,
) {
    let (area, width) = (shape.height * shape.width, shape.inputs / LANES);
    for first in (0..shape.points()).step_by(area) {
        // SAFETY: the caller vouches for the sizes.
        let (points, segments) = unsafe {
            (
                from_raw_parts_mut(points.add(first * width), area * width),
                from_raw_parts(segments.add(first), area),
            )
        };
        let count = segments.iter().max().map_or(0, |&last| usize::from(last) + 1);
        let mut sums: Vec<Pooled> = vec![[Lanes::ZERO; POOLED]; count];
        for (index, (point, &segment)) in (first..).zip(points.chunks(width).zip(segments)) {
            for (part, sum) in sums[usize::from(segment)].iter_mut().enumerate() {
                *sum = *sum + term(index * POOLED + part, point[width - POOLED + part]);
            }
        }
        sums.as_flattened_mut().iter_mut().for_each(|sum| *sum = total(*sum));
        for (index, (point, &segment)) in (first..).zip(points.chunks_mut(width).zip(segments)) {
            for (part, &sum) in sums[usize::from(segment)].iter().enumerate() {
                point[width - POOLED + part] = finish(index * POOLED + part, sum);
            }
        }
    }
}

/// Pools the last 16 channels of `points` in place, as `model.pooled` describes, and sets `slopes`
/// to the derivative of each point's result by its own value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pool(
    shape: &Shape,
    points: *mut Lanes,
    segments: *const u8,
    slopes: *mut Lanes,
) {
    let one = Lanes::splat(1.0);
    // SAFETY: the caller vouches for the sizes.
    unsafe {
        let term = |place, value: Lanes| {
            *slopes.add(place) = value;
            value.max(Lanes::ZERO)
        };
        let finish = |place, root: Lanes| {
            *slopes.add(place) = one.over(root * root * root).gated(*slopes.add(place));
            root - one
        };
        over_segments(
            shape,
            (points, segments),
            term,
            |sum| sum.scale_add(4.0, one).sqrt().sqrt(),
            finish,
        );
    }
}

/// Takes a gradient back through [`pool`], in place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unpool(
    shape: &Shape,
    of_points: *mut Lanes,
    segments: *const u8,
    slopes: *const Lanes,
) {
    // SAFETY: the caller vouches for the sizes.
    unsafe {
        let finish = |place, sum| sum * *slopes.add(place);
        over_segments(shape, (of_points, segments), |_, value| value, |sum| sum, finish);
    }
}

//! A 3×3 convolution, and the gradient of its taps. Tiles go in groups small enough for the cache,
//! each scaled by its largest value so that no operand overflows 16 bits, nor any sum 32.

use crate::lanes::{LANES, Lanes};
use crate::product::{Ahead, Spectrum};
use crate::tiles::{self, FREQUENCIES, OFF_BOARD, SIDE, SPAN, Tile, transform};
use std::ops::Range;

const GROUP: usize = 24;
const GRADIENT_GROUP: usize = 32;
const LARGEST_OPERAND: f32 = 32_700.0;
/// The most that the magnitudes of the weights in one sum add up to.
const WEIGHTS_TOTAL: f32 = 64_000.0;
const LARGEST_GRADIENT_OPERAND: f32 = 8_100.0;
const _: () = assert!(
    GRADIENT_GROUP as f32 * LARGEST_GRADIENT_OPERAND * LARGEST_GRADIENT_OPERAND < i32::MAX as f32
);

/// The points of a batch, each with `width` vectors of channels.
#[derive(Clone, Copy)]
pub struct Points<'a> {
    pub lanes: &'a [Lanes],
    pub width: usize,
    /// Whether they are read through a ReLU.
    pub rectified: bool,
}

impl Points<'_> {
    #[inline(always)]
    fn at(&self, point: u32, column: usize) -> Lanes {
        *self.lanes.get(point as usize * self.width + column).unwrap_or(&Lanes::ZERO)
    }

    #[inline(always)]
    fn floor(&self) -> Lanes {
        Lanes::splat(if self.rectified { 0.0 } else { f32::MIN })
    }

    /// The factor that takes the largest magnitude among some points to `most`.
    fn scale(&self, points: &Range<usize>, most: f32) -> f32 {
        let (fours, rest) =
            self.lanes[points.start * self.width..points.end * self.width].as_chunks();
        let size = |lanes: &Lanes| lanes.max(self.floor()).abs();
        let of_four = |[a, b, c, d]: &[Lanes; 4]| size(a).max(size(b)).max(size(c).max(size(d)));
        let sizes = fours.iter().map(of_four).chain(rest.iter().map(size));
        most / sizes.fold(Lanes::splat(1e-15), Lanes::max).largest()
    }

    /// One vector of the channels of a tile, scaled and in frequencies. `I` is its side, with or
    /// without the border.
    #[inline(always)]
    fn spread<const I: usize>(
        &self,
        line: impl Fn([Lanes; I]) -> [Lanes; SPAN],
        (tile, column, scale): (&Tile, usize, f32),
        write: impl FnMut(usize, usize, Lanes),
    ) {
        let (border, floor, scale) = ((SPAN - I) / 2, self.floor(), Lanes::splat(scale));
        let read =
            |y: usize, x: usize| self.at(tile[y + border][x + border], column).max(floor) * scale;
        transform(line, read, write);
    }

    /// Spreads two of those into one entry of `into`, as pairs.
    #[inline(never)]
    fn spread_pair<const I: usize>(
        &self,
        line: impl Fn([Lanes; I]) -> [Lanes; SPAN] + Copy,
        [first, second]: [(&Tile, usize, f32); 2],
        (into, row, column): (&mut Spectrum, usize, usize),
    ) {
        let mut entry = into.entry(row, column);
        self.spread(line, first, |y, x, lanes| *entry.at(y, x) = lanes);
        self.spread(line, second, |y, x, lanes| *entry.at(y, x) = entry.at(y, x).paired(lanes));
    }
}

/// Some tiles, and the range of the points that they read.
type Group<'a> = (&'a [Tile], Range<usize>);

/// Calls `work` for each group, with the addresses in `arrays` that the next one adds.
fn for_each_group(
    tiles: &[Tile],
    size: usize,
    arrays: &[(*const Lanes, usize)],
    mut work: impl FnMut(Group, &mut Ahead),
) {
    let reach = |tiles: &[Tile]| {
        let points = tiles.as_flattened().as_flattened().iter();
        let end = points.clone().map(|point| point.wrapping_add(1)).max().unwrap_or(0) as usize;
        end.min(*points.min().unwrap_or(&0) as usize)..end
    };
    let mut groups = tiles.chunks(size).map(|tiles| (tiles, reach(tiles))).peekable();
    let mut ahead = Ahead::default();
    while let Some(group) = groups.next() {
        let new = group.1.end..groups.peek().map_or(0, |next| next.1.end);
        ahead.0.clear();
        ahead.0.extend(arrays.iter().rev().map(|&(first, width)| {
            let address = |point| first.wrapping_add(point * width).addr();
            address(new.start)..address(new.end)
        }));
        work(group, &mut ahead);
    }
}

/// One thread's working memory.
#[derive(Default)]
pub struct Workspace {
    filters: Spectrum,
    /// For each frequency and vector of outputs, the value of one step of its weights.
    steps: Vec<Lanes>,
    operands: [Spectrum; 2],
    sums: Spectrum,
}

impl Workspace {
    /// Takes the filters for [`convolve`](Self::convolve) from `tap(input, tap, column)`.
    pub fn set_filters(
        &mut self,
        inputs: usize,
        width: usize,
        tap: impl Fn(usize, usize, usize) -> Lanes,
    ) {
        // An input is paired with the one a vector further on, or else with zero.
        let padded = inputs.next_multiple_of(2 * LANES);
        self.filters.shape(padded / 2, width);
        self.steps.resize(FREQUENCIES * width, Lanes::ZERO);
        self.sums.shape(padded, 1);
        self.sums.clear();
        for column in 0..width {
            let mut sizes = [[[Lanes::splat(1e-15); 2]; SPAN]; SPAN];
            for input in 0..inputs {
                let mut entry = self.sums.entry(input, 0);
                let write = |y: usize, x: usize, lanes: Lanes| {
                    let [total, largest] = sizes[y][x];
                    sizes[y][x] = [total + lanes.abs(), largest.max(lanes.abs())];
                    *entry.at(y, x) = lanes;
                };
                transform(tiles::of_taps, |y, x| tap(input, 3 * y + x, column), write);
            }
            for (frequency, &[total, largest]) in sizes.as_flattened().iter().enumerate() {
                let step = total.max(largest + largest) * Lanes::splat(WEIGHTS_TOTAL.recip());
                self.steps[frequency * width + column] = step;
                let (y, x, scale) =
                    (frequency / SPAN, frequency % SPAN, Lanes::splat(1.0).over(step));
                for pair in 0..padded / 2 {
                    let input = pair + pair / LANES * LANES;
                    let [low, high] =
                        [input, input + LANES].map(|at| *self.sums.entry(at, 0).at(y, x) * scale);
                    *self.filters.entry(pair, column).at(y, x) = low.paired(high);
                }
            }
        }
    }

    /// Calls `write(place, column, sum)` for each vector of the output, which has `width` for each
    /// point. It is going to touch the `arrays`, which are like the output.
    pub fn convolve(
        &mut self,
        (tiles, input): (&[Tile], Points),
        (width, arrays): (usize, &[*const Lanes]),
        mut write: impl FnMut(usize, usize, Lanes),
    ) {
        let (Self { filters, steps, operands: [operands, _], sums }, pairs) =
            (self, input.width.div_ceil(2));
        operands.shape(GROUP, pairs);
        sums.shape(GROUP, width);
        let mut needed = vec![(input.lanes.as_ptr(), input.width)];
        needed.extend(arrays.iter().map(|&array| (array, width)));
        for_each_group(tiles, GROUP, &needed, |(tiles, points), ahead| {
            let scale = input.scale(&points, LARGEST_OPERAND / tiles::INPUT_GAIN);
            for (row, tile) in tiles.iter().enumerate() {
                for pair in 0..pairs {
                    let halves =
                        [2 * pair, 2 * pair + 1].map(|at| (tile, at.min(input.width - 1), scale));
                    input.spread_pair(tiles::of_inputs, halves, (operands, row, pair));
                }
            }
            let unit = Lanes::splat(scale.recip());
            let scale = |frequency, column| steps[frequency * width + column] * unit;
            sums.multiply::<false>((operands, filters), (tiles.len(), pairs * LANES), scale, ahead);
            for (row, tile) in tiles.iter().enumerate() {
                for column in 0..width {
                    let mut entry = sums.entry(row, column);
                    let write = |y: usize, x: usize, sum| match tile[y + 1][x + 1] {
                        OFF_BOARD => {}
                        point => write(point as usize * width + column, column, sum),
                    };
                    transform::<SPAN, SIDE>(tiles::to_outputs, |y, x| *entry.at(y, x), write);
                }
            }
        });
    }

    /// Sets `of_taps`, which is (output, tap, input), and `of_bias` from the output's gradient.
    pub fn gradient(
        &mut self,
        tiles: &[Tile],
        input: Points,
        of_out: Points,
        (of_taps, of_bias): (&mut [Lanes], &mut [Lanes]),
    ) {
        let (Self { operands: [inputs, outputs], sums, .. }, rows) = (self, of_out.width * LANES);
        inputs.shape(GRADIENT_GROUP / 2, input.width);
        outputs.shape(GRADIENT_GROUP / 2, of_out.width);
        sums.shape(rows, input.width);
        sums.clear();
        of_bias.fill(Lanes::ZERO);
        let mut added = 0;
        let needed = [input, of_out].map(|points| (points.lanes.as_ptr(), points.width));
        for_each_group(tiles, GRADIENT_GROUP, &needed, |(tiles, points), ahead| {
            let scale = input.scale(&points, LARGEST_GRADIENT_OPERAND / tiles::INPUT_GAIN);
            let other = of_out.scale(&points, LARGEST_GRADIENT_OPERAND / tiles::GRADIENT_GAIN);
            while added < points.end as u32 {
                for (column, sum) in of_bias.iter_mut().enumerate() {
                    *sum = *sum + of_out.at(added, column);
                }
                added += 1;
            }
            for (row, pair) in tiles.as_chunks::<2>().0.iter().enumerate() {
                for column in 0..input.width {
                    let halves = pair.each_ref().map(|tile| (tile, column, scale));
                    input.spread_pair(tiles::of_inputs, halves, (inputs, row, column));
                }
                for column in 0..of_out.width {
                    let halves = pair.each_ref().map(|tile| (tile, column, other));
                    of_out.spread_pair(tiles::of_gradients, halves, (outputs, row, column));
                }
            }
            let unit = Lanes::splat(scale.recip() / other);
            sums.multiply::<true>((outputs, inputs), (rows, tiles.len() / 2), |_, _| unit, ahead);
        });
        for (row, taps) in of_taps.chunks_mut(9 * input.width).enumerate() {
            for column in 0..input.width {
                let mut entry = sums.entry(row, column);
                let write =
                    |y: usize, x: usize, sum| taps[(3 * y + x) * input.width + column] = sum;
                transform(tiles::to_taps, |y, x| *entry.at(y, x), write);
            }
        }
    }
}

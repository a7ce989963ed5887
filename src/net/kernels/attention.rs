//! Attention between all the points of a board, with rotary position encoding.
//!
//! A few queries at a time go through both products and the softmax between them, in the nearest
//! cache. Where the kernels have 16-bit integers, both products use them.

use super::product::{Lookahead, accumulate};
use super::simd::Simd;
use crate::board::Size;
use crate::net::tensor::{Block, Buffer, floats, floats_mut};
use std::f32::consts::LOG2_E;

/// The bits of the likeliest point's weight. The values get those of 31 that the sum leaves.
const WEIGHT_BITS: f32 = 12.0;
/// No sum of integers passes this.
const LARGEST_SUM: f32 = 2.1e9;

/// The cosine and the sine of the angle by which sixteen pairs of channels turn, for each column
/// and then for each row.
pub type Turns = [[[Block; 2]; Size::MAX]; 2];

/// The heads of one attention block.
pub struct Heads {
    pub count: usize,
    /// The heads of keys and values, which several heads of queries may share.
    pub shared: usize,
    /// Of each head. With rotation, the first half has the first channel of each pair.
    pub key_blocks: usize,
    pub value_blocks: usize,
    /// What the product of a query and a key is multiplied by.
    pub sharpness: f32,
    /// For each shared head, for each block of pairs. Empty without rotation.
    pub rotation: Vec<Turns>,
}

impl Heads {
    /// From the angles by which a step right and a step down turn up to sixteen pairs.
    pub fn tabulate(angles: &[[f32; 2]]) -> Turns {
        let at = |axis: usize, steps: usize| {
            let angle = |lane: usize| angles.get(lane).map_or(0.0, |it| it[axis] * steps as f32);
            [f32::cos, f32::sin].map(|wave| Block(std::array::from_fn(|lane| wave(angle(lane)))))
        };
        [0, 1].map(|axis| std::array::from_fn(|steps| at(axis, steps)))
    }

    pub(super) fn turns(&self, shared: usize) -> &[Turns] {
        let each = self.rotation.len() / self.shared;
        &self.rotation[shared * each..][..each]
    }
}

/// One head on one board. The blocks of its tensors, and of its output, lie `pitch` apart.
pub struct Head<'a> {
    pub heads: &'a Heads,
    pub queries: &'a [Block],
    pub keys: &'a [Block],
    pub values: &'a [Block],
    pub pitch: usize,
    pub size: Size,
    pub turns: &'a [Turns],
}

#[inline(always)]
pub fn attend<S: Simd>(simd: S, head: &Head, buffers: &mut [Buffer; 6], output: &mut [Block]) {
    if const { S::ROWS == 13 && S::PANEL == 2 } {
        attend_by::<S, 13, 2>(simd, head, buffers, output);
    } else if const { S::ROWS >= 5 } {
        attend_by::<S, 5, 1>(simd, head, buffers, output);
    } else {
        attend_by::<S, 2, 1>(simd, head, buffers, output);
    }
}

#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "constant indices keep the sums in registers")]
fn attend_by<S: Simd, const ROWS: usize, const BLOCKS: usize>(
    simd: S,
    head: &Head,
    [turned, queries, keys, values, scores, weights]: &mut [Buffer; 6],
    output: &mut [Block],
) {
    let (area, &Heads { key_blocks, value_blocks, sharpness, .. }) = (head.size.area(), head.heads);
    // Points play the part of channels here, so they too are padded to whole blocks.
    let (point_blocks, key_words) = (Block::count(area), key_blocks * S::WORDS);
    let padded_blocks = point_blocks.next_multiple_of(BLOCKS);
    let pitch = (padded_blocks * Block::LANES + ROWS) * S::WORDS;
    let turned = turned.take(key_blocks * area);
    let queries = floats_mut(queries.take(Block::count(key_blocks * pitch)));
    let keys = keys.take(padded_blocks * key_words);
    let key_step = make_operands(simd, head, head.keys, turned, queries, pitch);
    transpose::<S>(queries, pitch, key_words, keys);
    let query_step = make_operands(simd, head, head.queries, turned, queries, pitch);
    let value_words = point_blocks * S::WORDS;
    let values = values.take(value_blocks * value_words);
    let value_step = pack_values(simd, head, values);

    let scale = sharpness * query_step * key_step * LOG2_E;
    let scores = scores.take(ROWS * padded_blocks);
    let weights = floats_mut(weights.take(Block::count(ROWS * value_words)));
    let zeros = [[[simd.splat(0.0); 4]; BLOCKS]; ROWS];
    for first in (0..area).step_by(ROWS) {
        let operands = (&queries[first * S::WORDS..], pitch, key_blocks);
        for (panel, keys) in keys.chunks_exact(BLOCKS * key_words).enumerate() {
            let (mut sums, keys) = (zeros, [keys, &keys[(BLOCKS - 1) * key_words..]]);
            let mut ahead = Lookahead { bytes: size_of_val(keys[0]), step: size_of::<Block>() };
            accumulate::<S, false, ROWS, BLOCKS>(simd, operands, keys, Some(&mut ahead), &mut sums);
            let scores = &mut scores[panel * BLOCKS * ROWS..][..BLOCKS * ROWS];
            for block in 0..BLOCKS {
                for row in 0..ROWS {
                    for part in 0..S::PARTS {
                        let score = simd.total(sums[row][block][part]);
                        simd.store(&mut scores[block * ROWS + row], part, score);
                    }
                }
            }
        }
        let totals = softmax::<S, ROWS>(simd, scores.as_chunks_mut().0, area, scale, weights);
        for (panel, values) in values.chunks(BLOCKS * value_words).enumerate() {
            let (mut sums, blocks) = (zeros, values.len() / value_words);
            let values = [values, &values[(blocks - 1) * value_words..]];
            let operands = (&*weights, ROWS * S::WORDS, point_blocks);
            accumulate::<S, false, ROWS, BLOCKS>(simd, operands, values, None, &mut sums);
            for block in 0..BLOCKS {
                for row in 0..ROWS {
                    if block < blocks && first + row < area {
                        let point =
                            &mut output[(panel * BLOCKS + block) * head.pitch + first + row];
                        let share = simd.splat(value_step / totals[row]);
                        for part in 0..S::PARTS {
                            let value = simd.mul(simd.total(sums[row][block][part]), share);
                            simd.store(point, part, value);
                        }
                    }
                }
            }
        }
    }
}

/// Turns the scores of `ROWS` queries, times `scale`, into operands, and returns each row's sum.
#[inline(always)]
fn softmax<S: Simd, const ROWS: usize>(
    simd: S,
    scores: &mut [[Block; ROWS]],
    area: usize,
    scale: f32,
    weights: &mut [f32],
) -> [f32; ROWS] {
    let scores = &mut scores[..Block::count(area)];
    let mut ceiling = Block([f32::MAX; Block::LANES]);
    ceiling.0[area - (scores.len() - 1) * Block::LANES..].fill(f32::MIN);
    let last = scores.len() - 1;
    for score in &mut scores[last] {
        for part in 0..S::PARTS {
            simd.store(score, part, simd.min(simd.load(score, part), simd.load(&ceiling, part)));
        }
    }
    let mut offsets = [simd.splat(f32::MIN); ROWS];
    for scores in &*scores {
        for row in 0..ROWS {
            for part in 0..S::PARTS {
                offsets[row] = simd.max(offsets[row], simd.load(&scores[row], part));
            }
        }
    }
    for offset in &mut offsets {
        *offset = simd.splat(WEIGHT_BITS - scale * simd.max_lane(*offset));
    }
    let mut totals = [0.0; ROWS];
    for row in 0..ROWS {
        let mut sum = simd.splat(0.0);
        for (scores, weights) in scores.iter().zip(weights.chunks_exact_mut(ROWS * S::WORDS)) {
            for part in 0..S::PARTS {
                let power = simd.scale_add(simd.load(&scores[row], part), scale, offsets[row]);
                let weight = simd.exp2(power);
                sum = simd.add(sum, weight);
                simd.store_operands(&mut weights[row * S::WORDS..][..S::WORDS], part, weight);
            }
        }
        totals[row] = simd.sum_lanes(sum);
    }
    totals
}

/// Rotates queries or keys into `operands`, whose blocks lie `pitch` words apart, and returns the
/// value of one step in them.
#[inline(always)]
fn make_operands<S: Simd>(
    simd: S,
    head: &Head,
    input: &[Block],
    turned: &mut [Block],
    operands: &mut [f32],
    pitch: usize,
) -> f32 {
    let (area, width) = (head.size.area(), head.size.width());
    for (block, turned) in turned.chunks_exact_mut(area).enumerate() {
        turned.copy_from_slice(&input[block * head.pitch..][..area]);
    }
    let (firsts, seconds) = turned.split_at_mut(head.turns.len() * area);
    let blocks = firsts.chunks_exact_mut(area).zip(seconds.chunks_exact_mut(area));
    for ((firsts, seconds), [across, down]) in blocks.zip(head.turns) {
        let rows = firsts.chunks_exact_mut(width).zip(seconds.chunks_exact_mut(width));
        for ((firsts, seconds), down) in rows.zip(down) {
            for ((first, second), across) in firsts.iter_mut().zip(seconds).zip(across) {
                for part in 0..S::PARTS {
                    let pair = [simd.load(first, part), simd.load(second, part)];
                    let [x, y] = turn(simd, turn(simd, pair, across, part), down, part);
                    simd.store(first, part, x);
                    simd.store(second, part, y);
                }
            }
        }
    }
    let channels = (head.heads.key_blocks * Block::LANES) as f32;
    let step = step::<S>(turned, (LARGEST_SUM / channels).sqrt());
    for (turned, operands) in turned.chunks_exact(area).zip(operands.chunks_exact_mut(pitch)) {
        for (point, words) in turned.iter().zip(operands.chunks_exact_mut(S::WORDS)) {
            for part in 0..S::PARTS {
                let value = simd.mul(simd.load(point, part), simd.splat(step.recip()));
                simd.store_operands(words, part, value);
            }
        }
        operands[area * S::WORDS..].fill(0.0);
    }
    step
}

#[inline(always)]
fn turn<S: Simd>(simd: S, [x, y]: [S::Vector; 2], by: &[Block; 2], part: usize) -> [S::Vector; 2] {
    let (cosine, sine) = (simd.load(&by[0], part), simd.load(&by[1], part));
    [simd.sub(simd.mul(x, cosine), simd.mul(y, sine)), simd.mul_add(y, cosine, simd.mul(x, sine))]
}

/// The value of an integer step with which the largest of `values` becomes `limit`. In floats, 1.
#[inline(always)]
fn step<S: Simd>(values: &[Block], limit: f32) -> f32 {
    if !S::INTEGER {
        return 1.0;
    }
    // The bits of a magnitude are in its order, and a maximum of integers has the least latency.
    let mut largest = 0;
    for value in floats(values) {
        largest = largest.max(value.abs().to_bits());
    }
    (f32::from_bits(largest) / limit).max(1e-12)
}

/// Rearranges operands as weights: for each block of points, a block for each of so many `words`.
#[inline(always)]
fn transpose<S: Simd>(operands: &[f32], pitch: usize, words: usize, columns: &mut [Block]) {
    for (points, column) in columns.chunks_exact_mut(words).enumerate() {
        for (block, square) in column.chunks_exact_mut(S::WORDS).enumerate() {
            let first = block * pitch + points * Block::LANES * S::WORDS;
            let operands = &operands[first..][..Block::LANES * S::WORDS];
            for (word, lanes) in square.iter_mut().enumerate() {
                for (point, lane) in lanes.0.iter_mut().enumerate() {
                    *lane = operands[point * S::WORDS + word];
                }
            }
        }
    }
}

/// Lays the values out as weights, and returns the value of one step in them.
#[inline(always)]
fn pack_values<S: Simd>(simd: S, head: &Head, columns: &mut [Block]) -> f32 {
    let (area, blocks, mut largest_step) = (head.size.area(), head.heads.value_blocks, 0f32);
    let limit = (LARGEST_SUM / WEIGHT_BITS.exp2() / area as f32).min(32_000.0);
    for block in 0..blocks {
        largest_step =
            largest_step.max(step::<S>(&head.values[block * head.pitch..][..area], limit));
    }
    let scale = simd.splat(largest_step.recip());
    for (block, column) in columns.chunks_exact_mut(columns.len() / blocks).enumerate() {
        let values = &head.values[block * head.pitch..][..area];
        if !S::INTEGER {
            column[..area].copy_from_slice(values);
            column[area..].fill(Block::ZERO);
            continue;
        }
        column[area / 2..].fill(Block::ZERO);
        for (words, pair) in column.iter_mut().zip(values.chunks(2)) {
            for part in 0..S::PARTS {
                let even = simd.mul(simd.load(&pair[0], part), scale);
                let odd = simd.mul(simd.load(pair.get(1).unwrap_or(&Block::ZERO), part), scale);
                simd.store(words, part, simd.pair(even, odd));
            }
        }
    }
    largest_step
}

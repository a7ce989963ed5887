//! Attention between all the points of a board, with rotary position encoding. Always in floats.

use super::kernels::Kernels;
use super::model::Attention;
use super::tensor::{Block, Buffer};
use crate::board::Size;

/// How many queries are taken at a time, so that their scores stay in the nearest cache.
const BATCH: usize = 25;

pub struct Attender {
    kernels: Kernels,
    /// For each attention block, the board that its table of turns was made for, and that table.
    turns: Vec<(Size, Vec<[Block; 2]>)>,
    keys: Buffer,
    values: Buffer,
    queries: Buffer,
    scores: Buffer,
    mixed: Buffer,
}

impl Attender {
    pub fn new(kernels: Kernels) -> Self {
        let [keys, values, queries, scores, mixed] = Default::default();
        let kernels = kernels.in_floats();
        Self { kernels, turns: Vec::new(), keys, values, queries, scores, mixed }
    }

    /// Mixes the values in `projected` into `output`, for the net's `index`th attention block.
    pub fn attend(
        &mut self,
        block: &Attention,
        index: usize,
        size: Size,
        projected: &mut [Block],
        output: &mut [Block],
    ) {
        let area = size.area();
        let (key_blocks, value_blocks) =
            (Block::count(block.key_channels), Block::count(block.value_channels));
        let (queries, rest) = projected.split_at_mut(block.heads * key_blocks * area);
        let (keys, values) = rest.split_at_mut(block.shared_heads * key_blocks * area);
        if self.turns.get(index).is_none_or(|turns| turns.0 != size) {
            self.turns.truncate(index);
            self.turns.push((size, turns(block, size)));
        }
        let mut turns = self.turns[index].1.chunks(key_blocks * area);
        let mut heads =
            queries.chunks_mut(key_blocks * area).zip(output.chunks_mut(value_blocks * area));

        // Points play the part of channels here, so they too are padded to whole blocks.
        let point_blocks = Block::count(area);
        let key_columns = self.keys.take(point_blocks * key_blocks * Block::LANES);
        let value_columns = self.values.take(value_blocks * point_blocks * Block::LANES);
        for (keys, values) in
            keys.chunks_mut(key_blocks * area).zip(values.chunks(value_blocks * area))
        {
            let turns = turns.next().unwrap_or_default();
            rotate(keys, turns);
            transpose(keys, area, key_columns);
            for (column, values) in
                value_columns.chunks_mut(point_blocks * Block::LANES).zip(values.chunks(area))
            {
                column[..area].copy_from_slice(values);
                column[area..].fill(Block::ZERO);
            }
            for (queries, output) in heads.by_ref().take(block.heads / block.shared_heads) {
                rotate(queries, turns);
                for first in (0..area).step_by(BATCH) {
                    let rows = BATCH.min(area - first);
                    let batch = self.queries.take(key_blocks * rows);
                    for (batch, all) in batch.chunks_mut(rows).zip(queries.chunks(area)) {
                        batch.copy_from_slice(&all[first..][..rows]);
                    }
                    let scores = self.scores.take(point_blocks * rows);
                    self.kernels.multiply_floats(batch, rows, key_columns, scores);
                    self.kernels.softmax(scores, area);
                    let mixed = self.mixed.take(value_blocks * rows);
                    self.kernels.multiply_floats(scores, rows, value_columns, mixed);
                    for (mixed, all) in mixed.chunks(rows).zip(output.chunks_mut(area)) {
                        all[first..][..rows].copy_from_slice(mixed);
                    }
                }
            }
        }
    }
}

/// For each block of the keys, the cosine and the signed sine by which each channel is turned.
fn turns(block: &Attention, size: Size) -> Vec<[Block; 2]> {
    let heads = block.rotation.chunks((block.key_channels / 2).max(1));
    let mut table = Vec::new();
    for pairs in heads.flat_map(|pairs| pairs.chunks(Block::LANES / 2)) {
        for point in 0..size.area() {
            let (x, y) = ((point % size.width()) as f32, (point / size.width()) as f32);
            let [mut cosines, mut sines] = [Block::ZERO; 2];
            for (pair, [across, down]) in pairs.iter().enumerate() {
                let (sine, cosine) = (x * across + y * down).sin_cos();
                cosines.0[2 * pair..][..2].fill(cosine);
                sines.0[2 * pair..][..2].copy_from_slice(&[-sine, sine]);
            }
            table.push([cosines, sines]);
        }
    }
    table
}

fn rotate(head: &mut [Block], turns: &[[Block; 2]]) {
    for (block, [cosines, sines]) in head.iter_mut().zip(turns) {
        let old = block.0;
        block.0 =
            std::array::from_fn(|lane| old[lane] * cosines.0[lane] + old[lane ^ 1] * sines.0[lane]);
    }
}

/// Rearranges `keys` as weights: for each block of points, a block for each channel.
fn transpose(keys: &[Block], area: usize, columns: &mut [Block]) {
    let channels = keys.len() / area * Block::LANES;
    for (block, keys) in keys.chunks(area).enumerate() {
        for (points, column) in keys.chunks(Block::LANES).zip(columns.chunks_mut(channels)) {
            let square = &mut column[block * Block::LANES..][..Block::LANES];
            for (point, key) in points.iter().enumerate() {
                for (channel, &value) in square.iter_mut().zip(&key.0) {
                    channel.0[point] = value;
                }
            }
        }
    }
}

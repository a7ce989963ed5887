//! The matrix product in which a net spends most of its time.

use super::simd::Simd;
use crate::net::tensor::Block;

/// Operands times weights, for one or two blocks of output channels.
pub struct Product<'a> {
    /// For each block of input channels, for each row, [`Simd::WORDS`] words.
    pub operands: &'a [f32],
    pub rows: usize,
    /// The blocks of input channels.
    pub depth: usize,
    /// For each output block, a block for each word of a row's operands.
    pub weights: [&'a [Block]; 2],
    /// For each output block, what its integer sums are multiplied by, with `factor`.
    pub scales: [&'a Block; 2],
    pub factor: f32,
    /// Whether to add to the output rather than replace it.
    pub add: bool,
}

/// Weights lie in the order of use, and are too many for the nearer caches. So each product fetches
/// those of the next, at an even pace over all its groups of rows.
struct Lookahead {
    /// How far past the start of this product's weights the next fetch lies.
    bytes: usize,
    step: usize,
}

/// Fills `output`: all the rows of one block or, if they fit in [`Simd::PANEL`], of two.
#[inline(always)]
pub fn multiply<S: Simd>(simd: S, product: &Product, output: &mut [Block]) {
    let wide = S::PANEL == 2 && output.len() == 2 * product.rows;
    let mut first = 0;
    let groups = product.rows.div_ceil(S::ROWS);
    let mut ahead = Lookahead {
        bytes: size_of_val(product.weights[0]),
        step: size_of::<Block>().div_ceil(groups),
    };
    // Groups of nearly equal height: a short last one could not hide the latency of its sums.
    for groups_left in (1..=groups).rev() {
        let height = (product.rows - first).div_ceil(groups_left);
        macro_rules! by_height {
            ($($rows:literal)*) => {
                match height {
                    $($rows if const { $rows <= S::ROWS } => {
                        if const { S::PANEL == 2 } && wide {
                            group::<S, $rows, 2>(simd, product, first, &mut ahead, output);
                        } else {
                            group::<S, $rows, 1>(simd, product, first, &mut ahead, output);
                        }
                    })*
                    _ => unreachable!("a group is no higher than `ROWS`"),
                }
            };
        }
        by_height!(1 2 3 4 5 6 7 8 9 10 11 12 13);
        first += height;
    }
}

/// `ROWS` rows by `BLOCKS` blocks, whose sums stay in registers from start to end.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "constant indices keep the sums in registers")]
fn group<S: Simd, const ROWS: usize, const BLOCKS: usize>(
    simd: S,
    product: &Product,
    first: usize,
    ahead: &mut Lookahead,
    output: &mut [Block],
) {
    let Product { operands, rows, depth, weights, .. } = *product;
    let mut sums = [[[simd.splat(0.0); 4]; BLOCKS]; ROWS];
    for step in 0..depth {
        let operands = &operands[(step * rows + first) * S::WORDS..][..ROWS * S::WORDS];
        let mut columns = [&weights[0][..0]; BLOCKS];
        for block in 0..BLOCKS {
            columns[block] = &weights[block][step * S::WORDS..][..S::WORDS];
        }
        for word in 0..S::WORDS {
            for weights in &weights[..BLOCKS] {
                simd.prefetch(weights.as_ptr().wrapping_byte_add(ahead.bytes));
            }
            ahead.bytes += ahead.step;
            for row in 0..ROWS {
                let operand = simd.splat(operands[row * S::WORDS + word]);
                for block in 0..BLOCKS {
                    for part in 0..S::PARTS {
                        let sum = &mut sums[row][block][part];
                        *sum =
                            simd.accumulate(*sum, simd.load(&columns[block][word], part), operand);
                    }
                }
            }
        }
    }
    for block in 0..BLOCKS {
        let output = &mut output[block * rows + first..][..ROWS];
        for part in 0..S::PARTS {
            let scale =
                simd.mul(simd.load(product.scales[block], part), simd.splat(product.factor));
            for row in 0..ROWS {
                let mut value = simd.total(sums[row][block][part]);
                if S::INTEGER {
                    value = simd.mul(value, scale);
                }
                if product.add {
                    value = simd.add(value, simd.load(&output[row], part));
                }
                simd.store(&mut output[row], part, value);
            }
        }
    }
}

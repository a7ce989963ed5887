//! The pattern prior as an input. It costs a few percent of a small net's time, and tells it what
//! millions of professional moves say of each shape.

use crate::board::{Bitboard, FastBoard, NOWHERE, Points, in_size_class};
use crate::net::{Choices, NetPosition};
use crate::patterns::playout::Recent;
use crate::patterns::prior::weigh;

pub const PRIOR_PLANES: usize = 6;

/// The binary digits, lowest first, of `63 + 4 log2(p)` for a legal move of probability `p`.
pub fn prior_planes(scene: &NetPosition, choices: &Choices) -> [Points; PRIOR_PLANES] {
    let mut options = Vec::with_capacity(choices.legal.len());
    in_size_class!(scene.size(), W => {
        let (board, recent) = fast_board::<W>(scene);
        let mut moves = Bitboard::EMPTY;
        for cell in choices.legal.resized::<W>().cells() {
            moves.set_if(cell, board.breathes(scene.to_move, cell));
        }
        weigh(&board, scene.to_move, recent, moves, &mut options);
    });
    let total: f32 = options.iter().map(|option| option.1).sum();
    let mut planes = [Points::EMPTY; PRIOR_PLANES];
    for (action, weight) in options {
        // The exponent of a float is the same on every system, which its logarithm need not be.
        let square = (weight / total) * (weight / total);
        let code = ((square * square).to_bits() >> 23).saturating_sub(127 - 63);
        let point = action.point().expect("patterns weigh only points");
        for (digit, plane) in planes.iter_mut().enumerate() {
            plane.set_if(point.index(), code >> digit & 1 != 0);
        }
    }
    planes
}

/// The scene as patterns and playouts take it.
pub(super) fn fast_board<const W: usize>(scene: &NetPosition) -> (FastBoard<W>, Recent) {
    let mut board = FastBoard::<W>::new(scene.position());
    board.set_ko(scene.boards[0].ko.map_or(NOWHERE, Bitboard::<W>::cell_of));
    let recent = Recent(std::array::from_fn(|age| {
        let point = scene.recent[age].and_then(|turn| turn.point);
        point.map_or(NOWHERE, Bitboard::<W>::cell_of) as u16
    }));
    (board, recent)
}

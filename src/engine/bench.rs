//! Fixed, seeded work that shows the engine's speed and fingerprints its search.

use super::player::go::GoPlayer;
use super::player::{EndPolicy, Player, Resources};
use crate::board::{FastBoard, Position, Size};
use crate::eval::go::{GoEvaluator, VariantRules};
use crate::game::{Game, Known};
use crate::go::{Go, Rules};
use crate::net::{Net, NetService};
use crate::patterns::playout::light_playout;
use crate::random::{Random, scatter};
use crate::search::Limits;
use std::hint::black_box;
use std::sync::Arc;

/// Makes light playouts from the empty board, which must fit class `W`, and counts their moves.
pub fn light_playouts<const W: usize>(size: Size, playouts: u64) -> u64 {
    let empty = FastBoard::<W>::new(&Position::new(size));
    let (mut board, mut random) = (empty, Random::new(1));
    let mut moves = 0;
    for _ in 0..playouts {
        board = empty;
        moves += light_playout(&mut board, &mut random) as u64;
        black_box(board.areas().0.map(|area| area.len()));
    }
    black_box(&board);
    moves
}

/// Plays the first `moves` of a game against itself with `playouts` for each, and returns a digest
/// of every candidate's visits. With one thread it is the same on every run, and by playouts on every system.
pub fn self_play(
    evaluator: GoEvaluator,
    size: Size,
    moves: u64,
    playouts: u64,
    threads: usize,
) -> u64 {
    let resources = Resources { threads, memory_mb: Resources::DEFAULT_MEMORY_MB, seed: 1 };
    let mut player = GoPlayer::new(resources, evaluator, |_| VariantRules::default());
    let mut go = Go::new(size, Rules::CHINESE, 7.5);
    let limits = Limits { playouts: Some(playouts), ..Limits::default() };
    let end_policy = EndPolicy { resign_below: None, ..EndPolicy::default() };
    let mut digest = 0;
    for _ in 0..moves {
        let seat = go.to_move().into();
        let decision = player.decide(&Known::new(&go, seat), &limits, end_policy, &mut |_| {});
        for candidate in &decision.report.candidates {
            digest = scatter(digest ^ candidate.visits << 16 ^ u64::from(candidate.action.0));
        }
        go.force(seat, decision.action.expect("it does not resign")).expect("its move is legal");
    }
    digest
}

/// A fingerprint of the search with this net and its kernels, from a short game on a small board.
pub fn digest(net: &Arc<Net>) -> u64 {
    self_play(GoEvaluator::by_net(NetService::of(net), 1), Size::square(6), 6, 50, 1)
}

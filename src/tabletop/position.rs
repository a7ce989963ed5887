//! The state of a board game, and its moves. Neither knows a rule.

use super::cells::{Cell, CellSet, Cells, MAX_CELLS, NOWHERE, only};
use crate::random::scatter;
use std::ops::Not;

pub const MAX_KINDS: usize = 12;
pub const MAX_PILES: usize = 8;
/// The most pieces of one kind in a pile or a hand.
pub const MAX_HEAP: u8 = 99;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub const fn index(self) -> usize {
        self as usize
    }

    /// 1 for the first player and -1 for the second: the way forward, and the sign of a lead.
    pub const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

/// A kind of piece, by its place in the definition.
pub type Kind = u8;

/// A kind with its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece(u8);

impl Piece {
    const NONE: Self = Self(u8::MAX);

    pub const fn new(side: Side, kind: Kind) -> Self {
        Self(kind * 2 + side as u8)
    }

    pub const fn kind(self) -> Kind {
        self.0 / 2
    }

    pub const fn side(self) -> Side {
        if self.0 & 1 == 0 { Side::First } else { Side::Second }
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    #[default]
    Pass,
    /// Goes to `to`, and captures what stands there.
    Plain,
    /// Goes to `to`, and captures the piece on `extra`.
    Take,
    Swap,
    /// Goes to `to`, and becomes the kind `extra`.
    Promote,
    Castle,
    /// Goes to `to` in `extra` steps, a number that the mover chose.
    Walk,
    /// Puts the kind `extra` on `to`.
    Drop,
    /// Takes the enemy on `to` off the board.
    Remove,
    /// Names the piece on `to` in secret.
    Choose,
    /// The die shows a number whose remainder by two is `extra`.
    Roll,
}

/// One ply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub struct Move {
    pub sort: Sort,
    pub from: Cell,
    pub to: Cell,
    pub extra: u8,
}

impl Move {
    pub const PASS: Self = Self::on(Sort::Pass, NOWHERE, 0);

    pub const fn plain(from: Cell, to: Cell) -> Self {
        Self { sort: Sort::Plain, from, to, extra: 0 }
    }

    /// A ply that starts nowhere.
    pub const fn on(sort: Sort, to: Cell, extra: u8) -> Self {
        Self { sort, from: NOWHERE, to, extra }
    }
}

/// What sort of ply is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Move,
    Roll,
    Remove,
    Rescue,
    Choose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Side),
    Draw,
    /// Whoever leads in points wins.
    Count,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    sides: [Cells; 2],
    kinds: [Cells; MAX_KINDS],
    board: [Piece; MAX_CELLS],
    hands: [u8; 2 * MAX_KINDS],
    /// Covers the board and the hands.
    hash: u64,
    /// How many pieces lie under the top one, on each point that started with a pile.
    pub(super) buried: [u8; MAX_PILES],
    pub(super) mover: Side,
    pub(super) phase: Phase,
    /// The piece that was just displaced, and must sit this ply out.
    pub(super) frozen: Cell,
    /// State that a game's code keeps, and that tells positions apart.
    pub(super) note: [u8; 2],
    /// State that a game's code keeps, and that a repetition takes no notice of.
    pub(super) aside: [u8; 2],
    /// Plies since a piece entered or left the board.
    pub(super) quiet: u16,
    /// Set by the ply that reaches a goal.
    pub(super) outcome: Option<Outcome>,
}

impl Position {
    pub(super) const EMPTY: Self = Self {
        sides: [0; 2],
        kinds: [0; MAX_KINDS],
        board: [Piece::NONE; MAX_CELLS],
        hands: [0; 2 * MAX_KINDS],
        hash: 0,
        buried: [0; MAX_PILES],
        mover: Side::First,
        phase: Phase::Move,
        frozen: NOWHERE,
        note: [0; 2],
        aside: [0; 2],
        quiet: 0,
        outcome: None,
    };

    #[inline(always)]
    pub(super) fn side(&self, side: Side) -> Cells {
        self.sides[side.index()]
    }

    #[inline(always)]
    pub(super) fn kind(&self, kind: Kind) -> Cells {
        self.kinds[usize::from(kind)]
    }

    #[inline(always)]
    pub(super) fn pieces(&self, side: Side, kind: Kind) -> Cells {
        self.side(side) & self.kind(kind)
    }

    #[inline(always)]
    pub(super) fn occupied(&self) -> Cells {
        self.sides[0] | self.sides[1]
    }

    #[inline(always)]
    pub(super) fn at(&self, cell: Cell) -> Option<Piece> {
        self.board.get(usize::from(cell)).copied().filter(|&piece| piece != Piece::NONE)
    }

    /// The piece on a cell that is known to hold one.
    #[inline(always)]
    pub(super) fn piece(&self, cell: Cell) -> Piece {
        debug_assert!(self.occupied().has(cell));
        self.board[usize::from(cell) % MAX_CELLS]
    }

    #[inline(always)]
    pub(super) fn put(&mut self, cell: Cell, piece: Piece) {
        debug_assert!(!self.occupied().has(cell));
        self.board[usize::from(cell)] = piece;
        self.toggle(cell, piece);
    }

    #[inline(always)]
    pub(super) fn lift(&mut self, cell: Cell) -> Piece {
        let piece = std::mem::replace(&mut self.board[usize::from(cell)], Piece::NONE);
        self.toggle(cell, piece);
        piece
    }

    #[inline(always)]
    fn toggle(&mut self, cell: Cell, piece: Piece) {
        self.sides[piece.side().index()] ^= only(cell);
        self.kinds[usize::from(piece.kind())] ^= only(cell);
        self.hash ^= scatter(u64::from(piece.0) << 8 | u64::from(cell));
    }

    pub(super) fn in_hand(&self, piece: Piece) -> u8 {
        self.hands[piece.index()]
    }

    pub(super) fn set_hand(&mut self, piece: Piece, count: u8) {
        let before = std::mem::replace(&mut self.hands[piece.index()], count);
        for count in [before, count].into_iter().filter(|&count| count > 0) {
            self.hash ^= scatter(1 << 16 | u64::from(piece.0) << 8 | u64::from(count));
        }
    }

    /// Equal for positions that repeat each other.
    #[inline]
    pub(super) fn identity(&self) -> u64 {
        let [one, other] = self.note;
        let rest = [self.mover as u8, self.phase as u8, self.frozen, one, other, 0, 0, 1];
        let buried = u64::from_le_bytes(self.buried);
        self.hash ^ scatter(scatter(u64::from_le_bytes(rest)) ^ buried)
    }

    /// Equal for positions that play alike, repetition and the move limit apart.
    #[inline]
    pub(crate) fn key(&self) -> u64 {
        let [one, other] = self.aside;
        let rest = u32::from_le_bytes([one, other, 2, self.outcome.is_some().into()]);
        self.identity() ^ scatter(rest.into())
    }

    pub(crate) fn mover(&self) -> Side {
        self.mover
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub(crate) fn awaits_roll(&self) -> bool {
        self.phase == Phase::Roll
    }
}

/// Which moves to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    All,
    /// Moves that capture or promote, and every choice within a turn.
    Loud,
}

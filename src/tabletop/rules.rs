//! A definition, compiled: all that the interpreter looks up while it plays.

use super::cells::{Cell, CellSet, Cells, Grid};
use super::position::{Kind, Move, Outcome, Piece, Position, Side, Sort, Wanted};
use super::race::Race;
use super::tables::Tables;
use crate::game::{BadOption, Options, Setting};

/// One kind of piece.
#[derive(Clone, Debug)]
pub struct KindRules {
    /// In upper case, as the first player's pieces are written.
    pub letter: char,
    pub name: String,
    pub glyphs: Option<[char; 2]>,
    /// What it adds to a count.
    pub points: i32,
    /// What the player thinks it is worth, and each of its moves.
    pub value: i32,
    pub mobility: i32,
    /// For each side and cell, `value` with every bonus.
    pub worth: [Vec<i32>; 2],
}

/// The piece that must not be lost.
#[derive(Clone, Copy, Debug)]
pub struct Royal {
    pub kind: Kind,
    /// No move may leave it attacked.
    pub check: bool,
    /// No move may leave it facing the enemy's on an open file.
    pub no_facing: bool,
}

/// When pieces in hand are placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    /// One a turn, before any move.
    InTurn,
    /// All before any move, without giving up the turn.
    AtOnce,
    /// On any turn, instead of a move.
    OrMoving,
}

/// Which enemies change side when a piece arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flip {
    BesideTarget,
    BesidePath,
}

/// A way to win, judged after the winner's own move. Zones are given for each side.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    Reach(Kind, [Cells; 2]),
    AllIn([Cells; 2]),
    AloneIn([Cells; 2]),
    CaptureIn([Cells; 2]),
    Shape,
}

/// What becomes of a player with no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stuck {
    Loses,
    Draws,
    Counts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub cells: Cells,
    pub worth: u8,
}

/// How a board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawing {
    Lines,
    River,
    Squares,
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub(super) grid: Grid,
    /// The cells that a piece may stand on.
    pub(super) points: Cells,
    /// The cells that nobody enters, and that count as a piece in the way.
    pub(super) pits: Cells,
    pub(super) lines: Vec<Vec<Cell>>,
    /// For each cell, those one step away along a line.
    pub(super) neighbours: Vec<Cells>,
    /// For each cell, the square of nine or fewer around it.
    pub(super) surroundings: Vec<Cells>,
    /// For each cell, the lines through it, by number and as sets.
    pub(super) lines_through: Vec<Vec<(usize, Cells)>>,
    /// For each cell, the rest of its file above it.
    pub(super) above: Vec<Cells>,
    /// The points that start with a pile.
    pub(super) piles: Cells,
    pub(super) kinds: Vec<KindRules>,
    pub(super) tables: Tables,
    pub(super) start: Position,
    pub(super) royal: Option<Royal>,
    /// None in a game without hands.
    pub(super) placing: Option<Placing>,
    /// The one kind that is ever placed, so that a placement need not name it.
    pub(super) placed_kind: Option<Kind>,
    /// How many of the mover's pieces take how many of the enemy's, alone on a line.
    pub(super) runs: Vec<(u8, u8)>,
    /// Whether an enemy is taken between the piece that arrives and another on a line.
    pub(super) flanks: bool,
    pub(super) flip: Option<Flip>,
    pub(super) shapes: Vec<Shape>,
    pub(super) goals: Vec<Goal>,
    /// A side with this many pieces or fewer has lost.
    pub(super) too_few: Option<u32>,
    pub(super) stuck: Stuck,
    /// The number of plies without a piece entering or leaving that ends the game.
    pub(super) limit: u16,
    /// The number of such plies after which the second player has won. A game with one has no draws.
    pub(super) deadline: Option<u16>,
    /// Whether a repetition and the limit are settled by the count, and not drawn.
    pub(super) draws_count: bool,
    pub(super) komi: f64,
    pub(super) perpetual_check_loses: bool,
    pub(super) perpetual_chase_loses: bool,
    pub(super) drawing: Drawing,
    pub(super) xiangqi_notation: bool,
    /// What the player thinks of each empty point that one side is nearer to.
    pub(super) territory: i32,
    pub(super) race: Option<Race>,
    /// Whether the player should try to solve the whole game.
    pub(super) small: bool,
    pub(super) code: Option<&'static dyn Code>,
    /// The sort of move that the game's code writes with a tag: a promotion or a walk.
    pub(super) tagged: Option<Sort>,
    /// Cells that mean something to the game's code, and are marked in pictures.
    pub(super) marked: Cells,
}

impl Rules {
    pub(super) fn all_kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        0..self.kinds.len() as Kind
    }

    pub(super) fn about(&self, kind: Kind) -> &KindRules {
        &self.kinds[usize::from(kind)]
    }

    /// The kind with this letter, in either case.
    pub(super) fn kind_of(&self, letter: char) -> Option<Kind> {
        self.all_kinds().find(|&kind| self.about(kind).letter.eq_ignore_ascii_case(&letter))
    }

    /// The piece that a letter stands for: upper case for the first player's.
    pub(super) fn piece_of(&self, letter: char) -> Option<Piece> {
        let side = if letter.is_ascii_uppercase() { Side::First } else { Side::Second };
        Some(Piece::new(side, self.kind_of(letter)?))
    }

    pub(super) fn letter(&self, piece: Piece) -> char {
        let letter = self.about(piece.kind()).letter;
        if piece.side() == Side::First { letter } else { letter.to_ascii_lowercase() }
    }

    #[inline(always)]
    pub(super) fn empty(&self, position: &Position) -> Cells {
        self.points & !position.occupied()
    }

    /// The place in `Position::buried` of a point that started with a pile.
    #[inline(always)]
    pub(super) fn pile(&self, cell: Cell) -> Option<usize> {
        self.piles.has(cell).then(|| (self.piles & ((1 << cell) - 1)).count_ones() as usize)
    }

    /// How many pieces stand on an occupied cell.
    #[inline(always)]
    pub(super) fn height(&self, position: &Position, cell: Cell) -> u8 {
        self.pile(cell).map_or(1, |pile| 1 + position.buried[pile])
    }

    /// A side's pieces of one kind: on the board, in piles and in hand.
    pub(super) fn stock(&self, position: &Position, side: Side, kind: Kind) -> u32 {
        let pieces = position.pieces(side, kind);
        let buried = (pieces & self.piles).cells().map(|cell| self.height(position, cell) - 1);
        let held = position.in_hand(Piece::new(side, kind));
        pieces.count_ones() + buried.chain([held]).map(u32::from).sum::<u32>()
    }

    /// Whether any ending is settled by counting.
    pub(super) fn has_count(&self) -> bool {
        self.draws_count || self.stuck == Stuck::Counts
    }

    /// The first player's lead in points.
    pub(super) fn count(&self, position: &Position) -> f64 {
        let lead = |kind| {
            let [first, second] = Side::BOTH.map(|side| self.stock(position, side, kind) as i32);
            (first - second) * self.about(kind).points
        };
        f64::from(self.all_kinds().map(lead).sum::<i32>()) - self.komi
    }

    /// Who has won a game that ended in `position`.
    pub(crate) fn winner(&self, position: &Position, outcome: Outcome) -> Option<Side> {
        match outcome {
            Outcome::Win(side) => Some(side),
            Outcome::Draw => None,
            Outcome::Count => {
                let lead = self.count(position);
                (lead != 0.0).then_some(if lead > 0.0 { Side::First } else { Side::Second })
            }
        }
    }

    pub(super) fn has_secrets(&self) -> bool {
        self.code.is_some_and(Code::has_secrets)
    }

    /// Whether the definition says that the whole game can be solved.
    pub fn is_small(&self) -> bool {
        self.small
    }
}

/// Rules on top of a definition. They keep their state in a position's `phase`, `note` and `aside`.
pub trait Code: Sync + std::fmt::Debug {
    /// Checks that the definition has what this code needs, and readies its start.
    fn fit(&self, rules: &mut Rules) -> Result<(), String>;

    fn settings(&self) -> &'static [Setting] {
        &[]
    }

    fn configure(&self, _rules: &mut Rules, _options: &Options) -> Result<(), BadOption> {
        Ok(())
    }

    /// Adds the moves to an empty list. Those that expose the royal piece are taken out afterwards.
    fn moves(&self, rules: &Rules, position: &Position, wanted: Wanted, list: &mut Vec<Move>);

    fn play(&self, rules: &Rules, position: &mut Position, mv: Move);

    /// Its state, as the third and fourth fields of FEN.
    fn write_state(&self, rules: &Rules, position: &Position) -> [Option<String>; 2];

    /// Takes its state from those fields, each none if it is `-` or missing.
    fn read_state(
        &self,
        rules: &Rules,
        position: &mut Position,
        fields: [Option<&str>; 2],
    ) -> Result<(), String>;

    fn has_dice(&self) -> bool {
        false
    }

    fn has_secrets(&self) -> bool {
        false
    }
}

//! Small positions that show a rule. The referee says what may be done in them.

use super::Writer;
use crate::board::Points;
use crate::game::say;
use crate::tabletop::Scene;
use crate::tabletop::Wanted;
use crate::tabletop::cells::{Cell, CellSet, Cells, only, set_of};
use crate::tabletop::definition::gait::{Form, Gait};
use crate::tabletop::position::{Kind, Move, Piece, Position, Side, Sort};
use crate::tabletop::rules::Flip;
use crate::tabletop::tables::{ANY_KIND, Kinds, Landing, Route};

pub struct Diagram {
    pub scene: Scene,
    /// The empty points that a piece may go to, or goes by.
    pub dots: Points,
    /// The pieces that it wins, or changes places with.
    pub rings: Points,
}

type Captioned = (Diagram, String);

impl Writer<'_> {
    fn diagram(&self, position: &Position, dots: Cells, rings: Cells) -> Diagram {
        let rules = self.rules;
        let points = |cells: Cells| cells.cells().map(|cell| rules.point(cell)).collect();
        let men = position
            .occupied()
            .cells()
            .map(|cell| (rules.point(cell), rules.man(position.piece(cell), 1)));
        let scene = Scene { men: men.collect(), marked: Points::EMPTY, ..self.game.scene(None) };
        Diagram { scene, dots: points(dots), rings: points(rings) }
    }

    /// The commonest piece of a side, among some kinds.
    fn extra(&self, side: Side, among: Kinds) -> Piece {
        let kinds = self.rules.all_kinds().filter(|kind| among >> kind & 1 == 1);
        Piece::new(side, kinds.max_by_key(|&kind| self.stock(side, kind)).unwrap_or(0))
    }

    /// How far a cell is from the middle of the board.
    fn remoteness(&self, cell: Cell) -> u8 {
        let grid = self.rules.grid;
        (2 * grid.file(cell)).abs_diff(grid.width - 1)
            + (2 * grid.rank(cell)).abs_diff(grid.height - 1)
    }

    /// The cells from which a piece has the most ways of moving and the most targets, the best first.
    fn stands(&self, piece: Piece) -> Vec<Cell> {
        let (tables, mut cells) =
            (&self.rules.tables, self.rules.points.cells().collect::<Vec<_>>());
        cells.sort_by_key(|&cell| {
            let scope = (tables.fans(piece, cell).len(), tables.reach(piece, cell).count_ones());
            (std::cmp::Reverse(scope), self.remoteness(cell))
        });
        cells
    }

    /// A piece on an open board, with what each of its ways of moving needs to show itself.
    pub(super) fn piece_diagram(
        &self,
        kind: Kind,
        side: Side,
        gaits: &[Gait],
    ) -> Option<Captioned> {
        let (rules, piece) = (self.rules, Piece::new(side, kind));
        let from = *self.stands(piece).first()?;
        let mut position = Position::EMPTY;
        position.mover = side;
        position.put(from, piece);
        let mut used = only(from) | rules.pits;
        for gait in gaits {
            self.furnish(&mut position, from, gait, &mut used);
        }
        let mut moves = Vec::new();
        rules.defined_moves(&position, Wanted::All, &mut moves);
        moves.retain(|mv| mv.from == from);
        let targets = set_of(moves.iter().map(|mv| mv.to));
        let passed = set_of(moves.iter().filter(|mv| mv.sort == Sort::Take).map(|mv| mv.extra));
        let rings = targets & position.occupied() | passed;
        let caption = match rings {
            0 => say!(self.language, "Dots: its moves.", "圆点：可走之处。"),
            _ if moves.iter().any(|mv| mv.sort == Sort::Swap) => say!(
                self.language,
                "Dots: its moves. Rings: its captures and swaps.",
                "圆点：可走之处；圆圈：可吃或可换之子。"
            ),
            _ => say!(
                self.language,
                "Dots: its moves. Rings: its captures.",
                "圆点：可走之处；圆圈：可吃之子。"
            ),
        };
        (targets != 0).then(|| (self.diagram(&position, targets & !rings, rings), caption))
    }

    /// Puts enemies on one route of a way of moving that no other has used, and blocks another.
    fn furnish(&self, position: &mut Position, from: Cell, gait: &Gait, used: &mut Cells) {
        let (side, terms) = (position.mover, gait.terms);
        let mut routes = gait.strands(&self.board, side, from, 0).concat();
        // A route with a little room shows more than the shortest.
        routes.sort_by_key(|route| {
            route.between.count_ones().abs_diff(2 * u32::from(route.over) + 1)
        });
        let claim = |used: &mut Cells| {
            let is_free = |route: &&Route| (route.between | only(route.to)) & *used == 0;
            let route = *routes.iter().find(is_free)?;
            *used |= route.between | only(route.to);
            Some(route)
        };
        let Some(route) = claim(used) else { return };
        let passed = if terms.landing == Landing::TakeScreen {
            terms.screens & terms.takes
        } else {
            terms.screens
        };
        let middle = (route.between.count_ones() - u32::from(route.over)) as usize / 2;
        for cell in route.between.cells().skip(middle).take(route.over.into()) {
            position.put(cell, self.extra(!side, passed));
        }
        let enemy = self.extra(!side, terms.takes);
        if matches!(terms.landing, Landing::Capture | Landing::MoveOrCapture | Landing::Swap) {
            position.put(route.to, enemy);
        } else if terms.beside_enemy {
            let beside =
                self.rules.neighbours[usize::from(route.to)] & self.rules.empty(position) & !*used;
            if let Some(cell) = beside.cells().next() {
                position.put(cell, enemy);
                *used |= only(cell);
            }
        }
        if matches!(gait.form, Form::Leap { block: Some(_), occupied: false, .. })
            && terms.guard.is_none()
            && let Some(blocked) = claim(used).filter(|route| route.between != 0)
        {
            position.put(blocked.between.lowest(), self.extra(!side, ANY_KIND));
        }
    }

    pub(super) fn run_diagram(&self, (own, enemies): (u8, u8)) -> Option<Captioned> {
        let length = usize::from(own + enemies);
        let mut rows = self.rules.lines.iter().flat_map(|line| line.windows(length));
        let row = rows.find(|row| set_of(row.iter().copied()) & self.rules.pits == 0)?;
        let (mut position, (takers, taken)) = (Position::EMPTY, row.split_at(own.into()));
        for (side, cells) in Side::BOTH.into_iter().zip([takers, taken]) {
            cells.iter().for_each(|&cell| position.put(cell, self.extra(side, ANY_KIND)));
        }
        let diagram = self.diagram(&position, 0, set_of(taken.iter().copied()));
        Some((diagram, say!(self.language, "{own} take {enemies}", "{own} 吃 {enemies}")))
    }

    pub(super) fn flip_diagram(&self, flip: Flip) -> Option<Captioned> {
        let (rules, piece) = (self.rules, self.extra(Side::First, ANY_KIND));
        let turned = |route: &Route| {
            rules.flipped(flip, Move::plain(route.from, route.to))
                & rules.points
                & !route.between
                & !only(route.from)
        };
        let gaits = self.gaits(piece.kind());
        let strands = rules.points.cells().flat_map(|from| {
            gaits.iter().flat_map(move |gait| gait.strands(&self.board, Side::First, from, 0))
        });
        let routes =
            strands.flatten().filter(|route| route.over == 0 && route.between.count_ones() <= 1);
        let route = routes.max_by_key(|route| (route.between != 0, turned(route).count_ones()))?;
        let mut position = Position::EMPTY;
        position.put(route.from, piece);
        turned(&route)
            .cells()
            .for_each(|cell| position.put(cell, self.extra(Side::Second, ANY_KIND)));
        let caption = say!(
            self.language,
            "Going by the dots turns the ringed pieces.",
            "沿圆点走过去，带圈的棋子翻转。"
        );
        Some((self.diagram(&position, route.between | only(route.to), turned(&route)), caption))
    }

    pub(super) fn shape_diagram(&self, cells: Cells) -> Diagram {
        let mut position = Position::EMPTY;
        cells.cells().for_each(|cell| position.put(cell, self.extra(Side::First, ANY_KIND)));
        self.diagram(&position, 0, 0)
    }

    pub(super) fn zone_diagram(&self, cells: Cells) -> Diagram {
        let mut diagram = self.diagram(&Position::EMPTY, 0, 0);
        diagram.scene.marked = cells.cells().map(|cell| self.rules.point(cell)).collect();
        diagram
    }
}

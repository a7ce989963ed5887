//! A board game in the terms of a drawing and a pointer: points, lines, pieces, and where each
//! action starts and ends.

use super::Tabletop;
use super::cells::{Cell, CellSet, Cells};
use super::position::{Phase, Piece, Side, Sort};
use super::rules::{Drawing, Rules};
use crate::board::{Point, Points, Size};
use crate::game::{Action, Seat};

/// A position as one viewer may see it.
pub struct Scene {
    pub size: Size,
    pub drawing: Drawing,
    pub points: Points,
    pub pits: Points,
    /// Points that mean something to the rules, such as a hole.
    pub marked: Points,
    pub lines: Vec<Vec<Point>>,
    pub men: Vec<(Point, Man)>,
    pub in_hand: Vec<Man>,
    /// One man of each kind that each side starts with.
    pub armies: Vec<Man>,
    /// The true generals that the viewer knows.
    pub known_true: Points,
    pub frozen: Points,
    /// The mover's royal piece, if it is attacked.
    pub in_check: Points,
    /// How many steps the next move must walk, or how many pieces are still to be removed.
    pub steps: Option<u8>,
    pub removals: Option<u8>,
}

/// One or more pieces of a kind.
pub struct Man {
    pub seat: Seat,
    pub name: String,
    pub letter: char,
    /// Its Chinese character, or its letter if it has none.
    pub glyph: char,
    pub count: u8,
}

/// How a pointer makes an action.
pub struct Gesture {
    /// `move`, `place`, `remove` or `true`; empty for an action with no place on the board.
    pub verb: &'static str,
    pub from: Option<Point>,
    pub to: Option<Point>,
    /// What tells apart actions on the same points: a kind of piece, or a number of steps.
    pub choice: Option<String>,
}

impl Rules {
    pub(super) fn point(&self, cell: Cell) -> Point {
        Point::new(self.grid.file(cell).into(), self.grid.rank(cell).into())
    }

    pub(super) fn man(&self, piece: Piece, count: u8) -> Man {
        let about = self.about(piece.kind());
        let glyph = about.glyphs.map_or(about.letter, |glyphs| glyphs[piece.side().index()]);
        let seat = Seat(piece.side() as u8);
        Man { seat, name: about.name.clone(), letter: about.letter, glyph, count }
    }
}

impl Tabletop {
    pub fn scene(&self, viewer: Option<Seat>) -> Scene {
        let (rules, position) = (self.rules(), &self.seen_by(viewer));
        let points = |cells: Cells| cells.cells().map(|cell| rules.point(cell)).collect();
        let held = |cells: &[Cell]| {
            let cells = cells.iter().filter(|&&cell| position.at(cell).is_some());
            cells.map(|&cell| rules.point(cell)).collect()
        };
        let pieces = || {
            let of = |side| rules.all_kinds().map(move |kind| Piece::new(side, kind));
            Side::BOTH.into_iter().flat_map(of)
        };
        let men = position.occupied().cells().map(|cell| {
            (rules.point(cell), rules.man(position.piece(cell), rules.height(position, cell)))
        });
        let in_hand = pieces().map(|piece| rules.man(piece, position.in_hand(piece)));
        let armies = pieces().filter(|one| rules.stock(&rules.start, one.side(), one.kind()) > 0);
        let is_checked = position.phase == Phase::Move && rules.in_check(position, position.mover);
        let [note, _] = position.note;
        Scene {
            size: Size::new(rules.grid.width.into(), rules.grid.height.into())
                .expect("a side has 2 to 16 points"),
            drawing: rules.drawing,
            points: points(rules.points),
            pits: points(rules.pits),
            marked: points(rules.marked),
            lines: (rules.lines.iter())
                .map(|line| line.iter().map(|&cell| rules.point(cell)).collect())
                .collect(),
            men: men.collect(),
            in_hand: in_hand.filter(|man| man.count > 0).collect(),
            armies: armies.map(|piece| rules.man(piece, 1)).collect(),
            known_true: held(if rules.has_secrets() { &position.aside } else { &[] }),
            frozen: held(&[position.frozen]),
            in_check: points(if is_checked { rules.royals(position, position.mover) } else { 0 }),
            steps: (rules.tagged == Some(Sort::Walk) && note > 0).then_some(note),
            removals: (position.phase == Phase::Remove).then_some(note),
        }
    }

    pub fn gesture(&self, action: Action) -> Gesture {
        let (rules, mv) = (self.rules(), self.rules().spelt(action));
        let kind = || rules.kinds.get(usize::from(mv.extra)).map(|kind| kind.name.clone());
        let (verb, choice) = match mv.sort {
            Sort::Pass | Sort::Roll => ("", None),
            Sort::Remove => ("remove", None),
            Sort::Choose => ("true", None),
            Sort::Drop => ("place", kind()),
            Sort::Promote => ("move", kind()),
            Sort::Walk => ("move", Some(mv.extra.to_string())),
            Sort::Plain | Sort::Take | Sort::Swap | Sort::Castle => ("move", None),
        };
        let from = (verb == "move").then(|| rules.point(mv.from));
        Gesture { verb, from, to: (!verb.is_empty()).then(|| rules.point(mv.to)), choice }
    }
}

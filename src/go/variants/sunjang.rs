//! Sunjang baduk: seventeen set-up stones, and a count of empty points after inner stones are lifted.

use super::common::{self, as_in_go};
use crate::board::{ByColour, Colour, Point, Points, Position, Size};
use crate::game::{
    Action, BadOption, CountRows, Game, Options, Refusal, Seat, Setting, Standing, Tried, View,
};
use crate::go::Go;

/// Black's first move, which must be K10, is among them.
const SET_UP: [&str; 2] = ["D4 G4 N4 D10 K10 Q10 G16 N16 Q16", "K4 Q4 D7 Q7 D13 Q13 D16 K16"];

#[derive(Clone, Debug)]
pub struct Sunjang {
    go: Go,
    pub count: Count,
}

/// The Sunjang way of counting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    seki_scores: bool,
}

impl Count {
    /// Black's lead on a board without dead stones, before komi.
    pub fn lead(self, board: &Position) -> f64 {
        let [black, white] = self.territory(board).0.map(|points| points.len() as f64);
        black - white
    }

    /// The points that score: empty ones, and those of the stones that are lifted.
    fn territory(self, board: &Position) -> ByColour<Points> {
        let (all, empty) = (board.size().all(), board.empty());
        let areas = Colour::BOTH.map(|colour| board.area(colour));
        let neutral = all - areas[0] - areas[1];
        let points = |colour: Colour| {
            let (stones, area) = (board.stones(colour), areas[colour as usize]);
            let mut lifted = stones - (all - area).neighbours();
            while let Some(back) = needed_back(stones - lifted, lifted, empty) {
                lifted -= back;
            }
            let void = if self.seki_scores { Points::EMPTY } else { neutral.neighbours() & area };
            ((area - stones) | lifted) - void.flood(area)
        };
        ByColour::from_fn(points)
    }
}

/// How many of a player's points are to be a boundary, and so score nothing, given the `chance` of
/// getting each. Neighbours tend to fall together, so a point is one by the chance that it has above
/// the least likely of them.
pub fn expected_boundary(size: Size, chance: impl Fn(Point) -> f32) -> f32 {
    let exposed = |point: Point| {
        let (column, row) = (point.column(), point.row());
        let (right, top) = ((column + 1).min(size.width() - 1), (row + 1).min(size.height() - 1));
        let sides = [
            (column.saturating_sub(1), row),
            (right, row),
            (column, row.saturating_sub(1)),
            (column, top),
        ];
        let least = sides
            .map(|(column, row)| chance(Point::new(column, row)))
            .into_iter()
            .fold(1.0, f32::min);
        (chance(point) - least).max(0.0)
    };
    size.points().map(exposed).sum()
}

/// The lifted points that are the only liberty of some chain of `standing`, if there are any.
fn needed_back(standing: Points, lifted: Points, empty: Points) -> Option<Points> {
    let liberties = standing.components().map(|chain| chain.neighbours() & (lifted | empty));
    liberties.filter(|only| only.len() == 1 && only.meets(lifted)).reduce(|all, one| all | one)
}

impl Sunjang {
    pub const SETTINGS: &[Setting] = &[
        Setting { name: "size", default: "19", help: "the board; only 19 has set-up stones" },
        Setting { default: "0", ..Go::KOMI },
        Setting {
            name: "seki",
            default: "count",
            help: "count, or void to give nothing for a group that touches a neutral point",
        },
    ];

    pub fn new(options: &Options) -> Result<Self, BadOption> {
        let mut go = common::empty_board(options)?;
        if go.size() == Size::square(19) {
            go.set_up(common::set_up(go.size(), SET_UP), Colour::White);
        }
        let seki_scores = options.one_of("seki", &[("count", true), ("void", false)])?;
        Ok(Self { go, count: Count { seki_scores } })
    }
}

impl Game for Sunjang {
    as_in_go!(turn, actions, attempt, give_turn);

    fn force(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        if common::repeats_set_up(&self.go, seat, action) {
            return Ok(Tried::Played);
        }
        self.go.force(seat, action)
    }

    fn standing(&self) -> Standing {
        self.standing_without(Points::EMPTY)
    }

    fn standing_without(&self, dead: Points) -> Standing {
        let board = self.go.position().without(dead);
        Standing::by_score(self.count.lead(&board) - self.go.komi)
    }

    fn own_count(&self, dead: Points) -> Option<(ByColour<Points>, CountRows)> {
        let board = self.go.position().without(dead);
        let territory = self.count.territory(&board);
        let among = |points| ByColour(territory.0.map(|own| (own & points).len() as f64));
        let rows = vec![
            ("territory", among(board.empty())),
            ("lifted stones", among(board.occupied())),
            ("komi", ByColour([0.0, self.go.komi])),
        ];
        Some((territory, rows))
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        View { score: Some(self.standing().score), ..self.go.view(viewer) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn where_every_owner_is_sure_area_less_the_expected_boundary_is_the_count() {
        let board: Position = ".XO../.XO../.XXO./..XO./..XO.".parse().unwrap();
        let score = |colour| {
            let area = board.area(colour);
            area.len() as f32 - expected_boundary(board.size(), |at| area.contains(at).into())
        };
        let lead = Count { seki_scores: true }.lead(&board);
        assert_eq!((score(Colour::Black), score(Colour::White), lead), (8.0, 7.0, 1.0));
    }
}

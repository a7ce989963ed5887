//! Tibetan Go: set-up stones, a ban on points just emptied, and bonuses for corners and centre.

use super::common::{self, as_in_go, check_turn, colour_of};
use crate::board::{ByColour, Colour, Point, Points, Position, Size};
use crate::game::{
    Action, BadOption, CountRows, Game, Options, Refusal, Seat, Setting, Standing, Tried, View,
};
use crate::go::Go;
use crate::go::vertex::{illegal, move_of};

const SET_UP: [&str; 2] = ["C15 L15 P11 C7 G3 P3", "G15 P15 C11 P7 C3 L3"];

#[derive(Clone, Debug)]
pub struct Tibetan {
    go: Go,
    pub bonuses: Bonuses,
    /// The points that the last move emptied.
    emptied: Points,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bonuses {
    pub corners: f64,
    pub centre: f64,
    pub centre_needs_corners: bool,
}

impl Bonuses {
    /// What the owner of `area` earns.
    pub fn earned(&self, size: Size, area: Points) -> f64 {
        let [corners, prize, alone] = self.prospects(size, |point| area.contains(point).into());
        corners * prize + alone
    }

    /// For a player who gets each point with this `chance`, each independently: the chance of all
    /// four corners, what they then bring, and what is expected without them.
    pub fn prospects(&self, size: Size, chance: impl Fn(Point) -> f64) -> [f64; 3] {
        let (right, top) = (size.width() - 1, size.height() - 1);
        let owns = |(column, row)| chance(Point::new(column, row));
        let corners = [(0, 0), (right, 0), (0, top), (right, top)].map(owns).iter().product();
        let centre = owns((right / 2, top / 2)) * self.centre;
        let alone = if self.centre_needs_corners { 0.0 } else { centre };
        [corners, self.corners + centre - alone, alone]
    }

    /// Black's lead on a final board, before komi.
    pub fn lead(&self, board: &Position) -> f64 {
        let total = |colour| {
            let area = board.area(colour);
            area.len() as f64 + self.earned(board.size(), area)
        };
        total(Colour::Black) - total(Colour::White)
    }
}

impl Tibetan {
    pub const SETTINGS: &[Setting] = &[
        Setting { name: "size", default: "17", help: "an odd size; only 17 has set-up stones" },
        Setting { default: "0", ..Go::KOMI },
        Setting { name: "corner_bonus", default: "40", help: "for owning all four 1-1 points" },
        Setting { name: "centre_bonus", default: "10", help: "for owning the centre point" },
        Setting {
            name: "centre_needs_corners",
            default: "true",
            help: "whether the centre pays only the owner of the four corners",
        },
    ];

    pub fn new(options: &Options) -> Result<Self, BadOption> {
        let mut go = common::empty_board(options)?;
        let size = go.size();
        if !has_centre(size) {
            let cause = format!("unacceptable size {size}: Tibetan Go needs odd sides, as in 17");
            return Err(BadOption::value("size", cause));
        }
        let stones = if size == Size::square(17) { SET_UP } else { ["", ""] };
        go.set_up(common::set_up(size, stones), Colour::White);
        let bonuses = Bonuses {
            corners: options.number("corner_bonus")?,
            centre: options.number("centre_bonus")?,
            centre_needs_corners: options.flag("centre_needs_corners")?,
        };
        Ok(Self { go, bonuses, emptied: Points::EMPTY })
    }

    /// The points closed to the player to move.
    pub fn banned(&self) -> Points {
        let binds = self.go.moves().last().is_some_and(|last| last.colour != self.go.to_move());
        if binds { self.emptied } else { Points::EMPTY }
    }
}

fn has_centre(size: Size) -> bool {
    size.area() % 2 == 1
}

impl Game for Tibetan {
    as_in_go!(turn, give_turn);

    fn actions(&self, seat: Seat) -> Vec<Action> {
        let (mut actions, banned) = (self.go.actions(seat), self.banned());
        actions.retain(|action| action.point().is_none_or(|point| !banned.contains(point)));
        actions
    }

    fn attempt(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        check_turn(self.turn(), seat)?;
        if let Some(point) = action.point() {
            let ban = self.banned().contains(point).then_some("was emptied by the last move");
            if let Some(objection) = ban.or_else(|| self.go.objection(seat.colour(), point)) {
                return Err(illegal(point, objection));
            }
        }
        self.force(seat, action)
    }

    fn force(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        if !common::repeats_set_up(&self.go, seat, action) {
            let point = move_of(self.go.size(), action)?;
            self.emptied = self.go.play(colour_of(seat)?, point)?.captured;
        }
        Ok(Tried::Played)
    }

    fn place(&mut self, position: &Position, to_move: Seat) -> bool {
        has_centre(position.size()) && self.go.place(position, to_move)
    }

    fn standing(&self) -> Standing {
        self.standing_without(Points::EMPTY)
    }

    fn standing_without(&self, dead: Points) -> Standing {
        let board = self.go.position().without(dead);
        Standing::by_score(self.bonuses.lead(&board) - self.go.komi)
    }

    fn own_count(&self, dead: Points) -> Option<(ByColour<Points>, CountRows)> {
        let board = self.go.position().without(dead);
        let territory = ByColour::from_fn(|colour| board.territory(colour));
        let earned = |bonuses: Bonuses| {
            ByColour::from_fn(|own| bonuses.earned(board.size(), board.area(own)))
        };
        let rows = vec![
            ("territory", ByColour(territory.0.map(|points| points.len() as f64))),
            ("stones", ByColour::from_fn(|colour| board.stones(colour).len() as f64)),
            ("corner bonus", earned(Bonuses { centre: 0.0, ..self.bonuses })),
            ("centre bonus", earned(Bonuses { corners: 0.0, ..self.bonuses })),
            ("komi", ByColour([0.0, self.go.komi])),
        ];
        Some((territory, rows))
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        View { score: Some(self.standing().score), ..self.go.view(viewer) }
            .with("banned", common::json_points(self.banned()))
    }
}

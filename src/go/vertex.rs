//! Points as actions and as text, for Go and all its variants.

use crate::board::{Point, Points, Size};
use crate::game::{Action, BadAction, Refusal};

impl From<Point> for Action {
    fn from(point: Point) -> Self {
        Self(point.index() as u16)
    }
}

impl From<Option<Point>> for Action {
    fn from(point: Option<Point>) -> Self {
        point.map_or(Self::PASS, Self::from)
    }
}

impl Action {
    /// The point of a Go move. Variants number their other actions from [`Point::LIMIT`] up.
    pub fn point(self) -> Option<Point> {
        Point::from_index(self.0.into())
    }
}

/// The items of a list, parted by commas or spaces. `none` is the empty list.
pub fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ']).filter(|item| !item.is_empty() && !item.eq_ignore_ascii_case("none"))
}

pub fn parse_point(size: Size, text: &str) -> Result<Point, BadAction> {
    match text.parse::<Point>() {
        Ok(point) if size.contains(point) => Ok(point),
        Ok(point) => Err(BadAction(format!("illegal move: {point} is off the board"))),
        Err(bad) => Err(BadAction(bad.to_string())),
    }
}

pub fn parse_points(size: Size, list: &str) -> Result<Points, BadAction> {
    items(list).map(|item| parse_point(size, item)).collect()
}

/// Reads a vertex or `pass`.
pub fn parse_move(size: Size, text: &str) -> Result<Action, BadAction> {
    if text.eq_ignore_ascii_case("pass") {
        return Ok(Action::PASS);
    }
    parse_point(size, text).map(Action::from)
}

pub fn move_name(action: Action) -> String {
    action.point().map_or_else(|| "pass".into(), |point| point.to_string())
}

/// The point of an action that must be a stone on this board or, with no point, a pass.
pub fn move_of(size: Size, action: Action) -> Result<Option<Point>, Refusal> {
    match action.point() {
        Some(point) if !size.contains(point) => Err(illegal(point, "is off the board")),
        None if action != Action::PASS => Err(Refusal::Illegal("not a move of this game".into())),
        point => Ok(point),
    }
}

/// A stone on each of `points`, and a pass.
pub fn moves_on(points: Points) -> Vec<Action> {
    points.iter().map(Action::from).chain([Action::PASS]).collect()
}

/// The points as a list that [`parse_points`] reads.
pub fn list(points: Points) -> String {
    points.iter().map(|point| point.to_string()).collect::<Vec<_>>().join(",")
}

pub fn illegal(point: Point, objection: &str) -> Refusal {
    Refusal::Illegal(format!("{point} {objection}"))
}

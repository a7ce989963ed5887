//! A game as someone sees it, in terms that every front can draw.

use crate::board::{Points, Size};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub size: Size,
    pub komi: f64,
    /// The points held by each colour or kind of piece, under its name.
    pub stones: Vec<(&'static str, Points)>,
    /// The first seat's lead with every stone alive, unless the viewer cannot know it.
    pub score: Option<f64>,
    /// What else the game shows, such as prisoners or a stack of coupons, under its JSON name.
    pub details: serde_json::Map<String, serde_json::Value>,
}

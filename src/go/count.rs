//! Counting a game whose dead stones are known.

use super::{Compensation, Go, Scoring, Tax, in_seki};
use crate::board::{ByColour, Colour, Points, Position};

impl Go {
    /// The points that the button is worth.
    pub const BUTTON: f64 = 0.5;

    /// All that White adds to the count: komi, and compensation for a handicap.
    pub fn white_bonus(&self) -> f64 {
        let compensation = match self.rules.compensation {
            Compensation::None => 0,
            Compensation::Every => self.handicap(),
            Compensation::AllButOne => self.handicap().saturating_sub(1),
        };
        self.komi + compensation as f64
    }

    /// What the button has added to Black's lead so far.
    pub fn button_lead(&self) -> f64 {
        self.button_taker().map_or(0.0, |taker| f64::from(taker.sign()) * Self::BUTTON)
    }

    /// Who has the button in a count made now: while it lies there, the player to move.
    pub fn button_owner(&self) -> Option<Colour> {
        self.button_taker().or(self.has_button().then(|| self.to_move()))
    }

    /// Black's lead once the stones on `dead` are taken off, with komi and compensation.
    pub fn count(&self, dead: Points) -> f64 {
        let board = self.position().without(dead);
        let points = |colour| {
            let stones = match self.rules.scoring {
                Scoring::Area => board.stones(colour).len(),
                Scoring::Territory => {
                    self.prisoners(colour) as usize + (dead & self.position().stones(!colour)).len()
                }
            };
            let button = if self.button_owner() == Some(colour) { Self::BUTTON } else { 0.0 };
            (stones + board.territory(colour).len()) as f64 + button
        };
        let tax = f64::from(self.rules.tax.cost_to_black(&board));
        points(Colour::Black) - points(Colour::White) - tax - self.white_bonus()
    }
}

/// Each of these takes a board with no dead stones.
impl Tax {
    /// The territory of each colour, less any eyes in seki that do not score.
    pub fn territory(self, board: &Position) -> ByColour<Points> {
        let void = if self == Self::None { Points::EMPTY } else { in_seki(board) };
        ByColour::from_fn(|colour| board.territory(colour) - void)
    }

    /// What the groups of `colour` pay out of that `territory`: the two eyes that each must keep.
    pub fn on_groups(self, board: &Position, colour: Colour, territory: Points) -> usize {
        if self != Self::All {
            return 0;
        }
        groups(board, colour).into_iter().map(|group| (group & territory).len().min(2)).sum()
    }

    /// How much more of its area Black loses than White.
    pub fn cost_to_black(self, board: &Position) -> i32 {
        if self == Self::None {
            return 0;
        }
        let territory = self.territory(board);
        let cost = |colour| {
            let void = board.territory(colour) - territory[colour];
            (void.len() + self.on_groups(board, colour, territory[colour])) as i32
        };
        cost(Colour::Black) - cost(Colour::White)
    }
}

/// The separate parts of a colour's area. Two that share two neutral points cannot be cut apart.
fn groups(board: &Position, colour: Colour) -> Vec<Points> {
    let neutral = board.empty() - board.territory(colour) - board.territory(!colour);
    let mut groups: Vec<Points> = Vec::new();
    for mut group in board.area(colour).components() {
        let is_joined = |one: Points, other: Points| {
            (one.neighbours() & other.neighbours() & neutral).len() >= 2
        };
        while let Some(at) = groups.iter().position(|&other| is_joined(group, other)) {
            group |= groups.swap_remove(at);
        }
        groups.push(group);
    }
    groups
}

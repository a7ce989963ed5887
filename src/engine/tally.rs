//! The count at the end of a game of Go, as players lay it out.

use super::Engine;
use super::record::{is_go_like, stones};
use crate::board::{ByColour, Colour, Points};
use crate::game::Turn;
use crate::go::variants::coupon::Coupon;
use crate::go::variants::{Capture, MultiPlayer};
use crate::go::{Go, Scoring, Tax};

/// What each colour scores. The rows add up to the game's own result.
pub struct Tally {
    pub territory: ByColour<Points>,
    /// `territory`, `stones`, `prisoners`, `group tax`, `button`, `coupons`, `komi` and `other`,
    /// where they are not zero.
    pub rows: Vec<(&'static str, ByColour<f64>)>,
}

impl Engine {
    /// Whether passes have ended the game, so that it is counted.
    pub fn ended_by_passes(&self) -> bool {
        let game = self.game();
        game.turn() == Turn::Over && is_go_like(game) && game.early_end().is_none()
    }

    /// Whether the result now waits for the players to say which stones are dead.
    pub fn awaits_dead_stones(&self) -> bool {
        let (game, board) = (self.game(), stones(self.game(), None));
        let matters = |colour| game.standing_without(board.stones(colour)) != game.standing();
        self.ended_by_passes()
            && game.part::<MultiPlayer>().is_none()
            && game.part::<Go>().is_none_or(|go| go.rules.agreed_dead)
            && Colour::BOTH.into_iter().any(matters)
    }

    /// The count without the stones on `dead`, in a game of two colours that counts as Go does.
    pub fn tally(&self, dead: Points) -> Option<Tally> {
        let game = self.game();
        if let Some((territory, mut rows)) = game.own_count(dead) {
            rows.retain(|row| row.1.0 != [0.0; 2]);
            return Some(Tally { territory, rows });
        }
        if game.part::<MultiPlayer>().is_some() || game.part::<Capture>().is_some() {
            return None;
        }
        let (whole, go) = (stones(game, None), game.part::<Go>());
        let board = whole.without(dead);
        let tax = go.map_or(Tax::None, |go| go.rules.tax);
        let territory = tax.territory(&board);
        let row = |name, points: &dyn Fn(Colour) -> f64| (name, ByColour::from_fn(points));
        let mut rows = vec![row("territory", &|colour| territory[colour].len() as f64)];
        rows.push(match go.filter(|go| go.rules.scoring == Scoring::Territory) {
            Some(go) => row("prisoners", &|colour| {
                f64::from(go.prisoners(colour)) + (dead & whole.stones(!colour)).len() as f64
            }),
            None => row("stones", &|colour| board.stones(colour).len() as f64),
        });
        rows.push(row("group tax", &|own| 0.0 - tax.on_groups(&board, own, territory[own]) as f64));
        let has_button = |own| go.and_then(Go::button_owner) == Some(own);
        rows.push(row("button", &|own| if has_button(own) { Go::BUTTON } else { 0.0 }));
        if let Some(game) = game.part::<Coupon>() {
            rows.push(row("coupons", &|own| game.taken(own).iter().map(|one| one.to_f64()).sum()));
        }
        let komi = go.map_or(game.view(None).komi, Go::white_bonus);
        rows.push(("komi", ByColour([0.0, komi])));
        let lead: f64 = rows.iter().map(|(_, ByColour([black, white]))| black - white).sum();
        let other = ((game.standing_without(dead).score - lead) * 1e6).round() / 1e6;
        rows.push(("other", ByColour([other.max(0.0), (-other).max(0.0)])));
        rows.retain(|row| row.1.0 != [0.0; 2]);
        Some(Tally { territory, rows })
    }
}

//! A search's veto over the values, which are blind to any threat against an assumed wall.

use super::outlook::Lookout;
use crate::cgt::Rational;
use crate::endgame::{Alternative, Budget, Play, Step};
use crate::go::variants::coupon::Coupon;
use crate::search::Report;

/// The points by which a search must find the values' choice worse than its own. A smaller gap is
/// as often the search's own error.
const MARGIN: f32 = 4.0;

/// The check of one position.
pub struct Veto<'a> {
    pub lookout: &'a Lookout,
    pub game: &'a Coupon,
    /// With the mover first, and with the other.
    pub searches: &'a [Report; 2],
}

impl Veto<'_> {
    /// Puts the search's move first if it is clearly the better, and then gives the values' choice
    /// with what that loses.
    pub fn apply(&self, play: &mut Play, playouts: u64, budget: &Budget) -> Option<Alternative> {
        let (go, top) = (self.game.go(), self.game.stack().top());
        let [own, other] = self.searches.each_ref().map(|report| report.candidates.first());
        let (own, other, &chosen) = (own?, other?, play.best.first()?);
        let point = own.action.point().filter(|_| own.action != chosen)?;
        let lead = |point| self.lookout.lead_after(go, point, playouts, &budget.part(0.5));
        // The searches know of no stack, beside which any choice may be worth a coupon more.
        let coupon = top.map_or(0.0, |top| top.to_f64() as f32);
        let loss = lead(point)? - chosen.point().map_or(Some(-other.score), lead)? - coupon;
        if loss < MARGIN {
            return None;
        }
        let loss = Rational::new(loss.round() as i64, 1).ok()?;
        let stones = own.line.iter().take_while(|step| step.0.point().is_some() && step.1 > 2);
        let colours = [go.to_move(), !go.to_move()].into_iter().cycle();
        play.line = stones
            .zip(colours)
            .map(|(&(action, _), colour)| Step { colour, action, top })
            .collect();
        (play.best, play.line_is_whole) = (vec![own.action], false);
        let vetoed = Alternative { action: chosen, loss };
        play.alternatives = vec![Alternative { action: own.action, loss: Rational::ZERO }, vetoed];
        Some(vetoed)
    }
}

//! From the count of Coupon Go, in which regions are valued, to that of the game's own rules.
//!
//! A region has the same mean by area as by territory, so the two counts differ by what is on the
//! board already: stones in place of prisoners, and any points for a handicap. Results differ also
//! by the last neutral point, and by what the rules tax.

use super::Halt;
use super::exact::{GameToSolve, Layout};
use crate::board::Colour;
use crate::cgt::Rational;
use crate::go::Scoring;
use crate::go::variants::coupon::Coupon;

/// Points that were typed as a short decimal, which their float only comes near.
pub(super) fn rational(points: f64) -> Result<Rational, Halt> {
    Ok(format!("{points:.9}").parse()?)
}

pub(super) fn is_by_area(game: &Coupon) -> bool {
    game.as_go().is_some_and(|go| go.rules.scoring == Scoring::Area)
}

/// The game for the exact solver, by its own rules as far as the solver knows them.
pub(super) fn table(game: &Coupon) -> GameToSolve<'_> {
    match game.as_go().filter(|go| go.rules.scoring == Scoring::Area) {
        Some(go) => GameToSolve { charged: false, resumes: go.rules.agreed_dead, ..game.into() },
        None => game.into(),
    }
}

/// All that the result of Coupon Go holds but the final area and what is still to be paid or taken.
pub(super) fn besides_area(game: &Coupon, layout: &Layout) -> Result<Rational, Halt> {
    let go = game.go();
    let mut score = -rational(go.komi)?;
    for colour in Colour::BOTH {
        let prisoners = Rational::new(go.prisoners(colour).into(), 1)?;
        for points in game.taken(colour).iter().chain([&prisoners]) {
            score = score.plus(points.times(colour.sign().into())?)?;
        }
    }
    Ok(score.plus((game.free_stones() - layout.stone_lead()).into())?)
}

/// What the game's own rules add to the score so far.
pub(super) fn difference(game: &Coupon, layout: &Layout) -> Result<Rational, Halt> {
    let Some(go) = game.as_go() else { return Ok(Rational::ZERO) };
    let bonus = go.button_lead() - go.white_bonus();
    Ok(match go.rules.scoring {
        Scoring::Area => rational(bonus)?.minus(besides_area(game, layout)?)?,
        Scoring::Territory => rational(bonus + go.komi)?,
    })
}

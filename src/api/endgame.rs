//! An endgame's values, as plain data.

use super::names;
use crate::board::Colour;
use crate::cgt::{Rational, Thermograph};
use crate::endgame::{Analysis, Certainty};
use crate::game::Game;

/// What a position's regions are worth, and how to play them. Values are Black minus White, in
/// territory points, but the result follows the game's rules.
///
/// ```
/// use std::time::Duration;
/// use yose::{Certainty, Engine, Game};
///
/// let mut game = Game::read(b"
///     . X . X O . O .
///     X X X X O O O O
///     X . . O O O O O")?;
/// let endgame = Engine::new().endgame(&game, Duration::from_secs(20))?;
/// let corridor = &endgame.regions[0];
/// assert_eq!(corridor.points, ["B1", "C1"]);
/// assert_eq!(corridor.thermograph.mean().to_string(), "1/2");
/// assert_eq!(corridor.thermograph.temperature().to_string(), "1/2");
/// assert_eq!(corridor.certainty, Certainty::Exact);
/// assert_eq!(endgame.best, ["C1"]);
///
/// game.set("coupons", "2,1")?;
/// assert_eq!(Engine::new().endgame(&game, Duration::from_secs(20))?.best, ["coupon"]);
/// # Ok::<(), yose::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Endgame {
    /// The regions that have a value, the hottest first.
    pub regions: Vec<Region>,
    /// The points of each region that was too large to value.
    pub unsolved: Vec<Vec<String>>,
    /// The result of best play with any coupons, less komi, and its grade; none if it was not found.
    pub result: Option<(Rational, Certainty)>,
    /// The mover's best actions, as sure as `result` is.
    pub best: Vec<String>,
}

/// One local fight.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Region {
    /// Such as `A1`.
    pub points: Vec<String>,
    /// With Black as Left. It gives the mean, the temperature, the stops, and sente or gote.
    pub thermograph: Thermograph,
    /// Black's best moves here; none if it is settled.
    pub best_for_black: Vec<String>,
    /// White's.
    pub best_for_white: Vec<String>,
    /// How far to trust all that.
    pub certainty: Certainty,
}

impl Endgame {
    pub(super) fn of(analysis: &Analysis) -> Self {
        let (mut regions, mut unsolved) = (Vec::new(), Vec::new());
        for entry in &analysis.entries {
            let points = names(entry.region.points.iter());
            let Ok(value) = &entry.value else {
                unsolved.push(points);
                continue;
            };
            let best = |colour: Colour| names(value.best[colour].iter().copied());
            regions.push(Region {
                points,
                thermograph: value.thermograph.clone(),
                best_for_black: best(Colour::Black),
                best_for_white: best(Colour::White),
                certainty: value.certainty,
            });
        }
        let play = analysis.play.as_ref().ok();
        let best = play.iter().flat_map(|play| &play.best);
        Self {
            regions,
            unsolved,
            result: play.and_then(|play| Some((play.value.ok()?, play.certainty))),
            best: best.map(|&action| analysis.game.action_name(action)).collect(),
        }
    }
}

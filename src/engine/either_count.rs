//! Playing for a client that names no rules, and may count by territory or by area.
//!
//! The two counts differ by who has played more stones. So play that is best by territory is best by
//! area too, if it leaves no neutral point: it wastes no stone, and the last one falls to the same
//! player. The search therefore counts territory, and looks by area before it passes or resigns.

use super::player::Decision;
use crate::board::{Colour, Points};
use crate::eval::go::decided;
use crate::game::{Action, Known};
use crate::go::{Compensation, Go, Rules, Scoring, Tax};
use crate::search::{Allowance, Limits, Report, Restriction};

/// Late in the game, the part of a move's time that is kept for the look by area.
const KEPT: u32 = 10;
/// The share of the points still in play that may yet be won, as for any resignation.
const HOPE: f32 = 0.3;

/// The same game, counted by territory. Its ko rule stays the stricter one.
pub(super) fn by_territory(known: &Known) -> Known {
    let mut game = known.game().duplicate();
    if let Some(go) = game.part_mut::<Go>() {
        let (scoring, compensation) = (Scoring::Territory, Compensation::None);
        go.rules = Rules { scoring, compensation, tax: Tax::Seki, ..go.rules };
    }
    Known::new(&*game, known.seat())
}

/// A move in a game of Go by area, of which `choose` finds the best under any one count.
pub(super) fn decide(
    known: &Known,
    limits: &Limits,
    choose: &mut dyn FnMut(&Known, &Limits) -> Decision,
) -> Decision {
    let go = known.game().part::<Go>().expect("only Go has rules to name");
    let is_late = 4 * go.position().occupied().len() >= go.size().area();
    let kept = limits.time.filter(|_| is_late).map(|time| time.usual / KEPT).unwrap_or_default();
    let mut decision = choose(&by_territory(known), &limits.after(kept));
    if decision.action.is_none() && may_win_by_area(go, &decision.report) {
        decision.action = Some(decision.report.candidates[0].action);
    }
    if decision.action != Some(Action::PASS) || !limits.restrictions.is_empty() {
        return decision;
    }
    let open = neutral_points(go, &decision.report) & go.legal_points(go.to_move());
    if open.is_empty() {
        return decision;
    }
    let actions = open.iter().map(Action::from).chain([Action::PASS]).collect();
    let only = Restriction { seat: known.seat(), actions, allow: true, depth: 1 };
    let time = limits.time.map(|_| Allowance::fixed(kept));
    let by_area = choose(known, &Limits { time, restrictions: vec![only], ..limits.clone() });
    if by_area.action.and_then(Action::point).is_some() { by_area } else { decision }
}

/// Whether a game that a search has given up by territory is in reach by area.
fn may_win_by_area(go: &Go, report: &Report) -> bool {
    let stones = |colour| go.position().stones(colour).len() as f32 - go.prisoners(colour) as f32;
    let for_black =
        stones(Colour::Black) - stones(Colour::White) - (go.white_bonus() - go.komi) as f32;
    // The last neutral point may be the mover's too.
    let gain = go.to_move().sign() as f32 * for_black + 1.0;
    let in_play = (1.0 - decided(&report.ownership)) * go.size().area() as f32;
    -(report.candidates[0].score + gain) <= HOPE * in_play
}

/// The empty points that are nobody's territory. An exact line has no ownership, and leaves none.
fn neutral_points(go: &Go, report: &Report) -> Points {
    if report.ownership.is_empty() {
        return Points::EMPTY;
    }
    let mut board = *go.position();
    for (colour, chain) in go.position().chains() {
        let held: f32 = chain.iter().map(|at| report.ownership[go.size().reading_order(at)]).sum();
        if if colour == go.to_move() { held < 0.0 } else { held > 0.0 } {
            board.fill(chain, None);
        }
    }
    go.position().empty() - board.territory(Colour::Black) - board.territory(Colour::White)
}

//! The moves that a record leaves out: neutral points, the connections that those force, and often
//! the last small ko. Counted as it stands, one such gap can void a whole territory.
//!
//! The net's first choice makes them. The players have agreed on the territories, so neither may
//! play in the other's. While neutral points are left the net is told to count by area, as it then
//! fills them and connects only where it must.

use super::Survey;
use crate::board::{Colour, Point, Points};
use crate::go::{Go, Rules};
use crate::net::{NetOutput, NetPosition};

/// With less of the board decided than this, the game is not just short of its end.
const NEARLY_OVER: f32 = 0.8;
/// A neutral point that the net likes less than this cannot be filled, as in a seki.
const LEAST_CHANCE: f32 = 0.01;
/// The points by which the count may differ from what the net expected of the record.
const MOST_SURPRISE: f32 = 3.0;
/// How surely, from 0 to 1, a chain must be the enemy's to be lost, and a point to be territory.
const LOST: f32 = 0.5;
const SURE: f32 = 0.9;

impl Survey {
    /// Whether only formalities can be left.
    pub fn is_nearly_over(&self) -> bool {
        self.decided() >= NEARLY_OVER
    }

    /// The game of this position with its formalities played. None without a net, or if they
    /// change the net's view of the result, as they were then more than that.
    pub fn finish(&self, go: &Go) -> Option<Go> {
        let net = self.net.as_deref()?;
        let (size, mut go) = (go.size(), go.clone());
        let expected = go.to_move().sign() as f32 * net.evaluate(&NetPosition::of(&go)).lead;
        let mut position = NetPosition::of(&go);
        let (mut area_komi, mut passes) = (self.lead_in_area().round() + 0.5, 0);
        for _ in 0..size.area() / 3 {
            let (colour, sign) = (go.to_move(), go.to_move().sign() as f32);
            let mut by_area = position.clone();
            (by_area.rules, by_area.area_komi) = (Rules::CHINESE, area_komi);
            let output = net.evaluate(&by_area);
            // A net is most careful in a close game.
            area_komi += (sign * output.lead).round();
            let (neutral, own) = ground(&go, &output);
            let likeliest = |output: &NetOutput, points: Points| {
                let chances = points.iter().map(|at| (at, output.policy[size.reading_order(at)]));
                chances.max_by(|one, other| one.1.total_cmp(&other.1))
            };
            let point = if likeliest(&output, neutral).is_some_and(|it| it.1 > LEAST_CHANCE) {
                likeliest(&output, neutral | own)
            } else {
                let mut even = position.clone();
                even.area_komi += expected.round();
                let output = net.evaluate(&even);
                likeliest(&output, neutral | own).filter(|it| it.1 > output.policy[size.area()])
            };
            let point = point.map(|it| it.0);
            passes = if point.is_some() { 0 } else { passes + 1 };
            if passes == 2 {
                let dead = Self::of(&go, Some(net.net())).likely_dead();
                return Some(go)
                    .filter(|go| (go.count(dead) as f32 - expected).abs() < MOST_SURPRISE);
            }
            go.play(colour, point).ok()?;
            position.play(point);
            if point.is_none() {
                position.resume();
            }
        }
        None
    }

    fn lead_in_area(&self) -> f32 {
        self.position.size().points().map(|point| self.hold(Colour::Black, point)).sum()
    }
}

/// The empty points that are nobody's territory, and those that are the mover's.
fn ground(go: &Go, output: &NetOutput) -> (Points, Points) {
    let (position, mover) = (go.position(), go.to_move());
    let hold = |point: Point| output.ownership[go.size().reading_order(point)];
    let is_lost = |(colour, chain): &(Colour, Points)| {
        let sign = if *colour == mover { 1.0 } else { -1.0 };
        sign * chain.iter().map(hold).sum::<f32>() < -LOST * chain.len() as f32
    };
    let lost = position.chains().filter(is_lost).fold(Points::EMPTY, |all, it| all | it.1);
    let cleared = position.without(lost);
    let between = cleared.stones(mover).neighbours() & cleared.stones(!mover).neighbours();
    // A gap does not open up the whole territory behind it.
    let of = |colour, sign: f32| {
        let sure = (position.empty() - between).iter().filter(|&at| sign * hold(at) > SURE);
        position.empty() & cleared.territory(colour) | sure.collect()
    };
    let own = of(mover, 1.0);
    (position.empty() - own - of(!mover, -1.0), own)
}

//! The engine against three ways of playing generated endgames:
//! `cargo bench --bench endgame_matches [-- GAMES]`.
//!
//! It fails if the engine ever ends with less than it proved: its forecast if that is exact, and
//! else its bound.

use std::time::Duration;
use yose::cgt::Rational;
use yose::internals::board::{Colour, Points, Size};
use yose::internals::endgame::exact::Layout;
use yose::internals::endgame::sample::Recipe;
use yose::internals::endgame::{Analysis, Budget, Certainty};
use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::player::{EndPolicy, Player, Resources};
use yose::internals::game::{Action, Game, Known};
use yose::internals::go::variants::coupon::Coupon;
use yose::internals::random::Random;
use yose::internals::search::{Limits, Restriction};

const PLAYOUTS: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rival {
    HottestFirst,
    Sentestrat,
    Mcts,
}

fn analyse(game: &Coupon, spare_steps: u64) -> Analysis {
    let mut budget = Budget::new(Duration::from_secs(600), 1024);
    budget.spare_steps = spare_steps;
    Analysis::new(game, Layout::of(game.go().position()), &budget)
}

/// The hottest action, or for sentestrat the answer to a move that left its region hotter than
/// `lowest`, the least that the highest temperature has been. None when nothing is hot.
fn by_temperature(game: &Coupon, rival: Rival, lowest: &mut Rational) -> Option<Action> {
    let (analysis, go) = (analyse(game, 10_000), game.go());
    let plays = analysis.entries.iter().filter_map(|entry| {
        let value = entry.value.as_ref().ok()?;
        let is_legal = |point: &&_| go.objection(go.to_move(), **point).is_none();
        let point = *value.best[go.to_move()].iter().find(is_legal)?;
        Some((value.thermograph.temperature(), Action::from(point), entry.region.points))
    });
    let plays: Vec<_> = plays.collect();
    let coupon = game.stack().top().map(|top| (top, Coupon::TAKE));
    let hottest = plays.first().map(|play| (play.0, play.1)).max(coupon)?;
    *lowest = hottest.0.min(*lowest);
    let last =
        go.moves().last().and_then(|played| played.point).filter(|_| rival == Rival::Sentestrat);
    let around = last.map(|point| Points::single(point).dilate());
    let answer =
        plays.iter().find(|play| play.0 > *lowest && around.is_some_and(|near| near.meets(play.2)));
    Some(answer.map_or(hottest.1, |play| play.1))
}

/// Black's result, with the engine as `colour`.
fn play(mut game: Coupon, colour: Colour, rival: Rival, player: &mut dyn Player) -> f64 {
    let (mut lowest, end_policy) =
        (1000.into(), EndPolicy { resign_below: None, ..EndPolicy::default() });
    while let Some(seat) = game.turn().mover() {
        let mut limits = Limits { playouts: Some(PLAYOUTS), ..Limits::default() };
        let mut action = None;
        // The clean-up, and for the two rules all that is cold, is played perfectly for the rival.
        if seat.colour() != colour && !game.is_cleaning_up() {
            if rival == Rival::Mcts {
                // The engine leaves any restricted search to its MCTS.
                limits.restrictions.push(Restriction {
                    seat,
                    actions: Vec::new(),
                    allow: false,
                    depth: 1,
                });
            } else {
                action = by_temperature(&game, rival, &mut lowest);
            }
        }
        let action = action.or_else(|| {
            player.decide(&Known::new(&game, seat), &limits, end_policy, &mut |_| {}).action
        });
        game.attempt(seat, action.unwrap()).unwrap();
    }
    game.standing().score
}

fn main() {
    let count = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(200);
    let size = Size::new(13, 9).unwrap();
    let recipe =
        Recipe { size, widths: &[3], height: 3, windows: 4, emptiness: 0.4, hot: true, kos: true };
    let starts: Vec<_> = (0..count)
        .map(|seed: u64| {
            let stack = ["none", "4..0.5"][seed as usize % 2].parse().unwrap();
            let game =
                Coupon::new(recipe.position(&mut Random::new(seed)), Colour::Black, stack, 0.0);
            let play = analyse(&game, 1_000_000).play.unwrap();
            let (colour, forecast) =
                (Colour::BOTH[seed as usize / 2 % 2], play.value.unwrap().to_f64());
            let doubt = (forecast - play.bounds.unwrap()[colour as usize].to_f64()).abs();
            (game, colour, forecast, (play.certainty != Certainty::Exact).then_some(doubt))
        })
        .collect();
    let proved = starts.iter().filter(|start| start.3.is_none()).count();
    println!("{count} endgames of 4 regions, half beside 4..0.5; {proved} forecasts are proved");
    let resources = Resources { threads: 1, memory_mb: 256, seed: 1 };
    let (mut player, mut worse_in_all) = (Variant::named("coupon").unwrap().player(resources), 0);
    for rival in [Rival::HottestFirst, Rival::Sentestrat, Rival::Mcts] {
        let gain = |(game, colour, forecast, _): &(Coupon, Colour, f64, _)| {
            (play(game.clone(), *colour, rival, &mut *player) - forecast) * f64::from(colour.sign())
        };
        let gains: Vec<f64> = starts.iter().map(gain).collect();
        let mean = gains.iter().sum::<f64>() / count as f64;
        let variance =
            gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>() / (count - 1) as f64;
        let [worse, better] =
            [-1.0, 1.0].map(|sign| gains.iter().filter(|&gain| gain * sign > 0.0).count());
        let margin = 1.96 * (variance / count as f64).sqrt();
        println!(
            "{rival:?}: gains {mean:.2} ± {margin:.2} a game; better in {better}, worse in {worse}"
        );
        worse_in_all += gains
            .iter()
            .zip(&starts)
            .filter(|(gain, start)| **gain < -start.3.unwrap_or(0.0))
            .count();
    }
    assert_eq!(worse_in_all, 0, "the engine fell short of what it proved");
}

//! The engine's exact play, in whole games.

use super::cases::{cases, joined};
use yose::internals::board::{Colour, Position, Size};
use yose::internals::endgame::sample::Recipe;
use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::player::{Decision, EndPolicy, Player, Resources};
use yose::internals::game::{Game, Known};
use yose::internals::go::variants::coupon::Coupon;
use yose::internals::go::{Go, Rules};
use yose::internals::random::Random;
use yose::internals::search::Limits;

fn player(variant: &str) -> Box<dyn Player> {
    Variant::named(variant).unwrap().player(Resources { threads: 1, memory_mb: 256, seed: 1 })
}

fn decide(player: &mut dyn Player, game: &dyn Game) -> Decision {
    let (seat, limits) =
        (game.turn().mover().unwrap(), Limits { playouts: Some(20), ..Limits::default() });
    let end_policy = EndPolicy { resign_below: None, capture_dead: false };
    player.decide(&Known::new(game, seat), &limits, end_policy, &mut |_| {})
}

/// Black's result when the engine plays `sides`, and anyone else at random.
fn play_out(
    player: &mut dyn Player,
    game: &mut dyn Game,
    sides: &[Colour],
    random: &mut Random,
) -> f64 {
    while let Some((seat, actions)) = game.choices() {
        let is_engine = sides.contains(&seat.colour());
        let action = if is_engine {
            decide(player, game).action.unwrap()
        } else {
            actions[random.below(actions.len())]
        };
        game.attempt(seat, action).unwrap();
    }
    game.standing().score
}

fn board(random: &mut Random) -> Position {
    let size = Size::new(9, 9).unwrap();
    Recipe { size, widths: &[3], height: 3, windows: 2, emptiness: 0.4, hot: true, kos: true }
        .position(random)
}

#[test]
fn it_plays_every_coupon_game_to_its_value() {
    let (mut player, mut random) = (player("coupon"), Random::new(1));
    for (position, case) in cases(include_str!("coupon-games.json")) {
        let stack = joined(&case["coupons"], ",").parse().unwrap_or_default();
        let mut game = Coupon::new(
            position,
            Colour::parse(case["to_move"].as_str().unwrap()).unwrap(),
            stack,
            0.0,
        );
        let value: yose::cgt::Rational = case["value"].as_str().unwrap().parse().unwrap();
        assert_eq!(
            play_out(&mut *player, &mut game, &Colour::BOTH, &mut random),
            value.to_f64(),
            "{}",
            case["name"]
        );
    }
}

#[test]
fn it_gets_its_forecast_against_itself_and_no_less_against_chance() {
    let mut random = Random::new(2);
    for _ in 0..12 {
        let position = board(&mut random);
        let coupon = Coupon::new(position, Colour::Black, "2..0.5".parse().unwrap(), 0.5);
        let go = Go::from_position(
            position,
            Colour::Black,
            Rules { suicide: false, ..Rules::TROMP_TAYLOR },
            7.5,
        );
        for (name, game) in [("coupon", &coupon as &dyn Game), ("go", &go)] {
            let player = &mut *player(name);
            let report = decide(player, game).report;
            assert_eq!(report.playouts, 0, "no search was needed: {position:?}");
            let mut result = |sides| play_out(player, &mut *game.duplicate(), sides, &mut random);
            assert_eq!(result(&Colour::BOTH), f64::from(report.score), "{name}{position:?}");
            assert!(result(&[Colour::Black]) >= f64::from(report.score), "{name}{position:?}");
        }
    }
}

#[test]
fn it_counts_by_the_rules_of_the_game() {
    // Black fills the one neutral point, which scores only by area.
    let position = "O.XXXXX/OXXXXXX/OXXXXXX/OXXXXXX/OOOOXXX/.O.OX.X/OOOOXX.".parse().unwrap();
    for (rules, lead) in [(Rules::CHINESE, 17.0), (Rules::JAPANESE, 0.0)] {
        let game = Go::from_position(position, Colour::Black, rules, 0.0);
        let decision = decide(&mut *player("go"), &game);
        assert_eq!(
            (game.action_name(decision.action.unwrap()).as_str(), decision.report.score),
            ("B7", lead)
        );
        let limits = Limits { playouts: Some(20), outlasts_proof: true, ..Limits::default() };
        let report =
            player("go").analyse(&Known::new(&game, Colour::Black.into()), &limits, &mut |_| {});
        let best = &report.candidates[0];
        assert_eq!((Some(best.action), best.score, report.score), (decision.action, lead, lead));
        assert_eq!((report.playouts, report.ownership.len()), (20, 49));
    }
}

#[test]
fn an_open_board_is_left_to_the_search() {
    let game = Go::new(Size::square(9), Rules::CHINESE, 7.0);
    assert!(decide(&mut *player("go"), &game).report.playouts > 0);
}

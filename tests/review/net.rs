//! What the built-in net makes of the whole board, and of Coupon Go. These positions are plain
//! to any net; `.ci/checks/temperature` has the opening, which takes a good one.

use yose::internals::board::Colour;
use yose::internals::cli::Shared;
use yose::internals::engine::Engine;
use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::player::{EndPolicy, Endgame};
use yose::internals::engine::record::Event;
use yose::internals::engine::settings::Settings;

/// Both sides are settled, though no wall passes Benson's test.
const SETTLED: &str =
    "...XO..../...XO..../...XO..../...XO..../...XO..../...XO..../...XO..../...XO..../...XO....";
/// The same, but White threatens to take four stones at E1.
const THREAT: &str =
    "...XO..../...XO..../...XO..../...XO..../...XO..../...XO..../...XO..../...XOOOOO/...X.XXXX";

fn engine(variant: &str, options: &[(&str, &str)], diagram: Option<&str>) -> Engine {
    let mut variant = Variant::named(variant).unwrap();
    options.iter().for_each(|(name, value)| variant.options.set(name, value).unwrap());
    let net = Shared { net: Some("builtin".into()), ..Shared::default() }.load_net().unwrap();
    let mut settings = Settings { net, playouts: Some(40), ..Settings::default() };
    (settings.resources.threads, settings.resources.seed) = (1, 1);
    let mut engine = Engine::new(variant, settings).unwrap();
    if let Some(diagram) = diagram {
        engine.push(Event::set_up(&diagram.parse().unwrap(), Colour::Black.into())).unwrap();
    }
    engine
}

fn genmove(engine: &mut Engine) -> String {
    let seat = engine.seat_to_move();
    let (limits, end_policy) = (engine.limits(seat), EndPolicy::default());
    let action = engine.genmove(seat, limits, end_policy, &mut |_| {}).unwrap().action.unwrap();
    engine.game().action_name(action)
}

#[test]
fn a_settled_board_is_cold() {
    let mut engine = engine("go", &[("size", "9")], Some(SETTLED));
    let found = engine.endgame(&Default::default(), None, Default::default()).unwrap();
    let found = found.ambient.unwrap();
    assert!(found < 3.0, "{found}");
}

#[test]
fn it_answers_a_threat_and_goes_back_to_the_stack() {
    let options = [("size", "9"), ("coupons", "2..0.5")];
    assert_eq!(genmove(&mut engine("coupon", &options, Some(SETTLED))), "coupon");
    assert_eq!(genmove(&mut engine("coupon", &options, Some(THREAT))), "E1");
}

#[test]
fn an_invasion_that_only_forces_an_answer_gives_way_to_the_coupon() {
    for playouts in [20, 80, 160, 400] {
        let mut engine = engine("coupon", &[("size", "9"), ("coupons", "2..0.5")], Some(SETTLED));
        engine.settings.playouts = Some(playouts);
        assert_eq!(genmove(&mut engine), "coupon", "{playouts} playouts");
    }
}

#[test]
fn a_game_of_coupon_go_ends_with_nothing_given_away() {
    for endgame in [Endgame::Off, Endgame::Exact] {
        let mut engine = engine("coupon", &[("size", "9"), ("coupons", "3..1:1")], Some(SETTLED));
        (engine.settings.endgame, engine.settings.playouts) = (Some(endgame), Some(120));
        while engine.game().turn().mover().is_some() {
            genmove(&mut engine);
        }
        assert_eq!(engine.game().standing().score, 27.0 - 36.0 + 2.0, "{endgame:?}");
    }
}

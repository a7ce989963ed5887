//! The time that the engine allows itself, read from its limits rather than measured.

use std::time::Duration;

use yose::internals::engine::Engine;
use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::clock::TimeControl;
use yose::internals::engine::record::Record;
use yose::internals::engine::settings::Settings;
use yose::internals::game::Seat;
use yose::internals::search::{Allowance, Limits};

use crate::client::{Client, ENDLESS};

const BLACK: Seat = Seat(0);

fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

fn engine(control: TimeControl) -> Engine {
    let mut variant = Variant::default();
    variant.options.set("size", "9").unwrap();
    let mut engine = Engine::new(variant, Settings::default()).unwrap();
    engine.set_time_control(control);
    engine
}

fn usual(engine: &mut Engine, seat: Seat) -> Duration {
    engine.limits(seat).time.unwrap().usual
}

#[test]
fn a_move_ends_at_the_first_of_its_limits() {
    let mut engine = engine(TimeControl::Unlimited);
    assert_eq!(engine.limits(BLACK).time, Some(Allowance::fixed(secs(2))));
    engine.settings.playouts = Some(9);
    assert_eq!(engine.limits(BLACK).time, None);
    engine.set_time_control(TimeControl::from_gtp(secs(0), secs(30), 1));
    assert!((secs(29)..secs(30)).contains(&usual(&mut engine, BLACK)));
    engine.settings.seconds = Some(secs(5));
    assert_eq!(engine.limits(BLACK).time, Some(Allowance::fixed(secs(5))));
}

#[test]
fn the_engine_runs_its_own_clock_and_winds_it_for_a_new_game() {
    let mut engine = engine(TimeControl::Absolute { main: secs(1000) });
    engine.settings.lag = secs(5);
    let full = usual(&mut engine, BLACK);
    let end_policy = engine.settings.end_policy;
    let limits = Limits { playouts: Some(2), ..Limits::default() };
    engine.genmove(BLACK, limits, end_policy, &mut |_| {}).unwrap();
    assert!(usual(&mut engine, BLACK) < usual(&mut engine, Seat(1)));
    engine.load(Record::new(engine.variant().clone())).unwrap();
    assert_eq!(usual(&mut engine, BLACK), full);
}

#[test]
fn a_move_that_outruns_its_limit_widens_the_margin() {
    let mut engine = engine(TimeControl::from_gtp(secs(0), secs(30), 1));
    let (before, end_policy) = (usual(&mut engine, BLACK), engine.settings.end_policy);
    let limits = Limits { time: Some(Allowance::fixed(Duration::ZERO)), ..Limits::default() };
    engine.genmove(BLACK, limits, end_policy, &mut |_| {}).unwrap();
    assert!(usual(&mut engine, BLACK) < before);
}

#[test]
fn a_client_may_raise_the_budget_as_well_as_lower_it() {
    let mut engine = engine(TimeControl::Absolute { main: secs(60) });
    let first = usual(&mut engine, BLACK);
    engine.set_time_left(BLACK, secs(10), 0);
    assert!(usual(&mut engine, BLACK) < first / 4);
    engine.set_time_left(BLACK, secs(600), 0);
    assert!(usual(&mut engine, BLACK) > first * 4);
}

#[test]
fn no_time_at_all_still_gives_a_move() {
    let mut client = Client::new(&ENDLESS);
    for clock in [
        "time_settings 60 0 0;time_left b 0 0",
        "time_settings 60 10 5;time_left b -3 2",
        "kgs-time_settings byoyomi 0 30 3;time_left b 0 1",
        "kata-time_settings fischer-capped 0 0 -1 -1",
    ] {
        let vertex = client.run(&format!("boardsize 9;{clock};genmove b"));
        assert_eq!(client.run("list_stones b"), vertex, "{clock}");
    }
}

#[test]
fn lag_is_learnt_from_what_the_servers_clock_charges() {
    let lag = |commands: &str| {
        let mut client = Client::after("boardsize 5;kata-set-param maxVisits 1");
        client.run(&format!("{commands};kata-get-param lagBuffer")).parse::<f64>().unwrap()
    };
    let byo_yomi = "kgs-time_settings byoyomi 0 100 5;genmove b;time_left w 100 4;time_left b 100";
    assert_eq!([lag(&format!("{byo_yomi} 5")), lag(&format!("{byo_yomi} 4"))], [0.1, 1.1]);
    let once = "time_settings 900 0 0;genmove b;time_left b 895 0";
    assert_eq!([lag(once), lag(&format!("{once};genmove b;time_left b 10 0"))], [0.1, 0.1]);
    assert!(lag(&format!("{once};genmove b;time_left b 890 0")) > 1.0);
}

#[test]
fn days_on_the_clock_are_not_spent_unless_a_limit_is_set() {
    let (main, increment) = (secs(3 * 86_400), secs(86_400));
    let mut engine =
        engine(TimeControl::Fischer { main, increment, cap: None, longest_move: None });
    assert_eq!(engine.limits(BLACK).time, Some(Allowance::fixed(secs(20))));
    engine.settings.seconds = Some(secs(3600));
    assert_eq!(usual(&mut engine, BLACK), secs(3600));
    (engine.settings.seconds, engine.settings.playouts) = (None, Some(1 << 30));
    assert!(usual(&mut engine, BLACK) > secs(3600));
    engine.settings.playouts = None;
    engine.set_time_control(TimeControl::from_gtp(secs(0), secs(300), 1));
    assert!(usual(&mut engine, BLACK) > secs(290));
}

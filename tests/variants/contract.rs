//! One contract for every game of the catalogue, checked along seeded random games.

use crate::variant;
use std::collections::BTreeSet;
use std::time::Duration;
use yose::internals::board::Colour;
use yose::internals::engine::Engine;
use yose::internals::engine::catalogue::{self, Variant};
use yose::internals::engine::player::{EndPolicy, Resources};
use yose::internals::engine::record::{self, Event, Record, Try, position};
use yose::internals::engine::settings::Settings;
use yose::internals::game::{Action, Game, Known, Seat, Turn};
use yose::internals::random::Random;
use yose::internals::search::Limits;

/// Options that change the rules, beside each game's defaults.
const OPTIONS: &[&str] = &[
    "tibetan size=5 centre_needs_corners=false",
    "sunjang size=5 seki=void",
    "batoo size=4 plus=A1,B2 minus=C3 tie_first=W",
    "batoo size=2",
    "capture size=4 target=4",
    "capture size=3 target=9 pass=true",
    "time-is-money size=4 main_time=0.03 seconds_per_point=0.01",
    "cards size=3x2",
    "multi-player size=4 players=6 teams=B+R+P,W+G alliance=chains suicide=true",
    "rengo size=4 team_size=3 out_of_turn=refuse",
    "blind size=4 blind=W illegal_limit=6",
    "one-colour size=4 illegal_limit=3",
    "phantom size=4 feedback=plain captures=victim atari=true",
    "phantom size=3 atari=true",
];

/// A random game that lasts longer than this is taken never to end.
const LONGEST: usize = 20_000;

/// Every game of the catalogue, those on a Go board on a small one.
pub fn small_variants() -> impl Iterator<Item = Variant> {
    let small = |mut variant: Variant| {
        if record::is_go_like(&*variant.start().unwrap()) {
            variant.options.set("size", "5").unwrap();
        }
        variant
    };
    catalogue::entries().into_iter().map(Variant::of).map(small)
}

fn variants() -> impl Iterator<Item = Variant> {
    small_variants().chain(OPTIONS.iter().map(|words| variant(words)))
}

fn seats(game: &dyn Game) -> impl Iterator<Item = Seat> + use<> {
    (0..game.seats().len() as u8).map(Seat)
}

pub fn listed(game: &dyn Game, seat: Seat) -> Vec<Action> {
    match seat {
        Seat::CHANCE => game.odds().into_iter().map(|odds| odds.0).collect(),
        _ => game.actions(seat),
    }
}

/// All that the contract shows of a game.
fn state(game: &dyn Game) -> String {
    let actions: Vec<_> = seats(game).map(|seat| game.actions(seat)).collect();
    format!("{:?}", (game.turn(), game.view(None), game.standing(), actions, game.odds()))
}

/// All that a game shows to one seat.
fn look(game: &dyn Game, seat: Seat) -> String {
    format!("{:?}", (game.turn(), game.view(Some(seat)), game.actions(seat)))
}

/// A random game to its end, and the state before each try and after the last.
pub fn random_game(variant: &Variant, seed: u64) -> (Record, Vec<Box<dyn Game>>) {
    let (mut record, mut random) = (Record::new(variant.clone()), Random::new(seed));
    let mut states = vec![variant.start().unwrap()];
    loop {
        let mut game = states[states.len() - 1].clone();
        let movers: Vec<_> = match game.turn() {
            Turn::Over => return (record, states),
            Turn::Chance => vec![Seat::CHANCE],
            Turn::Seats(seats) => seats.iter().collect(),
        };
        assert!(states.len() < LONGEST, "{}: the game does not end", variant.entry.name);
        let seat = movers[random.below(movers.len())];
        let actions = listed(&*game, seat);
        assert!(!actions.is_empty(), "{}: the mover has no action", variant.entry.name);
        let mut tried = Try::new(seat, actions[random.below(actions.len())]);
        if let Some(left) = game.time_left(seat) {
            let elapsed = Duration::from_micros(random.below(3000) as u64).min(left / 2);
            game.spend(seat, *tried.elapsed.insert(elapsed));
        }
        game.attempt(seat, tried.action).unwrap();
        record.events.push(Event::Try(tried));
        states.push(game);
    }
}

/// Runs `check` on a few random games of every variant.
fn for_all(games: u64, check: impl Fn(&str, &Record, &[Box<dyn Game>])) {
    for variant in variants() {
        for seed in 0..games {
            let (record, states) = random_game(&variant, seed);
            let options: Vec<_> = variant.options.iter().collect();
            check(&format!("{} {options:?}, seed {seed}", variant.entry.name), &record, &states);
        }
    }
}

/// About `count` states, spread over a game, and the last.
fn some(states: &[Box<dyn Game>], count: usize) -> impl Iterator<Item = &dyn Game> {
    states.iter().step_by(states.len().div_ceil(count)).chain(states.last()).map(|game| &**game)
}

#[test]
fn listed_actions_are_taken_and_all_others_refused_without_change() {
    for_all(2, |name, record, states| {
        let strays = [0, 1, 28, 703, 704, 1408, 2900, 3521, u16::MAX].map(Action);
        let tried = record.tries().take(60).map(|tried| tried.action);
        let others: BTreeSet<_> = tried.chain(strays).collect();
        for game in some(states, 12) {
            let (before, mut refuser) = (state(game), game.duplicate());
            for seat in seats(game).chain([Seat::CHANCE]) {
                let actions = listed(game, seat);
                assert_eq!(actions.iter().collect::<BTreeSet<_>>().len(), actions.len(), "{name}");
                for &action in &actions {
                    let text = game.action_name(action);
                    assert_eq!(game.parse_action(&text), Ok(action), "{name}: {text}");
                    let strict = game.duplicate().attempt(seat, action);
                    assert!(strict.is_ok(), "{name}: {text} is listed, but {strict:?}");
                    assert_eq!(game.duplicate().force(seat, action), strict, "{name}: {text}");
                }
                let options = &record.variant.options;
                let is_penalised = options.offers("out_of_turn")
                    && options.text("out_of_turn") == "penalty"
                    && game.turn().mover().is_some_and(|due| game.partners(due).contains(seat));
                let resignation = game.parse_action("resign").ok();
                for &action in others.iter().filter(|action| !actions.contains(action)) {
                    if !is_penalised && Some(action) != resignation {
                        let tried = refuser.attempt(seat, action);
                        assert!(tried.is_err(), "{name}: {action:?} is not listed for {seat:?}");
                    }
                }
            }
            assert_eq!(state(&*refuser), before, "{name}");
        }
    });
}

#[test]
fn random_games_end_and_chance_sums_to_one() {
    for_all(3, |name, _, states| {
        for game in states {
            let total: f64 = game.odds().iter().map(|odds| odds.1).sum();
            assert!((total - f64::from(game.turn() == Turn::Chance)).abs() < 1e-9, "{name}");
            assert!(game.odds().iter().all(|odds| odds.1 > 0.0), "{name}");
        }
    });
}

#[test]
fn a_record_comes_back_from_sgf_whole_and_any_part_of_it_replays() {
    for_all(2, |name, record, states| {
        let text = record.to_sgf().unwrap().to_string();
        let mut read = position::parse(text.as_bytes(), &Variant::default(), None).unwrap().record;
        assert_eq!(read.events, record.events, "{name}: {text}");
        for length in [states.len() - 1, states.len() - 2, states.len() / 2, 0] {
            read.events.truncate(length);
            assert_eq!(state(&*read.replay().unwrap()), state(&*states[length]), "{name}");
        }
    });
}

#[test]
fn handicaps_set_ups_and_turns_come_back_from_sgf_in_any_order() {
    for variant in variants().filter(|variant| record::is_go_like(&*variant.start().unwrap())) {
        for seed in 0..60 {
            let (mut record, mut random) = (Record::new(variant.clone()), Random::new(seed));
            let mut game = variant.start().unwrap();
            let points: Vec<_> = game.view(None).size.points().collect();
            for step in 0..1 + seed % 5 {
                let [a, b] = [(); 2].map(|()| points[random.below(points.len())]);
                let seat = Seat(random.below(game.seats().len()) as u8);
                let mut board = record::stones(&*game, None);
                let event = match (random.below(4), game.choices()) {
                    (0, _) if step == 0 && a != b => Event::handicap([a, b].into_iter().collect()),
                    (1, _) => Event::Turn(seat),
                    (2, Some((seat, all))) => {
                        Event::Try(Try::new(seat, all[random.below(all.len())]))
                    }
                    _ => {
                        board.put(a, Some(Colour::Black));
                        board.put(b, Some(Colour::BOTH[random.below(2)]));
                        Event::set_up(&board, seat)
                    }
                };
                if event.apply(&mut *game).is_ok() {
                    record.events.push(event);
                }
            }
            let text = record.to_sgf().unwrap().to_string();
            let read = position::parse(text.as_bytes(), &Variant::default(), None);
            let read = read.unwrap_or_else(|cause| panic!("{cause} in {text}"));
            assert_eq!(state(&*read.game), state(&*game), "{text}");
        }
    }
}

#[test]
fn undo_restores_the_state_before() {
    for_all(1, |name, record, states| {
        let mut engine = Engine::new(record.variant.clone(), Settings::default()).unwrap();
        engine.load(record.clone()).unwrap();
        let mut left = states.len() - 1;
        for count in [1, 1, left.saturating_sub(2) / 2].map(|count| count.min(states.len() / 3)) {
            assert!(engine.undo(count), "{name}");
            left -= count;
            assert_eq!(state(engine.game()), state(&*states[left]), "{name}");
        }
    });
}

#[test]
fn observations_alone_give_all_that_a_seat_knows() {
    for variant in variants().filter(|variant| variant.start().unwrap().has_secrets()) {
        let games = if record::is_go_like(&*variant.start().unwrap()) { 12 } else { 1 };
        for (record, states) in (0..games).map(|seed| random_game(&variant, seed)) {
            for seat in seats(&*states[0]) {
                let mut follower = states[0].clone();
                follower.redact(seat);
                for (tried, truth) in record.tries().zip(&states[1..]) {
                    let told = truth.observation(seat).unwrap_or(truth.action_name(tried.action));
                    follower.hear(tried.seat, &told).unwrap();
                    let mut redacted = truth.clone();
                    redacted.redact(seat);
                    assert_eq!(state(&*follower), state(&*redacted), "after {told}");
                }
            }
        }
    }
}

#[test]
fn states_that_look_alike_give_the_same_view_actions_and_seeded_move() {
    let choice = |variant: &Variant, game: &dyn Game, seat| {
        let mut player = variant.player(Resources { threads: 1, memory_mb: 16, seed: 7 });
        let limits = Limits { playouts: Some(12), ..Limits::default() };
        player.decide(&Known::new(game, seat), &limits, EndPolicy::default(), &mut |_| {}).action
    };
    for variant in variants().filter(|variant| variant.start().unwrap().has_secrets()) {
        let (name, mut random, mut differing) = (variant.entry.name, Random::new(1), 0);
        for (_, states) in (0..4).map(|seed| random_game(&variant, seed)) {
            for game in some(&states, 10) {
                let Some(seat) = game.turn().mover().filter(|&seat| seat != Seat::CHANCE) else {
                    continue;
                };
                let mut twin = game.duplicate();
                twin.redact(seat);
                twin.imagine(&mut random);
                assert_eq!(look(&*twin, seat), look(game, seat), "{name}");
                if twin.view(None) != game.view(None) && differing < 8 {
                    differing += 1;
                    assert_eq!(
                        choice(&variant, &*twin, seat),
                        choice(&variant, game, seat),
                        "{name}"
                    );
                }
            }
        }
        assert!(differing > 0, "{name}: no two states differed");
    }
}

#[test]
fn every_player_chooses_a_listed_action() {
    for_all(1, |name, record, states| {
        let mut player = record.variant.player(Resources { threads: 1, memory_mb: 16, seed: 7 });
        let limits = Limits { playouts: Some(6), ..Limits::default() };
        let end_policy = EndPolicy { resign_below: None, capture_dead: false };
        for game in some(states, 8) {
            if let Some(seat) = game.turn().mover().filter(|&seat| seat != Seat::CHANCE) {
                let known = Known::new(game, seat);
                let action = player.decide(&known, &limits, end_policy, &mut |_| {}).action;
                assert!(game.actions(seat).contains(&action.unwrap()), "{name}: {action:?}");
            }
        }
    });
}

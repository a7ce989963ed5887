//! The rules and options that the cases in `cases.json` do not reach.

use crate::{attempt, play, start, start_at, variant};
use std::time::Duration;
use yose::internals::board::Points;
use yose::internals::game::{Game, Refusal, Seat, Tried, Turn};

const BLACK: Seat = Seat(0);
const WHITE: Seat = Seat(1);

fn mover(game: &dyn Game) -> &'static str {
    game.turn().mover().map_or("nobody", |seat| game.seat_name(seat))
}

fn winners(game: &dyn Game) -> String {
    assert_eq!(game.turn(), Turn::Over);
    let names: Vec<_> = game.standing().winners.iter().map(|seat| game.seat_name(seat)).collect();
    names.join("+")
}

/// The stones that `viewer` sees, as in `B {A1} W {}`.
fn stones(game: &dyn Game, viewer: Option<Seat>) -> String {
    let colours = game.view(viewer).stones.into_iter();
    colours.map(|(name, stones)| format!("{name} {stones:?}")).collect::<Vec<_>>().join(" ")
}

fn told(game: &dyn Game) -> [String; 2] {
    [BLACK, WHITE].map(|seat| game.observation(seat).unwrap())
}

#[test]
fn a_bad_option_is_named_with_what_it_may_be() {
    for (words, message) in [
        ("tibetan size=18", "needs odd sides"),
        ("sunjang seki=maybe", "option seki: \"maybe\" is not one of count, void"),
        ("capture target=0", "from 1 to 1000"),
        ("batoo size=9 plus=L6", "option plus: L6 is off the board"),
        ("batoo plus=C3", "C3 is a minus point too"),
        ("multi-player players=7", "from 2 to 6"),
        ("multi-player teams=B+G", "\"G\" is not one of B, W, R"),
        ("multi-player teams=B+R,R+W", "R is named twice"),
        ("multi-player teams=B+W+R", "nobody to play against"),
        ("time-is-money seconds_per_point=0", "option seconds_per_point"),
        ("phantom atari=1", "not one of true, false"),
    ] {
        let error = variant(words).start().err().expect(words).to_string();
        assert!(error.contains(message), "{words}: {error}");
    }
}

#[test]
fn the_tibetan_centre_may_pay_alone() {
    let score = |words| start_at(words, "B", "O.X../O.X../O.X../O.X../O.X..").standing().score;
    assert_eq!(score("tibetan"), 10.0);
    assert_eq!(score("tibetan centre_needs_corners=false"), 20.0);
}

#[test]
fn a_gui_may_send_the_set_up_stones_as_moves() {
    let mut game = start("sunjang");
    let (before, stone) = (game.view(None), game.parse_action("K10").unwrap());
    assert_eq!(game.force(BLACK, stone), Ok(Tried::Played));
    assert!(game.force(WHITE, stone).is_err());
    assert_eq!((game.view(None), mover(&*game)), (before, "W"));
}

#[test]
fn a_sunjang_group_beside_a_neutral_point_may_be_void() {
    let score = |words| start_at(words, "B", "..X.O./..XXOO/..XXO./..XXOO").standing().score;
    assert_eq!(score("sunjang"), 10.0 - 3.0);
    assert_eq!(score("sunjang seki=void"), 0.0);
}

#[test]
fn whole_periods_left_score_and_running_out_loses() {
    let mut game = start("time-is-money size=5 komi=0");
    game.spend(BLACK, Duration::from_secs(1));
    game.spend(WHITE, Duration::from_secs(60));
    assert_eq!(game.standing().score, 29.0 - 27.0);
    let mut ended = game.clone();
    play(&mut *ended, "B pass; W pass");
    ended.spend(BLACK, Duration::from_secs(999));
    assert_eq!(winners(&*ended), "B");
    game.spend(BLACK, Duration::from_secs(599));
    assert_eq!(winners(&*game), "W");
}

#[test]
fn a_shape_goes_down_whole_and_captures_before_it_needs_liberties() {
    let mut game = start_at("cards", "B", "...../...../XXXX./OOOX./..OX.");
    assert_eq!(game.odds().iter().map(|odds| odds.1).fold(0.0, f64::max), 4.0 / 32.0);
    play(&mut *game, "chance stretch; B B1");
    assert!(attempt(&mut *game, "B E5").is_err() && attempt(&mut *game, "B discard").is_err());
    assert_eq!(game.view(None).stones[1].1.len(), 4);
    play(&mut *game, "B A1");
    assert_eq!((game.view(None).stones[1].1, mover(&*game)), (Points::EMPTY, "chance"));
}

#[test]
fn a_card_that_fits_nowhere_loses_the_turn_and_only_an_empty_pile_may_pass() {
    let mut game = start("cards size=2");
    play(&mut *game, "chance ponnuki; chance single");
    assert_eq!(mover(&*game), "W");
    assert!(attempt(&mut *game, "W pass").is_err());
    play(&mut *game, "W discard");
    assert!(attempt(&mut *game, "chance ponnuki").is_err());
    while let Some((seat, actions)) = game.choices() {
        game.attempt(seat, actions[actions.len() - 1]).unwrap();
    }
    assert_eq!(game.view(None).details["piles"], serde_json::json!({"B": {}, "W": {}}));
}

#[test]
fn removal_takes_three_or_all_but_may_not_repeat_a_board() {
    let mut game = start_at("cards", "B", "O...O/...../..X../...../.....");
    play(&mut *game, "chance remove-three; B remove A5; B remove E5");
    assert_eq!(stones(&*game, None), "B {C3} W {}");
    play(&mut *game, "chance single; W A1; chance remove-three");
    assert_eq!(game.view(None).details["player"], "W");
}

#[test]
fn rolled_stones_go_one_by_one_and_only_placing_none_is_a_pass() {
    let mut game = start_at("cardie", "B", "...../...../...../OOOO./.O.O.");
    play(&mut *game, "B die; chance 2");
    assert!(attempt(&mut *game, "B A1").is_err());
    play(&mut *game, "B E5; B E4; W pass; B die; chance 6; W pass");
    play(&mut *game, "B die; chance 3; B A5; B stop; W pass; B die; chance 1; B stop");
    assert_eq!(winners(&*game), "W");
}

#[test]
fn allies_capture_each_other_unless_they_share_chains() {
    let after = |alliance| {
        let mut game = start(&format!("multi-player size=5 teams=B+R alliance={alliance}"));
        play(&mut *game, "B A1; W A2; R B1");
        stones(&*game, None)
    };
    assert_eq!(after("score"), "B {} W {A2} R {B1}");
    assert_eq!(after("chains"), "B {A1} W {A2} R {B1}");
}

#[test]
fn with_three_colours_suicide_may_remove_a_chain() {
    let diagram = "...../...../...../OO.../X.O..";
    assert!(attempt(&mut *start_at("multi-player", "B", diagram), "B B1").is_err());
    let mut game = start_at("multi-player suicide=true", "B", diagram);
    play(&mut *game, "B B1; W pass");
    assert_eq!(stones(&*game, None), "B {} W {C1, A2, B2} R {}");
}

#[test]
fn one_who_resigns_passes_from_then_on_and_cannot_win() {
    let mut game = start("multi-player size=5");
    play(&mut *game, "B C3; W pass; R pass; B resign");
    assert_eq!(winners(&*game), "W+R");
}

#[test]
fn the_wrong_partner_pays_three_points_or_is_refused() {
    let mut game = start("rengo size=5 komi=0");
    assert_eq!(attempt(&mut *game, "W1 A1"), Err(Refusal::OutOfTurn));
    play(&mut *game, "B2 A1");
    assert_eq!(mover(&*game), "W2");
    play(&mut *game, "W E5; B pass; W1 pass");
    assert_eq!((game.standing().score, winners(&*game).as_str()), (-3.0, "W1+W2"));
    let mut strict = start("rengo out_of_turn=refuse");
    assert_eq!(attempt(&mut *strict, "B2 A1"), Err(Refusal::OutOfTurn));
    assert!(
        strict.take_handicap(["D4", "Q16"].into_iter().map(|name| name.parse().unwrap()).collect())
    );
    assert_eq!(mover(&*strict), "W1");
}

#[test]
fn the_blind_see_no_board_until_the_end_and_lose_by_their_limit() {
    let mut game = start("blind size=5 blind=B illegal_limit=2");
    play(&mut *game, "B C3; W D4");
    assert_eq!(stones(&*game, Some(BLACK)), "B {} W {}");
    assert_eq!(stones(&*game, Some(WHITE)), "B {C3} W {D4}");
    assert_eq!(game.view(Some(BLACK)).score, None);
    for _ in 0..2 {
        assert_eq!(attempt(&mut *game, "B D4"), Ok(Tried::Rebuffed("illegal")));
    }
    assert_eq!(winners(&*game), "W");
    assert_eq!(stones(&*game, Some(BLACK)), "B {C3} W {D4}");
}

#[test]
fn one_colour_shows_every_stone_white_and_gives_no_reasons() {
    let mut game = start("one-colour size=5");
    play(&mut *game, "B C3; W D4");
    assert_eq!(stones(&*game, Some(BLACK)), "B {} W {C3, D4}");
    assert_eq!(attempt(&mut *game, "B D4"), Err(Refusal::Illegal("try again".into())));
}

#[test]
fn the_phantom_referee_says_what_the_options_allow() {
    let diagram = "...../...../...../.XO../XO.O.";
    let mut game = start_at("phantom atari=true", "B", diagram);
    assert_eq!(attempt(&mut *game, "B C2"), Ok(Tried::Rebuffed("occupied")));
    assert_eq!(told(&*game), ["C2 occupied", "refused"]);
    assert!(attempt(&mut *game, "B C2").is_err() && attempt(&mut *game, "B B2").is_err());
    play(&mut *game, "B C1");
    assert_eq!(told(&*game), ["C1 played captured B1 atari B", "played captured B1 atari B"]);
    assert_eq!(attempt(&mut *game, "W B1"), Ok(Tried::Rebuffed("ko")));
    assert_eq!(stones(&*game, Some(WHITE)), "B {} W {D1, C2}");

    let mut game = start_at("phantom feedback=plain captures=victim", "B", diagram);
    assert_eq!(attempt(&mut *game, "B C2"), Ok(Tried::Rebuffed("illegal")));
    play(&mut *game, "B C1");
    assert_eq!(told(&*game), ["C1 played captured 1", "played captured B1"]);
}

#[test]
fn batoo_keeps_bases_bids_and_a_hidden_mark_secret() {
    let mut game = start("batoo");
    play(&mut *game, "B base D4; B base D8; B base F6; W base H4; W base H8; W base F3");
    assert_eq!(told(&*game), ["base shown F3,H4,H8", "base F3 shown D4,F6,D8"]);
    play(&mut *game, "B bid 4; W bid 4; W bid 2");
    assert_eq!(told(&*game), ["bid", "bid 2"]);
    assert!(game.view(Some(BLACK)).details["bids"]["W"].is_null());
    play(&mut *game, "B bid 2; chance W; W hidden F1");
    assert_eq!(told(&*game), ["hidden", "hidden F1"]);
    let seen = game.view(Some(BLACK));
    assert!(seen.score.is_none() && seen.details["plus"].to_string().contains("\"F1\""));
    assert_eq!(game.standing().score, (15.0 + 2.0) - (15.0 + 1.0 + 5.0));
    play(&mut *game, "B scan F1");
    assert_eq!(told(&*game), ["scan F1 shown F1"; 2]);
    assert_eq!(game.view(Some(BLACK)).score, Some(-6.0));
}

//! Endings, options, secrets and positions, which counts of moves do not show.

use crate::{after, at, attempt, random_game, start};
use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::record::result_text;
use yose::internals::game::{Game, Refusal, Seat, Turn};
use yose::internals::tabletop::{Tabletop, built_in};

fn result(game: &Tabletop) -> String {
    format!("{} by {}", result_text(game, game.standing()), game.ending().unwrap_or("nothing"))
}

#[test]
fn mate_and_stalemate_both_lose_xiangqi_but_stalemate_draws_chess() {
    assert_eq!(result(&after(at("xiangqi", "4k4/R8/1R7/9/9/9/9/9/9/3K5"), "b8b10")), "B+ by mate");
    assert_eq!(result(&after(at("xiangqi", "3k5/9/R8/9/9/9/9/9/9/4K4"), "a8a9")), "B+ by no move");
    let chess = at("iron-cannon-chess", "k9/10/1Q8/10/10/10/10/10/10/9K b");
    assert_eq!(result(&chess), "0 by no move");
}

#[test]
fn a_third_repetition_draws_but_a_client_may_play_on() {
    let mut game = after(start("xiangqi"), &"a1a2 a10a9 a2a1 a9a10 ".repeat(2));
    assert_eq!(result(&game), "0 by repetition");
    let action = game.parse_action("h3e3").unwrap();
    assert_eq!(game.attempt(Seat(0), action), Err(Refusal::Over));
    assert_eq!((&game as &dyn Game).perft(1, &mut || false), Some(44));
    game.force(Seat(0), action).unwrap();
    assert_eq!(game.turn(), Turn::of(Seat(1)));
}

#[test]
fn whoever_alone_checks_throughout_a_repetition_loses() {
    let checks = "a9a10 e10e9 a10a9 e9e10 ".repeat(2);
    let game = after(at("xiangqi", "4k4/R8/9/9/9/9/9/9/9/3K5"), &checks);
    assert_eq!(result(&game), "W+ by perpetual check");
    let chess = after(at("iron-cannon-chess", "4k5/R9/10/10/10/10/10/10/10/9K"), &checks);
    assert_eq!(result(&chess), "0 by repetition");
}

#[test]
fn the_move_limit_yields_to_mate_and_restarts_at_a_capture() {
    let near =
        |moves| result(&after(at("xiangqi", "4k4/R7p/1R7/9/9/9/9/9/9/3K5 w - - 119 90"), moves));
    assert_eq!(near("b8b7"), "0 by move limit");
    assert_eq!(near("b8b10"), "B+ by mate");
    assert_eq!(near("a9i9"), "0 by nothing");
    let chess = |moves| {
        result(&after(at("iron-cannon-chess", "k9/10/10/10/10/10/10/4P5/10/9K w - - 99 70"), moves))
    };
    assert_eq!([chess("j1j2"), chess("e3e4")], ["0 by move limit", "0 by nothing"]);
}

#[test]
fn janggi_is_counted_after_two_passes_or_a_pass_at_facing_generals() {
    assert_eq!(result(&after(start("janggi"), "pass pass")), "W+1.5 by count");
    let mut facing = after(at("janggi", "9/4k4/9/9/9/9/9/9/3K5/R8"), "d2e2");
    assert!(attempt(&mut facing, "e9e10").is_err());
    assert_eq!(result(&after(facing, "pass")), "B+11.5 by count");
}

#[test]
fn janggi_wings_are_swapped_as_each_player_sees_them() {
    let fen = start("janggi swap_first=left swap_second=left").fen();
    assert!(fen.starts_with("rnba1anbr/") && fen.contains("/RBNA1ABNR w"), "{fen}");
    let mut variant = Variant::named("janggi").unwrap();
    variant.options.set("swap_first", "up").unwrap();
    assert!(variant.start().is_err());
}

#[test]
fn a_king_may_not_castle_into_the_line_of_a_piece_behind_its_rook() {
    let castle = |fen| attempt(&mut at("iron-cannon-chess", fen), "f2d2").is_ok();
    assert!(castle("k9/10/10/10/10/10/10/10/1R3K4/10 w Q"));
    assert!(!castle("k9/10/10/10/10/10/10/10/rR3K4/10 w Q"));
}

#[test]
fn an_odd_roll_costs_the_piece_and_keeps_the_turn() {
    let declared = after(start("black-hole-xiangqi hole=a5,i9:i10"), "a4a5");
    assert_eq!(declared.turn(), Turn::Chance);
    let lost = after(declared.clone(), "odd");
    assert!(lost.fen().contains("/9/9/2P1P1P1P/") && lost.turn() == Turn::of(Seat(0)));
    assert!(after(declared, "even").fen().contains("/P8/2P1P1P1P/"));
}

#[test]
fn only_the_true_general_ends_the_decoy_game() {
    let taken = |generals| {
        let game =
            at("decoy-xiangqi", &format!("R3kk4/10/10/10/10/10/10/4AA4/10/4KK4 w {generals}"));
        after(game, "a10e10")
    };
    assert_eq!(result(&taken("e1,e10")), "B+ by goal");
    let double = taken("e1,f10");
    assert_eq!(double.observation(Seat(0)).unwrap(), "a10e10 double");
    assert_eq!(after(double, "N@b1").turn(), Turn::of(Seat(1)));
}

#[test]
fn a_seat_sees_its_own_true_general_alone() {
    let game = after(start("decoy-xiangqi"), "true:e1 true:f10");
    let fen = |seat| {
        game.view(seat).details["fen"].as_str().unwrap().split(' ').nth(2).unwrap().to_owned()
    };
    assert_eq!([None, Some(Seat(0)), Some(Seat(1))].map(fen), ["e1,f10", "e1,?", "?,f10"]);
    assert!(game.picture(Some(Seat(0)), false).ends_with("True: e1"));
}

#[test]
fn each_kind_of_goal_ends_its_game() {
    for (name, fen, moves, expected) in [
        ("digit-chess", "a5/6/A5/5b/6/6", "a4a6", "B+ by goal"),
        ("digit-chess", "6/6/A5/5b/6/6", "a4a6", "B+ by goal"),
        ("digit-chess", "5a/6/A5/6/6/6", "a4a6", "0 by nothing"),
        ("behind-the-lines", "PP5/7/6P/7/3p3/7/2p4", "g5g6", "B+ by goal"),
        ("behind-the-lines", "7/7/7/1P5/2Pp3/7/5p1", "b4b3", "B+ by goal"),
        ("ox-horn", "2/O1/2/hh/2/2", "a5a6", "B+ by goal"),
        ("hare-and-wolves", "9/9/9/4W4/9/2h6/9 b", "c2b1", "W+ by goal"),
        ("cat-and-mouse", "5/5/2Cm1/5/5 w - - 18", "c3d3", "B+ by goal"),
        ("cat-and-mouse", "5/5/2Cm1/5/5 w - - 18", "c3c2", "W+ by goal"),
        ("cat-and-mouse", "5/5/2Cm1/5/5 w - - 20", "", "W+ by goal"),
        ("cat-and-mouse", "4m/5/5/5/C4", &"a1a2 e5e4 a2a1 e4e5 ".repeat(4), "0 by nothing"),
        ("square-four", "1Ppp/3P/P2p/p3[P]", "@c1", "B+ by goal"),
        ("ploughing", "pP3/5/P4/5/5", "a3a4", "B+3 by no move"),
        ("five-sticks", "ppp2/5/5/P1P2/PP3", "c2b2 xa5", "B+ by goal"),
        ("cannons-and-soldiers", "5/5/2s2/5/2C2", "c1c3", "B+ by no move"),
    ] {
        assert_eq!(result(&after(at(name, fen), moves)), expected, "{name} {fen}");
    }
}

#[test]
fn every_position_of_every_game_comes_back_from_its_fen() {
    for definition in built_in() {
        for game in (0..3).flat_map(|seed| random_game(start(&definition.name), seed)) {
            let Some(seat) = game.turn().mover() else { continue };
            let read = at(&definition.name, &game.fen());
            assert_eq!(read.fen(), game.fen());
            assert_eq!(read.position(), game.position(), "{}", game.fen());
            assert_eq!(read.actions(seat), game.actions(seat), "{}", game.fen());
        }
    }
}

#[test]
fn other_spellings_of_fen_give_the_same_position() {
    let other = "rheakaehr/........./1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r";
    assert_eq!(at("xiangqi", other).fen(), start("xiangqi").fen());
}

#[test]
fn a_bad_fen_is_explained_and_changes_nothing() {
    for (fen, cause) in [
        ("", "empty"),
        ("4k4/9/3K5", "3 rows, and the board 10"),
        ("4k4/9/9/9/9/9/9/8/9/3K5", "rank 3: it has 8 points"),
        ("4k4/9/9/9/9/9/9/99999999999999999999999R/9/3K5", "rank 3: it has more than"),
        ("4k4/9/9/9/9/9/9/8Z/9/3K5", "rank 3: 'Z' is no piece"),
        ("4k4/9/9/9/9/9/9/8(2R)/9/3K5", "i3 cannot hold a pile"),
        ("9/9/9/9/9/9/9/9/9/3K5", "second player has no general"),
        ("4k4/9/9/9/9/9/9/9/9/K8", "cannot reach a1"),
        ("4k4/9/9/9/9/9/9/9/9/4K4", "face each other"),
        ("4k3R/9/9/9/9/9/9/9/9/3K5 w", "not to move has its general in check"),
        ("4k4/9/9/9/9/9/9/9/9/3K5[R] w", "in hand"),
        ("4k4/9/9/9/9/9/9/9/9/3K5 x", "w or b"),
        ("4k4/9/9/9/9/9/9/9/9/3K5 w - - many", "count of moves"),
    ] {
        let mut game = start("xiangqi");
        let error = game.load_fen(fen, None).unwrap_err();
        assert!(error.contains(cause), "{fen}: {error}");
        assert_eq!(game.fen(), start("xiangqi").fen());
    }
}

#[test]
fn an_illegal_move_is_explained() {
    for (name, moves, cause) in [
        ("xiangqi", "e5e6", "no piece on e5"),
        ("xiangqi", "b1d2", "the horse on b1 cannot go to d2: its way is blocked"),
        ("xiangqi", "b1b2", "it does not move that way"),
        ("xiangqi", "b3b8", "it has not the right pieces to pass over"),
        ("xiangqi", "a1a4", "a piece of its own side is there"),
        ("janggi", "e4d4 e7d7 a1a2", "the generals would still be facing"),
        ("cannons-and-soldiers", "b1b2 a3a2 b2b3", "it does not capture that way"),
        ("forbidden-zone-25", "a1a2", "it must stop next to an enemy"),
        ("linked-steps", "b1b2", "the condition for that move is not met"),
        ("xiangqi", "pass", "one such as"),
        ("xiangqi", "h3e3 a7a6 e3e7 a6a5 e7e5 d10e9", "leaves the general in check"),
        ("rising-steps", "b2b3", "one such as"),
        ("xiangqi", "j1j2", "invalid move"),
    ] {
        let (before, last) = moves.rsplit_once(' ').unwrap_or(("", moves));
        let error = attempt(&mut after(start(name), before), last).unwrap_err();
        assert!(error.contains(cause), "{moves}: {error}");
    }
}

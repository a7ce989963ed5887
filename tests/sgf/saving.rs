//! No command destroys what a user wrote.

use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::record::position;

use crate::desk::Desk;

const STUDY: &str = "From my teacher:\n(;SZ[5]KM[550]RE[W+R]XX[own];B[cc]LB[aa:A]C[good]\
    (;W[bb]TR[bb];B[dd])(;W[dd]C[or this]))\nand also\n(;SZ[9]  C[second game];B[ee])\n";
const KEPT: [&str; 9] = [
    "From my teacher:",
    "KM[550]",
    "XX[own]",
    "LB[aa:A]C[good]",
    "W[bb]TR[bb]",
    ";B[dd]",
    "W[dd]C[or this]",
    "W+R",
    "and also\n(;SZ[9]  C[second game];B[ee])\n",
];

#[track_caller]
fn assert_whole(desk: &Desk) {
    let text = desk.read("a.sgf");
    assert!(KEPT.iter().all(|part| text.contains(part)), "{text}");
}

#[test]
fn a_record_that_is_loaded_and_saved_keeps_all_and_gives_the_saved_game() {
    for commands in [
        "loadsgf a.sgf",
        "loadsgf a.sgf;play w a1;printsgf a.sgf;play b a2",
        "loadsgf a.sgf 2",
        "loadsgf a.sgf 1;play b e5",
        "loadsgf a.sgf;undo;undo;play w e1",
        "loadsgf a.sgf;gogui-setup w a1;play b e1",
        "loadsgf a.sgf;kata-set-rules aga",
        "loadsgf a.sgf;yose-coupons 2,1;play w pass",
    ] {
        let desk = Desk::with("a.sgf", STUDY);
        let state = desk.gtp(&format!("{commands};printsgf a.sgf;yose-state"));
        assert_whole(&desk);
        assert_eq!(desk.gtp("loadsgf a.sgf;yose-state"), state, "{commands}");
        let games = 2 + usize::from(commands.contains("coupons"));
        assert_eq!(desk.read("a.sgf").matches("SZ[").count(), games, "{commands}");
        assert!(desk.gtp("printsgf a.sgf").contains("is kept"), "it has not become ours");
    }
}

#[test]
fn a_move_that_was_saved_into_a_review_outlasts_the_next_review() {
    let desk = Desk::with("a.sgf", "(;SZ[5]KM[0.5];B[cc];W[bb])");
    desk.run("review a.sgf --out .", "");
    desk.gtp("loadsgf a.review.sgf;play b a1;printsgf a.review.sgf");
    desk.write("a.sgf", "(;SZ[5]KM[1.5];B[cc];W[bb])");
    desk.run("review a.sgf --out .", "");
    assert!(desk.read("a.review.sgf").contains(";B[ae]"));
}

#[test]
fn rules_that_cannot_be_kept_are_refused_unless_others_are_chosen() {
    let desk = Desk::with("a.sgf", "(;SZ[5]RU[koSPIGHTscoreAREAtaxNONEsui0];B[cc])");
    assert!(desk.gtp("loadsgf a.sgf").contains("unsupported rule: ko SPIGHT"));
    assert!(desk.gtp("kata-set-rules chinese;loadsgf a.sgf;list_stones b").contains("C3"));
}

#[test]
fn a_copy_has_the_variations_and_marks_of_what_was_played() {
    let desk = Desk::with("a.sgf", STUDY);
    desk.gtp("loadsgf a.sgf 3;printsgf b.sgf");
    let copy = desk.read("b.sgf");
    assert!(
        copy.contains("TR[bb]") && copy.contains("or this") && !copy.contains("B[dd]"),
        "{copy}"
    );
    assert_eq!(desk.read("a.sgf"), STUDY);
}

#[test]
fn a_record_in_another_encoding_keeps_its_names() {
    let games = "(;CA[Shift_JIS]SZ[5]PB[日本代表];B[aa])(;CA[Shift_JIS]PB[本因坊])";
    let desk = Desk::with("a.sgf", encoding_rs::SHIFT_JIS.encode(games).0);
    assert_eq!(desk.gtp("loadsgf a.sgf;play w c3;printsgf a.sgf"), "=");
    let text = desk.read("a.sgf");
    assert!(
        text.contains("日本代表") && text.contains("本因坊") && !text.contains("JIS"),
        "{text}"
    );
}

#[test]
fn printsgf_replaces_only_an_empty_file_or_an_unchanged_record_of_ours() {
    let desk = Desk::with("a.sgf", "");
    assert_eq!(desk.gtp("play b a1;printsgf a.sgf;clear_board;play b b2;printsgf a.sgf"), "=");
    assert_eq!(desk.gtp("loadsgf a.sgf;play w c3;printsgf a.sgf;clear_board;printsgf a.sgf"), "=");
    let edited = desk.read("a.sgf").replace("SZ[", "C[mine]SZ[");
    let gib = include_str!("servers/tygem.gib");
    for (theirs, commands) in [
        (&*edited, "clear_board"),
        (STUDY, "loadsgf a.sgf;clear_board"),
        (gib, "loadsgf a.sgf"),
        ("X.\n.O", "loadsgf a.sgf"),
    ] {
        desk.write("a.sgf", theirs);
        assert!(
            desk.gtp(&format!("{commands};printsgf a.sgf")).starts_with("? cannot write a.sgf")
        );
        assert_eq!(desk.read("a.sgf"), theirs);
    }
}

#[test]
fn a_file_that_was_edited_after_loading_is_kept() {
    let desk = Desk::with("a.sgf", STUDY);
    let record = position::read(&desk.path("a.sgf"), &Variant::default(), None).unwrap().record;
    desk.write("a.sgf", "(;C[newer])");
    assert!(record.save(&desk.path("a.sgf")).is_err());
    assert_eq!(desk.read("a.sgf"), "(;C[newer])");
}

#[test]
fn play_goes_on_in_a_users_file_and_starts_no_new_game_there() {
    let desk = Desk::with("a.sgf", STUDY);
    let refused = desk.run("play --set size=5 --save a.sgf", "c3");
    assert!(refused.status == 1 && refused.errors.contains("a.sgf: the file is kept"));
    assert!(desk.run("play --set size=5", "save a.sgf").out.contains("is kept"));
    assert_eq!(desk.read("a.sgf"), STUDY);

    assert_eq!(
        desk.run("play --human all --load a.sgf --save a.sgf", "a1;undo;e1;resign").status,
        0
    );
    assert_whole(&desk);
    assert_eq!(desk.gtp("loadsgf a.sgf;list_stones w"), "= E1 B4");
    assert!(!desk.read("a.sgf").contains("W[ae]"), "a move that was taken back");
}

#[test]
fn play_spares_its_last_game_until_a_person_moves() {
    let desk = Desk::with("a.sgf", "");
    desk.run("play --set size=5 --save a.sgf", "c3");
    let first = desk.read("a.sgf");
    desk.run("play --set size=5 --human W --save a.sgf", "quit");
    assert!(first.contains("B[cc]") && desk.read("a.sgf") == first);
    desk.run("play --set size=5 --save a.sgf", "a1");
    assert!(desk.read("a.sgf").contains("B[ae]"));
}

#[test]
fn a_page_or_a_picture_replaces_only_its_like() {
    let desk = Desk::with("in.txt", "XO.\nXO.\n.XO");
    desk.gtp("printsgf ours.sgf");
    desk.write("theirs.html", "<p>mine</p>");
    for command in ["endgame in.txt --seconds 0.02 --html", "cgt 1|0 --svg"] {
        for _ in 0..2 {
            assert_eq!(desk.run(&format!("{command} out"), "").status, 0);
        }
        desk.write("edited", desk.read("out").replacen('>', ">note", 1));
        for name in ["ours.sgf", "theirs.html", "edited", "in.txt"] {
            let (before, ran) = (desk.read(name), desk.run(&format!("{command} {name}"), ""));
            assert!(ran.status == 1 && ran.errors.contains("is kept"), "{name}: {}", ran.errors);
            assert_eq!(desk.read(name), before);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_picture_may_go_down_a_pipe() {
    assert!(Desk::with("a", "").run("cgt 1|0 --svg /dev/stdout", "").out.starts_with("<svg"));
}

#[test]
fn the_manual_replaces_only_its_own_pages() {
    let desk = Desk::with("a", "");
    assert_eq!([(); 2].map(|()| desk.run("manual .", "").status), [0, 0]);
    let edited = desk.read("yose-match.1") + "mine";
    desk.write("yose-match.1", &edited);
    assert_eq!((desk.run("manual .", "").status, desk.read("yose-match.1")), (1, edited));
}

#[test]
fn a_handicap_and_a_set_up_come_back_in_their_order() {
    let desk = Desk::with("a.sgf", "");
    let game = "yose-variant coupon size=5;set_free_handicap B2 A2;gogui-setup b D4 w E5";
    let state = desk.gtp(&format!("{game};printsgf a.sgf;yose-state"));
    assert_eq!(desk.gtp("loadsgf a.sgf;yose-state"), state);
    assert_eq!(desk.gtp("loadsgf a.sgf;list_stones w"), "= E5");
    assert!(desk.read("a.sgf").contains("KM[0]"));
}

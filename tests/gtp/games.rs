//! Whole games, and the traps that clients have found in other engines.

use serde_json::json;
use yose::internals::engine::catalogue::entries;

use crate::client::Client;

const KO: &str = "yose-position B .XO../XO.O./.XO../...../.....;play b C4";

#[test]
fn a_seeded_game_ends_and_repeats() {
    let play = || {
        let mut client = Client::after("kata-set-param allowResignation false;boardsize 5");
        for colour in ["b", "w"].iter().cycle().take(300) {
            client.run(&format!("genmove {colour}"));
            if !client.state()["winner"].is_null() {
                return (client.run("printsgf"), client.run("final_score"));
            }
        }
        panic!("the game goes on");
    };
    assert_eq!(play(), play());
}

#[test]
fn a_seed_makes_a_game_independent_of_those_before() {
    let game = "boardsize 7;set_random_seed 5;genmove b;genmove w;genmove b;printsgf";
    let mut client = Client::after("boardsize 7;genmove b;genmove w");
    assert_eq!(client.run(game), Client::after("name").run(game));
}

#[test]
fn a_ko_violation_is_taken_but_never_offered() {
    let mut client = Client::after(KO);
    assert_eq!(client.ask("yose-try w B4"), "? illegal move: B4 retakes a ko");
    assert!(!client.run("yose-actions").contains("B4"));
    assert!(!client.run("yose-policy").contains("B4"));
    assert_eq!(client.run("play w B4;captures w"), "1");
    assert_eq!(client.run("undo;captures w"), "0");
}

#[test]
fn play_goes_on_after_two_passes() {
    let mut client = Client::after("boardsize 5;play b PASS;play w pass");
    assert_eq!(client.state()["winner"], "W");
    assert_eq!(client.ask("yose-try b C3"), "? the game is over");
    client.run("genmove b;undo;play b C3");
    assert_eq!(client.state()["winner"], json!(null));
}

#[test]
fn undo_gives_the_turn_back_and_stops_at_the_handicap() {
    let mut client =
        Client::after("boardsize 9;fixed_handicap 2;play w E5;play w E4;play b resign");
    client.run("undo");
    assert_eq!(
        (&client.state()["to_move"], client.run("list_stones w")),
        (&json!("W"), "E5".into())
    );
    client.run("undo");
    assert_eq!(client.ask("undo"), "? cannot undo");
    assert_eq!(client.run("list_stones b"), "C3 G7");
}

#[test]
fn komi_and_rules_outlive_a_new_board_and_may_change_in_mid_game() {
    let mut client = Client::after("kgs-rules japanese extra;komi -3,5;boardsize 3 4;clear_board");
    assert_eq!(client.run("get_komi"), "-3.5");
    client.run("play b B2");
    assert_eq!(client.state()["score"], 14.5);
    client.run("kgs-rules chinese;komi 0");
    assert_eq!(client.state()["score"], 12.0);
}

#[test]
fn compensation_follows_the_rules_however_the_handicap_comes() {
    for handicap in
        ["fixed_handicap 3", "set_free_handicap C3 G7 C7", "play b C3;play b G7;play b C7"]
    {
        for (rules, score) in [("chinese", 78.0), ("aga", 79.0), ("new-zealand", 81.0)] {
            let set_up = format!("boardsize 9;komi 0;kata-set-rules {rules};{handicap}");
            assert_eq!(Client::after(&set_up).state()["score"], score, "{set_up}");
        }
    }
}

#[test]
fn a_free_handicap_has_exactly_the_stones_asked_for() {
    let mut client = Client::after("boardsize 9");
    for count in [2, 10, 40, 80] {
        let stones = client.run(&format!("clear_board;place_free_handicap {count}"));
        assert_eq!(stones.split(' ').count(), count);
        assert_eq!(client.run("list_stones b").split(' ').count(), count);
    }
}

#[test]
fn gogui_keeps_its_own_board_on_attaching_a_player() {
    let mut client = Client::after("gogui-interrupt");
    assert!(client.ask("gogui-rules_board_size").starts_with('?'));
    assert_eq!(client.run("boardsize 19;gogui-rules_board_size"), "19");
}

#[test]
fn loadsgf_stops_before_the_move_and_takes_a_name_with_spaces() {
    let mut client = Client::after("komi 3");
    let file = client.folder.path().join("My Game 2");
    std::fs::write(file, "(;SZ[5]RU[Japanese];B[aa];W[bb];B[cc])").unwrap();
    assert_eq!(client.run("loadsgf My Game 2;list_stones b"), "C3 A5");
    assert_eq!(client.run("loadsgf My Game 2 3;list_stones b"), "A5");
    assert_eq!(client.run("get_komi"), "3.0");
    assert!(client.run("kata-get-rules").contains("TERRITORY"));
    assert_eq!(client.run("undo;list_stones w"), "");
}

#[test]
fn every_game_is_saved_and_loaded_as_it_stood() {
    let mut player =
        Client::after("kata-set-param maxPlayouts 2;kata-set-param allowResignation 0");
    let mut reader = Client::after("name");
    for entry in entries() {
        player.run(&format!("yose-variant {}", entry.name));
        player.ask("boardsize 7");
        for _ in 0..14 {
            if let Some(mover) = player.state()["to_move"].as_str() {
                player.run(&format!("genmove {mover}"));
            }
        }
        let file = player.folder.path().join("game.sgf");
        player.run("printsgf game.sgf");
        reader.run(&format!("yose-variant go;loadsgf {}", file.display()));
        assert_eq!(reader.state(), player.state(), "{}", entry.name);
        assert_eq!(reader.run("printsgf"), player.run("printsgf"), "{}", entry.name);
        assert_eq!(reader.run("undo;yose-actions"), player.run("undo;yose-actions"));
    }
}

#[test]
fn a_record_that_leaves_a_border_open_is_finished_before_it_is_counted() {
    let black = "D1 D2 D3 D4 D5 D6 B1 B2 B3 B4 B5 B6 A4".split(' ');
    let white = "E1 E2 E3 E4 E5 E6 E7 F4 G4 F2 G2 F6 G6".split(' ');
    let moves: Vec<_> = black.zip(white).map(|(b, w)| format!("play b {b};play w {w}")).collect();
    let mut client = Client::after(&format!("boardsize 7;komi 0.5;{}", moves.join(";")));
    let before = client.run("printsgf");
    assert_eq!(client.run("final_score"), "B+6.5");
    assert_eq!(client.run("printsgf"), before);
}

#[test]
fn an_ideographic_space_is_part_of_a_files_name() {
    let mut client = Client::after("name");
    std::fs::write(client.folder.path().join("第一局\u{3000}黑.sgf"), "(;SZ[5];B[aa])").unwrap();
    assert_eq!(client.run("loadsgf 第一局\u{3000}黑.sgf;list_stones b"), "A5");
}

#[test]
fn lifting_the_limit_on_playouts_keeps_the_one_on_visits() {
    let mut client =
        Client::after("kata-set-param maxVisits 9;kata-set-param maxPlayouts 1125899906842624");
    assert_eq!(client.run("kata-get-param maxVisits"), "9");
    assert_eq!(client.run("kata-set-param maxVisits 20;kata-get-param maxVisits"), "20");
}

#[test]
fn the_net_is_asked_about_either_colour_without_a_change_of_turn() {
    let mut client = Client::after("boardsize 9;play b E5");
    let (before, white) = (client.run("printsgf"), client.run("kata-raw-nn 0"));
    assert_eq!(client.run("kata-raw-nn w 0"), white);
    assert_ne!(client.run("kata-raw-nn b 0"), white);
    assert_eq!(client.run("printsgf"), before);
}

/// All that Black plays against passes, on a board where White's B7 is dead and E1 and E9 are neutral.
fn ending(commands: &str) -> Vec<String> {
    let board =
        "...X.O.../...XOO.../.O.XXO.../...XXO.../.X.XXO.O./...XOO.../..XXOO.../...XOO.../...X.O...";
    let mut client = Client::after(&format!("boardsize 9;yose-position W {board};{commands}"));
    let moves = (0..20).map(|_| client.run("play w pass;genmove b"));
    let mut moves: Vec<_> = moves.take_while(|played| played != "pass").collect();
    moves.sort();
    moves
}

#[test]
fn with_no_rules_given_it_fills_the_neutral_points_and_nothing_else() {
    assert_eq!(ending("komi -20.5"), ["E1", "E9"]);
}

/// The last answer of an engine that judges by playouts.
fn by_playouts(commands: &str) -> String {
    Client::new(&["--threads", "1", "--seed", "1", "--playouts", "600", "--net", "none"])
        .run(commands)
}

#[test]
fn with_no_rules_given_it_resigns_only_what_both_counts_lose() {
    // Black leads by 9 in area, and is level in territory, before komi.
    let board =
        "....XO.../....XO.../.XX.XO.../.XX.XO.../.XX.XO.O./.XX.XO.../.XX.XO.../....XO.../....XO...";
    let choice =
        |terms| by_playouts(&format!("boardsize 9;yose-position B {board};{terms};genmove b"));
    let terms = ["komi 8.5", "komi 8.5;kgs-rules japanese", "komi 40.5"];
    assert_eq!(terms.map(choice), ["pass", "resign", "resign"]);
}

#[test]
fn a_teacher_who_leads_gives_back_a_little() {
    let score = |teaches: bool| {
        let moves = "b E5 w C3 b G4 w C6 b D7 w C7 b D6 w E3 b F3 w D8";
        let info = by_playouts(&format!(
            "boardsize 9;komi -20;gogui-play_sequence {moves};kata-set-param teach {teaches};\
             kata-genmove_analyze b maxmoves 1"
        ));
        let rest = info.split_once("scoreLead ").unwrap().1;
        rest.split(' ').next().unwrap().parse::<f32>().unwrap()
    };
    assert!((1.0..12.0).contains(&(score(false) - score(true))));
}

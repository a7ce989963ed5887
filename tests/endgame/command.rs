//! `yose endgame` and the GTP commands, as a user runs them.

use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Output, Stdio};

/// A gote of 3 at B9, and Black's sente of 3 at H1.
const BOARD: &str =
    "O.OOOXXXX/OXXXXXXXX/OXXXXX.X./OXXXXXXXX/OOOOXXXXX/OOOOOOOOX/.O.OOOOOX/OOOOOOOOX/OXXXX.X.X";

/// The same with a corridor at B7.
const THREE_PLAYS: &str = include_str!("../../docs/endgames/position.txt");

fn yose(arguments: &[&str], input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yose"));
    command.env("YOSE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
        .args(arguments)
        .args(["--net", "none"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // Bad flags end the program before it reads.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap()
}

fn endgame(arguments: &[&str], input: &str) -> Value {
    let output = yose(&[&["endgame", "-", "--json"], arguments].concat(), input);
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

fn gtp(commands: &str) -> Vec<String> {
    let output = String::from_utf8(yose(&["--playouts", "50"], commands).stdout).unwrap();
    output
        .trim_end()
        .split("\n\n")
        .map(|reply| reply.trim_start_matches(['=', ' ']).to_owned())
        .collect()
}

#[test]
fn it_says_whether_to_take_the_coupon_and_what_else_loses() {
    let diagram = BOARD.replace('/', "\r\n");
    let play = &endgame(&["--coupons", "4..1:1"], &diagram)["play"];
    assert_eq!((&play["value"], &play["best"]), (&json!("-2"), &json!(["H1"])));
    assert!(
        play["alternatives"]
            .as_array()
            .unwrap()
            .contains(&json!({"action": "coupon", "loss": "1"}))
    );
    let text =
        String::from_utf8(yose(&["endgame", "-", "--coupons", "4..1:1"], &diagram).stdout).unwrap();
    assert!(
        text.contains("W+2 with best play (exact)") && text.contains("the coupon of 4 loses 1"),
        "{text}"
    );
}

#[test]
fn a_record_brings_its_komi_prisoners_and_ko_ban() {
    let ko = "OO.OXXX/OOOXXXX/OOOXXXX/OOOXXXX/OOOOXXX/.O.OX.X/OOOOXX.";
    let sgf =
        gtp(&format!("yose-position B {ko}\nkgs-rules japanese\nkomi 0.5\nplay b C7\nprintsgf\n"))
            .pop()
            .unwrap();
    let (before, after) = (endgame(&["--move", "1"], &sgf), endgame(&[], &sgf));
    assert_eq!(
        (&before["play"]["value"], &before["play"]["best"]),
        (&json!("1/2"), &json!(["C7"]))
    );
    assert_eq!(
        (&after["play"]["value"], &after["play"]["best"]),
        (&json!("1/2"), &json!(["pass"]))
    );
}

#[test]
fn a_region_confines_play_and_names_what_it_assumes() {
    let diagram = BOARD.replace('/', "\n");
    let part = endgame(&["--region", "A8:F9"], &diagram);
    assert_eq!(part["regions"].as_array().unwrap().len(), 1);
    assert_eq!(
        (&part["regions"][0]["certainty"], &part["play"]["certainty"]),
        (&json!("exact"), &json!("assumed"))
    );
    let corridor = "O...X..\nOXXXX..\nO......\n.......\n.......\n";
    let region = &endgame(&["--region", "B5,C5 D5"], corridor)["regions"][0];
    assert_eq!(
        [&region["mean"], &region["temperature"], &region["certainty"]],
        ["5/4", "3/4", "assumed"]
    );
}

#[test]
fn a_board_with_no_endgame_yet_has_no_region_and_only_an_estimate() {
    let json = endgame(&[], "(;SZ[19];B[dd])");
    assert_eq!((&json["regions"], &json["certainty"]), (&json!([]), &json!("estimated")));
    assert!(
        json["is_open"] == true
            && json["temperature"].is_null()
            && json["play"]["best"] == json!([])
    );
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let diagram = BOARD.replace('/', "\n");
    for (flags, input, status, cause) in [
        (&["--coupons", "1,2"][..], &*diagram, 2, "coupons must not rise"),
        (&["--coupons", "900..1:0.01"], &diagram, 2, "limit of 1000 coupons"),
        (&["--region", "A1:T4"], &diagram, 1, "T4 is off the board"),
        (&["--dead", "F9"], &diagram, 1, "--dead: the chain at F9 can never be captured"),
        (&["--alive", "B9"], &diagram, 1, "--alive: no stone stands there"),
        (&["--alive", "C9", "--dead", "E9"], &diagram, 1, "E9 is named as both alive and dead"),
        (&["--move", "3"], &diagram, 1, "there is no move 3"),
        (&["--try", "A9"], &diagram, 1, "--try: "),
        (&["--threats", "B=0"], &diagram, 2, "no whole size from 1 to 500"),
        (&[], "$$ X O .\n$$ . %% .\n$$ -----\n", 1, "line 2 has 4 points"),
        (&["--to-move", "R"], &diagram, 2, "expected B or W"),
        (&[], "XO\nO.\n", 1, "has no liberty"),
    ] {
        let output = yose(&[&["endgame", "-", "--json"], flags].concat(), input);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{cause}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn the_page_keeps_a_name_as_text_and_never_replaces_the_position() {
    let folder = tempfile::tempdir().unwrap();
    let [input, page] =
        ["a&b.txt", "page.html"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&input, BOARD.replace('/', "\n")).unwrap();
    assert!(yose(&["endgame", &input, "--html", &page], "").status.success());
    let html = std::fs::read_to_string(page).unwrap();
    assert!(
        html.contains("a&amp;b.txt") && html.matches("<svg").count() == 8 && !html.contains("src=")
    );
    assert_eq!(yose(&["endgame", &input, "--html", &input], "").status.code(), Some(1));
}

#[test]
fn a_new_stack_keeps_the_position_and_the_coupons_taken() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.sgf").display().to_string();
    let replies = gtp(&format!(
        "yose-variant coupon coupons=9,8\nyose-position W {BOARD}\nplay w pass\nyose-coupons 4..1:1\n\
         yose-coupons 1,2\nprintsgf {file}\nyose-variant go\nloadsgf {file}\nyose-endgame\ngenmove b\n\
         clear_board\nyose-state\n"
    ));
    assert!(replies[4].starts_with('?'));
    assert_eq!(serde_json::from_str::<Value>(&replies[8]).unwrap()["play"]["value"], "-11");
    assert_eq!(replies[9], "H1");
    assert_eq!(
        serde_json::from_str::<Value>(&replies[11]).unwrap()["coupons"],
        json!([4.0, 3.0, 2.0, 1.0])
    );
}

/// A first-line hane at D1 or E1, between walls that no proof keeps alive.
const HANE: &str =
    "........./........./........./........./........./........./XXXXOOOOO/...XO..../.........";

#[test]
fn gogui_gets_the_values_and_the_walls_of_a_real_board() {
    let replies = gtp(&format!(
        "yose-position B {HANE}\nyose-endgame values\nyose-endgame walls dead=E2\nyose-endgame alive=A1\n"
    ));
    assert!(replies[1].contains("LABEL E1 1"), "{replies:?}");
    assert!(replies[2].contains("SQUARE") && replies[2].contains("MARK"), "{replies:?}");
    assert_eq!(replies[3], "? alive: no stone stands there");
}

#[test]
fn the_analysis_protocol_adds_endgame_values_when_asked() {
    let stones =
        |colour, list: &str| list.split(' ').map(|at| json!([colour, at])).collect::<Vec<_>>();
    let mut query = json!({"id": "q", "moves": [], "boardXSize": 9, "boardYSize": 9, "maxVisits": 20,
        "initialStones": ([stones("B", "A3 B3 C3 D3 D2"), stones("W", "E2 E3 F3 G3 H3 J3")].concat()),
        "initialPlayer": "B", "allowMoves": [{"player": "B", "moves": ["E1"], "untilDepth": 1}]});
    let ask = |query: &Value| -> Value {
        serde_json::from_slice(&yose(&["analysis"], &format!("{query}\n")).stdout).unwrap()
    };
    assert!(ask(&query)["endgame"].is_null());
    (query["includeEndgame"], query["endgameTime"]) = (json!(true), json!(60));
    let reply = ask(&query);
    assert_eq!(reply["endgame"]["regions"][0]["best"]["B"][0], "E1", "{reply}");
    assert_eq!(
        (&reply["rootInfo"]["endgameTemperature"], &reply["moveInfos"][0]["miaiValue"]),
        (&json!(1.0), &json!(1.0))
    );
    query["endgameTime"] = json!(-1);
    assert_eq!(ask(&query)["field"], "endgameTime");
}

#[test]
fn squares_confine_play_unless_they_are_only_on_stones_or_the_user_frees_it() {
    let stones = "AB[aa][ab][bb][cb][db][eb]AW[ba][ca][da][fa][fb][fc]";
    let regions = |marks: &str, flags: &[&str]| {
        endgame(flags, &format!("(;SZ[13]{stones}SQ{marks})"))["regions"].clone()
    };
    assert_eq!(regions("[ab]", &[])[0]["best"]["B"], json!(["E13"]));
    assert_ne!(regions("[mm][ml]", &[]), regions("[ab]", &[]));
    assert_eq!(regions("[mm][ml]", &["--region", "all"]), regions("[ab]", &[]));
}

#[test]
fn one_move_gets_the_last_point_of_eleven_corridors() {
    let play = endgame(&[], include_str!("../../data/examples/last-point.sgf"))["play"].take();
    assert_eq!(
        [&play["value"], &play["best"], &play["certainty"]],
        [&json!("1/2"), &json!(["H11"]), &json!("exact")]
    );
}

#[test]
fn stray_squares_in_a_game_confine_nothing() {
    let stones = "AB[aa][ab][bb][cb][db]AW[ba][ca][da][fa][fb]";
    let of = |marks: &str| endgame(&[], &format!("(;SZ[13]{stones};B[eb];W[fc]{marks})"));
    assert_eq!(of("SQ[mm][ml][gg]"), of(""));
    assert_ne!(of("SQ[mm][ml][lm][ll]"), of(""));
}

fn text(arguments: &[&str], input: &str) -> String {
    String::from_utf8(yose(&[&["endgame", "-"], arguments].concat(), input).stdout).unwrap()
}

#[test]
fn the_report_speaks_as_a_player_does_and_shows_why() {
    let report = text(&["--try", "b7"], THREE_PLAYS);
    for words in [
        "Region a: 6 points in gote.",
        "From 0 to 6 is 6 in 2 moves, so each gains 3",
        "Region b: 3 points in sente for Black.",
        "After Black's H1, the follow-up at F1 gains",
        "B7 loses 5 against H1: a move in c gains 0.75",
    ] {
        assert!(report.replace('\n', " ").contains(words), "{words}: {report}");
    }
    let white = text(&["--to-move", "W"], &BOARD.replace('/', "\n"));
    assert!(white.contains("3 points in reverse sente for White"), "{white}");
}

#[test]
fn a_fragment_has_only_the_edges_that_are_drawn_and_keeps_its_letters() {
    let hane = "$$B First-line hane\n$$ . . . . . . . . . .\n$$ . X X X X O O O O .\n\
                $$ . . . . X O . . . .\n$$ . . . . b a . . . .\n$$ -------------------\n";
    let json = endgame(&["--try", "a"], hane);
    assert_eq!(
        (&json["labels"], &json["play"]["tried"]["loss"]),
        (&json!({"a": "K1", "b": "J1"}), &json!("0.00"))
    );
    let regions = json["regions"].as_array().unwrap();
    assert_eq!(
        (regions.len(), &regions[0]["letter"], &regions[0]["best"]["B"][0]),
        (1, &json!("c"), &json!("K1"))
    );
    let report = text(&[], hane);
    assert!(!report.contains("\n19 ") && !report.contains("Result"), "{report}");
}

#[test]
fn outside_threats_decide_a_ko() {
    // Black takes the ko at C7, and with no threat against it fills at D7.
    let ko = "OO.OXXX/OOOXXXX/OOOXXXX/OOOXXXX/OOOOXXX/.O.OX.X/OOOOXX.".replace('/', "\n");
    let of = |threats: &[&str]| {
        let json =
            endgame(&Vec::from_iter(threats.iter().flat_map(|list| ["--threats", list])), &ko);
        assert!(json["regions"][0]["komaster"]["W"]["temperature"] == "1/3", "{json}");
        json["play"]["value"].as_str().unwrap().parse::<i32>().unwrap()
    };
    let plain = of(&[]);
    assert_eq!([of(&["W=10"]), of(&["B=10"]), of(&["B=10", "W=10"])], [plain - 1, plain, plain]);
    let taken = gtp(&format!(
        "yose-position B {}\nkgs-rules japanese\nplay b C7\nprintsgf\n",
        ko.replace('\n', "/")
    ));
    assert!(text(&["--threats", "W=10"], &taken[3]).contains("W threat-10, B answer-10, W D7"));
}

#[test]
fn exported_regions_are_read_back_with_their_values() {
    let of = |form: &str, question: &str| {
        let script = format!("{}\n{question}", text(&[form], THREE_PLAYS));
        String::from_utf8(yose(&["cgt", "-"], &script).stdout).unwrap()
    };
    assert!(of("--export", "(A + B + C).Mean == -15/4").starts_with("true"));
    assert!(of("--export=chilled", "A + C == {5|1} + 5/4").starts_with("true"));
}

#[test]
fn a_record_names_each_coupon_and_parts_the_result() {
    let moves = "play b pass\nplay w pass\n".repeat(3);
    let sgf = gtp(&format!("yose-variant coupon size=5 coupons=3,1.5 komi=2\n{moves}printsgf\n"))
        .pop()
        .unwrap();
    assert!(sgf.contains("N[Coupon 1.5]") && sgf.contains("board W+2, coupons B+1.5]"), "{sgf}");
}

/// The result of `yose endgame` for a record, with its grade, and that of `final_score`.
fn results(header: &str, rest: &str) -> [String; 3] {
    let folder = tempfile::tempdir().unwrap();
    let (file, sgf) = (folder.path().join("game.sgf"), format!("(;{header}{rest})"));
    std::fs::write(&file, &sgf).unwrap();
    let replies = gtp(&format!("loadsgf {}\nyose-endgame\nfinal_score\n", file.display()));
    let play = endgame(&[], &sgf)["play"].take();
    assert_eq!(serde_json::from_str::<Value>(&replies[1]).unwrap()["play"]["value"], play["value"]);
    let [value, grade] = ["value", "certainty"].map(|field| play[field].as_str().unwrap().into());
    [value, grade, replies[2].clone()]
}

#[test]
fn the_result_follows_the_rules_of_the_record() {
    let board = "AB[ba:ce][aa][ac][ae]AW[da:de][ea][ec][ee]";
    let of = |rules: &str, moves: &str| {
        results(&format!("SZ[5]KM[4.5]RU[{rules}]"), &format!("{board}PL[B]{moves}"))
    };
    assert_eq!(of("Chinese", ""), ["1/2", "exact", "B+0.5"]);
    assert_eq!(of("Japanese", ""), ["-9/2", "exact", "W+4.5"]);
    assert_eq!(of("aga-button", ""), ["1.00", "estimated", "B+1"]);
    // The last neutral point is worth having only by area.
    let open = "AB[ba:be][ca:cd][aa][ac][ae]AW[da:de][ea][ec][ee]";
    let play =
        |rules| endgame(&[], &format!("(;SZ[5]KM[4.5]RU[{rules}]{open}PL[W])"))["play"].take();
    assert_eq!([&play("AGA")["value"], &play("AGA")["best"]], [&json!("-3/2"), &json!(["C1"])]);
    assert_eq!(play("Japanese")["best"], json!(["C1", "pass"]));
}

#[test]
fn dead_stones_count_after_a_pass_only_where_the_rules_keep_them() {
    // White's stone on A5 is dead, and Black has passed.
    let board = "AB[ca:ce][ac:bc][ad][ae][be]AW[da:de][ea][ec][ee][aa];B[]";
    let of =
        |rules: &str| endgame(&[], &format!("(;SZ[5]KM[4.5]RU[{rules}]{board})"))["play"].take();
    assert_eq!(of("Chinese")["value"], "1/2");
    assert_eq!([&of("Tromp-Taylor")["value"], &of("Tromp-Taylor")["best"][0]], ["-9/2", "pass"]);
    let ended = results("SZ[5]KM[4.5]RU[Tromp-Taylor]", &format!("{board};W[]"));
    assert_eq!(ended, ["-9/2", "exact", "W+4.5"]);
}

#[test]
fn eyes_in_seki_score_only_where_the_rules_say() {
    // Each of Black's corner groups has an eye, and White's two stones between them have none.
    let diagram = ".X.O.X./XXXOXXX/OOOXOOO/.OXXXO./OOX.XOO/.OXXXO./OOX.XOO".replace('/', "\n");
    let value = |flags: &[&str]| {
        let known = ["--memory", "24", "--threads", "1", "--alive", "B7,D7,F7"];
        endgame(&[&known, flags].concat(), &diagram)["play"]["value"].take()
    };
    assert_eq!([value(&[]), value(&["--rules", "japanese"])], ["0.00", "-2.00"]);
}

#[test]
fn an_estimated_result_is_by_area_too() {
    // No wall is proved. Each side has 40 points, and E5 is neutral.
    let board = "AB[da:di][ea:ed]AW[fa:fi][ef:ei]";
    for (to_move, result) in [("B", "1.50"), ("W", "-0.50")] {
        let json = endgame(&[], &format!("(;SZ[9]KM[-0.5]RU[Chinese]{board}PL[{to_move}])"));
        assert_eq!([&json["scoring"], &json["play"]["value"]], ["area", result]);
    }
}

#[test]
fn the_edge_under_a_wall_on_the_fourth_line_is_in_play() {
    let rows = [
        ". . . . . . . . . .",
        ". X X X X O O O O .",
        ". . . X X O O . . .",
        ". . . . X O . . . .",
    ];
    let fragment = format!("$$ {}\n$$ {}\n$$ {}", rows.join("\n$$ "), rows[0], "-".repeat(19));
    let report = endgame(&[], &fragment);
    assert_eq!(report["regions"][0]["temperature"], "1", "{report}");
}

#[test]
fn threats_decide_a_ko_for_the_life_of_a_group() {
    let bent_four = "$$W\n$$ | . . . . . . .\n$$ | O O O . . . .\n$$ | X X O O O . .\n\
                     $$ | . X X X O . .\n$$ | . . . X O . .\n$$ ---------------";
    let result = |flags: &[&str]| -> f64 {
        endgame(flags, bent_four)["play"]["value"].as_str().unwrap().parse().unwrap()
    };
    assert_eq!(result(&["--threats", "B=30,30"]) - result(&[]), 17.0);
}

#[test]
fn a_ko_beside_an_endless_cycle_has_komaster_values() {
    let report = endgame(&[], ".XXOOOO./XX.XOOOO/.XXO..O.");
    assert_eq!(report["regions"][0]["komaster"]["B"]["mean"], "1/3", "{report}");
}

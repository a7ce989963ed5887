//! Games read from SGF as servers and editors save it, and written back.
//!
//! The files in `cases` are invented games in the shapes of real ones; their bytes are the test.

use std::path::Path;

use serde_json::{Value, json};
use yose::internals::board::{Colour, Points};
use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::record::position::{self, Loaded};
use yose::internals::go::{Go, Rules};

fn try_load(bytes: impl AsRef<[u8]>, before_move: Option<usize>) -> Result<Loaded, String> {
    position::parse(bytes.as_ref(), &Variant::default(), before_move).map_err(|bad| bad.to_string())
}

fn go(text: &str) -> Go {
    try_load(text, None).unwrap().game.part::<Go>().unwrap().clone()
}

fn names(points: Points) -> Vec<String> {
    let mut points: Vec<_> = points.iter().collect();
    points.sort_by_key(|point| (point.column(), point.row()));
    points.iter().map(ToString::to_string).collect()
}

/// A game in the terms of `expected.json`.
fn summary(loaded: &Loaded, has_komi: bool) -> Value {
    let go = loaded.game.part::<Go>().unwrap();
    let komi = if go.komi.fract() == 0.0 { json!(go.komi as i64) } else { json!(go.komi) };
    json!({
        "size": [go.size().width(), go.size().height()],
        "komi": has_komi.then_some(komi),
        "to_move": go.to_move().letter(),
        "black": names(go.position().stones(Colour::Black)),
        "white": names(go.position().stones(Colour::White)),
    })
}

#[test]
fn every_case_gives_its_position_and_so_does_our_copy_of_it() {
    let folder = Path::new("tests/sgf/cases");
    let expected: Value = serde_json::from_str(include_str!("cases/expected.json")).unwrap();
    for (name, expected) in expected.as_object().unwrap() {
        let loaded = try_load(std::fs::read(folder.join(name)).unwrap(), None);
        if let Some(cause) = expected["error"].as_str() {
            assert!(loaded.err().unwrap().contains(cause), "{name}");
            continue;
        }
        let loaded = loaded.unwrap();
        let has_komi = loaded.record.variant.options.is_chosen("komi");
        assert_eq!(&summary(&loaded, has_komi), expected, "{name}");
        let copy = try_load(loaded.record.to_sgf().unwrap().to_string(), None).unwrap();
        assert_eq!(&summary(&copy, has_komi), expected, "{name}");
        assert_eq!(copy.game.standing(), loaded.game.standing(), "{name}");
        assert_eq!(copy.record.info, loaded.record.info, "{name}");
    }
}

#[test]
fn komi_is_what_the_players_meant() {
    for (text, komi) in [
        ("KM[650]", 6.5),
        ("KM[325]", 6.5),
        ("KM[-2.75]", -5.5),
        ("KM[6,5]", 6.5),
        ("KM[ +5.500000 ]", 5.5),
        ("KM[6目半]", 6.5),
        ("KM[６．５]", 6.5),
        ("KM[5 1/2]", 5.5),
        ("KM[150]", 150.0),
        ("KM[]KO[4.5]", 4.5),
        ("KO[]", 0.0),
        ("KM[?]", 0.0),
        ("SZ[19];KM[0]", 0.0),
    ] {
        assert_eq!(go(&format!("(;{text};B[aa])")).komi, komi, "{text}");
    }
}

#[test]
fn a_komi_that_looks_like_stones_survives_our_own_files() {
    for komi in ["0.25", "200"] {
        let mut record = try_load("(;SZ[9])", None).unwrap().record;
        record.variant.options.set("komi", komi).unwrap();
        assert_eq!(go(&record.to_sgf().unwrap().to_string()).komi.to_string(), komi);
    }
}

#[test]
fn ha_places_stones_only_where_nothing_else_does() {
    for (text, stones, handicap, to_move) in [
        ("HA[2];W[jj]", 2, 2, Colour::Black),
        ("HA[2]", 0, 0, Colour::White),
        ("HA[2];B[dd];B[pp]", 2, 2, Colour::White),
        ("HA[2]AB[dd][pp]", 2, 2, Colour::White),
        ("HA[2]AB[dd][pp]PL[B]", 2, 2, Colour::Black),
        ("AB[dd][pp];W[jj]", 2, 2, Colour::Black),
        ("AB[dd][pp]", 2, 0, Colour::Black),
        ("HA[1];W[jj]", 0, 0, Colour::Black),
    ] {
        let go = go(&format!("(;{text})"));
        let found = (go.position().stones(Colour::Black).len(), go.handicap(), go.to_move());
        assert_eq!(found, (stones, handicap, to_move), "{text}");
    }
}

#[test]
fn rules_are_taken_where_they_are_known() {
    for (text, rules) in [
        ("Japanese (1989)", Rules::JAPANESE),
        ("日本", Rules::JAPANESE),
        ("NZ", Rules::NEW_ZEALAND),
        ("koSITUATIONALscoreAREAtaxNONEsui0whbN-1fpok1", Rules::AGA),
        ("koSIMPLEscoreAREAtaxALLsui0fpok1", Rules::STONE_SCORING),
        ("GOE", Rules::ING),
        ("应氏规则", Rules::ING),
        ("New Zealand rules", Rules::NEW_ZEALAND),
        ("aga-button rules", Rules::AGA_BUTTON),
        ("Area scoring", Rules::CHINESE),
        ("koSIMPLEscoreTERRITORYtaxSEKIsui0", Rules::JAPANESE),
    ] {
        assert_eq!(go(&format!("(;RU[{text}])")).rules, rules, "{text}");
    }
}

#[test]
fn a_move_number_stops_before_that_move_with_its_player_to_move() {
    let text = "(;SZ[5];B[aa]SQ[aa:bb];AW[ee];B[bb];W[cc]SQ[dd])";
    let at = |number| {
        let loaded = try_load(text, Some(number)).unwrap();
        let go = loaded.game.part::<Go>().unwrap();
        (go.position().occupied().len(), go.to_move(), loaded.marked.len())
    };
    assert_eq!(at(1), (0, Colour::Black, 0));
    assert_eq!(at(2), (2, Colour::Black, 4));
    assert_eq!(at(3), (3, Colour::White, 0));
    assert_eq!(at(99), (4, Colour::Black, 0));
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (text, message) in [
        ("(;SZ[9];B[aa];W[aa])", "move 2, W[aa]: illegal move: A9 is occupied"),
        ("(;SZ[9];B[D4])", "move 1, B[D4]: \"D4\" is not a point of two letters"),
        ("(;SZ[9];B[aa];AB[aa:zz])", "after move 1, AB: zz is off the 9x9 board"),
        ("(;SZ[52])", "SZ: unacceptable size \"52\""),
        ("(;KM[x6])", "KM[x6] is not a komi"),
        ("(;YF[2]YV[go])", "reads format 1"),
        ("(;YV[nonesuch])", "unknown variant"),
        ("(;YV[go];YD[chance ../..])", "no such player"),
        ("(;SZ[9];B[a", "cut short"),
        ("", "neither an SGF game nor a diagram"),
    ] {
        let said = try_load(text, None).err().unwrap();
        assert!(said.contains(message), "{text}: {said}");
    }
}

#[test]
fn nesting_is_limited_by_size_alone() {
    let text = format!("(;SZ[3]{}{}", "(;B[]".repeat(100_000), ")".repeat(100_001));
    let record = try_load(text, None).unwrap().record;
    assert_eq!(go(&record.to_sgf().unwrap().to_string()).moves().len(), 100_000);
}

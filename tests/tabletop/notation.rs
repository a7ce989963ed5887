//! Chinese notation and WXF.

use crate::{after, at, random_game, start};
use yose::internals::game::Game;
use yose::internals::tabletop::Tabletop;

fn read(game: &Tabletop, text: &str) -> String {
    game.parse_action(text).map_or_else(|bad| bad.0, |action| game.action_name(action))
}

#[test]
fn an_opening_reads_alike_in_every_notation() {
    let expected = after(start("xiangqi"), "h3e3 h10g8 h1g3 i10h10 i1h1 g7g6 c1a3 d10e9 h1h7 h8i8");
    for moves in [
        "炮二平五 马8进7 马二进三 车9平8 车一平二 卒7进1 相七进九 士4进5 车二进六 炮8平9",
        "砲二平五 馬８進７ 傌二進三 車９平８ 俥一平二 卒７進１ 相七進九 士４進５ 俥二進六 包８平９",
        "C2=5 H8+7 H2+3 R9=8 R1=2 P7+1 E7+9 A4+5 R2+6 C8=9",
        "c2.5 n8+7 N2+3 r9.8 R1.2 p7+1 B7+9 a4+5 R2+6 c8.9",
        "H3-E3 h10-g8 h1g3 i10h10 i1h1 g7g6 c1a3 d10e9 h1h7 h8i8",
    ] {
        assert_eq!(after(start("xiangqi"), moves).fen(), expected.fen());
    }
}

#[test]
fn pieces_in_tandem_are_told_apart_by_their_order() {
    let game = at("xiangqi", "5k3/9/2P3P2/2P3P2/2P6/R8/9/R8/9/4K4");
    for (text, meant) in [
        ("前车进一", "a5a6"),
        ("后车平八", "a3b3"),
        ("+R-1", "a5a4"),
        ("R-+1", "a3a4"),
        ("中兵平八", "c7b7"),
        ("三兵平六", "c6d6"),
        ("前三进一", "g8g9"),
        ("后兵三平四", "g7f7"),
    ] {
        assert_eq!(read(&game, text), meant);
    }
    assert!(read(&game, "车九平八").ends_with("it could be a3b3 or a5b5"));
    assert!(read(&game, "马二进三").ends_with("no legal move fits it"));
}

#[test]
fn every_xiangqi_move_has_a_chinese_name_that_reads_back() {
    for game in (0..2).flat_map(|seed| random_game(start("xiangqi"), seed)).step_by(5) {
        for action in game.turn().mover().map(|seat| game.actions(seat)).unwrap_or_default() {
            let name = game.chinese_name(action).unwrap_or_else(|| panic!("{}", game.fen()));
            assert_eq!(game.parse_action(&name), Ok(action));
        }
    }
}

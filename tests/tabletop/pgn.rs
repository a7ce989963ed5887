//! Xiangqi's PGN.

use crate::{random_game, start};
use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::record::pgn::Notation;
use yose::internals::engine::record::{Event, Record, Try, position};
use yose::internals::game::Game;

const SAMPLE: &str = include_str!("../formats/1/xiangqi.pgn");

fn read(bytes: impl AsRef<[u8]>) -> Result<Record, String> {
    let loaded = position::parse(bytes.as_ref(), &Variant::default(), None);
    loaded.map(|loaded| loaded.record).map_err(|cause| cause.to_string())
}

fn rewritten(bytes: impl AsRef<[u8]>, notation: Notation) -> String {
    read(bytes).unwrap().to_pgn(notation, &[]).unwrap()
}

#[test]
fn a_record_keeps_its_players_comments_and_result_in_every_notation() {
    let sample = SAMPLE.replace('\r', "");
    for (notation, moves) in
        [(Notation::Wxf, "1. C2.5 H8+7 {"), (Notation::Iccs, "1. H2-E2 H9-G7 {")]
    {
        let text = rewritten(SAMPLE, notation);
        assert!(text.contains(moves), "{text}");
        assert_eq!(rewritten(text, Notation::Chinese), sample);
    }
}

#[test]
fn the_habits_of_other_programs_make_no_difference() {
    let untidy = "\r\n[Game \"Chinese Chess\"] [Red \"甲\"]\r\n[Black \"A \"B\" C\"]\r\n[Date \"????.??.??\"]\r\n\
                  \x20 1.炮二平五!? $1 (1. 相三进五 {飞相局} (1. 兵七进一)) 1...馬8進7{屏风马} ; 注释\r\n\
                  \x20 2. c5+4 0-1\r\n======\r\n欢迎访问象棋百科全书网\r\n\r\n[Game \"Chinese Chess\"]\r\n1. h2e2 *";
    for bytes in [untidy.as_bytes(), &encoding_rs::GBK.encode(untidy).0] {
        assert_eq!(rewritten(bytes, Notation::Chinese), SAMPLE.replace('\r', ""));
    }
}

#[test]
fn a_set_position_may_start_with_black() {
    let text = "[FEN \"3k5/9/9/9/r8/9/9/9/R8/4K4 b 0 1\"]\n1. ... 车1进4";
    let again = rewritten(text, Notation::Iccs);
    assert!(again.contains("R8/4K4 b - - 0 1\"]") && again.contains("1. ... A5-A1"), "{again}");
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (moves, cause) in [
        ("1. 炮二平五\n 车1平5", "move 2, 车1平5, on line 3"),
        ("1. H2-H8", "the cannon on h3 cannot go to h9"),
        ("1. C2.5 {so", "the comment on line 2 is not closed"),
        ("1. C2.5 (1. H2+3", "a variation is not closed"),
    ] {
        let refusal = read(format!("[Game \"Chinese Chess\"]\n{moves}")).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn random_games_survive_every_notation() {
    for (seed, notation) in (0..6).zip([Notation::Chinese, Notation::Wxf, Notation::Iccs].repeat(2))
    {
        let mut record = Record::new(Variant::named("xiangqi").unwrap());
        for pair in random_game(start("xiangqi"), seed).windows(2).take(150) {
            let (seat, actions) = (&pair[0] as &dyn Game).choices().unwrap();
            let leads_on = |&action: &_| {
                let mut next = pair[0].clone();
                next.attempt(seat, action).is_ok() && next.position() == pair[1].position()
            };
            record
                .events
                .push(Event::Try(Try::new(seat, actions.into_iter().find(leads_on).unwrap())));
        }
        assert_eq!(read(record.to_pgn(notation, &[]).unwrap()).unwrap().events, record.events);
    }
}

#[test]
fn saving_replaces_only_a_file_of_ours() {
    let folder = tempfile::tempdir().unwrap();
    let (path, record) = (folder.path().join("game.PGN"), read(SAMPLE).unwrap());
    record.save(&path).and_then(|()| record.save(&path)).unwrap();
    assert_eq!(read(std::fs::read(&path).unwrap()).unwrap().events, record.events);
    std::fs::write(&path, SAMPLE).unwrap();
    assert!(record.save(&path).is_err());
}

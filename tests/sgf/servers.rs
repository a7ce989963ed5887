//! Records in the servers' own formats, and packed ones. The files in `servers` are invented games.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};
use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::record::position::{self, Loaded};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::desk::Desk;

const GIB: &str = include_str!("servers/tygem.gib");
const NGF: &str = include_str!("servers/wbaduk.ngf");
const UGF: &str = include_str!("servers/pandanet.ugf");
const FOX: &str = include_str!("servers/fox-komi.sgf");
const OLD_FOX: &str = include_str!("servers/fox-old-handicap.sgf");
const TINY: &[u8] = b"(;SZ[4];B[bb])";

fn load(bytes: impl AsRef<[u8]>) -> Result<Loaded, String> {
    position::parse(bytes.as_ref(), &Variant::default(), None).map_err(|bad| bad.to_string())
}

/// The komi, the moves and the result.
fn outline(bytes: impl AsRef<[u8]>) -> String {
    let Loaded { record, game, .. } = load(bytes).unwrap();
    let tries = record
        .tries()
        .map(|it| format!(" {}{}", game.seat_name(it.seat), game.action_name(it.action)));
    let moves: String = tries.collect();
    format!("{}{moves} {}", game.view(None).komi, record.result.unwrap_or_default())
}

fn black(text: &str) -> String {
    let stones = load(text).unwrap().game.view(None).stones[0].1;
    stones.iter().map(|point| point.to_string()).collect::<Vec<_>>().join(" ")
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn each_format_gives_its_game_however_it_is_saved_or_packed() {
    for (text, game) in [
        (GIB, "6.5 BR16 WD16 BQ3 WD3 W+R"),
        (NGF, "6.5 BR16 WD16 BQ3 WD3 W+R"),
        (UGF, "6.5 BD3 WQ3 BD16 WR16 W+R"),
    ] {
        let named = text.replace("north", "这是中国围棋的黑方");
        let gbk = encoding_rs::GBK.encode(&named).0.into_owned();
        let windows = format!("\u{feff}\r\n{}", text.replace('\n', " \r\n")).into_bytes();
        let zipped = zip(&[("b.sgf", TINY), ("README", b""), ("a.ugi.gz", &gzip(text.as_bytes()))]);
        for bytes in [text.as_bytes(), &gbk, &windows, &gzip(text.as_bytes()), &zipped] {
            assert_eq!(outline(bytes), game);
        }
        assert_eq!(load(gbk).unwrap().record.info.get("PB").unwrap(), "这是中国围棋的黑方");
    }
}

#[test]
fn handicaps_and_passes_are_read() {
    let gib = "\\HS\n\\[GAMEGONGJE=0\\]\n\\HE\n\\GS\nINI 0 1 3 &4\nSKI 0 2\nSTO 0 3 1 0 0\n\\GE";
    assert_eq!((outline(gib), black(gib)), ("0 Wpass BA19 ".into(), "D4 D16 Q16 A19".into()));
    let ngf =
        "\n9\nw 1D\nb 3K\n\n2\n0\n0\n20210405\n5\nBlack wins by 2.5!\n2\nPMABWBBBB\nPMACBAAAA";
    assert_eq!((outline(ngf), black(ngf)), ("0 WA9 Bpass B+2.5".into(), "C3 G7".into()));
    let older =
        "GIcup\nGIw 1D\nGIb 1D\nGI\nGI\nGI2006-9-5\nGI9\nGI0\nGI0\nGI6\nGI1\nPMABBCBBC\nGI1";
    assert_eq!(outline(older), "6.5 BB9 ");
    let ugf = "[Header]\nSize=9\nHdcp=2,-5.50\n[Data]\nCC,B1,0,0\nGG,B1,0,0\nAA,W1,1,0\nYA,B1,2,0\n\
               [ReviewComment]\n.Comment,2\nsee (;B[aa])";
    assert_eq!((outline(ugf), black(ugf)), ("-5.5 WA1 Bpass ".into(), "C3 G7".into()));
    assert_eq!(
        load(ugf).unwrap().record.tries().next().unwrap().comment.as_deref(),
        Some("see (;B[aa])")
    );
}

#[test]
fn a_damaged_file_is_refused_with_the_place() {
    let whole = gzip(FOX.as_bytes());
    for (bytes, cause) in [
        (GIB.replace("1 15 16", "1 15 19").into_bytes(), "GIB record, line 13 is not a move"),
        (GIB.replace("INI 0 1 0", "INI 0 1 10").into(), "line 10 is not a handicap"),
        (GIB[..60].into(), "the moves are missing"),
        (NGF.replace("PMACWEEEE", "PMACWE").into(), "NGF record, line 14 is not a move"),
        (NGF.replace("\n6\n", "\nsix\n").into(), "line 8 is not a komi"),
        (UGF.replace("PC,W1", "PZ,W1").into(), "UGF record, line 14 is not a move"),
        (UGF.replace("Lang", "Crypt=1,X\nLang").into(), "encrypted"),
        (whole[..whole.len() / 2].into(), "cannot be unpacked"),
        (gzip(&vec![b' '; 1 << 20]).repeat(33), "larger than the limit of 32 MiB"),
        (zip(&[("a.sgf", TINY)])[..40].into(), "cannot be unpacked"),
        (zip(&[("a.txt", TINY), ("x/._a.sgf", TINY)]), "the zip file holds no .sgf file"),
    ] {
        let said = load(bytes).err().unwrap();
        assert!(said.contains(cause), "{cause}: {said}");
    }
}

#[test]
fn a_komi_that_is_not_taken_as_it_stands_is_told() {
    for (text, komi, note) in [
        (FOX.to_owned(), 6.5, "KM[0] is read as a komi of 6.5"),
        (FOX.replace("Japanese", "Chinese"), 7.5, "of 7.5"),
        (FOX.replace("HA[0]", "HA[1]"), 0.0, ""),
        (FOX.replace("AP[foxwq]", ""), 0.0, ""),
        (FOX.replace("KM[0]", "KM[375]"), 7.5, "hundredths of a stone"),
        (GIB.replace("DUM:0", "DUM:5"), 6.5, "DUM of 5"),
        ("(;KM[2.75])".into(), 5.5, "in stones"),
        ("(;KM[6.5]RU[Martian])".into(), 6.5, "so japanese rules are used"),
    ] {
        let Loaded { game, notes, .. } = load(&text).unwrap();
        assert_eq!((game.view(None).komi, notes.is_empty()), (komi, note.is_empty()), "{text}");
        assert!(notes.concat().contains(note), "{notes:?}");
    }
    let desk = Desk::with("a.sgf", "(;SZ[3]KM[650];B[bb])");
    for command in
        ["gtp", "play --load a.sgf", "endgame a.sgf --seconds 0.02", "review a.sgf --json"]
    {
        assert!(desk.run(command, "loadsgf a.sgf").errors.contains("a komi of 6.5"), "{command}");
    }
}

#[test]
fn the_side_stones_of_fox_stood_at_top_and_bottom_until_2018() {
    let start = OLD_FOX.split(";W").next().unwrap().to_owned() + ";W[aa])";
    assert_eq!(outline(OLD_FOX), "0 WQ10 BQ8 WC10 BC12 W+R");
    assert_eq!(black(&start), "D4 K4 Q4 D16 K16 Q16");
    for other in [start.replace("2016", "2018"), start.replace("GN[]", "")] {
        assert_eq!(black(&other), "D4 Q4 D10 Q10 D16 Q16");
    }
}

#[test]
fn every_command_fills_a_records_gaps_alike() {
    let stones = "SZ[5]AB[ba:ce]AW[da:de]PL[B]";
    for (root, flags, komi, is_area) in [
        ("", "", 0.0, false),
        ("KM[6.5]", "", 6.5, false),
        ("KM[7.5]", "", 7.5, true),
        ("", " --set komi=7", 7.0, true),
        ("KM[0.5]RU[Japanese]", " --rules chinese", 0.5, true),
    ] {
        let desk = Desk::with("a.sgf", format!("(;{stones}{root};B[])"));
        desk.write("other.sgf", "(;SZ[9]KM[3]RU[AGA])");
        let rules = if is_area { "chinese" } else { "japanese" };
        let properties = format!("KM[{komi}]RU[{rules}]").to_lowercase();
        let said = desk.run(&format!("gtp{flags}"), "loadsgf other.sgf;loadsgf a.sgf;printsgf").out;
        assert!(said.to_lowercase().contains(&properties), "{root}{flags}: {said}");
        let json = |command: &str| -> Value {
            serde_json::from_str(&desk.run(&format!("{command} --json{flags}"), "").out).unwrap()
        };
        let options = json!({"size": "5", "komi": komi.to_string(), "rules": rules});
        assert_eq!(json("review a.sgf")["games"][0]["options"], options);
        let shown = desk.run(&format!("endgame a.sgf --seconds 0.02{flags}"), "").out;
        assert!(shown.contains(&format!("komi {komi}")), "{shown}");
        desk.run(&format!("play --human all --load a.sgf --save b.sgf{flags}"), "");
        let copy = desk.gtp("loadsgf b.sgf;printsgf");
        assert!(copy.to_lowercase().contains(&properties), "{root}{flags}: {copy}");
    }
    let fresh = Desk::with("a.sgf", TINY).gtp("loadsgf a.sgf;clear_board;printsgf");
    assert!(fresh.contains("KM[7.5]RU[Chinese]"), "{fresh}");
}

#[test]
fn a_review_takes_every_game_of_a_zip_and_names_what_it_passed_over() {
    let ugf = b"[Header]\nSize=4\n[Data]\nBB,B1,1,0";
    let members: [(&str, &[u8]); 5] = [
        ("x/a.sgf", TINY),
        ("x/a.ugf", ugf),
        ("../../up.sgf", TINY),
        ("bad.sgf", b"?"),
        ("read.me", b""),
    ];
    let desk = Desk::with("all.zip", zip(&members));
    desk.write("b.sgf.gz", gzip(TINY));
    desk.write("notes.txt", "");
    let ran = desk.run("review . --out out --json --quiet", "");
    let said: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(
        (said["games"].as_array().unwrap().len(), &said["failed"][0]["member"]),
        (4, &json!("bad.sgf"))
    );
    assert!(
        ran.errors.contains("notes.txt") && ran.errors.contains("all.zip, read.me"),
        "{}",
        ran.errors
    );
    assert_eq!(said["passed_over"][0]["reason"], "not_a_record");
    assert!(desk.path("out/all/up.review.sgf").exists() && desk.path("out/b.review.html").exists());
    assert_eq!(std::fs::read_dir(desk.path("out/all/x")).unwrap().count(), 6);
}

#[test]
fn a_match_takes_its_openings_from_a_zip() {
    let desk = Desk::with("all.zip", zip(&[("a.gib", GIB.as_bytes()), ("b.ugf", UGF.as_bytes())]));
    let flags = "--engine random --engine random --games 4 --move-limit 1";
    assert_eq!(desk.run(&format!("match {flags} --out m --openings all.zip"), "").status, 0);
    assert!(desk.read("m/game-00001.sgf").contains(";B[qd];W[dd]"));
    assert!(desk.read("m/game-00003.sgf").contains("ON[b.ugf]"));
}

#[test]
fn no_damage_to_a_file_panics_and_what_is_read_can_be_written() {
    let mut random = yose::internals::random::Random::new(1);
    let packed = [gzip(UGF.as_bytes()), zip(&[("a.gib", GIB.as_bytes())])];
    for sample in [GIB, NGF, UGF].map(Vec::from).into_iter().chain(packed) {
        for _ in 0..200 {
            let mut bytes = sample.clone();
            for _ in 0..=random.below(3) {
                let [to, from] = [(); 2].map(|()| random.below(bytes.len()));
                bytes[to] = [sample[from], random.below(256) as u8][random.below(2)];
            }
            if let Ok(Loaded { record, game, .. }) = load(&bytes) {
                let again = load(record.to_sgf().unwrap().to_string()).unwrap();
                assert_eq!(again.game.view(None), game.view(None), "{bytes:?}");
            }
        }
    }
}

//! Files in every encoding, with `CA` right, wrong or absent.

use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252,
};
use yose::internals::sgf::{self, Tree};

/// Names that end in, or hold, a byte equal to `\` or `]` where the encoding allows one.
const NAMES: [(&Encoding, &str); 9] = [
    (UTF_8, "日本代表"),
    (SHIFT_JIS, "これは日本の評価と代表"),
    (ISO_2022_JP, "これは日本のポイント"),
    (EUC_JP, "これは日本の代表です"),
    (GBK, "中国围棋甲级联赛朶"),
    (BIG5, "這也是台灣圍棋的成功"),
    (EUC_KR, "한국 바둑 대국"),
    (WINDOWS_1252, "Tournoi d'été au café"),
    (WINDOWS_1251, "Чемпионат России по игре го"),
];

fn assert_read(bytes: &[u8], name: Option<&str>) {
    let tree = sgf::read_first(bytes).unwrap();
    let moves: Vec<_> = tree.main_line().filter_map(|id| tree[id].get("B")).collect();
    assert_eq!(moves, ["aa", "bb"], "{tree}");
    assert_eq!(tree[Tree::ROOT].get("SZ").as_deref(), Some("9"), "{tree}");
    if name.is_some() {
        assert_eq!(tree[Tree::ROOT].get("EV").as_deref(), name);
    }
}

fn game(name: &str, declared: &str) -> String {
    format!("(;EV[{name}]SZ[9]{declared};B[aa]C[{name}];B[bb]C[{name}])")
}

#[test]
fn names_are_read_with_a_true_declaration_or_none() {
    for (encoding, name) in NAMES {
        let true_one = format!("CA[{}]", encoding.name());
        for declared in ["", "CA[UTF-8]", "CA[nonsense]", &true_one] {
            assert_read(&encoding.encode(&game(name, declared)).0, Some(name));
        }
    }
}

#[test]
fn a_false_declaration_hides_no_move() {
    for (encoding, name) in NAMES {
        for declared in ["ISO-8859-1", "Shift_JIS", "gb2312", "Big5", "EUC-KR", "UTF-16"] {
            assert_read(&encoding.encode(&game(name, &format!("CA[{declared}]"))).0, None);
        }
    }
}

#[test]
fn utf16_is_read_in_both_byte_orders() {
    let text = format!("\u{feff}{}", game("碁", "CA[UTF-8]"));
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_read(&text.encode_utf16().flat_map(order).collect::<Vec<_>>(), Some("碁"));
    }
}

#[test]
fn a_name_cut_in_mid_character_spoils_nothing_else() {
    let mut bytes = "(;EV[中国围棋甲级联赛]PB[黑".as_bytes().to_vec();
    bytes.pop();
    bytes.extend(b"]SZ[9];B[aa];B[bb])");
    assert_read(&bytes, Some("中国围棋甲级联赛"));
}

#[test]
fn games_that_were_joined_each_keep_their_encoding() {
    let game = |(encoding, name): (&'static Encoding, &str)| {
        let game = format!("(;FF[4]CA[{}]EV[{name}];B[aa])\n(;SZ[9]EV[plain])", encoding.name());
        encoding.encode(&game).0.into_owned()
    };
    let names = NAMES.into_iter().filter(|name| name.0 != ISO_2022_JP);
    let trees = sgf::read(&names.clone().flat_map(game).collect::<Vec<_>>()).unwrap();
    let found: Vec<_> = trees.iter().map(|tree| tree[Tree::ROOT].get("EV").unwrap()).collect();
    assert_eq!(found, names.flat_map(|name| [name.1, "plain"]).collect::<Vec<_>>());
}

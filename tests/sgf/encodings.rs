//! Files in every encoding, with `CA` right, outdated or absent.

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

fn assert_read(bytes: &[u8], name: &str) {
    let tree = sgf::read_first(bytes).unwrap();
    let moves: Vec<_> = tree.main_line().filter_map(|id| tree[id].get("B")).collect();
    assert_eq!(moves, ["aa", "bb"], "{tree}");
    assert_eq!(tree[Tree::ROOT].get("SZ").as_deref(), Some("9"), "{tree}");
    assert_eq!(tree[Tree::ROOT].get("EV").unwrap(), name);
}

fn game(name: &str, declared: &str) -> String {
    format!("(;EV[{name}]SZ[9]{declared};B[aa]C[{name}];B[bb]C[{name}])")
}

#[test]
fn names_are_read_with_a_true_declaration_or_none() {
    for (encoding, name) in NAMES {
        let true_one = format!("CA[{}]", encoding.name());
        for declared in ["", "CA[UTF-8]", "CA[nonsense]", &true_one] {
            assert_read(&encoding.encode(&game(name, declared)).0, name);
        }
    }
}

#[test]
fn a_file_saved_again_as_utf8_keeps_its_old_declaration() {
    for (encoding, name) in NAMES {
        assert_read(game(name, &format!("CA[{}]", encoding.name())).as_bytes(), name);
    }
}

#[test]
fn a_declaration_settles_what_is_too_short_to_tell() {
    for (encoding, name) in [(SHIFT_JIS, "表"), (BIG5, "功"), (GBK, "朶"), (WINDOWS_1251, "Я")]
    {
        assert_read(&encoding.encode(&game(name, &format!("CA[{}]", encoding.name()))).0, name);
    }
}

#[test]
fn utf16_is_read_in_both_byte_orders() {
    let text = format!("\u{feff}{}", game("碁", "CA[UTF-8]"));
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_read(&text.encode_utf16().flat_map(order).collect::<Vec<_>>(), "碁");
    }
}

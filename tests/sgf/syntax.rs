//! SGF syntax, well formed or not.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use yose::internals::sgf::{self, Error, Tree, Value};

/// The first game as it is written back, without the line breaks and the `CA` that writing adds.
fn tidied(text: &str) -> String {
    let tree = sgf::read_first(text.as_bytes()).unwrap();
    tree.to_string().replace("CA[UTF-8]", "").replace('\n', "")
}

fn read(text: &str) -> Result<Vec<Tree>, Error> {
    sgf::games(text).collect()
}

#[test]
fn variations_and_unknown_properties_are_kept() {
    let text = r"(;AP[a\:b:1]AB[aa]AB[bb][cc]XYZ[?];B[aa](;W[bb](;B[])(;B[cc]C[\]]))(;W[dd];))";
    assert_eq!(tidied(text), text);
}

#[test]
fn sloppy_syntax_reads_as_it_was_meant() {
    for text in [
        "(;SZ[9];B[aa];W[bb])",
        "From: me (;-) (see [1]) (B[aa])\n(;SZ[9];B[aa];W[bb]) bye (;)",
        "( SZ [9] ; B\n[aa] ; W[bb] )",
        "(;SiZe[9];Black[aa];White[bb])",
        "(;sz[9];b[aa];w[bb])",
        "(;Sz[9];B[aa];W[bb])",
        r"(;\r\nSZ[9]\r\n;B[aa]\r\n;W[bb])",
        "(;SZ[9](;B[aa](;W[bb])))",
        "(;SZ[9];B[aa] junk (more junk) 12, ;W[bb])",
        "(;SZ[9];B[aa]);W[bb])",
        "(;SZ[9];B[aa];W[bb]",
        "(;SZ[9];B[aa];W[bb])))\0\0\u{1a}",
        "((;SZ[9];B[aa];W[bb]))",
    ] {
        assert_eq!(tidied(text), "(;SZ[9];B[aa];W[bb])", "{text}");
    }
}

#[test]
fn chat_with_unescaped_brackets_stays_in_its_comment() {
    assert_eq!(tidied("(;C[me [9k]: hi :) bye];B[aa])"), r"(;C[me [9k\]: hi :) bye];B[aa])");
    assert_eq!(tidied("(;C[a [ b];B[aa])"), "(;C[a [ b];B[aa])");
}

#[test]
fn text_loses_its_escapes_and_soft_line_breaks() {
    let tree = sgf::read_first(b"(;C[a\\]\\\\b\\\r\nc\r\nd])").unwrap();
    assert_eq!(tree[Tree::ROOT].get("C").unwrap(), "a]\\bc\nd");
}

#[test]
fn a_collection_gives_every_game() {
    assert_eq!(read("(;SZ[9]) and (;SZ[13])\n(;SZ[19])").unwrap().len(), 3);
}

#[test]
fn errors_name_the_cause_and_the_line() {
    for text in ["", "hello (world)", "<html>[1]</html>"] {
        assert_eq!(read(text), Err(Error::NoGame));
    }
    assert_eq!(read("(;SZ[9]\n;B[aa]\n;W[b"), Err(Error::CutShort { line: 3 }));
}

#[test]
fn depth_needs_no_stack() {
    let depth = 100_000;
    let text = format!("(;SZ[9]{}{})", "(;B[aa]".repeat(depth), ")(;W[bb])".repeat(depth));
    let tree = sgf::read_first(text.as_bytes()).unwrap();
    assert_eq!(tree.main_line().count(), depth + 1);
    let written = tree.clone().to_string();
    assert_eq!(sgf::read_first(written.as_bytes()).unwrap().to_string(), written);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_survives_as_a_value(text in r"[\[\]\\;():AB é碁\n]{0,20}") {
        let mut tree = Tree::default();
        tree[Tree::ROOT].set("C", &text);
        let child = tree.add_child(Tree::ROOT);
        tree[child].add("LB", Value::pair("aa", &text));
        let read = sgf::read_first(tree.to_string().as_bytes()).unwrap();
        prop_assert_eq!(read[Tree::ROOT].get("C"), Some(text));
        prop_assert_eq!(&read[child], &tree[child]);
    }

    #[test]
    fn whatever_is_read_is_written_stably(text in r"\(;([\[\]\\;() é]|B\[|\];){0,40}") {
        if let Ok(tree) = sgf::read_first(text.as_bytes()) {
            let written = tree.to_string();
            prop_assert_eq!(sgf::read_first(written.as_bytes()).unwrap().to_string(), written);
        }
    }
}

#[test]
fn a_flood_of_empty_nodes_is_refused() {
    let flood = format!("(;SZ[9]\n{})", ";".repeat(6_000_000));
    assert_eq!(read(&flood).err(), Some(Error::TooLarge { line: 2 }));
}

//! Text diagrams as people save them.

use yose::internals::board::{Colour, Position};
use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::record::{position, stones};

fn read(text: &str) -> Result<String, String> {
    let loaded = position::parse(text.as_bytes(), &Variant::default(), None);
    let loaded = loaded.map_err(|bad| bad.to_string())?;
    assert_eq!(loaded.game.view(None).komi, 0.0);
    Ok(stones(&*loaded.game, None).to_string())
}

#[test]
fn dress_makes_no_difference() {
    for text in [
        "XO..\n.X..\n...O",
        "XO../.X../...O\n",
        "\u{feff}\r\n  x o . .  \r\n\r\n\t. x . .\r\n. . . o\r\n\r\n",
        "Problem 12 (Black to play)\n# ....\nXO..\n.X..\n…O\nWhat is it worth?",
        "   A B C D\n 3 X O . . 3\n 2 . X + . 2   WHITE (O) has captured 0 stones\n 1 . . . O 1\n   A B C D",
        "$$B\n$$ +---------+\n$$ | X O . . |\n$$ | . X , . |\n$$ | . . . O |\n$$ +---------+",
        "```text\nXO..\n.X..\n...O\n```",
        "X,O,.,.\n.,X,.,.\n.,.,.,O",
        "\u{1b}[1;32mXO\u{1b}[0m..\n.X..\n...O",
        "●○··\n·●··\n···○",
    ] {
        assert_eq!(read(text).as_deref(), Ok("X O . .\n. X . .\n. . . O\n"), "{text}");
    }
}

#[test]
fn a_caption_may_give_white_the_move() {
    for (caption, seat) in [
        ("", 0),
        ("$$W", 1),
        ("White to play.", 1),
        ("How to play?", 0),
        ("**White  to\tmove**", 1),
        ("White’s turn", 1),
        ("To move: W", 1),
        ("第3题 白先", 1),
        ("Black to play. With White to play it is seki", 0),
    ] {
        let text = format!("{caption}\nXO..\n.X..");
        let loaded = position::parse(text.as_bytes(), &Variant::default(), None).unwrap();
        assert_eq!(loaded.game.turn().mover().unwrap().0, seat, "{caption}");
    }
}

#[test]
fn a_damaged_row_is_never_skipped() {
    for (text, message) in [
        ("XO..\n.X.\n...O", "line 2 has 3 points, but the first row has 4"),
        ("XO..\n.Q..\n...O", "line 2 has 'Q'"),
        ("XO..\n.X..\nBW.B", "line 3 has 'B'"),
        ("BW..\n.X..\n...O", "line 1 has 'B'"),
        ("XO..\n.X..\n...0", "line 3 has '0'"),
        ("#...\n.X..\n...O", "line 1 has '#'"),
        ("XO..\nand then\n...O", "line 2 is not a row"),
        ("XO..", "unacceptable size"),
        (&"..\n".repeat(99), "line 26: a board has at most 25 rows"),
    ] {
        let said = read(text).unwrap_err();
        assert!(said.contains(message), "{text}: {said}");
    }
}

#[test]
fn the_letters_of_the_columns_may_include_i() {
    let rows = "X..............\n..............O";
    assert_eq!(read(&format!("ABCDEFGHIJKLMNO\n{rows}")).unwrap(), read(rows).unwrap());
}

#[test]
fn a_fragment_lies_on_a_full_board_against_the_edges_that_it_draws() {
    for (text, black, white) in [
        ("$$B Dia. 1, corner\n$$ +------\n$$ | . X a\n$$ | . , W\n$$ [a|link]", "B19", "C18"),
        ("$$W\n$$ . X 1 |\n$$ . . . |\n$$ ------+", "S2", "T2"),
        ("Black to play\nX . . O\n. a . .\n-------", "H2", "L2"),
        ("├●┼\n└┴○", "B2", "C1"),
        ("$$ X . .\n$$ . . O", "J10", "L9"),
    ] {
        let position: Position = read(text).unwrap().parse().unwrap();
        let names = Colour::BOTH
            .map(|own| Vec::from_iter(position.stones(own).iter().map(|at| at.to_string())));
        assert_eq!(
            (position.size().area(), names.concat()),
            (361, vec![black.into(), white.into()]),
            "{text}"
        );
    }
    assert!(read("$$ X 2 .\n$$ -----").unwrap_err().contains("numbered from 1"));
}

//! Reading and printing, and values known from the books.

use yose::cgt::{Error, Games, Side};

#[test]
fn values_print_as_cgsuite_names_them() {
    let mut games = Games::new();
    for (text, name) in [
        ("{4|{0|-6}}", "{4||0|-6}"),
        ("4||0|-6", "{4||0|-6}"),
        ("9|5||3|||0", "{9|5||3|||0}"),
        ("3|-3", "+-3"),
        ("1+-2", "{3|-1}"),
        ("1 + -2", "-1"),
        ("±1 ± 1", "0"),
        ("+-2 +-1", "+-({3|1})"),
        ("{0,*|0}", "^*"),
        ("{0|^}", "^^*"),
        ("↓ + ↓ + ↓ + *2", "v3*2"),
        ("{0|*2}", "^*3"),
        ("-1^", "-1^"),
        ("-(1^)", "-1v"),
        ("2-1^", "1v"),
        ("0.75 + *3 + *5", "3/4*6"),
        ("{0||0|-2}", "Tiny(2)"),
        ("1 - tiny(1/2)", "1+Miny(1/2)"),
        ("1/2Miny(1/4) + 3Tiny({3|1}) - Tiny({3|1})", "7/2+Miny(1/4)"),
        ("{|-1000000000000}", "-1000000000001"),
        ("{5/8|7/8}", "3/4"),
        ("{-2*|-2*}", "-2"),
        ("|", "0"),
        ("｛４，１｜｛０｜－６｝｝", "{4||0|-6}"),
        ("3 – 1", "2"),
    ] {
        let game = games.parse(text).unwrap();
        assert_eq!(games.display(game).to_string(), name, "{text}");
    }
}

#[test]
fn chilling_incentives_and_atomic_weights_match_the_books() -> Result<(), Error> {
    let mut games = Games::new();
    for (text, chilled) in [("1|0", "1/2"), ("+-1", "*"), ("3||2|0", "2^"), ("5|1", "{4|2}")] {
        let game = games.parse(text)?;
        assert_eq!(games.cool(game, 1.into())?, games.parse(chilled)?, "{text}");
    }
    for (text, weight) in [("^", "1"), ("^*", "1"), ("*2", "0"), ("v3*", "-3"), ("^^|v", "1/2")] {
        let game = games.parse(text)?;
        assert_eq!(games.atomic_weight(game)?, Some(games.parse(weight)?), "{text}");
    }
    let tiny = games.parse("Tiny(1)")?;
    assert_eq!(games.atomic_weight(tiny)?, None);
    for (text, side, gain) in
        [("^", Side::Left, "v"), ("^", Side::Right, "^*"), ("5|1", Side::Left, "4|0")]
    {
        let game = games.parse(text)?;
        assert_eq!(games.incentives(game, side)?, [games.parse(gain)?], "{text}");
    }
    Ok(())
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (text, message) in [
        ("", "at character 1: expected a game, such as {4|{0|-6}}"),
        ("{1|2", "at character 5: expected '}', but found the end"),
        ("{1}", "at character 3: expected a bar between Left's and Right's options, but found '}'"),
        ("1|2|3", "at character 4: it is unclear which bar parts the sides; add braces"),
        ("{1,|0}", "at character 4: expected a game, but found '|'"),
        ("2 + 1/3", "at character 5: 1/3 is not a short game: its denominator is not a power of 2"),
        ("1/0", "at character 1: \"1/0\" is not a number such as 3, -7/2 or 2.5"),
        ("↑ x", "at character 3: expected the end, but found 'x'"),
    ] {
        assert_eq!(Games::new().parse(text).unwrap_err().to_string(), message, "{text}");
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let nested = |depth: usize| "{0|".repeat(depth) + "*" + &"}".repeat(depth);
    let mut games = Games::new();
    let deepest = games.parse(&nested(Games::MAX_DEPTH - 1)).unwrap();
    assert!(games.thermograph(deepest).is_ok());
    for text in [nested(5000), "-".repeat(5000) + "1", "*999".into(), "^150 + ^150".into()] {
        assert_eq!(games.parse(&text), Err(Error::TooDeep));
    }
    assert_eq!(games.parse(&"1+".repeat(Games::MAX_LENGTH)), Err(Error::TooLong));
    assert_eq!(games.parse("9223372036854775807 + 1"), Err(Error::Overflow));
    let switches: String = (0..30).map(|power| format!("+-{}", 1 << power)).collect();
    assert_eq!(Games::with_step_limit(100_000).parse(&switches), Err(Error::TooComplex(100_000)));
}

//! The definitions that users write.

use crate::{after, random_game};
use yose::internals::engine::catalogue::Variant;
use yose::internals::game::{Game, Options};
use yose::internals::random::Random;
use yose::internals::tabletop::{Definition, LOST, Tabletop, built_in};

const MANUAL: &str = include_str!("../../docs/game-definitions.md");

fn play(text: &str) -> Result<Tabletop, String> {
    let definition = Definition::parse(text).map_err(|bad| bad.to_string())?;
    Ok(Tabletop::new(definition.rules(&Options::new(definition.settings())).unwrap()))
}

fn examples() -> Vec<&'static str> {
    MANUAL
        .split("```")
        .filter_map(|block| block.strip_prefix("text\n"))
        .filter(|block| block.starts_with("format"))
        .collect()
}

fn perft(game: &dyn Game) -> u64 {
    game.perft(3, &mut || false).unwrap()
}

#[test]
fn the_manuals_examples_play_as_it_says() {
    let [hounds, variant] = examples()[..] else { panic!("the manual has two examples") };
    let escaped = after(play(hounds).unwrap(), "b1c1 e2d2 b3c3 d2c2 a2b1 c2b2 c1d1 b2a2");
    assert_eq!(escaped.ending(), Some("goal"));
    after(play(variant).unwrap(), "c1e3 a7a6 e3c5 a6a5 c5e7");
}

#[test]
fn layout_case_and_comments_make_no_difference() {
    let text = examples()[0];
    let loose =
        text.replace("\n  ", "\n\t").replace("piece ", "\nPIECE   ").replace("step", "Step");
    let flat = text.lines().map(|line| format!("{} # a remark\n", line.trim())).collect::<String>();
    for other in [loose, flat] {
        assert_eq!(perft(&play(&other).unwrap()), perft(&play(text).unwrap()));
    }
}

#[test]
fn a_race_needs_its_goal_unless_it_is_only_inherited() {
    for change in ["without win", "win P in camp", "zone camp a5:g7"] {
        let text = format!("format 1\nname other\nlike behind-the-lines\n{change}");
        after(play(&text).unwrap(), "d1d3");
        assert!(play(&format!("{text}\nrace 30")).is_err(), "{change}");
    }
}

#[test]
fn a_variant_can_redefine_a_zone_and_drop_a_rule() {
    let game = play("format 1\nname open\nlike xiangqi\nzone palace c1:g4\nwithout royal").unwrap();
    after(game, "e1e2 a7a6 e2d2 a6a5 d2c2 a5a4 e4e5 a4a3");
}

#[test]
fn a_mistake_gets_its_line_and_cause() {
    let base = "format 1\nname test\nboard\np p\n. .\nP P\nlines grid\npiece P\nstep\n";
    assert!(play(base).is_ok());
    let wide = format!("{0}\n{0}", ".".repeat(17));
    let pieces: String = ('A'..='M').map(|letter| format!("\npiece {letter}")).collect();
    for (right, wrong, error) in [
        (base, "", "line 1: the definition is empty"),
        ("format 1\n", "", "line 1: expected `format 1` first"),
        ("format 1", "format 2", "line 1: this version of Yose reads format 1, not 2"),
        ("name test\n", "", "line 1: the game has no `name`"),
        ("name test", "name a;b", "line 2: a name has"),
        (". .", ". . .", "line 5: this row has 3 points, and the first has 2"),
        (". .", ". Q", "line 5: `Q` is neither"),
        ("p p\n. .\nP P", &wide, "line 3: the board is 17x2"),
        ("lines grid", "lines a1-c1", "line 7: expected `grid`"),
        ("lines grid", "lnies grid", "line 7: unknown word `lnies`"),
        ("lines grid", "", "line 9: this move fits nowhere"),
        ("step", "step northward", "line 9: `northward` means nothing in a `step`"),
        ("step", "step to castle", "line 9: `castle` is neither a point"),
        ("step", "leap 2", "line 9: expected the leap's two lengths"),
        ("step", "step if count Z 1", "line 9: there is no piece `Z`"),
        ("step", "slide taking", "line 9: `taking` needs"),
        (
            "step",
            "step backward",
            "line 3: the first player, whose letters are capitals, has no move",
        ),
        ("step", "step\nlimit 0", "line 10: expected a number from 1 to 1000, found `0`"),
        ("step", "step\nkomi NaN", "line 10: expected a number"),
        ("step", "step\npiece p", "line 10: this was already stated on line 8"),
        ("step", "step\ncode chess", "line 10: this code needs K, Q, R, B and N"),
        ("step", "step\nlike go", "line 10: expected the name of a built-in board game"),
        ("step", "step\nlike xiangqi", "line 10: in the inherited `zone palace d1:f3`"),
        ("step", &format!("step{pieces}"), "line 21: a game may have at most 12 pieces"),
        ("step", &"step\n".repeat(101), "line 109: a game may have at most 100 ways"),
        ("step", &"#".repeat(70_000), "line 9: a definition may have at most 64 KiB"),
    ] {
        let found = play(&base.replacen(right, wrong, 1)).err().unwrap_or_default();
        assert!(found.starts_with(error), "expected {error:?}, found {found:?}");
    }
}

/// Splices lines and words of the built-in definitions into each other.
#[test]
fn any_mixture_of_statements_is_refused_or_plays_to_an_end() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/data/games");
    let read = |game: &Definition| {
        std::fs::read_to_string(format!("{folder}/{}.game", game.name)).unwrap()
    };
    let texts: Vec<_> = built_in().iter().map(read).collect();
    let lines: Vec<_> = texts.iter().flat_map(|text| text.lines().skip(5)).collect();
    let words: Vec<_> = lines.iter().flat_map(|line| line.split(' ')).collect();
    let (mut random, mut played) = (Random::new(1), 0);
    for text in texts.iter().cycle().take(600) {
        let mut own: Vec<_> = text.lines().map(str::to_owned).collect();
        let at = 2 + random.below(own.len() - 2);
        match random.below(4) {
            0 => own[at].clear(),
            1 => own[at] = format!("{} {}", own[at], words[random.below(words.len())]),
            2 => own.insert(at, lines[random.below(lines.len())].into()),
            _ => own.push(lines[random.below(lines.len())].into()),
        }
        if let Ok(game) = play(&own.join("\n")) {
            played += 1;
            assert!(random_game(game, played).last().unwrap().picture(None, true).contains("W:"));
        }
    }
    assert!(played > 100, "only {played} mixtures were games");
}

#[test]
fn every_name_finds_its_own_game_and_lost_games_say_what_is_missing() {
    for definition in built_in() {
        for name in definition.aliases.iter().chain([&definition.name]) {
            assert_eq!(Variant::named(name).unwrap().entry.name, definition.name);
        }
        assert!(!definition.aliases[0].is_ascii());
    }
    for lost in LOST {
        for name in lost.aliases().chain([lost.name]) {
            assert!(Variant::named(name).unwrap_err().to_string().ends_with(lost.missing));
        }
    }
}

#[test]
fn the_manual_gives_each_class_and_a_reconstruction_tells_its_choices() {
    let manual = include_str!("../../docs/board-games.md");
    for definition in built_in() {
        let (name, class) = (&definition.name, definition.class.unwrap());
        let row = manual.lines().find(|line| line.starts_with(&format!("| {class}:"))).unwrap();
        assert!(row.split([' ', ',']).any(|word| word == name), "{name}");
        assert!(class == 'A' || !definition.notes.is_empty(), "{name}");
    }
}

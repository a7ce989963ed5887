//! The rules in words, as `yose games` gives them.

use std::process::Command;

fn games(flags: &str) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_yose"))
        .arg("games")
        .args(flags.split(' '))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_manual_has_the_rules_that_are_played() {
    for (flags, manual) in [
        ("--manual", include_str!("../../docs/rules.md")),
        ("--manual --chinese", include_str!("../../docs/rules.zh.md")),
    ] {
        assert!(
            games(flags).lines().eq(manual.lines()),
            "write it again with `yose games {flags}`"
        );
    }
}

#[test]
fn a_diagram_shows_what_the_referee_allows() {
    let rules = games("--variant cannons-and-soldiers");
    let picture = ["     .  .  *  .  .", "    (s) *  C  *  .", "     .  .  *  .  ."];
    assert!(rules.contains(&picture.join("\n")), "{rules}");
    assert!(rules.contains("Red has: cannon ×3. Black has: soldier ×15."), "{rules}");
}

#[test]
fn a_game_of_ones_own_gets_its_rules_in_both_languages() {
    let hare = "--variant-file tests/formats/1/hare.game";
    let english = games(hare);
    assert!(english.contains("It must start on b1–b3. It must end on b1–c3."), "{english}");
    assert!(english.contains("The side whose hare reaches a2 wins."), "{english}");
    assert!(games(&format!("{hare} --chinese")).contains("兔到达 a2 即胜。"));
}

#[test]
fn the_rules_follow_the_options() {
    assert!(
        games("--variant black-hole-xiangqi --set hole=a5,i6").contains("The hole is a5 and i6.")
    );
    assert!(games("--variant capture --set target=5").contains("captured stones come to 5 wins"));
    assert!(games("--variant go --rules japanese").contains("each enemy stone that was captured"));
}

#[test]
fn all_rules_that_are_written_in_rust_have_their_words() {
    let manual = games("--manual");
    for path in std::fs::read_dir("data/games").unwrap() {
        let text = std::fs::read_to_string(path.unwrap().path()).unwrap();
        let name = text.lines().find_map(|line| line.strip_prefix("name ")).unwrap();
        let section =
            manual.split("\n## ").find(|section| section.lines().next() == Some(name)).unwrap();
        assert_eq!(section.contains("Special rules"), text.contains("\ncode "), "{name}");
    }
}

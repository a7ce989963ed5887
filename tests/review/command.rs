//! `yose review`, as a user runs it.

use crate::{MISTAKE, game};
use serde_json::{Value, json};
use std::fs;
use std::process::Command;
use yose::internals::sgf::{self, Tree};

const TINY: &str = "(;SZ[4];B[bb];W[cc])";

struct Desk(tempfile::TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_else(|_| panic!("no {name}"))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.path().join(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The exit status, standard output and standard error.
    fn review(&self, arguments: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_yose"));
        command.env("YOSE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.current_dir(&self.0).args(["review", "--net", "none"]).args(arguments.split(' '));
        let output = command.output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        (output.status.code().unwrap(), out, errors)
    }

    fn json(&self, arguments: &str) -> Value {
        let printed = self.review(&format!("{arguments} --json"));
        serde_json::from_str(&printed.1).unwrap_or_else(|_| panic!("{printed:?}"))
    }
}

fn column(list: &Value, name: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[name].clone()).collect()
}

#[test]
fn the_record_keeps_all_that_the_user_wrote() {
    let moves =
        "(;B[ba]C[mine: a\\]b 碁]TE[1]LB[hi:A]XX[kept];W[hi];B[];W[])(;B[fi]C[or this];W[hi])";
    let desk = Desk::with(&[("a.sgf", &game("C[my game]", moves))]);
    assert_eq!(desk.review("a.sgf").0, 0);
    let written = desk.read("reviews/a.review.sgf");
    let tree = sgf::read_first(written.as_bytes()).unwrap();
    let starts: Vec<_> = tree.children(Tree::ROOT).map(|id| &tree[id]).collect();
    let [played, other, better] = starts[..] else { panic!("{written}") };
    assert!(tree[Tree::ROOT].get("C").unwrap().starts_with("my game\n\nYose review: "));
    let comment = played.get("C").unwrap();
    assert!(comment.starts_with("mine: a]b 碁\n\n") && comment.contains("against H1"), "{comment}");
    let names: Vec<_> = played.properties.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(names, ["B", "C", "TE", "LB", "XX"]);
    assert_eq!((other.to_string(), tree.main_line().count()), (";B[fi]C[or this]".into(), 5));
    assert_eq!(better.get("B").unwrap(), "hi");

    desk.write("b.sgf", &written);
    desk.review("b.sgf");
    assert_eq!(desk.read("reviews/b.review.sgf"), written, "a second review replaces the first");
}

#[test]
fn the_page_stands_alone_and_shows_names_as_text() {
    let desk = Desk::with(&[("a&b.sgf", &game("PB[<script>x</script>]EV[\"<b>]", MISTAKE))]);
    desk.review("a&b.sgf --out .");
    let page = desk.read("a&b.review.html");
    for part in ["a&amp;b.sgf", "Black: &lt;script&gt;", "Temperature", "Thermograph of Around H1"]
    {
        assert!(page.contains(part), "{part}");
    }
    for part in ["<script", "<b>", "src=", "NaN"] {
        assert!(!page.contains(part), "{part}");
    }
    assert_eq!(page.matches("href=").count(), page.matches("href=\"#").count(), "an outside link");
}

#[test]
fn json_alone_writes_no_file() {
    let desk = Desk::with(&[("a.sgf", &game("", MISTAKE))]);
    let review = &desk.json("a.sgf")["games"][0];
    assert_eq!(column(&review["moves"], "played"), json!(["B9", "H1", "pass", "pass"]));
    assert_eq!(review["certainty"], "estimated");
    assert_eq!(review["endgame_mistakes"][0]["better_region"]["kind"], "sente-B");
    assert_eq!(desk.list("."), ["a.sgf"]);
}

#[test]
fn from_and_to_review_only_those_moves() {
    let desk = Desk::with(&[("a.sgf", &game("", ";B[hi];W[fi];B[];W[ba];B[];W[]"))]);
    let (whole, part) = (desk.json("a.sgf"), desk.json("a.sgf --from 3 --to 4"));
    let [whole, part] = [&whole, &part].map(|it| it["games"][0]["moves"].as_array().unwrap());
    assert_eq!(whole[2..4], part[..]);
    assert_eq!(
        (&part[0]["is_mistake"], &part[0]["lost_range"]),
        (&json!(true), &json!([6.0, 6.0]))
    );
    assert!(desk.review("a.sgf --from 3 --to 99").1.starts_with("a.sgf: moves 3 to 6 of 6"));
    let written = sgf::read_first(desk.read("reviews/a.review.sgf").as_bytes()).unwrap();
    let marked: Vec<_> = written.main_line().map(|id| written[id].get("BM").is_some()).collect();
    assert_eq!(marked, [false, false, false, true, false, false, false]);
    assert!(!desk.review("a.sgf").1.contains("reviewed before"));
    assert!(desk.review("a.sgf --from 7").2.contains("the game has 6 moves, and so no move 7"));
    assert_eq!(
        ["--from 3 --to 2", "--from 0"].map(|it| desk.review(&format!("a.sgf {it}")).0),
        [2, 2]
    );
}

#[test]
fn komi_and_rules_are_the_flags_then_the_files_then_the_likeliest() {
    let games =
        ["", "KM[6.5]", "KM[7.5]", "KM[7.5]RU[AGA]"].map(|it| format!("(;SZ[4]{it};B[bb])"));
    let desk = Desk::with(&[("a.sgf", &games.concat())]);
    let found = |flags, name| column(&column(&desk.json(flags)["games"], "options"), name);
    assert_eq!(found("a.sgf", "komi"), json!(["0", "6.5", "7.5", "7.5"]));
    assert_eq!(found("a.sgf", "rules"), json!(["japanese", "japanese", "chinese", "aga"]));
    assert_eq!(found("a.sgf --rules nz", "rules"), json!(["nz", "nz", "nz", "nz"]));
}

#[test]
fn it_goes_on_past_bad_files() {
    let long = format!("(;SZ[4]{})", ";B[];W[]".repeat(1001));
    let desk = Desk::with(&[
        ("in/a.sgf", "not a game"),
        (
            "in/b.sgf",
            &format!("(;SZ[4];B[aa];W[aa]){TINY}(;SZ[4]AB[aa])(;YV[capture];B[aa]){long}"),
        ),
        ("in/deep/c.SGF", TINY),
        ("in/._c.sgf", "junk"),
        ("none/notes.txt", ""),
    ]);
    let (status, _, errors) = desk.review("in missing.sgf none --quiet");
    let expected = [
        "passed over (not named as a record): none",
        "passed over (hidden): in",
        "a.sgf: no SGF game found",
        "b.sgf, game 1: move 2, W[aa]: illegal move: A4 is occupied",
        "b.sgf, game 3: the game has no moves",
        "b.sgf, game 4: a review is for Go and Coupon Go, not for capture",
        "b.sgf, game 5: the game has 2002 moves, and a review takes at most 2000",
        "missing.sgf: ",
        "none: the folder holds no .sgf file",
        "7 of 9 not reviewed",
    ];
    assert_eq!((status, errors.lines().count()), (1, expected.len()), "{errors}");
    assert!(errors.lines().zip(expected).all(|(line, part)| line.contains(part)), "{errors}");
    assert_eq!(desk.list("reviews")[..2], ["b.game-2.review.html", "b.game-2.review.json"]);
    assert_eq!(desk.list("reviews/deep"), ["c.review.html", "c.review.json", "c.review.sgf"]);
    assert_eq!(desk.json("in")["failed"].as_array().unwrap().len(), 5);
}

#[test]
fn it_resumes_and_redoes_only_what_has_changed() {
    let desk = Desk::with(&[("a.sgf", TINY), ("b.sgf", TINY), ("c.sgf", TINY)]);
    let skipped = |flags| desk.review(flags).1.matches("reviewed before").count();
    assert_eq!(skipped(". --out ."), 0);
    assert_eq!(skipped(". --out ."), 3);
    assert_eq!(desk.json(". --out ."), desk.json("."));
    desk.write("a.sgf", "(;SZ[4];B[cc])");
    desk.write("b.review.json", "");
    assert_eq!(skipped(". --out ."), 1);
    assert_eq!(skipped(". --out . --playouts 9"), 0);
    assert_eq!(desk.list(".").len(), 12);
}

#[test]
fn it_overwrites_no_input_and_no_other_games_review() {
    let other = "(;SZ[4];B[cc])";
    let desk = Desk::with(&[("a.sgf", TINY), ("a.review.sgf", other), ("x/a.sgf", other)]);
    assert_eq!(desk.review("a.sgf a.review.sgf --out .").0, 0);
    assert_eq!((desk.read("a.sgf"), desk.read("a.review.sgf")), (TINY.into(), other.into()));
    for runs in [&["a.sgf x/a.sgf --out one"][..], &["a.sgf --out two", "x/a.sgf --out two"]] {
        runs.iter().for_each(|run| assert_eq!(desk.review(run).0, 0));
    }
    assert_eq!((desk.list("one").len(), desk.list("two")), (6, desk.list("one")));
}

#[test]
fn a_users_file_with_a_reviews_name_is_kept() {
    let notes = "(;SZ[4]C[my teacher's notes];B[bb])";
    let desk = Desk::with(&[("in/a.sgf", TINY), ("in/a.review.sgf", notes)]);
    assert_eq!(desk.review("in --out in").0, 0);
    assert_eq!((desk.read("in/a.review.sgf"), desk.list("in").len()), (notes.into(), 5));
}

#[test]
fn games_of_one_name_keep_their_reviews_from_whichever_folder_they_are_given() {
    let desk = Desk::with(&[]);
    for (folder, point) in [("a", "aa"), ("b", "bb"), ("c", "cc"), ("b", "bb")] {
        desk.write(&format!("{folder}/game.sgf"), format!("(;SZ[4];B[{point}])"));
        let mut command = Command::new(env!("CARGO_BIN_EXE_yose"));
        command.env("YOSE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.args("review game.sgf --net none --out ../all".split(' '));
        assert!(command.current_dir(desk.0.path().join(folder)).output().unwrap().status.success());
    }
    assert_eq!(desk.list("all").len(), 9);
}

#[test]
fn a_review_that_was_edited_is_kept_whatever_the_next_run_does() {
    for ending in ["sgf", "html", "json"] {
        let (desk, name) = (Desk::with(&[("a.sgf", TINY)]), format!("reviews/a.review.{ending}"));
        desk.review("a.sgf --playouts 9");
        let edited = desk.read(&name).replacen("estimate", "my note", 1);
        desk.write(&name, &edited);
        assert!(desk.review("a.sgf --playouts 9").1.contains("reviewed before"));
        assert!(
            desk.review("a.sgf --playouts 10").2.contains(&format!("a.review.{ending} may hold"))
        );
        desk.review("a.sgf --playouts 11");
        assert_eq!((desk.read(&name), desk.list("reviews").len()), (edited, 6));
    }
}

#[test]
fn a_second_review_withdraws_what_the_first_wrote_and_no_more() {
    let desk = Desk::with(&[("a.sgf", &game("", MISTAKE))]);
    desk.review("a.sgf");
    let first = sgf::read_first(desk.read("reviews/a.review.sgf").as_bytes()).unwrap();
    let [played, better] = first.children(Tree::ROOT).collect::<Vec<_>>()[..] else { panic!() };
    let again = |tree: &Tree| {
        desk.write("b.sgf", tree.to_string());
        desk.review("b.sgf");
        desk.read("reviews/b.review.sgf")
    };

    let mut mended = first.clone();
    mended[played].set("B", "hi");
    let reply = mended.first_child(played).unwrap();
    mended[reply].set("W", "");
    let written = again(&mended);
    assert!(!written.contains("against H1") && written.matches("B[hi]").count() == 1, "{written}");

    let mut longer = first.clone();
    let end = std::iter::successors(Some(better), |&id| first.first_child(id)).last().unwrap();
    let added = longer.add_child(end);
    longer[added].set("W", "ii");
    longer[played].set("C", first[played].get("C").unwrap() + " I disagree.");
    let written = again(&longer);
    assert!(written.contains("W[ii]") && written.contains("I disagree."), "{written}");
}

#[test]
fn shards_share_out_the_games() {
    let desk =
        Desk::with(&[("in/a.sgf", &TINY.repeat(3)), ("in/b.sgf", "bad"), ("in/c.sgf", TINY)]);
    desk.review("in --out whole");
    let statuses = ["1/2", "2/2"].map(|it| desk.review(&format!("in --out parts --shard {it}")).0);
    assert_eq!((statuses, desk.list("parts")), ([0, 1], desk.list("whole")));
    for name in desk.list("whole") {
        assert_eq!(desk.read(&format!("parts/{name}")), desk.read(&format!("whole/{name}")));
    }
    assert_eq!(column(&desk.json("in --shard 2/2")["games"], "game"), json!([2]));
    assert_eq!(desk.review("in --shard 3/2").0, 2);
}

#[test]
fn a_folder_that_cannot_be_written_stops_the_run_at_once() {
    let desk = Desk::with(&[("a.sgf", &TINY.repeat(2)), ("taken", "")]);
    let (status, _, errors) = desk.review("a.sgf --out taken");
    assert_eq!((status, errors.lines().count()), (1, 1));
    assert!(errors.contains("taken: cannot be written"), "{errors}");
}

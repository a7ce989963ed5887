//! Imports point down, as `docs/architecture.md` draws them.

use std::fs;
use std::path::{Path, PathBuf};

/// The top-level modules, from the ground up. Each may use those before it.
const BELOW_FRONTS: &str = "cgt os random text files wire board
                            game sgf go tabletop
                            patterns net
                            search solve eval
                            life endgame
                            engine review
                            draw";
/// These may use all of the above, and not each other.
const FRONTS: &str = "gtp analysis arena serve play uci api";
/// These start the fronts, or open the modules to others.
const ENTRIES: &str = "cli internals lib main";

fn height(module: &str) -> Option<usize> {
    let layers = [BELOW_FRONTS, FRONTS, ENTRIES];
    layers.into_iter().flat_map(str::split_whitespace).position(|name| name == module)
}

fn may_use(user: &str, used: &str) -> bool {
    let is_front = |module| FRONTS.split_whitespace().any(|front| front == module);
    // What is no module is a re-export of the library's interface, which is a front.
    let used = if height(used).is_some() { used } else { "api" };
    user == used || height(used) < height(user) && !(is_front(user) && is_front(used))
}

fn sources(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        fs::read_dir(path).unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect()
    } else {
        path.extension().filter(|&end| end == "rs").map(|_| path.into()).into_iter().collect()
    }
}

fn first_word(text: &str) -> &str {
    text.trim_start()
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .next()
        .unwrap()
}

/// The names that follow `root` in `code`, as in `crate::go::Go` and `crate::{go::Go, sgf}`.
fn names_after<'a>(root: &str, code: &'a str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for path in code.split(root).skip(1) {
        names.push(first_word(path));
        let mut depth = 0;
        for (at, letter) in path.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (..=0, _) => break,
                (1, '{' | ',') => names.push(first_word(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn imports_point_down_and_no_front_uses_another() {
    let (src, mut faults) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new());
    for path in sources(&src) {
        let file = path.strip_prefix(&src).unwrap();
        let user = first_word(file.to_str().unwrap());
        assert!(height(user).is_some(), "{user} has no layer");
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let code = lines.collect::<Vec<_>>().join("\n");
        let depth = file.iter().count() - usize::from(file.ends_with("mod.rs"));
        let mut used = names_after("crate::", &code);
        // A test module's `super` stops one short of the root.
        let outside_tests = code.split("#[cfg(test)]").next().unwrap();
        used.extend(names_after(&"super::".repeat(depth), outside_tests));
        used.retain(|used| !may_use(user, used));
        faults.extend(used.iter().map(|used| format!("{} uses {used}", file.display())));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_check_sees_into_groups_and_knows_which_way_is_up() {
    let code = "use crate::{go::{Go, Rules},\n sgf}; crate::text::decode(a, b)";
    assert_eq!(names_after("crate::", code), ["go", "sgf", "text"]);
    assert!(may_use("gtp", "engine") && may_use("cli", "gtp"));
    assert!(!may_use("engine", "gtp") && !may_use("serve", "gtp") && !may_use("go", "Engine"));
}

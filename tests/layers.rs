//! Imports point down, as `docs/architecture.md` draws them, and never go round in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use syn::visit::{self, Visit};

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
const ENTRIES: &str = "cli internals main";

type Words = Vec<String>;

/// The paths that a file names outside its tests, as they are written.
#[derive(Default)]
struct Paths {
    found: Vec<Words>,
    within: Words,
}

impl Visit<'_> for Paths {
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_use_path(&mut self, path: &syn::UsePath) {
        self.within.push(path.ident.to_string());
        self.visit_use_tree(&path.tree);
        self.within.pop();
    }

    fn visit_use_tree(&mut self, tree: &syn::UseTree) {
        let last = match tree {
            syn::UseTree::Name(name) => name.ident.to_string(),
            syn::UseTree::Rename(rename) => rename.ident.to_string(),
            syn::UseTree::Glob(_) => "self".into(),
            _ => return visit::visit_use_tree(self, tree),
        };
        self.found.push(self.within.iter().cloned().chain([last]).collect());
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.found.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }
}

/// Each module, with the paths that it names.
struct Library(BTreeMap<Words, Vec<Words>>);

impl Library {
    /// From files, each by its name under `src`.
    fn new(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let module = |(name, text): (String, String)| {
            let words = name.trim_end_matches(".rs").split(['/', '\\']);
            let mut paths = Paths::default();
            paths.visit_file(&syn::parse_file(&text).unwrap());
            (
                words.filter(|word| !["mod", "lib"].contains(word)).map(String::from).collect(),
                paths.found,
            )
        };
        Self(files.into_iter().map(module).collect())
    }

    fn yose() -> Self {
        let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let pattern = format!("{}/**/*.rs", glob::Pattern::escape(src.to_str().unwrap()));
        let files = glob::glob(&pattern).unwrap().map(Result::unwrap);
        Self::new(files.filter(|path| !path.ends_with("tests.rs")).map(|path| {
            let name = path.strip_prefix(&src).unwrap().to_str().unwrap().to_owned();
            (name, std::fs::read_to_string(path).unwrap())
        }))
    }

    /// The module that a path leads to from `user`, through any re-exports.
    fn resolve(&self, user: &[String], path: &[String]) -> Words {
        let mut module = user.to_vec();
        for (place, word) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(word)].concat();
            match word.as_str() {
                "crate" => module.clear(),
                "super" => _ = module.pop(),
                _ if self.0.contains_key(&child) => module = child,
                _ if place == 0 => break,
                _ => {
                    let is_export = |export: &&Words| {
                        export.last() == Some(word)
                            && self.0.contains_key(&[&module[..], &export[..1]].concat())
                    };
                    let export = self.0[&module].iter().find(is_export);
                    return export.map_or(module.clone(), |export| self.resolve(&module, export));
                }
            }
        }
        module
    }

    /// Pairs of modules with one parent, of which the first or a part of it uses the second.
    fn uses(&self) -> BTreeSet<(Words, Words)> {
        let between = |user: &Words, path: &Words| {
            let used = self.resolve(user, path);
            let fork = user.iter().zip(&used).position(|(one, other)| one != other)?;
            Some((user[..=fork].to_vec(), used[..=fork].to_vec()))
        };
        let paths = self.0.iter().flat_map(|(user, paths)| paths.iter().map(move |it| (user, it)));
        paths.filter_map(|(user, path)| between(user, path)).collect()
    }

    /// The uses that lie on a circle, or between two.
    fn circles(&self) -> Vec<String> {
        let mut uses = self.uses();
        loop {
            let (users, used): (BTreeSet<_>, BTreeSet<_>) = uses.iter().cloned().unzip();
            let before = uses.len();
            uses.retain(|(one, other)| used.contains(one) && users.contains(other));
            if uses.len() == before {
                return uses.iter().map(describe).collect();
            }
        }
    }
}

fn describe((user, used): &(Words, Words)) -> String {
    format!("{} uses {}", user.join("::"), used.join("::"))
}

fn may_use(user: &str, used: &str) -> bool {
    let height = |module| {
        let mut layers =
            [BELOW_FRONTS, FRONTS, ENTRIES].into_iter().flat_map(str::split_whitespace);
        layers.position(|name| name == module).unwrap_or_else(|| panic!("{module} has no layer"))
    };
    let is_front = |module| FRONTS.split_whitespace().any(|front| front == module);
    height(used) < height(user) && !(is_front(user) && is_front(used))
}

#[test]
fn imports_point_down_and_no_front_uses_another() {
    let uses = Library::yose().uses();
    let layers: Vec<_> = uses.iter().filter(|(user, _)| user.len() == 1).collect();
    assert!(layers.len() > 100, "only {} uses were seen", layers.len());
    let upwards = layers.into_iter().filter(|(user, used)| !may_use(&user[0], &used[0]));
    assert_eq!(upwards.map(describe).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_imports_make_a_circle() {
    assert_eq!(Library::yose().circles(), [""; 0]);
}

#[test]
fn the_checks_see_into_groups_and_through_exports_and_know_which_way_is_up() {
    let files = [
        ("lib.rs", ""),
        ("go/mod.rs", "pub use rules::Rules;"),
        ("go/rules.rs", "fn count() { crate::go::seki::find() }"),
        ("go/seki.rs", "use super::{Rules, vertex::{self, name}};"),
        ("go/vertex.rs", "mod tests { use crate::go::Rules; }"),
    ];
    let library = Library::new(files.map(|(name, text)| (name.into(), text.into())));
    assert_eq!(library.circles(), ["go::rules uses go::seki", "go::seki uses go::rules"]);
    assert!(may_use("gtp", "engine") && may_use("cli", "gtp"));
    assert!(!may_use("engine", "gtp") && !may_use("serve", "gtp"));
}

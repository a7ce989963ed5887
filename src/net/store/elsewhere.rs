//! Nets that KaTrain or KataGo have put on this machine.

use glob::{Pattern, glob};
use std::env;
use std::path::{Path, PathBuf};

/// Under the home folder: what the two programs download, and KaTrain as pip, pipx and uv lay it out.
const AT_HOME: [&str; 7] = [
    ".katrain",
    ".katago",
    ".local/lib/python*/site-packages/katrain/models",
    ".local/share/pipx/venvs/katrain/lib/python*/site-packages/katrain/models",
    ".local/pipx/venvs/katrain/lib/python*/site-packages/katrain/models",
    ".local/share/uv/tools/katrain/lib/python*/site-packages/katrain/models",
    "AppData/*/Python/Python*/site-packages/katrain/models",
];
/// From a folder of the `PATH` that holds KataGo: beside it, and as Homebrew and conda lay it out.
const NEAR_KATAGO: [&str; 3] = [".", "../share/katago", "../var/katago/weights"];
const MAC_APP: &str = "Applications/KaTrain.app/Contents/Resources/katrain/models";

pub fn nets() -> Vec<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let program = format!("katago{}", env::consts::EXE_SUFFIX);
    let programs = env::split_paths(&path).filter(|folder| folder.join(&program).is_file());
    let places = (env::home_dir().into_iter().map(|home| (home, &AT_HOME[..])))
        .chain(programs.map(|folder| (folder, &NEAR_KATAGO[..])))
        .chain([("/".into(), &[MAC_APP][..])]);
    let mut found: Vec<PathBuf> = places
        .flat_map(|(root, folders)| folders.iter().flat_map(move |it| under(&root, it)))
        .collect();
    found.sort();
    found.dedup();
    found
}

fn under(root: &Path, folder: &str) -> Vec<PathBuf> {
    let root = Pattern::escape(&root.to_string_lossy());
    let root = root.trim_end_matches('/');
    let files = ["bin", "txt"].map(|kind| glob(&format!("{root}/{folder}/*.{kind}.gz")));
    let files = files.into_iter().flatten().flatten().flatten();
    files.filter_map(|file| file.canonicalize().ok()).collect()
}

//! A scratch folder to run matches in, with the mock engine on the `PATH`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

pub const YOSE: &str = env!("CARGO_BIN_EXE_yose");

/// The folder that holds `mock`. Cargo builds examples only for some ways of running tests.
static MOCK: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mock");
    let built = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["--edition=2024", "--crate-name=mock", "--out-dir"])
        .arg(&folder)
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tools/mock_engine.rs"))
        .status();
    assert!(built.unwrap().success());
    folder
});

pub struct Arena(TempDir);

pub type Row = HashMap<String, String>;

impl Arena {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `yose match` with these arguments, into `out` unless they name a folder or a file.
    pub fn command(&self, arguments: &str) -> Command {
        let path = env::var_os("PATH").unwrap_or_default();
        let ours = [MOCK.clone(), Path::new(YOSE).parent().unwrap().to_owned()];
        let mut command = Command::new(YOSE);
        command.env("YOSE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.arg("match").args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        if !arguments.contains("--out") && !arguments.contains(".toml") {
            command.args(["--out", "out"]);
        }
        command
            .env("PATH", env::join_paths(ours.into_iter().chain(env::split_paths(&path))).unwrap());
        command
    }

    /// The same, in a process whose every write to a file fails.
    #[cfg(target_os = "linux")]
    pub fn with_full_disk(&self, arguments: &str) -> Command {
        let (plain, mut shell) = (self.command(arguments), Command::new("sh"));
        shell.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$@\"", "sh", YOSE]);
        shell.args(plain.get_args()).current_dir(self.0.path());
        shell.envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
        shell
    }

    pub fn spawn(&self, arguments: &str) -> Child {
        self.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    /// The summary of a match that succeeds.
    pub fn run(&self, arguments: &str) -> Value {
        let output = self.command(arguments).arg("--json").output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Plays two mocks with these options on 5x5, and gives the rows of `games.csv`.
    pub fn duel(&self, first: &str, second: &str, more: &str) -> Vec<Row> {
        let games = if more.contains("--games") { "" } else { "--games 1" };
        self.run(&format!(
            "--engine 'mock name=A {first}' --engine 'mock name=Z {second}' --size 5 --komi 0.5 \
             {games} {more}"
        ));
        self.games("out")
    }

    /// Checks that a match fails with this status, and says `cause`.
    pub fn refuses(&self, arguments: &str, status: i32, cause: &str) {
        let output = self.command(arguments).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains(cause), "{arguments}: {said}");
        assert_eq!(output.status.code(), Some(status), "{arguments}: {said}");
    }

    /// The rows of a folder's `games.csv`, without the times.
    pub fn games(&self, folder: &str) -> Vec<Row> {
        let mut sheet = csv::Reader::from_path(self.path(folder).join("games.csv")).unwrap();
        let mut rows: Vec<Row> = sheet.deserialize().map(Result::unwrap).collect();
        rows.iter_mut().for_each(|row| row.retain(|name, _| !name.starts_with("seconds")));
        rows
    }

    /// The name and text of each SGF file in a folder.
    pub fn records(&self, folder: &str) -> Vec<(String, String)> {
        let files = fs::read_dir(self.path(folder)).into_iter().flatten();
        let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
        let read = |name: String| (name.clone(), self.read(&format!("{folder}/{name}")));
        names.filter(|name| name.ends_with(".sgf")).map(read).collect()
    }

    /// The lines of a mock's diary that start so.
    pub fn heard(&self, diary: &str, start: &str) -> Vec<String> {
        let text = fs::read_to_string(self.path(diary)).unwrap_or_default();
        text.lines().filter(|line| line.starts_with(start)).map(String::from).collect()
    }
}

pub fn column<'a>(rows: &'a [Row], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}

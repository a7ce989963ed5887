//! A client that fails a test, rather than hanging it, when the engine falls silent.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(60);
pub const QUICK: [&str; 6] = ["--threads", "1", "--seed", "1", "--playouts", "40"];
/// A search that only an interruption or a clock can end.
pub const ENDLESS: [&str; 6] = ["--threads", "1", "--memory", "32", "--seconds", "100000"];

pub struct Client {
    child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
    /// The engine's working directory.
    pub folder: TempDir,
}

pub fn yose(flags: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yose"));
    command.env("YOSE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Waits for an engine to end by itself, with status 0 and nothing on standard error.
pub fn assert_ends_quietly(child: &mut Child) {
    let start = Instant::now();
    while child.try_wait().unwrap().is_none() {
        if start.elapsed() > PATIENCE {
            child.kill().unwrap();
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    let mut complaints = String::new();
    child.stderr.take().unwrap().read_to_string(&mut complaints).unwrap();
    assert_eq!((child.wait().unwrap().code(), complaints.as_str()), (Some(0), ""));
}

impl Client {
    pub fn new(flags: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let mut child = yose(flags).current_dir(&folder).spawn().unwrap();
        let (sender, lines) = channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            output.lines().try_for_each(|line| sender.send(line.ok()?).ok())
        });
        Self { input: child.stdin.take(), child, lines, folder }
    }

    /// An engine that moves at once, after these commands, which are parted by `;`.
    pub fn after(commands: &str) -> Self {
        let mut client = Self::new(&QUICK);
        client.run(commands);
        client
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.input.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    pub fn line(&mut self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("the engine goes on speaking")
    }

    /// The lines up to the next blank one.
    pub fn reply(&mut self) -> String {
        let lines = std::iter::from_fn(|| Some(self.line()).filter(|line| !line.is_empty()));
        lines.map(|line| line.trim_end().to_owned()).collect::<Vec<_>>().join("\n")
    }

    pub fn ask(&mut self, command: &str) -> String {
        self.write(format!("{command}\n"));
        self.reply()
    }

    /// Runs commands that must succeed, parted by `;`, and returns the last answer.
    pub fn run(&mut self, commands: &str) -> String {
        commands.split(';').fold(String::new(), |_, command| {
            let reply = self.ask(command);
            assert!(reply.starts_with('='), "{command}: {reply}");
            reply[1..].trim().to_owned()
        })
    }

    pub fn state(&mut self) -> Value {
        serde_json::from_str(&self.run("yose-state")).unwrap()
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Closes the input, and returns all that the engine still says before it ends.
    pub fn finish(mut self) -> Vec<String> {
        self.close_input();
        assert_ends_quietly(&mut self.child);
        self.lines.iter().collect()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

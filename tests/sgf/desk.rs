//! A scratch folder to run the program in.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

pub struct Desk(tempfile::TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub errors: String,
}

impl Desk {
    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write(name, contents);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program with a quick player. The lines of `input` are parted by `;`.
    pub fn run(&self, arguments: &str, input: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_yose"));
        command.env("YOSE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.args(arguments.split(' ')).args("--net none --playouts 9 --threads 1".split(' '));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.current_dir(&self.0).spawn().unwrap();
        // A command that is refused reads nothing.
        let _ = child.stdin.take().unwrap().write_all((input.replace(';', "\n") + "\n").as_bytes());
        let output = child.wait_with_output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Ran { status: output.status.code().unwrap(), out, errors }
    }

    /// The last reply to these GTP commands, all others of which succeed.
    pub fn gtp(&self, commands: &str) -> String {
        let out = self.run("gtp", commands).out;
        let mut replies: Vec<_> = out.split_terminator("\n\n").map(str::trim_end).collect();
        let last = replies.pop().unwrap();
        assert!(replies.iter().all(|reply| reply.starts_with('=')), "{commands}: {out}");
        last.to_owned()
    }
}

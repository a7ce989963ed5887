//! A server of the test's own, and plain HTTP to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

pub const QUICK: &str = "--threads 1 --playouts 30 --seed 1 --memory 64 --net none";

pub struct Server {
    child: Child,
    pub host: String,
    pub store: TempDir,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("{}", self.body))
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        self.json()
    }

    #[track_caller]
    pub fn refuses(&self, status: u16, words: &str) {
        assert_eq!(self.status, status, "{}", self.body);
        assert!(self.json()["error"].as_str().unwrap().contains(words), "{}", self.body);
    }
}

pub fn command(store: &TempDir, flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yose"));
    command.env("YOSE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.args(["serve", "--port", "0", "--store"]).arg(store.path()).args(flags.split(' '));
    command
}

fn spawn(store: &TempDir, flags: &str) -> (Child, String) {
    let mut child =
        command(store, flags).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    (child, line.split('/').nth(2).expect("the server prints its address").to_owned())
}

impl Server {
    pub fn start() -> Self {
        Self::with(QUICK)
    }

    pub fn with(flags: &str) -> Self {
        let store = TempDir::new().unwrap();
        let (child, host) = spawn(&store, flags);
        Self { child, host, store }
    }

    /// Kills the server and starts another. Gives what the first wrote to standard error.
    pub fn restart(&mut self) -> String {
        self.restart_with(QUICK)
    }

    pub fn restart_with(&mut self, flags: &str) -> String {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
        let errors = std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap();
        (self.child, self.host) = spawn(&self.store, flags);
        errors
    }

    /// Restarts the server with a change to the one game that it has stored.
    pub fn amend(&mut self, change: impl FnOnce(&mut Value)) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
        let mut paths =
            std::fs::read_dir(self.store.path()).unwrap().map(|file| file.unwrap().path());
        let path = paths.find(|path| path.extension().is_some_and(|end| end == "json")).unwrap();
        let mut game = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        change(&mut game);
        std::fs::write(path, game.to_string()).unwrap();
        self.restart();
    }

    /// Sends a request, and leaves its answer to be read. HTTP/1.0 keeps a stream out of chunks.
    pub fn open(&self, line: &str, headers: &str, body: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(300))).unwrap();
        let head = format!("{line} HTTP/1.0\r\n{headers}\r\n\r\n");
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        stream
    }

    pub fn raw(&self, line: &str, headers: &str, body: &[u8]) -> Answer {
        let mut text = String::new();
        self.open(line, headers, body).read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Answer { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub fn headers(&self, body: &[u8]) -> String {
        format!("Host: {}\r\nContent-Length: {}", self.host, body.len())
    }

    pub fn send(&self, line: &str, body: &[u8]) -> Answer {
        self.raw(line, &self.headers(body), body)
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET /api/{path}"), b"")
    }

    pub fn post(&self, path: &str, body: Value) -> Answer {
        self.send(&format!("POST /api/{path}"), body.to_string().as_bytes())
    }

    /// Starts a game, and gives each person's link as a path.
    #[track_caller]
    pub fn table(&self, game: &str, options: Value, levels: Value) -> Vec<String> {
        self.order(json!({"game": game, "options": options, "levels": levels}))
    }

    #[track_caller]
    pub fn order(&self, order: Value) -> Vec<String> {
        let made = self.post("tables", order).ok();
        let links = made["links"].as_array().unwrap().iter();
        links.map(|link| format!("seats/{}", link["token"].as_str().unwrap())).collect()
    }

    pub fn act(&self, link: &str, action: &str) -> Answer {
        self.post(&format!("{link}/act"), json!({"actions": [action]}))
    }

    pub fn tell(&self, link: &str, verb: &str) -> Answer {
        self.post(&format!("{link}/{verb}"), json!({}))
    }

    /// Plays actions parted by commas, each for whoever is due.
    #[track_caller]
    pub fn play(&self, links: &[String], actions: &str) -> Value {
        let act = |action| {
            let link = links.iter().find(|link| self.get(link).ok()["actions"][0].is_object());
            self.act(link.expect("someone is due"), action).ok()
        };
        actions.split(", ").map(act).reduce(|_, last| last).unwrap()
    }

    /// Follows a game until its state passes `test`.
    #[track_caller]
    pub fn until(&self, link: &str, test: impl Fn(&Value) -> bool) -> Value {
        let mut state = self.get(link).ok();
        for _ in 0..2000 {
            assert_eq!(state["fault"], Value::Null);
            if test(&state) {
                return state;
            }
            let next = self.get(&format!("{link}?after={}", state["version"])).ok();
            let is_working = next["seats"]
                .as_array()
                .unwrap()
                .iter()
                .any(|seat| seat["due"] == true && seat["level"].is_u64());
            let is_working = is_working || next["is_examined"] == false;
            assert!(next["version"] != state["version"] || is_working, "nothing more will happen");
            state = next;
        }
        panic!("the game goes on for ever");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

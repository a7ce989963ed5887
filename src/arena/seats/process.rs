//! An engine's process, spoken to in lines.
//!
//! Nothing that the engine does can block us or fill our memory: every wait has a deadline, and
//! every buffer a limit.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Fault;
use super::awake::{self, GLANCE};
use crate::os::Child;
use crate::wire::Log;

/// A reply longer than this is a flood.
const REPLY_LIMIT: usize = 1 << 20;
/// How many of the latest lines are kept, of the conversation and of stderr each.
const KEPT_LINES: usize = 40;
const KEPT_LINE_BYTES: usize = 400;

/// What all the processes of a match share.
#[derive(Clone, Default)]
pub struct Surroundings {
    /// Setting this cuts every wait short.
    pub stop: Arc<AtomicBool>,
    /// Where all traffic is copied.
    pub log: Log,
}

pub struct Process {
    child: Child,
    surroundings: Surroundings,
    /// Output that has not been taken as lines yet.
    unread: Vec<u8>,
    conversation: LastLines,
    stderr: Arc<Mutex<LastLines>>,
    stderr_reader: JoinHandle<()>,
}

impl Process {
    pub fn start(command: Command, surroundings: Surroundings) -> io::Result<Self> {
        let (child, pipe) = Child::spawn(command)?;
        let stderr = Arc::new(Mutex::new(LastLines::default()));
        let kept = Arc::clone(&stderr);
        let stderr_reader = thread::Builder::new().spawn(move || {
            let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
            while let Ok(1..) = pipe.by_ref().take(1 << 16).read_until(b'\n', &mut line) {
                kept.lock().unwrap_or_else(PoisonError::into_inner).push("", &line);
                line.clear();
            }
        })?;
        let (unread, conversation) = Default::default();
        Ok(Self { child, surroundings, unread, conversation, stderr, stderr_reader })
    }

    /// Sends `lines`, each with its line end.
    pub fn send(&mut self, lines: &str, wait: &mut Wait) -> Result<(), Fault> {
        lines.lines().for_each(|line| self.note("> ", line));
        let mut unsent = lines.as_bytes();
        while !unsent.is_empty() {
            let sent = self.retry(wait, |this, patience| this.child.write(unsent, patience))?;
            unsent = &unsent[sent..];
        }
        Ok(())
    }

    /// The next line of output, trimmed.
    pub fn line(&mut self, wait: &mut Wait) -> Result<String, Fault> {
        let mut searched = 0;
        loop {
            if let Some(end) = self.unread[searched..].iter().position(|&byte| byte == b'\n') {
                let end = searched + end;
                let line = String::from_utf8_lossy(&self.unread[..end]);
                let line = line.trim_start_matches('\u{feff}').trim().to_owned();
                self.unread.drain(..=end);
                self.note("< ", &line);
                return Ok(line);
            }
            searched = self.unread.len();
            match self.retry(wait, |this, patience| this.child.read(&mut this.unread, patience))? {
                0 => return Err(self.crash()),
                count => wait.bytes = wait.bytes.checked_sub(count).ok_or(Fault::Flooded)?,
            }
        }
    }

    fn note(&mut self, direction: &str, line: &str) {
        self.conversation.push(direction, line.as_bytes());
        if !line.is_empty() {
            self.surroundings
                .log
                .write(format_args!("{} {}", self.child.id(), direction.trim()), line);
        }
    }

    /// Repeats a read or write that times out, for as long as there is reason to.
    fn retry(
        &mut self,
        wait: &mut Wait,
        mut transfer: impl FnMut(&mut Self, Duration) -> io::Result<usize>,
    ) -> Result<usize, Fault> {
        loop {
            if self.surroundings.stop.load(Ordering::Relaxed) {
                return Err(Fault::Stopped);
            }
            let left = wait.limit.checked_sub(awake::now() - wait.start);
            match transfer(self, left.ok_or(Fault::Silent(wait.limit))?.min(GLANCE)) {
                Ok(count) => return Ok(count),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                // The pipe stays open after a crash if the engine has left a helper behind.
                Err(error)
                    if error.kind() == io::ErrorKind::TimedOut
                        && self.child.wait(Duration::ZERO).is_none_or(|end| end.success()) => {}
                Err(_) => return Err(self.crash()),
            }
        }
    }

    fn crash(&mut self) -> Fault {
        let status = self.child.wait(Duration::from_secs(1));
        // A shutdown or a batch system signals all processes at once, and the engine may get its
        // signal before we get ours. That must not be recorded as its loss.
        thread::sleep(GLANCE);
        if self.surroundings.stop.load(Ordering::Relaxed) {
            return Fault::Stopped;
        }
        Fault::Crashed(status.map(|status| status.to_string()))
    }

    /// Says `quit`, and gives the engine a moment to end by itself.
    pub fn quit(mut self) {
        if self.child.write(b"quit\n", Duration::ZERO).is_ok() {
            let hurried = self.surroundings.stop.load(Ordering::Relaxed);
            self.child.wait(if hurried { GLANCE } else { 20 * GLANCE });
        }
    }

    /// Kills the engine, and gives the last lines of the conversation and of its stderr.
    pub fn kill(mut self) -> LastWords {
        drop(self.child);
        let start = Instant::now();
        while !self.stderr_reader.is_finished() && start.elapsed() < 10 * GLANCE {
            thread::sleep(Duration::from_millis(1));
        }
        let unfinished = self.unread.split(|&byte| byte == b'\n').next();
        self.conversation.push("< ", unfinished.unwrap_or_default());
        let stderr = self.stderr.lock().unwrap_or_else(PoisonError::into_inner);
        LastWords { conversation: self.conversation.lines(), stderr: stderr.lines() }
    }
}

/// The time and the output that one exchange may take.
pub struct Wait {
    /// By the [`awake`] clock.
    start: Duration,
    limit: Duration,
    bytes: usize,
}

impl Wait {
    pub fn new(limit: Duration) -> Self {
        Self { start: awake::now(), limit, bytes: REPLY_LIMIT }
    }

    /// Allows as much output again, for a protocol that reports while it thinks.
    pub fn refill(&mut self) {
        self.bytes = REPLY_LIMIT;
    }
}

#[derive(Default)]
pub struct LastWords {
    pub conversation: Vec<String>,
    pub stderr: Vec<String>,
}

#[derive(Default)]
struct LastLines(VecDeque<Vec<u8>>);

impl LastLines {
    fn push(&mut self, prefix: &str, line: &[u8]) {
        let line = line.trim_ascii_end();
        if line.is_empty() {
            return;
        }
        let oldest = if self.0.len() == KEPT_LINES { self.0.pop_front() } else { None };
        let mut kept = oldest.unwrap_or_default();
        kept.clear();
        kept.extend_from_slice(prefix.as_bytes());
        kept.extend_from_slice(&line[..line.len().min(KEPT_LINE_BYTES)]);
        self.0.push_back(kept);
    }

    fn lines(&self) -> Vec<String> {
        self.0.iter().map(|line| printable(&String::from_utf8_lossy(line))).collect()
    }
}

/// An engine's text with nothing in it that could steer a terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

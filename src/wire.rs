//! Lines to and from a client, for the fronts that must hear it while they search.
//!
//! A thread reads ahead, so that input can stop a search and the client never blocks on a write.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::text;

/// The longest line that is read, in bytes.
pub const MAX_LINE: usize = 1 << 20;
/// How much memory the lines read ahead may take.
const MAX_AHEAD: usize = 4 << 20;

/// Nothing here is left half done by a panic, so a poisoned lock is as good as any.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Line {
    pub text: String,
    /// Whether it went on past [`MAX_LINE`].
    pub is_cut: bool,
}

impl Line {
    pub fn too_long() -> String {
        format!("the line is longer than the limit of {} MiB", MAX_LINE >> 20)
    }

    /// Reads a line in any encoding that extends ASCII. Java clients name files in the system's own.
    fn read(source: &mut impl BufRead) -> Option<Self> {
        let mut bytes = Vec::new();
        source.take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes).ok()?;
        let is_cut = bytes.len() > MAX_LINE && !bytes.ends_with(b"\n");
        if is_cut {
            source.skip_until(b'\n').ok()?;
        }
        let (text, _) = text::encoding_of(&bytes).decode_without_bom_handling(&bytes);
        let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).to_owned();
        (!bytes.is_empty()).then_some(Self { text, is_cut })
    }

    fn is_interrupt(&self) -> bool {
        self.text.trim().strip_prefix('#').is_some_and(|comment| comment.trim() == "interrupt")
    }

    fn weight(&self) -> usize {
        self.text.len() + 64
    }
}

/// What cuts a piece of work short.
#[derive(Clone, Copy)]
pub enum Cut {
    /// Any line, or the end of the input.
    AnyInput,
    /// The comment `# interrupt`; or the end of the input, if no line waits and the work outlasts
    /// it by `grace`. So a piped script is answered in full, and a client that died is not.
    Interrupt { grace: Duration },
}

#[derive(Default)]
struct Queue {
    lines: VecDeque<Line>,
    weight: usize,
    /// How many of `lines` are interrupts.
    interrupts: usize,
    ended: Option<Instant>,
    watch: Option<(Cut, Instant, Arc<AtomicBool>)>,
}

impl Queue {
    fn is_idle(&self) -> bool {
        self.lines.is_empty() && self.ended.is_none()
    }

    fn signal(&self) {
        let Some((cut, since, stop)) = &self.watch else { return };
        let is_cut = match *cut {
            Cut::AnyInput => !self.is_idle(),
            Cut::Interrupt { grace } => {
                let is_overdue = |ended: Instant| ended.max(*since).elapsed() >= grace;
                self.interrupts > 0 || self.lines.is_empty() && self.ended.is_some_and(is_overdue)
            }
        };
        stop.fetch_or(is_cut, Ordering::Relaxed);
    }
}

pub struct Input(Arc<(Mutex<Queue>, Condvar)>);

impl Input {
    pub fn new(source: impl Read + Send + 'static, log: Log) -> Self {
        let shared = Arc::new((Mutex::new(Queue::default()), Condvar::new()));
        let input = Self(Arc::clone(&shared));
        std::thread::spawn(move || {
            let (queue, changed) = &*shared;
            // Windows PowerShell saves scripts in UTF-16, with a mark.
            let mut source = BufReader::new(DecodeReaderBytesBuilder::new().build(source));
            while let Some(line) = Line::read(&mut source) {
                log.write("<", &line.text);
                let is_full = |queue: &mut Queue| queue.weight > MAX_AHEAD;
                let Ok(mut queue) = changed.wait_while(lock(queue), is_full) else { return };
                queue.weight += line.weight();
                queue.interrupts += usize::from(line.is_interrupt());
                queue.lines.push_back(line);
                queue.signal();
                changed.notify_all();
            }
            lock(queue).ended = Some(Instant::now());
            changed.notify_all();
            while Arc::strong_count(&shared) > 1 {
                lock(queue).signal();
                std::thread::sleep(Duration::from_millis(50));
            }
        });
        input
    }

    /// Waits for the next line. None at the end of the input.
    pub fn next_line(&self) -> Option<Line> {
        let mut queue = self.wait_for_input();
        let line = queue.lines.pop_front()?;
        queue.weight -= line.weight();
        queue.interrupts -= usize::from(line.is_interrupt());
        self.0.1.notify_all();
        Some(line)
    }

    /// Waits for the next line, and tells whether it is one of `words`. It stays to be read.
    pub fn next_is(&self, words: &[&str]) -> bool {
        self.wait_for_input().lines.front().is_some_and(|line| words.contains(&line.text.trim()))
    }

    /// Ends the input from this side.
    pub fn hang_up(&self) {
        lock(&self.0.0).ended = Some(Instant::now());
        self.0.1.notify_all();
    }

    /// Waits for `time`, or until there is a line to read or never will be. True if still idle.
    pub fn stays_idle_for(&self, time: Duration) -> bool {
        let waited = self.0.1.wait_timeout_while(lock(&self.0.0), time, |queue| queue.is_idle());
        waited.unwrap_or_else(PoisonError::into_inner).0.is_idle()
    }

    fn wait_for_input(&self) -> MutexGuard<'_, Queue> {
        let waited = self.0.1.wait_while(lock(&self.0.0), |queue| queue.is_idle());
        waited.unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the client is still there, and has nothing waiting.
    pub fn is_idle(&self) -> bool {
        lock(&self.0.0).is_idle()
    }

    /// A flag that is raised when `cut` says so. It replaces the last one.
    pub fn watch(&self, cut: Cut) -> Arc<AtomicBool> {
        let stop = Arc::new(AtomicBool::new(false));
        let mut queue = lock(&self.0.0);
        queue.watch = Some((cut, Instant::now(), Arc::clone(&stop)));
        queue.signal();
        stop
    }
}

pub struct Output {
    /// None once the client has closed it.
    sink: Option<Box<dyn Write + Send>>,
    log: Log,
}

impl Output {
    pub fn new(sink: impl Write + Send + 'static, log: Log) -> Self {
        Self { sink: Some(Box::new(sink)), log }
    }

    /// Sends `text` and a line end, in one write.
    pub fn line(&mut self, text: &str) {
        text.lines().for_each(|line| self.log.write(">", line));
        let text = format!("{text}\n");
        self.sink
            .take_if(|sink| sink.write_all(text.as_bytes()).and_then(|()| sink.flush()).is_err());
    }

    pub fn is_open(&self) -> bool {
        self.sink.is_some()
    }
}

/// The file that `--log` names, if any: each line of traffic with its time and direction.
#[derive(Clone, Default)]
pub struct Log(Option<(Arc<File>, Instant)>);

impl Log {
    /// Appends to `path`, starting with a line that says who writes.
    pub fn open(path: &Path, heading: &str) -> io::Result<Self> {
        let mut file = File::options().create(true).append(true).open(path)?;
        writeln!(file, "# {heading}")?;
        Ok(Self(Some((Arc::new(file), Instant::now()))))
    }

    pub fn write(&self, direction: impl std::fmt::Display, text: &str) {
        if let Some((file, start)) = &self.0 {
            let line = format!("{:9.3} {direction} {text}\n", start.elapsed().as_secs_f64());
            // A full disk must not end a game.
            let _ = (&**file).write_all(line.as_bytes());
        }
    }
}

//! Progress on standard error: a line for each game, and on a terminal the table below them.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crate::arena::report::{duration, table};
use crate::arena::{Event, Progress};
use crate::os;

/// How often the table is made anew on a terminal, and printed again in a log.
const REDRAW: Duration = Duration::from_millis(200);
const REPEAT: Duration = Duration::from_secs(60);
/// A taller table could not be erased, as its top would have left the screen.
const TALLEST: usize = 20;

pub struct Screen {
    is_quiet: bool,
    is_terminal: bool,
    table: String,
    made: Instant,
    /// The lines that stand below the last game's.
    height: usize,
}

/// With standard error closed or full there is nobody to tell, and the match goes on.
pub fn say(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

impl Screen {
    pub fn new(is_quiet: bool) -> Self {
        let is_terminal = os::takes_escapes(&io::stderr());
        Self { is_quiet, is_terminal, table: String::new(), made: Instant::now(), height: 0 }
    }

    pub fn show(&mut self, event: Event) {
        match event {
            _ if self.is_quiet => {}
            Event::Resumed(games) => say(&format!("resuming after {games} games\n")),
            Event::Game(line, progress) if self.is_terminal => self.redraw(line + "\n", progress),
            Event::Tick(progress) if self.is_terminal => self.redraw(String::new(), progress),
            Event::Tick(_) => {}
            Event::Game(line, progress) => {
                say(&format!("[{}] {line}\n", status(progress)));
                if self.made.elapsed() > REPEAT && progress.played() < progress.scheduled() {
                    say(&(table(&progress.summary()) + "\n"));
                    self.made = Instant::now();
                }
            }
        }
    }

    fn redraw(&mut self, above: String, progress: Progress) {
        if self.table.is_empty() || above.is_empty() {
            self.table = table(&progress.summary());
        } else if self.made.elapsed() > REDRAW {
            (self.table, self.made) = (table(&progress.summary()), Instant::now());
        }
        let done = (30 * progress.played() / progress.scheduled().max(1)) as usize;
        let bar = format!("[{:-<30}] {}", "#".repeat(done), status(progress));
        let lines: Vec<&str> = self.table.lines().take(TALLEST).chain([&*bar]).collect();
        // The table is drawn with wrapping off, so that its height is known.
        say(&format!("{}{above}\x1b[?7l\n{}\n\x1b[?7h", self.eraser(), lines.join("\n")));
        self.height = lines.len() + 1;
    }

    fn eraser(&self) -> String {
        if self.height == 0 { String::new() } else { format!("\r\x1b[{}A\x1b[J", self.height) }
    }

    pub fn clear(&mut self) {
        say(&self.eraser());
        self.height = 0;
    }
}

fn status(progress: Progress) -> String {
    let left = progress.time_left().map(|time| format!(", about {} left", duration(time)));
    let (played, scheduled) = (progress.played(), progress.scheduled());
    format!("{played}/{scheduled} in {}{}", duration(progress.elapsed), left.unwrap_or_default())
}

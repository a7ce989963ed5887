//! A match's progress: a line for each game, and the table as it stands.

use std::time::{Duration, Instant};

use crate::arena::report::{duration, table};
use crate::arena::{self, Event};
use crate::cli::progress::{Progress, say};

/// How often the table is made anew on a terminal, and printed again in a log.
const REDRAW: Duration = Duration::from_millis(200);
const REPEAT: Duration = Duration::from_secs(60);

pub struct Screen {
    display: Progress,
    drawn: Option<Instant>,
}

impl Screen {
    pub fn new() -> Self {
        Self { display: Progress::new(REPEAT), drawn: None }
    }

    pub fn show(&mut self, event: Event) {
        match event {
            Event::Resumed(games) => say(&format!("resuming after {games} games")),
            Event::Game(line, progress) => {
                self.display.above(|| say(&format!("[{}] {line}", status(progress))));
                if progress.played() < progress.scheduled() {
                    self.draw(progress);
                }
            }
            Event::Tick(progress) if self.display.is_in_place() => self.draw(progress),
            Event::Tick(_) => {}
        }
    }

    fn draw(&mut self, progress: arena::Progress) {
        if self.drawn.is_none_or(|drawn| drawn.elapsed() > REDRAW) {
            self.drawn = Some(Instant::now());
            let text = || format!("{}\n{}", table(&progress.summary()), status(progress));
            self.display.show(progress.played(), progress.scheduled(), text);
        }
    }
}

fn status(progress: arena::Progress) -> String {
    let left = progress.time_left().map(|time| format!(", about {} left", duration(time)));
    let (played, scheduled) = (progress.played(), progress.scheduled());
    format!("{played}/{scheduled} in {}{}", duration(progress.elapsed), left.unwrap_or_default())
}

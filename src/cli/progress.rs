//! How a long job is going, on standard error: in place on a terminal, and now and then in a log.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// The usual time between two reports in a log.
pub const LOG_PERIOD: Duration = Duration::from_secs(5);

/// What it shows on a terminal is erased when it is dropped.
pub struct Progress {
    bar: ProgressBar,
    log_period: Duration,
    logged: Instant,
}

impl Progress {
    pub fn new(log_period: Duration) -> Self {
        let style = ProgressStyle::with_template("{msg}\n{wide_bar} {percent:>3}%");
        let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
        Self { bar, log_period, logged: Instant::now() }
    }

    pub fn is_in_place(&self) -> bool {
        !self.bar.is_hidden()
    }

    /// Tells that `done` of `all` is done. The `text` is made only if it will be seen.
    pub fn show(&mut self, done: u64, all: u64, text: impl FnOnce() -> String) {
        if self.is_in_place() {
            self.bar.update(|state| {
                state.set_len(all);
                state.set_pos(done);
            });
            self.bar.set_message(text());
        } else if self.logged.elapsed() >= self.log_period {
            self.logged = Instant::now();
            say(&text());
        }
    }

    /// Runs what prints, so that its lines come above the display.
    pub fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

/// Prints a line. With standard error closed or full there is nobody to tell, and the work goes on.
pub fn say(line: &str) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

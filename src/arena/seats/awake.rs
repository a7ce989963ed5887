//! A clock that stands still while the runner does: after Ctrl-Z, or on a machine that sleeps.
//!
//! A thread that waits for an engine looks at this clock at every [`GLANCE`]. A much longer gap
//! between two looks is time in which we could not have heard an answer, and so is nobody's.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// The longest that a wait goes without looking at the clock, the stop flag and the process.
pub const GLANCE: Duration = Duration::from_millis(50);

thread_local! {
    /// When this thread last looked, and what it read.
    static LAST: Cell<(Instant, Duration)> = Cell::new((Instant::now(), Duration::ZERO));
}

/// A reading of this thread's clock. Only the difference of two has a meaning.
pub fn now() -> Duration {
    let ((looked, read), instant) = (LAST.get(), Instant::now());
    let reading = read + (instant - looked).min(2 * GLANCE);
    LAST.set((instant, reading));
    reading
}

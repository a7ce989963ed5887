//! Which of a table's people are there, and whether they have seen what they act on.

use std::time::{Duration, Instant};

use super::Problem;
use super::table::{Phase, Table};
use crate::game::{Seat, Seats};

/// An open page always has a request waiting, so one that is silent for this long is gone.
const SILENCE: Duration = Duration::from_secs(10);

impl Table {
    /// Notes a request by a link, and says whether that is news to the others.
    pub fn greet(&mut self, link: usize) -> bool {
        self.watched = Instant::now();
        let own = &mut self.facts.links[link];
        let mut is_news = !own.opened || own.left;
        (own.opened, own.left) = (true, false);
        if let Some(seat) = self.seat_of(link) {
            let was_standing = self.since.is_none();
            let visitor = &mut self.visitors[seat.index()];
            is_news |= std::mem::take(&mut visitor.is_away);
            (visitor.has_come, visitor.heard) = (true, Instant::now());
            self.wind();
            is_news |= was_standing && self.since.is_some();
        }
        is_news
    }

    /// Notes that a link is still waiting, and says whether another person has just gone away.
    pub fn look_round(&mut self, link: usize) -> bool {
        let own = self.seat_of(link);
        let opened = self.facts.links.iter().filter(|link| link.opened);
        let mut is_news = false;
        for seat in opened.filter_map(|link| link.seat.map(Seat)) {
            let visitor = &mut self.visitors[seat.index()];
            if own == Some(seat) {
                visitor.heard = Instant::now();
            } else if !visitor.is_away && visitor.heard.elapsed() > SILENCE {
                (visitor.is_away, is_news) = (true, true);
            }
        }
        is_news
    }

    pub fn note_sent(&mut self, link: usize) {
        if let Some(seat) = self.seat_of(link) {
            let is_counted = self.phase() == Phase::Count && self.facts.dead.is_some();
            self.visitors[seat.index()].dead_sent = is_counted.then(|| self.dead());
        }
    }

    /// Makes the change that is about to be published one that all but `spared` must see before
    /// they act.
    pub fn outdate(&mut self, spared: Seats) {
        for link in &mut self.facts.links {
            if link.seat.is_none_or(|seat| !spared.contains(Seat(seat))) {
                link.current = self.facts.version + 1;
            }
        }
    }

    /// Refuses a request that was decided on before the last change that matters to it.
    pub fn check_seen(&mut self, link: usize, seen: Option<u64>) -> Result<(), Problem> {
        let Some(seen) = seen else { return Ok(()) };
        if seen < self.facts.links[link].current {
            return Err(Problem::refused("the game has changed meanwhile; look again"));
        }
        self.note_sent(link);
        Ok(())
    }
}

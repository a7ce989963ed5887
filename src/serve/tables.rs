//! All the tables: making them, finding one by a link, and waiting for one to change. A game is
//! deleted only when its people leave it; one that is not being played is read from disk on demand.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use serde_json::{Value, json};

use super::coach::Practice;
use super::now;
use super::room::Room;
use super::searches::Searches;
use super::store::{Saved, Store};
use super::table::{Facts, Link, Phase, Table};
use super::timing::Timing;
use super::tokens::{is_same, token};
use super::{Problem, driver, lock};
use crate::engine::record::{Event, Record};
use crate::game::Seat;
use crate::random::{Random, scatter};

/// How many games may be in progress, and about how many are held in memory.
const MOST_TABLES: usize = 200;
/// After so many seconds without a change, an unfinished game no longer counts as in progress.
const FORSAKEN: u64 = 7 * 86_400;
/// How long a request for the next change is held.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// How often a running clock is saved, which is the most time that a restart gives back.
const CLOCK_SAVES: Duration = Duration::from_secs(5);

pub struct Tables {
    /// This lock is taken before any table's.
    games: Mutex<Vec<StoredGame>>,
    seeds: Mutex<Random>,
    store: Arc<Store>,
    searches: Arc<Searches>,
}

struct StoredGame {
    name: String,
    tokens: Vec<String>,
    /// None while it is on disk alone.
    room: Option<Arc<Room>>,
}

/// Where a link leads.
pub struct Place {
    pub room: Arc<Room>,
    pub link: usize,
}

fn is_forsaken(facts: &Facts) -> bool {
    now().saturating_sub(facts.changed) > FORSAKEN
}

impl StoredGame {
    fn new(name: String, facts: &Facts) -> Self {
        Self {
            name,
            tokens: facts.links.iter().map(|link| link.token.clone()).collect(),
            room: None,
        }
    }

    fn is_in_progress(&self) -> bool {
        let is_played = |table: &Table| table.phase() != Phase::Over && !is_forsaken(&table.facts);
        self.room.as_ref().is_some_and(|room| is_played(&room.table()))
    }
}

/// Once memory is full, leaves to the disk all that nobody is playing or looking at.
fn make_room(games: &mut [StoredGame]) {
    if games.iter().filter(|game| game.room.is_some()).count() >= MOST_TABLES {
        for game in games.iter_mut().filter(|game| !game.is_in_progress()) {
            game.room
                .take_if(|room| Arc::strong_count(room) == 1 && room.table().unsaved.is_none());
        }
    }
}

impl Tables {
    pub fn open(store: Store, searches: Arc<Searches>, warn: fn(&str)) -> io::Result<Self> {
        let (mut seed, names) = (searches.settings().resources.seed, store.names()?);
        let (games, seeds) = (Mutex::default(), Mutex::new(Random::new(seed)));
        let tables = Self { games, seeds, store: Arc::new(store), searches };
        for name in names {
            let listed = tables.store.read(&name).and_then(|saved| {
                // A server that is restarted with the same `--seed` must not deal the same games again.
                seed ^= scatter(saved.facts.seed);
                let mut games = lock(&tables.games);
                games.push(StoredGame::new(name.clone(), &saved.facts));
                if let Some(game) =
                    games.last_mut().filter(|_| !saved.is_over && !is_forsaken(&saved.facts))
                {
                    game.room = Some(tables.room(&name, saved.table()?));
                }
                Ok(())
            });
            if let Err(cause) = listed {
                warn(&format!("{} is left out: {cause}", tables.store.path(&name).display()));
            }
        }
        *lock(&tables.seeds) = Random::new(seed);
        Ok(tables)
    }

    fn room(&self, name: &str, table: Table) -> Arc<Room> {
        Arc::new(Room::new(name, table, self.store.clone(), self.searches.clone()))
    }

    pub fn seed(&self) -> u64 {
        lock(&self.seeds).bits()
    }

    pub fn find(&self, token: &str) -> Result<Place, Problem> {
        let mut games = lock(&self.games);
        let found = games.iter().enumerate().find_map(|(index, game)| {
            Some((index, game.tokens.iter().position(|own| is_same(own, token))?))
        });
        let (index, link) =
            found.ok_or(Problem::new(StatusCode::NOT_FOUND, "this link leads to no game"))?;
        if let Some(room) = games[index].room.clone() {
            return Ok(Place { room, link });
        }
        let table =
            self.store.read(&games[index].name).and_then(Saved::table).map_err(|cause| {
                let text = format!("this game is kept, but cannot be opened: {cause}");
                Problem::new(StatusCode::SERVICE_UNAVAILABLE, text)
            })?;
        make_room(&mut games);
        let game = &mut games[index];
        *game = StoredGame::new(game.name.clone(), &table.facts);
        let room = game.room.insert(self.room(&game.name, table)).clone();
        // The file may have been replaced since it was listed.
        match game.tokens.get(link).is_some_and(|own| is_same(own, token)) {
            true => Ok(Place { room, link }),
            false => Err(Problem::new(StatusCode::NOT_FOUND, "this link leads to no game")),
        }
    }

    /// Starts a game, and gives a link for each person. With no person there is one to watch by.
    pub fn seat(&self, record: Record, facts: Facts) -> Result<Value, Problem> {
        let table = self.lay(record, facts)?;
        let describe = |link: &Link| {
            let seat = link.seat.map(|seat| table.game().seat_name(Seat(seat)));
            json!({"seat": seat, "token": link.token})
        };
        let links: Value = table.facts.links.iter().map(describe).collect();
        self.admit(&mut lock(&self.games), table)?;
        Ok(json!({"links": links}))
    }

    fn lay(&self, record: Record, facts: Facts) -> Result<Table, Problem> {
        let seed = self.seed();
        let mut table = Table::new(record, Facts { seed, changed: now(), ..facts })?;
        let people = table.seats().filter(|&seat| table.is_person(seat));
        let mut seats: Vec<_> = people.map(|seat| Some(seat.0)).collect();
        seats.extend(seats.is_empty().then_some(None));
        for seat in seats {
            table.facts.links.push(Link { token: token()?, seat, ..Link::default() });
        }
        Ok(table)
    }

    fn admit(&self, games: &mut Vec<StoredGame>, table: Table) -> Result<(), Problem> {
        if games.iter().filter(|game| game.is_in_progress()).count() >= MOST_TABLES {
            let full = format!("the server holds {MOST_TABLES} unfinished games; remove one first");
            return Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, full));
        }
        make_room(games);
        let name = format!("{}-{}", table.facts.changed, &token()?[..8]);
        self.store.save(&name, &table).map_err(|cause| {
            Problem::new(
                StatusCode::INTERNAL_SERVER_ERROR,
                format!("cannot save the game: {cause}"),
            )
        })?;
        let game = StoredGame::new(name, &table.facts);
        games.push(StoredGame { room: Some(self.room(&game.name, table)), ..game });
        Ok(())
    }

    /// Starts the same game with everyone one seat on, unless that has been done. In practice the
    /// seats stay.
    pub fn return_game(&self, place: &Place) -> Result<(), Problem> {
        let mut games = lock(&self.games);
        let old = place.room.table();
        if old.facts.links[place.link].next.is_some() {
            return Ok(());
        }
        if old.phase() != Phase::Over {
            return Err(Problem::refused("the game is not over"));
        }
        let (mut record, mut levels) = (old.engine.record().clone(), old.facts.levels.clone());
        let is_play = |it: &(_, &Event)| matches!(it.1, Event::Try(_) | Event::Time(..));
        let kept = old.facts.practice.as_ref().map_or(0, |practice| practice.start);
        let start = record.events.iter().enumerate().filter(is_play).nth(kept);
        record.events.truncate(start.map_or(usize::MAX, |start| start.0));
        let practice = old.facts.practice.as_ref().map(Practice::again);
        let timing = old.facts.timing.as_ref().map(Timing::again);
        let shift = u8::from(practice.is_none());
        levels.rotate_right(shift.into());
        let first_game = old.opens_match().then(|| old.standing().score);
        drop(old);
        let table =
            self.lay(record, Facts { levels, first_game, practice, timing, ..Facts::default() })?;
        let (links, seats) = (table.facts.links.clone(), table.facts.levels.len() as u8);
        self.admit(&mut games, table)?;
        place.change(|old| {
            for link in &mut old.facts.links {
                let seat = link.seat.map(|seat| (seat + shift) % seats);
                link.next =
                    links.iter().find(|next| next.seat == seat).map(|next| next.token.clone());
            }
            Ok(())
        })
    }

    /// Gives up a link. The game goes when everyone who came to it has left.
    pub fn leave(&self, place: &Place) {
        let mut games = lock(&self.games);
        let is_empty = place.change(|table| {
            table.facts.links[place.link].left = true;
            Ok(table.facts.links.iter().all(|link| link.left || !link.opened))
        });
        if is_empty.unwrap_or(false) {
            games.retain(|game| game.name != place.room.name);
            place.room.close();
        }
    }
}

impl Place {
    pub fn seat(&self) -> Result<Seat, Problem> {
        let watcher = || Problem::new(StatusCode::FORBIDDEN, "this link is only for watching");
        self.room.table().seat_of(self.link).ok_or_else(watcher)
    }

    /// Notes that a page is showing the game, which keeps its engines playing.
    pub fn arrive(&self) {
        let mut table = self.room.table();
        if table.greet(self.link) {
            self.room.publish(&mut table);
        }
        driver::wake(&self.room, &mut table);
    }

    /// Makes a change that the link's holder has decided on, having `seen` that version.
    pub fn decide(
        &self,
        seen: Option<u64>,
        change: impl FnOnce(&mut Table) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        self.arrive();
        self.change(|table| table.check_seen(self.link, seen).and_then(|()| change(table)))
    }

    /// Makes a change that a request asks for, and sets the engine going if it is now due.
    fn change<T>(
        &self,
        change: impl FnOnce(&mut Table) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let mut table = self.room.table();
        let result = change(&mut table)?;
        (table.watched, table.fault) = (Instant::now(), None);
        self.room.publish(&mut table);
        driver::wake(&self.room, &mut table);
        Ok(result)
    }

    /// Returns once the table's version is not `version`, or after a while.
    pub fn wait(&self, version: u64, gone: &AtomicBool) {
        let (room, start) = (&self.room, Instant::now());
        while start.elapsed() < LONGEST_WAIT && !gone.load(Relaxed) {
            let mut table = room.table();
            if table.look_round(self.link) {
                room.publish(&mut table);
            }
            if table.facts.version != version {
                return;
            }
            let is_timed = table.timed_seat().is_some_and(|seat| table.is_person(seat));
            if is_timed && table.since.is_some_and(|read| read.elapsed() > CLOCK_SAVES) {
                room.save(&mut table);
            }
            let waited = room.changed.wait_timeout(table, Duration::from_millis(250));
            drop(waited.unwrap_or_else(PoisonError::into_inner));
        }
    }
}

//! All the tables: making them, finding one by a link, waiting for one to change, and making room.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use hyper::StatusCode;
use serde_json::{Value, json};

use super::coach::Practice;
use super::searches::Searches;
use super::store::Store;
use super::table::{Facts, Link, Phase, Table};
use super::timing::Timing;
use super::{Problem, driver, lock};
use crate::engine::record::{Event, Record};
use crate::game::Seat;
use crate::go::variants::coupon::Coupon;
use crate::random::{Random, scatter};

const MOST_TABLES: usize = 200;
/// After so many seconds without a change, an unfinished game may give way to a new one.
const FORSAKEN: u64 = 7 * 86_400;
/// How long a request for the next change is held.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

pub struct Hall {
    /// Each with its links' tokens. This lock is taken before any table's.
    rooms: Mutex<Vec<(Vec<String>, Arc<Room>)>>,
    seeds: Mutex<Random>,
    store: Arc<Store>,
    searches: Arc<Searches>,
}

/// A table, and what keeps it going.
pub struct Room {
    name: String,
    table: Mutex<Table>,
    changed: Condvar,
    store: Arc<Store>,
    pub searches: Arc<Searches>,
}

/// Where a link leads.
pub struct Place {
    pub room: Arc<Room>,
    pub link: usize,
}

/// 128 bits from the system, whatever `--seed` is.
fn token() -> Result<String, Problem> {
    let mut bytes = [0; 16];
    let failed = |cause| Problem::new(StatusCode::INTERNAL_SERVER_ERROR, cause);
    getrandom::fill(&mut bytes).map_err(failed)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// Compares in a time that does not tell how much of a guess was right.
fn is_same(token: &str, guess: &str) -> bool {
    let difference =
        token.bytes().zip(guess.bytes()).fold(0, |sum, (one, other)| sum | one ^ other);
    token.len() == guess.len() && std::hint::black_box(difference) == 0
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

impl Hall {
    pub fn open(store: Store, searches: Arc<Searches>, warn: fn(&str)) -> io::Result<Self> {
        let tables = store.tables(warn)?;
        // A server that is restarted with the same `--seed` must not deal the same games again.
        let seed = tables.iter().fold(searches.settings.resources.seed, |seed, (_, table)| {
            seed ^ scatter(table.facts.seed)
        });
        let (rooms, seeds) = (Mutex::default(), Mutex::new(Random::new(seed)));
        let hall = Self { rooms, seeds, store: Arc::new(store), searches };
        for (name, table) in tables {
            hall.add(&mut lock(&hall.rooms), name, table);
        }
        Ok(hall)
    }

    fn add(&self, rooms: &mut Vec<(Vec<String>, Arc<Room>)>, name: String, table: Table) {
        let tokens = table.facts.links.iter().map(|link| link.token.clone()).collect();
        let (table, changed) = (Mutex::new(table), Condvar::new());
        let (store, searches) = (self.store.clone(), self.searches.clone());
        rooms.push((tokens, Arc::new(Room { name, table, changed, store, searches })));
    }

    pub fn seed(&self) -> u64 {
        lock(&self.seeds).bits()
    }

    pub fn find(&self, token: &str) -> Result<Place, Problem> {
        let place = lock(&self.rooms).iter().find_map(|(tokens, room)| {
            let link = tokens.iter().position(|own| is_same(own, token))?;
            Some(Place { room: room.clone(), link })
        });
        place.ok_or(Problem::new(StatusCode::NOT_FOUND, "this link leads to no game"))
    }

    /// Starts a game, and gives a link for each person. With no person there is one to watch by.
    pub fn seat(&self, record: Record, facts: Facts) -> Result<Value, Problem> {
        let table = self.lay(record, facts)?;
        let describe = |link: &Link| {
            let seat = link.seat.map(|seat| table.game().seat_name(Seat(seat)));
            json!({"seat": seat, "token": link.token})
        };
        let links: Value = table.facts.links.iter().map(describe).collect();
        self.admit(&mut lock(&self.rooms), table)?;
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

    fn admit(
        &self,
        rooms: &mut Vec<(Vec<String>, Arc<Room>)>,
        table: Table,
    ) -> Result<(), Problem> {
        if rooms.len() >= MOST_TABLES {
            let spare = rooms.iter().enumerate().filter_map(|(index, (_, room))| {
                let table = room.table();
                let is_spare = table.phase() == Phase::Over
                    || now().saturating_sub(table.facts.changed) > FORSAKEN;
                is_spare.then_some((table.facts.changed, index))
            });
            let full = format!("the server holds {MOST_TABLES} unfinished games; remove one first");
            let (_, index) =
                spare.min().ok_or(Problem::new(StatusCode::TOO_MANY_REQUESTS, full))?;
            rooms.swap_remove(index).1.close();
        }
        let name = format!("{}-{}", table.facts.changed, &token()?[..8]);
        self.store.save(&name, &table).map_err(|cause| {
            Problem::new(
                StatusCode::INTERNAL_SERVER_ERROR,
                format!("cannot save the game: {cause}"),
            )
        })?;
        self.add(rooms, name, table);
        Ok(())
    }

    /// Starts the same game with everyone one seat on, unless that has been done. In practice the
    /// seats stay.
    pub fn return_game(&self, place: &Place) -> Result<(), Problem> {
        let mut rooms = lock(&self.rooms);
        let old = place.room.table();
        if old.facts.links[place.link].next.is_some() {
            return Ok(());
        }
        if old.phase() != Phase::Over {
            return Err(Problem::refused("the game is not over"));
        }
        let (mut record, mut levels) = (old.engine.record().clone(), old.facts.levels.clone());
        let start =
            record.events.iter().position(|event| matches!(event, Event::Try(_) | Event::Time(..)));
        record.events.truncate(start.unwrap_or(usize::MAX));
        let practice = old.facts.practice.as_ref().map(Practice::again);
        let timing = old.facts.timing.as_ref().map(Timing::again);
        let shift = u8::from(practice.is_none());
        levels.rotate_right(shift.into());
        let opens_match = old.game().part::<Coupon>().is_some()
            && practice.is_none()
            && old.facts.first_game.is_none()
            && old.facts.resigned.is_none();
        let first_game = opens_match.then(|| old.standing().score);
        drop(old);
        let table =
            self.lay(record, Facts { levels, first_game, practice, timing, ..Facts::default() })?;
        let (links, seats) = (table.facts.links.clone(), table.facts.levels.len() as u8);
        self.admit(&mut rooms, table)?;
        place.room.change(|old| {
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
        let mut rooms = lock(&self.rooms);
        let is_empty = place.room.change(|table| {
            table.facts.links[place.link].left = true;
            Ok(table.facts.links.iter().all(|link| link.left || !link.opened))
        });
        if is_empty.unwrap_or(false) {
            rooms.retain(|(_, room)| !Arc::ptr_eq(room, &place.room));
            place.room.close();
        }
    }
}

impl Room {
    /// The table, with any flag that has fallen noted.
    pub fn table(&self) -> MutexGuard<'_, Table> {
        let mut table = lock(&self.table);
        if table.drop_flag() {
            self.publish(&mut table);
        }
        table
    }

    /// Saves a change, and wakes those who wait for one.
    pub fn publish(&self, table: &mut Table) {
        table.facts.version += 1;
        table.facts.changed = now();
        if !table.is_closed {
            table.unsaved = self.store.save(&self.name, table).err().map(|cause| cause.to_string());
        }
        self.changed.notify_all();
    }

    /// Makes a change that a request asks for, and sets the engine going if it is now due.
    pub fn change<T>(
        self: &Arc<Self>,
        change: impl FnOnce(&mut Table) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let mut table = self.table();
        let result = change(&mut table)?;
        (table.watched, table.fault) = (Instant::now(), None);
        self.publish(&mut table);
        driver::wake(self, &mut table);
        Ok(result)
    }

    /// Returns once the table's version is not `version`, or after a while.
    pub fn wait(&self, version: u64, gone: &AtomicBool) {
        let start = Instant::now();
        while start.elapsed() < LONGEST_WAIT && !gone.load(Relaxed) {
            let table = self.table();
            if table.facts.version != version {
                return;
            }
            let waited = self.changed.wait_timeout(table, Duration::from_millis(250));
            drop(waited.unwrap_or_else(PoisonError::into_inner));
        }
    }

    fn close(&self) {
        let mut table = self.table();
        table.is_closed = true;
        table.interrupt();
        self.store.remove(&self.name);
        self.publish(&mut table);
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
        table.watched = Instant::now();
        let link = &mut table.facts.links[self.link];
        if !link.opened || link.left {
            (link.opened, link.left) = (true, false);
            self.room.publish(&mut table);
        }
        driver::wake(&self.room, &mut table);
    }
}

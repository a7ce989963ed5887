//! The board in a browser. The server holds the rules and draws the boards; the page in `web/`
//! shows them and sends back what was clicked. `docs/serve.md` lists the routes and the limits.
//!
//! A request passes through `http`, `guard` and `routes` or `seat_routes`. Each game is a `table`, which `tables`
//! finds by a seat's link, `store` keeps on disk, `seat_view` describes to one seat, and `driver`
//! moves for the engine; `news`, `timing`, `presence`, `ending` and `record` are further parts of it.
//! All thinking is done outside a table's lock, on one of the `searches`.
//! `study` analyses positions, `coach` judges practice games, and `examples` gives both a start.

mod assets;
mod coach;
mod driver;
mod ending;
mod examples;
mod gallery;
mod guard;
mod http;
mod json_folder;
mod nets;
mod news;
mod presence;
mod record;
mod room;
mod routes;
mod searches;
mod seat_routes;
mod seat_view;
mod store;
mod study;
mod table;
mod table_clocks;
mod tables;
mod timing;
mod tokens;
mod visitor;

use std::fmt::Display;
use std::io;
use std::net::TcpListener;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;

pub use guard::Guard;

use crate::engine::settings::Settings;

pub struct Server {
    guard: Guard,
    tables: tables::Tables,
    library: study::Library,
    searches: Arc<searches::Searches>,
}

impl Server {
    /// A server with the games and studies kept in `folder`. It `warn`s of each file that it cannot use.
    pub fn open(
        folder: &Path,
        settings: Settings,
        guard: Guard,
        warn: fn(&str),
    ) -> io::Result<Self> {
        let searches = Arc::new(searches::Searches::new(settings));
        let tables = tables::Tables::open(store::Store::open(folder)?, searches.clone(), warn)?;
        let library = study::Library::open(folder.join("studies"), guard.is_private(), warn)?;
        Ok(Self { guard, tables, library, searches })
    }

    /// Answers requests until the process ends. Games are saved as they change, so that may be
    /// at any moment.
    pub fn run(self, listener: TcpListener) -> io::Result<()> {
        http::serve(listener, Arc::new(self), routes::all())
    }
}

/// Why a request is refused, in words for the user.
#[derive(Debug)]
struct Problem {
    status: StatusCode,
    text: String,
}

impl Problem {
    fn new(status: StatusCode, text: impl Display) -> Self {
        Self { status, text: text.to_string() }
    }

    /// The request makes no sense.
    fn bad(text: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, text)
    }

    /// The game does not allow it now.
    fn refused(text: impl Display) -> Self {
        Self::new(StatusCode::CONFLICT, text)
    }
}

impl<E: std::error::Error> From<E> for Problem {
    fn from(error: E) -> Self {
        Self::bad(error)
    }
}

/// One request that panics must not close a game to all later ones.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// In seconds since 1970.
fn now() -> u64 {
    std::time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

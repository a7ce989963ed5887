//! What the holder of a seat's link may do. A change is answered with the new state.

use axum::routing::MethodFilter as Method;
use serde::Deserialize;
use serde_json::json;

use super::http::{Answer, Reply, Request};
use super::table::Table;
use super::tables::Place;
use super::{Problem, Server, driver, gallery, seat_view};
use crate::board::Point;
use crate::game::{Language, Seat};

pub const ROUTES: &[(Method, &str, Answer)] = &[
    (Method::GET, "/api/seats/{link}", watch),
    (Method::DELETE, "/api/seats/{link}", |server, request| {
        server.tables.leave(&place(server, request)?);
        Ok(Reply::Json(json!({})))
    }),
    (Method::GET, "/api/seats/{link}/record", record),
    (Method::GET, "/api/seats/{link}/rules", |server, request| {
        let variant = place(server, request)?.room.table().engine.variant().clone();
        gallery::rules(&variant, language(request)).map(Reply::Json)
    }),
    (Method::POST, "/api/seats/{link}/hint", |server, request| {
        let place = place(server, request)?;
        driver::hint(&place.room, place.seat()?, &request.gone).map(Reply::Json)
    }),
    (Method::POST, "/api/seats/{link}/return", |server, request| {
        let place = place(server, request)?;
        server.tables.return_game(&place)?;
        state(&place, request)
    }),
    (Method::POST, "/api/seats/{link}/act", |server, request| {
        decide(server, request, |table, seat| table.act(seat, &request.json::<Actions>()?.actions))
    }),
    (Method::POST, "/api/seats/{link}/dead", |server, request| {
        decide(server, request, |table, _| {
            let Chain { point, dead } = request.json()?;
            table.mark_chain(point.parse::<Point>()?, dead)
        })
    }),
    (Method::POST, "/api/seats/{link}/undo", |server, request| {
        decide(server, request, Table::undo)
    }),
    (Method::POST, "/api/seats/{link}/resign", |server, request| {
        decide(server, request, Table::resign)
    }),
    (Method::POST, "/api/seats/{link}/accept", |server, request| {
        decide(server, request, Table::accept)
    }),
    (Method::POST, "/api/seats/{link}/resume", |server, request| {
        decide(server, request, Table::resume)
    }),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Actions {
    actions: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Chain {
    point: String,
    dead: Option<bool>,
}

pub fn language(request: &Request) -> Language {
    if request.parameter("language") == Some("zh") { Language::Chinese } else { Language::English }
}

/// The version of a game that a parameter names.
fn version(request: &Request, name: &str) -> Result<Option<u64>, Problem> {
    let version = request.parameter(name).map(str::parse).transpose();
    version.map_err(|_| Problem::bad(format!("{name}= takes the last version seen")))
}

fn place(server: &Server, request: &Request) -> Result<Place, Problem> {
    server.tables.find(request.named("link"))
}

fn watch(server: &Server, request: &Request) -> Result<Reply, Problem> {
    let (place, after) = (place(server, request)?, version(request, "after")?);
    place.arrive();
    after.inspect(|&version| place.wait(version, &request.gone));
    state(&place, request)
}

fn record(server: &Server, request: &Request) -> Result<Reply, Problem> {
    let place = place(server, request)?;
    let table = place.room.table();
    let name = format!("yose-{}", table.engine.variant().entry.name);
    let Some(notation) = request.parameter("pgn") else {
        return Ok(Reply::sgf(&name, table.record_for(table.seat_of(place.link))?));
    };
    let text = table.pgn(notation.parse().map_err(Problem::bad)?)?;
    Ok(Reply::File("text/plain; charset=utf-8", format!("{name}.pgn"), text))
}

fn decide(
    server: &Server,
    request: &Request,
    change: impl FnOnce(&mut Table, Seat) -> Result<(), Problem>,
) -> Result<Reply, Problem> {
    let place = place(server, request)?;
    let (seen, seat) = (version(request, "seen")?, place.seat()?);
    place.decide(seen, |table| change(table, seat))?;
    state(&place, request)
}

fn state(place: &Place, request: &Request) -> Result<Reply, Problem> {
    let is_turned = request.parameter("turned").map(|turned| turned == "1");
    let mut table = place.room.table();
    table.note_sent(place.link);
    Ok(Reply::Json(seat_view::state(&table, place.link, is_turned)))
}

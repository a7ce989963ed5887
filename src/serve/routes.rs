//! Which request does what.

use hyper::StatusCode;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::gallery::{self, Order};
use super::http::{Reply, Request};
use super::study::{self, Query};
use super::tables::Place;
use super::{Problem, Server, assets, coach, driver, examples, nets, seat_view};
use crate::board::Point;
use crate::game::Language;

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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Links {
    #[serde(default)]
    tokens: Vec<String>,
}

impl Request {
    fn parameter(&self, name: &str) -> Option<&str> {
        self.query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }

    fn language(&self) -> Language {
        if self.parameter("language") == Some("zh") { Language::Chinese } else { Language::English }
    }

    /// The version of a game that a parameter names.
    fn version(&self, name: &str) -> Result<Option<u64>, Problem> {
        let version = self.parameter(name).map(str::parse).transpose();
        version.map_err(|_| Problem::bad(format!("{name}= takes the last version seen")))
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        serde_json::from_slice(&self.body).map_err(|cause| {
            let cause: String = cause.to_string().chars().take(300).collect();
            Problem::bad(format!("the request is not understood: {cause}"))
        })
    }
}

fn no_route() -> Problem {
    Problem::new(StatusCode::NOT_FOUND, "there is nothing at this address")
}

pub fn route(server: &Server, request: &Request) -> Result<Reply, Problem> {
    let words: Vec<&str> = request.path.split('/').skip(1).collect();
    Ok(match (request.method.as_str(), &words[..]) {
        ("GET", ["api", "games"]) => Reply::Json(gallery::games()),
        ("GET", ["api", "net"]) => Reply::Json(nets::state(server)),
        ("POST", ["api", "net"]) => {
            nets::check_may_fetch(server)?;
            let (searches, stop) = (server.searches.clone(), request.gone.clone());
            Reply::Stream(Box::new(move |emit| nets::fetch(&searches, &stop, emit)))
        }
        ("POST", ["api", "preview"]) => {
            Reply::Json(request.json::<Order>()?.preview(request.language())?)
        }
        ("POST", ["api", "tables"]) => {
            let order: Order = request.json()?;
            Reply::Json(server.tables.seat(order.record()?, order.facts()?)?)
        }
        ("POST", ["api", "practice"]) => {
            let (record, facts) = coach::table(&request.json()?)?;
            Reply::Json(server.tables.seat(record, facts)?)
        }
        ("POST", ["api", "practice", "life"]) => {
            let (record, facts) = coach::problem(server.tables.seed())?;
            Reply::Json(server.tables.seat(record, facts)?)
        }
        ("GET", ["api", "study", "examples"]) => Reply::Json(examples::all()?),
        ("POST", ["api", "study", "random"]) => Reply::Json(examples::random(server.tables.seed())),
        ("POST", ["api", "study", "read"]) => Reply::Json(study::read(&request.body)?),
        ("POST", ["api", "study", "position"]) => Reply::Json(request.json::<Query>()?.position()?),
        ("POST", ["api", "study", file @ ("sgf" | "report")]) => {
            request.json::<Query>()?.export(&server.searches, &request.gone, *file == "report")?
        }
        ("POST", ["api", "study", job @ ("analysis" | "search" | "life" | "review")]) => {
            let work = match *job {
                "analysis" => Query::analyse,
                "search" => Query::search,
                "life" => Query::life,
                _ => Query::review,
            };
            let (query, searches, stop) =
                (request.json()?, server.searches.clone(), request.gone.clone());
            Reply::Stream(Box::new(move |emit| work(&query, &searches, &stop, emit)))
        }
        (method, ["api", "studies", words @ ..]) => Reply::Json(match (method, words) {
            ("POST", []) => server.library.add(request.json()?)?,
            ("POST", ["list"]) => server.library.list(&request.json::<Links>()?.tokens),
            ("GET", [token]) => server.library.get(token)?,
            ("PUT", [token]) => server.library.replace(token, request.json()?)?,
            ("DELETE", [token]) => server.library.remove(token)?,
            _ => return Err(no_route()),
        }),
        (method, ["api", "seats", link, rest @ ..]) => {
            at_seat(server, &server.tables.find(link)?, method, rest, request)?
        }
        ("GET" | "HEAD", _) => assets::find(&request.path).ok_or_else(no_route)?,
        _ => return Err(no_route()),
    })
}

/// What the holder of a link may do. A change is answered with the new state.
fn at_seat(
    server: &Server,
    place: &Place,
    method: &str,
    words: &[&str],
    request: &Request,
) -> Result<Reply, Problem> {
    let (room, seat) = (&place.room, || place.seat());
    let seen = request.version("seen")?;
    match (method, words) {
        ("GET", []) => {
            let after = request.version("after")?;
            place.arrive();
            after.inspect(|&version| place.wait(version, &request.gone));
        }
        ("GET", ["record"]) => {
            let table = room.table();
            let name = format!("yose-{}", table.engine.variant().entry.name);
            let Some(notation) = request.parameter("pgn") else {
                return Ok(Reply::sgf(&name, table.record_for(table.seat_of(place.link))?));
            };
            let text = table.pgn(notation.parse().map_err(Problem::bad)?)?;
            return Ok(Reply::File("text/plain; charset=utf-8", format!("{name}.pgn"), text));
        }
        ("GET", ["rules"]) => {
            let variant = room.table().engine.variant().clone();
            return gallery::rules(&variant, request.language()).map(Reply::Json);
        }
        ("DELETE", []) => {
            server.tables.leave(place);
            return Ok(Reply::Json(json!({})));
        }
        ("POST", ["hint"]) => return driver::hint(room, seat()?, &request.gone).map(Reply::Json),
        ("POST", ["return"]) => server.tables.return_game(place)?,
        ("POST", ["act"]) => {
            let (seat, Actions { actions }) = (seat()?, request.json()?);
            place.decide(seen, |table| table.act(seat, &actions))?;
        }
        ("POST", ["dead"]) => {
            let (_, Chain { point, dead }) = (seat()?, request.json()?);
            let point = point.parse::<Point>()?;
            place.decide(seen, |table| table.mark_chain(point, dead))?;
        }
        ("POST", [verb @ ("undo" | "resign" | "accept" | "resume")]) => {
            let seat = seat()?;
            place.decide(seen, |table| match *verb {
                "undo" => table.undo(seat),
                "resign" => table.resign(seat),
                "accept" => table.accept(seat),
                _ => table.resume(seat),
            })?;
        }
        _ => return Err(no_route()),
    }
    let is_turned = request.parameter("turned").map(|turned| turned == "1");
    let mut table = room.table();
    table.note_sent(place.link);
    Ok(Reply::Json(seat_view::state(&table, place.link, is_turned)))
}

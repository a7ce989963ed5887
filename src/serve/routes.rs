//! Which request does what.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use axum::Router;
use axum::http::StatusCode;
use axum::routing::MethodFilter as Method;
use serde::Deserialize;
use serde_json::Value;

use super::coach::Exercise;
use super::gallery::{self, Order};
use super::http::{Answer, Emit, Reply, Request, on};
use super::searches::Searches;
use super::study::{self, Query};
use super::table::Facts;
use super::{Problem, Server, assets, coach, examples, nets, seat_routes};
use crate::board::Colour;

const GET: Method = Method::GET;
const POST: Method = Method::POST;

const ROUTES: &[(Method, &str, Answer)] = &[
    (GET, "/", |_, _| asset("index.html")),
    (GET, "/{file}", |_, request| asset(request.named("file"))),
    (GET, "/api/games", |_, _| json(gallery::games())),
    (GET, "/api/net", |server, _| json(nets::state(server))),
    (POST, "/api/net", fetch_net),
    (POST, "/api/preview", |_, request| {
        json(request.json::<Order>()?.preview(seat_routes::language(request))?)
    }),
    (POST, "/api/tables", |server, request| {
        let order: Order = request.json()?;
        json(server.tables.seat(order.record()?, order.facts()?)?)
    }),
    (POST, "/api/practice", |server, request| practise(server, coach::table(&request.json()?)?)),
    (POST, "/api/practice/life", |server, _| {
        practise(server, coach::problem(server.tables.seed())?)
    }),
    (GET, "/api/study/examples", |_, _| json(examples::all()?)),
    (POST, "/api/study/random", |server, _| json(examples::random(server.tables.seed()))),
    (POST, "/api/study/read", |_, request| json(study::read(&request.body)?)),
    (POST, "/api/study/position", |_, request| json(request.json::<Query>()?.position()?)),
    (POST, "/api/study/sgf", |server, request| {
        request.json::<Query>()?.export(&server.searches, &request.gone, false)
    }),
    (POST, "/api/study/report", |server, request| {
        request.json::<Query>()?.export(&server.searches, &request.gone, true)
    }),
    (POST, "/api/study/analysis", |server, request| stream(server, request, Query::analyse)),
    (POST, "/api/study/search", |server, request| stream(server, request, Query::search)),
    (POST, "/api/study/life", |server, request| stream(server, request, Query::life)),
    (POST, "/api/study/review", |server, request| stream(server, request, Query::review)),
    (POST, "/api/studies", |server, request| json(server.library.add(request.json()?)?)),
    (POST, "/api/studies/list", |server, request| {
        json(server.library.list(&request.json::<Links>()?.tokens))
    }),
    (GET, "/api/studies/{token}", |server, request| {
        json(server.library.get(request.named("token"))?)
    }),
    (Method::PUT, "/api/studies/{token}", |server, request| {
        json(server.library.replace(request.named("token"), request.json()?)?)
    }),
    (Method::DELETE, "/api/studies/{token}", |server, request| {
        json(server.library.remove(request.named("token"))?)
    }),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Links {
    #[serde(default)]
    tokens: Vec<String>,
}

pub fn all() -> Router<Arc<Server>> {
    let add = |router: Router<_>, &(method, path, answer)| router.route(path, on(method, answer));
    let router = ROUTES.iter().chain(seat_routes::ROUTES).fold(Router::new(), add);
    router.fallback(async || no_route()).method_not_allowed_fallback(async || no_route())
}

fn no_route() -> Problem {
    Problem::new(StatusCode::NOT_FOUND, "there is nothing at this address")
}

fn json(value: Value) -> Result<Reply, Problem> {
    Ok(Reply::Json(value))
}

fn asset(name: &str) -> Result<Reply, Problem> {
    assets::find(name).ok_or_else(no_route)
}

fn practise(server: &Server, exercise: Exercise) -> Result<Reply, Problem> {
    let Exercise { record, practice, pupil } = exercise;
    let levels = Colour::BOTH.map(|colour| (colour != pupil).then_some(10)).into();
    json(
        server
            .tables
            .seat(record, Facts { levels, practice: Some(practice), ..Facts::default() })?,
    )
}

fn fetch_net(server: &Server, request: &Request) -> Result<Reply, Problem> {
    nets::check_may_fetch(server)?;
    let (searches, stop) = (server.searches.clone(), request.gone.clone());
    Ok(Reply::Stream(Box::new(move |emit| nets::fetch(&searches, &stop, emit))))
}

type Job = fn(&Query, &Searches, &Arc<AtomicBool>, Emit) -> Result<(), Problem>;

fn stream(server: &Server, request: &Request, job: Job) -> Result<Reply, Problem> {
    let (query, searches, stop) = (request.json()?, server.searches.clone(), request.gone.clone());
    Ok(Reply::Stream(Box::new(move |emit| job(&query, &searches, &stop, emit))))
}

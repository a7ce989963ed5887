//! HTTP, by axum on one thread. Each request is answered on a thread that may block.

use std::collections::HashMap;
use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{self, DefaultBodyLimit, FromRequest, Query, RawPathParams, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{self, MethodFilter, MethodRouter};
use axum::{RequestExt, Router};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::{Semaphore, mpsc};

use super::{Problem, Server};

const MOST_BODY_BYTES: usize = 2 << 20;
const MOST_CONNECTIONS: usize = 256;
/// How long a client may take over the head of a request, and over its body.
const PATIENCE: Duration = Duration::from_secs(30);

/// The page loads nothing from elsewhere and runs no inline script, so markup that slipped into it
/// could do nothing.
const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub struct Request {
    /// Those of the query, and those that the route names in the path.
    parameters: HashMap<String, String>,
    pub body: Bytes,
    /// Raised once the client has left.
    pub gone: Arc<AtomicBool>,
}

impl Request {
    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.parameters.get(name).map(String::as_str)
    }

    /// One that the route names in its path.
    pub fn named(&self, name: &str) -> &str {
        self.parameter(name).expect("the route names it")
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        serde_json::from_slice(&self.body).map_err(|cause| {
            let cause: String = cause.to_string().chars().take(300).collect();
            Problem::bad(format!("the request is not understood: {cause}"))
        })
    }

    async fn read(mut request: extract::Request, gone: Arc<AtomicBool>) -> Result<Self, Problem> {
        let Query(mut parameters) = Query::<HashMap<_, _>>::try_from_uri(request.uri())?;
        let path = request.extract_parts::<RawPathParams>().await?;
        parameters.extend(path.iter().map(|(name, value)| (name.to_owned(), value.to_owned())));
        let too_large = || {
            let text = format!("a request may hold at most {} MB", MOST_BODY_BYTES >> 20);
            Problem::new(StatusCode::PAYLOAD_TOO_LARGE, text)
        };
        if request.body().size_hint().lower() > MOST_BODY_BYTES as u64 {
            return Err(too_large());
        }
        match tokio::time::timeout(PATIENCE, Bytes::from_request(request, &())).await {
            Ok(Ok(body)) => Ok(Self { parameters, body, gone }),
            Ok(Err(cause)) if cause.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(too_large()),
            Ok(Err(cause)) => Err(Problem::bad(cause)),
            Err(_) => Err(Problem::new(StatusCode::REQUEST_TIMEOUT, "the request is too slow")),
        }
    }
}

/// Sends one line of a stream.
pub type Emit<'a> = &'a (dyn Fn(Value) + Sync);
type Work = Box<dyn FnOnce(Emit) -> Result<(), Problem> + Send>;

pub enum Reply {
    Json(Value),
    /// A media type and its content.
    Content(&'static str, Bytes),
    /// A media type, the name to save it under, and its text.
    File(&'static str, String, String),
    /// Lines of JSON, sent as the work makes them.
    Stream(Work),
}

impl Reply {
    pub fn sgf(name: &str, text: String) -> Self {
        Self::File("application/x-go-sgf; charset=utf-8", format!("{name}.sgf"), text)
    }

    fn response(self, presence: Presence) -> Response {
        let (kind, body): (_, Body) = match self {
            Self::Json(value) => ("application/json", value.to_string().into()),
            Self::Content(kind, bytes) => (kind, bytes.into()),
            Self::File(kind, name, text) => {
                let name = name.replace(|it: char| !it.is_ascii_alphanumeric() && it != '.', "-");
                let saving = format!("attachment; filename=\"{name}\"");
                return ([(CONTENT_TYPE, kind), (CONTENT_DISPOSITION, &saving)], text)
                    .into_response();
            }
            Self::Stream(work) => ("application/x-ndjson", lines(work, presence)),
        };
        ([(CONTENT_TYPE, kind)], body).into_response()
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.status, Reply::Json(error(&self)).response(Presence::default())).into_response()
    }
}

/// What answers a request. It may block.
pub type Answer = fn(&Server, &Request) -> Result<Reply, Problem>;

pub fn on(method: MethodFilter, answer: Answer) -> MethodRouter<Arc<Server>> {
    routing::on(
        method,
        async move |State(server): State<Arc<Server>>, request: extract::Request| {
            let presence = Presence::default();
            let request = Request::read(request, presence.0.clone()).await?;
            let reply = tokio::task::spawn_blocking(move || answer(&server, &request)).await;
            let reply =
                reply.map_err(|_| Problem::new(StatusCode::INTERNAL_SERVER_ERROR, FAULT))?;
            reply.map(|reply| reply.response(presence))
        },
    )
}

/// The loop is ours, as axum's own bounds neither the connections nor the wait for a head.
pub fn serve(
    listener: TcpListener,
    server: Arc<Server>,
    routes: Router<Arc<Server>>,
) -> io::Result<()> {
    let router = routes
        .layer(DefaultBodyLimit::max(MOST_BODY_BYTES))
        .layer(middleware::from_fn_with_state(server.clone(), guarded))
        .with_state(server);
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(2 * MOST_CONNECTIONS)
        .thread_stack_size(8 << 20)
        .build()?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let room = Arc::new(Semaphore::new(MOST_CONNECTIONS));
        loop {
            let place = room.clone().acquire_owned().await.expect("the semaphore stays open");
            let Ok((stream, _)) = listener.accept().await else {
                // Out of file handles, most likely, which passes.
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            let _ = stream.set_nodelay(true);
            let service = TowerToHyperService::new(router.clone());
            tokio::spawn(async move {
                // A client that breaks off is no concern of the others.
                let _ = hyper::server::conn::http1::Builder::new()
                    .timer(TokioTimer::new())
                    .header_read_timeout(PATIENCE)
                    .max_buf_size(64 << 10)
                    .serve_connection(TokioIo::new(stream), service)
                    .await;
                drop(place);
            });
        }
    })
}

async fn guarded(
    State(server): State<Arc<Server>>,
    request: extract::Request,
    next: Next,
) -> Response {
    let is_api = request.uri().path().starts_with("/api/");
    let response = match server.guard.check(request.headers(), is_api) {
        // axum would run a GET's handler for it, and a seat would count as having seen the answer.
        Ok(()) if is_api && request.method() == "HEAD" => {
            Err(Problem::new(StatusCode::METHOD_NOT_ALLOWED, "HEAD is only for the page"))
        }
        Ok(()) => Ok(next.run(request).await),
        Err(problem) => Err(problem),
    };
    (HEADERS, response.into_response()).into_response()
}

fn error(problem: &Problem) -> Value {
    json!({"error": problem.text})
}

const FAULT: &str = "Yose met a fault of its own; the server's output has the details";

/// Raises its flag when hyper drops the answer, which it does as soon as the client leaves.
#[derive(Default)]
struct Presence(Arc<AtomicBool>);

impl Drop for Presence {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// The body of a stream. Its last line is `{"done": true}` or an error.
fn lines(work: Work, presence: Presence) -> Body {
    let (sender, mut lines) = mpsc::channel::<String>(256);
    tokio::task::spawn_blocking(move || {
        let emit = |line: Value| _ = sender.blocking_send(format!("{line}\n"));
        emit(match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(&emit))) {
            Ok(Ok(())) => json!({"done": true}),
            Ok(Err(problem)) => error(&problem),
            Err(_) => json!({"error": FAULT}),
        });
    });
    Body::from_stream(futures_util::stream::poll_fn(move |context| {
        let _while_it_streams = &presence;
        lines.poll_recv(context).map(|line| line.map(Ok::<_, Infallible>))
    }))
}

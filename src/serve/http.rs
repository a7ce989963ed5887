//! HTTP, by hyper on one thread. Each request is answered on a thread that may block.

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::{Context, Poll};
use std::time::Duration;

use http_body_util::{BodyExt, Either, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Frame, Incoming};
use hyper::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use hyper::{Method, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::{Value, json};
use tokio::sync::{Semaphore, mpsc};

use super::{Problem, Server, routes};

pub const MOST_BODY_BYTES: usize = 2 << 20;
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
    pub method: Method,
    pub path: String,
    pub query: String,
    pub body: Bytes,
    /// Raised once the client has left.
    pub gone: Arc<AtomicBool>,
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
}

pub fn serve(listener: TcpListener, server: Arc<Server>) -> io::Result<()> {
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
            let server = server.clone();
            let service =
                hyper::service::service_fn(move |request| answer(server.clone(), request));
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

async fn answer(
    server: Arc<Server>,
    request: hyper::Request<Incoming>,
) -> Result<Response<Either<Full<Bytes>, Lines>>, Infallible> {
    let presence = Presence::default();
    let mut response = Response::builder();
    let reply = reply(server, request, presence.0.clone()).await;
    if let Err(problem) = &reply {
        response = response.status(problem.status);
    }
    let whole = |bytes: Bytes| Either::Left(Full::new(bytes));
    let (kind, body) = match reply.unwrap_or_else(|problem| Reply::Json(error(&problem))) {
        Reply::Json(value) => ("application/json", whole(value.to_string().into())),
        Reply::Content(kind, bytes) => (kind, whole(bytes)),
        Reply::File(kind, name, text) => {
            let name = name.replace(|it: char| !it.is_ascii_alphanumeric() && it != '.', "-");
            response =
                response.header(CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""));
            (kind, whole(text.into()))
        }
        Reply::Stream(work) => ("application/x-ndjson", Either::Right(Lines::of(work, presence))),
    };
    for (name, value) in HEADERS {
        response = response.header(name, value);
    }
    Ok(response.header(CONTENT_TYPE, kind).body(body).expect("the headers are valid"))
}

fn error(problem: &Problem) -> Value {
    json!({"error": problem.text})
}

async fn reply(
    server: Arc<Server>,
    request: hyper::Request<Incoming>,
    gone: Arc<AtomicBool>,
) -> Result<Reply, Problem> {
    let (head, body) = request.into_parts();
    server.guard.check(&head.headers, head.uri.path().starts_with("/api/"))?;
    let too_large = || {
        let text = format!("a request may hold at most {} MB", MOST_BODY_BYTES >> 20);
        Problem::new(StatusCode::PAYLOAD_TOO_LARGE, text)
    };
    if body.size_hint().lower() > MOST_BODY_BYTES as u64 {
        return Err(too_large());
    }
    let body = match tokio::time::timeout(PATIENCE, Limited::new(body, MOST_BODY_BYTES).collect())
        .await
    {
        Ok(Ok(body)) => body.to_bytes(),
        Ok(Err(cause)) if cause.is::<LengthLimitError>() => return Err(too_large()),
        Ok(Err(cause)) => return Err(Problem::bad(cause)),
        Err(_) => return Err(Problem::new(StatusCode::REQUEST_TIMEOUT, "the request is too slow")),
    };
    let (path, query) = (head.uri.path().to_owned(), head.uri.query().unwrap_or("").to_owned());
    let request = Request { method: head.method, path, query, body, gone };
    let work = tokio::task::spawn_blocking(move || routes::route(&server, &request));
    work.await.unwrap_or_else(|_| Err(Problem::new(StatusCode::INTERNAL_SERVER_ERROR, FAULT)))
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
struct Lines {
    lines: mpsc::Receiver<Bytes>,
    _presence: Presence,
}

impl Lines {
    fn of(work: Work, presence: Presence) -> Self {
        let (sender, lines) = mpsc::channel(256);
        tokio::task::spawn_blocking(move || {
            let emit = |line: Value| _ = sender.blocking_send(format!("{line}\n").into());
            emit(match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(&emit))) {
                Ok(Ok(())) => json!({"done": true}),
                Ok(Err(problem)) => error(&problem),
                Err(_) => json!({"error": FAULT}),
            });
        });
        Self { lines, _presence: presence }
    }
}

impl Body for Lines {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.lines.poll_recv(context).map(|line| line.map(|line| Ok(Frame::data(line))))
    }
}

//! The page and its engine over HTTP, for this machine's browser alone.
//!
//! A request is posted to `/ask`, and its answers come back as lines. Closing it stops the thinking.

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use plyworks::Limits;
use plyworks_web::{Engine, Host, page_file};
use tokio::sync::mpsc;

/// The requests that are worked on at once. The rest wait, which bounds the memory in use.
const WORKERS: usize = 6;
/// The interim answers that may wait for a slow reader; later ones are dropped.
const BACKLOG: usize = 32;

const HEADERS: [(HeaderName, &str); 3] = [
    (header::CACHE_CONTROL, "no-cache"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::X_FRAME_OPTIONS, "DENY"),
];

pub(crate) fn run(listener: TcpListener, engine: Engine) -> io::Result<()> {
    let app = Router::new()
        .route("/ask", post(ask))
        .fallback(get(file))
        .layer(DefaultBodyLimit::max(Host::MAX_REQUEST_BYTES))
        .layer(middleware::from_fn(guard))
        .with_state(Arc::new(engine));
    listener.set_nonblocking(true)?;
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().max_blocking_threads(WORKERS).build()?.block_on(async {
        use axum::serve::ListenerExt;
        // An answer is a few small writes, which must not wait for each other.
        let listener = tokio::net::TcpListener::from_std(listener)?;
        axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), app).await
    })
}

/// Whether the request is addressed to this machine by name, and comes from no other site's page.
/// Any port will do, so that one can be forwarded.
fn is_ours(headers: &HeaderMap) -> bool {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or("");
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let is_local = name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost");
    let is_same = |origin: &HeaderValue| *origin == format!("http://{host}");
    is_local && port.parse::<u16>().is_ok() && headers.get_all(header::ORIGIN).iter().all(is_same)
}

async fn guard(request: Request, next: Next) -> Response {
    if !is_ours(request.headers()) {
        return (StatusCode::FORBIDDEN, "Plyworks answers only its own page, at 127.0.0.1")
            .into_response();
    }
    (HEADERS, next.run(request).await).into_response()
}

async fn file(uri: Uri) -> Response {
    match page_file(uri.path()) {
        Some((media_type, contents)) => {
            ([(header::CONTENT_TYPE, media_type)], contents).into_response()
        }
        None => (StatusCode::NOT_FOUND, "there is no such page").into_response(),
    }
}

async fn ask(State(engine): State<Arc<Engine>>, headers: HeaderMap, request: String) -> Response {
    // Another site's form cannot send this type.
    if !headers
        .get(header::CONTENT_TYPE)
        .is_some_and(|kind| kind.as_bytes().starts_with(b"application/json"))
    {
        return (StatusCode::UNSUPPORTED_MEDIA_TYPE, "a request is application/json")
            .into_response();
    }
    let (sender, mut answers) = mpsc::channel(BACKLOG);
    tokio::task::spawn_blocking(move || {
        // The last answer has its place from the start, so that no reader can hold a worker up.
        let Ok(last) = sender.try_reserve() else { return };
        let watched = sender.clone();
        let stop = Limits::new().stop_when(move || watched.is_closed());
        last.send(engine.answer(&request, &stop, &|progress| _ = sender.try_send(progress)));
    });
    let lines = futures_util::stream::poll_fn(move |context| {
        answers.poll_recv(context).map(|answer| answer.map(|line| Ok::<_, Infallible>(line + "\n")))
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
}

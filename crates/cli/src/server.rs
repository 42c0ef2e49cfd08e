//! The page and its engine over HTTP, for this machine's browser alone.
//!
//! A request is posted to `/ask`, and its answers come back as lines. Closing it stops the thinking.

use std::any::Any;
use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::pin::Pin;
use std::sync::{Arc, mpsc as blocking};
use std::task::{Context, Poll};
use std::time::Duration;

use http_body_util::{BodyExt, Either, Full, Limited};
use hyper::body::{Body, Bytes, Frame, Incoming};
use hyper::header::{self, HeaderMap, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::TokioIo;
use plyworks::{Limits, Registry};
use plyworks_site::page_file;
use plyworks_web::{Engine, Host};
use tokio::sync::mpsc;

use crate::args::all_cores;

/// A browser keeps games by address, so the port stays the same where it can.
const USUAL_PORT: u16 = 7597;
const STOP_PERIOD: Duration = Duration::from_millis(50);
/// The requests that are worked on at once. The rest wait, which bounds the memory in use.
const WORKERS: usize = 6;
/// The interim answers that may wait for a slow reader; later ones are dropped.
const BACKLOG: usize = 32;

const HEADERS: [(HeaderName, &str); 3] = [
    (header::CACHE_CONTROL, "no-cache"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::X_FRAME_OPTIONS, "DENY"),
];

type Response = hyper::Response<Either<Full<Bytes>, Answers>>;
type Refusal = (StatusCode, &'static str);

struct Service {
    engine: Engine,
    /// Takes a panic that is no message, and so is meant for the caller, as an exception in Python is.
    exceptions: blocking::Sender<Box<dyn Any + Send>>,
}

/// Serves the page on 127.0.0.1 until the [check](Limits::stop_when) of `stop` says so. `announce`
/// is told its address. Without a port, it takes the usual one if that is free.
pub fn serve(
    registry: &Registry,
    port: Option<u16>,
    announce: impl FnOnce(&str),
    stop: &Limits,
) -> io::Result<()> {
    let (listener, address) = listen(port)?;
    announce(&address);
    run(listener, Engine::new(registry, Host::server(all_cores())), stop)
}

/// Gives the page's address too.
pub(crate) fn listen(port: Option<u16>) -> io::Result<(TcpListener, String)> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener =
        port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind).map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("cannot listen on port {}: {error}", port.unwrap_or(USUAL_PORT)),
            )
        })?;
    let address = format!("http://{}/", listener.local_addr()?);
    Ok((listener, address))
}

pub(crate) fn run(listener: TcpListener, engine: Engine, stop: &Limits) -> io::Result<()> {
    let (exceptions, raised) = blocking::channel();
    let engine = Arc::new(Service { engine, exceptions });
    listener.set_nonblocking(true)?;
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().max_blocking_threads(WORKERS).build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        while !stop.stop_raised() {
            if let Ok(exception) = raised.try_recv() {
                resume_unwind(exception);
            }
            let Ok(accepted) = tokio::time::timeout(STOP_PERIOD, listener.accept()).await else {
                continue;
            };
            let Ok((stream, _)) = accepted else {
                // Too many files are open, or the caller has left. Either passes.
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            // An answer is a few small writes, which must not wait for each other.
            _ = stream.set_nodelay(true);
            let engine = engine.clone();
            let service = service_fn(move |request| respond(engine.clone(), request));
            tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
        }
        Ok(())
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

async fn respond(engine: Arc<Service>, request: Request<Incoming>) -> Result<Response, Infallible> {
    let whole = |bytes: &'static [u8]| Either::Left(Full::from(bytes));
    let served = match (request.method(), request.uri().path()) {
        _ if !is_ours(request.headers()) => {
            Err((StatusCode::FORBIDDEN, "Plyworks answers only its own page, at 127.0.0.1"))
        }
        (&Method::POST, "/ask") => read_json(request)
            .await
            .map(|request| ("application/x-ndjson", Either::Right(ask(engine, request)))),
        (&Method::GET | &Method::HEAD, path) if path != "/ask" => page_file(path)
            .map(|(media_type, contents)| (media_type, whole(contents)))
            .ok_or((StatusCode::NOT_FOUND, "there is no such page")),
        _ => Err((StatusCode::METHOD_NOT_ALLOWED, "get a page, or post to /ask")),
    };
    let (status, (media_type, body)) = match served {
        Ok(served) => (StatusCode::OK, served),
        Err((status, cause)) => (status, ("text/plain; charset=utf-8", whole(cause.as_bytes()))),
    };
    let mut response = Response::new(body);
    *response.status_mut() = status;
    for (name, value) in HEADERS.into_iter().chain([(header::CONTENT_TYPE, media_type)]) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    Ok(response)
}

async fn read_json(request: Request<Incoming>) -> Result<String, Refusal> {
    // Another site's form cannot send this type.
    let media_type = request.headers().get(header::CONTENT_TYPE);
    if !media_type.is_some_and(|kind| kind.as_bytes().starts_with(b"application/json")) {
        return Err((StatusCode::UNSUPPORTED_MEDIA_TYPE, "a request is application/json"));
    }
    let body = Limited::new(request.into_body(), Host::MAX_REQUEST_BYTES).collect().await;
    let body = body.or(Err((StatusCode::PAYLOAD_TOO_LARGE, "the request is too long")))?;
    String::from_utf8(body.to_bytes().into()).or(Err((StatusCode::BAD_REQUEST, "it is not UTF-8")))
}

fn ask(service: Arc<Service>, request: String) -> Answers {
    let (sender, answers) = mpsc::channel(BACKLOG);
    tokio::task::spawn_blocking(move || {
        // The last answer has its place from the start, so that no reader can hold a worker up.
        let Ok(last) = sender.try_reserve() else { return };
        let watched = sender.clone();
        let stop = Limits::new().stop_when(move || watched.is_closed());
        let answer =
            || service.engine.answer(&request, &stop, &|progress| _ = sender.try_send(progress));
        match catch_unwind(AssertUnwindSafe(answer)) {
            Ok(answer) => last.send(answer),
            Err(panic) if panic.is::<&str>() || panic.is::<String>() => {}
            Err(exception) => _ = service.exceptions.send(exception),
        }
    });
    Answers(answers)
}

/// A body that has a line for each answer, as it comes.
struct Answers(mpsc::Receiver<String>);

impl Body for Answers {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.0.poll_recv(context).map(|answer| Some(Ok(Frame::data((answer? + "\n").into()))))
    }
}

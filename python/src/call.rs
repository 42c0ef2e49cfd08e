//! Calls between Python and the engine, and the ways in which they end early.
//!
//! The engine's traits cannot fail, so an exception in a callback unwinds through it as the payload
//! of a panic, and is raised again where Python made the call.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::ThreadId;
use std::time::{Duration, Instant};

use plyworks::{BadInput, ThinkError};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::interrupt;

/// How often a long call lets Python handle Ctrl-C.
const SIGNAL_PERIOD: Duration = Duration::from_millis(30);

/// Any of our errors, as the exception that fits it.
pub(crate) struct Error(PyErr);

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        error.0
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<BadInput> for Error {
    fn from(error: BadInput) -> Self {
        Self(PyValueError::new_err(error.to_string()))
    }
}

impl From<ThinkError> for Error {
    fn from(error: ThinkError) -> Self {
        match error {
            ThinkError::Fault(_) => Self(PyRuntimeError::new_err(error.to_string())),
            _ => BadInput::new(error).into(),
        }
    }
}

impl From<plyworks_lab::Error> for Error {
    fn from(error: plyworks_lab::Error) -> Self {
        match error {
            plyworks_lab::Error::Input(error) => error.into(),
            _ => Self(PyOSError::new_err(error.to_string())),
        }
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What tells the threads of one long call to stop.
pub(crate) struct Watch {
    caller: ThreadId,
    /// The call in one of whose callbacks this one was made.
    outer: Option<Arc<Watch>>,
    next_look: Mutex<Instant>,
    is_raised: AtomicBool,
    interruption: Mutex<Option<PyErr>>,
}

thread_local! {
    /// The long call that this thread works for, if it knows.
    static CURRENT: RefCell<Option<Arc<Watch>>> = const { RefCell::new(None) };
}

impl Watch {
    /// The "stop now?" check. Only the thread that Python called can hear Ctrl-C.
    pub(crate) fn check(self: &Arc<Self>) -> impl Fn() -> bool + Send + Sync + 'static {
        let watch = self.clone();
        move || {
            if std::thread::current().id() == watch.caller {
                watch.listen();
            } else {
                CURRENT.with_borrow_mut(|current| _ = current.get_or_insert_with(|| watch.clone()));
            }
            [&watch].into_iter().chain(&watch.outer).any(|watch| watch.is_raised.load(Relaxed))
        }
    }

    fn listen(&self) {
        let now = Instant::now();
        if now >= *lock(&self.next_look) {
            *lock(&self.next_look) = now + SIGNAL_PERIOD;
            if let Err(error) = Python::attach(|py| py.check_signals()) {
                lock(&self.interruption).get_or_insert(error);
                self.is_raised.store(true, Relaxed);
            }
        }
    }

    /// Waits for `work` on another thread, where its own might be too busy waiting to listen.
    pub(crate) fn aside<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        std::thread::scope(|scope| {
            let (alive, ended) = mpsc::channel::<()>();
            let thread = scope.spawn(move || (work(), drop(alive)).0);
            while ended.recv_timeout(SIGNAL_PERIOD) == Err(mpsc::RecvTimeoutError::Timeout) {
                self.listen();
            }
            thread.join().unwrap_or_else(|panic| resume_unwind(panic))
        })
    }
}

/// Ends the engine's work, so that the call from Python raises this.
pub(crate) fn raise(error: PyErr) -> ! {
    CURRENT
        .with_borrow(|watch| watch.iter().for_each(|watch| watch.is_raised.store(true, Relaxed)));
    resume_unwind(Box::new(error))
}

/// Calls Python from within the engine.
pub(crate) fn back<T>(call: impl FnOnce(Python) -> PyResult<T>) -> T {
    Python::attach(call).unwrap_or_else(|error| raise(error))
}

/// Does work that may call [`back`].
#[inline]
pub(crate) fn short<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        Err(Error(panic.downcast::<PyErr>().map_or_else(
            |_| {
                PyRuntimeError::new_err(
                    "the engine failed; a game's rules may contradict themselves",
                )
            },
            |error| *error,
        )))
    })
}

/// The same without the GIL, for work that asks the [`Watch`] whether to stop.
pub(crate) fn long<T: Send>(
    py: Python,
    work: impl FnOnce(&Arc<Watch>) -> Result<T> + Send,
) -> Result<T> {
    let watch = Arc::new(Watch {
        caller: std::thread::current().id(),
        outer: CURRENT.with_borrow(Option::clone),
        next_look: Mutex::new(Instant::now() + SIGNAL_PERIOD),
        is_raised: AtomicBool::new(false),
        interruption: Mutex::new(None),
    });
    let outer = CURRENT.replace(Some(watch.clone()));
    let result = interrupt::kept(py, || py.detach(|| short(|| work(&watch))));
    CURRENT.set(outer);
    let interruption = lock(&watch.interruption).take();
    interruption.map_or(result?, |error| Err(Error(error)))
}

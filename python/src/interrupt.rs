//! Keeping a Ctrl-C that Python would drop.
//!
//! Python only reports an exception in a finaliser, such as that of a generator which `any` has left
//! unfinished. A game's rules may spend much of a search in those.

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::{PyCFunction, PyTuple};

const HOOK: &str = "unraisablehook";

/// Does some work, during which a dropped Ctrl-C is pressed again.
pub(crate) fn kept<T>(py: Python, work: impl FnOnce() -> T) -> PyResult<T> {
    // No other thread hears Ctrl-C.
    let threading = py.import("threading")?;
    if !threading.call_method0("main_thread")?.is(threading.call_method0("current_thread")?) {
        return Ok(work());
    }
    let sys = py.import("sys")?;
    let usual = sys.getattr(HOOK)?;
    let others = usual.clone().unbind();
    // This is not Python code, in which the new interrupt would land and be dropped too.
    let hook =
        PyCFunction::new_closure(py, None, None, move |args: &Bound<PyTuple>, _| {
            match args.get_item(0)?.getattr("exc_value")?.is_instance_of::<PyKeyboardInterrupt>() {
                true => {
                    args.py().import("_thread")?.call_method0("interrupt_main").map(Bound::unbind)
                }
                false => others.call1(args.py(), args),
            }
        })?;
    sys.setattr(HOOK, hook)?;
    let result = work();
    sys.setattr(HOOK, usual).map(|()| result)
}

//! Hashing Python's values by what they hold. Equal values hash alike in every process, which
//! Python's own `hash` does not promise. Databases store these hashes.

use std::hash::Hasher;

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PySet, PyString};
use pyo3::types::{PyTuple, PyType};
use siphasher::sip128::{Hasher128, SipHasher13};

/// A value that is nested more deeply is taken to hold itself.
const MAX_DEPTH: usize = 100;

pub(crate) fn of_position(key: &Bound<PyAny>, position: &Bound<PyAny>) -> PyResult<u128> {
    digest(key, 0).or_else(|error| {
        if !error.is_instance_of::<PyTypeError>(key.py()) {
            return Err(error);
        }
        let class = position.get_type().name()?;
        Err(PyTypeError::new_err(format!("give {class} a key() method: {}", error.value(key.py()))))
    })
}

/// A move is known by its value if that is plain, and otherwise by its text.
pub(crate) fn of_move(mv: &Bound<PyAny>, text: impl FnOnce() -> String) -> PyResult<u64> {
    fn is_plain(value: &Bound<PyAny>) -> bool {
        value.is_exact_instance_of::<PyInt>()
            || value.is_exact_instance_of::<PyString>()
            || value.cast_exact::<PyTuple>().is_ok_and(|all| all.iter().all(|it| is_plain(&it)))
    }
    if let Some(number) = mv.cast_exact::<PyInt>().ok().and_then(|it| it.extract::<i64>().ok()) {
        return Ok(number as u64);
    }
    Ok(if is_plain(mv) {
        digest(mv, 0)?
    } else {
        digest(PyString::new(mv.py(), &text()).as_any(), 0)?
    } as u64)
}

fn digest(value: &Bound<PyAny>, depth: usize) -> PyResult<u128> {
    let mut hasher = SipHasher13::new();
    write(value, &mut hasher, depth)?;
    Ok(hasher.finish128().as_u128())
}

fn write(value: &Bound<PyAny>, hasher: &mut SipHasher13, depth: usize) -> PyResult<()> {
    let mut tagged = |tag: u8, bytes: &[u8]| {
        hasher.write(&((bytes.len() as u64) << 8 | u64::from(tag)).to_le_bytes());
        hasher.write(bytes);
    };
    if depth > MAX_DEPTH {
        return Err(PyTypeError::new_err("the position holds itself"));
    } else if value.is_none() {
        tagged(b'n', &[]);
    } else if value.is_instance_of::<PyInt>() {
        match value.extract::<i64>() {
            Ok(number) => tagged(b'i', &number.to_le_bytes()),
            Err(_) => {
                tagged(b'I', value.call_method1("__format__", ("x",))?.str()?.to_str()?.as_bytes())
            }
        }
    } else if let Ok(number) = value.cast_exact::<PyFloat>() {
        tagged(b'f', &number.value().to_le_bytes());
    } else if let Ok(text) = value.cast_exact::<PyString>() {
        tagged(b's', text.to_str()?.as_bytes());
    } else if let Ok(bytes) = value.cast_exact::<PyBytes>() {
        tagged(b'b', bytes.as_bytes());
    } else if value.is_exact_instance_of::<PyTuple>() || value.is_exact_instance_of::<PyList>() {
        tagged(b'l', &(value.len()? as u64).to_le_bytes());
        value.try_iter()?.try_for_each(|item| write(&item?, hasher, depth + 1))?;
    } else if value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>() {
        tagged(b'e', &unordered(value, depth)?.to_le_bytes());
    } else if let Ok(dict) = value.cast_exact::<PyDict>() {
        tagged(b'd', &unordered(dict.items().as_any(), depth)?.to_le_bytes());
    } else if let Ok(class) = value.cast::<PyType>() {
        // A class that was sent to a cluster's worker has lost the rest of its qualified name.
        tagged(b'c', class.name()?.to_str()?.as_bytes());
    } else if let Some(name) =
        value.is_callable().then(|| value.getattr_opt("__qualname__")).transpose()?.flatten()
    {
        tagged(b'c', name.str()?.to_str()?.as_bytes());
    } else {
        // What `pickle` would save of it. A list's or a dict's subclass gives iterators of its items.
        let parts = value.call_method1(intern!(value.py(), "__reduce_ex__"), (4,))?;
        let Ok(parts) = parts.cast::<PyTuple>() else { return write(&parts, hasher, depth + 1) };
        for (place, part) in parts.iter().enumerate() {
            match place {
                3 | 4 if !part.is_none() => {
                    write(&value.py().get_type::<PyList>().call1((part,))?, hasher, depth + 1)?
                }
                _ => write(&part, hasher, depth + 1)?,
            }
        }
    }
    Ok(())
}

fn unordered(items: &Bound<PyAny>, depth: usize) -> PyResult<u128> {
    items
        .try_iter()?
        .try_fold(0, |sum: u128, item| Ok(sum.wrapping_add(digest(&item?, depth + 1)?)))
}

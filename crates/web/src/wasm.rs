//! What a Web Worker calls.

use std::sync::LazyLock;

use plyworks::{Limits, Registry};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Engine, Host};

#[wasm_bindgen]
extern "C" {
    /// The worker's own function, which passes an interim answer on to the page.
    #[wasm_bindgen(js_name = tellProgress)]
    fn tell_progress(answer: &str);
}

/// Answers a request. Nothing can interrupt it: the page ends the worker instead.
#[wasm_bindgen]
#[allow(unreachable_pub, reason = "JavaScript reaches it")]
pub fn answer(request: &str) -> String {
    static ENGINE: LazyLock<Engine> =
        LazyLock::new(|| Engine::new(&Registry::standard(), Host::browser()));
    ENGINE.answer(request, &Limits::new(), &|answer| tell_progress(&answer))
}

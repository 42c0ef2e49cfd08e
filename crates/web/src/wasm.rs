//! What a Web Worker calls.

use std::sync::OnceLock;

use plyworks::{Limits, Registry};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Engine, Host};

static ENGINE: OnceLock<Engine> = OnceLock::new();

/// Has the page play these games in place of the standard ones.
pub fn offer(registry: &Registry) {
    ENGINE.get_or_init(|| Engine::new(registry, Host::browser()));
}

fn engine() -> &'static Engine {
    ENGINE.get_or_init(|| Engine::new(&Registry::standard(), Host::browser()))
}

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
    engine().answer(request, &Limits::new(), &|answer| tell_progress(&answer))
}

/// Takes a game's network, which the page has fetched.
#[wasm_bindgen(js_name = supplyNetwork)]
#[allow(unreachable_pub, reason = "JavaScript reaches it")]
pub fn supply_network(game: &str, file: &[u8]) -> Result<(), String> {
    engine().supply_network(game, file).map_err(|error| error.to_string())
}

//! The games that Plyworks ships. Each is a module and a Cargo feature, and all but tower defence
//! have a `kit` function that gives a registry all that it needs.

#[cfg(feature = "backgammon")]
pub mod backgammon;
#[cfg(feature = "bacteria")]
pub mod bacteria;
#[cfg(feature = "blokus")]
pub mod blokus;
#[cfg(feature = "chess")]
pub mod chess;
#[cfg(feature = "connect4")]
pub mod connect4;
#[cfg(feature = "hearts")]
pub mod hearts;
#[cfg(feature = "inverse")]
pub mod inverse;
#[cfg(feature = "towers")]
pub mod towers;

mod letters;
#[cfg(any(feature = "bacteria", feature = "inverse"))]
mod linear;
#[cfg(any(feature = "blokus", feature = "connect4"))]
mod share;

pub use letters::Letters;

/// An evaluator with the weights of a file that is part of the program.
#[cfg(any(feature = "bacteria", feature = "blokus", feature = "chess"))]
fn fitted<G: plyworks_core::Notation, E: plyworks_core::Evaluator<G>>(
    mut evaluator: E,
    file: &str,
) -> E {
    let weights = plyworks_core::Weights::of(&evaluator).read(file);
    evaluator.set_weights(weights.expect("the tests read this file").values());
    evaluator
}

/// One of our games' kits, with its network. WebAssembly leaves that out, for a page to fetch when it is wanted.
#[cfg(any(feature = "bacteria", feature = "blokus", feature = "chess", feature = "connect4"))]
#[inline]
fn trained<G: plyworks_core::Notation, E>(
    mut kit: plyworks_core::Kit<G, E>,
    file: &'static [u8],
) -> plyworks_core::Kit<G, E> {
    kit.is_standard = true;
    if cfg!(target_family = "wasm") { kit } else { kit.network(file) }
}

/// The same for a game with any rules.
#[cfg(any(feature = "backgammon", feature = "blokus-classic", feature = "hearts"))]
#[inline]
fn trained_rules<R: plyworks_core::RulesNotation>(
    mut kit: plyworks_core::RulesKit<R>,
    file: &'static [u8],
) -> plyworks_core::RulesKit<R> {
    kit.is_standard = true;
    if cfg!(target_family = "wasm") { kit } else { kit.network(file) }
}

/// Runs a block with the processor's fast instructions. A large function that is built on this is
/// compiled once, rather than inlined all over each search.
#[cfg(any(feature = "bacteria", feature = "blokus", feature = "chess", feature = "towers"))]
macro_rules! fast {
    ($body:expr) => {
        plyworks_core::Cpu::detect().run(
            #[inline(always)]
            || $body,
        )
    };
}
#[cfg(any(feature = "bacteria", feature = "blokus", feature = "chess", feature = "towers"))]
use fast;

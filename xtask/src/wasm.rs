//! Building an engine as WebAssembly.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::{output, plain_cargo, root, run, target};

const TARGET: &str = "wasm32-unknown-unknown";

/// The games that have a network.
pub(crate) const GAMES: [&str; 8] = [
    "connect4",
    "chess",
    "blokus",
    "bacteria",
    "inverse",
    "backgammon",
    "blokus-classic",
    "hearts",
];

/// Builds a package's library, and gives what binds it to JavaScript under a name.
pub(crate) fn build(package: &str, features: &str, name: &str) -> Result<Bindgen> {
    let libraries =
        output(Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]))?;
    ensure!(
        PathBuf::from(libraries.trim()).is_dir(),
        "Rust's target for WebAssembly is missing. This installs it: rustup target add {TARGET}"
    );
    // A folder of its own, since the compiler may be another than the one that built the rest.
    let built = target().join("wasm");
    let home = std::env::home_dir().unwrap_or_else(|| root().into());
    let flags = [
        "-Ctarget-feature=+simd128".into(),
        // Panic messages would otherwise publish the builder's paths.
        format!("--remap-path-prefix={}=", home.display()),
    ];
    run(plain_cargo(&format!("rustc --quiet --package {package} --profile web{features}"))
        .args(["--crate-type", "cdylib", "--target", TARGET, "--target-dir"])
        .arg(&built)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")))?;
    let (mut bindgen, file) = (Bindgen::new(), format!("web/{}.wasm", package.replace('-', "_")));
    bindgen.input_path(built.join(TARGET).join(file)).out_name(name).remove_name_section(true);
    Ok(bindgen)
}

/// Copies each game's network into a folder.
pub(crate) fn copy_networks(folder: &std::path::Path) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    GAMES.iter().try_for_each(|game| {
        let module = if *game == "blokus-classic" { "blokus/four" } else { game };
        let file = root().join("crates/games/src").join(module).join("champion.net");
        std::fs::copy(file, folder.join(format!("{game}.net")))
            .map(drop)
            .context("cannot copy a network")
    })
}

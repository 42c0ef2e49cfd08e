//! Building an engine as WebAssembly.

use anyhow::{Context, Result};
use plyworks_site::wasm::{TARGET, aim};
use wasm_bindgen_cli_support::Bindgen;

use crate::{plain_cargo, root, run, target};

/// Our games, in the order of the menu. Each has a network.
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
    // A folder of its own, since the compiler may be another than the one that built the rest.
    let built = target().join("wasm");
    let mut cargo =
        plain_cargo(&format!("rustc --quiet --package {package} --profile web{features}"));
    aim(&mut cargo).map_err(anyhow::Error::msg)?;
    run(cargo.args(["--crate-type", "cdylib", "--target-dir"]).arg(&built))?;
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

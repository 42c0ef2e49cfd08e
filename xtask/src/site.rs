//! The static site: the page, and the engine as WebAssembly.

use std::path::Path;

use anyhow::{Context, Result};
use plyworks_site::{Listing, site_files};

use crate::wasm::{self, GAMES};

/// These also get an engine of their own, which is a quarter of the download. Each adds a minute to the build.
const ALONE: [&str; 1] = ["connect4"];

pub(crate) fn build(site: &Path) -> Result<()> {
    let build_engine = |name, features: &str| {
        wasm::build("plyworks-web", features, name)?.web(true)?.generate(site.join("wasm"))
    };
    for game in ALONE {
        build_engine(game, &format!(" --no-default-features --features plyworks/{game}"))?;
    }
    // The npm package has this one too, and finds it built if it comes last.
    build_engine("all", "")?;
    wasm::copy_networks(&site.join("networks"))?;

    let kinds = [&GAMES[..], &["towers"]].concat();
    let listing =
        Listing { standard: kinds.clone(), kinds, networks: GAMES.into(), alone: ALONE.into() };
    for (path, contents) in site_files(&listing) {
        let path = site.join(path);
        let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
        (folder.and_then(|()| std::fs::write(&path, contents)))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    println!("The site is in {}. Any static host can serve it.", site.display());
    Ok(())
}

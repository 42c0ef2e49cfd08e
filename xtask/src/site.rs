//! The static site: the page, and the engine as WebAssembly.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::{plain_cargo, root, run, target};

const TARGET: &str = "wasm32-unknown-unknown";
const SERVED: &str = r#"<meta name="engine" content="served">"#;
const IN_WORKERS: &str = r#"<meta name="engine" content="workers">"#;

/// The site's games, in the order of its menu.
const KINDS: &str =
    "connect4 chess blokus bacteria inverse backgammon blokus-classic hearts towers";
/// These also get an engine of their own, which is half the download. Each adds a minute to the build.
const ALONE: [&str; 1] = ["connect4"];

pub(crate) fn build(site: &Path) -> Result<()> {
    build_engine(site, "all", "")?;
    for game in ALONE {
        build_engine(site, game, &format!(" --no-default-features --features plyworks/{game}"))?;
    }

    let page = root().join("crates/web/page");
    for entry in walkdir::WalkDir::new(&page) {
        let entry = entry?;
        let copy = site.join(entry.path().strip_prefix(&page)?);
        let copied = match entry.file_type().is_dir() {
            true => std::fs::create_dir_all(&copy),
            false => std::fs::copy(entry.path(), &copy).map(drop),
        };
        copied.with_context(|| format!("cannot write {}", copy.display()))?;
    }
    let lists = [
        ("kinds", KINDS.into()),
        ("alone", ALONE.join(" ")),
        ("networks", copy_networks(site)?.join(" ")),
    ];
    let lists = lists.map(|(name, list)| format!("\n  <meta name=\"{name}\" content=\"{list}\">"));
    let index = std::fs::read_to_string(site.join("index.html"))?;
    ensure!(index.contains(SERVED), "index.html does not say where its engine is");
    std::fs::write(
        site.join("index.html"),
        index.replace(SERVED, &format!("{IN_WORKERS}{}", lists.concat())),
    )?;
    println!("The site is in {}. Any static host can serve it.", site.display());
    Ok(())
}

fn build_engine(site: &Path, name: &str, features: &str) -> Result<()> {
    // A folder of its own, since the compiler may be another than the one that built the rest.
    let built = target().join("wasm");
    let home = std::env::home_dir().unwrap_or_else(|| root().into());
    let flags = [
        "-Ctarget-feature=+simd128".into(),
        // Panic messages would otherwise publish the builder's paths.
        format!("--remap-path-prefix={}=", home.display()),
    ];
    run(plain_cargo(&format!("rustc --quiet --package plyworks-web --profile web{features}"))
        .args(["--crate-type", "cdylib", "--target", TARGET, "--target-dir"])
        .arg(&built)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")))
    .with_context(|| format!("if the target is missing, run `rustup target add {TARGET}`"))?;
    Bindgen::new()
        .input_path(built.join(TARGET).join("web/plyworks_web.wasm"))
        .out_name(name)
        .remove_name_section(true)
        .web(true)?
        .generate(site.join("wasm"))
}

/// Gives the names of the games that have one.
fn copy_networks(site: &Path) -> Result<Vec<String>> {
    let (folder, mut games) = (site.join("networks"), Vec::new());
    std::fs::create_dir_all(&folder)?;
    for game in KINDS.split(' ') {
        let module = if game == "blokus-classic" { "blokus/four" } else { game };
        let file = root().join("crates/games/src").join(module).join("champion.net");
        if file.exists() {
            std::fs::copy(file, folder.join(format!("{game}.net")))?;
            games.push(game.into());
        }
    }
    games.sort();
    Ok(games)
}

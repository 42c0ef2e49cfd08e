//! The static site: the page, and the engine as WebAssembly.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::root;
use crate::wasm::{self, GAMES};

const SERVED: &str = r#"<meta name="engine" content="served">"#;
const IN_WORKERS: &str = r#"<meta name="engine" content="workers">"#;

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
    let kinds = format!("{} towers", GAMES.join(" "));
    let lists = [
        ("kinds", kinds.clone()),
        ("standard", kinds),
        ("alone", ALONE.join(" ")),
        ("networks", GAMES.join(" ")),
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

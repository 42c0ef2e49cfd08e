//! `plyworks site`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use plyworks::{BadInput, Loader, Network, Registry};
use plyworks_lab::check_training;
use plyworks_lab::files::Disk;
use plyworks_site::{Listing, site_files};
use serde_json::json;

use crate::failure::Failure;
use crate::output::Output;
use crate::site::Source;

/// Every site of ours has this in its `index.html`.
const MARK: &str = r#"<meta name="engine" content="workers">"#;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to write
    #[arg(long, value_name = "FOLDER", default_value = "site")]
    out: PathBuf,
    /// A network for its game to play with [default: the game's own, or else GAME-training/champion.net]
    #[arg(long, value_name = "FILE")]
    net: Vec<PathBuf>,
    /// The Cargo.toml of this program's crate [default: that of the present folder]
    #[arg(long, value_name = "FILE")]
    manifest_path: Option<PathBuf>,
    /// Write into a folder that holds something else
    #[arg(long)]
    force: bool,
}

/// A network's bytes, and the file that they came from.
type Found = (Vec<u8>, Option<PathBuf>);

struct Networks {
    /// Those that the engine does not hold, by their games.
    found: BTreeMap<&'static str, Found>,
    /// The games that have none.
    untrained: Vec<&'static str>,
}

fn networks(named: &[PathBuf], registry: &Registry) -> Result<Networks, BadInput> {
    let read = |path: &Path| {
        let bytes = Disk.bytes(&path.to_string_lossy(), Network::MAX_FILE)?;
        let mut fault = BadInput::new("there is no game");
        for info in registry.games() {
            match registry.game(info.name)?.trainable().read_network(&bytes) {
                Ok(_) => return Ok((info.name, (bytes, Some(path.into())))),
                Err(error) => fault = error,
            }
        }
        Err(fault.within(path.display()))
    };
    let mut found: BTreeMap<_, _> =
        named.iter().map(|path| read(path)).collect::<Result<_, _>>()?;
    let mut untrained = Vec::new();
    for info in registry.games() {
        let folder = PathBuf::from(format!("{}-training", info.name));
        let (game, trained) = (registry.game(info.name)?, folder.join("champion.net"));
        match game.trainable().network()? {
            _ if found.contains_key(info.name) => {}
            Some(own) if info.is_standard => {
                _ = found.insert(info.name, (own.file().to_bytes(info.name), None))
            }
            None if trained.exists() => {
                check_training(&folder, &*game, registry).map_err(|error| {
                    let path = trained.display();
                    BadInput::new(format!("{error}. To use that network anyway, give --net {path}"))
                })?;
                found.extend([read(&trained)?]);
            }
            None => untrained.push(info.name),
            Some(_) => {}
        }
    }
    Ok(Networks { found, untrained })
}

fn check_folder(folder: &Path, force: bool) -> Result<(), BadInput> {
    let is_visible =
        |entry: std::fs::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_used = folder.read_dir().is_ok_and(|entries| entries.flatten().any(is_visible));
    let is_ours =
        std::fs::read_to_string(folder.join("index.html")).is_ok_and(|page| page.contains(MARK));
    let cause = match folder.is_file() {
        true => "it is a file, and a site needs a folder",
        false if is_used && !is_ours && !force => {
            "it holds something other than a site that Plyworks wrote. Name another folder, or give --force"
        }
        false => return Ok(()),
    };
    Err(BadInput::new(format!("cannot write {}: {cause}", folder.display())))
}

pub(crate) fn run(
    args: &Args,
    program: &str,
    registry: &Registry,
    out: &Output,
) -> Result<(), Failure> {
    check_folder(&args.out, args.force)?;
    let Networks { found: networks, untrained } = networks(&args.net, registry)?;
    let unwritten = |error| Failure::Other(format!("cannot write {}: {error}", args.out.display()));
    // A build that fails leaves the site as it was.
    let engine = tempfile::tempdir().map_err(unwritten)?;
    Source::find(program, args.manifest_path.as_deref())?.build(engine.path())?;

    let towers = registry.has_towers().then_some("towers");
    let names = |all: bool| {
        registry
            .games()
            .filter(move |game| all || game.is_standard)
            .map(|game| game.name)
            .chain(towers)
            .collect()
    };
    let listing = Listing {
        kinds: names(true),
        standard: names(false),
        networks: networks.keys().copied().collect(),
        alone: Vec::new(),
    };
    let write = |path: &Path, contents: &[u8]| {
        let path = args.out.join(path);
        path.parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .and_then(|()| std::fs::write(path, contents))
            .map_err(unwritten)
    };
    site_files(&listing).iter().try_for_each(|(path, contents)| write(path, contents))?;
    for name in ["all.js", "all_bg.wasm"] {
        write(
            &Path::new("wasm").join(name),
            &std::fs::read(engine.path().join(name)).map_err(unwritten)?,
        )?;
    }
    let mut notes = String::new();
    for (game, (bytes, source)) in &networks {
        write(format!("networks/{game}.net").as_ref(), bytes)?;
        notes.extend(source.iter().map(|path| format!("{game} plays with {}\n", path.display())));
    }
    notes.extend(untrained.iter().map(|game| format!("{game} plays without a trained network\n")));
    let site = args.out.display().to_string();
    out.result(
        || json!({"site": site, "games": listing.kinds, "networks": listing.networks}),
        || format!("{notes}The site is in {site}. Any static host can serve it; to try it, run\n  python3 -m http.server --bind 127.0.0.1 --directory {site}"),
    )
}

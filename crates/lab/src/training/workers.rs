//! Self-play on other machines. A parcel holds all that one of them needs but the rules.

use std::fmt::Debug;
use std::sync::Mutex;

use plyworks::{BadInput, Limits, Loader, Network, Options, Registry, Spec};

use super::self_play::{Keep, Order};
use super::shard::Played;
use crate::files::Disk;
use crate::{Error, lock};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// No worker plays so many games in a round, so the numbers of their games never meet.
const MAX_GAMES: u64 = 1 << 32;

/// A version, an order, and the file of its player's network.
type Parcel = (String, Order, Option<Vec<u8>>);

/// Processes that play a [training](crate::Training)'s games.
pub trait Workers: Debug + Send + Sync {
    /// How many can play at once.
    fn count(&self) -> usize;

    /// Has [`play_parcel`] called for each of so many parts, and gives what it returns, in any order.
    fn play(&self, parcel: &[u8], parts: usize) -> Box<dyn Iterator<Item = Vec<u8>> + '_>;
}

pub(super) fn share(order: &Order, workers: &dyn Workers, keep: Keep) -> Result<(), Error> {
    let player: Spec = order.player.parse()?;
    let file = player.get("net").filter(|name| Options::parse_switch(name).is_err());
    let network = file.map(|name| Disk.bytes(name, Network::MAX_FILE)).transpose()?;
    let parcel: Parcel = (VERSION.into(), order.clone(), network);
    for games in workers.play(&encode(&parcel), workers.count()) {
        decode::<Vec<Played>>(&games)?.into_iter().try_for_each(keep)?;
    }
    Ok(())
}

/// Plays one of the parts, counted from 0, of what [`Workers`] are given. `stop` may end it early.
pub fn play_parcel(
    parcel: &[u8],
    [part, parts]: [u64; 2],
    registry: &Registry,
    stop: &Limits,
) -> Result<Vec<u8>, Error> {
    if decode::<String>(parcel)? != VERSION {
        return Err(
            BadInput::new("a worker has another version of Plyworks than the trainer").into()
        );
    }
    let ((_, mut order, network), games): (Parcel, _) = (decode(parcel)?, Mutex::new(Vec::new()));
    let folder = tempfile::tempdir().map_err(Error::writing(&std::env::temp_dir()))?;
    if let Some(network) = network {
        let path = folder.path().join("teacher.net");
        std::fs::write(&path, network).map_err(Error::writing(&path))?;
        order.player =
            order.player.parse::<Spec>()?.with("net", &path.to_string_lossy()).to_string();
    }
    let all = order.games.end.min(MAX_GAMES * parts);
    let first = |part: u64| (u128::from(all) * u128::from(part) / u128::from(parts)) as u64;
    order.games = first(part)..first(part + 1);
    let game = registry.clone().with_loader(Disk).game(&order.game)?;
    order.play(&*game, 1, stop, &|played| {
        lock(&games).push(played);
        Ok(())
    })?;
    Ok(encode(&*lock(&games)))
}

fn encode(value: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("numbers and text can be encoded")
}

fn decode<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, BadInput> {
    postcard::from_bytes(bytes).map_err(|error| BadInput::new(error).within("a worker's message"))
}

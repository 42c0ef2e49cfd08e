//! Games in and out of files.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use plyworks::archive::{Format, Lines, Reader, Stored};
use plyworks::{BadInput, Registry, Spec};
use serde_json::{Value, json};

use crate::request::Written;

/// The text of a file, whose bytes are in Base64.
pub(crate) fn decode(bytes: &str) -> Result<String, BadInput> {
    let bytes = BASE64_STANDARD.decode(bytes).map_err(BadInput::new)?;
    Lines::new(&bytes[..], 3 * bytes.len()).text()
}

pub(crate) fn read(text: &str) -> Result<Stored, BadInput> {
    Reader::of_text(text).next().ok_or_else(|| BadInput::new("it holds no game"))?
}

/// Every game that can be read, and what is wrong with each of the others.
pub(crate) fn import(text: &str, registry: &Registry) -> Value {
    let format = Format::of_lines(text.lines()).unwrap_or(Format::Pgn);
    let (mut games, mut faults) = (Vec::new(), Vec::new());
    for stored in Reader::of_text(text) {
        let summed_up = stored.and_then(|stored| {
            let line = stored.line;
            sum_up(stored, format, registry).map_err(|error| error.within(format!("line {line}")))
        });
        match summed_up {
            Ok(game) => games.push(game),
            Err(fault) => faults.push(fault.to_string()),
        }
    }
    json!({"games": games, "faults": faults})
}

fn sum_up(stored: Stored, format: Format, registry: &Registry) -> Result<Value, BadInput> {
    let (game, _) = stored.clone().into_parts();
    // The readers of the other formats have played the moves already.
    if format == Format::Records {
        stored.clone().resume(registry)?;
    }
    let text = stored.write(format)?;
    Ok(json!({
        // A game that comes again is known by this.
        "digest": format!("{:x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(&text)),
        "kind": registry.game(&game.game)?.info().name,
        "names": game.players,
        "tags": game.tags,
        "rewards": game.result.map(|rewards| rewards.to_vec()),
        "plies": game.steps.len(),
        "file": {"extension": format.extension(), "text": text},
    }))
}

pub(crate) fn export(
    games: Vec<Written>,
    extension: &str,
    registry: &Registry,
) -> Result<String, BadInput> {
    let format = Format::of_name(format!("games.{extension}").as_ref());
    let write = |Written { text, game }| {
        let stored =
            game.map_or_else(|| read(&text.unwrap_or_default()), |game| game.stored(registry))?;
        let is_inverse = stored.game().parse::<Spec>().is_ok_and(|spec| spec.name() == "inverse");
        // Written from a record, the chess that inverse chess implies can be read back as that.
        match (is_inverse && format == Format::Pgn).then(|| stored.clone().into_record()).flatten()
        {
            Some(mut record) => {
                record.tags = None;
                format.write(&record)
            }
            None => stored.write(format),
        }
    };
    games.into_iter().map(write).collect()
}

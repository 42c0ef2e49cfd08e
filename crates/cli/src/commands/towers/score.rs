//! `plyworks towers score`

use std::path::{Path, PathBuf};

use plyworks::BadInput;
use plyworks::games::towers::{Battle, Fate, Obstacle, Plan, Tally, Tower};
use plyworks_lab::files::{self, Kind};
use plyworks_lab::tower_map;
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::file_args::ForceArgs;
use crate::output::{Output, cells, count, table};

const MAX_PLAN_BYTES: usize = 16 << 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The plan, as in "slammer@12,4 thrower@20,6"; or a file that holds it, or - for standard input
    #[arg(required = true)]
    plan: Vec<String>,
    /// Draw the towers that were built
    #[arg(long, value_name = "FILE.svg")]
    map: Option<PathBuf>,
    /// Write the game tick by tick, a line of JSON each
    #[arg(long, value_name = "FILE")]
    frames: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArgs,
}

/// A plan from its text, or from the file that the text names.
pub(crate) fn read_plan(text: &str) -> Result<Plan, BadInput> {
    let path = Path::new(text);
    if text == "-" || path.exists() || (text.contains(['.', '/', '\\']) && !text.contains('@')) {
        let plan = files::read_text(path, MAX_PLAN_BYTES)?;
        plan.parse().map_err(|error: BadInput| error.within(text))
    } else {
        text.parse()
    }
}

pub(crate) fn run(args: &Args, out: &Output) -> Result<(), Failure> {
    let text = args.plan.join(" ");
    let mut outputs = args.force.outputs().reading([&text]);
    let (map, frames_file) =
        (outputs.open_some(&args.map, Kind::Plot)?, outputs.open_some(&args.frames, Kind::Frames)?);
    let (mut battle, mut frames) = (Battle::new(&read_plan(&text)?.0), String::new());
    while battle.tick() {
        frames.extend(args.frames.is_some().then(|| format!("{}\n", frame(&battle))));
    }
    frames_file.iter().try_for_each(|file| file.write(&frames))?;
    map.iter().try_for_each(|map| map.write(tower_map(&battle)))?;
    out.result(|| json(&battle), || explanation(&battle))
}

fn frame(battle: &Battle) -> Value {
    let tally = battle.tally();
    let monsters = battle.monsters().iter().map(|monster| {
        json!({"id": monster.id, "kind": monster.kind().name(), "at": monster.at, "health": monster.health, "full_health": monster.full_health()})
    });
    json!({
        "version": 1,
        "tick": tally.ticks,
        "wave": tally.wave,
        "kills": tally.kills,
        "money": battle.money(),
        "lives": battle.lives(),
        "towers": tally.towers,
        "monsters": monsters.collect::<Vec<_>>(),
        "shots": battle.shots().iter().map(|shot| json!({"entry": shot.entry, "at": [shot.at.0 as i32, shot.at.1 as i32]})).collect::<Vec<_>>(),
    })
}

fn reason(fate: Fate, battle: &Battle, is_next: bool) -> String {
    match fate {
        Fate::Dropped(Obstacle::Road) => "it would stand on the road".into(),
        Fate::Dropped(Obstacle::Tower(other)) => format!("it would overlap {other}"),
        _ if is_next => format!("the game ended with {} money saved for it", battle.money()),
        _ => "the game ended before its turn".into(),
    }
}

/// Each entry with its number from 1, and whether it was the next to be built.
fn entries(battle: &Battle) -> impl Iterator<Item = (usize, Tower, Fate, bool)> {
    let next = battle.entries().iter().position(|&(_, fate)| fate == Fate::Waiting);
    let places = battle.entries().iter().enumerate();
    places.map(move |(place, &(tower, fate))| (place + 1, tower, fate, Some(place) == next))
}

pub(super) fn json(battle: &Battle) -> Value {
    let entry = |(_, tower, fate, is_next): (usize, Tower, Fate, bool)| match fate {
        Fate::Built { tick, wave, kills, damage } => {
            json!({"tower": tower.to_string(), "fate": "built", "tick": tick, "wave": wave, "kills": kills, "damage": damage})
        }
        _ => {
            let name = if fate == Fate::Waiting { "waiting" } else { "dropped" };
            json!({"tower": tower.to_string(), "fate": name, "why": reason(fate, battle, is_next)})
        }
    };
    let tally = battle.tally();
    json!({"score": tally.score(), "wave": tally.wave, "kills": tally.kills, "ticks": tally.ticks, "entries": entries(battle).map(entry).collect::<Vec<_>>()})
}

fn explanation(battle: &Battle) -> String {
    let mut rows = vec![cells(&["", "tower", "wave", "tick", "kills", "damage"])];
    for (number, tower, fate, is_next) in entries(battle) {
        let mut row = vec![number.to_string(), tower.to_string()];
        if let Fate::Built { tick, wave, kills, damage } = fate {
            row.extend([wave.into(), tick.into(), kills.into(), damage].map(count));
        } else {
            let name = if fate == Fate::Waiting { "not built" } else { "dropped" };
            let why = format!("{name}: {}", reason(fate, battle, is_next));
            row.extend(cells(&["", "", "", "", &why]));
        }
        rows.push(row);
    }
    let listing = if rows.len() > 1 { table("", "><>>>><", rows) + "\n" } else { String::new() };
    listing + &summary(battle)
}

pub(super) fn summary(battle: &Battle) -> String {
    let tally @ Tally { wave, kills, towers, .. } = battle.tally();
    let (score, ticks) = (tally.score(), count(tally.ticks.into()));
    format!("Score {score}: wave {wave} and {kills} kills, in {ticks} ticks with {towers} towers")
}

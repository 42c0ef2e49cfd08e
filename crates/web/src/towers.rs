//! Tower defence for the page: the map, a plan's game, and an evolution as it goes.

use std::time::Duration;

use plyworks::games::towers::{Battle, CELL, COLUMNS, Defence, Fate, Monster, Obstacle, Plan};
use plyworks::games::towers::{ROWS, Shot, Tower, TowerKind, WAYPOINTS};
use plyworks::{BadInput, Breeding, Evolution, Evolve, Until};
use serde_json::{Value, json};
use web_time::Instant;

use crate::thinking::{Job, PROGRESS_PERIOD};

const TICKS_PER_FRAME: u32 = 2;
/// A plot gets about this many of the generations.
const POINTS_PLOTTED: usize = 200;
const CLASSIC_GENERATIONS: u64 = 200;

pub(crate) fn map() -> Value {
    let kinds = TowerKind::ALL.map(|kind| {
        json!({"name": kind.name(), "cost": kind.cost(), "damage": kind.damage(), "range": kind.range(), "reload": kind.reload()})
    });
    json!({"columns": COLUMNS, "rows": ROWS, "cell": CELL, "road": WAYPOINTS, "kinds": kinds, "ticksPerFrame": TICKS_PER_FRAME})
}

pub(crate) fn battle(plan: &Plan, with_frames: bool) -> Value {
    let (mut battle, mut frames) = (Battle::new(&plan.0), Vec::new());
    while battle.tick() {
        if with_frames && battle.tally().ticks.is_multiple_of(TICKS_PER_FRAME) {
            frames.push(frame(&battle));
        }
    }
    let entry = |&(tower, fate): &(Tower, Fate)| {
        let (tick, kills, fate) = match fate {
            Fate::Built { tick, wave, kills, .. } => {
                (Some(tick), kills, format!("from wave {wave}"))
            }
            Fate::Dropped(Obstacle::Road) => (None, 0, "dropped: on the road".into()),
            Fate::Dropped(Obstacle::Tower(other)) => {
                (None, 0, format!("dropped: overlaps {other}"))
            }
            _ => (None, 0, "never afforded".into()),
        };
        json!({"kind": tower.kind().name(), "cell": tower.cell(), "tick": tick, "kills": kills, "fate": fate})
    };
    let tally = battle.tally();
    json!({
        "score": tally.score(),
        "wave": tally.wave,
        "kills": tally.kills,
        "entries": battle.entries().iter().map(entry).collect::<Vec<_>>(),
        "open": plan.open_cells(),
        "file": plan.to_file(),
        "frames": frames,
    })
}

/// Lists of numbers, since a game has thousands of frames.
fn frame(battle: &Battle) -> Value {
    let monster = |monster: &Monster| {
        let health = 100 * monster.health / monster.full_health();
        [monster.kind() as i32, monster.at.0, monster.at.1, health]
    };
    let monsters: Vec<_> = battle.monsters().iter().map(monster).collect();
    let shot = |shot: &Shot| [shot.at.0 as i32, shot.at.1 as i32];
    let shots: Vec<_> = battle.shots().iter().map(shot).collect();
    let tally = battle.tally();
    json!([tally.wave, tally.kills, battle.money(), battle.lives().max(0), monsters, shots])
}

pub(crate) fn evolve(classic: bool, seed: u64, seconds: f64, job: &Job) -> Result<Value, BadInput> {
    let most = job.host.time.as_secs_f64();
    if seconds <= 0.0 || seconds > most {
        return Err(BadInput::new(format!("an evolution takes from 0 to {most} s here")));
    }
    let stop = job.stop.clone();
    let mut until = Until::new().time(Duration::from_secs_f64(seconds)).threads(job.host.threads);
    until.generations = classic.then_some(CLASSIC_GENERATIONS);
    let (problem, mut breeding) = match classic {
        true => (Defence::classic(), Breeding::classic()),
        false => (Defence::default(), Defence::breeding()),
    };
    breeding.seed = seed;
    let (mut evolution, mut told) = (Evolution::new(problem, breeding), Instant::now());
    let best = evolution.run_and_watch(&until.stop_when(move || stop.stop_raised()), |evolution| {
        if let Some(best) = evolution.best().filter(|_| told.elapsed() >= PROGRESS_PERIOD) {
            told = Instant::now();
            (job.tell)(progress(evolution, &best.genes));
        }
    });
    Ok(progress(&evolution, &best.genes))
}

fn progress(evolution: &Evolution<Defence>, best: &[Tower]) -> Value {
    let (history, battle) = (evolution.history(), Battle::finished(best));
    let plotted =
        history.iter().enumerate().rev().step_by(history.len() / POINTS_PLOTTED + 1).rev();
    let points =
        plotted.map(|(number, each)| json!([number, each.best.floor(), each.mean.round()]));
    json!({
        "plan": battle.built().to_string(),
        "score": battle.tally().score(),
        "generations": history.len(),
        "evaluations": evolution.evaluations(),
        "history": points.collect::<Vec<_>>(),
    })
}

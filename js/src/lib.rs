//! The search for a game that is written in JavaScript. `lib/host.js` holds its positions, and answers for them.
//!
//! An exception passes through this code without cleaning up, so the host then drops the instance.
#![cfg(target_family = "wasm")]

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Mutex;
use std::time::Duration;

use plyworks::{AnyGame, BadInput, Limits, Registry, Report, Rewards, Seat, Turn, report_to_json};
use plyworks_script::{Rulebook, Script, Scripted, Traits};
use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;

const NAME: &str = "your-game";
const MOST_SCORE: f64 = 20_000.0;
const AUDITS: usize = 50;
const PROGRESS_PERIOD: Duration = Duration::from_millis(50);

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// Below 0 for chance.
    fn turn(position: u32) -> i32;
    fn rewards(position: u32) -> Option<Vec<f32>>;
    fn count(position: u32) -> usize;
    fn id(position: u32, place: usize) -> f64;
    fn name(position: u32, place: usize) -> String;
    fn after(position: u32, place: usize) -> u32;
    fn play(position: u32, place: usize);
    fn key(position: u32) -> String;
    fn evaluate(position: u32) -> f64;
    fn estimate(position: u32, seat: usize) -> f32;
    fn weights(position: u32) -> Option<Vec<f32>>;
    fn points(position: u32, seat: usize) -> Option<i32>;
    fn view(position: u32, seat: usize) -> u32;
    fn redeal(position: u32, seat: usize, seed: u32) -> u32;
    fn sees(position: u32, seat: usize, place: usize) -> bool;
    fn refuse(mistake: &str);
    fn release(position: u32);
    fn tell(report: &str);
}

/// The host's number for a position.
struct Handle(u32);

impl Drop for Handle {
    fn drop(&mut self) {
        release(self.0);
    }
}

impl Script for Handle {
    fn turn(&self) -> Turn {
        usize::try_from(turn(self.0)).map_or(Turn::Chance, |seat| Turn::Seat(Seat::ALL[seat]))
    }

    fn rewards(&self) -> Option<Rewards> {
        rewards(self.0).map(|all| Rewards::new(all.len(), |seat| all[seat.index()]))
    }

    fn count(&self) -> usize {
        count(self.0)
    }

    fn id(&self, place: usize) -> u64 {
        id(self.0, place).to_bits()
    }

    fn name(&self, place: usize) -> String {
        name(self.0, place)
    }

    fn after(&self, place: usize) -> Box<dyn Script> {
        Box::new(Self(after(self.0, place)))
    }

    fn play(&mut self, place: usize) {
        play(self.0, place);
    }

    /// Nothing stores it, so it need not last.
    fn identity(&self) -> u128 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(key(self.0)).into()
    }

    fn diagram(&self) -> Option<String> {
        None
    }

    fn evaluate(&self) -> i32 {
        evaluate(self.0).clamp(-MOST_SCORE, MOST_SCORE).round() as i32
    }

    fn estimate(&self, seat: Seat) -> f32 {
        estimate(self.0, seat.index())
    }

    fn weights(&self) -> Option<Vec<f32>> {
        weights(self.0)
    }

    fn points(&self, seat: Seat) -> Option<i32> {
        points(self.0, seat.index())
    }

    fn view(&self, seat: Seat) -> Box<dyn Script> {
        Box::new(Self(view(self.0, seat.index())))
    }

    fn redeal(&self, seat: Seat, seed: u64) -> Box<dyn Script> {
        Box::new(Self(redeal(self.0, seat.index(), seed as u32)))
    }

    fn sees(&self, seat: Seat, place: usize) -> bool {
        sees(self.0, seat.index(), place)
    }

    fn refuse(&self, mistake: &str) -> ! {
        refuse(mistake);
        unreachable!("the host throws")
    }
}

/// What the host says of its game as a whole.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Book {
    sides: Vec<String>,
    teams: Option<Vec<usize>>,
    is_hidden: bool,
    has_evaluator: bool,
    fewer_points_win: bool,
    strong: Option<String>,
}

fn open(book: &str, position: u32) -> Result<Box<dyn AnyGame>, BadInput> {
    let Book { sides, teams, is_hidden, has_evaluator, fewer_points_win, strong } =
        serde_json::from_str(book).map_err(BadInput::new)?;
    let rulebook = Rulebook {
        name: NAME.into(),
        about: String::new(),
        sides,
        variant: None,
        traits: Traits { teams, is_hidden, has_evaluator, fewer_points_win },
        strong,
        audits: AUDITS,
        around: |search| search(),
    };
    rulebook.add_to(Registry::default(), Box::new(Handle(position)))?.game(NAME)
}

/// Names the first mistake in the rules.
#[wasm_bindgen]
pub fn check(book: &str, position: u32, positions: usize) -> Result<(), String> {
    let check = |game: Box<dyn AnyGame>| Scripted::of(&*game).expect("it is ours").check(positions);
    open(book, position).and_then(check).map_err(|error| error.to_string())
}

/// Gives a report as JSON, and then the search that `strong` stood for, if the player is that or a level.
#[wasm_bindgen]
pub fn think(book: &str, position: u32, player: &str, seed: u32) -> Result<Vec<String>, String> {
    let answer = open(book, position).and_then(|game| answer(&*game, player, seed.into()));
    answer.map_err(|error| error.to_string())
}

fn answer(game: &dyn AnyGame, player: &str, seed: u64) -> Result<Vec<String>, BadInput> {
    let (mut player, told) = (game.player(player)?, Mutex::new(Instant::now()));
    let listener = |report: Report<String>| {
        if let Some(mut told) = told.lock().ok().filter(|told| told.elapsed() >= PROGRESS_PERIOD) {
            *told = Instant::now();
            tell(&report_to_json(&report, &[]));
        }
    };
    let report = game
        .think_aloud(&mut player, &Limits::new().seed(seed), &[], &listener)
        .map_err(BadInput::new)?;
    let search = player.choice().map(|choice| choice.search.to_string());
    Ok([report_to_json(&report, &game.reasons(&report))].into_iter().chain(search).collect())
}

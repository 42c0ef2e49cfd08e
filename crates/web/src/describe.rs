//! Games and positions as the page is told of them.

use plyworks::{AnyGame, BadInput, GameInfo, Played, PlayerInfo, Registry, Setting};
use serde_json::{Map, Value, json};

use crate::Host;
use crate::thought::Move;

/// The options of every player that the page offers.
const COMMON: [&str; 5] = ["time", "depth", "nodes", "threads", "lines"];

fn settings<'a>(settings: impl IntoIterator<Item = &'a Setting>) -> Vec<Value> {
    let offered = settings.into_iter().filter(|setting| !setting.is_file);
    offered
        .map(|each| json!({"key": each.key, "default": each.default, "about": each.about}))
        .collect()
}

pub(crate) fn hello(registry: &Registry, host: &Host) -> Value {
    let player = |player: &PlayerInfo| {
        let common = Registry::PLAYER_SETTINGS.iter().filter(|each| COMMON.contains(&each.key));
        json!({"name": player.name, "about": player.about, "settings": settings(common.chain(&player.settings))})
    };
    let game = |game: &GameInfo| {
        let players: Vec<_> = game.players.iter().map(player).collect();
        json!({"name": game.name, "about": game.about, "sides": game.sides, "settings": settings(game.settings), "players": players})
    };
    #[cfg(feature = "towers")]
    let towers = registry.has_towers().then(crate::towers::map);
    #[cfg(not(feature = "towers"))]
    let towers = Value::Null;
    json!({
        "games": registry.games().filter(|game| game.is_two_sided).map(game).collect::<Vec<_>>(),
        "seconds": host.time.as_secs(),
        "explorer": host.store.is_some(),
        "towers": towers,
    })
}

/// `game` is at its start.
pub(crate) fn view(
    mut game: Box<dyn AnyGame>,
    moves: &[String],
    ply: Option<usize>,
) -> Result<Value, BadInput> {
    let mut history = Vec::new();
    for mv in moves {
        let (described, side) = (Move::new(&*game, mv), game.side().index());
        game.replay(mv)?;
        history.push((described, side));
    }
    let (result, played) = (game.outcome().map(|outcome| outcome.to_string()), game.played());
    let history = history.into_iter().zip(played).map(|((mv, side), played)| {
        json!({"move": played, "shown": mv.shown, "squares": mv.squares, "side": side})
    });
    let ply = ply.unwrap_or(usize::MAX).min(moves.len());
    (ply..moves.len()).for_each(|_| _ = game.take_back());

    let (view, spec) = (game.view(), game.spec());
    let grid = game.grid().map(|grid| {
        let cells: String = grid.cells().iter().map(|cell| cell.unwrap_or(' ')).collect();
        json!({"width": grid.width(), "height": grid.height(), "cells": cells})
    });
    let terms =
        game.terms().into_iter().map(|term| json!({"name": term.name, "value": term.value}));
    Ok(json!({
        "name": game.info().name,
        "options": spec.options().map(|(key, value)| (key.to_lowercase(), json!(value))).collect::<Map<_, _>>(),
        "history": history.collect::<Vec<_>>(),
        "result": result,
        "ply": ply,
        "position": view.position,
        "turn": game.side().index(),
        "outcome": game.outcome().map(|outcome| outcome.to_string()),
        "outcomeOnTime": if game.is_drawn_on_time() { "draw".into() } else { (!game.side()).to_string() },
        "points": view.points,
        "grid": grid,
        "diagram": view.diagram,
        "moves": view.moves.iter().map(|mv| Move::new(&*game, mv)).collect::<Vec<_>>(),
        "terms": terms.collect::<Vec<_>>(),
    }))
}

pub(crate) fn past(game: &dyn AnyGame, games: u64, moves: &[Played]) -> Value {
    let played = |played: &Played| {
        let shown = Move::new(game, &played.mv).shown;
        json!({"move": played.mv, "shown": shown, "games": played.games(), "results": [played.wins, played.draws, played.losses]})
    };
    json!({"games": games, "moves": moves.iter().map(played).collect::<Vec<_>>()})
}

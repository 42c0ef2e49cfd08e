//! Games and positions as the page is told of them.

use plyworks::{AnyGame, BadInput, Midway, Picture, Played, PlayerInfo, Registry, Seat, Setting};
use serde_json::{Map, Value, json};

use crate::thought::Move;
use crate::{Host, tree};

/// The options of every player that the page offers.
const COMMON: [&str; 5] = ["time", "depth", "nodes", "threads", "lines"];

fn settings<'a>(settings: impl IntoIterator<Item = &'a Setting>) -> Vec<Value> {
    let offered = settings.into_iter().filter(|setting| !setting.is_file);
    offered
        .map(|each| json!({"key": each.key, "default": each.default, "about": each.about}))
        .collect()
}

pub(crate) fn hello(registry: &Registry, host: &Host) -> Value {
    let towers = (cfg!(feature = "towers") && registry.has_towers()).then_some("towers");
    let kinds = registry.games().map(|game| game.name).chain(towers);
    let standard = registry.games().filter(|game| game.is_standard).map(|game| game.name);
    json!({"kinds": kinds.collect::<Vec<_>>(), "standard": Vec::from_iter(standard.chain(towers)), "explorer": host.store.is_some()})
}

pub(crate) fn info(registry: &Registry, kind: &str) -> Result<Value, BadInput> {
    let unknown = || BadInput::unknown("game", kind, registry.games().map(|game| game.name));
    let game = registry.games().find(|game| game.name == kind).ok_or_else(unknown)?;
    let player = |player: &PlayerInfo| {
        let common = Registry::PLAYER_SETTINGS.iter().filter(|each| COMMON.contains(&each.key));
        json!({"name": player.name, "about": player.about, "settings": settings(common.chain(&player.settings))})
    };
    let players: Vec<_> = game.players.iter().map(player).collect();
    Ok(
        json!({"name": game.name, "about": game.about, "settings": settings(game.settings), "players": players}),
    )
}

pub(crate) fn midway(game: &dyn AnyGame, made: &[String], is_flipped: bool) -> Option<Value> {
    let Midway { board, parts, whole, .. } = game.midway(made)?;
    let part = |(text, picks): &(String, _)| json!({"move": text, "shown": text, "picks": picks});
    let picture = Picture::of_board(&board, game, is_flipped);
    Some(
        json!({"picture": picture, "moves": Vec::from_iter(parts.iter().map(part)), "whole": whole}),
    )
}

/// The position after some moves, as a seat sees it. `game` is at their start.
pub(crate) fn view(
    mut game: Box<dyn AnyGame>,
    moves: &[String],
    seat: Option<usize>,
    is_flipped: bool,
) -> Result<Value, BadInput> {
    let mut last = Value::Null;
    if let Some((typed, earlier)) = moves.split_last() {
        earlier.iter().try_for_each(|mv| game.replay(mv))?;
        let before = game.clone();
        let (mv, told) = tree::play(&mut *game, typed)?;
        let picks =
            before.board().filter(|_| before.mover().is_some()).map(|it| before.picks(&it, &mv));
        last = json!({"move": mv, "picks": picks.unwrap_or_default(), "told": told});
    }
    let (seats, mover) = (Seat::all(game.seats()), game.mover());
    let viewer = seat.and_then(|seat| seats.clone().nth(seat));
    let seen = viewer.map_or_else(|| game.clone(), |seat| game.seen_by(seat));
    let (view, board) = (seen.view(), seen.board());
    let grid = seen.grid().map(|grid| {
        let cells: String = grid.cells().iter().map(|cell| cell.unwrap_or(' ')).collect();
        json!({"width": grid.width(), "height": grid.height(), "cells": cells})
    });
    let terms =
        game.terms().into_iter().map(|term| json!({"name": term.name, "value": term.value}));
    let without = |seat| game.rewards_without(&[seat]).to_vec();
    let on_time =
        mover.map(|seat| if game.is_drawn_on_time() { vec![0.5; 2] } else { without(seat) });
    let legal = view.moves.iter().filter(|_| mover.is_some());
    Ok(json!({
        "name": game.info().name,
        "options": game.spec().options().map(|(key, value)| (key.to_lowercase(), json!(value))).collect::<Map<_, _>>(),
        "sides": seats.clone().map(|seat| game.seat_name(seat)).collect::<Vec<_>>(),
        "isHidden": game.nature().is_hidden,
        "isTwoSided": game.info().is_two_sided,
        "isZeroSum": game.nature().is_zero_sum,
        "inaccuracy": game.nature().inaccuracy,
        "stakes": game.nature().stakes,
        "last": last,
        "midway": midway(&*seen, &[], is_flipped),
        "position": view.position,
        "turn": mover.map(Seat::index),
        "rewards": view.rewards.map(|rewards| rewards.to_vec()),
        "reason": game.end_reason(),
        "rewardsOnTime": on_time,
        "rewardsWithout": seats.map(without).collect::<Vec<_>>(),
        "points": view.points,
        "picture": Picture::of(&*seen, is_flipped),
        "grid": grid,
        "diagram": view.diagram,
        "moves": legal.map(|mv| Move::new(&*seen, board.as_ref(), mv)).collect::<Vec<_>>(),
        "terms": terms.collect::<Vec<_>>(),
    }))
}

pub(crate) fn show(game: Box<dyn AnyGame>, seat: Option<usize>) -> Result<Value, BadInput> {
    let lack = || BadInput::new(format!("the seats are 0 to {}", game.seats() - 1));
    let seat = seat.map(|seat| Seat::all(game.seats()).nth(seat).ok_or_else(lack)).transpose()?;
    let game = seat.map_or_else(|| game.clone(), |seat| game.seen_by(seat));
    let view = game.view();
    Ok(json!({
        "position": view.position,
        "turn": view.turn.seat().map_or(json!(view.turn.to_string()), |seat| seat.index().into()),
        "moves": view.moves,
        "odds": game.odds(),
        "rewards": view.rewards.map(|rewards| rewards.to_vec()),
        "points": view.points,
        "diagram": view.diagram,
        "svg": Picture::of(&*game, false).map(|picture| picture.to_string()),
    }))
}

pub(crate) fn past(game: &dyn AnyGame, games: u64, moves: &[Played]) -> Value {
    let played = |played: &Played| {
        let shown = Move::new(game, None, &played.mv).shown;
        json!({"move": played.mv, "shown": shown, "games": played.games(), "results": [played.wins, played.draws, played.losses]})
    };
    json!({"games": games, "moves": moves.iter().map(played).collect::<Vec<_>>()})
}

//! The ways to turn or mirror a board that change nothing in its game.
//!
//! Each that fits the board's shape is tried: random games are played on the board and on its image
//! side by side, and must have the same moves and the same results.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::vec::Vec;

use super::keys::{line_key, move_keys};
use super::survey::named_places;
use crate::eval::rollouts::MAX_ROLLOUT_PLIES;
use crate::nnue::board_inputs::{BoardInputs, Kind, is_of};
use crate::{Board, Ground, Rng, RulesNotation, Turn};

/// Twelfths of a turn serve both squares and hexagons.
const ANGLES: u8 = 12;
const GAMES: usize = 24;
/// A game with long lists of moves is given fewer games.
const MAX_POSITIONS: usize = 20_000;

pub(super) struct Symmetry {
    /// What each place becomes.
    places: Vec<u16>,
    /// The same for the keys of moves that name no place.
    moves: BTreeMap<u64, u64>,
}

impl Symmetry {
    pub(super) fn all<R: RulesNotation>(opening: &R, reader: &BoardInputs) -> Vec<Self> {
        let (board, mut found) = (named_places(opening), Vec::new());
        let mut tried = std::vec![Vec::from_iter(0..board.places.len() as u16)];
        for (angle, mirrors) in (0..ANGLES).flat_map(|angle| [(angle, false), (angle, true)]) {
            let Some(places) = images(&board, angle, mirrors).filter(|it| !tried.contains(it))
            else {
                continue;
            };
            tried.push(places.clone());
            let mut symmetry = Self { places, moves: BTreeMap::new() };
            found.extend(symmetry.holds(opening, reader, &board).map(|()| symmetry));
        }
        found
    }

    /// What a key becomes.
    pub(super) fn of(&self, key: u64) -> u64 {
        let image = |site: u16| self.places.get(usize::from(site)).copied().unwrap_or(site);
        let site = image((key >> 48) as u16);
        if is_of(key, Kind::Line) {
            return line_key([site, image((key >> 8) as u16)], key as u8);
        }
        self.moves.get(&key).copied().unwrap_or(u64::from(site) << 48 | key & ((1 << 48) - 1))
    }

    fn holds<R: RulesNotation>(
        &mut self,
        opening: &R,
        reader: &BoardInputs,
        board: &Board,
    ) -> Option<()> {
        let (mut rng, mut positions) = (Rng::new(0), 0);
        (self.image(reader, opening) == reader.picture(opening)).then_some(())?;
        for _ in 0..GAMES {
            let (mut game, mut twin) = (opening.clone(), opening.clone());
            for _ in 0..MAX_ROLLOUT_PLIES {
                if game.turn() == Turn::Over {
                    (game.rewards() == twin.rewards()).then_some(())?;
                    break;
                }
                let (mv, twins) = (game.random_move(&mut rng)?, twin.legal_moves());
                (twins.len() == game.legal_moves().len()).then_some(())?;
                let next = game.after(mv);
                let wanted = (next.turn(), self.image(reader, &next));
                let twin_move = twins.into_iter().find(|&other| {
                    let after = twin.after(other);
                    positions += 1;
                    after.turn() == wanted.0 && reader.picture(&after) == wanted.1
                })?;
                if let Turn::Seat(seat) = game.turn() {
                    let keys = move_keys(&game, board, seat, mv).into_iter();
                    let pairs = keys.zip(move_keys(&twin, board, seat, twin_move));
                    self.moves.extend(pairs.filter(|pair| is_of(pair.0, Kind::MoveText)));
                } else {
                    (game.weight(mv) == twin.weight(twin_move)).then_some(())?;
                }
                (game, twin) = (next, twin.after(twin_move));
            }
            if positions > MAX_POSITIONS {
                break;
            }
        }
        Some(())
    }

    fn image<R: RulesNotation>(&self, reader: &BoardInputs, game: &R) -> Vec<u64> {
        let mut keys: Vec<_> = reader.picture(game).into_iter().map(|key| self.of(key)).collect();
        keys.sort_unstable();
        keys
    }
}

/// Where each place goes if the board is turned about its middle, if each lands on a place.
fn images(board: &Board, angle: u8, mirrors: bool) -> Option<Vec<u16>> {
    let rise = if board.ground == Ground::Hexagons { 0.75_f32.sqrt() } else { 1.0 };
    let points: Vec<_> = board.places.iter().map(|it| [it.at[0], it.at[1] * rise]).collect();
    let middle =
        [0, 1].map(|axis| points.iter().map(|it| it[axis]).sum::<f32>() / points.len() as f32);
    let points: Vec<_> = points.iter().map(|[x, y]| [x - middle[0], y - middle[1]]).collect();
    let tolerance = 1e-3 * points.iter().flatten().fold(0.0_f32, |most, it| most.max(it.abs()));
    let (sin, cos) = libm::sincosf(TAU * f32::from(angle) / f32::from(ANGLES));
    let image = |&[x, y]: &[f32; 2]| {
        let x = if mirrors { -x } else { x };
        let [x, y] = [x * cos - y * sin, x * sin + y * cos];
        let is_near = |other: &[f32; 2]| (other[0] - x).abs() + (other[1] - y).abs() <= tolerance;
        points.iter().position(is_near).map(|place| place as u16)
    };
    points.iter().map(image).collect()
}

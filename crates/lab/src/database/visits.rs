//! The positions of one game, checked and encoded.

use std::ops::Range;

use plyworks::{AnyGame, BadInput, Rewards, Seat, Transcript};

use super::block::{DRAWN, LOST, UNFINISHED, WON};

pub(super) struct Visit<'a> {
    pub(super) position: &'a [u8],
    /// Empty where the game ended or leapt.
    pub(super) mv: &'a [u8],
    /// How it ended for the seat to move, or under chance for the first, and after how many more plies.
    pub(super) ending: usize,
    pub(super) plies_left: u32,
}

pub(super) struct Visits {
    positions: Vec<u8>,
    /// For each ply: where its position is, and its ending.
    plies: Vec<(Range<usize>, usize)>,
}

/// How a game ended for a seat. A team that plays alone wins with a reward of 1, and loses with 0.
pub(super) fn ending(rewards: Rewards, seat: Seat, is_solitary: bool) -> usize {
    match rewards.winner() {
        None if is_solitary && rewards[0] == 1.0 => WON,
        None if is_solitary && rewards[0] == 0.0 => LOST,
        None => DRAWN,
        Some(_) if rewards.winners().any(|winner| winner == seat) => WON,
        Some(_) => LOST,
    }
}

impl Visits {
    pub(super) fn of(opening: &dyn AnyGame, transcript: &Transcript) -> Result<Self, BadInput> {
        let count = transcript.steps.len() + 1;
        let (mut positions, mut plies) =
            (Vec::with_capacity(32 * count), Vec::with_capacity(count));
        if transcript.players.len() != opening.seats() {
            let (players, seats) = (transcript.players.len(), opening.seats());
            return Err(BadInput::new(format!(
                "it has {players} players, and its game {seats} seats"
            )));
        }
        let is_solitary = opening.nature().team_count() == 1;
        let of_seat =
            |seat| transcript.result.map_or(UNFINISHED, |it| ending(it, seat, is_solitary));
        let endings = Seat::ALL.map(of_seat);
        opening.indexable().walk(transcript, &mut |position, seat| {
            let ending = endings[..][seat.unwrap_or(Seat::First)];
            plies.push((positions.len()..positions.len() + position.len(), ending));
            positions.extend_from_slice(position);
        })?;
        Ok(Self { positions, plies })
    }

    pub(super) fn each<'a>(&'a self, game: &'a Transcript) -> impl Iterator<Item = Visit<'a>> {
        self.plies.iter().enumerate().map(|(ply, (place, ending))| {
            let played = game.steps.get(ply).filter(|step| step.leap.is_none());
            Visit {
                position: &self.positions[place.clone()],
                mv: played.map_or("", |step| step.mv.trim()).as_bytes(),
                ending: *ending,
                plies_left: (game.steps.len() - ply) as u32,
            }
        })
    }
}

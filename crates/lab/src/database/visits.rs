//! The positions of one game, checked and encoded.

use std::ops::Range;

use plyworks::{AnyGame, BadInput, Outcome, Transcript};

use super::block::{DRAWN, LOST, UNFINISHED, WON};

pub(super) struct Visit<'a> {
    pub(super) position: &'a [u8],
    /// Empty where the game ended or leapt.
    pub(super) mv: &'a [u8],
    /// How it ended for the side to move, and after how many more plies.
    pub(super) ending: usize,
    pub(super) plies_left: u32,
}

pub(super) struct Visits {
    positions: Vec<u8>,
    /// For each ply: where its position is, and its ending.
    plies: Vec<(Range<usize>, usize)>,
}

impl Visits {
    pub(super) fn of(opening: &dyn AnyGame, transcript: &Transcript) -> Result<Self, BadInput> {
        let count = transcript.steps.len() + 1;
        let (mut positions, mut plies) =
            (Vec::with_capacity(32 * count), Vec::with_capacity(count));
        opening.indexable().walk(transcript, &mut |position, side| {
            let ending = match transcript.result {
                Some(Outcome::Win(winner)) if winner == side => WON,
                Some(Outcome::Win(_)) => LOST,
                Some(Outcome::Draw) => DRAWN,
                None => UNFINISHED,
            };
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

//! What a database sees of a game: positions as keys, without their history.

use super::Family;
use crate::{BadInput, Rules, RulesNotation, Seat, Transcript, Turn};

/// A position, as far as storing games and looking them up needs it.
pub trait Indexable: Send + Sync {
    /// The name of its game.
    fn game(&self) -> &'static str;

    /// Its [key in a database](crate::Notation::encode), which shows only what the seat to move sees.
    fn encode(&self) -> Vec<u8>;

    /// A legal move as the game writes it, however it was typed.
    fn canonical(&self, mv: &str) -> Result<String, BadInput>;

    /// The position after a move, if that is legal.
    fn after(&self, mv: &str) -> Option<Box<dyn Indexable>>;

    /// The position [with the sides swapped](crate::Notation::swapped).
    fn swapped(&self) -> Option<Box<dyn Indexable>>;

    /// Checks the main line of a game that has this opening position, giving `visit` each
    /// position's key and the seat to move.
    fn walk(
        &self,
        transcript: &Transcript,
        visit: &mut dyn FnMut(&[u8], Option<Seat>),
    ) -> Result<(), BadInput>;
}

/// A game's own position is wrapped with its name, so that these methods never hide those of its notation.
pub(super) struct Indexed<F: Family>(pub(super) F::Rules, pub(super) &'static str);

/// A position, with the moves that spell it in a game that has no other notation for positions.
pub(super) fn read_position<G: RulesNotation>(
    opening: &G,
    text: &str,
) -> Result<(G, Vec<G::Move>), BadInput> {
    if matches!(text.trim(), "" | "-" | "start") {
        return Ok((opening.clone(), Vec::new()));
    }
    let read = match opening.read_position(text.trim()) {
        Some(game) => game.map(|game| (game, Vec::new())),
        None => opening.read_moves(text).map(|moves| (opening.clone(), moves)),
    };
    read.map_err(|error| blame(error, "position", text))
}

/// An error of some quoted text.
pub(super) fn blame(error: BadInput, kind: &str, text: &str) -> BadInput {
    error.within(format!("{kind} {}", BadInput::quote(text)))
}

impl<F: Family> Indexed<F> {
    fn write_key(game: &F::Rules, key: &mut Vec<u8>) {
        match F::mover(game) {
            Some(seat) if F::Rules::HIDDEN => game.view(seat).encode(key),
            _ => game.encode(key),
        }
    }

    fn at(&self, position: &str) -> Result<F::Rules, BadInput> {
        let (game, moves) = read_position(&self.0, position)?;
        Ok(moves.into_iter().fold(game, |game, mv| game.after(mv)))
    }
}

impl<F: Family> Indexable for Indexed<F> {
    fn game(&self) -> &'static str {
        self.1
    }

    fn encode(&self) -> Vec<u8> {
        let mut key = Vec::new();
        Self::write_key(&self.0, &mut key);
        key
    }

    fn canonical(&self, mv: &str) -> Result<String, BadInput> {
        self.0.read_move(mv).map(|mv| self.0.write_move(mv))
    }

    fn after(&self, mv: &str) -> Option<Box<dyn Indexable>> {
        Some(Box::new(Self(self.0.after(self.0.read_move(mv).ok()?), self.1)))
    }

    fn swapped(&self) -> Option<Box<dyn Indexable>> {
        Some(Box::new(Self(F::swapped(&self.0)?, self.1)))
    }

    fn walk(
        &self,
        transcript: &Transcript,
        visit: &mut dyn FnMut(&[u8], Option<Seat>),
    ) -> Result<(), BadInput> {
        let (mut game, mut key) = (self.at(transcript.start.as_deref().unwrap_or(""))?, Vec::new());
        for ply in 0.. {
            key.clear();
            Self::write_key(&game, &mut key);
            visit(&key, F::mover(&game));
            let Some(step) = transcript.steps.get(ply) else { break };
            let played = match &step.leap {
                Some(position) => self.at(position).map(|next| game = next),
                None if !F::PLAYS_PAST_DRAWS && game.turn() == Turn::Over => {
                    Err(BadInput::game_over())
                }
                None => game.read_recorded_move(step.mv.trim()).map(|mv| game.play(mv)),
            };
            played.map_err(|error| blame(error, &format!("ply {}, move", ply + 1), &step.mv))?;
        }
        Ok(())
    }
}

//! What a database sees of a game: positions as keys, without their history.

use crate::{BadInput, Notation, Side, Transcript};

/// A position, as far as storing games and looking them up needs it.
pub trait Indexable: Send + Sync {
    /// The name of its game.
    fn game(&self) -> &'static str;

    /// Its [key in a database](Notation::encode).
    fn encode(&self) -> Vec<u8>;

    /// A legal move as the game writes it, however it was typed.
    fn canonical(&self, mv: &str) -> Result<String, BadInput>;

    /// The position after a move, if that is legal.
    fn after(&self, mv: &str) -> Option<Box<dyn Indexable>>;

    /// The position [with the sides swapped](Notation::swapped).
    fn swapped(&self) -> Option<Box<dyn Indexable>>;

    /// Checks the main line of a game that has this opening position, giving `visit` each
    /// position's key and turn.
    fn walk(
        &self,
        transcript: &Transcript,
        visit: &mut dyn FnMut(&[u8], Side),
    ) -> Result<(), BadInput>;
}

/// A game's own position is wrapped, so that these methods never hide those of [`Notation`].
pub(super) struct Indexed<G>(pub(super) G);

/// A position, with the moves that spell it in a game that has no other notation for positions.
pub(super) fn read_position<G: Notation>(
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

impl<G: Notation> Indexed<G> {
    fn at(&self, position: &str) -> Result<G, BadInput> {
        let (game, moves) = read_position(&self.0, position)?;
        Ok(moves.into_iter().fold(game, |game, mv| game.after(mv)))
    }
}

impl<G: Notation> Indexable for Indexed<G> {
    fn game(&self) -> &'static str {
        G::NAME
    }

    fn encode(&self) -> Vec<u8> {
        let mut key = Vec::new();
        self.0.encode(&mut key);
        key
    }

    fn canonical(&self, mv: &str) -> Result<String, BadInput> {
        self.0.read_move(mv).map(|mv| self.0.write_move(mv))
    }

    fn after(&self, mv: &str) -> Option<Box<dyn Indexable>> {
        Some(Box::new(Self(self.0.after(self.0.read_move(mv).ok()?))))
    }

    fn swapped(&self) -> Option<Box<dyn Indexable>> {
        Some(Box::new(Self(self.0.swapped()?)))
    }

    fn walk(
        &self,
        transcript: &Transcript,
        visit: &mut dyn FnMut(&[u8], Side),
    ) -> Result<(), BadInput> {
        let (mut game, mut key) = (self.at(transcript.start.as_deref().unwrap_or(""))?, Vec::new());
        for ply in 0.. {
            key.clear();
            game.encode(&mut key);
            visit(&key, game.turn());
            let Some(step) = transcript.steps.get(ply) else { break };
            let played = match &step.leap {
                Some(position) => self.at(position).map(|next| game = next),
                None if !G::PLAYS_PAST_DRAWS && game.outcome().is_some() => {
                    Err(BadInput::game_over())
                }
                None => game.read_recorded_move(step.mv.trim()).map(|mv| game.play(mv)),
            };
            played.map_err(|error| blame(error, &format!("ply {}, move", ply + 1), &step.mv))?;
        }
        Ok(())
    }
}

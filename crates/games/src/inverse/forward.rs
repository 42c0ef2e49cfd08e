//! The game of chess that a game of inverse chess implies.

use plyworks_core::{BadInput, Game, Notation, Options, Spec, Step, Transcript};

use super::Inverse;
use super::moves::Way;
use crate::chess::Chess;

/// The chess that leads from the end of a game of inverse chess to its start.
///
/// The last un-move is left out if its forced spawn was never made, or if it left a check that no
/// move can give.
///
/// ```
/// use plyworks_core::{Step, Transcript};
/// use plyworks_games::{chess::pgn, inverse};
///
/// let mut game = Transcript::new("inverse");
/// game.start = Some("1. e4 d5 2. exd5".into());
/// game.steps = ["d5e4", "P@d5", "d5d7"].map(Step::new).into();
/// assert!(pgn::write(&inverse::forward(&game)?)?.ends_with("1... d5 2. exd5 *\n\n"));
/// # Ok::<(), plyworks_core::BadInput>(())
/// ```
pub fn forward(transcript: &Transcript) -> Result<Transcript, BadInput> {
    let spec: Spec = transcript.game.parse()?;
    if spec.name() != Inverse::NAME {
        let quoted = BadInput::quote(spec.name());
        return Err(BadInput::new(format!("this is a game of {quoted}, not of inverse chess")));
    }
    let opening = Inverse::start(&Options::new(&spec, Inverse::SETTINGS)?)?;
    let start = transcript.start.as_deref().and_then(|text| opening.read_position(text));
    let mut game = start.unwrap_or(Ok(opening))?;
    // Each position of chess, latest first, with the move that is played from it.
    let mut line = vec![(game, String::new())];
    for step in &transcript.steps {
        let mv = match game.outcome() {
            None => game.read_move(&step.mv),
            Some(_) => Err(BadInput::game_over()),
        };
        let mv = mv.map_err(|error| error.within(format!("move {}", BadInput::quote(&step.mv))))?;
        game.play(mv);
        match (mv.way, line.last_mut()) {
            (Way::Spawn, Some(last)) => last.0 = game,
            (Way::Unpromotion, _) => line.push((game, format!("{}{}{}", mv.to, mv.from, mv.piece))),
            _ => line.push((game, format!("{}{}", mv.to, mv.from))),
        }
    }
    let as_chess = |game: &Inverse| format!("{} 0 1", game.fen()).parse::<Chess>();
    let is_no_chess = |game: &Inverse| game.must_spawn || as_chess(game).is_err();
    while line.len() > 1 && is_no_chess(&line[line.len() - 1].0) {
        line.pop();
    }

    let (first, last) = (as_chess(&line[line.len() - 1].0)?, as_chess(&line[0].0)?);
    let mut chess = Transcript::new(Chess::NAME);
    (chess.start, chess.result) = (Some(first.to_string()), last.outcome().map(Into::into));
    (chess.players, chess.tags) = (transcript.players.clone(), transcript.tags.clone());
    chess.steps = line[1..].iter().rev().map(|(_, mv)| Step::new(mv)).collect();
    Ok(chess)
}

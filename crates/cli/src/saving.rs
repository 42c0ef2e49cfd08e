//! Saving a game in progress, over a file only if that loses nothing.

use std::path::Path;

use plyworks::archive::{Format, Reader, Stored};
use plyworks::{BadInput, Step, Transcript};
use plyworks_lab::files::{self, Kind, Outputs};

const MAX_GAME_BYTES: usize = 32 << 20;

/// The saves of one game.
#[derive(Default)]
pub(crate) struct Saves {
    /// What was written. A later save may replace it, even after moves were taken back.
    texts: Vec<String>,
    /// The game as it stood in the file that it was loaded from.
    loaded: Option<Transcript>,
}

impl Saves {
    /// Its saves will have the tags, names and notes of a game that was loaded.
    pub(crate) fn of_loaded(game: Transcript) -> Self {
        Self { texts: Vec::new(), loaded: Some(game) }
    }

    pub(crate) fn save(
        &mut self,
        game: Stored,
        path: &Path,
        format: Format,
        mut outputs: Outputs,
    ) -> Result<(), BadInput> {
        let (game, has_loaded) = match &self.loaded {
            Some(loaded) => inherit(game, loaded),
            None => (game, true),
        };
        let text = game.write(format)?;
        let old = path.is_file().then(|| files::read_text(path, MAX_GAME_BYTES).ok()).flatten();
        // An earlier save may by now be the only copy of the game that was loaded.
        let is_own = |old: &String| has_loaded && self.texts.contains(old);
        let is_later = old.is_some_and(|old| is_own(&old) || goes_on(&old, &text));
        let output = outputs.open(path, if is_later { Kind::LaterSave } else { Kind::Games })?;
        output.write(&text).map_err(BadInput::new)?;
        self.texts.push(text);
        Ok(())
    }
}

/// Whether a file holds just one game, of which `new` says everything.
fn goes_on(old: &str, new: &str) -> bool {
    let only = |text| match Reader::of_text(text).take(2).collect::<Vec<_>>()[..] {
        [Ok(ref game)] => Some(game.clone().into_parts().0),
        _ => None,
    };
    let (Some(old), Some(new)) = (only(old), only(new)) else { return false };
    let has_tag = |tag: &(String, String)| new.tags.contains(tag) || tag.1.starts_with('?');
    let has_player = |(old, new): (&String, &String)| old.is_empty() || old == new;
    (&old.game, &old.start, &old.comments) == (&new.game, &new.start, &new.comments)
        && old.players.iter().zip(&new.players).all(has_player)
        && old.result.is_none_or(|result| new.result == Some(result))
        && old.tags.iter().all(has_tag)
        && new.steps.starts_with(&old.steps)
}

/// Gives a game what is said of the one that it was loaded from, and says whether it then has all
/// of that one. Where it has left that game's moves, those become a variation.
fn inherit(stored: Stored, loaded: &Transcript) -> (Stored, bool) {
    let (mut game, record) = stored.clone().into_parts();
    if game.start != loaded.start {
        return (stored, false);
    }
    let is_same = |(a, b): &(&Step, &Step)| a.mv == b.mv;
    let shared = game.steps.iter().zip(&loaded.steps).take_while(is_same).count();
    game.steps[..shared].clone_from_slice(&loaded.steps[..shared]);
    let mut has_moves = shared == loaded.steps.len();
    if let (Some(step), [first, rest @ ..]) = (game.steps.get_mut(shared), &loaded.steps[shared..])
    {
        let mut first = first.clone();
        let others = std::mem::take(&mut first.variations);
        step.variations = [[&[first], rest].concat()].into_iter().chain(others).collect();
        has_moves = true;
    }
    let is_unchanged = shared == loaded.steps.len() && shared == game.steps.len();
    let keeps_ending = is_unchanged && loaded.result.is_some();
    let tells_ending = |name: &str| {
        ["Termination", "RE", "PlyCount", "Plyworks"].iter().any(|it| it.eq_ignore_ascii_case(name))
    };
    if keeps_ending {
        (game.result, game.tags) = (loaded.result, Vec::new());
    }
    let kept = loaded.tags.iter().filter(|(name, _)| keeps_ending || !tells_ending(name));
    game.tags.splice(..0, kept.cloned());
    game.comments.clone_from(&loaded.comments);
    for (name, loaded) in game.players.iter_mut().zip(&loaded.players) {
        if !loaded.is_empty() {
            name.clone_from(loaded);
        }
    }
    let has_all = has_moves && (keeps_ending || loaded.result.is_none());
    let has_notes =
        game.steps.iter().any(|step| !step.variations.is_empty() || !step.glyphs.is_empty());
    let Some(mut record) = record.clone().filter(|_| !has_notes) else {
        if let Some(record) = record.filter(|_| !keeps_ending) {
            game.tags.retain(|(name, _)| !tells_ending(name));
            return (Stored::ended(game, record.result, record.reason), has_all);
        }
        return (Stored::of_transcript(0, game), has_all);
    };
    (record.players, record.comments) = (game.players, game.comments);
    record.moves.iter_mut().zip(game.steps).for_each(|(mv, step)| mv.comments = step.comments);
    (Stored::of_record(0, record), has_all)
}

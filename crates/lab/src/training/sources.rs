//! The games that a training or a fit learns from: shards, or records, PGN and SGF.

use std::io::Read;
use std::path::Path;

use plyworks::archive::Stored;
use plyworks::{AnyGame, BadInput, Record, Registry, Score, Spec};

use super::shard::{self, NO_SCORE, Played, Reader};
use crate::{Games, files};

/// A game, the rules that it was played by, and where it stands.
pub(crate) struct Found {
    pub(crate) rules: Box<dyn AnyGame>,
    pub(crate) played: Played,
    pub(crate) place: String,
}

type Finds<'a> = Box<dyn Iterator<Item = Result<Found, BadInput>> + 'a>;

/// Whether a path is a shard or a folder of them, and no other file of games.
pub fn holds_shards(path: &Path) -> bool {
    let begins_as_one = || {
        let mut start = [0; shard::FORMAT.len()];
        let is_read = files::open(path).is_ok_and(|mut file| file.read_exact(&mut start).is_ok());
        is_read && start == shard::FORMAT.as_bytes()
    };
    path.is_dir() || shard::is_named_so(path) || (path.is_file() && begins_as_one())
}

/// Refuses a training's folder if the first games of its last shard show that the rules have changed since.
pub fn check_training(
    folder: &Path,
    own: &dyn AnyGame,
    registry: &Registry,
) -> Result<(), BadInput> {
    const GAMES: usize = 20;
    let Some(last) = super::folder::shards(folder)?.pop() else { return Ok(()) };
    read(&last, own, registry)?.take(GAMES).try_for_each(|found| {
        let Found { mut rules, played, place } = found?;
        played.replay(&mut *rules).map_err(|error| error.within(place))
    })
}

/// The finished games of a file, which must be of the same game as `own`.
pub(crate) fn read<'a>(
    path: &'a Path,
    own: &'a dyn AnyGame,
    registry: &'a Registry,
) -> Result<Finds<'a>, BadInput> {
    let finds = if holds_shards(path) {
        of_shard(path, own, registry)?
    } else {
        records(path, own, registry)?
    };
    Ok(Box::new(finds.map(move |found| {
        let found = found?;
        found.check_result(own).map_err(|error| error.within(&found.place))?;
        Ok(found)
    })))
}

impl Found {
    /// Refuses a game whose options make another seat win the same ending, as misère play does.
    fn check_result(&self, own: &dyn AnyGame) -> Result<(), BadInput> {
        let (ours, theirs) = (own.spec(), self.rules.spec());
        let ending = |rules: &dyn AnyGame| {
            let mut game = rules.boxed_clone();
            self.played.play_through(&mut *game).ok().filter(|&is_legal| is_legal)?;
            Some((game.rewards()?, game.diagram()))
        };
        if ours != theirs
            && let Some((our_rewards, our_board)) = ending(own)
            && let Some((rewards, board)) = ending(&*self.rules)
            && (board == our_board && rewards != our_rewards)
        {
            let theirs = BadInput::quote(&theirs.to_string());
            return Err(BadInput::new(format!(
                "it is of {theirs}, and would have another result in {ours}"
            )));
        }
        Ok(())
    }
}

fn of_shard<'a>(
    path: &'a Path,
    own: &'a dyn AnyGame,
    registry: &'a Registry,
) -> Result<Finds<'a>, BadInput> {
    let Some(mut reader) = Reader::open(path)? else { return Ok(Box::new(std::iter::empty())) };
    let rules = rules(&reader.game, own, registry).map_err(|error| error.within(path.display()))?;
    Ok(Box::new((1_u64..).map_while(move |number| {
        let place = format!("{}, game {number}", path.display());
        let played = reader.next_game().map_err(|error| error.within(&place)).transpose()?;
        Some(played.map(|played| Found { rules: rules.clone(), played, place }))
    })))
}

fn records<'a>(
    path: &'a Path,
    own: &'a dyn AnyGame,
    registry: &'a Registry,
) -> Result<Finds<'a>, BadInput> {
    let games = registry.games_only();
    let find = move |stored: Stored| {
        let place = format!("{}, line {}", path.display(), stored.line);
        let record = stored.into_record().filter(|record| !record.reason.is_forfeit());
        let found = |record: Record| {
            let rules = rules(&record.game, own, registry)?;
            let played = Played::of_record(&record, &*record.replay(&games)?);
            Ok(Found { rules, played, place: place.clone() })
        };
        record.map(found).transpose().map_err(|error: BadInput| error.within(&place))
    };
    Ok(Box::new(Games::open(path)?.filter_map(move |stored| stored.and_then(&find).transpose())))
}

/// The games may have been played with other options, but those may not name files.
fn rules(spec: &str, own: &dyn AnyGame, registry: &Registry) -> Result<Box<dyn AnyGame>, BadInput> {
    let theirs = spec.parse::<Spec>()?;
    if own.spec().to_string() == spec {
        return Ok(own.boxed_clone());
    } else if own.info().name != theirs.name() {
        let (ours, theirs) = (own.info().name, BadInput::quote(theirs.name()));
        return Err(BadInput::new(format!("it is of {theirs}, not of {ours}")));
    }
    registry.games_only().game(spec)
}

impl Played {
    /// `game` is the record played through. Its scores count only if an evaluator gives them a scale.
    pub(crate) fn of_record(record: &Record, game: &dyn AnyGame) -> Self {
        let reward = |score| game.fittable().ok()?.expected_reward(score);
        let scores = record.moves.iter().zip(first_movers(game)).map(|(mv, is_first)| {
            let score = mv.score?;
            let is_proof = Score::estimate(score).value() != score;
            let chances = if is_proof { f32::from(score > 0) } else { reward(score)? };
            Some(if is_first { shard::score(chances) } else { -shard::score(chances) })
        });
        let is_scaled = reward(0).is_some();
        Self {
            start: game.start(),
            moves: game.places(),
            scores: scores.map(|score| score.filter(|_| is_scaled).unwrap_or(NO_SCORE)).collect(),
            rewards: record.result.to_vec(),
            points: record.points.clone().unwrap_or_default(),
            ending: shard::checksum(&game.encode()),
            ..Self::default()
        }
    }

    /// Plays it through from the start of `game`.
    pub(crate) fn replay(&self, game: &mut dyn AnyGame) -> Result<(), BadInput> {
        let is_legal = self.play_through(game)?;
        self.check_ending(is_legal.then(|| game.encode()))
    }

    /// Says whether every move was legal.
    fn play_through(&self, game: &mut dyn AnyGame) -> Result<bool, BadInput> {
        self.start.iter().try_for_each(|start| game.set_position(start))?;
        Ok(self.moves.iter().all(|&place| game.play_place(place as usize)))
    }

    /// Refuses it unless its moves led to a position with this key.
    pub(super) fn check_ending(&self, key: Option<Vec<u8>>) -> Result<(), BadInput> {
        if key.is_some_and(|key| shard::checksum(&key) == self.ending) {
            return Ok(());
        }
        Err(BadInput::new(
            "it was played under other rules, or with the moves in another order; after a change to the rules, train afresh in an empty folder",
        ))
    }
}

/// For each move of a game so far, whether it was the first seat's.
fn first_movers(game: &dyn AnyGame) -> Vec<bool> {
    let mut game = game.boxed_clone();
    let earlier = || game.take_back().then(|| game.mover().is_some_and(|seat| seat.index() == 0));
    Vec::from_iter(std::iter::from_fn(earlier)).into_iter().rev().collect()
}

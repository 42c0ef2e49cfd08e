//! One game that has been read, or is to be written.

use super::{Format, convert};
use crate::{AnyGame, BadInput, Fixture, Record, Registry, Rewards, Termination, Transcript};

/// A game from a file.
#[derive(Clone, Debug)]
pub struct Stored {
    /// The line on which it begins.
    pub line: usize,
    content: Content,
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a box would cost each game an allocation")]
enum Content {
    Record(Record),
    Transcript(Transcript),
}

impl Stored {
    /// A record that begins on some line.
    pub fn of_record(line: usize, record: Record) -> Self {
        Self { line, content: Content::Record(record) }
    }

    /// A transcript that begins on some line.
    pub fn of_transcript(line: usize, transcript: Transcript) -> Self {
        Self { line, content: Content::Transcript(transcript) }
    }

    /// A game as it stands. `ending` is its result, if something other than the rules has ended it.
    pub fn of_game(
        game: &dyn AnyGame,
        players: impl Into<Vec<String>>,
        ending: Option<(Rewards, Termination)>,
    ) -> Self {
        let ending = game.rewards().map(|rewards| (rewards, Termination::Rules)).or(ending);
        let mut transcript = game.transcript();
        transcript.players = players.into();
        let Some((result, reason)) = ending else { return Self::of_transcript(0, transcript) };
        if Format::of_game(game.info().name).is_none() {
            let points = game.points().filter(|_| reason == Termination::Rules);
            let record = Record { result, reason, points, ..convert::plain_record(&transcript) };
            return Self::of_record(0, record);
        }
        Self::ended(transcript, result, reason)
    }

    /// A transcript with a result. Its tags say why, unless they already did.
    pub fn ended(mut transcript: Transcript, result: Rewards, reason: Termination) -> Self {
        transcript.result = Some(result);
        if transcript.tag("Termination").or(transcript.tag("RE")).is_none() {
            let termination = convert::termination(reason, &transcript.game);
            transcript.tags.push(("Termination".into(), termination.into()));
        }
        Self::of_transcript(0, transcript)
    }

    /// The game's spec.
    pub fn game(&self) -> &str {
        match &self.content {
            Content::Record(record) => &record.game,
            Content::Transcript(transcript) => &transcript.game,
        }
    }

    /// Its tags, comments and variations, unless it came as a record.
    pub fn transcript(&self) -> Option<&Transcript> {
        match &self.content {
            Content::Record(_) => None,
            Content::Transcript(transcript) => Some(transcript),
        }
    }

    /// Its place in a match, unless it is PGN that was written from inverse chess.
    pub fn fixture(&self) -> Option<Fixture> {
        match &self.content {
            Content::Record(record) => record.fixture.clone(),
            Content::Transcript(transcript) => convert::fixture(transcript),
        }
    }

    /// Why it ended, if it has.
    pub fn reason(&self) -> Option<Termination> {
        let told = || self.transcript().filter(|game| game.result.is_some()).map(convert::reason);
        self.clone().into_record().map(|record| record.reason).or_else(told)
    }

    /// The game as it was played, and its record if that is all there is to it.
    pub fn into_parts(self) -> (Transcript, Option<Record>) {
        let record = match self.content {
            Content::Record(record) => record,
            Content::Transcript(transcript) => match convert::inverse_record(&transcript) {
                Some(record) => record,
                None => return (transcript, None),
            },
        };
        (convert::transcript(&record), Some(record))
    }

    /// The game as it stands in a file of some format. It fails if the format cannot hold it.
    pub fn write(self, format: Format) -> Result<String, BadInput> {
        let has_notes = self.transcript().is_some_and(|it| it.steps.iter().any(convert::has_notes));
        match (format == Format::Records && !has_notes)
            .then(|| self.clone().into_record())
            .flatten()
        {
            Some(record) => format.write(&record),
            None => format.write_transcript(&self.into_transcript()),
        }
    }

    /// The game with its tags, comments and variations.
    pub fn into_transcript(self) -> Transcript {
        match self.content {
            Content::Record(record) => convert::transcript(&record),
            Content::Transcript(transcript) => transcript,
        }
    }

    /// The game of `registry` with the main line played, from its last set-up position if it has
    /// several. Its spec may name no file.
    pub fn resume(self, registry: &Registry) -> Result<Box<dyn AnyGame>, BadInput> {
        let (transcript, _) = self.into_parts();
        let mut game =
            registry.game(&registry.games_only().game(&transcript.game)?.spec().to_string())?;
        transcript.start.iter().try_for_each(|start| game.set_position(start))?;
        for (step, ply) in transcript.steps.iter().zip(1..) {
            game.follow(step).map_err(|error| error.within(format!("ply {ply}")))?;
        }
        Ok(game)
    }

    /// The main line, with its comments and what the players reported; `None` if it is unfinished or has a null move.
    pub fn into_record(self) -> Option<Record> {
        match self.content {
            Content::Record(record) => Some(record),
            Content::Transcript(transcript) => convert::record(transcript),
        }
    }
}

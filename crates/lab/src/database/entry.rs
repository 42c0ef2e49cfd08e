//! A game as the database keeps it, and what makes two games the same.

use std::borrow::Cow;

use plyworks::archive::{Format, Reader, Stored};
use plyworks::{Record, Transcript};
use sha2::{Digest, Sha256};

use super::json;

/// The tag that holds the rest of a record.
pub(super) const MATCH_TAG: &str = "Plyworks";
/// Tags that repeat the game's start or result, or that say how it was written down.
const UNTELLING: [&str; 4] = ["Variant", "RE", MATCH_TAG, "PlyworksReview"];

pub(super) struct Entry {
    /// The game as it was played.
    pub(super) played: Transcript,
    /// Its record, if it came as one.
    pub(super) record: Option<Record>,
    /// For inverse chess: the chess that it implies, if something has been added to that.
    pub(super) forward: Option<Transcript>,
    /// Its match's id, and its number there.
    pub(super) fixture: Option<(String, u64)>,
}

impl Entry {
    pub(super) fn of(stored: Stored) -> Self {
        let mut fixture = stored.fixture();
        let may_be_inverse =
            |game: &&Transcript| fixture.is_none() && game.tag(MATCH_TAG).is_some();
        let tagged = stored.transcript().filter(may_be_inverse).cloned();
        let (mut played, record) = stored.into_parts();
        let mut forward = None;
        if let (Some(tagged), Some(inverse)) = (tagged, &record) {
            let bare = as_pgn(inverse);
            if bare.as_ref().is_none_or(|bare| line(bare) != line(&tagged)) {
                // With other moves it no longer stands for that game, and is just chess.
                return Self { played: tagged, record: None, forward, fixture: None };
            } else if bare.as_ref() != Some(&tagged) {
                played.players.clone_from(&tagged.players);
                forward = Some(tagged);
            }
            fixture.clone_from(&inverse.fixture);
        }
        let fixture = fixture.map(|fixture| (fixture.field.id, fixture.number));
        Self { played, record, forward, fixture }
    }

    /// The game whose tags and notes are stored, unless the record says it all.
    pub(super) fn annotated(&self) -> Option<&Transcript> {
        self.forward.as_ref().or(self.record.is_none().then_some(&self.played))
    }

    /// The game as it stands in PGN or SGF.
    pub(super) fn written(&self) -> Cow<'_, Transcript> {
        let is_inverse = |record: &&Record| record.game.starts_with("inverse");
        let implied = || self.record.as_ref().filter(is_inverse).and_then(as_pgn).map(Cow::Owned);
        let forward = self.forward.as_ref().map(Cow::Borrowed);
        forward.or_else(implied).unwrap_or(Cow::Borrowed(&self.played))
    }

    /// The main line. A step that is no plain move is whole in its note, and only holds its place.
    pub(super) fn moves(&self) -> String {
        let words = self.played.steps.iter().map(|step| match &*step.mv {
            mv if mv.is_empty() || mv.contains(' ') => "-",
            mv => mv,
        });
        words.collect::<Vec<_>>().join(" ")
    }

    /// The same for two copies of a game, whatever their format and whatever is said of their moves.
    pub(super) fn digest(&self, moves: &str) -> Vec<u8> {
        let Transcript { game, start, players, result, steps, .. } = &self.played;
        let is_telling = |(name, value): &&(String, String)| {
            is_known(value) && !UNTELLING.iter().any(|other| other.eq_ignore_ascii_case(name))
        };
        let tags = self.forward.as_ref().unwrap_or(&self.played).tags.iter().filter(is_telling);
        let mut tags: Vec<_> = tags.map(|(name, value)| (tag_name(game, name), value)).collect();
        tags.sort();
        let leaps: Vec<_> = steps.iter().filter_map(|step| step.leap.as_ref()).collect();
        let rest = (self.fixture.is_some() || !leaps.is_empty()).then_some((&self.fixture, leaps));
        let result = result.map(|result| result.to_string());
        Sha256::digest(json(&(game, start, players, result, moves, tags, rest)))[..16].into()
    }
}

fn line(game: &Transcript) -> impl PartialEq {
    (&game.start, game.result, game.steps.iter().map(|step| &step.mv).collect::<Vec<_>>())
}

/// A record as it reads once it has been written as PGN.
pub(super) fn as_pgn(record: &Record) -> Option<Transcript> {
    Some(Reader::of_text(&Format::Pgn.write(record).ok()?).next()?.ok()?.into_transcript())
}

/// Whether a tag's value says anything, unlike `?` and `????.??.??`.
pub(super) fn is_known(value: &str) -> bool {
    !value.chars().all(|c| "?.".contains(c))
}

/// A tag's name as it stands in a file of that game.
pub(super) fn tag_name<'a>(game: &str, name: &'a str) -> Cow<'a, str> {
    match game.starts_with("blokus") {
        #[cfg(feature = "blokus")]
        true => plyworks::games::blokus::sgf::property_name(name).into(),
        _ => name.into(),
    }
}

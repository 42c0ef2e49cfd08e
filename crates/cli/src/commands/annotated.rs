//! The file that `review --out` writes. Each game is added as it is done, and the same command resumes.

use plyworks::archive::{Format, Packing};
use plyworks::{BadInput, Spec, Transcript};
use plyworks_lab::files::{Appender, Draft, Output};
use plyworks_lab::{Error, Games};

use crate::failure::complain;

/// The tag that says who reviewed a game, and with what limits.
const TAG: &str = "PlyworksReview";

pub(super) struct Annotated<'a> {
    output: &'a Output,
    reviewer: String,
    sink: Sink<'a>,
    /// The games that an earlier run left, from the one that is expected next.
    earlier: Option<Games>,
    /// How many of those have been met.
    pub(super) resumed: u64,
}

enum Sink<'a> {
    End(Appender),
    /// The games are read from the same file, so it is replaced only once they are all done.
    Draft(Draft<'a>),
}

impl<'a> Annotated<'a> {
    pub(super) fn open(output: &'a Output, reviewer: String) -> Result<Self, Error> {
        let mut sink = match output.is_input() {
            true => Sink::Draft(output.draft()?),
            false => Sink::End(output.appender()?),
        };
        if let Sink::End(file) = &mut sink
            && output.is_forced()
        {
            file.start_afresh("")?;
        }
        Ok(Self { output, reviewer, sink, earlier: None, resumed: 0 })
    }

    fn format(&self, game: &Transcript) -> Result<Format, BadInput> {
        let (name, path) = (Spec::name_in(&game.game), self.output.path());
        let is_jsonl = Packing::of_name(path)
            .1
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("jsonl"));
        let usage = "--out writes chess as .pgn, blokus as .blksgf, and any game as .jsonl";
        match (Format::of_name(path), Format::of_game(name)) {
            (Format::Records, own) => Ok(own.filter(|_| !is_jsonl).unwrap_or(Format::Records)),
            (named, own) if own == Some(named) || (named == Format::Sgf && named.holds(name)) => {
                Ok(named)
            }
            _ => Err(BadInput::new(format!("{usage}, not {name} as {}", path.display()))),
        }
    }

    /// Whether the file has this game's review already. It is refused if it has another in its place.
    pub(super) fn has(&mut self, game: &Transcript) -> Result<bool, Error> {
        let format = self.format(game)?;
        let Sink::End(file) = &mut self.sink else { return Ok(false) };
        if self.resumed == 0 {
            self.earlier = file.games(format)?;
        }
        let Some(games) = &mut self.earlier else { return Ok(false) };
        let next = games.next();
        let is_one_game =
            |text: &str| text.to_lowercase().matches(&TAG.to_lowercase()).count() == 1;
        if let Some(line) = games.cut_at().filter(|_| next.is_some())
            && file.cut(line, is_one_game)?
        {
            self.earlier = None;
            return Ok(false);
        }
        let cause = match next.map(|stored| stored.map(|stored| stored.into_transcript())) {
            None if self.resumed > 0 || file.is_empty() => return Ok(false),
            None => "it holds something other than games".into(),
            Some(Err(error)) => error.to_string(),
            Some(Ok(old)) => match old.tag(TAG) {
                Some(reviewer) if is_same_game(&old, game) && reviewer == self.reviewer => {
                    self.resumed += 1;
                    return Ok(true);
                }
                Some(reviewer) if is_same_game(&old, game) => {
                    format!("it holds a review by {}", BadInput::quote(reviewer))
                }
                _ => "it holds games, which would be lost".into(),
            },
        };
        Err(self.output.refusal(cause).into())
    }

    pub(super) fn add(&mut self, mut game: Transcript) -> Result<(), Error> {
        game.tags.retain(|(name, _)| !name.eq_ignore_ascii_case(TAG));
        game.tags.push((TAG.into(), self.reviewer.clone()));
        let text = self.format(&game)?.write_transcript(&game)?;
        self.earlier = None;
        match &mut self.sink {
            Sink::End(file) => file.add(&text),
            Sink::Draft(draft) => draft.add(text),
        }
    }

    /// Ends a run, which is complete if it has reviewed every game of its input.
    pub(super) fn finish(self, is_complete: bool) -> Result<(), Error> {
        match self.sink {
            Sink::End(_) => {}
            Sink::Draft(draft) if is_complete => draft.commit()?,
            Sink::Draft(_) => complain("note: the games' own file is left as it was"),
        }
        Ok(())
    }
}

fn is_same_game(a: &Transcript, b: &Transcript) -> bool {
    (&a.start, &a.players) == (&b.start, &b.players)
        && a.steps.iter().map(|step| &step.mv).eq(b.steps.iter().map(|step| &step.mv))
}

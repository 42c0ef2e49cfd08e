//! Reading one game after another.

use plyworks_core::{BadInput, Outcome, Rules, RulesNotation, Side, Step, Transcript, Turn};

use super::{GAMMONS, LENGTH, NOTE, NUMBER, SCORE, WINNINGS, is_of_cube};
use crate::backgammon::rules::Dice;
use crate::backgammon::{Backgammon, Move, Play};

/// An entry that stands alone on its line is Black's if it begins this far along.
const RIGHT_COLUMN: usize = 20;
const MAX_GAME_LINES: usize = 10_000;
const MAX_TAGS: usize = 10_000;

type Tags = Vec<(String, String)>;

/// The games in some lines, each with the line on which it begins. A bad game is an error that
/// names its line; the rest follow it.
pub fn read(
    lines: impl Iterator<Item = Result<String, BadInput>>,
) -> impl Iterator<Item = (usize, Result<Transcript, BadInput>)> {
    let lines = lines.map(|line| line.map(with_plain_spaces));
    let (mut lines, mut tags, mut length) = (lines.zip(1..).peekable(), Tags::new(), None);
    std::iter::from_fn(move || {
        let mut follows_game = true;
        let (first, number) = loop {
            let (line, at) = lines.next()?;
            let line = match line {
                Ok(line) => line,
                Err(error) => return Some((at, Err(error.within(format!("line {at}"))))),
            };
            if super::is_heading(&line) && std::mem::take(&mut follows_game) {
                tags.clear();
            }
            tags.extend(tag(&line).filter(|(_, value)| !value.is_empty() && tags.len() < MAX_TAGS));
            length = match_length(&line).or(length);
            match game_number(&line) {
                Some(number) => break (at, Some(number)),
                None if row(&line).is_some() => break (at, None),
                None => {}
            }
        };
        let notes = Vec::from_iter(tags.extract_if(.., |(name, _)| name == NOTE).map(|it| it.1));
        let headless =
            BadInput::new(format!("line {first}: no line such as `Game 1` begins this game"));
        let mut draft = number.map(|number| Draft::new(&tags, length, number)).ok_or(headless);
        let is_other = |it: &&(String, String)| {
            it.0 == "Variation" && !it.1.eq_ignore_ascii_case("backgammon")
        };
        if let Some((_, name)) = tags.iter().find(is_other) {
            let quoted = BadInput::quote(name);
            draft = Err(BadInput::new(format!(
                "line {first}: this is {quoted}, and only backgammon is played here"
            )));
        }
        let ends_game = |line: &String| game_number(line).is_some() || super::is_heading(line);
        while let Some((line, at)) = lines.next_if(|(line, _)| !line.as_ref().is_ok_and(ends_game))
        {
            let too_long = || BadInput::new(format!("a game has at most {MAX_GAME_LINES} lines"));
            let line = if at - first > MAX_GAME_LINES { Err(too_long()) } else { line };
            if let Ok(Err(error)) = draft.as_mut().map(|draft| draft.read(&line?)) {
                draft = Err(error.within(format!("line {at}")));
            }
        }
        Some((first, draft.map(|draft| draft.finish(notes))))
    })
}

/// A web page keeps a match's columns with no-break spaces. Those of comments and tags stay.
fn with_plain_spaces(line: String) -> String {
    if line.trim_start().starts_with([';', '#']) { line } else { line.replace('\u{a0}', " ") }
}

/// Reads `; [Name "value"]`.
pub(super) fn tag(line: &str) -> Option<(String, String)> {
    let inside =
        line.trim().strip_prefix(';')?.trim_start().strip_prefix('[')?.strip_suffix("\"]")?;
    inside.split_once(" \"").map(|(name, value)| (name.into(), value.into()))
}

/// Reads `5 point match`. Money play is a match to 0.
pub(super) fn match_length(line: &str) -> Option<u32> {
    let line = line.trim().to_lowercase();
    line.strip_suffix("point match")?.trim().parse().ok()
}

fn game_number(line: &str) -> Option<u32> {
    line.trim().to_lowercase().strip_prefix("game ")?.trim().parse().ok()
}

/// What follows a row's number, as in `12)`.
fn row(line: &str) -> Option<&str> {
    line.split_once(')').filter(|(number, _)| number.trim().parse::<u32>().is_ok()).map(|it| it.1)
}

/// Reads `Ann : 0   Bob Lee : 2` as the names and the score.
fn players(line: &str) -> Option<([String; 2], String)> {
    let (rest, right_score) = line.rsplit_once(':')?;
    let split = |(at, _)| {
        let (score, right) = rest[at + 1..].trim_start().split_once(char::is_whitespace)?;
        let score = [score, right_score].map(|it| it.trim().parse::<u32>().ok());
        Some((
            [&rest[..at], right].map(|it| it.trim().into()),
            format!("{}-{}", score[0]?, score[1]?),
        ))
    };
    rest.match_indices(':').find_map(split)
}

fn is_roll(word: &str) -> bool {
    matches!(word.as_bytes(), [b'0'..=b'9', b'0'..=b'9', b':', ..])
}

/// A line's entries, each with the side in whose column it stands.
fn entries(line: &str) -> Vec<(Side, String)> {
    let line = line.replace('\t', "        ");
    let text = row(&line).unwrap_or(&line);
    let (mut entries, mut at) = (Vec::<(Side, String)>::new(), line.len() - text.len());
    for word in text.split(' ') {
        let is_ending = ["wins", "losses", "loses", "resigns"].contains(&&*word.to_lowercase());
        match entries.last_mut() {
            _ if word.is_empty() => {}
            Some((_, entry)) if !(is_roll(word) || is_of_cube(word) || is_ending) => {
                *entry += &format!(" {word}")
            }
            None if at < RIGHT_COLUMN => entries.push((Side::First, word.into())),
            _ => entries.push((Side::Second, word.into())),
        }
        at += word.len() + 1;
    }
    entries
}

/// A game as far as it has been read.
struct Draft {
    transcript: Transcript,
    game: Backgammon,
    has_players: bool,
    winner: Option<Side>,
}

impl Draft {
    fn new(tags: &Tags, length: Option<u32>, number: u32) -> Self {
        let is_off = tags.iter().any(|(name, value)| name == GAMMONS && value == "Off");
        let game =
            Backgammon { counts_gammons: length != Some(1) && !is_off, ..Backgammon::default() };
        let mut transcript = Transcript::new(if game.counts_gammons {
            "backgammon:gammons=on"
        } else {
            "backgammon"
        });
        let own = [(LENGTH, length.unwrap_or(0)), (NUMBER, number)];
        transcript.tags = tags
            .iter()
            .cloned()
            .chain(own.map(|(name, it)| (name.into(), it.to_string())))
            .collect();
        Self { transcript, game, has_players: false, winner: None }
    }

    fn read(&mut self, line: &str) -> Result<(), BadInput> {
        if let Some(text) = line.trim_start().strip_prefix([';', '#']) {
            self.comment(text.trim().into());
        } else if let Some((names, score)) =
            players(line).filter(|_| !self.has_players && row(line).is_none())
        {
            (self.transcript.players, self.has_players) = (names.into(), true);
            self.transcript.tags.push((SCORE.into(), score));
        } else {
            for (side, entry) in entries(line) {
                self.enter(side, &entry).map_err(|error| error.within(BadInput::quote(&entry)))?;
            }
        }
        Ok(())
    }

    fn comment(&mut self, text: String) {
        let Transcript { steps, comments, .. } = &mut self.transcript;
        steps.last_mut().map_or(comments, |step| &mut step.comments).push(text);
    }

    fn enter(&mut self, side: Side, entry: &str) -> Result<(), BadInput> {
        let (word, rest) = entry.split_once(' ').unwrap_or((entry, ""));
        let word = word.to_lowercase();
        let winner = match &*word {
            _ if is_roll(entry) => return self.roll_and_play(side, &entry[..2], entry[3..].trim()),
            "wins" => Some(side),
            "losses" | "loses" | "resigns" | "drops" | "passes" | "rejects" => Some(!side),
            _ if is_of_cube(entry) => None,
            _ => {
                return Err(BadInput::new(
                    "it is neither a roll and its play, nor an action of the cube",
                ));
            }
        };
        let known = self.game.winner().or(self.winner);
        if winner.zip(known).is_some_and(|(winner, known)| winner != known) {
            return Err(BadInput::new("the other side has won this game"));
        } else if is_of_cube(entry) {
            self.comment(format!("{}: {entry}", Backgammon::SIDES[side.index()]));
        } else if word == "wins" && self.transcript.tag(WINNINGS).is_none() {
            self.transcript.tags.push((WINNINGS.into(), rest.into()));
        }
        self.winner = winner.or(self.winner);
        Ok(())
    }

    fn roll_and_play(&mut self, side: Side, roll: &str, play: &str) -> Result<(), BadInput> {
        if self.game.turn() == Turn::Over || self.winner.is_some() {
            return Err(BadInput::game_over());
        } else if self.game.dice == Dice::Opening && side == Side::Second {
            self.game.on_roll = side;
            self.transcript.start = Some(self.game.to_string());
        } else if self.game.turn() != Turn::Chance {
            return Err(BadInput::new("the roll before it has no play"));
        } else if side != self.game.on_roll {
            return Err(BadInput::new("it stands in the column of the side that has just played"));
        }
        self.play(self.game.read_move(roll)?);
        // A side may resign after its roll, and a file then has no play.
        if !["", "???", "????", "cannot move", "can't move"].contains(&&*play.to_lowercase()) {
            self.play(self.game.read_move(play)?);
        } else if self.game.legal_plays() == [Play::PASS] {
            self.play(Move::Play(Play::PASS));
        }
        Ok(())
    }

    fn play(&mut self, mv: Move) {
        self.transcript.steps.push(Step::new(self.game.write_move(mv)));
        self.game.play(mv);
    }

    fn finish(mut self, notes: Vec<String>) -> Transcript {
        for note in notes {
            let placed =
                note.split_once(": ").and_then(|(ply, text)| Some((ply.parse().ok()?, text)));
            let (ply, text): (usize, _) = placed.unwrap_or((0, &note));
            let Transcript { steps, comments, .. } = &mut self.transcript;
            let step = ply.checked_sub(1).and_then(|place| steps.get_mut(place));
            step.map_or(comments, |step| &mut step.comments).push(text.into());
        }
        if self.game.turn() == Turn::Over {
            self.transcript.result = Some(self.game.rewards());
        } else if let Some(winner) = self.winner {
            self.transcript.result = Some(Outcome::Win(winner).into());
            self.transcript.tags.push(("Termination".into(), "resignation".into()));
        }
        self.transcript
    }
}

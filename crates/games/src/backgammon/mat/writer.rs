//! Writing a game's main line and its comments.

use plyworks_core::{BadInput, Options, Rules, RulesNotation, Side, Spec, Transcript};

use super::{GAMMONS, LENGTH, NOTE, NUMBER, SCORE, WINNINGS, is_of_cube};
use crate::backgammon::men::Men;
use crate::backgammon::{Backgammon, Move};

const COLUMN: usize = 27;
/// The tags that the game itself says again, or that only our records need.
const IMPLIED: [&str; 7] = [GAMMONS, LENGTH, NUMBER, SCORE, WINNINGS, "Termination", "Plyworks"];

/// A game of backgammon as a `.mat` file. It fails if a move is illegal, or if the game does not
/// begin at the opening position.
pub fn write(transcript: &Transcript) -> Result<String, BadInput> {
    let mut game = start(transcript)?;
    let mut sheet = Sheet { text: heading(transcript, game.counts_gammons), ..Sheet::default() };
    sheet.add_comments(0, &transcript.comments);
    if let Some(roll) = game.rolled() {
        sheet.add(game.on_roll, &format!("{}:", game.write_move(roll)));
    }
    for (step, ply) in transcript.steps.iter().zip(1..) {
        let place = |error: BadInput| error.within(format!("move {}", BadInput::quote(&step.mv)));
        let mv = game.read_move(&step.mv).map_err(place)?;
        match mv {
            Move::Roll(_) => sheet.add(game.on_roll, &format!("{}:", game.write_move(mv))),
            Move::Play(_) => {
                let text = game.write_move(mv).replace("bar", "25").replace("off", "0");
                text.split(',')
                    .filter(|it| *it != "pass")
                    .for_each(|step| sheet.row += &format!(" {step}"));
            }
        }
        sheet.add_comments(ply, &step.comments);
        game.play(mv);
    }
    sheet.end_row();
    if let Some(winner) = transcript.result.and_then(|result| result.winner()) {
        let points = game.points(winner).unwrap_or(0).max(1);
        let counted = format!("{points} point{}", if points == 1 { "" } else { "s" });
        let indent = 6 + (COLUMN + 1) * winner.index();
        sheet.text += &format!(
            "{:indent$}Wins {}\n",
            "",
            one_line(transcript.tag(WINNINGS).unwrap_or(&counted))
        );
    }
    Ok(sheet.notes + &sheet.text + "\n")
}

fn start(transcript: &Transcript) -> Result<Backgammon, BadInput> {
    let spec: Spec = transcript.game.parse()?;
    if spec.name() != Backgammon::NAME {
        return Err(BadInput::new(format!(
            "a .mat file holds backgammon, not {}",
            BadInput::quote(spec.name())
        )));
    }
    let opening = Backgammon::start(&Options::new(&spec, Backgammon::SETTINGS)?)?;
    let game = transcript.start.as_deref().map_or(Ok(opening), |text| opening.read_id(text))?;
    let is_double = matches!(game.rolled(), Some(Move::Roll([high, low])) if high == low);
    if game.men != [Men::start(); 2] || is_double {
        return Err(BadInput::new(
            "a .mat file holds only games from the opening position; write this one as .jsonl",
        ));
    }
    Ok(game)
}

/// Whether a comment is only what a player of ours reported of its move, as in `+0.35 0.012s 4096n`.
fn is_report(comment: &str) -> bool {
    let is_figure =
        |word: &str| word.trim_end_matches(['s', 'n']).replace('M', "").parse::<f64>().is_ok();
    comment.ends_with(['s', 'n']) && comment.split(' ').all(is_figure)
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn heading(transcript: &Transcript, counts_gammons: bool) -> String {
    let tags = transcript.tags.iter().filter(|(name, _)| !IMPLIED.contains(&&**name));
    let tags = tags.map(|(name, value)| one_line(&format!("; [{name} \"{value}\"]")) + "\n");
    let number = |text: Option<&str>| text.and_then(|it| it.parse::<u32>().ok());
    let length = number(transcript.tag(LENGTH)).filter(|&it| it != 1).unwrap_or(0);
    // A match to one point ends with its first game, and other programs would read no more.
    let is_series = transcript.tag("Round").or(transcript.tag(GAMMONS)).is_some();
    let tags =
        tags.chain((is_series && !counts_gammons).then(|| format!("; [{GAMMONS} \"Off\"]\n")));
    let scores = transcript.tag(SCORE).and_then(|it| it.split_once('-')).unzip();
    let [left, right] = [(0, scores.0), (1, scores.1)].map(|(side, score)| {
        // Other programs take the first colon for the end of a name.
        let name = one_line(transcript.sides()[side]).replace(':', " ");
        let name = name.trim_start_matches(|c: char| !c.is_alphabetic());
        let name = if name.is_empty() { Backgammon::SIDES[side] } else { name };
        format!("{name} : {}", number(score).unwrap_or(0))
    });
    format!(
        "{}\n {} point match\n\n Game {}\n {left:<30} {right}\n",
        String::from_iter(tags),
        if counts_gammons || is_series { length } else { 1 },
        number(transcript.tag(NUMBER)).unwrap_or(1),
    )
}

/// The rows, with White's entries on the left.
#[derive(Default)]
struct Sheet {
    notes: String,
    text: String,
    rows: usize,
    /// The row that is being filled, and who made its last entry.
    row: String,
    last: Option<Side>,
}

impl Sheet {
    fn add(&mut self, side: Side, entry: &str) {
        if (self.last, side) != (Some(Side::First), Side::Second) {
            self.end_row();
        }
        if side == Side::Second {
            self.row = format!("{:COLUMN$} ", self.row);
        }
        self.row += entry;
        self.last = Some(side);
    }

    /// Those that a file's cube actions became are written as such again.
    fn add_comments(&mut self, ply: usize, comments: &[String]) {
        for line in
            comments.iter().flat_map(|text| text.lines()).map(one_line).filter(|it| !is_report(it))
        {
            let action = [Side::First, Side::Second].into_iter().find_map(|side| {
                let entry =
                    line.strip_prefix(Backgammon::SIDES[side.index()])?.strip_prefix(": ")?;
                let is_plain =
                    entry.split(' ').skip(1).all(|it| it == "=>" || it.parse::<u32>().is_ok());
                (is_of_cube(entry) && is_plain).then_some((side, entry))
            });
            match action {
                Some((side, entry)) => self.add(side, &format!(" {entry}")),
                None => self.notes += &format!("; [{NOTE} \"{ply}: {line}\"]\n"),
            }
        }
    }

    fn end_row(&mut self) {
        if self.last.take().is_some() {
            self.rows += 1;
            self.text += &format!("{:3}) {}\n", self.rows, std::mem::take(&mut self.row));
        }
    }
}

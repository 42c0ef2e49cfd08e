//! One game's tokens as a transcript, with every move checked.

use plyworks_core::{BadInput, Game, Notation, Step, Transcript};

use super::lexer::{Token, read_result};
use super::{MAX_DEPTH, NULL_MOVE};
use crate::chess::{Chess, fen};

/// A line of play that is still being read.
struct Line {
    steps: Vec<Step>,
    /// The comments before its first move.
    preface: Vec<String>,
    game: Chess,
    /// The position before its last move, from which a variation starts.
    before: Option<Chess>,
    /// The line of the file on which it opened.
    opened: usize,
}

impl Line {
    fn new(game: Chess, opened: usize) -> Self {
        Self { steps: Vec::new(), preface: Vec::new(), game, before: None, opened }
    }

    fn play(&mut self, text: &str) -> Result<(), BadInput> {
        let before = self.game.clone();
        let place = |error: BadInput| {
            error.within(format!(
                "move {} {}",
                super::writer::number(&before),
                BadInput::quote(text)
            ))
        };
        let mut step = Step::new(NULL_MOVE);
        if matches!(text, "--" | "Z0" | "z0" | "@@@@" | NULL_MOVE) {
            self.game = before
                .passed()
                .ok_or_else(|| place(BadInput::new("a side that is in check cannot pass")))?;
            step.leap = Some(self.game.to_string());
        } else {
            let mv = before.read_move(text).map_err(place)?;
            step.mv = before.write_move(mv);
            self.game.play(mv);
        }
        self.steps.push(step);
        self.before = Some(before);
        Ok(())
    }
}

fn at(line: usize) -> impl Fn(BadInput) -> BadInput {
    move |error| error.within(format!("line {line}"))
}

pub(super) fn transcript(tokens: Vec<(usize, Token)>) -> Result<Transcript, BadInput> {
    let (mut transcript, mut tokens) =
        (Transcript::new(Chess::NAME), tokens.into_iter().peekable());
    let (mut position, mut chess960) = (None, false);
    while let Some((line, token)) =
        tokens.next_if(|(_, token)| matches!(token, Token::Tag(..) | Token::Comment(_)))
    {
        match token {
            Token::Tag(name, value) => match &*name.to_lowercase() {
                "white" | "black" if value == "?" => {}
                "white" => transcript.players[0] = value,
                "black" => transcript.players[1] = value,
                "result" => transcript.result = read_result(value.trim()),
                "fen" => {
                    position =
                        Some((line, value)).filter(|(_, fen)| !matches!(fen.trim(), "" | "?"))
                }
                "setup" => {}
                other => {
                    chess960 |= other == "variant" && is_chess960(&value).map_err(at(line))?;
                    transcript.tags.push((name, value));
                }
            },
            Token::Comment(text) => {
                transcript.comments.extend(Some(text).filter(|text| !text.is_empty()))
            }
            _ => {}
        }
    }
    let start = match position {
        Some((line, text)) => {
            fen::read(&text, chess960).map_err(|error| at(line)(error.within("the FEN tag")))?
        }
        None => Chess::new(Default::default(), chess960),
    };
    if start.is_chess960() {
        transcript.game = format!("{}:chess960=on", Chess::NAME);
    }
    transcript.start = (start != Chess::default()).then(|| start.to_string());
    read_moves(tokens, start, &mut transcript)?;
    Ok(transcript)
}

fn is_chess960(variant: &str) -> Result<bool, BadInput> {
    let name: String = variant.to_lowercase().matches(char::is_alphanumeric).collect();
    match &*name {
        "" | "standard" | "chess" | "normal" | "classical" | "fromposition" => Ok(false),
        "frc" | "freestyle" => Ok(true),
        _ if name.contains("960") || name.starts_with("fischer") => Ok(true),
        _ => Err(BadInput::new(format!(
            "the variant {} is neither chess nor Chess960",
            BadInput::quote(variant)
        ))),
    }
}

fn read_moves(
    tokens: impl Iterator<Item = (usize, Token)>,
    start: Chess,
    transcript: &mut Transcript,
) -> Result<(), BadInput> {
    let (mut line, mut outer) = (Line::new(start, 0), Vec::new());
    for (number, token) in tokens {
        let refuse = |cause: &str| at(number)(BadInput::new(cause));
        match token {
            Token::Move(text) => line.play(&text).map_err(at(number))?,
            Token::Comment(text) if !text.is_empty() => line
                .steps
                .last_mut()
                .map_or(&mut line.preface, |step| &mut step.comments)
                .push(text),
            Token::Glyph(glyph) => {
                line.steps.last_mut().into_iter().for_each(|step| step.glyphs.push(glyph))
            }
            Token::Open if outer.len() == MAX_DEPTH => {
                return Err(refuse(&format!("variations nest more than {MAX_DEPTH} deep")));
            }
            Token::Open => {
                let before = line
                    .before
                    .clone()
                    .ok_or_else(|| refuse("a variation must follow the move that it replaces"))?;
                outer.push(std::mem::replace(&mut line, Line::new(before, number)));
            }
            Token::Close => {
                let parent = outer.pop().ok_or_else(|| refuse("this `)` closes no variation"))?;
                let Line { mut steps, preface, .. } = std::mem::replace(&mut line, parent);
                let replaced = line
                    .steps
                    .last_mut()
                    .ok_or_else(|| refuse("this variation replaces no move"))?;
                if let Some(first) = steps.first_mut() {
                    first.preface = preface;
                    replaced.variations.push(steps);
                } else {
                    replaced.comments.extend(preface);
                }
            }
            Token::Result(result) if outer.is_empty() => {
                transcript.result = transcript.result.or(result)
            }
            Token::Fault(error, _) => return Err(at(number)(error)),
            Token::Result(_) | Token::Comment(_) | Token::Tag(..) => {}
        }
    }
    if !outer.is_empty() {
        return Err(at(line.opened)(BadInput::new(
            "the variation that begins here is not closed with `)`",
        )));
    }
    transcript.comments.append(&mut line.preface);
    transcript.steps = line.steps;
    Ok(())
}

//! One game's moves as a tree, with every move checked.

use std::slice::Iter;

use plyworks_core::{BadInput, Game, Notation, Outcome, Step};

use super::lexer::{Lexeme, Token};
use super::writer::at_move;
use super::{Letters, MAX_DEPTH, NULL_MOVE, at, fault};
use crate::chess::Chess;
use crate::chess::text::is_null_move;

/// A line of play, as far as it has been read.
pub(super) struct Line {
    pub(super) steps: Vec<Step>,
    /// The comments before its first move.
    pub(super) preface: Vec<String>,
    pub(super) game: Chess,
    /// The result that ends it.
    pub(super) result: Option<Outcome>,
    /// The position before its last move, from which a variation starts.
    before: Option<Chess>,
    /// The line of the file on which it opened.
    opened: usize,
}

/// Why some tokens could not be read, and how many were left.
pub(super) struct Stumble {
    pub(super) error: BadInput,
    pub(super) left: usize,
}

/// The main line, with the others in its steps.
pub(super) fn read(lexemes: &[Lexeme], start: &Chess, letters: Letters) -> Result<Line, Stumble> {
    let mut rest = lexemes.iter();
    follow(&mut rest, start, letters).map_err(|error| Stumble { error, left: rest.len() })
}

fn follow(lexemes: &mut Iter<Lexeme>, start: &Chess, letters: Letters) -> Result<Line, BadInput> {
    let (mut line, mut outer) = (Line::new(start.clone(), 0), Vec::new());
    while let Some(&Lexeme { ref token, line: number, .. }) = lexemes.next() {
        let refuse = |cause: &str| fault(number, cause);
        match token {
            // Annotators show a threat so. No position can follow, so the rest is kept as words.
            Token::Move(text)
                if !outer.is_empty() && line.game.in_check() && is_null_move(text) =>
            {
                line.comment(&format!("--{}", rest_of_variation(lexemes)))
            }
            Token::Move(text) => line.play(text, letters).map_err(at(number))?,
            Token::Comment(text) if !text.is_empty() => line.comment(text),
            Token::Glyph(glyph) => {
                line.steps.last_mut().into_iter().for_each(|step| step.glyphs.push(*glyph))
            }
            Token::Open if outer.len() == MAX_DEPTH => {
                return Err(refuse(&format!("variations nest more than {MAX_DEPTH} deep")));
            }
            Token::Open => {
                let Some(before) = line.before.clone() else {
                    return Err(refuse("a variation must follow the move that it replaces"));
                };
                outer.push(std::mem::replace(&mut line, Line::new(before, number)));
            }
            Token::Close => {
                let parent = outer.pop().ok_or_else(|| refuse("this `)` closes no variation"))?;
                let Line { mut steps, preface, .. } = std::mem::replace(&mut line, parent);
                let replaced = line.steps.last_mut();
                let replaced = replaced.ok_or_else(|| refuse("this variation replaces no move"))?;
                if let Some(first) = steps.first_mut() {
                    first.preface = preface;
                    replaced.variations.push(steps);
                } else {
                    replaced.comments.extend(preface);
                }
            }
            Token::Result(result) => line.result = *result,
            Token::Fault(error) | Token::BadTag(error) => return Err(at(number)(error.clone())),
            Token::Comment(_) | Token::Number(_) | Token::Tag(..) => {}
        }
    }
    if !outer.is_empty() {
        return Err(fault(line.opened, "the variation that begins here is not closed with `)`"));
    }
    Ok(line)
}

/// Takes the tokens up to the `)` of the present variation, and gives them as text.
fn rest_of_variation(lexemes: &mut Iter<Lexeme>) -> String {
    let (mut text, mut depth) = (String::new(), 0_usize);
    while let Some(lexeme) = lexemes.as_slice().first() {
        match &lexeme.token {
            Token::Close if depth == 0 => break,
            Token::Fault(_) | Token::BadTag(_) => break,
            Token::Open => (text, depth) = (text + " (", depth + 1),
            Token::Close => (text, depth) = (text + " )", depth - 1),
            Token::Move(words) | Token::Comment(words) if !words.is_empty() => {
                text.extend([" ", words])
            }
            Token::Glyph(glyph) => text += &format!(" ${glyph}"),
            _ => {}
        }
        lexemes.next();
    }
    text
}

impl Line {
    fn new(game: Chess, opened: usize) -> Self {
        Self { steps: Vec::new(), preface: Vec::new(), game, result: None, before: None, opened }
    }

    fn comment(&mut self, text: &str) {
        let comments = self.steps.last_mut().map_or(&mut self.preface, |step| &mut step.comments);
        comments.push(text.into());
    }

    fn play(&mut self, text: &str, letters: Letters) -> Result<(), BadInput> {
        let before = self.game.clone();
        let place = |error| at_move(&before, text, error);
        if is_null_move(text) {
            self.game = before.after_null_move().map_err(place)?;
            let mut step = Step::new(NULL_MOVE);
            step.leap = Some(self.game.to_string());
            self.steps.push(step);
        } else {
            let mv = letters.translate(text).and_then(|text| before.read_move(&text));
            let mv = mv.map_err(place)?;
            self.steps.push(Step::new(before.write_move(mv)));
            self.game.play(mv);
        }
        self.before = Some(before);
        Ok(())
    }
}

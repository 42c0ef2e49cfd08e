//! One game's tokens as a transcript, if they can mean only one game and it agrees with itself.

use plyworks_core::{BadInput, Game, Notation, Outcome, Transcript};

use super::header::Header;
use super::lexer::{Lexeme, Token};
use super::tree::{self, Line, Stumble};
use super::writer::result_text;
use super::{Letters, at, fault};
use crate::chess::Chess;

/// The letters in which a file is read.
#[derive(Default)]
pub(super) struct Spelling {
    pub(super) letters: Letters,
    /// Those in which an earlier game of it seemed to be written instead.
    suspected: Option<Letters>,
}

/// A game that `is_torn` is refused unless its moves show it to be whole.
pub(super) fn transcript(
    mut lexemes: Vec<Lexeme>,
    is_torn: bool,
    spelling: &mut Spelling,
) -> Result<Transcript, BadInput> {
    let last_line = lexemes.last().map_or(0, |lexeme| lexeme.line);
    let is_in_header =
        |lexeme: &&Lexeme| matches!(lexeme.token, Token::Tag(..) | Token::Comment(_));
    let length = lexemes.iter().take_while(is_in_header).count();
    let Header { mut transcript, mut start, as_chess960 } = Header::read(lexemes.drain(..length))?;

    let castles_so = |chess960: &Chess| {
        let reads = |start| tree::read(&lexemes, start, spelling.letters).is_ok();
        !reads(&start) && reads(chess960)
    };
    start = as_chess960.filter(castles_so).unwrap_or(start);
    let mut line = spelling.read(&mut lexemes, &start)?;
    if is_torn && line.game.outcome().is_none() {
        return Err(fault(last_line, "the game is cut short here, before its result"));
    }
    transcript.result = result(transcript.outcome(), &line).map_err(at(last_line))?.map(Into::into);
    if start.is_chess960() {
        transcript.game = format!("{}:chess960=on", Chess::NAME);
    }
    transcript.start = (start != Chess::default()).then(|| start.to_string());
    transcript.comments.append(&mut line.preface);
    transcript.steps = line.steps;
    Ok(transcript)
}

/// The result, unless the tag, the end of the moves and the board disagree on it.
fn result(tagged: Option<Outcome>, line: &Line) -> Result<Option<Outcome>, BadInput> {
    let Some(stated) = tagged.or(line.result) else { return Ok(None) };
    // People play on in a position that is drawn, but not in one without moves.
    let on_board = (line.game.move_count() == 0).then(|| line.game.outcome()).flatten();
    let (ending, other) = match (on_board, line.result) {
        (Some(Outcome::Draw), _) if stated != Outcome::Draw => ("stalemate, which is ", on_board),
        (Some(mate), _) if stated != mate => ("checkmate, which is ", on_board),
        (_, Some(written)) if stated != written => ("", line.result),
        _ => return Ok(Some(stated)),
    };
    let [given, end] = [Some(stated), other].map(result_text);
    let cause = format!("the result is given as {given}, but the moves end in {ending}{end}");
    Err(BadInput::new(cause))
}

impl Spelling {
    /// The moves, unless they read better in another language.
    fn read(&mut self, lexemes: &mut [Lexeme], start: &Chess) -> Result<Line, BadInput> {
        let Stumble { error, left } = match tree::read(lexemes, start, self.letters) {
            Ok(line) => return self.unless_ambiguous(line, lexemes, start),
            Err(stumble) => stumble,
        };
        let left_in = |letters| tree::read(lexemes, start, letters).err().map(|error| error.left);
        let others: Vec<_> = Letters::all().map(|letters| (left_in(letters), letters)).collect();
        let least = others.iter().map(|&(left, _)| left).min().flatten();
        if least.is_some() && self.letters == Letters::default() && spell_out_pawns(lexemes) {
            return tree::read(lexemes, start, self.letters).map_err(|stumble| stumble.error);
        } else if least == Some(left) {
            return Err(error);
        }
        let fitting = others.iter().filter(|(left, _)| *left == least).map(|&(_, letters)| letters);
        let fitting: Vec<_> = fitting.take(4).collect();
        let likeliest = *self.suspected.insert(fitting[0]);
        let names: Vec<_> = fitting.into_iter().map(Letters::language).collect();
        let languages = match names.split_last() {
            Some((last, first @ [_, ..])) => format!("{} or {last}", first.join(", ")),
            _ => names.concat(),
        };
        Err(BadInput::new(format!(
            "{error}. The pieces' letters seem to be {languages}, which `--letters {likeliest}` reads"
        )))
    }

    /// A French `Rd1` may be a legal move of the rook too.
    fn unless_ambiguous(
        &self,
        line: Line,
        lexemes: &[Lexeme],
        start: &Chess,
    ) -> Result<Line, BadInput> {
        let differs = |&letters: &Letters| {
            tree::read(lexemes, start, letters).is_ok_and(|other| other.steps != line.steps)
        };
        match self.suspected.filter(differs) {
            None => Ok(line),
            Some(letters) => Err(at(lexemes[0].line)(BadInput::new(format!(
                "these are other moves in {}, which an earlier game seems to be in, and which `--letters {letters}` reads",
                letters.language()
            )))),
        }
    }
}

/// If every pawn's move has a `P`, so that it is no Dutch knight, makes that a figurine and says so.
fn spell_out_pawns(lexemes: &mut [Lexeme]) -> bool {
    let moves = lexemes.iter_mut().filter_map(|lexeme| match &mut lexeme.token {
        Token::Move(text) => Some(text),
        _ => None,
    });
    let (pawns, others): (Vec<_>, Vec<_>) = moves.partition(|text| text.starts_with('P'));
    let is_english = |text: &&mut String| text.starts_with(['K', 'Q', 'R', 'B', 'N', 'O', '0']);
    let are_pawns = !pawns.is_empty() && others.iter().all(is_english);
    pawns.into_iter().filter(|_| are_pawns).for_each(|text| text.replace_range(..1, "♙"));
    are_pawns
}

//! Positions as FEN. X-FEN and Shredder-FEN name Chess960's castling rooks.

use std::fmt;

use cozy_chess::{BitBoard, BoardBuilder, BoardBuilderError, Color, File, Piece, Rank, Square};
use plyworks_core::{BadInput, Grid, Options};

use super::Chess;
use super::moves::{attacks, pawn_attacks};
use super::rules::IDLE_PLIES;

pub(crate) fn side_name(side: Color) -> &'static str {
    ["White", "Black"][side as usize]
}

/// A man's letter: upper case for White.
pub(crate) fn letter((piece, side): (Piece, Color)) -> char {
    cased(piece.into(), side)
}

fn cased(letter: char, side: Color) -> char {
    if side == Color::White { letter.to_ascii_uppercase() } else { letter }
}

fn side_of(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

pub(crate) fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().map(|field| if matches!(field, "–" | "—") { "-" } else { field })
}

/// What becomes of castling rights and an en-passant square that cannot be used.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stale {
    Refused,
    /// Of `KQkq`, those are kept that standard chess can have.
    Dropped,
    DroppedInChess960,
}

/// Reads the first four fields of a FEN.
pub(crate) fn read_setup<'a>(
    fields: &mut impl Iterator<Item = &'a str>,
    stale: Stale,
) -> Result<BoardBuilder, BadInput> {
    let mut setup = read_men(fields.next().unwrap_or(""))?;
    setup.side_to_move = match fields.next() {
        Some("w" | "W") => Color::White,
        Some("b" | "B") => Color::Black,
        Some(other) => {
            let quoted = BadInput::quote(other);
            return Err(BadInput::new(format!("the side to move is `w` or `b`, not {quoted}")));
        }
        None => return Err(BadInput::new("the side to move, `w` or `b`, is missing")),
    };
    let rights = fields.next().unwrap_or("-");
    let names_files = rights.contains(|c: char| matches!(c, 'a'..='h' | 'A'..='H'));
    let stale =
        if stale == Stale::Dropped && names_files { Stale::DroppedInChess960 } else { stale };
    for right in rights.chars().filter(|&right| right != '-') {
        let place = || format!("castling right {}", BadInput::quote(&right.to_string()));
        read_right(right, &mut setup, stale).map_err(|error| error.within(place()))?;
    }
    if let Some(square) = fields.next().filter(|&square| square != "-") {
        let unread = |_| {
            let quoted = BadInput::quote(square);
            BadInput::new(format!("the en-passant field is a square or `-`, not {quoted}"))
        };
        setup.en_passant = Some(square.to_ascii_lowercase().parse().map_err(unread)?);
    }
    Ok(setup)
}

/// Reads a FEN. The fields after the side to move may be left out.
pub(super) fn read(text: &str, chess960: bool) -> Result<Chess, BadInput> {
    read_with(text, chess960, Stale::Refused)
}

/// The same for the FENs of programs that set up a board and leave the other fields as they were.
pub(super) fn read_usable(text: &str, chess960: bool) -> Result<Chess, BadInput> {
    read_with(text, chess960, if chess960 { Stale::DroppedInChess960 } else { Stale::Dropped })
}

fn read_with(text: &str, chess960: bool, stale: Stale) -> Result<Chess, BadInput> {
    let mut fields = fields(text);
    let mut setup = read_setup(&mut fields, stale)?;
    check_checks(&setup)?;
    let mut counter = || Options::parse_number(fields.next().unwrap_or("0"), 0..=u16::MAX);
    let clock = counter().map_err(|error| error.within("the halfmove clock"))?;
    setup.halfmove_clock = clock.min(IDLE_PLIES.into()) as u8;
    setup.fullmove_number = counter().map_err(|error| error.within("the move number"))?.max(1);
    if let Some(extra) = fields.next().map(BadInput::quote) {
        return Err(BadInput::new(format!("{extra} follows the six fields of a FEN")));
    }
    if stale != Stale::Refused && setup.build().is_err() {
        setup.en_passant = None;
    }
    let board = setup.build().map_err(|error| match (error, setup.en_passant) {
        (BoardBuilderError::InvalidEnPassant, Some(square)) => BadInput::new(format!(
            "the en-passant square is {square}, but no pawn can just have stepped over it"
        )),
        (error, _) => BadInput::new(error),
    })?;
    let mut game = Chess::new(board, chess960);
    game.overrun = clock.saturating_sub(IDLE_PLIES.into());
    Ok(game)
}

/// Reads a FEN's first field.
pub(crate) fn read_men(text: &str) -> Result<BoardBuilder, BadInput> {
    let mut setup = BoardBuilder::empty();
    let rows: Vec<_> = text.trim_end_matches('/').split('/').collect();
    if rows.len() != 8 {
        let cause = format!("a FEN has 8 ranks with `/` between them, and this has {}", rows.len());
        return Err(BadInput::new(cause));
    }
    for (row, rank) in rows.into_iter().zip(Rank::ALL.into_iter().rev()) {
        let mut file = 0;
        for letter in row.chars() {
            if let Some(empty @ 1..=8) = letter.to_digit(10) {
                file += empty as usize;
                continue;
            }
            let Ok(piece) = Piece::try_from(letter.to_ascii_lowercase()) else {
                let quoted = BadInput::quote(&letter.to_string());
                return Err(BadInput::new(format!("{quoted} on rank {rank} is no piece")));
            };
            if let Some(file) = File::try_index(file) {
                *setup.square_mut(Square::new(file, rank)) = Some((piece, side_of(letter)));
            }
            file += 1;
        }
        if file != 8 {
            return Err(BadInput::new(format!("rank {rank} has {file} squares, not 8")));
        }
    }
    Color::ALL.into_iter().try_for_each(|side| check_men(&setup, side)).map(|()| setup)
}

pub(crate) fn write_men(man: impl Fn(Square) -> Option<(Piece, Color)>) -> String {
    let mut men = String::new();
    for rank in Rank::ALL.into_iter().rev() {
        for file in File::ALL {
            match (man(Square::new(file, rank)), men.as_bytes().last()) {
                (Some(man), _) => men.push(letter(man)),
                (None, Some(&empty @ b'1'..=b'7')) => {
                    men.replace_range(men.len() - 1.., &(empty - b'0' + 1).to_string())
                }
                (None, _) => men.push('1'),
            }
        }
        men.extend((rank != Rank::First).then_some('/'));
    }
    men
}

pub(crate) fn diagram(man: impl Fn(Square) -> Option<(Piece, Color)>) -> String {
    let row = |rank| {
        let cell = |file| [' ', man(Square::new(file, rank)).map_or('.', letter)];
        format!("{rank} {}\n", File::ALL.into_iter().flat_map(cell).collect::<String>())
    };
    Rank::ALL.into_iter().rev().map(row).chain(["   a b c d e f g h".into()]).collect()
}

pub(crate) fn grid(man: impl Fn(Square) -> Option<(Piece, Color)>) -> Grid {
    Grid::new(8, 8, |file, rank| man(Square::index(8 * rank + file)).map(letter))
}

fn refuse(side: Color, fault: String) -> Result<(), BadInput> {
    Err(BadInput::new(format!("{} {fault}", side_name(side))))
}

fn squares(setup: &BoardBuilder, holds: impl Fn((Piece, Color)) -> bool) -> BitBoard {
    Square::ALL.into_iter().filter(|&square| setup.square(square).is_some_and(&holds)).collect()
}

fn men(setup: &BoardBuilder, piece: Piece, side: Color) -> BitBoard {
    squares(setup, |man| man == (piece, side))
}

fn check_men(setup: &BoardBuilder, side: Color) -> Result<(), BadInput> {
    let [kings, pawns] = [Piece::King, Piece::Pawn].map(|piece| men(setup, piece, side));
    let all = squares(setup, |man| man.1 == side);
    let strays = pawns & (Rank::First.bitboard() | Rank::Eighth.bitboard());
    match (kings.len(), strays.next_square()) {
        (0, _) => refuse(side, "has 0 kings: its king is missing".into()),
        (kings @ 2.., _) => refuse(side, format!("has {kings} kings, not one")),
        _ if pawns.len() > 8 => refuse(side, format!("has {} pawns, more than 8", pawns.len())),
        _ if all.len() > 16 => refuse(side, format!("has {} men, more than 16", all.len())),
        (_, Some(square)) => refuse(side, format!("has a pawn on {square}, where none can stand")),
        _ => Ok(()),
    }
}

fn check_checks(setup: &BoardBuilder) -> Result<(), BadInput> {
    let occupied = squares(setup, |_| true);
    let checkers = |side: Color| -> u32 {
        let king = men(setup, Piece::King, side);
        let from_king = |piece| match king.next_square() {
            Some(square) if piece != Piece::Pawn => attacks(piece, square, occupied),
            _ => pawn_attacks(king, side),
        };
        Piece::ALL.map(|piece| (from_king(piece) & men(setup, piece, !side)).len()).iter().sum()
    };
    let mover = setup.side_to_move;
    if checkers(!mover) > 0 {
        return refuse(!mover, format!("is in check, but it is {}'s move", side_name(mover)));
    }
    match checkers(mover) {
        0..=2 => Ok(()),
        men => refuse(mover, format!("is in check from {men} men at once, which no move can give")),
    }
}

/// The files of a side's men of one kind on its first rank.
fn home_files(setup: &BoardBuilder, man: (Piece, Color)) -> impl DoubleEndedIterator<Item = File> {
    let home = Rank::First.relative_to(man.1);
    File::ALL.into_iter().filter(move |&file| setup.square(Square::new(file, home)) == Some(man))
}

fn read_right(right: char, setup: &mut BoardBuilder, stale: Stale) -> Result<(), BadInput> {
    let (side, mut letter) = (side_of(right), right.to_ascii_lowercase());
    if !matches!(letter, 'k' | 'q' | 'a'..='h') {
        return Err(BadInput::new("it is not one of KQkq, nor a rook's file"));
    } else if stale == Stale::Dropped {
        letter = if letter == 'k' { 'h' } else { 'a' };
    }
    let (king, rook) = match castling_files(setup, side, letter) {
        Ok((king, _)) if stale == Stale::Dropped && king != File::E => return Ok(()),
        Err(_) if stale != Stale::Refused => return Ok(()),
        files => files?,
    };
    let rights = setup.castle_rights_mut(side);
    *(if rook > king { &mut rights.short } else { &mut rights.long }) = Some(rook);
    Ok(())
}

/// The files of the king and of the rook that a right's small letter names.
fn castling_files(
    setup: &BoardBuilder,
    side: Color,
    letter: char,
) -> Result<(File, File), BadInput> {
    let fault = |why| BadInput::new(format!("{}{why}", side_name(side)));
    let king = home_files(setup, (Piece::King, side)).next();
    let king = king.ok_or_else(|| fault("'s king is not on its first rank"))?;
    let mut rooks = home_files(setup, (Piece::Rook, side));
    let rook = match letter {
        'k' => rooks.next_back().filter(|&rook| rook > king),
        'q' => rooks.next().filter(|&rook| rook < king),
        _ => rooks.find(|&rook| char::from(rook) == letter),
    };
    Ok((king, rook.ok_or_else(|| fault(" has no rook to castle with there"))?))
}

/// The position's FEN. A castling rook is named by its file only if another stands outside it, and
/// an en-passant square only if a pawn can take there.
impl fmt::Display for Chess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let setup = BoardBuilder::from_board(&self.board);
        write!(f, "{} {} ", write_men(|square| setup.square(square)), setup.side_to_move)?;

        let mut letters = String::new();
        for side in Color::ALL {
            let rooks = || home_files(&setup, (Piece::Rook, side));
            let name = |rook: Option<File>, outermost, letter| {
                rook.map(|file| cased(if rook == outermost { letter } else { file.into() }, side))
            };
            letters.extend(name(setup.castle_rights(side).short, rooks().next_back(), 'k'));
            letters.extend(name(setup.castle_rights(side).long, rooks().next(), 'q'));
        }
        f.write_str(if letters.is_empty() { "-" } else { &letters })?;
        match setup.en_passant.filter(|_| self.en_passant().is_some()) {
            Some(square) => write!(f, " {square}")?,
            None => f.write_str(" -")?,
        }
        write!(f, " {} {}", self.halfmove_clock(), setup.fullmove_number)
    }
}

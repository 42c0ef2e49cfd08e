//! Moves as text: UCI's coordinates, and standard algebraic notation (SAN).

use cozy_chess::{BitBoard, File, Piece, Rank, Square};
use plyworks_core::{BadInput, Game, Outcome};

use super::fen::side_name;
use super::{Chess, Move, moves};
use crate::Letters;

const PIECE_NAMES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];

fn capital(piece: Piece) -> char {
    char::from(piece).to_ascii_uppercase()
}

fn piece_of(letter: char) -> Option<Piece> {
    Piece::try_from(letter.to_ascii_lowercase()).ok()
}

fn coordinates(square: Square) -> [char; 2] {
    [square.file().into(), square.rank().into()]
}

fn is_short(castling: Move) -> bool {
    castling.to() > castling.from()
}

/// Where the king lands when it castles.
fn landing(castling: Move) -> Square {
    Square::new(if is_short(castling) { File::G } else { File::C }, castling.from().rank())
}

pub(super) fn uci(game: &Chess, mv: Move) -> String {
    let to = if mv.castles(&game.board) && !game.is_chess960() { landing(mv) } else { mv.to() };
    let squares = [mv.from(), to].into_iter().flat_map(coordinates);
    squares.chain(mv.promotion().map(char::from)).collect()
}

pub(super) fn san(game: &Chess, mv: Move) -> String {
    let mut text = String::new();
    if mv.castles(&game.board) {
        text += if is_short(mv) { "O-O" } else { "O-O-O" };
    } else {
        let (from, [file, rank]) = (mv.from(), coordinates(mv.from()));
        if mv.piece() != Piece::Pawn {
            text.push(capital(mv.piece()));
            let others = game.board.pieces(mv.piece()) - from.bitboard();
            let rivals = matching(game, others, |other| other.to() == mv.to());
            let shares_file = rivals.iter().any(|rival| rival.from().file() == from.file());
            let shares_rank = rivals.iter().any(|rival| rival.from().rank() == from.rank());
            text.extend((!rivals.is_empty() && (!shares_file || shares_rank)).then_some(file));
            text.extend(shares_file.then_some(rank));
        } else if mv.captures() {
            text.push(file);
        }
        text.extend(mv.captures().then_some('x'));
        text.extend(coordinates(mv.to()));
        text.extend(mv.promotion().into_iter().flat_map(|piece| ['=', capital(piece)]));
    }
    let next = game.after(mv);
    if next.in_check() {
        text.push(if matches!(next.outcome(), Some(Outcome::Win(_))) { '#' } else { '+' });
    }
    text
}

fn matching(game: &Chess, origins: BitBoard, accepts: impl Fn(Move) -> bool) -> Vec<Move> {
    let mut found = Vec::new();
    moves::legal(&game.board, origins, |mv| found.extend(accepts(mv).then_some(mv)));
    found
}

/// Reads a move in UCI, SAN or long algebraic notation, with or without its marks, in any letter
/// case that leaves it clear.
pub(super) fn read(game: &Chess, text: &str) -> Result<Move, BadInput> {
    read_usual(game, text.as_bytes()).map_or_else(|| read_any(game, text), Ok)
}

/// Reads most moves that programs write, without allocating, since a database reads millions.
fn read_usual(game: &Chess, text: &[u8]) -> Option<Move> {
    let board = &game.board;
    let (named, text) = match *text {
        [letter @ (b'N' | b'B' | b'R' | b'Q' | b'K'), ..] => (piece_of(letter.into()), &text[1..]),
        _ => (None, text),
    };
    let file = |letter: u8| File::try_from(char::from(letter)).ok();
    let square = |[letter, digit]: [u8; 2]| {
        Some(Square::new(file(letter)?, Rank::try_from(char::from(digit)).ok()?))
    };
    let (from, &to) = text.strip_suffix(b"+").unwrap_or(text).split_last_chunk()?;
    let to = square(to)?;
    let reaching = |piece| board.pieces(piece) & moves::attacks(piece, to, board.occupied());
    let origins = match (named, from.strip_suffix(b"x").unwrap_or(from)) {
        (None, &[letter, digit]) => square([letter, digit])?.bitboard(),
        (None, &[]) => board.pieces(Piece::Pawn) & to.file().bitboard(),
        (None, &[letter]) => board.pieces(Piece::Pawn) & file(letter)?.bitboard(),
        (Some(piece), &[]) => reaching(piece),
        (Some(piece), &[letter]) => reaching(piece) & file(letter)?.bitboard(),
        _ => return None,
    };
    let own = origins & board.colors(board.side_to_move());
    let mut found = own.into_iter().filter_map(|from| Move::checked(board, from, to, None));
    found.next().filter(|_| found.next().is_none())
}

fn read_any(game: &Chess, text: &str) -> Result<Move, BadInput> {
    let bare = text.trim_end_matches(['+', '#', '!', '?', '†', '‡', '.']);
    let bare = bare.strip_suffix("e.p").or(bare.strip_suffix("ep")).unwrap_or(bare);
    // The last two choose how a figurine is drawn.
    let is_filler = |c: &char| "xX×:-–—‑=/()\u{fe0e}\u{fe0f}".contains(*c);
    let mut letters: Vec<char> =
        bare.chars().take(16).filter(|c| !is_filler(c)).map(plain_letter).collect();
    if matches!(letters.len(), 2 | 3) && letters.iter().all(|c| "0Oo".contains(*c)) {
        return castling(game, letters.len() == 2);
    }
    let promotion = letters.pop_if(|last| piece_of(*last).is_some()).and_then(piece_of);
    // `b` is first taken for a file and `B` for a bishop, and then each for the other.
    let as_piece = letters
        .split_first()
        .and_then(|(&first, rest)| Pattern::new(Some(piece_of(first)?), rest, promotion));
    let as_squares = Pattern::new(None, &letters, promotion);
    let squares_first = matches!(letters[..], ['b', ..] | ['B', '1'..='8', 'A'..='H', _]);
    let patterns = if squares_first { [as_squares, as_piece] } else { [as_piece, as_squares] };
    let mut readings = patterns.into_iter().flatten().map(|pattern| pattern.find(game));
    // `Bxc3` that no bishop can play is a mistake, not a pawn's capture; `BXC3` may be either.
    let names_bishop = bare.starts_with('B') && bare.contains(char::is_lowercase);
    match readings.next() {
        Some(Ok(mv)) if promotion.is_none() => unless_foreign(game, bare, &letters[1..], mv),
        Some(Ok(mv)) => Ok(mv),
        Some(Err(error)) if names_bishop => Err(error),
        Some(Err(error)) => readings.find_map(Result::ok).ok_or(error),
        None => Err(BadInput::new("it is not a move; write one as in e4, Nf3, O-O or g1f3")),
    }
}

/// Refuses `Pf3` or `Dxe5` as a pawn's move where a Dutch knight or a German queen could be meant.
fn unless_foreign(game: &Chess, text: &str, squares: &[char], mv: Move) -> Result<Move, BadInput> {
    let text = &text.replacen('p', "P", 1);
    if !text.starts_with(['A', 'C', 'D', 'F', 'G', 'H', 'P']) || !text.contains(char::is_lowercase)
    {
        return Ok(mv);
    }
    let rival = Letters::all().find_map(|letters| {
        let rival = Pattern::new(Some(letters.strip_piece(text)?.0), squares, None)?.find(game);
        Some((rival.ok().filter(|&rival| rival != mv)?, letters.language()))
    });
    rival.map_or(Ok(mv), |(rival, language)| {
        let [mv, rival] = [mv, rival].map(|mv| san(game, mv));
        Err(BadInput::new(format!("it could be {mv}, or {rival} in {language}")))
    })
}

/// A figurine's letter, or the character itself.
fn plain_letter(c: char) -> char {
    let place = "♔♕♖♗♘♙♚♛♜♝♞♟".chars().position(|figurine| figurine == c);
    place.map_or(c, |place| b"KQRBNP"[place % 6].into())
}

fn castling(game: &Chess, short: bool) -> Result<Move, BadInput> {
    let (board, side) = (&game.board, game.board.side_to_move());
    let found =
        matching(game, board.pieces(Piece::King), |mv| mv.castles(board) && is_short(mv) == short);
    let rights = board.castle_rights(side);
    found.first().copied().ok_or_else(|| {
        let why = match if short { rights.short } else { rights.long } {
            None => "has no right to castle on that side",
            Some(_) if game.in_check() => "cannot castle out of check",
            Some(_) => "cannot castle past a man, or through or into check",
        };
        BadInput::new(format!("{} {why}", side_name(side)))
    })
}

/// What a text says of a move.
struct Pattern {
    /// `None` for coordinates, which any man may have.
    piece: Option<Piece>,
    origins: BitBoard,
    to: Square,
    promotion: Option<Piece>,
}

impl Pattern {
    fn new(piece: Option<Piece>, squares: &[char], promotion: Option<Piece>) -> Option<Self> {
        let file = |letter: char| File::try_from(letter.to_ascii_lowercase()).ok();
        let rank = |digit: char| Rank::try_from(digit).ok();
        let (from, &[to_file, to_rank]) = squares.split_last_chunk()?;
        let to = Square::new(file(to_file)?, rank(to_rank)?);
        let named = piece.or((from.len() < 2).then_some(Piece::Pawn));
        let origins = match *from {
            [] if named == Some(Piece::Pawn) => to.file().bitboard(),
            [] => BitBoard::FULL,
            [hint] => file(hint).map(File::bitboard).or(rank(hint).map(Rank::bitboard))?,
            [from_file, from_rank] => Square::new(file(from_file)?, rank(from_rank)?).bitboard(),
            _ => return None,
        };
        Some(Self { piece: named, origins, to, promotion })
    }

    fn find(&self, game: &Chess) -> Result<Move, BadInput> {
        let board = &game.board;
        let men = self.origins
            & board.colors(board.side_to_move())
            & self.piece.map_or(BitBoard::FULL, |piece| board.pieces(piece));
        let mut found = matching(game, men, |mv| mv.to() == self.to);
        if found.is_empty() {
            found = matching(game, men, |mv| mv.castles(board) && landing(mv) == self.to);
        }
        let promotes = found.iter().any(|mv| mv.promotion().is_some());
        let reaches = !found.is_empty();
        found.retain(|mv| mv.promotion() == self.promotion);
        Err(BadInput::new(match found[..] {
            [mv] => return Ok(mv),
            [] if promotes => {
                "the pawn must become a queen, rook, bishop or knight, as in e8=Q or e7e8q".into()
            }
            [] if reaches => "only a pawn on the last rank is promoted".into(),
            [] => self.why_not(game, men),
            _ => {
                let names: Vec<_> = found.iter().map(|&mv| san(game, mv)).collect();
                format!("it could be {}", names.join(" or "))
            }
        }))
    }

    fn why_not(&self, game: &Chess, men: BitBoard) -> String {
        let (board, to) = (&game.board, self.to);
        let side = side_name(board.side_to_move());
        let piece = self.piece.or(men.next_square().and_then(|square| board.piece_on(square)));
        let name = piece.map_or("man", |piece| PIECE_NAMES[piece as usize]);
        let officer = piece.filter(|&piece| piece != Piece::Pawn);
        let sees = |from| {
            officer.is_some_and(|piece| moves::attacks(piece, from, board.occupied()).has(to))
        };
        match self.origins.next_square().filter(|_| self.origins.len() == 1) {
            Some(from) if men.is_empty() => format!("{side} has no {name} on {from}"),
            _ if !board.colors(board.side_to_move()).has(to) && men.iter().any(sees) => {
                format!("it would leave {side}'s king in check")
            }
            _ if game.in_check() => {
                format!("{side} is in check, and no such {name} can end that by moving to {to}")
            }
            Some(from) => format!("{side}'s {name} on {from} cannot move to {to}"),
            None => format!("{side} has no such {name} that can move to {to}"),
        }
    }
}

//! Opening books in the Polyglot format: 16-byte entries, sorted by the position's key.

use std::time::Duration;

use cozy_chess::{Color, Piece, Rank, Square};
use plyworks_core::{BadInput, Player, Report, Request, Setting, Source, Wrapper};
use polyglot_book_rs::types::{self, SimpleBoard};

use super::moves::pawn_attacks;
use super::{Chess, Move};

const ENTRY_BYTES: usize = 16;
const MAX_BOOK_BYTES: usize = 2000 << 20;

pub(super) fn wrapper() -> Wrapper<Chess> {
    let about = "a Polyglot opening book, whose moves are chosen by weight and seed";
    Wrapper::new(&[Setting::new("book", "", about).file()], |options, player| {
        let read = options.file("book", |loader, name| {
            Book::new(loader.bytes(name, MAX_BOOK_BYTES)?).map_err(|error| error.within(name))
        })?;
        Ok(match read {
            Some(book) => Box::new(Booked { book, player }),
            None => player,
        })
    })
}

struct Book(Vec<u8>);

impl Book {
    fn new(bytes: Vec<u8>) -> Result<Self, BadInput> {
        let (entries, rest) = bytes.as_chunks::<ENTRY_BYTES>();
        let fault = if entries.is_empty() || !rest.is_empty() {
            format!("its {} bytes are not one or more entries of {ENTRY_BYTES}", bytes.len())
        } else if !entries.is_sorted_by_key(entry_key) {
            "its entries are not in order".into()
        } else {
            return Ok(Self(bytes));
        };
        Err(BadInput::new(format!("it is not a Polyglot book: {fault}")))
    }

    /// The legal moves that it has for a position, with their weights.
    fn moves(&self, game: &Chess) -> impl Iterator<Item = (Move, usize)> {
        let (entries, key) = (self.0.as_chunks().0, key(game));
        let from_first = &entries[entries.partition_point(|entry| entry_key(entry) < key)..];
        from_first.iter().take_while(move |entry| entry_key(entry) == key).filter_map(|entry| {
            let [code, weight] =
                [8, 10].map(|at| usize::from(u16::from_be_bytes([entry[at], entry[at + 1]])));
            let promotion = Piece::try_index(code >> 12).filter(|&piece| piece != Piece::Pawn);
            let [from, to] = [code >> 6 & 63, code & 63].map(Square::index);
            let mv = Move::checked(&game.board, from, to, promotion)?;
            (weight > 0).then_some((mv, weight))
        })
    }
}

fn entry_key(entry: &[u8; ENTRY_BYTES]) -> u64 {
    (u128::from_be_bytes(*entry) >> 64) as u64
}

fn key(game: &Chess) -> u64 {
    let (board, side) = (&game.board, game.board.side_to_move());
    let man = |square| board.piece_on(square).zip(board.color_on(square)).map(super::fen::letter);
    let rights = Color::ALL.map(|side| board.castle_rights(side));
    let rooks = rights.into_iter().flat_map(|rights| [rights.short, rights.long]);
    // The format counts an en-passant square if a pawn attacks it, pinned or not.
    let attacked = pawn_attacks(board.colored_pieces(side, Piece::Pawn), side);
    let is_attacked = |&file: &_| attacked.has(Square::new(file, Rank::Sixth.relative_to(side)));
    polyglot_book_rs::hash::polyglot_hash(&SimpleBoard {
        squares: Square::ALL
            .map(|square| man(square).map_or(types::Piece::Empty, types::Piece::from_char)),
        white_to_move: side == Color::White,
        castling: rooks.zip(0..).map(|(rook, bit)| u8::from(rook.is_some()) << bit).sum(),
        en_passant: board.en_passant().filter(is_attacked).map(|file| file as u8),
    })
}

/// A player that plays from a book while it can.
struct Booked {
    book: Book,
    player: Box<dyn Player<Chess> + Send>,
}

impl Player<Chess> for Booked {
    fn think(&mut self, request: &Request<Chess>) -> Report<Move> {
        let (game, limits) = (request.game(), request.limits());
        // Whoever asks for analysis wants scores, which a book does not have.
        if limits.time == Some(Duration::MAX) || limits.lines > Some(1) {
            return self.player.think(request);
        }
        let moves: Vec<_> =
            self.book.moves(game).filter(|(mv, _)| request.moves().contains(mv)).collect();
        let total = moves.iter().map(|(_, weight)| weight).sum();
        let (drawn, mut passed) = (request.rng().below(total), 0);
        let chosen = moves.iter().find(|(_, weight)| {
            passed += weight;
            passed > drawn
        });
        let Some(&(mv, weight)) = chosen else { return self.player.think(request) };
        let mut report = Report::unscored(Source::Book, mv);
        report.note =
            Some(format!("the book gives it {}% of the weight here", 100 * weight / total));
        report
    }

    fn forget(&mut self) {
        self.player.forget();
    }
}

//! A move, and finding the legal ones.

use std::fmt;
use std::ops::ControlFlow::{self, Break, Continue};

use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square, get_between_rays, get_pawn_attacks};

use super::Inverse;
use super::men::{KINDS, PAWNS, kind};
use crate::chess::moves::attacks;
use crate::fast;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Way {
    Plain,
    Unpromotion,
    EnPassant,
    Castling,
    /// `from` and `to` are both the vacated square.
    Spawn,
}

/// An un-move or a spawn. It prints as its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Unmove {
    pub(super) way: Way,
    /// The man that stands on `from`, or is spawned.
    pub(super) piece: Piece,
    pub(super) from: Square,
    pub(super) to: Square,
}

impl Unmove {
    /// Whether it leaves a square that a captured man may have stood on, and whether one must have.
    #[inline(always)]
    pub(super) fn uncaptures(self) -> (bool, bool) {
        let as_pawn =
            self.way == Way::Unpromotion || (self.way == Way::Plain && self.piece == Piece::Pawn);
        let must = as_pawn && self.from.file() != self.to.file();
        (must || (self.way == Way::Plain && !as_pawn), must)
    }

    /// For un-castling: where the rook stands, and its corner.
    #[inline]
    pub(super) fn rook_squares(self) -> [Square; 2] {
        let files =
            if self.from.file() == File::G { [File::F, File::H] } else { [File::D, File::A] };
        files.map(|file| Square::new(file, self.from.rank()))
    }
}

impl fmt::Display for Unmove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from, to, .. } = self;
        match self.way {
            Way::Plain | Way::Castling => write!(f, "{from}{to}"),
            Way::Unpromotion => write!(f, "{from}{to}p"),
            Way::EnPassant => write!(f, "{from}{to}e"),
            Way::Spawn => write!(f, "{}@{to}", char::from(self.piece).to_ascii_uppercase()),
        }
    }
}

/// One man's un-moves of one way, to each of some squares.
#[derive(Clone, Copy)]
struct Batch {
    way: Way,
    piece: Piece,
    from: Square,
    to: BitBoard,
}

/// The legal un-moves. No man has more than two batches.
pub(super) struct Batches {
    batches: [Batch; 32],
    used: usize,
    pub(super) count: usize,
}

impl Batches {
    #[inline(always)]
    pub(super) fn each(&self, mut emit: impl FnMut(Unmove)) {
        for &Batch { way, piece, from, to } in &self.batches[..self.used] {
            for to in to {
                emit(Unmove { way, piece, from, to });
            }
        }
    }
}

/// What keeps the other king from standing attacked after an un-move.
struct Guard {
    king: Square,
    /// The squares from which each kind of man would attack it.
    checks: [BitBoard; Piece::NUM],
    checkers: BitBoard,
}

impl Guard {
    #[inline(always)]
    fn new(game: &Inverse, occupied: BitBoard) -> Self {
        let (side, king) = (game.actor, game.men.king(!game.actor));
        let from = |piece| attacks(piece, king, occupied);
        let (diagonal, straight) = (from(Piece::Bishop), from(Piece::Rook));
        let checks = [
            get_pawn_attacks(king, !side),
            from(Piece::Knight),
            diagonal,
            straight,
            diagonal | straight,
            from(Piece::King),
        ];
        let mut checkers = BitBoard::EMPTY;
        for piece in Piece::ALL {
            checkers |= checks[piece as usize] & game.men.get(side, piece);
        }
        Self { king, checks, checkers }
    }

    /// Where a man that leaves `from` may come to stand as a `piece`, if a spawn can shield the king.
    #[inline(always)]
    fn allows(&self, from: Square, piece: Piece) -> BitBoard {
        let others = self.checkers - from.bitboard();
        let blocks = match others.next_square() {
            None => BitBoard::FULL,
            Some(checker) if others.len() == 1 => get_between_rays(checker, self.king),
            Some(_) => BitBoard::EMPTY,
        };
        blocks - self.checks[piece as usize]
    }

    /// The same if `from` stays empty.
    #[inline(always)]
    fn allows_leaving(&self, game: &Inverse, from: Square, piece: Piece) -> BitBoard {
        #[cold]
        fn without(game: &Inverse, man: Square) -> Guard {
            Guard::new(game, game.men.occupied() - man.bitboard())
        }
        if self.checks[Piece::Queen as usize].has(from) {
            without(game, from).allows(from, piece)
        } else {
            self.allows(from, piece)
        }
    }
}

impl Inverse {
    /// The squares on which a side has a missing man to spawn.
    #[inline(always)]
    pub(super) fn spawnable(&self, side: Color) -> BitBoard {
        let mut squares = BitBoard::EMPTY;
        for (count, (_, stands_on)) in self.missing[side as usize].into_iter().zip(KINDS) {
            squares |= if count > 0 { stands_on } else { BitBoard::EMPTY };
        }
        squares
    }

    /// Gives the spawns that win, or leave the spawner an un-move.
    #[inline(always)]
    pub(super) fn spawns(&self, mut emit: impl FnMut(Unmove)) {
        let Some(square) = self.vacated else { return };
        for spawn in self.spawns_on(square).into_iter().flatten() {
            emit(spawn);
        }
    }

    fn spawns_on(&self, square: Square) -> [Option<Unmove>; KINDS.len()] {
        let mut spawns = [None; KINDS.len()];
        for (kind, (piece, stands_on)) in KINDS.into_iter().enumerate() {
            if self.missing[self.actor as usize][kind] > 0 && stands_on.has(square) {
                let (spawn, mut next) =
                    (Unmove { way: Way::Spawn, piece, from: square, to: square }, *self);
                next.spawn(spawn);
                spawns[kind] = (next.has_unmove() || next.is_home(self.actor)).then_some(spawn);
            }
        }
        spawns
    }

    pub(super) fn has_unmove(&self) -> bool {
        let stop_at_any = |batch: Batch| if batch.to.is_empty() { Continue(()) } else { Break(()) };
        fast!(self.find_unmoves(stop_at_any).is_break())
    }

    pub(super) fn unmoves(&self) -> Batches {
        fast!({
            let none = Batch {
                way: Way::Plain,
                piece: Piece::King,
                from: Square::A1,
                to: BitBoard::EMPTY,
            };
            let mut all = Batches { batches: [none; 32], used: 0, count: 0 };
            let _ = self.find_unmoves(
                #[inline(always)]
                |batch| {
                    all.batches[all.used % 32] = batch;
                    all.used += usize::from(!batch.to.is_empty());
                    all.count += batch.to.len() as usize;
                    Continue(())
                },
            );
            all
        })
    }

    /// Gives the legal un-moves, in batches that may be empty, until `emit` breaks.
    #[inline(always)]
    fn find_unmoves(&self, mut emit: impl FnMut(Batch) -> ControlFlow<()>) -> ControlFlow<()> {
        if self.must_spawn {
            return Continue(());
        }
        let (side, occupied) = (self.actor, self.men.occupied());
        let (guard, spawnable) = (Guard::new(self, occupied), self.spawnable(!side));
        if let Some(skipped) = self.en_passant {
            let [from, to] = [Rank::Fourth, Rank::Second]
                .map(|rank| Square::new(skipped.file(), rank.relative_to(side)));
            let to = to.bitboard() & guard.allows_leaving(self, from, Piece::Pawn);
            return emit(Batch { way: Way::Plain, piece: Piece::Pawn, from, to });
        }

        let free = !self.bound_to_castle();
        for piece in [Piece::King, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen] {
            for from in self.men.get(side, piece) & free {
                let allowed = if spawnable.has(from) {
                    guard.allows(from, piece)
                } else {
                    guard.allows_leaving(self, from, piece)
                };
                emit(Batch {
                    way: Way::Plain,
                    piece,
                    from,
                    to: (attacks(piece, from, occupied) & allowed) - occupied,
                })?;
            }
        }

        // A pawn's squares back, straight or diagonally.
        let steps_back = |from: Square| {
            let mut straight = behind(from.bitboard(), side) - occupied;
            straight |=
                behind(straight & Rank::Third.relative_to(side).bitboard(), side) - occupied;
            let diagonal = if spawnable.has(from) {
                get_pawn_attacks(from, !side) - occupied
            } else {
                BitBoard::EMPTY
            };
            (straight & guard.allows_leaving(self, from, Piece::Pawn))
                | (diagonal & guard.allows(from, Piece::Pawn))
        };
        let pawns = self.men.get(side, Piece::Pawn);
        for from in pawns - Rank::Second.relative_to(side).bitboard() {
            emit(Batch { way: Way::Plain, piece: Piece::Pawn, from, to: steps_back(from) })?;
        }
        let last_rank = self.men.side(side) & Rank::Eighth.relative_to(side).bitboard();
        if !last_rank.is_empty() {
            for piece in [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen] {
                for from in self.men.get(side, piece) & last_rank {
                    if self.missing[side as usize][kind(piece, from)] < 0 {
                        emit(Batch { way: Way::Unpromotion, piece, from, to: steps_back(from) })?;
                    }
                }
            }
        }
        if self.missing[!side as usize][PAWNS] > 0 {
            for from in pawns & Rank::Sixth.relative_to(side).bitboard() {
                emit(self.un_en_passant(from))?;
            }
        }
        emit(self.un_castling())
    }

    fn un_en_passant(&self, from: Square) -> Batch {
        let (side, occupied) = (self.actor, self.men.occupied());
        let [taken, source] = [Rank::Fifth, Rank::Seventh]
            .map(|rank| Square::new(from.file(), rank.relative_to(side)).bitboard());
        let to = if occupied.is_disjoint(taken | source) {
            let guard = Guard::new(self, (occupied | taken) - from.bitboard());
            (get_pawn_attacks(from, !side) & guard.allows(from, Piece::Pawn)) - occupied
        } else {
            BitBoard::EMPTY
        };
        Batch { way: Way::EnPassant, piece: Piece::Pawn, from, to }
    }

    #[inline(always)]
    fn un_castling(&self) -> Batch {
        let (side, from) = (self.actor, self.men.king(self.actor));
        let home = Square::new(File::E, Rank::First.relative_to(side));
        let mv = Unmove { way: Way::Castling, piece: Piece::King, from, to: home };
        let [rook, corner] = mv.rook_squares();
        let crossed = (get_between_rays(home, corner) | home.bitboard() | corner.bitboard())
            - from.bitboard()
            - rook.bitboard();
        let is_legal = from.rank() == home.rank()
            && matches!(from.file(), File::C | File::G)
            && self.men.get(side, Piece::Rook).has(rook)
            && self.men.occupied().is_disjoint(crossed)
            && {
                let mut men = self.men;
                [
                    (Piece::King, from),
                    (Piece::King, home),
                    (Piece::Rook, rook),
                    (Piece::Rook, corner),
                ]
                .into_iter()
                .for_each(|(piece, square)| men.toggle(side, piece, square));
                let is_safe = |square| men.attackers(!side, square, men.occupied()).is_empty();
                [home, rook, from].into_iter().all(is_safe) && men.checkers(side).is_empty()
            };
        Batch {
            way: Way::Castling,
            piece: Piece::King,
            from,
            to: if is_legal { home.bitboard() } else { BitBoard::EMPTY },
        }
    }

    /// The king and rooks of the side that acts, if it has a right to castle with them.
    #[inline]
    pub(super) fn bound_to_castle(&self) -> BitBoard {
        let rooks = self.castling & self.men.side(self.actor);
        if rooks.is_empty() { rooks } else { rooks | self.men.get(self.actor, Piece::King) }
    }
}

/// The squares one rank nearer to a side's first.
#[inline]
pub(super) fn behind(squares: BitBoard, side: Color) -> BitBoard {
    BitBoard(if side == Color::White { squares.0 >> 8 } else { squares.0 << 8 })
}

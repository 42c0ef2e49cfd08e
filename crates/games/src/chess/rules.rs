//! The rules, on cozy-chess's board.

use std::hash::{Hash, Hasher};

use cozy_chess::{BitBoard, Board, Color, File, Piece};
use plyworks_core::{Facts, Game, Outcome, Side};

use super::facts;
use super::moves::{self, Move};

/// Fifty moves by each side without a capture or a pawn's move draw the game.
pub(super) const IDLE_PLIES: u8 = 100;

/// A position. It parses from a FEN and prints as one; the default is the opening position.
#[derive(Clone, Debug)]
pub struct Chess {
    pub(super) board: Board,
    /// The board's hash, leaving out an en-passant square that no pawn can use.
    key: u64,
    chess960: bool,
    /// The idle plies beyond [`IDLE_PLIES`], at which the board's clock stops.
    pub(super) overrun: u16,
}

impl Chess {
    /// Castling rights that standard chess cannot have make it Chess960.
    pub(super) fn new(board: Board, chess960: bool) -> Self {
        let is_standard = |side| {
            let rights = board.castle_rights(side);
            let at_home = |rook: Option<File>, home| {
                rook.is_none_or(|rook| rook == home && board.king(side).file() == File::E)
            };
            at_home(rights.short, File::H) && at_home(rights.long, File::A)
        };
        Self {
            key: key(&board),
            chess960: chess960 || !Color::ALL.into_iter().all(is_standard),
            overrun: 0,
            board,
        }
    }

    /// Whether this is Chess960, where UCI writes castling as the king's move onto its rook.
    pub fn is_chess960(&self) -> bool {
        self.chess960
    }

    /// Whether the side to move is in check.
    #[inline]
    pub fn in_check(&self) -> bool {
        !self.board.checkers().is_empty()
    }

    /// The position after a null move, unless the side to move is in check.
    #[inline(always)]
    pub(super) fn passed(&self) -> Option<Self> {
        self.board.null_move().map(|board| Self {
            key: board.hash(),
            board,
            chess960: self.chess960,
            overrun: self.next_overrun(),
        })
    }

    #[inline]
    fn next_overrun(&self) -> u16 {
        if self.plies_to_draw() == 0 { self.overrun.saturating_add(1) } else { 0 }
    }

    /// The plies since a capture or a pawn's move.
    pub(super) fn halfmove_clock(&self) -> u16 {
        match self.board.halfmove_clock() {
            IDLE_PLIES => self.overrun.saturating_add(IDLE_PLIES.into()),
            clock => clock.into(),
        }
    }

    /// The file on which a pawn can legally be taken en passant.
    pub(super) fn en_passant(&self) -> Option<File> {
        self.board.en_passant().filter(|_| self.key == self.board.hash())
    }

    /// Whether no moves at all can lead to mate: one knight is left, or only bishops of one colour.
    #[inline]
    pub(super) fn is_dead(&self) -> bool {
        let pieces = |piece| self.board.pieces(piece);
        (pieces(Piece::Pawn) | pieces(Piece::Rook) | pieces(Piece::Queen)).is_empty() && {
            let (knights, bishops) = (pieces(Piece::Knight), pieces(Piece::Bishop));
            (knights | bishops).len() <= 1 || (knights.is_empty() && is_one_colour(bishops))
        }
    }

    /// Whether a side's men could give mate, if the enemy's helped by hemming their king in.
    fn has_mating_material(&self, side: Color) -> bool {
        let pieces = |piece| self.board.pieces(piece);
        let (knights, bishops) = (pieces(Piece::Knight), pieces(Piece::Bishop));
        let [own, enemy] = [side, !side].map(|side| self.board.colors(side) - pieces(Piece::King));
        if own.is_empty() {
            false
        } else if own.len() == 1 && own.is_subset(knights) {
            // A queen beside its king can always take the knight.
            !enemy.is_subset(pieces(Piece::Queen))
        } else if own.is_subset(bishops) {
            // So can a rook or a queen take or block a bishop.
            !is_one_colour(bishops) || !(knights | pieces(Piece::Pawn)).is_empty()
        } else {
            true
        }
    }

    /// Whether some line of so many plies ends in a side's win, or leaves it the men for one.
    fn may_win(&self, side: Side, plies: u32) -> bool {
        if let Some(outcome) = self.outcome() {
            return outcome == Outcome::Win(side);
        }
        self.has_mating_material(Color::ALL[side.index()])
            && (plies == 0
                || self.legal_moves().into_iter().any(|mv| self.after(mv).may_win(side, plies - 1)))
    }
}

#[inline]
fn is_one_colour(squares: BitBoard) -> bool {
    squares.is_subset(BitBoard::DARK_SQUARES) || squares.is_subset(BitBoard::LIGHT_SQUARES)
}

#[inline]
fn key(board: &Board) -> u64 {
    let mut usable = board.en_passant().is_none();
    moves::en_passant(board, |_| usable = true);
    if usable { board.hash() } else { board.hash_without_ep() }
}

impl Default for Chess {
    fn default() -> Self {
        Self::new(Board::default(), false)
    }
}

/// Positions are equal if their FENs are.
impl PartialEq for Chess {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && self.to_string() == other.to_string()
    }
}

impl Eq for Chess {}

impl Hash for Chess {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.key, self.board.halfmove_clock()).hash(state);
    }
}

impl Game for Chess {
    type Move = Move;

    #[inline]
    fn turn(&self) -> Side {
        if self.board.side_to_move() == Color::White { Side::First } else { Side::Second }
    }

    #[inline(always)]
    fn moves(&self, emit: impl FnMut(Move)) {
        moves::legal(&self.board, BitBoard::FULL, emit);
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        self.overrun = self.next_overrun();
        self.board.play_unchecked(mv.plain());
        self.key = key(&self.board);
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        if self.board.generate_moves(|_| true) {
            (self.plies_to_draw() == 0 || self.is_dead()).then_some(Outcome::Draw)
        } else {
            Some(if self.in_check() { Outcome::Win(!self.turn()) } else { Outcome::Draw })
        }
    }

    #[inline(always)]
    fn quick_outcome(&self) -> Option<Outcome> {
        // Mate on the fiftieth move stands.
        if self.plies_to_draw() == 0 {
            self.outcome()
        } else {
            self.is_dead().then_some(Outcome::Draw)
        }
    }

    const PLAYS_PAST_DRAWS: bool = true;

    #[inline]
    fn key(&self) -> u64 {
        self.key
    }

    #[inline]
    fn repetition_window(&self) -> usize {
        self.board.halfmove_clock().into()
    }

    #[inline]
    fn plies_to_draw(&self) -> u32 {
        (IDLE_PLIES - self.board.halfmove_clock()).into()
    }

    /// By the men on the board, and by what the next few moves force, such as a capture.
    fn can_win(&self, side: Side) -> bool {
        self.may_win(side, 4)
    }

    #[inline(always)]
    fn move_count(&self) -> usize {
        let mut count = 0;
        self.board.generate_moves(|moves| {
            count += moves.len();
            false
        });
        count
    }

    const MOVE_INDICES: usize = Move::INDICES;

    #[inline(always)]
    fn move_index(&self, mv: Move) -> usize {
        mv.index()
    }

    #[inline(always)]
    fn move_with_index(&self, index: usize) -> Option<Move> {
        Move::with_index(&self.board, index)
    }

    const FACTS: usize = facts::COUNT;
    const EARLIER_FACTS: &[usize] = &[facts::OF_MEN];

    fn facts(&self, side: Side, list: &mut Facts) {
        let unwanted = &mut Facts::new(&mut []);
        match side {
            Side::First => self.facts_of_both(list, unwanted),
            Side::Second => self.facts_of_both(unwanted, list),
        }
    }

    #[inline(always)]
    fn facts_of_both(&self, white: &mut Facts, black: &mut Facts) {
        facts::list(&self.board, white, black);
    }

    const MOVE_FACTS: usize = facts::OF_MOVES;
    const POLICY_ORDERS: bool = false;

    #[inline(always)]
    fn move_facts(&self, mv: Move, emit: impl FnMut(usize)) {
        facts::of_move(self, mv, emit);
    }
}

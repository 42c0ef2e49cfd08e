//! What the generic searches are told of chess.

use cozy_chess::{BitBoard, Color, Piece};
use plyworks_core::{Evaluator, Game, Pruning, Rng};

use super::evaluation::{self, PawnCache, Table};
use super::{Chess, Move, moves, see};
use crate::{fast, fitted};

/// An evaluation of this much makes the expected result e to 1.
const LOGISTIC_SCALE: f32 = 200.0;

/// Chess's evaluator: weighted facts, blended from the middle game to the ending as pieces leave.
/// Its terms are material, placement, mobility, pawns, king safety, threats and endgame.
#[derive(Clone, Debug)]
pub struct Classical {
    table: Table,
    pawns: PawnCache,
}

impl Classical {
    /// The evaluator, with the weights that were fitted on its own games.
    pub fn new() -> Self {
        fitted(
            Self { table: Table::default(), pawns: PawnCache::default() },
            include_str!("weights.txt"),
        )
    }
}

impl Default for Classical {
    fn default() -> Self {
        Self::new()
    }
}

impl Evaluator<Chess> for Classical {
    fn evaluate(&mut self, game: &Chess) -> i32 {
        fast!(evaluation::evaluate(&game.board, &self.table, &mut self.pawns))
    }

    fn terms(&mut self, game: &Chess, emit: impl FnMut(&'static str, i32)) {
        evaluation::terms(&game.board, &self.table, emit);
    }

    #[inline]
    fn expected_reward(&self, evaluation: i32) -> f32 {
        1.0 / (1.0 + libm::expf(evaluation as f32 / -LOGISTIC_SCALE))
    }

    fn weights(&self, emit: impl FnMut(&'static str, &[i32])) {
        self.table.rows(emit);
    }

    fn set_weights(&mut self, weights: &[i32]) {
        (self.table, self.pawns) = (Table::new(weights), PawnCache::default());
    }

    fn features(&mut self, game: &Chess, emit: impl FnMut(usize, f32)) {
        evaluation::features(&game.board, &self.table, emit);
    }

    #[inline(always)]
    fn noisy_moves(&self, game: &Chess, emit: impl FnMut(Move)) {
        moves::noisy(&game.board, emit);
    }

    #[inline(always)]
    fn forcing_moves(&self, game: &Chess, emit: impl FnMut(Move)) {
        moves::quiet_checks(&game.board, emit);
    }

    #[inline]
    fn is_noisy(&self, _: &Chess, mv: Move) -> bool {
        mv.is_noisy()
    }

    #[inline(always)]
    fn gains(&self, game: &Chess, mv: Move, threshold: i32) -> bool {
        see::at_least(&game.board, mv, threshold)
    }

    const MOVE_CLASSES: usize = Piece::NUM * 64;

    #[inline]
    fn move_class(&self, _: &Chess, mv: Move) -> usize {
        mv.piece() as usize * 64 + mv.to() as usize
    }

    /// The pawns, and each side's pieces.
    #[inline(always)]
    fn structures(&self, game: &Chess, mut emit: impl FnMut(u64)) {
        let (board, pawns) = (&game.board, game.board.pieces(Piece::Pawn));
        let [white, black] = [board.colors(Color::White), board.colors(Color::Black)];
        let majors = board.pieces(Piece::Rook) | board.pieces(Piece::Queen);
        emit(evaluation::mix(white & pawns, black & pawns));
        emit(evaluation::mix(white & !pawns, white & majors));
        emit(evaluation::mix(black & majors, black & !pawns));
    }

    /// Captures by the most valuable victim and the least valuable attacker (MVV-LVA);
    /// quiet moves by whether they flee a cheaper man or walk into one.
    #[inline(always)]
    fn order(&self, game: &Chess) -> impl Fn(Move) -> i32 {
        let (board, enemy) = (&game.board, !game.board.side_to_move());
        let pawns = moves::attacked_by(board, enemy, Piece::Pawn);
        let minors = pawns
            | moves::attacked_by(board, enemy, Piece::Knight)
            | moves::attacked_by(board, enemy, Piece::Bishop);
        let rooks = minors | moves::attacked_by(board, enemy, Piece::Rook);
        let guarded = [BitBoard::EMPTY, pawns, pawns, minors, rooks, pawns];
        #[inline(always)]
        move |mv| {
            if mv.is_noisy() {
                65_536 + 32 * see::captured_value(board, mv) - 64 * mv.piece() as i32
            } else if mv.piece() == Piece::Pawn {
                -32_768 * i32::from(mv.promotion().is_some())
            } else {
                let guarded = guarded[mv.piece() as usize];
                8400 * (i32::from(guarded.has(mv.from())) - i32::from(guarded.has(mv.to())))
            }
        }
    }

    /// Whether the enemy attacks the square that it leaves, and the one that it goes to.
    #[inline(always)]
    fn move_context(&self, game: &Chess) -> impl Fn(Move) -> u8 {
        let mut attacked = BitBoard::EMPTY;
        for piece in Piece::ALL {
            attacked |= moves::attacked_by(&game.board, !game.board.side_to_move(), piece);
        }
        #[inline(always)]
        move |mv| 2 * u8::from(attacked.has(mv.from())) + u8::from(attacked.has(mv.to()))
    }

    #[inline]
    fn in_danger(&self, game: &Chess) -> bool {
        game.in_check()
    }

    /// Not with only pawns left, where having to move often loses.
    #[inline(always)]
    fn null_move(&self, game: &Chess) -> Option<Chess> {
        let board = &game.board;
        let pieces = board.colors(board.side_to_move())
            - board.pieces(Piece::Pawn)
            - board.pieces(Piece::King);
        let mut passed = if pieces == BitBoard::EMPTY { None } else { game.passed() }?;
        // No repetition may reach back past a null move.
        passed.board.set_halfmove_clock(0);
        Some(passed)
    }

    fn is_quick(&self) -> bool {
        true
    }

    fn pruning(&self) -> Pruning {
        let mut pruning = Pruning::NONE;
        (pruning.reduction, pruning.late_moves, pruning.null_move) = (35, 5, 5);
        (pruning.futility, pruning.reverse_futility, pruning.exchange) = (105, 68, 130);
        (pruning.singular, pruning.correction, pruning.probcut) = (17, 130, 180);
        pruning.mop_up = 1000;
        pruning
    }

    #[inline]
    fn priors(&self, game: &Chess) -> impl Fn(Move) -> f32 {
        |mv| match (see::at_least(&game.board, mv, 0), mv.is_noisy()) {
            (true, true) => 2.0 + see::captured_value(&game.board, mv) as f32 / 100.0,
            (true, false) => 1.0,
            (false, _) => 0.2,
        }
    }

    /// The richest capture that does not lose, if there is one.
    #[inline]
    fn rollout_move(&self, game: &Chess, rng: &mut Rng) -> Option<Move> {
        let (mut best, mut most) = (None, 0);
        moves::noisy(&game.board, |mv| {
            let value = see::captured_value(&game.board, mv);
            if value > most && see::at_least(&game.board, mv, 0) {
                (best, most) = (Some(mv), value);
            }
        });
        best.or_else(|| game.random_move(rng))
    }
}

//! Positions as text: a FEN's first four fields, the vacated square, and the un-moves left.

use std::fmt;
use std::str::FromStr;

use cozy_chess::{BitBoard, BoardBuilder, Color, File, Piece, Rank, Square};
use plyworks_core::{BadInput, Options};

use super::Inverse;
use super::men::{Men, PAWNS};
use crate::chess::fen::{self, side_name};

pub(super) const DEFAULT_MOVES: u16 = 80;
pub(super) const MAX_MOVES: u16 = 10_000;
const RIGHTS: [(Square, char); 4] =
    [(Square::H1, 'K'), (Square::A1, 'Q'), (Square::H8, 'k'), (Square::A8, 'q')];

pub(super) fn opening_array() -> Men {
    Men::of(&BoardBuilder::startpos())
}

/// Reads a position, or a plain FEN, which gets `allowance` un-moves.
pub(super) fn read(text: &str, target: Men, allowance: u16) -> Result<Inverse, BadInput> {
    let mut fields = fen::fields(text);
    let setup = fen::read_setup(&mut fields, fen::Stale::Refused)?;
    let rest: Vec<_> = fields.collect();
    if let Some(extra) = rest.get(2) {
        return Err(BadInput::new(format!("{} follows the six fields", BadInput::quote(extra))));
    }
    let are_counters = rest.iter().all(|field| field.parse::<u32>().is_ok());
    let (square, left) = if are_counters { ("-", None) } else { (rest[0], rest.get(1)) };
    let left = left.map_or(Ok(allowance), |left| Options::parse_number(left, 0..=MAX_MOVES));
    let left = left.map_err(|error| error.within("the un-moves left"))?;
    let (vacated, must_spawn) = (read_vacated(square)?, square.ends_with('!'));
    let game = Inverse { vacated, must_spawn, left, ..set_up(&setup, target, allowance)? };
    Color::ALL.into_iter().try_for_each(|side| check_target(&game, side))?;
    check_last_unmove(&game).map(|()| game)
}

/// A position of chess, unchecked, with no square vacated.
pub(super) fn set_up(
    setup: &BoardBuilder,
    target: Men,
    allowance: u16,
) -> Result<Inverse, BadInput> {
    let men = Men::of(setup);
    Ok(Inverse {
        men,
        target,
        missing: Color::ALL.map(|side| men.missing(&target, side)),
        actor: !setup.side_to_move,
        castling: castling_rooks(setup, &men)?,
        en_passant: setup.en_passant,
        vacated: None,
        must_spawn: false,
        left: allowance,
        allowance,
    })
}

fn read_vacated(text: &str) -> Result<Option<Square>, BadInput> {
    let square = text.strip_suffix('!').unwrap_or(text).to_ascii_lowercase().parse().ok();
    if square.is_some() || text == "-" {
        return Ok(square);
    }
    let quoted = BadInput::quote(text);
    Err(BadInput::new(format!("the vacated square is written as e4, e4! or `-`, not {quoted}")))
}

fn castling_rooks(setup: &BoardBuilder, men: &Men) -> Result<BitBoard, BadInput> {
    let mut rooks = BitBoard::EMPTY;
    for side in Color::ALL {
        let (rights, name) = (setup.castle_rights(side), side_name(side));
        for file in [rights.short, rights.long].into_iter().flatten() {
            if men.king(side).file() != File::E || !matches!(file, File::A | File::H) {
                let cause = format!("{name} has a right to castle that only Chess960 knows");
                return Err(BadInput::new(cause));
            }
            rooks |= Square::new(file, Rank::First.relative_to(side)).bitboard();
        }
    }
    Ok(rooks)
}

/// Refuses a target that a side could never fill with the men that it has.
fn check_target(game: &Inverse, side: Color) -> Result<(), BadInput> {
    let refuse = |why: String| {
        Err(BadInput::new(format!("{}'s men cannot fill the target: {why}", side_name(side))))
    };
    let spare = -game.missing[side as usize][PAWNS];
    if spare > 0 {
        let why = format!("its pawns and promoted pieces outnumber the target's pawns by {spare}");
        return refuse(why);
    }
    let (mut pawns, mut places) = (0, 0);
    for rank in Rank::ALL.map(|rank| rank.relative_to(side)) {
        pawns += (game.men.get(side, Piece::Pawn) & rank.bitboard()).len();
        places += (game.target.get(side, Piece::Pawn) & rank.bitboard()).len();
        if pawns > places {
            return refuse(format!("a pawn on rank {rank} would have to go forwards"));
        }
    }
    Ok(())
}

/// Refuses what the opponent's last un-move cannot have left.
fn check_last_unmove(game: &Inverse) -> Result<(), BadInput> {
    let (side, name, occupied) = (game.actor, side_name(game.actor), game.men.occupied());
    if let Some(skipped) = game.en_passant {
        let [source, third, pawn] = [Rank::Second, Rank::Third, Rank::Fourth]
            .map(|rank| Square::new(skipped.file(), rank.relative_to(side)));
        let has_pawn = game.men.get(side, Piece::Pawn).has(pawn);
        if skipped != third || !has_pawn || occupied.has(third) || occupied.has(source) {
            return Err(BadInput::new(format!(
                "the en-passant square is {skipped}, but no pawn can just have stepped over it"
            )));
        }
    }
    let shield = game.vacated.filter(|_| game.must_spawn).map_or(BitBoard::EMPTY, Square::bitboard);
    Err(BadInput::new(match game.vacated {
        Some(square) if occupied.has(square) => format!("the vacated square {square} is not empty"),
        Some(_) if game.en_passant.is_some() => {
            "no square is vacated while the en-passant field is set".into()
        }
        Some(square) if !game.spawnable(side).has(square) => {
            format!("{name} has no missing man that could stand on {square}")
        }
        _ if !game.men.attackers(!side, game.men.king(side), occupied | shield).is_empty() => {
            format!("{name} is in check, but it is {}'s move in chess", side_name(!side))
        }
        _ => return Ok(()),
    }))
}

impl Inverse {
    /// The first four fields: the position of chess.
    pub(super) fn fen(&self) -> String {
        let rights = RIGHTS.iter().filter(|(rook, _)| self.castling.has(*rook));
        let rights: String = rights.map(|(_, right)| right).collect();
        let rights = if rights.is_empty() { "-" } else { &rights };
        let men = fen::write_men(|square| self.men.on(square));
        let en_passant = self.en_passant.map_or("-".into(), |square| square.to_string());
        format!("{men} {} {rights} {en_passant}", !self.actor)
    }
}

impl fmt::Display for Inverse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let vacated = self.vacated.map_or("-".into(), |square| square.to_string());
        let mark = if self.must_spawn { "!" } else { "" };
        write!(f, "{} {vacated}{mark} {}", self.fen(), self.left)
    }
}

/// The target is the opening array.
impl FromStr for Inverse {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        read(text, opening_array(), DEFAULT_MOVES)
    }
}

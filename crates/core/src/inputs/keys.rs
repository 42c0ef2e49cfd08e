//! The key of each thing on a board, which says where and what it is. A network's file lists the keys
//! of its facts, so a key must never change.

use std::string::String;
use std::vec::Vec;

use crate::base::hash::stable_hash;
use crate::nnue::board_inputs::{BoardInputs, Kind, Source, Views, key};
use crate::{Board, Look, Piece, RulesNotation, Seat, Turn};

/// The sites below this are the board's places.
const FIRST_TRAY: u16 = 0x8000;
const NOWHERE: u16 = u16::MAX;
/// A number has a fact for each of these that it reaches, so that near numbers are alike.
const THRESHOLDS: [u32; 30] = [
    1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24, 28, 32, 40, 48, 56, 64, 72, 80, 88, 96, 128, 192, 256,
    512, 1024, 2048, 4096, 16_384, 65_536,
];

impl BoardInputs {
    /// Sets a bit for each fact that `viewer` sees, and clears the others.
    pub fn list<R: RulesNotation>(&self, game: &R, viewer: Seat, words: &mut [u64]) {
        words.fill(0);
        self.each_key(game, viewer, |key| {
            self.fact(key).into_iter().for_each(|fact| words[fact / 64] |= 1 << (fact % 64));
        });
    }

    #[inline]
    pub(super) fn each_key<R: RulesNotation>(
        &self,
        game: &R,
        viewer: Seat,
        mut emit: impl FnMut(u64),
    ) {
        let view = R::HIDDEN.then(|| game.view(viewer));
        let game = view.as_ref().unwrap_or(game);
        match self.source {
            Source::Grid => {
                let grid = game.grid();
                for (&glyph, cell) in grid.iter().flat_map(|grid| grid.cells()).zip(0..FIRST_TRAY) {
                    glyph.into_iter().for_each(|it| emit(key(cell, Kind::Letter, it.into())));
                }
            }
            Source::Board => game.board().iter().for_each(|it| self.board_keys(it, &mut emit)),
            Source::Facts => return,
            Source::Diagram => diagram_keys(&game.diagram(), &mut emit),
        }
        for seat in Seat::all(game.seats()) {
            let Some(points) = game.points(seat) else { break };
            number_keys(NOWHERE, seat.index(), points, &mut emit);
        }
        if self.views != Views::Sides {
            let mover = if let Turn::Seat(seat) = game.turn() { seat.index() + 1 } else { 0 };
            for detail in [mover, (viewer.index() + 1) << 8, (viewer.index() + 1) << 16 | mover] {
                emit(key(NOWHERE, Kind::Turn, detail as u64));
            }
        }
    }

    #[inline]
    fn board_keys(&self, board: &Board, emit: &mut impl FnMut(u64)) {
        for (place, site) in board.places.iter().zip(0..FIRST_TRAY) {
            heap_keys(site, place.pieces.iter(), emit);
            place.goal.iter().for_each(|goal| emit(key(site, Kind::Goal, code(goal).into())));
        }
        for ((label, slots), site) in board.trays.iter().zip(FIRST_TRAY..NOWHERE) {
            emit(key(site, Kind::Label, stable_hash(label.as_bytes())));
            // The first card in a tray may be the one that was led.
            heap_keys(site, slots.iter().rev().flat_map(|slot| &slot.pieces), emit);
        }
        for &(ends, seat) in board.lines.iter().filter(|_| self.reads_lines) {
            emit(line_key(
                ends.map(|end| end as u16),
                seat.map_or(0, |seat| seat.index() as u8 + 1),
            ));
        }
    }

    /// The facts of a legal move: where it starts, passes and ends, or else its text.
    /// `board` is any of the game's, for the names of its places.
    pub fn facts_of_move<R: RulesNotation>(
        &self,
        game: &R,
        board: &Board,
        seat: Seat,
        mv: R::Move,
    ) -> impl Iterator<Item = usize> {
        move_keys(game, board, seat, mv).into_iter().filter_map(|key| self.fact(key))
    }
}

/// The keys of a stack or a tray: how many there are of each piece, and which comes last.
#[inline]
fn heap_keys<'a>(
    site: u16,
    pieces: impl Iterator<Item = &'a Piece> + Clone,
    emit: &mut impl FnMut(u64),
) {
    let mut top = None;
    for (place, piece) in pieces.clone().enumerate() {
        let earlier = pieces.clone().take(place);
        if let Some(number) = number(piece) {
            number_keys(site, place, number, emit);
            continue;
        }
        let copies = earlier.clone().filter(|&other| other == piece).count().min(255) as u64;
        emit(key(site, Kind::Piece, u64::from(code(piece)) << 8 | copies));
        top = (place > 0).then_some(piece);
        // A card's rank and its suit.
        let Look::Card(text) = &piece.look else { continue };
        for end in [|it: &str| it.chars().next(), |it: &str| it.chars().next_back()] {
            let is_alike =
                |other: &&Piece| matches!(&other.look, Look::Card(it) if end(it) == end(text));
            let alike = earlier.clone().filter(is_alike).count().min(255) as u64;
            emit(key(site, Kind::Letter, u64::from(end(text).unwrap_or(' ')) << 8 | alike));
        }
    }
    top.into_iter().for_each(|top| emit(key(site, Kind::Top, code(top).into())));
}

#[inline]
fn number(piece: &Piece) -> Option<i32> {
    match &piece.look {
        Look::Die(pips) => Some((*pips).into()),
        Look::Text(text) => text.parse().ok(),
        _ => None,
    }
}

#[inline]
fn number_keys(site: u16, slot: usize, number: i32, emit: &mut impl FnMut(u64)) {
    let (slot, size) = (u64::from(slot as u8) << 32, number.unsigned_abs());
    if size < 256 {
        emit(key(site, Kind::Exactly, slot | u64::from(number as u32)));
    }
    for &threshold in THRESHOLDS.iter().take_while(|&&threshold| threshold <= size) {
        emit(key(site, Kind::AtLeast, slot | u64::from(number < 0) << 31 | u64::from(threshold)));
    }
}

/// A number that differs for pieces that look different.
#[inline]
fn code(piece: &Piece) -> u32 {
    let of_text = |text: &String| stable_hash(text.as_bytes()) as u32;
    let (look, detail) = match &piece.look {
        Look::Stone => (0, 0),
        Look::Block => (1, 0),
        Look::Man(letter) => (2, u32::from(*letter)),
        Look::Figure(figure) => (3, figure.letter.into()),
        Look::Card(text) => (4, of_text(text)),
        Look::FaceDown => (5, 0),
        Look::Die(pips) => (6, u32::from(*pips)),
        Look::Text(text) => (7, of_text(text)),
    };
    let seat = piece.seat.map_or(0, |seat| seat.index() as u32 + 1);
    detail << 10 | piece.facing.map_or(0, |way| u32::from(way % 4) + 1) << 7 | seat << 3 | look
}

pub(super) fn line_key([one, other]: [u16; 2], seat: u8) -> u64 {
    key(one.min(other), Kind::Line, u64::from(one.max(other)) << 8 | u64::from(seat))
}

fn diagram_keys(diagram: &str, emit: &mut impl FnMut(u64)) {
    for (line, site) in diagram.lines().zip(FIRST_TRAY..NOWHERE) {
        for (letter, column) in line.chars().zip(0_u64..).filter(|it| !it.0.is_whitespace()) {
            emit(key(site, Kind::Letter, column << 24 | u64::from(letter)));
        }
    }
}

pub(super) fn move_keys<R: RulesNotation>(
    game: &R,
    board: &Board,
    seat: Seat,
    mv: R::Move,
) -> Vec<u64> {
    let (text, seat) = (game.write_move(mv), seat.index() as u64);
    let picks = game.picks(mv).unwrap_or_else(|| board.named_in(&text));
    let site = |name: &String| board.places.iter().position(|place| place.name == *name);
    let mut sites: Vec<_> = picks.iter().filter_map(site).collect();
    if sites.len() > 3 {
        sites.drain(2..sites.len() - 1);
    }
    let picked = sites.iter().rev().zip(0..);
    let picked = picked.map(|(&site, from_end)| key(site as u16, Kind::Pick, from_end << 8 | seat));
    let by_text = key(NOWHERE, Kind::MoveText, stable_hash(text.as_bytes()) << 8 | seat);
    picked.chain(sites.is_empty().then_some(by_text)).collect()
}

//! Kalah: sow a pit's seeds round the board. More seeds win.

use plyworks::{BadInput, Board, Game, Notation, Options, Outcome, Piece, Side};

use super::name;

#[derive(Clone, Hash)]
pub struct Kalah {
    /// Each side's six pits and then its store, in the order of sowing.
    seeds: [u8; 14],
    turn: Side,
}

impl Game for Kalah {
    type Move = usize;
    fn turn(&self) -> Side {
        self.turn
    }
    fn moves(&self, emit: impl FnMut(usize)) {
        (7 * self.turn.index()..).take(6).filter(|&pit| self.seeds[pit] > 0).for_each(emit);
    }
    fn play(&mut self, pit: usize) {
        let (store, mut last) = (7 * self.turn.index() + 6, pit);
        for _ in 0..std::mem::take(&mut self.seeds[pit]) {
            last = (last + if (last + 8) % 14 == store { 2 } else { 1 }) % 14;
            self.seeds[last] += 1;
        }
        if (store - 6..store).contains(&last) && self.seeds[last] == 1 && self.seeds[12 - last] > 0
        {
            self.seeds[store] += 1 + self.seeds[12 - last];
            (self.seeds[last], self.seeds[12 - last]) = (0, 0);
        }
        if self.seeds.chunks(7).any(|row| row[..6] == [0; 6]) {
            for row in self.seeds.chunks_mut(7) {
                row[6] = row.iter_mut().map(std::mem::take).sum();
            }
        }
        self.turn = if last == store { self.turn } else { !self.turn };
    }
    fn outcome(&self) -> Option<Outcome> {
        self.points().filter(|_| self.seeds[..6] == [0; 6]).map(Outcome::by_points)
    }
    fn points(&self) -> Option<[i32; 2]> {
        Some([self.seeds[6].into(), self.seeds[13].into()])
    }
}

impl Notation for Kalah {
    const NAME: &str = "kalah";
    fn start(_: &Options) -> Result<Self, BadInput> {
        Ok(Self { seeds: [6, 6, 6, 6, 6, 6, 0, 6, 6, 6, 6, 6, 6, 0], turn: Side::First })
    }
    fn write_move(&self, pit: usize) -> String {
        name(7, pit as u8)
    }
    fn board(&self) -> Option<Board> {
        Some(Board::squares(7, 2, |column, row| Some(Piece::text(self.seeds[7 * row + column]))))
    }
}

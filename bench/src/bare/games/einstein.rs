//! EinStein würfelt nicht: a die says which man moves. Reach the far corner, or capture every man.

use plyworks::{BadInput, Board, Options, Piece, Rules, RulesNotation, Seat, Turn};

use super::{name, ray};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Die(u8),
    Step(u8, u8),
}

#[derive(Clone, Hash)]
pub struct EinStein {
    /// For each seat, the cells of its men 1 to 6.
    men: [[Option<u8>; 6]; 2],
    die: Option<u8>,
    seat: Seat,
}

impl EinStein {
    fn has_won(&self, seat: Seat) -> bool {
        self.men[seat].contains(&Some([24, 0][seat])) || self.men[seat.next(2)] == [None; 6]
    }
}

impl Rules for EinStein {
    type Move = Move;
    fn seats(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match self.die {
            _ if self.has_won(self.seat.next(2)) || self.has_won(self.seat) => Turn::Over,
            Some(_) => Turn::Seat(self.seat),
            None => Turn::Chance,
        }
    }
    fn moves(&self, mut emit: impl FnMut(Move)) {
        let Some(die) = self.die.map(usize::from) else {
            return (1..=6).map(Move::Die).for_each(emit);
        };
        // If the man is gone, the next higher or the next lower one moves.
        let (men, way) = (&self.men[self.seat], [1, -1][self.seat]);
        let higher = men[die - 1..].iter().flatten().next();
        let lower = men[..die].iter().flatten().next_back().filter(|_| men[die - 1].is_none());
        for &from in higher.into_iter().chain(lower) {
            let steps = [[way, 0], [0, way], [way, way]].map(|way| ray(5, from, way).next());
            steps.into_iter().flatten().for_each(|to| emit(Move::Step(from, to)));
        }
    }
    fn play(&mut self, mv: Move) {
        match mv {
            Move::Die(pips) => self.die = Some(pips),
            Move::Step(from, to) => {
                for man in self.men.as_flattened_mut() {
                    *man = man.filter(|&at| at != to).map(|at| if at == from { to } else { at });
                }
                (self.die, self.seat) = (None, self.seat.next(2));
            }
        }
    }
    fn reward(&self, seat: Seat) -> f32 {
        f32::from(self.has_won(seat))
    }
}

impl RulesNotation for EinStein {
    const NAME: &str = "einstein";
    fn start(_: &Options) -> Result<Self, BadInput> {
        let cells = [0, 1, 5, 2, 6, 10];
        let men = [cells.map(Some), cells.map(|cell| Some(24 - cell))];
        Ok(Self { men, die: None, seat: Seat::First })
    }
    fn write_move(&self, mv: Move) -> String {
        match mv {
            Move::Die(pips) => pips.to_string(),
            Move::Step(from, to) => name(5, from) + &name(5, to),
        }
    }
    fn board(&self) -> Option<Board> {
        let mut board = Board::squares(5, 5, |column, row| {
            Seat::all(2).find_map(|seat| {
                let man =
                    self.men[seat].iter().position(|&at| at == Some((5 * row + column) as u8));
                Some(Piece::man(seat, char::from(b'1' + man? as u8)))
            })
        });
        board.tray(format!("{} to move", self.seat), self.die.map(|pips| ("", Piece::die(pips))));
        Some(board)
    }
}

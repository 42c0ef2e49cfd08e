//! Pig: roll a die as often as you dare. A 1 loses the turn's points; holding banks them.

use plyworks::{BadInput, Board, Options, Piece, Rules, RulesNotation, Seat, Setting, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Roll,
    Hold,
    Die(u16),
}

#[derive(Clone, Hash)]
pub struct Pig {
    pub banked: [u16; 4],
    pub at_stake: u16,
    pub seat: Seat,
    die: u16,
    turn: Turn,
    seats: usize,
}

impl Rules for Pig {
    type Move = Move;
    fn seats(&self) -> usize {
        self.seats
    }
    fn turn(&self) -> Turn {
        self.turn
    }
    #[inline]
    fn moves(&self, mut emit: impl FnMut(Move)) {
        match self.turn {
            Turn::Chance => (1..7).map(Move::Die).for_each(emit),
            _ if self.banked[self.seat] + self.at_stake >= 100 => emit(Move::Hold),
            _ => [Move::Roll, Move::Hold].into_iter().for_each(emit),
        }
    }
    #[inline]
    fn play(&mut self, mv: Move) {
        let (seat, next) = (self.seat, self.seat.next(self.seats));
        match mv {
            Move::Roll => {
                self.turn = Turn::Chance;
                return;
            }
            Move::Die(1) => (self.die, self.at_stake, self.seat) = (1, 0, next),
            Move::Die(pips) => (self.die, self.at_stake) = (pips, self.at_stake + pips),
            Move::Hold => {
                (self.banked[seat], self.at_stake, self.seat) =
                    (self.banked[seat] + self.at_stake, 0, next)
            }
        }
        self.turn = if self.banked[seat] >= 100 { Turn::Over } else { Turn::Seat(self.seat) };
    }
    fn reward(&self, seat: Seat) -> f32 {
        f32::from(self.banked[seat] >= 100)
    }
    fn points(&self, seat: Seat) -> Option<i32> {
        Some(self.banked[seat].into())
    }
}

impl RulesNotation for Pig {
    const NAME: &str = "pig";
    const ABOUT: &str = "Roll on, or hold to bank the rolls; a 1 loses them. First to 100 wins";
    const SETTINGS: &[Setting] = &[Setting::new("seats", "2", "the players, from 2 to 4")];
    fn start(options: &Options) -> Result<Self, BadInput> {
        let (seats, seat) = (options.number("seats", 2..=4)?.unwrap_or(2), Seat::First);
        Ok(Self { banked: [0; 4], at_stake: 0, seat, die: 0, turn: Turn::Seat(seat), seats })
    }
    fn write_move(&self, mv: Move) -> String {
        if let Move::Die(pips) = mv { pips.to_string() } else { format!("{mv:?}").to_lowercase() }
    }
    fn board(&self) -> Option<Board> {
        let (mut board, banked) = (Board::default(), &self.banked[..self.seats]);
        let die = (self.die > 0).then(|| ("", Piece::die(self.die as u8)));
        board.tray("The last roll", die);
        board.tray(format!("At stake for {}", self.seat), [("", Piece::text(self.at_stake))]);
        board.tray("Banked", banked.iter().map(|points| ("", Piece::text(points))));
        Some(board)
    }
    fn end_reason(&self) -> Option<String> {
        Some("it banked 100 points".into())
    }
}

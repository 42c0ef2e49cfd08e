//! A race: roll a die, and move one of your men that far along the track. A rival on the space where
//! he lands goes back to the start. The first to get all their men off the end wins.

use plyworks::{BadInput, Board, Options, Piece, Registry, Rules, RulesKit, RulesNotation};
use plyworks::{Seat, Setting, Turn};

const MEN: usize = 3;
/// The start is space 0, and the track's spaces lie between it and this.
const HOME: u8 = 19;
const ROW: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Move {
    /// Chance takes turns as a player does, so `play` is never random.
    Roll(u8),
    /// A man leaves this space.
    From(u8),
}

#[derive(Clone, Hash)]
struct Race {
    seats: usize,
    /// Each seat's men by their spaces, in order.
    men: [[u8; MEN]; 4],
    seat: Seat,
    die: Option<u8>,
}

impl Race {
    fn new(seats: usize) -> Self {
        Self { seats, men: [[0; MEN]; 4], seat: Seat::First, die: None }
    }

    fn is_home(&self, seat: Seat) -> bool {
        self.men[seat] == [HOME; MEN]
    }

    fn end_of(&self, from: u8) -> u8 {
        HOME.min(from + self.die.unwrap_or(0))
    }
}

/// Each seat has a start and a home of its own.
fn space_name(space: u8, seat: Seat) -> String {
    match space {
        0 => Race::SIDES[seat.index()].into(),
        HOME => format!("{}-home", Race::SIDES[seat.index()]),
        _ => space.to_string(),
    }
}

impl Rules for Race {
    type Move = Move;

    fn seats(&self) -> usize {
        self.seats
    }

    fn turn(&self) -> Turn {
        match self.die {
            _ if Seat::all(self.seats).any(|seat| self.is_home(seat)) => Turn::Over,
            Some(_) => Turn::Seat(self.seat),
            None => Turn::Chance,
        }
    }

    fn moves(&self, emit: impl FnMut(Move)) {
        if self.die.is_none() {
            return (1..=6).map(Move::Roll).for_each(emit);
        }
        let spaces = self.men[self.seat].chunk_by(u8::eq).map(|men| men[0]);
        spaces.filter(|&space| space < HOME).map(Move::From).for_each(emit);
    }

    fn play(&mut self, mv: Move) {
        let from = match mv {
            Move::Roll(pips) => return self.die = Some(pips),
            Move::From(space) => space,
        };
        let to = self.end_of(from);
        for (seat, men) in Seat::all(self.seats).zip(&mut self.men) {
            if seat == self.seat {
                men.iter_mut().filter(|man| **man == from).take(1).for_each(|man| *man = to);
            } else if to < HOME {
                men.iter_mut().filter(|man| **man == to).for_each(|man| *man = 0);
            }
            men.sort_unstable();
        }
        (self.seat, self.die) = (self.seat.next(self.seats), None);
    }

    /// From 0 to 1, once the game is over.
    fn reward(&self, seat: Seat) -> f32 {
        f32::from(self.is_home(seat))
    }

    /// The spaces that its men have covered. Searches can judge a position by this.
    fn points(&self, seat: Seat) -> Option<i32> {
        Some(self.men[seat].map(i32::from).iter().sum())
    }
}

impl RulesNotation for Race {
    const NAME: &str = "my-game";
    const ABOUT: &str = "Race your men home by the die; a man that is landed on starts again";
    const SIDES: &[&str] = &["Red", "Blue", "Green", "Yellow"];
    const SETTINGS: &[Setting] = &[Setting::new("seats", "2", "the players, from 2 to 4")];

    fn start(options: &Options) -> Result<Self, BadInput> {
        Ok(Self::new(options.number("seats", 2..=4)?.unwrap_or(2)))
    }

    /// A move whose text names two places is made by picking them in order.
    fn write_move(&self, mv: Move) -> String {
        match mv {
            Move::Roll(pips) => pips.to_string(),
            Move::From(from) => {
                [from, self.end_of(from)].map(|it| space_name(it, self.seat)).join("-")
            }
        }
    }

    /// The track winds upwards from the bottom left. A network learns from this too.
    fn board(&self) -> Option<Board> {
        let mut board = Board::default();
        let men_on = |space, seat: Seat| {
            self.men[seat]
                .into_iter()
                .filter(move |&man| man == space)
                .map(move |_| Piece::stone(seat))
        };
        for space in 1..HOME {
            let (row, step) = ((space - 1) / ROW, (space - 1) % ROW);
            let column = if row % 2 == 0 { step } else { ROW - 1 - step };
            let men = Seat::all(self.seats).flat_map(|seat| men_on(space, seat));
            board.place(space.to_string(), [column.into(), row.into()], men);
            if space > 1 {
                board.line(&(space - 1).to_string(), &space.to_string());
            }
        }
        for (seat, column) in Seat::all(self.seats).zip(0_u8..) {
            let end = [ROW - 1 - column, (HOME - 1).div_ceil(ROW)].map(f32::from);
            board.place(space_name(0, seat), [column.into(), -1.0], men_on(0, seat));
            board.place(space_name(HOME, seat), end, men_on(HOME, seat));
        }
        let label = match self.turn() {
            Turn::Over => "The race is over".into(),
            _ => format!("{}'s die", Self::SIDES[self.seat.index()]),
        };
        board.tray(label, self.die.map(|pips| ("", Piece::die(pips))));
        Some(board)
    }
}

fn main() -> std::process::ExitCode {
    plyworks_cli::run(&Registry::default().with(RulesKit::<Race>::new()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_games_show_no_mistake() {
        for seats in 2..=4 {
            plyworks::check_rules_notation(&Race::new(seats), 1000).unwrap();
        }
    }

    #[test]
    fn a_man_that_is_landed_on_starts_again() {
        let mut game = Race::new(2);
        game.read_moves("4 Red-4 4 Blue-4").unwrap().into_iter().for_each(|mv| game.play(mv));
        assert_eq!(game.men[..2], [[0, 0, 0], [0, 0, 4]]);
    }
}

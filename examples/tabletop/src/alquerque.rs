//! Alquerque, the forerunner of draughts: jump over the other side's men along the lines, until none is left.

use plyworks::{BadInput, Board, Game, Notation, Options, Outcome, Piece, Side};

/// A game ends after so many plies without a capture.
const QUIET_PLIES: u8 = 40;
const WAYS: [[i8; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// The next point along a line. The points are counted from a1 along the rows, and only every other one has diagonals.
fn step(point: u8, [right, up]: [i8; 2]) -> Option<u8> {
    let (column, row) = (point as i8 % 5 + right, point as i8 / 5 + up);
    let has_line = point.is_multiple_of(2) || right == 0 || up == 0;
    (has_line && (0..5).contains(&column) && (0..5).contains(&row))
        .then(|| (5 * row + column) as u8)
}

fn name(point: u8) -> String {
    format!("{}{}", char::from(b'a' + point % 5), point / 5 + 1)
}

/// The points that a man visits, and the men that it takes on the way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move {
    path: [u8; 13],
    length: usize,
    taken: u32,
}

impl Move {
    fn from(point: u8) -> Self {
        Self { path: [point; 13], length: 1, taken: 0 }
    }

    fn to(mut self, point: u8, taken: u32) -> Self {
        self.path[self.length] = point;
        Self { length: self.length + 1, taken: self.taken | taken, ..self }
    }

    fn end(&self) -> u8 {
        self.path[self.length - 1]
    }
}

#[derive(Clone, Hash)]
pub struct Alquerque {
    /// Each side's men, with a bit for each point.
    men: [u32; 2],
    turn: Side,
    quiet_plies: u8,
}

impl Alquerque {
    /// Gives every way to go on jumping for as long as it can.
    fn jumps(&self, so_far: Move, emit: &mut dyn FnMut(Move)) {
        let enemies = self.men[(!self.turn).index()] & !so_far.taken;
        let filled = enemies | self.men[self.turn.index()] & !(1 << so_far.path[0]);
        let mut is_last = so_far.taken != 0;
        for way in WAYS {
            if let Some(over) = step(so_far.end(), way).filter(|over| enemies >> over & 1 == 1)
                && let Some(to) = step(over, way).filter(|to| filled >> to & 1 == 0)
            {
                is_last = false;
                self.jumps(so_far.to(to, 1 << over), emit);
            }
        }
        if is_last {
            emit(so_far);
        }
    }

    fn owner(&self, point: usize) -> Option<Side> {
        [Side::First, Side::Second]
            .into_iter()
            .find(|side| self.men[side.index()] >> point & 1 == 1)
    }
}

impl Game for Alquerque {
    type Move = Move;
    fn turn(&self) -> Side {
        self.turn
    }
    fn moves(&self, mut emit: impl FnMut(Move)) {
        let own = (0..25).filter(|&point| self.owner(point.into()) == Some(self.turn));
        let mut must_jump = false;
        for from in own.clone() {
            self.jumps(Move::from(from), &mut |mv| (must_jump, ()) = (true, emit(mv)));
        }
        for from in own.filter(|_| !must_jump) {
            let free = WAYS.into_iter().filter_map(|way| step(from, way));
            free.filter(|&to| self.owner(to.into()).is_none())
                .for_each(|to| emit(Move::from(from).to(to, 0)));
        }
    }
    fn play(&mut self, mv: Move) {
        self.men[self.turn.index()] ^= 1 << mv.path[0] ^ 1 << mv.end();
        self.turn = !self.turn;
        self.men[self.turn.index()] &= !mv.taken;
        self.quiet_plies = if mv.taken == 0 { self.quiet_plies + 1 } else { 0 };
    }
    fn outcome(&self) -> Option<Outcome> {
        let mut can_move = false;
        self.moves(|_| can_move = true);
        let by_points =
            self.points().filter(|_| self.quiet_plies >= QUIET_PLIES).map(Outcome::by_points);
        if can_move { by_points } else { Some(Outcome::Win(!self.turn)) }
    }
    fn points(&self) -> Option<[i32; 2]> {
        Some(self.men.map(|men| men.count_ones() as i32))
    }
}

/// The lead in men of the side to move.
pub fn evaluate(game: &Alquerque) -> i32 {
    let [own, other] =
        [game.turn, !game.turn].map(|side| game.men[side.index()].count_ones() as i32);
    150 * (own - other)
}

impl Notation for Alquerque {
    const NAME: &str = "alquerque";
    const ABOUT: &str = "Step along a line, or jump an enemy to take it. You must jump if you can, and go on jumping. A side with no move loses";
    const SIDES: [&str; 2] = ["White", "Black"];
    fn start(_: &Options) -> Result<Self, BadInput> {
        Ok(Self { men: [0x0000_63ff, 0x01ff_8c00], turn: Side::First, quiet_plies: 0 })
    }
    fn write_move(&self, mv: Move) -> String {
        let points = Vec::from_iter(mv.path[..mv.length].iter().copied().map(name));
        points.join(if mv.taken == 0 { "-" } else { "x" })
    }
    fn board(&self) -> Option<Board> {
        let mut board =
            Board::points(5, 5, |column, row| self.owner(5 * row + column).map(Piece::stone));
        for from in 0..25 {
            let later = WAYS.into_iter().filter_map(|way| step(from, way)).filter(|&to| to > from);
            later.for_each(|to| board.line(&name(from), &name(to)));
        }
        Some(board)
    }
    fn encode(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.men.into_iter().flat_map(u32::to_le_bytes));
        bytes.extend([self.turn.index() as u8, self.quiet_plies]);
    }
    fn end_reason(&self) -> Option<String> {
        Some(match self.quiet_plies {
            _ if self.men.contains(&0) => "it took every man".into(),
            QUIET_PLIES.. => {
                format!("{QUIET_PLIES} plies passed without a capture, so the men are counted")
            }
            _ => "the other side cannot move".into(),
        })
    }
}

use plyworks::{BadInput, ByTerms, Facts, Game, Grid, Kit, Notation, Options, Outcome, Side};

const START: [u64; 2] = [0x0810 << 24, 0x1008 << 24];
const CORNERS: u64 = 0x8100_0000_0000_0081;
const INNER: u64 = 0x7e7e_7e7e_7e7e_7e7e;
const WAYS: [i32; 8] = [1, 7, 8, 9, -1, -7, -8, -9];

/// The unbroken rows of `enemies` that lead one way from some squares, and what lies past them.
fn rows(from: u64, enemies: u64, way: i32) -> (u64, u64) {
    let step = |squares: u64| if way > 0 { squares << way } else { squares >> -way };
    let enemies = if way % 8 == 0 { enemies } else { enemies & INNER }; // No row wraps round.
    let rows = (0..6).fold(0, |rows, _| step(from | rows) & enemies);
    (rows, step(rows))
}

/// Each side's discs are bits, from a1 along the rows.
#[derive(Clone, Hash)]
struct Othello {
    discs: [u64; 2],
    turn: Side,
}

impl Othello {
    fn placements(&self, side: Side) -> u64 {
        let [own, enemies] = [side, !side].map(|side| self.discs[side.index()]);
        WAYS.iter().fold(0, |ends, &way| ends | rows(own, enemies, way).1) & !(own | enemies)
    }
}

impl Game for Othello {
    type Move = Option<u8>; // A square, or a pass.
    fn turn(&self) -> Side {
        self.turn
    }
    fn moves(&self, mut emit: impl FnMut(Option<u8>)) {
        match self.placements(self.turn) {
            0 => emit(None),
            open => (0..64).filter(|square| open >> square & 1 == 1).map(Some).for_each(emit),
        }
    }
    fn play(&mut self, mv: Option<u8>) {
        let (own, other, disc) =
            (self.turn.index(), (!self.turn).index(), mv.map_or(0, |at| 1 << at));
        for (row, end) in WAYS.map(|way| rows(disc, self.discs[other], way)) {
            if end & self.discs[own] != 0 {
                self.discs[own] |= disc | row;
                self.discs[other] &= !row;
            }
        }
        self.turn = !self.turn;
    }
    fn outcome(&self) -> Option<Outcome> {
        let is_over = self.placements(self.turn) == 0 && self.placements(!self.turn) == 0;
        self.points().filter(|_| is_over).map(Outcome::by_points)
    }
    fn points(&self) -> Option<[i32; 2]> {
        Some(self.discs.map(|discs| discs.count_ones() as i32))
    }
    const FACTS: usize = 128;
    fn facts(&self, side: Side, facts: &mut Facts) {
        facts.add_bits(self.discs[side.index()], 64);
        facts.add_bits(self.placements(side), 64);
    }
}

impl Notation for Othello {
    const NAME: &str = "othello";
    const ABOUT: &str = "Trap rows of discs to turn them over; more discs win";
    const SIDES: [&str; 2] = ["Black", "White"];
    fn start(_: &Options) -> Result<Self, BadInput> {
        Ok(Self { discs: START, turn: Side::First })
    }
    fn write_move(&self, mv: Option<u8>) -> String {
        mv.map_or("pass".into(), |at| format!("{}{}", char::from(b'a' + at % 8), at / 8 + 1))
    }
    fn grid(&self) -> Option<Grid> {
        let has = |side: usize, at: usize| self.discs[side] >> at & 1 == 1;
        let glyph = |at| has(0, at).then_some('X').or(has(1, at).then_some('O'));
        Some(Grid::new(8, 8, |column, row| glyph(8 * row + column)))
    }
}

fn terms(game: &Othello) -> [(&'static str, i32); 2] {
    let lead = |of: &dyn Fn(Side) -> u64| {
        of(game.turn).count_ones() as i32 - of(!game.turn).count_ones() as i32
    };
    let corners = lead(&|side| game.discs[side.index()] & CORNERS);
    [("corners", 200 * corners), ("mobility", 25 * lead(&|side| game.placements(side)))]
}

fn main() -> std::process::ExitCode {
    plyworks_cli::run(&plyworks::Registry::default().with(Kit::new().evaluator(ByTerms(terms))))
}

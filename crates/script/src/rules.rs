//! A script's position under each trait of rules.

use plyworks::{BadInput, Board, Evaluator, Game, Grid, Notation, Options, Outcome, Rewards, Rng};
use plyworks::{Rules, RulesNotation, Seat, Setting, Side, Turn};

use crate::{Picture, Scripted};

/// A script's position in a game with chance, hidden information or any number of seats.
#[derive(Clone, Hash)]
pub(crate) struct Seated<const HIDDEN: bool>(pub(crate) Scripted);

/// The script's own evaluation, if it has one.
#[derive(Clone)]
pub(crate) struct ScriptEvaluator(pub(crate) bool);

impl Evaluator<Scripted> for ScriptEvaluator {
    fn evaluate(&mut self, game: &Scripted) -> i32 {
        if self.0 { game.evaluation() } else { 0 }
    }
}

fn outcome_of(rewards: Rewards) -> Outcome {
    rewards.winner().map_or(Outcome::Draw, |seat| Outcome::Win(seat.side()))
}

impl Game for Scripted {
    type Move = u64;
    const SLOW: bool = true;

    fn turn(&self) -> Side {
        self.mover().seat().map_or(Side::First, Seat::side)
    }

    fn moves(&self, emit: impl FnMut(u64)) {
        self.ids().iter().copied().for_each(emit);
    }

    fn play(&mut self, mv: u64) {
        self.advance(mv);
    }

    fn after(&self, mv: u64) -> Self {
        self.child(mv)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.end().map(outcome_of)
    }

    fn points(&self) -> Option<[i32; 2]> {
        Some([self.script().points(Seat::First)?, self.script().points(Seat::Second)?])
    }

    fn move_count(&self) -> usize {
        self.count()
    }

    fn random_move(&self, rng: &mut Rng) -> Option<u64> {
        self.draw(false, rng)
    }

    fn random_outcome(&self, rng: &mut Rng, stop: &mut dyn FnMut() -> bool) -> Option<Outcome> {
        Some(self.play_out(rng, stop).map_or(Outcome::Draw, outcome_of))
    }
}

impl<const HIDDEN: bool> Rules for Seated<HIDDEN> {
    type Move = u64;
    const HIDDEN: bool = HIDDEN;
    const SLOW: bool = true;

    fn seats(&self) -> usize {
        self.0.table.seats()
    }

    fn turn(&self) -> Turn {
        self.0.end().map_or_else(|| self.0.mover(), |_| Turn::Over)
    }

    fn moves(&self, emit: impl FnMut(u64)) {
        self.0.moves(emit);
    }

    fn play(&mut self, mv: u64) {
        self.0.advance(mv);
    }

    fn after(&self, mv: u64) -> Self {
        Self(self.0.child(mv))
    }

    fn reward(&self, seat: Seat) -> f32 {
        self.0.end().unwrap_or(Rewards::even(self.seats()))[seat]
    }

    fn weight(&self, mv: u64) -> f32 {
        self.0.weights().map_or(1.0, |weights| weights[self.0.place(mv)])
    }

    fn team(&self, seat: Seat) -> usize {
        self.0.table.traits.teams.as_ref().map_or(seat.index(), |teams| teams[seat.index()])
    }

    fn points(&self, seat: Seat) -> Option<i32> {
        self.0.script().points(seat)
    }

    fn fewer_points_win(&self) -> bool {
        self.0.table.traits.fewer_points_win
    }

    fn hide(&mut self, seat: Seat) {
        if HIDDEN {
            self.0.replace(self.0.derive("view", |script| script.view(seat)));
        }
    }

    fn redeal(&mut self, seat: Seat, rng: &mut Rng) {
        if HIDDEN {
            self.0.replace(self.0.derive("redeal", |script| script.redeal(seat, rng.bits())));
        }
    }

    fn sees(&self, seat: Seat, mv: u64) -> bool {
        !HIDDEN || self.0.is_seen(seat, mv)
    }

    fn random_move(&self, rng: &mut Rng) -> Option<u64> {
        self.0.draw(self.turn() == Turn::Chance, rng)
    }
}

/// The notation, which is the same under both traits. Its names come from the rulebook.
macro_rules! notation {
    () => {
        const NAME: &'static str = "script";
        const SETTINGS: &'static [Setting] = &[
            Setting::new("variant", "", "tells this opening position from the game's others"),
            Setting::new("rules", "", "the class, in the records of version 1"),
        ];

        fn start(_: &Options) -> Result<Self, BadInput> {
            Err(BadInput::new("a script's game starts from one of its positions"))
        }

        fn write_move(&self, mv: u64) -> String {
            let position = self.as_ref();
            position.find(mv).map(|place| position.names()[place].clone()).unwrap_or_default()
        }

        fn diagram(&self) -> String {
            let script = self.as_ref().script();
            let drawn = || match script.picture()? {
                Picture::Grid(grid) => Some(grid.to_string()),
                Picture::Board(board) => Some(board.to_string()),
            };
            // A registry refuses a game whose diagram is empty.
            script.diagram().or_else(drawn).filter(|text| !text.is_empty()).unwrap_or(" ".into())
        }

        fn grid(&self) -> Option<Grid> {
            let Picture::Grid(grid) = self.as_ref().script().picture()? else { return None };
            Some(grid)
        }

        fn board(&self) -> Option<Board> {
            Some(match self.as_ref().script().picture()? {
                Picture::Grid(grid) => grid.into(),
                Picture::Board(board) => board,
            })
        }

        fn picks(&self, mv: u64) -> Option<Vec<String>> {
            self.as_ref().script().picks(self.as_ref().find(mv)?)
        }

        fn encode(&self, bytes: &mut Vec<u8>) {
            bytes.extend(self.as_ref().identity().to_le_bytes());
        }
    };
}

impl AsRef<Self> for Scripted {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl<const HIDDEN: bool> AsRef<Scripted> for Seated<HIDDEN> {
    fn as_ref(&self) -> &Scripted {
        &self.0
    }
}

impl Notation for Scripted {
    notation!();
}

impl<const HIDDEN: bool> RulesNotation for Seated<HIDDEN> {
    notation!();
}

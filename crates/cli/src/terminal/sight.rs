//! What the people at the screen may see of a game.

use plyworks::{AnyGame, Seat, Turn, UNSEEN};

pub(super) struct Sight {
    /// The game, or the viewer's view of it.
    pub(super) game: Box<dyn AnyGame>,
    /// The person whose hand is shown, if anything is hidden and the game is not just watched.
    pub(super) viewer: Option<Seat>,
    /// The person that the screen must be passed to before anything more is shown.
    pub(super) handover: Option<Seat>,
    /// The moves as people read them, with who made each.
    pub(super) moves: Vec<(Turn, String)>,
    /// The squares of the last.
    pub(super) last_squares: Vec<usize>,
}

impl Sight {
    pub(super) fn new(game: &dyn AnyGame) -> Self {
        let (moves, last_squares) = (Vec::new(), Vec::new());
        Self { game: game.boxed_clone(), viewer: None, handover: None, moves, last_squares }
    }

    pub(super) fn update(&mut self, game: &dyn AnyGame, people: &[Seat]) {
        let is_secret = game.nature().is_hidden && !game.is_over();
        let mover = game.mover().filter(|seat| people.contains(seat));
        let present = self.viewer.filter(|seat| people.contains(seat));
        self.viewer = present.or(people.first().copied()).filter(|_| is_secret);
        self.handover = mover.filter(|_| self.viewer.is_some() && self.viewer != mover);
        self.game = self.viewer.map_or_else(|| game.boxed_clone(), |seat| game.seen_by(seat));

        let (mut earlier, seen) = (game.boxed_clone(), self.game.played());
        (self.moves, self.last_squares) = (Vec::new(), Vec::new());
        for mv in seen.iter().rev() {
            earlier.take_back();
            let shown = earlier.show_line(std::slice::from_ref(mv)).pop().filter(|_| mv != UNSEEN);
            if self.moves.is_empty() && shown.is_some() {
                self.last_squares = earlier.squares(mv);
            }
            let turn = earlier.mover().map_or(Turn::Chance, Turn::Seat);
            self.moves.push((turn, shown.unwrap_or(UNSEEN.into())));
        }
        self.moves.reverse();
    }

    /// The last move, or all of chance's since a seat moved.
    pub(super) fn latest(&self) -> String {
        let Some(run) = self.moves.chunk_by(|a, b| a.0 == b.0).next_back() else {
            return String::new();
        };
        match run[0].0 {
            Turn::Seat(seat) if run[run.len() - 1].1 == UNSEEN => {
                format!("{} makes a hidden move", self.game.seat_name(seat))
            }
            Turn::Seat(seat) => {
                format!("{} plays {}", self.game.seat_name(seat), run[run.len() - 1].1)
            }
            _ => format!("chance: {}", Vec::from_iter(run.iter().map(|mv| &*mv.1)).join(" ")),
        }
    }

    /// What is shown in place of the game, while the screen changes hands.
    pub(super) fn cover(&self) -> Option<String> {
        let name = self.game.seat_name(self.handover?);
        Some(format!("It is the turn of {name}. Let no one else look, and press Enter."))
    }
}

//! A game in progress whose type is known only at run time.

use std::any::Any;

use self::sealed::Typed;
use crate::{
    BadInput, Board, Fittable, GameInfo, Grid, Indexable, Nature, Outcome, Rewards, Seat, Side,
};
use crate::{Midway, Phase, Spec, Step, Term, Trainable, Transcript, Turn, Weights};

/// No other crate can name these, so none can implement `AnyGame`, which may thus gain methods.
pub(super) mod sealed {
    use crate::play::any_player::Native;
    use crate::play::think::Listener;
    use crate::play::{Guide, Origin};
    use crate::{
        AnyGame, Decision, Fittable, Limits, Motif, Nature, Profile, Report, Rewards, Seat, Term,
        ThinkError, Trainable,
    };

    /// What the rest of this module needs done with the game's own types.
    pub trait Typed {
        fn origin(&self) -> &Origin;
        fn survey(&self) -> Nature;
        fn measure(&self) -> Profile;
        fn key(&self) -> u64;
        fn explain(&self) -> Vec<Term>;
        /// The evaluator's terms, without a network.
        fn own_terms(&self) -> Vec<Term>;
        fn own_motifs(&self, line: &[String]) -> Vec<Motif>;
        /// A move that wins at once.
        fn winning_move(&self) -> Option<String>;
        fn last_move(&self) -> Option<String>;
        fn in_danger(&self) -> bool;
        fn is_noisy(&self, mv: &str) -> bool;
        /// The position after a null move, if the evaluator knows of one.
        fn passed(&self) -> Option<Box<dyn AnyGame>>;
        fn own_picks(&self, mv: &str) -> Option<Vec<String>>;
        fn estimate(&self) -> Option<Rewards>;
        fn can_win(&self, seat: Seat) -> bool;
        fn as_trainable(&self) -> &dyn Trainable;
        fn as_fittable(&self) -> Option<&dyn Fittable>;
        fn search(
            &self,
            player: &mut dyn Native,
            limits: &Limits,
            guide: Guide,
            listener: Listener<String>,
        ) -> Result<Report<String>, ThinkError>;
        fn search_place(
            &self,
            player: &mut dyn Native,
            limits: &Limits,
        ) -> Result<Decision, ThinkError>;
    }
}

/// A position as plain data.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// The position as text.
    pub position: String,
    /// A picture of it, in lines of plain text.
    pub diagram: String,
    /// Who moves now.
    pub turn: Turn,
    /// The legal moves; none if the game is over.
    pub moves: Vec<String>,
    /// What each seat earned, if the game is over.
    pub rewards: Option<Rewards>,
    /// Each seat's points, in a game that has them.
    pub points: Option<Vec<i32>>,
}

/// A game in progress, with its history, worked through text. A [`Registry`](crate::Registry)
/// starts one. A call that fails changes nothing.
///
/// These methods serve play. A database, a trainer and a fit each have a trait of their own.
pub trait AnyGame: ByPlace + Typed + Send + Sync {
    /// The position as text.
    fn position(&self) -> String;

    /// A picture of the position, in lines of plain text.
    fn diagram(&self) -> String;

    /// The position as glyphs on a board, if it is one.
    fn grid(&self) -> Option<Grid>;

    /// The position as places and pieces, if the game describes it so.
    fn board(&self) -> Option<Board>;

    /// If a person makes this move [in parts](crate::RulesNotation::midway): how things stand after some of them.
    fn midway(&self, made: &[String]) -> Option<Midway>;

    /// Why the game has ended, in a few words, if it has and the game can say.
    fn end_reason(&self) -> Option<String>;

    /// The stage that the game has reached, if it can say.
    fn phase(&self) -> Option<Phase>;

    /// The number of seats.
    fn seats(&self) -> usize;

    /// The seat to move; `None` for chance. A finished [`Game`](crate::Game) still has one, since a
    /// recorded game may go on past a draw.
    fn mover(&self) -> Option<Seat>;

    /// What each seat earned, or `None` while the game goes on. A third repetition is a draw.
    fn rewards(&self) -> Option<Rewards>;

    /// Each seat's points, in a game that has them.
    fn points(&self) -> Option<Vec<i32>>;

    /// The legal moves; none if the game is over.
    fn legal_moves(&self) -> Vec<String>;

    /// The moves played since the start, or since [`set_position`](Self::set_position).
    fn played(&self) -> Vec<String>;

    /// The position from which those moves were played, unless it is the opening one.
    fn start(&self) -> Option<String>;

    /// A line from here as people like to read it, such as in SAN. It ends before any illegal move.
    fn show_line(&self, line: &[String]) -> Vec<String>;

    /// Starts afresh from a position, written as [`position`](Self::position) writes it.
    fn set_position(&mut self, position: &str) -> Result<(), BadInput>;

    /// In a game with many opening positions, such as seeded boards: the one that `seed` gives,
    /// unless the game's options have chosen one.
    fn deal(&self, seed: u64) -> Option<String>;

    /// Plays one move.
    fn play(&mut self, mv: &str) -> Result<(), BadInput>;

    /// Plays one move of a recorded game, which may go past a draw that no one claimed.
    fn replay(&mut self, mv: &str) -> Result<(), BadInput>;

    /// Plays a list of moves.
    fn play_moves(&mut self, moves: &str) -> Result<(), BadInput>;

    /// Takes back the last move, and says whether there was one.
    fn take_back(&mut self) -> bool;

    /// For each legal move, the number of ways to play `depth` plies that begin with it.
    fn perft(&self, depth: u32) -> Vec<(String, u64)>;

    /// Plays at random from the opening position until it has seen so many positions, and names the
    /// first mistake in the game's rules or notation.
    #[cfg(not(target_family = "wasm"))]
    fn check(&self, positions: usize) -> Result<(), crate::Flaw>;

    /// The game as a seat sees it. If it hides anything, this is a view: it holds nothing that the
    /// seat has not seen, [a move that it did not see](crate::UNSEEN) is `?`, and no move can be played in it.
    fn seen_by(&self, seat: Seat) -> Box<dyn AnyGame>;

    /// A copy of the game, with its history.
    fn boxed_clone(&self) -> Box<dyn AnyGame>;

    /// The position in the game's own type, which for a [`Game`](crate::Game) is inside a
    /// [`TwoSides`](crate::TwoSides).
    fn typed(&self) -> &dyn Any;

    /// The position as a database sees it.
    fn indexable(&self) -> Box<dyn Indexable>;
}

/// Play without text: a move is its place among the legal ones, in the game's order, from 0.
pub trait ByPlace {
    /// The number of legal moves; 0 if the game is over.
    fn move_count(&self) -> usize;

    /// Plays the move in this place, and says whether there was one.
    fn play_place(&mut self, place: usize) -> bool;

    /// The place that each of the moves [played](AnyGame::played) had.
    fn places(&self) -> Vec<u32>;

    /// If chance is to move: the probability of each of its moves.
    fn odds(&self) -> Vec<f64>;

    /// The number of the game's [actions](crate::Notation::ACTIONS), and that of each legal move.
    fn actions(&self) -> (usize, Vec<usize>);

    /// The number of moves that chance has made.
    fn roll_count(&self) -> usize;
}

impl dyn AnyGame + '_ {
    /// What game this is, and which players it has.
    pub fn info(&self) -> &GameInfo {
        &self.origin().info
    }

    /// The spec that it was started from.
    pub fn spec(&self) -> &Spec {
        &self.origin().spec
    }

    /// What kind of game it is.
    pub fn nature(&self) -> &Nature {
        self.origin().measures.nature.get_or_init(|| self.survey())
    }

    /// What the game calls a seat.
    pub fn seat_name(&self, seat: Seat) -> &'static str {
        self.info().sides.get(seat.index()).copied().unwrap_or(seat.name())
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.rewards().is_some()
    }

    /// Who moves now.
    pub fn turn(&self) -> Turn {
        if self.is_over() { Turn::Over } else { self.mover().map_or(Turn::Chance, Turn::Seat) }
    }

    /// In a game for two sides: the [one to move](AnyGame::mover).
    pub fn side(&self) -> Side {
        self.mover().map_or(Side::First, Seat::side)
    }

    /// In a game for two sides: how it ended.
    pub fn outcome(&self) -> Option<Outcome> {
        self.rewards()?.outcome()
    }

    /// What each seat earns if some give up or forfeit. Their teams get nothing, and the others share 1.
    pub fn rewards_without(&self, losers: &[Seat]) -> Rewards {
        let teams = &self.nature().teams[..];
        let has_lost = |team: usize| losers.iter().any(|&seat| teams[seat] == team);
        let left = (0..self.nature().team_count()).filter(|&team| !has_lost(team)).count();
        Rewards::new(
            self.seats(),
            |seat| if has_lost(teams[seat]) { 0.0 } else { 1.0 / left as f32 },
        )
    }

    /// Whether the game is drawn, not lost, if the side to move runs out of time: so it is if the
    /// other side [cannot win](crate::Game::can_win).
    pub fn is_drawn_on_time(&self) -> bool {
        !self.can_win((!self.side()).into())
    }

    /// [Replays](AnyGame::replay) a step of a transcript, or sets the position to which it leaps.
    pub fn follow(&mut self, step: &Step) -> Result<(), BadInput> {
        match &step.leap {
            Some(position) => self.set_position(position),
            None => self.replay(&step.mv),
        }
    }

    /// The game as it may be shown to a player that has no seat yet.
    pub(crate) fn public(&self) -> Box<dyn AnyGame> {
        let mut game = self.boxed_clone();
        if self.nature().is_hidden {
            game.set_position("").expect("the opening position can be set");
        }
        game
    }

    /// The position as plain data.
    pub fn view(&self) -> View {
        View {
            position: self.position(),
            diagram: self.diagram(),
            turn: self.turn(),
            moves: self.legal_moves(),
            rewards: self.rewards(),
            points: self.points(),
        }
    }

    /// The game so far, to be written down.
    pub fn transcript(&self) -> Transcript {
        let mut transcript = Transcript::new(self.spec().to_string());
        (transcript.start, transcript.result) = (self.start(), self.rewards());
        transcript.players.resize(self.seats(), String::new());
        transcript.steps = self.played().into_iter().map(Step::new).collect();
        transcript
    }

    /// The places in the grid that a legal move concerns: the squares that its text names, in that
    /// order, or else those that it changes.
    pub fn squares(&self, mv: &str) -> Vec<usize> {
        let (Some(grid), Ok(mv)) = (self.grid(), self.indexable().canonical(mv)) else {
            return Vec::new();
        };
        let named = grid.named_in(&mv);
        let next = || {
            let mut next = self.boxed_clone();
            next.replay(&mv).ok().and_then(|()| next.grid())
        };
        let Some(next) = named.is_empty().then(next).flatten() else { return named };
        let pairs = grid.cells().iter().zip(next.cells()).enumerate();
        pairs.filter(|(_, (before, after))| before != after).map(|(cell, _)| cell).collect()
    }

    /// The names of the places that a person [picks](crate::Notation::picks) for a legal move, as the
    /// game writes it. `board` is the present one.
    pub fn picks(&self, board: &Board, mv: &str) -> Vec<String> {
        let changed = || {
            // What a move turns up is not for its player to see beforehand.
            let mut next = (!self.nature().is_hidden).then(|| self.boxed_clone())?;
            let next = next.replay(mv).ok().and_then(|()| next.board())?;
            let pairs = board.places.iter().zip(&next.places);
            let changed = pairs.filter(|(before, after)| before.pieces != after.pieces);
            Some(Vec::from_iter(changed.map(|(place, _)| place.name.to_string())))
        };
        let named = || Some(board.named_in(mv)).filter(|names| !names.is_empty());
        let picks = self.own_picks(mv).or_else(named);
        picks.or_else(|| changed().filter(|names| names.len() <= 2)).unwrap_or_default()
    }

    /// The parts of the evaluation, for the side to move.
    pub fn terms(&self) -> Vec<Term> {
        self.rewards().map_or_else(|| self.explain(), |_| Vec::new())
    }

    /// The position's [key in a database](crate::Notation::encode).
    pub fn encode(&self) -> Vec<u8> {
        self.indexable().encode()
    }

    /// The evaluator's [weights](Fittable::weights).
    pub fn weights(&self) -> Option<Weights> {
        self.as_fittable()?.weights()
    }

    /// The game as a network's trainer sees it.
    pub fn trainable(&self) -> &dyn Trainable {
        self.as_trainable()
    }

    /// The game as a fit of its weights sees it.
    pub fn fittable(&self) -> Result<&dyn Fittable, BadInput> {
        self.as_fittable().ok_or_else(|| self.needs_two_sides("fitting"))
    }

    /// The error for something that only a [`Game`](crate::Game) can do.
    pub fn needs_two_sides(&self, what: &str) -> BadInput {
        let (name, nature) = (self.info().name, self.nature());
        let but = match self.seats() {
            _ if nature.is_hidden => "has hidden information".into(),
            _ if nature.has_chance => "has chance".into(),
            1 => "has one seat".into(),
            2 => "is written as `Rules`, not as a `Game`".into(),
            seats => format!("has {seats} seats"),
        };
        BadInput::new(format!(
            "{what} needs a game for two sides without chance or hidden information, and {name} {but}"
        ))
    }
}

impl Clone for Box<dyn AnyGame> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

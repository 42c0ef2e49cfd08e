//! [`AnyGame`] for a game of a known type.

use std::any::Any;
use std::sync::Arc;

use super::any_game::sealed::Typed;
use super::any_player::Native;
use super::family::{Family, Move, Question};
use super::index::{Indexed, blame, read_position};
use super::think::{Answer, Listener};
use super::{Guide, Origin};
use crate::{
    AnyGame, BadInput, Board, ByPlace, Decision, Fittable, Grid, Indexable, Limits, Nature,
};
use crate::{Midway, Motif, Phase, Profile, Trainable, Turn, UNSEEN};
use crate::{Options, Outcome, Report, Rewards, Rules, RulesNotation, Seat, Term, ThinkError};

/// The earlier positions that a game is shown with a line, to tell its motifs.
const MOTIF_HISTORY: usize = 6;

pub(crate) struct InProgress<F: Family> {
    pub(super) origin: Arc<Origin>,
    pub(super) family: Arc<F>,
    /// The opening position, which holds the game's options.
    pub(super) opening: F::Rules,
    pub(super) game: F::Rules,
    /// Each earlier position and the move played there.
    pub(super) past: Vec<(F::Rules, Move<F>)>,
    /// The keys of those positions.
    keys: Vec<u64>,
    /// How many of those moves only spell the position that was set, and so cannot be taken back.
    pub(super) fixed: usize,
    /// If this is a seat's view: what it knows of the past, of which nothing else is kept.
    seen: Option<Seen>,
}

#[derive(Clone)]
struct Seen {
    seat: Seat,
    start: Option<String>,
    played: Vec<String>,
    position: String,
    /// The rewards and the points.
    ending: Option<(Rewards, Option<Vec<i32>>)>,
}

impl<F: Family> Clone for InProgress<F> {
    fn clone(&self) -> Self {
        let Self { game, past, keys, fixed, seen, .. } = self;
        let (game, past, keys, seen) = (game.clone(), past.clone(), keys.clone(), seen.clone());
        Self { game, past, keys, fixed: *fixed, seen, ..self.restarted() }
    }
}

impl<F: Family> InProgress<F> {
    pub(crate) fn new(origin: Arc<Origin>, family: Arc<F>, opening: F::Rules) -> Self {
        let (past, keys) = (Vec::new(), Vec::new());
        Self { origin, family, game: opening.clone(), opening, past, keys, fixed: 0, seen: None }
    }

    fn restarted(&self) -> Self {
        Self::new(self.origin.clone(), self.family.clone(), self.opening.clone())
    }

    /// The position before any moves, even those that only spell a position.
    fn root(&self) -> &F::Rules {
        self.past.first().map_or(&self.game, |(game, _)| game)
    }

    /// The position from which the moves were played.
    fn first(&self) -> &F::Rules {
        self.past.get(self.fixed).map_or(&self.game, |(game, _)| game)
    }

    #[inline(never)]
    fn advance(&mut self, mv: Move<F>) {
        self.keys.push(self.key());
        let next = self.game.after(mv);
        self.past.push((std::mem::replace(&mut self.game, next), mv));
    }

    /// Plays moves that the rules have let pass, although they do not know of repetitions.
    fn advance_all(mut self, moves: Vec<Move<F>>) -> Result<Self, BadInput> {
        for (mv, number) in moves.into_iter().zip(1..) {
            if self.rewards().is_some() {
                let text = self.game.write_move(mv);
                return Err(blame(BadInput::game_over(), &format!("move {number},"), &text));
            }
            self.advance(mv);
        }
        Ok(self)
    }

    fn write_moves(&self, from: usize) -> Vec<String> {
        self.past[from..].iter().map(|(game, mv)| game.write_move(*mv)).collect()
    }

    fn open_moves(&self) -> Vec<Move<F>> {
        let is_blind = self.seen.as_ref().is_some_and(|seen| self.mover() != Some(seen.seat));
        if is_blind || self.rewards().is_some() { Vec::new() } else { self.game.legal_moves() }
    }

    /// A position as [`AnyGame::set_position`] reads it.
    pub(super) fn at(&self, position: &str) -> Result<Self, BadInput> {
        let (game, moves) = read_position(&self.opening, position)?;
        let fresh = Self { game, fixed: moves.len(), ..self.restarted() };
        fresh.advance_all(moves).map_err(|error| blame(error, "position", position))
    }

    /// Whether a move can follow, if draws by rule are left unclaimed where the game allows that.
    fn can_go_on(game: &F::Rules) -> bool {
        F::PLAYS_PAST_DRAWS || game.turn() != Turn::Over
    }

    fn check_whole(&self) -> Result<(), BadInput> {
        let refusal = || BadInput::new("no move can be played in a seat's view of a game");
        self.seen.as_ref().map_or(Ok(()), |_| Err(refusal()))
    }

    fn play_if(
        &mut self,
        allowed: bool,
        mv: &str,
        read: fn(&F::Rules, &str) -> Result<Move<F>, BadInput>,
    ) -> Result<(), BadInput> {
        self.check_whole()?;
        let read = if allowed { read(&self.game, mv.trim()) } else { Err(BadInput::game_over()) };
        self.advance(read.map_err(|error| blame(error, "move", mv))?);
        Ok(())
    }

    fn read_all(&self, moves: &[String]) -> Vec<Move<F>> {
        moves.iter().filter_map(|mv| self.game.read_move(mv).ok()).collect()
    }

    fn think(
        &self,
        player: &mut dyn Native,
        limits: &Limits,
        guide: Guide,
        listener: Listener<Move<F>>,
    ) -> Answer<Move<F>> {
        if self.seen.is_some() && self.open_moves().is_empty() {
            return Err(ThinkError::OtherSeat);
        }
        let (among, first) = (self.read_all(guide.among), self.read_all(guide.first));
        let name = self.origin.info.name;
        F::think(
            &self.game,
            &self.keys,
            Question { name, player, limits, guide, among, first, listener },
        )
    }
}

impl<F: Family> Typed for InProgress<F> {
    fn origin(&self) -> &Origin {
        &self.origin
    }

    fn survey(&self) -> Nature {
        F::nature(&self.opening)
    }

    fn measure(&self) -> Profile {
        Profile::of(&self.opening)
    }

    fn key(&self) -> u64 {
        F::key(&self.game)
    }

    fn explain(&self) -> Vec<Term> {
        self.family.terms(&self.game, self.origin.network.get().unwrap_or_default())
    }

    fn own_terms(&self) -> Vec<Term> {
        self.family.terms(&self.game, None)
    }

    fn own_motifs(&self, line: &[String]) -> Vec<Motif> {
        let (mut game, mut moves) = (self.game.clone(), Vec::new());
        for text in line {
            game = moves.last().map(|&mv| game.after(mv)).unwrap_or(game);
            let Ok(mv) = game.read_move(text) else { return Vec::new() };
            moves.push(mv);
        }
        let earlier = self.past[self.past.len().saturating_sub(MOTIF_HISTORY)..].iter();
        self.game.motifs(&moves, &Vec::from_iter(earlier.map(|(game, _)| game.clone())))
    }

    fn winning_move(&self) -> Option<String> {
        let (seat, mut moves) = (self.mover()?, self.open_moves().into_iter());
        let is_won = |end: F::Rules| end.turn() == Turn::Over && end.reward(seat) >= 1.0;
        moves.find(|&mv| is_won(self.game.after(mv))).map(|mv| self.game.write_move(mv))
    }

    fn last_move(&self) -> Option<String> {
        self.past.last().map(|(game, mv)| game.write_move(*mv))
    }

    fn in_danger(&self) -> bool {
        self.family.in_danger(&self.game)
    }

    fn is_noisy(&self, mv: &str) -> bool {
        self.game.read_move(mv).is_ok_and(|mv| self.family.is_noisy(&self.game, mv))
    }

    fn passed(&self) -> Option<Box<dyn AnyGame>> {
        Some(Box::new(Self { game: self.family.null_move(&self.game)?, ..self.restarted() }))
    }

    fn own_picks(&self, mv: &str) -> Option<Vec<String>> {
        self.game.picks(self.game.read_recorded_move(mv).ok()?)
    }

    fn estimate(&self) -> Option<Rewards> {
        self.family.estimate(&self.game, self.origin.network.get().unwrap_or_default())
    }

    fn can_win(&self, seat: Seat) -> bool {
        F::can_win(&self.game, seat)
    }

    fn as_trainable(&self) -> &dyn Trainable {
        self
    }

    fn as_fittable(&self) -> Option<&dyn Fittable> {
        F::fittable(self)
    }

    fn search(
        &self,
        player: &mut dyn Native,
        limits: &Limits,
        guide: Guide,
        listener: Listener<String>,
    ) -> Result<Report<String>, ThinkError> {
        let view = self.game.view(self.mover().ok_or(ThinkError::ChanceMoves)?);
        let write = |report: Report<Move<F>>| report.map_moves(&view, F::Rules::write_move);
        let tell = listener.map(|listener| move |report| listener(write(report)));
        self.think(player, limits, guide, tell.as_ref().map(|tell| tell as _)).map(write)
    }

    fn search_place(
        &self,
        player: &mut dyn Native,
        limits: &Limits,
    ) -> Result<Decision, ThinkError> {
        let report = self.think(player, limits, Guide::default(), None)?;
        Decision::of(&report, &self.game.legal_moves())
    }
}

impl<F: Family> ByPlace for InProgress<F> {
    fn move_count(&self) -> usize {
        self.open_moves().len()
    }

    fn play_place(&mut self, place: usize) -> bool {
        self.seen.is_none() && self.open_moves().get(place).map(|&mv| self.advance(mv)).is_some()
    }

    fn odds(&self) -> Vec<f64> {
        let moves = if self.mover().is_none() { self.open_moves() } else { Vec::new() };
        let weights = moves.into_iter().map(|mv| f64::from(self.game.weight(mv)));
        let total: f64 = weights.clone().sum();
        weights.map(|weight| weight / total).collect()
    }

    fn actions(&self) -> (usize, Vec<usize>) {
        (F::Rules::ACTIONS, self.open_moves().into_iter().map(|mv| self.game.action(mv)).collect())
    }

    fn roll_count(&self) -> usize {
        self.past.iter().filter(|(game, _)| F::mover(game).is_none()).count()
    }

    fn places(&self) -> Vec<u32> {
        let place = |(game, mv): &(F::Rules, _)| {
            game.legal_moves().iter().take_while(|&each| each != mv).count() as u32
        };
        self.past[self.fixed..].iter().map(place).collect()
    }
}

impl<F: Family> AnyGame for InProgress<F> {
    fn diagram(&self) -> String {
        self.game.diagram()
    }

    fn position(&self) -> String {
        let Some(seen) = &self.seen else {
            return write_position(&self.game, self.root(), || self.write_moves(0));
        };
        seen.position.clone()
    }

    fn seats(&self) -> usize {
        self.opening.seats()
    }

    fn mover(&self) -> Option<Seat> {
        F::mover(&self.game)
    }

    #[inline(never)]
    fn rewards(&self) -> Option<Rewards> {
        if let Some(seen) = &self.seen {
            return seen.ending.as_ref().map(|ending| ending.0);
        } else if self.game.turn() == Turn::Over {
            return Some(self.game.rewards());
        }
        let recent = self.keys.iter().rev().take(F::repetition_window(&self.game));
        (recent.filter(|&&key| key == self.key()).count() >= 2).then(|| Outcome::Draw.into())
    }

    fn points(&self) -> Option<Vec<i32>> {
        match &self.seen {
            Some(Seen { ending: Some((_, points)), .. }) => points.clone(),
            _ => Seat::all(self.seats()).map(|seat| self.game.points(seat)).collect(),
        }
    }

    fn legal_moves(&self) -> Vec<String> {
        self.open_moves().into_iter().map(|mv| self.game.write_move(mv)).collect()
    }

    fn played(&self) -> Vec<String> {
        self.seen.as_ref().map_or_else(|| self.write_moves(self.fixed), |seen| seen.played.clone())
    }

    fn start(&self) -> Option<String> {
        if let Some(seen) = &self.seen {
            return seen.start.clone();
        }
        let moves = || self.write_moves(0)[..self.fixed].join(F::Rules::MOVE_SEPARATOR);
        match self.first().write_position() {
            position @ Some(_) if position == self.opening.write_position() => None,
            position @ Some(_) => position,
            None => (self.fixed > 0).then(moves),
        }
    }

    fn show_line(&self, line: &[String]) -> Vec<String> {
        let mut next = Some(self.game.clone());
        let show = |text: &String| {
            let game = next.take().filter(Self::can_go_on)?;
            let mv = game.read_recorded_move(text).ok()?;
            next = self.seen.is_none().then(|| game.after(mv));
            Some(game.show_move(mv))
        };
        line.iter().map_while(show).collect()
    }

    fn set_position(&mut self, position: &str) -> Result<(), BadInput> {
        // Moves after a position are played as moves, so that repetitions among them count.
        let with_history = position.split_once(" moves ").and_then(|(start, moves)| {
            let mut game = self.at(start).ok()?;
            game.play_moves(moves).ok().map(|()| game)
        });
        with_history.map_or_else(|| self.at(position), Ok).map(|game| *self = game)
    }

    fn grid(&self) -> Option<Grid> {
        self.game.grid()
    }

    fn board(&self) -> Option<Board> {
        self.game.board()
    }

    fn midway(&self, made: &[String]) -> Option<Midway> {
        let can_move = self.mover().is_some() && !self.open_moves().is_empty();
        can_move.then(|| self.game.midway(made))?
    }

    fn end_reason(&self) -> Option<String> {
        match (&self.seen, self.game.turn()) {
            (Some(_), _) => None,
            (None, Turn::Over) => self.game.end_reason(),
            (None, _) => self.rewards().map(|_| "the same position came three times".into()),
        }
    }

    fn phase(&self) -> Option<Phase> {
        self.game.phase()
    }

    fn deal(&self, seed: u64) -> Option<String> {
        let options = Options::new(&self.origin.spec, F::Rules::SETTINGS).ok()?;
        F::deal(&self.opening, &options, seed)?.write_position()
    }

    fn play(&mut self, mv: &str) -> Result<(), BadInput> {
        self.play_if(self.rewards().is_none(), mv, F::Rules::read_move)
    }

    fn replay(&mut self, mv: &str) -> Result<(), BadInput> {
        self.play_if(Self::can_go_on(&self.game), mv, F::Rules::read_recorded_move)
    }

    fn play_moves(&mut self, moves: &str) -> Result<(), BadInput> {
        self.check_whole()?;
        self.clone().advance_all(self.game.read_moves(moves)?).map(|next| *self = next)
    }

    fn take_back(&mut self) -> bool {
        let last = if self.past.len() > self.fixed { self.past.pop() } else { None };
        self.keys.truncate(self.past.len());
        last.map(|(game, _)| self.game = game).is_some()
    }

    fn perft(&self, depth: u32) -> Vec<(String, u64)> {
        let Some(depth) = depth.checked_sub(1) else { return Vec::new() };
        let mut moves = Vec::new();
        if self.seen.is_none() && Self::can_go_on(&self.game) {
            self.game.moves(|mv| moves.push(mv));
        }
        let count = |mv| F::perft(&self.game.after(mv), depth);
        moves.into_iter().map(|mv| (self.game.write_move(mv), count(mv))).collect()
    }

    #[cfg(not(target_family = "wasm"))]
    fn check(&self, positions: usize) -> Result<(), crate::Flaw> {
        F::check(&self.opening, positions)
    }

    fn seen_by(&self, seat: Seat) -> Box<dyn AnyGame> {
        let is_own_view = self.seen.as_ref().is_some_and(|seen| seen.seat == seat);
        if !F::Rules::HIDDEN || is_own_view {
            return self.boxed_clone();
        }
        let write = |(game, mv): &(F::Rules, _)| match game.sees(seat, *mv) {
            true => game.write_move(*mv),
            false => UNSEEN.into(),
        };
        let (game, mut moves) = (self.game.view(seat), Vec::from_iter(self.past.iter().map(write)));
        let root = self.root().view(seat);
        let position = write_position(&game, &root, || moves.clone());
        let played = moves.split_off(self.fixed);
        let start = self.start().map(|_| write_position(&self.first().view(seat), &root, || moves));
        // A showdown may need cards that the view lacks.
        let ending = self.rewards().map(|rewards| (rewards, self.points()));
        let seen = Some(Seen { seat, start, played, position, ending });
        // Their number seeds a search, which must think alike of a game and of its view.
        let keys = vec![0; self.keys.len()];
        Box::new(Self { game, seen, keys, ..self.restarted() })
    }

    fn boxed_clone(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }

    fn indexable(&self) -> Box<dyn Indexable> {
        Box::new(Indexed::<F>(self.game.clone(), self.origin.info.name))
    }

    fn typed(&self) -> &dyn Any {
        &self.game
    }
}

/// A position in its own notation, or else as the moves that led to it from `root`.
fn write_position<R: RulesNotation>(
    game: &R,
    root: &R,
    moves: impl FnOnce() -> Vec<String>,
) -> String {
    game.write_position().unwrap_or_else(|| {
        let moves = moves().join(R::MOVE_SEPARATOR);
        root.write_position().map_or(moves.clone(), |root| format!("{root} moves {moves}"))
    })
}

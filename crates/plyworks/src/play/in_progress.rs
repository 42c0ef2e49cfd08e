//! [`AnyGame`] for a game of a known type.

use std::sync::Arc;

use super::any_game::sealed::Typed;
use super::any_player::Native;
use super::index::{Indexed, blame, read_position};
use super::think::{Listener, think};
use super::{Guide, Origin};
use crate::eval::{Evaluation, Shareable};
use crate::{AnyGame, BadInput, ByPlace, Decision, FeatureSet, FitSample, Fittable, Grid};
use crate::{Indexable, Limits, Notation, Options, Outcome, Report, Sample, Side, Term};
use crate::{ThinkError, Trainable, Weights, outlined, perft};

#[derive(Clone)]
pub(crate) struct InProgress<G: Notation, E> {
    origin: Arc<Origin>,
    evaluation: Arc<Evaluation<G, E>>,
    /// The opening position, which holds the game's options.
    opening: G,
    game: G,
    /// Each earlier position and the move played there.
    past: Vec<(G, G::Move)>,
    /// The keys of those positions.
    keys: Vec<u64>,
    /// How many of those moves only spell the position that was set, and so cannot be taken back.
    fixed: usize,
}

impl<G: Notation, E: Shareable<G>> InProgress<G, E> {
    pub(crate) fn new(origin: Arc<Origin>, evaluation: Arc<Evaluation<G, E>>, opening: G) -> Self {
        let (past, keys) = (Vec::new(), Vec::new());
        Self { origin, evaluation, game: opening.clone(), opening, past, keys, fixed: 0 }
    }

    #[inline(never)]
    fn advance(&mut self, mv: G::Move) {
        self.keys.push(self.key());
        let next = outlined::after(&self.game, mv);
        self.past.push((std::mem::replace(&mut self.game, next), mv));
    }

    /// Plays moves that the rules have let pass, although they do not know of repetitions.
    fn advance_all(mut self, moves: Vec<G::Move>) -> Result<Self, BadInput> {
        for (mv, number) in moves.into_iter().zip(1..) {
            if self.outcome().is_some() {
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

    fn open_moves(&self) -> Vec<G::Move> {
        if self.outcome().is_some() { Vec::new() } else { self.game.legal_moves() }
    }

    /// A position as [`AnyGame::set_position`] reads it.
    fn at(&self, position: &str) -> Result<Self, BadInput> {
        let (game, moves) = read_position(&self.opening, position)?;
        let fresh = Self::new(self.origin.clone(), self.evaluation.clone(), self.opening.clone());
        let fresh = Self { game, fixed: moves.len(), ..fresh };
        fresh.advance_all(moves).map_err(|error| blame(error, "position", position))
    }

    /// Whether a move can follow, if draws by rule are left unclaimed where the game allows that.
    fn can_go_on(&self) -> bool {
        G::PLAYS_PAST_DRAWS || outlined::outcome(&self.game).is_none()
    }

    fn play_if(
        &mut self,
        allowed: bool,
        mv: &str,
        read: fn(&G, &str) -> Result<G::Move, BadInput>,
    ) -> Result<(), BadInput> {
        let read = if allowed { read(&self.game, mv.trim()) } else { Err(BadInput::game_over()) };
        self.advance(read.map_err(|error| blame(error, "move", mv))?);
        Ok(())
    }

    fn read_all(&self, moves: &[String]) -> Vec<G::Move> {
        moves.iter().filter_map(|mv| self.game.read_move(mv).ok()).collect()
    }

    fn think(
        &self,
        player: &mut dyn Native,
        limits: &Limits,
        guide: Guide,
        listener: Listener<G::Move>,
    ) -> Result<Report<G::Move>, ThinkError> {
        let (among, first) = (self.read_all(guide.among), self.read_all(guide.first));
        let probe = |game: &G| guide.probe?(&Indexed(game.clone()));
        think(&self.game, limits, &mut |request| {
            let request = request.with_history(&self.keys).among(|mv| among.contains(&mv));
            let mut request = request.favouring(&first);
            if guide.probe.is_some() {
                request = request.with_probe(&probe);
            }
            if let Some(listener) = listener {
                request = request.with_listener(listener);
            }
            Ok(player.of_game::<G>().ok_or(ThinkError::WrongGame)?.think(&request))
        })
    }
}

impl<G: Notation, E: Shareable<G>> Typed for InProgress<G, E> {
    fn origin(&self) -> &Origin {
        &self.origin
    }

    fn key(&self) -> u64 {
        outlined::key(&self.game)
    }

    fn explain(&self) -> Vec<Term> {
        self.evaluation.terms(&self.game, self.origin.network.get().unwrap_or_default())
    }

    fn search(
        &self,
        player: &mut dyn Native,
        limits: &Limits,
        guide: Guide,
        listener: Listener<String>,
    ) -> Result<Report<String>, ThinkError> {
        let write = |report: Report<G::Move>| report.map_moves(&self.game, G::write_move);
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

impl<G: Notation, E: Shareable<G>> ByPlace for InProgress<G, E> {
    fn move_count(&self) -> usize {
        self.open_moves().len()
    }

    fn play_place(&mut self, place: usize) -> bool {
        self.open_moves().get(place).map(|&mv| self.advance(mv)).is_some()
    }

    fn places(&self) -> Vec<u32> {
        let place = |(game, mv): &(G, _)| {
            game.legal_moves().iter().take_while(|&each| each != mv).count() as u32
        };
        self.past[self.fixed..].iter().map(place).collect()
    }
}

impl<G: Notation, E: Shareable<G>> AnyGame for InProgress<G, E> {
    fn diagram(&self) -> String {
        self.game.diagram()
    }

    fn position(&self) -> String {
        self.game.write_position().unwrap_or_else(|| self.write_moves(0).join(G::MOVE_SEPARATOR))
    }

    fn turn(&self) -> Side {
        self.game.turn()
    }

    #[inline(never)]
    fn outcome(&self) -> Option<Outcome> {
        outlined::outcome(&self.game).or_else(|| {
            let recent = self.keys.iter().rev().take(self.game.repetition_window());
            (recent.filter(|&&key| key == self.key()).count() >= 2).then_some(Outcome::Draw)
        })
    }

    fn outcome_on_time(&self) -> Outcome {
        let other = !self.turn();
        if self.game.can_win(other) { Outcome::Win(other) } else { Outcome::Draw }
    }

    fn points(&self) -> Option<[i32; 2]> {
        self.game.points()
    }

    fn legal_moves(&self) -> Vec<String> {
        self.open_moves().into_iter().map(|mv| self.game.write_move(mv)).collect()
    }

    fn played(&self) -> Vec<String> {
        self.write_moves(self.fixed)
    }

    fn start(&self) -> Option<String> {
        let first = self.past.get(self.fixed).map_or(&self.game, |(game, _)| game);
        match first.write_position() {
            position @ Some(_) if position == self.opening.write_position() => None,
            position @ Some(_) => position,
            None => {
                (self.fixed > 0).then(|| self.write_moves(0)[..self.fixed].join(G::MOVE_SEPARATOR))
            }
        }
    }

    fn show_line(&self, line: &[String]) -> Vec<String> {
        let mut game = self.game.clone();
        let show = |text: &String| {
            let open = G::PLAYS_PAST_DRAWS || outlined::outcome(&game).is_none();
            let mv = open.then(|| game.read_recorded_move(text).ok())??;
            Some((game.show_move(mv), game = outlined::after(&game, mv)).0)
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

    fn deal(&self, seed: u64) -> Option<String> {
        let options = Options::new(&self.origin.spec, G::SETTINGS).ok()?;
        self.opening.deal(&options, seed)?.write_position()
    }

    fn play(&mut self, mv: &str) -> Result<(), BadInput> {
        self.play_if(self.outcome().is_none(), mv, G::read_move)
    }

    fn replay(&mut self, mv: &str) -> Result<(), BadInput> {
        self.play_if(self.can_go_on(), mv, G::read_recorded_move)
    }

    fn play_moves(&mut self, moves: &str) -> Result<(), BadInput> {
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
        if self.can_go_on() {
            self.game.moves(|mv| moves.push(mv));
        }
        let count = |mv| perft(&outlined::after(&self.game, mv), depth);
        moves.into_iter().map(|mv| (self.game.write_move(mv), count(mv))).collect()
    }

    #[cfg(not(target_family = "wasm"))]
    fn check(&self, positions: usize) -> Result<(), crate::Flaw> {
        crate::check_notation(&self.opening, positions)
    }

    fn boxed_clone(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }

    fn indexable(&self) -> Box<dyn Indexable> {
        Box::new(Indexed(self.game.clone()))
    }

    fn trainable(&self) -> &dyn Trainable {
        self
    }

    fn fittable(&self) -> &dyn Fittable {
        self
    }
}

impl<G: Notation, E: Shareable<G>> Trainable for InProgress<G, E> {
    fn feature_set(&self) -> FeatureSet {
        self.evaluation.feature_set(self.origin.network.get().unwrap_or_default())
    }

    fn samples(
        &self,
        start: Option<&str>,
        places: &[u32],
        learn: &mut dyn FnMut(Sample),
    ) -> Result<Option<Vec<u8>>, BadInput> {
        let last = self.evaluation.samples(self.at(start.unwrap_or(""))?.game, places, learn);
        Ok(last.map(|last| Indexed(last).encode()))
    }
}

impl<G: Notation, E: Shareable<G>> Fittable for InProgress<G, E> {
    fn weights(&self) -> Option<Weights> {
        let weights = self.evaluation.has_evaluator.then(|| self.evaluation.weights());
        weights.filter(|weights| !weights.values().is_empty())
    }

    fn expected_reward(&self, evaluation: i32) -> Option<f32> {
        let Evaluation { evaluator, is_blind, .. } = &*self.evaluation;
        (!is_blind).then(|| evaluator.expected_reward(evaluation))
    }

    fn samples(&self, weights: &Weights) -> Vec<FitSample> {
        self.evaluation.fit_samples(weights, &self.past[self.fixed..])
    }
}

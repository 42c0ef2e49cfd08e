//! [`AnyGame`] for a game of a known type.

use std::sync::Arc;

use crate::any_game::sealed::Sealed;
use crate::asking::Asking;
use crate::experience::recall;
use crate::lessons::{Lesson, Syllabus};
use crate::registry::Origin;
use crate::think::{Guide, Listener};
use crate::{
    AnyGame, AnyPlayer, BadInput, Experience, GameInfo, Grid, Limits, Notation, Options, Outcome,
    Played, Report, Sample, Side, Spec, Term, ThinkError, Thinking, Transcript, View, Weights,
    perft,
};

#[derive(Clone)]
pub(crate) struct InProgress<G: Notation> {
    origin: Arc<Origin<G>>,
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

impl<G: Notation> InProgress<G> {
    pub(crate) fn new(origin: Arc<Origin<G>>, opening: G) -> Self {
        Self {
            origin,
            game: opening.clone(),
            opening,
            past: Vec::new(),
            keys: Vec::new(),
            fixed: 0,
        }
    }

    fn advance(&mut self, mv: G::Move) {
        self.keys.push(self.game.key());
        self.past.push((self.game.clone(), mv));
        self.game.play(mv);
    }

    fn write_moves(&self, from: usize) -> Vec<String> {
        self.past[from..].iter().map(|(game, mv)| game.write_move(*mv)).collect()
    }

    fn open_moves(&self) -> Vec<G::Move> {
        if self.outcome().is_some() { Vec::new() } else { self.game.legal_moves() }
    }

    pub(crate) fn typed(&self) -> &G {
        &self.game
    }

    pub(crate) fn keys(&self) -> &[u64] {
        &self.keys
    }

    pub(crate) fn after(&self, mv: G::Move) -> Self {
        let mut next = self.clone();
        next.advance(mv);
        next
    }

    /// A position as [`AnyGame::set_position`] reads it.
    fn at(&self, position: &str) -> Result<Self, BadInput> {
        let mut fresh = Self::new(self.origin.clone(), self.opening.clone());
        if !matches!(position.trim(), "" | "-" | "start") {
            let read = match self.opening.read_position(position.trim()) {
                Some(game) => game.map(|game| fresh.game = game),
                None => fresh.play_moves(position),
            };
            read.map_err(|error| error.within(format!("position {}", BadInput::quote(position))))?;
        }
        Ok(Self { fixed: fresh.past.len(), ..fresh })
    }

    /// Whether a move can follow, if draws by rule are left unclaimed where the game allows that.
    fn can_go_on(&self) -> bool {
        G::PLAYS_PAST_DRAWS || self.game.outcome().is_none()
    }

    fn play_if(
        &mut self,
        allowed: bool,
        mv: &str,
        read: fn(&G, &str) -> Result<G::Move, BadInput>,
    ) -> Result<(), BadInput> {
        let read = if allowed { read(&self.game, mv.trim()) } else { Err(BadInput::game_over()) };
        self.advance(read.map_err(|error| error.within(format!("move {}", BadInput::quote(mv))))?);
        Ok(())
    }

    fn ask(
        &self,
        player: &mut AnyPlayer,
        limits: &Limits,
        among: &[String],
        listener: Listener<String>,
    ) -> Result<Report<String>, ThinkError> {
        if self.outcome().is_some() {
            return Err(ThinkError::GameOver);
        }
        let among: Vec<_> = among.iter().filter_map(|mv| self.game.read_move(mv).ok()).collect();
        let limits = player.limits(limits);
        let mut asking = Asking::new(self, &mut player.brain, limits, player.variety, listener);
        match &player.learning {
            Some(learning) => learning.choose(&mut asking, &among),
            None => asking.search(Guide { among: &among, ..Guide::default() }),
        }
    }
}

impl<G: Notation> Sealed for InProgress<G> {}

impl<G: Notation> AnyGame for InProgress<G> {
    fn info(&self) -> &GameInfo {
        self.origin.info()
    }

    fn spec(&self) -> &Spec {
        &self.origin.spec
    }

    fn view(&self) -> View {
        View {
            position: self.position(),
            diagram: self.game.diagram(),
            turn: self.turn(),
            moves: self.legal_moves(),
            outcome: self.outcome(),
            points: self.game.points(),
        }
    }

    fn position(&self) -> String {
        self.game.write_position().unwrap_or_else(|| self.write_moves(0).join(G::MOVE_SEPARATOR))
    }

    fn turn(&self) -> Side {
        self.game.turn()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome().or_else(|| {
            let recent = self.keys.iter().rev().take(self.game.repetition_window());
            (recent.filter(|&&key| key == self.game.key()).count() >= 2).then_some(Outcome::Draw)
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
            Some(position) => {
                (first.write_position() != self.opening.write_position()).then_some(position)
            }
            None => {
                (self.fixed > 0).then(|| self.write_moves(0)[..self.fixed].join(G::MOVE_SEPARATOR))
            }
        }
    }

    fn show_line(&self, line: &[String]) -> Vec<String> {
        let mut game = self.game.clone();
        let show = |text: &String| {
            let open = G::PLAYS_PAST_DRAWS || game.outcome().is_none();
            let mv = open.then(|| game.read_recorded_move(text).ok())??;
            Some((game.show_move(mv), game.play(mv)).0)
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

    fn squares(&self, mv: &str) -> Vec<usize> {
        let (Some(grid), Ok(mv)) = (self.grid(), self.game.read_move(mv)) else {
            return Vec::new();
        };
        let named = grid.named_in(&self.game.write_move(mv));
        let Some(next) = named.is_empty().then(|| self.game.after(mv).grid()).flatten() else {
            return named;
        };
        let pairs = grid.cells().iter().zip(next.cells()).enumerate();
        pairs.filter(|(_, (before, after))| before != after).map(|(cell, _)| cell).collect()
    }

    fn terms(&self) -> Vec<Term> {
        self.outcome().map_or_else(|| self.origin.model().explain(&self.game), |_| Vec::new())
    }

    fn encode(&self) -> Vec<u8> {
        let mut key = Vec::new();
        self.game.encode(&mut key);
        key
    }

    fn recall(&self, store: &dyn Experience) -> Result<Vec<Played>, BadInput> {
        Ok(recall(store, &self.game)?.into_iter().map(|(_, played)| played).collect())
    }

    fn walk(
        &self,
        transcript: &Transcript,
        visit: &mut dyn FnMut(&[u8], Side, usize),
    ) -> Result<(), BadInput> {
        let (mut game, mut key) =
            (self.at(transcript.start.as_deref().unwrap_or(""))?.game, Vec::new());
        let mut note = |game: &G, ply| {
            key.clear();
            game.encode(&mut key);
            visit(&key, game.turn(), ply);
        };
        for (ply, step) in transcript.steps.iter().enumerate() {
            let place = |error: BadInput| {
                error.within(format!("ply {}, move {}", ply + 1, BadInput::quote(&step.mv)))
            };
            note(&game, ply);
            match &step.leap {
                Some(position) => game = self.at(position).map_err(place)?.game,
                None if !G::PLAYS_PAST_DRAWS && game.outcome().is_some() => {
                    return Err(place(BadInput::game_over()));
                }
                None => game.play(game.read_recorded_move(step.mv.trim()).map_err(place)?),
            }
        }
        note(&game, transcript.steps.len());
        Ok(())
    }

    fn deal(&self, seed: u64) -> Option<String> {
        self.opening.deal(&Options::new(self.spec(), G::SETTINGS).ok()?, seed)?.write_position()
    }

    fn play(&mut self, mv: &str) -> Result<(), BadInput> {
        self.play_if(self.outcome().is_none(), mv, G::read_move)
    }

    fn replay(&mut self, mv: &str) -> Result<(), BadInput> {
        self.play_if(self.can_go_on(), mv, G::read_recorded_move)
    }

    fn play_moves(&mut self, moves: &str) -> Result<(), BadInput> {
        let mut next = self.clone();
        for (mv, number) in self.game.read_moves(moves)?.into_iter().zip(1..) {
            // The rules have let the move pass, but they do not know of repetitions.
            if next.outcome().is_some() {
                return Err(BadInput::game_over()
                    .within(format!("move {number}, `{}`", next.game.write_move(mv))));
            }
            next.advance(mv);
        }
        *self = next;
        Ok(())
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
        moves
            .into_iter()
            .map(|mv| (self.game.write_move(mv), perft(&self.game.after(mv), depth)))
            .collect()
    }

    #[cfg(not(target_family = "wasm"))]
    fn check(&self, positions: usize) -> Result<(), crate::Flaw> {
        crate::check_notation(&self.opening, positions)
    }

    fn player(&self, spec: &str) -> Result<AnyPlayer, BadInput> {
        self.origin.player(spec, self)
    }

    fn think(&self, player: &mut AnyPlayer, limits: &Limits) -> Result<Report<String>, ThinkError> {
        self.ask(player, limits, &[], None)
    }

    fn think_aloud(
        &self,
        player: &mut AnyPlayer,
        limits: &Limits,
        among: &[String],
        listener: &(dyn Fn(Report<String>) + Sync),
    ) -> Result<Report<String>, ThinkError> {
        self.ask(player, limits, among, Some(listener))
    }

    fn think_in_background(
        &self,
        player: AnyPlayer,
        limits: &Limits,
    ) -> Thinking<AnyPlayer, String> {
        let game = self.clone();
        Thinking::start(player, limits, move |player, limits, listener| {
            game.ask(player, limits, &[], listener)
        })
    }

    fn weights(&self) -> Option<Weights> {
        self.origin.model().weights()
    }

    fn chances(&self, evaluation: i32) -> Option<f32> {
        self.origin.model().chances(evaluation)
    }

    fn samples(&self, weights: &Weights) -> Vec<Sample> {
        self.origin.model().samples(weights, &self.past[self.fixed..])
    }

    fn syllabus(&self) -> Syllabus {
        self.origin.model().syllabus()
    }

    fn teach(&self, moves: &[u32], learn: &mut dyn FnMut(Lesson)) -> Option<Vec<u8>> {
        let mut key = Vec::new();
        self.origin.model().teach(self.game.clone(), moves, learn)?.encode(&mut key);
        Some(key)
    }

    fn boxed_clone(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }
}

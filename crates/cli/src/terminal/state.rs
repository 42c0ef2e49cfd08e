//! A game between people and players, whatever shows it.

use std::path::Path;

use plyworks::archive::{Format, Letters, Stored};
use plyworks::{
    AnyGame, AnyPlayer, BadInput, Limits, Outcome, Reason, Registry, Report, Side, Status, Thinking,
};
use plyworks_lab::Games;
use plyworks_lab::files::Outputs;

use super::board::has_men;
use super::command::{Command, HELP};
use crate::saving::Saves;

pub(crate) const HUMAN: &str = "human";
const PASS: &str = "pass";
const HINT_LINES: usize = 3;
const SIDES: [Side; 2] = [Side::First, Side::Second];

/// What a player thinks, or thought, of a position.
pub(super) struct Thought {
    pub(super) game: Box<dyn AnyGame>,
    pub(super) report: Report<String>,
    pub(super) is_hint: bool,
}

struct Seat {
    name: String,
    /// `None` for a person. A player that is thinking is away.
    spec: Option<String>,
    player: Option<AnyPlayer>,
}

pub(crate) struct PlayState {
    registry: Registry,
    pub(super) game: Box<dyn AnyGame>,
    limits: Limits,
    seats: [Seat; 2],
    /// The moves taken back, the next last.
    undone: Vec<String>,
    resigned: Option<Side>,
    saves: Saves,
    /// Whether every save is forced.
    pub(crate) force: bool,
    /// Those of the files that are loaded.
    pub(crate) letters: Letters,
    /// The thinking in progress, and whether it is for a hint.
    thinking: Option<(Thinking<AnyPlayer, String>, bool)>,
    pub(super) thought: Option<Thought>,
    /// The moves as people read them, and the squares of the last.
    pub(super) shown: Vec<String>,
    pub(super) last_squares: Vec<usize>,
    pub(super) paused: bool,
    pub(super) flipped: bool,
}

impl Seat {
    fn new(game: &dyn AnyGame, spec: &str) -> Result<Self, BadInput> {
        if spec.trim().eq_ignore_ascii_case(HUMAN) {
            return Ok(Self { name: HUMAN.into(), spec: None, player: None });
        }
        let player = game.player(spec)?;
        Ok(Self { name: player.name(), spec: Some(spec.into()), player: Some(player) })
    }
}

impl PlayState {
    pub(crate) fn new(
        registry: &Registry,
        game: Box<dyn AnyGame>,
        [first, second]: [&str; 2],
        limits: Limits,
    ) -> Result<Self, BadInput> {
        let seats = [Seat::new(&*game, first)?, Seat::new(&*game, second)?];
        let mut state = Self {
            registry: registry.clone(),
            flipped: seats[0].spec.is_some() && seats[1].spec.is_none() && has_men(&*game),
            game,
            limits,
            seats,
            undone: Vec::new(),
            resigned: None,
            saves: Saves::default(),
            force: false,
            letters: Letters::default(),
            thinking: None,
            thought: None,
            shown: Vec::new(),
            last_squares: Vec::new(),
            paused: false,
        };
        state.changed();
        Ok(state)
    }

    pub(super) fn name(&self, side: Side) -> &str {
        &self.seats[side.index()].name
    }

    pub(super) fn side_name(&self, side: Side) -> &'static str {
        self.game.info().sides[side.index()]
    }

    fn is_human(&self, side: Side) -> bool {
        self.seats[side.index()].spec.is_none()
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        self.game.outcome().or(self.resigned.map(|side| Outcome::Win(!side)))
    }

    pub(super) fn awaits_human(&self) -> bool {
        self.outcome().is_none() && self.is_human(self.game.turn())
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    pub(super) fn is_watched(&self) -> bool {
        !SIDES.into_iter().any(|side| self.is_human(side))
    }

    /// Who moves or who won, with the points.
    pub(super) fn status(&self) -> String {
        let status = match (self.outcome(), self.resigned) {
            (_, Some(side)) => {
                format!("{} resigns: {} wins", self.side_name(side), self.side_name(!side))
            }
            (Some(Outcome::Win(side)), _) => format!("Game over: {} wins", self.side_name(side)),
            (Some(Outcome::Draw), _) => "Game over: a draw".into(),
            _ => format!("{} to move", self.side_name(self.game.turn())),
        };
        match self.game.view().points {
            Some([first, second]) => format!("{status} ({first} to {second})"),
            None => status,
        }
    }

    /// Obeys anything but `quit`, and gives what there is to say.
    pub(super) fn obey(&mut self, command: Command) -> Result<String, BadInput> {
        match command {
            Command::Play(_) | Command::Hint | Command::Resign if self.outcome().is_some() => {
                return Err(BadInput::new("the game is over; type `new`, `undo` or `quit`"));
            }
            Command::Play(_) | Command::Hint if !self.awaits_human() && !self.paused => {
                return Err(BadInput::new("it is the computer's turn; `stop` pauses it"));
            }
            Command::Play(mv) => self.play(mv)?,
            Command::Moves => return Ok(self.legal_moves().join(" ")),
            Command::Hint => {
                let (player, limits) =
                    (self.game.player("strong")?, self.limits.clone().lines(HINT_LINES));
                self.thinking = Some((self.game.think_in_background(player, &limits), true));
            }
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::Stop => (self.paused, self.thinking) = (true, None),
            Command::Go => {
                self.paused = false;
                self.thinking.iter().for_each(|(thinking, _)| thinking.stop());
            }
            Command::Level(level) => {
                let is_second = !self.is_human(Side::Second) || self.is_human(Side::First);
                self.seat(SIDES[usize::from(is_second)], &format!("level:{level}"))?;
            }
            Command::Seat(side, spec) => self.seat(side, spec)?,
            Command::Save(path, force) => return self.save(path, force),
            Command::Load(path) => self.load(path)?,
            Command::New => self.restart()?,
            Command::Flip => self.flipped = !self.flipped,
            Command::Resign => {
                let turn = self.game.turn();
                let side = [turn, !turn].into_iter().find(|&side| self.is_human(side));
                (self.resigned, self.thinking) = (side.or(Some(turn)), None);
            }
            Command::Help => return Ok(HELP.into()),
            Command::Quit => {}
        }
        Ok(String::new())
    }

    fn legal_moves(&self) -> Vec<String> {
        self.game.legal_moves().into_iter().flat_map(|mv| self.game.show_line(&[mv])).collect()
    }

    fn seat(&mut self, side: Side, spec: &str) -> Result<(), BadInput> {
        (self.seats[side.index()], self.thinking) = (Seat::new(&*self.game, spec)?, None);
        Ok(())
    }

    fn play(&mut self, mv: &str) -> Result<(), BadInput> {
        self.game.play(mv)?;
        self.undone.clear();
        self.changed();
        Ok(())
    }

    /// Whether a person has a choice here, or there is no person to wait for.
    fn is_resting_place(&self) -> bool {
        self.is_watched() || (self.is_human(self.game.turn()) && self.game.legal_moves() != [PASS])
    }

    fn undo(&mut self) -> Result<(), BadInput> {
        if self.resigned.is_none() && self.shown.is_empty() {
            return Err(BadInput::new("there is no move to take back"));
        }
        while self.resigned.is_none()
            && let Some(last) = self.game.played().pop()
        {
            self.game.take_back();
            self.undone.push(last);
            if self.is_resting_place() {
                break;
            }
        }
        self.paused |= self.is_watched();
        self.thought = None;
        self.changed();
        Ok(())
    }

    fn redo(&mut self) -> Result<(), BadInput> {
        if self.undone.is_empty() {
            return Err(BadInput::new("no move has been taken back"));
        }
        while let Some(mv) = self.undone.pop() {
            self.game.replay(&mv)?;
            if self.is_resting_place() {
                break;
            }
        }
        self.changed();
        Ok(())
    }

    fn save(&mut self, path: &Path, force: bool) -> Result<String, BadInput> {
        let names = SIDES.map(|side| self.name(side).into());
        let ending = self.resigned.map(|side| (Outcome::Win(!side), Reason::Resignation));
        let game = Stored::of_game(&*self.game, names, ending);
        let specs = self.seats.iter().filter_map(|seat| seat.spec.as_ref());
        let outputs = Outputs::new(force || self.force).reading_specs(specs);
        let is_whole = self.saves.save(game, path, Format::of_name(path), outputs)?;
        let lack =
            if is_whole { "" } else { ", without the variations and marks that no record holds" };
        Ok(format!("Saved {}{lack}", path.display()))
    }

    pub(crate) fn load(&mut self, path: &Path) -> Result<(), BadInput> {
        if path == Path::new("-") {
            return Err(BadInput::new("moves are typed on standard input; name a file"));
        }
        let mut games = Games::open(path)?.letters(self.letters);
        let empty = || BadInput::new(format!("{} holds no game", path.display()));
        let stored = games.next().ok_or_else(empty)??;
        let (line, loaded) = (stored.line, stored.clone().into_parts().0);
        let game = stored.resume(&self.registry).map_err(|error| games.blame(line, error))?;
        let (found, wanted) = (game.info().name, self.game.info().name);
        if found != wanted {
            return Err(BadInput::new(format!("{} holds {found}, not {wanted}", path.display())));
        }
        self.begin(game);
        self.saves = Saves::of_loaded(loaded);
        Ok(())
    }

    fn restart(&mut self) -> Result<(), BadInput> {
        let (mut game, seed) = (self.game.clone(), self.limits.seed.unwrap_or(0).wrapping_add(1));
        game.set_position(&game.deal(seed).unwrap_or_default())?;
        self.limits.seed = Some(seed);
        self.begin(game);
        Ok(())
    }

    fn begin(&mut self, game: Box<dyn AnyGame>) {
        (self.game, self.thought, self.paused) = (game, None, false);
        self.saves = Saves::default();
        self.seats.iter_mut().for_each(|seat| seat.player = None);
        self.undone.clear();
        self.changed();
    }

    /// Drops whatever belonged to the last position, so that no stale answer can land on this one.
    fn changed(&mut self) {
        (self.thinking, self.resigned) = (None, None);
        self.thought.take_if(|thought| thought.is_hint);
        let (mut earlier, played) = (self.game.clone(), self.game.played());
        earlier.take_back();
        self.last_squares = played.last().map_or_else(Vec::new, |mv| earlier.squares(mv));
        while earlier.take_back() {}
        self.shown = earlier.show_line(&played);
    }

    /// Sets the computer thinking if it is its turn, and makes a forced pass for a person.
    pub(super) fn prompt(&mut self) -> Result<(), BadInput> {
        if self.thinking.is_some() || self.outcome().is_some() || self.paused {
            return Ok(());
        }
        let seat = &mut self.seats[self.game.turn().index()];
        if let Some(spec) = &seat.spec {
            // If it fails, it is not tried again until it is told to.
            self.paused = true;
            let player = seat.player.take().map_or_else(|| self.game.player(spec), Ok)?;
            self.thinking = Some((self.game.think_in_background(player, &self.limits), false));
            self.paused = false;
        } else if self.game.legal_moves() == [PASS] {
            return self.play(PASS).and_then(|()| self.prompt());
        }
        Ok(())
    }

    /// Takes in the latest thought. If the thinking has ended, or `wait` says to wait for that, it
    /// plays the computer's move, and says that there is news.
    pub(super) fn listen(&mut self, wait: bool) -> Result<bool, BadInput> {
        let Some((thinking, is_hint)) = self.thinking.take() else { return Ok(false) };
        let game = self.game.clone();
        if let Status::Busy(report) = thinking.poll()
            && !wait
        {
            self.thought =
                report.map(|report| Thought { game, report, is_hint }).or(self.thought.take());
            self.thinking = Some((thinking, is_hint));
            return Ok(false);
        }
        let (player, report) = thinking.finish();
        self.paused |= report.is_err();
        let report = report.map_err(BadInput::new)?;
        if !is_hint {
            self.seats[game.turn().index()].player = Some(player);
            self.play(&report.mv)?;
        }
        self.thought = Some(Thought { game, report, is_hint });
        Ok(true)
    }
}

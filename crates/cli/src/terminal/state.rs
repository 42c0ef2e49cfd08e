//! A game between people and players, whatever shows it.

use std::path::Path;

use plyworks::archive::{Format, Letters, Stored};
use plyworks::{AnyGame, AnyPlayer, BadInput, Dice, Limits, Registry, Rewards, Seat, Termination};
use plyworks::{Status, ThinkError, Thinking, Turn};
use plyworks_lab::Games;
use plyworks_lab::files::Outputs;

use super::board::has_men;
use super::command::{Command, HELP};
use super::sight::Sight;
use super::thought::Thought;
use crate::args::check_seat;
use crate::output::{ending, points};
use crate::saving::Saves;

pub(crate) const HUMAN: &str = "human";
const PASS: &str = "pass";
const HINT_LINES: usize = 3;

struct Occupant {
    name: String,
    /// `None` for a person. A player that is thinking is away.
    spec: Option<String>,
    player: Option<AnyPlayer>,
}

pub(crate) struct PlayState {
    registry: Registry,
    game: Box<dyn AnyGame>,
    /// What may be shown of it.
    pub(super) sight: Sight,
    /// The seed of the dice and, by way of them, of the players.
    seed: u64,
    dice: Dice,
    limits: Limits,
    seats: Vec<Occupant>,
    /// The moves taken back, the next last.
    undone: Vec<String>,
    resigned: Option<Seat>,
    /// The result that a loaded file gives this position.
    recorded: Option<Rewards>,
    saves: Saves,
    /// Whether every save is forced.
    pub(crate) force: bool,
    /// Those of the files that are loaded.
    pub(crate) letters: Letters,
    /// The thinking in progress, and whether it is for a hint.
    thinking: Option<(Thinking<AnyPlayer, String>, bool)>,
    /// It is never one that would give a hand away.
    pub(super) thought: Option<Thought>,
    pub(super) paused: bool,
    pub(super) flipped: bool,
}

impl Occupant {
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
        specs: &[String],
        limits: Limits,
    ) -> Result<Self, BadInput> {
        let seats = specs.iter().map(|spec| Occupant::new(&*game, spec));
        let mut state = Self {
            registry: registry.clone(),
            seats: seats.collect::<Result<_, _>>()?,
            sight: Sight::new(&*game),
            game: game.clone(),
            seed: limits.seed.unwrap_or(0),
            dice: Dice::new(0),
            limits,
            undone: Vec::new(),
            resigned: None,
            recorded: None,
            saves: Saves::default(),
            force: false,
            letters: Letters::default(),
            thinking: None,
            thought: None,
            paused: false,
            flipped: false,
        };
        state.flipped = state.people() == [Seat::Second] && has_men(&*game);
        state.begin(game);
        Ok(state)
    }

    /// The game as the people at the screen may see it.
    pub(super) fn shown(&self) -> &dyn AnyGame {
        &*self.sight.game
    }

    pub(super) fn name(&self, seat: Seat) -> &str {
        &self.seats[seat.index()].name
    }

    fn people(&self) -> Vec<Seat> {
        Seat::all(self.seats.len()).filter(|seat| self.seats[seat.index()].spec.is_none()).collect()
    }

    pub(super) fn is_over(&self) -> bool {
        self.game.is_over() || self.resigned.is_some()
    }

    pub(super) fn awaits_human(&self) -> bool {
        !self.is_over() && self.game.mover().is_some_and(|seat| self.people().contains(&seat))
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    pub(super) fn is_watched(&self) -> bool {
        self.people().is_empty()
    }

    /// Whether the seat to move knows what the people at the screen may not.
    fn has_secrets(&self) -> bool {
        self.sight.viewer.is_some_and(|viewer| self.game.mover() != Some(viewer))
    }

    /// The result, if someone has resigned.
    fn resignation(&self) -> Option<Rewards> {
        self.resigned.map(|seat| self.game.rewards_without(&[seat]))
    }

    /// Who moves or who won, with the points.
    pub(super) fn status(&self) -> String {
        let name = |seat| self.game.seat_name(seat).to_string();
        let status = match (self.resigned.zip(self.resignation()), self.game.rewards()) {
            (Some((seat, rewards)), _) => {
                format!("{} resigns: {}", name(seat), ending(rewards, name))
            }
            (_, Some(rewards)) => format!("Game over: {}", ending(rewards, name)),
            _ => format!("{} to move", self.game.mover().map_or("chance".into(), name)),
        };
        let status = match self.shown().points() {
            Some(each) => format!("{status} ({})", points(&each)),
            None => status,
        };
        match self.recorded.filter(|_| !self.is_over()) {
            Some(rewards) => {
                format!("{status}. The file's game ended here: {}", ending(rewards, name))
            }
            None => status,
        }
    }

    /// Shows the hand of the person that the screen has been passed to.
    pub(super) fn uncover(&mut self) {
        self.sight.viewer = self.sight.handover.take().or(self.sight.viewer);
        self.look();
    }

    /// Obeys anything but `quit`, and gives what there is to say.
    pub(super) fn obey(&mut self, command: Command) -> Result<String, BadInput> {
        match command {
            Command::Play(_) | Command::Hint | Command::Resign if self.is_over() => {
                return Err(BadInput::new("the game is over; type `new`, `undo` or `quit`"));
            }
            Command::Play(_) | Command::Hint if !self.awaits_human() && !self.paused => {
                return Err(BadInput::new("it is the computer's turn; `stop` pauses it"));
            }
            Command::Play(_) | Command::Hint | Command::Moves if self.has_secrets() => {
                return Err(BadInput::new("only the seat to move may know its moves"));
            }
            Command::Play(_) if self.game.turn() == Turn::Chance => {
                return Err(BadInput::new("chance is to move; `go` lets it"));
            }
            Command::Play(mv) => self.play(mv)?,
            Command::Moves => return Ok(self.legal_moves().join(" ")),
            Command::Hint if let Some(hint) = self.thought.as_mut().filter(|it| it.is_hint) => {
                hint.next_step();
                return Ok(hint.sentences(true).join(" "));
            }
            Command::Hint if self.is_thinking() => {}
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
                self.graded_seats()
                    .into_iter()
                    .try_for_each(|seat| self.seat(seat, &format!("level:{level}")))?;
            }
            Command::Seat(seat, spec) => self.seat(check_seat(&*self.game, seat)?, spec)?,
            Command::Save(path, force) => return self.save(path, force),
            Command::Load(path) => self.load(path)?,
            Command::New => self.restart()?,
            Command::Flip => self.flipped = !self.flipped,
            Command::Resign => {
                let mover = self.game.mover().unwrap_or(Seat::First);
                let person = self.sight.viewer.or(self.people().first().copied());
                let seat = if self.awaits_human() { mover } else { person.unwrap_or(mover) };
                (self.resigned, self.thinking) = (Some(seat), None);
            }
            Command::Help => return Ok(HELP.into()),
            Command::Quit => {}
        }
        Ok(String::new())
    }

    fn legal_moves(&self) -> Vec<String> {
        self.game.legal_moves().into_iter().flat_map(|mv| self.game.show_line(&[mv])).collect()
    }

    /// The seats that `level` is for: the computers, but for the first if only computers play; or else the last.
    fn graded_seats(&self) -> Vec<Seat> {
        let people = self.people();
        let mut seats =
            Vec::from_iter(Seat::all(self.seats.len()).filter(|it| !people.contains(it)));
        if self.is_watched() && seats.len() > 1 {
            seats.remove(0);
        }
        seats.extend(people.last().filter(|_| seats.is_empty()));
        seats
    }

    fn seat(&mut self, seat: Seat, spec: &str) -> Result<(), BadInput> {
        (self.seats[seat.index()], self.thinking) = (Occupant::new(&*self.game, spec)?, None);
        self.look();
        Ok(())
    }

    fn play(&mut self, mv: &str) -> Result<(), BadInput> {
        if let Err(error) = self.game.play(mv) {
            self.game = self.after_several(mv).ok_or(error)??;
        }
        self.undone.clear();
        self.changed();
        Ok(())
    }

    /// A seat that moves several times running, as when it passes cards, may give them all in one
    /// line. `None` unless the line begins so.
    fn after_several(&self, line: &str) -> Option<Result<Box<dyn AnyGame>, BadInput>> {
        let (mut game, mover) = (self.game.clone(), self.game.mover());
        let mut moves = line.split([' ', ',']).filter(|word| !word.is_empty());
        game.play(moves.next()?).ok().filter(|()| game.mover() == mover)?;
        let played = moves.try_for_each(|mv| match game.mover() == mover {
            true => game.play(mv),
            false => {
                Err(BadInput::new(format!("the turn has ended before {}", BadInput::quote(mv))))
            }
        });
        Some(played.map(|()| game))
    }

    /// Whether a person has a choice here, or there is no person to wait for.
    fn is_resting_place(&self) -> bool {
        let has_choice = self.awaits_human() && self.game.legal_moves() != [PASS];
        has_choice || (self.is_watched() && self.game.turn() != Turn::Chance)
    }

    fn undo(&mut self) -> Result<(), BadInput> {
        if self.resigned.is_none() && self.sight.moves.is_empty() {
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
        let names: Vec<_> = self.seats.iter().map(|seat| seat.name.clone()).collect();
        let ending = self.resignation().map(|rewards| (rewards, Termination::Resignation));
        let game = Stored::of_game(&*self.game, names, ending);
        let specs = self.seats.iter().filter_map(|seat| seat.spec.as_ref());
        let outputs = Outputs::new(force || self.force).reading_specs(specs);
        self.saves.save(game, path, Format::of_name(path), outputs)?;
        Ok(format!("Saved {}", path.display()))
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
        if game.seats() != self.seats.len() {
            let (path, spec) = (path.display(), game.spec());
            return Err(BadInput::new(format!("{path} has other seats; play {spec} to load it")));
        }
        self.begin(game);
        self.recorded = loaded.result;
        self.saves = Saves::of_loaded(loaded);
        Ok(())
    }

    fn restart(&mut self) -> Result<(), BadInput> {
        let (mut game, seed) = (self.game.clone(), self.seed.wrapping_add(1));
        game.set_position(&game.deal(seed).unwrap_or_default())?;
        self.seed = seed;
        self.begin(game);
        Ok(())
    }

    fn begin(&mut self, game: Box<dyn AnyGame>) {
        self.dice = Dice::after(self.seed, &*game);
        let is_secret = !game.info().is_two_sided;
        self.limits.seed = Some(if is_secret { self.dice.seed_for_player(0) } else { self.seed });
        (self.game, self.thought, self.paused) = (game, None, false);
        self.saves = Saves::default();
        self.seats.iter_mut().for_each(|seat| seat.player = None);
        self.undone.clear();
        self.changed();
    }

    /// Drops whatever belonged to the last position, so that no stale answer can land on this one.
    fn changed(&mut self) {
        (self.thinking, self.resigned, self.recorded) = (None, None, None);
        self.thought.take_if(|thought| thought.is_hint);
        self.look();
    }

    fn look(&mut self) {
        let viewer = self.sight.viewer;
        self.sight.update(&*self.game, &self.people());
        self.thought.take_if(|_| self.sight.viewer != viewer);
    }

    /// Rolls the dice if they are due, and says whether they were.
    pub(super) fn roll(&mut self) -> bool {
        let mut has_rolled = false;
        while !self.paused && self.resigned.is_none() && self.dice.roll(&mut *self.game) {
            has_rolled = true;
        }
        if has_rolled {
            self.undone.clear();
            self.changed();
        }
        has_rolled
    }

    /// Sets the computer thinking if it is its turn, and makes a forced pass for a person.
    pub(super) fn prompt(&mut self) -> Result<(), BadInput> {
        let is_due = self.thinking.is_none() && !self.is_over() && !self.paused;
        let Some(seat) = self.game.mover().filter(|_| is_due) else { return Ok(()) };
        let seat = &mut self.seats[seat.index()];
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
        let (game, is_public) = (self.game.clone(), !self.has_secrets());
        if let Status::Busy(report) = thinking.poll()
            && !wait
        {
            let thought = report
                .filter(|_| is_public && !is_hint)
                .map(|report| Thought::passing(game, report));
            self.thought = thought.or(self.thought.take());
            self.thinking = Some((thinking, is_hint));
            return Ok(false);
        }
        let (player, report) = thinking.finish();
        self.paused |= report.is_err();
        let report = report.map_err(|error| match error {
            // Its detail lists the legal moves, and so the hand.
            ThinkError::Fault(fault) if !is_public && fault.reason == Termination::Illegal => {
                BadInput::new("the player failed: its move is not legal")
            }
            error => BadInput::new(error),
        })?;
        if let Some(seat) = game.mover().filter(|_| !is_hint) {
            self.seats[seat.index()].player = Some(player);
            self.play(&report.mv)?;
        }
        self.thought = is_public.then(|| Thought::finished(game, report, is_hint));
        Ok(true)
    }
}

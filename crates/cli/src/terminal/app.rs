//! A game on the whole screen.

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use plyworks::BadInput;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::board::Board;
use super::command::Command;
use super::parts::Parts;
use super::pointer::{Manner, Pointer};
use super::screen::{Input, Screen};
use super::{PlayState, panel};
use crate::failure::Failure;
use crate::output::{printable, show_move};

const FRAME: Duration = Duration::from_millis(40);
/// Players that are watched make no more than a move in this time.
const WATCHING_PACE: Duration = Duration::from_millis(400);
const PANEL_WIDTH: u16 = 32;
const MAX_TYPED: usize = 4096;

struct App {
    state: PlayState,
    pointer: Pointer,
    /// The move so far, if it is made in parts.
    parts: Option<Parts>,
    /// The position that the pointer knows.
    pointed_at: Option<String>,
    typed: String,
    message: Result<String, BadInput>,
}

pub(crate) fn run(state: PlayState) -> Result<(), Failure> {
    let (pointer, typed, message) = (Pointer::default(), String::new(), Ok(String::new()));
    let mut app = App { state, pointer, parts: None, pointed_at: None, typed, message };
    let (mut screen, mut moved) = (Screen::open()?, Instant::now());
    loop {
        if let Err(error) = app.advance(&mut moved) {
            app.message = Err(error);
        }
        match screen.show(|frame| app.draw(frame), FRAME)? {
            Input::Key(key) if app.press(key) => {}
            Input::Nothing => {}
            _ => return Ok(()),
        }
    }
}

impl App {
    fn advance(&mut self, moved: &mut Instant) -> Result<(), BadInput> {
        if self.state.listen(false)? {
            *moved = Instant::now();
        }
        // One computer's answer needs no pause, but a string of them or of rolls would flash by.
        let is_paced = self.state.is_watched() || !self.state.shown().info().is_two_sided;
        if self.state.roll() {
            *moved = Instant::now();
        } else if !is_paced || moved.elapsed() >= WATCHING_PACE {
            self.state.prompt()?;
        }
        let game = self.state.shown();
        let position = Some(format!("{} {:?}", game.position(), self.state.sight.viewer));
        if self.pointed_at != position && self.state.awaits_human() {
            self.pointer.reset(game);
            (self.parts, self.pointed_at) = (Parts::begin(game), position);
        }
        self.parts.take_if(|_| !self.state.awaits_human());
        Ok(())
    }

    /// Says whether to go on.
    fn press(&mut self, key: KeyCode) -> bool {
        let (way, is_typing) = (if self.state.flipped { -1 } else { 1 }, !self.typed.is_empty());
        self.message = Ok(String::new());
        if let Some(parts) = self.parts.as_mut().filter(|_| self.state.sight.handover.is_none()) {
            if parts.press(self.state.shown(), key, &mut self.typed) {
                return true;
            } else if let Some(mv) = parts.whole().filter(|_| key == KeyCode::Enter && !is_typing) {
                return self.obey(Ok(Command::Play(&mv)));
            }
        }
        match key {
            KeyCode::Enter if self.state.sight.handover.is_some() => self.state.uncover(),
            _ if self.state.sight.handover.is_some() => {}
            KeyCode::Enter if is_typing => {
                let typed = std::mem::take(&mut self.typed);
                return self.obey(Command::read(&typed));
            }
            KeyCode::Backspace if is_typing => _ = self.typed.pop(),
            KeyCode::Esc if is_typing => self.typed.clear(),
            KeyCode::Char(letter) if is_typing || letter.is_alphanumeric() => {
                self.typed.extend(Some(letter).filter(|_| self.typed.len() < MAX_TYPED));
            }
            KeyCode::Char('?') => return self.obey(Ok(Command::Hint)),
            KeyCode::Char('<' | ',') => return self.obey(Ok(Command::Undo)),
            KeyCode::Char('>' | '.') => return self.obey(Ok(Command::Redo)),
            KeyCode::Char(' ') | KeyCode::Esc
                if self.state.is_thinking() || !self.state.awaits_human() =>
            {
                let goes = self.state.paused && key != KeyCode::Esc;
                return self.obey(Ok(if goes { Command::Go } else { Command::Stop }));
            }
            _ if !self.state.awaits_human() => {}
            KeyCode::Char(' ') if self.pointer.manner() == Manner::Pieces => self.pointer.turn(),
            KeyCode::Enter | KeyCode::Char(' ') => {
                return self.pointer.pick().is_none_or(|mv| self.obey(Ok(Command::Play(&mv))));
            }
            KeyCode::Esc => self.pointer.cancel(),
            KeyCode::Tab | KeyCode::BackTab => self.pointer.cycle(key == KeyCode::Tab),
            KeyCode::Left => self.pointer.step((-way, 0)),
            KeyCode::Right => self.pointer.step((way, 0)),
            KeyCode::Up => self.pointer.step((0, way)),
            KeyCode::Down => self.pointer.step((0, -way)),
            _ => {}
        }
        true
    }

    fn obey(&mut self, command: Result<Command, BadInput>) -> bool {
        let goes_on = !matches!(command, Ok(Command::Quit));
        self.message = command.and_then(|command| self.state.obey(command));
        self.pointed_at = None;
        goes_on
    }

    fn draw(&self, frame: &mut Frame) {
        if let Some(cover) = self.state.sight.cover() {
            return frame.render_widget(Paragraph::new(cover).wrap(Wrap::default()), frame.area());
        }
        let [main, message, prompt, keys] =
            Layout::vertical([Fill(1), Length(2), Length(1), Length(1)]).areas(frame.area());
        let wrapped = |text: &str| Paragraph::new(printable(text)).wrap(Wrap { trim: false });
        match &self.message {
            Ok(text) if text.len() > 2 * usize::from(message.width) => {
                frame.render_widget(wrapped(text), main)
            }
            said => {
                self.draw_game(frame, main);
                let text = said.clone().unwrap_or_else(|error| format!("error: {error}"));
                let text = format!("{text} {}", self.choices());
                frame.render_widget(wrapped(text.trim()).bold(), message);
            }
        }
        let hidden = (self.typed.chars().count() + 3).saturating_sub(prompt.width.into());
        let typed =
            Line::from(format!("> {}", self.typed.chars().skip(hidden).collect::<String>()));
        frame.set_cursor_position((prompt.x + typed.width() as u16, prompt.y));
        frame.render_widget(typed, prompt);
        frame.render_widget(Line::from(self.keys()).dim(), keys);
    }

    fn choices(&self) -> String {
        if let Some(parts) = &self.parts {
            return parts.offer();
        }
        let show = |mv: &String| show_move(self.state.shown(), mv);
        match &self.pointer.choices.iter().map(show).collect::<Vec<_>>()[..] {
            _ if !self.state.awaits_human() => String::new(),
            [only] => format!("Enter plays {only}"),
            [offered, rest @ ..] => format!("Enter plays {offered}; Tab offers {}", rest.join(" ")),
            [] => String::new(),
        }
    }

    fn keys(&self) -> String {
        let keys = match self.pointer.manner() {
            _ if self.state.is_over() => "type new or quit",
            _ if self.state.paused && !self.state.awaits_human() => "Space: go on",
            _ if !self.state.awaits_human() => "Space: pause",
            _ if self.parts.is_some() => "Tab, Enter, or type a move  Backspace: back  ?: hint",
            Manner::Pieces => "Tab: piece  Space: turn  Arrows, Enter: place  ?: hint",
            _ => "Arrows, Tab, Enter, or type a move  ?: hint",
        };
        format!("{keys}  <: undo  type help")
    }

    fn draw_game(&self, frame: &mut Frame, area: Rect) {
        let (state, game) = (&self.state, self.state.shown());
        let room =
            Rect { width: area.width.saturating_sub(PANEL_WIDTH).max(area.width * 2 / 5), ..area };
        let width = if let Some(grid) = game.grid() {
            let board = Board {
                game,
                grid: &grid,
                pointer: state.awaits_human().then_some(&self.pointer),
                last_move: &state.sight.last_squares,
                suggested: &state.thought.as_ref().map_or_else(Vec::new, |it| it.marks(&grid)),
                flipped: state.flipped,
            };
            board.draw(room, frame.buffer_mut());
            board.width(room)
        } else {
            let diagram = self.parts.as_ref().map_or_else(|| game.diagram(), Parts::diagram);
            frame.render_widget(Paragraph::new(panel::fitted(&diagram, room.width.into())), room);
            room.width
        };
        let [_, beside] = Layout::horizontal([Length(width + 2), Fill(1)]).areas(area);
        frame.render_widget(
            Paragraph::new(panel::lines(state, beside.width.into(), beside.height.into())),
            beside,
        );
    }
}

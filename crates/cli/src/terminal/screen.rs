//! Taking over the terminal, and giving it back on a return, a panic or a signal.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use ratatui::{DefaultTerminal, Frame};

use crate::failure::Failure;

#[cfg(unix)]
const SIGNALS: [i32; 4] = {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    [SIGHUP, SIGINT, SIGQUIT, SIGTERM]
};
#[cfg(not(unix))]
const SIGNALS: [i32; 2] = [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM];

pub(crate) fn is_available() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

pub(super) fn has_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

pub(super) enum Input {
    Key(KeyCode),
    Nothing,
    Quit,
}

pub(super) struct Screen {
    terminal: DefaultTerminal,
    signalled: Arc<AtomicBool>,
}

impl Screen {
    pub(super) fn open() -> Result<Self, Failure> {
        let signalled = Arc::<AtomicBool>::default();
        for signal in SIGNALS {
            signal_hook::flag::register(signal, signalled.clone()).map_err(failed)?;
        }
        Ok(Self { terminal: ratatui::try_init().map_err(failed)?, signalled })
    }

    /// Draws, at the terminal's present size, and waits a while for a key.
    pub(super) fn show(
        &mut self,
        draw: impl FnOnce(&mut Frame),
        wait: Duration,
    ) -> Result<Input, Failure> {
        self.terminal.draw(draw).map_err(failed)?;
        let event =
            event::poll(wait).map_err(failed)?.then(event::read).transpose().map_err(failed)?;
        Ok(match event {
            _ if self.signalled.load(Relaxed) => Input::Quit,
            Some(Event::Key(key)) if key.kind == KeyEventKind::Release => Input::Nothing,
            Some(Event::Key(key)) if key.modifiers == KeyModifiers::CONTROL => match key.code {
                KeyCode::Char('c' | 'd') => Input::Quit,
                KeyCode::Char('h') => Input::Key(KeyCode::Backspace),
                KeyCode::Char('j') => Input::Key(KeyCode::Enter),
                _ => Input::Nothing,
            },
            Some(Event::Key(key)) => Input::Key(key.code),
            _ => Input::Nothing,
        })
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = ratatui::try_restore();
    }
}

fn failed(error: io::Error) -> Failure {
    Failure::Other(format!("the terminal failed: {error}"))
}

//! A game as plain lines, for pipes and screen readers.

use plyworks_lab::files::Lines;

use super::PlayState;
use super::command::Command;
use crate::failure::{Failure, complain};
use crate::output::say;

const MAX_LINE_BYTES: usize = 1 << 16;

/// Plays until the input ends; or, with no person, until the game does.
pub(crate) fn run(mut state: PlayState) -> Result<(), Failure> {
    let (mut input, mut has_read, mut last_drawn) =
        (Lines::typed(MAX_LINE_BYTES), false, String::new());
    loop {
        state.prompt()?;
        if state.listen(true)? {
            say(&state
                .thought
                .as_ref()
                .map_or_else(|| state.sight.latest(), |it| it.sentences(true).join("\n")))?;
            continue;
        } else if state.roll() {
            say(&state.sight.latest())?;
            continue;
        }
        let game = || format!("\n{}\n{}", state.shown().diagram().trim_end(), state.status());
        let drawn = state.sight.cover().unwrap_or_else(game);
        if drawn != last_drawn {
            say(&drawn)?;
            last_drawn = drawn;
        }
        if state.is_watched() && state.is_over() && !has_read {
            return Ok(());
        }
        let Some((number, line)) = input.next() else { return Ok(()) };
        has_read = true;
        state.uncover();
        let said = match line.as_deref().map_err(Clone::clone).and_then(Command::read) {
            Ok(Command::Quit) => return Ok(()),
            Ok(Command::Play("")) => continue,
            command => command.and_then(|command| state.obey(command)),
        };
        match said {
            Ok(text) if text.is_empty() => {}
            Ok(text) => say(&text)?,
            Err(error) => complain(format_args!("error: line {number}: {error}")),
        }
    }
}

//! Making a move in parts, as backgammon is played a man at a time.

use crossterm::event::KeyCode;
use plyworks::{AnyGame, Midway};

pub(super) struct Parts {
    made: Vec<String>,
    /// Its first part is the one that is offered.
    midway: Midway,
}

impl Parts {
    pub(super) fn begin(game: &dyn AnyGame) -> Option<Self> {
        Some(Self { made: Vec::new(), midway: game.midway(&[])? })
    }

    pub(super) fn diagram(&self) -> String {
        self.midway.diagram.clone()
    }

    pub(super) fn whole(&self) -> Option<String> {
        self.midway.whole.clone()
    }

    pub(super) fn offer(&self) -> String {
        match (&self.midway.whole, &Vec::from_iter(self.texts())[..]) {
            (Some(whole), _) => format!("Enter plays {whole}"),
            (_, [offered, rest @ ..]) if !rest.is_empty() => {
                format!("Enter moves {offered}; Tab offers {}", rest.join(" "))
            }
            (_, only) => format!("Enter moves {}", only.concat()),
        }
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.midway.parts.iter().map(|part| &*part.0)
    }

    /// Obeys a key, and says whether it was meant for this. Enter takes a part that has been typed.
    pub(super) fn press(&mut self, game: &dyn AnyGame, key: KeyCode, typed: &mut String) -> bool {
        let (has_parts, mut made) = (!self.midway.parts.is_empty(), self.made.clone());
        match key {
            KeyCode::Enter if !typed.is_empty() => {
                let is_typed =
                    |part: &&str| part.trim_end_matches('*') == typed.trim().trim_end_matches('*');
                let Some(part) = self.texts().find(is_typed) else { return false };
                made.push(part.into());
                typed.clear();
            }
            _ if !typed.is_empty() => return false,
            KeyCode::Backspace | KeyCode::Esc | KeyCode::Char('<' | ',') if !made.is_empty() => {
                _ = made.pop()
            }
            KeyCode::Enter | KeyCode::Char(' ') if has_parts && self.midway.whole.is_none() => {
                made.extend(self.texts().next().map(String::from));
            }
            KeyCode::Tab | KeyCode::Right | KeyCode::Down if has_parts => {
                self.midway.parts.rotate_left(1)
            }
            KeyCode::BackTab | KeyCode::Left | KeyCode::Up if has_parts => {
                self.midway.parts.rotate_right(1)
            }
            KeyCode::Char(' ') => {}
            _ => return false,
        }
        if made != self.made
            && let Some(midway) = game.midway(&made)
        {
            *self = Self { made, midway };
        }
        true
    }
}

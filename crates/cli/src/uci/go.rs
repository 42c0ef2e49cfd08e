//! What a `go` command asks for.

use std::time::Duration;

use plyworks::games::chess::Chess;
use plyworks::{AnyGame, BadInput, Clock, Limits};

use super::say_error;
use super::settings::Settings;
use crate::output::show_move;

const KEYWORDS: [&str; 12] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
];

#[derive(Default)]
pub(super) struct Go {
    pub(super) limits: Limits,
    pub(super) among: Vec<String>,
    /// Stop at a win in this many plies.
    pub(super) mate_plies: Option<u32>,
    pub(super) ponder: bool,
    pub(super) infinite: bool,
    /// The position, if scores are to come with the chances of a win, a draw and a loss.
    pub(super) wdl_of: Option<Chess>,
}

impl Go {
    /// Every `go` must get its `bestmove`, so a bad word is named and passed over.
    pub(super) fn read(text: &str, game: &dyn AnyGame, settings: &Settings) -> Self {
        let limits = Limits::new().threads(settings.threads).lines(settings.lines);
        let wdl_of = settings.shows_wdl.then(|| game.position().parse().ok()).flatten();
        let mut go = Self { limits, wdl_of, ..Self::default() };
        let (mut remaining, mut increment, mut moves_to_go) = (None, Duration::ZERO, None);
        let own = ["w", "b"][game.side().index()];
        let is_keyword = |word: &&str| KEYWORDS.contains(&&*word.to_lowercase());
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let keyword = word.to_lowercase();
            let mut arguments = std::iter::from_fn(|| words.next_if(|word| !is_keyword(word)));
            match &*keyword {
                "ponder" => go.ponder = true,
                "infinite" => go.infinite = true,
                "searchmoves" => go.among.extend(arguments.map(String::from)),
                _ if !is_keyword(&word) => {
                    say_error(&BadInput::unknown("word", word, KEYWORDS).within("go"))
                }
                _ => {
                    let Some(Ok(number)) = arguments.next().map(str::parse::<f64>) else {
                        say_error(&BadInput::new(format!("go: `{keyword}` needs a number")));
                        continue;
                    };
                    // A number that is negative or too large becomes the nearest that fits.
                    let time = Duration::from_millis(number as u64)
                        .min(Duration::from_secs(u32::MAX.into()));
                    let depth = (number as u32).clamp(1, Limits::MAX_DEPTH);
                    match &*keyword {
                        "depth" => go.limits.depth = Some(depth),
                        "nodes" => go.limits.nodes = Some((number as u64).max(1)),
                        "mate" => go.mate_plies = Some(depth * 2 - 1),
                        "movetime" => go.limits.time = Some(time - settings.overhead.min(time / 2)),
                        "movestogo" => moves_to_go = Some(number as u32).filter(|&moves| moves > 0),
                        _ if keyword.strip_prefix(own) == Some("time") => {
                            remaining = Some(time.saturating_sub(settings.overhead))
                        }
                        _ if keyword.strip_prefix(own) == Some("inc") => increment = time,
                        _ => {}
                    }
                }
            }
        }
        for mv in go.among.iter().filter(|mv| show_move(game, mv).is_empty()) {
            say_error(&BadInput::new(format!("go: {} is no legal move", BadInput::quote(mv))));
        }
        go.limits.clock = remaining.map(|remaining| {
            let mut clock = Clock::new(remaining, increment);
            clock.moves_to_go = moves_to_go;
            clock
        });
        // Reductions can hide a mate until well past its length, but the search must end.
        go.limits.depth =
            go.limits.depth.or(go.mate_plies.map(|plies| (2 * plies + 14).min(Limits::MAX_DEPTH)));
        if go.infinite {
            (go.limits.time, go.limits.clock) = (Some(Duration::MAX), None);
        }
        go
    }
}

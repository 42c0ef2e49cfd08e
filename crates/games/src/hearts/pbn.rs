//! Files in Portable Bridge Notation. Each deal in one is a game of Hearts.
//!
//! The bidding and the play of bridge are passed over. Tags of our own hold a game's options, its
//! cards, and its result if it ended early.
//!
//! ```
//! use plyworks_games::hearts::pbn;
//!
//! let text = r#"[Deal "N:AKT.K75.J4.A7652 952.J8.K98765.94 876.AQ9632.AQ32. QJ43.T4.T.KQJT83"]"#;
//! let (_, game) = pbn::read(text.lines().map(|line| Ok(line.into()))).next().expect("a deal");
//! assert!(pbn::write(&game?)?.contains(text));
//! # Ok::<(), plyworks_core::BadInput>(())
//! ```

use plyworks_core::{
    BadInput, Options, Rewards, Rules, RulesNotation, Spec, Step, Transcript, Turn,
};

use super::Hearts;

const DEAL: &str = "Deal";
const GAME: &str = "HeartsGame";
const CARDS: &str = "HeartsCards";
const REWARDS: &str = "HeartsRewards";
const MAX_TAGS: usize = 1000;

/// Whether a line is one by which such a file is known from PGN.
pub fn is_heading(line: &str) -> bool {
    line.starts_with("% PBN")
        || tag(line).is_some_and(|(name, _)| [DEAL, "Dealer"].contains(&&*name))
}

fn tag(line: &str) -> Option<(String, String)> {
    let (name, rest) = line.trim_start().strip_prefix('[')?.split_once('"')?;
    let value = rest.rsplit_once(']')?.0.trim_end().strip_suffix('"')?;
    Some((name.trim().into(), value.replace("\\\"", "\"").replace("\\\\", "\\")))
}

/// The deals in some lines, each with the line on which it begins. A bad one is an error that
/// names its line; the rest follow it.
pub fn read(
    lines: impl Iterator<Item = Result<String, BadInput>>,
) -> impl Iterator<Item = (usize, Result<Transcript, BadInput>)> {
    let (mut lines, mut is_in_comment) = (lines.zip(1..).peekable(), false);
    let mut earlier = Vec::<(usize, String, String)>::new();
    std::iter::from_fn(move || {
        let mut tags = Vec::<(usize, String, String)>::new();
        let mut fault = None;
        while let Some((line, at)) = lines.peek() {
            let (text, at) = (line.as_deref().unwrap_or("?").trim(), *at);
            let found = tag(text).filter(|_| !is_in_comment);
            let is_deal = |name: &str| name == DEAL;
            let is_next_deal = found.as_ref().is_some_and(|it| is_deal(&it.0))
                && tags.iter().any(|it| is_deal(&it.1));
            if is_next_deal
                || (text.is_empty() && !is_in_comment && (!tags.is_empty() || fault.is_some()))
            {
                break;
            } else if let Some((name, value)) = found {
                tags.extend((tags.len() < MAX_TAGS).then_some((at, name, value)));
            } else if text.starts_with('[') && !is_in_comment {
                fault.get_or_insert((at, BadInput::new("a tag is written as [Name \"value\"]")));
            } else if let Err(error) = line {
                fault.get_or_insert((at, error.clone()));
            } else if !text.starts_with(['%', ';']) {
                is_in_comment =
                    text.rfind(['{', '}']).map_or(is_in_comment, |at| &text[at..=at] == "{");
            }
            lines.next();
        }
        let first = tags.first().map(|it| it.0).or(fault.as_ref().map(|it| it.0))?;
        for (_, name, value) in tags.iter_mut().filter(|it| it.2 == "#") {
            *value =
                earlier.iter().find(|it| it.1 == *name).map_or(String::new(), |it| it.2.clone());
        }
        let game = fault.map_or_else(|| transcript(&tags), Err);
        earlier = tags;
        Some((first, game.map_err(|(at, error)| error.within(format!("line {at}")))))
    })
}

fn opening(spec: &str) -> Result<Hearts, BadInput> {
    let spec: Spec = spec.parse()?;
    if spec.name() != Hearts::NAME {
        return Err(BadInput::new(format!(
            "a .pbn file holds hearts, not {}",
            BadInput::quote(spec.name())
        )));
    }
    Hearts::start(&Options::new(&spec, Hearts::SETTINGS)?)
}

fn transcript(tags: &[(usize, String, String)]) -> Result<Transcript, (usize, BadInput)> {
    let value = |name: &str, default| {
        tags.iter().find(|it| it.1 == name).map_or((tags[0].0, default), |it| (it.0, &*it.2))
    };
    let [(game_at, spec), (deal_at, deal), (cards_at, cards)] =
        [value(GAME, Hearts::NAME), value(DEAL, ""), value(CARDS, "")];
    let game = opening(spec).map_err(|error| (game_at, error))?;
    let game = if deal.is_empty() {
        Err(BadInput::new("these tags have no `Deal`"))
    } else {
        game.read_deal(deal)
    };
    let game = game.map_err(|error| (deal_at, error))?;
    let cards = game.read_moves(cards).map_err(|error| (cards_at, error))?;

    let mut transcript = Transcript::new(spec);
    transcript.start =
        Some(game.write_deal().ok_or((deal_at, BadInput::new("a deal has no moves")))?);
    transcript.players =
        Hearts::SIDES.iter().map(|name| value(name, "").1.trim_matches('?').into()).collect();
    let others = tags.iter().filter(|it| !is_own(&it.1));
    transcript.tags = others.map(|(_, name, value)| (name.clone(), value.clone())).collect();
    transcript.steps = cards.iter().map(|card| Step::new(card.to_string())).collect();
    let end = cards.into_iter().fold(game, |game, card| game.after(card));
    let reward = |word: &str| word.parse().ok().filter(|it| (0.0..=1.0).contains(it));
    let stated: Option<Vec<f32>> = value(REWARDS, "").1.split(' ').map(reward).collect();
    let stated = stated
        .filter(|it| it.len() == end.seats())
        .map(|it| Rewards::new(it.len(), |seat| it[seat.index()]));
    transcript.result = (end.turn() == Turn::Over).then(|| end.rewards()).or(stated);
    Ok(transcript)
}

fn is_own(tag: &str) -> bool {
    [DEAL, GAME, CARDS, REWARDS].contains(&tag) || Hearts::SIDES.contains(&tag)
}

/// Our records' own tag, and those that head a section of bridge.
fn is_left_out(tag: &str) -> bool {
    ["Plyworks", "Auction", "Play"].contains(&tag) || (tag.ends_with("Table") && tag != "Table")
}

/// A game's first deal, with the cards that follow. It fails if one of them is illegal.
pub fn write(transcript: &Transcript) -> Result<String, BadInput> {
    let (opening, start) =
        (opening(&transcript.game)?, transcript.start.as_deref().unwrap_or_default());
    let (mut game, dealt) =
        opening.read_position(start).transpose()?.map_or((opening, start), |it| (it, ""));
    let moves = [dealt].into_iter().chain(transcript.steps.iter().map(|step| &*step.mv));
    let mut cards = game.read_moves(&Vec::from_iter(moves).join(" "))?.into_iter();
    let deal = loop {
        match game.write_deal() {
            Some(deal) => break deal,
            None => {
                game.play(cards.next().ok_or_else(|| BadInput::new("its cards are not all dealt"))?)
            }
        }
    };
    let is_over = cards.clone().fold(game, |game, card| game.after(card)).turn() == Turn::Over;
    let stated = transcript
        .result
        .filter(|_| !is_over)
        .map(|it| Vec::from_iter(it.iter().map(f32::to_string)).join(" "));
    let cards = Vec::from_iter(cards.map(|card| card.to_string())).join(" ");
    let players =
        Hearts::SIDES.iter().zip(&transcript.players).map(|(seat, name)| (*seat, &**name));
    let others = transcript.tags.iter().filter(|(name, _)| !is_own(name) && !is_left_out(name));
    let own = [
        (DEAL, &*deal),
        (GAME, &transcript.game),
        (CARDS, &cards),
        (REWARDS, stated.as_deref().unwrap_or_default()),
    ];
    let tags =
        own.into_iter().chain(players).chain(others.map(|(name, value)| (&**name, &**value)));
    let line = |(name, value): (&str, &str)| {
        let value = value.replace(char::is_control, " ").replace('\\', "\\\\").replace('"', "\\\"");
        format!("[{} \"{value}\"]\n", name.replace(|c: char| !c.is_alphanumeric(), "_"))
    };
    Ok(String::from_iter(tags.filter(|(_, value)| !value.is_empty()).map(line)) + "\n")
}

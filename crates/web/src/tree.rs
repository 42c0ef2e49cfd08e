//! A game as the page keeps it: a flat list of nodes, each of which names its parent.

use std::collections::BTreeMap;

use plyworks::archive::Stored;
use plyworks::{AnyGame, BadInput, Registry, Rewards, Seat, Step, Termination, Transcript, UNSEEN};
use serde::{Deserialize, Serialize};

use crate::request::MAX_PLIES;

const ROOT: usize = 0;
/// As deep as PGN and SGF nest.
const MAX_DEPTH: usize = 200;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Tree {
    spec: String,
    start: Option<String>,
    names: Vec<String>,
    tags: Vec<(String, String)>,
    comments: Vec<String>,
    /// Of a node's children, the first in this list continues its line.
    nodes: Vec<Node>,
    /// How the main line ended, if the rules did not end it.
    ending: Option<Ending>,
}

#[derive(Serialize, Deserialize)]
struct Ending {
    rewards: Vec<f32>,
    reason: Termination,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Node {
    id: usize,
    parent: usize,
    #[serde(rename = "move")]
    mv: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    leap: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    preface: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    glyphs: Vec<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<(String, String)>,
    #[serde(flatten, skip_deserializing)]
    told: Told,
}

/// What the rules say of a move.
#[derive(Default, Serialize)]
pub(crate) struct Told {
    shown: String,
    /// Who played it; `None` for chance.
    seat: Option<usize>,
    /// The seats that see it, unless all do.
    #[serde(rename = "seenBy", skip_serializing_if = "Option::is_none")]
    seen_by: Option<Vec<usize>>,
    /// Each seat's reward, if it ends the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    rewards: Option<Vec<f32>>,
}

/// Plays a move, however it was typed, and gives it as the game writes it.
pub(crate) fn play(game: &mut dyn AnyGame, typed: &str) -> Result<(String, Told), BadInput> {
    let (shown, seat) = (game.show_line(&[typed.into()]).concat(), game.mover().map(Seat::index));
    let written = game.indexable().canonical(typed.trim());
    game.replay(typed)?;
    let sees = |&seat: &Seat| game.seen_by(seat).played().last().is_none_or(|mv| mv != UNSEEN);
    let seen_by =
        game.nature().is_hidden.then(|| Seat::all(game.seats()).filter(sees).map(Seat::index));
    let seen_by = seen_by.map(Vec::from_iter).filter(|seats| seats.len() < game.seats());
    let rewards = game.rewards().map(|rewards| rewards.to_vec());
    Ok((written.unwrap_or(typed.into()), Told { shown, seat, seen_by, rewards }))
}

fn begin(game: &Transcript, registry: &Registry) -> Result<Box<dyn AnyGame>, BadInput> {
    let mut begun = registry.game(&game.game)?;
    game.start.iter().try_for_each(|start| begun.set_position(start))?;
    Ok(begun)
}

impl Tree {
    /// It fails if any move is illegal.
    pub(crate) fn of(stored: Stored, registry: &Registry) -> Result<Self, BadInput> {
        let reason = stored.reason();
        let transcript = stored.into_parts().0;
        let (game, mut nodes) = (begin(&transcript, registry)?, Vec::new());
        let spec = game.spec().to_string();
        let end = list(transcript.steps, game, ROOT, &mut nodes)?;
        let Transcript { start, players: mut names, tags, comments, result, .. } = transcript;
        names.resize(end.seats(), String::new());
        let ending = result.filter(|&it| it.len() == end.seats() && Some(it) != end.rewards());
        let ending = ending.map(|rewards| Ending {
            rewards: rewards.to_vec(),
            reason: reason
                .filter(|&it| it != Termination::Rules)
                .unwrap_or(Termination::Adjudication),
        });
        Ok(Self { spec, start, names, tags, comments, nodes, ending })
    }

    /// The game to be written, with the result of its main line.
    pub(crate) fn stored(self, registry: &Registry) -> Result<Stored, BadInput> {
        let mut children = BTreeMap::<_, Vec<_>>::new();
        self.nodes.into_iter().for_each(|node| children.entry(node.parent).or_default().push(node));
        let mut game = Transcript::new(self.spec);
        (game.start, game.players, game.tags, game.comments) =
            (self.start, self.names, self.tags, self.comments);
        game.steps = line(children.remove(&ROOT).unwrap_or_default(), &mut children, 0)?;
        let mut end = begin(&game, registry)?;
        game.players.resize(end.seats(), String::new());
        for step in &game.steps {
            end.follow(step)?;
        }
        let ending = self.ending.map(|Ending { rewards, reason }| {
            (
                Rewards::new(end.seats(), |seat| rewards.get(seat.index()).copied().unwrap_or(0.0)),
                reason,
            )
        });
        Ok(match ending.or(end.rewards().map(|rewards| (rewards, Termination::Rules))) {
            Some((rewards, reason)) => Stored::ended(game, rewards, reason),
            None => Stored::of_transcript(0, game),
        })
    }
}

/// Adds a line and its variations to the nodes, and gives the game at its end.
fn list(
    steps: Vec<Step>,
    mut game: Box<dyn AnyGame>,
    mut parent: usize,
    nodes: &mut Vec<Node>,
) -> Result<Box<dyn AnyGame>, BadInput> {
    if steps.len() > MAX_PLIES {
        return Err(BadInput::new(format!("a game has at most {MAX_PLIES} plies")));
    }
    for Step { mv, leap, preface, glyphs, comments, tags, variations, .. } in steps {
        let before = (!variations.is_empty()).then(|| game.clone());
        let (mv, told) = match &leap {
            Some(position) => {
                let seat = game.mover().map(Seat::index);
                game.set_position(position)?;
                let shown = if mv == "0000" { "--" } else { "set-up" }.into();
                (mv, Told { shown, seat, ..Told::default() })
            }
            None => play(&mut *game, &mv)?,
        };
        let id = nodes.len() + 1;
        nodes.push(Node { id, parent, mv, leap, preface, glyphs, comments, tags, told });
        for (variation, before) in variations.into_iter().zip(before.into_iter().cycle()) {
            list(variation, before, parent, nodes)?;
        }
        parent = id;
    }
    Ok(game)
}

/// The line that begins with the first of some siblings. The others begin its variations.
fn line(
    mut siblings: Vec<Node>,
    children: &mut BTreeMap<usize, Vec<Node>>,
    depth: usize,
) -> Result<Vec<Step>, BadInput> {
    if depth > MAX_DEPTH {
        return Err(BadInput::new(format!("variations nest more than {MAX_DEPTH} deep")));
    }
    let mut steps = Vec::new();
    while !siblings.is_empty() {
        let Node { id, mv, leap, preface, glyphs, comments, tags, .. } = siblings.remove(0);
        let mut step = Step::new(mv);
        (step.leap, step.preface, step.glyphs, step.comments, step.tags) =
            (leap, preface, glyphs, comments, tags);
        for other in std::mem::replace(&mut siblings, children.remove(&id).unwrap_or_default()) {
            step.variations.push(line(vec![other], children, depth + 1)?);
        }
        steps.push(step);
    }
    Ok(steps)
}

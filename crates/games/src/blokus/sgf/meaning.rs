//! What a tree of SGF says of a game of Blokus.

use plyworks_core::{BadInput, Game, Notation, Outcome, Side, Step, Transcript};

use super::reader::{Node, Tree};
use super::{MARKS, RULES, SET_UP, VARIANT};
use crate::blokus::rules::SIDES;
use crate::blokus::{Blokus, Move, read_colour};

const SET_UPS: [&str; 4] = ["AE", "AB", "AW", "PL"];
/// The properties of the first node that a transcript holds in other ways than as tags.
const UNTAGGED: [&str; 12] = ["GM", "CA", "FF", "PB", "PW", "C", "B", "W", "TE", "BM", "IT", "DO"];

pub(super) fn transcript(tree: &Tree) -> Result<Transcript, BadInput> {
    let root = tree.nodes.first().ok_or_else(|| BadInput::new("a game has no node"))?;
    let first = |name| root.values(name).next().map(str::trim);
    let placed = |error: BadInput| error.within(format!("line {}", root.line));
    let variant = first("GM")
        .ok_or_else(|| BadInput::new(format!("it does not name its game, as in GM[{VARIANT}]")));
    let variant = variant.map_err(placed)?;
    if !variant.split_whitespace().map(str::to_lowercase).eq(["blokus", "duo"]) {
        let quoted = BadInput::quote(variant);
        return Err(placed(BadInput::new(format!(
            "this is a game of {quoted}, and only {VARIANT} is played here"
        ))));
    }
    let contest = first(RULES).is_some_and(|rules| rules.eq_ignore_ascii_case("contest"));
    let opening = if contest { Blokus::contest() } else { Blokus::default() };
    let start = set_up(opening, root).map_err(placed)?;

    let mut transcript =
        Transcript::new(if contest { "blokus:rules=contest" } else { Blokus::NAME });
    transcript.start = (start != opening).then(|| start.to_string());
    transcript.players = ["PB", "PW"].map(|name| first(name).unwrap_or_default().into());
    let is_tag = |(name, _): &&(String, String)| {
        !(UNTAGGED.contains(&&**name) || SET_UPS.contains(&&**name) || (contest && name == RULES))
    };
    transcript.tags = root.properties.iter().filter(is_tag).cloned().collect();
    let mut line = Line { game: start, steps: Vec::new(), preface: Vec::new() };
    line.follow(tree, true)?;
    (transcript.comments, transcript.steps) = (line.preface, line.steps);
    let stated = first("RE").and_then(|result| match result.split_once('+') {
        Some((colour, _)) => read_colour(colour).map(Outcome::Win),
        None => (result == "0" || result.eq_ignore_ascii_case("draw")).then_some(Outcome::Draw),
    });
    transcript.result = line.game.outcome().or(stated);
    Ok(transcript)
}

/// The position after a node's `AE`, `AB`, `AW` and `PL`.
fn set_up(mut game: Blokus, node: &Node) -> Result<Blokus, BadInput> {
    for (name, value) in
        SET_UPS.into_iter().flat_map(|name| node.values(name).map(move |value| (name, value)))
    {
        let changed = match name {
            "AE" => value.parse().and_then(|mv| without(game, mv)),
            "PL" => (read_colour(value).map(|side| game.with_turn(side)))
                .ok_or_else(|| BadInput::new("the side to move is B or W")),
            _ => value.parse().and_then(|mv| {
                let (side, mut game) = (SIDES[usize::from(name == "AW")], game);
                game.with_turn(side).check_set_up(mv).map(|()| (game.put(side, mv), game).1)
            }),
        };
        game =
            changed.map_err(|error| error.within(format!("{name} {}", BadInput::quote(value))))?;
    }
    Ok(game)
}

fn without(mut game: Blokus, mv: Move) -> Result<Blokus, BadInput> {
    let owner = SIDES.into_iter().find(|&side| game.pieces(side).contains(&mv));
    let (side, shape) =
        owner.zip(mv.shape()).ok_or_else(|| BadInput::new("no such piece is on the board"))?;
    game.placed[side.index()] = game.placed[side.index()] - mv.cells();
    game.hands[side.index()].toggle(shape.piece);
    game.single_last[side.index()] = false;
    Ok(game)
}

/// The main line or a variation, as far as it has been read.
struct Line {
    game: Blokus,
    steps: Vec<Step>,
    /// The comments before the first step.
    preface: Vec<String>,
}

impl Line {
    fn follow(&mut self, tree: &Tree, is_root: bool) -> Result<(), BadInput> {
        for (place, node) in tree.nodes.iter().enumerate() {
            let read = self.read(node, is_root && place == 0);
            read.map_err(|error| error.within(format!("line {}", node.line)))?;
        }
        if tree.branches.len() > 1 && self.game.legal_moves() == [Move::PASS] {
            self.play(Move::PASS);
        }
        let (fork, game) = (self.steps.len(), self.game);
        for branch in &tree.branches {
            // A branch without a move, such as a lone comment, leaves the main line to the next.
            if self.steps.len() == fork {
                self.follow(branch, false)?;
                continue;
            }
            let mut line = Self { game, steps: Vec::new(), preface: Vec::new() };
            line.follow(branch, false)?;
            match line.steps.first_mut() {
                Some(first) => first.preface = line.preface,
                None => self.steps[fork].comments.extend(line.preface),
            }
            self.steps[fork].variations.extend(Some(line.steps).filter(|steps| !steps.is_empty()));
        }
        Ok(())
    }

    fn read(&mut self, node: &Node, is_root: bool) -> Result<(), BadInput> {
        let set = if is_root { self.game } else { set_up(self.game, node)? };
        if set.with_turn(self.game.turn) == self.game {
            self.give_turn(set.turn);
        } else {
            self.leap(SET_UP, set);
        }
        for (name, value) in &node.properties {
            let Some(side) = ["B", "W"].iter().position(|colour| colour == name) else { continue };
            let place =
                |error: BadInput| error.within(format!("{name} {}", BadInput::quote(value)));
            let mv =
                if value.trim().is_empty() { Move::PASS } else { value.parse().map_err(place)? };
            self.give_turn(SIDES[side]);
            match self.game.outcome() {
                Some(_) if mv == Move::PASS => {}
                Some(_) => {
                    return Err(place(
                        self.game.check(mv).err().unwrap_or_else(BadInput::game_over),
                    ));
                }
                None if mv == Move::PASS => self.give_turn(!SIDES[side]),
                None => self.game.check(mv).map(|()| self.play(mv)).map_err(place)?,
            }
        }
        let comments = node.values("C").map(String::from);
        let Some(step) = self.steps.last_mut() else {
            self.preface.extend(comments);
            return Ok(());
        };
        step.comments.extend(comments);
        for (name, degree, glyph) in MARKS {
            let matches = |value: &str| (value.trim() == "2") == (degree == "2");
            step.glyphs.extend(node.values(name).any(matches).then_some(glyph));
        }
        Ok(())
    }

    fn give_turn(&mut self, side: Side) {
        if side == self.game.turn || self.game.outcome().is_some() {
        } else if self.game.is_legal(Move::PASS) {
            self.play(Move::PASS);
        } else {
            self.leap(&Move::PASS.to_string(), self.game.with_turn(side));
        }
    }

    fn play(&mut self, mv: Move) {
        self.steps.push(Step::new(mv.to_string()));
        self.game.play(mv);
    }

    fn leap(&mut self, name: &str, to: Blokus) {
        let mut step = Step::new(name);
        (step.leap, self.game) = (Some(to.to_string()), to);
        self.steps.push(step);
    }
}

//! What a tree of SGF says of a game of Blokus.

use plyworks_core::{BadInput, Game, Notation, Outcome, Side, Step, Transcript};

use super::syntax::{Node, Tree};
use super::{MARKS, RULES, SET_UP, VARIANT, at};
use crate::blokus::rules::SIDES;
use crate::blokus::{Blokus, Move, read_colour};

const SET_UPS: [&str; 6] = ["AE", "AB", "A1", "AW", "A2", "PL"];
/// The names of each side's moves. The colours are those of Pentobi's first files.
const MOVES: [[&str; 4]; 2] = [["B", "BLUE", "BLACK", "1"], ["W", "GREEN", "WHITE", "2"]];
/// The moves and set-ups of the colours that only games for more sides have.
const OTHER_COLOURS: [&str; 6] = ["YELLOW", "RED", "3", "4", "A3", "A4"];
/// The properties that a transcript holds as comments and glyphs.
const NOTES: [&str; 5] = ["C", "TE", "BM", "IT", "DO"];
/// Those of the first node that it holds in other ways than as tags.
const HEADER: [&str; 5] = ["GM", "CA", "FF", "PB", "PW"];

pub(super) fn transcript(tree: &Tree) -> Result<Transcript, BadInput> {
    let root = tree.nodes.first().ok_or_else(|| BadInput::new("a game has no node"))?;
    let first = |name| root.values(name).next().map(str::trim);
    let placed = |error| at(root.line, error);
    let Some(variant) = first("GM") else {
        return Err(at(root.line, format!("it does not name its game, as in GM[{VARIANT}]")));
    };
    if !variant.split_whitespace().map(str::to_lowercase).eq(["blokus", "duo"]) {
        let quoted = BadInput::quote(variant);
        let cause = format!("this is a game of {quoted}, and only {VARIANT} is played here");
        return Err(at(root.line, cause));
    }
    let contest = first(RULES).is_some_and(|rules| rules.eq_ignore_ascii_case("contest"));
    let opening = if contest { Blokus::contest() } else { Blokus::default() };
    let start = set_up(opening, root).map_err(placed)?;

    let mut transcript =
        Transcript::new(if contest { "blokus:rules=contest" } else { Blokus::NAME });
    transcript.start = (start != opening).then(|| start.to_string());
    transcript.players = ["PB", "PW"].map(|name| first(name).unwrap_or_default().into()).into();
    let is_header = |name: &str| HEADER.contains(&name) || (contest && name == RULES);
    transcript.tags = tags(root).filter(|(name, _)| !is_header(name)).cloned().collect();
    let mut line = Line { is_main: true, ..Line::new(start) };
    line.follow(tree, true)?;
    transcript.tags.append(&mut line.tags);
    (transcript.comments, transcript.steps) = (line.preface, line.steps);
    let outcome = result(first("RE").unwrap_or_default(), &line.game).map_err(placed)?;
    transcript.result = outcome.map(Into::into);
    Ok(transcript)
}

/// The result, unless `RE` and the board disagree on it.
fn result(text: &str, end: &Blokus) -> Result<Option<Outcome>, BadInput> {
    let (stated, margin) = match text.split_once('+') {
        Some((colour, margin)) => (read_colour(colour).map(Outcome::Win), margin.trim()),
        None if text == "0" || text.eq_ignore_ascii_case("draw") => (Some(Outcome::Draw), ""),
        None => (None, ""),
    };
    match (stated, end.outcome()) {
        // A side that leads may still resign, or lose on time.
        (Some(_), _) if margin.starts_with(char::is_alphabetic) => Ok(stated),
        (Some(stated), Some(counted)) if stated != counted => {
            let [first, second] = SIDES.map(|side| end.score(side));
            Err(BadInput::new(format!(
                "the result is given as {}, but the moves end with {first} points for B and {second} for W",
                BadInput::quote(text)
            )))
        }
        (_, counted) => Ok(counted.or(stated)),
    }
}

/// A node's properties that are neither play nor notes.
fn tags(node: &Node) -> impl Iterator<Item = &(String, String)> {
    node.properties.iter().filter(|(name, _)| {
        !(SET_UPS.contains(&&**name) || NOTES.contains(&&**name) || mover(name).is_some())
    })
}

/// The side whose move a property is.
fn mover(name: &str) -> Option<Side> {
    MOVES.iter().position(|names| names.contains(&name)).map(|side| SIDES[side])
}

/// A node's moves, each with its property's name. Pentobi's first files have a value for each cell.
fn moves(node: &Node) -> Result<Vec<(Side, &str, String)>, BadInput> {
    let is_cell = |value: &str| !value.contains(',') && !value.trim().is_empty();
    let is_one_move = |a: &(String, String), b: &(String, String)| {
        a.0 == b.0 && mover(&a.0).is_some() && is_cell(&a.1) && is_cell(&b.1)
    };
    let mut moves = Vec::new();
    for values in node.properties.chunk_by(is_one_move) {
        let (name, value) = &values[0];
        let is_piece = value.contains(',') && value.parse::<Move>().is_ok();
        let may_hold_a_piece = SET_UPS.contains(&&**name) || name.len() == 2 || name == "C";
        if let Some(side) = mover(name) {
            let cells: Vec<_> = values.iter().map(|(_, cell)| &**cell).collect();
            moves.push((side, &**name, cells.join(",")));
        } else if OTHER_COLOURS.contains(&&**name) || (is_piece && !may_hold_a_piece) {
            let quoted = BadInput::quote(name);
            return Err(BadInput::new(format!("{quoted} is no side of {VARIANT}; write B or W")));
        }
    }
    Ok(moves)
}

/// The position after a node's `AE`, `AB`, `AW` and `PL`.
fn set_up(mut game: Blokus, node: &Node) -> Result<Blokus, BadInput> {
    for name in SET_UPS {
        for value in node.values(name) {
            let place = || format!("{name} {}", BadInput::quote(value));
            game = changed(game, name, value).map_err(|error| error.within(place()))?;
        }
    }
    Ok(game)
}

/// The position after one value of such a property.
fn changed(mut game: Blokus, name: &str, value: &str) -> Result<Blokus, BadInput> {
    let side = match name {
        "AE" => return without(game, value.parse()?),
        "PL" => {
            let turned = read_colour(value).map(|side| game.with_turn(side));
            return turned.ok_or_else(|| BadInput::new("the side to move is B or W"));
        }
        "AW" | "A2" => Side::Second,
        _ => Side::First,
    };
    let mv = value.parse()?;
    game.with_turn(side).check_set_up(mv)?;
    game.put(side, mv);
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
    /// The tags of nodes before the first step, which that will get.
    tags: Vec<(String, String)>,
    is_main: bool,
}

impl Line {
    fn new(game: Blokus) -> Self {
        Self { game, steps: Vec::new(), preface: Vec::new(), tags: Vec::new(), is_main: false }
    }

    fn follow(&mut self, tree: &Tree, is_root: bool) -> Result<(), BadInput> {
        for (place, node) in tree.nodes.iter().enumerate() {
            self.read(node, is_root && place == 0).map_err(|error| at(node.line, error))?;
        }
        if tree.branches.len() > 1 && self.game.legal_moves() == [Move::PASS] {
            self.play(Move::PASS);
        }
        let (fork, game) = (self.steps.len(), self.game);
        for (place, branch) in tree.branches.iter().enumerate() {
            // A variation begins with its first move, in whichever branch that is.
            if place == 0 || (self.steps.is_empty() && !self.is_main) {
                self.follow(branch, false)?;
            } else {
                let mut variation = Self::new(game);
                variation.follow(branch, false)?;
                self.add_variation(fork, variation);
            }
        }
        Ok(())
    }

    /// Adds a line that leaves this one after `fork` steps.
    fn add_variation(&mut self, fork: usize, Self { mut steps, mut preface, .. }: Self) {
        if let Some(first) = steps.first_mut() {
            first.preface = std::mem::take(&mut preface);
        }
        let has_ended = fork == self.steps.len();
        let Some(replaced) = self.steps.get_mut(fork.saturating_sub(has_ended.into())) else {
            // A game without moves has none to replace, so the line is kept as words.
            let words = steps
                .into_iter()
                .flat_map(|step| step.preface.into_iter().chain([step.mv]).chain(step.comments));
            let text = preface.into_iter().chain(words).collect::<Vec<_>>().join(" ");
            return self.preface.extend(Some(text).filter(|text| !text.is_empty()));
        };
        replaced.comments.extend(preface);
        if steps.is_empty() {
            return;
        } else if has_ended {
            // A variation replaces a move, so one that goes on from the end repeats the last.
            let mut last = Step::new(&replaced.mv);
            last.leap.clone_from(&replaced.leap);
            steps.insert(0, last);
        }
        replaced.variations.push(steps);
    }

    fn read(&mut self, node: &Node, is_root: bool) -> Result<(), BadInput> {
        let set = if is_root { self.game } else { set_up(self.game, node)? };
        if set.with_turn(self.game.turn) == self.game {
            self.give_turn(set.turn);
        } else {
            self.leap(SET_UP, set);
        }
        for (side, name, value) in moves(node)? {
            let place = || format!("{name} {}", BadInput::quote(&value));
            self.read_move(side, &value).map_err(|error| error.within(place()))?;
        }
        self.tags.extend(tags(node).filter(|_| !is_root).cloned());
        let comments = node.values("C").map(String::from);
        let Some(step) = self.steps.last_mut() else {
            self.preface.extend(comments);
            return Ok(());
        };
        step.comments.extend(comments);
        step.tags.append(&mut self.tags);
        for (name, degree, glyph) in MARKS {
            let matches = |value: &str| (value.trim() == "2") == (degree == "2");
            step.glyphs.extend(node.values(name).any(matches).then_some(glyph));
        }
        Ok(())
    }

    fn read_move(&mut self, side: Side, value: &str) -> Result<(), BadInput> {
        let mv = if value.trim().is_empty() { Move::PASS } else { value.parse()? };
        self.give_turn(side);
        if mv == Move::PASS {
            self.give_turn(!side);
            return Ok(());
        }
        self.game.check(mv)?;
        if self.game.outcome().is_some() {
            return Err(BadInput::game_over());
        }
        self.play(mv);
        Ok(())
    }

    fn give_turn(&mut self, side: Side) {
        if side == self.game.turn || self.game.outcome().is_some() {
        } else if self.game.is_recordable(Move::PASS) {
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

//! What a tree of SGF says of a game of Blokus.

use plyworks_core::{BadInput, Outcome, Rewards, Step, Transcript};

use super::position::{PASS, Position};
use super::syntax::{Node, Tree};
use super::{MARKS, RULES, SET_UP, at, player_properties};
use crate::blokus::{Blokus, Move, Variant, read_colour};

const SET_UPS: [&str; 8] = ["AE", "AB", "A1", "AW", "A2", "A3", "A4", "PL"];
/// The names of moves in any variant.
const MOVES: [&str; 12] =
    ["B", "W", "BLACK", "WHITE", "1", "2", "3", "4", "BLUE", "YELLOW", "RED", "GREEN"];
/// The properties that a transcript holds as comments and glyphs.
const NOTES: [&str; 5] = ["C", "TE", "BM", "IT", "DO"];
/// Those of the first node that it holds in other ways than as tags.
const HEADER: [&str; 3] = ["GM", "CA", "FF"];

pub(super) fn transcript(tree: &Tree) -> Result<Transcript, BadInput> {
    let root = tree.nodes.first().ok_or_else(|| BadInput::new("a game has no node"))?;
    let unnamed = || BadInput::new("it does not name its game, as in GM[Blokus Duo]");
    let variant = root.values("GM").next().ok_or_else(unnamed).and_then(Variant::named);
    let variant = variant.map_err(|error| at(root.line, error))?;
    #[cfg(feature = "blokus-classic")]
    if variant.colours.len() > 2 {
        let opening = crate::blokus::four::BlokusClassic::opening(variant.spec.contains("teams"));
        return game(tree, variant, opening);
    }
    if !root.values(RULES).next().is_some_and(|it| it.trim().eq_ignore_ascii_case("contest")) {
        return game(tree, variant, Blokus::default());
    }
    let mut transcript = game(tree, variant, Blokus::contest())?;
    transcript.game += ":rules=contest";
    transcript.tags.retain(|(name, _)| name != RULES);
    Ok(transcript)
}

fn game(
    tree: &Tree,
    variant: &'static Variant,
    opening: impl Position,
) -> Result<Transcript, BadInput> {
    let (root, players) = (&tree.nodes[0], player_properties(variant));
    let first = |name| root.values(name).next().unwrap_or_default().trim();
    let placed = |error| at(root.line, error);
    let start = set_up(opening, variant, root).map_err(placed)?;

    let mut transcript = Transcript::new(variant.spec);
    transcript.start = (start != opening).then(|| start.to_string());
    transcript.players = players.iter().map(|name| first(name).into()).collect();
    let is_header = |name: &str| HEADER.contains(&name) || players.contains(&name);
    transcript.tags = tags(root).filter(|(name, _)| !is_header(name)).cloned().collect();
    let mut line = Line { is_main: true, ..Line::new(start, variant) };
    line.follow(tree, true)?;
    transcript.tags.append(&mut line.tags);
    (transcript.comments, transcript.steps) = (line.preface, line.steps);
    transcript.result = result(first("RE"), &line.game, players.len()).map_err(placed)?;
    Ok(transcript)
}

/// The result, unless `RE` and the board disagree on it. For four players it lists their rewards.
fn result(text: &str, end: &impl Position, seats: usize) -> Result<Option<Rewards>, BadInput> {
    let (points, counted) = end.standing();
    let [first, second] = points[..] else {
        let reward = |word: &str| word.parse().ok().filter(|it| (0.0..=1.0).contains(it));
        let stated = text
            .split(' ')
            .map(reward)
            .collect::<Option<Vec<f32>>>()
            .filter(|it| it.len() == seats);
        return Ok(stated.map(|it| Rewards::new(seats, |seat| it[seat.index()])).or(counted));
    };
    let (stated, margin) = match text.split_once('+') {
        Some((colour, margin)) => (read_colour(colour).map(Outcome::Win), margin.trim()),
        None if text == "0" || text.eq_ignore_ascii_case("draw") => (Some(Outcome::Draw), ""),
        None => (None, ""),
    };
    let stated =
        stated.map(|it| Rewards::new(seats, |seat| Rewards::from(it)[..][seat.index() % 2]));
    match (stated, counted) {
        // A side that leads may still resign, or lose on time.
        (Some(_), _) if margin.starts_with(char::is_alphabetic) => Ok(stated),
        (Some(stated), Some(counted)) if stated != counted => Err(BadInput::new(format!(
            "the result is given as {}, but the moves end with {first} points for B and {second} for W",
            BadInput::quote(text)
        ))),
        _ => Ok(counted.or(stated)),
    }
}

/// A node's properties that are neither play nor notes.
fn tags(node: &Node) -> impl Iterator<Item = &(String, String)> {
    node.properties.iter().filter(|(name, _)| {
        !(SET_UPS.contains(&&**name) || NOTES.contains(&&**name) || MOVES.contains(&&**name))
    })
}

fn seat(variant: &Variant, colour: &str) -> Result<usize, BadInput> {
    variant.seat(colour).ok_or_else(|| {
        let (quoted, choices) = (BadInput::quote(colour), variant.choices());
        BadInput::new(format!("{quoted} is no side of {}; write {choices}", variant.name))
    })
}

/// A node's moves, each with its seat and its property's name. Pentobi's first files have a value for each cell.
fn moves<'a>(variant: &Variant, node: &'a Node) -> Result<Vec<(usize, &'a str, String)>, BadInput> {
    let is_cell = |value: &str| !value.contains(',') && !value.trim().is_empty();
    let is_one_move = |a: &(String, String), b: &(String, String)| {
        a.0 == b.0 && MOVES.contains(&&*a.0) && is_cell(&a.1) && is_cell(&b.1)
    };
    let mut moves = Vec::new();
    for values in node.properties.chunk_by(is_one_move) {
        let (name, value) = &values[0];
        let is_piece = value.contains(',') && value.parse::<Move>().is_ok();
        let may_hold_a_piece = name.len() == 2 || name == "C";
        if MOVES.contains(&&**name) || (is_piece && !may_hold_a_piece) {
            let cells: Vec<_> = values.iter().map(|(_, cell)| &**cell).collect();
            moves.push((seat(variant, name)?, &**name, cells.join(",")));
        }
    }
    Ok(moves)
}

/// The position after the properties that add pieces, take them away, or say who is to move.
fn set_up<P: Position>(mut game: P, variant: &Variant, node: &Node) -> Result<P, BadInput> {
    for name in SET_UPS {
        for value in node.values(name) {
            let changed = match name {
                "AE" => game.without(value),
                "PL" => seat(variant, value).map(|seat| game.turned(seat)),
                _ => seat(variant, &name[1..]).and_then(|seat| game.with(seat, value)),
            };
            game = changed
                .map_err(|error| error.within(format!("{name} {}", BadInput::quote(value))))?;
        }
    }
    Ok(game)
}

/// The main line or a variation, as far as it has been read.
struct Line<P> {
    game: P,
    variant: &'static Variant,
    steps: Vec<Step>,
    /// The comments before the first step.
    preface: Vec<String>,
    /// The tags of nodes before the first step, which that will get.
    tags: Vec<(String, String)>,
    is_main: bool,
}

impl<P: Position> Line<P> {
    fn new(game: P, variant: &'static Variant) -> Self {
        Self {
            game,
            variant,
            steps: Vec::new(),
            preface: Vec::new(),
            tags: Vec::new(),
            is_main: false,
        }
    }

    fn follow(&mut self, tree: &Tree, is_root: bool) -> Result<(), BadInput> {
        for (place, node) in tree.nodes.iter().enumerate() {
            self.read(node, is_root && place == 0).map_err(|error| at(node.line, error))?;
        }
        while tree.branches.len() > 1 && self.game.must_pass() {
            self.push(self.game.played(PASS)?);
        }
        let (fork, game) = (self.steps.len(), self.game);
        for (place, branch) in tree.branches.iter().enumerate() {
            // A variation begins with its first move, in whichever branch that is.
            if place == 0 || (self.steps.is_empty() && !self.is_main) {
                self.follow(branch, false)?;
            } else {
                let mut variation = Self::new(game, self.variant);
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
        let set = if is_root { self.game } else { set_up(self.game, self.variant, node)? };
        if set.turned(self.game.seat()) == self.game {
            self.give_turn(set.seat());
        } else {
            self.leap(SET_UP, set);
        }
        for (seat, name, value) in moves(self.variant, node)? {
            let place = || format!("{name} {}", BadInput::quote(&value));
            self.read_move(seat, &value).map_err(|error| error.within(place()))?;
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

    fn read_move(&mut self, seat: usize, value: &str) -> Result<(), BadInput> {
        self.give_turn(seat);
        if ["", PASS, "0000"].contains(&&*value.trim().to_lowercase()) {
            self.give_turn((seat + 1) % self.variant.colours.len());
            return Ok(());
        }
        let played = self.game.played(value)?;
        if self.is_over() {
            return Err(BadInput::game_over());
        }
        self.push(played);
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.game.standing().1.is_some()
    }

    fn give_turn(&mut self, seat: usize) {
        while seat != self.game.seat() && !self.is_over() {
            match self.game.played(PASS) {
                Ok(played) => self.push(played),
                Err(_) => self.leap(PASS, self.game.turned(seat)),
            }
        }
    }

    fn push(&mut self, (mv, next): (String, P)) {
        self.steps.push(Step::new(mv));
        self.game = next;
    }

    fn leap(&mut self, name: &str, to: P) {
        let mut step = Step::new(name);
        (step.leap, self.game) = (Some(to.to_string()), to);
        self.steps.push(step);
    }
}

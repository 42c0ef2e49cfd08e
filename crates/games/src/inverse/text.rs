//! Inverse chess by name: its options, where it starts, and its picture.

use cozy_chess::{Color, Square};
use plyworks_core::{BadInput, Board, Game, Grid, Loader, Notation, Options, Rng, Setting, Spec};

use super::men::{KINDS, Men};
use super::position::{self, DEFAULT_MOVES, MAX_MOVES, opening_array};
use super::{Inverse, Unmove, move_text};
use crate::chess::{Chess, Encoding, fen, figures, pgn};

const MAX_PGN_BYTES: usize = 256 << 20;
/// The options that each choose the start.
const SOURCES: [&str; 3] = ["seed", "fen", "pgn"];

impl Notation for Inverse {
    const NAME: &'static str = "inverse";
    const ABOUT: &'static str =
        "Inverse chess: un-move your men home, and bring back those that were taken";
    const SIDES: [&'static str; 2] = ["White", "Black"];
    const SETTINGS: &'static [Setting] = &[
        Setting::new(
            "seed",
            "0",
            "chooses one of 256 middle games; without it, a match deals one for each pair of games",
        ),
        Setting::new("fen", "", "a position to start from"),
        Setting::new("pgn", "", "a file of chess games to start from").file(),
        Setting::new("game", "1", "with pgn, which of its games"),
        Setting::new("ply", "the last", "with pgn, after how many plies of that game"),
        Setting::new("moves", "80", "the un-moves that both sides have together"),
        Setting::new("target", "the opening array", "the board to reach, as a FEN's first field"),
    ];

    fn start(options: &Options) -> Result<Self, BadInput> {
        let has = |key: &str| options.text(key).is_some();
        if SOURCES.into_iter().filter(|key| has(key)).count() > 1 {
            return Err(BadInput::new("`seed`, `fen` and `pgn` each choose the start; give one"));
        } else if !has("pgn") && (has("game") || has("ply")) {
            let cause = "`game` and `ply` choose a position in a file, which `pgn` names";
            return Err(BadInput::new(cause));
        }
        let target = options
            .read("target", |text| fen::read_men(fen::fields(text).next().unwrap_or_default()))?;
        let target = target.map_or_else(opening_array, |setup| Men::of(&setup));
        let moves = options.number("moves", 1..=MAX_MOVES)?.unwrap_or(DEFAULT_MOVES);
        let number = options.number("game", 1..=usize::MAX)?.unwrap_or(1);
        let ply = options.number("ply", 0..=usize::MAX)?;
        let from_file =
            options.file("pgn", |loader, name| fen_in_pgn(loader, name, number, ply))?;
        match options.text("fen").or(from_file.as_deref()) {
            Some(fen) => position::read(fen, target, moves),
            None => middle_game(options.number("seed", 0..=u64::MAX)?.unwrap_or(0), target, moves),
        }
    }

    fn deal(&self, options: &Options, seed: u64) -> Option<Self> {
        if SOURCES.iter().any(|key| options.text(key).is_some()) {
            return None;
        }
        middle_game(Rng::new(seed).bits(), self.target, self.allowance).ok()
    }

    fn self_contained(&self, spec: &Spec) -> Option<Spec> {
        spec.get("pgn")?;
        let kept = ["moves", "target"].into_iter().filter_map(|key| Some((key, spec.get(key)?)));
        let start = Spec::new(Self::NAME).with("fen", &self.fen());
        Some(kept.fold(start, |spec, (key, value)| spec.with(key, value)))
    }

    fn write_move(&self, mv: Unmove) -> String {
        mv.to_string()
    }

    fn read_move(&self, text: &str) -> Result<Unmove, BadInput> {
        move_text::read(self, text)
    }

    fn split_moves(text: &str) -> Vec<&str> {
        text.split(|c: char| c.is_whitespace() || c == ',').filter(|mv| !mv.is_empty()).collect()
    }

    fn diagram(&self) -> String {
        let mut text = fen::diagram(|square| self.men.on(square)) + "\n";
        for (side, missing) in cozy_chess::Color::ALL.into_iter().zip(self.missing) {
            let men = KINDS.iter().zip(missing);
            let men = men.flat_map(|(&(piece, _), count)| (0..count).map(move |_| (piece, side)));
            let letters: String = men.flat_map(|man| [' ', fen::letter(man)]).collect();
            let lacking = if letters.is_empty() { " no one" } else { &letters };
            text += &format!("\n{} lacks{lacking}", fen::side_name(side));
        }
        if let Some(square) = self.vacated {
            let may = if self.must_spawn { "must" } else { "may" };
            text += &format!("\n{} {may} spawn on {square}", fen::side_name(self.actor));
        }
        text + &format!("\n{} un-moves are left", self.left)
    }

    fn write_position(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn grid(&self) -> Option<Grid> {
        Some(fen::grid(|square| self.men.on(square)))
    }

    fn board(&self) -> Option<Board> {
        let mut board = figures::board(|square| self.men.on(square));
        for (place, square) in board.places.iter_mut().zip(Square::ALL) {
            place.goal = self.target.on(square).map(figures::figure);
        }
        Some(board)
    }

    fn end_reason(&self) -> Option<String> {
        let reason = match Color::ALL.map(|side| self.is_home(side)) {
            [true, true] => "both sides have all their men home",
            [false, false] if self.left == 0 => "the un-moves ran out, so the points decide",
            [false, false] => "a side with no legal un-move wins, whatever the points",
            _ => "all its men are home",
        };
        Some(reason.into())
    }

    fn encode(&self, bytes: &mut Vec<u8>) {
        self.pack(Encoding::BySquare, bytes);
    }

    fn swapped(&self) -> Option<Self> {
        Some(self.mirrored())
    }

    /// A position, a FEN, or numbered moves of chess from its opening position.
    fn read_position(&self, text: &str) -> Option<Result<Self, BadInput>> {
        let read = |text: &str| position::read(text, self.target, self.allowance);
        if text.starts_with("1.") {
            let (opening, play) = (Chess::default(), |game: Chess, mv| game.after(mv));
            let end = opening.read_moves(text).map(|moves| moves.into_iter().fold(opening, play));
            Some(end.and_then(|end| read(&end.to_string())))
        } else {
            text.contains('/').then(|| read(text))
        }
    }
}

/// The seed's middle game, or the next whose men can fill the target. If none can, the start is the
/// target itself, so that a position may still be set.
fn middle_game(seed: u64, target: Men, moves: u16) -> Result<Inverse, BadInput> {
    let games: Vec<_> = include_str!("starts.txt").lines().collect();
    let in_turn = games.iter().cycle().skip((seed % games.len() as u64) as usize).take(games.len());
    let mut starts = in_turn.map(|fen| position::read(fen, target, moves));
    starts.find(Result::is_ok).unwrap_or_else(|| {
        let men = fen::write_men(|square| target.on(square));
        position::read(&format!("{men} w"), target, moves)
            .or_else(|_| position::read(&format!("{men} b"), target, moves))
    })
}

fn fen_in_pgn(
    loader: &dyn Loader,
    name: &str,
    number: usize,
    ply: Option<usize>,
) -> Result<String, BadInput> {
    let text = loader.text(name, MAX_PGN_BYTES)?;
    let game = pgn::Reader::new(text.lines().map(|line| Ok(line.into()))).nth(number - 1);
    let game = game.ok_or_else(|| BadInput::new(format!("{name} has no game {number}")))?;
    let game = game.map_err(|error| error.within(name))?;
    let steps = game.steps.get(..ply.unwrap_or(game.steps.len()));
    let steps = steps.ok_or_else(|| {
        BadInput::new(format!("game {number} of {name} has only {} plies", game.steps.len()))
    })?;
    let mut position: Chess = game.start.as_deref().map_or(Ok(Chess::default()), str::parse)?;
    for step in steps {
        position = match &step.leap {
            Some(leap) => leap.parse()?,
            None => position.after(position.read_move(&step.mv)?),
        };
    }
    Ok(position.to_string())
}

//! Backgammon by name: its option, and its moves and positions as text.

use plyworks_core::{BadInput, Board, Midway, Options, RulesNotation, Setting};

use super::men::BAR;
use super::picture::place_name;
use super::plays::Play;
use super::rules::Dice;
use super::{Backgammon, Move};

impl RulesNotation for Backgammon {
    const NAME: &'static str = "backgammon";
    const ABOUT: &'static str = "Backgammon without the cube: be first to bear all your men off";
    const SIDES: &'static [&'static str] = &["White", "Black"];
    const SETTINGS: &'static [Setting] =
        &[Setting::new("gammons", "off", "whether a gammon scores 2 points, and a backgammon 3")];

    fn start(options: &Options) -> Result<Self, BadInput> {
        Ok(Self { counts_gammons: options.switch("gammons")?.unwrap_or(false), ..Self::default() })
    }

    const ACTIONS: usize = Play::INDICES;

    fn action(&self, mv: Move) -> usize {
        match (mv, self.dice) {
            (Move::Play(play), Dice::Rolled(dice)) => play.index(dice),
            _ => 0,
        }
    }

    fn write_move(&self, mv: Move) -> String {
        match mv {
            Move::Roll([high, low]) => format!("{high}{low}"),
            Move::Play(play) => self.write_play(play),
        }
    }

    fn read_move(&self, text: &str) -> Result<Move, BadInput> {
        match self.dice {
            _ if self.winner().is_some() => Err(BadInput::game_over()),
            Dice::Rolled(_) => self.read_play(text).map(Move::Play),
            _ => self.read_roll(text).map(Move::Roll),
        }
    }

    /// Words with a slash that follow each other are one play.
    fn split_moves(text: &str) -> Vec<&str> {
        let (mut moves, mut rest) = (Vec::new(), text.trim());
        while !rest.is_empty() {
            let words = rest.split_inclusive(char::is_whitespace);
            let is_of_play =
                |word: &&str| word.contains('/') || word.trim().trim_matches(',').is_empty();
            let length = match words.clone().take_while(is_of_play).map(str::len).sum() {
                0 => words.take(1).map(str::len).sum(),
                length => length,
            };
            moves.push(rest[..length].trim_end());
            rest = rest[length..].trim_start();
        }
        moves
    }

    /// A pass may be left out.
    fn implied_move(&self, next: &str) -> Option<Move> {
        let is_stuck = self.legal_plays() == [Play::PASS];
        (is_stuck && self.read_roll(next).is_ok()).then_some(Move::Play(Play::PASS))
    }

    fn diagram(&self) -> String {
        self.print(self.dice.shown())
    }

    fn board(&self) -> Option<Board> {
        Some(self.draw(self.dice.shown()))
    }

    fn picks(&self, mv: Move) -> Option<Vec<String>> {
        let Move::Play(play) = mv else { return Some(Vec::new()) };
        let points = play.steps().flat_map(|step| [step.from, step.to()]);
        Some(points.map(|point| place_name(self.on_roll, point)).collect())
    }

    fn midway(&self, made: &[String]) -> Option<Midway> {
        self.after_parts(made)
    }

    fn end_reason(&self) -> Option<String> {
        let reasons = ["all its men are off", "a gammon", "a backgammon"];
        Some(reasons[self.stake(self.winner()?) as usize - 1].into())
    }

    /// Its players call a play doubtful if it loses 0.04 of a point.
    fn inaccuracy(&self) -> f32 {
        0.04 / if self.counts_gammons { 6.0 } else { 2.0 }
    }

    fn stakes(&self) -> Option<[f32; 2]> {
        self.counts_gammons.then_some([-3.0, 3.0])
    }

    fn write_position(&self) -> Option<String> {
        Some(self.to_string())
    }

    /// A list of moves begins with a roll, and a position with a longer word.
    fn read_position(&self, text: &str) -> Option<Result<Self, BadInput>> {
        let first = text.split_whitespace().next()?;
        (first.len() > "3-1:".len() || first == "GNU").then(|| self.read_id(text))
    }

    /// The men on each side's points, and then the side on roll, its dice and the rules.
    fn encode(&self, bytes: &mut Vec<u8>) {
        let [first, second] = self.men;
        bytes.extend((1..=BAR).map(|point| first.on(point) << 4 | second.on(point)));
        let flags = [self.counts_gammons, self.dice == Dice::Opening].map(u8::from);
        bytes.push(flags[0] << 2 | flags[1] << 1 | self.on_roll.index() as u8);
        bytes.extend(self.dice.shown());
    }
}

impl Dice {
    fn shown(&self) -> &[u8] {
        if let Self::Rolled(dice) = self { dice } else { &[] }
    }
}

//! Positions as text: GNU Backgammon's `PositionID:MatchID`, and eXtreme Gammon's XGID.
//!
//! The cube and the score of a match are not read.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use plyworks_core::{BadInput, Side};

use super::Backgammon;
use super::men::{BAR, MEN, Men, OFF, opposite};
use super::rules::Dice;

const POSITION_BYTES: usize = 10;
const MATCH_BYTES: usize = 9;

/// Where the fields of a Match ID begin.
const CUBE_OWNER: u32 = 4;
const ON_ROLL: u32 = 6;
const STATE: u32 = 8;
const TO_DECIDE: u32 = 11;
const DICE: [u32; 2] = [15, 18];
const MATCH_LENGTH: u32 = 21;
const NO_JACOBY_RULE: u32 = 66;
const CENTRED: u128 = 3;
const NOT_STARTED: u128 = 0;

const SIDES: [Side; 2] = [Side::First, Side::Second];

impl fmt::Display for Backgammon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Each point is a 1 for each man, and then a 0.
        let (mut position, mut at) = (0_u128, 0);
        for men in [self.of(!self.on_roll), self.of(self.on_roll)] {
            for count in (1..=BAR).map(|point| men.on(point)) {
                position |= ((1 << count) - 1) << at;
                at += count + 1;
            }
        }
        let (state, dice) = match self.dice {
            _ if self.winner().is_some() => (2, [0; 2]),
            Dice::Opening => (NOT_STARTED, [0; 2]),
            Dice::Unrolled => (1, [0; 2]),
            Dice::Rolled(dice) => (1, dice),
        };
        let on_roll = self.on_roll.index() as u128;
        let fields = [
            (CUBE_OWNER, CENTRED),
            (ON_ROLL, on_roll),
            (STATE, state),
            (TO_DECIDE, on_roll),
            (DICE[0], dice[0].into()),
            (DICE[1], dice[1].into()),
            (MATCH_LENGTH, (!self.counts_gammons).into()),
            (NO_JACOBY_RULE, 1),
        ];
        let situation = fields.into_iter().map(|(at, value)| value << at).sum();
        write!(f, "{}:{}", encode(position, POSITION_BYTES), encode(situation, MATCH_BYTES))
    }
}

impl FromStr for Backgammon {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        Self::default().read_id(text)
    }
}

impl Backgammon {
    /// A position under the same rules.
    pub(super) fn read_id(self, text: &str) -> Result<Self, BadInput> {
        // GNU Backgammon shows its ids with these labels.
        let words = Vec::from_iter(text.split_whitespace()).join(" ").replace(" :", ":");
        let words = words.replace("GNU Backgammon", "").replace(" Match ID:", ":");
        let words = words.replace("Position ID:", "").replace("GNUbg ID:", "");
        let text = words.trim();
        let game = match text.get(..5) {
            Some(start) if start.eq_ignore_ascii_case("XGID=") => self.read_xgid(&text[5..]),
            _ if text.split(':').next().is_some_and(|it| it.len() == 26) => self.read_xgid(text),
            _ => self.read_gnu(text),
        }?;
        let [first, second] = game.men;
        if let Some(point) = (1..BAR).find(|&it| first.on(it) > 0 && second.on(opposite(it)) > 0) {
            return Err(BadInput::new(format!("both sides are on the first's point {point}")));
        } else if game.men.iter().all(|men| men.on(OFF) == MEN) {
            return Err(BadInput::new("there are no men on the board"));
        } else if game
            .men
            .iter()
            .all(|men| men.on(BAR) > 0 && men.made() & 0b111_1110 == 0b111_1110)
        {
            return Err(BadInput::new("both sides are shut out, so neither can ever move"));
        }
        Ok(if game.winner().is_some() { Self { dice: Dice::Unrolled, ..game } } else { game })
    }

    fn read_gnu(mut self, text: &str) -> Result<Self, BadInput> {
        let (position, situation) = text.split_once(':').ok_or_else(|| {
            BadInput::new("a colon and a Match ID must follow the Position ID, to say who moves")
        })?;
        let mut position = decode(position, POSITION_BYTES, "Position ID")?;
        let situation = decode(situation, MATCH_BYTES, "Match ID")?;
        self.on_roll = SIDES[(situation >> ON_ROLL & 1) as usize];
        for side in [!self.on_roll, self.on_roll] {
            let stacks = (1..=BAR).map(|point| {
                let count = position.trailing_ones();
                position >>= count + 1;
                (point, count as u8)
            });
            self.men[side.index()] = Men::new(stacks).ok_or_else(|| too_many(side))?;
        }
        if position != 0 {
            return Err(BadInput::new("the Position ID has men beyond the last point"));
        }
        let dice = DICE.map(|at| (situation >> at & 7) as u8);
        self.with_dice(dice, situation >> STATE & 7 == NOT_STARTED)
    }

    /// Capitals are the men of the player at the bottom, who is GNU Backgammon's player 1.
    fn read_xgid(mut self, text: &str) -> Result<Self, BadInput> {
        let fields: Vec<_> = text.split(':').map(str::trim).collect();
        let [board, _, _, turn, dice, ..] = fields[..] else {
            return Err(BadInput::new(
                "an XGID has the board, the cube, its owner, the turn and the dice, with colons between",
            ));
        };
        let (mut stacks, length) = ([Vec::new(), Vec::new()], board.chars().count());
        if length != 26 {
            return Err(BadInput::new(format!("the XGID's board has {length} letters, not 26")));
        }
        for (letter, point) in board.chars().zip(0..) {
            match letter {
                '-' => {}
                'a'..='o' if point < BAR => stacks[0].push((opposite(point), letter as u8 - 96)),
                'A'..='O' if point > OFF => stacks[1].push((point, letter as u8 - 64)),
                _ => {
                    let (letter, place) = (BadInput::quote(&letter.to_string()), point + 1);
                    return Err(BadInput::new(format!(
                        "{letter} cannot be letter {place} of an XGID's board"
                    )));
                }
            }
        }
        for (side, stacks) in SIDES.into_iter().zip(stacks) {
            self.men[side.index()] = Men::new(stacks).ok_or_else(|| too_many(side))?;
        }
        self.on_roll = match turn {
            "-1" => Side::First,
            "1" => Side::Second,
            _ => return Err(BadInput::new("the XGID's turn must be 1 or -1")),
        };
        match *dice.as_bytes() {
            // A double, a beaver or a raccoon comes before the roll.
            [b'D' | b'B' | b'R'] => self.with_dice([0; 2], false),
            [one @ b'0'..=b'9', other @ b'0'..=b'9'] => {
                self.with_dice([one - b'0', other - b'0'], true)
            }
            _ => Err(BadInput::new("the XGID's dice must be two digits, or 00 before the roll")),
        }
    }

    fn with_dice(self, [one, other]: [u8; 2], may_open: bool) -> Result<Self, BadInput> {
        let dice = match [one.max(other), one.min(other)] {
            [0, 0] if may_open && self.men == [Men::start(); 2] => Dice::Opening,
            [0, 0] => Dice::Unrolled,
            dice @ [1..=6, 1..=6] => Dice::Rolled(dice),
            _ => return Err(BadInput::new(format!("the dice cannot show {one} and {other}"))),
        };
        Ok(Self { dice, ..self })
    }
}

fn too_many(side: Side) -> BadInput {
    BadInput::new(format!("the {side} side has more than {MEN} men"))
}

fn encode(bits: u128, bytes: usize) -> String {
    BASE64_STANDARD_NO_PAD.encode(&bits.to_le_bytes()[..bytes])
}

fn decode(text: &str, bytes: usize, name: &str) -> Result<u128, BadInput> {
    let decoded = BASE64_STANDARD_NO_PAD.decode(text.trim()).ok().filter(|it| it.len() == bytes);
    let decoded = decoded.ok_or_else(|| {
        let (quoted, letters) = (BadInput::quote(text), (4 * bytes).div_ceil(3));
        BadInput::new(format!("{quoted} is not a {name}, which is {letters} characters of Base64"))
    })?;
    Ok(decoded.into_iter().rev().fold(0, |bits, byte| bits << 8 | u128::from(byte)))
}

//! Hearts by name: its options, and its moves and positions as text.

use plyworks_core::{BadInput, Board, Options, RulesNotation, Setting};

use super::Hearts;
use super::cards::{Card, PACK};
use super::rules::{ALL_POINTS, Phase};

const PASS_NAMES: [(&str, u8); 4] = [("left", 0), ("right", 1), ("across", 2), ("none", 3)];

impl RulesNotation for Hearts {
    const NAME: &'static str = "hearts";
    const ABOUT: &'static str = "Hearts: follow suit, and take no hearts nor the queen of spades";
    const SIDES: &'static [&'static str] = &["North", "East", "South", "West"];
    const SETTINGS: &'static [Setting] = &[
        Setting::new(
            "pass",
            "left",
            "where the first deal's cards go: left, right, across or none",
        ),
        Setting::new(
            "to",
            "",
            "deal until a seat has this many points, such as 100; by default, once",
        ),
    ];

    fn start(options: &Options) -> Result<Self, BadInput> {
        let pass = options.choice("pass", &PASS_NAMES)?.unwrap_or(0);
        Ok(Self { pass, limit: options.number("to", 1..=500)?.unwrap_or(0), ..Self::default() })
    }

    fn stakes(&self) -> Option<[f32; 2]> {
        (self.limit == 0).then_some([ALL_POINTS.into(), 0.0])
    }

    const ACTIONS: usize = 52;

    fn action(&self, card: Card) -> usize {
        (PACK & (card.bit() - 1)).count_ones() as usize
    }

    fn write_move(&self, card: Card) -> String {
        card.to_string()
    }

    fn read_move(&self, text: &str) -> Result<Card, BadInput> {
        let (card, name): (Card, _) = (text.parse()?, Self::SIDES[self.next]);
        let following = self.trick.led().filter(|led| led.suit() & self.hands[self.next] != 0);
        Err(BadInput::new(match (self.phase, following) {
            (Phase::Over, _) => return Err(BadInput::game_over()),
            _ if self.choices() & card.bit() != 0 => return Ok(card),
            (Phase::Dealing, _) => format!("{card} has been dealt already"),
            _ if self.hands[self.next] & card.bit() == 0 => format!("{name} does not hold {card}"),
            (_, Some(led)) => format!("{name} has a {}, and must follow suit", led.suit_name()),
            _ if self.count == 0 => "the two of clubs is led first".into(),
            _ if self.is_first_trick() => "no points may be thrown on the first trick".into(),
            _ => "a heart may not be led until one, or the queen of spades, has been played".into(),
        }))
    }

    fn split_moves(text: &str) -> Vec<&str> {
        text.split(|c: char| c == ',' || c.is_whitespace()).filter(|it| !it.is_empty()).collect()
    }

    fn diagram(&self) -> String {
        self.print()
    }

    fn board(&self) -> Option<Board> {
        Some(self.draw())
    }

    fn picks(&self, card: Card) -> Option<Vec<String>> {
        Some(Vec::from_iter((self.phase != Phase::Dealing).then(|| card.to_string())))
    }

    fn end_reason(&self) -> Option<String> {
        Some(match self.limit {
            0 if self.totals.iter().sum::<u16>() > 26 => "it shot the moon".into(),
            0 => "all tricks are played, and the fewest points win".into(),
            limit => format!("a seat has {limit} points, and the fewest win"),
        })
    }

    fn write_position(&self) -> Option<String> {
        self.write_deal()
    }

    /// Text without a colon is a list of moves.
    fn read_position(&self, text: &str) -> Option<Result<Self, BadInput>> {
        text.contains(':').then(|| self.read_deal(text))
    }

    fn encode(&self, bytes: &mut Vec<u8>) {
        let sets = [self.hands, self.passed, self.played, self.lacks];
        bytes.extend(
            sets.iter().flatten().chain(&[self.trick.set()]).flat_map(|it| it.to_le_bytes()),
        );
        bytes.extend(self.totals.iter().chain(&[self.limit]).flat_map(|it| it.to_le_bytes()));
        bytes.extend(self.taken);
        bytes.extend([self.phase as u8, self.count, self.next.index() as u8, self.pass]);
    }
}

//! The original game's two computer players.

use plyworks_core::{
    BadInput, Bound, Candidate, Knob, Options, Player, PlayerKind, Report, Request, Score, Setting,
    Side, Source,
};

use super::bits::Bits;
use super::board::Board;
use super::rules::on_board;
use super::{Bacteria, Stone};

const SETTINGS: [Setting; 5] = [
    Setting::new("enemy", "5", "the gain for each enemy stone"),
    Setting::new("neutral", "1", "the gain for each neutral stone"),
    Setting::new("second", "3", "what divides the gain of two turns"),
    Setting::new("third", "9", "what divides the gain of three turns"),
    Setting::new("risk", "2.5", "the cost of each stone that could be taken in reply"),
];

/// `normal` plays the best gain for one turn of a stone, or failing any for two, or three.
/// `hard` weighs all three, less the risk of losing the group.
struct Classic {
    hard: bool,
    enemy: f32,
    neutral: f32,
    divisors: [f32; 3],
    risk: f32,
}

pub(super) fn kinds() -> [PlayerKind<Bacteria>; 2] {
    let knobs = [
        Knob::new("enemy", 5.0, 0.0..=20.0),
        Knob::new("neutral", 1.0, 0.0..=10.0),
        Knob::new("second", 3.0, 1.0..=20.0),
        Knob::new("third", 9.0, 1.0..=40.0),
        Knob::new("risk", 2.5, 0.0..=20.0),
    ];
    let kind = |name, about, settings: &[Setting], hard| {
        PlayerKind::new(name, about, settings, move |options| {
            Ok(Box::new(Classic::new(hard, options)?))
        })
        .with_knobs(knobs[..settings.len()].to_vec())
    };
    let normal = "the best gain for one turn of a stone, else for two or three";
    let hard = "the best gain for up to three turns, less the risk";
    [kind("normal", normal, &SETTINGS[..2], false), kind("hard", hard, &SETTINGS, true)]
}

impl Classic {
    fn new(hard: bool, options: &Options) -> Result<Self, BadInput> {
        let weight = |key| options.number(key, -1000.0..=1000.0);
        let divisor = |key| options.number(key, 0.01..=1000.0);
        Ok(Self {
            hard,
            enemy: weight("enemy")?.unwrap_or(5.0),
            neutral: weight("neutral")?.unwrap_or(1.0),
            divisors: [1.0, divisor("second")?.unwrap_or(3.0), divisor("third")?.unwrap_or(9.0)],
            risk: weight("risk")?.unwrap_or(2.5),
        })
    }

    /// The gains of turning a stone once, twice and three times, and the stones at risk after one.
    fn look<B: Bits>(&self, board: &Board<B>, side: Side, cell: usize) -> ([f32; 3], f32) {
        let (enemy, neutral, mut turned) =
            (board.owned[(!side).index()], board.neutral(), board.clone());
        let gain = |group: B| {
            self.enemy * (group & enemy).count() as f32
                + self.neutral * (group & neutral).count() as f32
        };
        let (mut gains, mut at_risk) = ([0.0; 3], 0.0);
        for (turns, gained) in gains.iter_mut().enumerate() {
            let group = rotate(&mut turned, cell);
            *gained = gain(group);
            if turns == 0 && (turned.faced(enemy & !group, 1) & group).any() {
                at_risk = group.count() as f32;
            }
        }
        (gains, at_risk)
    }
}

#[inline(never)]
fn rotate<B: Bits>(board: &mut Board<B>, cell: usize) -> B {
    board.rotate(cell)
}

impl Player<Bacteria> for Classic {
    fn think(&mut self, request: &Request<Bacteria>) -> Report<Stone> {
        let (game, mut stones) = (request.game(), request.moves().to_vec());
        request.rng().shuffle(&mut stones);
        let look = |stone: &Stone| {
            on_board!(&game.board, |board| self.look(board, game.turn, stone.0.into()))
        };
        let looks: Vec<_> = stones.iter().map(look).collect();
        let turns =
            (0..3).find(|&turns| looks.iter().any(|(gains, _)| gains[turns] > 0.0)).unwrap_or(0);
        let value = |&(gains, at_risk): &([f32; 3], f32)| {
            let best =
                (0..3).map(|turns| gains[turns] / self.divisors[turns]).fold(f32::MIN, f32::max);
            if self.hard { best - self.risk * at_risk } else { gains[turns] }
        };
        let mut valued: Vec<_> = stones.into_iter().zip(looks.iter().map(value)).collect();
        valued.sort_by(|a, b| b.1.total_cmp(&a.1));
        let candidate = |(stone, value): (Stone, f32)| {
            Candidate::new(stone, Score::estimate((10.0 * value) as i32), Bound::Exact)
        };
        let mut candidates: Vec<_> = valued.into_iter().map(candidate).collect();
        let mut report = Report::new(Source::Search, candidates.remove(0), candidates);
        (report.depth, report.nodes) = (1, looks.len() as u64);
        report
    }
}

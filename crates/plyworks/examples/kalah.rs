//! Kalah, a game with extra turns, and two searches playing it: `cargo run --release --example kalah`.

use std::time::Duration;

use plyworks::{Game, Limits, Mcts, Outcome, Pvs, Side, Think, check_game};

const PITS: usize = 6;
/// A side's row is its six pits and then its store.
const ROW: usize = PITS + 1;

#[derive(Clone, Hash)]
struct Kalah {
    /// The row of the side to move, then the opponent's, in the order of sowing.
    seeds: [u8; 2 * ROW],
    turn: Side,
}

impl Kalah {
    fn new() -> Self {
        Self {
            seeds: std::array::from_fn(|place| if place % ROW == PITS { 0 } else { 4 }),
            turn: Side::First,
        }
    }
}

impl Game for Kalah {
    type Move = usize;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, emit: impl FnMut(usize)) {
        (0..PITS).rev().filter(|&pit| self.seeds[pit] > 0).for_each(emit);
    }

    fn play(&mut self, pit: usize) {
        let mut last = pit;
        for _ in 0..std::mem::take(&mut self.seeds[pit]) {
            last = (last + 1) % (2 * ROW - 1); // The opponent's store is skipped.
            self.seeds[last] += 1;
        }
        // A last seed in an empty pit of one's own captures the seeds opposite.
        let opposite = 2 * PITS - last;
        if last < PITS && self.seeds[last] == 1 && self.seeds[opposite] > 0 {
            self.seeds[PITS] +=
                std::mem::take(&mut self.seeds[last]) + std::mem::take(&mut self.seeds[opposite]);
        }
        // A last seed in one's own store earns another turn.
        if last != PITS {
            self.seeds.rotate_left(ROW);
            self.turn = !self.turn;
        }
    }

    /// When either side's pits are empty, each keeps the seeds in its row, and more seeds win.
    fn outcome(&self) -> Option<Outcome> {
        let (own, other) = self.seeds.split_at(ROW);
        (own[..PITS] == [0; PITS] || other[..PITS] == [0; PITS]).then(|| {
            let [own, other] = [own, other].map(|row| row.iter().sum::<u8>().into());
            Outcome::by_points(if self.turn == Side::First { [own, other] } else { [other, own] })
        })
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Kalah::new();
    check_game(&game)?;

    let mut pvs = Pvs::new(|game: &Kalah| {
        50 * (i32::from(game.seeds[PITS]) - i32::from(game.seeds[ROW + PITS]))
    });
    let mut mcts = Mcts::new();
    let limits = Limits::new().time(Duration::from_millis(50));
    while game.outcome().is_none() {
        let (name, report) = match game.turn() {
            Side::First => ("pvs", pvs.best(&game, &limits)?),
            Side::Second => ("mcts", mcts.best(&game, &limits)?),
        };
        println!(
            "{name:>4} sows pit {}: {} after {} nodes",
            report.mv + 1,
            report.score,
            report.nodes
        );
        game.play(report.mv);
    }
    println!("{:?}", game.outcome().unwrap_or(Outcome::Draw));
    Ok(())
}

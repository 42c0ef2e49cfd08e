//! Games with dice and cards: the speed of MCTS beside OpenSpiel's, and strength against perfect Pig.

#[path = "../../examples/tabletop/tests/tabletop/perfect.rs"]
mod perfect;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use plyworks::{
    Dice, InfoSet, Limits, Player, PlayerKind, Registry, Report, Request, RulesKit, Source,
};
use plyworks_lab::Match;
use tabletop::pig::{Move, Pig};

use self::perfect::Perfect;
use crate::Args;
use crate::measure::{Trial, medians, output, timed};

const SIMULATIONS: u64 = 20_000;
const GAMES: u64 = 4000;

/// A new player's simulations a second at the first move of a game, with the time to get its memory.
fn our_rate(spec: &str, seed: u64) -> Result<f64> {
    let mut game = tabletop::registry().game(spec)?;
    while Dice::new(seed).roll(&mut *game) {}
    let mut player = game.player("mcts")?;
    let (report, seconds) = timed(|| game.think(&mut player, &Limits::new().nodes(SIMULATIONS)));
    Ok(report?.nodes as f64 / seconds)
}

pub fn speed(args: &Args) -> Result<()> {
    println!(
        "| {SIMULATIONS} simulations | ours a second | OpenSpiel 2.0.2's | ours is |\n|---|---|---|---|"
    );
    for game in ["pig", "oh-hell"] {
        let mut command = args.python_peer(game).context("give --python")?;
        command.arg(SIMULATIONS.to_string());
        let mut seed = 0;
        let ours: Trial = Box::new(|| our_rate(game, (seed += 1, seed).1));
        let theirs: Trial =
            Box::new(|| Ok(SIMULATIONS as f64 / output(&mut command, "")?.trim().parse::<f64>()?));
        let rates = medians(11, &mut [ours, theirs])?;
        println!("| `{game}` | {:.0} | {:.0} | {:.1}× |", rates[0], rates[1], rates[0] / rates[1]);
    }
    Ok(())
}

struct PerfectPlayer(Arc<Perfect>);

impl Player<InfoSet<Pig>> for PerfectPlayer {
    fn think(&mut self, request: &Request<InfoSet<Pig>>) -> Report<Move> {
        let game = request.game().view();
        let [own, other] = [game.seat, game.seat.next(2)].map(|seat| game.banked[seat].into());
        let [roll, hold] = self.0.moves(own, other, game.at_stake.into());
        Report::unscored(Source::Solver, if roll > hold { Move::Roll } else { Move::Hold })
    }
}

pub fn pig() -> Result<()> {
    let table = Arc::new(Perfect::new());
    println!("Under best play, the first player wins {:.6}.\n", table.chances(0, 0, 0));
    let build = move |_: &plyworks::Options| Ok(Box::new(PerfectPlayer(table.clone())) as _);
    let kit = RulesKit::<Pig>::new().player(PlayerKind::new("perfect", "", &[], build));
    let mut plan = Match::new("pig", &["strong", "perfect"]);
    (plan.games, plan.concurrency) = (GAMES, 2);
    plan.limits = Limits::new().time(Duration::from_millis(10));
    let standings = plan.run(&Registry::default().with(kit), |_| {})?;
    let estimate = standings.versus(0, 1).estimate().context("no game was played")?;
    println!(
        "`strong` at 10 ms a move scores {:.1}% ± {:.1} of {GAMES} games against that, and takes {:.1} ms a move.",
        100.0 * estimate.score,
        100.0 * estimate.score_error,
        1e3 * standings.totals(0).seconds_per_move()
    );
    Ok(())
}

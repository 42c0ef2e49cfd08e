//! Reasons: their tactics beside Lichess's, and their cost. Also how like people the low levels of chess play.

use anyhow::{Context, Result};
use plyworks::{Dice, Limits, Registry};

use crate::Args;
use crate::measure::timed;

const NODES: u64 = 100_000;
/// Each kind of reason, and Lichess's theme for it.
const THEMES: [(&str, &str); 6] = [
    ("hanging", "hangingPiece"),
    ("fork", "fork"),
    ("pin", "pin"),
    ("skewer", "skewer"),
    ("discovered-attack", "discoveredAttack"),
    ("back-rank", "backRankMate"),
];

/// Only every second puzzle is used, since the tactics' definitions were developed on the others.
pub fn puzzles(args: &Args) -> Result<()> {
    let text = std::fs::read_to_string(args.data("chess/puzzles.tsv")?)?;
    let mut game = Registry::standard().game("chess")?;
    let (mut player, mut counts) = (game.player("strong")?, [[0; 3]; THEMES.len() + 1]);
    for row in text.lines().skip(2).step_by(2) {
        let [_, position, moves, _, themes] = row.split('\t').collect::<Vec<_>>()[..] else {
            anyhow::bail!("a puzzle has five fields: {row}");
        };
        game.set_position(position)?;
        game.play(moves.split(' ').next().context("a puzzle has moves")?)?;
        player.new_game(&*game)?;
        let reasons = game.reasons(&game.think(&mut player, &Limits::new().nodes(NODES))?);
        for (place, (kind, theme)) in THEMES.into_iter().enumerate() {
            let ours = reasons.iter().any(|reason| reason.kind == kind);
            let theirs = themes.split(' ').any(|other| other == theme);
            for (column, is_counted) in [theirs, ours, ours && theirs].into_iter().enumerate() {
                counts[place][column] += u32::from(is_counted);
                counts[THEMES.len()][column] += u32::from(is_counted);
            }
        }
    }
    println!(
        "| tactic | Lichess names | we name | both | recall | precision |\n|---|---|---|---|---|---|"
    );
    for (kind, [theirs, ours, both]) in
        THEMES.map(|theme| theme.0).into_iter().chain(["all"]).zip(counts)
    {
        let [recall, precision] =
            [theirs, ours].map(|all| 100.0 * f64::from(both) / f64::from(all));
        println!("| {kind} | {theirs} | {ours} | {both} | {recall:.0}% | {precision:.0}% |");
    }
    Ok(())
}

/// The time that reasons add to the searches of a game that `strong` plays against itself.
pub fn cost() -> Result<()> {
    let registry = Registry::standard();
    println!("| game | added to 10 ms | added to 100 ms |\n|---|---|---|");
    for name in registry.games().map(|game| game.name) {
        let share = |milliseconds| -> Result<f64> {
            let limits = Limits::new().time(std::time::Duration::from_millis(milliseconds));
            let (mut game, dice, mut totals) = (registry.game(name)?, Dice::new(1), [0.0; 2]);
            let mut player = game.player("strong")?;
            for _ in 0..60 {
                while dice.roll(&mut *game) {}
                let (Ok(report), searching) = timed(|| game.think(&mut player, &limits)) else {
                    break;
                };
                totals = [totals[0] + searching, totals[1] + timed(|| game.reasons(&report)).1];
                game.play(&report.mv)?;
            }
            Ok(100.0 * totals[1] / totals[0])
        };
        println!("| {name} | {:.1}% | {:.1}% |", share(10)?, share(100)?);
    }
    Ok(())
}

/// How often a side castles by move 20, and makes a king's move that neither takes nor castles by move 12.
pub fn habits() -> Result<()> {
    const GAMES: u64 = 300;
    println!("| level | castles | walks the king |\n|---|---|---|");
    for level in 1..=5 {
        let (start, mut counts) = (Registry::standard().game("chess")?, [0; 2]);
        let mut player = start.player(&format!("level:{level},memory=1MiB"))?;
        for seed in 0..GAMES {
            let (mut game, limits) = (start.clone(), Limits::new().seed(seed));
            player.new_game(&*game)?;
            while game.played().len() < 40 && !game.is_over() {
                game.play(&game.think(&mut player, &limits)?.mv)?;
            }
            let moves = start.show_line(&game.played());
            for side in 0..2 {
                let own = moves.iter().skip(side).step_by(2);
                counts[0] += u64::from(own.clone().any(|mv| mv.starts_with("O-O")));
                counts[1] +=
                    u64::from(own.take(12).any(|mv| mv.starts_with('K') && !mv.contains('x')));
            }
        }
        let [castles, walks] = counts.map(|sides| 100.0 * sides as f64 / (2 * GAMES) as f64);
        println!("| {level} | {castles:.0}% | {walks:.0}% |");
    }
    Ok(())
}

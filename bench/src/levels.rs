//! Each level against the one below, and chess's against a rated engine.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::Args;
use crate::measure::{figure, json, print_matches};

const GAMES: [&str; 5] = ["connect4", "chess", "blokus", "bacteria", "inverse"];

fn play(args: &Args, game: &str, players: [&str; 2], settings: &str) -> Command {
    let mut command = Command::new(&args.plyworks);
    command.args(["match", game]).args(players).args(settings.split(' '));
    command.args(["--concurrency", "2", "--seed", "100"]);
    command
}

pub fn steps(args: &Args) -> Result<()> {
    let asked: Vec<&str> = args.games.iter().map(String::as_str).collect();
    let games = if asked.is_empty() { &GAMES[..] } else { &asked };
    println!("| level | {} |\n|---|{}", games.join(" | "), "---|".repeat(games.len()));
    for level in 2..=10 {
        let players = [level, level - 1].map(|level| format!("level:{level}"));
        let cell = |game: &&str| {
            // Connect Four's top levels would play a few games over and over. Its games are short, too.
            let settings = match (*game, level) {
                ("connect4", _) => "--random-plies 2 --games 1000",
                (_, ..9) => "--random-plies 0 --games 200",
                _ => "--random-plies 0 --games 100",
            };
            let report = json(&mut play(args, game, [&players[0], &players[1]], settings))?;
            let [score, elo, error] = ["score", "elo", "elo_error"].map(|key| figure(&report, key));
            Ok(format!("{:.0}% ({:+.0} ± {:.0})", 100.0 * score?, elo?, error?))
        };
        println!(
            "| {level} | {} |",
            games.iter().map(cell).collect::<Result<Vec<_>>>()?.join(" | ")
        );
    }
    Ok(())
}

/// The games whose results are mostly luck, or are ranks, and so need more games and their points.
pub fn tabletop_steps(args: &Args) -> Result<()> {
    println!("| level | backgammon | Hearts | Blokus for four |\n|---|---|---|---|");
    for level in 2..=10 {
        let players = [level, level - 1].map(|level| format!("level:{level}"));
        let report = |game, games: u32| {
            // Without chance, the top levels would play one game over and over.
            let plies = if game == "blokus-classic" { 4 } else { 0 };
            let settings = format!("--random-plies {plies} --games {games}");
            json(&mut play(args, game, [&players[0], &players[1]], &settings))
        };
        let lead = |game, games| -> Result<String> {
            let report = report(game, games)?;
            Ok(format!(
                "{:+.1} ± {:.1}",
                figure(&report, "points")?,
                figure(&report, "points_error")?
            ))
        };
        let backgammon = report("backgammon", 2000)?;
        let [elo, error] = ["elo", "elo_error"].map(|key| figure(&backgammon, key));
        let (hearts, blokus) = (lead("hearts", 2000)?, lead("blokus-classic", 100)?);
        println!("| {level} | {:+.0} ± {:.0} | {hearts} | {blokus} |", elo?, error?);
    }
    Ok(())
}

pub fn rating(args: &Args, program: &Path) -> Result<()> {
    let settings = "--random-plies 0 --games 80";
    print_matches([(7, 1500), (10, 2000)].map(|(level, elo)| {
        let options = format!("option.UCI_LimitStrength=true,option.UCI_Elo={elo},time=30ms");
        let stockfish =
            format!("uci:name=Stockfish at {elo},cmd=\"{}\",{options}", program.display());
        (settings, play(args, "chess", [&format!("level:{level}"), &stockfish], settings))
    }))
}

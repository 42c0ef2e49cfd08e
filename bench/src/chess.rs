//! Chess beside other engines: speed, tactics and matches.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::Args;
use crate::measure::{figure, json, print_matches};

const OPENINGS: &str = "chess/openings/8moves_v3-5000.pgn";

fn engine(name: &str, program: &Path, options: &str) -> String {
    format!("uci:name={name},cmd=\"{}\"{options}", program.display())
}

pub fn speed(args: &Args) -> Result<()> {
    let positions = std::fs::read_to_string(args.data("chess/tactics/sts1-15.epd")?)?;
    let mut players = vec![("strong".to_owned(), 0.0, 0.0)];
    players.extend(args.stockfish.iter().map(|path| (engine("stockfish", path, ""), 0.0, 0.0)));
    for position in positions.lines().step_by(75) {
        for (player, nodes, seconds) in &mut players {
            let best = ["best", "chess", "--time", "1s", "--from", position, "--player", player];
            let report = json(Command::new(&args.plyworks).args(best))?;
            *nodes += figure(&report, "nodes")?;
            *seconds += figure(&report, "seconds")?;
        }
    }
    let speeds: Vec<_> = players.iter().map(|(_, nodes, seconds)| nodes / seconds).collect();
    let ours = speeds[0];
    println!("| engine | nodes a second |\n|---|---|\n| Plyworks | {ours:.0} |");
    if let Some(theirs) = speeds.get(1) {
        println!("| Stockfish | {theirs:.0} (ours is {:.2}×) |", ours / theirs);
    }
    Ok(())
}

pub fn tactics(args: &Args) -> Result<()> {
    let mut suite = Command::new(&args.plyworks);
    suite.args(["suite", "--time", "200ms"]).arg(args.data("chess/tactics/wacnew.epd")?);
    let report = json(&mut suite)?;
    let misses = report["misses"].as_array().context("a suite has misses")?;
    let names: Vec<_> = misses.iter().filter_map(|miss| miss["id"].as_str()).collect();
    println!("| Win At Chess at 200 ms | missed |\n|---|---|");
    println!("| {} of {} | {} |", report["solved"], report["positions"], names.join(" "));
    Ok(())
}

fn play(args: &Args, players: [&str; 2], settings: &str) -> Result<()> {
    let mut command = Command::new(&args.plyworks);
    command.args(["match", "chess"]).args(players).args(settings.split(' '));
    command
        .args(["--resign", "1000,4", "--draw", "8,8,80", "--openings"])
        .arg(args.data(OPENINGS)?);
    print_matches([(settings, command)])
}

pub fn network(args: &Args) -> Result<()> {
    play(args, ["pvs", "pvs:net=off"], "--time 50ms --games 300 --concurrency 2")
}

pub fn stockfish(args: &Args, program: &Path) -> Result<()> {
    let players = ["strong", &engine("stockfish", program, "")];
    play(args, players, "--clock 2+0.02 --games 100 --concurrency 2")
}

pub fn akimbo(args: &Args, program: &Path) -> Result<()> {
    let players = ["strong", &engine("akimbo", program, ",option.Hash=16")];
    play(args, players, "--clock 2+0.02 --games 300 --concurrency 2")
}

pub fn baseline(args: &Args, checkout: &Path) -> Result<()> {
    let players = ["strong", &engine("baseline", &crate::baseline::built(checkout)?, ",arg=uci")];
    play(args, players, "--clock 2+0.02 --games 300 --concurrency 2")
}

pub fn glaurung(args: &Args) -> Result<()> {
    let players =
        ["strong", &engine("glaurung", &args.engines.join("glaurung"), ",option.Hash=16")];
    play(args, players, "--clock 2+0.02 --games 300 --concurrency 2")
}

pub fn ethereal(args: &Args, program: &Path) -> Result<()> {
    let players = ["strong", &engine("ethereal", program, ",option.MoveOverhead=10")];
    play(args, players, "--clock 2+0.02 --games 60 --concurrency 2")
}

pub fn threads(args: &Args) -> Result<()> {
    play(args, ["strong:threads=2", "strong"], "--clock 0.5+0.005 --games 240")
}

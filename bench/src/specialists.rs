//! Backgammon, Hearts and Blokus for four, against the programs that are made for them.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

use crate::Args;
use crate::games::pentobi_level;
use crate::measure::{figure, json};

const SERVERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/servers.py");
const RELAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/relay.py");

/// A peer that is started once for a whole match.
struct Server(Child);

impl Server {
    /// It, and the player that asks it.
    fn start(name: &str, command: &mut Command) -> Result<(Self, String)> {
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut server = Self(child.with_context(|| format!("cannot start {name}"))?);
        let mut line = String::new();
        BufReader::new(server.0.stdout.take().context("no output")?).read_line(&mut line)?;
        let port =
            line.trim().strip_prefix("port ").with_context(|| format!("{name} did not start"))?;
        Ok((server, format!("pipe:name={name},cmd=python3,arg=-S,arg=\"{RELAY}\",arg={port}")))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // This closes its input first.
        _ = self.0.wait();
    }
}

fn against(args: &Args, game: &str, peer: &str, settings: &str) -> Command {
    let mut command = Command::new(&args.plyworks);
    command.args(["match", game, "strong", peer, "--seed", "100"]).args(settings.split(' '));
    command
}

fn print(args: &Args, game: &str, peer: &str, settings: &str) -> Result<()> {
    let report = json(&mut against(args, game, peer, settings))?;
    let players = [0, 1].map(|at| &report["players"][at]);
    let [ours, theirs] = players.map(|player| figure(player, "seconds_per_move"));
    println!(
        "| settings | time a move | score | Elo | lead in points | forfeits |\n|---|---|---|---|---|---|"
    );
    println!(
        "| `{settings}` | {:.1} and {:.1} ms | {:.1}% | {:+.0} ± {:.0} | {:+.2} ± {:.2} | {}, {} |",
        1e3 * ours?,
        1e3 * theirs?,
        100.0 * figure(&report, "score")?,
        figure(&report, "elo")?,
        figure(&report, "elo_error")?,
        figure(&report, "points")?,
        figure(&report, "points_error")?,
        players[0]["forfeits"],
        players[1]["forfeits"],
    );
    Ok(())
}

pub fn gnubg(args: &Args) -> Result<()> {
    let (home, mut gnubg) = (tempfile::tempdir()?, Command::new("python3"));
    gnubg.args([SERVERS, "gnubg"]).arg(args.engines.join("gnubg")).arg(home.path());
    let (_server, peer) = Server::start("gnubg", &mut gnubg)?;
    print(args, "backgammon", &peer, "--depth 2 --games 10000 --concurrency 2")
}

pub fn openspiel(args: &Args, python: &Path) -> Result<()> {
    let (_server, peer) =
        Server::start("OpenSpiel", Command::new(python).args([SERVERS, "openspiel"]))?;
    print(args, "hearts:pass=none", &peer, "--time 10ms --games 400 --concurrency 1")
}

pub fn xinxin(args: &Args, program: &Path) -> Result<()> {
    let peer = format!("pipe:name=xinxin,cmd=\"{}\"", program.display());
    print(args, "hearts:pass=none", &peer, "--time 5ms --games 1000 --concurrency 2")
}

pub fn pentobi(args: &Args, _: &Path) -> Result<()> {
    let peer = pentobi_level(args, "classic", 5)?;
    // Pentobi has no clock, so a short match finds the time a move that matches its own.
    let trial = json(&mut against(args, "blokus-classic", &peer, "--time 10ms --games 8"))?;
    let seconds = |side: usize| figure(&trial["players"][side], "seconds_per_move");
    let time = (9.5 * seconds(1)? / seconds(0)?).floor();
    print(args, "blokus-classic", &peer, &format!("--time {time}ms --games 200 --concurrency 2"))
}

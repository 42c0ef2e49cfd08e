//! Blokus beside Pentobi, and Bacteria and inverse chess, which no other engine plays.

use std::process::Command;

use anyhow::{Context, Result};
use plyworks::{Record, Registry};

use crate::Args;
use crate::measure::{Trial, figure, json, medians, print_matches};

/// A player's first pieces decide much, so games start after just one random piece each.
const BLOKUS: &str = "--random-plies 2 --concurrency 2";

fn play(args: &Args, game: &str, players: [&str; 2], settings: &str) -> Command {
    let mut command = Command::new(&args.plyworks);
    command.args(["match", game]).args(players).args(settings.split(' '));
    command
}

pub fn perft(args: &Args) -> Result<()> {
    static PERFTS: [[&str; 2]; 3] = [["blokus", "3"], ["bacteria:seed=1", "7"], ["inverse", "5"]];
    let trial = |count: &'static [&str; 2]| -> Trial {
        Box::new(move || {
            let report = json(Command::new(&args.plyworks).arg("perft").args(count))?;
            Ok(figure(&report, "leaves")? / figure(&report, "seconds")?)
        })
    };
    let rates = medians(5, &mut PERFTS.each_ref().map(trial))?;
    println!("| perft | leaves a second |\n|---|---|");
    for (count, rate) in PERFTS.iter().zip(rates) {
        println!("| `{}` | {:.0} million |", count.join(" "), rate / 1e6);
    }
    Ok(())
}

pub fn blokus(args: &Args) -> Result<()> {
    let settings = &format!("--time 50ms --games 100 {BLOKUS}");
    print_matches(
        ["corners", "greedy"]
            .map(|other| (&**settings, play(args, "blokus", ["strong", other], settings))),
    )
}

pub fn pentobi_level(args: &Args, game: &str, level: u32) -> Result<String> {
    let program = args.pentobi.as_ref().context("give --pentobi")?.display();
    let flags = format!("--game {game} --nobook --noresign --quiet --threads 1 --level {level}");
    Ok(format!("gtp:name=Pentobi {level},cmd=\"{program}\",arg={}", flags.replace(' ', ",arg=")))
}

/// So many games against a level of Pentobi, in a share of its time.
pub fn pentobi(args: &Args, level: u32, share: f64, games: u32) -> Result<()> {
    let rival = pentobi_level(args, "duo", level)?;
    let against = |settings: &str| play(args, "blokus", ["strong", &rival], settings);
    // Pentobi has no clock, so a short match finds the time a move that matches its own.
    let trial = format!("--time 100ms --games {} {BLOKUS}", (games / 30).max(2));
    let trial = json(&mut against(&trial))?;
    let seconds = |side: usize| figure(&trial["players"][side], "seconds_per_move");
    let time = (95.0 * share * seconds(1)? / seconds(0)?).floor();
    let settings = format!("--time {time}ms --games {games} {BLOKUS}");
    print_matches([(&*settings, against(&settings))])
}

pub fn bacteria(args: &Args) -> Result<()> {
    let settings = "--time 20ms --games 200 --random-plies 0 --concurrency 2";
    print_matches(
        [["hard", "normal"], ["strong", "hard"]]
            .map(|players| (settings, play(args, "bacteria", players, settings))),
    )?;
    endings(args, "bacteria", settings, |game, _| match game.points().as_deref() {
        Some([0, _] | [_, 0]) => "a side has no stones",
        _ => "the plies run out",
    })
}

pub fn inverse(args: &Args) -> Result<()> {
    let settings = "--time 50ms --games 200 --random-plies 0 --concurrency 2";
    print_matches([(settings, play(args, "inverse", ["strong", "alphabeta:depth=2"], settings))])?;
    endings(
        args,
        "inverse",
        "--time 10ms --games 200 --random-plies 0 --concurrency 2",
        |_, position| {
            let is_home =
                |men: &str| position.starts_with(men) || position.contains(&format!("{men} "));
            if is_home("rnbqkbnr/pppppppp") || is_home("PPPPPPPP/RNBQKBNR") {
                "all sixteen men get home"
            } else if position.ends_with(" 0") {
                "the un-moves run out"
            } else {
                "a position has no past"
            }
        },
    )
}

/// How games between two `strong` players end.
fn endings(
    args: &Args,
    game: &str,
    settings: &str,
    ending: fn(&dyn plyworks::AnyGame, &str) -> &'static str,
) -> Result<()> {
    let path = std::env::temp_dir().join(format!("plyworks-{game}-{}.jsonl", std::process::id()));
    json(play(args, game, ["strong", "strong"], settings).arg("--out").arg(&path))?;
    let (records, mut tallies) =
        (std::fs::read_to_string(&path)?, std::collections::BTreeMap::new());
    std::fs::remove_file(path)?;
    for line in records.lines() {
        let record = Record::from_json(line)?;
        let game = record.replay(&Registry::standard())?;
        let tally: &mut [f32; 4] = tallies.entry(ending(&*game, &game.position())).or_default();
        tally[2 - (2.0 * record.result[0]) as usize] += 1.0;
        tally[3] += record.moves.len() as f32;
    }
    println!(
        "\n| `strong` against itself, `{settings}` | first wins, draws, second wins | mean plies |\n|---|---|---|"
    );
    for (ending, [first, draws, second, plies]) in tallies {
        println!(
            "| {ending} | {first}, {draws}, {second} | {:.0} |",
            plies / (first + draws + second)
        );
    }
    Ok(())
}

//! The firmware on a simulated chip. Its time is counted in cycles, so a busy machine changes nothing.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::Result;
use plyworks::Record;

use crate::Args;
use crate::games::pentobi_level;
use crate::measure::print_matches;

pub fn run(args: &Args) -> Result<()> {
    let (folder, built) = (tempfile::tempdir()?, args.plyworks.with_file_name("../firmware"));
    let log = folder.path().join("log.txt");
    let mut matches = vec![
        ("blokus", "blokus:rules=contest", "corners".into(), "--games 100"),
        ("greedy", "blokus:rules=contest", "corners".into(), "--games 20"),
        ("blokus", "blokus:rules=contest", "greedy:nodes=40000".into(), "--games 20"),
    ];
    for level in (1..=4).filter(|_| args.pentobi.is_some()) {
        matches.push((
            "blokus",
            "blokus",
            pentobi_level(args, "duo", level)?,
            "--games 20 --random-plies 0",
        ));
    }
    let records = |number: usize| folder.path().join(format!("{number}.jsonl"));
    print_matches(matches.iter().enumerate().map(
        |(number, (image, game, opponent, settings))| {
            let (simulator, elf) =
                (built.join("simulator"), built.join(image).with_extension("elf"));
            let chip = format!(
                "serial:name={image}.elf,cmd=\"{}\",arg=\"{}\"",
                simulator.display(),
                elf.display()
            );
            let mut command = Command::new(&args.plyworks);
            command
                .args(["match", game, &chip, opponent, "--concurrency", "2"])
                .args(settings.split(' '));
            command.arg("--log").arg(&log).arg("--out").arg(records(number));
            (*settings, command)
        },
    ))?;

    // A simulator answers with the time taken, the most RAM used, and the reply.
    let mut worst = BTreeMap::<_, [u32; 2]>::new();
    let log = std::fs::read_to_string(&log)?;
    for line in log.lines() {
        if let [_, image, _, "<", micros, ram, _] = line.split_whitespace().collect::<Vec<_>>()[..]
        {
            let [slowest, most] = worst.entry(image).or_default();
            (*slowest, *most) =
                (micros.parse::<u32>()?.max(*slowest), ram.parse::<u32>()?.max(*most));
        }
    }
    println!("\n| image | slowest reply | peak RAM |\n|---|---|---|");
    for (image, [micros, ram]) in worst {
        println!("| {image} | {:.3} s | {ram} bytes |", f64::from(micros) / 1e6);
    }

    let mut starts = BTreeMap::<_, u32>::new();
    for line in std::fs::read_to_string(records(0))?.lines() {
        let record = Record::from_json(line)?;
        let order = usize::from(!record.players[0].starts_with("serial"));
        let square = if record.moves[order].mv.contains("e10") { '5' } else { 'A' };
        *starts.entry(format!("{} on {square}", ["first", "second"][order])).or_default() += 1;
    }
    println!("\nIn the first match the chip was {starts:?}.");
    Ok(())
}

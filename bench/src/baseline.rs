//! This checkout beside an earlier one: the time that each takes to build, and to search.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::measure::{Trial, figure, json, medians, output, processor_seconds, timed};
use crate::{Args, root};

/// Short searches, so that many rounds of them outvote a shared machine's drift.
const SEARCHES: [(&str, &str); 12] = [
    ("best chess --player pvs --nodes 1M", ""),
    ("best connect4 --player pvs --nodes 3M", ""),
    ("best blokus --player pvs --nodes 100000", ""),
    ("best bacteria --player pvs --nodes 500000", ""),
    ("best inverse --player pvs --nodes 700000", ""),
    ("best blokus --player strong --nodes 15000", ""),
    ("best connect4 --player mcts --nodes 1M", ""),
    ("best connect4 --player alphabeta --depth 12", ""),
    ("perft connect4 10", ""),
    ("perft chess 6", ""),
    ("solve connect4 --no-book --threads 1", "4453\n"),
    ("towers evolve --generations 15 --threads 1", ""),
];

/// The processor's seconds and the clock's for a release build in `folder`.
fn build_in(folder: &Path, target: &Path, args: &[&str]) -> Result<[f64; 2]> {
    output(Command::new("cargo").arg("fetch").current_dir(folder), "")?;
    let mut build = Command::new("cargo");
    build.args(["build", "--release", "--target-dir"]).arg(target).args(args).current_dir(folder);
    let before = processor_seconds()?;
    let (built, seconds) = timed(|| output(&mut build, ""));
    built?;
    Ok([processor_seconds()? - before, seconds])
}

fn program(checkout: &Path, is_clean: bool) -> Result<(PathBuf, [f64; 2])> {
    let target = checkout.join("target/measured");
    if is_clean && target.exists() {
        fs::remove_dir_all(&target)?;
    }
    let times = build_in(checkout, &target, &["--locked", "--bin", "plyworks"])?;
    Ok((target.join("release/plyworks"), times))
}

/// The release build of a checkout.
pub fn built(checkout: &Path) -> Result<PathBuf> {
    Ok(program(&checkout.canonicalize()?, false)?.0)
}

/// The example's manifest, and with `has_profile` the profile that the guide gives it.
fn othello_manifest(checkout: &Path, has_profile: bool) -> Result<String> {
    let example = fs::read_to_string(checkout.join("examples/othello/Cargo.toml"))?;
    let guide = fs::read_to_string(checkout.join("docs/your-own-game.md"))?;
    let profile = guide.find("[profile").and_then(|at| guide[at..].split("```").next());
    let example = example.replace("../..", &checkout.to_string_lossy());
    Ok(format!("[workspace]\n{example}{}", profile.filter(|_| has_profile).unwrap_or_default()))
}

/// What is edited in the example: a text, and the number in it that is raised.
const EDITS: [(&str, u32); 2] = [("200 * corners", 200), ("(0..6).fold", 6)];

/// The times of a clean build, and the median of three after each of the edits.
fn othello_times(checkout: &Path, has_profile: bool) -> Result<Vec<[f64; 2]>> {
    let folder = tempfile::tempdir()?;
    let [main, target] = ["src/main.rs", "target"].map(|name| folder.path().join(name));
    fs::create_dir(folder.path().join("src"))?;
    fs::write(folder.path().join("Cargo.toml"), othello_manifest(checkout, has_profile)?)?;
    fs::copy(checkout.join("Cargo.lock"), folder.path().join("Cargo.lock"))?;
    let build = |source: &str| {
        fs::write(&main, source)?;
        build_in(folder.path(), &target, &[])
    };
    let source = fs::read_to_string(checkout.join("examples/othello/src/main.rs"))?;
    let (mut times, mut edited) = (vec![build(&source)?], source);
    for (text, number) in EDITS {
        ensure!(edited.contains(text), "the example has no `{text}` to edit");
        let (before, mut three) = (edited.clone(), Vec::new());
        for more in 1..=3 {
            let raised = text.replace(&number.to_string(), &(number + more).to_string());
            edited = before.replace(text, &raised);
            three.push(build(&edited)?);
        }
        three.sort_by(|a, b| a[0].total_cmp(&b[0]));
        times.push(three[1]);
    }
    Ok(times)
}

const HEADER: &str = "| build | processor time | of the baseline's | on the clock | of the baseline's |\n|---|---|---|---|---|";

fn print_row(name: &str, now: [f64; 2], then: [f64; 2]) {
    let [processor, clock] =
        [0, 1].map(|at| format!("{:.1} s | {:.2}", now[at], now[at] / then[at]));
    println!("| {name} | {processor} | {clock} |");
}

pub fn build(_: &Args, baseline: &Path) -> Result<()> {
    println!("{HEADER}");
    print_row("the program", program(root(), true)?.1, program(&baseline.canonicalize()?, true)?.1);
    Ok(())
}

pub fn othello(_: &Args, baseline: &Path) -> Result<()> {
    println!("{HEADER}");
    let then = othello_times(&baseline.canonicalize()?, true)?;
    for (name, has_profile) in [("Othello", true), ("Othello with Cargo's own profile", false)] {
        let names = [name, "after an edit of its evaluation", "after an edit of its rules"];
        for ((name, now), then) in names.iter().zip(othello_times(root(), has_profile)?).zip(&then)
        {
            print_row(name, now, *then);
        }
    }
    Ok(())
}

pub fn speed(args: &Args, baseline: &Path) -> Result<()> {
    let programs = [args.plyworks.clone(), built(baseline)?];
    println!("| command | takes | of the baseline's time |\n|---|---|---|");
    for (words, input) in SEARCHES {
        let [now, then] = crate::native::compare(&programs, words, input)?;
        println!("| `{words}` | {now:.2} s | {:.2} |", now / then);
    }
    println!("\n| self-play | games a second | times the baseline's |\n|---|---|---|");
    for (game, games) in
        [("chess", 30), ("connect4", 300), ("blokus", 15), ("bacteria", 8), ("inverse", 20)]
    {
        let trial = |program| -> Trial { Box::new(move || self_play(program, game, games)) };
        let rates = medians(5, &mut [trial(&programs[0]), trial(&programs[1])])?;
        println!("| {game} | {:.1} | {:.2} |", rates[0], rates[0] / rates[1]);
    }
    Ok(())
}

fn self_play(program: &Path, game: &str, games: u32) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let mut train = Command::new(program);
    train.args([
        "train",
        game,
        "--only-play",
        "--games",
        &games.to_string(),
        "--threads",
        "1",
        "--out",
    ]);
    let (report, seconds) = timed(|| json(train.arg(folder.path())));
    Ok(figure(&report?, "games")? / seconds)
}

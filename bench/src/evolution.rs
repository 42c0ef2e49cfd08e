//! Tower defence's simulator, the genetic algorithm on it, and tuning.

use std::process::Command;

use anyhow::Result;
use plyworks::games::towers::{Battle, Defence, simulate};
use plyworks::{Evolution, Evolve, Until};

use crate::Args;
use crate::measure::{Trial, figure, json, medians, timed};

/// The scores of some seeds, lowest first.
fn scores(args: &Args, settings: &str, seeds: u64) -> Result<Vec<f64>> {
    let score = |seed: u64| {
        let mut command = Command::new(&args.plyworks);
        figure(
            &json(
                command
                    .args(["towers", "evolve", "--seed", &seed.to_string()])
                    .args(settings.split(' ')),
            )?,
            "score",
        )
    };
    let mut scores = (1..=seeds).map(score).collect::<Result<Vec<_>>>()?;
    scores.sort_by(f64::total_cmp);
    Ok(scores)
}

fn print_scores(args: &Args, rows: &[(&str, u64)]) -> Result<()> {
    println!(
        "| `towers evolve` | seeds | lowest | median | highest | over 190 |\n|---|---|---|---|---|---|"
    );
    for &(settings, seeds) in rows {
        let scores = scores(args, settings, seeds)?;
        let (last, passes) =
            (scores.len() - 1, scores.iter().filter(|&&score| score > 190.0).count());
        let median = (scores[last / 2] + scores[last.div_ceil(2)]) / 2.0;
        println!(
            "| `{settings}` | {seeds} | {} | {median} | {} | {passes} |",
            scores[0], scores[last]
        );
    }
    Ok(())
}

pub fn towers(args: &Args) -> Result<()> {
    let mut evolution = Evolution::new(Defence::default(), Defence::breeding());
    evolution.run(&Until::new().target(322.0).generations(5000));
    let plans: Vec<_> = evolution
        .population()
        .filter(|plan| plan.fitness >= 301.0)
        .map(|plan| &plan.genes)
        .collect();
    let rate = |score: fn(&[_]) -> u32| -> Trial {
        let plans = &plans;
        Box::new(move || {
            Ok(plans.len() as f64
                / timed(|| plans.iter().for_each(|plan| _ = std::hint::black_box(score(plan)))).1)
        })
    };
    let rates = medians(
        31,
        &mut [
            rate(|plan| simulate(plan).score()),
            rate(|plan| Battle::finished(plan).tally().score()),
        ],
    )?;
    println!("| {} plans over 300 | plans a second |\n|---|---|", plans.len());
    println!(
        "| fast | {:.0} ({:.1}×) |\n| literal | {:.0} |\n",
        rates[0],
        rates[0] / rates[1],
        rates[1]
    );
    print_scores(args, &[("--time 1s", 5), ("--time 30s", 5)])
}

pub fn operators(args: &Args) -> Result<()> {
    let rows = [
        "--preset classic",
        "--preset classic --selection roulette",
        "--preset classic --selection tournament:3",
        "--preset classic --mutations swap",
        "--preset classic --mutations reverse",
        "--preset classic --mutations replace",
        "--preset random --evaluations 9801",
        "--preset climb --evaluations 9801",
        "--evaluations 9801",
    ];
    print_scores(args, &rows.map(|settings| (settings, 20)))
}

pub fn tuning(args: &Args) -> Result<()> {
    let poor = "hard:enemy=1,neutral=5,second=1,third=1,risk=0";
    let tuned =
        json(Command::new(&args.plyworks).args(["tune", "bacteria", poor, "--confirm", "1000"]))?;
    println!("| from | to | Elo in 1,000 fresh games |\n|---|---|---|");
    println!(
        "| `{poor}` | `{}` | {:+.0} ± {:.0} |",
        tuned["player"].as_str().unwrap_or_default(),
        figure(&tuned, "elo")?,
        figure(&tuned, "elo_error")?
    );
    Ok(())
}

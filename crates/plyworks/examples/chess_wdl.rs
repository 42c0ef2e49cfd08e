//! Fits chess's model of wins, draws and losses to a match's records, by greatest likelihood.
//!
//! ```sh
//! plyworks match chess strong:nodes=20000 strong:nodes=22000 --games 300 --resign 1000,4 \
//!     --openings BALANCED.pgn --out games.jsonl
//! cargo run --release --example chess_wdl < games.jsonl
//! ```

use std::error::Error;

use plyworks::games::chess::{Chess, WdlModel};
use plyworks::{Game, Notation, Record, Score};

/// One game in so many only tests the model.
const HELD_OUT: usize = 4;
/// Beyond this score every game is won, and a rare exception would only bend the model.
const MAX_SCORE: i32 = 1000;
const BANDS: [i32; 7] = [0, 50, 100, 200, 300, 500, MAX_SCORE];

/// A position, its score, and whether the side to move won (0), drew (1) or lost (2).
type Sample = (Chess, Score, usize);

fn samples(record: &Record) -> Result<Vec<Sample>, Box<dyn Error>> {
    let mut game = record.start.as_deref().map_or(Ok(Chess::default()), str::parse)?;
    let mut samples = Vec::new();
    for mv in &record.moves {
        let result = (2.0 - 2.0 * record.result[game.turn().index()]) as usize;
        let score = mv.score.filter(|score| score.abs() < MAX_SCORE);
        samples.extend(score.map(|score| (game.clone(), Score::estimate(score), result)));
        game.play(game.read_move(&mv.mv)?);
    }
    Ok(samples)
}

fn cross_entropy(model: &WdlModel, samples: &[Sample]) -> f64 {
    let loss =
        |(game, score, result): &Sample| -f64::from(model.chances(game, *score)[*result]).ln();
    samples.iter().map(loss).sum::<f64>() / samples.len() as f64
}

/// Compass search: each number moves while that helps, in ever smaller steps.
fn fit(samples: &[Sample]) -> WdlModel {
    let (mut model, mut least) = (WdlModel::FITTED, cross_entropy(&WdlModel::FITTED, samples));
    for step in [32.0, 8.0, 2.0, 1.0] {
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            for (at, step) in (0..4).flat_map(|at| [(at, step), (at, -step)]) {
                let mut rival = model;
                [&mut rival.margin, &mut rival.spread][at / 2][at % 2] += step;
                let loss = cross_entropy(&rival, samples);
                if loss < least {
                    (model, least, has_moved) = (rival, loss, true);
                }
            }
        }
    }
    model
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut known, mut held_out) = (Vec::new(), Vec::new());
    for (number, line) in std::io::stdin().lines().enumerate() {
        // The two games of a start stay together.
        let part = if number / 2 % HELD_OUT == 0 { &mut held_out } else { &mut known };
        part.extend(samples(&Record::from_json(&line?)?)?);
    }
    let model = fit(&known);
    println!(
        "{model:?}\n\n| score | positions | wins, draws, losses | the model's |\n|---|---|---|---|"
    );
    for band in BANDS.windows(2) {
        let (mut count, mut real, mut expected) = (0, [0.0_f32; 3], [0.0_f32; 3]);
        for (game, score, result) in &held_out {
            if (band[0]..band[1]).contains(&score.value()) {
                count += 1;
                real[*result] += 1.0;
                expected
                    .iter_mut()
                    .zip(model.chances(game, *score))
                    .for_each(|(sum, it)| *sum += it);
            }
        }
        let [real, expected] = [real, expected]
            .map(|sums| sums.map(|sum| format!("{:.0}%", 100.0 * sum / count as f32)).join(", "));
        println!("| {} to {} | {count} | {real} | {expected} |", band[0], band[1] - 1);
    }
    Ok(())
}

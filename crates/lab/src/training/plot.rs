//! A training's rounds as a picture.

use plotters::prelude::*;

use super::Round;
use crate::charts::{Area, BLUE, Drawn, FONT, ORANGE, svg};

const GREY: RGBColor = RGBColor(120, 120, 120);

type Curve = (&'static str, fn(&Round) -> f64, RGBColor);

/// An SVG of each challenger's strength, by its match and its champion's strength, with its errors below.
pub(super) fn rounds(rounds: &[Round], game: &str, has_evaluator: bool) -> String {
    let baseline = if has_evaluator { "evaluator, held out" } else { "an even guess, held out" };
    svg((760, 520), |area| draw(area, rounds, game, baseline))
}

fn draw(area: &Area, rounds: &[Round], game: &str, baseline: &'static str) -> Drawn {
    let (upper, lower) =
        area.titled(&format!("Training for {game}"), ("sans-serif", 18))?.split_vertically(240);
    let across = 0..rounds.len() + 1;
    let number = |&round: &usize| {
        if (1..=rounds.len()).contains(&round) { round.to_string() } else { String::new() }
    };
    let chart = |area, heights, label| {
        let mut chart = ChartBuilder::on(area)
            .margin(10)
            .x_label_area_size(40)
            .y_label_area_size(76)
            .build_cartesian_2d(across.clone(), heights)?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_x_mesh().light_line_style(TRANSPARENT).bold_line_style(BLACK.mix(0.1));
        mesh.label_style(FONT).y_labels(6).x_label_formatter(&number);
        mesh.x_desc("round").y_desc(label).draw()?;
        Ok(chart)
    };

    let (mut champion, mut results) = (0.0, Vec::new());
    for (number, round) in (1..).zip(rounds) {
        let Some([lead, error]) = round.elo else { continue };
        results.push((number, [champion + lead, error], round.promoted));
        champion += if round.promoted { lead } else { 0.0 };
    }
    let results = results.into_iter();
    let ends = results.clone().flat_map(|(_, [elo, error], _)| [elo - error, elo + error]);
    let (low, high) =
        ends.fold((-20.0, 20.0), |(low, high), end: f64| (end.min(low), end.max(high)));
    let mut elo = chart(&upper, low..high, "Elo over the first champion")?;
    elo.draw_series(LineSeries::new([(0, 0.0), (across.end, 0.0)], BLACK))?;
    elo.draw_series(results.map(|(number, [elo, error], promoted)| {
        let style = if promoted { BLUE } else { GREY }.filled().stroke_width(2);
        ErrorBar::new_vertical(number, elo - error, elo, elo + error, style, 10)
    }))?;

    let curves: [Curve; 3] = [
        (baseline, |round| round.evaluator_error, GREY),
        ("network, held out", |round| round.held_out_error, BLUE),
        ("network, in training", |round| round.error, ORANGE),
    ];
    let highest = curves.iter().flat_map(|curve| rounds.iter().map(curve.1)).fold(1e-6, f64::max);
    let mut errors = chart(&lower, 0.0..1.8 * highest, "squared error")?;
    for (name, value, colour) in curves {
        let line =
            LineSeries::new((1..).zip(rounds.iter().map(value)), colour.filled().stroke_width(2));
        let key = move |(x, y)| PathElement::new([(x, y), (x + 16, y)], colour.stroke_width(2));
        errors.draw_series(line.point_size(3))?.label(name).legend(key);
    }
    let mut legend = errors.configure_series_labels();
    legend.position(SeriesLabelPosition::UpperLeft).label_font(FONT).draw()
}

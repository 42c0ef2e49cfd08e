//! A review's picture: the first seat's prospects, move by move.

use std::collections::BTreeMap;

use plotters::prelude::*;
use plyworks::{AnyGame, Nature, Review, Seat, Verdict};

use crate::charts::{Area, Drawn, FONT, ORANGE, svg};

const PANEL: (u32, u32) = (760, 300);
const INK: RGBColor = RGBColor(40, 60, 90);
const MARKS: [(Verdict, RGBColor); 3] = [
    (Verdict::Inaccuracy, RGBColor(86, 180, 233)),
    (Verdict::Mistake, ORANGE),
    (Verdict::Blunder, RGBColor(200, 30, 30)),
];

/// One game's part of a [`review_graph`].
pub struct ReviewPanel {
    title: String,
    review: Review,
    first_seat: &'static str,
    nature: Nature,
}

impl ReviewPanel {
    /// The panel for a review of `game`.
    pub fn new(title: String, review: Review, game: &dyn AnyGame) -> Self {
        Self {
            title,
            review,
            first_seat: game.seat_name(Seat::First),
            nature: game.nature().clone(),
        }
    }
}

/// An SVG with each review's panel, in which its errors are marked.
pub fn review_graph(panels: &[ReviewPanel]) -> String {
    let count = panels.len().max(1);
    svg((PANEL.0, PANEL.1 * count as u32), |whole| {
        let mut areas = whole.split_evenly((count, 1)).into_iter().zip(panels);
        areas.try_for_each(|(area, panel)| draw(&area, panel))
    })
}

fn draw(area: &Area, ReviewPanel { title, review, first_seat, nature }: &ReviewPanel) -> Drawn {
    let [worst, best] = nature.stakes.unwrap_or([0.0, 100.0]);
    let height = |reward: f32| worst + reward * (best - worst);
    let moves = review.moves.iter().map(|mv| (mv.ply, mv.ply, mv.chances));
    let rolls = review.luck.iter().map(|it| (it.ply, it.ply + it.moves.len() - 1, it.chances));
    let ends = moves.chain(rolls).flat_map(|(first, last, it)| [(first - 1, it[0]), (last, it[1])]);
    let mut points: BTreeMap<_, _> = ends.rev().map(|(ply, it)| (ply, height(it))).collect();
    // Unless rewards add up to 1, a seat is doing well if it can expect more than it could at first.
    let even = points.values().next().filter(|_| !nature.is_zero_sum).map_or(height(0.5), |&it| it);
    // A deal would take up much of the picture.
    let start = review.moves.first().map_or(0, |mv| mv.ply - 1);
    points.retain(|&ply, _| ply >= start);
    let end = points.keys().last().map_or(start + 1, |&ply| ply);
    let title: String = title.chars().filter(|c| !c.is_control()).take(90).collect();
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 18))
        .margin(12)
        .margin_right(110)
        .x_label_area_size(40)
        .y_label_area_size(60)
        .build_cartesian_2d(start..end, worst..best)?;
    let label = |&height: &f32| {
        nature.in_points((height - worst) / (best - worst)).unwrap_or(format!("{height:.0}%"))
    };
    let measure = match nature.stakes {
        Some(_) => "expected points",
        None if nature.is_zero_sum => "chances",
        None => "expected reward",
    };
    let mut mesh = chart.configure_mesh();
    mesh.disable_x_mesh().light_line_style(TRANSPARENT).bold_line_style(BLACK.mix(0.1));
    mesh.y_labels(7).y_label_formatter(&label).label_style(FONT);
    mesh.x_desc("ply").y_desc(format!("{measure} for {first_seat}")).draw()?;
    let chances = AreaSeries::new(points, even, INK.mix(0.15));
    chart.draw_series(chances.border_style(INK.stroke_width(2)))?;
    for ((verdict, colour), row) in MARKS.into_iter().zip(0..) {
        // The size tells them apart too, for those who do not see the colours.
        let (radius, key) = (3 + row, (PANEL.0 as i32 - 92, 60 + 22 * row));
        let errors = review.moves.iter().filter(|mv| mv.verdict == verdict);
        let errors = errors.map(|mv| (mv.ply, height(mv.chances[1])));
        chart.draw_series(errors.map(|point| Circle::new(point, radius, colour.filled())))?;
        let mark = EmptyElement::at(key) + Circle::new((0, 0), radius, colour.filled());
        area.draw(&(mark + Text::new(verdict.to_string(), (12, -5), FONT)))?;
    }
    Ok(())
}

//! A review's picture: the first side's winning chances, move by move.

use std::collections::BTreeMap;

use plotters::prelude::*;
use plyworks::{Review, Verdict};

use crate::charts::{Area, Drawn, FONT, ORANGE, svg};

const PANEL: (u32, u32) = (760, 300);
const INK: RGBColor = RGBColor(40, 60, 90);
const MARKS: [(Verdict, RGBColor); 3] = [
    (Verdict::Inaccuracy, RGBColor(86, 180, 233)),
    (Verdict::Mistake, ORANGE),
    (Verdict::Blunder, RGBColor(200, 30, 30)),
];

/// An SVG with a panel for each titled review, with its errors marked. `first_side` names the side
/// whose chances are drawn.
pub fn review_graph(reviews: &[(String, Review)], first_side: &str) -> String {
    let panels = reviews.len().max(1);
    svg((PANEL.0, PANEL.1 * panels as u32), |area| {
        let mut panels = area.split_evenly((panels, 1)).into_iter().zip(reviews);
        panels.try_for_each(|(panel, (title, review))| draw(&panel, title, review, first_side))
    })
}

fn draw(area: &Area, title: &str, review: &Review, first_side: &str) -> Drawn {
    let moves = review.moves.iter().map(|mv| (mv.ply, mv.ply, mv.chances));
    let rolls = review.luck.iter().map(|it| (it.ply, it.ply + it.moves.len() - 1, it.chances));
    let ends = moves.chain(rolls).flat_map(|(first, last, it)| [(first - 1, it[0]), (last, it[1])]);
    let points: BTreeMap<_, _> = ends.rev().map(|(ply, chances)| (ply, 100.0 * chances)).collect();
    let title: String = title.chars().filter(|c| !c.is_control()).take(90).collect();
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 18))
        .margin(12)
        .margin_right(110)
        .x_label_area_size(40)
        .y_label_area_size(60)
        .build_cartesian_2d(0..points.keys().last().map_or(1, |&ply| ply), 0.0..100.0_f32)?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_x_mesh().light_line_style(TRANSPARENT).bold_line_style(BLACK.mix(0.1));
    mesh.y_labels(6).y_label_formatter(&|percent| format!("{percent:.0}%")).label_style(FONT);
    mesh.x_desc("ply").y_desc(format!("chances for {first_side}")).draw()?;
    let chances = AreaSeries::new(points, 50.0, INK.mix(0.15));
    chart.draw_series(chances.border_style(INK.stroke_width(2)))?;
    for ((verdict, colour), row) in MARKS.into_iter().zip(0..) {
        // The size tells them apart too, for those who do not see the colours.
        let (radius, key) = (3 + row, (PANEL.0 as i32 - 92, 60 + 22 * row));
        let errors = review.moves.iter().filter(|mv| mv.verdict == verdict);
        let errors = errors.map(|mv| (mv.ply, 100.0 * mv.chances[1]));
        chart.draw_series(errors.map(|point| Circle::new(point, radius, colour.filled())))?;
        let mark = EmptyElement::at(key) + Circle::new((0, 0), radius, colour.filled());
        area.draw(&(mark + Text::new(verdict.to_string(), (12, -5), FONT)))?;
    }
    Ok(())
}

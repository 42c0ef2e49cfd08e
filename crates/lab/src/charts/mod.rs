//! Pictures as SVG, and what all our plots share.

mod review;
#[cfg(feature = "towers")]
mod tower_map;

use plotters::coord::Shift;
use plotters::prelude::*;

pub use self::review::{ReviewPanel, review_graph};
#[cfg(feature = "towers")]
pub use self::tower_map::tower_map;

pub(crate) const BLUE: RGBColor = RGBColor(11, 92, 173);
pub(crate) const ORANGE: RGBColor = RGBColor(230, 159, 0);
pub(crate) const FONT: (&str, i32) = ("sans-serif", 14);

pub(crate) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(crate) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// What `draw` puts on a white sheet.
pub(crate) fn svg(size: (u32, u32), draw: impl FnOnce(&Area) -> Drawn) -> String {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    let drawn = area.fill(&WHITE).and_then(|()| draw(&area)).and_then(|()| area.present());
    drawn.expect("it draws to memory");
    drop(area);
    // Players' names may hold characters that XML forbids even when escaped.
    let is_forbidden =
        |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{fffe}' | '\u{ffff}');
    svg.replace(is_forbidden, "\u{fffd}")
}

//! The results of a sweep, as rows, as CSV and as a plot.

use plotters::prelude::*;

use crate::charts::{Area, BLUE, Drawn, svg};
use crate::{Estimate, PlayerTotals, Standings, Versus};

/// How a player did against one opponent, for each value of one of its options.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep<'a> {
    /// The option.
    pub key: &'a str,
    /// The opponent's name.
    pub opponent: &'a str,
    /// Each value, with the player's results and what it spent.
    pub rows: Vec<(&'a str, Versus, &'a PlayerTotals)>,
    game: &'a str,
    player: String,
}

impl<'a> Sweep<'a> {
    /// The sweep that a match was, if it was one.
    pub fn of(standings: &'a Standings) -> Option<Self> {
        let field = standings.field();
        let (key, values) = field.sweep.as_ref()?;
        let row = |(player, value): (usize, &'a String)| {
            (value.as_str(), standings.versus(player, values.len()), standings.totals(player))
        };
        // The swept option stands last in each variant's name.
        let name = field.names[0].as_str();
        let player = name.rsplit_once(&format!("{key}=")).map_or(name, |(player, _)| player);
        Some(Self {
            key,
            opponent: field.names.last()?,
            rows: values.iter().enumerate().map(row).collect(),
            game: standings.game(),
            player: player.trim_end_matches([',', ':', ' ']).into(),
        })
    }

    /// A line that says what was played.
    pub fn title(&self) -> String {
        format!("{}: {} against {}", self.game, self.player, self.opponent)
    }

    /// The rows as CSV, with a header.
    pub fn to_csv(&self) -> String {
        let header = "games,wins,draws,losses,score,score_error,elo,elo_error,seconds_per_move,nodes_per_move";
        let mut writer = csv::Writer::from_writer(Vec::new());
        // Only a row's first cell is a user's text, which may hold commas.
        let mut write_row = |first: &str, rest: &str| {
            let cells = std::iter::once(as_text(first)).chain(rest.split(',').map(String::from));
            writer.write_record(cells).expect("the rows are equally long");
        };
        write_row(self.key, header);
        for (value, versus, totals) in &self.rows {
            let counts =
                format!("{},{},{},{}", versus.games(), versus.wins, versus.draws, versus.losses);
            let estimate = match versus.estimate() {
                Some(Estimate { score, score_error, elo, elo_error, .. }) => {
                    format!("{score:.4},{score_error:.4},{elo:.1},{elo_error:.1}")
                }
                None => ",,,".into(),
            };
            let (seconds, nodes) = (totals.seconds_per_move(), totals.nodes_per_move());
            write_row(value, &format!("{counts},{estimate},{seconds:.6},{nodes:.0}"));
        }
        String::from_utf8_lossy(&writer.into_inner().expect("it writes to memory")).into()
    }

    /// A plot of Elo with 95% error bars. The values stand evenly spaced, in their order.
    pub fn to_svg(&self) -> String {
        svg((720, 420), |area| self.draw(area))
    }

    fn draw(&self, area: &Area) -> Drawn {
        let bar = |(x, (_, versus, _)): (i32, &(_, Versus, _))| {
            let Estimate { elo, elo_error, .. } = versus.estimate()?;
            Some((SegmentValue::CenterOf(x), elo - elo_error, elo, elo + elo_error))
        };
        let bars: Vec<_> = (0..).zip(&self.rows).filter_map(bar).collect();
        let low = bars.iter().map(|bar| bar.1).fold(-10.0, f64::min);
        let high = bars.iter().map(|bar| bar.3).fold(10.0, f64::max);
        let (margin, last) = ((high - low) / 15.0, self.rows.len() as i32 - 1);

        // A long title shrinks to fit the width.
        let title = self.title();
        let title_size = (1500 / title.chars().count() as u32).clamp(8, 20);

        let mut chart = ChartBuilder::on(area)
            .caption(&title, ("sans-serif", title_size))
            .margin(16)
            .x_label_area_size(48)
            .y_label_area_size(68)
            .build_cartesian_2d((0..last.max(1)).into_segmented(), low - margin..high + margin)?;
        let value = |x: &SegmentValue<i32>| match x {
            SegmentValue::CenterOf(x) => self.rows.get(*x as usize).map_or("", |row| row.0).into(),
            _ => String::new(),
        };
        let mut mesh = chart.configure_mesh();
        mesh.disable_x_mesh().light_line_style(TRANSPARENT).bold_line_style(BLACK.mix(0.1));
        mesh.x_labels(self.rows.len() + 1).x_label_formatter(&value).x_desc(self.key);
        mesh.y_label_formatter(&|elo| format!("{elo:.0}")).y_desc("Elo, with 95% intervals");
        mesh.label_style(("sans-serif", 16)).draw()?;
        let even = [(SegmentValue::Exact(0), 0.0), (SegmentValue::Last, 0.0)];
        chart.draw_series(LineSeries::new(even, BLACK.mix(0.6)))?;
        let middles = bars.iter().map(|bar| (bar.0.clone(), bar.2));
        chart.draw_series(LineSeries::new(middles, BLUE.mix(0.45).stroke_width(2)))?;
        let style = BLUE.filled().stroke_width(2);
        let error_bar = |(x, low, elo, high)| ErrorBar::new_vertical(x, low, elo, high, style, 8);
        chart.draw_series(bars.into_iter().map(error_bar))?;
        Ok(())
    }
}

/// Keeps a spreadsheet from taking a user's text for a formula.
fn as_text(cell: &str) -> String {
    let risky = cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && cell.parse::<f64>().is_err();
    if risky { format!("'{cell}") } else { cell.into() }
}

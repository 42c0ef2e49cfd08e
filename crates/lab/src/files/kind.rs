//! The kinds of output, and how a file of each is known.

use std::path::Path;

use plyworks::archive::Packing;

/// What an output holds, which decides what it may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Games. They replace a file only if they begin with all that it holds.
    Games,
    /// A game that is known to hold all that the file does.
    LaterSave,
    /// Games that are added one by one. Whoever adds them checks those that are there.
    Journal,
    /// A database, which is never replaced.
    Database,
    /// The dialogue with outside engines, which is added to.
    Log,
    /// An evolution that can be resumed.
    Checkpoint,
    /// An SVG picture.
    Plot,
    /// A Graphviz graph.
    Tree,
    /// An evolution's generations, as CSV.
    History,
    /// A sweep's results, as CSV.
    Sweep,
    /// An evaluator's weights.
    Weights,
    /// A neural network.
    Network,
    /// A training's rounds.
    Rounds,
    /// A plan of towers.
    Plan,
    /// The ticks of a game of tower defence.
    Frames,
}

/// Endings that other programs take at their word.
const TELLING: [&str; 22] = [
    "7z", "blksgf", "csv", "db", "dot", "epd", "fen", "gif", "jpeg", "jpg", "lz4", "mat", "pbn",
    "pdf", "pgn", "png", "rar", "sgf", "svg", "tar", "tgz", "xlsx",
];

impl Kind {
    /// What it is, and those of the [`TELLING`] endings that suit it.
    fn description(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Games | Self::LaterSave | Self::Journal => (
                "games as .pgn, .blksgf, .mat, .pbn or .jsonl",
                &["pgn", "blksgf", "sgf", "mat", "pbn"],
            ),
            Self::Database => ("a database", &["db"]),
            Self::Log => ("a log", &[]),
            Self::Checkpoint => ("a checkpoint", &["db"]),
            Self::Plot => ("an SVG picture", &["svg"]),
            Self::Tree => ("a Graphviz graph", &["dot"]),
            Self::History => ("an evolution's table as CSV", &["csv"]),
            Self::Sweep => ("a sweep's table as CSV", &["csv"]),
            Self::Weights => ("weights", &[]),
            Self::Network => ("a network", &[]),
            Self::Rounds => ("a training's rounds", &[]),
            Self::Plan => ("a plan of towers", &[]),
            Self::Frames => ("frames of tower defence", &[]),
        }
    }

    pub(super) fn name(self) -> &'static str {
        self.description().0
    }

    /// The ending of a name, if it promises another format.
    pub(super) fn misleading_ending(self, path: &Path) -> Option<&'static str> {
        let ending = Packing::of_name(path).1.extension()?.to_ascii_lowercase();
        TELLING.into_iter().find(|it| ending == *it && !self.description().1.contains(it))
    }

    /// Whether a file that begins so could be an earlier output of this kind.
    pub(super) fn begins(self, head: &str) -> bool {
        let line = head.lines().next().unwrap_or_default();
        match self {
            Self::Games | Self::LaterSave | Self::Journal | Self::Database => true,
            Self::Log => {
                let time = line.trim_start().split_once(' ').map(|(time, _)| time.parse::<f64>());
                let marks = [" > ", " < ", " ! ", " # "];
                matches!(time, Some(Ok(_))) && marks.iter().any(|mark| line.contains(mark))
            }
            Self::Checkpoint => line.starts_with("plyworks-checkpoint "),
            // As our charts, boards and maps begin, unlike most drawings.
            Self::Plot => {
                let is_chart = line.starts_with("<svg width=") && line.ends_with("/2000/svg\">");
                let is_board = line.starts_with("<svg class=\"plyworks-board\"");
                is_chart
                    || is_board
                    || (line.starts_with("<svg ") && line.ends_with("\"sans-serif\">"))
            }
            Self::Tree => line.starts_with("digraph search "),
            Self::History => line.starts_with("generation,evaluations,"),
            Self::Sweep => line.contains(",games,wins,draws,losses,"),
            Self::Weights => head.lines().any(|line| line.starts_with("plyworks-weights ")),
            Self::Network => line.starts_with("plyworks-network "),
            Self::Rounds => head.contains("\"plyworks-training\""),
            Self::Plan => line.starts_with("# plyworks-plan "),
            Self::Frames => line.starts_with("{\"version\":") && line.contains("\"tick\":"),
        }
    }
}

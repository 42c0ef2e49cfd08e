//! `plyworks best`

use std::path::PathBuf;

use plyworks::{
    AnyGame, Candidate, Choice, Options, Reason, Registry, Report, Source, Turn, tree_to_dot, units,
};
use plyworks_lab::files::Kind;

use super::show::mover_name;
use crate::args::{LimitArgs, PositionArgs};
use crate::failure::Failure;
use crate::file_args::{ForceArgs, LogArgs};
use crate::output::{Output, count, nodes, show_move, table, worth};

const MAX_TREE_DEPTH: usize = 5;
/// The text shows this many candidates, unless more lines are asked for. JSON has them all.
const CANDIDATES_SHOWN: usize = 10;
/// A candidate's line is cut after the move that takes it past this many characters.
const LINE_WIDTH: usize = 48;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game, with any options after a colon
    game: String,
    /// The player, as in mcts:c=1.0,nodes=50000; `games` lists them
    #[arg(long, default_value = "strong")]
    player: String,
    /// How many of the best moves get an exact score and a line
    #[arg(long, value_name = "N", value_parser = units::lines)]
    lines: Option<usize>,
    /// Draw the top of the search in a Graphviz file
    #[arg(long, value_name = "FILE.dot")]
    tree: Option<PathBuf>,
    /// The plies to draw
    #[arg(long, value_name = "N", default_value = "2", requires = "tree")]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 1..=MAX_TREE_DEPTH))]
    tree_depth: usize,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    force: ForceArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    let mut outputs = args.force.outputs().reading_specs([&args.game, &args.player]);
    let tree = outputs.open_some(&args.tree, Kind::Tree)?;
    let game = args.position.set_up(&args.log.with_engines(registry, &mut outputs)?, &args.game)?;
    if game.turn() == Turn::Chance {
        let cause = "chance is to move, not a player; add its moves to --moves, which `show` lists";
        return Err(Failure::input(cause));
    }
    let game = game.mover().map_or_else(|| game.clone(), |seat| game.seen_by(seat));
    let mut player = game.player(&args.player)?;
    let mut limits = args.limits.limits();
    limits.lines = args.lines;
    if tree.is_some() {
        limits.tree_depth = args.tree_depth;
    }
    let report = game.think(&mut player, &limits)?;
    tree.iter().try_for_each(|tree| tree.write(tree_to_dot(&report)))?;
    let reasons = game.reasons(&report);
    let shown = player.limits(&limits).lines.unwrap_or(0).max(CANDIDATES_SHOWN);
    let json = || {
        let mut json: serde_json::Value =
            plyworks::report_to_json(&report, &reasons).parse().unwrap_or_default();
        json["search"] = player.choice().map(|choice| choice.search.to_string()).into();
        json
    };
    let search = player.choice().and_then(|Choice { search, reason, .. }| {
        Some(format!("\nThe search is {search}, because {}.", reason.as_ref()?))
    });
    out.result(json, || text(&*game, &report, &reasons, shown) + &search.unwrap_or_default())
}

fn text(game: &dyn AnyGame, report: &Report<String>, reasons: &[Reason], shown: usize) -> String {
    let side = mover_name(game);
    let (diagram, mv) = (game.diagram(), show_move(game, &report.mv));
    let mut why = Vec::from_iter(reasons.iter().map(|reason| reason.text.clone()));
    why.push(finding(game, report));
    let why = why.join("\n     ");
    let mut text = format!("{}\n\nBest move for {side}: {mv}\nWhy: {why}\n", diagram.trim_end());
    if let Some(note) = &report.note {
        text += &format!("Note: {note}\n");
    }
    if report.line.len() > 1 {
        text += &format!("Expected line: {}\n", game.show_line(&report.line).join(" "));
    }
    if report.candidates.len() > 1 {
        let row = |candidate| candidate_row(game, candidate);
        let rows = report.candidates.iter().take(shown).map(row).collect();
        text += &format!("\nCandidates\n{}", table("  ", "<>><", rows));
    }
    if !report.terms.is_empty() {
        let terms = report.terms.iter();
        let rows = terms.map(|term| vec![term.name.into(), format!("{:+}", term.value)]).collect();
        text += &format!("\nEvaluation of this position for {side}\n{}", table("  ", "<>", rows));
    }
    text + &format!("\n{} in {:.3} s", nodes(report.nodes), report.elapsed.as_secs_f64())
}

/// Where the move came from, and what it is worth.
fn finding(game: &dyn AnyGame, report: &Report<String>) -> String {
    let plies = |plies| if plies == 1 { "1 ply".into() } else { format!("{plies} plies") };
    let finding = match report.proven {
        Some(proof) => format!("a {} in {} with best play", proof.outcome, plies(proof.plies)),
        None if game.info().is_two_sided => format!("a score of {}", report.score),
        None if let Some(points) = game.nature().in_points(report.chances) => {
            format!("{points} points on average")
        }
        None => format!("an expected reward of {:.3}, a score of {}", report.chances, report.score),
    };
    let mut sentence: String = match report.source {
        Source::Random => "it was picked at random".into(),
        Source::Engine if report.candidates.is_empty() => "the engine gave no reason".into(),
        Source::Engine => format!("the engine gave {finding}"),
        Source::Book if report.candidates.is_empty() => "it is in the opening book".into(),
        Source::Book => format!("the opening book knows {finding}"),
        Source::Experience => {
            format!("past games speak for it, and a short search found {finding}")
        }
        Source::PastWin => "it led to the quickest win among past games".into(),
        Source::PastLoss => "no past game was won from here, and it led to the slowest loss".into(),
        Source::PastUndecided => "it was played in a past game that no one won".into(),
        Source::OpponentsWin => "with the colours swapped, it led to the quickest win".into(),
        Source::Tablebase => "no move has a better result in the tablebases".into(),
        Source::Solver => format!("the solver proved {finding}"),
        source => format!("the {source} found {finding}, looking {} ahead", plies(report.depth)),
    };
    sentence[..1].make_ascii_uppercase();
    sentence + "."
}

fn candidate_row(game: &dyn AnyGame, candidate: &Candidate<String>) -> Vec<String> {
    let visits = candidate
        .visits
        .map(|visits| format!("{} visit{}", count(visits), if visits == 1 { "" } else { "s" }));
    let (mut line, mut width) = (game.show_line(&candidate.line), 0);
    line.retain(|mv| (width <= LINE_WIDTH, width += mv.len() + 1).0);
    let mv = line.first().unwrap_or(&candidate.mv).clone();
    let rest = if candidate.line.len() > line.len() { " …" } else { "" };
    let line = if line.len() > 1 { line.join(" ") + rest } else { String::new() };
    vec![mv, worth(game, candidate), visits.unwrap_or_default(), line]
}

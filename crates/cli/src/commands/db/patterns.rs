//! `plyworks db patterns`

use std::path::PathBuf;

use plyworks::{BadInput, Options, Registry};
use plyworks_lab::{Database, Mining, Pattern, Patterns};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::output::{Output, count, progress};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The database
    db: PathBuf,
    /// The game, with any options after a colon [default: the one that the database holds]
    game: Option<String>,
    /// The most facts in a pattern
    #[arg(long, value_name = "N", default_value_t = Mining::default().size)]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 1..=Mining::MAX_SIZE))]
    size: usize,
    /// The fewest games in which a pattern must hold [default: one in twenty, and at least 10]
    #[arg(long, value_name = "N", value_parser = positive)]
    support: Option<usize>,
    /// The most games to read; the newest are taken
    #[arg(long, value_name = "N", default_value_t = Mining::default().games, value_parser = positive)]
    games: usize,
    /// The most patterns to show
    #[arg(long, value_name = "N", default_value_t = Mining::default().top, value_parser = positive)]
    top: usize,
}

fn positive(text: &str) -> Result<usize, BadInput> {
    Options::parse_number(text, 1..=100_000_000)
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    let database = Database::open(&args.db)?;
    let game = match (&args.game, &database.holdings()?[..]) {
        (Some(game), _) | (None, [plyworks_lab::Holdings { game, .. }]) => game.clone(),
        (None, []) => return Err(Failure::input(format!("{} holds no games", args.db.display()))),
        (None, several) => {
            let names = several.iter().map(|held| &*held.game).collect::<Vec<_>>().join(", ");
            return Err(Failure::input(format!("name one of the database's games: {names}")));
        }
    };
    let mut mining = Mining::default();
    (mining.size, mining.support, mining.games, mining.top) =
        (args.size, args.support, args.games, args.top);
    let bar = progress(None, "{spinner} mining for {elapsed}");
    let found = database.patterns(&game, registry, &mining)?;
    drop(bar);
    let first = registry.game(&game)?.info().sides[0];
    out.result(|| json(&found), || text(&found, first))
}

fn facts(pattern: &Pattern) -> impl Iterator<Item = (char, String)> {
    let cells = pattern.board.cells().iter().enumerate();
    cells.filter_map(|(cell, glyph)| Some(((*glyph)?, pattern.board.name(cell))))
}

fn json(found: &Patterns) -> Value {
    let pattern = |pattern: &Pattern| {
        let fact = |(piece, square)| json!({"piece": piece, "square": square});
        let facts: Value = facts(pattern).map(fact).collect();
        json!({"facts": facts, "support": pattern.support, "score": pattern.score,
            "interval": pattern.interval, "board": pattern.board.to_string()})
    };
    json!({"games": found.games, "average": found.average, "tested": found.tested,
        "patterns": found.patterns.iter().map(pattern).collect::<Value>()})
}

fn text(found: &Patterns, first: &str) -> String {
    let mut text = format!(
        "{first} scores {:.1}% in {} finished games. Sets of facts tested: {}.\n",
        100.0 * found.average,
        count(found.games as u64),
        count(found.tested)
    );
    if found.patterns.is_empty() {
        text += "None departs from that by more than chance allows.";
    }
    for (pattern, rank) in found.patterns.iter().zip(1..) {
        let facts: Vec<_> =
            facts(pattern).map(|(piece, square)| format!("{piece} on {square}")).collect();
        let [low, high] = pattern.interval.map(|end| 100.0 * end);
        text += &format!(
            "\n{rank}. {}: {first} scores {:.1}% ({low:.1} to {high:.1}) in {} games\n{}\n",
            facts.join(", "),
            100.0 * pattern.score,
            count(pattern.support as u64),
            pattern.board
        );
    }
    text
}

//! The command as a registry's games shape it: which parts are offered, and their examples.

use clap::Command;
use plyworks::Registry;

/// Each example with what it does. `GAME` stands for the registry's first game.
const EXAMPLES: &[(&str, &str)] = &[
    ("serve", "Open the page"),
    ("serve --db games.db --port 8000 --no-open", "With an explorer of past games"),
    ("play GAME --level 5", "Play the first side"),
    ("play GAME --first mcts --second level:8", "Watch two players"),
    ("new my-game", "Start from a game on a board"),
    ("new my-cards --template cards", "Start from a game with hidden cards"),
    ("site --out site", "Run it in the folder of this program's crate"),
    ("games --json", "List them for a program"),
    ("show GAME", "Draw the opening position"),
    (r#"show chess --moves "e4 c5 Nf3" --out game.pgn"#, "Play some moves, and save them"),
    ("best GAME --time 250ms --lines 3", "Give the three best moves"),
    ("best connect4 --moves 4453 --player alphabeta --depth 4 --tree top.dot", "Draw the search"),
    ("perft GAME 3", "Count the positions three plies ahead"),
    ("check GAME", "Do this after each change to its rules"),
    ("solve connect4 positions.txt --best", "Give each line's score and a best move"),
    ("match GAME pvs mcts --games 20 --time 10ms", "Rate two players"),
    (
        "match GAME pvs alphabeta --nodes 2000 --sprt 0,20 --out games.jsonl",
        "Play until a test decides",
    ),
    ("match chess strong uci:cmd=stockfish --clock 1+0.01 --games 2", "Play another engine"),
    ("report games.jsonl --sprt 0,20", "Test the games of a match"),
    ("review games.jsonl --game 1 --plot graph.svg", "Mark one game's mistakes, and draw them"),
    ("review games.jsonl --game 1 --try-again", "Find a better move for each of its mistakes"),
    ("export games.jsonl first.jsonl --game 1", "Copy one game"),
    ("db import games.db games.jsonl", "Add a match's games"),
    ("db explore games.db GAME", "See how games have opened"),
    ("db list games.db --colour first --result loss", "List the games that the first side lost"),
    ("db player games.db pvs --reviews 2", "Sum up a player, with the errors in two games"),
    ("db export games.db all.jsonl --only GAME", "Write the games of one kind"),
    ("db stats games.db", "Count its games and positions"),
    ("db patterns games.db GAME --size 2", "Find pairs of pieces that matter"),
    ("suite positions.epd --time 200ms", "Give each position a fifth of a second"),
    ("uci", "Chess programs may also start it without arguments"),
    ("gtp --player level:7", "Play at a set level"),
    ("serial --time 500ms", "Answer a host on standard input and output"),
    ("fit GAME --games 500 --out weights.txt", "Fit them for the player pvs:weights=weights.txt"),
    ("train GAME --time 1min --out nets", "Train one for the player pvs:net=nets/champion.net"),
    ("train GAME --only-play --time 10s --seed 2 --out elsewhere", "Make games on another machine"),
    ("tune GAME mcts --vary c=0.1..3 --generations 5", "Find a better weight of exploration"),
    (r#"towers score "slammer@13,11 thrower@14,6""#, "Score a plan of two towers"),
    ("towers evolve --time 5s --out plan.txt --map map.svg", "Breed a plan, and draw it"),
    ("towers replay plan.txt", "Watch a plan's game"),
    ("bench GAME", "Measure one game's speed"),
    ("completions bash > completions.bash", "Write a file for your shell to source"),
];

/// The commands that are for one of our games alone.
const SPECIAL: [(&str, &str); 5] = [
    ("solve", "connect4"),
    ("suite", "chess"),
    ("uci", "chess"),
    ("gtp", "blokus"),
    ("serial", "blokus"),
];

/// `command` under the program's own name, without what its registry lacks.
pub(crate) fn tailored(command: Command, program: &str, registry: &Registry) -> Command {
    let lacks = |name: &str| registry.games().all(|game| game.name != name);
    let is_useless = |name: &str| {
        (name == "new" && registry.games().all(|game| !game.is_standard))
            || (name == "towers" && !registry.has_towers())
            || SPECIAL.iter().any(|&(special, game)| special == name && lacks(game))
    };
    let game = registry.games().next().map_or("GAME", |game| game.name);
    let is_lacking = |word| SPECIAL.iter().any(|&(_, game)| game == word && lacks(game));
    let usable = EXAMPLES.iter().filter(|(line, _)| !line.split(' ').any(is_lacking));
    let examples: Vec<_> =
        usable.map(|(line, about)| (line.replace("GAME", game) + " ", *about)).collect();
    command.name(program.to_owned()).mut_subcommands(|each| {
        let is_hidden = is_useless(each.get_name());
        with_examples(each.hide(is_hidden), "", program, &examples)
    })
}

fn with_examples(
    command: Command,
    parents: &str,
    program: &str,
    all: &[(String, &str)],
) -> Command {
    let path = format!("{parents}{} ", command.get_name());
    let own = all.iter().filter(|(line, _)| line.starts_with(&path));
    let lines: String = own
        .map(|(line, about)| format!("\n  # {about}\n  {program} {}", line.trim_end()))
        .collect();
    let notes = command.get_after_help().map(|notes| format!("{notes}\n\n")).unwrap_or_default();
    let heading = *command.get_styles().get_header();
    command
        .after_help(format!("{notes}{heading}Examples:{heading:#}{lines}"))
        .mut_subcommands(|each| with_examples(each, &path, program, all))
}

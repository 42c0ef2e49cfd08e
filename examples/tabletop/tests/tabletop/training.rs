//! From the rules and the board alone to an opponent.

use std::collections::HashMap;

use plyworks::nnue::{BoardInputs, Views};
use plyworks::{Kit, Limits, NetworkFile, Registry, Rng, RulesNotation, Seat, Turn, TwoSides};
use tabletop::{alquerque::Alquerque, havannah::Havannah, pegs::Pegs, pig::Pig};

use super::*;

const QUICK: &str = "--time 10h --threads 1 --epochs 4";

#[test]
fn a_board_has_just_the_symmetries_of_its_game() {
    let count = |spec: &str| {
        let game = tabletop::registry().game(spec).unwrap();
        let features = game.trainable().feature_set(None);
        for symmetry in &features.symmetries {
            let mut images = symmetry.clone();
            images.sort_unstable();
            assert!(images.into_iter().eq(0..features.facts));
        }
        features.symmetries.len()
    };
    // Alquerque's board has eight, but none keeps the men where they start.
    assert_eq!(["havannah:size=3", "alquerque", "pig"].map(count), [12, 1, 1]);
}

/// Positions must have the same facts just if they look the same.
fn assert_facts_tell_pictures_apart<R: RulesNotation>(opening: R, views: Views) {
    let inputs = BoardInputs::survey(&opening, views);
    let (mut by_facts, mut by_picture) = (HashMap::new(), HashMap::new());
    let (mut game, mut rng) = (opening.clone(), Rng::new(77));
    for _ in 0..3000 {
        let mut facts = vec![0; inputs.facts().div_ceil(64)];
        inputs.list(&game, Seat::First, &mut facts);
        let picture = (game.diagram(), (views != Views::Sides).then(|| game.turn().to_string()));
        assert_eq!(*by_facts.entry(facts.clone()).or_insert(picture.clone()), picture);
        assert_eq!(*by_picture.entry(picture).or_insert(facts.clone()), facts);
        game.play(game.random_move(&mut rng).unwrap());
        game = if game.turn() == Turn::Over { opening.clone() } else { game };
    }
}

#[test]
fn the_facts_say_all_that_the_board_shows() {
    assert_facts_tell_pictures_apart(start::<TwoSides<Havannah>>("havannah"), Views::Sides);
    assert_facts_tell_pictures_apart(start::<TwoSides<Alquerque>>("alquerque"), Views::Sides);
    assert_facts_tell_pictures_apart(start::<Pig>("pig:seats=3"), Views::EachSeat);
    assert_facts_tell_pictures_apart(start::<Pegs>("pegs"), Views::Mover);
}

#[test]
fn a_game_of_dice_and_a_game_on_hexagons_learn_from_their_boards() {
    for (game, games, search) in
        [("pig", 300, "expectimax"), ("havannah:size=3", 1500, "alphabeta")]
    {
        let program = Program::new();
        program.json(&format!(
            "train {game} {QUICK} --rounds 3 --games {games} --nodes 30 --match-games 2 --out ."
        ));
        // One ply ahead, the network is all that a search knows.
        let (trained, blind) = (
            format!("{search}:depth=1,net=challenger.net"),
            format!("{search}:depth=1,rollouts=0"),
        );
        let score = program
            .json(&format!("match {game} {trained} {blind} --games 200 --random-plies 1"))["score"]
            .as_f64();
        assert!(score > Some(0.75), "{game}: {score:?}");
        for player in ["strong:net=champion.net", "level:3,net=champion.net"] {
            assert!(
                program.json(&format!("best {game} --player {player} --nodes 50"))["search"]
                    .is_string()
            );
        }
    }
}

#[test]
fn a_network_carries_its_search_and_its_levels_but_no_command_or_file() {
    let program = Program::new();
    program.json(&format!(
        "train havannah:size=3 {QUICK} --rounds 1 --games 200 --match-games 2 --out ."
    ));
    let read = std::fs::read(program.0.path().join("challenger.net")).unwrap();
    let carry = |search: &str| {
        let mut file = NetworkFile::read(&read, "havannah").unwrap();
        (file.search, file.levels) =
            (Some(search.into()), Some([plyworks::Handicap::new(77, 1, 0.0); 10]));
        std::fs::write(program.0.path().join("made.net"), file.to_bytes("havannah")).unwrap();
    };
    carry("mcts:c=0.9,priors=on");
    let best = program.json("best havannah:size=3 --player level:2,net=made.net");
    assert_eq!(
        (best["search"].as_str(), best["nodes"].as_u64()),
        (Some("mcts:c=0.9,priors=on"), Some(77))
    );
    let refusal = program.refusal("best havannah --player pvs:net=made.net");
    assert!(
        refusal.contains("trained with 19 places on the board, and this game has 61"),
        "{refusal}"
    );
    for search in ["pipe:cmd=true", "pvs:weights=rounds.json", "pvs:db=games.db", "level:3"] {
        carry(search);
        let refusal = program.refusal("best havannah:size=3 --player strong:net=made.net");
        assert!(refusal.contains("the network's search"), "{refusal}");
    }
}

#[test]
fn a_search_that_is_named_for_training_is_carried_without_its_limits() {
    let program = Program::new();
    let train = format!("train havannah:size=3 {QUICK} --rounds 1 --games 200 --match-games 2");
    for (player, out, carried) in [
        ("mcts:c=0.5,nodes=20,memory=1MiB", "a", "mcts:c=0.5"),
        ("strong:net=a/challenger.net", "b", "mcts:c=0.5"),
        ("mcts:priors=on,nodes=20,memory=1MiB", "c", "mcts:priors=on"),
    ] {
        program.json(&format!("{train} --player {player} --out {out}"));
        let best =
            format!("best havannah:size=3 --nodes 9 --player strong:net={out}/challenger.net");
        assert_eq!(program.json(&best)["search"], carried);
    }
}

#[test]
fn strong_says_what_it_has_picked_and_takes_the_options_of_mcts() {
    let program = Program::new();
    let said = program.typed("best havannah --nodes 50", "");
    assert!(said.contains("rave=") && said.contains(", because the same moves"), "{said}");
    let search = |player: &str| {
        program.json(&format!("best pig --nodes 50 --player {player}"))["search"].clone()
    };
    assert_eq!([search("strong"), search("mcts")], ["expectimax".into(), Value::Null]);
    assert!(search("strong:c=1").as_str().unwrap().starts_with("mcts:"));
}

#[test]
fn a_network_in_the_kit_plays_as_its_file_does() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/havannah-2.net");
    let kit = Kit::<Havannah>::new().network(include_bytes!("../samples/havannah-2.net"));
    let game = Registry::default().with(kit).game("havannah:size=3").unwrap();
    let program = Program::new();
    std::fs::copy(sample, program.0.path().join("own.net")).unwrap();
    for (player, with_file) in
        [("strong", "strong:net=own.net"), ("level:9", "level:9,net=own.net")]
    {
        let report =
            game.think(&mut game.player(player).unwrap(), &Limits::new().nodes(300)).unwrap();
        let best = program
            .json(&format!("best havannah:size=3 --nodes 300 --seed 0 --player {with_file}"));
        assert_eq!(
            (&best["move"], &best["score"]),
            (&report.mv.into(), &report.score.value().into())
        );
    }
}

/// The keys of a board's facts are stored, so these files must always read a board alike.
#[test]
fn stored_networks_judge_as_they_did() {
    let program = Program::new();
    for (file, position, score) in [
        ("havannah-2.net", "havannah:size=3 --moves a1_c3 --depth 1", 198),
        ("oh-hell-2.net", "oh-hell:seats=3,tricks=1 --moves AS_2C_3D_4S --nodes 20", 193),
    ] {
        let sample = format!("{}/tests/samples/{file}", env!("CARGO_MANIFEST_DIR"));
        std::fs::copy(sample, program.0.path().join(file)).unwrap();
        assert_eq!(
            program.json(&format!("best {position} --player strong:net={file}"))["score"],
            score
        );
    }
}

use crate::Folder;

fn row(weights: &str, name: &str) -> Vec<i32> {
    let values = weights.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    values.split_whitespace().map(|value| value.parse().unwrap()).collect()
}

#[test]
fn a_fit_mends_weights_that_were_spoiled() {
    let folder = Folder::with(&[("bad.txt", b"plyworks-weights 1 chess\ntempo ending: 300\n")]);
    let played = folder.report("fit chess --games 200 --nodes 500 --keep games.pgn --out own.txt");
    let fit =
        folder.report("fit chess games.pgn --weights bad.txt --result-share 0 --out good.txt");
    assert_eq!(fit["positions"], played["positions"]);
    let [before, after] = [0, 1].map(|index| fit["held_out_error"][index].as_f64().unwrap());
    assert!(1.5 * after < before, "{before} became {after}");
    assert!((0..150).contains(&row(&folder.read("good.txt"), "tempo ending:")[0]));
}

#[test]
fn a_fit_and_a_training_learn_from_each_others_games() {
    let folder = Folder::with(&[("bad.txt", b"plyworks-weights 1 chess\ntempo ending: 300\n")]);
    folder
        .report("train chess --only-play --games 200 --nodes 300 --player pvs:net=off --out nets");
    let fit = folder.report("fit chess nets --weights bad.txt --result-share 0 --out good.txt");
    assert_eq!(fit["games"], 200);
    assert!((0..150).contains(&row(&folder.read("good.txt"), "tempo ending:")[0]));
    folder.assert_complains("fit connect4 nets", &["0001-seed-0.shard", "not of connect4"]);

    // With only its own scores as targets, the evaluator must be nearly right, whoever is to move.
    folder.report("fit chess --games 100 --nodes 300 --keep games.pgn --out own.txt");
    let train =
        "train chess games.pgn --games 0 --foresight 0 --epochs 1 --match-games 2 --time 1s";
    let round = &folder.report(train)["rounds"][0];
    assert!(round["positions"].as_u64() > Some(2000), "{round}");
    assert!(round["evaluator_error"].as_f64() < Some(0.02), "{round}");
    folder.assert_complains("train connect4 games.pgn", &["games.pgn, line 1", "not of connect4"]);
}

#[test]
fn any_games_terms_can_be_fitted_and_loaded() {
    let printed = Folder::new().run("fit connect4 --games 200 --nodes 200").out;
    let folder = Folder::with(&[("fitted.txt", printed.as_bytes())]);
    let best = "best connect4 --moves 44536 --depth 1";
    let terms = |player| folder.report(&format!("{best} --player {player}"))["terms"].take();
    let (before, after) = (terms("pvs:net=off"), terms("pvs:weights=fitted.txt"));
    assert_ne!(before, after);
    for (old, new) in before.as_array().unwrap().iter().zip(after.as_array().unwrap()) {
        let percent = row(&printed, &format!("{}:", old["name"].as_str().unwrap()))[0];
        assert_eq!(new["value"], old["value"].as_i64().unwrap() * i64::from(percent) / 100);
    }
}

#[test]
fn bad_weights_are_named() {
    for (text, complaint) in [
        ("plyworks-weights 2 chess", "version"),
        ("plyworks-weights 1 connect4", "connect4"),
        ("plyworks-weights 1 chess\n\npeice ending: 1", "line 3"),
        ("plyworks-weights 1 chess\npiece ending: 1 2", "line 2"),
        ("plyworks-weights 1 chess\ntempo middle: 99999999999", "line 2"),
    ] {
        let folder = Folder::with(&[("w.txt", text.as_bytes())]);
        folder.assert_complains("best chess --player pvs:weights=w.txt", &["w.txt", complaint]);
    }
}

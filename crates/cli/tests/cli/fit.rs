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

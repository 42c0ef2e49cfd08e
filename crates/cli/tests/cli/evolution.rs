//! `towers` and `tune`.

use super::*;

#[test]
fn a_score_is_explained() {
    let text = out("towers score slammer@13,11 thrower@14,11 swinger@15,3");
    assert!(text.contains("dropped: it would overlap slammer@13,11"));
    assert!(text.contains("it would stand on the road"));
    assert_fields(&json("towers score "), json!({"score": 40, "wave": 4, "ticks": 2940}));
    assert_refused("towers score slammer@1,18", "entry 1, `slammer@1,18`");
    assert_refused("towers score missing.txt", "cannot read missing.txt");
}

#[test]
fn the_best_plan_replays_to_its_score_and_its_files_are_written() {
    let folder = Folder::new();
    let best = &folder
        .report("towers evolve --nodes 1000 --out plan --csv h.csv --plot h.svg --map map.svg");
    let replay = &folder.report("towers score plan --frames frames");
    assert_eq!((&replay["score"], &best["evaluations"]), (&best["score"], &1000.into()));
    assert_eq!(folder.read("frames").lines().count(), replay["ticks"]);
    assert_eq!(folder.read("h.csv").lines().count() - 1, best["generations"]);
    assert!(folder.read("h.svg").contains("diversity"));
    assert!(folder.read("map.svg").contains(&format!("Score {}", best["score"])));
}

#[test]
fn a_climb_longer_than_the_budget_uses_all_of_it() {
    let climb = |flags| json(&format!("towers evolve --preset climb --evaluations 200{flags}"));
    let expected = json!({"evaluations": 200, "plan": climb(" --local-search 199")["plan"]});
    assert_fields(&climb(" --local-search 2000"), expected);
}

#[test]
fn an_evolution_that_is_killed_resumes_to_the_same_plan() {
    let folder = Folder::with(&[("notes", b"my notes")]);
    let args = "towers evolve --preset classic --seed 4 --generations 100";
    let child = folder.spawn(&format!("{args} --threads 1 --checkpoint state"));
    while !folder.path("state").exists() {
        std::thread::yield_now();
    }
    kill(child);
    let resumed = folder.report(&format!("{args} --threads 2 --checkpoint state"));
    let whole = json(args);
    assert_fields(&resumed, json!({"plan": whole["plan"], "evaluations": whole["evaluations"]}));

    let state = folder.bytes("state");
    for (args, complaint) in [
        ("towers evolve --checkpoint state", "another problem"),
        ("tune bacteria hard --checkpoint state", "another problem"),
        ("towers evolve --checkpoint notes", "something other than a checkpoint"),
    ] {
        folder.assert_complains(args, &[complaint]);
    }
    assert_eq!((folder.bytes("state"), &*folder.read("notes")), (state, "my notes"));
}

#[test]
fn tuning_mends_poor_options_and_prints_a_spec_that_plays() {
    let (folder, poor) = (Folder::new(), "hard:enemy=0.5,neutral=8,risk=0");
    let game = "bacteria:width=8,height=6";
    let tuned =
        folder.report(&format!("tune {game} {poor} --generations 5 --games 10 --confirm 200"));
    assert_eq!(tuned["confirmed"], true);
    let player = tuned["player"].as_str().unwrap();
    let again = json(&format!("match {game} {player} {poor} --games 200"));
    assert!(again["wins"].as_u64() > Some(110));

    let tuned = &folder.report("tune connect4 pvs:memory=1KiB --weights-out w.txt --nodes 30 --generations 2 --games 2 --confirm 2");
    folder.json(&format!("best connect4 --depth 2 --player {}", tuned["player"].as_str().unwrap()));
    assert_refused("tune connect4 random", "no numeric option");
    assert_refused("tune connect4 mcts --vary c=1..1000", "option `c`");
}

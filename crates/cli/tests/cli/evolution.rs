//! `towers` and `tune`.

use crate::{Folder, assert_refused, command, json, out};

#[test]
fn a_score_is_explained() {
    let text = out("towers score slammer@13,11 thrower@14,11 swinger@15,3");
    assert!(
        text.contains("dropped: it would overlap slammer@13,11")
            && text.contains("it would stand on the road")
    );
    let empty = json("towers score ");
    assert_eq!(
        (&empty["score"], &empty["wave"], &empty["ticks"]),
        (&40.into(), &4.into(), &2940.into())
    );
    assert_refused("towers score slammer@1,18", "entry 1, `slammer@1,18`");
    assert_refused("towers score missing.txt", "cannot read missing.txt");
}

#[test]
fn the_best_plan_replays_to_its_score_and_its_files_are_written() {
    let folder = Folder::with(&[]);
    let best = &folder
        .json("towers evolve --nodes 1000 --out plan --csv h.csv --plot h.svg --map map.svg")[0];
    let replay = &folder.json("towers score plan --frames frames")[0];
    assert_eq!((&replay["score"], &best["evaluations"]), (&best["score"], &1000.into()));
    assert_eq!(folder.read("frames").lines().count(), replay["ticks"]);
    assert_eq!(folder.read("h.csv").lines().count() - 1, best["generations"]);
    assert!(
        folder.read("h.svg").contains("diversity")
            && folder.read("map.svg").contains(&format!("Score {}", best["score"]))
    );
}

#[test]
fn a_climb_longer_than_the_budget_uses_all_of_it() {
    let climb = |flags| json(&format!("towers evolve --preset climb --evaluations 200{flags}"));
    let long = climb(" --local-search 2000");
    assert_eq!(
        (&long["evaluations"], &long["plan"]),
        (&200.into(), &climb(" --local-search 199")["plan"])
    );
}

#[test]
fn an_evolution_that_is_killed_resumes_to_the_same_plan() {
    let (folder, args) =
        (Folder::with(&[("notes", b"my notes")]), "towers evolve --preset classic --seed 4");
    let mut child = command(&format!("{args} --generations 100 --threads 1 --checkpoint state"))
        .current_dir(&folder.0)
        .spawn()
        .unwrap();
    while !folder.0.path().join("state").exists() {
        std::thread::yield_now();
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let resumed =
        &folder.json(&format!("{args} --generations 100 --threads 2 --checkpoint state"))[0];
    let whole = json(&format!("{args} --generations 100"));
    assert_eq!(
        (&resumed["plan"], &resumed["evaluations"]),
        (&whole["plan"], &whole["evaluations"])
    );

    let state = std::fs::read(folder.0.path().join("state")).unwrap();
    for (args, complaint) in [
        ("towers evolve --checkpoint state", "another problem"),
        ("tune bacteria hard --checkpoint state", "another problem"),
        ("towers evolve --checkpoint notes", "something other than a checkpoint"),
    ] {
        let run = folder.run(args);
        assert!(run.status == 2 && run.err.contains(complaint), "{}", run.err);
    }
    assert_eq!(
        (std::fs::read(folder.0.path().join("state")).unwrap(), &*folder.read("notes")),
        (state, "my notes")
    );
}

#[test]
fn tuning_mends_poor_options_and_prints_a_spec_that_plays() {
    let (folder, poor) = (Folder::with(&[]), "hard:enemy=0.5,neutral=8,risk=0");
    let tuned = &folder.json(&format!(
        "tune bacteria:width=8,height=6 {poor} --generations 5 --games 10 --confirm 200"
    ))[0];
    assert_eq!(tuned["confirmed"], true);
    let again = &folder.json(&format!(
        "match bacteria:width=8,height=6 {} {poor} --games 200",
        tuned["player"].as_str().unwrap()
    ))[0];
    assert!(again["wins"].as_u64() > Some(110));

    let tuned = &folder.json("tune connect4 pvs:memory=1KiB --weights-out w.txt --nodes 30 --generations 2 --games 2 --confirm 2")[0];
    folder.json(&format!("best connect4 --depth 2 --player {}", tuned["player"].as_str().unwrap()));
    assert_refused("tune connect4 random", "no numeric option");
    assert_refused("tune connect4 mcts --vary c=1..1000", "option `c`");
}

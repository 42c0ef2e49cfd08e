use super::*;

const QUICK: &str = "--rounds 1 --games 150 --nodes 100 --match-games 2 --epochs 2 --time 10h";

#[test]
fn a_killed_training_goes_on_and_its_network_plays() {
    let folder = Folder::new();
    let mut child = folder.spawn("train connect4 --nodes 100 --time 10h --out t");
    let shard = folder.path("t/0001-seed-0.shard");
    while !shard.metadata().is_ok_and(|shard| shard.len() > 30_000) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let rival = folder.run(&format!("train connect4 --out t {QUICK}"));
    kill(child);
    assert!(rival.complains("another training"), "{rival:?}");

    let train = |out| folder.report(&format!("train connect4 --out {out} {QUICK}"));
    let positions = |out| train(out)["rounds"][0]["positions"].as_u64().unwrap();
    assert!(positions("t") > positions("fresh") + 2000);
    let best = "best connect4 --moves 17171 --nodes 500";
    for player in ["pvs:", "mcts:", "level:7,"] {
        let report = folder.report(&format!("{best} --player {player}net=t/challenger.net"));
        assert_eq!([&report["move"], &report["terms"][5]["name"]], ["1", "network"]);
    }

    for (args, complaint) in [
        (
            "best chess --player pvs:net=t/challenger.net",
            "t/challenger.net: the network is for `connect4`, not for chess",
        ),
        ("best connect4 --player pvs:net=t/rounds.json", "t/rounds.json: it is not a network"),
        ("best connect4 --player mcts:eval=rollouts,net=t/challenger.net", "`net` has no effect"),
        ("train chess --out t", "this folder trains `connect4`"),
        ("train connect4 --out u --games 0", "too few games"),
        ("train connect4 --out u --hidden 20", "multiple of 16"),
        ("train connect4 --out u lost.shard", "lost.shard"),
    ] {
        folder.assert_complains(args, &[complaint]);
    }
}

#[test]
fn no_round_begins_after_the_time_is_up_unless_it_was_asked_for() {
    let folder = Folder::copy_of("samples");
    let rounds = |more: &str| {
        let train = "train connect4 games-2.shard --games 1 --match-games 2 --time 1ms";
        folder.report(&format!("{train} {more}"))["rounds"].as_array().unwrap().len()
    };
    assert_eq!([rounds("--out one"), rounds("--out two --rounds 2")], [1, 2]);
}

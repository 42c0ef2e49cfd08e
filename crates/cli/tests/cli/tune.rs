//! What `tune` may call a lead, and what it says the player was.

use super::*;

const SHORT: &str = "--games 2 --generations 1 --population 2 --concurrency 1";

#[test]
fn the_value_before_is_the_players_own() {
    let folder = Folder::new();
    for (player, range, before) in [
        ("mcts", "rollouts=1..9", json!(1.0)),
        ("mcts:rollouts=3", "rollouts=5..9", json!(3.0)),
        ("mcts:c=5", "c=0.1..3", json!(5.0)),
        ("mcts", "nodes=2..10", json!(20.0)),
        ("pvs:memory=1KiB", "aspiration=20..40", json!(10.0)),
        ("level:memory=1KiB", "choices=1..3", json!(null)),
    ] {
        let args = format!("tune connect4 {player} --vary {range} --nodes 20 --confirm 2 {SHORT}");
        let tuned = &folder.report(&args);
        assert_eq!((&tuned["values"][0]["before"], &tuned["against"]), (&before, &json!(player)));
    }
}

#[test]
fn repeats_confirm_no_lead() {
    let folder = Folder::with(&[("starts", b"44\n")]);
    let players = "pvs:memory=1KiB,depth=5 --against pvs:memory=1KiB,depth=1";
    let flags = "--vary aspiration=5..20 --openings starts --confirm 40";
    let tuned = folder.report(&format!("tune connect4 {players} {flags} {SHORT}"));
    assert!(tuned["wins"].as_u64() > tuned["losses"].as_u64(), "{tuned}");
    assert_eq!((&tuned["repeated_pairs"], &tuned["confirmed"]), (&json!(19), &json!(false)));
}

#[cfg(unix)]
#[test]
fn a_player_that_keeps_failing_stops_the_run_and_is_named() {
    let folder = Folder::new();
    for (players, complaint) in [
        ("mcts --against pipe:cmd=false", "the opponent `pipe:cmd=false` keeps failing"),
        ("pipe:cmd=false,name=bot --vary depth=1..9 --against random", "the player `bot` keeps"),
    ] {
        let run = folder.run(&format!("tune connect4 {players} --nodes 20 --generations 1000000"));
        assert!(run.status != 0 && run.out.is_empty() && run.err.contains(complaint), "{run:?}");
    }
}

#[cfg(unix)]
#[test]
fn occasional_forfeits_are_no_lead() {
    // It plays the first legal move, and dies in its fourth game. So its twin wins nothing by play.
    let script = br#"while read -r line; do case "$line" in
  *'"ready"'*) games=$((games + 1)); [ "$games" = "$1" ] && exit; echo ready ;;
  *) moves=${line#*'"moves":["'}; echo "move ${moves%%\"*}" ;;
esac; done
"#;
    let players = "pipe:cmd=sh,arg=bot --vary depth=1..9 --against pipe:cmd=sh,arg=bot,arg=4";
    let tuned = &Folder::with(&[("bot", script)])
        .json(&format!("tune connect4 {players} --confirm 80 {SHORT}"))[0];
    assert!(tuned["wins"].as_u64() > tuned["losses"].as_u64(), "{tuned}");
    assert_fields(tuned, json!({"opponent_forfeits": 20, "elo": 0.0, "confirmed": false}));
}

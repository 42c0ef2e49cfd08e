//! Matches through the library: what is played, what is written, and what survives.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use plyworks::games::connect4::{self, Column, Connect4};
use plyworks::{
    Clock, Limits, Outcome, Player, PlayerKind, Random, Record, Registry, Report, Request, Side,
    Termination,
};
use plyworks_lab::{Agreement, Decision, Match, Opening, Pairings, Shard, Sprt, Standings, Starts};

fn plan(players: &[&str], games: u64) -> Match {
    let mut plan = Match::new("connect4", players);
    (plan.games, plan.limits) = (games, Limits::new().nodes(200).seed(3));
    plan
}

/// Random moves from the empty board, up to `max_plies`.
fn short_games(games: u64, max_plies: u32) -> Match {
    let mut plan = plan(&["random", "random"], games);
    plan.starts = Starts::Random { plies: 0, balance: 0 };
    (plan.adjudication.max_plies, plan.concurrency) = (max_plies, 2);
    plan
}

fn run(plan: &Match) -> Standings {
    plan.run(&Registry::standard(), |_| {}).unwrap()
}

/// A file's games in order, without the times.
fn games(paths: &[&Path]) -> Vec<Record> {
    let text: String = paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let mut records: Vec<_> = text.lines().map(|line| Record::from_json(line).unwrap()).collect();
    records.iter_mut().flat_map(|record| &mut record.moves).for_each(|mv| mv.seconds = None);
    records.sort_by_key(|record| record.fixture.as_ref().unwrap().number);
    records
}

fn recorded(mut plan: Match) -> (Standings, Vec<Record>) {
    let folder = tempfile::tempdir().unwrap();
    let path = plan.out.insert(folder.path().join("games")).clone();
    (run(&plan), games(&[&path]))
}

#[test]
fn each_start_is_played_from_both_sides_and_the_records_replay() {
    let (standings, records) = recorded(plan(&["pvs", "mcts"], 60));
    let (mut points, mut pairs, mut nodes) = (0.0, [0; 5], 0);
    for pair in records.chunks(2) {
        assert_eq!(pair[0].players, ["pvs", "mcts"]);
        assert_eq!(pair[1].players, ["mcts", "pvs"]);
        assert_eq!(pair[0].moves[..6], pair[1].moves[..6]);
        let earned = f64::from(pair[0].result[0] + pair[1].result[1]);
        pairs[(2.0 * earned) as usize] += 1;
        points += earned;
        for (record, pvs_side) in pair.iter().zip([Side::First, Side::Second]) {
            let mut game = Registry::standard().game(&record.game).unwrap();
            for (ply, mv) in record.moves.iter().enumerate() {
                assert_eq!(mv.side, (ply >= 6).then_some(game.turn()));
                if ply == 6 {
                    let mut judge = game.player("minimax:net=off").unwrap();
                    let look = game.think(&mut judge, &Limits::new().depth(4)).unwrap();
                    assert!(look.score.value().abs() < 500, "a lopsided start");
                }
                nodes += mv.nodes.filter(|_| game.side() == pvs_side).unwrap_or(0);
                game.play(&mv.mv).unwrap();
            }
            assert_eq!(game.rewards(), Some(record.result));
        }
    }
    let versus = standings.versus(0, 1);
    assert_eq!((versus.points(), versus.pairs, standings.totals(0).nodes), (points, pairs, nodes));
    assert_eq!(standings.versus(1, 0).wins, versus.losses);
    assert_eq!(standings.distinct_games(), (60, true));
}

#[test]
fn games_without_variety_are_counted_as_the_same() {
    let mut plan = plan(&["pvs:depth=3", "pvs:depth=4"], 200);
    plan.starts = Starts::Random { plies: 0, balance: 0 };
    assert_eq!(run(&plan).distinct_games(), (2, true));
}

/// Players who always answer alike, from some starts.
fn creatures_of_habit(depths: &[u32], starts: &[&str], games: u64) -> Match {
    let players: Vec<_> =
        depths.iter().map(|depth| format!("alphabeta:depth={depth},ties=first,net=off")).collect();
    let opening = |moves: &&str| {
        let mut opening = Opening::default();
        opening.moves = moves.chars().map(String::from).collect();
        opening
    };
    let mut plan = Match::new("connect4", &players);
    (plan.games, plan.starts) = (games, Starts::Openings(starts.iter().map(opening).collect()));
    plan
}

#[test]
fn repeats_and_transpositions_change_no_figure() {
    let once = run(&creatures_of_habit(&[1, 2, 3], &["345", "44", "17"], 6));
    let often = run(&creatures_of_habit(&[1, 2, 3], &["345", "44", "17", "543"], 20));
    assert_eq!((once.repeated_pairs(), often.repeated_pairs()), (0, 3 * 7));
    assert_eq!((often.games(), often.ratings()), (60, once.ratings()));
    assert_eq!(often.versus(2, 0).estimate(), once.versus(2, 0).estimate());
}

#[test]
fn distinct_pairs_are_those_that_the_records_show() {
    let (standings, records) = recorded(short_games(8000, 2));
    let moves = |record: &Record| record.moves.iter().map(|mv| &*mv.mv).collect::<String>();
    let pairs: BTreeSet<_> =
        records.chunks(2).map(|pair| (moves(&pair[0]), moves(&pair[1]))).collect();
    assert!((1500..2401).contains(&pairs.len()));
    assert_eq!(standings.versus(0, 1).distinct_pairs, [0, 0, pairs.len() as u64, 0, 0]);
}

#[test]
fn a_test_that_sees_only_repeats_ends_undecided() {
    let folder = tempfile::tempdir().unwrap();
    let mut plan = creatures_of_habit(&[2, 1], &["44", "34"], Match::MAX_GAMES);
    (plan.sprt, plan.out) = (Some(Sprt::new(0.0, 50.0)), Some(folder.path().join("games")));
    let standings = run(&plan);
    assert_eq!((standings.decision(), standings.has_stalled()), (None, true));
    assert_eq!(standings.games(), 2 * (2 + 100));
    assert_eq!(run(&plan), standings);
}

#[test]
fn a_test_on_merged_shards_ends_as_it_does_in_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let (mut plan, sprt) = (plan(&["alphabeta:depth=1", "random"], 120), Sprt::new(0.0, 60.0));
    let paths = [3, 1, 2].map(|part| {
        let path = folder.path().join(part.to_string());
        (plan.shard, plan.out) = (Shard { part, of: 3 }, Some(path.clone()));
        run(&plan);
        path
    });
    (plan.shard, plan.out, plan.sprt) = (Shard { part: 1, of: 1 }, None, Some(sprt));
    let (whole, merged) = (run(&plan), Standings::read(&paths, Some(sprt)).unwrap());
    assert_eq!((merged.decision(), merged.sprt()), (Some(Decision::H1), whole.sprt()));
    let (_, llr) = Standings::read(&paths[..1], Some(sprt)).unwrap().sprt().unwrap();
    assert!(llr > 0.0, "one shard is evidence without the others");
}

#[test]
fn distinct_games_are_estimated_in_a_long_match() {
    let (distinct, exact) = run(&short_games(300_000, 6)).distinct_games();
    // 300,000 draws from the 7⁶ games of six plies.
    let expected = 117_649.0 * (1.0 - (-300_000.0_f64 / 117_649.0).exp());
    assert!(!exact && (distinct as f64 / expected - 1.0).abs() < 0.01, "{distinct}");
}

#[test]
fn shards_merge_into_the_whole_game_for_game() {
    let folder = tempfile::tempdir().unwrap();
    let mut plan = plan(&["pvs", "mcts", "strong"], 14);
    let (whole, whole_games) = recorded(plan.clone());
    let paths = [1, 2, 3].map(|part| {
        let path = folder.path().join(part.to_string());
        (plan.shard, plan.out, plan.concurrency) =
            (Shard { part, of: 3 }, Some(path.clone()), part as usize);
        assert_eq!(
            run(&plan).games(),
            plan.total_games(&*Registry::standard().game(&plan.game).unwrap()).unwrap()
        );
        path
    });
    assert_eq!(games(&[&paths[0], &paths[1], &paths[2]]), whole_games);
    let merged = Standings::read(&[&paths[2], &paths[0], &paths[1], &paths[0]], None).unwrap();
    assert_eq!((merged.games(), merged.ratings()), (42, whole.ratings()));
    assert_eq!(merged.versus(2, 1), whole.versus(2, 1));
}

#[test]
fn a_file_cut_at_any_byte_resumes_to_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let (mut plan, path) = (plan(&["random:name=é", "random"], 4), folder.path().join("games"));
    plan.out = Some(path.clone());
    let whole = run(&plan);
    let (bytes, expected) = (std::fs::read(&path).unwrap(), games(&[&path]));
    for length in 0..=bytes.len() {
        std::fs::write(&path, &bytes[..length]).unwrap();
        assert_eq!(run(&plan).versus(0, 1), whole.versus(0, 1), "cut at {length}");
        assert_eq!(games(&[&path]), expected, "cut at {length}");
    }
    plan.games = 10;
    assert_eq!((run(&plan).games(), &games(&[&path])[..4]), (10, &expected[..]));
}

#[test]
fn a_file_of_anything_else_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (mut plan, path) = (plan(&["random", "random"], 2), folder.path().join("games"));
    plan.out = Some(path.clone());
    run(&plan);
    let ours = std::fs::read_to_string(&path).unwrap();
    plan.limits.seed = Some(4);
    for (text, complaint) in [
        (ours.as_str(), "line 1: this game is from a match with other"),
        ("my notes", "not a game record"),
        (r#"{"format":"plyworks-game","version":3}"#, "version 3"),
    ] {
        std::fs::write(&path, text).unwrap();
        let error = plan.run(&Registry::standard(), |_| {}).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
    for (from, to) in
        [(r#""seats":[0,1]"#, r#""seats":[0,7]"#), (r#""number":0"#, r#""number":99999999999999"#)]
    {
        std::fs::write(&path, ours.replace(from, to)).unwrap();
        assert!(Standings::read(&[&path], None).unwrap_err().to_string().contains("impossible"));
    }
    std::fs::write(&path, format!("\u{feff}{}", ours.replace('\n', "\r\n\r\n"))).unwrap();
    assert_eq!(Standings::read(&[&path], None).unwrap().games(), 2);
}

/// Files keep this, and could not be resumed if it changed.
#[test]
fn a_match_has_a_fixed_id() {
    assert_eq!(run(&plan(&["random", "random"], 2)).field().id, "ff75235c030546e7");
}

#[test]
fn a_test_stops_when_it_decides_and_stays_decided() {
    let folder = tempfile::tempdir().unwrap();
    for (players, decision) in
        [(["pvs", "random"], Decision::H1), (["random", "pvs"], Decision::H0)]
    {
        let mut plan = plan(&players, 100_000);
        (plan.sprt, plan.concurrency, plan.out) =
            (Some(Sprt::new(0.0, 20.0)), 2, Some(folder.path().join(players[0])));
        let standings = run(&plan);
        assert!(standings.decision() == Some(decision) && standings.games() < 200);
        assert_eq!(run(&plan), standings);
    }
}

#[test]
fn a_gauntlet_and_a_sweep_meet_only_their_opponents() {
    let mut plan = plan(&["pvs", "mcts", "random"], 20);
    plan.pairings = Pairings::Gauntlet;
    let standings = run(&plan);
    assert_eq!([(0, 1), (0, 2), (1, 2)].map(|(a, b)| standings.versus(a, b).games()), [20, 20, 0]);
    assert!(standings.ratings().is_some_and(|ratings| ratings[0].elo > ratings[2].elo));

    plan.players = vec!["mcts:simulations=9,c=1".into(), "pvs:net=off".into()];
    plan.pairings =
        Pairings::Sweep { key: "simulations".into(), values: vec!["5".into(), "3000".into()] };
    let standings = run(&plan);
    let names = ["mcts:c=1,simulations=5", "mcts:c=1,simulations=3000", "pvs:net=off"];
    assert_eq!(standings.field().names, names);
    assert!(standings.versus(0, 2).points() + 5.0 < standings.versus(1, 2).points());
}

#[test]
fn adjudication_needs_both_players_to_agree() {
    let mut plan = plan(&["pvs", "alphabeta"], 20);
    let (_, full) = recorded(plan.clone());
    plan.adjudication.resign = Some(Agreement::new(25_000, 1));
    let (standings, short) = recorded(plan.clone());
    assert!(standings.adjudicated() > 5);
    assert!(short.iter().map(|game| game.result).eq(full.iter().map(|game| game.result)));

    plan.adjudication.draw = Some(Agreement::new(20_000, 2));
    let (_, drawn) = recorded(plan.clone());
    assert!(drawn.iter().any(|game| (game.moves.len(), game.result) == (10, Outcome::Draw.into())));
    plan.players[1] = "random".into();
    assert_eq!(run(&plan).adjudicated(), 0);
}

struct Misfit(fn(&Request<Connect4>));

impl Player<Connect4> for Misfit {
    fn think(&mut self, request: &Request<Connect4>) -> Report<Column> {
        self.0(request);
        Random.think(request)
    }
}

#[test]
fn our_own_players_forfeit_too() {
    let sleeper: fn(&Request<Connect4>) =
        |request| std::thread::sleep(request.limits().clock.unwrap().remaining * 11 / 10);
    for (misdeed, reason) in
        [(sleeper, Termination::Time), (|_| panic!("a bug"), Termination::Crash)]
    {
        let kind = PlayerKind::new("misfit", "", &[], move |_| Ok(Box::new(Misfit(misdeed))));
        let mut plan = plan(&["misfit", "random"], 2);
        plan.limits.clock = Some(Clock::new(Duration::from_millis(300), Duration::from_secs(100)));
        let standings =
            plan.run(&Registry::default().with(connect4::kit().player(kind)), |_| {}).unwrap();
        assert_eq!(standings.versus(0, 1).losses, 2);
        assert_eq!(standings.totals(0).forfeits[&reason].0, 2);
    }
}

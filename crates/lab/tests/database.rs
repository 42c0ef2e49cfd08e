//! The database against a literal count of the same games, and the players that learn from it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use plyworks::{
    AnyGame, Limits, Outcome, Record, RecordedMove, Registry, Report, Rng, Side, Source,
};
use plyworks_lab::{Database, Imported, Match, Mining, with_engines};

struct Shelf(tempfile::TempDir);

impl Shelf {
    fn with(text: &str) -> Self {
        let shelf = Self(tempfile::tempdir().unwrap());
        shelf.import(text);
        shelf
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("games.db")
    }

    fn import(&self, text: &str) -> Imported {
        let file = self.0.path().join("games");
        std::fs::write(&file, text).unwrap();
        let refuse = |_: &_, error| assert_eq!(error, None);
        Database::import(&self.path(), &[file], &Registry::standard(), &Default::default(), refuse)
            .unwrap()
    }

    fn open(&self) -> Database {
        Database::open(&self.path()).unwrap()
    }

    fn best(&self, game: &dyn AnyGame, player: &str) -> Report<String> {
        let mut player =
            game.player(&format!("{player},db=\"{}\"", self.path().display())).unwrap();
        game.think(&mut player, &Limits::new().nodes(20_000)).unwrap()
    }
}

fn game(spec: &str, moves: &str) -> Box<dyn AnyGame> {
    let mut game = with_engines(Registry::standard(), None).game(spec).unwrap();
    game.play_moves(moves).unwrap();
    game
}

fn random_record(spec: &str, seed: u64, plies: usize) -> Record {
    let (mut game, mut rng) = (game(spec, ""), Rng::new(seed));
    let mut record = Record::new(spec.into(), [format!("player {seed}"), "other".into()]);
    while game.outcome().is_none() && record.moves.len() < plies {
        // Few choices make for many transpositions and repetitions.
        let moves = game.legal_moves();
        let mv = moves[moves.len() - 1 - rng.below(moves.len().min(7))].clone();
        game.play(&mv).unwrap();
        record.moves.push(RecordedMove::new(mv));
    }
    record.result =
        [Outcome::Win(Side::First), Outcome::Win(Side::Second), Outcome::Draw][rng.below(3)].into();
    record
}

fn lines(records: &[Record]) -> String {
    records.iter().map(|record| record.to_json() + "\n").collect()
}

#[test]
fn every_position_of_every_game_has_the_literal_counts() {
    let specs = ["connect4", "chess", "blokus", "bacteria:width=4,height=4", "inverse"];
    let records: Vec<_> =
        (0..300).map(|seed| random_record(specs[seed % 5], seed as u64, 40)).collect();
    let shelf = Shelf::with(&lines(&records[..100]));
    let counts = shelf.import(&lines(&records[50..]));
    assert_eq!((counts.imported, counts.duplicates), (200, 50));

    // For each position: a game at it, and each visit's record, move and plies to the end.
    let mut visits = BTreeMap::new();
    for (number, record) in records.iter().enumerate() {
        let mut game = game(&record.game, "");
        for ply in 0..=record.moves.len() {
            let mv = record.moves.get(ply).map(|mv| mv.mv.clone());
            let identity = match &*record.game {
                "connect4" => game.view().diagram,
                "chess" => game.position().split(' ').take(4).collect(),
                _ => game.position(),
            };
            let (_, list) = visits.entry(identity).or_insert_with(|| (game.clone(), Vec::new()));
            list.push((number, mv.clone(), (record.moves.len() - ply) as u32));
            mv.iter().for_each(|mv| game.play(mv).unwrap());
        }
    }
    let database = shelf.open();
    assert_eq!(database.positions().unwrap(), visits.len() as u64);
    for (game, visits) in visits.values() {
        let explored = database.explore(&**game).unwrap();
        let games = BTreeSet::from_iter(visits.iter().map(|visit| visit.0));
        assert_eq!(explored.games as usize, games.len());
        let moves = BTreeSet::from_iter(visits.iter().filter_map(|visit| visit.1.as_ref()));
        assert_eq!(explored.moves.len(), moves.len());
        for played in explored.moves {
            let mv = Some(played.mv.clone());
            let reward_in = |number: usize| records[number].result[game.side().index()];
            let with_move: Vec<_> = visits.iter().filter(|visit| visit.1 == mv).collect();
            let ending =
                |reward: f32| with_move.iter().filter(move |visit| reward_in(visit.0) == reward);
            let games =
                |reward| BTreeSet::from_iter(ending(reward).map(|visit| visit.0)).len() as u64;
            assert_eq!([played.wins, played.draws, played.losses], [1.0, 0.5, 0.0].map(games));
            assert_eq!(played.quickest_win, ending(1.0).map(|visit| visit.2).min());
            assert_eq!(played.slowest_loss, ending(0.0).map(|visit| visit.2).max());
        }
    }
}

#[test]
fn the_ladder_takes_its_steps_in_order() {
    let shelf = Shelf::with(
        "1. e4 e5 2. Nf3 Nc6 1-0\n\n1. d4 d5 1-0\n\n1. c4 0-1\n\n1. e4 c5 2. Nf3 d6 3. d4 1-0\n\n\
         1. a3 a6 2. h3 *\n\n1. Nf3 Nf6 2. Ng1 Ng8 1/2-1/2\n\n1. h3 h6 2. h4 a5 3. b3 b6 0-1\n\n\
         1. g3 b6 2. Bg2 Bb7 1-0\n",
    );
    for (moves, mv, source) in [
        ("", "d2d4", Source::PastWin),
        ("e4", "c7c5", Source::PastLoss),
        ("a3", "a7a6", Source::PastUndecided),
        ("f3 f6", "", Source::Search),
    ] {
        let report = shelf.best(&*game("chess", moves), "pvs:policy=ladder");
        assert!(report.source == source && report.mv.starts_with(mv), "{moves}: {report:?}");
    }
    // Black stands as White did after 1. g3 b6.
    let mut mirrored = game("chess", "");
    mirrored.set_position("rnbqkbnr/pppppp1p/6p1/8/8/1P6/P1PPPPPP/RNBQKBNR b KQkq - 0 2").unwrap();
    let report = shelf.best(&*mirrored, "pvs:policy=ladder");
    assert_eq!((&*report.mv, report.source), ("f8g7", Source::OpponentsWin));
}

#[test]
fn every_search_heads_for_a_position_that_was_won_before() {
    // Nothing is stored after 1. h3 h6, but 2. a3 transposes into a game that White won.
    let shelf = Shelf::with("1. a3 h6 2. h3 a6 1-0\n");
    for player in ["pvs", "alphabeta", "minimax", "mcts"] {
        let report =
            shelf.best(&*game("chess", "h3 h6"), &format!("{player}:policy=ladder,nodes=2000"));
        let found = (&*report.mv, report.source, report.proven);
        assert_eq!(found, ("a2a3", Source::Search, None), "{player}");
    }
}

#[test]
fn the_default_weighs_results_and_refuses_a_lucky_blunder() {
    let games = |(moves, count): (&str, usize)| -> String {
        (0..count).map(|round| format!("[Round \"{round}\"]\n{moves}\n\n")).collect()
    };
    let past = [
        ("1. c4 1-0", 1),
        ("1. d4 d5 1-0", 30),
        ("1. d4 d5 0-1", 8),
        ("1. e4 e5 2. Ba6 0-1", 20),
        ("1. e4 c5 2. Ba6 1-0", 1),
    ];
    let shelf = Shelf::with(&past.map(games).concat());
    let report = shelf.best(&*game("chess", ""), "pvs:policy=weighed");
    assert_eq!((&*report.mv, report.source), ("d2d4", Source::Experience));
    assert!(report.nodes <= 5000, "it banks the rest");
    assert_eq!(shelf.best(&*game("chess", ""), "pvs:policy=ladder").mv, "c2c4");

    let report = shelf.best(&*game("chess", "e4 c5"), "pvs:policy=weighed");
    assert!(report.mv != "f1a6" && report.source == Source::Search && report.nodes <= 20_000);
    assert_eq!(shelf.best(&*game("chess", "e4 c5"), "pvs:policy=ladder").mv, "f1a6");
}

#[test]
fn variety_stays_within_its_margin_and_follows_the_seed() {
    let game = game("connect4", "4");
    let think = |player: &str, seed| {
        game.think(&mut game.player(player).unwrap(), &Limits::new().depth(4).seed(seed)).unwrap()
    };
    let (all, mut chosen) = (think("minimax:ties=first", 0), BTreeSet::new());
    let margin = all.score.value() - all.candidates[2].score.value();
    for seed in 0..30 {
        let report = think(&format!("pvs:pruning=off,variety={margin}"), seed);
        let truth = all.candidates.iter().find(|candidate| candidate.mv == report.mv).unwrap();
        assert!(truth.score == report.score && truth.score >= all.candidates[2].score);
        chosen.insert(report.mv);
    }
    assert!(chosen.len() >= 3);
}

#[test]
fn two_matches_can_write_at_once_while_their_players_read() {
    let (shelf, registry) = (Shelf::with(""), with_engines(Registry::standard(), None));
    std::thread::scope(|scope| {
        for seed in 0..2 {
            let learner = format!("pvs:db=\"{}\"", shelf.path().display());
            let mut plan = Match::new("connect4", &[&*learner, "random"]);
            (plan.games, plan.db, plan.limits) =
                (60, Some(shelf.path()), Limits::new().nodes(200).seed(seed));
            let registry = &registry;
            scope.spawn(move || plan.run(registry, |_| {}).unwrap());
        }
    });
    assert_eq!(shelf.open().explore(&*game("connect4", "")).unwrap().games, 120);
}

#[test]
fn a_planted_pattern_is_found_and_none_in_shuffled_results() {
    let mut records: Vec<_> = (0..3000).map(|seed| random_record("connect4", seed, 42)).collect();
    let (mut rng, mut planted) = (Rng::new(1), 0);
    for record in &mut records {
        let grid = record.replay(&Registry::standard()).unwrap().grid().unwrap();
        if [grid.cells()[1], grid.cells()[12]] == [Some('X'), Some('O')] {
            planted += 1;
            if rng.below(2) == 0 {
                record.result = Outcome::Win(Side::First).into();
            }
        }
    }
    let mine = |records: &[Record]| {
        let shelf = Shelf::with(&lines(records));
        shelf.open().patterns("connect4", &Registry::standard(), &Mining::default()).unwrap()
    };
    let found = mine(&records);
    let [pattern] = &found.patterns[..] else { panic!("{found:?}") };
    let cells = pattern.board.cells().iter().enumerate();
    let stones: Vec<_> = cells.filter_map(|(cell, glyph)| Some((cell, (*glyph)?))).collect();
    assert_eq!(stones, [(1, 'X'), (12, 'O')]);
    let [low, high] = pattern.interval;
    assert!(pattern.support == planted && (low..high).contains(&0.75), "{pattern:?}");

    for _ in 0..3 {
        let mut results: Vec<_> = records.iter().map(|record| record.result).collect();
        rng.shuffle(&mut results);
        records.iter_mut().zip(results).for_each(|(record, result)| record.result = result);
        let found = mine(&records);
        assert!(found.tested > 1000 && found.patterns.is_empty(), "{found:?}");
    }
}

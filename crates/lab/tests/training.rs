//! Training, with games and nodes in place of time so that every run is the same.

use std::path::Path;
use std::time::Duration;

use plyworks::games::connect4::Connect4;
use plyworks::{BadInput, Game, Kit, Limits, NetworkFile, Notation, Options, Outcome, Registry};
use plyworks::{Setting, Side};
use plyworks_lab::{Match, Round, Training};

fn plan(game: &str, folder: &Path, games: u64) -> Training {
    let mut plan = Training::new(game, folder);
    (plan.time, plan.rounds, plan.games, plan.nodes) =
        (Duration::from_secs(86_400), Some(1), Some(games), Some(100));
    (plan.match_limits, plan.match_games, plan.epochs) = (Limits::new().nodes(100), 2, 8);
    plan
}

fn bare() -> Registry {
    Registry::default().with(Kit::<Connect4>::new())
}

fn run(plan: &Training) -> Result<Round, String> {
    Ok(plan.run(&bare(), |_| {}).map_err(|error| error.to_string())?.pop().unwrap())
}

#[test]
fn a_game_without_an_evaluator_learns_to_beat_its_rollouts() {
    let folder = tempfile::tempdir().unwrap();
    let mut plan = plan("connect4", folder.path(), 1500);
    (plan.match_games, plan.match_limits) = (100, Limits::new().nodes(300));
    plan.rounds = Some(3);
    let third = run(&plan).unwrap();
    assert!(third.held_out_error < 0.8 * third.evaluator_error, "{third:?}");
    assert!(champion(&plan).search.is_some_and(|search| search != "strong"), "{third:?}");
    assert!(std::fs::read_to_string(plan.plot()).unwrap().contains("held out"));

    // Another run goes on from the champion, with new games and the old.
    (plan.rounds, plan.match_games) = (Some(1), 2);
    let fourth = run(&plan).unwrap();
    assert!(fourth.number == 4 && fourth.positions > third.positions, "{fourth:?}");
}

#[test]
fn rules_that_list_facts_learn_from_greedy_play() {
    let (folder, registry) = (tempfile::tempdir().unwrap(), Registry::standard());
    let mut plan = plan("backgammon", folder.path(), 300);
    (plan.nodes, plan.rounds, plan.player) = (None, Some(3), Some("strong:net=off".into()));
    (plan.match_games, plan.match_limits) = (20, Limits::new().nodes(100));
    let rounds = plan.run(&registry, |_| {}).unwrap();
    assert!(rounds[2].held_out_error < 0.3 * rounds[2].evaluator_error, "{rounds:?}");
    assert!(champion(&plan).inputs.unwrap().are_listed());

    let greedy = format!("greedy:net={}", plan.champion().unwrap().display());
    let mut contest = Match::new("backgammon", &[&greedy, "mcts:nodes=100"]);
    contest.games = 100;
    let result =
        contest.run(&plyworks_lab::with_engines(registry, None), |_| {}).unwrap().versus(0, 1);
    assert!(result.wins > 80, "{result:?}");
}

#[test]
fn weighed_rolls_leave_no_luck_in_the_targets() {
    let held_out_error = |weighs_luck| {
        let folder = tempfile::tempdir().unwrap();
        let mut plan = plan("backgammon", folder.path(), 60);
        (plan.nodes, plan.rate, plan.weighs_luck) = (None, Some(0.0), weighs_luck);
        plan.run(&Registry::standard(), |_| {}).unwrap()[0].held_out_error
    };
    // The game's own network is close to the truth, so nearly all that it misses is luck.
    let [lucky, weighed] = [false, true].map(held_out_error);
    assert!(weighed > 0.0 && weighed < lucky / 20.0, "{weighed} and {lucky}");
}

#[test]
fn luck_is_not_weighed_without_dice_or_with_secrets() {
    for game in ["connect4", "hearts"] {
        let folder = tempfile::tempdir().unwrap();
        let mut plan = plan(game, folder.path(), 1);
        plan.weighs_luck = true;
        let error = plan.run(&Registry::standard(), |_| {}).unwrap_err().to_string();
        assert!(error.contains(&format!("{game} is not one")), "{error}");
    }
}

fn champion(plan: &Training) -> NetworkFile {
    NetworkFile::read(&std::fs::read(plan.champion().unwrap()).unwrap(), &plan.game).unwrap()
}

#[test]
fn a_network_whose_games_are_gone_keeps_what_it_knew() {
    let errors = ["pvs", "pvs:net=off"].map(|player| {
        let folder = tempfile::tempdir().unwrap();
        let registry = Registry::standard();
        plan("connect4", folder.path(), 300).self_play(&registry, |_| {}).unwrap();
        let mut plan = plan("connect4", folder.path(), 0);
        plan.player = Some(player.into());
        plan.run(&registry, |_| {}).unwrap().remove(0).held_out_error
    });
    assert!(errors[0] < 0.85 * errors[1], "{errors:?}");
}

#[test]
fn a_training_in_which_no_challenger_wins_leaves_the_untrained_player() {
    let folder = tempfile::tempdir().unwrap();
    let mut plan = plan("connect4", folder.path(), 100);
    (plan.epochs, plan.match_games, plan.match_limits) = (1, 20, Limits::new().nodes(1000));
    assert!(!run(&plan).unwrap().promoted);
    assert_eq!(champion(&plan).search.as_deref(), Some("strong"));
    let game = plyworks_lab::with_engines(bare(), None).game("connect4").unwrap();
    let with_champion = format!("strong:net={}", plan.champion().unwrap().display());
    let [one, other] = ["strong", &with_champion].map(|spec| {
        game.think(&mut game.player(spec).unwrap(), &Limits::new().nodes(500)).unwrap().candidates
    });
    assert_eq!(one, other);
}

#[test]
fn a_game_of_many_moves_learns_which_are_likely() {
    let folder = tempfile::tempdir().unwrap();
    let mut plan = plan("blokus", folder.path(), 300);
    // This player departs from the priors by its love of large pieces and of corners.
    (plan.player, plan.threads) = (Some("alphabeta:depth=1,ties=first,net=off".into()), 2);
    let round = plan.run(&Registry::standard(), |_| {}).unwrap().remove(0);
    let [before, after] = round.surprise.unwrap();
    // That is what a blind guess among twelve moves gets.
    assert!(after < before.min(12_f64.ln()) - 0.3, "{round:?}");
}

#[test]
fn rivals_drawn_by_the_priors_leave_a_policy_without_weights_guessing_blindly() {
    let folder = tempfile::tempdir().unwrap();
    let mut plan = plan("chess", folder.path(), 200);
    (plan.player, plan.threads) = (Some("pvs:memory=1MiB,net=off".into()), 2);
    let round = plan.run(&Registry::standard(), |_| {}).unwrap().remove(0);
    let [before, after] = round.surprise.unwrap();
    assert!((before - 12_f64.ln()).abs() < 0.01 && after < before, "{round:?}");
}

#[test]
fn shards_from_elsewhere_count_once_and_give_the_same_network() {
    let [here, there, both] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let local = run(&plan("connect4", here.path(), 200)).unwrap();
    let (shard, games) = plan("connect4", there.path(), 200).self_play(&bare(), |_| {}).unwrap();
    let mut gathering = plan("connect4", both.path(), 0);
    gathering.shards = vec![shard, here.path().into()];
    let gathered = run(&gathering).unwrap();
    assert_eq!(gathered.positions, local.positions);
    assert_eq!(gathered.duplicates - local.duplicates, games);
    let [ours, theirs] =
        [&here, &both].map(|folder| std::fs::read(folder.path().join("challenger.net")).unwrap());
    assert_eq!(ours, theirs);
}

#[test]
fn a_torn_end_is_left_out_and_other_damage_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let (shard, _) = plan("connect4", folder.path(), 200).self_play(&bare(), |_| {}).unwrap();
    let whole = std::fs::read(&shard).unwrap();
    let with = |bytes: &[u8]| {
        std::fs::write(&shard, bytes).unwrap();
        run(&plan("connect4", folder.path(), 0)).map(|round| round.positions)
    };
    let lost = with(&whole).unwrap() - with(&whole[..whole.len() - 3]).unwrap();
    assert!((1..42).contains(&lost));

    let mut damaged = whole.clone();
    damaged[40] ^= 1;
    let body = &whole["plyworks-shard 1 connect4\n".len()..];
    for (bytes, complaint) in [
        (damaged, "game 1: it is damaged"),
        ([b"plyworks-shard 2 chess\n", body].concat(), "of `chess`, not of connect4"),
        ([b"plyworks-shard 3 connect4\n", body].concat(), "version `3`"),
        (b"4453\n".to_vec(), "not a shard"),
    ] {
        let error = with(&bytes).unwrap_err();
        assert!(error.contains("0001-seed-0.shard") && error.contains(complaint), "{error}");
    }
}

#[test]
fn games_under_other_rules_are_refused() {
    let (folder, registry) = (tempfile::tempdir().unwrap(), Registry::standard());
    let (shard, _) = plan("blokus", folder.path(), 1).self_play(&registry, |_| {}).unwrap();
    let body = std::fs::read(&shard).unwrap().split_off("plyworks-shard 1 blokus\n".len());
    std::fs::write(shard, [b"plyworks-shard 2 blokus:rules=contest\n", &body[..]].concat())
        .unwrap();
    let error = plan("blokus", folder.path(), 0).run(&registry, |_| {}).unwrap_err().to_string();
    assert!(error.contains("other rules"), "{error}");
}

#[test]
fn the_oldest_positions_make_room() {
    let folder = tempfile::tempdir().unwrap();
    let mut plan = plan("connect4", folder.path(), 1000);
    let all = run(&plan).unwrap().positions;
    (plan.games, plan.memory) = (Some(0), 1000);
    assert!((all / 3..all * 2 / 3).contains(&run(&plan).unwrap().positions));
}

/// Take one or two of the counters. Who takes the last wins, or in misère play loses.
#[derive(Clone, Hash)]
struct Counters {
    left: u8,
    turn: Side,
    is_misere: bool,
}

impl Game for Counters {
    type Move = u8;
    fn turn(&self) -> Side {
        self.turn
    }
    fn moves(&self, emit: impl FnMut(u8)) {
        (1..=self.left.min(2)).for_each(emit);
    }
    fn play(&mut self, taken: u8) {
        (self.left, self.turn) = (self.left - taken, !self.turn);
    }
    fn outcome(&self) -> Option<Outcome> {
        let winner = if self.is_misere { self.turn } else { !self.turn };
        (self.left == 0).then_some(Outcome::Win(winner))
    }
}

impl Notation for Counters {
    const NAME: &str = "counters";
    const SETTINGS: &[Setting] = &[Setting::new("misere", "off", "")];
    fn start(options: &Options) -> Result<Self, BadInput> {
        let is_misere = options.switch("misere")?.unwrap_or(false);
        Ok(Self { left: 20, turn: Side::First, is_misere })
    }
    fn write_move(&self, taken: u8) -> String {
        taken.to_string()
    }
    fn diagram(&self) -> String {
        "o".repeat(self.left.into())
    }
}

#[test]
fn games_whose_options_give_another_winner_are_refused() {
    let registry = Registry::default().with(Kit::<Counters>::new());
    let folder = tempfile::tempdir().unwrap();
    let mut plan = Training::new("counters", folder.path().join("played"));
    (plan.games, plan.rounds, plan.match_games) = (Some(400), Some(1), 2);
    let shard = plan.self_play(&registry, |_| {}).unwrap().0;
    (plan.games, plan.shards) = (Some(0), vec![shard]);
    let mut learn = |game: &str, out: &str| {
        (plan.game, plan.folder) = (game.into(), folder.path().join(out));
        plan.run(&registry, |_| {}).map_err(|error| error.to_string())
    };
    let refusal = learn("counters:misere=on", "a").unwrap_err();
    assert!(refusal.contains("would have another result"), "{refusal}");
    learn("counters:misere=off", "b").unwrap();
}

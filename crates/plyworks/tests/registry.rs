//! The library as a user meets it: games and players by name.
#![cfg(feature = "connect4")]

use std::time::Duration;

use plyworks::*;

const SEARCHERS: [&str; 13] = [
    "minimax",
    "alphabeta",
    "pvs",
    "pvs:pruning=off",
    "pvs:threads=2,futility=50,reverse_futility=50,late_moves=2",
    "minimax:eval=rollouts,rollouts=2",
    "alphabeta:eval=rollouts",
    "pvs:eval=rollouts",
    "mcts",
    "mcts:eval=guided,threads=2",
    "mcts:eval=heuristic,priors=on",
    "mcts:rave=100,c=0.5",
    "strong",
];

fn connect4(moves: &str) -> Box<dyn AnyGame> {
    let mut game = Registry::standard().game("connect4").unwrap();
    game.play_moves(moves).unwrap();
    game
}

/// What a new player makes of the game.
fn think(game: &dyn AnyGame, spec: &str, limits: Limits) -> Report<String> {
    game.think(&mut game.player(spec).unwrap(), &limits).unwrap()
}

/// A token steps round a ring of four, or back; reaching place 2 with a jump wins.
#[derive(Clone, Hash)]
struct Ring {
    place: u8,
    jumped: bool,
}

impl Game for Ring {
    type Move = u8;

    fn turn(&self) -> Side {
        [Side::First, Side::Second][usize::from(self.place % 2)]
    }

    fn moves(&self, emit: impl FnMut(u8)) {
        [1, 3, 5].into_iter().take(if self.place == 1 { 3 } else { 2 }).for_each(emit);
    }

    fn play(&mut self, step: u8) {
        *self = Self { place: (self.place + step) % 4, jumped: step == 5 };
    }

    fn outcome(&self) -> Option<Outcome> {
        self.jumped.then_some(Outcome::Win(Side::Second))
    }

    fn repetition_window(&self) -> usize {
        100
    }
}

impl Notation for Ring {
    const NAME: &'static str = "ring";
    const SETTINGS: &'static [Setting] = &[Setting::new("place", "0", "where the token starts")];

    fn start(options: &Options) -> Result<Self, BadInput> {
        Ok(Self { place: options.number("place", 0..=3)?.unwrap_or(0), jumped: false })
    }

    fn write_move(&self, step: u8) -> String {
        ["on", "back", "jump"][usize::from(step / 2)].into()
    }

    fn diagram(&self) -> String {
        self.place.to_string()
    }

    fn write_position(&self) -> Option<String> {
        Some(self.diagram())
    }

    fn read_position(&self, text: &str) -> Option<Result<Self, BadInput>> {
        Some(Options::parse_number(text, 0..=3).map(|place| Self { place, jumped: false }))
    }
}

fn ring(spec: &str) -> Box<dyn AnyGame> {
    Registry::standard().with(Kit::<Ring>::new()).game(spec).unwrap()
}

#[test]
fn every_searching_player_blocks_for_either_side() {
    let games = ["17171", "717161"].map(connect4);
    for (game, spec) in games.iter().flat_map(|game| SEARCHERS.map(|spec| (game, spec))) {
        let mut player = game.player(spec).unwrap();
        for seed in 0..50 {
            player.new_game(&**game).unwrap();
            let report = game.think(&mut player, &Limits::new().nodes(2000).seed(seed)).unwrap();
            assert_eq!(report.mv, "1", "{spec}, seed {seed}");
        }
    }
}

#[test]
fn every_searching_player_beats_random_from_either_side() {
    for (spec, our_side) in
        SEARCHERS.into_iter().flat_map(|spec| [(spec, Side::First), (spec, Side::Second)])
    {
        let mut game = connect4("");
        let (mut ours, mut theirs) = (game.player(spec).unwrap(), game.player("random").unwrap());
        while game.outcome().is_none() {
            let player = if game.side() == our_side { &mut ours } else { &mut theirs };
            let report = game.think(player, &Limits::new().nodes(5000)).unwrap();
            game.clone().play_moves(&report.line.join(" ")).unwrap();
            game.play(&report.mv).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Win(our_side)), "{spec}");
    }
}

#[test]
fn rollouts_give_all_three_depth_first_players_one_value() {
    let game = connect4("4453");
    let score = |spec, seed| think(&*game, spec, Limits::new().depth(3).seed(seed)).score;
    let minimax = |seed| score("minimax:eval=rollouts", seed);
    for seed in 0..5 {
        let others = ["alphabeta:eval=rollouts", "pvs:eval=rollouts"].map(|spec| score(spec, seed));
        assert_eq!(others, [minimax(seed); 2]);
    }
    assert!((1..5).any(|seed| minimax(seed) != minimax(0)));
}

#[test]
fn moves_are_played_and_taken_back_and_a_failure_changes_nothing() {
    let mut game = connect4("");
    game.set_position("44").unwrap();
    game.play_moves("5 3").unwrap();
    let view = game.view();
    assert_eq!((view.position.as_str(), game.played()), ("4453", vec!["5".into(), "3".into()]));
    assert!(game.play_moves("1 2 9").is_err() && game.play("11").is_err());
    assert!(game.set_position("8").is_err());
    assert_eq!(game.view(), view);
    assert_eq!([game.take_back(), game.take_back(), game.take_back()], [true, true, false]);
    assert_eq!(game.position(), "44");
}

#[test]
fn a_saved_position_reloads_with_its_side_and_moves() {
    for mut game in [connect4("4444445"), ring("ring:place=3")] {
        let view = game.view();
        game.set_position("start").unwrap();
        game.set_position(&view.position).unwrap();
        assert_eq!((game.view(), game.side()), (view, Side::Second));
    }
}

#[test]
fn a_players_own_limits_override_the_callers() {
    let game = connect4("");
    let mut player = game.player("MCTS: Nodes=1k, name='my bot'").unwrap();
    assert_eq!(game.think(&mut player, &Limits::new().nodes(5)).unwrap().nodes, 1000);
    assert_eq!(player.name(), "my bot");
    assert_eq!(connect4("1212121").think(&mut player, &Limits::new()), Err(ThinkError::GameOver));
    assert_eq!(ring("ring").think(&mut player, &Limits::new()), Err(ThinkError::WrongGame));
}

#[test]
fn a_game_with_only_rules_and_notation_gets_every_player() {
    let mut game = ring("Ring");
    game.play("ON").unwrap();
    for spec in ["minimax", "alphabeta", "pvs", "mcts", "mcts:rave=10,mast=0.5", "strong"] {
        assert_eq!(think(&*game, spec, Limits::new().nodes(100)).mv, "jump");
    }
    for spec in ["pvs:eval=heuristic", "mcts:eval=guided", "mcts:priors=on"] {
        assert!(game.player(spec).err().unwrap().to_string().ends_with("ring has none"));
    }
    let error = game.play("fly").unwrap_err();
    assert!(error.to_string().ends_with("the legal moves are on back jump"));
}

#[test]
fn a_third_repetition_ends_the_game() {
    let mut game = ring("ring");
    let error = game.play_moves("on back on back on").unwrap_err();
    assert_eq!(error.to_string(), "move 5, `on`: the game is already over");
    game.play_moves("on back on back").unwrap();
    assert_eq!((game.outcome(), game.legal_moves()), (Some(Outcome::Draw), vec![]));
    game.take_back();
    assert_eq!(game.outcome(), None);
}

#[test]
fn every_listed_default_is_the_real_one() {
    let game = connect4("4453");
    let answer = |spec: &str| {
        let report = think(&*game, spec, Limits::new().nodes(3000));
        (report.line, report.score, report.depth)
    };
    for player in &game.info().players {
        let literal = |setting: &&Setting| {
            !setting.default.is_empty() && !setting.default.contains(' ') && setting.key != "c"
        };
        for setting in player.settings.iter().filter(literal) {
            let context = if setting.key == "rollouts" { "eval=rollouts," } else { "" };
            let plain = format!("{}:{context}", player.name);
            let explicit = format!("{plain}{}={}", setting.key, setting.default);
            assert_eq!(answer(&explicit), answer(&plain), "{explicit}");
        }
    }
}

#[test]
fn a_games_own_player_gets_the_network_as_the_generic_ones_do() {
    struct Champion;
    impl Loader for Champion {
        fn bytes(&self, _: &str, _: usize) -> Result<Vec<u8>, BadInput> {
            Ok(include_bytes!("../../games/src/connect4/champion.net").to_vec())
        }

        fn text(&self, name: &str, _: usize) -> Result<String, BadInput> {
            Err(BadInput::new(format!("{name} is not text")))
        }
    }
    let mut game = Registry::standard().with_loader(Champion).game("connect4").unwrap();
    game.play_moves("4453").unwrap();
    let score = |spec: &str| think(&*game, spec, Limits::new().depth(4)).score;
    let (with, without) = (score("pvs"), score("pvs:net=off"));
    assert_ne!(with, without);
    let specs = ["strong", "strong:net=on", "strong:net=champion.net", "strong:net=off"];
    assert_eq!(specs.map(score), [with, with, with, without]);
}

#[test]
fn a_background_player_is_stopped_and_handed_back() {
    let mut game = connect4("4");
    let thinking = game.think_in_background(game.player("pvs").unwrap(), &Limits::infinite());
    game.play("4").unwrap();
    while !matches!(thinking.poll(), Status::Busy(Some(report)) if report.depth >= 3) {
        std::thread::sleep(Duration::from_millis(1));
    }
    thinking.stop();
    while let Status::Busy(_) = thinking.poll() {}
    let polled = thinking.poll();
    let (mut player, report) = thinking.finish();
    assert!(polled == Status::Done(report.clone()) && report.unwrap().depth >= 3);
    assert!(game.think(&mut player, &Limits::new().depth(2)).is_ok());
}

#[test]
fn limits_are_read_as_typed_and_absurd_ones_are_refused() {
    let times = ["250ms", "0.25 S", "250_000us"].map(units::time);
    assert_eq!(times, [const { Ok(Duration::from_millis(250)) }; 3]);
    assert_eq!(["1500", "1.5k", "1_500", "1.5e3"].map(units::nodes), [const { Ok(1500) }; 4]);
    let clock = Clock::new(Duration::from_secs(60), Duration::from_millis(100));
    assert_eq!(units::clock("1min+0.1"), Ok(clock));
    for text in ["", "0", "0ms", "-1s", "nan", "infs", "1e30s", "1e30", "999h", "1.5", "é"] {
        assert!(units::time(text).is_err() && units::nodes(text).is_err(), "{text}");
        assert!(units::depth(text).is_err(), "{text}");
    }
    assert!(["0+1", "1+", "1+-1", "+"].iter().all(|text| units::clock(text).is_err()));
}

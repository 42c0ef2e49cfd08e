//! No cheating: what a seat cannot see changes nothing that its player does or is told.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use plyworks::{
    AnyGame, Dice, Fault, Limits, OutsideKind, OutsidePlayer, Registry, Report, Rng, Seat,
};
use plyworks::{Source, Turn};

use crate::Program;

/// Writes down all that it can get out of a game.
struct Spy(Arc<Mutex<String>>);

impl Spy {
    fn note(&self, game: &dyn AnyGame) {
        let mut copy = game.boxed_clone();
        while copy.take_back() {}
        let views = Seat::all(game.seats())
            .map(|seat| game.seen_by(seat))
            .chain([copy, game.boxed_clone()]);
        for it in views {
            let all =
                (it.view(), it.transcript(), it.encode(), it.places(), it.odds(), it.perft(2));
            *self.0.lock().unwrap() += &format!("{all:?}");
        }
    }
}

impl OutsidePlayer for Spy {
    fn new_game(&mut self, game: &dyn AnyGame) -> Result<(), Fault> {
        self.note(game);
        Ok(())
    }

    fn think(&mut self, game: &dyn AnyGame, _: &Limits) -> Result<Report<String>, Fault> {
        self.note(game);
        Ok(Report::unscored(Source::Engine, game.legal_moves().remove(0)))
    }
}

/// Two games of Oh Hell that look the same to the seat to move, at some point in their play.
fn twins(registry: &Registry, rng: &mut Rng) -> [Box<dyn AnyGame>; 2] {
    loop {
        let (mut game, dice) = (registry.game("oh-hell:tricks=4").unwrap(), Dice::new(rng.bits()));
        while dice.roll(&mut *game) {}
        (0..rng.below(16)).for_each(|_| _ = game.play_place(rng.below(game.move_count())));
        let (mut moves, seen) = (game.played(), game.seen_by(game.mover().unwrap()).played());
        // Another seat is dealt a card from the stock, in place of one that it has not played.
        let (place, card) = (rng.below(16), ["2C", "9D", "JS", "AH"][rng.below(4)]);
        let is_new =
            seen[place] == "?" && std::mem::replace(&mut moves[place], card.into()) != card;
        let mut twin = registry.game("oh-hell:tricks=4").unwrap();
        if is_new && twin.play_moves(&moves.join(" ")).is_ok() {
            // Half of them have their past as a position, which cannot be taken back.
            if rng.below(2) == 0 {
                [&mut game, &mut twin]
                    .into_iter()
                    .for_each(|it| it.set_position(&it.position()).unwrap());
            }
            return [game, twin];
        }
    }
}

#[test]
fn a_card_that_a_seat_cannot_see_changes_none_of_its_thoughts() {
    let notes = Arc::new(Mutex::new(String::new()));
    let spy = OutsideKind::new("spy", "", &[], {
        let notes = notes.clone();
        move |_, game| {
            let spy = Spy(notes.clone());
            spy.note(game);
            Ok(Box::new(spy))
        }
    });
    let registry = plyworks_lab::with_engines(tabletop::registry().with_outside(spy), None);
    let (program, mut rng) = (Program::new(), Rng::new(1));
    let spec = twins(&registry, &mut rng)[0].spec().to_string();
    program
        .json(&format!("train {spec} --games 200 --rounds 1 --epochs 1 --match-games 2 --out ."));
    let trained = format!("mcts:net={}", program.0.path().join("challenger.net").display());
    for _ in 0..40 {
        let games = twins(&registry, &mut rng);
        assert_ne!(games[0].diagram(), games[1].diagram());
        for spec in [
            "spy",
            "random",
            "strong",
            "ismcts:eval=points",
            "level:2",
            "mcts:mast=0.5,decisive=on,margin=0.3",
            &trained,
            "mcts:variety=200,threads=2",
        ] {
            let [one, other] = games.each_ref().map(|game| {
                let mut player = game.player(spec).unwrap();
                player.new_game(&**game).unwrap();
                let mut report =
                    game.think(&mut player, &Limits::new().nodes(200).tree_depth(3)).unwrap();
                report.elapsed = Duration::ZERO;
                (report, std::mem::take(&mut *notes.lock().unwrap()))
            });
            assert!(
                one == other && one.1.is_empty() != (spec == "spy"),
                "{spec}: {one:?} {other:?}"
            );
        }
    }
}

#[test]
fn the_dice_to_come_change_no_move() {
    let program = Program::new();
    for player in ["strong", "mcts", "level:3"] {
        let line = |seed| {
            let file = format!("{}{seed}.jsonl", &player[..4]);
            program.json(&format!("match pig {player}:seed=1 maxn:depth=2 --games 60 --nodes 100 --max-plies 7 --seed {seed} --out {file}").replace("3:seed", "3,seed"));
            program.records(&file).into_iter().step_by(2)
        };
        let games: Vec<_> = line(1).chain(line(2)).map(|record| record.moves).collect();
        for (one, other) in games.iter().flat_map(|one| games.iter().map(move |other| (one, other)))
        {
            let differs = |(a, b): &(&plyworks::RecordedMove, &plyworks::RecordedMove)| {
                (&a.mv, a.score) != (&b.mv, b.score)
            };
            assert!(
                one.iter()
                    .zip(other)
                    .find(differs)
                    .is_none_or(|(mv, _)| mv.side == Some(Turn::Chance))
            );
        }
    }
}

#[test]
fn the_dice_are_fair() {
    let (opening, mut counts) = (tabletop::registry().game("pig").unwrap(), [0.0_f64; 36]);
    for number in 0..3600 {
        let (mut game, dice) = (opening.clone(), Dice::new(0).numbered(number));
        (0..2).for_each(|_| assert!(game.play("roll").is_ok() && dice.roll(&mut *game)));
        counts[(6 * game.places()[1] + game.places()[3]) as usize] += 1.0;
    }
    let chi_squared: f64 = counts.iter().map(|count| (count - 100.0).powi(2) / 100.0).sum();
    assert!((15.0..66.0).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn taking_a_move_back_gives_no_new_roll() {
    let rolls = |args: &str, input: &str| -> Vec<String> {
        let text = Program::new().typed(&format!("play pig --second human {args}"), input);
        text.lines().filter_map(|line| line.strip_prefix("chance: ")).map(String::from).collect()
    };
    let firsts =
        [1, 2, 3, 4].map(|seed| rolls(&format!("--seed {seed}"), &"roll\nundo\n".repeat(4)));
    assert!(
        firsts.iter().all(|rolls| *rolls == vec![rolls[0].clone(); 4])
            && firsts.iter().any(|it| *it != firsts[0])
    );
    for pips in ["1", "2", "3", "4", "5", "6"] {
        assert_eq!(rolls(&format!("--moves roll_{pips}"), "undo\nroll\n"), [pips]);
    }
}

#[test]
fn the_terminal_shows_a_person_only_their_own_cards() {
    let play = |others: &str, more: &str, input: &str| {
        let args = format!(
            "play oh-hell:seats=3,tricks=2 --moves AS_KS_QS_2H_{others}_7D --nodes 200{more}"
        );
        Program::new().typed(&args, input)
    };
    let [one, other] =
        ["3C_4C", "9D_AH"].map(|cards| play(cards, "", "hint\nmoves\nstop\n1\nhint\nmoves\n0\n"));
    assert!(
        one == other && one.contains("Hint: ") && one.contains("AS 2H") && !one.contains("KS"),
        "{one}"
    );

    let text = play("3C_4C", "", "1\n");
    assert!(
        text.contains("second plays ") && !text.contains("3C") && !text.contains("(+"),
        "{text}"
    );
    let text = play("3C_4C", " --second human", "1\n\n");
    let (before, after) = text.split_once("Let no one else look").unwrap();
    assert!(!before.contains("3C") && after.contains("3C KS") && !after.contains("AS"), "{text}");
}

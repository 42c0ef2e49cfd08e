//! The rules against outside truths, and the check against mistakes in them.

use plyworks::{Limits, Mistake, Rng, Rules, Seat, Turn, check_rules};
use tabletop::oh_hell::{self, OhHell};
use tabletop::pegs::Pegs;
use tabletop::pig::{Move, Pig};

use crate::perfect::Perfect;
use crate::start;

#[test]
fn every_game_passes_the_check() {
    for spec in [
        "pig",
        "pig:seats=4",
        "pegs",
        "havannah:size=4",
        "alquerque",
        "oh-hell",
        "oh-hell:seats=3,tricks=17",
        "oh-hell:seats=7,tricks=1",
    ] {
        tabletop::registry().game(spec).unwrap().check(5000).unwrap();
    }
}

/// The published counts for a start with a corner empty.
#[test]
fn pegs_has_568630_games_of_which_29760_are_solved() {
    fn count(game: &Pegs) -> [u32; 2] {
        let below = game.legal_moves().into_iter().map(|mv| count(&game.after(mv)));
        below
            .reduce(|a, b| [a[0] + b[0], a[1] + b[1]])
            .unwrap_or([1, u32::from(game.reward(Seat::First) == 1.0)])
    }
    assert_eq!(count(&start("pegs")), [568_630, 29_760]);
}

#[test]
fn pig_has_its_published_value_and_strong_is_near_it() {
    let perfect = Perfect::new();
    assert!((perfect.chances(0, 0, 0) - 0.530_593).abs() < 5e-7);
    // The first seat's chances: by the table where a seat moves, and otherwise by our rules.
    fn value(game: &Pig, perfect: &Perfect) -> f64 {
        let Turn::Seat(seat) = game.turn() else {
            let rolls =
                game.legal_moves().into_iter().map(|mv| value(&game.after(mv), perfect) / 6.0);
            return rolls.reduce(|a, b| a + b).unwrap_or(game.reward(Seat::First).into());
        };
        let [own, other] = [seat, seat.next(2)].map(|seat| game.banked[seat].into());
        (seat.index() as f64 - perfect.chances(own, other, game.at_stake.into())).abs()
    }
    let (mut rng, mut lost) = (Rng::new(1), 0.0);
    for _ in 0..6 {
        let (mut game, mut named) =
            (start::<Pig>("pig"), tabletop::registry().game("pig").unwrap());
        let mut strong = named.player("strong:nodes=5000").unwrap();
        while game.turn() != Turn::Over {
            let mut mv = game.random_move(&mut rng).unwrap();
            if let Turn::Seat(seat) = game.turn() {
                let worth =
                    |mv: Move| (seat.index() as f64 - value(&game.after(mv), &perfect)).abs();
                let best = game.legal_moves().into_iter().map(worth).fold(0.0, f64::max);
                assert!((best - (seat.index() as f64 - value(&game, &perfect)).abs()).abs() < 1e-6);
                mv = game.legal_moves()[named.decide(&mut strong, &Limits::new()).unwrap().place];
                lost += best - worth(mv);
            }
            named.play_place(game.legal_moves().iter().position(|&it| it == mv).unwrap());
            game.play(mv);
        }
    }
    assert!(lost / 12.0 < 0.04, "each seat gives away {} a game", lost / 12.0);
}

/// Oh Hell, whose fresh deal forgets who has failed to follow suit.
#[derive(Clone, Hash)]
struct Forgetful(OhHell);

impl Rules for Forgetful {
    type Move = oh_hell::Move;
    const HIDDEN: bool = true;
    fn seats(&self) -> usize {
        self.0.seats()
    }
    fn turn(&self) -> Turn {
        self.0.turn()
    }
    fn moves(&self, emit: impl FnMut(Self::Move)) {
        self.0.moves(emit);
    }
    fn play(&mut self, mv: Self::Move) {
        self.0.play(mv);
        self.0.voids = [0; 7];
    }
    fn reward(&self, seat: Seat) -> f32 {
        self.0.reward(seat)
    }
    fn sees(&self, seat: Seat, mv: Self::Move) -> bool {
        self.0.sees(seat, mv)
    }
    fn hide(&mut self, seat: Seat) {
        self.0.hide(seat);
    }
    fn redeal(&mut self, seat: Seat, rng: &mut Rng) {
        self.0.redeal(seat, rng);
    }
}

#[test]
fn the_check_finds_a_deal_that_gives_back_a_suit() {
    let flaw = check_rules(&Forgetful(start("oh-hell"))).unwrap_err();
    assert!(matches!(flaw.mistake, Mistake::ImpossibleRedeal(..)), "{flaw}");
}

#[test]
fn the_guides_show_these_very_rules() {
    let guide = [
        include_str!("../../../../docs/dice-and-cards.md"),
        include_str!("../../../../docs/boards.md"),
    ]
    .concat();
    let sources = [
        include_str!("../../src/pig.rs"),
        include_str!("../../src/oh_hell.rs"),
        include_str!("../../src/pegs.rs"),
        include_str!("../../src/havannah.rs"),
        include_str!("../../src/alquerque.rs"),
        include_str!("../../src/lib.rs"),
    ];
    for block in guide.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
        assert!(sources.iter().any(|source| source.contains(block)), "{block}");
    }
}

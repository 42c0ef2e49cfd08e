//! A newcomer's mistakes in a game's notation are named.

use plyworks::*;

const SOUND: u8 = 0;
const SPACED: u8 = 1;
const AMBIGUOUS: u8 = 2;
const MISREAD: u8 = 3;
const NO_READER: u8 = 4;
const VAGUE: u8 = 5;
const UNDRAWN: u8 = 6;
const UNENDING: u8 = 7;

/// Take one stone or two. Its option chooses what is wrong.
#[derive(Clone, Hash)]
struct Stones {
    left: u8,
    turn: Side,
    bug: u8,
}

impl Game for Stones {
    type Move = u8;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, emit: impl FnMut(u8)) {
        (1..=self.left.min(2)).for_each(emit);
    }

    fn play(&mut self, take: u8) {
        (self.left, self.turn) = (self.left - take, !self.turn);
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0 && self.bug != UNENDING).then_some(Outcome::Win(!self.turn))
    }
}

impl Notation for Stones {
    const NAME: &str = "stones";
    const SETTINGS: &[Setting] = &[Setting::new("bug", "0", "")];

    fn start(options: &Options) -> Result<Self, BadInput> {
        Ok(Self { left: 4, turn: Side::First, bug: options.number("bug", 0..=9)?.unwrap_or(SOUND) })
    }

    fn write_move(&self, take: u8) -> String {
        match self.bug {
            SPACED => format!("take {take}"),
            AMBIGUOUS => "take".into(),
            _ => format!("take-{take}"),
        }
    }

    fn show_move(&self, take: u8) -> String {
        if self.bug == MISREAD { take.to_string() } else { self.write_move(take) }
    }

    fn write_position(&self) -> Option<String> {
        (self.bug == NO_READER).then(|| self.left.to_string())
    }

    fn diagram(&self) -> String {
        match self.bug {
            VAGUE => "some stones".into(),
            UNDRAWN => String::new(),
            _ => self.left.to_string(),
        }
    }
}

fn stones(bug: u8) -> Result<Box<dyn AnyGame>, BadInput> {
    Registry::default().with(Kit::<Stones>::new()).game(&format!("stones:bug={bug}"))
}

#[test]
fn each_mistake_is_named_in_a_sentence() {
    assert_eq!(stones(SOUND).unwrap().check(100), Ok(()));
    for (bug, complaint) in [
        (SPACED, "`write_move` gives `take 1`"),
        (AMBIGUOUS, "`write_move` gives `take`"),
        (MISREAD, "`read_move` does not read"),
        (NO_READER, "`read_position` does not read `4`"),
        (VAGUE, "`encode` must cover"),
        (UNENDING, "after the moves [take-"),
    ] {
        let flaw = format!("{:?}", stones(bug).unwrap().check(100).unwrap_err());
        assert!(flaw.contains(complaint), "{flaw}");
    }
    assert!(stones(UNDRAWN).is_err_and(|error| error.to_string().contains("`diagram`")));
}

#[test]
fn rules_that_leave_no_move_are_blamed() {
    let mut game = stones(UNENDING).unwrap();
    game.play_moves("TAKE2 take-2").unwrap();
    let mut player = game.player("mcts").unwrap();
    assert_eq!(game.think(&mut player, &Limits::new()), Err(ThinkError::NoMoves));
}

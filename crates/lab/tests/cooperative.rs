//! A user's game in which both seats win or lose together.

use plyworks::{BadInput, Options, Registry, Rules, RulesKit, RulesNotation, Seat, Turn};
use plyworks_lab::{Database, Filter, Match};

/// Each seat names a number, and both win if they name the same.
#[derive(Clone, Hash)]
struct Agree(Vec<u8>);

impl Rules for Agree {
    type Move = u8;

    fn seats(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        Seat::all(2).nth(self.0.len()).map_or(Turn::Over, Turn::Seat)
    }

    fn moves(&self, emit: impl FnMut(u8)) {
        (1..=2).for_each(emit);
    }

    fn play(&mut self, number: u8) {
        self.0.push(number);
    }

    fn reward(&self, _: Seat) -> f32 {
        f32::from(self.0[0] == self.0[1])
    }

    fn team(&self, _: Seat) -> usize {
        0
    }
}

impl RulesNotation for Agree {
    const NAME: &str = "agree";

    fn start(_: &Options) -> Result<Self, BadInput> {
        Ok(Self(Vec::new()))
    }

    fn write_move(&self, number: u8) -> String {
        number.to_string()
    }

    fn diagram(&self) -> String {
        format!("{:?}", self.0)
    }
}

#[test]
fn a_filter_counts_a_shared_win_as_a_win() {
    let folder = tempfile::tempdir().unwrap();
    let (path, registry) =
        (folder.path().join("games.db"), Registry::default().with(RulesKit::<Agree>::new()));
    let mut plan = Match::new("agree", &["random", "random"]);
    (plan.games, plan.db) = (20, Some(path.clone()));
    plan.run(&registry, |_| {}).unwrap();
    let database = Database::open(&path).unwrap();
    let agreements = |result: &str| {
        let (mut filter, mut found) = (Filter::default(), Vec::new());
        (filter.colour, filter.result) = (Some("second".into()), Some(result.into()));
        let take = |game: plyworks_lab::Found| {
            found.push(game.played.steps[0].mv == game.played.steps[1].mv);
            true
        };
        database.select(&filter, &registry, false, take).unwrap();
        found.dedup();
        found
    };
    assert_eq!(["win", "draw", "loss"].map(agreements), [vec![true], vec![], vec![false]]);
}

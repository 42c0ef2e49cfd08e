//! `check` finds the state that a diagram leaves out, if it matters.

use plyworks::*;

/// Each side in turn adds a number to its own row, and the higher total wins. The diagram shows the
/// numbers in order of size, so it leaves out which came fourth.
#[derive(Clone, Hash)]
struct Rows<const FOURTH_COUNTS_DOUBLE: bool> {
    rows: [Vec<u8>; 2],
}

impl<const FOURTH_COUNTS_DOUBLE: bool> Game for Rows<FOURTH_COUNTS_DOUBLE> {
    type Move = u8;

    fn turn(&self) -> Side {
        [Side::First, Side::Second][self.rows[0].len() - self.rows[1].len()]
    }

    fn moves(&self, emit: impl FnMut(u8)) {
        (0..100).for_each(emit);
    }

    fn play(&mut self, number: u8) {
        self.rows[self.turn().index()].push(number);
    }

    fn outcome(&self) -> Option<Outcome> {
        let total = |row: &Vec<u8>| {
            let bonus = if FOURTH_COUNTS_DOUBLE { row[3] } else { 0 };
            row.iter().chain([&bonus]).map(|&number| i32::from(number)).sum()
        };
        (self.rows[1].len() == 8).then(|| Outcome::by_points(self.rows.each_ref().map(total)))
    }
}

impl<const FOURTH_COUNTS_DOUBLE: bool> Notation for Rows<FOURTH_COUNTS_DOUBLE> {
    const NAME: &str = "rows";

    fn start(_: &Options) -> Result<Self, BadInput> {
        Ok(Self { rows: Default::default() })
    }

    fn write_move(&self, number: u8) -> String {
        number.to_string()
    }

    fn diagram(&self) -> String {
        let mut rows = self.rows.clone();
        rows.iter_mut().for_each(|row| row.sort_unstable());
        format!("{rows:?}")
    }
}

fn check<G: Notation>() -> Result<(), Mistake> {
    let game = Registry::default().with(Kit::<G>::new()).game(G::NAME).unwrap();
    game.check(1000).map_err(|flaw| flaw.mistake)
}

#[test]
fn state_that_shows_only_in_the_result_must_be_encoded() {
    assert_eq!(check::<Rows<true>>(), Err(Mistake::EncodingTooCoarse));
    assert_eq!(check::<Rows<false>>(), Ok(()));
}

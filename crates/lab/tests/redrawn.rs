//! A user's game whose diagram, and so whose keys, change after its games were stored.

use plyworks::{BadInput, Game, Kit, Notation, Options, Outcome, Registry, Side};
use plyworks_lab::{Database, Match};

/// Take one to three of some things, which are drawn so; the last one wins.
#[derive(Clone, Hash)]
struct Heap<const GLYPH: char>(usize, Side);

impl<const GLYPH: char> Game for Heap<GLYPH> {
    type Move = usize;

    fn turn(&self) -> Side {
        self.1
    }

    fn moves(&self, emit: impl FnMut(usize)) {
        (1..=self.0.min(3)).for_each(emit);
    }

    fn play(&mut self, take: usize) {
        *self = Self(self.0 - take, !self.1);
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 == 0).then_some(Outcome::Win(!self.1))
    }
}

impl<const GLYPH: char> Notation for Heap<GLYPH> {
    const NAME: &str = "heap";

    fn start(_: &Options) -> Result<Self, BadInput> {
        Ok(Self(200, Side::First))
    }

    fn write_move(&self, take: usize) -> String {
        take.to_string()
    }

    fn diagram(&self) -> String {
        format!("{} {}", self.0, GLYPH.to_string().repeat(self.0))
    }
}

#[test]
fn a_redrawn_game_is_indexed_again_and_other_games_keep_their_index() {
    let folder = tempfile::tempdir().unwrap();
    let (path, old) =
        (folder.path().join("games.db"), Registry::standard().with(Kit::<Heap<'|'>>::new()));
    for game in ["connect4", "heap", "bacteria"] {
        let mut plan = Match::new(game, &["random", "random"]);
        (plan.games, plan.db) = (6, Some(path.clone()));
        plan.run(&old, |_| {}).unwrap();
    }
    let contents = |database: Database, heap: &Registry| {
        let games = [old.game("connect4"), heap.game("heap"), old.game("bacteria")];
        let explored = games.map(|game| database.explore(&*game.unwrap()).unwrap());
        (explored, database.positions().unwrap())
    };
    let before = contents(Database::open(&path).unwrap(), &old);
    assert_eq!((before.0[0].games, before.0[1].games), (6, 6));
    // This program knows none of the other games.
    let new = Registry::default().with(Kit::<Heap<'o'>>::new());
    assert_ne!(contents(Database::open(&path).unwrap(), &new), before);
    assert_eq!(contents(Database::open_for(&path, &new).unwrap(), &new), before);
}

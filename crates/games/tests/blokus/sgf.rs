use plyworks_core::{BadInput, Game, Rng, Step, Transcript};
use plyworks_games::blokus::{Blokus, sgf};

use crate::common::data;

#[path = "../common/damage.rs"]
mod damage;

fn read(text: &str) -> Vec<Result<Transcript, BadInput>> {
    sgf::Reader::new(text.lines().map(|line| Ok(line.into()))).collect()
}

fn one(text: &str) -> Transcript {
    let [game] = read(text).try_into().unwrap();
    game.unwrap()
}

fn moves(steps: &[Step]) -> Vec<&str> {
    steps.iter().map(|step| &*step.mv).collect()
}

#[test]
fn a_game_reads_back_from_every_ply_with_its_passes() {
    let mut passes = 0;
    for seed in 0..12 {
        let (mut game, mut rng, mut transcript) =
            (Blokus::default(), Rng::new(seed), Transcript::new("blokus"));
        while game.outcome().is_none() {
            let mv = game.random_move(&mut rng).unwrap();
            game.play(mv);
            transcript.steps.push(Step::new(mv.to_string()));
            transcript.result = game.outcome().map(Into::into);
            let text = sgf::write(&transcript).unwrap();
            assert!(!text.contains("pass"));
            let again = one(&text);
            assert_eq!((&again.steps, again.result), (&transcript.steps, transcript.result));
        }
        passes = passes.max(moves(&transcript.steps).iter().filter(|&&mv| mv == "pass").count());
    }
    assert!(passes >= 3);
}

#[test]
fn set_ups_comments_and_variations_are_kept() {
    let game = one(r"A title (draft)
        (;gm[blokus  duo]PB[A \] b]DT[2026]AB[a1][c3,c4]AW[n14]PL[W]C[before\
 it]
          ;W[M13,m12]LB[a1:x][b2:y]BM[2]C[two
lines]
          (;B[d5,d6,d7];B[e8,e9,f9]C[twice];AE[a1]AW[a1,a2,b1,b2])
          (;C[or];B[d2,e2,f2]TE[1](;W[l11,l10,l9])(;W[l11,k11,k10])))");
    assert_eq!((&*game.players[0], game.tag("dt")), ("A ] b", Some("2026")));
    assert_eq!(game.comments[0], "before it");
    assert_eq!(game.start.as_deref(), Some("13O/14/14/14/14/14/14/14/14/14/2X11/2X11/14/X13 w"));
    assert_eq!(moves(&game.steps), ["m12,m13", "d5,d6,d7", "pass", "e8,e9,f9", "setup"]);
    assert_eq!((&game.steps[0].glyphs[..], &*game.steps[0].comments[0]), (&[4][..], "two\nlines"));
    assert!(game.steps[2].leap.is_some());
    assert!(game.steps[4].leap.as_ref().unwrap().ends_with("/OO12/OO12 w"));
    assert_eq!(game.steps[0].tags, ["a1:x", "b2:y"].map(|label| ("LB".into(), label.into())));
    let variation = &game.steps[1].variations[0];
    assert_eq!(variation[0].preface[0], "or");
    assert_eq!(moves(&variation[1].variations[0]), ["k10,k11,l11"]);
    assert_eq!(one(&sgf::write(&game).unwrap()), game);
}

#[test]
fn a_bad_game_is_named_and_the_next_is_read() {
    let (deep, long) = ("(;".repeat(300) + &")".repeat(300), format!("C[{}]", "x".repeat(2 << 20)));
    for (bad, complaint) in [
        ("GM[Blokus Trigon];1[a1]", "line 1: this is a game of `Blokus Trigon`"),
        ("B[e10]", "does not name its game"),
        ("GM[Blokus Duo]\n;B[e10]\n;W[a1]", "line 3: W `a1`: it has no corner"),
        ("GM[Blokus Duo]AB[a1]AW[a1]", "AW `a1`: it overlaps"),
        ("GM[Blokus Duo];B e10", "`B` has no value"),
        ("GM[Blokus Duo];RED[e10]", "`RED` is no side"),
        ("GM[Blokus Duo];B[e10]C[small;W[j5]", "is not closed with `]`"),
        ("GM[Blokus Duo];B[e10]);W[j5]", "follows a `)`"),
        ("GM[Blokus Duo](;B[e10]", "is not closed with `)`"),
        (&deep, "more than 200 deep"),
        (&long, "longer than 1048576 bytes"),
    ] {
        let games = read(&format!("(;{bad})\n(;GM[Blokus Duo];B[e10])"));
        let error = games[0].as_ref().unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
        assert_eq!(moves(&games[1].as_ref().unwrap().steps), ["e10"]);
    }
    let error = read("(;GM[Blokus Duo];B[e1").remove(0).unwrap_err();
    assert!(error.to_string().contains("the file ends"));
}

#[test]
fn damage_to_one_game_costs_no_other() {
    let games = [
        "(\n;GM[Blokus Duo]PB[a]\n;B[e10]C[one]\n;W[j5]C[two\nlines]\n)\n",
        "(;PB[b]GM[Blokus Duo];B[e10](;W[j5]C[as in (;GM[Blokus Duo\\])])(;W[j5,j6];B[f9,g9]))\n",
        "(;GM[Blokus Duo]PB[c]AB[a1]PL[W];W[j5])\n",
        "(\n;GM[Blokus Duo]PB[d]\n;B[e10,f10]\n)\n",
    ]
    .map(String::from);
    let read = |text: &str| {
        let mut games = sgf::Reader::new(text.lines().map(|line| Ok(line.into())));
        let next = || Some((games.next()?, games.is_cut_short().then(|| games.first_line())));
        std::iter::from_fn(next).collect()
    };
    damage::assert_is_contained(&games, "[]();\\\n Bx1", read);
    damage::assert_is_named(&[&games[..1], &games[2..]].concat(), "()[]", read);
    damage::assert_cuts_are_found(&games, read);
}

#[test]
fn a_result_that_the_board_denies_is_named() {
    let (mut game, mut rng, mut transcript) =
        (Blokus::default(), Rng::new(1), Transcript::new("blokus"));
    while game.outcome().is_none() {
        let mv = game.random_move(&mut rng).unwrap();
        game.play(mv);
        transcript.steps.push(Step::new(mv.to_string()));
    }
    let [first, second] = game.points().unwrap();
    let loser = if first < second { "B" } else { "W" };
    for (margin, is_possible) in [("3", false), ("T", true)] {
        transcript.tags = vec![("RE".into(), format!("{loser}+{margin}"))];
        assert_eq!(read(&sgf::write(&transcript).unwrap())[0].is_ok(), is_possible);
    }
}

#[test]
#[ignore = "it needs the public data that PLYWORKS_TEST_DATA names"]
fn pentobis_files_are_read() {
    for (name, placements) in [("duo-level2-seed1", 28), ("duo-level4-seed3", 31)] {
        let text = data(&format!("blokus/{name}.blksgf"));
        let game = one(&text);
        assert_eq!(moves(&game.steps).iter().filter(|&&mv| mv != "pass").count(), placements);
        assert!(game.result.is_some() && game.steps.iter().all(|step| step.leap.is_none()));
    }
}

//! Blokus for four.

mod common;

use common::any_rules::*;
use common::{data, table};
use plyworks_core::{Rules, RulesNotation, Step, Transcript, Turn, check_rules_notation};
use plyworks_games::blokus::four::BlokusClassic;
use plyworks_games::blokus::sgf;

#[test]
#[ignore = "it needs PLYWORKS_TEST_DATA"]
fn moves_and_points_are_pentobis() {
    let opening = BlokusClassic::default();
    for row in table("blokus/classic-legal-counts.tsv") {
        let mut game = after(&opening, row["moves"].trim_start_matches('-'));
        while move_names(&game) == ["pass"] {
            game = after(&game, "pass");
        }
        let mut moves = move_names(&game);
        moves.sort();
        let ours = [moves.len().to_string(), hash(&moves.join(" "))];
        assert_eq!(ours, ["legal", "legal_sha256_16"].map(|column| row[column].clone()), "{row:?}");
    }
    for row in table("blokus/classic-final-scores.tsv") {
        let game = after(&opening, &row["moves"]);
        let theirs = Vec::from_iter(row["points"].split(' ').map(|it| it.parse().unwrap()));
        assert_eq!((game.turn(), points(&game)), (Turn::Over, theirs));
    }
}

#[test]
fn it_passes_the_check() {
    for spec in ["blokus-classic", "blokus-classic:teams=on"] {
        check_rules_notation(&start::<BlokusClassic>(spec), 200).unwrap();
    }
    assert_eq!(stored_digest(BlokusClassic::default()), "dd3af998e679b09e");
}

#[test]
fn rewards_go_by_rank_and_ties_share_theirs() {
    let mut ties = 0;
    for seed in 0..30 {
        let end = random_game(BlokusClassic::default(), seed).pop().unwrap();
        let (scores, mut ranked) = (points(&end), points(&end));
        ranked.sort_unstable();
        for (score, reward) in scores.iter().zip(end.rewards().iter()) {
            let places = Vec::from_iter((0..4).filter(|&place| ranked[place] == *score));
            let shared = places.iter().sum::<usize>() as f32 / 3.0 / places.len() as f32;
            assert!((reward - shared).abs() < 1e-6);
            ties += usize::from(places.len() > 1);
        }
        let teams =
            random_game(start::<BlokusClassic>("blokus-classic:teams=on"), seed).pop().unwrap();
        let blue = ((scores[0] + scores[2] - scores[1] - scores[3]).signum() + 1) as f32 / 2.0;
        assert_eq!(teams.rewards()[..], [blue, 1.0 - blue, blue, 1.0 - blue]);
    }
    assert!(ties > 0);
}

#[test]
fn an_illegal_move_is_told_its_fault() {
    for (moves, complaint) in [
        ("a20 a1", "Yellow's first piece must cover t20"),
        ("a20 t20 t1 a1 b19", "already used its piece 1"),
        ("a20 t20 t1 a1 b20,c20", "touches an edge of its own side's piece at b20"),
        ("a20 t20 t1 a1 c3,c4", "touches no corner"),
        ("a20 a20", "overlaps"),
        ("t20,u20", "from a1 to t20"),
        ("a20,c20", "no piece has that shape"),
        ("pass", "only when it can place no piece"),
    ] {
        assert_illegal(&BlokusClassic::default(), moves, complaint);
    }
}

fn read(text: &str) -> Transcript {
    sgf::Reader::new(text.lines().map(|line| Ok(line.into()))).next().unwrap().unwrap()
}

#[test]
#[ignore = "it needs PLYWORKS_TEST_DATA"]
fn pentobis_file_is_read_and_written_alike() {
    let text = data("blokus/classic-level2.blksgf");
    let game = read(&text);
    assert!(game.result.is_some() && game.steps.iter().all(|step| step.leap.is_none()));
    assert_eq!(sgf::write(&game).unwrap().replace("CA[UTF-8]", "").trim(), text.trim());
}

#[test]
fn sgf_keeps_set_ups_passes_and_results() {
    let game = read("(;GM[Blokus]P3[Cy]A2[j10,j11]PL[2];2[k12]C[on](;4[a1])(;3[t1];4[a1,a2]))");
    assert_eq!((&*game.players[2], game.steps[1].leap.is_some()), ("Cy", true));
    assert_eq!(read(&sgf::write(&game).unwrap()), game);

    for (spec, seed) in [("blokus-classic", 1), ("blokus-classic:teams=on", 2)] {
        let line = random_game(start::<BlokusClassic>(spec), seed);
        let step = |pair: &[BlokusClassic]| {
            let mv = pair[0].legal_moves().into_iter().find(|&mv| pair[0].after(mv) == pair[1]);
            Step::new(pair[0].write_move(mv.unwrap()))
        };
        let mut game = Transcript::new(spec);
        game.result = line.last().map(Rules::rewards);
        for plies in [line.len(), 9] {
            game.steps = line[..plies].windows(2).map(step).collect();
            let again = read(&sgf::write(&game).unwrap());
            assert_eq!(
                (&again.game, &again.steps, again.result),
                (&game.game, &game.steps, game.result)
            );
        }
    }
}

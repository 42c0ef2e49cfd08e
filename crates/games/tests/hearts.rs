//! Hearts. `tests/python` compares it with OpenSpiel.

mod common;

use common::any_rules::*;
use common::assert_refused;
use plyworks_core::{
    Rng, Rules, RulesNotation, Seat, Step, Transcript, Turn, check_rules_notation,
};
use plyworks_games::hearts::{Hearts, pbn};

const DEAL: &str = "N:AKT.K75.J4.A7652 952.J8.K98765.94 876.AQ9632.AQ32. QJ43.T4.T.KQJT83";

fn dealt(spec: &str, deal: &str) -> Hearts {
    start::<Hearts>(spec).read_position(deal).unwrap().unwrap()
}

#[test]
fn it_passes_the_check() {
    for options in ["pass=left", "pass=right", "pass=across", "pass=none", "to=40"] {
        check_rules_notation(&start::<Hearts>(&format!("hearts:{options}")), 1500).unwrap();
    }
    assert_eq!(stored_digest(Hearts::default()), "d76ff79a5b55721c");
}

#[test]
fn a_fresh_deal_could_have_been_played_in_the_same_way() {
    let mut rng = Rng::new(2);
    for seed in 0..40 {
        let line = random_game(start::<Hearts>("hearts:pass=none"), seed).split_off(52);
        let card = |at: usize| {
            *line[at].legal_moves().iter().find(|&&it| line[at].after(it) == line[at + 1]).unwrap()
        };
        let (plies, seat) = (rng.below(52), Seat::ALL[rng.below(4)]);
        let mut fresh = line[plies].view(seat);
        fresh.redeal(seat, &mut rng);

        // Each hand as it was dealt: what it holds now, and what it has played.
        let trays = fresh.board().unwrap().trays;
        let mut hands = Vec::from_iter(
            trays.iter().map(|tray| Vec::from_iter(tray.1.iter().map(|it| it.name.to_string()))),
        );
        (0..plies).for_each(|at| {
            hands[line[at].turn().seat().unwrap().index()].push(card(at).to_string())
        });
        let deal = (0..52).map(|at| hands[at % 4][at / 4].clone());
        let moves = Vec::from_iter(deal.chain((0..plies).map(|at| card(at).to_string())));
        assert_eq!(after(&start::<Hearts>("hearts:pass=none"), &moves.join(" ")), fresh);
    }
}

#[test]
fn a_seat_knows_where_its_passed_cards_are() {
    let game = after(&dealt("hearts", DEAL), "AS KS KH, 9S JH KD, AH QH AD, QS KC QC");
    assert!(game.view(Seat::First).diagram().contains("Passed by West: QC KC QS"));
    assert!(!game.view(Seat::First).diagram().contains("JH"));
    for seed in 0..20 {
        let mut fresh = game.view(Seat::First);
        fresh.redeal(Seat::First, &mut Rng::new(seed));
        let east = fresh.board().unwrap().trays.remove(1).1;
        assert!(["AS", "KS", "KH"].iter().all(|card| east.iter().any(|it| it.name == card)));
    }
}

#[test]
fn the_moon_gives_the_others_its_points() {
    let suits = "N:...AKQJT98765432 AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432.";
    let end = random_game(dealt("hearts:pass=none", suits), 1).pop().unwrap();
    assert_eq!(
        (points(&end), &end.rewards()[..]),
        (vec![0, 26, 26, 26], &[1.0, 0.0, 0.0, 0.0][..])
    );
}

#[test]
fn deals_follow_until_a_seat_has_the_limit() {
    let line = random_game(start::<Hearts>("hearts:to=100"), 3);
    let is_new =
        |pair: &&[Hearts]| pair[0].turn() == Turn::Chance && pair[1].turn() != Turn::Chance;
    let heading = |pair: &[Hearts]| pair[1].board().unwrap().trays.remove(0).0;
    let headings = Vec::from_iter(line.windows(2).filter(is_new).map(heading));
    for (heading, end) in headings.iter().zip(["East)", "West)", "South)", "hand", "East)"]) {
        assert!(heading.ends_with(end), "{heading}");
    }
    let (end, last_deal) =
        (line.last().unwrap(), line.iter().rfind(|it| it.turn() == Turn::Chance).unwrap());
    assert!(
        headings.len() > 4
            && points(end).iter().any(|&it| it >= 100)
            && points(last_deal).iter().all(|&it| it < 100)
    );
    let winner = Seat::all(4).min_by_key(|&seat| end.points(seat)).unwrap();
    assert_eq!(end.reward(winner), 1.0);
}

#[test]
fn an_illegal_card_is_told_its_fault() {
    let game = dealt("hearts:pass=none", DEAL);
    assert_eq!(after(&game, "2c 9♣ a♦ c10"), after(&game, "2C 9C AD TC"));
    for (moves, complaint) in [
        ("AC", "two of clubs is led first"),
        ("3C", "North does not hold 3C"),
        ("2C KD", "East has a club"),
        ("2C 9C AH", "first trick"),
        ("2C 9C AD TC TH", "may not be led"),
        ("1C", "not a card"),
    ] {
        assert_illegal(&game, moves, complaint);
    }
    assert_illegal(&Hearts::default(), "2C 2C", "dealt already");
}

#[test]
fn a_deal_is_read_as_pbn_writes_it() {
    let game: Hearts = DEAL.parse().unwrap();
    assert_eq!(game.write_position().unwrap(), DEAL);
    assert_eq!(game.view(Seat::Second).write_position().unwrap(), "N:- 952.J8.K98765.94 - -");
    let tag = r#"[Deal "w:qj43.104.10.kqj1083 AKT.K75.J4.A7652 - 876.AQ9632.AQ32.-"]"#;
    assert_eq!(tag.parse(), Ok(game));
    for (old, new, complaint) in [
        ("N:", "X:", "begins with the seat"),
        (" QJ43.T4.T.KQJT83", "", "3 hands"),
        ("952", "95A", "East's hand: AS is dealt twice"),
        ("952", "95", "12 cards"),
        ("952", "95x", "`X` is not a rank"),
        ("AQ32.", "AQ32", "South's hand: write its spades"),
        ("AKT.K75.J4.A7652 952.J8.K98765.94", "- -", "only one hand"),
    ] {
        assert_refused::<Hearts>(&DEAL.replace(old, new), complaint);
    }
}

fn read(text: &str) -> Vec<Result<Transcript, String>> {
    let games = pbn::read(text.lines().map(|line| Ok(line.into())));
    games.map(|(_, game)| game.map_err(|error| error.to_string())).collect()
}

#[test]
fn each_deal_of_a_bridge_file_is_a_game() {
    let board = format!(
        "[Event \"A \\\"big\\\" one\"]\n[West \"Wes\"]\n{{a note\n\n[Deal \"N:\"]}}\n[Deal \"{DEAL}\"]\n[Auction \"N\"]\n1NT Pass\n\n"
    );
    let text = format!(
        "% PBN 2.1\n{board}{}[Deal \"{DEAL}\"]\n[Deal \"{DEAL}\"]",
        board.replace("952", "95")
    );
    let games = read(&text);
    let game = games[0].as_ref().unwrap();
    assert_eq!(
        (game.start.as_deref(), &*game.players[3], game.tag("Event")),
        (Some(DEAL), "Wes", Some("A \"big\" one"))
    );
    assert!(games[1].as_ref().unwrap_err().starts_with("line 16: East's hand"));
    assert!(games.len() == 4 && games[2..].iter().all(Result::is_ok));
    assert_eq!(read(&format!("{board}[Deal \"#\"]"))[1].as_ref().unwrap().start, game.start);

    let mut resigned = game.clone();
    resigned.result = Some(plyworks_core::Rewards::new(4, |seat| seat.index() as f32 / 3.0));
    let again = read(&pbn::write(&resigned).unwrap());
    resigned.tags.retain(|(name, _)| name != "Auction");
    assert_eq!(again, [Ok(resigned)]);
}

#[test]
fn a_game_that_chance_dealt_is_written_whole() {
    let (mut end, mut game, mut rng) =
        (start::<Hearts>("hearts:to=30"), Transcript::new("hearts:to=30"), Rng::new(1));
    while end.turn() != Turn::Over {
        let card = end.random_move(&mut rng).unwrap();
        game.steps.push(Step::new(card.to_string()));
        end.play(card);
    }
    let again = read(&pbn::write(&game).unwrap()).remove(0).unwrap();
    assert_eq!((&again.steps[..], again.result), (&game.steps[52..], Some(end.rewards())));
}

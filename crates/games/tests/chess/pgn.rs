use plyworks_core::{Outcome, Rng, Side, Transcript};
use plyworks_games::chess::pgn;

#[path = "../common/damage.rs"]
mod damage;
use damage::Read;

fn read(text: &str) -> Vec<Result<Transcript, String>> {
    let games = pgn::Reader::new(text.lines().map(|line| Ok(line.into())));
    games.map(|game| game.map_err(|error| error.to_string())).collect()
}

fn main_lines(text: &str) -> Vec<String> {
    let moves =
        |game: Transcript| game.steps.iter().map(|step| &*step.mv).collect::<Vec<_>>().join(" ");
    read(text).into_iter().map(|game| game.map_or_else(|error| error, moves)).collect()
}

const RICH: &str = r#"[Event "A \"rich\" game"]
[White "Müller, J."]
[FEN "r3k3/8/8/8/8/8/8/3K3R b q - 0 90"]

{Before} 90... 0-0-0+ {a ) b} (90... Ra1+ $2 ({or} 90... -- 91. Rh8+) 91. Ke2) 91. Ke2!? ; to the end
1/2-1/2"#;

#[test]
fn comments_variations_and_glyphs_are_kept() {
    let game = read(RICH).remove(0).unwrap();
    assert_eq!(main_lines(RICH), ["e8c8 d1e2"]);
    assert_eq!((game.tag("event"), &*game.players[0]), (Some("A \"rich\" game"), "Müller, J."));
    let written = pgn::write(&game).unwrap();
    let moves = "{Before} 90... O-O-O+ {a ) b} (90... Ra1+ $2 ({or} 90... -- 91. Rh8+) 91. Ke2) 91. Ke2 $5 {to the end} 1/2-1/2";
    assert!(written.replace('\n', " ").contains(moves), "{written}");
    assert_eq!(read(&written)[0].as_ref().unwrap().steps, game.steps);
}

#[test]
fn games_are_read_as_people_type_and_join_them() {
    for text in [
        "1. e4 e5 2. Nf3 1-0\n\n1. d4 *",
        "My games\n========\n\n1.e4 e5 2.Nf3 1–0\nAnd one more:\n1.d4",
        "[event \"a\"]\n[RESULT \"1-0\"]\n1 e4 e5 2 nf3\n[Event \"b\"]\n1. d2-d4",
        "[Event \"a\"] 1. e4, e5, 2. Nf3 1-0[Event \"b\"] 1. d4 *",
        "[Result \"1 - 0 (time)\"]\n1. e4± e5 [#] 2. Nf3!. (D)\n1. d4",
        "[Result \"1-0\"]\n1. Pe4 1. ... Pe5 2. Nf3 1-0. 1. d4",
        "```pgn\n[Event “a”]\n\n[Site \"C:\\\"]\n\n1. e4\n\n% skipped\n1… e5 2. ♘f3 ± 1-0\n```\n1. d4 *",
    ] {
        assert_eq!(main_lines(text), ["e2e4 e7e5 g1f3", "d2d4"], "{text}");
        assert_eq!(read(text)[0].as_ref().unwrap().outcome(), Some(Outcome::Win(Side::First)));
    }
}

#[test]
fn a_bad_game_names_its_line_and_spoils_no_other() {
    let (long, deep) = ("x".repeat(2 << 20), "1. e4 (".repeat(100_000));
    for (bad, fault) in [
        ("1. e4 e5 2. Ke3 Nf6 1-0", "line 3: move 2. `Ke3`"),
        ("1. e4 (1. d4 d4) *", "line 3: move 1... `d4`"),
        ("1. e4 {unclosed 1-0", "line 3: the comment that begins here"),
        ("1. e4 (1. d4 *", "line 3: the variation that begins here"),
        ("1. e4 ) *", "line 3: this `)` closes no variation"),
        ("1. e4 $999 *", "line 3: `$999` is not a glyph"),
        ("[FEN \"8/8 w\"]\n1. e4 *", "line 3: the FEN tag"),
        ("[Variant \"Atomic\"]\n1. e4 *", "line 3: the variant `Atomic`"),
        ("[Variant \"Atomic960\"]\n1. e4 *", "line 3: the variant `Atomic960`"),
        ("1. e4 {a 1... e5 {b} *", "line 3: the comment that begins here"),
        ("[White Nobody\"]\n1. e4 *", "line 3: `[White Nobody\"]` is not a tag"),
        ("White \"Nobody\"]\n1. e4 *", "line 3: `White \"Nobody\"]` is not a tag"),
        ("[White \"A\" [Black \"B\"] 1. e4 *", "line 3: `[White \"A\" ` is not a tag"),
        ("[Result \"1-0\"] 1. e4 e5 2.", "line 3: the game is cut short"),
        ("[FEN \"7k/8/6Q1/8/8/8/8/K7 b\"] 1-0", "line 3: the result is given as 1-0"),
        ("[White \"Nobody\n1. e4 *", "line 3: `[White \"Nobody` is not a tag"),
        (&format!("[White \"{long}\"]\n1. e4 *"), "line 3: a tag is longer than"),
        (&format!("1. e4 {{{long}}} *"), "line 3: a comment is longer than"),
        (&deep, "line 3: variations nest more than"),
        (&format!("1. e4 {} *", "$1 ".repeat(1_100_000)), "line 3: the game has more than"),
    ] {
        let games =
            main_lines(&format!("1. a3 *\n[Event \"bad\"]\n{bad}\n\n[Event \"next\"]\n1. h3 *"));
        assert!(
            matches!(&games[..], [a, b, c] if a == "a2a3" && b.starts_with(fault) && c == "h2h3"),
            "{fault}: {games:?}"
        );
    }
}

#[test]
fn games_without_tags_or_moves_are_told_apart() {
    for (text, games) in [
        ("e4 e5\nNf3\n\nd4 d5", &["e2e4 e7e5 g1f3", "d2d4 d7d5"][..]),
        ("1. e4\n1. d4 d5 1. c4", &["e2e4", "d2d4 d7d5", "c2c4"]),
        ("1. e4 (\n1. d4) 1. e5\n\n2. Nf3", &["e2e4 e7e5 g1f3"]),
        ("[White \"a\"]\n[Note \"b\"]\n[Note \"c\"]\n1. e4", &["e2e4"]),
        ("[Board \"1\"]\n[Board \"2\"]\n1. e4", &["", "e2e4"]),
        ("1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 0-0", &["e2e4 e7e5 g1f3 g8f6 f1c4 f8c5"]),
        ("1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0", &["e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1g1"]),
    ] {
        assert_eq!(main_lines(text), games, "{text}");
    }
    let games = read("[White \"a\"]\n\n[Event \"b\"]\n[White \"b\"]");
    let events: Vec<_> = games.iter().flatten().map(|game| game.tag("event")).collect();
    assert_eq!(events, [None, Some("b")]);
}

#[test]
fn chess960_without_its_tag_is_known_by_its_start_or_its_castling() {
    for (text, game) in [
        ("[FEN \"r5k1/8/8/8/8/8/8/R5K1 w Q\"] 1. Kg2 *", "chess"),
        ("[FEN \"r5k1/8/8/8/8/8/8/R5K1 w Q\"] 1. O-O-O *", "chess:chess960=on"),
        ("[FEN \"r5k1/8/8/8/8/8/8/R5K1 w A\"] 1. Kg2 *", "chess:chess960=on"),
        ("[FEN \"rk5r/8/8/8/8/8/8/RK5R w KQkq\"] *", "chess:chess960=on"),
    ] {
        assert_eq!(read(text).remove(0).unwrap().game, game, "{text}");
    }
}

#[test]
fn other_languages_are_read_when_asked_for_and_named_when_not() {
    let moves = "e2e4 d7d5 e4d5 g8f6 f1b5 c7c6 d5c6 d8b6 c6b7 e8d8 b7a8q h8g8";
    for (language, [king, queen, rook, bishop, knight]) in [
        ("english", ["♔", "♕", "♖", "♗", "♘"]),
        ("german", ["K", "D", "T", "L", "S"]),
        ("dutch", ["K", "D", "T", "L", "P"]),
        ("french", ["R", "D", "T", "F", "C"]),
        ("spanish", ["R", "D", "T", "A", "C"]),
        ("hungarian", ["K", "V", "B", "F", "H"]),
        ("russian", ["Кр", "Ф", "Л", "С", "К"]),
    ] {
        let text = format!(
            "1. e4 d5 2. exd5 {knight}f6 3. {bishop}b5+ c6 4. dxc6 {queen}b6 5. cxb7+ {king}d8 6. bxa8={queen} {rook}g8 *"
        );
        let games = pgn::Reader::new([Ok(text.clone())].into_iter());
        let game = games.letters(language.parse().unwrap()).next().unwrap().unwrap();
        assert_eq!(game.steps.iter().map(|step| &*step.mv).collect::<Vec<_>>().join(" "), moves);
        let unasked = main_lines(&text).remove(0);
        let is_named = unasked.contains(&format!("`--letters {language}`"));
        assert!(if language == "english" { unasked == moves } else { is_named }, "{unasked}");
    }
}

#[test]
fn a_letter_that_is_legal_in_two_languages_is_not_guessed() {
    let rook_or_king = "[FEN \"4k3/8/8/8/8/8/8/R3K3 w\"] 1. Rd1 *";
    assert_eq!(main_lines(rook_or_king), ["a1d1"]);
    for text in
        [&format!("1. Cf3 *\n{rook_or_king}"), "1. c4 d5 2. Cc3 e6 3. Cxd5 *", "1. d4 e5 2. Dd2 *"]
    {
        assert!(read(text).iter().all(Result::is_err), "{text}");
    }
}

/// Whole games with comments over several lines, variations and glyphs.
fn whole_games() -> Vec<String> {
    let moves = [
        "1. e4 {the [%clk 0:30] usual,\nand best} e5 (1... c5! 2. Nf3) 2. Nf3 Nc6\n3. Bb5 1-0",
        "1. d4 d5 2. c4 e6\n3. Nc3 1-0",
        "1. f3 {+0.10 0.1s 5n} e5 {+0.90 0.1s 5n} 2. g3 {-0.80 0.1s 5n} 1-0",
        "1. c4 (1. Nf3 {or} d5 (1... c5)) 1... c5 ; the same\n2. g3 1-0",
    ];
    let game = |(round, moves)| {
        format!(
            "[Event \"e\"]\n[Site \"s\"]\n[Date \"2020.01.01\"]\n[Round \"{round}\"]\n[White \"w\"]\n[Black \"b\"]\n[Result \"1-0\"]\n\n{moves}\n\n"
        )
    };
    (1..).zip(moves).map(game).collect()
}

fn read_with_cuts(text: &str) -> Vec<Read> {
    let mut games = pgn::Reader::new(text.lines().map(|line| Ok(line.into())));
    std::iter::from_fn(|| Some((games.next()?, games.is_cut_short().then(|| games.first_line()))))
        .collect()
}

#[test]
fn damage_to_one_game_costs_no_other() {
    let games = whole_games();
    damage::assert_is_contained(&games, "[]{}()\";*$%\n\\ 1x.", read_with_cuts);
    damage::assert_is_named(&games, "]})\"", read_with_cuts);
    damage::assert_cuts_are_found(&games, read_with_cuts);
    let squeezed: Vec<_> = games[..3].iter().map(|game| game.replace('\n', " ") + "\n").collect();
    // A `;` would make a whole game the next one's comment, which is no damage.
    damage::assert_is_contained(&squeezed, "[]{}()\"*$%\n\\ 1x.", read_with_cuts);
}

#[test]
fn a_game_that_lost_its_end_is_named_wherever_it_stands() {
    for torn in 0..4 {
        let mut games = whole_games();
        games[torn] = games[torn].replace(" 1-0\n", "\n");
        let read = read(&games.concat());
        assert!((0..4).all(|game| read[game].is_err() == (game == torn)), "{read:?}");
    }
    let none_has_one = whole_games().concat().replace(" 1-0\n", "\n");
    assert!(read(&none_has_one).iter().all(Result::is_ok));
}

#[test]
fn whatever_is_read_from_damaged_text_is_written_and_read_the_same() {
    let (mut rng, mut survivors) = (Rng::new(1), 0);
    for _ in 0..20_000 {
        let mut letters: Vec<_> = RICH.chars().collect();
        for _ in 0..=rng.below(3) {
            let (from, to) = (rng.below(letters.len()), rng.below(letters.len()));
            letters[to] = letters[from];
        }
        for game in read(&String::from_iter(letters)).into_iter().flatten() {
            let written = pgn::write(&game).unwrap();
            let [again] = read(&written).try_into().unwrap();
            assert_eq!(pgn::write(&again.unwrap()).unwrap(), written);
            survivors += 1;
        }
    }
    assert!(survivors > 1000);
}

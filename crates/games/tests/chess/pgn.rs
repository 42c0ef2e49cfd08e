use plyworks_core::{Outcome, Rng, Side, Transcript};
use plyworks_games::chess::pgn;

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
        "\u{feff}[Event \"a\"] 1. e4, e5, 2. Nf3 1-0\u{feff}[Event \"b\"] 1. d4 *\u{1a}",
        "```pgn\n[Event “a”]\n\n[Site \"C:\\\"]\n\n1. e4\n\n% skipped\n1… e5 2. ♘f3 ± 1-0\n```\n1. d4 *",
    ] {
        assert_eq!(main_lines(text), ["e2e4 e7e5 g1f3", "d2d4"], "{text}");
        assert_eq!(read(text)[0].as_ref().unwrap().result, Some(Outcome::Win(Side::First)));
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
            let again: Vec<_> = read(&written)
                .into_iter()
                .map(|game| pgn::write(&game.unwrap()).unwrap())
                .collect();
            assert_eq!(again, [written]);
            survivors += 1;
        }
    }
    assert!(survivors > 1000);
}

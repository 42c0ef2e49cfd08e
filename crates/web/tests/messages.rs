//! The engine's answers to the page.

use plyworks::{Limits, Registry};
use plyworks_web::{Engine, Host};
use serde_json::{Value, json};

fn answer(host: Host, request: &Value) -> Value {
    let engine = Engine::new(&Registry::standard(), host);
    serde_json::from_str(&engine.answer(&request.to_string(), &Limits::new(), &|_| {})).unwrap()
}

fn done(request: Value) -> Value {
    let mut answer = answer(Host::server(2), &request);
    assert_eq!(answer["error"], Value::Null);
    answer["done"].take()
}

fn think(game: &str, player: &str) -> Value {
    json!({"ask": "think", "line": {"game": game}, "player": player})
}

#[test]
fn no_request_names_a_file_starts_a_program_or_passes_a_limit() {
    let import = |game: &str| {
        let record = json!({"format": "plyworks-game", "version": 1, "game": game, "players": ["", ""], "moves": [], "result": null});
        json!({"ask": "import", "text": record.to_string()})
    };
    for (request, complaint) in [
        (think("chess", "uci:cmd=true"), "uci"),
        (think("chess", "pvs:book=Cargo.toml"), "no file can be read"),
        (think("chess", "level:3,weights=Cargo.toml"), "no file can be read"),
        (think("chess", "pvs:db=Cargo.toml"), "no file can be read"),
        (think("inverse:pgn=Cargo.toml", "pvs"), "no file can be read"),
        (import("inverse:pgn=Cargo.toml"), "no file can be read"),
        (think("chess", "pvs:TIME=61s"), "at most 60 s"),
        (think("chess", "mcts:Memory=257MiB"), "at most 256 MiB"),
        (think("chess", "pvs:threads=3"), "at most 2"),
        (json!({"ask": "evolve", "classic": false, "seed": 0, "seconds": 1e99}), "to 60 s"),
        (
            json!({"ask": "view", "line": {"game": "chess", "moves": vec!["e4"; 20_001]}}),
            "20000 plies",
        ),
        (json!({"ask": "view", "line": {"game": "chess", "moves": ["e4", "e4"]}}), "move `e4`"),
        (json!({"ask": "explore", "line": {"game": "chess"}}), "no database"),
        (json!({"ask": "fly"}), "cannot be read"),
        (json!({"ask": "import", "text": " ".repeat(9 << 20)}), "8 MiB"),
    ] {
        let error = answer(Host::server(2), &request)["error"].to_string();
        assert!(error.contains(complaint), "{complaint}: {error}");
    }
}

#[test]
fn the_hosts_time_ends_a_search_that_has_another_limit() {
    let mut host = Host::browser();
    host.time = std::time::Duration::from_millis(50);
    let depth = answer(host, &think("chess", "minimax:depth=50"))["done"]["depth"].as_u64();
    assert!(depth.is_some_and(|depth| depth < 50));
}

#[test]
fn a_view_has_the_squares_of_each_move() {
    let view = |game, moves: Value| {
        done(json!({"ask": "view", "line": {"game": game, "moves": moves}, "ply": 1}))
    };
    let chess = view("chess", json!(["e4", "Nf6"]));
    let knight = json!({"move": "g8f6", "shown": "Nf6", "squares": [62, 45], "side": 1});
    assert_eq!(chess["history"][1], knight);
    assert_eq!((&chess["turn"], chess["moves"].as_array().unwrap().len()), (&json!(1), 20));
    let connect4 = view("connect4", json!(["4"]));
    let on_top = connect4["moves"].as_array().unwrap().iter().find(|mv| mv["move"] == "4");
    assert_eq!(on_top.unwrap()["squares"], json!([10]));
    assert_eq!(view("blokus", json!(["e10,e11"]))["history"][0]["squares"], json!([130, 144]));
}

#[test]
fn what_is_exported_is_imported() {
    for (game, mv) in [("connect4", "4"), ("chess", "e2e4"), ("blokus", "e10")] {
        for ending in [Value::Null, json!({"result": "first", "reason": "time"})] {
            let (line, names) =
                (json!({"game": game, "start": null, "moves": [mv]}), json!(["a \"b\" ]", "é\\"]));
            let played = json!({"line": line, "names": names, "ending": ending});
            let file = done(json!({"ask": "export", "played": played}));
            let text = format!("\u{feff}{}", file["text"].as_str().unwrap().replace('\n', "\r\n"));
            let read = done(json!({"ask": "import", "text": text}));
            assert_eq!((&read["line"], &read["names"]), (&line, &names));
            assert_eq!(read["ending"]["result"], ending["result"]);
        }
    }
}

#[test]
fn merged_trees_add_their_visits_and_a_proof_outweighs_them() {
    let candidate = |mv: &str, score: i32, visits: u64| json!({"move": mv, "shown": mv, "squares": [], "score": score, "worth": "", "chances": 0.5, "exact": true, "proven": score.abs() > 20_000, "visits": visits, "line": []});
    let thought = |candidates: [Value; 3]| json!({"move": "", "shown": "", "squares": [], "source": "search", "depth": 1, "nodes": 1, "seconds": 0.0, "candidates": candidates});
    let one = thought([candidate("a", 100, 30), candidate("b", 0, 20), candidate("c", 0, 90)]);
    let other =
        thought([candidate("b", 400, 60), candidate("a", 100, 10), candidate("c", -29_996, 5)]);
    let merged = done(json!({"ask": "merge", "thoughts": [one, other]}));
    let best = &merged["candidates"][0];
    assert_eq!(merged["move"], "b");
    assert_eq!([&best["visits"], &best["score"]], [80, 300]);
    assert_eq!(merged["candidates"][2]["score"], -29_996);
}

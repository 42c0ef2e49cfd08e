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
        json!({"ask": "read", "text": record.to_string()})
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
        (json!({"ask": "read", "text": " ".repeat(24 << 20)}), "24 MiB"),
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
fn a_view_has_the_picks_of_each_move() {
    let view =
        |game, moves: Value| done(json!({"ask": "view", "line": {"game": game, "moves": moves}}));
    let chess = view("chess", json!(["e4", "Nf6"]));
    let knight =
        json!({"move": "g8f6", "picks": ["g8", "f6"], "told": {"shown": "Nf6", "seat": 1}});
    assert_eq!((&chess["last"], &chess["turn"]), (&knight, &json!(0)));
    let connect4 = view("connect4", json!(["4"]));
    let on_top = connect4["moves"].as_array().unwrap().iter().find(|mv| mv["move"] == "4");
    assert_eq!(on_top.unwrap()["picks"], json!(["d2"]));
    assert_eq!(view("blokus", json!(["e10,e11"]))["last"]["picks"], json!(["e10", "e11"]));
}

#[test]
fn what_is_exported_is_imported() {
    for (game, [mv, other], extension) in [
        ("connect4", ["4", "5"], "jsonl"),
        ("chess", ["e2e4", "d2d4"], "jsonl"),
        ("chess", ["e2e4", "d2d4"], "pgn"),
        ("blokus", ["e10", "e10,e11"], "blksgf"),
    ] {
        let ended = |reason| json!({"rewards": [1.0, 0.0], "reason": reason});
        for ending in [Value::Null, ended("time"), ended("resignation")] {
            let nodes = json!([
                {"id": 1, "parent": 0, "move": mv, "glyphs": [2], "comments": ["why?"]},
                {"id": 2, "parent": 0, "move": other, "comments": ["this"]},
            ]);
            let tree = json!({"spec": game, "names": ["a \"b\" ]", "é\\"], "nodes": nodes, "ending": ending});
            let text =
                done(json!({"ask": "export", "games": [{"game": tree}], "extension": extension}));
            let text = format!("\u{feff}{}", text.as_str().unwrap().replace('\n', "\r\n"));
            let read = done(json!({"ask": "read", "text": text}));
            let described = done(json!({"ask": "describe", "game": tree}));
            assert_eq!([&read["names"], &read["ending"]], [&tree["names"], &ending], "{text}");
            assert_eq!(read["nodes"], described["nodes"], "{text}");
            assert_eq!(read["nodes"][1]["comments"], nodes[1]["comments"], "{text}");
        }
    }
}

#[test]
fn merged_trees_add_their_visits_and_a_proof_outweighs_them() {
    let candidate = |mv: &str, score: i32, visits: u64| json!({"move": mv, "shown": mv, "picks": [], "score": score, "worth": "", "chances": 0.5, "exact": true, "proven": score.abs() > 20_000, "visits": visits, "line": []});
    let thought = |candidates: [Value; 3]| json!({"move": "", "shown": "", "picks": [], "source": "search", "depth": 1, "nodes": 1, "seconds": 0.0, "candidates": candidates});
    let one = thought([candidate("a", 100, 30), candidate("b", 0, 20), candidate("c", 0, 90)]);
    let other =
        thought([candidate("b", 400, 60), candidate("a", 100, 10), candidate("c", -29_996, 5)]);
    let merged = done(json!({"ask": "merge", "thoughts": [one, other]}));
    let best = &merged["candidates"][0];
    assert_eq!(merged["move"], "b");
    assert_eq!([&best["visits"], &best["score"]], [80, 300]);
    assert_eq!(merged["candidates"][2]["score"], -29_996);
}

"""The PGN that inverse chess implies, as python-chess reads it."""

import json

import chess.pgn


def test_each_game_leads_forwards_to_its_start(plyworks, tmp_path):
    records, pgn = tmp_path / "games.jsonl", tmp_path / "games.pgn"
    plyworks("match", "inverse", "pvs", "random", "--nodes", 100, "--games", 200, "--out", records)
    plyworks("export", records, pgn)
    with pgn.open() as games:
        for line in records.read_text().splitlines():
            game = chess.pgn.read_game(games)
            assert game.errors == []
            assert game.end().board().board_fen() == json.loads(line)["start"].split()[0]
        assert chess.pgn.read_game(games) is None

"""Reasons, reviews and a player's summary from Python."""

import pickle

import plyworks
import pytest
from plyworks import Database, Game, Player


class Nim:
    def __init__(self, stones, side=0):
        self.stones, self.side = stones, side

    def turn(self):
        return self.side

    def moves(self):
        return range(1, min(3, self.stones) + 1)

    def play(self, take):
        return Nim(self.stones - take, 1 - self.side)

    def outcome(self):
        return None if self.stones else 1 - self.side


def test_a_report_says_why():
    report = Player().think(Game("chess", "r3k3/8/8/3N4/8/8/4P3/4K3 w - - 0 1"), depth=8)
    fork = report.reasons[0]
    assert (str(fork), fork.line[0]) == ("Nc7+ forks the king and the rook.", report.move)
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_game_of_ones_own_gets_reasons_for_nothing():
    win = Player("pvs").think(Nim(6), depth=6).reasons[0]
    assert (win.kind, win.line[0], sum(win.line)) == ("win", 2, 6)
    error, last = plyworks.review(Game(Nim(5), moves=[2, 3]), "pvs", depth=6)
    assert (error["move"], error["best"], error["refutation"], last["reasons"]) == (2, 1, [3], [])
    assert [reason.kind for reason in error["reasons"]] == ["allows-win", "misses-win"]


def test_a_database_filters_and_sums_up(tmp_path):
    games = tmp_path / "games.pgn"
    games.write_text(
        '[White "Ann"][Black "Bo"][Date "2024.05.06"]\n1. f3 e5 2. g4 Qh4# 0-1\n\n'
        '[White "Bo"][Black "Ann"]\n1. e4 e5 1/2-1/2\n'
    )
    database = Database(tmp_path / "games.db")
    database.add(games)
    assert len(database.records(player="ann", color="white", since=2024)) == 1
    assert database.records(position=Game("chess", moves="e4"))[0]["result"] == "draw"
    assert [row["move"] for row in database.explore("chess", player="bo", result="draw")] == [
        "e2e4"
    ]
    summary = database.player("Ann", limits={"depth": 4})
    assert (summary["losses"], summary["draws"], summary["phases"][0]["blunders"]) == (1, 1, 1)
    with pytest.raises(ValueError, match="no player"):
        database.player("Cy")

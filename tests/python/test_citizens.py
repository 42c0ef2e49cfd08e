"""A game that is written in Python gets all that one in Rust does."""

import collections
import copy
import functools
import gc
import itertools
import json
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
import time
import traceback
import urllib.request
from pathlib import Path

import plyworks
import pytest
from own_games import Gravity, Nim, Noughts, Pig, Tricks
from plyworks import Board, Database, Game, Piece, Player

DEAL = "2S 3S 5S 4H 2H 5H"
HERE = Path(__file__).parent
EVER_MORE = itertools.count(100)


def changed(kind, **methods):
    return type(kind.__name__, (kind,), methods)


@pytest.mark.parametrize("start", [Nim(), Noughts(), Gravity(), Pig(), Pig((0, 0, 0)), Tricks()])
def test_sound_rules_pass_the_check(start):
    plyworks.check(start, 150)


@pytest.mark.parametrize(
    ("start", "complaint"),
    [
        (changed(Tricks, sees=lambda *_: True)(), "sees"),
        (changed(Tricks, view=lambda *_: None, redeal=lambda *_: None)(), "view depends"),
        (changed(Tricks, redeal=lambda *_: None)(), "does not fill in"),
        (changed(Nim, play=lambda it, _: Nim(next(EVER_MORE), 1))(), "another position"),
        (changed(Pig, weight=lambda *_: 0)(), "above 0"),
        (changed(Pig, estimate=lambda *_: 100)(), "`estimate` returned 100"),
        (changed(Nim, evaluate=lambda _: float("nan"))(), r"evaluate\(\) returned nan"),
        (changed(Nim, evaluate=lambda _: "1")(), r"evaluate\(\) returned '1'"),
        (changed(Tricks, view=lambda *_: None)(), "view must blank out"),
        (changed(Nim, outcome=lambda it: it.stones == 0)(), r"outcome\(\) returned False"),
        (changed(Tricks, copy=lambda it: copy.copy(it))(), "too shallow"),
        (changed(Nim, moves=lambda _: None)(), r"moves\(\) returned None"),
        (changed(Nim, moves=lambda _: [object()])(), "no text but its address"),
        (changed(Pig, seats=None)(), "must have `seats`"),
        (changed(Tricks, outcome=lambda it: [2, 0])(), "from 0 to 1"),
    ],
)
def test_the_check_names_a_mistake(start, complaint):
    with pytest.raises(ValueError, match=complaint):
        plyworks.check(start, 300)


def test_a_position_with_a_cache_is_told_to_have_a_key():
    def play(it, take):
        return Nim.play(it, min(take, it.most))

    caching = changed(Nim, most=functools.cached_property(lambda it: it.stones), play=play)
    with pytest.raises(ValueError, match="fills a cache, write a `key`"):
        plyworks.check(caching(), 300)
    plyworks.check(changed(caching, key=lambda it: (it.stones, it.side, it.winner))(), 300)


def test_half_of_what_hiding_needs_is_refused():
    with pytest.raises(TypeError, match="lacks sees"):
        Game(changed(Tricks, sees=None)())
    with pytest.raises(ValueError, match="no deal fits"):
        plyworks.deal("ab", [1, 1], random.Random(), lambda pile, card: pile == 0)


def test_chance_follows_its_weights_and_a_search_knows_when_to_hold():
    assert Game(Pig(), moves=["roll"]).odds() == pytest.approx([2 / 7] + [1 / 7] * 5)
    for spec in ["strong", "mcts", "expectimax"]:
        assert Player(spec).think(Pig((15, 18), 6), nodes=300).move == "hold"
        report = Player(spec).think(Pig((0, 19), 2), nodes=3000)
        assert report.move == "roll" and report.reasons[0].kind == "chance"


def test_a_player_is_handed_only_what_its_seat_sees():
    def spy(game):
        seat = game.state.next
        assert game.state.hands[1 - seat] == set() and game.played.count("?") == 3
        return game.moves()[0]

    assert plyworks.match(Tricks(), spy, "mcts", games=4, nodes=30).forfeits == 0
    other_deal = "2S 4S 5S 3S 2H 3H"
    for position in [
        lambda deal: Game(Tricks(), moves=deal),
        lambda deal: Game(Tricks(), moves=deal).state,
    ]:
        one, other = (Player().think(position(deal), nodes=200) for deal in (DEAL, other_deal))
        assert one.candidates == other.candidates
    assert "3S" in str(Game(Tricks(), moves=DEAL).seen_by("second"))
    assert "3S" not in Game(Tricks(), moves=DEAL).seen_by(0).svg()


def test_a_search_calls_the_game_no_more_than_a_plain_uct_does():
    calls = collections.Counter()

    def counted(name):
        return lambda *args: (calls.update([name]), getattr(Noughts, name)(*args))[1]

    names = ["turn", "moves", "play", "outcome"]
    kind = changed(Noughts, **{name: counted(name) for name in names})
    kind.copy = lambda self: (calls.update(["copy"]), kind.with_cells(self.cells[:]))[1]
    kind.with_cells = staticmethod(lambda cells: (it := kind(), setattr(it, "cells", cells))[0])
    simulations = Player("mcts").think(kind(), nodes=3000).nodes
    # That UCT plays each simulation to its end once: nine plies at most, and two copies.
    assert calls["play"] < 6 * simulations and calls["copy"] < 2.3 * simulations
    assert max(calls["moves"], calls["outcome"]) < 1.1 * calls["play"]


def test_a_board_is_drawn_and_its_mistakes_are_named():
    game = Game(Gravity(), moves=[1, "b2"])
    assert game.played == [1, 1] and game.show([1, 0]) == ["b3", "a1"]
    assert str(game).splitlines()[2:4] == [" 2  . O . .", " 1  . X . ."]
    assert "<svg" in game._repr_html_()
    board = Board.points(2, 2, lambda column, row: Piece.stone(0) if column == row else None)
    board.line("a1", "b2")
    assert str(board) == "2   .   X\n      /\n1   X   .\n    a   b"
    with pytest.raises(ValueError, match="c3"):
        board.line("a1", "c3")
    with pytest.raises(TypeError, match="not None, a Piece"):
        Board.squares(2, 2, lambda *_: "X")
    with pytest.raises(ValueError, match="rows of equal length"):
        Game(changed(Gravity, picture=lambda _: ["ab", "c"])())


def test_a_review_gives_the_games_own_moves():
    row = plyworks.review(Game(Noughts(), moves=[(0, 0), (1, 1), (0, 1), (2, 2)]), nodes=2000)[3]
    assert (row["move"], row["best"], row["reasons"][0].kind) == ((2, 2), (0, 2), "allows-win")
    for start, moves in [(Tricks(), f"{DEAL} 2S 3S"), (Pig(), "roll 2 hold")]:
        rows = plyworks.review(Game(start, moves=moves), nodes=50)
        assert [row["move"] for row in rows] == [it for it in moves.split() if it != "2"][-2:]


@pytest.mark.parametrize("start", [Gravity(), Tricks()], ids=["open", "hidden"])
def test_a_database_keeps_its_games(start, tmp_path):
    path, out = tmp_path / "games.db", tmp_path / "games.jsonl"
    settings = {"games": 6, "nodes": 20, "random_plies": 0}
    result = plyworks.match(start, "mcts", "random", **settings, db=path, out=out)
    database, fresh = Database(path), Database(tmp_path / "fresh.db", start)
    assert (fresh.add(out).imported, fresh.add(out).duplicates) == (6, 6)
    game = Game(start)
    for step in result.records[0]["moves"][:6]:
        game.play(step["move"])
    assert database.explore(Game(start)) == fresh.explore(start)
    assert 1 <= len(database.records(position=game)) <= 6
    assert database.player("random", start, reviews=1, limits={"nodes": 20})["games"] == 6


def test_other_openings_of_a_game_are_kept_apart(tmp_path):
    path = tmp_path / "games.db"
    for start in [Nim(), Nim(13)]:
        plyworks.match(start, "mcts", "random", games=2, nodes=5, random_plies=0, db=path)
    for start in [Nim(), Nim(13), Nim()]:
        assert sum(it["wins"] + it["losses"] for it in Database(path).explore(start)) >= 2
    assert len({record["game"] for record in Database(path).records()}) == 2


def test_a_file_of_version_1_goes_on(tmp_path):
    out, old = tmp_path / "games.jsonl", Game(Nim()).named("python", ("rules", "Nim"))
    plyworks.match(old, "mcts", "random", games=2, nodes=5, out=out)
    result = plyworks.match(Nim(), "mcts", "random", games=4, nodes=5, out=out)
    assert [record["game"] for record in result.records] == ["python:rules=Nim"] * 4


def test_a_key_is_the_same_in_every_process():
    script = f"import own_games, plyworks; print(plyworks.Game(own_games.Tricks(), moves={DEAL!r}).key().hex())"
    key = Game(Tricks(), moves=DEAL).key()
    for seed in "12":
        said = subprocess.check_output(
            [sys.executable, "-c", script], cwd=HERE, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        assert said.decode().strip() == key.hex()
    assert pickle.loads(pickle.dumps(Game(Tricks(), moves=DEAL))).key() == key


def test_training_leaves_a_network_for_that_game_alone(tmp_path):
    rounds, settings = [], {"games": 60, "nodes": 10, "match_games": 2, "epochs": 1, "rounds": 1}
    trained = plyworks.train(
        Gravity(), out=tmp_path, time=600, progress=rounds.append, match_time=0.001, **settings
    )
    assert trained.rounds == rounds and rounds[0]["positions"] > 100
    challenger = Player("pvs", net=tmp_path / "challenger.net")
    assert challenger.think(Gravity(("XX", "O", "O", "")), depth=2).move == 0
    assert Player(trained.player).think(Gravity(), nodes=20).move in range(4)
    with pytest.raises(ValueError, match="is for `gravity`, not for nim"):
        challenger.think(Nim())


def test_tuning_finds_that_more_nodes_help():
    settings = {"games": 2, "confirm": 30, "generations": 1, "population": 4}
    tuned = plyworks.tune(Nim(12), "mcts", vary={"nodes": (60, 90)}, against="random", **settings)
    assert 60 <= tuned.values["nodes"] <= 90 and tuned.confirmed


class Surprise(Exception):
    pass


def faulty_picture(self):
    if any(self.columns):
        raise Surprise("no picture")
    return Gravity.picture(self)


Faulty = changed(Gravity, picture=faulty_picture)


def test_an_exception_arrives_with_its_own_traceback(tmp_path):
    plyworks.match(Gravity(), "random", "random", games=2, db=tmp_path / "games.db")
    for call in [
        lambda: plyworks.check(Faulty()),
        lambda: plyworks.train(Faulty(), out=tmp_path, games=60, nodes=10),
        lambda: Game(Faulty(), moves=[0]).svg(),
        lambda: Database(tmp_path / "games.db").patterns(Faulty()),
    ]:
        with pytest.raises(Surprise) as caught:
            call()
        assert "in faulty_picture" in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize("game", [Pig(), "connect4"])
@pytest.mark.parametrize("call", ["train", "tune", "check"])
def test_ctrl_c_ends_a_long_call(game, call, tmp_path, request):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Before the engine has begun, Python drops a press that lands in a finaliser of old garbage.
    gc.collect()
    presses = []

    def press():
        presses.append(signal.SIGINT)
        os.kill(os.getpid(), signal.SIGINT)

    # The second press only keeps a failure from hanging.
    for delay in (0.3, 60):
        timer = threading.Timer(delay, press)
        timer.start()
        request.addfinalizer(timer.cancel)
    with pytest.raises(KeyboardInterrupt):
        {
            "train": lambda: plyworks.train(game, out=tmp_path, time=1e5),
            "tune": lambda: plyworks.tune(game, "mcts", generations=10**6, nodes=10**6),
            "check": lambda: plyworks.check(Pig(), 10**9),
        }[call]()
    assert len(presses) == 1


def test_a_ctrl_c_in_a_finaliser_is_not_lost():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    calls, hook = itertools.count(), sys.unraisablehook

    def unfinished():
        try:
            yield True
        finally:
            if next(calls) == 500:
                signal.raise_signal(signal.SIGINT)

    start = changed(Nim, moves=lambda it: any(unfinished()) and Nim.moves(it))(200)
    with pytest.raises(KeyboardInterrupt):
        Player("mcts").think(start, nodes=2000)
    assert sys.unraisablehook is hook


def run(code, *args):
    script = f"import plyworks; from own_games import *; from test_citizens import Faulty; {code}"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", script, *args], cwd=HERE, **pipes)


def test_the_page_plays_it_until_an_exception():
    server = run("plyworks.serve(Faulty(), Tricks(), port=0, open_browser=False)")
    try:
        address = server.stdout.readline().split()[3]

        def ask(**request):
            headers = {"Content-Type": "application/json"}
            post = urllib.request.Request(address + "ask", json.dumps(request).encode(), headers)
            return urllib.request.urlopen(post).read().decode()

        assert json.loads(ask(ask="hello"))["done"]["kinds"] == ["gravity", "tricks"]
        view = ask(ask="view", line={"game": "tricks", "moves": DEAL.split()[:5] + ["3H"]}, seat=0)
        assert "5S" in view and "3S" not in view
        try:
            ask(ask="view", line={"game": "gravity", "moves": ["a1"]})
        except OSError:
            time.sleep(0.1)
        assert "in faulty_picture" in server.communicate(timeout=20)[1]
    finally:
        server.kill()


def test_ctrl_c_ends_the_page_quietly():
    listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    server = run(f"{listen}; plyworks.serve(Gravity(), port=0, open_browser=False)")
    try:
        server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert (server.communicate(timeout=60)[1], server.returncode) == ("", 0)
    finally:
        server.kill()


def test_a_script_can_be_the_command():
    command = run(
        "plyworks.main(Gravity())",
        "best",
        "gravity",
        "--moves",
        "a1 b1 a2",
        "--json",
        "--nodes",
        "300",
    )
    assert json.loads(command.communicate()[0])["move"] == "a3"

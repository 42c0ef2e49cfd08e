"""The package on the games that it ships."""

import doctest
import json
import math
import os
import pickle
import random
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from xml.etree import ElementTree

import pandas
import plyworks
import pytest
from own_games import Nim
from plyworks import Database, Game, Player, Solver

NAMES = [game["name"] for game in plyworks.games()]
TWO_SIDED = set(NAMES) - {"backgammon", "blokus-classic", "hearts"}


def command(*args):
    run = [sys.executable, "-m", "plyworks", *map(str, args), "--json"]
    return json.loads(subprocess.run(run, capture_output=True, check=True).stdout)


def test_the_docstrings_and_the_manual_are_true(tmp_path, monkeypatch):
    modules = [module for name, module in sys.modules.items() if name.startswith("plyworks")]
    results = [doctest.testmod(module) for module in modules]
    assert sum(each.failed for each in results) == 0 < sum(each.attempted for each in results)
    manual, names = (
        (Path(__file__).parents[2] / "docs/python.md").read_text(),
        {"__name__": __name__},
    )
    monkeypatch.chdir(tmp_path)
    for example in re.findall("```python\n(.*?)```", manual, re.DOTALL):
        if "Cluster" not in example:
            exec(example, names)  # noqa: S102


@pytest.mark.parametrize("name", NAMES)
def test_a_search_gives_the_commands_answer(name):
    game, player = Game(name), "pvs" if name in TWO_SIDED else "mcts"
    while game.turn() == "chance":
        game.play(game.moves()[0])
    report = Player(player).think(game, nodes=3000, seed=1)
    flags = ["--player", player, "--nodes", 3000, "--seed", 1, "--moves", " ".join(game.played)]
    printed = command("best", name, *flags)
    assert [report.line, report.score, report.nodes] == [
        printed[key] for key in ("line", "score", "nodes")
    ]
    assert pandas.DataFrame(report.candidates)["move"][0] == report.move


@pytest.mark.parametrize("name", NAMES)
def test_a_game_is_copied_pickled_and_drawn(name):
    game = Game(name)
    for _ in range(5):
        game.play(game.moves()[-1])
    for other in (game.copy(), pickle.loads(pickle.dumps(game)), Game(name, moves=game.played)):
        assert (other.position, other.played) == (game.position, game.played)
        assert other.take_back() and other.key() != game.key()
    assert game.svg() in game._repr_html_() and game.svg() != Game(name).svg()
    assert len(ElementTree.fromstring(game.svg()).findall("{*}g")) >= 5


def test_text_stays_text_in_a_notebook():
    marked = type("Marked", (Nim,), {"__str__": lambda self: "<img onerror=x>"})
    assert "<img" not in Game(marked())._repr_html_()


def test_the_solver_has_the_commands_scores():
    positions = ["4455", "44536", "3333334444", "2252576253462244111563365343671351441"]
    run = [sys.executable, "-m", "plyworks", "solve", "connect4"]
    printed = subprocess.run(
        run, input="\n".join(positions), capture_output=True, text=True, check=True
    )
    solver = Solver()
    assert printed.stdout.splitlines() == [f"{each} {solver.score(each)}" for each in positions]


def test_a_match_is_the_commands_and_fills_a_database(tmp_path):
    out, players = tmp_path / "games.jsonl", ["pvs", Player("mcts", c=1)]
    result = plyworks.match("connect4", *players, games=20, nodes=300, seed=4, out=out)
    flags = ["--games", 20, "--nodes", 300, "--seed", 4]
    printed = command("match", "connect4", "pvs", "mcts:c=1", *flags)
    assert result.pairings == printed["pairings"] and result.elo == printed["elo"]
    assert plyworks.report(out).records == result.records == plyworks.read_games(out)
    assert pandas.DataFrame(result.records)["result"].count() == 20

    database = Database(tmp_path / "games.db")
    assert (database.add(out).imported, database.add(out).duplicates) == (20, 20)
    assert (
        pandas.DataFrame(database.explore("connect4"))[["wins", "draws", "losses"]].values.sum()
        == 20
    )
    assert database.stats()[0]["games"] == len(database.records("connect4")) == 20
    assert database.patterns("connect4") == []


def test_a_sweep_has_a_row_for_each_value():
    result = plyworks.match("connect4", "mcts", "random", sweep={"nodes": [1, 500]}, games=20)
    [weak, strong] = pandas.DataFrame(result.sweep)["score"]
    assert weak < 0.8 < strong


def test_self_play_resumes(tmp_path):
    def moves(**more):
        records = plyworks.self_play("connect4", "pvs", nodes=200, **more)
        return [[move["move"] for move in record["moves"]] for record in records]

    out = tmp_path / "games.jsonl"
    assert moves(games=3, out=out) == moves(games=6)[:3]
    assert moves(games=6, out=out, concurrency=2) == moves(games=6)


def test_evolution_finds_numbers_and_plans():
    def bowl(genes, seed):
        return -sum((gene - 1) ** 2 for gene in genes) + random.Random(seed).gauss(0, 0.01)

    best = plyworks.evolve(bowl, plyworks.Interval(-5, 5), 3, generations=100, seed=1)
    assert best.genes == pytest.approx([1, 1, 1], abs=0.1)
    assert len(pandas.DataFrame(best.history)) == 100
    plan = plyworks.towers.evolve(target=190)
    assert plyworks.towers.score(plan.genes)["score"] == plan.fitness >= 190


@pytest.mark.parametrize(
    ("call", "error", "complaint"),
    [
        (lambda: Game("ches"), ValueError, "did you mean `chess`"),
        (lambda: Game("chess", "8/8 w"), ValueError, "position"),
        (lambda: Game("chess").play("e5"), ValueError, "e5"),
        (lambda: Game("bacteria", width=-1), ValueError, "width"),
        (lambda: Game(42), TypeError, "lacks turn"),
        (lambda: Game(Nim), TypeError, "not its class"),
        (lambda: Player("mcts", c="lots").think(Game("chess")), ValueError, "option `c`"),
        (lambda: Player().think(Game("chess"), time=-1), ValueError, "time"),
        (lambda: Player().think(Game("chess"), time=math.nan), ValueError, "time"),
        (lambda: Player().think(Game("chess"), depth=10**30), ValueError, "depth"),
        (lambda: Player().think(Game("chess"), dept=1), TypeError, "the limits are"),
        (lambda: Player().think(Game("connect4", "1212121")), ValueError, "over"),
        (lambda: Solver().score(Game("chess")), ValueError, "for connect4"),
        (lambda: plyworks.match("chess", "pvs"), ValueError, "needs 2"),
        (lambda: plyworks.match("chess", "pvs", 3), TypeError, "a player is"),
        (lambda: plyworks.match("chess", "pvs", "python:7"), ValueError, "function itself"),
        (lambda: plyworks.match("chess", "pvs", "pvs", sprt=(5, 0)), ValueError, "lower first"),
        (lambda: plyworks.read_games("no such file"), FileNotFoundError, "no such file"),
        (lambda: Database(__file__), ValueError, "database"),
        (lambda: plyworks.evolve(sum, [], 3), ValueError, "genes"),
        (lambda: plyworks.evolve(str, [0, 1], 3), TypeError, "str"),
        (lambda: plyworks.evolve(sum, [0, 1], 3, selection="best"), ValueError, "selection"),
        (lambda: plyworks.towers.score("cannon@1,1"), ValueError, "cannon"),
    ],
)
def test_bad_input_raises_what_fits(call, error, complaint):
    with pytest.raises(error, match=complaint):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: Player("pvs").think(Game("chess"), time=math.inf),
        lambda: Player("mcts").think(Game("blokus"), time=math.inf, threads=2),
        lambda: Player("mcts").think(Nim(500), time=math.inf),
        lambda: [Solver(book=False, threads=2).score("") for _ in range(100)],
        lambda: plyworks.match("chess", "pvs", "pvs", time=600),
        lambda: plyworks.match("connect4", "random", "random", games=10**7, concurrency=2),
        lambda: plyworks.self_play("blokus", time=600, concurrency=2),
        lambda: plyworks.towers.evolve(time=600),
    ],
)
def test_another_thread_runs_and_ctrl_c_ends_a_long_call(call):
    # A shell starts a background job with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sent = []

    def interrupt():
        sent.append(time.monotonic())
        os.kill(os.getpid(), signal.SIGINT)

    threading.Timer(0.3, interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    # The benchmark has the delay. This only shows that the call did not run to its end.
    assert time.monotonic() - sent[0] < 10

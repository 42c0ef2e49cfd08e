"""Files and databases from Python: nothing is lost, and nothing stale is reported."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
from contextlib import closing
from pathlib import Path

import plyworks
import pytest
from plyworks import Database, Game, Player


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchone()[0]


def add_elsewhere(path, seed):
    play = f"match connect4 random random --games 2 --seed {seed} --db".split()
    subprocess.run([sys.executable, "-m", "plyworks", *play, path], capture_output=True, check=True)


def test_pythons_sqlite_may_come_and_go(tmp_path):
    path = tmp_path / "games.db"
    database = Database(path)
    for seed in range(3):
        assert query(path, "SELECT count(*) FROM games") == 2 * seed
        add_elsewhere(path, seed)
        assert database.stats()[0]["games"] == 2 * seed + 2


def test_pythons_sqlite_may_stay(tmp_path):
    path = tmp_path / "games.db"
    add_elsewhere(path, 0)
    with closing(sqlite3.connect(path)) as connection:
        for seed in range(1, 4):
            assert connection.execute("SELECT count(*) FROM games").fetchone()[0] == 2 * seed
            Database(path).close()
            add_elsewhere(path, seed)


def test_pythons_sqlite_may_read_while_a_match_writes_and_learns(tmp_path):
    path = tmp_path / "games.db"
    Database(path)
    learner = Player("pvs", db=path, nodes=20)
    play = threading.Thread(
        target=plyworks.match, args=("connect4", learner, "random"), kwargs={"db": path}
    )
    play.start()
    while play.is_alive():
        assert query(path, "PRAGMA integrity_check") == "ok"
    assert query(path, "SELECT count(*) FROM games") == 100
    assert Player("pvs", db=path, policy="ladder").think(Game("connect4")).source == "db-win"
    assert len(plyworks.match("connect4", learner, "random", db=path).records) == 100
    assert query(path, "SELECT count(*) FROM games") == 100


def test_a_database_is_read_from_a_read_only_folder():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "100% of games?.db")
        add_elsewhere(path, 0)
        # Root may write anywhere, so it gives that up once it has loaded the package.
        script = """if True:
            import os, sys, plyworks._native
            if os.geteuid() == 0:
                os.setuid(65534)
            sys.exit(plyworks._native.command(["plyworks", "db", "stats", sys.argv[1]], []))"""
        os.chmod(folder, 0o555)
        stats = subprocess.run(
            [sys.executable, "-c", script, path], capture_output=True, check=True
        )
        os.chmod(folder, 0o700)
        assert stats.stdout.startswith(b"2 games") and os.listdir(folder) == [path.name]


def test_changed_code_is_a_changed_setting(tmp_path):
    def play(place, **more):
        scope = {}
        exec(f"def bot(game): return game.moves()[{place}]", scope)  # noqa: S102
        return plyworks.match("connect4", scope["bot"], "random", out=tmp_path / "m.jsonl", **more)

    assert play(0, games=2).records == play(0, games=4).records[:2]
    with pytest.raises(ValueError, match="Python code` has changed"):
        play(-1, games=4)
    assert play(-1, games=2, force=True).games == 2


def test_a_checkpoint_of_another_fitness_is_refused(tmp_path):
    settings = {"generations": 2, "checkpoint": tmp_path / "c.bin"}
    for _ in range(2):
        plyworks.evolve(lambda word: word.count("a"), "ab", 8, **settings)
    with pytest.raises(ValueError, match="has changed"):
        plyworks.evolve(lambda word: word.count("b"), "ab", 8, **settings)
    best = plyworks.evolve(lambda word: word.count("b"), "ab", 8, force=True, **settings)
    assert best.fitness == best.genes.count("b")


def test_other_files_are_not_written_and_damage_is_named(tmp_path):
    out, notes = tmp_path / "m.pgn", tmp_path / "notes"
    shutil.copy(__file__, notes)
    for call in (
        lambda: plyworks.match("connect4", "random", "random", out=notes),
        lambda: plyworks.match("connect4", "random", "random", db=notes),
        lambda: plyworks.self_play("connect4", "random", out=notes),
        lambda: plyworks.towers.evolve(generations=1, checkpoint=notes),
    ):
        with pytest.raises(ValueError, match="notes"):
            call()
    assert notes.read_bytes() == Path(__file__).read_bytes()

    assert len(plyworks.match("chess", "random", "random", games=4, out=out).records) == 4
    out.write_text(out.read_text().replace("\n1. ", "\n1. Ke5 ", 1))
    with pytest.warns(UserWarning, match="m.pgn, line"):
        assert len(plyworks.report(out).records) == 3

"""Backgammon's ids, plays, scores and files agree with GNU Backgammon's."""

import json
import os
import random
import shutil
import subprocess
import sys

import pytest
from plyworks import Game

GNUBG = shutil.which("gnubg", path=os.environ["PATH"] + ":/usr/games")
pytestmark = pytest.mark.skipif(not GNUBG, reason="GNU Backgammon is not installed")

SCRIPT = """
import json, gnubg
for command in ["player 0 human", "player 1 human", "display off", "jacoby off", "cube use off",
                "automatic game off", "evaluation chequerplay evaluation plies 0"]:
    gnubg.command("set " + command)
answers = []
for text, last_play in json.load(open("asked.json")):
    gnubg.command("set gnubgid " + text)
    answer = {"id": gnubg.gnubgid(), "plays": [it["move"] for it in gnubg.hint(5000)["hint"]]}
    if last_play:
        gnubg.command("move " + last_play)
        gnubg.nextturn()
        answer["points"] = gnubg.match(0, 0)["games"][-1]["info"]["points-won"]
    answers.append(answer)
json.dump(answers, open("answers.json", "w"))
"""


PLAY_A_MATCH = """
import json, gnubg
for player in "01":
    gnubg.command(f"set player {player} gnubg")
    for decision in ["chequerplay", "cubedecision"]:
        gnubg.command(f"set player {player} {decision} evaluation plies 0")
for command in ["set display off", "set seed 5", "new match 9"]:
    gnubg.command(command)
for _ in range(1000):
    gnubg.nextturn()
gnubg.command("export match mat theirs.mat")
json.dump(None, open("answers.json", "w"))
"""

IMPORT = """
import json, gnubg
games = []
for name in json.load(open("asked.json")):
    gnubg.command("set confirm new off")
    gnubg.command("import mat " + name)
    told = lambda it: [it.get(key) for key in ["action", "player", "board"]]
    games.append([[told(it) for it in game["game"]] for game in gnubg.match(0, 1)["games"]])
json.dump(games, open("answers.json", "w"))
"""


def ask(folder, questions, script=SCRIPT):
    (folder / "asked.json").write_text(json.dumps(questions))
    (folder / "script.py").write_text(script)
    command = [GNUBG, "-t", "-q", "-r", "-p", "script.py"]
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    subprocess.run(command, cwd=folder, env={"HOME": str(folder)}, check=True, **quiet)
    return json.loads((folder / "answers.json").read_text())


def test_random_games_have_its_ids_plays_and_points(tmp_path):
    rng, positions = random.Random(1), []
    for _ in range(30):
        game = Game("backgammon:gammons=on")
        while not game.outcome():
            move = rng.choice(game.moves())
            if game.turn() != "chance" and move != "pass":
                positions.append((game.copy(), move if game.after(move).outcome() else None))
            game.play(move)
    asked = [(game.position, last and last.replace(",", " ")) for game, last in positions]
    stakes = set()
    for (game, last), answer in zip(positions, ask(tmp_path, asked), strict=True):
        assert answer["id"] == game.position
        theirs = sorted(game.after(play).position for play in answer["plays"])
        assert theirs == sorted(game.after(play).position for play in game.moves()), game.position
        if last:
            assert answer["points"] == max(game.after(last).points)
            stakes.add(answer["points"])
    assert len(positions) > 2000 and stakes == {1, 2, 3}


def test_an_xgid_is_the_position_that_it_reads(tmp_path):
    board = "XGID=a-B-aAC-B--bcD--Ab-d--b-AA"
    xgids = [f"{board}:0:0:{turn}:{dice}:0:0:0:1:10" for turn in (1, -1) for dice in (52, 33)]
    for xgid, answer in zip(xgids, ask(tmp_path, [(it, None) for it in xgids]), strict=True):
        # It gives the side on roll the bottom of the board, so only the seats may differ.
        ours, theirs = Game("backgammon", xgid), Game("backgammon", answer["id"])
        assert (ours.position[:14], ours.moves()) == (answer["id"][:14], theirs.moves())


def test_its_match_and_ours_go_both_ways(tmp_path):
    def run(args):
        command = [sys.executable, "-m", "plyworks", *args.split()]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    ask(tmp_path, None, PLAY_A_MATCH)
    run("export theirs.mat again.mat")
    run("match backgammon mcts:nodes=5 random --games 2 --out ours.jsonl")
    run("export ours.jsonl ours.mat")
    theirs, again, ours = ask(tmp_path, ["theirs.mat", "again.mat", "ours.mat"], IMPORT)
    assert len(theirs) > 2 and "double" in str(theirs) and again == theirs
    records = map(json.loads, (tmp_path / "ours.jsonl").read_text().splitlines())
    for record, imported in zip(records, ours, strict=True):
        game, boards = Game(record["game"]), []
        for move in record["moves"]:
            boards += [game.position.split(":")[0]] * (game.turn() != "chance")
            game.play(move["move"])
        assert [board for action, _, board in imported if action == "move"] == boards

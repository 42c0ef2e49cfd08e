"""Over 100,000 quick games, in which each player of each game meets each other.

The referee checks every move and catches every panic, and either is a forfeit. A game that never
ends is adjudicated, and a search that never ends outlasts our patience.
"""

import math
import os

import pytest

GAMES = {
    "connect4": 50_000,
    "othello": 8000,
    "chess": 3000,
    "chess:chess960=77": 1000,
    "blokus": 2000,
    "blokus:rules=contest": 1000,
    "bacteria:width=5,height=4": 20_000,
    "bacteria": 3000,
    "inverse": 6000,
    "inverse:moves=12": 6000,
}
OUTSIDE = {"pipe", "uci", "gtp", "serial"}
VARIANTS = [
    "random:priors=on",
    "pvs:pruning=off,memory=256B,lines=3,variety=50",
    "pvs:threads=2,memory=4KiB,net=off",
    "alphabeta:rollouts=1,nodes=3",
    "mcts:eval=heuristic,priors=on,widening=3,memory=2KiB",
    "mcts:eval=guided,threads=2,nodes=4,memory=4KiB",
    "level:1,memory=4KiB",
]
SMALL = {
    "pvs": ":memory=16KiB",
    "strong": ":memory=16KiB",
    "level": ":memory=16KiB",
    "mcts": ":memory=16KiB,nodes=5",
}


@pytest.mark.parametrize("game", GAMES)
def test_no_illegal_move_panic_or_hang(plyworks, game):
    program = "othello" if game == "othello" else "plyworks"
    [info] = [
        each
        for each in plyworks.json("games", program=program)["games"]
        if each["name"] == game.split(":")[0]
    ]
    names = [player["name"] for player in info["players"] if player["name"] not in OUTSIDE]
    players = [name + SMALL.get(name, "") for name in names] + VARIANTS
    each = 2 * math.ceil(GAMES[game] / math.comb(len(players), 2) / 2)
    settings = f"--games {each} --nodes 30 --balance 30000 --concurrency {os.cpu_count()}"
    report = plyworks.json(f"match {game} {' '.join(players)} {settings}", 3600, program)
    print(f"{game}: {report['games']} games among {len(players)} players")
    assert report["games"] >= GAMES[game]
    assert (report["forfeits"], report["adjudicated"]) == (0, 0), report["players"]

"""The Python package beside the native program, and beside OpenSpiel."""

import json
import math
import os
import random
import signal
import subprocess
import threading
import time
from collections.abc import Callable
from statistics import median

import plyworks
import pyspiel

ROUNDS = 9
GAMES = 20_000


def medians(*trials: Callable[[], float]) -> list[float]:
    """The trials take turns, so that a drift touches them all alike."""
    rounds = [[trial() for trial in trials] for _ in range(ROUNDS)]
    return [median(results) for results in zip(*rounds, strict=True)]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def searches(program: str, game: str, player: str) -> list[float]:
    def native() -> float:
        command = [program, "best", game, "--player", player, "--json"]
        return float(json.loads(subprocess.check_output(command))["seconds"])

    return medians(
        native, lambda: seconds(lambda: plyworks.Player(player).think(plyworks.Game(game)))
    )


def step_ours() -> None:
    choose, start = random.Random(1).choice, plyworks.Game("connect4")
    for _ in range(GAMES):
        game = start.copy()
        while game.outcome() is None:
            game.play(choose(game.moves()))


def step_theirs() -> None:
    choose, rules = random.Random(1).choice, pyspiel.load_game("connect_four")
    for _ in range(GAMES):
        state = rules.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choose(state.legal_actions()))


def interruption() -> float:
    sent: list[float] = []

    def interrupt() -> None:
        sent.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    # A shell starts background jobs with Ctrl-C ignored, and the search would never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2 + random.random() / 10, interrupt).start()
    try:
        plyworks.Player().think(plyworks.Game("chess"), time=math.inf)
    except KeyboardInterrupt:
        pass
    return time.perf_counter() - sent[0]


def main(program: str) -> None:
    print("| search | native | from Python | share of its speed |\n|---|---|---|---|")
    for game, player in [("chess", "pvs:nodes=500000"), ("connect4", "mcts:nodes=1000000")]:
        native, called = searches(program, game, player)
        print(f"| {game}, `{player}` | {native:.3f} s | {called:.3f} s | {native / called:.2f} |")
    ours, theirs = medians(lambda: seconds(step_ours), lambda: seconds(step_theirs))
    print(f"\nRandom games a second: {GAMES / ours:.0f}, and {GAMES / theirs:.0f} in OpenSpiel.")
    print(f"Ctrl-C took at most {1e3 * max(interruption() for _ in range(ROUNDS)):.0f} ms.")


if __name__ == "__main__":
    main(os.environ["PLYWORKS"])

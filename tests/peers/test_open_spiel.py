"""The examples' rules, against OpenSpiel's."""

import json
import random
from pathlib import Path

import pyspiel
import pytest


@pytest.fixture
def tabletop(plyworks):
    """The examples' program, which is built beside ours."""
    program = type(plyworks)()
    program.path = str(Path(plyworks.path).with_name("tabletop"))
    return program


def pig_move(state, action):
    return str(action + 1) if state.is_chance_node() else ["roll", "hold"][action]


def oh_hell_move(state, action):
    return str(action - 52) if action >= 52 else state.action_to_string(action)[::-1]


def oh_hell(seats, tricks):
    state = pyspiel.load_game(
        "oh_hell", {"players": seats, "num_tricks_fixed": tricks}
    ).new_initial_state()
    # It draws the number of tricks and the dealer; our last seat deals.
    state.apply_action(tricks)
    state.apply_action(seats - 1)
    return state


def pig(seats):
    return pyspiel.load_game("pig", {"players": seats, "horizon": 10_000}).new_initial_state()


GAMES = [
    ("pig", lambda: pig(2), pig_move),
    ("pig:seats=3", lambda: pig(3), pig_move),
    ("oh-hell", lambda: oh_hell(4, 7), oh_hell_move),
    ("oh-hell:seats=3,tricks=17", lambda: oh_hell(3, 17), oh_hell_move),
    ("oh-hell:seats=7,tricks=2", lambda: oh_hell(7, 2), oh_hell_move),
]
SEATS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh"]


@pytest.mark.parametrize(("spec", "start", "name"), GAMES, ids=[game[0] for game in GAMES])
def test_our_games_are_legal_there_and_end_alike(tabletop, tmp_path, spec, start, name):
    games = tmp_path / "games.jsonl"
    tabletop("match", spec, "random", "random", "--games", 100, "--out", games)
    for record in map(json.loads, games.read_text().splitlines()):
        state = start()
        for move in record["moves"]:
            assert move["side"] == (
                "chance" if state.is_chance_node() else SEATS[state.current_player()]
            )
            state.apply_action({name(state, it): it for it in state.legal_actions()}[move["move"]])
        assert state.is_terminal()
        if spec.startswith("pig"):
            assert record["rewards"] == [float(each > 0) for each in state.returns()]
        else:
            assert record["points"] == state.returns()


@pytest.mark.parametrize(("spec", "start", "name"), GAMES, ids=[game[0] for game in GAMES])
def test_its_positions_have_the_same_moves_and_odds_here(tabletop, spec, start, name):
    rng = random.Random(1)
    for _ in range(8):
        state, moves, positions = start(), [], []
        while not state.is_terminal():
            positions.append((" ".join(moves), state.clone()))
            action = rng.choice(state.legal_actions())
            moves.append(name(state, action))
            state.apply_action(action)
        for line, state in rng.sample(positions, 6):
            [shown] = tabletop("show", spec, "--moves", line)
            moves = [name(state, action) for action in state.legal_actions()]
            assert sorted(shown["moves"]) == sorted(moves)
            if state.is_chance_node():
                odds = {name(state, action): odds for action, odds in state.chance_outcomes()}
                assert dict(zip(shown["moves"], shown["odds"], strict=True)) == pytest.approx(odds)


@pytest.mark.parametrize("size", [3, 4, 6])
def test_havannah_ends_at_the_same_move_with_the_same_winner(tabletop, tmp_path, size):
    games = tmp_path / "games.jsonl"
    tabletop(
        "match",
        f"havannah:size={size}",
        "random",
        "random",
        "--games",
        600,
        "--random-plies",
        0,
        "--out",
        games,
    )
    for record in map(json.loads, games.read_text().splitlines()):
        state = pyspiel.load_game("havannah", {"board_size": size}).new_initial_state()
        for move in record["moves"]:
            assert not state.is_terminal()
            state.apply_action(state.string_to_action(move["move"]))
        assert state.is_terminal()
        assert state.returns()[0] == {"first": 1, "second": -1, "draw": 0}[record["result"]]

"""Random games agree move for move with other people's rules, and their tables end a match."""

import os
import random
from pathlib import Path

import chess
import pyspiel
import pytest
from plyworks import Game, match


@pytest.mark.parametrize("seed", range(5))
def test_connect_four_is_openspiels(seed):
    rules, dice = pyspiel.load_game("connect_four"), random.Random(seed)
    for _ in range(200):
        ours, theirs = Game("connect4"), rules.new_initial_state()
        while not theirs.is_terminal():
            assert ours.outcome() is None
            assert ours.turn() == ["first", "second"][theirs.current_player()]
            assert sorted(ours.moves()) == [str(action + 1) for action in theirs.legal_actions()]
            action = dice.choice(theirs.legal_actions())
            ours.play(action + 1)
            theirs.apply_action(action)
        assert ours.outcome() == {1: "first", 0: "draw", -1: "second"}[theirs.returns()[0]]


@pytest.mark.parametrize("seed", range(20))
def test_chess_is_python_chesss(seed):
    ours, theirs, dice = Game("chess"), chess.Board(), random.Random(seed)
    while not (theirs.is_game_over() or theirs.is_repetition() or theirs.is_fifty_moves()):
        assert (ours.position, ours.outcome()) == (theirs.fen(), None)
        assert sorted(ours.moves()) == sorted(move.uci() for move in theirs.legal_moves)
        move = dice.choice(list(theirs.legal_moves))
        assert ours.show([move]) == [theirs.san(move)]
        ours.play(move)
        theirs.push(move)
    assert ours.outcome() == (["first", "second"][theirs.turn] if theirs.is_checkmate() else "draw")


@pytest.mark.parametrize("way", range(4))
def test_hearts_is_open_spiels(way):
    rng, seats = random.Random(way), ["first", "second", "third", "fourth"]
    for _ in range(25):
        theirs = pyspiel.load_game("hearts").new_initial_state()
        theirs.apply_action(way)
        ours = Game(f"hearts:pass={['none', 'left', 'across', 'right'][way]}")
        while not theirs.is_terminal():
            cards = {theirs.action_to_string(action): action for action in theirs.legal_actions()}
            assert sorted(ours.moves()) == sorted(cards)
            is_dealt = not theirs.is_chance_node()
            assert ours.turn() == (seats[theirs.current_player()] if is_dealt else "chance")
            card = rng.choice(ours.moves())
            ours.play(card)
            theirs.apply_action(cards[card])
        assert [26 - points for points in ours.points] == theirs.returns()
        assert ours.outcome() == seats[ours.points.index(min(ours.points))]


@pytest.mark.skipif("PLYWORKS_TEST_DATA" not in os.environ, reason="it needs the Syzygy tables")
def test_syzygy_tables_end_a_match():
    tables = Path(os.environ["PLYWORKS_TEST_DATA"], "chess", "syzygy")
    rook_up = "8/8/8/3k4/8/8/1R6/1K6 w - - 0 1"
    result = match("chess", "random", "random", games=2, openings=[rook_up], syzygy=tables)
    assert (result.wins, result.draws, result.losses) == (1, 0, 1)

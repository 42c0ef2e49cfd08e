"""Perfect Connect Four."""

import math

from ._game import Game
from ._players import Player, Report

_CELLS = 42


class Solver:
    """Solves Connect Four exactly, and keeps its table from one position to the next.

    >>> Solver().score("4455")
    18

    A position is a `Game`, or its columns from 1 to 7.
    """

    def __init__(self, *, threads: int = 1, memory: str = "512MiB", book: bool = True) -> None:
        self._player = Player("strong", threads=threads, memory=memory, book=book)

    def solve(self, position: Game | str) -> Report:
        """The best move, with the result that it proves."""
        return self._player.think(_game(position), time=math.inf, lines=1)

    def score(self, position: Game | str) -> int:
        """0 for a draw; else 22 less the winner's stones, which is negative if the mover loses."""
        game = _game(position)
        stones = len(game.position.strip("-"))
        if game.outcome() is None:
            proof = self.solve(game).proven
            assert proof is not None
            sign, stones = {"win": 1, "draw": 0, "loss": -1}[proof.outcome], stones + proof.plies
        else:
            sign = 0 if game.outcome() == "draw" else -1
        return sign * (_CELLS // 2 + 1 - (stones + 1) // 2)


def _game(position: Game | str) -> Game:
    game = position if isinstance(position, Game) else Game("connect4", position)
    if game.spec != "connect4":
        raise ValueError(f"the solver is for connect4, not {game.spec}")
    return game
